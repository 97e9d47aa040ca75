//! How values are held, passed and returned.
//!
//! A small struct is simply its primitive fields, each a value of its own: on the evaluation stack, as arguments and
//! as results. Any other struct is held by the address of a private copy, and returned through a buffer whose address
//! is the last argument.

use crate::context::{Context, invalid};
use crate::ir::{Mem, Results, Type};
use ferrule_abi::{header, heap};
use ferrule_metadata::TypeAttributes;
use ferrule_types::{FieldLocation, Repr, Result, TypeId};
use smallvec::{SmallVec, smallvec};

#[derive(Clone)]
pub struct Shape {
    pub size: u32,
    pub references: bool,
    /// `None` for a struct that stays in memory.
    pub parts: Option<Parts>,
}

pub type Parts = SmallVec<[Part; 4]>;

/// A primitive or reference within a value.
#[derive(Clone, Copy)]
pub struct Part {
    pub offset: u32,
    pub mem: Mem,
    pub ty: TypeId,
}

impl Shape {
    /// The types of the values that hold one.
    pub fn types(&self) -> SmallVec<[Type; 4]> {
        match &self.parts {
            Some(parts) => parts.iter().map(|part| part.mem.ty()).collect(),
            None => smallvec![Type::I64],
        }
    }

    /// The registers that return one.
    pub fn results(&self) -> Results {
        Results::new(self.parts.iter().flatten().map(|part| part.mem.ty()))
    }
}

/// The fields found in a struct, and whether they are all there is to it.
pub struct Leaves {
    pub parts: Parts,
    pub complete: bool,
}

impl Context<'_> {
    /// How a primitive, pointer or reference lies in memory; `None` for a struct.
    pub fn mem(&self, ty: TypeId) -> Result<Option<Mem>> {
        Ok(Some(match self.types.repr(ty)? {
            Repr::I8 => Mem::I8,
            Repr::U8 => Mem::U8,
            Repr::I16 => Mem::I16,
            Repr::U16 => Mem::U16,
            Repr::I32 | Repr::U32 => Mem::I32,
            Repr::I64 | Repr::U64 | Repr::NativeInt | Repr::NativeUInt | Repr::ByRef => Mem::I64,
            Repr::F32 => Mem::F32,
            Repr::F64 => Mem::F64,
            Repr::Reference => Mem::Ref,
            Repr::Struct => return Ok(None),
            Repr::Void | Repr::Parameter => return Err(invalid(format!("{} has no values", self.types.type_name(ty)))),
        }))
    }

    pub fn is_reference(&self, ty: TypeId) -> Result<bool> {
        Ok(self.types.repr(ty)? == Repr::Reference)
    }

    pub fn shape(&self, ty: TypeId) -> Result<Shape> {
        if ty == TypeId::VOID {
            return Ok(Shape { size: 0, references: false, parts: Some(Parts::new()) });
        }
        if let Some(mem) = self.mem(ty)? {
            let parts = Some(smallvec![Part { offset: 0, mem, ty }]);
            return Ok(Shape { size: mem.size(), references: mem == Mem::Ref, parts });
        }
        self.caches.structs.get(ty, || {
            let layout = self.types.layout(ty)?;
            let leaves = (layout.size as usize <= 8 * Results::MAX).then(|| self.leaves(ty)).transpose()?;
            let parts = leaves.filter(|leaves| leaves.complete && leaves.parts.len() <= Results::MAX);
            Ok(Shape { size: layout.size, references: !layout.references.is_empty(), parts: parts.map(|l| l.parts) })
        })
    }

    /// The primitives within a struct, at any depth.
    pub fn leaves(&self, ty: TypeId) -> Result<Leaves> {
        let mut leaves = Leaves { parts: Parts::new(), complete: true };
        self.add_leaves(ty, 0, &mut leaves)?;
        Ok(leaves)
    }

    fn add_leaves(&self, ty: TypeId, offset: u32, leaves: &mut Leaves) -> Result<()> {
        if let Some(mem) = self.mem(ty)? {
            leaves.parts.push(Part { offset, mem, ty });
            return Ok(());
        }
        let layout = self.types.layout(ty)?;
        let mut end = 1;
        for field in self.types.instance_fields(ty)? {
            if let FieldLocation::Instance(start) = self.types.field_location(field)? {
                let field_type = self.types.field_type(field)?;
                self.add_leaves(field_type, offset + start, leaves)?;
                end = end.max(start + self.types.value_layout(field_type)?.size);
            }
        }
        // Fields may overlap in an explicit layout, and a fixed buffer has data past its one field.
        leaves.complete &= !self.has_explicit_layout(ty) && layout.size <= end.next_multiple_of(layout.align.max(1));
        Ok(())
    }

    /// The heap size of an object or box, unless only the machine may allocate it.
    pub fn inline_size(&self, ty: TypeId) -> Result<Option<u32>> {
        let (header, finalizer) =
            if self.is_reference(ty)? { (0, self.types.finalizer(ty)?) } else { (header::SIZE, None) };
        let size = (header + self.types.layout(ty)?.size).next_multiple_of(8);
        Ok((finalizer.is_none() && (size as usize) < heap::LARGE_OBJECT).then_some(size))
    }

    pub fn has_explicit_layout(&self, ty: TypeId) -> bool {
        self.types.type_flags(ty).layout() == TypeAttributes::EXPLICIT_LAYOUT
    }
}
