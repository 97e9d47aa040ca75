//! The methods that the runtime has to see before they run, and that the JIT must therefore not inline: those of a
//! sandbox until they are verified, and those that take part in stack walks.

use std::sync::OnceLock;

use ferrule_metadata::{self as metadata, MethodAttributes, OpCode, Operand, TypeAttributes};
use parking_lot::RwLock;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::members::{MethodData, Source};
use crate::{AssemblyId, DomainId, MethodId, ModuleId, TypeSystem, Unloaded};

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

    /// Whether the method is defined in a domain that has been restricted.
    pub fn is_restricted(&self, method: MethodId) -> bool {
        let home = self.type_domain(self.definition(self.method_owner(method)));
        home != DomainId::SHARED && self.security.cleared.read().contains_key(&home)
    }

    /// Whether the method's module calls `Thread.Abort`, and so deserves an abort the moment that a `finally` ends.
    pub fn may_abort_threads(&self, method: MethodId) -> bool {
        let module = &self.modules[self.type_module(self.method_owner(method))];
        let find = || !references(&module.metadata, |namespace| namespace == "System.Threading", &["Abort"]).is_empty();
        self.assembly_domain(module.assembly) != DomainId::SHARED && *module.aborts_threads.get_or_init(find)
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
        let modifiers = self.modules[module].modifiers.get_or_init(|| {
            references(self.metadata(module), |namespace| namespace.starts_with("System.Security"), &MODIFIERS)
        });
        let is_modifier = |instruction: metadata::Instruction| matches!((instruction.opcode, instruction.operand), (OpCode::Call | OpCode::Callvirt, Operand::Token(token)) if modifiers.contains(&token));
        !modifiers.is_empty()
            && method
                .body()
                .ok()
                .flatten()
                .is_some_and(|body| body.instructions().map_while(Result::ok).any(is_modifier))
    }

    /// The assembly that answers for what a method does; none for the library's code and the runtime's stubs.
    pub fn responsible_assembly(&self, method: MethodId) -> Option<AssemblyId> {
        let assembly = self.module_assembly(self.type_module(self.method_owner(method)));
        let is_own_code = match &self.methods[method].source {
            Source::Row(_) => true,
            Source::Stub(stub) => stub.is_emitted,
            Source::Array => false,
        };
        (is_own_code && self.assembly_domain(assembly) != DomainId::SHARED).then_some(assembly)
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

/// The MemberRefs with one of these names whose class is in a chosen namespace. Most modules name no such class at all,
/// which their few TypeRefs show sooner than their many MemberRefs.
fn references(module: &metadata::Module, is_chosen: fn(&str) -> bool, names: &[&str]) -> Box<[metadata::Token]> {
    if !module.rows::<metadata::TypeRefId>().any(|row| row.namespace().is_ok_and(is_chosen)) {
        return Box::default();
    }
    let is_wanted = |row: &metadata::MemberRef| {
        let parent = || metadata::TypeDefOrRef::from_token(row.class().ok()?.token());
        row.name().is_ok_and(|name| names.contains(&name))
            && parent()
                .and_then(|parent| module.type_name(parent).ok())
                .is_some_and(|(namespace, _)| is_chosen(namespace))
    };
    module.rows::<metadata::MemberRefId>().filter(is_wanted).map(|row| row.id().token()).collect()
}
