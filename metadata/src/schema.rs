//! The one description of every table: II.22, and the tables of the portable PDB format.
//!
//! Each entry reads `Table = number: Id, Cursor, Row { columns }`.

use std::fmt;
use std::num::NonZeroU32;

use crate::coded::*;
use crate::column::reference_column;
use crate::flags::*;
use crate::{BlobId, Column, ColumnKind, GuidId, ListStart, Module, Place, Result, Row, RowId, StringId, Token};

macro_rules! accessors {
    ($table:ident, $index:expr,) => {};
    ($table:ident, $index:expr, $column:ident : $ty:ty, $($rest:tt)*) => {
        #[doc = concat!("Reads the `", stringify!($column), "` column, a `", stringify!($ty), "`.")]
        #[inline]
        pub fn $column(self) -> <$ty as Column>::Value<'a> {
            let raw = self.module.cell(Table::$table, self.id.row(), $index);
            <$ty>::read(self.module, raw, Place::Cell(Table::$table, self.id.row(), stringify!($column)))
        }
        accessors!($table, $index + 1, $($rest)*);
    };
}

macro_rules! row_id {
    ($table:ident, $id:ident, $cursor:ident) => {
        #[doc = concat!("The number of a row in the ", stringify!($table), " table.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(NonZeroU32);

        impl $id {
            /// The id of the row at this position, counted from 0.
            #[inline]
            pub const fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// The position of the row, counted from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }

            /// The row number, counted from 1.
            #[inline]
            pub const fn row(self) -> u32 {
                self.0.get()
            }

            /// The token of the row.
            #[inline]
            pub const fn token(self) -> Token {
                Token::new(Table::$table, self.row())
            }

            #[inline]
            fn from_cell(raw: u32) -> Option<Self> {
                NonZeroU32::new(raw).filter(|row| row.get() <= Token::MAX_ROW).map(Self)
            }

            fn to_cell(self) -> u32 {
                self.row()
            }
        }

        impl RowId for $id {
            const TABLE: Table = Table::$table;
            type Cursor<'a> = $cursor<'a>;

            #[inline]
            fn from_row(row: u32) -> Option<Self> {
                Self::from_cell(row)
            }

            #[inline]
            fn row(self) -> u32 {
                self.0.get()
            }

            #[inline]
            fn cursor(self, module: &Module) -> Option<$cursor<'_>> {
                (self.row() <= module.row_count(Table::$table)).then_some($cursor { module, id: self })
            }
        }

        impl From<$id> for Token {
            fn from(id: $id) -> Token {
                id.token()
            }
        }

        reference_column!($id, ColumnKind::Row(Table::$table), |raw: u32| raw == 0);
    };
}

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident = $number:literal : $id:ident, $cursor:ident, $row:ident {
        $($column:ident : $ty:ty),*
    })*) => {
        /// A metadata table, with its number as the discriminant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Table { $($(#[$doc])* $table = $number),* }

        impl Table {
            /// All tables, in the order of their numbers.
            pub const ALL: &[Table] = &[$(Table::$table),*];

            /// The table with this number.
            #[inline]
            pub const fn from_number(number: u8) -> Option<Table> {
                match number { $($number => Some(Table::$table),)* _ => None }
            }

            /// The kind of each column.
            pub const fn columns(self) -> &'static [ColumnKind] {
                match self { $(Table::$table => &[$(<$ty>::KIND),*]),* }
            }

            /// Reports a cell that cannot be read.
            pub(crate) fn check(self, module: &Module) -> Result<()> {
                let mut columns = 0..;
                match self {
                    $(Table::$table => {
                        $(crate::column::check_column::<$ty>(module, self, columns.next().unwrap_or(0), stringify!($column))?;)*
                    })*
                }
                Ok(())
            }
        }

        /// A row of any table: a [`Token`] in the form to match on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Entity { $($(#[$doc])* $table($id)),* }

        impl Entity {
            #[inline]
            pub(crate) fn new(table: Table, row: u32) -> Option<Entity> {
                match table { $(Table::$table => $id::from_cell(row).map(Entity::$table)),* }
            }
        }

        $(
            row_id!($table, $id, $cursor);

            $(#[$doc])*
            #[derive(Clone, Copy)]
            pub struct $cursor<'a> {
                module: &'a Module,
                id: $id,
            }

            impl<'a> $cursor<'a> {
                /// The id of this row.
                #[inline]
                pub fn id(self) -> $id {
                    self.id
                }

                /// The module that holds this row.
                #[inline]
                pub fn module(self) -> &'a Module {
                    self.module
                }

                accessors!($table, 0, $($column: $ty,)*);
            }

            impl fmt::Debug for $cursor<'_> {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    self.id.fmt(f)
                }
            }

            #[doc = concat!("A row to write to the ", stringify!($table), " table.")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $row { $(#[doc = concat!("The `", stringify!($column), "` column.")] pub $column: $ty),* }

            impl Row for $row {
                type Id = $id;

                #[inline]
                fn encode(&self, cells: &mut Vec<u32>) {
                    cells.extend_from_slice(&[$(self.$column.encode()),*]);
                }
            }
        )*
    };
}

tables! {
    /// The module itself.
    Module = 0x00: ModuleId, ModuleDef, ModuleRow {
        generation: u16, name: StringId, mvid: GuidId, enc_id: GuidId, enc_base_id: GuidId
    }
    /// A type named by scope and name.
    TypeRef = 0x01: TypeRefId, TypeRef, TypeRefRow {
        scope: Option<ResolutionScope>, name: StringId, namespace: StringId
    }
    /// A type defined here.
    TypeDef = 0x02: TypeDefId, TypeDef, TypeDefRow {
        flags: TypeAttributes, name: StringId, namespace: StringId, extends: Option<TypeDefOrRef>,
        field_list: ListStart<FieldId>, method_list: ListStart<MethodDefId>
    }
    /// The order of fields in an uncompressed (`#-`) stream.
    FieldPtr = 0x03: FieldPtrId, FieldPtr, FieldPtrRow { field: FieldId }
    /// A field defined here.
    Field = 0x04: FieldId, Field, FieldRow { flags: FieldAttributes, name: StringId, signature: BlobId }
    /// The order of methods in an uncompressed stream.
    MethodPtr = 0x05: MethodPtrId, MethodPtr, MethodPtrRow { method: MethodDefId }
    /// A method defined here.
    MethodDef = 0x06: MethodDefId, MethodDef, MethodDefRow {
        rva: u32, impl_flags: MethodImplAttributes, flags: MethodAttributes, name: StringId, signature: BlobId,
        param_list: ListStart<ParamId>
    }
    /// The order of parameters in an uncompressed stream.
    ParamPtr = 0x07: ParamPtrId, ParamPtr, ParamPtrRow { param: ParamId }
    /// The name and flags of a parameter; sequence 0 is the return value.
    Param = 0x08: ParamId, Param, ParamRow { flags: ParamAttributes, sequence: u16, name: StringId }
    /// An interface that a type implements.
    InterfaceImpl = 0x09: InterfaceImplId, InterfaceImpl, InterfaceImplRow { class: TypeDefId, interface: TypeDefOrRef }
    /// A field or method named by parent, name and signature.
    MemberRef = 0x0A: MemberRefId, MemberRef, MemberRefRow { class: MemberRefParent, name: StringId, signature: BlobId }
    /// The value of a literal field, or the default of a parameter or property.
    Constant = 0x0B: ConstantId, Constant, ConstantRow { element_type: u16, parent: HasConstant, value: BlobId }
    /// A custom attribute.
    CustomAttribute = 0x0C: CustomAttributeId, CustomAttribute, CustomAttributeRow {
        parent: HasCustomAttribute, constructor: CustomAttributeType, value: BlobId
    }
    /// How a field or parameter is marshalled.
    FieldMarshal = 0x0D: FieldMarshalId, FieldMarshal, FieldMarshalRow { parent: HasFieldMarshal, native_type: BlobId }
    /// A declarative permission set.
    DeclSecurity = 0x0E: DeclSecurityId, DeclSecurity, DeclSecurityRow {
        action: u16, parent: HasDeclSecurity, permission_set: BlobId
    }
    /// The packing and size of a type.
    ClassLayout = 0x0F: ClassLayoutId, ClassLayout, ClassLayoutRow {
        packing_size: u16, class_size: u32, parent: TypeDefId
    }
    /// The explicit offset of a field.
    FieldLayout = 0x10: FieldLayoutId, FieldLayout, FieldLayoutRow { offset: u32, field: FieldId }
    /// The signature of locals or of a `calli`.
    StandAloneSig = 0x11: StandAloneSigId, StandAloneSig, StandAloneSigRow { signature: BlobId }
    /// The events of a type.
    EventMap = 0x12: EventMapId, EventMap, EventMapRow { parent: TypeDefId, event_list: ListStart<EventId> }
    /// The order of events in an uncompressed stream.
    EventPtr = 0x13: EventPtrId, EventPtr, EventPtrRow { event: EventId }
    /// An event.
    Event = 0x14: EventId, Event, EventRow { flags: EventAttributes, name: StringId, event_type: Option<TypeDefOrRef> }
    /// The properties of a type.
    PropertyMap = 0x15: PropertyMapId, PropertyMap, PropertyMapRow {
        parent: TypeDefId, property_list: ListStart<PropertyId>
    }
    /// The order of properties in an uncompressed stream.
    PropertyPtr = 0x16: PropertyPtrId, PropertyPtr, PropertyPtrRow { property: PropertyId }
    /// A property.
    Property = 0x17: PropertyId, Property, PropertyRow { flags: PropertyAttributes, name: StringId, signature: BlobId }
    /// An accessor of a property or event.
    MethodSemantics = 0x18: MethodSemanticsId, MethodSemantics, MethodSemanticsRow {
        semantics: MethodSemanticsAttributes, method: MethodDefId, association: HasSemantics
    }
    /// An explicit override.
    MethodImpl = 0x19: MethodImplId, MethodImpl, MethodImplRow {
        class: TypeDefId, body: MethodDefOrRef, declaration: MethodDefOrRef
    }
    /// Another module of this assembly, or a native library.
    ModuleRef = 0x1A: ModuleRefId, ModuleRef, ModuleRefRow { name: StringId }
    /// A type given by a signature.
    TypeSpec = 0x1B: TypeSpecId, TypeSpec, TypeSpecRow { signature: BlobId }
    /// The native entry point of a P/Invoke method.
    ImplMap = 0x1C: ImplMapId, ImplMap, ImplMapRow {
        flags: PInvokeAttributes, member: MemberForwarded, import_name: StringId, import_scope: ModuleRefId
    }
    /// Where a field's initial data lies.
    FieldRva = 0x1D: FieldRvaId, FieldRva, FieldRvaRow { rva: u32, field: FieldId }
    /// The edit-and-continue log.
    EncLog = 0x1E: EncLogId, EncLog, EncLogRow { token: u32, function: u32 }
    /// The edit-and-continue map.
    EncMap = 0x1F: EncMapId, EncMap, EncMapRow { token: u32 }
    /// The identity of this assembly.
    Assembly = 0x20: AssemblyId, Assembly, AssemblyRow {
        hash_algorithm: u32, major: u16, minor: u16, build: u16, revision: u16, flags: AssemblyFlags,
        public_key: BlobId, name: StringId, culture: StringId
    }
    /// Unused by the standard.
    AssemblyProcessor = 0x21: AssemblyProcessorId, AssemblyProcessor, AssemblyProcessorRow { processor: u32 }
    /// Unused by the standard.
    AssemblyOs = 0x22: AssemblyOsId, AssemblyOs, AssemblyOsRow { platform: u32, major: u32, minor: u32 }
    /// A referenced assembly.
    AssemblyRef = 0x23: AssemblyRefId, AssemblyRef, AssemblyRefRow {
        major: u16, minor: u16, build: u16, revision: u16, flags: AssemblyFlags, public_key_or_token: BlobId,
        name: StringId, culture: StringId, hash_value: BlobId
    }
    /// Unused by the standard.
    AssemblyRefProcessor = 0x24: AssemblyRefProcessorId, AssemblyRefProcessor, AssemblyRefProcessorRow {
        processor: u32, assembly_ref: AssemblyRefId
    }
    /// Unused by the standard.
    AssemblyRefOs = 0x25: AssemblyRefOsId, AssemblyRefOs, AssemblyRefOsRow {
        platform: u32, major: u32, minor: u32, assembly_ref: AssemblyRefId
    }
    /// Another file of this assembly.
    File = 0x26: FileId, File, FileRow { flags: FileAttributes, name: StringId, hash_value: BlobId }
    /// A type in another module of this assembly, or forwarded to another assembly.
    ExportedType = 0x27: ExportedTypeId, ExportedType, ExportedTypeRow {
        flags: TypeAttributes, type_def_id: u32, name: StringId, namespace: StringId, implementation: Implementation
    }
    /// A resource; embedded if it has no implementation.
    ManifestResource = 0x28: ManifestResourceId, ManifestResource, ManifestResourceRow {
        offset: u32, flags: ManifestResourceAttributes, name: StringId, implementation: Option<Implementation>
    }
    /// The type that encloses a nested type.
    NestedClass = 0x29: NestedClassId, NestedClass, NestedClassRow { nested: TypeDefId, enclosing: TypeDefId }
    /// A generic parameter of a type or method.
    GenericParam = 0x2A: GenericParamId, GenericParam, GenericParamRow {
        number: u16, flags: GenericParamAttributes, owner: TypeOrMethodDef, name: StringId
    }
    /// An instantiation of a generic method.
    MethodSpec = 0x2B: MethodSpecId, MethodSpec, MethodSpecRow { method: MethodDefOrRef, instantiation: BlobId }
    /// A constraint on a generic parameter.
    GenericParamConstraint = 0x2C: GenericParamConstraintId, GenericParamConstraint, GenericParamConstraintRow {
        owner: GenericParamId, constraint: TypeDefOrRef
    }
    /// A source file.
    Document = 0x30: DocumentId, Document, DocumentRow {
        name: BlobId, hash_algorithm: GuidId, hash: BlobId, language: GuidId
    }
    /// The sequence points of the method with the same row number.
    MethodDebugInformation = 0x31: MethodDebugInformationId, MethodDebugInformation, MethodDebugInformationRow {
        document: Option<DocumentId>, sequence_points: BlobId
    }
    /// A range of IL in which some locals are visible.
    LocalScope = 0x32: LocalScopeId, LocalScope, LocalScopeRow {
        method: MethodDefId, import_scope: Option<ImportScopeId>, variable_list: ListStart<LocalVariableId>,
        constant_list: ListStart<LocalConstantId>, start_offset: u32, length: u32
    }
    /// The name of a local.
    LocalVariable = 0x33: LocalVariableId, LocalVariable, LocalVariableRow {
        attributes: u16, index: u16, name: StringId
    }
    /// A local constant.
    LocalConstant = 0x34: LocalConstantId, LocalConstant, LocalConstantRow { name: StringId, signature: BlobId }
    /// The namespaces imported in a scope.
    ImportScope = 0x35: ImportScopeId, ImportScope, ImportScopeRow { parent: Option<ImportScopeId>, imports: BlobId }
    /// The method that starts a state machine.
    StateMachineMethod = 0x36: StateMachineMethodId, StateMachineMethod, StateMachineMethodRow {
        move_next: MethodDefId, kickoff: MethodDefId
    }
    /// Debug information of a kind named by a GUID.
    CustomDebugInformation = 0x37: CustomDebugInformationId, CustomDebugInformation, CustomDebugInformationRow {
        parent: HasCustomDebugInformation, kind: GuidId, value: BlobId
    }
}

impl Table {
    /// One more than the largest table number.
    pub const LIMIT: usize = Table::CustomDebugInformation as usize + 1;

    /// The most columns that a table has.
    pub const MAX_COLUMNS: usize = 9;

    /// The column by which the standard wants the table sorted (II.22).
    pub const fn sort_column(self) -> Option<usize> {
        use Table::*;
        match self {
            InterfaceImpl | CustomAttribute | FieldMarshal | MethodImpl | NestedClass | GenericParamConstraint => {
                Some(0)
            }
            LocalScope | StateMachineMethod | CustomDebugInformation => Some(0),
            Constant | DeclSecurity | FieldLayout | ImplMap | FieldRva => Some(1),
            ClassLayout | MethodSemantics | GenericParam => Some(2),
            _ => None,
        }
    }

    /// The table that reorders this one in an uncompressed stream.
    pub(crate) const fn pointer_table(self) -> Option<Table> {
        match self {
            Table::Field => Some(Table::FieldPtr),
            Table::MethodDef => Some(Table::MethodPtr),
            Table::Param => Some(Table::ParamPtr),
            Table::Event => Some(Table::EventPtr),
            Table::Property => Some(Table::PropertyPtr),
            _ => None,
        }
    }
}
