//! Importing type definitions, references to them, and signatures.

use ferrule_metadata::{
    self as md, GenericParamAttributes, Primitive, ResolutionScope, TypeAttributes, TypeDefOrRef, TypeSig,
};

use super::split_arity;
use crate::checks::MAX_BASES;
use crate::*;

/// How deep types may nest in each other; a damaged file can make the links circular.
const MAX_NESTING: u32 = 128;

/// What the tokens and variables of a signature refer to.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub module: ModuleId,
    pub type_params: &'a [GenericParamId],
    pub method_params: &'a [GenericParamId],
}

#[derive(Clone)]
pub(super) struct PendingConstraints {
    module: ModuleId,
    row: md::GenericParamId,
    type_params: Vec<GenericParamId>,
    method_params: Vec<GenericParamId>,
}

impl Compilation<'_> {
    pub(super) fn import_type_def(&self, module: ModuleId, row: md::TypeDefId) -> TypeDefId {
        self.read(module, self.try_import_type_def(module, row, 0)).unwrap_or_else(|| self.missing("", "", "?"))
    }

    fn try_import_type_def(&self, module: ModuleId, row: md::TypeDefId, depth: u32) -> md::Result<TypeDefId> {
        let cursor = self.module(module).reader.row(row)?;
        let cell = &self.module(module).type_defs[row.index()];
        if let Some(&def) = cell.get() {
            return Ok(def);
        }
        check_depth(depth)?;
        let outer = cursor
            .enclosing_type()?
            .map(|outer| self.try_import_type_def(module, outer.id(), depth + 1))
            .transpose()?;
        let def = self.read_type_def(module, row, outer)?;
        Ok(*cell.get_or_init(|| self.add_type(def)))
    }

    pub(super) fn read_type_def(
        &self,
        module: ModuleId,
        id: md::TypeDefId,
        outer: Option<TypeDefId>,
    ) -> md::Result<TypeDef> {
        let row = self.module(module).reader.row(id)?;
        let outer_params = outer.map_or(&[][..], |outer| &self[outer].generic_params);
        let inherited = &outer_params[..outer_params.len().min(row.generic_params().len())];
        let generic_params = self.import_generic_params(module, row.generic_params(), inherited, None)?;
        let namespace = self.find_namespace(self.module(module).root, row.namespace()?).unwrap_or(NamespaceId::GLOBAL);
        let mut flags = TypeFlags::empty();
        flags.set(TypeFlags::ABSTRACT, row.flags().contains(TypeAttributes::ABSTRACT));
        flags.set(TypeFlags::SEALED, row.flags().contains(TypeAttributes::SEALED));
        Ok(TypeDef {
            name: self.name(split_arity(row.name()?).0),
            container: outer.map_or(Container::Namespace(namespace), Container::Type),
            kind: kind_of(row)?,
            access: match row.flags().visibility() {
                TypeAttributes::PUBLIC | TypeAttributes::NESTED_PUBLIC => Access::Public,
                TypeAttributes::NESTED_PRIVATE => Access::Private,
                TypeAttributes::NESTED_FAMILY => Access::Protected,
                TypeAttributes::NESTED_FAM_AND_ASSEM => Access::ProtectedAndInternal,
                TypeAttributes::NESTED_FAM_OR_ASSEM => Access::ProtectedOrInternal,
                _ => Access::Internal,
            },
            flags,
            arity: (generic_params.len() - inherited.len()) as u16,
            generic_params,
            span: Span::NONE,
            origin: Origin::Imported { module, row: id.row() },
        })
    }

    /// The parameters of a type, which start with the `inherited` ones, or of a method of a type with `owner_params`.
    pub(super) fn import_generic_params(
        &self,
        module: ModuleId,
        rows: md::Rows<'_, md::GenericParamId>,
        inherited: &[GenericParamId],
        owner_params: Option<&[GenericParamId]>,
    ) -> md::Result<Vec<GenericParamId>> {
        let mut params = inherited.to_vec();
        let rows: Vec<_> = rows.skip(inherited.len()).collect();
        for row in &rows {
            let variance = match row.flags() {
                flags if flags.contains(GenericParamAttributes::COVARIANT) => Variance::Covariant,
                flags if flags.contains(GenericParamAttributes::CONTRAVARIANT) => Variance::Contravariant,
                _ => Variance::Invariant,
            };
            let (name, index, of_method) = (self.name(row.name()?), params.len() as u16, owner_params.is_some());
            params.push(self.add_generic_param(GenericParam { name, index, of_method, variance, span: Span::NONE }));
        }
        for (row, &param) in rows.iter().zip(&params[inherited.len()..]) {
            if row.constraints().is_empty() {
                self.set_constraints(param, special_constraints(row.flags()));
            } else {
                let type_params = owner_params.unwrap_or(&params).to_vec();
                self.imports.constraints.insert(
                    param,
                    PendingConstraints { module, row: row.id(), type_params, method_params: params.clone() },
                );
            }
        }
        Ok(params)
    }

    /// Sets the constraints of an imported parameter; does nothing for any other.
    pub(crate) fn import_constraints(&self, param: GenericParamId) {
        let Some(pending) = self.imports.constraints.get(&param).map(|entry| entry.clone()) else { return };
        let scope =
            Scope { module: pending.module, type_params: &pending.type_params, method_params: &pending.method_params };
        let Some(row) = self.read(scope.module, self.module(scope.module).reader.row(pending.row)) else { return };
        let mut constraints = special_constraints(row.flags());
        constraints.types = row
            .constraints()
            .filter_map(|row| self.import_token(scope, self.read(scope.module, row.constraint())?))
            .collect();
        constraints.types.retain(|&ty| ty != Type::VALUE_TYPE || !constraints.value_type);
        self.set_constraints(param, constraints);
    }

    pub(crate) fn import_bases(&self, def: TypeDefId) -> Bases {
        let Some((module, row)) = self.row_of(def) else { return Bases::default() };
        let scope = Scope { module, type_params: &self[def].generic_params, method_params: &[] };
        let value_field = || row.fields().find(|field| !field.flags().contains(md::FieldAttributes::STATIC));
        let underlying = || self.import_type(scope, self.read(module, value_field()?.sig())?.unmodified());
        Bases {
            class: self.read(module, self.acyclic_base(def)).flatten(),
            interfaces: row
                .interfaces()
                .filter_map(|row| self.import_token(scope, self.read(module, row.interface())?))
                .collect(),
            underlying: (self[def].kind == TypeDefKind::Enum).then(underlying).flatten(),
            spans: Vec::new(),
        }
    }

    /// The base class, unless the chain of bases has no end.
    fn acyclic_base(&self, def: TypeDefId) -> md::Result<Option<Type>> {
        let base_of = |def: TypeDefId| {
            let (module, row) = self.row_of(def)?;
            let scope = Scope { module, type_params: &self[def].generic_params, method_params: &[] };
            self.import_token(scope, self.read(module, row.extends())??)
        };
        match std::iter::successors(Some(def), |&def| self.def_of(base_of(def)?)).nth(MAX_BASES) {
            Some(_) => Err(md::Error::new(format!("the base classes of '{}' form a cycle", self.full_name(def)))),
            None => Ok(base_of(def)),
        }
    }

    pub(super) fn import_token(&self, scope: Scope, token: TypeDefOrRef) -> Option<Type> {
        match token {
            TypeDefOrRef::TypeSpec(id) => self.import_type(
                scope,
                &self.read(scope.module, self.module(scope.module).reader.row(id).and_then(md::TypeSpec::sig))?,
            ),
            _ => Some(self.named(self.import_definition(scope.module, token)?, &[])),
        }
    }

    fn import_definition(&self, module: ModuleId, token: TypeDefOrRef) -> Option<TypeDefId> {
        match token {
            TypeDefOrRef::TypeDef(id) => Some(self.import_type_def(module, id)),
            TypeDefOrRef::TypeRef(id) => self.read(module, self.resolve_type_ref(module, id, 0)),
            TypeDefOrRef::TypeSpec(_) => None,
        }
    }

    /// A signature's type, or `None` if it has a part that the core cannot express.
    pub(super) fn import_type(&self, scope: Scope, sig: &TypeSig) -> Option<Type> {
        Some(match sig {
            TypeSig::Primitive(primitive) => Type::from(*primitive),
            TypeSig::Class(token) | TypeSig::ValueType(token) => {
                self.named(self.import_definition(scope.module, *token)?, &[])
            }
            TypeSig::Var(index) => self.param_type(*scope.type_params.get(*index as usize)?),
            TypeSig::MVar(index) => self.param_type(*scope.method_params.get(*index as usize)?),
            TypeSig::Ptr(pointee) => self.pointer(self.import_type(scope, pointee)?),
            TypeSig::SzArray(element) => self.array(self.import_type(scope, element)?, 1),
            TypeSig::Array(element, shape) => {
                self.array(self.import_type(scope, element)?, u8::try_from(shape.rank).ok().filter(|&rank| rank > 1)?)
            }
            TypeSig::GenericInst { generic, arguments, .. } => {
                let arguments =
                    arguments.iter().map(|argument| self.import_type(scope, argument)).collect::<Option<Vec<_>>>()?;
                let def = self.import_definition(scope.module, *generic)?;
                let fits = arguments.len() == self[def].generic_params.len()
                    || matches!(self[def].origin, Origin::Missing { .. });
                fits.then(|| self.named(def, &arguments))?
            }
            TypeSig::ByRef(_) | TypeSig::FnPtr(_) | TypeSig::Modified { .. } | TypeSig::Pinned(_) => return None,
        })
    }

    fn resolve_type_ref(&self, module: ModuleId, id: md::TypeRefId, depth: u32) -> md::Result<TypeDefId> {
        let importer = self.module(module);
        let row = importer.reader.row(id)?;
        let cell = &importer.type_refs[id.index()];
        if let Some(&def) = cell.get() {
            return Ok(def);
        }
        check_depth(depth)?;
        let (namespace, name) = (row.namespace()?, row.name()?);
        let def = match row.scope()? {
            Some(ResolutionScope::TypeRef(outer)) => {
                let outer = self.resolve_type_ref(module, outer, depth + 1)?;
                let nested = self
                    .row_of(outer)
                    .and_then(|(module, row)| Some(self.import_type_def(module, row.find_nested(name)?.id())));
                let assembly =
                    if let Origin::Missing { assembly } = self[outer].origin { self.text(assembly) } else { "?" };
                nested.unwrap_or_else(|| self.missing(&self.full_name(outer), name, assembly))
            }
            Some(ResolutionScope::AssemblyRef(assembly)) => {
                self.resolve_in(importer.reader.row(assembly)?.name()?, namespace, name)
            }
            _ => self.resolve_in(importer.assembly.map_or("", |own| &self.assembly_name(own).name), namespace, name),
        };
        Ok(*cell.get_or_init(|| def))
    }

    /// A type of the named assembly. Failing that, a public one of any assembly: it has been forwarded there, or the
    /// reference was built against another core library.
    fn resolve_in(&self, assembly: &str, namespace: &str, name: &str) -> TypeDefId {
        let named = self.imports.assemblies.iter().position(|known| known.name.name.eq_ignore_ascii_case(assembly));
        let root = named.map_or(NamespaceId::GLOBAL, |index| self.imports.assemblies[index].root);
        let candidates: Vec<_> =
            self.rows_named(root, namespace, name).map(|(module, row)| self.import_type_def(module, row)).collect();
        let exact =
            candidates.iter().find(|&&def| self.assembly_of(def) == named.map(|index| AssemblyId(index as u32)));
        let found = exact.or_else(|| candidates.iter().find(|&&def| self[def].access == Access::Public));
        found.copied().unwrap_or_else(|| self.missing(namespace, name, assembly))
    }

    fn missing(&self, namespace: &str, name: &str, assembly: &str) -> TypeDefId {
        let (stem, arity) = split_arity(name);
        let entry = self.imports.missing.entry((namespace.to_owned(), name.to_owned()));
        *entry.or_insert_with(|| self.add_type(self.missing_def(namespace, stem, arity, assembly)))
    }
}

fn check_depth(depth: u32) -> md::Result<()> {
    if depth < MAX_NESTING { Ok(()) } else { Err(md::Error::new("a type is nested in itself")) }
}

fn kind_of(row: md::TypeDef) -> md::Result<TypeDefKind> {
    if row.flags().contains(TypeAttributes::INTERFACE) {
        return Ok(TypeDefKind::Interface);
    }
    let base = row.extends()?.filter(|base| !matches!(base, TypeDefOrRef::TypeSpec(_)));
    Ok(match base.map(|base| row.module().type_name(base)).transpose()? {
        Some(("System", "Enum")) => TypeDefKind::Enum,
        Some(("System", "ValueType")) if (row.namespace()?, row.name()?) != ("System", "Enum") => TypeDefKind::Struct,
        Some(("System", "MulticastDelegate")) => TypeDefKind::Delegate,
        _ => TypeDefKind::Class,
    })
}

fn special_constraints(flags: GenericParamAttributes) -> Constraints {
    let value_type = flags.contains(GenericParamAttributes::VALUE_TYPE);
    Constraints {
        reference_type: flags.contains(GenericParamAttributes::REFERENCE_TYPE),
        value_type,
        constructor: flags.contains(GenericParamAttributes::DEFAULT_CONSTRUCTOR) && !value_type,
        types: Vec::new(),
    }
}

macro_rules! primitives {
    ($($primitive:ident $ty:ident,)*) => {
        impl From<Primitive> for Type {
            fn from(primitive: Primitive) -> Type {
                match primitive { $(Primitive::$primitive => Type::$ty),* }
            }
        }

        impl Type {
            /// The element type that stands for this type in signatures, if it has one.
            pub fn primitive(self) -> Option<Primitive> {
                match self { $(Type::$ty => Some(Primitive::$primitive),)* _ => None }
            }
        }
    };
}

primitives! {
    Void VOID, Boolean BOOL, Char CHAR, I1 I8, U1 U8, I2 I16, U2 U16, I4 I32, U4 U32, I8 I64, U8 U64, R4 F32, R8 F64,
    String STRING, TypedByRef TYPED_REFERENCE, I INTPTR, U UINTPTR, Object OBJECT,
}
