//! The fields of `<PrivateImplementationDetails>`, which hold the initial contents of arrays.

use std::collections::BTreeSet;
use std::sync::Arc;

use ferrule_metadata::{self as md, FieldAttributes, TypeAttributes, TypeSig};
use rustc_hash::FxHashMap;

use super::Writer;
use crate::{Target, TypeDefId};

/// Enough for any element type.
const ALIGNMENT: usize = 8;

/// The blocks asked for so far. Their fields come after all others.
pub(super) struct Blocks {
    first_field: usize,
    blocks: Vec<Arc<[u8]>>,
    positions: FxHashMap<Arc<[u8]>, usize>,
}

impl Blocks {
    pub fn new(first_field: usize) -> Blocks {
        Blocks { first_field, blocks: Vec::new(), positions: FxHashMap::default() }
    }

    pub fn field_for(&mut self, bytes: &Arc<[u8]>) -> md::FieldId {
        let position = *self.positions.entry(bytes.clone()).or_insert_with(|| {
            self.blocks.push(bytes.clone());
            self.blocks.len() - 1
        });
        md::FieldId::from_index(self.first_field + position)
    }
}

impl Writer<'_> {
    pub(super) fn write_data_blocks(&mut self) {
        let blocks = std::mem::take(&mut self.data.blocks);
        if blocks.is_empty() {
            return;
        }
        // The modules of one assembly must not define the same name.
        let suffix = if self.c.options.target == Target::Module {
            format!("<{}>", self.c.options.module_name.replace('.', "_"))
        } else {
            String::new()
        };
        let (object, value_type) =
            (self.definition_token(TypeDefId::OBJECT), self.definition_token(TypeDefId::VALUE_TYPE));
        let holder = self.add_plain_type(
            TypeAttributes::SEALED,
            &format!("<PrivateImplementationDetails>{suffix}"),
            Some(object),
        );
        self.mark_generated(holder.into());
        let sizes: Vec<usize> = blocks.iter().map(|block| block.len()).collect::<BTreeSet<_>>().into_iter().collect();
        for (number, block) in blocks.iter().enumerate() {
            let ty = md::TypeDefId::from_index(holder.index() + 1 + sizes.partition_point(|&size| size < block.len()));
            let flags = FieldAttributes::ASSEMBLY
                | FieldAttributes::STATIC
                | FieldAttributes::INIT_ONLY
                | FieldAttributes::HAS_FIELD_RVA;
            let field = self.add_field_row(flags, &format!("<data>{number}"), &TypeSig::ValueType(ty.into()));
            let offset = self.module.add_data(block, ALIGNMENT);
            self.module.map_field(field, offset);
        }
        for size in sizes {
            let flags = TypeAttributes::NESTED_ASSEMBLY | TypeAttributes::EXPLICIT_LAYOUT | TypeAttributes::SEALED;
            let nested = self.add_plain_type(flags, &format!("__StaticArrayInitTypeSize={size}"), Some(value_type));
            self.module.metadata.add(md::NestedClassRow { nested, enclosing: holder });
            self.module.metadata.add(md::ClassLayoutRow { packing_size: 1, class_size: size as u32, parent: nested });
        }
    }
}
