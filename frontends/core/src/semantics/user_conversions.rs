//! Choosing among `op_Implicit` and `op_Explicit` operators.

use crate::tree::{Expr, Variables, WhenNull};
use crate::{Compilation, Method, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UserConversion {
    None,
    Ambiguous(Method, Method),
    /// `from` and `to` are the operator's operand and result types, made nullable if it is `lifted`.
    Found {
        method: Method,
        from: Type,
        to: Type,
        lifted: bool,
    },
}

#[derive(Clone, Copy)]
struct Operator {
    method: Method,
    from: Type,
    to: Type,
    lifted: bool,
}

impl Compilation<'_> {
    /// The most specific conversion operator. `source_converts_to` says whether the expression being converted has an
    /// implicit standard conversion to a type, which for a constant is more than its type has.
    pub fn user_conversion(
        &self,
        from: Type,
        to: Type,
        explicit: bool,
        source_converts_to: &dyn Fn(Type) -> bool,
    ) -> UserConversion {
        let mut operators = self.conversion_operators(from, to, explicit);
        operators.retain(|op| {
            let takes = (source_converts_to(op.from) && !self.is_interface(op.from))
                || (explicit && self.encompasses(from, op.from));
            takes && (self.encompasses(to, op.to) || (explicit && self.encompasses(op.to, to)))
        });
        let Some(first) = operators.first() else {
            // A cast may unwrap a nullable and then convert its value.
            let Some(value) = self.nullable_underlying(from).filter(|_| explicit) else { return UserConversion::None };
            return self.user_conversion(value, to, explicit, &|ty| self.converts_implicitly(value, ty));
        };

        let sources: Vec<Type> = operators.iter().map(|op| op.from).collect();
        let targets: Vec<Type> = operators.iter().map(|op| op.to).collect();
        let widened: Vec<Type> = sources.iter().copied().filter(|&source| source_converts_to(source)).collect();
        let fitting: Vec<Type> = targets.iter().copied().filter(|&target| self.encompasses(to, target)).collect();
        let source = match () {
            _ if sources.contains(&from) => Some(from),
            _ if widened.is_empty() => self.most_encompassing(&sources),
            _ => self.most_encompassed(&widened),
        };
        let target =
            if fitting.is_empty() { self.most_encompassed(&targets) } else { self.most_encompassing(&fitting) };

        let mut best: Vec<_> = operators.iter().filter(|op| Some(op.from) == source && Some(op.to) == target).collect();
        let lifting = |op: &Operator| (op.lifted, op.to != self.return_type(op.method));
        let least = best.iter().map(|op| lifting(op)).min();
        best.retain(|op| Some(lifting(op)) == least);
        match best[..] {
            [&Operator { method, from, to, lifted }] => UserConversion::Found { method, from, to, lifted },
            _ => UserConversion::Ambiguous(first.method, operators[operators.len() - 1].method),
        }
    }

    /// The operators of both types and their bases, lifted where the conversion is between nullables.
    fn conversion_operators(&self, from: Type, to: Type, explicit: bool) -> Vec<Operator> {
        let mut operators: Vec<Operator> = Vec::new();
        if self.is_interface(from) || self.is_interface(to) {
            return operators;
        }
        // The operators of `decimal` are its standard conversions.
        let declares =
            |ty: &Type| ty.primitive_size().is_none() && !matches!(*ty, Type::OBJECT | Type::STRING | Type::NULL);
        let names = &["op_Implicit", "op_Explicit"][..1 + usize::from(explicit)];
        let owners = [self.strip_nullable(from), self.strip_nullable(to)].into_iter().filter(declares);
        for method in owners.flat_map(|owner| names.iter().flat_map(move |name| self.operators(owner, name))) {
            let [operand] = self.param_types(method)[..] else { continue };
            if operators.iter().any(|op| op.method == method) {
                continue;
            }
            let result = self.return_type(method);
            let is_plain = |ty| self.is_value_type(ty) && !self.is_nullable(ty);
            let lifted = self.is_nullable(from) && is_plain(operand) && !is_plain(to);
            let lift = |ty| if lifted && is_plain(ty) { self.nullable(ty) } else { ty };
            operators.push(Operator { method, from: lift(operand), to: lift(result), lifted });
        }
        operators
    }

    fn encompasses(&self, wide: Type, narrow: Type) -> bool {
        wide == narrow
            || (!self.is_interface(wide) && !self.is_interface(narrow) && self.converts_implicitly(narrow, wide))
    }

    fn most_encompassed(&self, types: &[Type]) -> Option<Type> {
        types.iter().copied().find(|&narrow| types.iter().all(|&wide| self.encompasses(wide, narrow)))
    }

    fn most_encompassing(&self, types: &[Type]) -> Option<Type> {
        types.iter().copied().find(|&wide| types.iter().all(|&narrow| self.encompasses(wide, narrow)))
    }

    /// Whether there is an implicit conversion, standard or user-defined.
    pub fn converts_by_any_means(&self, from: Type, to: Type) -> bool {
        let source_converts_to = |ty| self.converts_implicitly(from, ty);
        source_converts_to(to) || self.user_conversion(from, to, false, &source_converts_to) != UserConversion::None
    }

    /// Calls a conversion operator on an operand that already has the `from` type of `UserConversion::Found`.
    pub fn apply_user_conversion(
        &self,
        variables: &mut Variables,
        operand: Expr,
        method: Method,
        lifted: bool,
    ) -> Expr {
        let (result, span) = (self.return_type(method), operand.span);
        if !lifted {
            return self.call(None, method, vec![operand], span);
        }
        let result =
            if self.is_value_type(result) && !self.is_nullable(result) { self.nullable(result) } else { result };
        self.lift(variables, vec![operand], result, WhenNull::Default, span, |values| {
            self.call(None, method, values, span)
        })
    }
}
