//! Shorthands for the trees and symbols that lowering makes.

use super::Lowering;
use crate::tree::*;
use crate::{
    Access, Bases, Compilation, Constant, Container, Field, FieldDef, GenericParamId, Implementation, MemberFlags,
    MemberId, Method, MethodDef, MethodId, Name, Origin, Param, Problem, RefKind, Span, Type, TypeDef, TypeDefId,
    TypeDefKind, TypeFlags,
};

/// A type that generated code needs; its absence is reported.
pub(crate) fn library_type(c: &Compilation, namespace: &str, name: &str, span: Span) -> Type {
    let Some(def) = c.well_known_type(namespace, name, 0) else {
        c.report_problem(Problem::MissingType, span, &[&format!("{namespace}.{name}"), "mscorlib"]);
        return Type::ERROR;
    };
    c.self_type(def)
}

/// A method that generated code needs; its absence is reported.
pub(crate) fn library_method(c: &Compilation, owner: Type, name: &str, params: &[Type], span: Span) -> Option<Method> {
    c.well_known_method(owner, name, params).or_else(|| report_missing(c, owner, name, span))
}

pub(super) fn report_missing(c: &Compilation, owner: Type, name: &str, span: Span) -> Option<Method> {
    c.report_problem(Problem::MissingMember, span, &[&c.full_name(c.def_of(owner)?), name]);
    None
}

/// Whether a desugared expression names a variable.
pub(crate) fn is_place(c: &Compilation, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Local(_) | ExprKind::Field { .. } | ExprKind::Element { .. } | ExprKind::Deref(_) => true,
        ExprKind::This => c.is_value_type(expr.ty),
        ExprKind::Call(call) => c[call.method.def].ret.ref_kind.is_ref(),
        _ => false,
    }
}

/// The temporary of an object initialiser, `(t = new T(), t.x = 1, t)`, which nothing outside the sequence mentions.
pub(crate) fn initialized_object(expr: &Expr) -> Option<LocalId> {
    let ExprKind::Sequence { effects, value } = &expr.kind else { return None };
    let [Stmt { kind: StmtKind::Let(local, object), .. }, _, ..] = effects.as_slice() else { return None };
    let is_new = matches!(object.kind, ExprKind::New { .. } | ExprKind::Default);
    (is_new && matches!(value.kind, ExprKind::Local(result) if result == *local)).then_some(*local)
}

pub(super) fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::error(Span::NONE))
}

pub(super) fn take_statement(statement: &mut Stmt) -> Stmt {
    std::mem::replace(statement, Stmt::empty())
}

pub(super) fn node(kind: ExprKind, ty: Type) -> Expr {
    Expr::new(kind, ty, Span::NONE)
}

pub(super) fn int(value: i32) -> Expr {
    Expr::literal(Constant::I32(value), Span::NONE)
}

pub(super) fn boolean(value: bool) -> Expr {
    Expr::literal(Constant::Bool(value), Span::NONE)
}

pub(super) fn default(ty: Type) -> Expr {
    node(ExprKind::Default, ty)
}

/// A comparison or logical operation.
pub(super) fn test(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    Expr::binary(op, left, right, Type::BOOL, Span::NONE)
}

/// Whether a reference, or a value of a type parameter, is not null.
pub(super) fn not_null(value: Expr) -> Expr {
    test(BinaryOp::NotEqual, value, Expr::constant(Constant::Null, Type::OBJECT, Span::NONE))
}

pub(super) fn choose(condition: Expr, then: Expr, otherwise: Expr, ty: Type) -> Expr {
    node(ExprKind::Conditional { condition: condition.into(), then: then.into(), otherwise: otherwise.into() }, ty)
}

/// `value` after `effects`, of which there may be none.
pub(super) fn after(effects: Vec<Stmt>, value: Expr) -> Expr {
    if effects.is_empty() { value } else { Expr::sequence(effects, value) }
}

pub(super) fn field(receiver: Option<Expr>, field: Field, ty: Type) -> Expr {
    node(ExprKind::Field { receiver: receiver.map(Box::new), field }, ty)
}

pub(super) fn run(expr: Expr) -> Stmt {
    Stmt::hidden(StmtKind::Expr(expr))
}

pub(super) fn store(target: Expr, value: Expr) -> Stmt {
    run(Expr::assign(target, value, Span::NONE))
}

pub(super) fn define(local: LocalId, value: Expr) -> Stmt {
    Stmt::hidden(StmtKind::Let(local, value))
}

pub(super) fn block(statements: Vec<Stmt>) -> Stmt {
    Stmt::block(Vec::new(), statements, Span::NONE)
}

pub(super) fn when(condition: Expr, then: Stmt) -> Stmt {
    Stmt::hidden(StmtKind::If { condition, then: then.into(), otherwise: None })
}

pub(super) fn goto(label: LabelId) -> Stmt {
    Stmt::hidden(StmtKind::Goto(label))
}

pub(super) fn label(label: LabelId) -> Stmt {
    Stmt::hidden(StmtKind::Label(label))
}

pub(super) fn give(value: Expr) -> Stmt {
    Stmt::hidden(StmtKind::Return(Some(value)))
}

pub(super) fn try_finally(body: Stmt, finally: Stmt) -> Stmt {
    Stmt::hidden(StmtKind::Try(Box::new(Try { body, catches: Vec::new(), finally: Some(finally) })))
}

/// Puts `first` before a statement.
pub(super) fn prepend(mut first: Vec<Stmt>, statement: &mut Stmt) {
    if !first.is_empty() {
        first.push(take_statement(statement));
        *statement = block(first);
    }
}

impl Lowering<'_> {
    pub(super) fn local(&self, local: LocalId) -> Expr {
        self.variables.expr(local, Span::NONE)
    }

    /// A temporary that lives no longer than the statement being lowered.
    pub(super) fn transient(&mut self, ty: Type) -> LocalId {
        let local = self.variables.temporary(ty);
        self.transient.insert(local);
        local
    }

    /// Evaluates `value` into a transient temporary, and gives an expression that reads it. A `Ref` stays a `Ref`.
    pub(super) fn spill(&mut self, value: Expr, effects: &mut Vec<Stmt>) -> Expr {
        if matches!(value.kind, ExprKind::Constant(_)) {
            return value;
        }
        let is_reference = matches!(value.kind, ExprKind::Ref(_) | ExprKind::Out(_));
        let local = self.transient(value.ty);
        effects.push(define(local, value));
        if !is_reference {
            return self.local(local);
        }
        self.variables[local].ref_kind = RefKind::Ref;
        self.local(local).by_ref()
    }

    /// Evaluates `value` into a temporary that outlives the statement.
    pub(super) fn keep(&mut self, value: Expr, statements: &mut Vec<Stmt>) -> Expr {
        let (local, span) = (self.variables.temporary(value.ty), value.span);
        statements.push(Stmt::new(StmtKind::Let(local, value), span));
        self.local(local)
    }

    /// Where to report what generated code lacks.
    pub(super) fn span(&self) -> Span {
        self.c[self.method].span
    }

    pub(super) fn library_type(&self, namespace: &str, name: &str) -> Type {
        library_type(self.c, namespace, name, self.span())
    }

    /// Calls the library method whose parameters have exactly the arguments' types.
    pub(super) fn call_library(&self, receiver: Option<Expr>, owner: Type, name: &str, arguments: Vec<Expr>) -> Expr {
        let types: Vec<Type> = arguments.iter().map(|argument| argument.ty).collect();
        self.call_found(receiver, library_method(self.c, owner, name, &types, self.span()), arguments)
    }

    pub(super) fn call_found(&self, receiver: Option<Expr>, method: Option<Method>, arguments: Vec<Expr>) -> Expr {
        match method {
            Some(method) if receiver.is_none() && self.c[method.def].name == Name::CONSTRUCTOR => {
                self.c.new_object(method, arguments, Span::NONE)
            }
            Some(method) => self.c.call(receiver, method, arguments, Span::NONE),
            None => Expr::error(Span::NONE),
        }
    }

    /// A name such as `<Main>b__3_0`, which no source can spell.
    pub(super) fn invent_name(&mut self, kind: &str) -> Name {
        self.name_count += 1;
        // A dot would make reflection take part of a type's name for its namespace.
        let method = self.c.text(self.c[self.method].name).replace(['.', ','], "-");
        self.c.name(&format!("<{method}>{kind}__{}_{}", self.ordinal, self.name_count - 1))
    }

    /// Declares a class, nested in the method's type, and its constructor, which takes nothing.
    pub(super) fn add_class(
        &mut self,
        kind: &str,
        flags: TypeFlags,
        generic_params: Vec<GenericParamId>,
        interfaces: Vec<Type>,
    ) -> (TypeDefId, Method) {
        let (c, owner) = (self.c, self.c[self.method].owner);
        let class = c.add_type(TypeDef {
            name: self.invent_name(kind),
            container: Container::Type(owner),
            kind: TypeDefKind::Class,
            access: Access::Private,
            flags: flags | TypeFlags::SEALED | TypeFlags::BEFORE_FIELD_INIT | TypeFlags::COMPILER_GENERATED,
            arity: (generic_params.len() - c[owner].generic_params.len()) as u16,
            generic_params,
            span: Span::NONE,
            origin: Origin::Synthesized,
        });
        c.set_bases(class, Bases { interfaces, ..Bases::default() });
        self.additions.types.push(class);
        let constructor =
            self.add_method(MethodDef::new(Name::CONSTRUCTOR, class, Access::Public, MemberFlags::empty(), Span::NONE));
        let this = Expr::this(c.self_type(class), Span::NONE);
        let body = run(self.call_library(Some(this), Type::OBJECT, ".ctor", Vec::new()));
        self.add_function(constructor, Vec::new(), body);
        (class, c.self_method(constructor))
    }

    pub(super) fn add_field(&mut self, class: TypeDefId, name: &str, ty: Type, flags: MemberFlags) -> Field {
        let id = self.c.add_field(FieldDef::new(self.c.name(name), class, Access::Public, flags, ty, Span::NONE));
        self.additions.members.push(MemberId::Field(id));
        self.c.self_field(id)
    }

    /// Declares the field that takes the place of a local. Its number keeps locals of one name apart.
    pub(super) fn add_field_for(&mut self, class: TypeDefId, local: LocalId) -> Field {
        let Local { name, ty, .. } = self.variables[local];
        self.add_field(
            class,
            &format!("<{}>{}", self.c.text(name), self.additions.members.len()),
            ty,
            MemberFlags::empty(),
        )
    }

    pub(super) fn add_method(&mut self, def: MethodDef) -> MethodId {
        let id = self.c.add_method(MethodDef { implementation: Implementation::Source(0), ..def });
        self.additions.members.push(MemberId::Method(id));
        id
    }

    /// Gives a method declared here its body, which must need no desugaring.
    pub(super) fn add_function(&mut self, method: MethodId, params: Vec<LocalId>, body: Stmt) {
        let return_type = self.c[method].ret.ty;
        self.functions.push((method, Function { params, return_type, body, yields: None, span: Span::NONE }));
    }

    pub(super) fn param_for(&self, local: LocalId) -> Param {
        let local = &self.variables[local];
        Param { ref_kind: local.ref_kind, ..Param::new(local.name, local.ty) }
    }
}
