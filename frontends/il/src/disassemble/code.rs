//! Method bodies as text.

use super::*;

/// A protected range, filter or handler, to be written between braces.
#[derive(Clone, Copy)]
struct Block {
    start: u32,
    end: u32,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    /// With the end of its last handler.
    Try(u32),
    Filter,
    /// With the index of its clause.
    Handler(usize),
}

/// The clauses as nested blocks in the order in which they open, if that says exactly the same: each handler follows
/// what it protects, and the blocks close in the order of the clauses.
fn blocks(clauses: &[Clause], is_boundary: impl Fn(u32) -> bool) -> Option<Vec<Block>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut protected: FxHashMap<(u32, u32), usize> = FxHashMap::default();
    for (index, clause) in clauses.iter().enumerate() {
        let position = *protected.entry((clause.try_start, clause.try_end)).or_insert_with(|| {
            blocks.push(Block { start: clause.try_start, end: clause.try_end, role: Role::Try(clause.try_end) });
            blocks.len() - 1
        });
        let start = if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler_start };
        let so_far = std::mem::replace(&mut blocks[position].role, Role::Try(clause.handler_end));
        if !matches!(so_far, Role::Try(end) if end == start) {
            return None;
        }
        if let ClauseKind::Filter(_) = clause.kind {
            blocks.push(Block { start, end: clause.handler_start, role: Role::Filter });
        }
        blocks.push(Block { start: clause.handler_start, end: clause.handler_end, role: Role::Handler(index) });
    }
    blocks.sort_by_key(|block| (block.start, std::cmp::Reverse(block.end)));

    let (mut open, mut closed) = (Vec::<Block>::new(), Vec::new());
    for &block in &blocks {
        closed.extend(std::iter::from_fn(|| open.pop_if(|outer| outer.end <= block.start)));
        let extent = if let Role::Try(end) = block.role { end } else { block.end };
        let nests = open.last().is_none_or(|outer| extent <= outer.end) && open.len() < 64;
        (nests && block.start < block.end && is_boundary(block.start) && is_boundary(block.end))
            .then(|| open.push(block))?;
    }
    let order = closed
        .iter()
        .chain(open.iter().rev())
        .filter_map(|block| if let Role::Handler(index) = block.role { Some(index) } else { None });
    order.eq(0..clauses.len()).then_some(blocks)
}

impl Listing<'_> {
    /// The offset and the text of each instruction of a method.
    pub fn instructions(&self, method: MethodDefId) -> Result<Vec<(u32, String)>> {
        let line = |instruction: Result<Instruction>| {
            let instruction = instruction?;
            let text = self.piece(&|printer| printer.instruction(&instruction, &mut |_| true))?;
            Ok((instruction.offset, text.trim().to_owned()))
        };
        self.module.row(method)?.body()?.iter().flat_map(MethodBody::instructions).map(line).collect()
    }
}

impl Printer<'_> {
    pub(super) fn body(&mut self, method: MethodDefId, body: &MethodBody) -> Result<()> {
        self.line(".maxstack ");
        self.format(format_args!("{}", body.max_stack));
        self.locals(body)?;
        let instructions = body.instructions().collect::<Result<Vec<_>>>()?;
        let end = body.code.len() as u32;
        let is_boundary = |offset| {
            offset == end || instructions.binary_search_by_key(&offset, |instruction| instruction.offset).is_ok()
        };
        let nested = blocks(&body.clauses, is_boundary);
        let (mut waiting, mut open) = (nested.iter().flatten().peekable(), Vec::new());
        let mut mentions_end = nested.is_none();
        let mut notes = self.listing.notes.iter().flat_map(|notes| notes(method)).peekable();
        for instruction in &instructions {
            while let Some(block) = waiting.next_if(|block| block.start == instruction.offset) {
                self.open_block(block.role, &body.clauses)?;
                open.push(block.end);
            }
            while let Some((_, note)) = notes.next_if(|&(offset, _)| offset <= instruction.offset) {
                note.lines().for_each(|line| self.line(&format!("// {}", line.replace(char::is_control, " "))));
            }
            self.instruction(instruction, &mut |target| {
                mentions_end |= target == end;
                is_boundary(target)
            })?;
            while open.pop_if(|end| *end == instruction.next).is_some() {
                self.close();
            }
        }
        if mentions_end {
            self.line("");
            self.label(end);
            self.put(":");
        }
        body.clauses.iter().filter(|_| nested.is_none()).try_for_each(|clause| self.clause(clause, is_boundary))
    }

    fn locals(&mut self, body: &MethodBody) -> Result<()> {
        let types = body.local_types(self.module)?;
        if types.is_empty() {
            // Without locals the bit still matters to `localloc`.
            if body.init_locals
                && body.instructions().flatten().any(|instruction| instruction.opcode == OpCode::Localloc)
            {
                self.line(".zeroinit");
            }
            return Ok(());
        }
        self.line(if body.init_locals { ".locals init (" } else { ".locals (" });
        self.list(types.iter().enumerate(), |printer, (slot, ty)| {
            if types.len() > 1 {
                printer.line("  ");
            }
            printer.type_sig(ty).map(|()| printer.format(format_args!(" V_{slot}")))
        })?;
        self.put(")");
        Ok(())
    }

    fn open_block(&mut self, role: Role, clauses: &[Clause]) -> Result<()> {
        match role {
            Role::Try(_) => self.line(".try"),
            Role::Filter => self.line("filter"),
            Role::Handler(index) if matches!(clauses[index].kind, ClauseKind::Filter(_)) => {}
            Role::Handler(index) => {
                self.line("");
                self.clause_kind(clauses[index].kind)?;
            }
        }
        self.open();
        Ok(())
    }

    fn clause_kind(&mut self, kind: ClauseKind) -> Result<()> {
        self.put(match kind {
            ClauseKind::Catch(_) => "catch ",
            ClauseKind::Filter(_) => "filter ",
            ClauseKind::Finally => "finally",
            ClauseKind::Fault => "fault",
        });
        if let ClauseKind::Catch(ty) = kind { self.reference(ty) } else { Ok(()) }
    }

    /// A clause by its labels, or by offsets where no instruction starts.
    fn clause(&mut self, clause: &Clause, is_boundary: impl Fn(u32) -> bool) -> Result<()> {
        let place = |offset| if is_boundary(offset) { format!("IL_{offset:04x}") } else { offset.to_string() };
        self.line(&format!(".try {} to {} ", place(clause.try_start), place(clause.try_end)));
        self.clause_kind(clause.kind)?;
        if let ClauseKind::Filter(start) = clause.kind {
            self.put(&place(start));
        }
        self.put(&format!(" handler {} to {}", place(clause.handler_start), place(clause.handler_end)));
        Ok(())
    }

    fn label(&mut self, offset: u32) {
        self.put("IL_");
        self.hex(offset, 4);
    }

    fn instruction(&mut self, instruction: &Instruction, has_label: &mut impl FnMut(u32) -> bool) -> Result<()> {
        self.check_size()?;
        let name = instruction.opcode.name();
        self.line("");
        self.label(instruction.offset);
        self.out.extend([":  ", name]);
        if instruction.operand != Operand::None {
            self.put(&"           "[name.len().min(10)..]);
        }
        let mut target = |printer: &mut Self, target: u32| match has_label(target) {
            true => printer.label(target),
            false => printer.format(format_args!("{}", target.wrapping_sub(instruction.next) as i32)),
        };
        match instruction.operand {
            Operand::None => {}
            Operand::Int(value) => self.format(format_args!("{value}")),
            Operand::Long(value) => self.format(format_args!("{value}")),
            Operand::Variable(index) => self.format(format_args!("{index}")),
            Operand::Float(value) => self.float(Self::float_digits(value), &value.to_le_bytes()),
            Operand::Double(value) => self.float(Self::float_digits(value), &value.to_le_bytes()),
            Operand::Target(offset) => target(self, offset),
            Operand::Switch(targets) => {
                self.put("(");
                self.list(targets.iter(), |printer, offset| {
                    target(printer, offset);
                    Ok(())
                })?;
                self.put(")");
            }
            Operand::Token(token) => self.token_operand(instruction.opcode.operand_kind(), token)?,
        }
        Ok(())
    }

    fn float(&mut self, digits: Option<String>, bytes: &[u8]) {
        match digits {
            Some(digits) => self.put(&digits),
            None => self.bytes(bytes),
        }
    }

    pub(super) fn token_operand(&mut self, kind: OperandKind, token: Token) -> Result<()> {
        match (kind, token.entity()) {
            (OperandKind::String, _) => return self.module.user_string(token).map(|units| self.string(&units)),
            (OperandKind::Signature, Some(Entity::StandAloneSig(id))) => {
                let sig = self.module.row(id)?.method_sig()?;
                self.convention(&sig);
                self.type_sig(&sig.ret)?;
                return self.param_types(&sig, 0);
            }
            (OperandKind::Token, Some(Entity::Field(_))) => self.put("field "),
            (OperandKind::Token, Some(Entity::MemberRef(id)))
                if matches!(self.module.row(id)?.sig()?, MemberSig::Field(_)) =>
            {
                self.put("field ")
            }
            (OperandKind::Token, Some(Entity::MethodDef(_) | Entity::MemberRef(_) | Entity::MethodSpec(_))) => {
                self.put("method ")
            }
            _ => {}
        }
        self.reference(token)
    }
}
