//! The bodies of automatic accessors, bridges and anonymous types.

use crate::tree::*;
use crate::*;

const NOWHERE: Span = Span::NONE;

impl Compilation<'_> {
    /// The body of a synthesized method, or `None` after reporting that the library lacks something it needs.
    pub(crate) fn synthesize(&self, method: MethodId, what: Synthesized) -> Option<Body> {
        let def = &self[method];
        let mut variables = Variables::default();
        let params: Vec<_> = def.params.iter().map(|param| variables.parameter(param)).collect();
        let mut writer = BodyWriter { c: self, def, variables, params };
        let statements = writer.statements(what)?;
        let body = Stmt::block(Vec::new(), statements, NOWHERE);
        Some(Body {
            variables: writer.variables,
            function: Function { params: writer.params, return_type: def.ret.ty, body, yields: None, span: NOWHERE },
        })
    }
}

struct BodyWriter<'a> {
    c: &'a Compilation<'a>,
    def: &'a MethodDef,
    variables: Variables,
    params: Vec<LocalId>,
}

fn finish(value: Expr) -> Vec<Stmt> {
    vec![if value.ty == Type::VOID { value.into_stmt() } else { Stmt::hidden(StmtKind::Return(Some(value))) }]
}

fn store(target: Expr, value: Expr) -> Stmt {
    Expr::assign(target, value, NOWHERE).into_stmt()
}

fn text(value: &str) -> Expr {
    Expr::literal(Constant::string(value), NOWHERE)
}

impl BodyWriter<'_> {
    fn statements(&mut self, what: Synthesized) -> Option<Vec<Stmt>> {
        let c = self.c;
        Some(match what {
            Synthesized::GetField(field) => finish(self.own_field(field)),
            Synthesized::SetField(field) => vec![store(self.own_field(field), self.local(*self.params.last()?))],
            Synthesized::AddHandler(field) => self.update_event(field, BinaryOp::Add)?,
            Synthesized::RemoveHandler(field) => self.update_event(field, BinaryOp::Subtract)?,
            Synthesized::Forward(target) => {
                let pass = |&param: &LocalId| {
                    if self.variables[param].ref_kind.is_ref() { self.local(param).by_ref() } else { self.local(param) }
                };
                let call = c.call(Some(self.this()), target, self.params.iter().map(pass).collect(), NOWHERE);
                finish(if self.def.ret.ref_kind.is_ref() { call.by_ref() } else { call })
            }
            Synthesized::InitializeFields => {
                let base = c.call(Some(self.this()), self.method(Type::OBJECT, ".ctor", &[])?, Vec::new(), NOWHERE);
                let stores = c
                    .fields(self.def.owner)
                    .zip(&self.params)
                    .map(|(field, &param)| store(self.own_field(field), self.local(param)));
                std::iter::once(base.into_stmt()).chain(stores).collect()
            }
            Synthesized::AnonymousEquals => finish(self.equals()?),
            Synthesized::AnonymousHashCode => finish(self.hash_code()?),
            Synthesized::AnonymousToString => finish(self.description()),
        })
    }

    fn this(&self) -> Expr {
        Expr::this(self.c.self_type(self.def.owner), NOWHERE)
    }

    fn local(&self, local: LocalId) -> Expr {
        self.variables.expr(local, NOWHERE)
    }

    fn own_field(&self, field: FieldId) -> Expr {
        self.c.field_access((!self.c[field].flags.is_static()).then(|| self.this()), self.c.self_field(field), NOWHERE)
    }

    fn method(&self, owner: Type, name: &str, params: &[Type]) -> Option<Method> {
        let method = self.c.well_known_method(owner, name, params);
        if method.is_none() {
            self.c.report_problem(Problem::MissingMember, self.def.span, &[name]);
        }
        method
    }

    /// ```text
    /// seen = field;
    /// do { old = seen; seen = Interlocked.CompareExchange(ref field, old + value, old); } while (seen != old);
    /// ```
    /// With a library that has no such method, `field += value`.
    fn update_event(&mut self, field: FieldId, op: BinaryOp) -> Option<Vec<Stmt>> {
        let c = self.c;
        let (ty, handler) = (c[field].ty, self.local(*self.params.first()?));
        let interlocked = c.well_known_type("System.Threading", "Interlocked", 0).map(|def| c.named(def, &[]));
        let overloads = interlocked.map(|owner| c.methods_named(owner, "CompareExchange")).unwrap_or_default();
        let Some(exchange) = overloads.into_iter().find(|method| c[method.def].generic_params.len() == 1) else {
            return Some(vec![store(
                self.own_field(field),
                Expr::binary(op, self.own_field(field), handler, ty, NOWHERE),
            )]);
        };
        let (seen, old) = (self.variables.temporary(ty), self.variables.temporary(ty));
        let arguments = vec![
            self.own_field(field).by_ref(),
            Expr::binary(op, self.local(old), handler, ty, NOWHERE),
            self.local(old),
        ];
        let attempt = c.call(None, exchange.with_type_args(c.list(&[ty])), arguments, NOWHERE);
        let retry = Loop {
            condition: Some(Expr::binary(
                BinaryOp::NotEqual,
                c.as_object(self.local(seen)),
                c.as_object(self.local(old)),
                Type::BOOL,
                NOWHERE,
            )),
            test_first: false,
            body: Stmt::block(
                Vec::new(),
                vec![store(self.local(old), self.local(seen)), store(self.local(seen), attempt)],
                NOWHERE,
            ),
            step: Vec::new(),
            break_label: self.variables.label(),
            continue_label: self.variables.label(),
        };
        Some(vec![store(self.local(seen), self.own_field(field)), Stmt::hidden(StmtKind::Loop(Box::new(retry)))])
    }

    /// The fields that give an anonymous type its identity.
    fn keys(&self) -> Vec<FieldId> {
        self.c.fields(self.def.owner).filter(|&field| self.c[field].flags.contains(MemberFlags::READ_ONLY)).collect()
    }

    /// `EqualityComparer<T>.Default.name(arguments)`
    fn compare(&self, name: &str, arguments: Vec<Expr>) -> Option<Expr> {
        let c = self.c;
        let Some(def) = c.well_known_type("System.Collections.Generic", "EqualityComparer", 1) else {
            c.report_problem(Problem::MissingType, NOWHERE, &["System.Collections.Generic.EqualityComparer"]);
            return None;
        };
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
        let comparer = c.named(def, &types[..1]);
        let default = c.call(None, self.method(comparer, "get_Default", &[])?, Vec::new(), NOWHERE);
        Some(c.call(Some(default), self.method(comparer, name, &types)?, arguments, NOWHERE))
    }

    fn equals(&mut self) -> Option<Expr> {
        let ty = self.this().ty;
        let other = self.variables.temporary(ty);
        let is_same_type =
            ExprKind::Is { operand: Box::new(self.local(*self.params.first()?)), tested: ty, local: Some(other) };
        self.keys().into_iter().try_fold(Expr::new(is_same_type, Type::BOOL, NOWHERE), |so_far, field| {
            let theirs = self.c.field_access(Some(self.local(other)), self.c.self_field(field), NOWHERE);
            Some(Expr::binary(
                BinaryOp::AndAlso,
                so_far,
                self.compare("Equals", vec![self.own_field(field), theirs])?,
                Type::BOOL,
                NOWHERE,
            ))
        })
    }

    fn hash_code(&self) -> Option<Expr> {
        let number = |value| Expr::literal(Constant::I32(value), NOWHERE);
        self.keys().into_iter().try_fold(number(0), |so_far, field| {
            let scaled = Expr::binary(BinaryOp::Multiply, so_far, number(-1_521_134_295), Type::I32, NOWHERE);
            Some(Expr::binary(
                BinaryOp::Add,
                scaled,
                self.compare("GetHashCode", vec![self.own_field(field)])?,
                Type::I32,
                NOWHERE,
            ))
        })
    }

    /// `{ A = 1, B = 2 }`
    fn description(&self) -> Expr {
        let c = self.c;
        let mut parts = vec![text("{")];
        for (index, field) in c.fields(self.def.owner).enumerate() {
            let name = c.text(c[field].name).trim_matches(['<', '>']);
            parts.extend([
                text(&format!("{} {name} = ", if index == 0 { "" } else { "," })),
                c.as_object(self.own_field(field)),
            ]);
        }
        parts.push(text(" }"));
        Expr::new(ExprKind::Concat(parts), Type::STRING, NOWHERE)
    }
}
