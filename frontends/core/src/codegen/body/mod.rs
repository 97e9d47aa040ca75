//! Turns one lowered function into IL. Tokens stay symbolic, so functions are compiled in parallel.

mod arrays;
mod calls;
mod conditions;
mod debug;
mod expressions;
mod operators;
mod places;
mod statements;
mod switches;

use ferrule_emitter::{Code, IlBuilder, Label};
use ferrule_metadata::OpCode;
use rustc_hash::FxHashMap;

pub(super) use self::debug::DebugInfo;
use super::references::{Reference, Slot};
use crate::lower::Lowered;
use crate::tree::{Function, LabelId, LocalId};
use crate::{Compilation, MethodId, Problem, Span, Type};

/// The most locals or parameters that a method can have (III.3.43).
const MAX_VARIABLES: usize = 0xFFFE;
const KEPT_CAPACITY: usize = 256;

/// The IL of a method.
pub(super) struct Compiled {
    pub method: MethodId,
    pub code: Code<Reference>,
    pub locals: Box<[Slot]>,
    pub debug: Option<Box<DebugInfo>>,
}

/// Memory that one thread uses again for each function.
#[derive(Default)]
pub(super) struct Workspace {
    il: IlBuilder<Reference>,
    storage: FxHashMap<LocalId, Storage>,
    labels: FxHashMap<LabelId, Label>,
}

#[derive(Clone, Copy)]
enum Storage {
    Argument(u16),
    Local(u16),
}

struct Generator<'a> {
    c: &'a Compilation<'a>,
    method: MethodId,
    lowered: &'a Lowered,
    il: &'a mut IlBuilder<Reference>,
    storage: &'a mut FxHashMap<LocalId, Storage>,
    labels: &'a mut FxHashMap<LabelId, Label>,
    slots: Vec<Slot>,
    /// Scratch slots that are taken, and those that can be taken again.
    scratch: Vec<u16>,
    free: Vec<u16>,
    /// How many `Sequence`s are open. Their statements keep scratch slots, which the enclosing expression may read.
    sequence_depth: u32,
    /// Where a `return` inside a protected region goes, and the slot for its value.
    exit: Option<(Label, Option<u16>)>,
    debug: debug::Recorder,
}

pub(super) fn compile(
    c: &Compilation,
    lowered: &Lowered,
    method: MethodId,
    function: &Function,
    workspace: &mut Workspace,
) -> Compiled {
    let Workspace { il, storage, labels } = workspace;
    let first = u16::from(!c[method].flags.is_static());
    storage
        .extend(function.params.iter().zip(first..=u16::MAX).map(|(&param, index)| (param, Storage::Argument(index))));
    let mut generator = Generator {
        c,
        method,
        lowered,
        il,
        storage,
        labels,
        slots: Vec::new(),
        scratch: Vec::new(),
        free: Vec::new(),
        sequence_depth: 0,
        exit: None,
        debug: debug::Recorder::default(),
    };
    generator.function(function);
    let Generator { slots, debug, .. } = generator;
    if slots.len().max(function.params.len()) > MAX_VARIABLES {
        c.report_problem(
            Problem::NotSupported,
            c[method].span,
            &["a method with more than 65534 locals or parameters"],
        );
    }
    let (code, offsets) = il.finish();
    // Clearing takes time in proportion to capacity, which one huge method must not leave to all that follow.
    storage.clear();
    storage.shrink_to(KEPT_CAPACITY);
    labels.clear();
    labels.shrink_to(KEPT_CAPACITY);
    let debug = c.options.debug.then(|| Box::new(debug.finish(offsets, lowered, method)));
    Compiled { method, code, locals: slots.into(), debug }
}

impl Generator<'_> {
    fn function(&mut self, function: &Function) {
        self.begin_function(function);
        self.statement(&function.body);
        self.sequence_point(Span::NONE);
        if function.return_type == Type::VOID {
            self.il.op(OpCode::Ret);
        } else {
            // Control never gets here, but IL has no way to know that, say, a `finally` always throws.
            self.il.op(OpCode::Ldnull);
            self.il.op(OpCode::Throw);
        }
        if let Some((exit, result)) = self.exit {
            self.il.mark(exit);
            self.sequence_point(Span::NONE);
            result.into_iter().for_each(|slot| self.il.variable(OpCode::Ldloc, slot));
            self.il.op(OpCode::Ret);
        }
    }

    fn label(&mut self, label: LabelId) -> Label {
        *self.labels.entry(label).or_insert_with(|| self.il.label())
    }

    fn new_slot(&mut self, slot: Slot) -> u16 {
        self.slots.push(slot);
        (self.slots.len() - 1).min(MAX_VARIABLES) as u16
    }

    /// A slot that is free again when the current statement ends.
    fn scratch_slot(&mut self, slot: Slot) -> u16 {
        let reusable = self.free.iter().rposition(|&index| self.slots[usize::from(index)] == slot);
        let index = match reusable {
            Some(position) => self.free.swap_remove(position),
            None => self.new_slot(slot),
        };
        self.scratch.push(index);
        index
    }

    /// Moves the value on the stack into a scratch slot.
    fn stash(&mut self, ty: Type) -> u16 {
        let slot = self.scratch_slot(Slot::value(ty));
        self.il.variable(OpCode::Stloc, slot);
        slot
    }

    /// Frees the scratch slot taken last.
    fn release_scratch(&mut self) {
        self.free.extend(self.scratch.pop());
    }

    /// Frees the slot of a transient temporary before its statement ends.
    fn release_transient(&mut self, local: LocalId) {
        if self.lowered.transient.contains(&local)
            && let Some(Storage::Local(slot)) = self.storage.remove(&local)
            && let Some(position) = self.scratch.iter().rposition(|&taken| taken == slot)
        {
            self.free.push(self.scratch.remove(position));
        }
    }

    fn storage(&mut self, local: LocalId) -> Storage {
        if let Some(&storage) = self.storage.get(&local) {
            return storage;
        }
        let variable = &self.lowered.variables[local];
        let slot = Slot { ty: variable.ty, is_ref: variable.ref_kind.is_ref(), is_pinned: false };
        let index = if self.lowered.transient.contains(&local) { self.scratch_slot(slot) } else { self.new_slot(slot) };
        self.storage.insert(local, Storage::Local(index));
        Storage::Local(index)
    }

    /// Emits `ldloc`, `ldloca` or `stloc`, or its counterpart for an argument.
    fn variable(&mut self, opcode: OpCode, local: LocalId) {
        match (self.storage(local), opcode) {
            (Storage::Local(index), _) => self.il.variable(opcode, index),
            (Storage::Argument(index), OpCode::Ldloc) => self.il.variable(OpCode::Ldarg, index),
            (Storage::Argument(index), OpCode::Ldloca) => self.il.variable(OpCode::Ldarga, index),
            (Storage::Argument(index), _) => self.il.variable(OpCode::Starg, index),
        }
    }

    fn is_ref(&self, local: LocalId) -> bool {
        self.lowered.variables[local].ref_kind.is_ref()
    }

    fn typed(&mut self, opcode: OpCode, ty: Type) {
        self.il.token(opcode, Reference::Type(ty));
    }
}
