//! Reading and writing properties, and updating a place whose parts are evaluated once.
//!
//! ```text
//! f().P[g()] += v    =>    (r = f(), i = g(), r.set_P(i, r.get_P(i) + v))
//! ```

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{Method, RefKind, Span, Type};

impl Lowering<'_> {
    /// Lowers the parts of a place. A property stays one, for [`Self::read`] and [`Self::write`], unless it returns
    /// by reference: the place is then what one call of its getter refers to.
    pub(super) fn lowered_place(&mut self, mut place: Expr) -> Expr {
        let ExprKind::Property(access) = &place.kind else { return self.lowered(place) };
        let is_reference = access.getter.is_some_and(|getter| self.c[getter.def].ret.ref_kind.is_ref());
        self.children(NodeMut::Expr(&mut place));
        if is_reference { self.read(place) } else { place }
    }

    pub(super) fn read(&mut self, place: Expr) -> Expr {
        match place.kind {
            ExprKind::Property(access) => self.call_accessor(access.getter, *access, place.ty),
            _ => place,
        }
    }

    /// Stores `value`, and gives it back unless `ty` is `void`.
    pub(super) fn write(&mut self, place: Expr, value: Expr, ty: Type) -> Expr {
        let mut access = match place.kind {
            ExprKind::Property(access) if access.setter.is_some() => *access,
            _ => return node(ExprKind::Assign { target: self.read(place).into(), value: value.into() }, ty),
        };
        let copy = (ty != Type::VOID).then(|| self.transient(value.ty)).map(|local| self.local(local));
        let arguments = &mut access.arguments;
        if !arguments.order.is_empty() {
            arguments.order.push(arguments.values.len() as u16);
        }
        arguments.values.push(match &copy {
            Some(copy) => Expr::assign(copy.clone(), value, Span::NONE),
            None => value,
        });
        let call = self.call_accessor(access.setter, access, Type::VOID);
        match copy {
            Some(copy) => after(vec![run(call)], copy),
            None => call,
        }
    }

    fn call_accessor(&mut self, accessor: Option<Method>, access: PropertyAccess, ty: Type) -> Expr {
        let PropertyAccess { receiver, property, arguments, is_virtual, .. } = access;
        let accessor = accessor
            .or_else(|| report_missing(self.c, property.owner, self.c.text(self.c[property.def].name), self.span()));
        let Some(method) = accessor else { return Expr::error(Span::NONE) };
        let mut call = node(ExprKind::Call(Box::new(Call { receiver, method, arguments, is_virtual })), ty);
        self.finish_arguments(&mut call);
        call
    }

    pub(super) fn update(&mut self, target: Expr, value: Expr, postfix: bool, ty: Type) -> Expr {
        let mut effects = Vec::new();
        let mut place = self.lowered_place(target);
        if !(is_inert(&place) && is_inert(&value) && has_simple_parts(&place)) {
            place = self.stabilize(place, &mut effects);
        }
        let mut old = self.read(place.clone());
        if !postfix || ty == Type::VOID {
            let value = self.lowered_with(old, value);
            let write = self.write(place, value, ty);
            return after(effects, write);
        }
        old = self.spill(old, &mut effects);
        let value = self.lowered_with(old.clone(), value);
        effects.push(run(self.write(place, value, Type::VOID)));
        after(effects, old)
    }

    /// Evaluates the parts of a place now, and gives an expression that names it again without effects.
    pub(super) fn stabilize(&mut self, mut place: Expr, effects: &mut Vec<Stmt>) -> Expr {
        // Taking the address of an element of reference type would check the array's exact type.
        let by_address = self.c.is_value_type(place.ty);
        let is_place = is_place(self.c, &place);
        match &mut place.kind {
            ExprKind::Local(_) | ExprKind::This | ExprKind::Field { receiver: None, .. } => {}
            ExprKind::Field { receiver: Some(receiver), .. } => {
                **receiver = self.stabilize_receiver(take(receiver), effects)
            }
            ExprKind::Element { array, indices } if !by_address => {
                for part in std::iter::once(&mut **array).chain(indices) {
                    *part = self.spill(take(part), effects);
                }
            }
            ExprKind::Deref(pointer) => **pointer = self.spill(take(pointer), effects),
            ExprKind::Property(access) => {
                access.receiver = access.receiver.take().map(|receiver| self.stabilize_receiver(receiver, effects));
                self.spill_arguments(&mut access.arguments, effects);
            }
            _ if is_place => {
                if let ExprKind::Ref(referent) = self.spill(place.clone().by_ref(), effects).kind {
                    return *referent;
                }
            }
            _ => return self.spill(place, effects),
        }
        place
    }

    /// As [`Self::stabilize`] for a receiver: a struct stays in its place, and a reference is read now.
    pub(super) fn stabilize_receiver(&mut self, receiver: Expr, effects: &mut Vec<Stmt>) -> Expr {
        let is_reference = self.c.is_reference_type(receiver.ty) && !matches!(receiver.kind, ExprKind::This);
        if is_reference {
            return self.spill(receiver, effects);
        }
        let is_either = self.may_be_either(&receiver);
        let place = self.stabilize(receiver, effects);
        if !is_either {
            return place;
        }
        let (ty, copy, chosen) = (place.ty, self.transient(place.ty), self.transient(place.ty));
        self.variables[chosen].ref_kind = RefKind::Ref;
        effects.extend([define(copy, place.clone()), define(chosen, self.local(copy).by_ref())]);
        effects.push(when(not_null(default(ty)), define(chosen, place.by_ref())));
        self.local(chosen)
    }

    /// Whether it is a variable of a type parameter that can stand for a class as well as for a struct.
    pub(super) fn may_be_either(&self, receiver: &Expr) -> bool {
        let (c, ty) = (self.c, receiver.ty);
        c.is_type_param(ty) && !c.is_value_type(ty) && !c.is_reference_type(ty) && is_place(c, receiver)
    }
}

/// Whether evaluating it can change no variable.
pub(super) fn is_inert(expr: &Expr) -> bool {
    use ExprKind::*;
    match &expr.kind {
        Constant(_) | Local(_) | This | Current => true,
        Field { receiver, .. } => receiver.as_deref().is_some_and(is_inert),
        Element { array, indices } => is_inert(array) && indices.iter().all(is_inert),
        Unary { operand, .. } | Convert { operand, .. } | Deref(operand) => is_inert(operand),
        Binary { left, right, .. } => is_inert(right) && is_inert(left),
        _ => false,
    }
}

/// Whether naming the place twice costs no more than temporaries would.
fn has_simple_parts(place: &Expr) -> bool {
    let is_simple = |part: &Expr| matches!(part.kind, ExprKind::Local(_) | ExprKind::This | ExprKind::Constant(_));
    match &place.kind {
        ExprKind::Field { receiver: Some(part), .. } | ExprKind::Deref(part) => is_simple(part),
        ExprKind::Element { array, indices } => {
            is_simple(array) && matches!(indices.as_slice(), [index] if is_simple(index))
        }
        _ => is_simple(place),
    }
}
