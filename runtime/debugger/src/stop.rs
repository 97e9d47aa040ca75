//! The stopped program, as an interface asks about it. All answers are plain data; ids last until the program goes on.

use std::ops::Range;

use ferrule_metadata::{Bytes, MethodDefId};
use ferrule_vm::debug::{Inspector, StackFrame, ThreadStack, Value};

use crate::call_tree::CallTree;
use crate::display::Style;
use crate::expression::Evaluator;
use crate::members::{self, Member, Operand};
use crate::stepping::{Plan, Site, Step};
use crate::symbols::{Modules, Visibility};
use crate::variables::THIS;
use crate::{Fault, Motion, Position, Result, names};

/// A frame of one of the threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameId(pub usize);

/// Something that has parts: a value, or the variables of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueId(pub usize);

/// A thread that is in managed code.
#[derive(Clone, Debug)]
pub struct Thread {
    pub number: u32,
    pub name: Option<String>,
    /// The ids of its frames, innermost first.
    pub frames: Range<usize>,
    /// The frame to show first: the innermost with source, or else of the program.
    pub focus: FrameId,
}

/// A call that has not returned.
#[derive(Clone, Debug)]
pub struct Frame {
    pub id: FrameId,
    /// The simple name of the assembly.
    pub assembly: String,
    pub class: String,
    pub method: String,
    /// The IL offset.
    pub offset: u32,
    pub position: Option<Position>,
    /// It is the program's, not the library's, so it has variables.
    pub is_program: bool,
}

/// A variable, a part of a value, or the outcome of an expression.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// One line. If the value cannot be had, the reason in angle brackets.
    pub value: String,
    pub type_name: String,
    pub parts: Option<ValueId>,
    /// How many parts there are, if they are the items of an array or a collection.
    pub items: Option<u32>,
}

/// The IL of a frame's method.
pub struct Code {
    /// The file of the module.
    pub module: Bytes,
    pub method: MethodDefId,
    /// The offset at which each statement starts.
    pub statements: Vec<(u32, Position)>,
}

#[derive(Clone, Copy)]
enum Whole<'a> {
    Locals,
    Statics,
    Value(Value<'a>),
}

/// The program while it is stopped.
pub struct Stop<'a> {
    inspector: &'a Inspector<'a>,
    modules: &'a Modules,
    threads: Vec<Thread>,
    frames: Vec<StackFrame<'a>>,
    exception: Option<Value<'a>>,
    /// The instructions that the stopped thread runs before its next probe.
    ahead: u32,
    wholes: Vec<(FrameId, Whole<'a>)>,
    /// Whether integers are shown in base 16.
    pub hexadecimal: bool,
}

impl<'a> Stop<'a> {
    pub(crate) fn new(
        inspector: &'a Inspector<'a>,
        modules: &'a Modules,
        mut stacks: Vec<ThreadStack<'a>>,
        exception: Option<Value<'a>>,
        ahead: u32,
    ) -> Stop<'a> {
        let (mut threads, mut frames) = (Vec::new(), Vec::new());
        let symbols = |frame: &StackFrame| Site::of(inspector.types(), modules, frame).map(|site| site.method);
        stacks.sort_by_key(|stack| stack.number);
        for ThreadStack { number, name, frames: all } in stacks {
            let start = frames.len();
            frames.extend(all.iter().filter(|it| symbols(it).is_none_or(|it| it.visibility != Visibility::Hidden)));
            if frames.len() == start {
                frames.extend(all.last());
            }
            let find = |test: &dyn Fn(&StackFrame) -> bool| (start..frames.len()).find(|&index| test(&frames[index]));
            // A thread that stopped in the program's own code is shown there, with source or without.
            let at_probe = find(&|frame| frame.is_debugged).filter(|&index| index == start && exception.is_none());
            let with_source = || find(&|frame| symbols(frame).is_some_and(|method| method.has_source()));
            let focus = at_probe.or_else(with_source).or_else(|| find(&|frame| frame.is_debugged)).unwrap_or(start);
            threads.push(Thread { number, name, frames: start..frames.len(), focus: FrameId(focus) });
        }
        Stop { inspector, modules, threads, frames, exception, ahead, wholes: Vec::new(), hexadecimal: false }
    }

    /// By rising number.
    pub fn threads(&self) -> &[Thread] {
        &self.threads
    }

    /// The thread with a number.
    pub fn thread(&self, number: u32) -> Result<&Thread> {
        let thread = self.threads.iter().find(|thread| thread.number == number);
        thread.ok_or_else(|| Fault::new(format!("there is no thread {number}")))
    }

    /// The thread that stopped. After a pause that found all waiting, it is the first that is in the program's code.
    pub fn current_thread(&self) -> Result<&Thread> {
        let in_program = self.threads.iter().find(|thread| self.frames[thread.focus.0].is_debugged);
        let stopped = self.threads.iter().find(|thread| Some(thread.number) == self.stopped_thread());
        stopped.or(in_program).or(self.threads.first()).ok_or_else(|| Fault::new("no thread is in managed code"))
    }

    /// A pause may be made from a thread that is not the program's.
    fn stopped_thread(&self) -> Option<u32> {
        self.inspector.frames().next().map(|_| self.inspector.thread_number())
    }

    fn stack_frame(&self, id: FrameId) -> Result<&StackFrame<'a>> {
        self.frames.get(id.0).ok_or_else(|| Fault::new("there is no such frame"))
    }

    fn evaluator(&self, id: FrameId) -> Result<Evaluator<'a, 'a>> {
        Ok(Evaluator::in_frame(self.inspector, self.modules, *self.stack_frame(id)?, self.exception))
    }

    /// Describes a frame.
    pub fn frame(&self, id: FrameId) -> Result<Frame> {
        let (types, frame) = (self.inspector.types(), self.stack_frame(id)?);
        let (class, method) = names::method(types, frame.method);
        let assembly = types.module_assembly(types.type_module(types.method_owner(frame.method)));
        let row = types.method_row(frame.method);
        let position = row.and_then(|(module, row)| self.modules.get(module)?.position_at(row, frame.offset));
        let assembly = types.assembly_name(assembly).name.clone();
        Ok(Frame { id, assembly, class, method, offset: frame.offset, position, is_program: frame.is_debugged })
    }

    /// Where the IL of a frame is.
    pub fn code(&self, id: FrameId) -> Result<Code> {
        let types = self.inspector.types();
        let row = types.method_row(self.stack_frame(id)?.method);
        let (module, method) =
            row.ok_or_else(|| Fault::new("the method was made while the program ran, and has no file"))?;
        let statements = self.modules.get(module).map(|symbols| {
            symbols.method(method).points.iter().filter_map(|it| Some((it.offset, symbols.position(it)?))).collect()
        });
        Ok(Code { module: types.metadata(module).bytes().clone(), method, statements: statements.unwrap_or_default() })
    }

    /// The class and the message of the exception that the program stopped at.
    pub fn exception(&self) -> Option<(String, String)> {
        let (exception, evaluator) = (self.exception?, self.evaluator(FrameId(0)).ok()?);
        let message = evaluator.exception_message(exception).unwrap_or_else(|| evaluator.plain_text(exception));
        Some((names::class(self.inspector.types(), exception.ty()), message))
    }

    /// The arguments of a frame but `this`, each in few words.
    pub fn arguments(&mut self, frame: FrameId) -> Result<Vec<Variable>> {
        let evaluator = self.evaluator(frame)?;
        let variables = evaluator.variables()?;
        let arguments = variables.all[..variables.arguments].iter().filter(|argument| argument.name != THIS);
        Ok(arguments.map(|argument| self.describe(frame, &evaluator, argument, true)).collect())
    }

    /// That whose [`Stop::parts`] are the arguments and locals of a frame.
    pub fn locals(&mut self, frame: FrameId) -> ValueId {
        self.remember(frame, Whole::Locals)
    }

    /// That whose parts are the static fields of a frame's class, if it has any.
    pub fn statics(&mut self, frame: FrameId) -> Result<Option<ValueId>> {
        let types = self.inspector.types();
        let class = names::user_class(types, types.method_owner(self.stack_frame(frame)?.method));
        let has_statics = members::static_fields(types, class).next().is_some();
        Ok(has_statics.then(|| self.remember(frame, Whole::Statics)))
    }

    fn remember(&mut self, frame: FrameId, whole: Whole<'a>) -> ValueId {
        self.wholes.push((frame, whole));
        ValueId(self.wholes.len() - 1)
    }

    /// The parts of something. Of items, only those in the range are given.
    pub fn parts(&mut self, id: ValueId, items: Range<u32>) -> Result<Vec<Variable>> {
        let (frame, members) = self.members(id, items)?;
        let evaluator = self.evaluator(frame)?;
        Ok(members.iter().map(|member| self.describe(frame, &evaluator, member, false)).collect())
    }

    fn members(&self, id: ValueId, items: Range<u32>) -> Result<(FrameId, Vec<Member<'a>>)> {
        let &(frame, whole) = self.wholes.get(id.0).ok_or_else(|| Fault::new("there is no such value"))?;
        let (inspector, types, stack_frame) = (self.inspector, self.inspector.types(), self.stack_frame(frame)?);
        let members = match whole {
            Whole::Locals => {
                let exception =
                    self.exception.filter(|_| self.current_thread().is_ok_and(|it| it.frames.contains(&frame.0)));
                let exception =
                    exception.map(|it| Member { name: "$exception".into(), operand: Ok(Operand::Value(it)) });
                exception.into_iter().chain(self.evaluator(frame)?.variables()?.all.iter().cloned()).collect()
            }
            Whole::Statics => members::statics(
                inspector,
                stack_frame,
                names::user_class(types, types.method_owner(stack_frame.method)),
            ),
            Whole::Value(value) if members::item_count(inspector, value).is_some() => {
                members::items(inspector, value, items)?
            }
            Whole::Value(value) => members::fields(inspector, value),
        };
        Ok((frame, members))
    }

    /// Evaluates an expression. A property or method that it names is called, with all other threads held.
    pub fn evaluate(&mut self, frame: FrameId, expression: &str) -> Result<Variable> {
        let evaluator = self.evaluator(frame)?;
        let member = Member { name: expression.trim().into(), operand: Ok(evaluator.evaluate(expression)?) };
        Ok(self.describe(frame, &evaluator, &member, false))
    }

    /// Gives a variable, field, element or property the value of an expression.
    pub fn assign(&mut self, frame: FrameId, target: &str, value: &str) -> Result<Variable> {
        let evaluator = self.evaluator(frame)?;
        let member = Member { name: target.trim().into(), operand: Ok(evaluator.assign(target, value)?) };
        Ok(self.describe(frame, &evaluator, &member, false))
    }

    /// The same for one of the [`Stop::parts`] of something, by its name.
    pub fn assign_part(&mut self, id: ValueId, name: &str, value: &str) -> Result<Variable> {
        let &(frame, whole) = self.wholes.get(id.0).ok_or_else(|| Fault::new("there is no such value"))?;
        let evaluator = self.evaluator(frame)?;
        let member = match whole {
            Whole::Value(row) if name.starts_with('[') => {
                Member { name: name.into(), operand: Ok(evaluator.assign_item(row, name, value)?) }
            }
            _ => {
                let member = self.members(id, 0..0)?.1.into_iter().find(|member| member.name == name);
                let member = member.ok_or_else(|| Fault::new(format!("there is no '{name}' here")))?;
                evaluator.store(member.get()?, value).map(|()| member)?
            }
        };
        Ok(self.describe(frame, &evaluator, &member, false))
    }

    fn describe(
        &mut self,
        frame: FrameId,
        evaluator: &Evaluator<'a, '_>,
        member: &Member<'a>,
        nested: bool,
    ) -> Variable {
        let (inspector, types, name) = (self.inspector, self.inspector.types(), member.name.clone());
        let read = member.get().and_then(|operand| Ok((operand, inspector.lift(operand.read(inspector)?)?)));
        let (ty, value) = match read {
            Ok((Operand::Place(place), value @ Value::Null)) => (place.ty(), value),
            Ok((_, value)) => (value.ty(), value),
            Err(fault) => {
                return Variable {
                    name,
                    value: format!("<{fault}>"),
                    type_name: String::new(),
                    parts: None,
                    items: None,
                };
            }
        };
        let items = members::item_count(inspector, value);
        // The fields of the library's own classes are no business of its users, but for an exception's.
        let is_opaque = members::is_library(types, ty)
            && types.type_arguments(ty).is_empty()
            && evaluator.exception_message(value).is_none();
        let has_parts =
            items.map_or_else(|| !is_opaque && !members::fields(inspector, value).is_empty(), |count| count > 0);
        let parts = has_parts.then(|| self.remember(frame, Whole::Value(value)));
        let value = evaluator.show(value, Style { hexadecimal: self.hexadecimal, nested });
        Variable { name, value, type_name: names::of_type(types, ty), parts, items }
    }

    /// A step goes from the given frame, or the nearest of the program's above it.
    pub(crate) fn plan(&self, motion: Motion, frame: Option<FrameId>) -> Result<Option<Plan>> {
        if motion == Motion::Go {
            return Ok(None);
        }
        let (types, id) = (self.inspector.types(), frame.map_or_else(|| self.current_thread().map(|it| it.focus), Ok)?);
        let thread = self.threads.iter().find(|thread| thread.frames.contains(&id.0));
        let thread = thread.ok_or_else(|| Fault::new("there is no such frame"))?;
        let mut sites = self.frames[id.0..thread.frames.end].iter().filter_map(|it| Site::of(types, self.modules, it));
        let site = sites.next().ok_or_else(|| Fault::new("the thread is not in the program's code"))?;
        if motion == Motion::Trace {
            let is_stopped_here = id.0 == thread.frames.start && Some(thread.number) == self.stopped_thread();
            let tree = CallTree::new(types, thread.number, &site.frame, if is_stopped_here { self.ahead } else { 0 });
            return Ok(Some(Plan::Trace(Box::new(tree))));
        }
        let callers = sites.map(|site| site.definition).chain([site.definition]).collect();
        Ok(Some(Plan::Step(Step::new(motion, thread.number, &site, callers))))
    }
}
