//! The statements that guard a block: `try`, `lock`, `using` and `fixed`.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, StmtKind as Statement};
use rustc_hash::FxHashSet;

use super::{Binder, Region};

impl<'a> Binder<'a> {
    pub(super) fn try_statement(
        &mut self,
        body: ast::Stmt<'a>,
        clauses: &[ast::Catch<'a>],
        finally: Option<ast::Stmt<'a>>,
    ) -> StmtKind {
        let outer = self.function.region;
        let region = Region { is_guarded_by_catch: outer.is_guarded_by_catch || !clauses.is_empty(), ..outer };
        let body = self.with_region(region, |binder| binder.statement(body));
        let (mut catches, mut caught) = (Vec::new(), FxHashSet::default());
        for clause in clauses {
            let catch = self
                .with_region(Region { is_in_catch: true, may_rethrow: true, ..outer }, |binder| binder.catch(clause));
            let earlier = match self.c.is_type_param(catch.ty) {
                true => catches
                    .iter()
                    .map(|earlier: &Catch| earlier.ty)
                    .find(|&ty| caught.contains(&ty) && self.c.is_subtype(catch.ty, ty)),
                false => self.c.base_chain(catch.ty).find(|base| caught.contains(base)),
            };
            if catch.filter.is_none() && catch.ty != Type::ERROR {
                caught.insert(catch.ty);
            }
            match earlier {
                Some(Type::OBJECT) => {
                    _ = error!(self, 1017, clause.span, "Catch clauses cannot follow the general catch clause")
                }
                Some(ty) => {
                    _ = error!(
                        self,
                        160,
                        catch.span,
                        "A previous catch clause already catches all exceptions of type '{}'",
                        self.show(ty)
                    )
                }
                None => {}
            }
            catches.push(catch);
        }
        let region = Region { is_in_finally: true, may_rethrow: false, ..outer };
        let finally = finally.map(|block| self.with_region(region, |binder| binder.statement(block)));
        StmtKind::Try(Box::new(Try { body, catches, finally }))
    }

    fn catch(&mut self, syntax: &ast::Catch<'a>) -> Catch {
        let span = self.span(syntax.ty.map_or(syntax.span, |ty| ty.span));
        let mut ty = syntax.ty.map_or(Type::OBJECT, |ty| self.names.ty(ty));
        if syntax.ty.is_some() && ty != Type::ERROR && !self.c.is_subtype(ty, Type::EXCEPTION) {
            ty = error!(self, 155, span, "The type caught or thrown must be derived from System.Exception").ty;
        }
        self.scopes.enter();
        let variable = syntax.name.map(|name| self.declare_variable(name, ty));
        let (filter, body) = (syntax.filter.map(|filter| self.condition(filter)), self.statement(syntax.body));
        Catch { ty, locals: self.scopes.exit(), variable, filter, body, span }
    }

    pub(super) fn rethrow(&mut self, span: Span) -> StmtKind {
        let Region { may_rethrow, is_in_catch, .. } = self.function.region;
        StmtKind::Throw((!may_rethrow).then(|| {
            error!(
                self,
                if is_in_catch { 724 } else { 156 },
                span,
                "A throw statement with no arguments is only allowed directly in a catch clause"
            )
        }))
    }

    pub(super) fn lock(&mut self, object: ast::Expr<'a>, body: ast::Stmt<'a>) -> StmtKind {
        let mut object = self.value(object);
        if self.c.is_value_type(object.ty) || self.c.is_pointer(object.ty) {
            object = error!(
                self,
                185,
                object.span,
                "'{}' is not a reference type as required by the lock statement",
                self.show(object.ty)
            );
        }
        StmtKind::Lock { object: self.convert(object.into(), Type::OBJECT), body: Box::new(self.embedded(body)) }
    }

    pub(super) fn using(&mut self, resource: ast::Stmt<'a>, body: ast::Stmt<'a>, span: Span) -> Stmt {
        let resources = match resource.kind {
            Statement::Variables { ty, declarators, .. } => {
                self.reserve(declarators);
                self.variables(false, ty, declarators)
            }
            Statement::Expression(value) => {
                let value = self.value(value);
                let value = if value.ty == Type::NULL { self.convert(value.into(), Type::IDISPOSABLE) } else { value };
                vec![(self.variables.temporary(value.ty), Some(value))]
            }
            _ => Vec::new(),
        };
        for (local, value) in &resources {
            self.variables[*local].read_only = true;
            let ty = self.variables[*local].ty;
            if value.is_none() {
                error!(
                    self,
                    210, resource.span, "You must provide an initializer in a fixed or using statement declaration"
                );
            } else if ty != Type::ERROR && !self.c.is_subtype(ty, Type::IDISPOSABLE) {
                error!(
                    self,
                    1674,
                    resource.span,
                    "'{}': a type used in a using statement must implement 'System.IDisposable'",
                    self.show(ty)
                );
            }
        }
        resources.into_iter().rfold(self.embedded(body), |body, (resource, value)| {
            Stmt::new(
                StmtKind::Using { resource, value: value.unwrap_or_else(|| Expr::error(span)), body: Box::new(body) },
                span,
            )
        })
    }

    pub(super) fn fixed(
        &mut self,
        ty: ast::Type<'a>,
        declarators: &[ast::Declarator<'a>],
        body: ast::Stmt<'a>,
        span: Span,
    ) -> Stmt {
        let ty = match self.local_type(ty) {
            Some(pointer) if pointer == Type::ERROR || self.c.is_pointer(pointer) => pointer,
            Some(_) => {
                error!(self, 209, ty.span, "The type of a local declared in a fixed statement must be a pointer type")
                    .ty
            }
            None => error!(self, 821, ty.span, "Implicitly-typed local variables cannot be fixed").ty,
        };
        if self.function.yields.is_some() {
            error!(self, 1629, span, "Unsafe code may not appear in iterators");
        }
        self.reserve(declarators);
        let mut pinned = Vec::new();
        for &ast::Declarator { name, value } in declarators {
            let target = match value {
                Some(value) => self.pinned_target(value, ty),
                None => error!(
                    self,
                    210, name.span, "You must provide an initializer in a fixed or using statement declaration"
                ),
            };
            let pointer = self.define_variable(name, ty);
            self.variables[pointer].read_only = true;
            pinned.push((pointer, target));
        }
        pinned.into_iter().rfold(self.embedded(body), |body, (pointer, target)| {
            Stmt::new(StmtKind::Fixed { pointer, target, body: Box::new(body) }, span)
        })
    }

    fn pinned_target(&mut self, syntax: ast::Expr<'a>, pointer: Type) -> Expr {
        let (c, span) = (self.c, self.span(syntax.span));
        self.pinned_buffer = Some(span.end);
        let target = match syntax.kind {
            Syntax::Parenthesized(inner) => return self.pinned_target(inner, pointer),
            Syntax::AddressOf(place) => self.address_of(place, span, true),
            _ => self.value(syntax),
        };
        let natural = match (&target.kind, c.element_type(target.ty)) {
            _ if target.is_error() => return target,
            (_, Some(element)) => c.pointer(element),
            _ if target.ty == Type::STRING => c.pointer(Type::CHAR),
            (ExprKind::AddressOf(_), _) => target.ty,
            _ => return error!(self, 8385, span, "The given expression cannot be used in a fixed statement"),
        };
        let checked = self.convert(Expr::current(natural, span).into(), pointer);
        if checked.is_error() { checked } else { target }
    }
}
