//! Patterns: the tests and bindings that they amount to, and whether some value escapes them all.

use super::*;
use crate::syntax::ast::Pattern;

/// The values that a pattern matches.
#[derive(Clone)]
pub(super) enum Shape {
    Any,
    /// Those of one form, whose parts have these shapes.
    Only(Form, Vec<Shape>),
    /// Too few to matter, such as one number.
    Few,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Class(Type),
    Bool(bool),
}

/// The cases of a union, here or in a reference: an abstract class that no other assembly can extend.
pub(super) fn cases(c: &Compilation, ty: Type) -> Vec<TypeDefId> {
    let is_closed =
        c.is_class(ty) && c.is_abstract(ty) && c.constructors(ty).iter().all(|it| c[it.def].access == Access::Internal);
    let Some(union) = c.def_of(ty).filter(|_| is_closed) else { return Vec::new() };
    let is_case = |&def: &TypeDefId| {
        c[def].arity == c[union].arity && c.bases(def).class.and_then(|it| c.def_of(it)) == Some(union)
    };
    c.types_in(c[union].container).into_iter().filter(is_case).collect()
}

impl<'a> Binder<'a> {
    /// Emits what binds the pattern's names, or goes to `fail` if `subject` does not match.
    pub(super) fn pattern(&mut self, pattern: &'a Pattern, mut subject: Expr, fail: LabelId) -> Shape {
        let c = self.c;
        subject.ty = self.solver.resolve(subject.ty);
        match pattern {
            Pattern::Bind(ast::Param { name, ty }) => {
                let ty = ty.as_ref().map_or(subject.ty, |ty| self.value_type(ty, name.span));
                let shape =
                    if c.is_subtype(subject.ty, ty) { Shape::Any } else { Shape::Only(Form::Class(ty), Vec::new()) };
                self.narrow(subject, *name, ty, fail);
                shape
            }
            Pattern::Literal(value, span) => {
                let equal = self.operate(BinaryOp::Equal, subject, Expr::literal(value.clone(), *span), *span);
                self.require(Expr { span: Span::NONE, ..equal }, fail);
                value.as_bool().map_or(Shape::Few, |value| Shape::Only(Form::Bool(value), Vec::new()))
            }
            Pattern::Tuple(parts, span) => {
                let unknowns = self.solver.fresh_list(parts.len());
                let tuple = self.system_type("Tuple", &unknowns, *span);
                self.take_apart(subject, tuple, parts, *span, fail)
            }
            Pattern::Case(name, parts) => {
                let class = match self.scopes().iter().find_map(|&scope| self.child(scope, name.name, None)) {
                    Some(Container::Type(def)) => c.named(def, &self.solver.fresh_list(c[def].generic_params.len())),
                    _ => {
                        self.error(
                            Mistake::UnknownName,
                            name.span,
                            format!("There is no case or class '{}'", c.text(name.name)),
                        )
                        .ty
                    }
                };
                self.take_apart(subject, class, parts, name.span, fail)
            }
        }
    }

    /// Names `subject` as a `ty`, if it is one.
    fn narrow(&mut self, subject: Expr, name: Ident, ty: Type, fail: LabelId) -> Expr {
        let (c, local) = (self.c, self.declare(name, ty));
        if subject.ty == ty {
            self.emit(StmtKind::Let(local, subject), Span::NONE);
        } else if c.is_nullable(ty)
            || !(c.is_open(subject.ty)
                || c.is_subtype(ty, subject.ty)
                || c.is_subtype(subject.ty, ty)
                || c.is_interface(ty)
                || c.is_interface(subject.ty)
                || c.strip_nullable(subject.ty) == ty)
        {
            self.error(
                Mistake::Mismatch,
                name.span,
                format!("A value of type '{}' is never of type '{}'", self.show(subject.ty), self.show(ty)),
            );
        } else {
            let test = ExprKind::Is { operand: Box::new(subject), tested: ty, local: Some(local) };
            self.require(Expr::new(test, Type::BOOL, Span::NONE), fail);
        }
        self.variables.expr(local, name.span)
    }

    /// Matches an object of `class`, whose type arguments are unknowns that the subject's type settles.
    fn take_apart(&mut self, subject: Expr, class: Type, parts: &'a [Pattern], span: Span, fail: LabelId) -> Shape {
        let c = self.c;
        let union = c.base_type(class).filter(|&base| self.solver.is_unknown(subject.ty) && !cases(c, base).is_empty());
        self.solver.unify(union.unwrap_or(class), subject.ty);
        let mut class = if subject.is_error() { Type::ERROR } else { self.solver.resolve(class) };
        if !self.is_trial && self.solver.has_unknown(class) {
            class = self
                .error(
                    Mistake::Mismatch,
                    span,
                    format!("A value of type '{}' does not have this form", self.show(subject.ty)),
                )
                .ty;
        }
        let object = self.narrow(
            Expr { ty: self.solver.resolve(subject.ty), ..subject },
            Ident { name: Name::EMPTY, span },
            class,
            fail,
        );
        let members = self.parts(class);
        if !parts.is_empty() && parts.len() != members.len() && class != Type::ERROR {
            self.error(
                Mistake::Mismatch,
                span,
                format!("The parts of '{}' number {}, not {}", self.show(class), members.len(), parts.len()),
            );
        }
        let mut shapes = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let value = match members.get(index) {
                Some(&Member::Field(field)) => c.field_access(Some(object.clone()), field, span),
                Some(&Member::Property(property)) => {
                    c.property_access(Some(object.clone()), property, Arguments::default(), span)
                }
                _ => Expr::error(span),
            };
            shapes.push(self.pattern(part, value, fail));
        }
        if class == Type::ERROR { Shape::Any } else { Shape::Only(Form::Class(class), shapes) }
    }

    /// The public fields or properties that are named after the parameters of a class's only constructor.
    fn parts(&self, class: Type) -> Vec<Member> {
        let (c, options) = (self.c, LookupOptions::new(Case::Insensitive, None));
        let [constructor] = c.constructors(class)[..] else { return Vec::new() };
        let is_readable = |member: &Member| match *member {
            Member::Field(field) => !c[field.def].flags.is_static(),
            Member::Property(it) => c.accessors(it).0.is_some_and(|get| {
                c[get.def].access == Access::Public && !c[get.def].flags.is_static() && c[get.def].params.is_empty()
            }),
            _ => false,
        };
        let part = |param: &Param| {
            c.lookup_members(class, param.name, &options)
                .members
                .into_iter()
                .filter(is_readable)
                .min_by_key(|it| c.header(it.id()).name != param.name)
        };
        c[constructor.def].params.iter().map_while(part).collect()
    }

    /// Values of these types that no row of shapes matches, as patterns.
    pub(super) fn unmatched(&self, types: &[Type], rows: &[Vec<Shape>]) -> Option<Vec<String>> {
        let c = self.c;
        if rows.iter().any(|row| row.iter().all(|shape| matches!(shape, Shape::Any))) {
            return None;
        }
        let Some((&ty, rest)) = types.split_first() else { return Some(Vec::new()) };
        let mut forms: Vec<_> =
            cases(c, ty).into_iter().map(|case| Form::Class(c.named(case, c.type_args(ty)))).collect();
        if ty == Type::BOOL {
            forms = vec![Form::Bool(true), Form::Bool(false)];
        } else if forms.is_empty() {
            forms = vec![Form::Class(ty)];
        }
        let is_split = rows.iter().any(|row| matches!(&row[0], Shape::Only(form, _) if forms.contains(form)));
        forms.iter().take(if is_split { forms.len() } else { 1 }).find_map(|&form| {
            let (name, parts): (_, Vec<_>) = match form {
                _ if !is_split => ("_".into(), Vec::new()),
                Form::Bool(value) => (value.to_string(), Vec::new()),
                Form::Class(class) => {
                    let name = c
                        .def_of(class)
                        .filter(|_| !c.is_named(class, "System", "Tuple"))
                        .map_or("", |def| c.text(c[def].name));
                    (name.into(), self.parts(class).into_iter().map(|part| c.member_type(part)).collect())
                }
            };
            let expand = |row: &Vec<Shape>| {
                let mut inner = match &row[0] {
                    Shape::Any => Vec::new(),
                    Shape::Only(own, inner) if *own == form => inner.clone(),
                    _ => return None,
                };
                inner.resize(parts.len(), Shape::Any);
                Some([&inner, &row[1..]].concat())
            };
            let mut missing =
                self.unmatched(&[&parts, rest].concat(), &rows.iter().filter_map(expand).collect::<Vec<_>>())?;
            let inner: Vec<_> = missing.drain(..parts.len()).collect();
            missing.insert(0, if inner.is_empty() { name } else { format!("{name}({})", inner.join(", ")) });
            Some(missing)
        })
    }
}
