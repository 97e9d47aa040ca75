//! Definite assignment and reachability over a bound body.
//!
//! One forward walk carries a [`State`]. A loop needs no second look, as its back edge can only add assignments. A
//! backward `goto`, or a call of a local function declared further down, may change what was assumed; the walk then
//! runs again, and only the last run's findings are reported.

mod bits;
mod exprs;
mod slots;
mod state;
mod stmts;

use rustc_hash::{FxHashMap, FxHashSet};
use slots::{Slot, Slots};
use state::State;

use crate::tree::{Body, Function, LabelId, LocalId, Stmt, Variables};
use crate::{Compilation, Member, MethodId, Name, Problem, RefKind, Span, Type, TypeDefKind};

/// Whether control can run off the end of a statement.
pub fn end_is_reachable(stmt: &Stmt) -> bool {
    let variables = Variables::default();
    let mut flow = Flow::new(None, &variables);
    flow.until_stable(|flow| flow.stmt(stmt));
    flow.state.reachable
}

/// Reports what flow analysis finds in a method.
pub(crate) fn check(c: &Compilation, method: MethodId, body: &Body) {
    let def = &c[method];
    let mut flow = Flow::new(Some(c), &body.variables);
    flow.this_is_struct = c[def.owner].kind == TypeDefKind::Struct;
    let constructed = (flow.this_is_struct && def.name == Name::CONSTRUCTOR).then(|| c.self_type(def.owner));
    flow.slots = Slots::new(c, body, constructed);
    flow.until_stable(|flow| {
        flow.function(&body.function, Nesting::Method(method));
    });
    body.variables.mentioned.iter().for_each(|&local| flow.note_read(local));
    flow.report_usage();

    let dialect = c.dialect_of(def.owner);
    for (problem, span, name) in flow.findings {
        let subject = name.map_or_else(
            || c.display_member(Member::Method(c.self_method(method)), dialect),
            |name| c.text(name).to_owned(),
        );
        c.report_all(c.problem(dialect, problem, span.or(def.span), &[&subject]));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Method(MethodId),
    Lambda,
    LocalFunction(MethodId),
}

#[derive(Clone, Copy)]
enum Target {
    Label(LabelId),
    Return,
}

/// A part of a `try` statement that jumps cannot simply leave.
struct Region {
    labels: FxHashSet<LabelId>,
    /// The jumps out of it, which run the `finally` first.
    exits: Vec<(Target, State, Span)>,
}

/// What a call of a local function does to the variables around it.
#[derive(Clone, Default, PartialEq)]
struct Effects {
    reads: Vec<Slot>,
    writes: State,
}

/// What belongs to the function being walked.
#[derive(Default)]
struct Frame {
    /// How many functions are around it.
    depth: u32,
    regions: Vec<Region>,
    returns: Vec<(State, Span)>,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    /// The depth of the function that declares it.
    depth: u32,
    declared: bool,
    read: bool,
    written: bool,
    caught: bool,
    captured: bool,
    /// Where its address is taken.
    address: Option<Span>,
}

struct Flow<'a> {
    /// `None` when only reachability is wanted.
    c: Option<&'a Compilation<'a>>,
    variables: &'a Variables,
    slots: Slots,
    this_is_struct: bool,
    state: State,
    frame: Frame,
    /// The state in which jumps reach each label, and whether this run has passed it.
    labels: FxHashMap<LabelId, (State, bool)>,
    effects: FxHashMap<MethodId, Effects>,
    /// The depth of the innermost local function, and the outer variables that it reads before assigning them.
    local_function: Option<(u32, Vec<Slot>)>,
    usage: Vec<Usage>,
    findings: Vec<(Problem, Span, Option<Name>)>,
    warned_unreachable: bool,
    saw_error: bool,
    /// The labels whose state changed after this run had passed them.
    stale_labels: Vec<LabelId>,
    effects_changed: bool,
}

/// Effects of mutually recursive local functions settle in fewer runs than this, or are left conservative.
const MAX_EFFECT_RUNS: u32 = 32;

impl<'a> Flow<'a> {
    fn new(c: Option<&'a Compilation<'a>>, variables: &'a Variables) -> Flow<'a> {
        Flow {
            c,
            variables,
            slots: Slots::default(),
            this_is_struct: false,
            state: State::default(),
            frame: Frame::default(),
            labels: FxHashMap::default(),
            effects: FxHashMap::default(),
            local_function: None,
            usage: vec![Usage::default(); variables.locals.len()],
            findings: Vec::new(),
            warned_unreachable: false,
            saw_error: false,
            stale_labels: Vec::new(),
            effects_changed: false,
        }
    }

    fn until_stable(&mut self, walk: impl Fn(&mut Self)) {
        for run in 1.. {
            self.findings.clear();
            self.labels.values_mut().for_each(|(_, passed)| *passed = false);
            self.stale_labels.clear();
            (self.state, self.effects_changed) = (State::default(), false);
            walk(self);
            if self.effects_changed && run < MAX_EFFECT_RUNS {
                self.labels.clear();
            } else if self.stale_labels.is_empty() {
                break;
            }
        }
    }

    fn find(&mut self, problem: Problem, span: Span, name: Option<Name>) {
        self.findings.push((problem, span, name));
    }

    /// Walks a function from the current state, and gives the state at its exits.
    fn function(&mut self, function: &Function, nesting: Nesting) -> State {
        let depth = if let Nesting::Method(_) = nesting { 0 } else { self.frame.depth + 1 };
        let outer = std::mem::replace(&mut self.frame, Frame { depth, ..Frame::default() });
        self.state.reachable = true;
        for &param in &function.params {
            self.declare(&[param]);
            if self.variables.locals.get(param.0 as usize).is_some_and(|local| local.ref_kind != RefKind::Out) {
                self.assign_local(param);
            }
            self.note_read(param);
        }
        self.stmt(&function.body);
        if self.state.reachable
            && function.yields.is_none()
            && !matches!(function.return_type, Type::VOID | Type::ERROR)
        {
            match (nesting, self.c) {
                (Nesting::Lambda, _) => self.find(Problem::LambdaMissingReturn, function.span, None),
                (Nesting::LocalFunction(id), Some(c)) => {
                    self.find(Problem::MissingReturn, function.span, Some(c[id].name))
                }
                _ => self.find(Problem::MissingReturn, function.span, None),
            }
        }
        self.jump(Target::Return, function.span);
        let mut exit = State::unreachable();
        for (state, span) in std::mem::replace(&mut self.frame, outer).returns {
            self.check_exit(function, &state, span.or(function.span), depth == 0);
            exit.join(&state);
        }
        exit
    }

    fn check_exit(&mut self, function: &Function, state: &State, span: Span, is_method: bool) {
        for &param in &function.params {
            if self.slots.of_local(param).is_some_and(|slot| !self.is_assigned(state, slot)) {
                self.find(Problem::OutParamUnassignedAtExit, span, Some(self.variables[param].name));
            }
        }
        if let (true, Some(this), Some(c)) = (is_method, self.slots.this, self.c) {
            let unassigned: Vec<_> =
                self.slots.fields(this).filter(|&(_, slot)| !self.is_assigned(state, slot)).collect();
            unassigned
                .into_iter()
                .for_each(|(field, _)| self.find(Problem::FieldUnassignedAtExit, span, Some(c[field].name)));
        }
    }

    fn local_function(&mut self, id: MethodId, function: &Function) {
        let before = std::mem::take(&mut self.state);
        let outer = self.local_function.replace((self.frame.depth + 1, Vec::new()));
        let exit = self.function(function, Nesting::LocalFunction(id));
        let reads = std::mem::replace(&mut self.local_function, outer).map(|(_, reads)| reads).unwrap_or_default();
        let writes = if function.yields.is_some() { State::default() } else { State { reachable: true, ..exit } };
        let effects = Effects { reads, writes };
        self.effects_changed |= self.effects.insert(id, effects.clone()) != Some(effects);
        self.state = before;
    }

    fn declare(&mut self, locals: &[LocalId]) {
        for local in locals {
            if let Some(usage) = self.usage.get_mut(local.0 as usize) {
                (usage.depth, usage.declared) = (self.frame.depth, true);
            }
        }
    }

    fn note_read(&mut self, local: LocalId) {
        if let Some(usage) = self.usage.get_mut(local.0 as usize) {
            usage.read = true;
        }
    }

    fn report_usage(&mut self) {
        if self.saw_error {
            return;
        }
        for (usage, local) in self.usage.iter().zip(&self.variables.locals) {
            if let Some(span) = usage.address.filter(|_| usage.captured) {
                self.findings.push((Problem::CapturedAddress, span, Some(local.name)));
            }
            if usage.declared && !usage.read && local.name != Name::EMPTY && !local.span.is_none() {
                let problem = match usage {
                    Usage { written: true, .. } => Problem::UnreadLocal,
                    Usage { caught: true, .. } => Problem::UnusedCatchVariable,
                    _ => Problem::UnusedLocal,
                };
                self.findings.push((problem, local.span, Some(local.name)));
            }
        }
    }
}
