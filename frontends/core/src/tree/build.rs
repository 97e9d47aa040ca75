//! Short ways to make common nodes.

use super::*;
use crate::{Compilation, Constant, Field, Method, Param, Property};

impl Expr {
    /// Appends a `string` or an `object` to this one, keeping a chain of concatenations flat.
    pub fn concatenate(self, right: Expr, span: Span) -> Expr {
        let mut parts = if let ExprKind::Concat(parts) = self.kind { parts } else { vec![self] };
        parts.push(right);
        Expr::new(ExprKind::Concat(parts), Type::STRING, span)
    }

    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    pub fn error(span: Span) -> Expr {
        Expr::new(ExprKind::Error, Type::ERROR, span)
    }

    pub fn constant(value: Constant, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Constant(value), ty, span)
    }

    /// A constant of its own type.
    pub fn literal(value: Constant, span: Span) -> Expr {
        let ty = value.ty();
        Expr::constant(value, ty, span)
    }

    pub fn default_value(ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Default, ty, span)
    }

    pub fn this(ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::This, ty, span)
    }

    pub fn current(ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Current, ty, span)
    }

    pub fn assign(target: Expr, value: Expr, span: Span) -> Expr {
        let ty = target.ty;
        Expr::new(ExprKind::Assign { target: Box::new(target), value: Box::new(value) }, ty, span)
    }

    /// An unchecked operation.
    pub fn binary(op: BinaryOp, left: Expr, right: Expr, ty: Type, span: Span) -> Expr {
        Expr::new(ExprKind::Binary { op, left: Box::new(left), right: Box::new(right), checked: false }, ty, span)
    }

    pub fn conditional(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let (ty, span) = (then.ty, condition.span);
        let [condition, then, otherwise] = [condition, then, otherwise].map(Box::new);
        Expr::new(ExprKind::Conditional { condition, then, otherwise }, ty, span)
    }

    pub fn sequence(effects: Vec<Stmt>, value: Expr) -> Expr {
        let (ty, span) = (value.ty, value.span);
        Expr::new(ExprKind::Sequence { effects, value: Box::new(value) }, ty, span)
    }

    pub fn convert(self, kind: ConvertKind, ty: Type) -> Expr {
        self.wrap(ty, |operand| ExprKind::Convert { kind, operand })
    }

    pub fn by_ref(self) -> Expr {
        let ty = self.ty;
        self.wrap(ty, ExprKind::Ref)
    }

    #[expect(clippy::should_implement_trait, reason = "it builds a node, and reads best in a chain of builders")]
    pub fn not(self) -> Expr {
        let ty = self.ty;
        self.wrap(ty, |operand| ExprKind::Unary { op: UnaryOp::Not, operand, checked: false })
    }

    fn wrap(self, ty: Type, kind: impl FnOnce(Box<Expr>) -> ExprKind) -> Expr {
        let span = self.span;
        Expr::new(kind(Box::new(self)), ty, span)
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        if let ExprKind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    pub fn is_error(&self) -> bool {
        self.ty == Type::ERROR || matches!(self.kind, ExprKind::Error)
    }

    pub fn into_stmt(self) -> Stmt {
        let span = self.span;
        Stmt::new(StmtKind::Expr(self), span)
    }
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Stmt {
        Stmt { kind, span }
    }

    /// A statement that the debugger does not stop at.
    pub fn hidden(kind: StmtKind) -> Stmt {
        Stmt::new(kind, Span::NONE)
    }

    pub fn block(locals: Vec<LocalId>, statements: Vec<Stmt>, span: Span) -> Stmt {
        Stmt::new(StmtKind::Block(Block { locals, statements }), span)
    }

    pub fn empty() -> Stmt {
        Stmt::hidden(StmtKind::Block(Block::default()))
    }
}

impl Compilation<'_> {
    /// A call that dispatches if the method is virtual.
    pub fn call(&self, receiver: Option<Expr>, method: Method, arguments: Vec<Expr>, span: Span) -> Expr {
        let call = Call { receiver, method, arguments: arguments.into(), is_virtual: true };
        Expr::new(ExprKind::Call(Box::new(call)), self.return_type(method), span)
    }

    pub fn new_object(&self, constructor: Method, arguments: Vec<Expr>, span: Span) -> Expr {
        Expr::new(ExprKind::New { constructor, arguments: arguments.into() }, constructor.owner, span)
    }

    /// A field, or the value of a constant.
    pub fn field_access(&self, receiver: Option<Expr>, field: Field, span: Span) -> Expr {
        let ty = self.field_type(field);
        match self[field.def].constant.map(|id| self.constant(id)) {
            Some(Some(value)) if ty == Type::OBJECT && *value != Constant::Null => Expr::literal(value.clone(), span),
            Some(Some(value)) => Expr::constant(value.clone(), ty, span),
            Some(None) => Expr::error(span),
            None => Expr::new(ExprKind::Field { receiver: receiver.map(Box::new), field }, ty, span),
        }
    }

    pub fn property_access(
        &self,
        receiver: Option<Expr>,
        property: Property,
        arguments: Arguments,
        span: Span,
    ) -> Expr {
        let (getter, setter) = self.accessors(property);
        let access = PropertyAccess { receiver, property, getter, setter, arguments, is_virtual: true };
        Expr::new(ExprKind::Property(Box::new(access)), self.property_type(property), span)
    }

    pub fn new_vector(&self, element: Type, elements: Vec<Expr>, span: Span) -> Expr {
        let sizes = vec![Expr::literal(Constant::I32(elements.len() as i32), span)];
        Expr::new(ExprKind::NewArray { sizes, elements }, self.array(element, 1), span)
    }

    /// `default(T)`, as a constant if the type has constants.
    pub fn default_of(&self, ty: Type, span: Span) -> Expr {
        let is_null = self.is_reference_type(ty) && !self.is_type_param(ty);
        match if is_null { Some(Constant::Null) } else { Constant::zero(self.strip_enum(ty)) } {
            Some(value) => Expr::constant(value, ty, span),
            None => Expr::default_value(ty, span),
        }
    }

    /// Whether a value of a reference, nullable or type-parameter type is null.
    pub fn is_null(&self, value: Expr) -> Expr {
        let span = value.span;
        if let Some(has_value) =
            self.is_nullable(value.ty).then(|| self.well_known_method(value.ty, "get_HasValue", &[])).flatten()
        {
            return self.call(Some(value), has_value, Vec::new(), span).not();
        }
        Expr::binary(
            BinaryOp::Equal,
            self.as_object(value),
            Expr::constant(Constant::Null, Type::OBJECT, span),
            Type::BOOL,
            span,
        )
    }

    /// Any value as an `object`.
    pub fn as_object(&self, value: Expr) -> Expr {
        let needs_box = self.is_value_type(value.ty) || self.is_type_param(value.ty);
        value.convert(if needs_box { ConvertKind::Box } else { ConvertKind::Retype }, Type::OBJECT)
    }

    /// Applies `operation` to the values of nullable operands. Its result is wrapped if `result` is its nullable type.
    pub fn lift(
        &self,
        variables: &mut Variables,
        operands: Vec<Expr>,
        result: Type,
        when_null: WhenNull,
        span: Span,
        operation: impl FnOnce(Vec<Expr>) -> Expr,
    ) -> Expr {
        let operands: Vec<_> = operands
            .into_iter()
            .map(|operand| (variables.temporary(self.strip_nullable(operand.ty)), operand))
            .collect();
        let mut value = operation(operands.iter().map(|&(local, _)| variables.expr(local, span)).collect());
        if self.nullable_underlying(result) == Some(value.ty) {
            value = value.convert(ConvertKind::Wrap, result);
        }
        Expr::new(ExprKind::Lifted(Box::new(Lifted { operands, value, when_null })), result, span)
    }

    /// The argument for an omitted optional parameter, whose substituted type is `ty`.
    pub fn default_argument(&self, param: &Param, ty: Type, span: Span) -> Expr {
        let value = match param.default.and_then(|id| self.constant(id)) {
            None | Some(Constant::Null) => self.default_of(ty, span),
            Some(value) if self.is_reference_type(ty) && value.ty() != ty => {
                let kind = if value.ty() == Type::STRING { ConvertKind::Retype } else { ConvertKind::Box };
                Expr::literal(value.clone(), span).convert(kind, ty)
            }
            Some(value) => {
                let plain = self.strip_nullable(ty);
                let converted = crate::fold::convert(value, self.strip_enum(plain), false);
                let value =
                    converted.map_or_else(|_| self.default_of(plain, span), |value| Expr::constant(value, plain, span));
                if plain == ty { value } else { value.convert(ConvertKind::Wrap, ty) }
            }
        };
        if param.ref_kind.is_ref() { value.by_ref() } else { value }
    }
}
