//! Object and collection initialisers.
//!
//! ```text
//! new T { A = 1, B = { 2 }, [i] = 3 }    =>    t = new T(); t.A = 1; t.B.Add(2); k = i; t[k] = 3; t
//! ```

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax};

use super::Binder;
use super::arguments::Arg;
use super::assignments::Write;
use super::operand::Operand;

impl<'a> Binder<'a> {
    pub(super) fn initialized(&mut self, object: Expr, initializer: ast::Expr<'a>) -> Expr {
        let mut effects = Vec::new();
        let object = self.saved(object, &mut effects);
        self.initialize(&object, initializer, &mut effects);
        Expr::sequence(effects, object)
    }

    fn saved(&mut self, value: Expr, effects: &mut Vec<Stmt>) -> Expr {
        let (temporary, span) = (self.variables.temporary(value.ty), value.span);
        effects.push(Stmt::hidden(StmtKind::Let(temporary, value)));
        self.variables.expr(temporary, span)
    }

    fn initialize(&mut self, object: &Expr, initializer: ast::Expr<'a>, effects: &mut Vec<Stmt>) {
        let Syntax::Initializer(items) = initializer.kind else { return };
        let is_collection = items.iter().any(|item| !matches!(item.kind, Syntax::Assign(..)));
        if is_collection && !self.c.is_subtype(object.ty, Type::IENUMERABLE) {
            let shown = self.show(object.ty);
            error!(
                self,
                1922,
                initializer.span,
                "'{shown}' cannot have a collection initializer because it does not implement IEnumerable"
            );
            return;
        }
        let mut assigned = rustc_hash::FxHashSet::default();
        for item in items {
            match item.kind {
                Syntax::Assign(..) if is_collection => {
                    _ = error!(self, 747, item.span, "Invalid initializer member declarator")
                }
                Syntax::Assign(ast::Node { kind: Syntax::Name(name), .. }, _) if !assigned.insert(name.ident.text) => {
                    error!(self, 1912, item.span, "Duplicate initialization of member '{}'", name.ident.text);
                }
                Syntax::Assign(member, value) => self.initialize_member(object, member, value, effects),
                Syntax::Initializer([]) => _ = error!(self, 1920, item.span, "Element initializer cannot be empty"),
                Syntax::Initializer(values) => self.add_element(object, values, item.span, effects),
                _ => self.add_element(object, &[item], item.span, effects),
            }
        }
    }

    fn initialize_member(
        &mut self,
        object: &Expr,
        member: ast::Expr<'a>,
        value: ast::Expr<'a>,
        effects: &mut Vec<Stmt>,
    ) {
        let (span, is_nested) = (self.span(member.span), matches!(value.kind, Syntax::Initializer(_)));
        let object = Expr { span, ..object.clone() };
        let target = match &member.kind {
            Syntax::Name(name) => {
                let (target, mut diagnostics) = self.capturing(|binder| binder.member_of_value(object, name, false));
                for diagnostic in &mut diagnostics {
                    diagnostic.code.number = match diagnostic.code.number {
                        1061 => 117,
                        176 => 1914,
                        other => other,
                    };
                }
                self.names.diagnostics.extend(diagnostics);
                target
            }
            Syntax::InitializerIndex(indices) => {
                let mut indices = self.arguments(indices);
                for index in indices.iter_mut().filter(|_| is_nested) {
                    if let Operand::Value(value) = &index.operand
                        && value.as_constant().is_none()
                    {
                        index.operand = self.saved(value.clone(), effects).into();
                    }
                }
                self.element_of(object, indices, span).into()
            }
            _ => error!(self, 747, span, "Invalid initializer member declarator").into(),
        };
        if let Operand::Methods(_) = target {
            error!(self, 1913, span, "This member cannot be initialized; it is not a field or property");
        } else if is_nested {
            let target = self.readable(target);
            let target = self.natural_value(target);
            if matches!(target.kind, ExprKind::Property(_)) && self.c.is_value_type(target.ty) {
                error!(
                    self,
                    1918,
                    span,
                    "Members of a property of the value type '{}' cannot be initialized",
                    self.show(target.ty)
                );
            } else if !target.is_error() {
                self.initialize(&target, value, effects);
            }
        } else {
            let target = self.writable(target, Write::Assign);
            let value = self.converted(value, target.ty);
            effects.push(Stmt::hidden(StmtKind::Expr(Expr::assign(target, value, span))));
        }
    }

    fn add_element(&mut self, collection: &Expr, values: &[ast::Expr<'a>], span: ast::Span, effects: &mut Vec<Stmt>) {
        let name = ast::SimpleName { ident: ast::Ident { text: "Add", span }, type_arguments: &[] };
        let add = self.member_of_value(collection.clone(), &name, true);
        let arguments = values.iter().map(|value| Arg::new(self.operand(value))).collect();
        let call = self.invoke(add, arguments, self.span(span));
        if self.is_omitted_call(&call) {
            self.leave_out(&call);
        } else {
            effects.push(Stmt::hidden(StmtKind::Expr(call)));
        }
    }
}
