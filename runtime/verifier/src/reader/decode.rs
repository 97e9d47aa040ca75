//! Bytes to instructions and blocks.

use super::{Block, Body, Clause, ClauseKind, Instruction, Operand, ReadError, invalid, invalid_at};
use ferrule_metadata::{self as metadata, Flow, OpCode, OperandKind};
use ferrule_types::{Convention, Member, MethodId, Scope, TypeId, TypeSystem};

pub(super) fn decode(types: &TypeSystem, method: MethodId) -> Result<Body, ReadError> {
    let at_start = |error| ReadError { offset: 0, error };
    let source = types.body(method).map_err(at_start)?;
    let signature = types.signature(method).map_err(at_start)?;
    let this = signature.has_this.then(|| types.this_type(method)).transpose().map_err(at_start)?;
    if source.code.is_empty() {
        return Err(invalid_at(0, "the body is empty"));
    }
    let mut decoder = Decoder { types, scope: types.scope(method), starts: Starts::new(source.code.len()) };
    let mut instructions = decoder.instructions(source.code)?;
    for clause in &source.clauses {
        let filter = if let metadata::ClauseKind::Filter(start) = clause.kind { start } else { 0 };
        let bounds = [clause.try_start, clause.try_end, clause.handler_start, clause.handler_end, filter];
        bounds.into_iter().try_for_each(|offset| decoder.starts.add(offset, 0))?;
    }
    let blocks = decoder.starts.number(&mut instructions)?;
    Ok(Body {
        method,
        arguments: this.into_iter().chain(signature.parameters.iter().copied()).collect(),
        result: signature.result,
        init_locals: source.init_locals,
        max_stack: source.max_stack.into(),
        code_size: source.code.len() as u32,
        blocks,
        clauses: source.clauses.iter().map(|clause| decoder.clause(clause)).collect(),
        locals: source.locals,
        instructions,
        scopes: Vec::new(),
    })
}

/// Where blocks start: at first only that they do, and then their numbers.
struct Starts {
    /// By offset, the end of the code included.
    blocks: Vec<u32>,
    count: usize,
}

impl Starts {
    const NONE: u32 = u32::MAX;
    const UNNUMBERED: u32 = u32::MAX - 1;

    fn new(size: usize) -> Starts {
        let mut blocks = vec![Self::NONE; size + 1];
        (blocks[0], blocks[size]) = (Self::UNNUMBERED, Self::UNNUMBERED);
        Starts { blocks, count: 1 }
    }

    /// Notes a start that the instruction at `from` calls for.
    fn add(&mut self, offset: u32, from: u32) -> Result<(), ReadError> {
        let outside = || invalid_at(from, "a branch or clause leads outside the body");
        let start = self.blocks.get_mut(offset as usize).ok_or_else(outside)?;
        self.count += usize::from(std::mem::replace(start, Self::UNNUMBERED) == Self::NONE);
        Ok(())
    }

    /// Makes the blocks, and turns the offsets that branches go to into their numbers.
    fn number(&mut self, instructions: &mut [Instruction]) -> Result<Vec<Block>, ReadError> {
        let mut blocks: Vec<Block> = Vec::with_capacity(self.count);
        for (index, instruction) in instructions.iter().enumerate() {
            let start = &mut self.blocks[instruction.offset as usize];
            if *start == Self::UNNUMBERED {
                *start = blocks.len() as u32;
                blocks.last_mut().into_iter().for_each(|previous| previous.instructions.end = index);
                blocks.push(Block { instructions: index..instructions.len(), stack: None, scope: None });
            }
        }
        if blocks.len() < self.count {
            let offset = self.blocks.iter().position(|&start| start == Self::UNNUMBERED).unwrap_or(0);
            return Err(invalid_at(offset as u32, "a branch or clause leads into the middle of an instruction"));
        }
        self.blocks.last_mut().into_iter().for_each(|end| *end = blocks.len() as u32);
        for block in &blocks {
            let targets = match &mut instructions[block.instructions.end - 1].operand {
                Operand::Target(target) => std::slice::from_mut(target),
                Operand::Switch(targets) => targets,
                _ => continue,
            };
            targets.iter_mut().for_each(|target| *target = self.blocks[*target] as usize);
        }
        Ok(blocks)
    }
}

struct Decoder<'a> {
    types: &'a TypeSystem,
    scope: Scope<'a>,
    starts: Starts,
}

impl Decoder<'_> {
    fn block_at(&self, offset: u32) -> usize {
        self.starts.blocks[offset as usize] as usize
    }

    fn clause(&self, clause: &metadata::Clause) -> Clause {
        Clause {
            kind: match clause.kind {
                metadata::ClauseKind::Catch(token) => ClauseKind::Catch(self.types.resolve_type(self.scope, token.0)),
                metadata::ClauseKind::Filter(start) => ClauseKind::Filter(self.block_at(start)),
                metadata::ClauseKind::Finally => ClauseKind::Finally,
                metadata::ClauseKind::Fault => ClauseKind::Fault,
            },
            protected: self.block_at(clause.try_start)..self.block_at(clause.try_end),
            handler: self.block_at(clause.handler_start)..self.block_at(clause.handler_end),
        }
    }

    /// Branches go to offsets as yet.
    fn instructions(&mut self, code: &[u8]) -> Result<Vec<Instruction>, ReadError> {
        let mut instructions = Vec::with_capacity(code.len() * 2 / 3 + 2);
        let (mut offset, mut next, mut prefixes) = (0, 0, Vec::new());
        while (next as usize) < code.len() {
            let raw = metadata::Instruction::decode(code, next).map_err(|error| invalid_at(next, error.to_string()))?;
            let raw = raw.expanded();
            next = raw.next;
            match raw.opcode.flow() {
                Flow::Next | Flow::Call => {}
                Flow::Prefix => {
                    prefixes.push(raw);
                    continue;
                }
                _ => self.end_block(&raw)?,
            }
            // It is filled in where it lies, as copying fields that have just been written stalls the processor.
            let instruction = instructions.push_mut(Instruction::BLANK);
            (instruction.offset, instruction.opcode) = (offset, raw.opcode);
            self.read_operand(&raw, instruction);
            if !prefixes.is_empty() {
                prefixes.drain(..).try_for_each(|prefix| self.apply_prefix(&prefix, instruction))?;
            }
            offset = next;
        }
        if prefixes.is_empty() { Ok(instructions) } else { Err(invalid_at(offset, "the body ends with a prefix")) }
    }

    fn end_block(&mut self, last: &metadata::Instruction) -> Result<(), ReadError> {
        let mut add = |offset| self.starts.add(offset, last.offset);
        match last.operand {
            metadata::Operand::Target(target) => add(target)?,
            metadata::Operand::Switch(targets) => targets.iter().try_for_each(&mut add)?,
            _ => {}
        }
        add(last.next)
    }

    fn apply_prefix(&self, prefix: &metadata::Instruction, instruction: &mut Instruction) -> Result<(), ReadError> {
        let Instruction { offset, opcode, ref mut operand, ref mut prefixes, .. } = *instruction;
        if !may_prefix(prefix.opcode, opcode) {
            return Err(invalid_at(offset, format!("{} cannot prefix {}", prefix.opcode.name(), opcode.name())));
        }
        let mut read = Instruction::BLANK;
        self.read_operand(prefix, &mut read);
        match (prefix.opcode, read.operand) {
            (_, Operand::Type(ty)) => prefixes.constrained = Some(ty),
            (_, unresolved @ Operand::Unresolved(_)) => *operand = unresolved,
            (OpCode::Tail, _) => prefixes.tail = true,
            (OpCode::Volatile, _) => prefixes.volatile = true,
            (OpCode::Unaligned, Operand::Integer(1 | 2 | 4)) => prefixes.unaligned = true,
            (OpCode::Unaligned, _) => return Err(invalid_at(offset, "unaligned. takes 1, 2 or 4")),
            (OpCode::Readonly, _) => prefixes.readonly = true,
            _ => prefixes.unchecked = true,
        }
        Ok(())
    }

    #[inline(always)]
    fn read_operand(&self, raw: &metadata::Instruction, instruction: &mut Instruction) {
        let operand = &mut instruction.operand;
        match raw.operand {
            metadata::Operand::None => spell_out(instruction),
            metadata::Operand::Int(number) => *operand = Operand::Integer(number.into()),
            metadata::Operand::Long(number) => *operand = Operand::Integer(number),
            metadata::Operand::Float(number) => *operand = Operand::Single(number),
            metadata::Operand::Double(number) => *operand = Operand::Double(number),
            metadata::Operand::Variable(index) => *operand = Operand::Variable(index.into()),
            metadata::Operand::Target(offset) => *operand = Operand::Target(offset as usize),
            metadata::Operand::Switch(targets) => {
                *operand = Operand::Switch(targets.iter().map(|at| at as usize).collect())
            }
            metadata::Operand::Token(token) => {
                self.resolve(raw.opcode, token.0, operand).unwrap_or_else(|error| *operand = Operand::Unresolved(error))
            }
        }
    }

    fn resolve(&self, opcode: OpCode, token: u32, operand: &mut Operand) -> ferrule_types::Result<()> {
        let Self { types, scope, .. } = *self;
        match opcode.operand_kind() {
            OperandKind::Type => *operand = Operand::Type(types.resolve_type(scope, token)?),
            OperandKind::Field => *operand = Operand::Field(types.resolve_field(scope, token)?),
            OperandKind::String => *operand = Operand::String(types.resolve_string(scope, token)?.into()),
            OperandKind::Signature => *operand = Operand::Signature(Box::new(types.resolve_signature(scope, token)?)),
            OperandKind::Method => {
                let method = types.resolve_method(scope, token)?;
                if opcode.flow() == Flow::Call && types.signature(method)?.convention == Convention::VarArg {
                    // A reference may name its method by row, and then nothing else compares the two.
                    let (own, site) = (types.signature(method)?, types.resolve_signature(scope, token)?);
                    if (site.has_this, site.result) != (own.has_this, own.result)
                        || !site.parameters.starts_with(&own.parameters)
                    {
                        return Err(invalid("the signature of the call is not that of its method"));
                    }
                    *operand = Operand::VarArgCall(method, Box::new(site));
                } else {
                    *operand = Operand::Method(method);
                }
            }
            _ => {
                *operand = match types.resolve_member(scope, token)? {
                    Member::Type(ty) => Operand::Type(ty),
                    Member::Method(method) => Operand::Method(method),
                    Member::Field(field) => Operand::Field(field),
                }
            }
        }
        Ok(())
    }
}

/// III.2
fn may_prefix(prefix: OpCode, opcode: OpCode) -> bool {
    use OpCode::*;
    let is_indirect = matches!(opcode, Ldobj | Stobj | LdindRef | StindRef | Ldfld | Stfld | Initblk | Cpblk);
    match prefix {
        Constrained => opcode == Callvirt,
        Tail => matches!(opcode, Call | Calli | Callvirt),
        Readonly => matches!(opcode, Ldelema | Call),
        Volatile => is_indirect || matches!(opcode, Ldsfld | Stsfld),
        Unaligned => is_indirect,
        _ => {
            matches!(opcode, Ldelem | LdelemRef | Ldelema | Stelem | StelemRef)
                || matches!(opcode, Castclass | Unbox | Ldfld | Stfld | Callvirt | Ldvirtftn)
        }
    }
}

/// Spells out the type that an opcode implies.
fn spell_out(Instruction { opcode, operand, .. }: &mut Instruction) {
    use OpCode::*;
    let ty = match opcode {
        LdindI1 | StindI1 | LdelemI1 | StelemI1 | ConvI1 | ConvOvfI1 | ConvOvfI1Un => TypeId::SBYTE,
        LdindU1 | LdelemU1 | ConvU1 | ConvOvfU1 | ConvOvfU1Un => TypeId::BYTE,
        LdindI2 | StindI2 | LdelemI2 | StelemI2 | ConvI2 | ConvOvfI2 | ConvOvfI2Un => TypeId::INT16,
        LdindU2 | LdelemU2 | ConvU2 | ConvOvfU2 | ConvOvfU2Un => TypeId::UINT16,
        LdindI4 | StindI4 | LdelemI4 | StelemI4 | ConvI4 | ConvOvfI4 | ConvOvfI4Un => TypeId::INT32,
        LdindU4 | LdelemU4 | ConvU4 | ConvOvfU4 | ConvOvfU4Un => TypeId::UINT32,
        LdindI8 | StindI8 | LdelemI8 | StelemI8 | ConvI8 | ConvOvfI8 | ConvOvfI8Un => TypeId::INT64,
        ConvU8 | ConvOvfU8 | ConvOvfU8Un => TypeId::UINT64,
        LdindI | StindI | LdelemI | StelemI | ConvI | ConvOvfI | ConvOvfIUn => TypeId::INTPTR,
        ConvU | ConvOvfU | ConvOvfUUn => TypeId::UINTPTR,
        LdindR4 | StindR4 | LdelemR4 | StelemR4 | ConvR4 => TypeId::SINGLE,
        LdindR8 | StindR8 | LdelemR8 | StelemR8 | ConvR8 | ConvRUn => TypeId::DOUBLE,
        LdindRef | StindRef | LdelemRef | StelemRef => return *operand = Operand::Type(TypeId::OBJECT),
        _ => return,
    };
    let name = opcode.name();
    *opcode = match &name.as_bytes()[..5] {
        b"ldind" => Ldobj,
        b"stind" => Stobj,
        b"ldele" => Ldelem,
        b"stele" => Stelem,
        _ => {
            let (checked, unsigned) = (name.starts_with("conv.ovf"), name.ends_with(".un"));
            return *operand = Operand::Conversion { target: ty, checked, unsigned };
        }
    };
    *operand = Operand::Type(ty);
}
