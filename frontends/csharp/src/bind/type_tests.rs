//! The operators that take a type: `is`, `as`, `typeof` and `sizeof`.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, SimpleName};

use super::Binder;
use super::operand::Operand;
use super::operator_tables::Operator;
use crate::resolve::NamespaceOrType;

impl<'a> Binder<'a> {
    fn tested_value(&mut self, syntax: ast::Expr<'a>) -> Expr {
        match self.operand(syntax) {
            Operand::Lambda(_) | Operand::Methods(_) => {
                error!(
                    self,
                    837,
                    syntax.span,
                    "The first operand of 'is' or 'as' may not be a lambda expression or method group"
                )
            }
            Operand::Value(value) if self.c.is_pointer(value.ty) => {
                error!(self, 244, syntax.span, "Neither 'is' nor 'as' is valid on pointer types")
            }
            null if null.is_null() => self.convert(null, Type::OBJECT),
            other => self.natural_value(other),
        }
    }

    pub(super) fn is_test(&mut self, operand: ast::Expr<'a>, pattern: ast::Expr<'a>, span: Span) -> Expr {
        let (c, mut value) = (self.c, self.tested_value(operand));
        if value.ty == Type::VOID && matches!(pattern.kind, Syntax::Literal(_) | Syntax::Declaration(..)) {
            value = error!(self, 8117, operand.span, "A pattern needs a value to match, not 'void'");
        }
        let (tested, name) = match pattern.kind {
            // No user-defined `==` has a say in this test.
            Syntax::Literal(ast::Literal::Null) if c.is_nullable(value.ty) => return Expr { span, ..c.is_null(value) },
            Syntax::Literal(ast::Literal::Null) if c.is_value_type(value.ty) => {
                return error!(self, 37, pattern.span, "A value of type '{}' cannot be null", self.show(value.ty));
            }
            Syntax::Literal(ast::Literal::Null) => {
                let value =
                    if c.is_reference_type(value.ty) { self.convert(value.into(), Type::OBJECT) } else { value };
                let null = self.operand(pattern);
                return self.binary(Operator::of(ast::BinaryOp::Equal), value.into(), null, span);
            }
            Syntax::Literal(_) => return self.unsupported(pattern.span, "Constant patterns are"),
            Syntax::Declaration(ty, name) if self.names.is_var(ty) => {
                let variable = self.expression_variable(name, value.ty);
                return Expr::sequence(
                    vec![Expr::assign(variable, value, span).into_stmt()],
                    Expr::literal(Constant::Bool(true), span),
                );
            }
            Syntax::Declaration(ty, name) => (self.names.ty(ty), Some(name)),
            _ => (self.tested_type(pattern), None),
        };
        let local = name.and_then(|name| {
            if let ExprKind::Local(local) = self.expression_variable(name, tested).kind { Some(local) } else { None }
        });
        if value.is_error() || tested == Type::ERROR {
            Expr::error(span)
        } else if c.is_pointer(tested) {
            error!(self, 244, span, "Neither 'is' nor 'as' is valid on pointer types")
        } else if name.is_some() && c.is_nullable(tested) {
            error!(
                self,
                8116,
                pattern.span,
                "A pattern cannot use a nullable type; use '{}'",
                self.show(c.strip_nullable(tested))
            )
        } else if name.is_some() && !self.may_be_instance(value.ty, tested) {
            error!(
                self,
                8121,
                pattern.span,
                "An expression of type '{}' cannot be handled by a pattern of type '{}'",
                self.show(value.ty),
                self.show(tested)
            )
        } else if value.ty == Type::VOID
            || (c.is_array(value.ty) || c.is_array(tested)) && !self.may_be_instance(value.ty, tested)
        {
            // The runtime would take a `uint[]` for an `int[]`, which C# knows it is not.
            Expr::sequence(vec![value.into_stmt()], Expr::literal(Constant::Bool(false), span))
        } else {
            Expr::new(ExprKind::Is { operand: Box::new(value), tested, local }, Type::BOOL, span)
        }
    }

    /// A name after `is` that is no type may be a constant, which is valid C#.
    fn tested_type(&mut self, syntax: ast::Type<'a>) -> Type {
        let (ty, diagnostics) = self.capturing(|binder| binder.names.ty(syntax));
        if ty == Type::ERROR && self.capturing(|binder| binder.value(syntax)).0.as_constant().is_some() {
            return self.unsupported(syntax.span, "Constant patterns are").ty;
        }
        self.names.diagnostics.extend(diagnostics);
        ty
    }

    fn may_be_instance(&self, from: Type, to: Type) -> bool {
        use Conversion::*;
        let c = self.c;
        c.is_open(from)
            || c.is_open(to)
            || c.strip_nullable(from) == c.strip_nullable(to)
            || matches!(c.classify(from, to), ImplicitReference | ExplicitReference | Box | Unbox)
    }

    pub(super) fn as_test(&mut self, operand: ast::Expr<'a>, ty: ast::Type<'a>, span: Span) -> Expr {
        let (c, value, ty) =
            (self.c, self.tested_value(operand), self.names.variable_type(ty, 7023, "the second operand of 'as'"));
        let (source, target) = (self.show(value.ty), self.show(ty));
        if value.is_error() || ty == Type::ERROR {
            Expr::error(span)
        } else if !c.is_reference_type(ty) && !c.is_nullable(ty) {
            error!(
                self,
                if c.is_type_param(ty) { 413 } else { 77 },
                span,
                "The as operator needs a reference or nullable type, which '{target}' is not"
            )
        } else if c.is_nullable(ty)
            && c.classify(value.ty, ty) == Conversion::ImplicitNullable
            && c.strip_nullable(value.ty) == c.strip_nullable(ty)
        {
            self.convert_by_standard(value, ty)
        } else if value.ty != Type::VOID
            && (self.may_be_instance(value.ty, ty) || c.is_nullable(ty) && c.classify(value.ty, ty).exists())
        {
            Expr::new(ExprKind::As(Box::new(value)), ty, span)
        } else {
            error!(
                self,
                39, span, "Cannot convert type '{source}' to '{target}' via a reference, boxing or unboxing conversion"
            )
        }
    }

    pub(super) fn type_of(&mut self, syntax: ast::Type<'a>, span: Span) -> Expr {
        let is_unsafe = std::mem::replace(&mut self.names.site.is_unsafe, true);
        let ty = if is_unbound(syntax) { self.unbound_type(syntax) } else { self.names.type_or_void(syntax) };
        self.names.site.is_unsafe = is_unsafe;
        if ty == Type::ERROR { Expr::error(span) } else { Expr::new(ExprKind::TypeOf(ty), Type::TYPE, span) }
    }

    fn unbound_type(&mut self, syntax: ast::Type<'a>) -> Type {
        self.names.allows_omitted_arguments = true;
        let found = self.names.namespace_or_type(syntax);
        self.names.allows_omitted_arguments = false;
        match found {
            NamespaceOrType::Type(ty) => self.c.def_of(ty).map_or(Type::ERROR, |def| self.c.named(def, &[])),
            NamespaceOrType::Namespace(_) => Type::ERROR,
        }
    }

    pub(super) fn size_of(&mut self, syntax: ast::Type<'a>, span: Span) -> Expr {
        let ty = self.names.ty(syntax);
        if let Some(size) = self.c.strip_enum(ty).primitive_size() {
            return Expr::literal(Constant::I32(size as i32), span);
        }
        if !self.names.site.is_unsafe && ty != Type::ERROR {
            return error!(
                self,
                233,
                span,
                "'{}' does not have a predefined size, so sizeof needs an unsafe context",
                self.show(ty)
            );
        }
        self.names.require_unmanaged(ty, span);
        Expr::new(ExprKind::SizeOf(ty), Type::I32, span)
    }
}

fn is_unbound(syntax: ast::Type) -> bool {
    let omits =
        |name: &SimpleName| name.type_arguments.first().is_some_and(|first| matches!(first.kind, Syntax::Omitted));
    match &syntax.kind {
        Syntax::Name(name) => omits(name),
        Syntax::Aliased(_, name) => omits(name),
        Syntax::Member(left, name) => omits(name) || is_unbound(left),
        _ => false,
    }
}
