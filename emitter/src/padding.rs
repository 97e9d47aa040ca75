//! Rows that keep a table from having exactly 65,535.
//!
//! An owner with no members after the last one starts its list one past the table's end. With so many rows that is
//! 65,536, while the column is still two bytes wide (II.24.2.6). One more row widens it.

use ferrule_metadata::*;

use crate::MetadataBuilder;

const AWKWARD_COUNT: u32 = 0xFFFF;

impl MetadataBuilder {
    /// Adds an interface that nothing uses, which owns the last field, method and parameter.
    pub(crate) fn pad_members(&mut self) {
        if [Table::Field, Table::MethodDef, Table::Param].iter().all(|&table| self.row_count(table) != AWKWARD_COUNT) {
            return;
        }
        let (name, namespace) = (self.string("<Padding>"), StringId(0));
        let (field_list, method_list) = (self.next_id::<FieldId>().into(), self.next_id::<MethodDefId>().into());
        let flags = TypeAttributes::INTERFACE | TypeAttributes::ABSTRACT;
        self.add(TypeDefRow { flags, name, namespace, extends: None, field_list, method_list });

        let signature = self.blob(&TypeSig::from(Primitive::I4).encode_field());
        self.add(FieldRow { flags: FieldAttributes::PUBLIC | FieldAttributes::STATIC, name, signature });

        let signature = self.blob(&MethodSig::new_instance(TypeSig::VOID, vec![Primitive::I4.into()]).encode());
        let flags = MethodAttributes::PUBLIC | MethodAttributes::VIRTUAL | MethodAttributes::ABSTRACT;
        let (impl_flags, param_list) = (MethodImplAttributes::IL, self.next_id::<ParamId>().into());
        self.add(MethodDefRow { rva: 0, impl_flags, flags, name, signature, param_list });
        self.add(ParamRow { flags: ParamAttributes::empty(), sequence: 1, name });
    }

    /// In a PDB, adds a hidden local to the last scope.
    pub(crate) fn pad_locals(&mut self) {
        const HIDDEN: u16 = 1;
        if self.row_count(Table::LocalVariable) == AWKWARD_COUNT {
            self.add(LocalVariableRow { attributes: HIDDEN, index: u16::MAX, name: StringId(0) });
        }
    }
}
