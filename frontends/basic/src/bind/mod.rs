//! Gives syntax its meaning. A mistake yields a diagnostic and an error node, which silences its echoes.

mod arrays;
mod attributes;
mod bodies;
mod branches;
mod calls;
mod classify;
mod constants;
mod convert;
mod creation;
mod delegates;
mod events;
mod expressions;
mod interpolation;
mod lambdas;
mod locals;
mod loops;
mod names;
mod namespaces;
mod operator_types;
mod operators;
mod overloads;
mod statements;
mod types;
mod user_operators;
mod warnings;

use ferrule_basic_syntax::ast;
use ferrule_core::tree::{ConvertKind, Expr, ExprKind, Variables};
use ferrule_core::*;

pub use attributes::attributes;
pub use namespaces::Imports;

use crate::program::{File, Program, Scope};
use crate::{CASE, DIALECT, runtime};

/// The state of binding one declaration or body. Its diagnostics are reported when it is dropped.
pub struct Binder<'a> {
    pub c: &'a Compilation<'a>,
    pub program: &'a Program<'a>,
    pub scope: Scope,
    pub file: &'a File<'a>,
    pub method_generics: Vec<GenericParamId>,
    diagnostics: Vec<Diagnostic>,
    /// Whether `Option Strict` applies.
    strict: bool,
    /// While imports are resolved, neither imports nor inherited members are in scope.
    in_import: bool,
    /// Whether a lambda is being tried, so that the tree will be thrown away.
    on_trial: bool,
    lambda_budget: overload::LambdaBudget,
    method: Option<MethodId>,
    /// The method, property or field whose code this is, for `CallerMemberName`.
    caller: Name,
    this: This,
    variables: Variables,
    locals: locals::Locals,
    frame: bodies::Frame,
    /// The variable that has the name of the function.
    named_result: Option<tree::LocalId>,
    /// What a leading dot means: the objects of the enclosing `With` blocks and initialisers.
    with_objects: Vec<Expr>,
    /// Inside `New With {...}`: the number of `with_objects` outside it, and its members so far.
    anonymous_members: Option<(usize, Vec<(Name, Expr)>)>,
    /// The type of the value that the innermost `?.` has tested.
    conditional_receiver: Type,
}

/// Whether `Me` exists.
#[derive(Clone, Copy, PartialEq, Eq)]
enum This {
    Absent,
    Available,
    /// In the arguments of `MyBase.New` or `Me.New`.
    NotYetConstructed,
}

/// An expression that may still be waiting for the type that it is converted to.
#[derive(Clone)]
enum Operand<'e> {
    Value(Expr),
    Lambda(&'e ast::Lambda, Span),
    AddressOf(Box<names::Group>),
    ArrayLiteral(Vec<Operand<'e>>, Span),
}

impl Operand<'_> {
    fn span(&self) -> Span {
        match self {
            Operand::Value(value) => value.span,
            Operand::AddressOf(group) => group.span,
            Operand::Lambda(_, span) | Operand::ArrayLiteral(_, span) => *span,
        }
    }

    fn is_error(&self) -> bool {
        matches!(self, Operand::Value(value) if value.ty == Type::ERROR)
    }
}

impl From<Expr> for Operand<'_> {
    fn from(value: Expr) -> Self {
        Operand::Value(value)
    }
}

impl Drop for Binder<'_> {
    fn drop(&mut self) {
        if !self.diagnostics.is_empty() && !self.lambda_budget.is_spent() {
            self.c.report_all(self.diagnostics.drain(..));
        }
    }
}

impl<'a> Binder<'a> {
    pub fn new(c: &'a Compilation<'a>, program: &'a Program<'a>, scope: Scope) -> Self {
        Binder {
            c,
            program,
            scope,
            file: &program.files[scope.file as usize],
            method_generics: Vec::new(),
            diagnostics: Vec::new(),
            strict: program.files[scope.file as usize].options.strict,
            in_import: false,
            on_trial: false,
            lambda_budget: overload::LambdaBudget::default(),
            named_result: None,
            anonymous_members: None,
            method: None,
            caller: Name::EMPTY,
            this: This::Absent,
            variables: Variables::default(),
            locals: locals::Locals::default(),
            frame: bodies::Frame::default(),
            with_objects: Vec::new(),
            conditional_receiver: Type::ERROR,
        }
    }

    /// Moves to another part of the same type, which may be in another file.
    pub fn enter(&mut self, scope: Scope) {
        (self.scope, self.file) = (scope, &self.program.files[scope.file as usize]);
        self.strict = self.file.options.strict;
    }

    pub fn at(&self, span: ast::Span) -> Span {
        self.file.span(span)
    }

    pub fn text(&self, name: ast::Ident) -> &'a str {
        self.file.text(name)
    }

    pub fn name(&self, name: ast::Ident) -> Name {
        self.c.name(self.text(name))
    }

    /// Whether a name is a keyword that the parser leaves as an identifier.
    fn is_keyword(&self, name: ast::Ident, keyword: &str) -> bool {
        !name.escaped && self.text(name).eq_ignore_ascii_case(keyword)
    }

    pub fn show(&self, ty: Type) -> String {
        self.c.display(ty, &DIALECT)
    }

    pub fn show_member(&self, member: Member) -> String {
        self.c.display_member(member, &DIALECT)
    }

    pub fn error(&mut self, number: u32, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(Code::error("BC", number), span, message));
    }

    fn warning(&mut self, number: u32, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(Code::warning("BC", number), span, message));
    }

    /// Reports an error, and gives the node that stands for it.
    fn fail(&mut self, number: u32, span: Span, message: impl Into<String>) -> Expr {
        self.error(number, span, message);
        Expr::error(span)
    }

    /// Adds advice to the diagnostic just reported.
    fn help(&mut self, advise: impl FnOnce(&Self) -> Option<String>) {
        let is_wanted = self.diagnostics.last().is_some_and(|last| self.c.wants_advice(last.span));
        if let (Some(help), Some(last)) = (is_wanted.then(|| advise(self)), self.diagnostics.last_mut()) {
            last.help = help;
        }
    }

    fn unsupported(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.diagnostics.push(Diagnostic::new(Code::error("FR", 1), span, message));
        Expr::error(span)
    }

    /// Refuses what only run-time binding could do. `strict_number` is the error under `Option Strict`.
    fn late_binding(&mut self, strict_number: u32, span: Span) -> Expr {
        if self.strict {
            return self.fail(strict_number, span, "'Option Strict On' does not allow late binding");
        }
        self.unsupported(span, "late binding is not supported; convert the 'Object' to its type first")
    }

    /// Runs `bind` for its result alone, and says whether it found no error.
    fn attempt<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let mark = self.diagnostics.len();
        let result = bind(self);
        (result, !self.diagnostics.drain(mark..).any(|diagnostic| diagnostic.is_error()))
    }

    fn own_type(&self) -> Type {
        self.scope.def.map_or(Type::ERROR, |def| self.c.self_type(def))
    }

    /// The accessible members of `ty` with that name. `through` is the type of the object that they are reached by.
    pub fn lookup(&self, ty: Type, name: Name, arity: usize, through: Option<Type>) -> Lookup {
        let options = LookupOptions { through, arity, indexers: true, ..LookupOptions::new(CASE, self.scope.def) };
        self.c.lookup_members(ty, name, &options)
    }

    /// Calls the method of the class library that has exactly the arguments' types as parameters.
    fn library_call(
        &mut self,
        owner: Type,
        name: &str,
        receiver: Option<Expr>,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let types: Vec<Type> = arguments.iter().map(|argument| argument.ty).collect();
        match self.c.well_known_method(owner, name, &types) {
            _ if types.contains(&Type::ERROR) || owner == Type::ERROR => Expr::error(span),
            Some(method) if self.c[method.def].kind == MethodKind::Constructor => {
                self.c.new_object(method, arguments, span)
            }
            Some(method) => {
                self.program.usage.note_method(self.c, method.def);
                self.c.call(receiver, method, arguments, span)
            }
            None => self.fail(35000, span, format!("this needs '{}.{name}', which is not defined", self.show(owner))),
        }
    }

    fn library_type(&mut self, namespace: &str, name: &str, span: Span) -> Type {
        match self.c.well_known_type(namespace, name, 0) {
            Some(def) => self.c.self_type(def),
            None => self.fail(30002, span, format!("type '{namespace}.{name}' is not defined")).ty,
        }
    }

    /// Calls one of the operators on `Object` in the embedded runtime.
    fn object_helper(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        let owner = self.library_type(runtime::SERVICES, "ObjectOperators", span);
        self.library_call(owner, name, None, arguments, span)
    }

    /// Calls a helper of the embedded runtime.
    fn helper(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        let owner = self.library_type(runtime::SERVICES, "Helpers", span);
        self.library_call(owner, name, None, arguments, span)
    }
}

/// A node without children that converts as `value` does.
fn stand_in(value: &Expr) -> Expr {
    if value.as_constant().is_some() { value.clone() } else { Expr::current(value.ty, value.span) }
}

/// The same value, which cannot be assigned to or passed by reference.
fn as_value(expression: Expr) -> Expr {
    use ExprKind::*;
    match expression.kind {
        Local(_) | This | Field { .. } | Element { .. } | Property(_) => {
            let ty = expression.ty;
            expression.convert(ConvertKind::Retype, ty)
        }
        _ => expression,
    }
}
