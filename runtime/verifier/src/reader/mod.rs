//! The one IL reader: blocks, protected regions, resolved tokens, and the type of every stack slot.
//!
//! It accepts any *correct* IL (III.1.7), verifiable or not. A token that does not resolve is no error here: its
//! instruction gets [`Operand::Unresolved`] and ends its block, as it will throw when reached.

mod decode;
mod effects;
mod flow;
mod scopes;
mod stack;

pub use scopes::{Part, Scope, Transfer};
pub use stack::StackType;

pub(crate) use flow::Pending;

use ferrule_metadata::OpCode;
use ferrule_types::{Error, ErrorKind, FieldId, Local, MethodId, Signature, TypeId, TypeSystem};
use std::ops::Range;

/// A method body, read and typed. Blocks are in the order of their offsets, and are named by index.
#[derive(Debug)]
pub struct Body {
    pub method: MethodId,
    /// The types of the arguments, `this` first.
    pub arguments: Vec<TypeId>,
    pub locals: Vec<Local>,
    pub result: TypeId,
    pub init_locals: bool,
    pub max_stack: u32,
    pub code_size: u32,
    pub instructions: Vec<Instruction>,
    pub blocks: Vec<Block>,
    pub clauses: Vec<Clause>,
    /// Outer scopes come before inner ones.
    pub scopes: Vec<Scope>,
}

/// A run of instructions that is entered only at its start.
#[derive(Debug)]
pub struct Block {
    /// A range of [`Body::instructions`].
    pub instructions: Range<usize>,
    /// The stack on entry; `None` if the block is never reached.
    pub stack: Option<Vec<StackType>>,
    /// The innermost of [`Body::scopes`] around the block.
    pub scope: Option<usize>,
}

/// An exception clause, over ranges of blocks.
#[derive(Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    pub protected: Range<usize>,
    pub handler: Range<usize>,
}

/// When a handler runs.
#[derive(Debug)]
pub enum ClauseKind {
    Catch(Result<TypeId, Error>),
    /// The filter starts at this block, and ends where the handler starts.
    Filter(usize),
    Finally,
    Fault,
}

/// An instruction with its prefixes, in its most general form: `ldarg.0` is `ldarg 0`, `br.s` is `br`, and
/// `ldind.i4`, `stind.i4`, `ldelem.i4` and `stelem.i4` are `ldobj`, `stobj`, `ldelem` and `stelem` of `int32`. The
/// `.ref` forms keep their opcodes, and have `System.Object` as their operand.
#[derive(Debug)]
pub struct Instruction {
    /// Where the first prefix, or else the opcode, lies.
    pub offset: u32,
    pub opcode: OpCode,
    pub operand: Operand,
    pub prefixes: Prefixes,
    /// How many values it takes from the stack: none for `dup`, and all for `leave` and `endfinally`.
    pub pops: usize,
    pub pushes: Option<StackType>,
}

/// The prefixes of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prefixes {
    pub constrained: Option<TypeId>,
    pub tail: bool,
    pub volatile: bool,
    pub unaligned: bool,
    pub readonly: bool,
    /// `no.`, which allows checks to be left out.
    pub unchecked: bool,
}

/// An inline operand, with tokens resolved and offsets turned into blocks.
#[derive(Debug)]
pub enum Operand {
    None,
    Integer(i64),
    Single(f32),
    Double(f64),
    Variable(usize),
    Target(usize),
    Type(TypeId),
    Field(FieldId),
    Method(MethodId),
    /// What any `conv` opcode does. `unsigned` is its `.un` suffix.
    Conversion {
        target: TypeId,
        checked: bool,
        unsigned: bool,
    },
    // Those that own memory come last, so that one comparison rules them out.
    Switch(Box<[usize]>),
    String(Box<[u16]>),
    /// A method with a variable argument list, and the signature of this call.
    VarArgCall(MethodId, Box<Signature>),
    Signature(Box<Signature>),
    Unresolved(Error),
}

/// Why a body cannot be read.
#[derive(Clone, Debug)]
pub struct ReadError {
    pub offset: u32,
    /// `InvalidProgram` for malformed IL; any other kind when the method's own signature or locals do not load.
    pub error: Error,
}

impl Body {
    /// Reads a body. Where references of two types meet on the stack, the slot's type is `System.Object`.
    pub fn read(types: &TypeSystem, method: MethodId) -> Result<Body, ReadError> {
        Self::read_merging(types, method, &|_, _| TypeId::OBJECT)
    }

    /// Reads a body, with `merge` giving the closest common supertype of two reference types (III.1.8.1.3).
    pub fn read_merging(
        types: &TypeSystem,
        method: MethodId,
        merge: &dyn Fn(TypeId, TypeId) -> TypeId,
    ) -> Result<Body, ReadError> {
        let mut body = decode::decode(types, method)?;
        if !body.clauses.is_empty() {
            scopes::nest(&mut body)?;
        }
        flow::find_stacks(types, &mut body, merge)?;
        Ok(body)
    }

    /// The instructions of a block.
    #[inline]
    pub fn instructions_of(&self, block: usize) -> &[Instruction] {
        &self.instructions[self.blocks[block].instructions.clone()]
    }

    /// Where a block's last instruction may go, leaving aside exceptions and `finally` handlers.
    #[inline]
    pub fn successors(&self, block: usize) -> impl Iterator<Item = usize> {
        let last = &self.instructions[self.blocks[block].instructions.end - 1];
        let targets = match &last.operand {
            Operand::Target(target) => std::slice::from_ref(target),
            Operand::Switch(targets) => targets,
            _ => &[],
        };
        targets.iter().copied().chain(last.opcode.falls_through().then_some(block + 1))
    }
}

impl Instruction {
    const BLANK: Instruction = Instruction {
        offset: 0,
        opcode: OpCode::Nop,
        operand: Operand::None,
        prefixes: Prefixes {
            constrained: None,
            tail: false,
            volatile: false,
            unaligned: false,
            readonly: false,
            unchecked: false,
        },
        pops: 0,
        pushes: None,
    };

    /// Applies the instruction to the stack that it was typed with.
    #[inline]
    pub fn apply(&self, stack: &mut Vec<StackType>) {
        stack.truncate(stack.len() - self.pops);
        stack.extend(self.pushes);
    }
}

#[cold]
fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidProgram, message.into())
}

#[cold]
fn invalid_at(offset: u32, message: impl Into<String>) -> ReadError {
    ReadError { offset, error: invalid(message) }
}
