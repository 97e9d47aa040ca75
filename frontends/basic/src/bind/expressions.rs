//! The kinds of expression, and the smaller ones in full.

use ferrule_basic_syntax::ast::{self, ExprKind as Syntax, Literal};
use ferrule_core::tree::{ConvertKind, Expr, ExprKind};
use ferrule_core::*;

use super::calls::Argument;
use super::classify::Strength;
use super::names::Meaning;
use super::namespaces::Qualifier;
use super::{Binder, Operand, as_value};
use crate::primitive_type;

pub(super) enum NoDominantType {
    NoneFits,
    SeveralFit,
}

impl Binder<'_> {
    /// Binds an expression that must have a value by itself. Only `Nothing` is left without a type.
    pub(super) fn value(&mut self, syntax: &ast::Expr) -> Expr {
        let operand = self.operand(syntax);
        self.natural(operand)
    }

    /// Binds an expression and converts it implicitly.
    pub(super) fn value_as(&mut self, syntax: &ast::Expr, ty: Type) -> Expr {
        let operand = self.operand(syntax);
        self.convert(operand, ty)
    }

    /// Gives `Nothing` the type `Object`.
    pub(super) fn typed(&mut self, value: Expr) -> Expr {
        if value.ty == Type::NULL { Expr { ty: Type::OBJECT, ..value } } else { value }
    }

    /// The value that an operand has where no type is asked for.
    pub(super) fn natural(&mut self, operand: Operand) -> Expr {
        let ty = match &operand {
            Operand::Value(_) => Type::ERROR,
            Operand::Lambda(lambda, span) => self.natural_delegate(lambda, *span),
            Operand::ArrayLiteral(elements, span) => self.natural_array_type(elements, *span),
            Operand::AddressOf(group) => {
                return self.fail(30581, group.span, "'AddressOf' needs a delegate type to convert to");
            }
        };
        match operand {
            Operand::Value(value) => value,
            _ => self.convert(operand, ty),
        }
    }

    pub(super) fn operand<'e>(&mut self, syntax: &'e ast::Expr) -> Operand<'e> {
        let span = self.at(syntax.span);
        match &syntax.kind {
            Syntax::Lambda(lambda) => Operand::Lambda(lambda, span),
            Syntax::ArrayLiteral(elements) => {
                Operand::ArrayLiteral(elements.iter().map(|e| self.operand(e)).collect(), span)
            }
            Syntax::AddressOf(method) => match self.callee(method) {
                Meaning::Group(group) if group.members.iter().all(|member| member.as_method().is_some()) => {
                    Operand::AddressOf(Box::new(group))
                }
                Meaning::Value(value) if value.is_error() => value.into(),
                _ => self.fail(30577, span, "'AddressOf' needs the name of a method, without parentheses").into(),
            },
            Syntax::Parenthesized(inner) => match self.operand(inner) {
                Operand::Value(value) => as_value(Expr { span, ..value }).into(),
                literal @ Operand::ArrayLiteral(..) => self.natural(literal).into(),
                function => function,
            },
            _ => {
                let meaning = self.meaning(syntax);
                self.value_of(meaning).into()
            }
        }
    }

    /// Binds what stands before an argument list or after `AddressOf`.
    pub(super) fn callee(&mut self, syntax: &ast::Expr) -> Meaning {
        match &syntax.kind {
            Syntax::Name(segment) => self.simple_name(segment, true),
            _ => self.meaning(syntax),
        }
    }

    pub(super) fn meaning(&mut self, syntax: &ast::Expr) -> Meaning {
        let span = self.at(syntax.span);
        Meaning::Value(match &syntax.kind {
            Syntax::Name(segment) => return self.simple_name(segment, false),
            Syntax::Member(target, segment) => return self.member_access(target.as_deref(), segment, span),
            Syntax::Primitive(primitive) => {
                return Meaning::Qualifier(Qualifier::Type(primitive_type(*primitive)), span);
            }
            Syntax::Global => return Meaning::Qualifier(Qualifier::Namespace(NamespaceId::GLOBAL), span),
            Syntax::Literal(literal) => Expr::literal(constant_of(literal), span),
            Syntax::Interpolated(parts) => self.interpolation(parts, span),
            Syntax::Me => self.me(span),
            Syntax::MyBase => self.fail(32027, span, "'MyBase' must be followed by a member"),
            Syntax::MyClass => self.fail(32028, span, "'MyClass' must be followed by a member"),
            Syntax::Dictionary(target, key) => self.dictionary_access(target.as_deref(), *key, span),
            Syntax::Invoke(target, arguments) => self.invocation(target, arguments, span),
            Syntax::ConditionalAccess(receiver, access) => self.conditional_access(receiver, access, false, span),
            Syntax::ConditionalReceiver => Expr::new(ExprKind::Receiver, self.conditional_receiver, span),
            Syntax::Unary(op, operand) => {
                let operand = self.value(operand);
                self.unary(*op, operand, span)
            }
            Syntax::Binary(..) => self.binary_chain(syntax),
            Syntax::If(operands) => match &operands[..] {
                [condition, then, otherwise] => self.ternary(condition, then, otherwise, span),
                [first, second] => self.coalesce(first, second, span),
                _ => self.fail(33104, span, "'If' takes two or three operands"),
            },
            Syntax::Cast(kind, operand, ty) => self.cast(*kind, operand, ty, span),
            Syntax::TypeOf { operand, ty, negated } => self.type_test(operand, ty, *negated, span),
            Syntax::GetType(ty) => {
                self.frame.allows_open_types = true;
                let ty = self.resolve_type_or_module(ty);
                self.frame.allows_open_types = false;
                Expr::new(ExprKind::TypeOf(ty), Type::TYPE, span)
            }
            Syntax::NameOf(operand) => self.name_of(operand, span),
            Syntax::New(new) => self.new_object(new, span),
            Syntax::NewArray(array) => self.new_array(array, span),
            Syntax::NewAnonymous(members) => self.new_anonymous(members, span),
            Syntax::Parenthesized(_) | Syntax::Lambda(_) | Syntax::ArrayLiteral(_) | Syntax::AddressOf(_) => {
                self.value(syntax)
            }
        })
    }

    fn name_of(&mut self, operand: &ast::Expr, span: Span) -> Expr {
        let (Syntax::Name(segment) | Syntax::Member(_, segment)) = &operand.kind else {
            return self.fail(37244, span, "this expression has no name");
        };
        // Nothing is evaluated, so an instance member needs no object.
        let mark = self.diagnostics.len();
        self.meaning(operand);
        let found = self.diagnostics.split_off(mark);
        self.diagnostics
            .extend(found.into_iter().filter(|diagnostic| !matches!(diagnostic.code.number, 30369 | 30469 | 31096)));
        Expr::literal(Constant::string(self.text(segment.name)), span)
    }

    fn dictionary_access(&mut self, target: Option<&ast::Expr>, key: ast::Ident, span: Span) -> Expr {
        let object = match target {
            Some(target) => self.value(target),
            None => self.with_object(span),
        };
        let key = Expr::literal(Constant::string(self.text(key)), self.at(key.span));
        self.index(object, vec![Argument::positional(key)], span)
    }

    /// `a?.b`. As a statement it may produce no value.
    pub(super) fn conditional_access(
        &mut self,
        receiver: &ast::Expr,
        access: &ast::Expr,
        is_statement: bool,
        span: Span,
    ) -> Expr {
        let (c, receiver) = (self.c, self.value(receiver));
        let receiver = self.typed(receiver);
        if c.is_value_type(receiver.ty) && !c.is_nullable(receiver.ty) {
            return self.fail(30487, span, format!("'?' is not defined for '{}'", self.show(receiver.ty)));
        }
        let outer = std::mem::replace(&mut self.conditional_receiver, c.strip_nullable(receiver.ty));
        let mut access = if is_statement { self.call_statement(access) } else { self.value(access) };
        self.conditional_receiver = outer;
        if access.ty != Type::VOID && c.is_value_type(access.ty) && !c.is_nullable(access.ty) {
            let nullable = c.nullable(access.ty);
            access = access.convert(ConvertKind::Wrap, nullable);
        } else if c.is_type_param(access.ty) && !c.is_reference_type(access.ty) && !is_statement {
            return self.fail(37238, span, format!("'{}' cannot be made nullable", self.show(access.ty)));
        }
        let ty = access.ty;
        Expr::new(ExprKind::ConditionalAccess { receiver: Box::new(receiver), access: Box::new(access) }, ty, span)
    }

    /// Binds the test of a branch or loop.
    pub(super) fn condition(&mut self, syntax: &ast::Expr) -> Expr {
        let value = self.value(syntax);
        self.truth(value)
    }

    pub(super) fn truth(&mut self, value: Expr) -> Expr {
        let (c, span) = (self.c, value.span);
        if value.ty == Type::BOOL {
            return value;
        }
        if self.classify_types(value.ty, Type::BOOL) > Strength::Widening
            && let Some(operator) = self.find_operator(&["op_True"], std::slice::from_ref(&value))
        {
            let test = self.apply_operator(&operator, [value], span);
            return self.truth(test);
        }
        if c.is_nullable(value.ty) {
            let flag = self.convert(value, c.nullable(Type::BOOL));
            return or_else(flag, Expr::current(Type::BOOL, span), Expr::literal(Constant::Bool(false), span));
        }
        self.convert(value, Type::BOOL)
    }

    /// The type among those of `operands` to which all of them convert best.
    pub(super) fn dominant_type(&mut self, operands: &[Operand]) -> Result<Type, NoDominantType> {
        let mut candidates = Vec::new();
        for operand in operands {
            let ty = match operand {
                Operand::Value(value) => value.ty,
                Operand::ArrayLiteral(elements, span) => {
                    self.attempt(|binder| binder.natural_array_type(elements, *span)).0
                }
                Operand::Lambda(lambda, span) => self.attempt(|binder| binder.natural_delegate(lambda, *span)).0,
                Operand::AddressOf(_) => Type::NULL,
            };
            if ty != Type::NULL && !candidates.contains(&ty) {
                candidates.push(ty);
            }
        }
        match candidates[..] {
            [] => return Ok(Type::OBJECT),
            [only] => return Ok(only),
            _ if candidates.contains(&Type::ERROR) => return Ok(Type::ERROR),
            _ => {}
        }
        let mut worst = |ty| operands.iter().map(|operand| self.classify(operand, ty)).max().unwrap_or(Strength::None);
        let mut rated: Vec<_> = candidates.into_iter().map(|ty| (worst(ty), ty)).collect();
        rated.sort_by_key(|rating| rating.0);
        // That a constant would fit a narrower type does not count here.
        match rated[..] {
            [(strength, best), ..] if strength < Strength::Constant => Ok(best),
            [_, (Strength::Constant | Strength::Narrowing, _), ..] => Err(NoDominantType::SeveralFit),
            _ => Err(NoDominantType::NoneFits),
        }
    }

    /// The type of an `If` operator with these results.
    fn common_type(&mut self, operands: &[Operand], span: Span) -> Type {
        match self.dominant_type(operands) {
            Ok(ty) => ty,
            Err(NoDominantType::SeveralFit) => self.assume_object(36913, span),
            Err(NoDominantType::NoneFits) => self.assume_object(36912, span),
        }
    }

    /// Stands in for a type that cannot be inferred, unless `Option Strict` makes that the error `number`.
    pub(super) fn assume_object(&mut self, number: u32, span: Span) -> Type {
        if self.strict {
            self.error(number, span, "no common type can be inferred, and 'Option Strict On' does not assume 'Object'");
        }
        Type::OBJECT
    }

    fn ternary(&mut self, condition: &ast::Expr, then: &ast::Expr, otherwise: &ast::Expr, span: Span) -> Expr {
        let condition = self.condition(condition);
        let branches = [self.operand(then), self.operand(otherwise)];
        let ty = self.common_type(&branches, span);
        let [then, otherwise] = branches.map(|branch| self.convert(branch, ty));
        self.fold(Expr { span, ..Expr::conditional(condition, then, otherwise) })
    }

    fn coalesce(&mut self, first: &ast::Expr, second: &ast::Expr, span: Span) -> Expr {
        let (c, first, second) = (self.c, self.value(first), self.operand(second));
        if first.ty == Type::NULL || first.is_error() {
            let second = self.natural(second);
            return if first.is_error() { first } else { as_value(self.typed(second)) };
        }
        if !c.is_nullable(first.ty) && c.is_value_type(first.ty) {
            return self.fail(33107, first.span, "the first operand of 'If' must be nullable or a reference");
        }
        let stays_nullable =
            matches!(&second, Operand::Value(value) if value.ty == Type::NULL || c.is_nullable(value.ty));
        let tested = if stays_nullable { first.ty } else { c.strip_nullable(first.ty) };
        let operands = [Expr::current(tested, span).into(), second];
        let ty = self.common_type(&operands, span);
        let [_, second] = operands;
        let (present, second) =
            (self.convert(Expr::current(c.strip_nullable(first.ty), span), ty), self.convert(second, ty));
        match first.as_constant() {
            Some(Constant::Null) => as_value(second),
            Some(_) => self.convert(first, ty),
            None => Expr { span, ..or_else(first, present, second) },
        }
    }

    fn type_test(&mut self, operand: &ast::Expr, ty: &ast::Type, negated: bool, span: Span) -> Expr {
        let (c, operand, tested) = (self.c, self.value(operand), self.resolve_type(ty));
        let operand = self.typed(operand);
        if operand.is_error() || tested == Type::ERROR {
            return Expr::error(span);
        }
        if !c.is_reference_type(operand.ty) && !c.is_type_param(operand.ty) {
            return self.fail(
                30021,
                operand.span,
                format!("'TypeOf' needs a reference, but this is '{}'", self.show(operand.ty)),
            );
        }
        if self.reference_conversion(operand.ty, tested) == Strength::None
            && !c.is_open(operand.ty)
            && !c.is_open(tested)
        {
            return self.fail(31430, span, format!("'{}' can never be '{}'", self.show(operand.ty), self.show(tested)));
        }
        let test = Expr::new(ExprKind::Is { operand: Box::new(operand), tested, local: None }, Type::BOOL, span);
        if negated { test.not() } else { test }
    }
}

/// `present`, in which `Current` is the value of `value`; or `absent` if `value` is `Nothing`.
pub(super) fn or_else(value: Expr, present: Expr, absent: Expr) -> Expr {
    let (ty, span) = (present.ty, value.span);
    Expr::new(
        ExprKind::Coalesce { left: Box::new(value), when_present: Box::new(present), right: Box::new(absent) },
        ty,
        span,
    )
}

fn constant_of(literal: &Literal) -> Constant {
    match *literal {
        Literal::Nothing => Constant::Null,
        Literal::Boolean(value) => Constant::Bool(value),
        Literal::Integer(value, ty) => {
            Constant::integer(primitive_type(ty), value).expect("the parser checks the range")
        }
        Literal::Single(value) => Constant::F32(value),
        Literal::Double(value) => Constant::F64(value),
        Literal::Decimal { mantissa, scale } => {
            Constant::Decimal(Decimal::parse(&format!("{mantissa}e-{scale}")).expect("the parser checks the range"))
        }
        Literal::Date(ticks) => Constant::Date(ticks),
        Literal::Char(unit) => Constant::Char(unit),
        Literal::String(ref text) => Constant::string(text),
    }
}
