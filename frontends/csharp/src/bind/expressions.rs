//! The dispatch over expression forms, and the forms that choose between operands.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax};

use super::operand::Operand;
use super::scopes::Symbol;
use super::{Binder, This};

impl<'a> Binder<'a> {
    /// Binds without knowing the use: the result may be a type, or a property that cannot be read.
    pub(super) fn expression(&mut self, syntax: ast::Expr<'a>) -> Operand<'a> {
        let mut operand = self.nested(1, syntax.span, |binder| binder.classify(syntax)).unwrap_or_else(Operand::Value);
        if let Operand::Value(value) = &mut operand
            && self.c.is_too_large(value.ty)
        {
            *value = self.error(8078, syntax.span, Problem::TypeTooLarge.message(&[]));
        }
        operand
    }

    fn classify(&mut self, syntax: ast::Expr<'a>) -> Operand<'a> {
        let span = self.span(syntax.span);
        match syntax.kind {
            Syntax::Name(ref name) => self.simple_name(name, false),
            Syntax::Member(left, name) => self.member_access(left, name, false),
            Syntax::Aliased(..) | Syntax::Predefined(_) => Operand::Name(self.names.namespace_or_type(syntax), span),
            Syntax::Parenthesized(inner) => match self.expression(inner) {
                name @ Operand::Name(..) => self.readable(name),
                operand => operand,
            },
            Syntax::Checked(checked, inner) => self.with_checking(Some(checked), |binder| binder.expression(inner)),
            Syntax::Lambda(lambda) => self.unbound_lambda(lambda, span),
            Syntax::Interpolated(parts) => self.interpolated(parts, span),
            Syntax::Throw(exception) => Operand::Throw(Box::new(self.exception(exception))),
            Syntax::WithRangeVariables(variables, body) => {
                // The scope is that of the lambda whose whole body this is.
                for &(name, path) in variables {
                    self.scopes.declare(name.text, Symbol::RangeVariable(path));
                }
                self.expression(body)
            }
            _ => Operand::Value(self.computation(syntax, span)),
        }
    }

    /// The forms that are always values.
    fn computation(&mut self, syntax: ast::Expr<'a>, span: Span) -> Expr {
        match syntax.kind {
            Syntax::Literal(literal) => self.literal(literal, span),
            Syntax::This => self.this_access(span),
            Syntax::Base => error!(self, 175, span, "Use of keyword 'base' is not valid in this context"),
            Syntax::Call(callee, arguments) => self.invocation(callee, arguments, span),
            Syntax::Index(receiver, arguments) => self.element_access(receiver, arguments, span),
            Syntax::ConditionalAccess(receiver, access) => self.conditional_access(receiver, access, span, false),
            Syntax::ConditionalReceiver => Expr::new(ExprKind::Receiver, self.conditional_receiver, span),
            Syntax::Unary(op, operand) => self.unary(op, operand, span),
            Syntax::Increment { operand, is_decrement, is_postfix } => {
                self.increment(operand, is_decrement, is_postfix, span)
            }
            Syntax::AddressOf(operand) => self.address_of(operand, span, false),
            Syntax::Dereference(operand) => {
                let pointer = self.value(operand);
                self.dereference(pointer, span)
            }
            Syntax::Binary(..) => self.binary_chain(syntax),
            Syntax::Coalesce(left, right) => self.coalesce(left, right, span),
            Syntax::Assign(target, value) => self.assignment(target, value, span),
            Syntax::CompoundAssign(op, target, value) => self.compound_assignment(op, target, value, span),
            Syntax::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise, span),
            Syntax::Cast(ty, operand) => {
                let (ty, operand) = (self.names.variable_type(ty, 716, "the targets of casts"), self.operand(operand));
                self.cast(operand, ty, span)
            }
            Syntax::Is(operand, pattern) => self.is_test(operand, pattern, span),
            Syntax::As(operand, ty) => self.as_test(operand, ty, span),
            Syntax::TypeOf(ty) => self.type_of(ty, span),
            Syntax::SizeOf(ty) => self.size_of(ty, span),
            Syntax::Default(ty) => self.c.default_of(self.names.ty(ty), span),
            Syntax::New { ty, arguments, initializer } => self.object_creation(ty, arguments, initializer, span),
            Syntax::NewArray { ty, sizes, initializer } => self.array_creation(ty, sizes, initializer, span),
            Syntax::NewImplicitArray { rank, initializer } => self.implicit_array(rank, initializer, span),
            Syntax::NewAnonymous(members) => self.anonymous_object(members, span),
            Syntax::StackAlloc(..) => {
                self.unsupported(span, "'stackalloc' other than as the initializer of a local pointer is")
            }
            Syntax::Initializer(_) => {
                error!(self, 623, span, "Array initializers can only be used in a variable or field initializer")
            }
            Syntax::Ref(_) => {
                self.unsupported(span, "'ref' other than in a return or in the initializer of a ref local is")
            }
            Syntax::Declaration(..) => self.unsupported(span, "A pattern or declaration in this place is"),
            _ => error!(self, 1525, span, "Invalid expression term"),
        }
    }

    pub(super) fn this_access(&mut self, span: Span) -> Expr {
        match self.this {
            This::Available => Expr::this(self.owner_type(), span),
            This::Static => error!(self, 26, span, "Keyword 'this' is not valid in a static member"),
            _ => error!(self, 27, span, "Keyword 'this' is not available in the current context"),
        }
    }

    /// The operand of `throw`.
    pub(super) fn exception(&mut self, syntax: ast::Expr<'a>) -> Expr {
        match self.operand(syntax) {
            Operand::Value(value)
                if self.c.is_subtype(value.ty, Type::EXCEPTION) && !self.c.is_type_param(value.ty) =>
            {
                value
            }
            other if self.converts(&other, Type::EXCEPTION) => self.convert(other, Type::EXCEPTION),
            other => error!(self, 155, other.span(), "The type caught or thrown must be derived from System.Exception"),
        }
    }

    fn conditional(
        &mut self,
        condition: ast::Expr<'a>,
        then: ast::Expr<'a>,
        otherwise: ast::Expr<'a>,
        span: Span,
    ) -> Expr {
        let (condition, then, otherwise) = (self.condition(condition), self.operand(then), self.operand(otherwise));
        if then.is_error() || otherwise.is_error() {
            return Expr::error(span);
        }
        let first = then.ty().filter(|&ty| self.converts(&otherwise, ty));
        let second = otherwise.ty().filter(|&ty| self.converts(&then, ty));
        let ty = match (first, second) {
            (Some(a), Some(b)) if a != b => match (self.converts_type(a, b), self.converts_type(b, a)) {
                (true, false) => Some(b),
                (false, true) => Some(a),
                _ => None,
            },
            _ => first.or(second),
        };
        let Some(ty) = ty.filter(|&ty| ty != Type::VOID) else {
            let (a, b) = (self.describe(&then), self.describe(&otherwise));
            return error!(self, 173, span, "Type of conditional expression cannot be determined from '{a}' and '{b}'");
        };
        let (then, otherwise) = (Box::new(self.convert(then, ty)), Box::new(self.convert(otherwise, ty)));
        self.fold(Expr::new(ExprKind::Conditional { condition: Box::new(condition), then, otherwise }, ty, span))
    }

    fn coalesce(&mut self, left: ast::Expr<'a>, right: ast::Expr<'a>, span: Span) -> Expr {
        let (c, left, right) = (self.c, self.value(left), self.operand(right));
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        if left.ty == Type::NULL
            && let Some(ty) = right.ty().filter(|&ty| c.is_reference_type(ty) || c.is_nullable(ty))
        {
            return self.convert(right, ty).convert(ConvertKind::Retype, ty);
        }
        let present = Operand::Value(Expr::current(c.strip_nullable(left.ty), left.span));
        let may_be_null = c.is_nullable(left.ty)
            || c.is_reference_type(left.ty)
            || c.is_type_param(left.ty) && !c.is_value_type(left.ty);
        let own = [c.strip_nullable(left.ty), left.ty].into_iter().find(|&ty| self.converts(&right, ty));
        let Some(ty) = own
            .or_else(|| right.ty().filter(|&ty| self.converts(&present, ty)))
            .filter(|_| may_be_null && left.ty != Type::NULL)
        else {
            return self.report_operands("??", &left.into(), &right, span);
        };
        let (when_present, right) = (Box::new(self.convert(present, ty)), Box::new(self.convert(right, ty)));
        Expr::new(ExprKind::Coalesce { left: Box::new(left), when_present, right }, ty, span)
    }

    /// `is_statement` says that the value is not used, so its type need not have a null.
    pub(super) fn conditional_access(
        &mut self,
        receiver: ast::Expr<'a>,
        access: ast::Expr<'a>,
        span: Span,
        is_statement: bool,
    ) -> Expr {
        let (c, receiver) = (self.c, self.value(receiver));
        if receiver.is_error() {
            return receiver;
        }
        if c.is_value_type(receiver.ty) && !c.is_nullable(receiver.ty)
            || c.is_pointer(receiver.ty)
            || receiver.ty == Type::NULL
        {
            return error!(
                self,
                23,
                span,
                "Operator '?' cannot be applied to operand of type '{}'",
                self.show(receiver.ty)
            );
        }
        let outer = std::mem::replace(&mut self.conditional_receiver, c.strip_nullable(receiver.ty));
        let mut access = match access.kind {
            Syntax::ConditionalAccess(inner, rest) => self
                .nested(1, span, |binder| binder.conditional_access(inner, rest, span, is_statement))
                .unwrap_or_else(|error| error),
            _ => self.value(access),
        };
        self.conditional_receiver = outer;
        let ty = access.ty;
        if access.is_error() || self.is_omitted_call(&access) {
            self.leave_out(&receiver);
            return access;
        } else if ty != Type::VOID && c.is_value_type(ty) && !c.is_nullable(ty) {
            access = access.convert(ConvertKind::Wrap, c.nullable(ty));
        } else if !is_statement && (c.is_pointer(ty) || c.is_type_param(ty) && !c.is_reference_type(ty)) {
            return error!(self, 8978, span, "'{}' cannot be made nullable", self.show(ty));
        }
        let ty = access.ty;
        Expr::new(ExprKind::ConditionalAccess { receiver: Box::new(receiver), access: Box::new(access) }, ty, span)
    }

    pub(super) fn dereference(&mut self, pointer: Expr, span: Span) -> Expr {
        match self.c.pointee(pointer.ty) {
            _ if pointer.is_error() => pointer,
            None => error!(self, 193, span, "The * or -> operator must be applied to a pointer"),
            Some(Type::VOID) => error!(self, 242, span, "The operation in question is undefined on void pointers"),
            Some(ty) => Expr::new(ExprKind::Deref(Box::new(pointer)), ty, span),
        }
    }

    /// Folds a node whose operands are constants.
    pub(super) fn fold(&mut self, node: Expr) -> Expr {
        let (ty, is_conversion) = (node.ty, matches!(node.kind, ExprKind::Convert { .. }));
        let from_decimal = matches!(&node.kind, ExprKind::Convert { operand, .. } if operand.ty == Type::DECIMAL);
        self.c.fold(node).unwrap_or_else(|(fault, span)| match fault {
            fold::FoldError::DivideByZero => error!(self, 20, span, "Division by constant zero"),
            fold::FoldError::TooLong => {
                error!(self, 8095, span, "This string constant is too long for a module to hold")
            }
            _ if is_conversion && (from_decimal || ty == Type::DECIMAL) => {
                error!(self, 31, span, "The constant value cannot be converted to '{}'", self.show(ty))
            }
            _ if is_conversion => error!(
                self,
                221,
                span,
                "The constant value cannot be converted to '{}' (use 'unchecked' to override)",
                self.show(ty)
            ),
            _ if ty == Type::DECIMAL => error!(self, 463, span, "Evaluation of the decimal constant expression failed"),
            _ => error!(self, 220, span, "The operation overflows at compile time in checked mode"),
        })
    }
}
