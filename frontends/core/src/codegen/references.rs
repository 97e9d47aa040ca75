//! The tokens of types and members, defined here or elsewhere.

use std::sync::Arc;

use ferrule_metadata::{
    self as md, MemberRefParent, MethodDefOrRef, MethodSig, Primitive, Token, TypeDefOrRef, TypeSig,
};

use super::Writer;
use super::signatures::Scope;
use crate::{Container, Field, Method, ModuleId, Origin, Problem, Span, Type, TypeDefId, TypeKind};

/// What the operand of an instruction stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reference {
    Type(Type),
    Field(Field),
    /// The field for the first element, in the struct behind a fixed-size buffer.
    FirstElement(Field),
    Method(Method),
    ArrayMethod(Type, ArrayMethod),
    String(Arc<[u16]>),
    /// A field whose initial value is these bytes.
    Data(Arc<[u8]>),
}

/// The methods that the runtime gives an array of several dimensions (II.14.2).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ArrayMethod {
    Constructor,
    Get,
    Set,
    Address,
}

/// The type of a local.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub ty: Type,
    pub is_ref: bool,
    pub is_pinned: bool,
}

impl Slot {
    pub fn value(ty: Type) -> Slot {
        Slot { ty, is_ref: false, is_pinned: false }
    }
}

impl Writer<'_> {
    pub(super) fn token(&mut self, reference: &Reference, scope: Scope) -> Token {
        if let Reference::String(units) = reference {
            return self.module.metadata.user_string(units);
        }
        let key = (reference.clone(), scope);
        if let Some(&token) = self.tokens.get(&key) {
            return token;
        }
        let token = match reference {
            Reference::Type(ty) => self.type_token(*ty, scope).token(),
            Reference::Field(field) => self.field_token(*field, scope),
            Reference::FirstElement(field) => self.field_token(self.first_element(*field), scope),
            Reference::Method(method) => self.instantiated_method(*method, scope),
            Reference::ArrayMethod(array, method) => self.array_method(*array, *method, scope),
            Reference::Data(bytes) => self.data.field_for(bytes).token(),
            Reference::String(units) => self.module.metadata.user_string(units),
        };
        self.tokens.insert(key, token);
        token
    }

    pub(super) fn type_token(&mut self, ty: Type, scope: Scope) -> TypeDefOrRef {
        match self.c.kind(ty) {
            TypeKind::Named(def, arguments) if arguments.is_empty() => self.definition_token(def),
            _ => {
                let signature = self.type_sig(ty, scope).encode();
                let signature = self.module.metadata.blob(&signature);
                self.module.metadata.intern(md::TypeSpecRow { signature }).into()
            }
        }
    }

    pub(super) fn definition_token(&mut self, def: TypeDefId) -> TypeDefOrRef {
        if let Some(&row) = self.type_rows.get(&def) {
            return row;
        }
        let c = self.c;
        let scope = match (c[def].container, c[def].origin) {
            (Container::Type(outer), Origin::Imported { .. }) => {
                md::ResolutionScope::from_token(self.definition_token(outer).token())
            }
            (_, Origin::Imported { module, .. }) => Some(self.resolution_scope(module)),
            (_, Origin::Missing { assembly }) => {
                c.report_problem(Problem::UnreferencedAssembly, Span::NONE, &[&c.full_name(def), c.text(assembly)]);
                None
            }
            _ => unreachable!("the type {} is used but not emitted", c.full_name(def)),
        };
        let metadata = &mut self.module.metadata;
        let row = md::TypeRefRow {
            scope,
            name: metadata.string(&c.metadata_name(def)),
            namespace: metadata.string(namespace_of(c, def)),
        };
        let row = metadata.intern(row).into();
        self.type_rows.insert(def, row);
        row
    }

    pub(super) fn resolution_scope(&mut self, module: ModuleId) -> md::ResolutionScope {
        let (module, metadata) = (self.c.module(module), &mut self.module.metadata);
        match module.assembly {
            Some(assembly) => {
                let name = self.c.assembly_name(assembly);
                if self.c.public_key().is_some() && !name.is_strong() {
                    self.c.report_problem(crate::Problem::WeakReference, crate::Span::NONE, &[&name.name]);
                }
                metadata.assembly_ref(name).into()
            }
            None => {
                let name = metadata.string(super::manifest::file_name(&module.path));
                metadata.intern(md::ModuleRefRow { name }).into()
            }
        }
    }

    fn member_ref(&mut self, class: MemberRefParent, name: &str, signature: &[u8]) -> md::MemberRefId {
        let metadata = &mut self.module.metadata;
        let row = md::MemberRefRow { class, name: metadata.string(name), signature: metadata.blob(signature) };
        metadata.intern(row)
    }

    fn field_token(&mut self, field: Field, scope: Scope) -> Token {
        if let Some(row) = self.field_rows.get(&field.def).filter(|_| self.c.type_args(field.owner).is_empty()) {
            return row.token();
        }
        let (class, signature) = (self.type_token(field.owner, scope), self.field_sig(field.def).encode_field());
        self.member_ref(class.into(), self.c.text(self.c[field.def].name), &signature).token()
    }

    /// The token of a method without its own type arguments.
    pub(super) fn method_token(&mut self, method: Method, scope: Scope) -> MethodDefOrRef {
        if let Some(&row) = self.method_rows.get(&method.def).filter(|_| self.c.type_args(method.owner).is_empty()) {
            return row.into();
        }
        let (class, signature) = (self.type_token(method.owner, scope), self.method_sig(method.def).encode());
        self.member_ref(class.into(), self.c.text(self.c[method.def].name), &signature).into()
    }

    fn instantiated_method(&mut self, method: Method, scope: Scope) -> Token {
        let generic = self.method_token(method, scope);
        if method.type_args.is_empty() {
            return generic.token();
        }
        let arguments: Vec<TypeSig> =
            self.c.types(method.type_args).iter().map(|&ty| self.type_sig(ty, scope)).collect();
        let instantiation = self.module.metadata.blob(&TypeSig::encode_instantiation(&arguments));
        self.module.metadata.intern(md::MethodSpecRow { method: generic, instantiation }).token()
    }

    fn array_method(&mut self, array: Type, method: ArrayMethod, scope: Scope) -> Token {
        let TypeKind::Array(element, rank) = self.c.kind(array) else { unreachable!("only arrays are indexed") };
        let (element, mut params) = (self.type_sig(element, scope), vec![Primitive::I4.into(); rank.into()]);
        let (name, ret) = match method {
            ArrayMethod::Constructor => (".ctor", TypeSig::VOID),
            ArrayMethod::Get => ("Get", element),
            ArrayMethod::Address => ("Address", TypeSig::ByRef(element.into())),
            ArrayMethod::Set => {
                params.push(element);
                ("Set", TypeSig::VOID)
            }
        };
        let class = self.type_token(array, scope);
        self.member_ref(class.into(), name, &MethodSig::new_instance(ret, params).encode()).token()
    }
}

/// The namespace column of a type, which is empty for a nested one.
pub(super) fn namespace_of<'c>(c: &'c crate::Compilation, def: TypeDefId) -> &'c str {
    match c[def].container {
        Container::Namespace(namespace) => c.namespace_name(namespace),
        Container::Type(_) => "",
    }
}
