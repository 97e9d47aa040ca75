//! What a domain with a limited grant may run. Its methods are verified before they are compiled or inlined, and may
//! name only the part of the library that is listed here. The permissions themselves are the library's business.

use ferrule_metadata::{MethodAttributes, OpCode, TypeAttributes};
use ferrule_types::{
    DomainId, FieldId, FieldLocation, Implementation, Member, MethodId, Repr, StubBuilder, TypeId, TypeKind, TypeSystem,
};
use ferrule_verifier::reader::{Body, Operand};
use ferrule_verifier::{Rule, verify_method, verify_type};

use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::thread::Thread;

/// The namespaces of the library that are open to partial trust. Any other is closed.
const OPEN_NAMESPACES: &[&str] = &[
    "System",
    "System.CodeDom.Compiler",
    "System.Collections",
    "System.Collections.Concurrent",
    "System.Collections.Generic",
    "System.Collections.ObjectModel",
    "System.Collections.Specialized",
    "System.ComponentModel",
    "System.Diagnostics",
    "System.Globalization",
    "System.IO",
    "System.Linq",
    "System.Numerics",
    "System.Reflection",
    "System.Resources",
    "System.Runtime.CompilerServices",
    "System.Runtime.ExceptionServices",
    "System.Runtime.Remoting",
    "System.Runtime.Remoting.Messaging",
    "System.Runtime.Serialization",
    "System.Security",
    "System.Security.Cryptography",
    "System.Security.Permissions",
    "System.Security.Policy",
    "System.Text",
    "System.Text.RegularExpressions",
    "System.Threading",
    "System.Threading.Tasks",
    "System.Timers",
    "System.Xml",
    "System.Xml.XPath",
];

/// The classes in those that are closed all the same.
const CLOSED_CLASSES: &[&str] = &["FormatterServices", "Pointer", "Process", "UnmanagedMemoryStream"];

/// How a sandbox is limited, beyond the demands that the library makes.
#[derive(Clone, Copy)]
pub struct Restrictions {
    pub must_verify: bool,
    pub may_call_native: bool,
}

impl Restrictions {
    /// Either right is a way round every other check.
    fn is_confining(self) -> bool {
        self.must_verify && !self.may_call_native
    }
}

/// Whether sandboxed code that can see a member of the library may use it.
fn is_open(types: &TypeSystem, member: Member) -> bool {
    let owner = match member {
        Member::Type(ty) => ty,
        Member::Method(method) => types.method_owner(method),
        Member::Field(field) => types.field_owner(field),
    };
    if types.type_domain(types.definition(owner)) != DomainId::SHARED || types.is_array(owner) {
        return true;
    }
    let outermost =
        std::iter::successors(Some(owner), |&ty| types.enclosing_type(ty).ok().flatten()).last().unwrap_or(owner);
    let is_attribute = types
        .ancestors(owner)
        .is_ok_and(|ancestors| ancestors.get(1).is_some_and(|&root| types.name(root) == "Attribute"));
    let takes_handle = match member {
        Member::Method(method)
            if !matches!(owner, TypeId::INTPTR | TypeId::UINTPTR) && types.is_delegate(owner) == Ok(false) =>
        {
            types
                .signature(types.typical_method(method))
                .is_ok_and(|signature| signature.parameters.contains(&TypeId::INTPTR))
        }
        _ => false,
    };
    (is_attribute || OPEN_NAMESPACES.contains(&types.namespace(outermost)))
        && !CLOSED_CLASSES.contains(&types.name(outermost))
        && !takes_handle
}

/// Whether reflection may do for sandboxed code what verified code could have done itself.
pub fn is_open_to_reflection(thread: &Thread, method: Option<MethodId>, field: Option<FieldId>) -> Result<bool> {
    let types = thread.types();
    let is_pointer = |&ty: &TypeId| {
        types.boxed_type(ty) != ty || matches!(*types.kind(ty), TypeKind::ByRef(to) if types.boxed_type(to) != to)
    };
    let (member, owner, is_safe) = match (method, field) {
        _ if !thread.domain().restrictions.get().is_some_and(|limits| limits.is_confining()) => return Ok(true),
        (Some(method), _) => {
            let owner = types.method_owner(method);
            let makes_delegate = types.is_constructor(method) && types.ancestors(owner)?.contains(&TypeId::DELEGATE);
            (
                Member::Method(method),
                owner,
                !makes_delegate && !types.signature(method)?.parameters.iter().any(is_pointer),
            )
        }
        (_, Some(field)) => (
            Member::Field(field),
            types.field_owner(field),
            !is_pointer(&types.field_type(field)?) && !overlaps(types, field)?,
        ),
        (None, None) => return Ok(false),
    };
    let is_public = match member {
        Member::Method(method) => types.method_flags(method).access() == MethodAttributes::PUBLIC,
        _ => field.is_some_and(|field| types.field_flags(field).access().bits() == MethodAttributes::PUBLIC.bits()),
    };
    let mut levels =
        std::iter::successors(Some(types.definition(owner)), |&ty| types.enclosing_type(ty).ok().flatten());
    let is_visible = levels
        .all(|ty| matches!(types.type_flags(ty).visibility(), TypeAttributes::PUBLIC | TypeAttributes::NESTED_PUBLIC));
    let is_own = types.type_domain(types.definition(owner)) != DomainId::SHARED;
    Ok(is_safe && (is_own || is_public && is_visible && is_open(types, member)))
}

/// Whether a field shares its bytes with one that is not a number, whose private state could then be forged.
fn overlaps(types: &TypeSystem, field: FieldId) -> ferrule_types::Result<bool> {
    let owner = types.field_owner(field);
    if types.type_flags(owner).layout() != TypeAttributes::EXPLICIT_LAYOUT || types.is_static_field(field) {
        return Ok(false);
    }
    let extent = |field| -> ferrule_types::Result<_> {
        let (ty, location) = (types.field_type(field)?, types.field_location(field)?);
        let start = if let FieldLocation::Instance(start) = location { start } else { 0 };
        Ok((start..start + types.value_layout(ty)?.size, matches!(types.repr(ty)?, Repr::Struct | Repr::Reference)))
    };
    let (own, is_opaque) = extent(field)?;
    for other in types.instance_fields(owner)?.into_iter().filter(|&other| other != field) {
        let (bytes, is_other_opaque) = extent(other)?;
        if (is_opaque || is_other_opaque) && bytes.start < own.end && own.start < bytes.end {
            return Ok(true);
        }
    }
    Ok(false)
}

fn refusal(types: &TypeSystem, method: MethodId, what: impl std::fmt::Display) -> Exception {
    Exception::new(
        "System.Security.SecurityException",
        format!("{} is partially trusted, and cannot {what}.", types.method_display(method)),
    )
}

impl Machine {
    fn restrictions(&self, domain: DomainId) -> Option<Restrictions> {
        self.domains.get(domain)?.restrictions.get().copied()
    }

    /// Checks a sandbox's class, and the interfaces that it adds, before it gets instances.
    pub fn clear_type(&self, ty: TypeId) -> ferrule_types::Result<()> {
        let types = &self.types;
        let must_verify = |ty| {
            let home = types.type_domain(types.definition(ty));
            home != DomainId::SHARED
                && types.type_row(ty).is_some()
                && self.restrictions(home).is_some_and(|limits| limits.must_verify)
        };
        if must_verify(ty) {
            types
                .interfaces(ty)?
                .iter()
                .chain([&ty])
                .filter(|&&ty| must_verify(ty))
                .try_for_each(|&ty| verify_type(types, ty))?;
        }
        Ok(())
    }
}

impl Thread {
    /// Makes the current domain a sandbox.
    pub fn restrict(&self, must_verify: bool, may_call_native: bool) {
        self.domain().restrictions.get_or_init(|| Restrictions { must_verify, may_call_native });
        self.types().restrict(self.domain().id);
    }

    /// Gives the current domain the grant of `ferrule run --sandbox`.
    pub fn enter_sandbox(&self, sandbox: &crate::Sandbox) -> Result<()> {
        let grant = self.grant_of(sandbox)?;
        self.call(self.method(self.class("System.Security.Demands")?, "SetGrant", 1)?, &[grant]).map(drop)
    }

    /// The address of a new `PermissionSet` with these rights.
    pub fn grant_of(&self, sandbox: &crate::Sandbox) -> Result<usize> {
        let (readable, writable) = (self.new_strings(&sandbox.readable)?, self.new_strings(&sandbox.writable)?);
        let lists = [readable, writable, self.new_strings(&sandbox.variables)?].map(|list| list.address());
        self.call(self.method(self.class("System.Security.Demands")?, "SandboxGrant", 3)?, &lists)
    }

    /// Refuses a method that its sandbox may not run.
    pub fn clear_method(&self, method: MethodId) -> Result<()> {
        let types = self.types();
        if !types.awaits_clearance(method) {
            return Ok(());
        }
        let method = types.typical_method(method);
        let Some(limits) = self.machine().restrictions(types.method_domain(method)) else {
            return Ok(());
        };
        match types.implementation(method) {
            Implementation::PInvoke if !limits.may_call_native => {
                return Err(refusal(types, method, "call native code"));
            }
            Implementation::Il if limits.must_verify => self.verify(method, limits)?,
            _ => {}
        }
        self.machine().clear_type(types.method_owner(method))?;
        types.clear(method);
        Ok(())
    }

    /// A reference that does not resolve hides the code after it, so it fails the whole method.
    fn verify(&self, method: MethodId, limits: Restrictions) -> Result<()> {
        let types = self.types();
        if let Some(finding) = verify_method(types, method).into_iter().next() {
            let (name, rule) = (types.method_display(method), finding.rule);
            let problem = if rule == Rule::Resolution { "cannot be verified" } else { "is not verifiable" };
            let message =
                format!("{name} {problem}: at IL_{:04x}, [{}] {}", finding.offset, rule.name(), finding.detail);
            return Err(Exception::new("System.Security.VerificationException", message));
        }
        let body = Body::read(types, method).map_err(|unreadable| unreadable.error)?;
        for instruction in body.instructions.iter().filter(|_| limits.is_confining()) {
            match instruction.operand {
                Operand::Method(callee) | Operand::VarArgCall(callee, _) if !is_open(types, Member::Method(callee)) => {
                    return Err(refusal(types, method, format!("use {}", types.method_display(callee))));
                }
                // The JIT expands a delegate's Invoke in place, so its type is checked where it is used.
                Operand::Method(callee) => self.machine().clear_type(types.method_owner(callee))?,
                Operand::Field(field) if !is_open(types, Member::Field(field)) || overlaps(types, field)? => {
                    return Err(refusal(types, method, format!("use the field {}", types.field_name(field))));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The code to compile for a method. One that takes part in stack walks runs inside a stub that keeps its frame
    /// on the thread's list. The stub catches and rethrows, so that no caller's filter runs under the method's asserts.
    pub fn secured_body(&self, method: MethodId) -> Result<MethodId> {
        let types = self.types();
        if !types.has_security_frame(method) || types.is_inner_method(method) {
            return Ok(method);
        }
        let (demands, signature) = (self.class("System.Security.Demands")?, types.signature(method)?);
        let leave = self.method(demands, "Leave", 0)?;
        let mut stub = StubBuilder::new(types.method_name(method), types.method_owner(method), signature.clone());
        let (start, handler, end) = (stub.label(), stub.label(), stub.label());
        let result = (signature.result != TypeId::VOID).then(|| stub.local(signature.result));
        stub.ldc_i4(types.typical_method(method).index() as i32);
        stub.method_op(OpCode::Call, self.method(demands, "Enter", 1)?);
        stub.mark(start);
        (0..signature.parameters.len() as u16 + u16::from(signature.has_this)).for_each(|index| stub.ldarg(index));
        stub.method_op(OpCode::Call, types.inner_method(method));
        result.into_iter().for_each(|result| stub.stloc(result));
        stub.branch(OpCode::Leave, end);
        stub.mark(handler);
        stub.op(OpCode::Pop);
        stub.method_op(OpCode::Call, leave);
        stub.op(OpCode::Rethrow);
        stub.mark(end);
        stub.method_op(OpCode::Call, leave);
        result.into_iter().for_each(|result| stub.ldloc(result));
        stub.op(OpCode::Ret);
        stub.try_catch(start, handler, end, TypeId::OBJECT);
        Ok(stub.finish(types))
    }

    /// The code for an internal call that its table entry does not open to partial trust: a demand, then the call.
    pub fn full_trust_stub(&self, method: MethodId) -> Result<MethodId> {
        let (types, signature) = (self.types(), self.types().signature(method)?);
        let mut stub = StubBuilder::new(types.method_name(method), types.method_owner(method), signature.clone());
        stub.method_op(OpCode::Call, self.method(self.class("System.Security.Demands")?, "FullTrust", 0)?);
        (0..signature.parameters.len() as u16 + u16::from(signature.has_this)).for_each(|index| stub.ldarg(index));
        stub.method_op(OpCode::Call, types.inner_method(method));
        stub.op(OpCode::Ret);
        Ok(stub.finish(types))
    }

    /// Refuses an assembly that asks for more than the current domain grants.
    pub fn check_requests(&self, assembly: ferrule_types::AssemblyId) -> Result<()> {
        if self.domain().restrictions.get().is_some() {
            self.call(
                self.method(self.class("System.Security.Demands")?, "CheckRequests", 1)?,
                &[assembly.index() as usize],
            )?;
        }
        Ok(())
    }
}
