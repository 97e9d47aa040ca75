//! Method bodies. Instructions are written exactly as given: no branch is shortened and no stack is counted.

use ferrule_il_syntax::ast::{HandlerKind, NameOrIndex, Operand, Region};

use super::members::GenericRows;
use super::*;

/// What is known of a method before its body.
pub(super) struct Header<'a> {
    pub method: &'a ast::Method<'a>,
    pub id: MethodDefId,
    pub sig: &'a MethodSig,
    /// By sequence number.
    pub params: &'a [Option<ParamId>],
    pub generics: &'a GenericRows,
    /// Whether something other than IL implements it.
    pub is_external: bool,
}

/// A position in the code that may not be known yet.
#[derive(Clone, Copy)]
enum Position<'a> {
    Offset(u32),
    Label(&'a Name<'a>),
}

/// A displacement to fill in.
struct Branch<'a> {
    at: usize,
    size: usize,
    /// The end of the instruction.
    base: usize,
    label: &'a Name<'a>,
}

struct PendingClause<'a> {
    kind: ClauseKind,
    filter: Option<Position<'a>>,
    /// The start and end of the protected range, then of the handler.
    bounds: [Position<'a>; 4],
    span: Span,
}

struct BodyWriter<'a, 'm> {
    assembler: &'a mut Assembler<'m>,
    header: Header<'a>,
    code: Vec<u8>,
    labels: FxHashMap<&'a str, u32>,
    branches: Vec<Branch<'a>>,
    clauses: Vec<PendingClause<'a>>,
    /// A slot that no `.locals` gave a type is `None`.
    locals: Vec<Option<TypeSig>>,
    local_names: FxHashMap<&'a str, u16>,
    /// Each name that the open blocks declared, with the slot that it had before.
    shadowed: Vec<(&'a str, Option<u16>)>,
    max_stack: u16,
    init_locals: bool,
    /// What the next `.custom` belongs to.
    attribute_owner: Token,
    notes: Option<debug::Notes>,
}

impl Assembler<'_> {
    /// Writes a method's body and what else its block says. Gives the body's address, or 0 if it has none.
    pub(super) fn emit_body(&mut self, header: Header, items: &[Item]) -> u32 {
        let attribute_owner = header.id.token();
        let mut writer = BodyWriter {
            notes: self.symbols.as_ref().map(|_| debug::Notes::default()),
            assembler: self,
            header,
            code: Vec::with_capacity(items.len() * 2),
            labels: FxHashMap::with_capacity_and_hasher(items.len() / 2, Default::default()),
            branches: Vec::new(),
            clauses: Vec::new(),
            locals: Vec::new(),
            local_names: FxHashMap::default(),
            shadowed: Vec::new(),
            max_stack: 8,
            init_locals: false,
            attribute_owner,
        };
        writer.block(items);
        let outcome = writer.finish();
        self.record(outcome).unwrap_or(0)
    }

    /// The token of a type, field or method operand.
    pub(super) fn operand_token(&mut self, operand: &Operand, is_instance: bool, span: Span) -> Outcome<Token> {
        match operand {
            Operand::Type(ty) => self.type_token(ty).map(Token::from),
            Operand::Field(field) => self.field_token(field),
            Operand::Method(method) => self.method_token(method, is_instance),
            Operand::Signature(signature) => {
                let encoded = self.method_sig(signature, &signature.words)?.encode();
                let signature = self.module.metadata.blob(&encoded);
                Ok(self.module.metadata.intern(StandAloneSigRow { signature }).token())
            }
            Operand::Literal(literal) => Ok(self.module.metadata.user_string(&values::string(literal, span)?)),
            Operand::None | Operand::Place(_) | Operand::Targets(_) => error(span, "expected a type or a member"),
        }
    }
}

impl<'a> BodyWriter<'a, '_> {
    fn items(&mut self, items: &'a [Item<'a>]) {
        for item in items {
            let outcome = self.item(item);
            self.assembler.record(outcome);
        }
    }

    fn block(&mut self, items: &'a [Item<'a>]) {
        let (outer_names, start) = (self.shadowed.len(), self.code.len() as u32);
        self.items(items);
        if let Some(notes) = &mut self.notes {
            let declared = self.shadowed[outer_names..].iter().map(|&(name, _)| (self.local_names[name], name));
            notes.scope(start..self.code.len() as u32, declared);
        }
        for (name, slot) in self.shadowed.drain(outer_names..).rev() {
            match slot {
                Some(slot) => self.local_names.insert(name, slot),
                None => self.local_names.remove(name),
            };
        }
    }

    fn item(&mut self, item: &'a Item<'a>) -> Outcome<()> {
        let (span, method) = (item.span, self.header.id.token());
        let owner = std::mem::replace(&mut self.attribute_owner, method);
        match &item.kind {
            ItemKind::Instruction(opcode, operand) => self.instruction(*opcode, operand, span)?,
            ItemKind::Label(label) => {
                if self.labels.insert(&label.text, self.code.len() as u32).is_some() {
                    return error(span, format!("the label '{}' is defined twice", label.text));
                }
            }
            ItemKind::Line(line) => {
                if let Some((notes, symbols)) = self.notes.as_mut().zip(self.assembler.symbols.as_mut()) {
                    notes.line(self.code.len() as u32, span, symbols.follow(line));
                }
            }
            ItemKind::Block(items) => self.block(items),
            ItemKind::Try(guarded) => self.guarded(guarded, span)?,
            ItemKind::Locals { init, locals } => {
                self.init_locals |= init;
                locals.iter().flatten().try_for_each(|local| self.declare_local(local, span))?;
            }
            ItemKind::ZeroInit => self.init_locals = true,
            ItemKind::Number(Setting::MaxStack, depth) => self.max_stack = number(*depth, span)?,
            ItemKind::Number(Setting::EmitByte, byte) => self.code.push(number(*byte, span)?),
            ItemKind::EntryPoint if self.header.sig.has_this => return error(span, "the entry point must be static"),
            ItemKind::EntryPoint => self.assembler.set_entry_point(method, span)?,
            ItemKind::Override(both) => self.assembler.add_override(&both.0, method, self.header.sig, span)?,
            ItemKind::Param(index, _) => {
                let row = usize::try_from(*index).ok().and_then(|index| *self.header.params.get(index)?);
                self.attribute_owner =
                    row.map_or_else(|| error(span, format!("there is no parameter {index}")), |row| Ok(row.token()))?;
            }
            ItemKind::GenericParam(target) => {
                self.attribute_owner =
                    self.assembler.generic_owner(target, &self.header.method.generic_params, self.header.generics)?;
            }
            ItemKind::Data(..) => {}
            _ => {
                self.attribute_owner = owner;
                self.assembler.annotate(item, owner, method)?;
            }
        }
        Ok(())
    }

    fn declare_local(&mut self, local: &'a ast::Param<'a>, span: Span) -> Outcome<()> {
        let slot: u16 = number(local.slot.unwrap_or(self.locals.len() as i128), span)?;
        self.locals.resize(self.locals.len().max(usize::from(slot) + 1), None);
        self.shadowed.extend(local.name.as_ref().map(|name| (&*name.text, self.local_names.insert(&name.text, slot))));
        let ty = self.assembler.type_sig(&local.ty)?;
        match self.locals[usize::from(slot)].replace(ty.clone()) {
            Some(earlier) if earlier != ty => error(span, format!("local {slot} already has another type")),
            _ => Ok(()),
        }
    }

    fn instruction(&mut self, opcode: OpCode, operand: &'a Operand<'a>, span: Span) -> Outcome<()> {
        use OperandKind as K;
        self.notes.iter_mut().for_each(|notes| notes.instruction(self.code.len() as u32, span));
        opcode.write(&mut self.code);
        match (opcode.operand_kind(), operand) {
            (K::None, _) => {}
            (K::I8 | K::U8, Operand::Literal(value)) => {
                values::write_scalar(Primitive::I1, value, span, &mut self.code)?
            }
            (K::I32, Operand::Literal(value)) => values::write_scalar(Primitive::I4, value, span, &mut self.code)?,
            (K::I64, Operand::Literal(value)) => values::write_scalar(Primitive::I8, value, span, &mut self.code)?,
            (K::R32, Operand::Literal(value)) => self.code.extend(values::float32(value, span)?.to_le_bytes()),
            (K::R64, Operand::Literal(value)) => self.code.extend(values::float64(value, span)?.to_le_bytes()),
            (K::ShortArg | K::ShortLocal, Operand::Place(place)) => {
                let index = self.variable(place, opcode)?;
                self.code.push(number(index, span)?);
            }
            (K::Arg | K::Local, Operand::Place(place)) => {
                let index = self.variable(place, opcode)?;
                self.code.put_u16(number(index, span)?);
            }
            (K::ShortTarget, Operand::Place(target)) => self.branch(target, 1, self.code.len() + 1)?,
            (K::Target, Operand::Place(target)) => self.branch(target, 4, self.code.len() + 4)?,
            (_, Operand::Targets(targets)) => {
                self.code.put_u32(targets.len() as u32);
                let base = self.code.len() + 4 * targets.len();
                targets.iter().try_for_each(|target| self.branch(target, 4, base))?;
            }
            _ => {
                let token =
                    self.assembler.operand_token(operand, matches!(opcode, OpCode::Newobj | OpCode::Callvirt), span)?;
                self.code.put_u32(token.0);
            }
        }
        Ok(())
    }

    fn variable(&self, place: &NameOrIndex, opcode: OpCode) -> Outcome<i128> {
        let name = match place {
            NameOrIndex::Index(index, _) => return Ok(*index),
            NameOrIndex::Name(name) => name,
        };
        let (index, what) = if matches!(opcode.operand_kind(), OperandKind::ShortArg | OperandKind::Arg) {
            let mut params = self.header.method.signature.params.iter().flatten();
            let position = params.position(|param| param.name.as_ref().is_some_and(|own| own.text == name.text));
            (
                position.map(|position| {
                    position as i128 + i128::from(self.header.sig.has_this && !self.header.sig.explicit_this)
                }),
                "parameter",
            )
        } else {
            (self.local_names.get(&*name.text).map(|&slot| slot.into()), "local")
        };
        index.map_or_else(|| error(name.span, format!("there is no {what} '{}'", name.text)), Ok)
    }

    fn branch(&mut self, target: &'a NameOrIndex<'a>, size: usize, base: usize) -> Outcome<()> {
        let at = self.code.len();
        self.code.resize(at + size, 0);
        match target {
            NameOrIndex::Name(label) => self.branches.push(Branch { at, size, base, label }),
            NameOrIndex::Index(displacement, span) => self.patch(at, size, *displacement, *span)?,
        }
        Ok(())
    }

    fn patch(&mut self, at: usize, size: usize, displacement: i128, span: Span) -> Outcome<()> {
        if size == 1 && i8::try_from(displacement).is_err() {
            return error(span, format!("the target is {displacement} bytes away, too far for a short branch"));
        }
        self.code[at..at + size].copy_from_slice(&number::<i32>(displacement, span)?.to_le_bytes()[..size]);
        Ok(())
    }

    fn guarded(&mut self, guarded: &'a ast::Try<'a>, span: Span) -> Outcome<()> {
        let [try_start, try_end] = self.region(&guarded.protected)?;
        for (kind, handler) in &guarded.handlers {
            let (kind, filter) = match &**kind {
                HandlerKind::Catch(ty) => (ClauseKind::Catch(self.assembler.type_token(ty)?.token()), None),
                HandlerKind::Filter(filter) => (ClauseKind::Filter(0), Some(self.region(filter)?[0])),
                HandlerKind::Finally => (ClauseKind::Finally, None),
                HandlerKind::Fault => (ClauseKind::Fault, None),
            };
            let [start, end] = self.region(handler)?;
            self.clauses.push(PendingClause { kind, filter, bounds: [try_start, try_end, start, end], span });
        }
        Ok(())
    }

    fn region(&mut self, region: &'a Region<'a>) -> Outcome<[Position<'a>; 2]> {
        let position = |place: &'a NameOrIndex<'a>| match place {
            NameOrIndex::Name(label) => Ok(Position::Label(label)),
            NameOrIndex::Index(offset, span) => number(*offset, *span).map(Position::Offset),
        };
        match region {
            Region::Between(bounds) => Ok([position(&bounds[0])?, position(&bounds[1])?]),
            Region::Block(items) => {
                let start = self.code.len() as u32;
                self.block(items);
                Ok([start, self.code.len() as u32].map(Position::Offset))
            }
        }
    }

    fn resolve(&self, position: Position) -> Outcome<u32> {
        match position {
            Position::Offset(offset) => Ok(offset),
            Position::Label(label) => self
                .labels
                .get(&*label.text)
                .copied()
                .map_or_else(|| error(label.span, format!("there is no label '{}'", label.text)), Ok),
        }
    }

    fn resolve_clause(&self, clause: &PendingClause) -> Outcome<Clause> {
        let [try_start, try_end, handler_start, handler_end] = clause.bounds.map(|bound| self.resolve(bound));
        let kind = clause.filter.map_or(Ok(clause.kind), |start| self.resolve(start).map(ClauseKind::Filter))?;
        let resolved = Clause {
            kind,
            try_start: try_start?,
            try_end: try_end?,
            handler_start: handler_start?,
            handler_end: handler_end?,
        };
        let is_range = |start, end| start <= end && end as usize <= self.code.len();
        match is_range(resolved.try_start, resolved.try_end) && is_range(resolved.handler_start, resolved.handler_end) {
            true => Ok(resolved),
            false => error(clause.span, "a range of this clause ends before it starts, or outside the method"),
        }
    }

    fn finish(mut self) -> Outcome<u32> {
        let name = &self.header.method.name;
        if self.header.is_external {
            return if self.code.is_empty() {
                Ok(0)
            } else {
                error(name.span, format!("'{}' is abstract or external, and cannot have code", name.text))
            };
        }
        if self.code.is_empty() {
            OpCode::Ret.write(&mut self.code);
        }
        for Branch { at, size, base, label } in std::mem::take(&mut self.branches) {
            let outcome = self
                .resolve(Position::Label(label))
                .and_then(|target| self.patch(at, size, i128::from(target) - base as i128, label.span));
            self.assembler.record(outcome);
        }
        let clauses = self.clauses.iter().map(|clause| self.resolve_clause(clause)).collect::<Outcome<_>>()?;
        let types: Vec<_> = self.locals.into_iter().map(|ty| ty.unwrap_or(Primitive::I4.into())).collect();
        let module = &mut self.assembler.module;
        let signature = (!types.is_empty()).then(|| module.metadata.blob(&TypeSig::encode_locals(&types)));
        let locals = signature.map(|signature| module.metadata.intern(StandAloneSigRow { signature }));
        if let Some((notes, symbols)) = self.notes.zip(self.assembler.symbols.as_mut()) {
            symbols.add_method(self.header.id, locals, self.code.len() as u32, notes);
        }
        Ok(module.add_body(&MethodBody {
            max_stack: self.max_stack,
            init_locals: self.init_locals,
            locals,
            code: &self.code,
            clauses,
        }))
    }
}
