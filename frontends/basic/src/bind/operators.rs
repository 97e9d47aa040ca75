//! Unary and binary operators: intrinsic, lifted, and on `Object`.

use ferrule_basic_syntax::ast::{self, BinaryOp, UnaryOp};
use ferrule_core::tree::{self, ConvertKind, Expr, ExprKind, WhenNull};
use ferrule_core::*;

use super::classify::is_intrinsic;
use super::expressions::or_else;
use super::{Binder, operator_types};
use crate::declare::operator_name;

impl Binder<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, mut operand: Expr, span: Span) -> Expr {
        let c = self.c;
        match operand.ty {
            Type::ERROR => return operand,
            Type::OBJECT if self.strict => return self.late_binding(30038, span),
            Type::NULL => operand = self.convert(operand, Type::I32),
            _ => {}
        }
        let (symbol, names): (_, &[&str]) = match op {
            UnaryOp::Plus => ("+", &["op_UnaryPlus"]),
            UnaryOp::Negate => ("-", &["op_UnaryNegation"]),
            UnaryOp::Not => ("Not", &["op_OnesComplement", "op_LogicalNot"]),
        };
        if operand.ty == Type::OBJECT {
            return self.object_helper("Unary", vec![text(symbol, span), text(names[0], span), operand], span);
        }
        let Some(ty) = operator_types::unary(op, self.intrinsic_type(operand.ty)) else {
            return match self.find_operator(names, std::slice::from_ref(&operand)) {
                Some(operator) => self.apply_operator(&operator, [operand], span),
                None => self.fail(30487, span, format!("'{symbol}' is not defined for '{}'", self.show(operand.ty))),
            };
        };
        if c.is_nullable(operand.ty) {
            return self.lift([operand], WhenNull::Default, span, |binder, [value]| binder.unary(op, value, span));
        }
        let result = if op == UnaryOp::Not && c.is_enum(operand.ty) { operand.ty } else { ty };
        let operand = self.convert(operand, ty);
        let (op, checked) = match op {
            UnaryOp::Plus => return super::as_value(operand),
            UnaryOp::Negate => (tree::UnaryOp::Negate, self.checks_overflow()),
            UnaryOp::Not => (tree::UnaryOp::Not, false),
        };
        let wide = if ty.is_integer() && ty.primitive_size() < Some(4) { Type::I32 } else { ty };
        let operand = Box::new(self.convert(operand, wide));
        let value = self.fold(Expr::new(ExprKind::Unary { op, operand, checked }, wide, span));
        if result == wide || value.is_error() {
            value
        } else {
            self.fold(value.convert(ConvertKind::Numeric { checked }, result))
        }
    }

    /// The intrinsic type that an operand counts as, if it is nullable, an enum or a `Char` array.
    fn intrinsic_type(&self, ty: Type) -> Type {
        match ty {
            _ if is_intrinsic(ty) => ty,
            _ if self.is_char_array(ty) => Type::STRING,
            _ => self.c.strip_enum(self.c.strip_nullable(ty)),
        }
    }

    /// Binds `a + b + c ...` in a loop, as generated code makes very long ones.
    pub(super) fn binary_chain(&mut self, mut syntax: &ast::Expr) -> Expr {
        let mut steps = Vec::new();
        while let ast::ExprKind::Binary(op, left, right) = &syntax.kind {
            steps.push((*op, right, self.at(syntax.span)));
            syntax = left;
        }
        let mut result = self.value(syntax);
        for (op, right, span) in steps.into_iter().rev() {
            let right = self.value(right);
            let appends_text = matches!(op, BinaryOp::Add | BinaryOp::Concatenate)
                && matches!(right.as_constant(), Some(Constant::String(_) | Constant::Char(_)));
            let left = if appends_text { result } else { self.fold_text(result) };
            result = self.binary(op, left, right, span);
        }
        self.fold_text(result)
    }

    /// A run of constant strings is joined once it has ended, as joining at each step would copy it each time.
    fn fold_text(&mut self, value: Expr) -> Expr {
        if matches!(value.kind, ExprKind::Concat(_)) { self.fold(value) } else { value }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
        let c = self.c;
        if left.ty == Type::ERROR || right.ty == Type::ERROR {
            return Expr::error(span);
        }
        if matches!(op, BinaryOp::Is | BinaryOp::IsNot) {
            let same = self.identity_test(left, right, span);
            return if op == BinaryOp::Is || same.is_error() { same } else { same.not() };
        }
        let joins_text =
            op == BinaryOp::Concatenate || op == BinaryOp::Add && [left.ty, right.ty].contains(&Type::STRING);
        let [left, right] =
            [left, right].map(|operand| match joins_text && c.is_named(operand.ty, "System", "DBNull") {
                true => Expr::sequence(vec![operand.into_stmt()], text("", span)),
                false => operand,
            });
        let types = [self.type_beside(op, left.ty, right.ty), self.type_beside(op, right.ty, left.ty)];
        let [a, b] = types.map(|ty| self.intrinsic_type(ty));
        let Some(ty) = operator_types::binary(op, a, b).filter(|_| is_intrinsic(a) && is_intrinsic(b)) else {
            return self.non_intrinsic(op, [left, right], span);
        };
        let operands = [self.convert(left, types[0]), self.convert(right, types[1])];
        if matches!(op, BinaryOp::Concatenate | BinaryOp::Like)
            || !types.iter().any(|&ty| !is_intrinsic(ty) && c.is_nullable(ty))
        {
            return self.intrinsic_binary(op, ty, operands, span);
        }
        let when_null = match op {
            BinaryOp::AndAlso | BinaryOp::OrElse => return self.nullable_short_circuit(op, operands, span),
            BinaryOp::And if ty == Type::BOOL => WhenNull::And,
            BinaryOp::Or if ty == Type::BOOL => WhenNull::Or,
            _ => WhenNull::Default,
        };
        let operands =
            if when_null == WhenNull::Default { operands } else { operands.map(|e| self.convert(e, c.nullable(ty))) };
        self.lift(operands, when_null, span, |binder, values| binder.intrinsic_binary(op, ty, values, span))
    }

    /// `Nothing` takes the type of the other operand.
    fn type_beside(&self, op: BinaryOp, own: Type, other: Type) -> Type {
        match (own, other) {
            (Type::NULL, _) if matches!(op, BinaryOp::Concatenate | BinaryOp::Like) => Type::STRING,
            (Type::NULL, _) if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => Type::I32,
            (Type::NULL, Type::NULL) if matches!(op, BinaryOp::AndAlso | BinaryOp::OrElse) => Type::BOOL,
            (Type::NULL, Type::NULL) => Type::I32,
            (Type::NULL, _) => other,
            _ => own,
        }
    }

    fn intrinsic_binary(&mut self, op: BinaryOp, ty: Type, [left, right]: [Expr; 2], span: Span) -> Expr {
        use BinaryOp::*;
        let keeps_enum = matches!(op, And | Or | Xor) && left.ty == right.ty && self.c.is_enum(left.ty);
        let ty = match op {
            Concatenate => return self.concatenate(left, right, span),
            Add if ty == Type::STRING => {
                let [left, right] = [left, right].map(|operand| self.convert(operand, ty));
                return self.concatenate(left, right, span);
            }
            _ if keeps_enum => left.ty,
            // `True` is -1, and so less than `False`.
            Less | LessOrEqual | Greater | GreaterOrEqual if ty == Type::BOOL => {
                let flags = [left, right].map(|operand| self.convert(operand, ty));
                let numbers = flags.map(|flag| self.convert_explicitly(flag, Type::I32));
                return self.intrinsic_binary(op, Type::I32, numbers, span);
            }
            _ => ty,
        };
        let is_shift = matches!(op, ShiftLeft | ShiftRight);
        let (left, right) = (self.convert(left, ty), self.convert(right, if is_shift { Type::I32 } else { ty }));
        match (op, ty) {
            _ if left.is_error() || right.is_error() => Expr::error(span),
            (Like, _) => self.helper("IsLike", vec![left, right, self.compares_text(span)], span),
            (Power, _) => self.power(left, right, span),
            (_, Type::STRING) => self.compare_strings(op, left, right, span),
            (_, Type::DATE_TIME) => {
                let order = match (left.as_constant(), right.as_constant()) {
                    (Some(Constant::Date(a)), Some(Constant::Date(b))) => integer(a.cmp(b) as i32, span),
                    _ => self.library_call(ty, "Compare", None, vec![left, right], span),
                };
                self.primitive(op, order, integer(0, span), span)
            }
            _ if is_shift && ty.primitive_size() < Some(4) => {
                let mask = integer(ty.primitive_size().unwrap_or(0) as i32 * 8 - 1, span);
                let count = self.primitive(And, right, mask, span);
                self.primitive(op, left, count, span)
            }
            _ => self.primitive(op, left, right, span),
        }
    }

    /// An operation that the core has, on operands that are already converted.
    fn primitive(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
        use tree::BinaryOp as Core;
        let ty = if op.is_comparison() { Type::BOOL } else { left.ty };
        let checked = self.checks_overflow()
            && matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::IntegerDivide);
        let op = match op {
            _ if left.is_error() => return left,
            BinaryOp::Add => Core::Add,
            BinaryOp::Subtract => Core::Subtract,
            BinaryOp::Multiply => Core::Multiply,
            BinaryOp::Divide | BinaryOp::IntegerDivide => Core::Divide,
            BinaryOp::Mod => Core::Remainder,
            BinaryOp::ShiftLeft => Core::ShiftLeft,
            BinaryOp::ShiftRight => Core::ShiftRight,
            BinaryOp::Equal | BinaryOp::Is => Core::Equal,
            BinaryOp::NotEqual | BinaryOp::IsNot => Core::NotEqual,
            BinaryOp::Less => Core::Less,
            BinaryOp::LessOrEqual => Core::LessOrEqual,
            BinaryOp::Greater => Core::Greater,
            BinaryOp::GreaterOrEqual => Core::GreaterOrEqual,
            BinaryOp::And => Core::And,
            BinaryOp::Or => Core::Or,
            BinaryOp::Xor => Core::Xor,
            BinaryOp::AndAlso => Core::AndAlso,
            BinaryOp::OrElse => Core::OrElse,
            BinaryOp::Power | BinaryOp::Concatenate | BinaryOp::Like => unreachable!("these are calls"),
        };
        // Dividing a variable by zero is left to fail at run time.
        let is_constant = left.as_constant().is_some() && right.as_constant().is_some();
        let operation =
            Expr::new(ExprKind::Binary { op, left: Box::new(left), right: Box::new(right), checked }, ty, span);
        if is_constant { self.fold(operation) } else { operation }
    }

    fn power(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        if let (Some(Constant::F64(base)), Some(Constant::F64(exponent))) = (left.as_constant(), right.as_constant()) {
            return Expr::literal(Constant::F64(base.powf(*exponent)), span);
        }
        let math = self.library_type("System", "Math", span);
        self.library_call(math, "Pow", None, vec![left, right], span)
    }

    fn concatenate(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let [left, right] = [left, right].map(|operand| match self.c.nullable_underlying(operand.ty) {
            Some(underlying) => {
                let present = self.convert_explicitly(Expr::current(underlying, span), Type::STRING);
                or_else(operand, present, text("", span))
            }
            None if operand.as_constant() == Some(&Constant::Null) => text("", span),
            None => self.convert_explicitly(operand, Type::STRING),
        });
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        left.concatenate(right, span)
    }

    pub(super) fn compares_text(&self, span: Span) -> Expr {
        Expr::literal(Constant::Bool(self.file.options.compare_text), span)
    }

    /// Strings compare as if `Nothing` were empty.
    fn compare_strings(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
        let text_of = |operand: &Expr| match operand.as_constant()? {
            Constant::String(text) => Some(text.clone()),
            _ => Some([].into()),
        };
        let texts = [text_of(&left), text_of(&right)];
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let order = match &texts {
            _ if self.file.options.compare_text => self.helper("CompareText", vec![left, right], span),
            [Some(a), Some(b)] => integer(a.cmp(b) as i32, span),
            _ if is_equality && texts.iter().flatten().any(|text| !text.is_empty()) => {
                return self.primitive(op, left, right, span);
            }
            _ => {
                let [left, right] = [left, right].map(|operand| match operand.as_constant() {
                    Some(Constant::Null) => text("", span),
                    Some(_) => operand,
                    None => or_else(operand, Expr::current(Type::STRING, span), text("", span)),
                });
                if is_equality {
                    return self.primitive(op, left, right, span);
                }
                self.library_call(Type::STRING, "CompareOrdinal", None, vec![left, right], span)
            }
        };
        self.primitive(op, order, integer(0, span), span)
    }

    /// `a AndAlso b` on `Boolean?` is `If(a is False, a, a And b)`.
    fn nullable_short_circuit(&mut self, op: BinaryOp, operands: [Expr; 2], span: Span) -> Expr {
        let nullable = self.c.nullable(Type::BOOL);
        let [left, right] = operands.map(|operand| self.convert(operand, nullable));
        let (store, left) = self.store(left);
        let deciding = if op == BinaryOp::OrElse { left.clone() } else { self.unary(UnaryOp::Not, left.clone(), span) };
        let decided = self.truth(deciding);
        let eager = if op == BinaryOp::OrElse { BinaryOp::Or } else { BinaryOp::And };
        let combined = self.binary(eager, left.clone(), right, span);
        Expr::sequence(vec![store], Expr::conditional(decided, left, combined))
    }

    fn identity_test(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let c = self.c;
        let may_be_nothing = |ty| c.is_nullable(ty) || c.is_type_param(ty) && !c.is_value_type(ty);
        match (left.ty, right.ty) {
            (ty, Type::NULL) if may_be_nothing(ty) => return c.is_null(left),
            (Type::NULL, ty) if may_be_nothing(ty) => return c.is_null(right),
            _ => {}
        }
        let [left, right] = [left, right].map(|operand| match operand.ty {
            ty if ty == Type::NULL || c.is_reference_type(ty) => self.convert(operand, Type::OBJECT),
            ty => {
                let number = if c.is_nullable(ty) {
                    32127
                } else if may_be_nothing(ty) {
                    32052
                } else {
                    30020
                };
                self.fail(number, operand.span, format!("'Is' needs references, but this is '{}'", self.show(ty)))
            }
        });
        if left.is_error() || right.is_error() {
            Expr::error(span)
        } else {
            Expr::binary(tree::BinaryOp::Equal, left, right, Type::BOOL, span)
        }
    }

    fn non_intrinsic(&mut self, op: BinaryOp, operands: [Expr; 2], span: Span) -> Expr {
        let types = operands.each_ref().map(|operand| operand.ty);
        if let Some(operator) = self.find_operator(&[operator_name(op)], &operands) {
            return match op {
                BinaryOp::AndAlso => self.short_circuit(&operator, "op_False", operands, span),
                BinaryOp::OrElse => self.short_circuit(&operator, "op_True", operands, span),
                _ => self.apply_operator(&operator, operands, span),
            };
        }
        let suits_object = |ty| matches!(ty, Type::OBJECT | Type::NULL) || is_intrinsic(self.intrinsic_type(ty));
        if types.contains(&Type::OBJECT) && types.into_iter().all(suits_object) {
            let result = self.object_operator(op, operands, span);
            return self.convert(result, Type::OBJECT);
        }
        let [left, right] = types.map(|ty| self.show(ty));
        self.fail(30452, span, format!("'{}' is not defined for '{left}' and '{right}'", op.symbol()))
    }

    /// An operator on `Object` is chosen by the types that the values have at run time.
    fn object_operator(&mut self, op: BinaryOp, operands: [Expr; 2], span: Span) -> Expr {
        match op {
            BinaryOp::Equal | BinaryOp::NotEqual if self.strict => self.late_binding(32013, span),
            _ if self.strict => self.late_binding(30038, span),
            BinaryOp::Like => self.intrinsic_binary(op, Type::STRING, operands, span),
            BinaryOp::AndAlso | BinaryOp::OrElse => self.intrinsic_binary(op, Type::BOOL, operands, span),
            _ => {
                let operands = operands.map(|operand| self.convert(operand, Type::OBJECT));
                if op == BinaryOp::Concatenate {
                    return self.object_helper("Concatenate", operands.into(), span);
                }
                let mut arguments = vec![text(op.symbol(), span), text(operator_name(op), span)];
                arguments.extend(operands);
                arguments.extend(op.is_comparison().then(|| self.compares_text(span)));
                self.object_helper(if op.is_comparison() { "Relation" } else { "Binary" }, arguments, span)
            }
        }
    }
}

pub(super) fn integer(value: i32, span: Span) -> Expr {
    Expr::literal(Constant::I32(value), span)
}

fn text(value: &str, span: Span) -> Expr {
    Expr::literal(Constant::string(value), span)
}
