//! What the grammar's actions call: leaves, and the constructs that are short for others.

use std::path::Path;

use ferrule_core::tree::UnaryOp;
use ferrule_core::{Compilation, Constant, Diagnostic, FileId, Name, Span, Type, fold};

use super::ast::*;
use crate::Mistake;

pub struct Builder<'a> {
    pub c: &'a Compilation<'a>,
    pub file: FileId,
}

/// The classes and the module's bindings that a declaration amounts to.
pub type Declared = (Vec<Class>, Vec<Binding>);

impl Builder<'_> {
    pub fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.file, start as u32, end as u32)
    }

    pub fn ident(&self, text: &str, span: Span) -> Ident {
        Ident { name: self.c.name(text), span }
    }

    /// Without a name of its own, the module of `shapes.tack` is `ShapesModule`.
    pub fn classes(&self, module: Option<Ident>, declarations: Vec<Declared>) -> Vec<Class> {
        let name = module.unwrap_or_else(|| {
            let stem = Path::new(&self.c.source(self.file).path).file_stem().unwrap_or_default().to_string_lossy();
            let mut letters = stem.chars().filter(|letter| letter.is_alphanumeric());
            let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            self.ident(&format!("{name}Module"), self.span(0, 0))
        });
        let (classes, bindings): (Vec<_>, Vec<_>) = declarations.into_iter().unzip();
        let members: Vec<_> = bindings.into_iter().flatten().map(|binding| (Modifier::Let, binding)).collect();
        let module = (!members.is_empty()).then(|| Class { members, ..class(Role::Module, name, Vec::new()) });
        module.into_iter().chain(classes.into_iter().flatten()).collect()
    }

    /// ```text
    /// type T['a] = C(x: 'a)    =>    class T['a]
    ///                                class C['a](x: 'a) : T['a] = override ToString() = "C(" ^ x ^ ")" end
    ///                                let C(x: 'a): T['a] = new C['a](x)
    /// ```
    pub fn union(&self, name: Ident, variables: Vec<Ident>, cases: Vec<(Ident, Vec<Param>)>) -> Declared {
        let generic = |name| TypeExpr::Named(vec![name], variables.iter().copied().map(TypeExpr::Variable).collect());
        let (mut classes, mut functions) = (vec![class(Role::Union, name, variables.clone())], Vec::new());
        for (case, params) in cases {
            let expr = |kind| Expr { kind, span: case.span };
            let fields = || params.iter().map(|param| expr(Kind::Name(param.name, Vec::new())));
            let text = |text: &str| expr(Kind::Literal(Constant::string(text)));
            let mut parts = vec![text(self.c.text(case.name))];
            parts.extend(fields().enumerate().flat_map(|(at, field)| [text(if at == 0 { "(" } else { ", " }), field]));
            parts.extend((!params.is_empty()).then(|| text(")")));
            let to_string = function(self.ident("ToString", case.span), Vec::new(), None, expr(Kind::Concat(parts)));
            let make = expr(Kind::New(generic(case), fields().collect()));
            functions.push(function(case, params.clone(), Some(generic(name)), make));
            let (bases, members) = (vec![generic(name)], vec![(Modifier::Override, to_string)]);
            classes.push(Class { params, bases, members, ..class(Role::Case, case, variables.clone()) });
        }
        (classes, functions)
    }

    /// As in ML, a capital letter tells a case from a new name.
    pub fn name_pattern(&self, name: Ident) -> Pattern {
        match self.c.text(name.name).starts_with(char::is_uppercase) {
            true => Pattern::Case(name, Vec::new()),
            false => Pattern::Bind(Param { name, ty: None }),
        }
    }
}

pub fn class(role: Role, name: Ident, variables: Vec<Ident>) -> Class {
    Class { role, name, variables, params: vec![], bases: vec![], base_arguments: vec![], members: vec![] }
}

pub fn function(name: Ident, params: Vec<Param>, result: Option<TypeExpr>, body: Expr) -> Binding {
    Binding { name, params: Some(params), result, body: body.into() }
}

pub fn nameless(span: Span) -> Ident {
    Ident { name: Name::EMPTY, span }
}

pub fn unit(span: Span) -> Box<Expr> {
    Box::new(Expr { kind: Kind::Tuple(Vec::new()), span })
}

/// `if c then e end` is `(if c then e else () : unit)`.
pub fn when(condition: Box<Expr>, then: Box<Expr>) -> Kind {
    typed(Type::VOID, then.span, Kind::If(condition, then, unit(Span::NONE)))
}

/// `a && b` is `if a then b else false`, and `a || b` is `if a then true else b`.
pub fn logical(left: Expr, decisive: bool, right: Expr) -> Kind {
    let (span, decided) = (right.span, Expr { kind: Kind::Literal(Constant::Bool(decisive)), span: Span::NONE });
    let (then, otherwise) = if decisive { (decided, right) } else { (right, decided) };
    typed(Type::BOOL, span, Kind::If(left.into(), then.into(), otherwise.into()))
}

fn typed(ty: Type, span: Span, kind: Kind) -> Kind {
    Kind::Annotated(Box::new(Expr { kind, span }), TypeExpr::Known(ty))
}

/// `x |> f` is `f(x)`, and `x |> f(y)` is `f(x, y)`.
pub fn pipe(value: Expr, into: Expr) -> Kind {
    match into.kind {
        Kind::Call(callee, rest) => Kind::Call(callee, std::iter::once(value).chain(rest).collect()),
        _ => Kind::Call(into.into(), vec![value]),
    }
}

pub fn negative_pattern(value: &Constant, span: Span) -> Result<Pattern, Diagnostic> {
    let negated = value.ty().is_numeric().then(|| fold::unary(UnaryOp::Negate, value, false).ok()).flatten();
    Ok(Pattern::Literal(negated.ok_or_else(|| Mistake::Syntax.at(span, "Only a number can be negative"))?, span))
}
