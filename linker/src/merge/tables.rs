//! Copying the tables whose rows may come in any order, since the emitter sorts them.

use ferrule_metadata::*;

use crate::Result;
use crate::attributes::is_for_assembly;
use crate::import::Source;

/// Copies each row of a table. A column is `plain`, a `string`, a `blob`, the `id` of a row, or the named coded index.
macro_rules! copy_tables {
    ($source:ident; $($id:ident => $row:ident { $($column:ident: $how:ident),* })*) => {$(
        for old in $source.module.rows::<$id>() {
            let row = $row { $($column: copy_tables!(@cell $source, $how, old.$column())),* };
            let new = $source.out.add(row);
            $source.place(old.id(), new);
        }
    )*};
    (@cell $source:ident, plain, $value:expr) => { $value };
    (@cell $source:ident, string, $value:expr) => { $source.out.string($value?) };
    (@cell $source:ident, blob, $value:expr) => { $source.out.blob($value?) };
    (@cell $source:ident, id, $value:expr) => { $source.import($value?, Token::id)? };
    (@cell $source:ident, $coded:ident, $value:expr) => { $source.import($value?, $coded::from_token)? };
}

pub(super) fn copy(source: &mut Source) -> Result<()> {
    copy_tables! { source;
        InterfaceImplId => InterfaceImplRow { class: id, interface: TypeDefOrRef }
        ConstantId => ConstantRow { element_type: plain, parent: HasConstant, value: blob }
        FieldMarshalId => FieldMarshalRow { parent: HasFieldMarshal, native_type: blob }
        DeclSecurityId => DeclSecurityRow { action: plain, parent: HasDeclSecurity, permission_set: blob }
        ClassLayoutId => ClassLayoutRow { packing_size: plain, class_size: plain, parent: id }
        FieldLayoutId => FieldLayoutRow { offset: plain, field: id }
        MethodSemanticsId => MethodSemanticsRow { semantics: plain, method: id, association: HasSemantics }
        MethodImplId => MethodImplRow { class: id, body: MethodDefOrRef, declaration: MethodDefOrRef }
        ImplMapId => ImplMapRow { flags: plain, member: MemberForwarded, import_name: string, import_scope: id }
        NestedClassId => NestedClassRow { nested: id, enclosing: id }
        GenericParamId => GenericParamRow { number: plain, flags: plain, owner: TypeOrMethodDef, name: string }
        GenericParamConstraintId => GenericParamConstraintRow { owner: id, constraint: TypeDefOrRef }
    }
    for attribute in source.module.rows::<CustomAttributeId>() {
        if !is_for_assembly(attribute)? {
            let parent = source.import(attribute.parent()?, HasCustomAttribute::from_token)?;
            source.copy_attribute(attribute, parent)?;
        }
    }
    Ok(())
}
