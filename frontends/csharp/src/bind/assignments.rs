//! What can be read, assigned or referred to; and the operators that assign.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax};

use super::Binder;
use super::operand::{EventAccess, Operand};
use super::operator_tables::{Operator, Signature};
use super::scopes::Role;

/// The ways of changing a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Write {
    Assign,
    Increment,
    Reference,
}

impl<'a> Binder<'a> {
    pub(super) fn check_readable(&mut self, value: Expr) -> Expr {
        match &value.kind {
            ExprKind::Property(access) => {
                self.check_accessor(access, access.getter, ("get", 154, 271), value.span).err().unwrap_or(value)
            }
            _ => value,
        }
    }

    /// The codes are those for a missing and for an inaccessible accessor.
    fn check_accessor(
        &mut self,
        access: &PropertyAccess,
        accessor: Option<Method>,
        (role, missing, hidden): (&str, u16, u16),
        span: Span,
    ) -> Result<(), Expr> {
        let through = access.receiver.as_ref().filter(|_| access.is_virtual).map(|receiver| receiver.ty);
        let (code, problem) = match accessor {
            None => (missing, "it has no"),
            Some(method) if !self.c.is_accessible(MemberId::Method(method.def), self.owner(), through) => {
                (hidden, "there is no access to its")
            }
            Some(method) if !access.is_virtual && self.c[method.def].flags.contains(MemberFlags::ABSTRACT) => {
                (205, "the base has an abstract")
            }
            Some(_) => return Ok(()),
        };
        let shown = self.names.show_member(Member::Property(access.property));
        Err(error!(
            self,
            code, span, "The property or indexer '{shown}' cannot be used here because {problem} {role} accessor"
        ))
    }

    /// Binds something that is to be changed.
    pub(super) fn target(&mut self, syntax: ast::Expr<'a>, write: Write) -> Expr {
        let operand = self.assignee(syntax, write);
        self.writable(operand, write)
    }

    fn assignee(&mut self, syntax: ast::Expr<'a>, write: Write) -> Operand<'a> {
        if let Syntax::Name(name) = syntax.kind
            && self.scopes.role(name.ident.text) == Some(Role::RangeVariable)
        {
            let code = if write == Write::Reference { 1939 } else { 1947 };
            return error!(self, code, syntax.span, "Range variable '{}' is read only", name.ident.text).into();
        }
        self.expression(syntax)
    }

    pub(super) fn writable(&mut self, operand: Operand<'a>, write: Write) -> Expr {
        let place = match operand {
            Operand::Value(place) => place,
            Operand::Methods(group) => {
                let code = if write == Write::Reference { 1657 } else { 1656 };
                return error!(
                    self,
                    code,
                    group.span,
                    "Cannot assign to '{}' because it is a method group",
                    self.c.text(group.name)
                );
            }
            other => {
                let operand = self.readable(other);
                self.natural_value(operand)
            }
        };
        let is_read_only = matches!(&place.kind, ExprKind::Property(access) if access.setter.is_none());
        let place = if is_read_only && write != Write::Reference { self.backing_field(place) } else { place };
        self.check_writable(&place, write).err().unwrap_or(place)
    }

    /// In a constructor, an automatic property of the object being made stands for its field.
    pub(super) fn backing_field(&self, value: Expr) -> Expr {
        match value.kind {
            ExprKind::Property(access)
                if self.tables.backing_fields.contains_key(&access.property.def)
                    && self.initializes(Member::Property(access.property), access.receiver.as_ref()) =>
            {
                let field =
                    Field { def: self.tables.backing_fields[&access.property.def], owner: access.property.owner };
                self.c.field_access(access.receiver, field, value.span)
            }
            _ => value,
        }
    }

    /// Whether this is the constructor that may assign the member even if it is read-only.
    fn initializes(&self, member: Member, receiver: Option<&Expr>) -> bool {
        let is_constructor = self.method.is_some_and(|method| {
            self.c[method].kind == MethodKind::Constructor && self.c[method].flags.is_static() == receiver.is_none()
        });
        is_constructor
            && !self.function.is_nested
            && member.owner() == self.owner_type()
            && receiver.is_none_or(|receiver| matches!(receiver.kind, ExprKind::This))
    }

    fn check_writable(&mut self, place: &Expr, write: Write) -> Result<(), Expr> {
        let (c, span, by_ref) = (self.c, place.span, write == Write::Reference);
        Err(match &place.kind {
            _ if place.is_error() || self.returns_reference(place) => return Ok(()),
            ExprKind::Local(local) if self.variables[*local].read_only => {
                error!(
                    self,
                    if by_ref { 1657 } else { 1656 },
                    span,
                    "Cannot change '{}' because it is a foreach, using or fixed variable",
                    c.text(self.variables[*local].name)
                )
            }
            ExprKind::This if !c.is_value_type(place.ty) => {
                error!(self, if by_ref { 1605 } else { 1604 }, span, "Cannot change 'this' because it is read-only")
            }
            ExprKind::Local(_) | ExprKind::This | ExprKind::Element { .. } | ExprKind::Deref(_) => return Ok(()),
            ExprKind::Field { receiver, field } if self.is_read_only(*field, receiver.as_deref()) => {
                let code = [[191, 192], [198, 199]][usize::from(receiver.is_none())][usize::from(by_ref)];
                error!(
                    self,
                    code,
                    span,
                    "The readonly field '{}' can be changed only by its constructor or initializer",
                    self.names.show_member(Member::Field(*field))
                )
            }
            ExprKind::Field { receiver, .. } => return self.check_container(receiver.as_deref(), by_ref),
            ExprKind::Property(_) if by_ref => {
                error!(self, 206, span, "A property or indexer may not be used as a ref or out value")
            }
            ExprKind::Property(access) => {
                self.check_accessor(access, access.setter, ("set", 200, 272), span)?;

                return self.check_container(access.receiver.as_ref(), false);
            }
            _ if by_ref => error!(self, 1510, span, "A ref or out value must be an assignable variable"),
            _ if write == Write::Increment => {
                error!(self, 1059, span, "The operand of ++ or -- must be a variable, property or indexer")
            }
            _ => error!(self, 131, span, "The left-hand side of an assignment must be a variable, property or indexer"),
        })
    }

    fn is_read_only(&self, field: Field, receiver: Option<&Expr>) -> bool {
        self.c[field.def].flags.contains(MemberFlags::READ_ONLY) && !self.initializes(Member::Field(field), receiver)
    }

    fn returns_reference(&self, value: &Expr) -> bool {
        let method = match &value.kind {
            ExprKind::Call(call) => Some(call.method),
            ExprKind::Property(access) => access.getter,
            _ => None,
        };
        method.is_some_and(|method| self.c[method.def].ret.ref_kind.is_ref())
    }

    /// Changing part of a struct changes the struct, so that must be a variable too.
    fn check_container(&mut self, receiver: Option<&Expr>, by_ref: bool) -> Result<(), Expr> {
        let Some(receiver) =
            receiver.filter(|receiver| self.c.is_value_type(receiver.ty) && !self.returns_reference(receiver))
        else {
            return Ok(());
        };
        let (span, by_ref_offset) = (receiver.span, u16::from(by_ref));
        Err(match &receiver.kind {
            ExprKind::Local(local) if self.variables[*local].read_only => {
                let name = self.c.text(self.variables[*local].name);
                error!(
                    self,
                    1654 + by_ref_offset,
                    span,
                    "Cannot modify members of '{name}' because it is a foreach or using variable"
                )
            }
            ExprKind::Field { receiver, field } if self.is_read_only(*field, receiver.as_deref()) => {
                let code = if receiver.is_some() { 1648 } else { 1650 } + by_ref_offset;
                error!(
                    self,
                    code,
                    span,
                    "Members of the readonly field '{}' cannot be modified",
                    self.names.show_member(Member::Field(*field))
                )
            }
            ExprKind::Call(_) | ExprKind::Property(_) => {
                error!(self, 1612, span, "Cannot modify the return value because it is not a variable")
            }
            ExprKind::Convert { kind: ConvertKind::Unbox, .. } => {
                error!(self, 445, span, "Cannot modify the result of an unboxing conversion")
            }
            _ => return self.check_writable(receiver, if by_ref { Write::Reference } else { Write::Assign }),
        })
    }

    /// Binds `ref x` where a reference to a variable of type `ty` is needed, or of any type if `None`.
    pub(super) fn reference(&mut self, syntax: ast::Expr<'a>, ty: Option<Type>) -> Expr {
        let place = self.target(syntax, Write::Reference);
        if let Some(ty) = ty.filter(|&ty| ty != place.ty && ty != Type::ERROR && !place.is_error()) {
            return error!(
                self,
                8173,
                syntax.span,
                "The expression must be of type '{}' because it is used by reference",
                self.show(ty)
            );
        }
        place
    }

    /// Whether a place is on the stack or behind a pointer, so that the collector cannot move it.
    pub(super) fn is_fixed(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Local(local) => !self.variables[*local].ref_kind.is_ref(),
            ExprKind::Field { receiver: Some(receiver), .. } => {
                self.c.is_value_type(receiver.ty) && self.is_fixed(receiver)
            }
            ExprKind::Deref(_) => true,
            _ => false,
        }
    }

    /// `is_pinned` says that this is the initialiser of a `fixed` statement.
    pub(super) fn address_of(&mut self, syntax: ast::Expr<'a>, span: Span, is_pinned: bool) -> Expr {
        self.names.require_unsafe(span);
        let place = self.value(syntax);
        let is_place = matches!(
            place.kind,
            ExprKind::Local(_) | ExprKind::Field { .. } | ExprKind::Element { .. } | ExprKind::Deref(_)
        ) || matches!(place.kind, ExprKind::This) && self.c.is_value_type(place.ty)
            || self.returns_reference(&place);
        match (is_pinned, self.is_fixed(&place)) {
            _ if place.is_error() => place,
            _ if !is_place => error!(self, 211, span, "Cannot take the address of the given expression"),
            (false, false) => error!(
                self,
                212,
                span,
                "You can only take the address of an unfixed expression inside of a fixed statement initializer"
            ),
            (true, true) => error!(
                self,
                213, span, "You cannot use the fixed statement to take the address of an already fixed expression"
            ),
            _ => {
                self.names.require_unmanaged(place.ty, span);
                let pointer = self.c.pointer(place.ty);
                Expr::new(ExprKind::AddressOf(Box::new(place)), pointer, span)
            }
        }
    }

    pub(super) fn assignment(&mut self, target: ast::Expr<'a>, value: ast::Expr<'a>, span: Span) -> Expr {
        if let Syntax::Name(name) = &target.kind
            && name.ident.text == "_"
            && self.is_undeclared(name)
        {
            let value = self.value(value);
            return match value.ty {
                Type::VOID => error!(self, 8209, span, "A value of type 'void' cannot be assigned"),
                Type::NULL => error!(self, 8183, span, "The type of this discard cannot be inferred"),
                ty => value.convert(ConvertKind::Retype, ty),
            };
        }
        let target = self.target(target, Write::Assign);
        let value = self.converted(value, target.ty);
        Expr::assign(target, value, span)
    }

    pub(super) fn compound_assignment(
        &mut self,
        op: ast::BinaryOp,
        target: ast::Expr<'a>,
        value: ast::Expr<'a>,
        span: Span,
    ) -> Expr {
        let operator = Operator::of(op);
        let (getter, target) = match self.expression(target) {
            Operand::Event(access) if matches!(operator.op, BinaryOp::Add | BinaryOp::Subtract) => {
                return self.subscription(*access, operator.op, value, span);
            }
            other => (overridable_getter(&other), self.writable(other, Write::Assign)),
        };
        let (target, right) = (self.check_readable(target), self.operand(value));
        if target.is_error() || right.is_error() {
            return Expr::error(span);
        }
        let (ty, current) = (target.ty, Operand::Value(Expr::current(target.ty, target.span)));
        let Ok(signature) = self.resolve_binary(operator, &current, &right) else {
            return self.binary(operator, current, right, span);
        };
        // With a predefined operator, `b += 1` may narrow its result, provided that `b = 1` would be allowed.
        let narrows = signature.method.is_none()
            && !self.converts_type(signature.result, ty)
            && self.casts(&Expr::current(signature.result, span), ty);
        if narrows && !operator.is_shift() && !self.converts(&right, ty) {
            return self.convert(right, ty);
        }
        let result = self.apply_binary(operator, &signature, current, right, span);
        let value = if narrows { self.cast(result.into(), ty, span) } else { self.convert(result.into(), ty) };
        update(target, getter, value, false, span)
    }

    fn subscription(&mut self, access: EventAccess, op: BinaryOp, handler: ast::Expr<'a>, span: Span) -> Expr {
        let EventAccess { receiver, event, is_virtual, .. } = access;
        let def = &self.c[event.def];
        let method = Method::new(if op == BinaryOp::Add { def.adder } else { def.remover }, event.owner);
        let arguments = vec![self.converted(handler, self.c.event_type(event))].into();
        Expr::new(ExprKind::Call(Box::new(Call { receiver, method, arguments, is_virtual })), Type::VOID, span)
    }

    pub(super) fn increment(&mut self, syntax: ast::Expr<'a>, is_decrement: bool, postfix: bool, span: Span) -> Expr {
        let operand = self.assignee(syntax, Write::Increment);
        let (c, getter, target) = (self.c, overridable_getter(&operand), self.writable(operand, Write::Increment));
        let target = self.check_readable(target);
        if target.is_error() {
            return target;
        }
        let (symbol, name, op) = if is_decrement {
            ("--", "op_Decrement", ast::BinaryOp::Subtract)
        } else {
            ("++", "op_Increment", ast::BinaryOp::Add)
        };
        let (ty, current) = (target.ty, Operand::Value(Expr::current(target.ty, target.span)));
        let bare = c.strip_nullable(ty);
        let signature = if bare.is_numeric()
            || bare == Type::CHAR
            || c.is_enum(bare)
            || c.pointee(ty).is_some_and(|pointee| pointee != Type::VOID)
        {
            let plain = Signature::new(&[bare], bare);
            if bare == ty { Some(plain) } else { plain.lifted(c, false) }
        } else {
            let numbers = [Type::I8, Type::U8, Type::I16, Type::U16, Type::CHAR]
                .into_iter()
                .chain(super::operator_tables::PROMOTED);
            let predefined = numbers.map(|ty| Signature::new(&[ty], ty)).collect();
            self.user_operator(name, &[&current], false)
                .or_else(|_| self.best_signature(predefined, &[&current], false))
                .ok()
        };
        let Some(signature) = signature else { return self.report_operand(symbol, &current, span) };
        let result =
            self.apply_signature(&signature, vec![current], WhenNull::Default, span, |binder, mut values, ty| {
                let old = binder.as_number(values.remove(0));
                let (wide, one) = (old.ty, Expr::literal(Constant::I32(1), span));
                let one = if c.is_pointer(wide) { one } else { binder.convert_by_standard(one, wide) };
                let new = binder.predefined_binary(Operator::of(op), old, one, wide, span);
                binder.convert_by_standard(new, ty)
            });
        update(target, getter, self.convert(result.into(), ty), postfix, span)
    }
}

/// A virtual property with no setter. A constructor that changes one writes its field, but must still read through it.
fn overridable_getter(operand: &Operand) -> Option<Expr> {
    let Operand::Value(value) = operand else { return None };
    matches!(&value.kind, ExprKind::Property(access) if access.setter.is_none() && access.is_virtual)
        .then(|| value.clone())
}

fn update(target: Expr, getter: Option<Expr>, value: Expr, postfix: bool, span: Span) -> Expr {
    let getter = getter.filter(|_| matches!(target.kind, ExprKind::Field { .. }));
    let (ty, refresh) = (target.ty, getter.map(|getter| Expr::assign(target.clone(), getter, span)));
    let update = Expr::new(ExprKind::Update { target: Box::new(target), value: Box::new(value), postfix }, ty, span);
    match refresh {
        Some(refresh) => Expr::sequence(vec![Stmt::hidden(StmtKind::Expr(refresh))], update),
        None => update,
    }
}
