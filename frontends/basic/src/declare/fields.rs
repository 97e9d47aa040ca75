//! Fields, constants, enum members and `Static` locals.

use ferrule_basic_syntax::ast::{self, Modifier, StmtKind};
use ferrule_core::*;

use super::{ConstantValue, Declarer, Header, InitialValue, StaticLocal};

impl Declarer<'_> {
    pub(super) fn fields(&mut self, header: &Header, group: ast::Variables) {
        self.binder.check_variables(&group);
        if self.kind() == TypeDefKind::Interface {
            return self.error(30602, group.names[0].name.span, "an interface cannot have fields");
        }
        for declarator in group.names {
            let member = if header.modifiers.has(Modifier::Const) {
                self.constant(header, &declarator, &group.typing)
            } else {
                self.variable(header, declarator, &group.typing)
            };
            self.attach(member.into(), header.attributes.clone());
        }
    }

    fn variable(&mut self, header: &Header, declarator: ast::Declarator, typing: &ast::Typing) -> MemberId {
        let (name, span) = (self.binder.name(declarator.name), self.binder.at(declarator.name.span));
        let ty = self.binder.declared_type(&declarator, typing.ty.as_ref(), 30209);
        let member = if header.modifiers.has(Modifier::WithEvents) {
            if typing.ty.is_none() {
                self.binder.error(30412, span, "a 'WithEvents' variable needs an 'As' clause");
            }
            MemberId::Property(self.with_events(header, name, ty, span))
        } else {
            let mut flags = header.flags;
            flags.set(MemberFlags::READ_ONLY, header.modifiers.has(Modifier::ReadOnly));
            MemberId::Field(self.add_field(FieldDef::new(name, self.def, header.access, flags, ty, span)))
        };
        match &typing.value {
            Some(value) => self.initialize(member, InitialValue::Expression(value.clone())),
            None if !declarator.bounds.is_empty() => self.initialize(member, InitialValue::Bounds(declarator.bounds)),
            None => {}
        }
        member
    }

    fn constant(&mut self, header: &Header, declarator: &ast::Declarator, typing: &ast::Typing) -> MemberId {
        let (name, span) = (self.binder.name(declarator.name), self.binder.at(declarator.name.span));
        let mut ty = self.binder.constant_type(declarator, typing);
        // Other constants cannot be looked up yet, so one that names them stays an `Object` until it is evaluated.
        if let Some(value) = typing.value.as_ref().filter(|value| ty == Type::OBJECT && names_nothing(value)) {
            ty = self.binder.natural_type_of(value);
        }
        let constant = match &typing.value {
            Some(value) => self.pending_constant(ConstantValue::Written(value.clone(), ty), span),
            None => self.c.known_constant(Constant::zero(ty).unwrap_or(Constant::Null)),
        };
        let field = FieldDef::new(name, self.def, header.access, header.flags, ty, span);
        let field = self.add_field(FieldDef { constant: Some(constant), ..field });
        if matches!(ty, Type::DECIMAL | Type::DATE_TIME) {
            self.initialize(MemberId::Field(field), InitialValue::Constant(constant));
        }
        MemberId::Field(field)
    }

    pub(super) fn enum_member(&mut self, header: Header, name: ast::Ident, value: Option<ast::Expr>) {
        let (c, span) = (self.c, self.binder.at(name.span));
        let ty = c.self_type(self.def);
        let underlying = c.strip_enum(ty);
        let previous = match self.list.last() {
            Some(&MemberId::Field(previous)) => c[previous].constant,
            _ => None,
        };
        let constant = match (value, previous) {
            (Some(value), _) => self.pending_constant(ConstantValue::Written(value, underlying), span),
            (None, Some(previous)) => self.pending_constant(ConstantValue::Successor(previous, underlying, span), span),
            (None, None) => c.known_constant(Constant::zero(underlying).unwrap_or(Constant::I32(0))),
        };
        let field = FieldDef::new(self.binder.name(name), self.def, Access::Public, MemberFlags::STATIC, ty, span);
        let field = self.add_field(FieldDef { constant: Some(constant), ..field });
        self.attach(AttributeOwner::Field(field), header.attributes);
    }

    /// Gives each `Static` local in the method's statements its fields.
    pub(super) fn static_locals(&mut self, method: MethodId, block: &[ast::Stmt]) {
        for statement in block {
            match &statement.kind {
                StmtKind::Declare(modifiers, groups) if modifiers.has(Modifier::Static) => {
                    for group in groups {
                        group.names.iter().for_each(|declarator| self.static_local(method, declarator, &group.typing));
                    }
                }
                _ => statement.for_each_block(|inner| self.static_locals(method, inner)),
            }
        }
    }

    fn static_local(&mut self, method: MethodId, declarator: &ast::Declarator, typing: &ast::Typing) {
        let c = self.c;
        if self.kind() == TypeDefKind::Struct {
            self.error(31400, declarator.name.span, "a method of a structure cannot have 'Static' locals");
        } else if !c[method].generic_params.is_empty() {
            self.error(32068, declarator.name.span, "a generic method cannot have 'Static' locals");
        }
        let ty = self.binder.declared_type(declarator, typing.ty.as_ref(), 30209);
        let flags = c[method].flags & MemberFlags::STATIC | MemberFlags::COMPILER_GENERATED;
        let stem =
            format!("$STATIC${}${}${}", c.text(c[method].name), self.list.len(), self.binder.text(declarator.name));
        let mut field = |suffix: &str, ty| {
            self.add_field(FieldDef::new(
                c.name(&format!("{stem}{suffix}")),
                self.def,
                Access::Private,
                flags,
                ty,
                Span::NONE,
            ))
        };
        let has_initializer = typing.value.is_some() || !declarator.bounds.is_empty();
        let local = StaticLocal { value: field("", ty), flag: has_initializer.then(|| field("$Init", Type::BOOL)) };
        self.out.static_locals.insert((method, declarator.name.span.start), local);
    }
}

/// Whether an expression consists of literals and operators alone.
fn names_nothing(expression: &ast::Expr) -> bool {
    use ast::ExprKind::*;
    match &expression.kind {
        Literal(_) => true,
        Parenthesized(operand) | Unary(_, operand) => names_nothing(operand),
        Binary(_, left, right) => names_nothing(left) && names_nothing(right),
        _ => false,
    }
}
