//! Methods that the runtime writes for itself. Their tokens index a list of ids instead of a module's tables.

use std::sync::OnceLock;

use ferrule_metadata::{Clause, ClauseKind, MethodAttributes, MethodBody, OpCode, OperandKind, Token};

use crate::members::{MethodData, Source};
use crate::{Body, DomainId, FieldId, Local, Member, MethodId, Signature, TypeId, TypeSystem};

/// What a stub's token stands for.
pub enum Item {
    /// A type, method or field.
    Member(Member),
    /// The operand of a `calli`.
    Signature(Signature),
    /// The operand of an `ldstr`.
    String(Vec<u16>),
    /// The stub itself.
    Itself,
}

pub(crate) struct Stub {
    pub name: String,
    pub is_emitted: bool,
    code: Vec<u8>,
    locals: Vec<Local>,
    clauses: Vec<Clause>,
    items: Vec<Item>,
}

impl Stub {
    pub fn item(&self, token: u32) -> Option<&Item> {
        self.items.get(token as usize)
    }

    fn known_as(mut self, id: MethodId) -> Self {
        self.items
            .iter_mut()
            .filter(|item| matches!(item, Item::Itself))
            .for_each(|item| *item = Item::Member(Member::Method(id)));
        self
    }

    pub fn body(&self) -> Body<'_> {
        // No instruction pushes more values than it has bytes.
        let max_stack = u16::try_from(self.code.len()).unwrap_or(u16::MAX);
        Body {
            code: &self.code,
            max_stack,
            init_locals: true,
            locals: self.locals.clone(),
            clauses: self.clauses.clone(),
        }
    }
}

/// A place in a stub's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(usize);

/// Writes a method, an instruction at a time. Nothing is checked before the method is compiled.
pub struct StubBuilder {
    stub: Stub,
    owner: TypeId,
    signature: Signature,
    domain: DomainId,
    labels: Vec<u32>,
    /// The offset of each branch's operand, and its target.
    branches: Vec<(usize, Label)>,
    /// Where each protected range starts, its handler starts, and its handler ends.
    handlers: Vec<(ClauseKind, [Label; 3])>,
}

impl StubBuilder {
    /// Starts a method that counts as one of `owner`, although the type does not list it.
    pub fn new(name: impl Into<String>, owner: TypeId, signature: Signature) -> Self {
        let stub = Stub {
            name: name.into(),
            is_emitted: false,
            code: Vec::new(),
            locals: Vec::new(),
            clauses: Vec::new(),
            items: Vec::new(),
        };
        let (labels, branches, handlers) = Default::default();
        Self { stub, owner, signature, domain: DomainId::SHARED, labels, branches, handlers }
    }

    /// Makes the method die with a domain, although it may mention nothing of it.
    pub fn belong_to(&mut self, domain: DomainId) {
        self.domain = domain;
    }

    /// Marks the method as a program's own work, for which the assembly of its owner answers.
    pub fn mark_emitted(&mut self) {
        self.stub.is_emitted = true;
    }

    /// Declares a local, which starts as zero.
    pub fn local(&mut self, ty: TypeId) -> u16 {
        self.declare(Local { ty, pinned: false })
    }

    /// Declares a local that pins what it points at.
    pub fn pinned_local(&mut self, ty: TypeId) -> u16 {
        self.declare(Local { ty, pinned: true })
    }

    /// Declares a local of either kind.
    pub fn declare(&mut self, local: Local) -> u16 {
        self.stub.locals.push(local);
        self.stub.locals.len() as u16 - 1
    }

    /// Makes a label, for [`Self::mark`] to place.
    pub fn label(&mut self) -> Label {
        self.labels.push(u32::MAX);
        Label(self.labels.len() - 1)
    }

    /// Places a label at the next instruction.
    pub fn mark(&mut self, label: Label) {
        self.labels[label.0] = self.stub.code.len() as u32;
    }

    /// Writes an instruction that has no operand.
    pub fn op(&mut self, opcode: OpCode) {
        debug_assert_eq!(opcode.operand_kind(), OperandKind::None);
        self.emit(opcode, &[]);
    }

    /// Writes an instruction with its operand already encoded.
    pub fn emit(&mut self, opcode: OpCode, operand: &[u8]) {
        let bytes = opcode.value().to_be_bytes();
        self.stub.code.extend(&bytes[usize::from(bytes[0] == 0)..]);
        self.stub.code.extend(operand);
    }

    /// `ldarg`
    pub fn ldarg(&mut self, index: u16) {
        // The JIT inlines by size, and most stubs are little more than their arguments.
        match [OpCode::Ldarg0, OpCode::Ldarg1, OpCode::Ldarg2, OpCode::Ldarg3].get(usize::from(index)) {
            Some(&short) => self.op(short),
            None => self.emit(OpCode::Ldarg, &index.to_le_bytes()),
        }
    }

    /// `ldarga`
    pub fn ldarga(&mut self, index: u16) {
        self.emit(OpCode::Ldarga, &index.to_le_bytes());
    }

    /// `ldloc`
    pub fn ldloc(&mut self, index: u16) {
        self.emit(OpCode::Ldloc, &index.to_le_bytes());
    }

    /// `ldloca`
    pub fn ldloca(&mut self, index: u16) {
        self.emit(OpCode::Ldloca, &index.to_le_bytes());
    }

    /// `stloc`
    pub fn stloc(&mut self, index: u16) {
        self.emit(OpCode::Stloc, &index.to_le_bytes());
    }

    /// `ldc.i4`
    pub fn ldc_i4(&mut self, value: i32) {
        self.emit(OpCode::LdcI4, &value.to_le_bytes());
    }

    /// `ldc.i8`
    pub fn ldc_i8(&mut self, value: i64) {
        self.emit(OpCode::LdcI8, &value.to_le_bytes());
    }

    /// Writes a branch or a `leave`, in its long form.
    pub fn branch(&mut self, opcode: OpCode, target: Label) {
        self.emit(opcode.long_form(), &[0; 4]);
        self.branches.push((self.stub.code.len() - 4, target));
    }

    /// Writes an instruction that takes a type.
    pub fn type_op(&mut self, opcode: OpCode, ty: TypeId) {
        self.token_op(opcode, Item::Member(Member::Type(ty)));
    }

    /// Writes an instruction that takes a method.
    pub fn method_op(&mut self, opcode: OpCode, method: MethodId) {
        self.token_op(opcode, Item::Member(Member::Method(method)));
    }

    /// Writes an instruction that takes a field.
    pub fn field_op(&mut self, opcode: OpCode, field: FieldId) {
        self.token_op(opcode, Item::Member(Member::Field(field)));
    }

    /// `calli`
    pub fn calli(&mut self, signature: Signature) {
        self.token_op(OpCode::Calli, Item::Signature(signature));
    }

    /// `ldstr`
    pub fn ldstr(&mut self, text: &str) {
        self.token_op(OpCode::Ldstr, Item::String(text.encode_utf16().collect()));
    }

    fn token_op(&mut self, opcode: OpCode, item: Item) {
        let token = self.token(item);
        self.emit(opcode, &token.0.to_le_bytes());
    }

    /// The token for an item. Tokens count up from 0.
    pub fn token(&mut self, item: Item) -> Token {
        self.stub.items.push(item);
        Token(self.stub.items.len() as u32 - 1)
    }

    /// Takes code and clauses that are already encoded, in place of any written so far.
    pub fn set_body(&mut self, body: MethodBody) {
        self.stub.code = body.code.to_vec();
        self.stub.clauses = body.clauses;
    }

    /// Protects the code from `start` to `handler` with a `finally` that runs to `end`. Inner ranges come first.
    pub fn try_finally(&mut self, start: Label, handler: Label, end: Label) {
        self.handlers.push((ClauseKind::Finally, [start, handler, end]));
    }

    /// Protects the code from `start` to `handler` with a `catch` that runs to `end`. Inner ranges come first.
    pub fn try_catch(&mut self, start: Label, handler: Label, end: Label, ty: TypeId) {
        let token = self.token(Item::Member(Member::Type(ty)));
        self.handlers.push((ClauseKind::Catch(token), [start, handler, end]));
    }

    /// Gives the method an id. It belongs to the shortest-lived domain of anything that it mentions.
    pub fn finish(self, types: &TypeSystem) -> MethodId {
        let Self { mut stub, owner, signature, domain, labels, branches, handlers } = self;
        for (operand, target) in branches {
            let displacement = labels[target.0].wrapping_sub(operand as u32 + 4);
            stub.code[operand..operand + 4].copy_from_slice(&displacement.to_le_bytes());
        }
        stub.clauses.extend(handlers.into_iter().map(|(kind, bounds)| {
            let [try_start, handler_start, handler_end] = bounds.map(|label| labels[label.0]);
            Clause { kind, try_start, try_end: handler_start, handler_start, handler_end }
        }));

        let declared = signature.parameters.iter().copied().chain([signature.result, owner]);
        let mentioned = stub.items.iter().filter_map(|item| match *item {
            Item::Member(Member::Type(ty)) => Some(types.type_domain(ty)),
            Item::Member(Member::Method(method)) => Some(types.method_domain(method)),
            Item::Member(Member::Field(field)) => Some(types.type_domain(types.field_owner(field))),
            Item::Signature(ref site) => {
                Some(types.shortest_lived(site.parameters.iter().copied().chain([site.result])))
            }
            Item::String(_) | Item::Itself => None,
        });
        let declared = types.shortest_lived(declared.chain(stub.locals.iter().map(|local| local.ty)));
        let domain = mentioned.fold(domain.max(declared), Ord::max);
        let flags = if signature.has_this {
            MethodAttributes::PUBLIC
        } else {
            MethodAttributes::PUBLIC | MethodAttributes::STATIC
        };
        types.methods.push(domain, |definition| MethodData {
            owner,
            position: u32::MAX,
            source: Source::Stub(Box::new(stub.known_as(definition))),
            flags,
            impl_flags: Default::default(),
            is_constructor: false,
            is_generic: false,
            domain,
            definition,
            arguments: OnceLock::new(),
            signature: OnceLock::from(signature),
        })
    }
}
