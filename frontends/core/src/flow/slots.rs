//! The variables whose assignment is tracked. A struct that is used field by field has a bit for each field;
//! anything else has one bit.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::tree::{Body, Expr, ExprKind, LocalId, Node};
use crate::{Compilation, Field, FieldId, Name, Type};

/// Structs nested deeper than this are tracked as a whole.
const MAX_DEPTH: u32 = 6;
/// So are all structs once a body has this many slots, which nesting can multiply.
const MAX_SLOTS: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slot(u32);

pub(super) struct SlotInfo {
    pub bits: Range<u32>,
    pub ty: Type,
    /// The variable that it is or is part of; `None` for `this`.
    pub local: Option<LocalId>,
    pub field: Option<FieldId>,
    fields: Vec<(FieldId, Slot)>,
}

#[derive(Default)]
pub(super) struct Slots {
    all: Vec<SlotInfo>,
    locals: Vec<Option<Slot>>,
    by_field: FxHashMap<(Slot, FieldId), Slot>,
    /// In a struct's constructor.
    pub this: Option<Slot>,
    bit_count: u32,
}

impl Slots {
    pub fn new(c: &Compilation, body: &Body, constructed: Option<Type>) -> Slots {
        let locals = &body.variables.locals;
        let mut by_field = vec![false; locals.len()];
        if locals.iter().any(|local| local.ty.primitive_size().is_none() && c.is_struct(local.ty)) {
            Node::Stmt(&body.function.body).for_each(&mut |node| {
                if let Node::Expr(Expr { kind: ExprKind::Field { receiver: Some(receiver), .. }, .. }) = node
                    && let Some(local) = root_local(receiver)
                {
                    by_field[local.0 as usize] = true;
                }
            });
        }
        let mut slots = Slots::default();
        for (index, local) in locals.iter().enumerate() {
            let depth = if by_field[index] { MAX_DEPTH } else { 0 };
            let slot = (local.name != Name::EMPTY && (local.ref_kind.is_ref() || !local.span.is_none()))
                .then(|| slots.add(c, local.ty, Some(LocalId(index as u32)), None, depth));
            slots.locals.push(slot);
        }
        slots.this = constructed.map(|ty| slots.add(c, ty, None, None, MAX_DEPTH));
        slots
    }

    fn add(&mut self, c: &Compilation, ty: Type, local: Option<LocalId>, field: Option<FieldId>, depth: u32) -> Slot {
        let start = self.bit_count;
        let is_this = local.is_none() && field.is_none();
        let is_split = depth > 0 && self.all.len() < MAX_SLOTS && (is_this || ty.primitive_size().is_none());
        let parts = if is_split { instance_fields(c, ty) } else { Vec::new() };
        let fields: Vec<_> = parts
            .iter()
            .map(|&part| (part.def, self.add(c, c.field_type(part), local, Some(part.def), depth - 1)))
            .collect();
        self.bit_count += u32::from(fields.is_empty());
        let slot = Slot(self.all.len() as u32);
        self.by_field.extend(fields.iter().map(|&(field, part)| ((slot, field), part)));
        self.all.push(SlotInfo { bits: start..self.bit_count, ty, local, field, fields });
        slot
    }

    pub fn info(&self, slot: Slot) -> &SlotInfo {
        &self.all[slot.0 as usize]
    }

    pub fn of_local(&self, local: LocalId) -> Option<Slot> {
        self.locals.get(local.0 as usize).copied().flatten()
    }

    pub fn fields(&self, slot: Slot) -> impl Iterator<Item = (FieldId, Slot)> {
        self.info(slot).fields.iter().copied()
    }

    pub fn of_field(&self, parent: Slot, field: FieldId) -> Option<Slot> {
        self.by_field.get(&(parent, field)).copied()
    }
}

fn root_local(place: &Expr) -> Option<LocalId> {
    match &place.kind {
        ExprKind::Local(local) => Some(*local),
        ExprKind::Field { receiver: Some(receiver), .. } => root_local(receiver),
        _ => None,
    }
}

/// The fields of a struct that must be assigned; none for any other type.
fn instance_fields(c: &Compilation, ty: Type) -> Vec<Field> {
    let Some(def) = c.def_of(ty).filter(|_| c.is_struct(ty)) else { return Vec::new() };
    let counts = |&field: &FieldId| !c[field].flags.is_static() && c[field].fixed_length.is_none();
    c.fields(def).filter(counts).map(|def| Field { def, owner: ty }).collect()
}

/// Whether a type is a struct with nothing in it to assign.
pub(super) fn is_empty_struct(c: &Compilation, ty: Type) -> bool {
    fn is_empty(c: &Compilation, ty: Type, depth: u32) -> bool {
        // Reference assemblies drop the private fields of the built-in structs.
        let is_built_in =
            ty.primitive().is_some() || matches!(ty, Type::DECIMAL | Type::DATE_TIME) || c.is_nullable(ty);
        c.is_struct(ty)
            && !is_built_in
            && (depth == 0 || instance_fields(c, ty).iter().all(|&field| is_empty(c, c.field_type(field), depth - 1)))
    }
    is_empty(c, ty, MAX_DEPTH)
}
