//! `new` in all its forms, and `stackalloc`.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax};

use super::Binder;
use super::arguments::Arg;
use super::operand::{MethodGroup, Operand, Receiver};

impl<'a> Binder<'a> {
    pub(super) fn object_creation(
        &mut self,
        ty: ast::Type<'a>,
        arguments: &[ast::Argument<'a>],
        initializer: Option<ast::Expr<'a>>,
        span: Span,
    ) -> Expr {
        let (name_span, ty, arguments) = (self.span(ty.span), self.names.ty(ty), self.arguments(arguments));
        let c = self.c;
        let object = if ty == Type::ERROR {
            self.abandon(arguments, span)
        } else if c.is_delegate(ty) {
            self.delegate_creation(ty, arguments, span)
        } else if c.is_type_param(ty) {
            self.type_parameter_creation(ty, &arguments, span)
        } else if c.is_static_class(ty) {
            error!(self, 712, span, "Cannot create an instance of the static class '{}'", self.show(ty))
        } else if c.is_interface(ty)
            && c.def_of(ty).is_some_and(|def| {
                c.has_attribute(AttributeOwner::Type(def), "System.Runtime.InteropServices", "CoClassAttribute")
            })
        {
            self.unsupported(span, "Creating a COM class through its interface is")
        } else if c.is_abstract(ty) || c.is_interface(ty) {
            error!(self, 144, span, "Cannot create an instance of the abstract type or interface '{}'", self.show(ty))
        } else if c.is_value_type(ty)
            && arguments.is_empty()
            && !c.constructors(ty).iter().any(|constructor| c[constructor.def].params.is_empty())
        {
            c.default_of(ty, span)
        } else {
            match self.constructor_call(ty, Some(ty), arguments, name_span) {
                Some((constructor, arguments)) => Expr::new(ExprKind::New { constructor, arguments }, ty, span),
                None => Expr::error(span),
            }
        };
        match initializer {
            Some(initializer) if !object.is_error() => self.initialized(object, initializer),
            _ => object,
        }
    }

    /// Chooses a constructor. `through` is `None` for a constructor initialiser, which may call a protected one.
    pub(super) fn constructor_call(
        &mut self,
        ty: Type,
        through: Option<Type>,
        arguments: Vec<Arg<'a>>,
        span: Span,
    ) -> Option<(Method, Arguments)> {
        let (c, within) = (self.c, self.owner());
        let (accessible, hidden): (Vec<_>, Vec<_>) = c
            .constructors(ty)
            .into_iter()
            .map(Member::Method)
            .partition(|member| c.is_accessible(member.id(), within, through));
        let resolution = self.resolve(&accessible, &[], &arguments);
        if let overload::Resolution::Inapplicable(_) = resolution {
            let meant = hidden
                .iter()
                .find(|&&member| accessible.is_empty() || self.applicable(member, &[], &arguments).is_some());
            if let Some(&member) = meant {
                self.report_inaccessible(member, None, span);
                return None;
            } else if accessible.is_empty() {
                error!(
                    self,
                    1729,
                    span,
                    "'{}' does not contain a constructor that takes {} arguments",
                    self.show(ty),
                    arguments.len()
                );
            }
        }
        let (member, arguments) = self.apply(resolution, arguments, span)?;
        self.names.check_obsolete(member.id().into(), span, |names| names.show_member(member));
        Some((member.as_method()?, arguments))
    }

    fn type_parameter_creation(&mut self, ty: Type, arguments: &[Arg], span: Span) -> Expr {
        if !self.c.has_default_constructor(ty) {
            error!(
                self,
                304,
                span,
                "Cannot create an instance of '{}' because it does not have the new() constraint",
                self.show(ty)
            )
        } else if !arguments.is_empty() {
            error!(
                self,
                417,
                span,
                "'{}': cannot provide arguments when creating an instance of a type parameter",
                self.show(ty)
            )
        } else {
            Expr::new(ExprKind::NewGeneric, ty, span)
        }
    }

    fn delegate_creation(&mut self, ty: Type, arguments: Vec<Arg<'a>>, span: Span) -> Expr {
        let Ok([Arg { operand, name: None, ref_kind: RefKind::Value, .. }]) = <[Arg; 1]>::try_from(arguments) else {
            return error!(self, 149, span, "Method name expected");
        };
        match operand {
            Operand::Lambda(_) | Operand::Methods(_) => self.convert(operand, ty),
            Operand::Value(value) if value.is_error() => value,
            Operand::Value(value) if let Some(invoke) = self.c.delegate_invoke(value.ty) => {
                let (name, members) = (self.c[invoke.def].name, vec![Member::Method(invoke)]);
                self.delegate_from_group(
                    MethodGroup { receiver: Receiver::Value(value), name, type_args: Vec::new(), members, span },
                    ty,
                )
            }
            _ => error!(self, 149, operand.span(), "Method name expected"),
        }
    }

    /// The initial value of a variable or field, where `{ ... }` and `stackalloc` may stand too.
    pub(super) fn initial_value(&mut self, syntax: ast::Expr<'a>, ty: Type) -> Expr {
        let span = self.span(syntax.span);
        match syntax.kind {
            Syntax::Initializer(_) if ty == Type::ERROR => Expr::error(span),
            Syntax::Initializer(_) if self.c.is_array(ty) => self.array_from_initializer(ty, &[], syntax, span),
            Syntax::Initializer(_) => {
                error!(self, 622, span, "An array initializer can only be assigned to an array type")
            }
            Syntax::Ref(_) => error!(self, 8171, span, "Cannot initialize a by-value variable with a reference"),
            _ => self.converted(syntax, ty),
        }
    }

    pub(super) fn stack_allocation(&mut self, element: ast::Type<'a>, count: ast::Expr<'a>, span: Span) -> Expr {
        self.names.require_unsafe(span);
        let (element, count) = (self.names.ty(element), self.converted(count, Type::I32));
        self.names.require_unmanaged(element, span);
        if self.function.region.is_in_catch || self.function.region.is_in_finally {
            error!(self, 255, span, "stackalloc may not be used in a catch or finally block")
        } else if count.as_constant().and_then(Constant::as_integer).is_some_and(|count| count < 0) {
            error!(self, 247, span, "Cannot use a negative size with stackalloc")
        } else {
            Expr::new(ExprKind::StackAlloc(Box::new(count)), self.c.pointer(element), span)
        }
    }

    pub(super) fn array_creation(
        &mut self,
        ty: ast::Type<'a>,
        sizes: &[ast::Expr<'a>],
        initializer: Option<ast::Expr<'a>>,
        span: Span,
    ) -> Expr {
        let ty = self.names.ty(ty);
        let sizes: Vec<_> = sizes.iter().map(|size| self.array_size(size)).collect();
        match initializer {
            _ if ty == Type::ERROR || sizes.iter().any(Expr::is_error) => Expr::error(span),
            Some(initializer) => self.array_from_initializer(ty, &sizes, initializer, span),
            None => Expr::new(ExprKind::NewArray { sizes, elements: Vec::new() }, ty, span),
        }
    }

    fn array_size(&mut self, syntax: ast::Expr<'a>) -> Expr {
        let operand = self.operand(syntax);
        let size = self.array_index(operand);
        if size.as_constant().and_then(Constant::as_integer).is_some_and(|size| size < 0) {
            return error!(self, 248, syntax.span, "Cannot create an array with a negative size");
        }
        size
    }

    fn array_from_initializer(&mut self, ty: Type, sizes: &[Expr], initializer: ast::Expr<'a>, span: Span) -> Expr {
        let TypeKind::Array(element, rank) = self.c.kind(ty) else { return Expr::error(span) };
        let mut lengths = vec![None; rank.into()];
        for (length, size) in lengths.iter_mut().zip(sizes) {
            let Some(given) = size.as_constant().and_then(Constant::as_integer) else {
                return error!(self, 150, size.span, "A constant value is expected");
            };
            *length = Some(given as usize);
        }
        let mut leaves = Vec::new();
        self.flatten(initializer, &mut lengths, &mut leaves);
        let elements = leaves.into_iter().map(|leaf| self.converted(leaf, element)).collect();
        new_array(ty, &lengths, elements, span)
    }

    /// Collects the elements of nested initialisers in row-major order, and checks that they form a box.
    fn flatten(&mut self, syntax: ast::Expr<'a>, lengths: &mut [Option<usize>], leaves: &mut Vec<ast::Expr<'a>>) {
        let Some((length, inner)) = lengths.split_first_mut() else { return leaves.push(syntax) };
        let Syntax::Initializer(items) = syntax.kind else {
            error!(self, 846, syntax.span, "A nested array initializer is expected");
            return;
        };
        let expected = *length.get_or_insert(items.len());
        if expected != items.len() {
            error!(self, 847, syntax.span, "An array initializer of length '{expected}' is expected");
        }
        items.iter().for_each(|item| self.flatten(item, inner, leaves));
    }

    pub(super) fn implicit_array(&mut self, rank: u32, initializer: ast::Expr<'a>, span: Span) -> Expr {
        let Ok(rank @ ..=32) = u8::try_from(rank) else {
            return self.unsupported(span, "Arrays of more than 32 dimensions are");
        };
        let (mut lengths, mut leaves) = (vec![None; rank.into()], Vec::new());
        self.flatten(initializer, &mut lengths, &mut leaves);
        let operands: Vec<_> = leaves.into_iter().map(|leaf| self.operand(leaf)).collect();
        match self.c.best_common_type(operands.iter().filter_map(Operand::ty)) {
            Some(Type::ERROR) => Expr::error(span),
            None | Some(Type::VOID) => error!(self, 826, span, "No best type found for implicitly-typed array"),
            Some(element) => {
                let elements = operands.into_iter().map(|operand| self.convert(operand, element)).collect();
                new_array(self.c.array(element, rank), &lengths, elements, span)
            }
        }
    }

    pub(super) fn anonymous_object(&mut self, syntax: &[ast::Expr<'a>], span: Span) -> Expr {
        let (mut members, mut values) = (Vec::<AnonymousMember>::new(), Vec::new());
        for &member in syntax {
            let (name, value) = match member.kind {
                Syntax::Assign(ast::Node { kind: Syntax::Name(name), .. }, value) => (Some(name.ident), value),
                _ => (projected_name(member), member),
            };
            let operand = self.operand(value);
            let Some(name) = name.map(|name| self.c.name(name.text)) else {
                return error!(
                    self,
                    746,
                    member.span,
                    "An anonymous type's member must be an assignment, a simple name or a member access"
                );
            };
            let Some(ty) =
                operand.ty().filter(|&ty| ty != Type::VOID && !self.c.is_pointer(ty) && !self.c.is_restricted(ty))
            else {
                return error!(
                    self,
                    828,
                    member.span,
                    "Cannot assign '{}' to anonymous type property",
                    self.describe(&operand)
                );
            };
            if members.iter().any(|earlier| earlier.name == name) {
                return error!(
                    self,
                    833, member.span, "An anonymous type cannot have multiple properties with the same name"
                );
            }
            members.push(AnonymousMember { name, ty, is_key: true });
            values.push(self.natural_value(operand));
        }
        if values.iter().any(Expr::is_error) {
            return Expr::error(span);
        }
        self.c.new_object(self.c.constructors(self.c.anonymous_type(&members))[0], values, span)
    }
}

fn new_array(ty: Type, lengths: &[Option<usize>], elements: Vec<Expr>, span: Span) -> Expr {
    let sizes = lengths.iter().map(|length| Expr::literal(Constant::I32(length.unwrap_or(0) as i32), span)).collect();
    Expr::new(ExprKind::NewArray { sizes, elements }, ty, span)
}

/// The name that `new { a.B }` gives its member.
fn projected_name(syntax: ast::Expr<'_>) -> Option<ast::Ident<'_>> {
    match syntax.kind {
        Syntax::Name(name) | Syntax::Member(_, &name) => Some(name.ident),
        Syntax::ConditionalAccess(_, access) => projected_name(access),
        _ => None,
    }
}
