//! Turns a function that yields into a class whose `MoveNext` resumes it.
//!
//! ```text
//! MoveNext:        resume = state; state = FINISHED;
//!                  switch (resume) { case 0: goto start; case 1: goto enter_try; } return false;
//! try { S }   =>   enter_try: try { switch (resume) { case 1: goto after_yield; } S } finally { if (!suspending) F }
//! yield e     =>   current = e; state = 1; suspending = true; return true;
//!                  after_yield: resume = FINISHED; if (disposing) return false;
//! ```
//!
//! `Dispose` resumes a suspended iterator with `disposing` set, so that leaving runs just the pending `finally` blocks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{
    Access, Constant, Field, MemberFlags, Method, MethodDef, MethodId, Param, Span, Type, TypeDefId, TypeFlags,
};

/// An enumerable whose own enumerator nobody has asked for yet.
const UNCLAIMED: i32 = -2;
/// Also the state while the iterator runs, so that an exception ends it.
const FINISHED: i32 = -1;
const STARTING: i32 = 0;

struct Machine<'l, 'a> {
    lowering: &'l mut Lowering<'a>,
    class: TypeDefId,
    constructor: Method,
    state: Field,
    current: Field,
    /// Present once there is a `yield` in a protected region.
    disposing: Option<Field>,
    /// The field for the function's `this`, once it is mentioned.
    outer_this: Option<Field>,
    fields: FxHashMap<LocalId, Field>,
    /// The locals of `fields`, in the order in which they got them.
    numbered: Vec<LocalId>,
    /// The locals that no `yield` separates from their uses.
    stack_locals: FxHashSet<LocalId>,
    resume: LocalId,
    /// Starts as `false`, as all locals do.
    suspending: LocalId,
    state_count: i32,
    /// The states that suspend inside a protected region.
    protected_states: Vec<i32>,
    try_depth: u32,
    /// Where each state resumes, or enters the region in which it does, for the region being rewritten.
    resumptions: Vec<(i32, LabelId)>,
}

impl Lowering<'_> {
    pub(super) fn convert_iterator(&mut self, method: MethodId, function: Function, element: Type) {
        let c = self.c;
        let Function { params, return_type, mut body, .. } = function;
        let is_enumerable = matches!(c.def_of(return_type), Some(TypeDefId::IENUMERABLE | TypeDefId::IENUMERABLE_T));
        let (enumerable, enumerator) =
            (c.named(TypeDefId::IENUMERABLE_T, &[element]), c.named(TypeDefId::IENUMERATOR_T, &[element]));
        let interfaces = [enumerable, Type::IENUMERABLE, enumerator, Type::IDISPOSABLE, Type::IENUMERATOR];
        let generics = [&c[c[method].owner].generic_params[..], &c[method].generic_params].concat();
        let (class, constructor) =
            self.add_class("d", TypeFlags::empty(), generics, interfaces[if is_enumerable { 0 } else { 2 }..].to_vec());
        let mut machine = Machine {
            class,
            constructor,
            state: self.add_field(class, "<>state", Type::I32, MemberFlags::empty()),
            current: self.add_field(class, "<>current", element, MemberFlags::empty()),
            disposing: None,
            outer_this: None,
            fields: FxHashMap::default(),
            numbered: Vec::new(),
            stack_locals: FxHashSet::default(),
            resume: self.variables.temporary(Type::I32),
            suspending: self.variables.temporary(Type::BOOL),
            state_count: 0,
            protected_states: Vec::new(),
            try_depth: 0,
            resumptions: Vec::new(),
            lowering: self,
        };
        find_stack_locals(Node::Stmt(&body), &mut machine.stack_locals);
        machine.statement(&mut body);
        let move_next = machine.add_move_next(body);
        machine.lowering.hoisted.extend(move_next.map(|method| (method.def, std::mem::take(&mut machine.numbered))));
        machine.add_enumerator_members(enumerator, move_next);
        let this = machine.outer_this.map(|field| (field, Expr::this(c[field.def].ty, Span::NONE)));
        let used =
            params.iter().filter_map(|param| Some((*machine.fields.get(param)?, machine.lowering.local(*param))));
        let mut inputs: Vec<(Field, Expr)> = this.into_iter().chain(used).collect();
        if is_enumerable {
            machine.add_get_enumerator(enumerable, &mut inputs);
        }
        inputs.push((machine.state, int(if is_enumerable { UNCLAIMED } else { STARTING })));
        let mut statements = Vec::new();
        let instance = machine.instantiate(&mut statements);
        statements.extend(
            inputs.into_iter().map(|(input, value)| store(field(Some(instance.clone()), input, value.ty), value)),
        );
        statements.push(give(instance));
        self.add_function(method, params, block(statements));
    }
}

/// Collects the locals of scopes that hold no `yield`, and says whether this node holds one.
fn find_stack_locals(node: Node, found: &mut FxHashSet<LocalId>) -> bool {
    let mut yields = matches!(node, Node::Stmt(Stmt { kind: StmtKind::YieldReturn(_), .. }));
    node.for_each_child(&mut |child| yields |= find_stack_locals(child, found));
    match node {
        Node::Stmt(Stmt { kind: StmtKind::Block(block), .. }) if !yields => found.extend(&block.locals),
        Node::Stmt(Stmt { kind: StmtKind::Try(attempt), .. }) => {
            found.extend(attempt.catches.iter().filter_map(|catch| catch.variable))
        }
        Node::Stmt(Stmt { kind: StmtKind::Fixed { pointer, .. }, .. }) => found.extend([pointer]),
        _ => {}
    }
    yields
}

impl Machine<'_, '_> {
    fn this(&self) -> Expr {
        Expr::this(self.lowering.c.self_type(self.class), Span::NONE)
    }

    fn own(&self, member: Field) -> Expr {
        field(Some(self.this()), member, self.lowering.c[member.def].ty)
    }

    fn instantiate(&mut self, statements: &mut Vec<Stmt>) -> Expr {
        self.lowering.keep(self.lowering.c.new_object(self.constructor, Vec::new(), Span::NONE), statements)
    }

    /// The field that keeps a local across a `yield`, if it needs one.
    fn hoisted(&mut self, local: LocalId) -> Option<Expr> {
        let lowering = &mut *self.lowering;
        let variable = &lowering.variables[local];
        if self.stack_locals.contains(&local) || lowering.transient.contains(&local) || variable.ref_kind.is_ref() {
            return None;
        }
        let (name, ty) = (lowering.c.text(variable.name), variable.ty);
        let member = *self.fields.entry(local).or_insert_with(|| {
            // Debuggers know this form of name, whose number leads to the local's scope in the PDB.
            self.numbered.push(local);
            lowering.add_field(self.class, &format!("<{name}>5__{}", self.numbered.len()), ty, MemberFlags::empty())
        });
        Some(self.own(member))
    }

    fn children(&mut self, node: NodeMut) {
        node.for_each_child(&mut |child| match child {
            NodeMut::Expr(expr) => self.expression(expr),
            NodeMut::Stmt(statement) => self.statement(statement),
        });
    }

    fn expression(&mut self, expr: &mut Expr) {
        match expr.kind {
            ExprKind::Local(local) => {
                if let Some(field) = self.hoisted(local) {
                    expr.kind = field.kind;
                }
            }
            ExprKind::This => {
                let member = *self.outer_this.get_or_insert_with(|| {
                    self.lowering.add_field(self.class, "<>4__this", expr.ty, MemberFlags::empty())
                });
                expr.kind = self.own(member).kind;
            }
            _ => self.children(NodeMut::Expr(expr)),
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        if matches!(statement.kind, StmtKind::Try(_)) {
            return self.attempt(statement);
        }
        self.children(NodeMut::Stmt(statement));
        match &mut statement.kind {
            StmtKind::Let(local, value) => {
                if let Some(field) = self.hoisted(*local) {
                    statement.kind = store(field, take(value)).kind;
                }
            }
            StmtKind::YieldReturn(value) => *statement = self.suspend(take(value), statement.span),
            StmtKind::YieldBreak | StmtKind::Return(None) => statement.kind = give(boolean(false)).kind,
            _ => {}
        }
    }

    fn suspend(&mut self, value: Expr, span: Span) -> Stmt {
        self.state_count += 1;
        let resumed = self.lowering.variables.label();
        self.resumptions.push((self.state_count, resumed));
        let mut statements = vec![
            Stmt { span, ..store(self.own(self.current), value) },
            store(self.own(self.state), int(self.state_count)),
        ];
        if self.try_depth > 0 {
            self.protected_states.push(self.state_count);
            statements.push(define(self.suspending, boolean(true)));
        }
        statements.extend([give(boolean(true)), label(resumed), define(self.resume, int(FINISHED))]);
        if self.try_depth > 0 {
            let disposing = *self.disposing.get_or_insert_with(|| {
                self.lowering.add_field(self.class, "<>disposing", Type::BOOL, MemberFlags::empty())
            });
            statements.push(when(self.own(disposing), give(boolean(false))));
        }
        block(statements)
    }

    fn attempt(&mut self, statement: &mut Stmt) {
        let outer = std::mem::take(&mut self.resumptions);
        self.try_depth += 1;
        self.children(NodeMut::Stmt(statement));
        self.try_depth -= 1;
        let inner = std::mem::replace(&mut self.resumptions, outer);
        let StmtKind::Try(attempt) = &mut statement.kind else { return };
        if inner.is_empty() {
            return;
        }
        let entry = self.lowering.variables.label();
        self.resumptions.extend(inner.iter().map(|&(state, _)| (state, entry)));
        prepend(vec![self.jump_to_state(inner)], &mut attempt.body);
        attempt.finally =
            attempt.finally.take().map(|finally| when(self.lowering.local(self.suspending).not(), finally));
        prepend(vec![label(entry)], statement);
    }

    fn jump_to_state(&mut self, resumptions: Vec<(i32, LabelId)>) -> Stmt {
        let arms = resumptions.into_iter().map(|(state, target)| (Constant::I32(state), goto(target))).collect();
        self.lowering.dispatch(self.lowering.local(self.resume), arms)
    }

    fn add_move_next(&mut self, body: Stmt) -> Option<Method> {
        let start = self.lowering.variables.label();
        let mut resumptions = std::mem::take(&mut self.resumptions);
        resumptions.push((STARTING, start));
        let mut statements =
            vec![define(self.resume, self.own(self.state)), store(self.own(self.state), int(FINISHED))];
        statements.extend([
            self.jump_to_state(resumptions),
            give(boolean(false)),
            label(start),
            body,
            give(boolean(false)),
        ]);
        self.implement(Type::IENUMERATOR, "MoveNext", block(statements))
    }

    fn add_enumerator_members(&mut self, enumerator: Type, move_next: Option<Method>) {
        let mut dispose = Vec::new();
        if let Some(disposing) = self.disposing {
            let resume = block(vec![
                store(self.own(disposing), boolean(true)),
                run(self.lowering.call_found(Some(self.this()), move_next, Vec::new())),
            ]);
            let arms = self.protected_states.iter().map(|&state| (Constant::I32(state), resume.clone())).collect();
            dispose.push(self.lowering.dispatch(self.own(self.state), arms));
        }
        dispose.push(store(self.own(self.state), int(FINISHED)));
        self.implement(Type::IDISPOSABLE, "Dispose", block(dispose));
        self.implement(enumerator, "get_Current", give(self.own(self.current)));
        self.implement(Type::IENUMERATOR, "get_Current", give(self.lowering.c.as_object(self.own(self.current))));
        let unsupported = self.lowering.library_type("System", "NotSupportedException");
        let exception = self.lowering.call_library(None, unsupported, ".ctor", Vec::new());
        self.implement(Type::IENUMERATOR, "Reset", Stmt::hidden(StmtKind::Throw(Some(exception))));
    }

    /// The first enumerator is the enumerable itself. Each starts from the original inputs, which get their own fields.
    fn add_get_enumerator(&mut self, enumerable: Type, inputs: &mut [(Field, Expr)]) {
        let c = self.lowering.c;
        let interlocked = self.lowering.library_type("System.Threading", "Interlocked");
        let arguments = vec![self.own(self.state).by_ref(), int(STARTING), int(UNCLAIMED)];
        let was_unclaimed = test(
            BinaryOp::Equal,
            self.lowering.call_library(None, interlocked, "CompareExchange", arguments),
            int(UNCLAIMED),
        );
        let fresh = c.new_object(self.constructor, Vec::new(), Span::NONE);
        let mut statements = Vec::new();
        let instance = self.lowering.keep(choose(was_unclaimed, self.this(), fresh, self.this().ty), &mut statements);
        for (input, value) in inputs {
            let working = *input;
            if !(matches!(value.kind, ExprKind::This) && c.is_reference_type(value.ty)) {
                *input = self.lowering.add_field(
                    self.class,
                    &format!("{}_first", c.text(c[working.def].name)),
                    value.ty,
                    MemberFlags::empty(),
                );
            }
            statements.push(store(field(Some(instance.clone()), working, value.ty), self.own(*input)));
        }
        statements.push(give(instance));
        let generic = self.implement(enumerable, "GetEnumerator", block(statements));
        self.implement(
            Type::IENUMERABLE,
            "GetEnumerator",
            give(self.lowering.call_found(Some(self.this()), generic, Vec::new())),
        );
    }

    fn implement(&mut self, interface: Type, name: &str, body: Stmt) -> Option<Method> {
        let c = self.lowering.c;
        let declaration = library_method(c, interface, name, &[], self.lowering.span())?;
        // Stack traces and debuggers know the body of an iterator by the plain name.
        let name = if name == "MoveNext" {
            c.name(name)
        } else {
            c.name(&format!("{}.{name}", c.full_name(c[declaration.def].owner)))
        };
        let def = MethodDef::new(name, self.class, Access::Private, MemberFlags::EXPLICIT_IMPLEMENTATION, Span::NONE);
        let method = self.lowering.add_method(MethodDef { ret: Param::returning(c.return_type(declaration)), ..def });
        self.lowering.add_function(method, Vec::new(), body);
        self.lowering.additions.implementations.push((method, declaration));
        Some(c.self_method(method))
    }
}
