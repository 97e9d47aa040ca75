//! The methods that the runtime has to see before they run, and that the JIT must therefore not inline: those of a
//! sandbox until they are verified, and those that take part in stack walks.

use std::sync::OnceLock;

use ferrule_metadata::{self as metadata, MethodAttributes, OpCode, Operand, TypeAttributes};
use parking_lot::RwLock;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::members::{MethodData, Source};
use crate::{DomainId, MethodId, ModuleId, TypeSystem, Unloaded};

/// The methods that change what a stack walk finds in their caller's frame.
const MODIFIERS: [&str; 7] =
    ["Assert", "Deny", "PermitOnly", "RevertAssert", "RevertDeny", "RevertPermitOnly", "RevertAll"];

#[derive(Default)]
pub(crate) struct Security {
    /// For each sandbox, the definitions that have been cleared to run.
    cleared: RwLock<FxHashMap<DomainId, FxHashSet<MethodId>>>,
    /// The second ids that [`TypeSystem::inner_method`] has made.
    inner: RwLock<FxHashSet<MethodId>>,
}

impl Security {
    pub fn forget(&self, unloaded: Unloaded) {
        self.cleared.write().retain(|&domain, _| !unloaded.has_domain(domain));
        self.inner.write().retain(|&method| !unloaded.has_method(method));
    }
}

impl TypeSystem {
    /// Makes a domain a sandbox: from now on its methods await [`Self::clear`].
    pub fn restrict(&self, domain: DomainId) {
        self.security.cleared.write().entry(domain).or_default();
    }

    /// Whether the method is a sandbox's own, and has not been cleared yet.
    pub fn awaits_clearance(&self, method: MethodId) -> bool {
        let home = self.type_domain(self.definition(self.method_owner(method)));
        home != DomainId::SHARED
            && !self.is_stub(method)
            && self
                .security
                .cleared
                .read()
                .get(&home)
                .is_some_and(|cleared| !cleared.contains(&self.typical_method(method)))
    }

    /// Records that a method, in all its instantiations, may run.
    pub fn clear(&self, method: MethodId) {
        let typical = self.typical_method(method);
        self.security.cleared.write().get_mut(&self.method_domain(typical)).map(|cleared| cleared.insert(typical));
    }

    /// Whether a method declares permissions or calls a stack-walk modifier, and so needs a frame that demands can see.
    pub fn has_security_frame(&self, method: MethodId) -> bool {
        let Some(row) = self.method_def(method) else { return false };
        let owner = self.method_owner(method);
        let module = self.type_module(owner);
        if self.type_domain(self.definition(owner)) == DomainId::SHARED {
            return false;
        }
        let declares = row.flags().contains(MethodAttributes::HAS_SECURITY)
            || self.type_flags(owner).contains(TypeAttributes::HAS_SECURITY);
        declares || self.calls_modifier(module, row)
    }

    fn calls_modifier(&self, module: ModuleId, method: metadata::MethodDef) -> bool {
        let modifiers = self.modules[module].modifiers.get_or_init(|| modifier_references(self.metadata(module)));
        let is_modifier = |instruction: metadata::Instruction| matches!((instruction.opcode, instruction.operand), (OpCode::Call | OpCode::Callvirt, Operand::Token(token)) if modifiers.contains(&token));
        !modifiers.is_empty()
            && method
                .body()
                .ok()
                .flatten()
                .is_some_and(|body| body.instructions().map_while(Result::ok).any(is_modifier))
    }

    /// Whether [`Self::inner_method`] made this id.
    pub fn is_inner_method(&self, method: MethodId) -> bool {
        self.security.inner.read().contains(&method)
    }

    /// A second id for a method, with the same body, for the stub that takes the method's place to call.
    pub fn inner_method(&self, method: MethodId) -> MethodId {
        let data = &self.methods[method];
        let Source::Row(row) = data.source else { return method };
        let arguments = OnceLock::from(Box::from(self.method_arguments(method)));
        let inner = self.methods.push(data.domain, |_| MethodData {
            source: Source::Row(row),
            arguments,
            signature: OnceLock::new(),
            ..*data
        });
        self.security.inner.write().insert(inner);
        inner
    }
}

/// Most modules name no security type at all, which their few TypeRefs show sooner than their many MemberRefs.
fn modifier_references(module: &metadata::Module) -> Box<[metadata::Token]> {
    let is_security = |namespace: &str| namespace.starts_with("System.Security");
    if !module.rows::<metadata::TypeRefId>().any(|row| row.namespace().is_ok_and(is_security)) {
        return Box::default();
    }
    let is_modifier = |row: &metadata::MemberRef| {
        let parent = || metadata::TypeDefOrRef::from_token(row.class().ok()?.token());
        row.name().is_ok_and(|name| MODIFIERS.contains(&name))
            && parent()
                .and_then(|parent| module.type_name(parent).ok())
                .is_some_and(|(namespace, _)| is_security(namespace))
    };
    module.rows::<metadata::MemberRefId>().filter(is_modifier).map(|row| row.id().token()).collect()
}
