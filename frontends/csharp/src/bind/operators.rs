//! Unary and binary operators: "Operator overloading" and the clauses on each operator in ECMA-334.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax};
use std::cmp::Ordering;

use super::Binder;
use super::operand::Operand;
use super::operator_tables::{Operator, PROMOTED, Signature, predefined_binary, promoted};

/// Why no signature was chosen.
#[derive(PartialEq, Eq)]
pub enum NoOperator {
    Inapplicable,
    Ambiguous,
}

impl<'a> Binder<'a> {
    // ---- Resolution

    /// Chooses among `signatures` and their lifted forms.
    pub(super) fn best_signature(
        &mut self,
        signatures: Vec<Signature>,
        operands: &[&Operand<'a>],
        is_comparison: bool,
    ) -> Result<Signature, NoOperator> {
        let applicable = self.applicable_signatures(signatures, operands, is_comparison);
        self.best_applicable(&applicable, operands)
    }

    fn applicable_signatures(
        &mut self,
        signatures: Vec<Signature>,
        operands: &[&Operand<'a>],
        is_comparison: bool,
    ) -> Vec<Signature> {
        let c = self.c;
        let is_plain = |operand: &&Operand| {
            operand.ty().is_some_and(|ty| ty.primitive_size().is_some() || ty == Type::STRING || c.is_enum(ty))
        };
        let lifted: Vec<_> = if operands.iter().all(is_plain) {
            Vec::new()
        } else {
            signatures.iter().filter_map(|signature| signature.lifted(c, is_comparison)).collect()
        };
        let mut applicable = signatures;
        applicable.extend(lifted);
        applicable.retain(|signature| {
            signature.operands.len() == operands.len()
                && operands.iter().zip(&signature.operands).all(|(operand, &ty)| self.converts(operand, ty))
        });
        applicable
    }

    fn best_applicable(
        &mut self,
        applicable: &[Signature],
        operands: &[&Operand<'a>],
    ) -> Result<Signature, NoOperator> {
        let mut best = applicable.first().ok_or(NoOperator::Inapplicable)?;
        for other in &applicable[1..] {
            if self.is_better_signature(other, best, operands) {
                best = other;
            }
        }
        let is_best = applicable.iter().all(|other| other == best || self.is_better_signature(best, other, operands));
        if is_best { Ok(best.clone()) } else { Err(NoOperator::Ambiguous) }
    }

    fn is_better_signature(&mut self, a: &Signature, b: &Signature, operands: &[&Operand<'a>]) -> bool {
        let c = self.c;
        if a.operands == b.operands {
            let is_more_derived =
                a.method.zip(b.method).is_some_and(|(a, b)| a.owner != b.owner && c.is_subtype(a.owner, b.owner));
            let generality = |of: &Signature| {
                of.method
                    .map_or(0, |method| c[method.def].params.iter().filter(|param| c.is_type_param(param.ty)).count())
            };
            return is_more_derived || (a.is_lifted, generality(a)) < (b.is_lifted, generality(b));
        }
        let types = a.operands.iter().zip(&b.operands);
        let orders: smallvec::SmallVec<[_; 2]> =
            operands.iter().zip(types).map(|(operand, (&a, &b))| self.better_conversion(operand, a, b)).collect();
        // `e - 0` could subtract an enum or a number; every compiler prefers the one whose operands are alike.
        let is_alike = |of: &Signature| {
            of.method.is_none()
                && of.operands.first() == of.operands.last()
                && c.is_enum(c.strip_nullable(of.operands[0]))
        };
        // So it is for `0 - e`, although the number matches the other signature exactly.
        let is_mixed = |of: &Signature| {
            of.method.is_none()
                && c.strip_nullable(of.operands[0]).is_integer()
                && c.is_enum(c.strip_nullable(of.result))
        };
        if is_alike(a) && is_mixed(b) || is_mixed(a) && is_alike(b) {
            return is_alike(a);
        }
        !orders.contains(&Ordering::Greater) && (orders.contains(&Ordering::Less) || is_alike(a) && !is_alike(b))
    }

    /// Resolves among the operators that the operands' types declare. Those of the predefined types do not count.
    pub(super) fn user_operator(
        &mut self,
        name: &str,
        operands: &[&Operand<'a>],
        is_comparison: bool,
    ) -> Result<Signature, NoOperator> {
        let c = self.c;
        let mut signatures: Vec<Signature> = Vec::new();
        for ty in operands.iter().filter_map(|operand| operand.ty()).map(|ty| c.strip_nullable(ty)) {
            if ty.primitive_size().is_none() && ty != Type::STRING && !c.is_delegate(ty) {
                // The nearest type with an applicable operator hides those of its bases.
                let methods = c.operators(ty, name);
                let mut by_owner = methods.chunk_by(|a, b| a.owner == b.owner);
                let applicable = by_owner.find_map(|own| {
                    let found = self.applicable_signatures(
                        own.iter().map(|&method| Signature::of_method(c, method)).collect(),
                        operands,
                        is_comparison,
                    );
                    (!found.is_empty()).then_some(found)
                });
                signatures.extend(applicable.unwrap_or_default());
            }
        }
        self.best_applicable(&signatures, operands)
    }

    /// Converts the operands for a signature, and calls its method or else `predefined`; lifted if need be.
    pub(super) fn apply_signature(
        &mut self,
        signature: &Signature,
        operands: Vec<Operand<'a>>,
        when_null: WhenNull,
        span: Span,
        predefined: impl FnOnce(&mut Self, Vec<Expr>, Type) -> Expr,
    ) -> Expr {
        let c = self.c;
        let values: Vec<_> =
            operands.into_iter().zip(&signature.operands).map(|(operand, &ty)| self.convert(operand, ty)).collect();
        let compute = |binder: &mut Self, values, result| match signature.method {
            Some(method) => {
                binder.names.check_obsolete(AttributeOwner::Method(method.def), span, |names| {
                    names.show_member(Member::Method(method))
                });
                c.call(None, method, values, span)
            }
            None => predefined(binder, values, result),
        };
        if !signature.is_lifted {
            return compute(self, values, signature.result);
        }
        let unwrapped = |value: Expr| match value.kind {
            ExprKind::Convert { kind: ConvertKind::Wrap, operand } => *operand,
            _ => value,
        };
        let operands: Vec<_> = values
            .into_iter()
            .map(unwrapped)
            .map(|value| (self.variables.temporary(c.strip_nullable(value.ty)), value))
            .collect();
        let temporaries = operands.iter().map(|&(local, _)| self.variables.expr(local, span)).collect();
        let value = compute(self, temporaries, c.strip_nullable(signature.result));
        let value = self.convert_by_standard(value, signature.result);
        Expr::new(ExprKind::Lifted(Box::new(Lifted { operands, value, when_null })), signature.result, span)
    }

    /// A call of `operator true` or `operator false`, if one applies.
    pub(super) fn truth_operator(&mut self, name: &str, operand: &Operand<'a>) -> Option<Expr> {
        let signature = self.user_operator(name, &[operand], true).ok().filter(|signature| !signature.is_lifted)?;
        let argument = self.convert(operand.clone(), signature.operands[0]);
        Some(self.c.call(None, signature.method?, vec![argument], operand.span()))
    }

    // ---- Unary operators

    pub(super) fn unary(&mut self, op: ast::UnaryOp, syntax: ast::Expr<'a>, span: Span) -> Expr {
        if op == ast::UnaryOp::Minus
            && let Some(least) = super::literals::least_integer(syntax)
        {
            return Expr::literal(least, span);
        }
        let (c, operand) = (self.c, self.operand(syntax));
        let (symbol, name, types): (_, _, &[Type]) = match op {
            ast::UnaryOp::Plus => ("+", "op_UnaryPlus", &PROMOTED),
            ast::UnaryOp::Minus => {
                ("-", "op_UnaryNegation", &[Type::I32, Type::I64, Type::F32, Type::F64, Type::DECIMAL])
            }
            ast::UnaryOp::Not => ("!", "op_LogicalNot", &[Type::BOOL]),
            ast::UnaryOp::Complement => ("~", "op_OnesComplement", &PROMOTED[..4]),
        };
        let bare = operand.ty().map(|ty| c.strip_nullable(ty));
        let signature = match operand.ty() {
            Some(Type::ERROR) => return Expr::error(span),
            Some(ty) if types.contains(&ty) => Ok(Signature::new(&[ty], ty)),
            _ if bare.is_none() || op == ast::UnaryOp::Minus && bare == Some(Type::U64) => {
                Err(NoOperator::Inapplicable)
            }
            _ => self.user_operator(name, &[&operand], false).or_else(|_| {
                let own_enum = bare.filter(|&ty| op == ast::UnaryOp::Complement && c.is_enum(ty));
                self.best_signature(
                    types.iter().copied().chain(own_enum).map(|ty| Signature::new(&[ty], ty)).collect(),
                    &[&operand],
                    false,
                )
            }),
        };
        let Ok(signature) = signature else { return self.report_operand(symbol, &operand, span) };
        self.apply_signature(&signature, vec![operand], WhenNull::Default, span, |binder, mut values, ty| {
            let operand = binder.as_number(values.remove(0));
            let (checked, number) = (binder.is_checked_for(&[&operand]), operand.ty);
            let op = match op {
                ast::UnaryOp::Plus if operand.as_constant().is_some() => return operand,
                ast::UnaryOp::Plus => return operand.convert(ConvertKind::Retype, ty),
                ast::UnaryOp::Minus => UnaryOp::Negate,
                ast::UnaryOp::Not | ast::UnaryOp::Complement => UnaryOp::Not,
            };
            let result =
                binder.fold(Expr::new(ExprKind::Unary { op, operand: Box::new(operand), checked }, number, span));
            binder.with_checking(Some(false), |binder| binder.convert_by_standard(result, ty))
        })
    }

    pub(super) fn report_operand(&mut self, symbol: &str, operand: &Operand, span: Span) -> Expr {
        error!(self, 23, span, "Operator '{symbol}' cannot be applied to operand of type '{}'", self.describe(operand))
    }

    /// Widens an enum or a small integer to the type in which arithmetic on it is done.
    pub(super) fn as_number(&mut self, value: Expr) -> Expr {
        let underlying = self.c.strip_enum(value.ty);
        let wide = promoted(underlying, underlying).unwrap_or(underlying);
        self.convert_by_standard(value, wide)
    }

    // ---- Binary operators

    /// Binds `a + b + c ...` in a loop, as generated code makes very long ones.
    pub(super) fn binary_chain(&mut self, mut syntax: ast::Expr<'a>) -> Expr {
        let mut steps = smallvec::SmallVec::<[_; 4]>::new();
        while let Syntax::Binary(op, left, right) = syntax.kind {
            steps.push((op, right, syntax.span));
            syntax = left;
        }
        let (mut result, outer_depth) = (self.operand(syntax), self.depth);
        for (op, right, span) in steps.into_iter().rev() {
            let right = self.operand(right);
            let is_text =
                matches!(&right, Operand::Value(text) if text.ty == Type::STRING && text.as_constant().is_some());
            let left = if is_text && op == ast::BinaryOp::Add { result } else { self.fold_text(result) };
            let value = self.binary(Operator::of(op), left, right, self.span(span));
            if value.is_error() && self.depth >= MAX_TREE_DEPTH {
                self.depth = outer_depth;
                return value;
            }
            self.depth +=
                u32::from(!matches!(value.kind, ExprKind::Constant(_) | ExprKind::Concat(_) | ExprKind::Error));
            result = value.into();
        }
        self.depth = outer_depth;
        let result = self.fold_text(result);
        self.natural_value(result)
    }

    /// A run of constant strings is joined once it has ended, as joining at each step would copy it each time.
    fn fold_text(&mut self, operand: Operand<'a>) -> Operand<'a> {
        match operand {
            Operand::Value(text @ Expr { kind: ExprKind::Concat(_), .. }) => self.fold(text).into(),
            other => other,
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, left: Operand<'a>, right: Operand<'a>, span: Span) -> Expr {
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        let signature = self.resolve_binary(operator, &left, &right);
        let tests_for_null = operator.is_equality() && (left.is_null() || right.is_null());
        match signature {
            Ok(signature) if signature.method.is_some() && operator.is_conditional() => {
                self.user_conditional(operator, &signature, left, right, span)
            }
            Ok(signature) if !(tests_for_null && signature.is_lifted) => {
                self.apply_binary(operator, &signature, left, right, span)
            }
            _ if tests_for_null && (signature.is_ok() || self.may_be_null(&left) && self.may_be_null(&right)) => {
                self.null_test(operator, signature.ok(), left, right, span)
            }
            Err(NoOperator::Ambiguous) => {
                let (symbol, left, right) = (operator.symbol, self.describe(&left), self.describe(&right));
                error!(self, 34, span, "Operator '{symbol}' is ambiguous on operands of type '{left}' and '{right}'")
            }
            _ => self.report_operands(operator.symbol, &left, &right, span),
        }
    }

    pub(super) fn report_operands(&mut self, symbol: &str, left: &Operand, right: &Operand, span: Span) -> Expr {
        let (left, right) = (self.describe(left), self.describe(right));
        error!(self, 19, span, "Operator '{symbol}' cannot be applied to operands of type '{left}' and '{right}'")
    }

    pub(super) fn resolve_binary(
        &mut self,
        operator: Operator,
        left: &Operand<'a>,
        right: &Operand<'a>,
    ) -> Result<Signature, NoOperator> {
        let (c, operands, is_comparison) = (self.c, [left, right], operator.op.is_comparison());
        if let (Some(a), Some(b)) = (left.ty(), right.ty()) {
            let common = if operator.is_shift() { promoted(a, a).filter(|_| b == Type::I32) } else { promoted(a, b) };
            if let Some(signature) = common.and_then(|ty| operator.on(ty)) {
                return Ok(signature);
            }
            let as_text =
                |ty: Type| if ty == Type::STRING { Some(ty) } else { ty.primitive_size().map(|_| Type::OBJECT) };
            if operator.op == BinaryOp::Add
                && (a == Type::STRING || b == Type::STRING)
                && let (Some(a), Some(b)) = (as_text(a), as_text(b))
            {
                return Ok(Signature::new(&[a, b], Type::STRING));
            }
            if is_comparison && a == b && c.is_enum(a) {
                return Ok(Signature::new(&[a, b], Type::BOOL));
            }
        }
        match self.user_operator(operator.method, &operands, is_comparison) {
            Err(NoOperator::Inapplicable) => {}
            found => return found,
        }
        let by_reference = Signature::new(&[Type::OBJECT; 2], Type::BOOL);
        if operator.is_equality() && self.compares_references(left, right) {
            let is_special = |operand: &Operand| operand.ty().is_some_and(|ty| ty == Type::STRING || c.is_delegate(ty));
            if left.is_null() || right.is_null() || !is_special(left) || !is_special(right) {
                return Ok(by_reference);
            }
        }
        let signatures = predefined_binary(c, operator, [left.ty(), right.ty()]);
        let best = self.best_signature(signatures, &operands, is_comparison)?;
        let compares_lambda = is_comparison && operands.iter().any(|operand| matches!(operand, Operand::Lambda(_)));
        if best.is_lifted && operator.is_conditional() || compares_lambda {
            Err(NoOperator::Inapplicable)
        } else {
            Ok(best)
        }
    }

    /// Whether the predefined equality of references applies: only to two that could be the same object.
    fn compares_references(&self, left: &Operand, right: &Operand) -> bool {
        let c = self.c;
        match (left.ty(), right.ty()) {
            (Some(a), Some(b)) => {
                let [a, b] = [a, b].map(|ty| {
                    if c.is_type_param(ty) && c.is_reference_type(ty) {
                        c.base_type(ty).unwrap_or(Type::OBJECT)
                    } else {
                        ty
                    }
                });
                c.is_reference_type(a)
                    && c.is_reference_type(b)
                    && (c.classify(a, b).exists() || c.classify(b, a).exists())
            }
            (Some(ty), None) => right.is_null() && c.is_reference_type(ty),
            (None, Some(ty)) => left.is_null() && c.is_reference_type(ty),
            (None, None) => left.is_null() && right.is_null(),
        }
    }

    fn may_be_null(&self, operand: &Operand) -> bool {
        let c = self.c;
        operand.is_null()
            || operand.ty().is_some_and(|ty| c.is_nullable(ty) || c.is_type_param(ty) && !c.is_value_type(ty))
    }

    /// Compares a nullable value or a type parameter with the null literal.
    fn null_test(
        &mut self,
        operator: Operator,
        lifted: Option<Signature>,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        let (tested, index) = if left.is_null() { (right, 1) } else { (left, 0) };
        let value = match lifted {
            Some(signature) if !self.may_be_null(&tested) => self.convert(tested, signature.operands[index]),
            _ => self.natural_value(tested),
        };
        let test = Expr { span, ..self.c.is_null(value) };
        if operator.op == BinaryOp::Equal { test } else { test.not() }
    }

    pub(super) fn apply_binary(
        &mut self,
        operator: Operator,
        signature: &Signature,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        let is_logic =
            signature.method.is_none() && signature.is_lifted && self.c.strip_nullable(signature.result) == Type::BOOL;
        let when_null = match operator.op {
            BinaryOp::Equal => WhenNull::Equal,
            BinaryOp::NotEqual => WhenNull::NotEqual,
            BinaryOp::And if is_logic => WhenNull::And,
            BinaryOp::Or if is_logic => WhenNull::Or,
            _ => WhenNull::Default,
        };
        let constants =
            [&left, &right].map(|operand| if let Operand::Value(value) = operand { value.as_constant() } else { None });
        if operator.is_equality()
            && let [Some(a), Some(b)] = constants
            && signature.operands[0] == Type::OBJECT
            && (*a == Constant::Null || *b == Constant::Null)
        {
            return Expr::literal(Constant::Bool((a == b) == (operator.op == BinaryOp::Equal)), span);
        }
        if signature.method.is_none() && !signature.is_lifted {
            let (left, right) = (self.convert(left, signature.operands[0]), self.convert(right, signature.operands[1]));
            return self.predefined_binary(operator, left, right, signature.result, span);
        }
        self.apply_signature(signature, vec![left, right], when_null, span, |binder, mut values, result| {
            let (right, left) = (values.remove(1), values.remove(0));
            binder.predefined_binary(operator, left, right, result, span)
        })
    }

    pub(super) fn predefined_binary(
        &mut self,
        operator: Operator,
        mut left: Expr,
        mut right: Expr,
        result: Type,
        span: Span,
    ) -> Expr {
        let (c, op) = (self.c, operator.op);
        if result == Type::STRING {
            return left.concatenate(right, span);
        }
        if operator.is_equality() && (c.is_delegate(left.ty) || left.ty == Type::DELEGATE) {
            let Some(method) = self.required_method(Type::DELEGATE, operator.method, &[Type::DELEGATE; 2], span) else {
                return Expr::error(span);
            };
            return c.call(
                None,
                method,
                [left, right].map(|value| value.convert(ConvertKind::Retype, Type::DELEGATE)).into(),
                span,
            );
        }
        let mut ty = result;
        if c.is_enum(left.ty) || c.is_enum(right.ty) {
            (left, right) = (self.as_number(left), self.as_number(right));
            ty = if op.is_comparison() { result } else { left.ty };
        }
        let checked = self.is_checked_for(&[&left, &right]);
        let value = self.fold(Expr::new(
            ExprKind::Binary { op, left: Box::new(left), right: Box::new(right), checked },
            ty,
            span,
        ));
        self.with_checking(if operator.is_bitwise() { Some(false) } else { self.checked }, |binder| {
            binder.convert_by_standard(value, result)
        })
    }

    /// `x && y` is `T.false(x) ? x : T.&(x, y)`, and `||` likewise.
    fn user_conditional(
        &mut self,
        operator: Operator,
        signature: &Signature,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Expr {
        let ty = signature.result;
        if signature.operands.iter().any(|&operand| operand != ty) {
            return error!(
                self,
                217,
                span,
                "To be used as '{}', an operator must have the same return type and parameter types",
                operator.symbol
            );
        }
        let (left, temporary) = (self.convert(left, ty), self.variables.temporary(ty));
        let saved = self.variables.expr(temporary, span);
        let decider = if operator.op == BinaryOp::AndAlso { "op_False" } else { "op_True" };
        let Some(is_decided) = self.truth_operator(decider, &saved.clone().into()) else {
            return error!(
                self,
                218,
                span,
                "To be used with '{}', '{}' must declare operators true and false",
                operator.symbol,
                self.show(ty)
            );
        };
        let both = self.apply_binary(operator, signature, saved.clone().into(), right, span);
        Expr {
            span,
            ..Expr::sequence(
                vec![Stmt::hidden(StmtKind::Let(temporary, left))],
                Expr::conditional(is_decided, saved, both),
            )
        }
    }
}
