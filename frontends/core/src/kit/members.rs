//! Using the member that lookup or overload resolution found.

use crate::tree::*;
use crate::*;

impl Compilation<'_> {
    /// Reads a field or a property, calls a method, or with a constructor and no receiver makes an object. A property
    /// has only the accessors that code in `within` may use. An event gives `None`.
    pub fn use_member(
        &self,
        receiver: Option<Expr>,
        member: Member,
        arguments: Arguments,
        is_virtual: bool,
        within: TypeDefId,
        span: Span,
    ) -> Option<Expr> {
        let receiver = receiver.filter(|_| !self.header(member.id()).flags.is_static());
        let kind = match member {
            Member::Field(field) => return Some(self.field_access(receiver, field, span)),
            Member::Method(constructor)
                if self[constructor.def].kind == MethodKind::Constructor && receiver.is_none() =>
            {
                return Some(Expr::new(ExprKind::New { constructor, arguments }, constructor.owner, span));
            }
            Member::Method(method) => ExprKind::Call(Box::new(Call { receiver, method, arguments, is_virtual })),
            Member::Property(property) => {
                let through = receiver.as_ref().filter(|_| is_virtual).map(|receiver| receiver.ty);
                let is_usable = |it: &Method| self.is_accessible(MemberId::Method(it.def), Some(within), through);
                let [getter, setter] = <[_; 2]>::from(self.accessors(property)).map(|it| it.filter(is_usable));
                ExprKind::Property(Box::new(PropertyAccess {
                    receiver,
                    property,
                    getter,
                    setter,
                    arguments,
                    is_virtual,
                }))
            }
            Member::Event(_) => return None,
        };
        Some(Expr::new(kind, self.member_type(member), span))
    }

    /// The operands of an element, field or property that can be assigned to. Those of a struct cannot, as the change
    /// might be to a copy.
    pub fn assignable_parts<'e>(&self, target: &'e mut Expr) -> Option<Vec<&'e mut Expr>> {
        let (owner, indices) = match &mut target.kind {
            ExprKind::Error => (None, &mut [][..]),
            ExprKind::Element { array, indices } => (Some(&mut **array), &mut indices[..]),
            ExprKind::Field { receiver, field } if !self[field.def].flags.contains(MemberFlags::READ_ONLY) => {
                (receiver.as_deref_mut(), &mut [][..])
            }
            ExprKind::Property(access) if access.setter.is_some() => {
                (access.receiver.as_mut(), &mut access.arguments.values[..])
            }
            _ => return None,
        };
        let is_struct = owner.as_ref().is_some_and(|owner| self.is_value_type(owner.ty));
        (!is_struct).then(|| owner.into_iter().chain(indices).collect())
    }

    /// The operators of that name that any of the operands' types defines, each once.
    pub fn operators_of(&self, operands: &[Expr], name: &str) -> Vec<Member> {
        let mut members = Vec::new();
        for member in operands.iter().flat_map(|operand| self.operators(operand.ty, name)).map(Member::Method) {
            members.extend(Some(member).filter(|member| !members.contains(member)));
        }
        members
    }

    /// Whether a value of one type could turn out to have another, so that `ExprKind::Is` can test for it.
    pub fn may_be(&self, ty: Type, tested: Type) -> bool {
        let is_related =
            self.is_subtype(tested, ty) || self.is_subtype(ty, tested) || self.strip_nullable(ty) == tested;
        !self.is_nullable(tested)
            && (is_related || self.is_open(ty) || self.is_interface(ty) || self.is_interface(tested))
    }

    /// Converts implicitly if that can be done, with an `int` literal going to any integer type that holds it.
    pub fn widen(&self, variables: &mut Variables, value: Expr, ty: Type) -> Option<Expr> {
        match narrowed_literal(&value, ty) {
            _ if value.is_never() => Some(Expr::default_value(ty, value.span)),
            Some(narrowed) => Some(Expr::literal(narrowed, value.span)),
            None => self.converts_implicitly(value.ty, ty).then(|| self.convert(variables, value, ty, false)),
        }
    }

    /// Whether [`Self::widen`] would succeed.
    pub fn widens(&self, value: &Expr, ty: Type) -> bool {
        value.is_never() || narrowed_literal(value, ty).is_some() || self.converts_implicitly(value.ty, ty)
    }
}

fn narrowed_literal(value: &Expr, ty: Type) -> Option<Constant> {
    Constant::integer(ty, value.as_constant().filter(|_| value.ty == Type::I32 && ty.is_integer())?.as_integer()?)
}
