//! The rules of Partition III, applied to a body that the reader has typed.
//!
//! The reader has settled the type of every stack slot. What it does not follow is added here, by a second walk to
//! a fixed point: what is known about a pointer, whether a reference is `this`, and whether `this` is constructed.

mod calls;
mod instructions;
mod members;
mod values;

use std::cell::RefCell;
use std::collections::BTreeMap;

use ferrule_metadata::OpCode;
use ferrule_types::{ErrorKind, Member, MethodId, TypeId, TypeSystem};
use rustc_hash::FxHashSet;

use crate::reader::{Body, ClauseKind, Instruction, Operand, Part, Pending, StackType};
use crate::rule::{Broken, Finding, Rule, Verdict};
use values::{Facts, Value};

/// Every place where a method with an IL body breaks a rule, in the order of their offsets. A generic method is
/// verified once, as its definition.
pub fn verify_method(types: &TypeSystem, method: MethodId) -> Vec<Finding> {
    verify_siblings(types, &[method])
}

/// The same for methods of one type, which mostly name the same things.
pub(crate) fn verify_siblings(types: &TypeSystem, methods: &[MethodId]) -> Vec<Finding> {
    let merge = |left, right| values::common_supertype(types, left, right).unwrap_or(TypeId::OBJECT);
    let (mut findings, mut walk, mut state) = (Vec::new(), Walk::default(), State::default());
    let allowed = RefCell::default();
    for &method in methods {
        match Body::read_merging(types, method, &merge) {
            Ok(body) => Checker::new(types, &body, &allowed).run(&mut walk, &mut state),
            Err(unreadable) => {
                let is_malformed =
                    matches!(unreadable.error.kind(), ErrorKind::InvalidProgram | ErrorKind::BadImageFormat);
                let rule = if is_malformed { Rule::Structure } else { Rule::Resolution };
                walk.note(unreadable.offset, Err(rule.broken(unreadable.error.to_string())));
            }
        }
        while let Some((offset, Broken(broken))) = walk.broken.pop_first() {
            findings.push(Finding { method, offset, rule: broken.0, detail: broken.1 });
        }
    }
    findings
}

/// Whether `this` has had a constructor called on it. Outside the constructors of classes it always has.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Constructed {
    #[default]
    Yes,
    No,
    OnSomePaths,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    stack: Vec<Value>,
    constructed: Constructed,
}

struct Checker<'a> {
    types: &'a TypeSystem,
    body: &'a Body,
    /// The type that declares the method.
    owner: TypeId,
    /// Whether argument 0 is `this` throughout, as nothing stores to it or takes its address.
    keeps_this: bool,
    /// What the owner is known to be allowed to name.
    allowed: &'a RefCell<FxHashSet<Member>>,
}

/// The walk's own progress.
#[derive(Default)]
struct Walk {
    entries: Vec<Option<State>>,
    pending: Pending,
    broken: BTreeMap<u32, Broken>,
}

impl Walk {
    #[inline(always)]
    fn note(&mut self, offset: u32, verdict: Verdict) {
        if let Err(broken) = verdict {
            self.keep(offset, broken);
        }
    }

    #[cold]
    #[inline(never)]
    fn keep(&mut self, offset: u32, broken: Broken) {
        self.broken.entry(offset).or_insert(broken);
    }
}

impl<'a> Checker<'a> {
    fn new(types: &'a TypeSystem, body: &'a Body, allowed: &'a RefCell<FxHashSet<Member>>) -> Self {
        let changes_first = |instruction: &Instruction| {
            [OpCode::Starg, OpCode::Ldarga].contains(&instruction.opcode)
                && matches!(instruction.operand, Operand::Variable(0))
        };
        let keeps_this = !types.is_static(body.method) && !body.instructions.iter().any(changes_first);
        Self { types, body, owner: types.method_owner(body.method), keeps_this, allowed }
    }

    /// Leaves the broken rules in `walk`. `state` is only room to work in.
    fn run(&self, walk: &mut Walk, state: &mut State) {
        walk.entries.clear();
        walk.entries.resize(self.body.blocks.len(), None);
        walk.note(
            0,
            Rule::InitLocals
                .require(self.body.init_locals || self.body.locals.is_empty(), || "the header lacks init".into()),
        );
        self.check_backward_branches(walk);

        let constructs = self.types.is_constructor(self.body.method)
            && self.types.base_type(self.owner).is_ok_and(|base| base.is_some())
            && self.types.is_value_type(self.owner) == Ok(false);
        let constructed = if constructs { Constructed::No } else { Constructed::Yes };
        let start = self.flow_into(walk, 0, &State { stack: Vec::new(), constructed });
        walk.note(0, start);
        self.enter_handlers(walk);
        while let Some(block) = walk.pending.pop() {
            self.check_block(walk, block, state);
        }
    }

    fn offset_of(&self, block: usize) -> u32 {
        self.body.instructions_of(block)[0].offset
    }

    /// No protected block is entered before `this` is constructed, so no handler is either.
    fn enter_handlers(&self, walk: &mut Walk) {
        for scope in self.body.scopes.iter().filter(|scope| scope.part != Part::Protected) {
            let start = scope.blocks.start;
            let Some(stack) = &self.body.blocks[start].stack else { continue };
            let stack = stack.iter().map(|&ty| Value { ty, facts: Facts::default() }).collect();
            let entered = self.flow_into(walk, start, &State { stack, constructed: Constructed::Yes });
            walk.note(self.offset_of(start), entered);
            if let ClauseKind::Catch(caught) = &self.body.clauses[scope.clause].kind {
                walk.note(
                    self.offset_of(start),
                    caught.clone().map_err(Broken::from).and_then(|ty| self.check_type(ty)),
                );
            }
        }
    }

    fn check_backward_branches(&self, walk: &mut Walk) {
        if self.body.blocks.iter().all(|block| block.stack.as_ref().is_none_or(Vec::is_empty)) {
            return;
        }
        let mut is_foreseen = vec![false; self.body.blocks.len() + 1];
        self.body.scopes.iter().for_each(|scope| is_foreseen[scope.blocks.start] = true);
        for (index, block) in self.body.blocks.iter().enumerate() {
            let holds = is_foreseen[index] || block.stack.as_ref().is_none_or(Vec::is_empty);
            walk.note(
                self.offset_of(index),
                Rule::BackwardBranch.require(holds, || "the stack is not empty here".into()),
            );
            self.body.successors(index).for_each(|next| is_foreseen[next] = true);
        }
    }

    fn check_block(&self, walk: &mut Walk, block: usize, state: &mut State) {
        let Some(entry) = &walk.entries[block] else { return };
        state.stack.clone_from(&entry.stack);
        state.constructed = entry.constructed;
        let mut offset = self.offset_of(block);
        walk.note(offset, self.check_depth(state));
        for index in self.body.blocks[block].instructions.clone() {
            let instruction = &self.body.instructions[index];
            offset = instruction.offset;
            if let Operand::Unresolved(error) = &instruction.operand {
                return walk.note(offset, Err(error.clone().into()));
            }
            walk.note(offset, self.check_instruction(block, index, state));
            self.apply(instruction, state);
            walk.note(offset, self.check_depth(state));
        }
        for next in self.body.successors(block) {
            let verdict = self.flow_into(walk, next, state);
            walk.note(offset, verdict);
        }
    }

    fn check_depth(&self, state: &State) -> Verdict {
        let (depth, limit) = (state.stack.len(), self.body.max_stack as usize);
        Rule::MaxStack.require(depth <= limit, || format!("the stack holds {depth} values, and the limit is {limit}"))
    }

    fn apply(&self, instruction: &Instruction, state: &mut State) {
        let first = state.stack.len() - instruction.pops;
        let operands = &state.stack[first..];
        let pushed = instruction.pushes.map(|ty| match (instruction.opcode, state.stack.last()) {
            (OpCode::Dup, Some(&top)) => top,
            _ => Value { ty, facts: self.facts_of_result(instruction, operands, state.constructed) },
        });
        let constructs = matches!((instruction.opcode, &instruction.operand), (OpCode::Call, &Operand::Method(callee))
            if operands.first().is_some_and(|this| this.facts.is_unconstructed) && self.types.is_constructor(callee));
        state.stack.truncate(first);
        state.stack.extend(pushed);
        if constructs {
            state.constructed = Constructed::Yes;
            state.stack.iter_mut().for_each(|value| value.facts.is_unconstructed = false);
        }
    }

    fn facts_of_result(&self, instruction: &Instruction, operands: &[Value], constructed: Constructed) -> Facts {
        let plain = Facts::default();
        let in_heap = Facts { is_in_heap: true, is_read_only: instruction.prefixes.readonly, ..plain };
        match (instruction.opcode, &instruction.operand) {
            (OpCode::Ldarg, Operand::Variable(0)) => {
                Facts { is_this: self.keeps_this, is_unconstructed: constructed != Constructed::Yes, ..plain }
            }
            (OpCode::Ldflda, _) => {
                Facts { is_in_heap: operands[0].ty.is_reference() || operands[0].facts.is_in_heap, ..plain }
            }
            (OpCode::Unbox, _) => Facts { is_read_only: true, ..in_heap },
            // A verified callee returns no other kind of pointer.
            (OpCode::Ldsflda | OpCode::Ldelema | OpCode::Call | OpCode::Callvirt, _) => in_heap,
            _ => plain,
        }
    }

    fn flow_into(&self, walk: &mut Walk, block: usize, state: &State) -> Verdict {
        let Some(slots) = &self.body.blocks[block].stack else { return Ok(()) };
        let known = walk.entries[block].as_ref();
        let value = |(index, &ty): (usize, &StackType)| {
            let facts = state.stack[index].facts;
            Value { ty, facts: known.map_or(facts, |known| known.stack[index].facts.merge(facts)) }
        };
        let agrees = known.is_none_or(|known| known.constructed == state.constructed);
        let constructed = if agrees { state.constructed } else { Constructed::OnSomePaths };
        let merged = State { stack: slots.iter().enumerate().map(value).collect(), constructed };
        if known != Some(&merged) {
            walk.entries[block] = Some(merged);
            walk.pending.insert(block);
        }

        let is_protected = self.body.blocks[block].scope.is_some();
        Rule::Uninitialized.require(!is_protected || state.constructed == Constructed::Yes, || {
            "a protected block is entered before this is constructed".into()
        })?;
        state.stack.iter().zip(slots).try_for_each(|(value, &slot)| {
            Rule::Merge.require(values::merges_into(value.ty, slot), || {
                format!("{} meets a value of another type", self.describe(value.ty))
            })
        })
    }
}
