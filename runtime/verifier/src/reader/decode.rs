//! Bytes to instructions and blocks.

use super::{Block, Body, Clause, ClauseKind, Instruction, Operand, Prefixes, ReadError, invalid_at};
use ferrule_metadata::{self as metadata, Flow, OpCode, OperandKind};
use ferrule_types::{Convention, Member, MethodId, Scope, TypeId, TypeSystem};

pub(super) fn decode(types: &TypeSystem, method: MethodId) -> Result<Body, ReadError> {
    let at_start = |error| ReadError { offset: 0, error };
    let source = types.body(method).map_err(at_start)?;
    let signature = types.signature(method).map_err(at_start)?;
    let this = signature.has_this.then(|| types.this_type(method)).transpose().map_err(at_start)?;
    let raw = raw_instructions(source.code)?;
    let starts = block_starts(&raw, &source.clauses, source.code.len() as u32);
    let decoder = Decoder { types, scope: types.scope(method), starts: &starts };
    let instructions = decoder.instructions(&raw)?;
    Ok(Body {
        method,
        arguments: this.into_iter().chain(signature.parameters.iter().copied()).collect(),
        result: signature.result,
        init_locals: source.init_locals,
        max_stack: source.max_stack.into(),
        code_size: source.code.len() as u32,
        blocks: blocks(&instructions, &starts, source.code.len() as u32)?,
        clauses: source.clauses.iter().map(|clause| decoder.clause(clause)).collect(),
        locals: source.locals,
        instructions,
        scopes: Vec::new(),
    })
}

fn raw_instructions(code: &[u8]) -> Result<Vec<metadata::Instruction<'_>>, ReadError> {
    if code.is_empty() {
        return Err(invalid_at(0, "the body is empty"));
    }
    let mut raw: Vec<metadata::Instruction> = Vec::with_capacity(code.len() / 2 + 1);
    for decoded in metadata::Instructions::new(code) {
        let offset = raw.last().map_or(0, |last| last.next);
        raw.push(decoded.map_err(|error| invalid_at(offset, error.to_string()))?.expanded());
    }
    Ok(raw)
}

/// The offsets where blocks start, ascending, and then the size of the code.
fn block_starts(raw: &[metadata::Instruction], clauses: &[metadata::Clause], size: u32) -> Vec<u32> {
    let mut starts = vec![0, size];
    for instruction in raw {
        match instruction.operand {
            metadata::Operand::Target(target) => starts.push(target),
            metadata::Operand::Switch(targets) => starts.extend(targets.iter()),
            _ => {}
        }
        if !matches!(instruction.opcode.flow(), Flow::Next | Flow::Call | Flow::Prefix) {
            starts.push(instruction.next);
        }
    }
    for clause in clauses {
        starts.extend([clause.try_start, clause.try_end, clause.handler_start, clause.handler_end]);
        if let metadata::ClauseKind::Filter(start) = clause.kind {
            starts.push(start);
        }
    }
    starts.sort_unstable();
    starts.dedup();
    starts
}

fn blocks(instructions: &[Instruction], starts: &[u32], size: u32) -> Result<Vec<Block>, ReadError> {
    let index_of = |offset: u32| match instructions.binary_search_by_key(&offset, |instruction| instruction.offset) {
        Ok(index) => Ok(index),
        Err(index) if offset == size => Ok(index),
        Err(_) if offset > size => Err(invalid_at(0, "a branch or clause leads outside the body")),
        Err(_) => Err(invalid_at(offset, "a branch or clause leads into the middle of an instruction")),
    };
    let block =
        |pair: &[u32]| Ok(Block { instructions: index_of(pair[0])?..index_of(pair[1])?, stack: None, scope: None });
    starts.windows(2).map(block).collect()
}

struct Decoder<'a> {
    types: &'a TypeSystem,
    scope: Scope<'a>,
    starts: &'a [u32],
}

impl Decoder<'_> {
    fn block_at(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start < offset)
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

    fn instructions(&self, raw: &[metadata::Instruction]) -> Result<Vec<Instruction>, ReadError> {
        let mut instructions = Vec::with_capacity(raw.len());
        for group in raw.split_inclusive(|instruction| instruction.opcode.flow() != Flow::Prefix) {
            let (offset, last) = (group[0].offset, &group[group.len() - 1]);
            let (opcode, mut operand) = general_form(last.opcode).unwrap_or_else(|| (last.opcode, self.operand(last)));
            if opcode.flow() == Flow::Prefix {
                return Err(invalid_at(offset, "the body ends with a prefix"));
            }
            let mut prefixes = Prefixes::default();
            for prefix in &group[..group.len() - 1] {
                if !may_prefix(prefix.opcode, opcode) {
                    return Err(invalid_at(
                        offset,
                        format!("{} cannot prefix {}", prefix.opcode.name(), opcode.name()),
                    ));
                }
                match (prefix.opcode, self.operand(prefix)) {
                    (_, Operand::Type(ty)) => prefixes.constrained = Some(ty),
                    (_, unresolved @ Operand::Unresolved(_)) => operand = unresolved,
                    (OpCode::Tail, _) => prefixes.tail = true,
                    (OpCode::Volatile, _) => prefixes.volatile = true,
                    (OpCode::Unaligned, _) => prefixes.unaligned = true,
                    (OpCode::Readonly, _) => prefixes.readonly = true,
                    _ => prefixes.unchecked = true,
                }
            }
            instructions.push(Instruction { offset, opcode, operand, prefixes, pops: 0, pushes: None });
        }
        Ok(instructions)
    }

    fn operand(&self, instruction: &metadata::Instruction) -> Operand {
        match instruction.operand {
            metadata::Operand::None => Operand::None,
            metadata::Operand::Int(number) => Operand::Integer(number.into()),
            metadata::Operand::Long(number) => Operand::Integer(number),
            metadata::Operand::Float(number) => Operand::Single(number),
            metadata::Operand::Double(number) => Operand::Double(number),
            metadata::Operand::Variable(index) => Operand::Variable(index.into()),
            metadata::Operand::Target(offset) => Operand::Target(self.block_at(offset)),
            metadata::Operand::Switch(targets) => Operand::Switch(targets.iter().map(|at| self.block_at(at)).collect()),
            metadata::Operand::Token(token) => {
                self.resolve(instruction.opcode, token.0).unwrap_or_else(Operand::Unresolved)
            }
        }
    }

    fn resolve(&self, opcode: OpCode, token: u32) -> ferrule_types::Result<Operand> {
        let Self { types, scope, .. } = *self;
        Ok(match opcode.operand_kind() {
            OperandKind::Type => Operand::Type(types.resolve_type(scope, token)?),
            OperandKind::Field => Operand::Field(types.resolve_field(scope, token)?),
            OperandKind::String => Operand::String(types.resolve_string(scope, token)?),
            OperandKind::Signature => Operand::Signature(Box::new(types.resolve_signature(scope, token)?)),
            OperandKind::Method => {
                let method = types.resolve_method(scope, token)?;
                if opcode.flow() == Flow::Call && types.signature(method)?.convention == Convention::VarArg {
                    Operand::VarArgCall(method, Box::new(types.resolve_signature(scope, token)?))
                } else {
                    Operand::Method(method)
                }
            }
            _ => match types.resolve_member(scope, token)? {
                Member::Type(ty) => Operand::Type(ty),
                Member::Method(method) => Operand::Method(method),
                Member::Field(field) => Operand::Field(field),
            },
        })
    }
}

fn may_prefix(prefix: OpCode, opcode: OpCode) -> bool {
    use OpCode::*;
    let is_indirect = matches!(opcode, Ldobj | Stobj | LdindRef | StindRef | Ldfld | Stfld | Initblk | Cpblk);
    match prefix {
        Constrained => opcode == Callvirt,
        Tail => matches!(opcode, Call | Calli | Callvirt),
        Readonly => matches!(opcode, Ldelema | Call),
        Volatile => is_indirect || matches!(opcode, Ldsfld | Stsfld),
        Unaligned => is_indirect,
        _ => true,
    }
}

/// Spells out the type that an opcode implies.
fn general_form(opcode: OpCode) -> Option<(OpCode, Operand)> {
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
        LdindRef | StindRef | LdelemRef | StelemRef => return Some((opcode, Operand::Type(TypeId::OBJECT))),
        _ => return None,
    };
    let name = opcode.name();
    let general = match &name[..5] {
        "ldind" => Ldobj,
        "stind" => Stobj,
        "ldele" => Ldelem,
        "stele" => Stelem,
        _ => {
            let (checked, unsigned) = (name.starts_with("conv.ovf"), name.ends_with(".un"));
            return Some((opcode, Operand::Conversion { target: ty, checked, unsigned }));
        }
    };
    Some((general, Operand::Type(ty)))
}
