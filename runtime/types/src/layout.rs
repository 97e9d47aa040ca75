//! Where fields lie (II.10.7), and where the references among them are.

use std::cmp::Reverse;
use std::sync::LazyLock;

use ferrule_abi::header;
use ferrule_metadata::{self as metadata, FieldAttributes, TypeAttributes, TypeSig};

use crate::ids::cached;
use crate::{Error, FieldId, Repr, Result, TypeId, TypeSystem};

const WORD: u32 = 8;
/// The size of the largest value or object, arrays aside.
const MAX_SIZE: u32 = 1 << 27;
/// The most references in one. Each is listed, and a few lines of nested structs can claim millions.
const MAX_REFERENCES: usize = 1 << 17;
/// How deeply value types may contain each other. One that contains itself reaches it.
const MAX_CONTAINMENT: u32 = 256;

/// The shape of a value, an object, or a block of static fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size in bytes.
    pub size: u32,
    /// What its address must be a multiple of.
    pub align: u32,
    /// The offsets of the object references in it, ascending. Managed pointers are not among them.
    pub references: Box<[u32]>,
}

/// Where a field's value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldLocation<'a> {
    /// At this offset from the start of an object (so past its header), or of an unboxed value.
    Instance(u32),
    /// At this offset in the type's block of static fields.
    Static(u32),
    /// At this offset in the type's block of thread-static fields.
    ThreadStatic(u32),
    /// In the module's image: these bytes are its first value.
    Data(&'a [u8]),
    /// Nowhere, as it is a constant.
    Literal,
}

/// Some of a type's fields, laid out together.
pub(crate) struct FieldBlock {
    layout: Layout,
    /// Where the last field ends, and so where a derived class may go on.
    end: u32,
    /// By the field's position; `None` for those that lie elsewhere.
    offsets: Box<[Option<u32>]>,
}

pub(crate) struct Statics {
    shared: FieldBlock,
    per_thread: FieldBlock,
}

/// Plain data of 0, 1, 2, 4 and 8 bytes, then a reference.
static SCALARS: LazyLock<[Layout; 6]> = LazyLock::new(|| {
    let scalar = |size: u32, references: &[u32]| Layout { size, align: size.max(1), references: references.into() };
    [scalar(0, &[]), scalar(1, &[]), scalar(2, &[]), scalar(4, &[]), scalar(8, &[]), scalar(WORD, &[0])]
});

fn scalar(repr: Repr) -> &'static Layout {
    &SCALARS[match repr {
        Repr::Void => 0,
        Repr::I8 | Repr::U8 => 1,
        Repr::I16 | Repr::U16 => 2,
        Repr::I32 | Repr::U32 | Repr::F32 => 3,
        Repr::Reference | Repr::Parameter => 5,
        _ => 4,
    }]
}

/// Whether a signature says, without its types being loaded, that its values are references.
pub(crate) fn names_reference(sig: &TypeSig) -> bool {
    matches!(
        sig.unmodified(),
        TypeSig::Class(_)
            | TypeSig::SzArray(_)
            | TypeSig::Array(..)
            | TypeSig::GenericInst { is_value_type: false, .. }
    )
}

/// A field that is waiting for its offset.
struct Pending<'a> {
    position: usize,
    row: metadata::Field<'a>,
    layout: &'a Layout,
}

/// A block while its fields are placed.
struct Placer {
    end: u32,
    align: u32,
    packing: u32,
    references: Vec<u32>,
    offsets: Box<[Option<u32>]>,
}

impl Placer {
    fn new(start: u32, field_count: usize) -> Self {
        Self { end: start, align: 1, packing: WORD, references: Vec::new(), offsets: vec![None; field_count].into() }
    }

    /// The collector reads whole words, so packing never moves a reference off one.
    fn alignment(&self, field: &Pending) -> u32 {
        if field.layout.references.is_empty() { field.layout.align.min(self.packing) } else { WORD }
    }

    fn place(&mut self, field: &Pending, offset: u32) -> Result<(), &'static str> {
        self.end = self.end.max(offset.saturating_add(field.layout.size));
        if self.end > MAX_SIZE || self.references.len() + field.layout.references.len() > MAX_REFERENCES {
            return Err("it is too large");
        }
        self.align = self.align.max(self.alignment(field));
        self.references.extend(field.layout.references.iter().map(|inner| offset + inner));
        self.offsets[field.position] = Some(offset);
        Ok(())
    }

    fn in_order(&mut self, fields: &[Pending]) -> Result<(), &'static str> {
        fields.iter().try_for_each(|field| self.place(field, self.end.next_multiple_of(self.alignment(field))))
    }

    /// Small fields fill what the base class left of its last word. Then come references, then the rest by alignment.
    fn compactly(&mut self, mut fields: Vec<Pending>) -> Result<(), &'static str> {
        fields.sort_by_key(|field| (Reverse(field.layout.align), field.layout.references.is_empty()));
        while !self.end.is_multiple_of(WORD) {
            let fits = |field: &Pending| {
                self.end.is_multiple_of(field.layout.align) && self.end % WORD + field.layout.size <= WORD
            };
            let Some(filler) = fields.iter().position(fits) else { break };
            self.place(&fields.remove(filler), self.end)?;
        }
        self.in_order(&fields)
    }

    fn explicitly(&mut self, fields: &[Pending]) -> Result<(), &'static str> {
        let start = self.end.next_multiple_of(WORD);
        let offset = |field: &Pending| {
            field.row.offset().map(|offset| offset.saturating_add(start)).ok_or("a field has no offset")
        };
        fields.iter().try_for_each(|field| self.place(field, offset(field)?))?;
        self.references.sort_unstable();
        for field in fields {
            let (from, own) = (offset(field)?, &field.layout.references);
            let first = self.references.partition_point(|&reference| reference + WORD <= from);
            let mut overlapping =
                self.references[first..].iter().take_while(|&&reference| reference < from + field.layout.size);
            if overlapping.any(|&at| !at.is_multiple_of(WORD) || at < from || own.binary_search(&(at - from)).is_err())
            {
                return Err("an object field is misaligned, or overlaps a field that is not one");
            }
        }
        Ok(())
    }

    fn finish(mut self, size: u32) -> FieldBlock {
        self.references.sort_unstable();
        self.references.dedup();
        let layout = Layout { size, align: self.align, references: self.references.into() };
        FieldBlock { layout, end: self.end, offsets: self.offsets }
    }
}

impl TypeSystem {
    /// The layout of an object of a class, header included, or of the unboxed value of a value type.
    pub fn layout(&self, ty: TypeId) -> Result<&Layout> {
        Ok(&self.instance_block(ty, 0)?.layout)
    }

    /// The layout of a local, field or array element of this type.
    pub fn value_layout(&self, ty: TypeId) -> Result<&Layout> {
        self.contained_layout(ty, 0)
    }

    /// The layout of the type's static fields.
    pub fn static_layout(&self, ty: TypeId) -> Result<&Layout> {
        Ok(&self.statics(ty)?.shared.layout)
    }

    /// The layout of the type's thread-static fields.
    pub fn thread_static_layout(&self, ty: TypeId) -> Result<&Layout> {
        Ok(&self.statics(ty)?.per_thread.layout)
    }

    /// Where a field's value is.
    pub fn field_location(&self, field: FieldId) -> Result<FieldLocation<'_>> {
        let (owner, position) = (self.field_owner(field), self.fields[field].position as usize);
        let location = if !self.is_static_field(field) {
            self.instance_block(owner, 0)?.offsets[position].map(FieldLocation::Instance)
        } else if self.field_flags(field).contains(FieldAttributes::HAS_FIELD_RVA) {
            Some(FieldLocation::Data(self.field_data(field)?))
        } else {
            let statics = self.statics(owner)?;
            let per_thread = statics.per_thread.offsets[position].map(FieldLocation::ThreadStatic);
            statics.shared.offsets[position].map(FieldLocation::Static).or(per_thread)
        };
        Ok(location.unwrap_or(FieldLocation::Literal))
    }

    fn field_data(&self, field: FieldId) -> Result<&[u8]> {
        let layout = self.value_layout(self.field_type(field)?)?;
        let data = self.field_def(field)?.data()?.and_then(|data| data.get(..layout.size as usize));
        data.filter(|_| layout.references.is_empty()).ok_or_else(|| {
            let error = Error::bad_image(format!(
                "the data of the field '{}' is cut short or holds references",
                self.field_name(field)
            ));
            self.in_module(self.type_module(self.field_owner(field)), error)
        })
    }

    fn contained_layout(&self, ty: TypeId, depth: u32) -> Result<&Layout> {
        match self.repr(ty)? {
            Repr::Struct => Ok(&self.instance_block(ty, depth + 1)?.layout),
            repr => Ok(scalar(repr)),
        }
    }

    fn instance_block(&self, ty: TypeId, depth: u32) -> Result<&FieldBlock> {
        Ok(cached(&self.types[ty].facts.layout, || self.lay_out_instance(ty, depth).map(Box::new))?)
    }

    fn lay_out_instance(&self, ty: TypeId, depth: u32) -> Result<FieldBlock> {
        if depth > MAX_CONTAINMENT {
            return Err(self.type_load(self.definition(ty), "it contains itself"));
        }
        let is_value = self.is_value_type(ty)?;
        let mut placer = Placer::new(if is_value { 0 } else { header::SIZE }, self.declarations(ty).fields.len());
        if !is_value && let Some(inherited) = self.inherited(ty, |base| self.instance_block(base, depth))? {
            placer.end = inherited.end;
            placer.references.extend(&inherited.layout.references);
        }
        let stated = self.type_row(ty).and_then(|row| row.layout());
        if let Some(packing) =
            stated.map(|row| u32::from(row.packing_size())).filter(|packing| packing.is_power_of_two())
        {
            placer.packing = packing;
        }
        let least = stated.map_or(0, |row| row.class_size()).saturating_add(if is_value { 0 } else { header::SIZE });
        let fields = self.pending_fields(ty, depth, |row| !row.flags().contains(FieldAttributes::STATIC))?;
        let placed = match self.type_flags(ty).layout() {
            _ if least > MAX_SIZE => Err("it is too large"),
            TypeAttributes::EXPLICIT_LAYOUT => placer.explicitly(&fields),
            TypeAttributes::SEQUENTIAL_LAYOUT => placer.in_order(&fields),
            _ => placer.compactly(fields),
        };
        placed.map_err(|reason| self.type_load(ty, reason))?;

        placer.end = placer.end.max(least).max(1);
        if !is_value {
            placer.align = WORD;
        }
        // A stated size is kept to the byte, unless references need it rounded.
        let is_exact = is_value && least == placer.end && placer.references.is_empty();
        let size = if is_exact { least } else { placer.end.next_multiple_of(placer.align) };
        Ok(placer.finish(size))
    }

    fn statics(&self, ty: TypeId) -> Result<&Statics> {
        let block = |per_thread: bool| -> Result<FieldBlock> {
            let belongs = |row: metadata::Field| {
                let elsewhere = FieldAttributes::LITERAL | FieldAttributes::HAS_FIELD_RVA;
                row.flags().contains(FieldAttributes::STATIC)
                    && !row.flags().intersects(elsewhere)
                    && row.module().find_attribute(row.id(), "System", "ThreadStaticAttribute").is_some() == per_thread
            };
            let mut placer = Placer::new(0, self.declarations(ty).fields.len());
            placer.compactly(self.pending_fields(ty, 0, belongs)?).map_err(|reason| self.type_load(ty, reason))?;
            let size = placer.end.next_multiple_of(WORD);
            Ok(placer.finish(size))
        };
        let both = || -> Result<_> { Ok(Box::new(Statics { shared: block(false)?, per_thread: block(true)? })) };
        Ok(cached(&self.types[ty].facts.statics, both)?)
    }

    fn pending_fields(
        &self,
        ty: TypeId,
        depth: u32,
        wanted: impl Fn(metadata::Field) -> bool,
    ) -> Result<Vec<Pending<'_>>> {
        let rows = self.type_row(ty).into_iter().flat_map(|row| row.fields()).enumerate();
        let pending = |(position, row)| Ok(Pending { position, row, layout: self.field_layout(ty, row, depth)? });
        rows.filter(|&(_, row)| wanted(row)).map(pending).collect()
    }

    fn field_layout(&self, owner: TypeId, row: metadata::Field, depth: u32) -> Result<&Layout> {
        match row.sig()?.unmodified() {
            sig if names_reference(sig) => Ok(scalar(Repr::Reference)),
            TypeSig::Ptr(_) | TypeSig::FnPtr(_) => Ok(scalar(Repr::NativeInt)),
            sig => {
                let ty = self.type_from(self.type_scope(owner), sig)?;
                if !self.is_storable(ty) {
                    return Err(self.type_load(owner, format!("no field can be a '{}'", self.type_name(ty))));
                }
                self.contained_layout(ty, depth)
            }
        }
    }
}
