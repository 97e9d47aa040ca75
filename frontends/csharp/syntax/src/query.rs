//! Query expressions to method calls, as "Query expression translation" in ECMA-334 lays down.
//!
//! ```text
//! from a in s let b = f(a) select a + b    =>    s.Select(a => new { a, b = f(a) }).Select(t => t.a + t.b)
//! ```

use crate::ast::*;
use crate::build::{Builder, untyped_parameter};

/// Each lambda names all the variables before it, so the work grows with the square of their number.
const MAX_VARIABLES: usize = 500;

/// `T name in sequence`, after `from` or `join`.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub ty: Option<Type<'a>>,
    pub name: Ident<'a>,
    pub sequence: Expr<'a>,
}

#[derive(Clone, Copy)]
pub enum Clause<'a> {
    From(Source<'a>),
    Let(Ident<'a>, Expr<'a>),
    Where(Expr<'a>),
    Join {
        source: &'a Source<'a>,
        outer: Expr<'a>,
        inner: Expr<'a>,
        into: Option<Ident<'a>>,
    },
    /// Keys, and whether each is descending.
    OrderBy(&'a [(Expr<'a>, bool)]),
    Select(Expr<'a>),
    Group(Expr<'a>, Expr<'a>),
    Into(Ident<'a>),
}

pub fn translate<'a>(builder: &Builder<'a>, first: Source<'a>, mut clauses: &[Clause<'a>]) -> Expr<'a> {
    let mut query =
        Translation { builder, sequence: first.sequence, element: first.name, pairs: Vec::new(), is_bare: true };
    query.sequence = query.cast(first);
    while let [clause, rest @ ..] = clauses {
        // A `select` right after `from` or `join` becomes that clause's result selector.
        let selection = match (clause, rest) {
            (Clause::From(_) | Clause::Join { .. }, [Clause::Select(value), ..]) => Some(*value),
            _ => None,
        };
        query.apply(*clause, selection);
        if query.pairs.len() > MAX_VARIABLES {
            builder.error(8078, query.element.span, format!("A query has more than {MAX_VARIABLES} range variables"));
            break;
        }
        clauses = &rest[usize::from(selection.is_some())..];
    }
    query.sequence
}

struct Translation<'a, 'b> {
    builder: &'b Builder<'a>,
    sequence: Expr<'a>,
    /// The parameter of the next lambda: a range variable or a transparent identifier.
    element: Ident<'a>,
    /// The members of the anonymous objects that `element` nests, innermost first: an old element and a variable.
    pairs: Vec<(Ident<'a>, Ident<'a>)>,
    /// Whether no clause has been applied yet, so that even `select x` must call `Select`.
    is_bare: bool,
}

impl<'a> Translation<'a, '_> {
    fn apply(&mut self, clause: Clause<'a>, selection: Option<Expr<'a>>) {
        match clause {
            Clause::Where(condition) => self.call("Where", &[self.lambda(None, condition)]),
            Clause::From(source) => {
                let collection = self.lambda(None, self.cast(source));
                let result = self.result_selector(source.name, selection);
                self.call("SelectMany", &[collection, result]);
            }
            Clause::Let(name, value) => {
                let selector = self.lambda(None, self.pair(self.builder.assign(self.name(name), value)));
                self.add_variable(name);
                self.call("Select", &[selector]);
            }
            Clause::Join { source: &source, outer, inner, into } => {
                let (outer, inner) = (self.lambda(None, outer), self.plain_lambda(&[source.name], inner));
                let result = self.result_selector(into.unwrap_or(source.name), selection);
                self.call(
                    if into.is_some() { "GroupJoin" } else { "Join" },
                    &[self.cast(source), outer, inner, result],
                );
            }
            Clause::OrderBy(keys) => {
                for (index, &(key, is_descending)) in keys.iter().enumerate() {
                    let methods = [["OrderBy", "OrderByDescending"], ["ThenBy", "ThenByDescending"]];
                    self.call(methods[index.min(1)][usize::from(is_descending)], &[self.lambda(None, key)]);
                }
            }
            Clause::Select(value) if self.is_element(value) && !self.is_bare => {}
            Clause::Select(value) => self.call("Select", &[self.lambda(None, value)]),
            Clause::Group(value, key) if self.is_element(value) => self.call("GroupBy", &[self.lambda(None, key)]),
            Clause::Group(value, key) => self.call("GroupBy", &[self.lambda(None, key), self.lambda(None, value)]),
            Clause::Into(name) => (self.element, self.pairs, self.is_bare) = (name, Vec::new(), true),
        }
    }

    fn is_element(&self, value: Expr<'a>) -> bool {
        matches!(value.kind, ExprKind::Name(name) if name.ident.text == self.element.text)
    }

    fn result_selector(&mut self, added: Ident<'a>, selection: Option<Expr<'a>>) -> Expr<'a> {
        let selector = self.lambda(Some(added), selection.unwrap_or_else(|| self.pair(self.name(added))));
        self.add_variable(added);
        selector
    }

    /// From here on the element is an anonymous object of the old element and `added`.
    fn add_variable(&mut self, added: Ident<'a>) {
        let first = self.pairs.first().map_or(self.element, |pair| pair.0);
        if self.pairs.iter().map(|pair| pair.1).chain([first]).any(|known| known.text == added.text) {
            self.builder.error(
                1930,
                added.span,
                format!("The range variable '{}' has already been declared", added.text),
            );
        }
        self.pairs.push((self.element, added));
        self.element = self.builder.transparent_identifier(added.span);
    }

    fn pair(&self, second: Expr<'a>) -> Expr<'a> {
        self.builder.node(second.span, ExprKind::NewAnonymous(self.builder.list(&[self.name(self.element), second])))
    }

    fn name(&self, ident: Ident<'a>) -> Expr<'a> {
        self.builder.name(self.builder.simple_name(ident, &[]))
    }

    fn lambda(&self, second: Option<Ident<'a>>, mut body: Expr<'a>) -> Expr<'a> {
        let builder = self.builder;
        if let Some(&(first, _)) = self.pairs.first() {
            let step = |left, member| builder.member(left, builder.simple_name(member, &[]));
            let (mut object, mut variables) = (self.name(self.element), Vec::new());
            for &(inner, variable) in self.pairs.iter().rev() {
                variables.push((variable, step(object, variable)));
                object = step(object, inner);
            }
            variables.push((first, object));
            body = builder.node(body.span, ExprKind::WithRangeVariables(builder.list(&variables), body));
        }
        self.plain_lambda(&[self.element].into_iter().chain(second).collect::<Vec<_>>(), body)
    }

    fn plain_lambda(&self, names: &[Ident<'a>], body: Expr<'a>) -> Expr<'a> {
        let parameters: Vec<_> = names.iter().copied().map(untyped_parameter).collect();
        let lambda =
            Lambda { parameters: Some(self.builder.list(&parameters)), body: Body::Expression(body), is_query: true };
        self.builder.node(body.span, ExprKind::Lambda(self.builder.alloc(lambda)))
    }

    fn cast(&self, source: Source<'a>) -> Expr<'a> {
        source.ty.map_or(source.sequence, |ty| self.invocation(source.sequence, "Cast", &[ty], &[]))
    }

    fn call(&mut self, method: &'static str, arguments: &[Expr<'a>]) {
        self.sequence = self.invocation(self.sequence, method, &[], arguments);
        self.is_bare = false;
    }

    fn invocation(
        &self,
        receiver: Expr<'a>,
        method: &'static str,
        types: &[Type<'a>],
        values: &[Expr<'a>],
    ) -> Expr<'a> {
        let builder = self.builder;
        let span = values.last().map_or(receiver.span, |value| value.span);
        let callee = builder.member(receiver, builder.simple_name(Ident { text: method, span }, types));
        let arguments: Vec<_> =
            values.iter().map(|&value| Argument { name: None, passing: Passing::Value, value }).collect();
        builder.call(callee, (builder.list(&arguments), span))
    }
}
