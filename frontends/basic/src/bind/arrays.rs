//! Array creation, array literals and `ReDim`.

use ferrule_basic_syntax::ast::{self, BinaryOp};
use ferrule_core::tree::{ConvertKind, Expr, ExprKind};
use ferrule_core::*;

use super::classify::Strength;
use super::operators::integer;
use super::{Binder, Operand};

impl Binder<'_> {
    pub(super) fn new_array(&mut self, syntax: &ast::NewArray, span: Span) -> Expr {
        let element = self.resolve_type(&syntax.element);
        let ty = self.array_type(element, &syntax.ranks, span);
        if syntax.elements.is_empty() && !syntax.bounds.is_empty() {
            return self.allocate(ty, &syntax.bounds, span);
        }
        let elements = syntax.elements.iter().map(|element| self.operand(element)).collect();
        let array = self.fill_array(elements, ty, !self.strict, span);
        if let ExprKind::NewArray { sizes, .. } = &array.kind {
            for (bound, size) in syntax.bounds.iter().zip(sizes) {
                let declared = self.length(bound, span);
                match declared.as_constant().zip(size.as_constant()).map(|(a, b)| a.as_integer().cmp(&b.as_integer())) {
                    None if !declared.is_error() => {
                        self.error(30949, declared.span, "with elements, a bound must be constant")
                    }
                    Some(std::cmp::Ordering::Greater) => {
                        self.error(30567, span, "the array has too few elements for its bound")
                    }
                    Some(std::cmp::Ordering::Less) => {
                        self.error(30568, span, "the array has too many elements for its bound")
                    }
                    _ => {}
                }
            }
        }
        array
    }

    /// A new array with the given upper bounds.
    pub(super) fn allocate(&mut self, ty: Type, bounds: &[ast::Argument], span: Span) -> Expr {
        let sizes = bounds.iter().map(|bound| self.length(bound, span)).collect();
        if ty == Type::ERROR {
            Expr::error(span)
        } else {
            Expr::new(ExprKind::NewArray { sizes, elements: Vec::new() }, ty, span)
        }
    }

    fn length(&mut self, bound: &ast::Argument, span: Span) -> Expr {
        if let Some(lower) = &bound.lower_bound
            && self.value(lower).as_constant().and_then(Constant::as_integer) != Some(0)
        {
            self.error(32059, self.at(lower.span), "the lower bound of an array must be 0");
        }
        let Some(upper) = bound.value.as_ref().filter(|_| bound.name.is_none()) else {
            return self.fail(30306, span, "an array bound is missing");
        };
        match self.value_as(upper, Type::I32) {
            upper if matches!(upper.as_constant(), Some(Constant::I32(..-1))) => {
                self.fail(30611, upper.span, "an array cannot have a negative size")
            }
            upper => {
                let span = upper.span;
                self.binary(BinaryOp::Add, upper, integer(1, span), span)
            }
        }
    }

    /// The type of `{...}` by itself: its rank is the depth of its braces.
    pub(super) fn natural_array_type(&mut self, elements: &[Operand], span: Span) -> Type {
        let (mut rank, mut level) = (1, elements.to_vec());
        while matches!(level.first(), Some(Operand::ArrayLiteral(..))) {
            let inner = |element| if let Operand::ArrayLiteral(inner, _) = element { inner } else { Vec::new() };
            (rank, level) = (rank + 1, level.into_iter().flat_map(inner).collect());
        }
        let element = self.dominant_type(&level).unwrap_or_else(|_| self.assume_object(36915, span));
        self.array_type(element, &[rank], span)
    }

    /// The array type that a literal takes from its target, if it takes one.
    fn literal_target(&self, to: Type) -> Option<Type> {
        let c = self.c;
        match c.type_args(to) {
            _ if c.is_array(to) => Some(to),
            &[element] if c.is_interface(to) => Some(c.array(element, 1)).filter(|&array| c.is_subtype(array, to)),
            _ => None,
        }
    }

    pub(super) fn classify_array_literal(&mut self, elements: &[Operand], to: Type, span: Span) -> Strength {
        match self.literal_target(to).map(|array| self.c.kind(array)) {
            Some(TypeKind::Array(element, rank)) => self.classify_elements(elements, element, rank),
            _ => {
                let natural = self.attempt(|binder| binder.natural_array_type(elements, span)).0;
                self.classify_types(natural, to).max(Strength::Widening)
            }
        }
    }

    fn classify_elements(&mut self, elements: &[Operand], ty: Type, rank: u8) -> Strength {
        let classify = |element: &Operand| match element {
            _ if rank == 1 => self.classify(element, ty),
            Operand::ArrayLiteral(inner, _) => self.classify_elements(inner, ty, rank - 1),
            _ => Strength::None,
        };
        elements.iter().map(classify).fold(Strength::Widening, Strength::max)
    }

    pub(super) fn convert_array_literal(
        &mut self,
        elements: Vec<Operand>,
        to: Type,
        may_narrow: bool,
        span: Span,
    ) -> Expr {
        let ty = self.literal_target(to).unwrap_or_else(|| self.natural_array_type(&elements, span));
        let array = self.fill_array(elements, ty, may_narrow, span);
        self.convert_operand(array.into(), to, may_narrow)
    }

    fn fill_array(&mut self, mut level: Vec<Operand>, ty: Type, may_narrow: bool, span: Span) -> Expr {
        let TypeKind::Array(element, rank) = self.c.kind(ty) else { return Expr::error(span) };
        let mut sizes = vec![level.len()];
        for _ in 1..rank {
            let (mut size, mut next) = (None, Vec::new());
            for row in level {
                let Operand::ArrayLiteral(inner, span) = row else {
                    return self.fail(30565, row.span(), "the initialiser has too few dimensions");
                };
                match inner.len().cmp(size.get_or_insert(inner.len())) {
                    std::cmp::Ordering::Less => {
                        return self.fail(30567, span, "this row has fewer elements than the first");
                    }
                    std::cmp::Ordering::Greater => {
                        return self.fail(30568, span, "this row has more elements than the first");
                    }
                    std::cmp::Ordering::Equal => next.extend(inner),
                }
            }
            sizes.push(size.unwrap_or(0));
            level = next;
        }
        let elements = level.into_iter().map(|value| self.convert_operand(value, element, may_narrow)).collect();
        let sizes = sizes.into_iter().map(|size| integer(size as i32, span)).collect();
        Expr::new(ExprKind::NewArray { sizes, elements }, ty, span)
    }

    /// One `name(bounds)` of a `ReDim` statement.
    pub(super) fn redim(&mut self, clause: &ast::Expr, preserve: bool) -> Expr {
        let (c, span) = (self.c, self.at(clause.span));
        let (target, bounds) = match &clause.kind {
            ast::ExprKind::Invoke(target, bounds) if !bounds.is_empty() => (self.place(target), bounds),
            _ => return self.fail(30670, span, "'ReDim' needs the new bounds in parentheses"),
        };
        let ty = match c.kind(target.ty) {
            TypeKind::Error => return target,
            TypeKind::Array(_, rank) if usize::from(rank) == bounds.len() => target.ty,
            TypeKind::Array(..) => return self.fail(30415, span, "'ReDim' cannot change the number of dimensions"),
            _ if target.ty == Type::OBJECT => self.array_type(Type::OBJECT, &[bounds.len() as u32], span),
            _ => return self.fail(30049, span, "'ReDim' needs an array"),
        };
        let array = self.allocate(ty, bounds, span);
        if !preserve {
            return self.assign(target, array.into(), span);
        }
        self.update(target, span, |binder, old| {
            let arguments = [old, array].map(|array| binder.convert_explicitly(array, Type::ARRAY));
            binder.helper("Preserve", arguments.into(), span).convert(ConvertKind::Downcast, ty)
        })
    }
}
