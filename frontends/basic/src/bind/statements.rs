//! The kinds of statement, and those without branches in full.

use ferrule_basic_syntax::ast::{self, StmtKind as Syntax};
use ferrule_core::tree::{Expr, ExprKind, Stmt, StmtKind};
use ferrule_core::*;

use super::branches::Region;
use super::names::{Meaning, Receiver};
use super::operators::integer;
use super::{Binder, Operand};

impl Binder<'_> {
    pub(super) fn block(&mut self, block: &[ast::Stmt]) -> Stmt {
        self.scoped(|binder, out| binder.statements(block, out))
    }

    /// Binds statements in the current scope.
    pub(super) fn statements(&mut self, block: &[ast::Stmt], out: &mut Vec<Stmt>) {
        self.reserve_names(block);
        out.reserve(block.len());
        block.iter().for_each(|statement| self.statement(statement, out));
    }

    fn statement(&mut self, syntax: &ast::Stmt, out: &mut Vec<Stmt>) {
        let span = self.at(syntax.span);
        let evaluate = |expression| Stmt::new(StmtKind::Expr(expression), span);
        out.push(match &syntax.kind {
            Syntax::Declare(modifiers, groups) => return self.declaration(modifiers, groups, span, out),
            Syntax::Assign(op, target, value) => evaluate(self.assignment(*op, target, value, span)),
            Syntax::Call(call) => match self.call_statement(call) {
                call if self.is_omitted(&call) => return,
                call => evaluate(call),
            },
            Syntax::If(branches, otherwise) => self.if_statement(branches, otherwise.as_deref()),
            Syntax::Select(value, cases) => self.select(value, cases, span),
            Syntax::While(condition, body) => self.while_loop(condition, body, span),
            Syntax::Do(condition, body) => self.do_loop(condition.as_deref(), body, span),
            Syntax::For(header, body) => self.for_loop(header, body, span),
            Syntax::Try(body, catches, finally) => self.try_statement(body, catches, finally.as_deref()),
            Syntax::Using(resources, body) => self.using(resources, body, span),
            Syntax::SyncLock(object, body) => self.sync_lock(object, body, span),
            Syntax::With(object, body) => self.with(object, body),
            Syntax::Exit(kind) => self.exit(*kind, span),
            Syntax::Continue(kind) => self.continue_loop(*kind, span),
            Syntax::GoTo(label) => self.goto(*label, span),
            Syntax::Label(label) => self.label(*label),
            Syntax::Return(value) => self.return_statement(value.as_ref(), span),
            Syntax::Yield(value) => self.yield_statement(value, span),
            Syntax::Throw(value) => self.throw(value.as_ref(), span),
            Syntax::ReDim { preserve, arrays } => {
                return out.extend(arrays.iter().map(|array| evaluate(self.redim(array, *preserve))));
            }
            Syntax::Erase(arrays) => return out.extend(arrays.iter().map(|array| evaluate(self.erase(array)))),
            Syntax::AddHandler(event, handler) => evaluate(self.handler_statement(event, handler, true)),
            Syntax::RemoveHandler(event, handler) => evaluate(self.handler_statement(event, handler, false)),
            Syntax::RaiseEvent(name, arguments) => evaluate(self.raise_event(*name, arguments, span)),
            Syntax::Stop => {
                let debugger = self.library_type("System.Diagnostics", "Debugger", span);
                evaluate(self.library_call(debugger, "Break", None, Vec::new(), span))
            }
            Syntax::End if matches!(self.c.options.target, Target::Library | Target::Module) => {
                return self.error(30615, span, "'End' cannot be used in a library");
            }
            Syntax::End => {
                let environment = self.library_type("System", "Environment", span);
                evaluate(self.library_call(environment, "Exit", None, vec![integer(0, span)], span))
            }
        });
    }

    pub(super) fn call_statement(&mut self, syntax: &ast::Expr) -> Expr {
        let span = self.at(syntax.span);
        if let ast::ExprKind::ConditionalAccess(receiver, access) = &syntax.kind {
            return self.conditional_access(receiver, access, true, span);
        }
        let call = match self.callee(syntax) {
            Meaning::Value(value)
                if self.c.is_delegate(value.ty) && !matches!(syntax.kind, ast::ExprKind::Invoke(..)) =>
            {
                self.index(value, Vec::new(), span)
            }
            meaning => self.place_of(meaning),
        };
        match call.kind {
            ExprKind::Call(_) | ExprKind::Error | ExprKind::Constant(_)
                if matches!(syntax.kind, ast::ExprKind::Invoke(..)) =>
            {
                call
            }
            ExprKind::Call(_) | ExprKind::Error => call,
            ExprKind::Property(_) => self.fail(30545, span, "a property must be assigned to, or its value used"),
            _ => self.fail(30454, span, "this is not a method"),
        }
    }

    /// Whether this calls a partial method without a body, or a `Conditional` one none of whose constants is on.
    pub(super) fn is_omitted(&self, call: &Expr) -> bool {
        if let ExprKind::ConditionalAccess { access, .. } = &call.kind {
            return self.is_omitted(access);
        }
        let (ExprKind::Call(call), position) = (&call.kind, call.span.start) else { return false };
        let symbols = self.c.conditional_symbols(call.method);
        self.c[call.method.def].flags.contains(MemberFlags::OMITTED)
            || !symbols.is_empty() && !symbols.iter().any(|symbol| self.file.switches.is_on(symbol, position))
    }

    /// Binds the target of an assignment.
    pub(super) fn place(&mut self, syntax: &ast::Expr) -> Expr {
        let meaning = self.meaning(syntax);
        self.place_of(meaning)
    }

    fn assignment(&mut self, op: Option<ast::BinaryOp>, target: &ast::Expr, value: &ast::Expr, span: Span) -> Expr {
        if let ast::ExprKind::Invoke(callee, arguments) = &target.kind
            && let ast::ExprKind::Name(callee) = &callee.kind
            && self.is_keyword(callee.name, "Mid")
        {
            return self.mid_statement(op, arguments, value, span);
        }
        let (target, value) = (self.place(target), self.operand(value));
        match op {
            None => self.assign(target, value, span),
            Some(op) => self.update(target, span, |binder, old| {
                let value = binder.natural(value);
                binder.binary(op, old, value, span)
            }),
        }
    }

    pub(super) fn assign(&mut self, target: Expr, value: Operand, span: Span) -> Expr {
        let target = self.writable(target);
        let value = self.convert_copy(value, target.ty);
        Expr::assign(target, value, span)
    }

    /// Replaces the value of `target`, whose parts are evaluated once, with what `change` makes of it.
    pub(super) fn update(&mut self, target: Expr, span: Span, change: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let target = self.readable(target);
        let target = self.writable(target);
        let ty = target.ty;
        let value = change(self, Expr::current(ty, target.span));
        let value = self.convert(value, ty);
        Expr::new(ExprKind::Update { target: Box::new(target), value: Box::new(value), postfix: false }, ty, span)
    }

    pub(super) fn writable(&mut self, target: Expr) -> Expr {
        let c = self.c;
        // A constructor assigns a read-only automatic property through its field.
        if let ExprKind::Property(access) = &target.kind
            && let (None, Some(getter)) = (access.setter, access.getter)
            && let Implementation::Synthesized(Synthesized::GetField(field)) = c[getter.def].implementation
            && self.is_constructing(field, access.receiver.as_ref())
        {
            return self.field(Receiver::Implicit, c.self_field(field), target.span);
        }
        match self.assignment_mistake(&target) {
            Some((number, message)) => self.fail(number, target.span, message),
            None => target,
        }
    }

    /// Why an expression cannot be assigned to.
    pub(super) fn assignment_mistake(&self, target: &Expr) -> Option<(u32, &'static str)> {
        let c = self.c;
        let receiver = match &target.kind {
            _ if target.ty == Type::ERROR => return None,
            ExprKind::Local(local) if self.variables[*local].read_only => {
                return Some((30064, "this variable is 'ReadOnly'"));
            }
            ExprKind::Local(_) | ExprKind::Element { .. } => return None,
            ExprKind::Field { receiver, field } => {
                if c[field.def].flags.contains(MemberFlags::READ_ONLY)
                    && !self.is_constructing(field.def, receiver.as_deref())
                {
                    return Some((30064, "a 'ReadOnly' field can be assigned only by a constructor of its type"));
                }
                receiver.as_deref()
            }
            ExprKind::Property(access) => match access.setter {
                None => return Some((30526, "this property is 'ReadOnly'")),
                Some(setter) if !self.can_use(setter, access.receiver.as_ref()) => {
                    return Some((31102, "the 'Set' of this property is not accessible"));
                }
                Some(_) => access.receiver.as_ref(),
            },
            ExprKind::Constant(_) => return Some((30074, "a constant cannot be assigned to")),
            ExprKind::This => return Some((30062, "'Me' cannot be assigned to")),
            _ => return Some((30068, "this is a value, so it cannot be assigned to")),
        };
        // A member of a structure can be changed only where the structure itself is stored.
        let structure = receiver.filter(|receiver| c.is_value_type(receiver.ty))?;
        match structure.kind {
            ExprKind::This | ExprKind::Local(_) | ExprKind::Element { .. } => None,
            ExprKind::Field { .. } => self.assignment_mistake(structure),
            _ => Some((30068, "this is a member of a copy, so it cannot be assigned to")),
        }
    }

    /// Whether the current function is the constructor that initialises this field of this object.
    fn is_constructing(&self, field: FieldId, receiver: Option<&Expr>) -> bool {
        let (c, field) = (self.c, &self.c[field]);
        let is_own = |method: &MethodDef| {
            method.kind == MethodKind::Constructor
                && method.owner == field.owner
                && method.flags.is_static() == field.flags.is_static()
        };
        self.frame.depth == 0
            && self.method.is_some_and(|method| is_own(&c[method]))
            && receiver.is_none_or(|receiver| matches!(receiver.kind, ExprKind::This))
    }

    /// `Mid(text, start, length) = value` overwrites a part of a string.
    fn mid_statement(
        &mut self,
        op: Option<ast::BinaryOp>,
        arguments: &[ast::Argument],
        value: &ast::Expr,
        span: Span,
    ) -> Expr {
        let values: Vec<_> = arguments.iter().filter_map(|argument| argument.value.as_ref()).collect();
        let ([target, start] | [target, start, _]) = values[..] else {
            return self.fail(30201, span, "'Mid' takes a string, a start and perhaps a length");
        };
        if op.is_some() {
            return self.unsupported(span, "a compound 'Mid' assignment is not supported");
        }
        let (target, start) = (self.place(target), self.value_as(start, Type::I32));
        let length = values.get(2).map_or(integer(i32::MAX, span), |length| self.value_as(length, Type::I32));
        let value = self.value_as(value, Type::STRING);
        self.update(target, span, |binder, old| {
            let text = binder.convert(old, Type::STRING);
            binder.helper("Overwrite", vec![text, start, length, value], span)
        })
    }

    fn erase(&mut self, syntax: &ast::Expr) -> Expr {
        let (target, span) = (self.place(syntax), self.at(syntax.span));
        if !self.c.is_array(target.ty) && !matches!(target.ty, Type::OBJECT | Type::ARRAY | Type::ERROR) {
            return self.fail(30049, span, "'Erase' needs an array");
        }
        self.assign(target, Expr::literal(Constant::Null, span).into(), span)
    }

    fn throw(&mut self, syntax: Option<&ast::Expr>, span: Span) -> Stmt {
        let value = syntax.map(|syntax| match self.value(syntax) {
            value
                if matches!(value.ty, Type::OBJECT | Type::ERROR)
                    || value.ty != Type::NULL && self.c.is_subtype(value.ty, Type::EXCEPTION) =>
            {
                self.convert(value, Type::EXCEPTION)
            }
            _ => self.fail(30665, span, "only an 'Exception' can be thrown"),
        });
        if value.is_none() && !self.frame.jumps.is_in_catch() {
            self.error(30666, span, "outside 'Catch', 'Throw' needs an exception");
        }
        Stmt::new(StmtKind::Throw(value), span)
    }

    fn using(&mut self, resources: &ast::Resources, body: &[ast::Stmt], span: Span) -> Stmt {
        self.scoped(|binder, out| {
            let resources = match resources {
                ast::Resources::Value(value) => {
                    let value = binder.value(value);
                    let value = binder.typed(value);
                    vec![(binder.variables.temporary(value.ty), value)]
                }
                ast::Resources::Variables(groups) => {
                    let declarators =
                        groups.iter().flat_map(|group| group.names.iter().map(|name| (name, &group.typing)));
                    declarators.map(|(declarator, typing)| binder.resource(declarator, typing)).collect()
                }
            };
            for (_, value) in &resources {
                let is_late = value.ty == Type::OBJECT && !binder.strict;
                if !is_late && value.ty != Type::ERROR && !binder.c.is_subtype(value.ty, Type::IDISPOSABLE) {
                    binder.error(
                        36010,
                        value.span,
                        format!("'{}' does not implement 'IDisposable'", binder.show(value.ty)),
                    );
                }
            }
            let body = binder.in_region(Region::Using, |binder| binder.block(body));
            out.push(
                resources
                    .into_iter()
                    .rfold(body, |body, (resource, value)| binder.dispose_after(resource, value, body, span)),
            );
        })
    }

    fn resource(&mut self, declarator: &ast::Declarator, typing: &ast::Typing) -> (tree::LocalId, Expr) {
        let (local, value) = self.variable(declarator, typing);
        self.variables[local].read_only = true;
        (
            local,
            value.unwrap_or_else(|| {
                self.fail(36011, self.at(declarator.name.span), "a resource needs an initial value")
            }),
        )
    }

    fn dispose_after(&mut self, resource: tree::LocalId, value: Expr, body: Stmt, span: Span) -> Stmt {
        if value.ty != Type::OBJECT {
            return Stmt::new(StmtKind::Using { resource, value, body: Box::new(body) }, span);
        }
        let disposable = self.convert_explicitly(self.variables.expr(resource, span), Type::IDISPOSABLE);
        let temporary = self.variables.temporary(Type::IDISPOSABLE);
        let statements = vec![
            Stmt::new(StmtKind::Let(resource, value), span),
            self.dispose_after(temporary, disposable, body, span),
        ];
        Stmt::block(Vec::new(), statements, Span::NONE)
    }

    fn sync_lock(&mut self, object: &ast::Expr, body: &[ast::Stmt], span: Span) -> Stmt {
        let object = self.value(object);
        if !self.c.is_reference_type(object.ty) && !matches!(object.ty, Type::NULL | Type::ERROR) {
            self.error(
                30582,
                object.span,
                format!("'SyncLock' needs a reference, but this is '{}'", self.show(object.ty)),
            );
        }
        let (object, body) =
            (self.convert(object, Type::OBJECT), self.in_region(Region::SyncLock, |binder| binder.block(body)));
        Stmt::new(StmtKind::Lock { object, body: Box::new(body) }, span)
    }

    fn with(&mut self, object: &ast::Expr, body: &[ast::Stmt]) -> Stmt {
        self.scoped(|binder, out| {
            let object = binder.value(object);
            let object = binder.typed(object);
            let object = binder.stabilize(object, out);
            binder.with_objects.push(object);
            out.push(binder.in_region(Region::With, |binder| binder.block(body)));
            binder.with_objects.pop();
        })
    }

    /// Evaluates an expression as far as need be for it to be repeated. A structure stays in its variable.
    fn stabilize(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        match value.kind {
            ExprKind::Local(_) | ExprKind::Field { .. } | ExprKind::Element { .. } | ExprKind::This
                if !self.c.is_reference_type(value.ty) =>
            {
                self.stabilize_parts(value, out)
            }
            ExprKind::This | ExprKind::Error => value,
            _ if self.c.is_value_type(value.ty) => super::as_value(self.keep(value, out)),
            _ => self.keep(value, out),
        }
    }

    /// Evaluates the receiver and indices of a variable.
    fn stabilize_parts(&mut self, place: Expr, out: &mut Vec<Stmt>) -> Expr {
        let kind = match place.kind {
            ExprKind::Field { receiver, field } => {
                ExprKind::Field { receiver: receiver.map(|receiver| Box::new(self.stabilize(*receiver, out))), field }
            }
            ExprKind::Element { array, indices } => {
                let array = Box::new(self.keep(*array, out));
                ExprKind::Element { array, indices: indices.into_iter().map(|index| self.keep(index, out)).collect() }
            }
            other => other,
        };
        Expr { kind, ..place }
    }
}
