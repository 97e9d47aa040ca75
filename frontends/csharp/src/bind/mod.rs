//! Expressions and statements to the typed tree.
//!
//! A mistake yields a diagnostic and a node of `Type::ERROR`, which everything accepts silently, and binding goes on.

mod arguments;
mod assignments;
mod attributes;
mod bodies;
mod calls;
mod constants;
mod conversions;
mod creation;
mod expressions;
mod guarded;
mod initializers;
mod lambdas;
mod literals;
mod locals;
mod loops;
mod members;
mod names;
mod operand;
mod operator_tables;
mod operators;
mod scopes;
mod statements;
mod switches;
mod type_tests;

use ferrule_core::tree::{Expr, LabelId, LocalId, Variables};
use ferrule_core::*;
use rustc_hash::FxHashSet;

use crate::program::{Program, Site, Tables};
use crate::resolve::{Place, Resolver};
pub use attributes::attributes;
pub use bodies::body;
pub use constants::constant;
pub use operator_tables::binary_operator_name;
use scopes::Scopes;

/// What a lambda, or a statement other than `if`, counts towards [`MAX_TREE_DEPTH`]. Each takes many frames.
const HEAVY_LEVELS: u32 = 10;

/// Binds one method body, constant or attribute.
struct Binder<'a> {
    c: &'a Compilation<'a>,
    tables: &'a Tables<'a>,
    names: Resolver<'a>,
    variables: Variables,
    scopes: Scopes<'a>,
    /// The method whose body this is.
    method: Option<MethodId>,
    function: FunctionState,
    this: This,
    /// Set inside `checked` and `unchecked`.
    checked: Option<bool>,
    /// In the value of an enum member, enum constants have their underlying type.
    is_in_enum_member: bool,
    /// The type of the receiver of the conditional access being bound.
    conditional_receiver: Type,
    /// Where the initialiser of a `fixed` statement ends: a buffer named there may be in a movable variable.
    pinned_buffer: Option<u32>,
    /// What `CallerMemberName` gives; `None` in a call that nobody wrote, which gets no caller information at all.
    caller_name: Option<Name>,
    is_in_nameof: bool,
    /// The local functions that the body names, even where that leaves no code.
    named_functions: FxHashSet<MethodId>,
    /// The ref locals that refer to something which dies with the current call.
    short_lived_references: Vec<LocalId>,
    depth: u32,
    lambda_budget: overload::LambdaBudget,
}

/// Whether there is a `this`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum This {
    Available,
    Static,
    /// Not yet: in a field initialiser.
    InFieldInitializer,
    /// Not yet: in the arguments of `base(...)` or `this(...)`.
    InConstructorInitializer,
}

/// The innermost method, lambda or local function, and where in it binding is.
#[derive(Default)]
struct FunctionState {
    /// Of its name; `None` outside any function.
    span: Option<Span>,
    returns: Returns,
    is_nested: bool,
    is_lambda: bool,
    /// Whether this is a lambda inside a loop or a switch of another function.
    is_inside_loop: bool,
    /// The element type, in an iterator.
    yields: Option<Type>,
    region: Region,
    switches: Vec<switches::CaseLabels>,
}

#[derive(Default)]
enum Returns {
    #[default]
    Nothing,
    Value(Type),
    Reference(Type),
    /// In a lambda whose return type is being inferred: what it returns.
    Inferred(Vec<lambdas::Returned>),
}

/// What the enclosing statements permit.
#[derive(Clone, Copy, Default)]
struct Region {
    break_label: Option<LabelId>,
    continue_label: Option<LabelId>,
    is_in_catch: bool,
    is_in_finally: bool,
    /// Whether the nearest handler is a `catch`.
    may_rethrow: bool,
    is_guarded_by_catch: bool,
}

impl<'a> Binder<'a> {
    fn new(c: &'a Compilation<'a>, program: &'a Program<'a>, tables: &'a Tables<'a>, site: Site) -> Self {
        Binder {
            c,
            tables,
            names: Resolver::new(c, program, site),
            variables: Variables::default(),
            scopes: Scopes::new(),
            method: None,
            function: FunctionState::default(),
            this: This::Static,
            checked: None,
            is_in_enum_member: false,
            conditional_receiver: Type::ERROR,
            pinned_buffer: None,
            caller_name: Some(Name::EMPTY),
            is_in_nameof: false,
            named_functions: FxHashSet::default(),
            short_lived_references: Vec::new(),
            depth: 0,
            lambda_budget: overload::LambdaBudget::default(),
        }
    }

    fn span(&self, place: impl Place) -> Span {
        self.names.span(place)
    }

    fn error(&mut self, code: u16, place: impl Place, message: String) -> Expr {
        self.names.error(code, place, message);
        Expr::error(self.span(place))
    }

    fn unsupported(&mut self, place: impl Place, what: &str) -> Expr {
        self.names.unsupported(place, what);
        Expr::error(self.span(place))
    }

    fn show(&self, ty: Type) -> String {
        self.names.show(ty)
    }

    fn owner(&self) -> Option<TypeDefId> {
        self.names.site.owner
    }

    fn owner_type(&self) -> Type {
        self.owner().map_or(Type::ERROR, |def| self.c.self_type(def))
    }

    /// Whether arithmetic at run time checks for overflow.
    fn is_checked(&self) -> bool {
        self.checked.or(self.c.options.check_overflow).unwrap_or(false)
    }

    /// Constant expressions are checked unless the source says otherwise.
    fn is_checked_for(&self, operands: &[&Expr]) -> bool {
        if operands.iter().all(|operand| operand.as_constant().is_some()) {
            self.checked != Some(false)
        } else {
            self.is_checked()
        }
    }

    fn with_checking<T>(&mut self, checked: Option<bool>, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.checked, checked);
        let result = bind(self);
        self.checked = outer;
        result
    }

    fn with_region<T>(&mut self, region: Region, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.function.region, region);
        let result = bind(self);
        self.function.region = outer;
        result
    }

    /// Binds something `levels` deeper in the tree, unless that is too deep.
    fn nested<T>(&mut self, levels: u32, place: impl Place, bind: impl FnOnce(&mut Self) -> T) -> Result<T, Expr> {
        if self.depth + levels > MAX_TREE_DEPTH {
            return Err(error!(
                self,
                8078, place, "An expression or statement is nested more than {MAX_TREE_DEPTH} deep"
            ));
        }
        self.depth += levels;
        let result = bind(self);
        self.depth -= levels;
        Ok(result)
    }

    /// Binds on trial: what it would report is returned instead.
    fn capturing<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> (T, Vec<Diagnostic>) {
        let mark = self.names.diagnostics.len();
        let result = bind(self);
        (result, self.names.diagnostics.split_off(mark))
    }

    /// A method that the language relies on, which a small class library may lack.
    fn required_method(&mut self, owner: Type, name: &str, params: &[Type], span: Span) -> Option<Method> {
        let method = self.c.well_known_method(owner, name, params);
        if method.is_none() {
            error!(self, 656, span, "Missing compiler required member '{}.{name}'", self.show(owner));
        }
        method
    }
}
