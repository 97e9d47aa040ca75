//! What an assembly with a limited grant may run. Its methods are verified before they are compiled or inlined, and may
//! name only the part of the library that is listed here. The permissions themselves are the library's business.

use ferrule_metadata::{MethodAttributes, OpCode, TypeAttributes};
use ferrule_types::{
    AssemblyId, DomainId, FieldId, FieldLocation, Implementation, Member, MethodId, Repr, StubBuilder, TypeId,
    TypeKind, TypeSystem,
};
use ferrule_verifier::reader::{Body, Operand};
use ferrule_verifier::{Rule, verify_method, verify_type};

use super::trust::Restrictions;
use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::thread::Thread;

const SECURITY: &str = "System.Security";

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
    "System.IO.Compression",
    "System.Linq",
    "System.Linq.Expressions",
    "System.Numerics",
    "System.Reflection",
    "System.Reflection.Emit",
    "System.Resources",
    "System.Runtime.CompilerServices",
    "System.Runtime.ExceptionServices",
    "System.Runtime.Remoting",
    "System.Runtime.Remoting.Lifetime",
    "System.Runtime.Remoting.Messaging",
    "System.Runtime.Serialization",
    "System.Runtime.Versioning",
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
    "System.Xml.Linq",
    "System.Xml.XPath",
];

/// The classes in those that are closed all the same.
const CLOSED_CLASSES: &[&str] = &["ArgIterator", "FormatterServices", "Pointer", "Process", "UnmanagedMemoryStream"];

fn owner_of(types: &TypeSystem, member: Member) -> TypeId {
    match member {
        Member::Type(ty) => ty,
        Member::Method(method) => types.method_owner(method),
        Member::Field(field) => types.field_owner(field),
    }
}

fn assembly_of(types: &TypeSystem, ty: TypeId) -> AssemblyId {
    types.module_assembly(types.type_module(ty))
}

/// Whether a member of the library is one of those that sandboxed code may use.
fn is_open_in_library(types: &TypeSystem, member: Member) -> bool {
    let owner = owner_of(types, member);
    let outermost = types.outermost_type(owner);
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

/// Whether a fully trusted assembly lets partly trusted code use a member. One with a strong name has to say so.
fn is_offered(types: &TypeSystem, member: Member) -> bool {
    let owner = owner_of(types, member);
    let assembly = assembly_of(types, owner);
    let manifest = types.metadata(types.manifest_module(assembly));
    let has = |name| manifest.find_attribute(ferrule_metadata::AssemblyId::from_index(0), SECURITY, name).is_some();
    let is_critical = |member| types.has_attribute(member, SECURITY, "SecurityCriticalAttribute");
    let is_open = !types.assembly_name(assembly).is_strong()
        || has("AllowPartiallyTrustedCallersAttribute")
        || has("SecurityTransparentAttribute");
    is_open
        && (types.has_attribute(member, SECURITY, "SecuritySafeCriticalAttribute")
            || !is_critical(member) && !is_critical(Member::Type(owner)))
}

fn access_of(types: &TypeSystem, member: Member) -> MethodAttributes {
    match member {
        Member::Type(_) => MethodAttributes::PUBLIC,
        Member::Method(method) => types.method_flags(method).access(),
        // Fields and methods number their kinds of access alike.
        Member::Field(field) => MethodAttributes::from_bits_retain(types.field_flags(field).access().bits()),
    }
}

/// Whether code in any assembly can name the type.
fn is_exported(types: &TypeSystem, ty: TypeId) -> bool {
    let mut levels = std::iter::successors(Some(types.definition(ty)), |&ty| types.enclosing_type(ty).ok().flatten());
    levels.all(|ty| {
        use TypeAttributes as Flags;
        let visibility = types.type_flags(ty).visibility();
        matches!(visibility, Flags::PUBLIC | Flags::NESTED_PUBLIC | Flags::NESTED_FAMILY | Flags::NESTED_FAM_OR_ASSEM)
    })
}

impl Machine {
    /// Whether confined code that can see a member may use it. Being named as a friend opens nothing that is trusted.
    fn is_open(&self, member: Member) -> bool {
        let (types, owner) = (&self.types, owner_of(&self.types, member));
        let assembly = assembly_of(types, owner);
        if types.is_array(owner) || self.restrictions(assembly).is_some() {
            return true;
        }
        let is_visible = is_exported(types, owner)
            && matches!(
                access_of(types, member),
                MethodAttributes::PUBLIC | MethodAttributes::FAMILY | MethodAttributes::FAM_OR_ASSEM
            );
        let is_library = types.assembly_domain(assembly) == DomainId::SHARED;
        is_visible && if is_library { is_open_in_library(types, member) } else { is_offered(types, member) }
    }
}

/// Whether reflection may do, in a domain with partly trusted code, what verified code could have done itself.
pub fn is_open_to_reflection(thread: &Thread, member: Member) -> Result<bool> {
    let (machine, types, owner) = (thread.machine(), thread.types(), owner_of(thread.types(), member));
    let is_pointer = |&ty: &TypeId| {
        types.boxed_type(ty) != ty || matches!(*types.kind(ty), TypeKind::ByRef(to) if types.boxed_type(to) != to)
    };
    let is_safe = match member {
        Member::Method(method) => {
            let makes_delegate = types.is_constructor(method) && types.ancestors(owner)?.contains(&TypeId::DELEGATE);
            !makes_delegate && !types.signature(method)?.parameters.iter().any(is_pointer)
        }
        Member::Field(field) => !is_pointer(&types.field_type(field)?) && !overlaps(types, field)?,
        Member::Type(_) => false,
    };
    let assembly = assembly_of(types, owner);
    let (home, here) = (types.assembly_domain(assembly), thread.domain().id);
    let is_public = access_of(types, member) == MethodAttributes::PUBLIC;
    if is_safe
        && (home == here && machine.restrictions(assembly).is_some()
            || [DomainId::SHARED, here].contains(&home) && is_public && machine.is_open(member))
    {
        return Ok(true);
    }
    // A host may make an object of a class that it has trusted, although the sandbox may not.
    let is_constructor = matches!(member, Member::Method(method) if types.is_constructor(method));
    Ok(match thread.callers().flatten().next().map(|caller| machine.restrictions(caller)) {
        Some(Some(limits)) => !limits.is_confining(),
        Some(None) => is_safe && home == here,
        None if is_safe && is_public && home == here && is_constructor && thread.is_called_by_program() => true,
        None => thread.domain().trust.usual_restrictions().is_some_and(|limits| !limits.is_confining()),
    })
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
    /// Checks a sandbox's class, and the interfaces that it adds, before it gets instances.
    pub fn clear_type(&self, ty: TypeId) -> ferrule_types::Result<()> {
        let types = &self.types;
        let must_verify = |ty| {
            types.type_row(ty).is_some()
                && self.restrictions(assembly_of(types, ty)).is_some_and(|limits| limits.must_verify)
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
    /// Refuses to clone a confined class that inherits a trusted finalizer. What that frees, such as a descriptor or a
    /// handle, would live on in the copy, and come to stand for someone else's.
    pub fn check_clone(&self, ty: TypeId) -> Result<()> {
        let types = self.types();
        let is_confined =
            |ty| self.machine().restrictions(assembly_of(types, ty)).is_some_and(Restrictions::is_confining);
        if is_confined(ty)
            && let Some(&base) = types.ancestors(ty)?.iter().rfind(|&&base| !is_confined(base))
            && types.finalizer(base)?.is_some()
        {
            let message = format!("Partially trusted code cannot clone a {}.", types.type_name(base));
            return Err(Exception::new("System.Security.SecurityException", message));
        }
        Ok(())
    }

    /// Refuses a method that its sandbox may not run.
    pub fn clear_method(&self, method: MethodId) -> Result<()> {
        let types = self.types();
        if !types.awaits_clearance(method) {
            return Ok(());
        }
        let method = types.typical_method(method);
        self.check_method(method)?;
        types.clear(method);
        Ok(())
    }

    /// Refuses a method that its assembly is not trusted to have.
    pub fn check_method(&self, method: MethodId) -> Result<()> {
        let types = self.types();
        let Some(limits) = self.machine().restrictions(assembly_of(types, types.method_owner(method))) else {
            return Ok(());
        };
        match types.implementation(method) {
            Implementation::PInvoke if !limits.may_call_native => {
                return Err(refusal(types, method, "call native code"));
            }
            Implementation::Il if limits.must_verify => self.verify(method, limits)?,
            _ => {}
        }
        Ok(self.machine().clear_type(types.method_owner(method))?)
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
                Operand::Method(callee) | Operand::VarArgCall(callee, _)
                    if !self.machine().is_open(Member::Method(callee)) =>
                {
                    return Err(refusal(types, method, format!("use {}", types.method_display(callee))));
                }
                // The JIT expands a delegate's Invoke in place, so its type is checked where it is used.
                Operand::Method(callee) => self.machine().clear_type(types.method_owner(callee))?,
                Operand::Field(field) if !self.machine().is_open(Member::Field(field)) || overlaps(types, field)? => {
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
        let (demands, signature) = (self.class("System.Security.StackWalk")?, types.signature(method)?);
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

    /// The library's method that demands the right to call native code, which amounts to full trust.
    pub fn native_code_demand(&self) -> Result<MethodId> {
        self.method(self.class("System.Security.Demands")?, "NativeCode", 0)
    }

    /// The code for an internal call that its table entry does not open to partial trust: a demand, then the call.
    pub fn full_trust_stub(&self, method: MethodId) -> Result<MethodId> {
        let (types, signature) = (self.types(), self.types().signature(method)?);
        let mut stub = StubBuilder::new(types.method_name(method), types.method_owner(method), signature.clone());
        stub.method_op(OpCode::Call, self.native_code_demand()?);
        (0..signature.parameters.len() as u16 + u16::from(signature.has_this)).for_each(|index| stub.ldarg(index));
        stub.method_op(OpCode::Call, types.inner_method(method));
        stub.op(OpCode::Ret);
        Ok(stub.finish(types))
    }
}
