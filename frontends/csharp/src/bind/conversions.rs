//! Implicit and explicit conversions of expressions. Those between types are the core's.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast;

use super::Binder;
use super::operand::Operand;

impl<'a> Binder<'a> {
    /// Binds an expression and converts it implicitly.
    pub(super) fn converted(&mut self, syntax: ast::Expr<'a>, to: Type) -> Expr {
        match self.operand(syntax) {
            // Only `?:`, `??` and an expression body take one, and they do not come here.
            throw @ Operand::Throw(_) => self.natural_value(throw),
            operand => self.convert(operand, to),
        }
    }

    /// Whether `convert` would succeed.
    pub(super) fn converts(&mut self, operand: &Operand<'a>, to: Type) -> bool {
        match operand {
            _ if to == Type::ERROR => true,
            Operand::Value(value) => self.value_converts(value, to),
            Operand::Interpolated(_) => self.is_formattable(to) || self.converts_type(Type::STRING, to),
            Operand::Lambda(lambda) => self.lambda_converts(lambda, to),
            Operand::Methods(group) => self.group_converts(group, to),
            Operand::Throw(_) => true,
            Operand::Name(..) | Operand::Event(_) | Operand::OutVariable(..) => false,
        }
    }

    pub(super) fn converts_type(&self, from: Type, to: Type) -> bool {
        from == to || self.value_converts(&Expr::current(from, Span::NONE), to)
    }

    /// Whether there is an explicit conversion.
    pub(super) fn casts(&self, value: &Expr, to: Type) -> bool {
        value.ty != Type::VOID && self.c.classify(value.ty, to).exists()
            || self.user_conversion(value, to, true) != UserConversion::None
    }

    pub(super) fn value_converts(&self, value: &Expr, to: Type) -> bool {
        self.converts_by_standard(value, to) || !matches!(self.user_conversion(value, to, false), UserConversion::None)
    }

    fn converts_by_standard(&self, value: &Expr, to: Type) -> bool {
        value.ty != Type::VOID
            && (value.ty == to || self.c.converts_implicitly(value.ty, to) || self.constant_fits(value, to))
    }

    /// The implicit conversions that only constants have: to a smaller integer type, and from zero to an enum.
    fn constant_fits(&self, value: &Expr, to: Type) -> bool {
        let Some(constant) = value.as_constant().filter(|_| value.ty.is_numeric()) else { return false };
        let to = self.c.strip_nullable(to);
        if to.is_integer() {
            let may_narrow = value.ty == Type::I32 || (value.ty, to) == (Type::I64, Type::U64);
            return may_narrow && constant.as_integer().and_then(|number| Constant::integer(to, number)).is_some();
        }
        self.c.is_enum(to) && fold::convert(constant, Type::F64, false).is_ok_and(|number| number.as_f64() == Some(0.0))
    }

    fn user_conversion(&self, value: &Expr, to: Type, is_explicit: bool) -> UserConversion {
        let is_predefined = |ty: Type| ty.primitive_size().is_some() || ty == Type::STRING || ty == Type::NULL;
        if value.ty == Type::VOID || is_predefined(value.ty) && is_predefined(to) {
            return UserConversion::None;
        }
        let zero_to_enum = |target| self.c.is_enum(self.c.strip_nullable(target)) && value.ty.is_numeric();
        self.c.user_conversion(value.ty, to, is_explicit, &|target| {
            !zero_to_enum(target) && self.converts_by_standard(value, target)
        })
    }

    pub(super) fn convert(&mut self, operand: Operand<'a>, to: Type) -> Expr {
        let value = match operand {
            Operand::Value(value) if value.ty == to && to != Type::VOID => return value,
            _ if to == Type::ERROR => return Expr::error(operand.span()),
            Operand::Lambda(lambda) => return self.delegate_from_lambda(&lambda, to),
            Operand::Methods(group) => return self.delegate_from_group(*group, to),
            Operand::Throw(exception) => {
                let span = exception.span;
                return Expr::sequence(
                    vec![Stmt::new(StmtKind::Throw(Some(*exception)), span)],
                    Expr::default_value(to, span),
                );
            }
            Operand::Interpolated(text) if self.is_formattable(to) => self.formattable_string(*text),
            other => self.natural_value(other),
        };
        if self.converts_by_standard(&value, to) {
            return self.convert_by_standard(value, to);
        }
        match self.user_conversion(&value, to, false) {
            UserConversion::None => self.report_no_implicit_conversion(&value, to),
            found => self.convert_by_operator(value, to, found),
        }
    }

    pub(super) fn cast(&mut self, operand: Operand<'a>, to: Type, span: Span) -> Expr {
        let Operand::Value(mut value) = operand else {
            return match operand {
                Operand::Interpolated(text) if !self.is_formattable(to) => {
                    let text = self.format_string(*text);
                    self.cast(text.into(), to, span)
                }
                function @ (Operand::Lambda(_) | Operand::Methods(_)) => self.cast_function(function, to),
                other => self.convert(other, to),
            };
        };
        value.span = span;
        if value.ty == to && value.as_constant().is_none() && to != Type::VOID {
            // Not a variable any more; and a floating-point value is rounded to its type.
            return value.convert(
                if to.is_float() { ConvertKind::Numeric { checked: false } } else { ConvertKind::Retype },
                to,
            );
        }
        if self.converts_by_standard(&value, to) {
            return self.convert_by_standard(value, to);
        }
        if let Some(step) = self.step_through(value.ty, to) {
            let value = self.cast(value.into(), step, span);
            return self.cast(value.into(), to, span);
        }
        let is_standard = value.ty != Type::VOID && self.c.classify(value.ty, to).exists();
        let by_operator = match self.user_conversion(&value, to, false) {
            UserConversion::None if is_standard => return self.convert_by_standard(value, to),
            implicit => match self.user_conversion(&value, to, true) {
                explicit @ UserConversion::Found { .. } if !is_standard => explicit,
                explicit if matches!(implicit, UserConversion::None) => explicit,
                _ => implicit,
            },
        };
        match by_operator {
            UserConversion::None if value.ty == Type::NULL => self.report_no_implicit_conversion(&value, to),
            UserConversion::None => {
                error!(self, 30, span, "Cannot convert type '{}' to '{}'", self.show(value.ty), self.show(to))
            }
            found => self.convert_by_operator(value, to, found),
        }
    }

    /// A cast, but no implicit conversion, may take a function through a delegate type and a user-defined operator.
    fn cast_function(&mut self, function: Operand<'a>, to: Type) -> Expr {
        let c = self.c;
        let operators = ["op_Implicit", "op_Explicit"].into_iter().flat_map(|name| c.operators(to, name));
        let sources = operators.filter(|&method| c.return_type(method) == to).flat_map(|method| c.param_types(method));
        let delegates: Vec<_> = sources.filter(|&ty| self.converts(&function, ty)).collect();
        let [delegate] = delegates[..] else { return self.convert(function, to) };
        let (span, value) = (function.span(), self.convert(function, delegate));
        self.cast(value.into(), to, span)
    }

    /// `IntPtr` and `UIntPtr` can be cast to and from every number and enum, though they declare only a few operators.
    /// This gives the type to go through.
    fn step_through(&self, from: Type, to: Type) -> Option<Type> {
        let c = self.c;
        let (source, target) = (c.strip_nullable(from), c.strip_nullable(to));
        let is_native = |ty| matches!(ty, Type::INTPTR | Type::UINTPTR);
        let (native, other) = if is_native(source) { (source, target) } else { (target, source) };
        let number =
            Some(c.strip_enum(other)).filter(|&ty| is_native(native) && (ty.is_numeric() || ty == Type::CHAR))?;
        let [narrow, wide] = if native == Type::INTPTR { [Type::I32, Type::I64] } else { [Type::U32, Type::U64] };
        let is_narrow = if native == source {
            !number.is_float() && number.primitive_size() <= Some(4)
        } else {
            c.converts_implicitly(number, narrow)
        };
        let step = Some(if is_narrow { narrow } else { wide }).filter(|&step| step != other)?;
        Some(if c.is_nullable(from) { c.nullable(step) } else { step })
    }

    /// Applies a standard conversion, implicit or explicit, that is known to exist.
    pub(super) fn convert_by_standard(&mut self, value: Expr, to: Type) -> Expr {
        let c = self.c;
        if value.ty == to {
            return value;
        }
        if value.is_error() || to == Type::ERROR {
            return Expr::error(value.span);
        }

        if value.as_constant().is_none() {
            let checked = self.is_checked();
            return c.convert(&mut self.variables, value, to, checked);
        }
        if let Some(underlying) = c.nullable_underlying(to).filter(|_| c.is_value_type(value.ty)) {
            return self.convert_by_standard(value, underlying).convert(ConvertKind::Wrap, to);
        }
        let checked = if c.is_pointer(to) { self.is_checked() } else { self.is_checked_for(&[&value]) };
        let converted = c.convert(&mut self.variables, value, to, checked);
        self.fold(converted)
    }

    fn convert_by_operator(&mut self, value: Expr, target: Type, conversion: UserConversion) -> Expr {
        let (span, source) = (value.span, value.ty);
        let UserConversion::Found { method, from, lifted, .. } = conversion else {
            return error!(
                self,
                457,
                span,
                "Ambiguous user-defined conversions from '{}' to '{}'",
                self.show(source),
                self.show(target)
            );
        };
        let member = Member::Method(method);
        self.names.check_obsolete(member.id().into(), span, |names| names.show_member(member));
        let operand = self.convert_by_standard(value, from);
        let result = self.c.apply_user_conversion(&mut self.variables, operand, method, lifted);
        self.convert_by_standard(result, target)
    }

    fn report_no_implicit_conversion(&mut self, value: &Expr, to: Type) -> Expr {
        let (c, span, source, target) = (self.c, value.span, self.show(value.ty), self.show(to));

        let bare = c.strip_nullable(to);
        match (value.as_constant(), value.ty) {
            _ if c.contains_error(value.ty) || c.contains_error(to) => Expr::error(span),
            (_, Type::NULL) if c.is_type_param(to) => {
                error!(self, 403, span, "Cannot convert null to type parameter '{target}'; use 'default({target})'")
            }
            (_, Type::NULL) => {
                error!(self, 37, span, "Cannot convert null to '{target}' because it is a non-nullable value type")
            }
            (Some(constant), from)
                if from.is_integer()
                    && bare.is_integer()
                    && fold::convert(constant, bare, true).is_err()
                    && from != Type::U32
                    && (from == Type::I32 || bare == Type::U64) =>
            {
                error!(self, 31, span, "Constant value '{constant}' cannot be converted to a '{target}'")
            }
            (Some(_), Type::F64) if matches!(to, Type::F32 | Type::DECIMAL) => {
                let suffix = if to == Type::F32 { 'F' } else { 'M' };
                error!(
                    self,
                    664,
                    span,
                    "A double literal cannot be implicitly converted to '{target}'; use an '{suffix}' suffix"
                )
            }
            _ if self.casts(value, to) => {
                error!(self, 266, span, "Cannot implicitly convert type '{source}' to '{target}'; it needs a cast")
            }
            _ => error!(self, 29, span, "Cannot implicitly convert type '{source}' to '{target}'"),
        }
    }

    /// "Boolean expressions" in ECMA-334: an implicit conversion, or else `operator true`.
    pub(super) fn condition(&mut self, syntax: ast::Expr<'a>) -> Expr {
        let operand = self.operand(syntax);
        if !self.converts(&operand, Type::BOOL)
            && let Some(call) = self.truth_operator("op_True", &operand)
        {
            return call;
        }
        self.convert(operand, Type::BOOL)
    }
}
