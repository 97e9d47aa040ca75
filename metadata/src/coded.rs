//! Coded indices (II.24.2.6): a row of one of several tables, told apart by a tag in the low bits.

use crate::column::reference_column;
use crate::schema::*;
use crate::{ColumnKind, RowId, Token};

macro_rules! coded_indices {
    ($($(#[$doc:meta])* $name:ident : $bits:literal { $($tag:literal $table:ident($id:ident)),* })*) => {
        /// The kinds of coded index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum CodedIndex { $($(#[$doc])* $name),* }

        impl CodedIndex {
            /// How many low bits hold the tag.
            pub const fn tag_bits(self) -> u32 {
                match self { $(Self::$name => $bits),* }
            }

            /// Each tag with its table.
            pub const fn tables(self) -> &'static [(u32, Table)] {
                match self { $(Self::$name => &[$(($tag, Table::$table)),*]),* }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum $name { $(#[doc = concat!("A row of the ", stringify!($table), " table.")] $table($id)),* }

            impl $name {
                /// The token of the row.
                #[inline]
                pub fn token(self) -> Token {
                    match self { $(Self::$table(id) => id.token()),* }
                }

                /// The index for a token, if it is a row of one of the allowed tables.
                #[inline]
                pub fn from_token(token: Token) -> Option<Self> {
                    match token.table()? {
                        $(Table::$table => $id::from_row(token.row()).map(Self::$table),)*
                        _ => None,
                    }
                }

                /// Decodes the tagged form used in tables and signatures.
                #[inline]
                pub fn from_cell(raw: u32) -> Option<Self> {
                    match raw & ((1 << $bits) - 1) {
                        $($tag => $id::from_row(raw >> $bits).map(Self::$table),)*
                        _ => None,
                    }
                }

                /// The tagged form used in tables and signatures.
                #[inline]
                pub fn to_cell(self) -> u32 {
                    match self { $(Self::$table(id) => (id.row() << $bits).wrapping_add($tag)),* }
                }

            }

            impl From<$name> for Token {
                fn from(index: $name) -> Token {
                    index.token()
                }
            }

            $(impl From<$id> for $name {
                fn from(id: $id) -> Self {
                    Self::$table(id)
                }
            })*

            reference_column!($name, ColumnKind::Coded(CodedIndex::$name), |raw: u32| raw >> $bits == 0);
        )*
    };
}

coded_indices! {
    /// A type.
    TypeDefOrRef: 2 { 0 TypeDef(TypeDefId), 1 TypeRef(TypeRefId), 2 TypeSpec(TypeSpecId) }
    /// The owner of a constant.
    HasConstant: 2 { 0 Field(FieldId), 1 Param(ParamId), 2 Property(PropertyId) }
    /// The owner of a custom attribute.
    HasCustomAttribute: 5 {
        0 MethodDef(MethodDefId), 1 Field(FieldId), 2 TypeRef(TypeRefId), 3 TypeDef(TypeDefId), 4 Param(ParamId),
        5 InterfaceImpl(InterfaceImplId), 6 MemberRef(MemberRefId), 7 Module(ModuleId), 8 DeclSecurity(DeclSecurityId),
        9 Property(PropertyId), 10 Event(EventId), 11 StandAloneSig(StandAloneSigId), 12 ModuleRef(ModuleRefId),
        13 TypeSpec(TypeSpecId), 14 Assembly(AssemblyId), 15 AssemblyRef(AssemblyRefId), 16 File(FileId),
        17 ExportedType(ExportedTypeId), 18 ManifestResource(ManifestResourceId), 19 GenericParam(GenericParamId),
        20 GenericParamConstraint(GenericParamConstraintId), 21 MethodSpec(MethodSpecId)
    }
    /// The owner of a marshalling descriptor.
    HasFieldMarshal: 1 { 0 Field(FieldId), 1 Param(ParamId) }
    /// The owner of a permission set.
    HasDeclSecurity: 2 { 0 TypeDef(TypeDefId), 1 MethodDef(MethodDefId), 2 Assembly(AssemblyId) }
    /// Where a referenced member is looked up.
    MemberRefParent: 3 {
        0 TypeDef(TypeDefId), 1 TypeRef(TypeRefId), 2 ModuleRef(ModuleRefId), 3 MethodDef(MethodDefId),
        4 TypeSpec(TypeSpecId)
    }
    /// The owner of an accessor.
    HasSemantics: 1 { 0 Event(EventId), 1 Property(PropertyId) }
    /// A method.
    MethodDefOrRef: 1 { 0 MethodDef(MethodDefId), 1 MemberRef(MemberRefId) }
    /// A member that is implemented natively.
    MemberForwarded: 1 { 0 Field(FieldId), 1 MethodDef(MethodDefId) }
    /// Where an exported type or a resource lives.
    Implementation: 2 { 0 File(FileId), 1 AssemblyRef(AssemblyRefId), 2 ExportedType(ExportedTypeId) }
    /// The constructor of a custom attribute.
    CustomAttributeType: 3 { 2 MethodDef(MethodDefId), 3 MemberRef(MemberRefId) }
    /// Where a referenced type is looked up.
    ResolutionScope: 2 {
        0 Module(ModuleId), 1 ModuleRef(ModuleRefId), 2 AssemblyRef(AssemblyRefId), 3 TypeRef(TypeRefId)
    }
    /// The owner of a generic parameter.
    TypeOrMethodDef: 1 { 0 TypeDef(TypeDefId), 1 MethodDef(MethodDefId) }
    /// The owner of custom debug information in a portable PDB.
    HasCustomDebugInformation: 5 {
        0 MethodDef(MethodDefId), 1 Field(FieldId), 2 TypeRef(TypeRefId), 3 TypeDef(TypeDefId), 4 Param(ParamId),
        5 InterfaceImpl(InterfaceImplId), 6 MemberRef(MemberRefId), 7 Module(ModuleId), 8 DeclSecurity(DeclSecurityId),
        9 Property(PropertyId), 10 Event(EventId), 11 StandAloneSig(StandAloneSigId), 12 ModuleRef(ModuleRefId),
        13 TypeSpec(TypeSpecId), 14 Assembly(AssemblyId), 15 AssemblyRef(AssemblyRefId), 16 File(FileId),
        17 ExportedType(ExportedTypeId), 18 ManifestResource(ManifestResourceId), 19 GenericParam(GenericParamId),
        20 GenericParamConstraint(GenericParamConstraintId), 21 MethodSpec(MethodSpecId), 22 Document(DocumentId),
        23 LocalScope(LocalScopeId), 24 LocalVariable(LocalVariableId), 25 LocalConstant(LocalConstantId),
        26 ImportScope(ImportScopeId)
    }
}

impl From<TypeDefOrRef> for MemberRefParent {
    fn from(ty: TypeDefOrRef) -> Self {
        match ty {
            TypeDefOrRef::TypeDef(id) => id.into(),
            TypeDefOrRef::TypeRef(id) => id.into(),
            TypeDefOrRef::TypeSpec(id) => id.into(),
        }
    }
}

impl From<MethodDefOrRef> for CustomAttributeType {
    fn from(method: MethodDefOrRef) -> Self {
        match method {
            MethodDefOrRef::MethodDef(id) => id.into(),
            MethodDefOrRef::MemberRef(id) => id.into(),
        }
    }
}
