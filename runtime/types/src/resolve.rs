//! From tokens and signatures to ids, in a generic context.

use ferrule_metadata::{
    self as metadata, CallKind, Entity, MemberRefParent, MemberSig, MethodSig, ResolutionScope, Token, TypeDefOrRef,
    TypeSig,
};

use crate::compare::Side;
use crate::members::Source;
use crate::stub::{Item, Stub};
use crate::{Convention, Error, ErrorKind, FieldId, Member, MethodId, ModuleId, Result, Signature, TypeId, TypeSystem};

/// How deeply references to nested types may go. A cycle reaches it.
const MAX_ENCLOSING: u32 = 64;

/// What gives tokens their meaning: a module or a stub, and the generic arguments in force.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The module whose rows the tokens name.
    pub module: ModuleId,
    /// What `!0`, `!1` and so on stand for.
    pub type_arguments: &'a [TypeId],
    /// What `!!0`, `!!1` and so on stand for.
    pub method_arguments: &'a [TypeId],
    stub: Option<&'a Stub>,
    /// Whether a TypeSpec is being read. No compiler makes one name another, and a chain of them can stand for a
    /// type of any size.
    is_in_spec: bool,
}

impl<'a> Scope<'a> {
    /// The scope of a module, outside anything generic.
    pub fn of_module(module: ModuleId) -> Self {
        Self::new(module, &[], &[])
    }

    /// The scope of a module, with these generic arguments.
    pub fn new(module: ModuleId, type_arguments: &'a [TypeId], method_arguments: &'a [TypeId]) -> Self {
        Self { module, type_arguments, method_arguments, stub: None, is_in_spec: false }
    }
}

impl TypeSystem {
    /// The scope of a method's body.
    pub fn scope(&self, method: MethodId) -> Scope<'_> {
        let data = &self.methods[method];
        let stub = if let Source::Stub(stub) = &data.source { Some(&**stub) } else { None };
        Scope { method_arguments: self.method_arguments(method), stub, ..self.type_scope(data.owner) }
    }

    /// The scope of a type's own rows.
    pub fn type_scope(&self, ty: TypeId) -> Scope<'_> {
        Scope::new(self.type_module(ty), self.type_arguments(ty), &[])
    }

    /// The type that a token names.
    pub fn resolve_type(&self, scope: Scope, token: u32) -> Result<TypeId> {
        match self.resolve_member(scope, token)? {
            Member::Type(ty) => Ok(ty),
            _ => Err(self.in_module(scope.module, wrong_token(token, "a type"))),
        }
    }

    /// The method that a token names.
    #[inline]
    pub fn resolve_method(&self, scope: Scope, token: u32) -> Result<MethodId> {
        if let (None, Some(row)) = (scope.stub, Token(token).id::<metadata::MethodDefId>())
            && let Some(method) = self.modules[scope.module].method_defs.get(row.index())
        {
            return Ok(method);
        }
        match self.resolve_member(scope, token)? {
            Member::Method(method) => Ok(method),
            _ => Err(self.in_module(scope.module, wrong_token(token, "a method"))),
        }
    }

    /// The field that a token names.
    #[inline]
    pub fn resolve_field(&self, scope: Scope, token: u32) -> Result<FieldId> {
        if let (None, Some(row)) = (scope.stub, Token(token).id::<metadata::FieldId>())
            && let Some(field) = self.modules[scope.module].field_defs.get(row.index())
        {
            return Ok(field);
        }
        match self.resolve_member(scope, token)? {
            Member::Field(field) => Ok(field),
            _ => Err(self.in_module(scope.module, wrong_token(token, "a field"))),
        }
    }

    /// The type, method or field that a token names.
    #[inline]
    pub fn resolve_member(&self, scope: Scope, token: u32) -> Result<Member> {
        let member = match scope.stub.map(|stub| stub.item(token)) {
            Some(Some(&Item::Member(member))) => Ok(member),
            Some(_) => Err(wrong_token(token, "a member")),
            None => self.member_in_module(scope, Token(token)),
        };
        member.map_err(|error| self.in_module(scope.module, error))
    }

    /// The signature of a `calli`, or of a call that passes variable arguments.
    pub fn resolve_signature(&self, scope: Scope, token: u32) -> Result<Signature> {
        let module = self.metadata(scope.module);
        match (scope.stub.map(|stub| stub.item(token)), Token(token).entity()) {
            (Some(Some(Item::Signature(signature))), _) => Ok(signature.clone()),
            (None, Some(Entity::StandAloneSig(row))) => self.signature_from(scope, &module.row(row)?.method_sig()?),
            (None, Some(Entity::MemberRef(row))) => match module.row(row)?.sig()? {
                MemberSig::Method(sig) if sig.sentinel.is_some() => self.signature_from(scope, &sig),
                _ => self.signature(self.resolve_method(scope, token)?).cloned(),
            },
            _ => self.signature(self.resolve_method(scope, token)?).cloned(),
        }
    }

    /// The UTF-16 text of an `ldstr`.
    pub fn resolve_string(&self, scope: Scope, token: u32) -> Result<Vec<u16>> {
        let text = match scope.stub.map(|stub| stub.item(token)) {
            Some(Some(Item::String(text))) => Ok(text.clone()),
            Some(_) => Err(wrong_token(token, "a string")),
            None => self.metadata(scope.module).user_string(Token(token)).map_err(Error::from),
        };
        text.map_err(|error| self.in_module(scope.module, error))
    }

    #[cold]
    pub(crate) fn in_module(&self, module: ModuleId, error: Error) -> Error {
        error.in_file(self.metadata(module).name().unwrap_or_default())
    }

    fn member_in_module(&self, scope: Scope, token: Token) -> Result<Member> {
        let module = self.metadata(scope.module);
        if let Some(ty) = TypeDefOrRef::from_token(token) {
            return self.named_type(scope, ty).map(Member::Type);
        }
        match token.entity() {
            Some(Entity::MethodDef(row)) => self.method_in_row(scope.module, row).map(Member::Method),
            Some(Entity::Field(row)) => self.field_in_row(scope.module, row).map(Member::Field),
            Some(Entity::MemberRef(row)) => self.referenced_member(scope, row),
            Some(Entity::MethodSpec(row)) => self.specified_method(scope, module.row(row)?).map(Member::Method),
            _ => Err(wrong_token(token.0, "a member")),
        }
    }

    /// The method in a row of a module's MethodDef table.
    pub fn method_in_row(&self, module: ModuleId, row: metadata::MethodDefId) -> Result<MethodId> {
        let known = &self.modules[module].method_defs;
        if let Some(method) = known.get(row.index()) {
            return Ok(method);
        }
        let owner = self.type_def(module, self.metadata(module).row(row)?.declaring_type()?.id())?;
        Ok(known.settle(row.index(), self.method_at(owner, position_of(&self.declarations(owner).methods, row)?)))
    }

    fn field_in_row(&self, module: ModuleId, row: metadata::FieldId) -> Result<FieldId> {
        let known = &self.modules[module].field_defs;
        if let Some(field) = known.get(row.index()) {
            return Ok(field);
        }
        let owner = self.type_def(module, self.metadata(module).row(row)?.declaring_type()?.id())?;
        Ok(known.settle(row.index(), self.field_at(owner, position_of(&self.declarations(owner).fields, row)?)))
    }

    pub(crate) fn named_type(&self, scope: Scope, ty: TypeDefOrRef) -> Result<TypeId> {
        match ty {
            TypeDefOrRef::TypeDef(row) => self.type_def(scope.module, row),
            TypeDefOrRef::TypeRef(row) => self.referenced_type(scope.module, row, 0),
            TypeDefOrRef::TypeSpec(_) if scope.is_in_spec => Err(Error::bad_image("a TypeSpec names a TypeSpec")),
            TypeDefOrRef::TypeSpec(row) => self.specified_type(scope, row),
        }
    }

    fn specified_type(&self, scope: Scope, row: metadata::TypeSpecId) -> Result<TypeId> {
        let data = &self.modules[scope.module];
        if let Some(ty) = data.type_specs.get(row.index()) {
            return Ok(ty);
        }
        let sig = data.metadata.row(row)?.sig()?;
        let ty = self.type_from(Scope { is_in_spec: true, ..scope }, &sig)?;
        Ok(if sig.is_open() { ty } else { data.type_specs.settle(row.index(), ty) })
    }

    fn specified_method(&self, scope: Scope, row: metadata::MethodSpec) -> Result<MethodId> {
        let (known, index) = (&self.modules[scope.module].method_specs, row.id().index());
        if let Some(method) = known.get(index) {
            return Ok(method);
        }
        let generic = self.resolve_method(scope, row.method()?.token().0)?;
        let method = self.instantiate_method(generic, &self.types_from(scope, &row.arguments()?)?)?;
        let is_closed = scope.type_arguments.is_empty() && scope.method_arguments.is_empty();
        Ok(if is_closed { known.settle(index, method) } else { method })
    }

    fn referenced_type(&self, module: ModuleId, row: metadata::TypeRefId, depth: u32) -> Result<TypeId> {
        let data = &self.modules[module];
        if let Some(ty) = data.type_refs.get(row.index()) {
            return Ok(ty);
        }
        let reference = data.metadata.row(row)?;
        let (namespace, name) = (reference.namespace()?, reference.name()?);
        let mut assembly = data.assembly;
        let found = match reference.scope()? {
            None => self.find_type(assembly, namespace, name)?,
            Some(ResolutionScope::Module(_)) => self.type_in_module(module, namespace, name)?,
            Some(ResolutionScope::ModuleRef(other)) => {
                self.type_in_module(self.referenced_module(module, other)?, namespace, name)?
            }
            Some(ResolutionScope::AssemblyRef(other)) => {
                assembly = self.referenced_assembly(module, other)?;
                self.find_type(assembly, namespace, name)?
            }
            Some(ResolutionScope::TypeRef(_)) if depth > MAX_ENCLOSING => {
                return Err(Error::bad_image(format!("the type '{name}' is nested in itself")));
            }
            Some(ResolutionScope::TypeRef(outer)) => {
                Some(self.nested_type(self.referenced_type(module, outer, depth + 1)?, namespace, name)?)
            }
        };
        Ok(data.type_refs.settle(row.index(), found.ok_or_else(|| self.missing_type(assembly, namespace, name))?))
    }

    fn nested_type(&self, outer: TypeId, namespace: &str, name: &str) -> Result<TypeId> {
        let module = self.type_module(outer);
        let mut nested = self.type_row(outer).into_iter().flat_map(|row| row.nested_types());
        match nested.find(|row| row.name() == Ok(name) && row.namespace() == Ok(namespace)) {
            Some(row) => self.type_def(module, row.id()),
            None => {
                let (assembly, name) = (self.module_assembly(module), format!("{}+{name}", self.full_name(outer)));
                self.find_dynamic(assembly, &name).ok_or_else(|| self.missing_type(assembly, "", &name))
            }
        }
    }

    /// The type that a signature stands for, without its modifiers.
    pub fn type_from(&self, scope: Scope, sig: &TypeSig) -> Result<TypeId> {
        let argument = |arguments: &[TypeId], index: u32| {
            let missing = || Error::bad_image(format!("there is no generic parameter {index} here"));
            arguments.get(index as usize).copied().ok_or_else(missing)
        };
        match sig {
            TypeSig::Primitive(primitive) => Ok((*primitive).into()),
            TypeSig::Class(ty) | TypeSig::ValueType(ty) => self.named_type(scope, *ty),
            TypeSig::Var(index) => argument(scope.type_arguments, *index),
            TypeSig::MVar(index) => argument(scope.method_arguments, *index),
            TypeSig::Ptr(target) => self.pointer_to(self.type_from(scope, target)?),
            TypeSig::ByRef(target) => self.byref_to(self.type_from(scope, target)?),
            TypeSig::SzArray(element) => self.vector_of(self.type_from(scope, element)?),
            TypeSig::Array(element, shape) => self.array_of(self.type_from(scope, element)?, shape.rank),
            TypeSig::GenericInst { generic, arguments, .. } => {
                self.instantiate(self.named_type(scope, *generic)?, &self.types_from(scope, arguments)?)
            }
            TypeSig::FnPtr(sig) => self.function_pointer(self.signature_from(scope, sig)?),
            TypeSig::Modified { inner, .. } | TypeSig::Pinned(inner) => self.type_from(scope, inner),
        }
    }

    fn types_from(&self, scope: Scope, sigs: &[TypeSig]) -> Result<Box<[TypeId]>> {
        sigs.iter().map(|sig| self.type_from(scope, sig)).collect()
    }

    /// A method signature with its types resolved. An explicit `this` becomes an ordinary parameter.
    pub fn signature_from(&self, scope: Scope, sig: &MethodSig) -> Result<Signature> {
        Ok(Signature {
            has_this: sig.has_this && !sig.explicit_this,
            convention: match sig.kind {
                CallKind::Default | CallKind::Property => Convention::Managed,
                CallKind::VarArg => Convention::VarArg,
                _ => Convention::Unmanaged,
            },
            result: self.type_from(scope, &sig.ret)?,
            parameters: self.types_from(scope, &sig.params)?,
        })
    }

    /// The type in which a MemberRef is looked up.
    pub(crate) fn member_parent(&self, scope: Scope, reference: metadata::MemberRef) -> Result<TypeId> {
        match reference.class()? {
            MemberRefParent::TypeDef(row) => self.named_type(scope, row.into()),
            MemberRefParent::TypeRef(row) => self.named_type(scope, row.into()),
            MemberRefParent::TypeSpec(row) => self.named_type(scope, row.into()),
            MemberRefParent::ModuleRef(row) => Ok(self.module_type(self.referenced_module(scope.module, row)?)),
            MemberRefParent::MethodDef(row) => Ok(self.method_owner(self.method_in_row(scope.module, row)?)),
        }
    }

    /// What is remembered is the member itself if every scope agrees on it, and otherwise that of the definition.
    fn referenced_member(&self, scope: Scope, row: metadata::MemberRefId) -> Result<Member> {
        let (data, index) = (&self.modules[scope.module], row.index());
        let known =
            data.method_refs.get(index).map(Member::Method).or_else(|| data.field_refs.get(index).map(Member::Field));
        if let Some(member) = known.filter(|&member| !self.is_open(self.member_owner(member))) {
            return Ok(member);
        }
        let reference = data.metadata.row(row)?;
        let class = reference.class()?;
        if let MemberRefParent::MethodDef(row) = class {
            return self.method_in_row(scope.module, row).map(Member::Method);
        }
        let parent = self.member_parent(scope, reference)?;
        if self.is_array(parent) {
            return self.array_member(scope, parent, reference);
        }
        let typical = known.map_or_else(|| self.find_member(scope.module, self.definition(parent), reference), Ok)?;
        let owner = || self.seen_from(parent, self.member_owner(typical));
        let member = match typical {
            _ if self.definition(parent) == parent => typical,
            Member::Method(method) => Member::Method(self.method_on(owner()?, method)),
            Member::Field(field) => Member::Field(self.field_on(owner()?, field)),
            Member::Type(_) => typical,
        };
        let is_closed = matches!(class, MemberRefParent::TypeSpec(row) if data.type_specs.get(row.index()).is_some())
            && !self.is_open(parent);
        // A parent that is a generic parameter can be a different definition each time.
        if known.is_none() && (is_closed || !self.is_parameter_spec(scope.module, reference)?) {
            match if is_closed { member } else { typical } {
                Member::Method(method) => _ = data.method_refs.settle(index, method),
                Member::Field(field) => _ = data.field_refs.settle(index, field),
                Member::Type(_) => {}
            }
        }
        Ok(member)
    }

    #[inline(always)]
    fn member_owner(&self, member: Member) -> TypeId {
        match member {
            Member::Method(method) => self.method_owner(method),
            Member::Field(field) => self.field_owner(field),
            Member::Type(ty) => ty,
        }
    }

    fn is_parameter_spec(&self, module: ModuleId, reference: metadata::MemberRef) -> Result<bool> {
        let MemberRefParent::TypeSpec(row) = reference.class()? else { return Ok(false) };
        Ok(
            !matches!(self.metadata(module).row(row)?.sig()?, TypeSig::GenericInst { generic, .. } if !matches!(generic, TypeDefOrRef::TypeSpec(_))),
        )
    }

    /// Looks in a definition, and then in its base classes, which are loaded only if it comes to that.
    fn find_member(&self, module: ModuleId, definition: TypeId, reference: metadata::MemberRef) -> Result<Member> {
        let (name, sig) = (reference.name()?, reference.sig()?);
        let side = Side { module, arguments: self.type_arguments(definition) };
        if let Some(member) = self.declared_member(definition, name, side, &sig)? {
            return Ok(member);
        }
        let inherited = if name == ".ctor" { &[] } else { self.ancestors(definition)? };
        for &owner in inherited.iter().rev().skip(1) {
            if let Some(member) = self.declared_member(owner, name, side, &sig)? {
                return Ok(member);
            }
        }
        Err(self.missing_member(module, definition, name, &sig))
    }

    fn declared_member(&self, owner: TypeId, name: &str, side: Side, sig: &MemberSig) -> Result<Option<Member>> {
        match sig {
            MemberSig::Method(sig) => {
                for method in self.methods_named(owner, name) {
                    if self.has_signature(method, side, sig)? {
                        return Ok(Some(Member::Method(method)));
                    }
                }
            }
            MemberSig::Field(sig) => {
                for field in self.fields_named(owner, name) {
                    if self.same_type(side, sig, self.side_of(owner), &self.field_def(field)?.sig()?)? {
                        return Ok(Some(Member::Field(field)));
                    }
                }
            }
        }
        Ok(None)
    }

    fn array_member(&self, scope: Scope, array: TypeId, reference: metadata::MemberRef) -> Result<Member> {
        if let MemberSig::Method(sig) = reference.sig()? {
            for method in self.methods(array) {
                if self.method_name(method) == reference.name()?
                    && self.signature(method)?.parameters.len() == sig.params.len()
                {
                    return Ok(Member::Method(method));
                }
            }
        }
        self.find_member(scope.module, array, reference)
    }

    #[cold]
    fn missing_member(&self, module: ModuleId, owner: TypeId, name: &str, sig: &MemberSig) -> Error {
        let (module, name) = (self.metadata(module), format!("{}.{name}", self.full_name(owner)));
        let spell = |sig| crate::names::spell(module, sig, &|prefix, index| format!("{prefix}{index}"));
        match sig {
            MemberSig::Field(_) => Error::new(ErrorKind::MissingField, format!("Field not found: '{name}'.")),
            MemberSig::Method(sig) => {
                let parameters = sig.params.iter().map(spell).collect::<Vec<_>>().join(", ");
                Error::new(
                    ErrorKind::MissingMethod,
                    format!("Method not found: '{} {name}({parameters})'.", spell(&sig.ret)),
                )
            }
        }
    }
}

/// The rows of a type's members are in order, except in files written for edit-and-continue.
fn position_of<I: Ord>(rows: &[I], row: I) -> Result<usize> {
    let position = rows.binary_search(&row).ok().or_else(|| rows.iter().position(|other| *other == row));
    position.ok_or_else(|| Error::bad_image("the member lists of two types overlap"))
}

fn wrong_token(token: u32, wanted: &str) -> Error {
    Error::bad_image(format!("the token {} is not {wanted}", Token(token)))
}
