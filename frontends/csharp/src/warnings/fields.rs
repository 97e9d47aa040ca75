//! Fields and events that are never assigned or never read, where all the code that could do so is in sight.

use std::sync::Mutex;

use ferrule_core::tree::*;
use ferrule_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::warn;
use crate::DIALECT;
use crate::program::Program;

const READ: u8 = 1;
const WRITTEN: u8 = 2;

/// How the bodies bound so far use each field.
#[derive(Default)]
pub struct FieldUses(Mutex<FxHashMap<Used, u8>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Used {
    Field(FieldId),
    /// Every field of a type whose memory a pointer or native code can reach.
    Memory(TypeDefId),
}

impl FieldUses {
    /// Takes note of the uses in a tree.
    pub fn note(&self, c: &Compilation, tree: Node) {
        let mut found = Vec::new();
        collect(c, tree, READ, &mut found);
        if !found.is_empty() {
            let mut all = self.0.lock().expect("no thread panics while it holds the lock");
            found.into_iter().for_each(|(used, how)| *all.entry(used).or_default() |= how);
        }
    }

    /// Takes note of a member that `nameof` or an attribute's argument names, which may be for reflection to use.
    pub fn note_name(&self, c: &Compilation, member: Member) {
        let field = match member {
            Member::Event(event) => c[event.def].field,
            other => other.as_field().map(|field| field.def),
        };
        let mut all = self.0.lock().expect("no thread panics while it holds the lock");
        all.extend(field.map(|field| (Used::Field(field), READ | WRITTEN)));
    }

    /// Warns, once every body has been noted.
    pub fn report(&self, c: &Compilation, program: &Program) {
        let all = self.0.lock().expect("no thread panics while it holds the lock");
        let has_friends =
            c.has_attribute(AttributeOwner::Assembly, "System.Runtime.CompilerServices", "InternalsVisibleToAttribute");
        let sees_assembly =
            program.files.len() == c.sources.len() && c.options.target != Target::Module && !has_friends;
        let is_in_sight = |access| access == Access::Private || (sees_assembly && access <= Access::Internal);
        let exposed = all.keys().filter_map(|&used| if let Used::Memory(def) = used { Some(def) } else { None });
        let exposed = with_contents(c, exposed.collect());
        for def in program.types.iter().map(|source| source.def).filter(|def| !exposed.contains(def)) {
            // With a stated layout, fields are there for native code.
            if c.has_attribute(AttributeOwner::Type(def), "System.Runtime.InteropServices", "StructLayoutAttribute") {
                continue;
            }
            let is_hidden = c.enclosing_chain(def).any(|outer| is_in_sight(c[outer].access));
            for &id in c.members(def) {
                let (header, shown) = (c.header(id), || c.display_member(c.self_member(id), &DIALECT));
                let uses = |field| all.get(&Used::Field(field)).copied().unwrap_or(0);
                let (code, fault) = match id {
                    MemberId::Event(event) if c[event].field.is_some_and(|field| uses(field) == 0) => {
                        (67, "is never used")
                    }
                    MemberId::Field(field) if is_variable(&c[field]) => match (uses(field), header.access) {
                        (0, Access::Private) => (169, "is never used"),
                        (WRITTEN, Access::Private) => (414, "is assigned, but its value is never used"),
                        (0 | READ, access) if is_hidden || is_in_sight(access) => {
                            (649, "is never assigned, so it always has its default value")
                        }
                        _ => continue,
                    },
                    _ => continue,
                };
                warn(c, code, header.span, format!("'{}' {fault}", shown()));
            }
        }
    }
}

/// Some types, and the structs inside them.
fn with_contents(c: &Compilation, mut pending: Vec<TypeDefId>) -> FxHashSet<TypeDefId> {
    let mut all = FxHashSet::default();
    while let Some(def) = pending.pop() {
        if all.insert(def) {
            let fields = c.fields(def).map(|field| &c[field]).filter(|field| !field.flags.is_static());
            pending.extend(fields.filter_map(|field| source_struct(c, field.ty)));
        }
    }
    all
}

fn source_struct(c: &Compilation, ty: Type) -> Option<TypeDefId> {
    c.def_of(ty).filter(|&def| c.is_source(def) && c.is_struct(ty))
}

fn is_variable(field: &FieldDef) -> bool {
    field.constant.is_none() && field.fixed_length.is_none() && !field.flags.contains(MemberFlags::COMPILER_GENERATED)
}

/// `how` is the use that the context makes of the node.
fn collect(c: &Compilation, node: Node, how: u8, found: &mut Vec<(Used, u8)>) {
    let Node::Expr(expr) = node else { return node.for_each_child(&mut |child| collect(c, child, READ, found)) };
    let mut expose = |ty| found.extend(source_struct(c, ty).map(|def| (Used::Memory(def), READ | WRITTEN)));
    c.pointee(expr.ty).into_iter().for_each(&mut expose);
    if let ExprKind::Call(call) = &expr.kind
        && is_extern(&c[call.method.def])
    {
        let by_ref = c[call.method.def].params.iter().filter(|param| param.ref_kind.is_ref());
        by_ref.for_each(|param| expose(param.ty));
    }
    let mut changed = |place: &Expr, how| collect(c, Node::Expr(place), how, found);
    // A member of a struct may change the variable that holds it.
    let is_struct_field =
        |receiver: &&Expr| matches!(receiver.kind, ExprKind::Field { .. }) && !c.is_reference_type(receiver.ty);
    match &expr.kind {
        ExprKind::Field { receiver, field } => {
            if let Some(receiver) = receiver {
                changed(receiver, if is_struct_field(&&**receiver) { how | READ } else { READ });
            }
            return found.extend(c.is_source(c[field.def].owner).then_some((Used::Field(field.def), how)));
        }
        ExprKind::Assign { target, value } => {
            // Keeping an object alive, or the result of a call, may be the whole point of a field.
            changed(target, if is_trivial(value) { WRITTEN } else { READ | WRITTEN });
            return changed(value, READ);
        }
        ExprKind::Update { target: place, .. }
        | ExprKind::Ref(place)
        | ExprKind::Out(place)
        | ExprKind::AddressOf(place) => {
            if let ExprKind::Field { .. } = place.kind {
                changed(place, READ | WRITTEN);
            }
        }
        ExprKind::Call(call) => {
            call.receiver.iter().filter(is_struct_field).for_each(|it| changed(it, READ | WRITTEN));
            found.extend(event_field(c, call.method.def).map(|field| (Used::Field(field), WRITTEN)));
        }
        ExprKind::Property(access) => {
            access.receiver.iter().filter(is_struct_field).for_each(|it| changed(it, READ | WRITTEN))
        }
        _ => {}
    }
    node.for_each_child(&mut |child| collect(c, child, READ, found));
}

fn is_extern(method: &MethodDef) -> bool {
    method.implementation == Implementation::None && method.kind == MethodKind::Ordinary && method.flags.is_static()
}

fn is_trivial(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Constant(_) | ExprKind::Default)
}

/// The field behind the accessor of a field-like event, of which a subscription counts as a use.
fn event_field(c: &Compilation, method: MethodId) -> Option<FieldId> {
    match c[method].implementation {
        Implementation::Synthesized(Synthesized::AddHandler(field) | Synthesized::RemoveHandler(field)) => Some(field),
        _ => None,
    }
}
