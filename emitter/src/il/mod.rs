//! Builds the IL of one method. The builder owns labels, stack depth, branch sizes and exception regions.
//!
//! Tokens stay symbolic (the type `T`) until [`Code::resolve`], so bodies can be built in parallel and numbered in order.

mod layout;

use ferrule_metadata::{BlobWriter, Flow, OpCode};

pub use layout::{Code, Offsets};

/// A place to branch to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(u32);

/// A place in the code, whose offset [`Offsets::of`] gives once branches have their sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    block: u32,
    offset: u32,
}

/// When a handler runs.
#[derive(Clone, Debug)]
pub enum Handler<T> {
    /// For exceptions of a type. The exception is on the stack.
    Catch(T),
    /// When a filter accepts. The filter's code comes first, up to [`IlBuilder::end_filter`].
    Filter,
    /// However the protected code is left.
    Finally,
    /// For any exception, which then goes on.
    Fault,
}

/// A run of instructions with one way out. Branches are kept out of the bytes until their sizes are known.
struct Block {
    /// Where the instructions start in `IlBuilder::bytes`; they end where the next block's start.
    start: u32,
    region: u32,
    exit: Exit,
}

impl Block {
    const ENTRY: Block = Block { start: 0, region: 0, exit: Exit::FallThrough };
}

enum Exit {
    FallThrough,
    Stop,
    Jump(OpCode, Label),
    Switch(Box<[Label]>),
}

#[derive(Clone, Copy)]
struct LabelState {
    block: Option<u32>,
    /// The depth of the stack at the last branch to it, or else where it was made.
    depth: i32,
}

/// An exception clause, in blocks.
struct BlockClause<T> {
    handler: Handler<T>,
    try_start: u32,
    try_end: u32,
    /// The start of the filter, if there is one, and otherwise that of the handler.
    entry: u32,
    handler_start: u32,
    handler_end: u32,
}

struct OpenTry<T> {
    outer_region: u32,
    start: u32,
    end: Option<u32>,
    after: Label,
    clause: Option<BlockClause<T>>,
}

/// The IL of one method under construction. Code that cannot be reached is dropped at the end.
pub struct IlBuilder<T> {
    bytes: Vec<u8>,
    tokens: Vec<(u32, T)>,
    blocks: Vec<Block>,
    labels: Vec<LabelState>,
    clauses: Vec<BlockClause<T>>,
    open: Vec<OpenTry<T>>,
    region: u32,
    depth: i32,
    max_depth: i32,
}

impl<T> Default for IlBuilder<T> {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            tokens: Vec::new(),
            blocks: vec![Block::ENTRY],
            labels: Vec::new(),
            clauses: Vec::new(),
            open: Vec::new(),
            region: 0,
            depth: 0,
            max_depth: 0,
        }
    }
}

impl<T> IlBuilder<T> {
    /// Emits an instruction that has no operand. `ret` pops whatever is on the stack.
    pub fn op(&mut self, opcode: OpCode) {
        opcode.write(&mut self.bytes);
        self.adjust(opcode.pops().map_or(self.depth, i32::from), opcode.pushes().map_or(0, i32::from));
        if matches!(opcode.flow(), Flow::Return | Flow::Throw) {
            self.end_block(Exit::Stop);
        }
    }

    /// Emits an instruction that has a token and is not a call.
    pub fn token(&mut self, opcode: OpCode, token: T) {
        self.call(opcode, token, opcode.pops().map_or(0, usize::from), opcode.pushes() == Some(1));
    }

    /// Emits `call`, `callvirt`, `calli` or `newobj`, which pops so many values, `this` included.
    pub fn call(&mut self, opcode: OpCode, token: T, pops: usize, pushes: bool) {
        opcode.write(&mut self.bytes);
        self.tokens.push((self.bytes.len() as u32, token));
        self.bytes.put_u32(0);
        self.adjust(pops as i32, pushes.into());
    }

    /// Emits `ldarg`, `ldarga`, `starg`, `ldloc`, `ldloca` or `stloc` in its shortest form.
    pub fn variable(&mut self, opcode: OpCode, index: u16) {
        use OpCode::*;
        let numbered: &[OpCode] = match opcode {
            Ldarg => &[Ldarg0, Ldarg1, Ldarg2, Ldarg3],
            Ldloc => &[Ldloc0, Ldloc1, Ldloc2, Ldloc3],
            Stloc => &[Stloc0, Stloc1, Stloc2, Stloc3],
            _ => &[],
        };
        match (numbered.get(usize::from(index)), u8::try_from(index)) {
            (Some(&numbered), _) => self.op(numbered),
            (None, Ok(short)) => self.with_operand(opcode.short_form(), &[short]),
            (None, Err(_)) => self.with_operand(opcode, &index.to_le_bytes()),
        }
    }

    /// Pushes a 32-bit integer.
    pub fn int(&mut self, value: i32) {
        use OpCode::*;
        const SMALL: [OpCode; 10] = [LdcI4M1, LdcI40, LdcI41, LdcI42, LdcI43, LdcI44, LdcI45, LdcI46, LdcI47, LdcI48];
        match value {
            -1..=8 => self.op(SMALL[(value + 1) as usize]),
            -128..=127 => self.with_operand(LdcI4S, &[value as u8]),
            _ => self.with_operand(LdcI4, &value.to_le_bytes()),
        }
    }

    /// Pushes a 64-bit integer.
    pub fn long(&mut self, value: i64) {
        match i32::try_from(value) {
            Ok(small) => {
                self.int(small);
                self.op(OpCode::ConvI8);
            }
            Err(_) => self.with_operand(OpCode::LdcI8, &value.to_le_bytes()),
        }
    }

    /// Pushes a 32-bit float.
    pub fn float(&mut self, value: f32) {
        self.with_operand(OpCode::LdcR4, &value.to_le_bytes());
    }

    /// Pushes a 64-bit float.
    pub fn double(&mut self, value: f64) {
        self.with_operand(OpCode::LdcR8, &value.to_le_bytes());
    }

    /// Makes a label, to be placed by [`mark`](Self::mark).
    pub fn label(&mut self) -> Label {
        self.labels.push(LabelState { block: None, depth: self.depth });
        Label(self.labels.len() as u32 - 1)
    }

    /// Places a label here. The stack gets the depth that earlier branches to it had, or else its depth when made.
    pub fn mark(&mut self, label: Label) {
        self.end_block(Exit::FallThrough);
        let state = &mut self.labels[label.0 as usize];
        state.block = Some(self.blocks.len() as u32 - 1);
        self.depth = state.depth;
    }

    /// Emits `br` or a conditional branch, given in its long form. One that leaves a region becomes a `leave`.
    pub fn branch(&mut self, opcode: OpCode, label: Label) {
        self.adjust(opcode.pops().map_or(0, i32::from), 0);
        self.labels[label.0 as usize].depth = self.depth;
        self.end_block(Exit::Jump(opcode, label));
    }

    /// Emits `switch`. All its targets must lie in the current region.
    pub fn switch(&mut self, labels: Vec<Label>) {
        self.adjust(1, 0);
        for label in &labels {
            self.labels[label.0 as usize].depth = self.depth;
        }
        self.end_block(Exit::Switch(labels.into()));
    }

    /// Starts a protected region. The stack must be empty.
    pub fn begin_try(&mut self) {
        // A `leave` to a label just before the region must land outside it, or its `finally` would not run.
        if self.blocks.len() > 1 && self.blocks.last().is_some_and(|block| block.start as usize == self.bytes.len()) {
            self.op(OpCode::Nop);
        }
        let (outer_region, after) = (self.region, self.label());
        let start = self.enter_region();
        self.open.push(OpenTry { outer_region, start, end: None, after, clause: None });
    }

    /// Ends the protected code or the previous handler, and starts a handler.
    /// A `finally` or `fault` must be the only handler of its region.
    pub fn begin_handler(&mut self, handler: Handler<T>) {
        let mut open = self.close_part();
        let entry = self.enter_region();
        self.adjust(0, matches!(handler, Handler::Catch(_) | Handler::Filter).into());
        let (try_start, try_end) = (open.start, *open.end.get_or_insert(entry));
        open.clause =
            Some(BlockClause { handler, try_start, try_end, entry, handler_start: entry, handler_end: entry });
        self.open.push(open);
    }

    /// Ends a filter, whose verdict is on the stack, and starts its handler.
    pub fn end_filter(&mut self) {
        self.op(OpCode::Endfilter);
        let start = self.enter_region();
        self.adjust(0, 1);
        if let Some(clause) = self.open.last_mut().and_then(|open| open.clause.as_mut()) {
            clause.handler_start = start;
        }
    }

    /// Ends the last handler. Code that runs off the end of the protected part or a `catch` continues here.
    pub fn end_try(&mut self) {
        let open = self.close_part();
        self.region = open.outer_region;
        self.mark(open.after);
    }

    /// Whether a protected region or handler is open, so that `ret` is not allowed.
    pub fn in_region(&self) -> bool {
        !self.open.is_empty()
    }

    /// The current place.
    pub fn position(&self) -> Position {
        Position { block: self.blocks.len() as u32 - 1, offset: self.bytes.len() as u32 }
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.labels.clear();
        self.blocks.clear();
        self.blocks.push(Block::ENTRY);
        (self.depth, self.max_depth) = (0, 0);
    }

    fn close_part(&mut self) -> OpenTry<T> {
        let mut open = self.open.pop().expect("a region is open");
        match open.clause.as_ref().map(|clause| &clause.handler) {
            Some(Handler::Finally | Handler::Fault) => self.op(OpCode::Endfinally),
            _ => self.branch(OpCode::Br, open.after),
        }
        self.depth = 0;
        let handler_end = self.blocks.len() as u32 - 1;
        self.clauses.extend(open.clause.take().map(|clause| BlockClause { handler_end, ..clause }));
        open
    }

    /// Starts a block in a new region, which is named by that block's index.
    fn enter_region(&mut self) -> u32 {
        self.region = self.blocks.len() as u32;
        self.end_block(Exit::FallThrough);
        self.region
    }

    fn end_block(&mut self, exit: Exit) {
        if let Some(block) = self.blocks.last_mut() {
            block.exit = exit;
        }
        self.blocks.push(Block { start: self.bytes.len() as u32, region: self.region, exit: Exit::FallThrough });
    }

    fn with_operand(&mut self, opcode: OpCode, operand: &[u8]) {
        self.op(opcode);
        self.bytes.extend_from_slice(operand);
    }

    fn adjust(&mut self, pops: i32, pushes: i32) {
        self.depth += pushes - pops;
        self.max_depth = self.max_depth.max(self.depth);
    }
}
