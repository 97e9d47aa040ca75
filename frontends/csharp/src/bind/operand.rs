//! What an expression is before its use is known: "Expression classifications" in ECMA-334.

use ferrule_core::tree::Expr;
use ferrule_core::*;
use ferrule_csharp_syntax::ast;
use std::rc::Rc;

use super::Binder;
use super::lambdas::UnboundLambda;
use super::literals::Interpolated;
use crate::resolve::NamespaceOrType;

#[derive(Clone)]
pub enum Operand<'a> {
    Value(Expr),
    Name(NamespaceOrType, Span),
    Methods(Box<MethodGroup<'a>>),
    Event(Box<EventAccess>),
    Lambda(Rc<UnboundLambda<'a>>),
    Interpolated(Box<Interpolated>),
    /// A throw expression, with its exception.
    Throw(Box<Expr>),
    /// `out var x`, which gets its type from the parameter.
    OutVariable(ast::Ident<'a>, Span),
}

#[derive(Clone)]
pub struct MethodGroup<'a> {
    pub receiver: Receiver<'a>,
    pub name: Name,
    pub type_args: Vec<Type>,
    /// Empty if only extension methods can apply.
    pub members: Vec<Member>,
    /// Of the name.
    pub span: Span,
}

#[derive(Clone)]
pub struct EventAccess {
    pub receiver: Option<Expr>,
    pub event: Event,
    pub is_virtual: bool,
    pub span: Span,
}

/// What stands before a member's name.
#[derive(Clone)]
pub enum Receiver<'a> {
    /// Nothing: the member is one of that enclosing type.
    Implicit(TypeDefId),
    Type,
    Value(Expr),
    Base,
    /// A name that means both a value and that value's type, as in `Color Color`.
    ValueOrType(ast::Expr<'a>),
}

impl From<Expr> for Operand<'_> {
    fn from(value: Expr) -> Self {
        Operand::Value(value)
    }
}

impl Operand<'_> {
    /// `None` for what takes its type from where it is used, `null` included.
    pub fn ty(&self) -> Option<Type> {
        match self {
            Operand::Value(value) if value.ty != Type::NULL => Some(value.ty),
            Operand::Interpolated(_) => Some(Type::STRING),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Operand::Value(value) if value.ty == Type::NULL)
    }

    pub fn is_error(&self) -> bool {
        self.ty() == Some(Type::ERROR)
    }

    pub fn span(&self) -> Span {
        match self {
            Operand::Value(value) => value.span,
            Operand::Name(_, span) | Operand::OutVariable(_, span) => *span,
            Operand::Methods(group) => group.span,
            Operand::Event(access) => access.span,
            Operand::Lambda(lambda) => lambda.span,
            Operand::Interpolated(text) => text.span,
            Operand::Throw(exception) => exception.span,
        }
    }
}

impl<'a> Binder<'a> {
    /// Binds something that is read: a value, or what a conversion can make one.
    pub(super) fn operand(&mut self, syntax: ast::Expr<'a>) -> Operand<'a> {
        let operand = self.expression(syntax);
        self.readable(operand)
    }

    pub(super) fn readable(&mut self, operand: Operand<'a>) -> Operand<'a> {
        Operand::Value(match operand {
            Operand::Value(value) => self.check_readable(value),
            Operand::Event(access) => self.event_field(*access),
            Operand::Name(NamespaceOrType::ERROR, span) => Expr::error(span),
            Operand::Name(NamespaceOrType::Type(ty), span) => {
                error!(self, 119, span, "'{}' is a type, which is not valid in the given context", self.show(ty))
            }
            Operand::Name(NamespaceOrType::Namespace(namespace), span) => {
                error!(
                    self,
                    118,
                    span,
                    "'{}' is a namespace but is used like a variable",
                    self.c.namespace_name(namespace)
                )
            }

            other => return other,
        })
    }

    /// Binds an expression that needs no target type. It may still be `null` or `void`.
    pub(super) fn value(&mut self, syntax: ast::Expr<'a>) -> Expr {
        let operand = self.operand(syntax);
        self.natural_value(operand)
    }

    pub(super) fn natural_value(&mut self, operand: Operand<'a>) -> Expr {
        match operand {
            Operand::Value(value) => value,
            Operand::Interpolated(text) => self.format_string(*text),
            Operand::Throw(exception) => {
                error!(self, 8115, exception.span, "A throw expression is not allowed in this context")
            }
            other => error!(self, 119, other.span(), "A {} is not valid in the given context", self.describe(&other)),
        }
    }

    /// An operand's type, or what it is if it has none.
    pub(super) fn describe(&self, operand: &Operand) -> String {
        match operand {
            Operand::Methods(_) => "method group".to_owned(),
            Operand::Lambda(_) => "lambda expression".to_owned(),
            Operand::Throw(_) => "<throw expression>".to_owned(),
            Operand::OutVariable(..) => "var".to_owned(),
            other => other.ty().map_or_else(|| "<null>".to_owned(), |ty| self.show(ty)),
        }
    }
}
