//! Where a step ends.
//!
//! A step is by line. It never ends in code that has no source or that an attribute hides, unless it began in a method
//! without source: there it is by IL instruction.

use std::sync::Arc;

use ferrule_metadata::DocumentId;
use ferrule_types::TypeSystem;
use ferrule_vm::debug::{Definition, Inspector, StackFrame, Watch};
use rustc_hash::FxHashSet;

use crate::Reason;
use crate::call_tree::CallTree;
use crate::symbols::{MethodSymbols, Modules, Visibility};

/// How a stopped program goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Until something stops it.
    Go,
    /// To the next line, which may be in a method that is called.
    Into,
    /// To the next line of this frame or of a caller.
    Over,
    /// To a caller.
    Out,
    /// To the return of this frame, counting calls and instructions.
    Trace,
}

/// What the running program is watched for.
pub enum Plan {
    /// The first statement of the entry point.
    Entry(Definition),
    Step(Step),
    Trace(Box<CallTree>),
}

pub struct Step {
    motion: Motion,
    thread: u32,
    /// The frame that the step is in, and the offset and line of the statement that it is leaving.
    method: Definition,
    height: usize,
    statement: Option<(u32, Line)>,
    by_instruction: bool,
    /// The methods on the thread's stack. Only these have to be watched, unless calls are entered.
    callers: FxHashSet<Definition>,
}

type Line = (DocumentId, u32);

/// A frame of the program, with what is known of its method.
pub struct Site<'a> {
    pub frame: StackFrame<'a>,
    pub definition: Definition,
    pub method: Arc<MethodSymbols>,
}

impl<'a> Site<'a> {
    pub fn of(types: &TypeSystem, modules: &Modules, frame: &StackFrame<'a>) -> Option<Site<'a>> {
        let definition = types.method_row(frame.method).filter(|_| frame.is_debugged)?;
        Some(Site { frame: *frame, definition, method: modules.method(definition)? })
    }

    /// The offset and line of the statement that the frame is in, unless the compiler added this code.
    fn statement(&self) -> Option<(u32, Line)> {
        let point = self.method.point_at(self.frame.offset)?;
        Some((point.offset, (point.document, point.range.as_ref()?.start.0)))
    }

    /// Whether the frame is at the start of a statement.
    pub fn is_statement(&self) -> bool {
        self.statement().is_some_and(|(start, _)| start == self.frame.offset)
    }
}

impl Plan {
    pub fn watch(&self) -> Watch {
        match self {
            Plan::Step(step) if step.motion != Motion::Into => Watch::Methods(step.callers.clone()),
            _ => Watch::Everything,
        }
    }

    /// Follows a thread to a probe with `length` instructions behind it. Gives a reason if the plan ends here.
    pub fn advance<'a>(
        &mut self,
        inspector: &'a Inspector<'a>,
        modules: &Modules,
        site: &Site<'a>,
        length: u32,
    ) -> Option<Reason> {
        match self {
            Plan::Entry(entry) => is_entry(modules, *entry, site).then_some(Reason::Entry),
            Plan::Step(step) => {
                (step.thread == inspector.thread_number() && step.ends_at(site)).then_some(Reason::Step)
            }
            Plan::Trace(tree) => tree.advance(inspector, &site.frame, length).then_some(Reason::Step),
        }
    }
}

/// An entry point that the compiler wrote, as for an `async Main`, is passed through to the first line of the user's.
fn is_entry(modules: &Modules, entry: Definition, site: &Site) -> bool {
    let has_pdb = modules.get(entry.0).is_some_and(|module| module.has_source());
    match modules.method(entry) {
        Some(main) if main.has_source() => site.definition == entry && site.is_statement(),
        Some(_) if has_pdb => site.is_statement(),
        _ => site.definition == entry,
    }
}

impl Step {
    pub fn new(motion: Motion, thread: u32, site: &Site, callers: FxHashSet<Definition>) -> Step {
        let (method, height, statement) = (site.definition, site.frame.height, site.statement());
        Step { motion, thread, method, height, statement, by_instruction: !site.method.has_source(), callers }
    }

    fn ends_at(&mut self, site: &Site) -> bool {
        let is_shown = site.method.visibility == Visibility::Shown;
        let is_bare = self.by_instruction && !site.method.has_source();
        if site.frame.height > self.height {
            // Back in a caller. Where that is no place to stop, the step goes on from there.
            (self.method, self.height, self.statement) = (site.definition, site.frame.height, None);
            if self.motion == Motion::Out {
                self.motion = Motion::Over;
            }
            return is_shown && (is_bare || site.statement().is_some());
        }
        let is_inside = site.frame.height < self.height;
        if !is_shown || self.motion == Motion::Out || (is_inside && self.motion != Motion::Into) {
            return false;
        }
        let is_same_frame = !is_inside && site.definition == self.method;
        // A loop may come back to the very statement, which counts as the next line.
        let is_same_line =
            self.statement.zip(site.statement()).is_some_and(|(left, here)| left.1 == here.1 && left.0 != here.0);
        is_bare || (site.is_statement() && !(is_same_frame && is_same_line))
    }
}
