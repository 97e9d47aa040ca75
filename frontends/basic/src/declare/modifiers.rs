//! Which modifiers a declaration may have, and what they mean.

use ferrule_basic_syntax::ast::Modifier::{self, *};
use ferrule_basic_syntax::ast::{self, BlockKind, DeclarationKind, MethodKind, Modifiers};
use ferrule_core::{Access, MemberFlags, TypeDefKind, TypeFlags};

use super::{Declarer, Header, SourceType};
use crate::bind::Binder;

pub const ACCESS: [Modifier; 4] = [Public, Private, Protected, Friend];
const INHERITANCE: [Modifier; 5] = [Overloads, Overrides, Overridable, NotOverridable, MustOverride];

/// Modifiers that exclude each other, with the error for writing both.
const CONFLICTS: [(Modifier, &[Modifier], u32); 15] = [
    (Public, &[Private, Protected, Friend], 30176),
    (Private, &[Friend], 30176),
    (Overridable, &[NotOverridable, MustOverride], 30177),
    (MustOverride, &[NotOverridable], 30177),
    (Overrides, &[Overridable], 30730),
    (Shared, &[Overrides, Overridable, NotOverridable, MustOverride], 30501),
    (Shared, &[Default], 30502),
    (Private, &[Overridable, NotOverridable, MustOverride, Default], 31408),
    (Shadows, &[Overloads, Overrides], 31408),
    (MustInherit, &[NotInheritable], 31408),
    (ReadOnly, &[WriteOnly], 30785),
    (ReadOnly, &[WithEvents], 30234),
    (Widening, &[Narrowing], 33001),
    (ByVal, &[ByRef], 30641),
    (Optional, &[ParamArray], 30642),
];

pub fn written_access(modifiers: &Modifiers) -> Option<Access> {
    Some(match ACCESS.map(|modifier| modifiers.has(modifier)) {
        [true, ..] => Access::Public,
        [_, true, true, _] => Access::ProtectedAndInternal,
        [_, true, ..] => Access::Private,
        [_, _, true, true] => Access::ProtectedOrInternal,
        [_, _, true, _] => Access::Protected,
        [.., true] => Access::Internal,
        _ => return None,
    })
}

impl Binder<'_> {
    /// Reports the first modifier that is not in `allowed`, or else the first conflict.
    pub fn check_modifiers(&mut self, modifiers: &Modifiers, allowed: &[&[Modifier]], number: u32, place: &str) {
        if !self.forbid(modifiers, |modifier| !allowed.iter().any(|group| group.contains(&modifier)), number, place)
            && modifiers.0.len() > 1
        {
            let pairs =
                CONFLICTS.iter().flat_map(|&(first, others, number)| others.iter().map(move |&o| (first, o, number)));
            let mut written = pairs.filter(|pair| modifiers.has(pair.0));
            if let Some((first, second, number, span)) =
                written.find_map(|(a, b, n)| Some((a, b, n, modifiers.span_of(b)?)))
            {
                self.error(number, self.at(span), format!("'{first:?}' and '{second:?}' cannot be combined"));
            }
        }
    }

    /// Reports the first modifier that `is_forbidden` picks, and says whether there was one.
    fn forbid(
        &mut self,
        modifiers: &Modifiers,
        is_forbidden: impl Fn(Modifier) -> bool,
        number: u32,
        place: &str,
    ) -> bool {
        let found = modifiers.0.iter().find(|written| is_forbidden(written.0));
        found
            .map(|&(modifier, span)| self.error(number, self.at(span), format!("'{modifier:?}' is not valid {place}")))
            .is_some()
    }

    pub(super) fn check_type_modifiers(&mut self, ty: &SourceType, modifiers: &Modifiers) {
        let (allowed, number, place): (&[Modifier], _, _) = match ty.block {
            BlockKind::Class => (&[Shadows, Partial, MustInherit, NotInheritable], 30461, "on a class"),
            BlockKind::Module => (&[Partial], 31052, "on a module"),
            BlockKind::Structure => (&[Shadows, Partial], 30395, "on a structure"),
            BlockKind::Interface => (&[Shadows, Partial], 30397, "on an interface"),
            BlockKind::Enum => (&[Shadows], 30396, "on an enum"),
            _ => (&[Shadows], 30385, "on a delegate"),
        };
        self.check_modifiers(modifiers, &[&ACCESS, allowed], number, place);
        let restrictions: &[(&[Modifier], u32, &str)] = match self.c[ty.def].enclosing().map(|outer| &self.c[outer]) {
            None => &[
                (&[Private], 31089, "outside a type"),
                (&[Protected], 31047, "outside a class"),
                (&[Shadows], 32200, "outside a type"),
            ],
            Some(outer) if outer.flags.contains(TypeFlags::MODULE) => &[(&[Protected], 30735, "in a module")],
            Some(outer) if outer.kind == TypeDefKind::Struct => &[(&[Protected], 31047, "outside a class")],
            Some(outer) if outer.kind == TypeDefKind::Interface => &[(&[Private, Protected], 31070, "in an interface")],
            Some(_) => &[],
        };
        for &(forbidden, number, place) in restrictions {
            self.forbid(modifiers, |modifier| forbidden.contains(&modifier), number, place);
        }
    }
}

impl Declarer<'_> {
    pub(super) fn header(
        &mut self,
        attributes: Vec<ast::Attribute>,
        modifiers: Modifiers,
        kind: &DeclarationKind,
    ) -> Header {
        if !modifiers.0.is_empty() && !self.misplaced_modifier(&modifiers, kind) {
            self.check_member_modifiers(&modifiers, kind);
        }
        let has = |modifier| modifiers.has(modifier);
        let mut flags = MemberFlags::empty();
        flags.set(MemberFlags::STATIC, has(Shared) || has(Const) || self.ty.block == BlockKind::Module);
        flags.set(MemberFlags::VIRTUAL, has(Overridable));
        flags.set(MemberFlags::ABSTRACT, has(MustOverride) || self.kind() == TypeDefKind::Interface);
        flags.set(MemberFlags::OVERRIDE, has(Overrides));
        flags.set(MemberFlags::SEALED, has(NotOverridable));
        flags.set(MemberFlags::NEW, has(Shadows) || has(Overloads) && !has(Overrides));
        flags.set(MemberFlags::HIDE_BY_NAME, !has(Overloads) && !has(Overrides));
        flags.set(MemberFlags::DEFAULT, has(Default));
        flags.set(MemberFlags::OMITTED, has(Partial));
        let is_private = matches!(kind, DeclarationKind::Fields(_)) && self.kind() != TypeDefKind::Struct;
        let access = written_access(&modifiers).unwrap_or(if is_private { Access::Private } else { Access::Public });
        Header { access, flags, modifiers, attributes }
    }

    /// Reports a modifier that no such member of this kind of type may have.
    fn misplaced_modifier(&mut self, modifiers: &Modifiers, kind: &DeclarationKind) -> bool {
        let by_member = |method, property, event, field| match kind {
            DeclarationKind::Property(_) => property,
            DeclarationKind::Event(_) => event,
            DeclarationKind::Fields(_) => field,
            _ => method,
        };
        let flags = self.c[self.def].flags;
        let (forbidden, number, place): (&[Modifier], _, _) = match self.ty.block {
            BlockKind::Module if modifiers.has(Overloads) => (&[Overloads], 36917, "in a module"),
            BlockKind::Module => (
                &[Shared, Protected, Shadows, Default, Overrides, Overridable, NotOverridable, MustOverride],
                by_member(30433, 30503, 30434, 30593),
                "in a module",
            ),
            BlockKind::Structure if modifiers.has(Overrides) => {
                (&[Overridable, NotOverridable, MustOverride], 30435, "in a structure")
            }
            BlockKind::Structure => (
                &[Protected, Overridable, NotOverridable, MustOverride, WithEvents],
                by_member(31067, 30435, 30435, 30435),
                "in a structure",
            ),
            BlockKind::Interface => (
                &[
                    Public,
                    Private,
                    Protected,
                    Friend,
                    Shared,
                    Overrides,
                    Overridable,
                    NotOverridable,
                    MustOverride,
                    Custom,
                ],
                by_member(30270, 30273, 30275, 30602),
                "in an interface",
            ),
            BlockKind::Enum => return self.binder.forbid(modifiers, |_| true, 30619, "in an enum"),
            _ if flags.contains(TypeFlags::SEALED) => {
                (&[Overridable, NotOverridable, MustOverride], 30607, "in a 'NotInheritable' class")
            }
            _ => return false,
        };
        self.binder.forbid(modifiers, |modifier| forbidden.contains(&modifier), number, place)
    }

    fn check_member_modifiers(&mut self, modifiers: &Modifiers, kind: &DeclarationKind) {
        let (allowed, number, place): (&[&[Modifier]], _, _) = match kind {
            DeclarationKind::Fields(_) if modifiers.has(Const) => {
                (&[&ACCESS, &[Const, Shadows]], 30233, "on a constant")
            }
            DeclarationKind::Fields(_) => {
                (&[&ACCESS, &[Dim, Shared, Shadows, ReadOnly, WithEvents]], 30235, "on a field")
            }
            DeclarationKind::Property(_) => (
                &[&ACCESS, &INHERITANCE, &[Shared, Shadows, Default, ReadOnly, WriteOnly, Iterator]],
                30639,
                "on a property",
            ),
            DeclarationKind::Event(_) => (&[&ACCESS, &[Shared, Shadows, Custom]], 30243, "on an event"),
            DeclarationKind::Method(method) => match method.kind {
                MethodKind::Constructor if modifiers.has(Shared) => (&[&[Shared]], 30480, "on a shared constructor"),
                MethodKind::Constructor => (&[&ACCESS], 30364, "on a constructor"),
                MethodKind::Operator(_) => {
                    (&[&[Public, Shared, Shadows, Overloads, Widening, Narrowing]], 33011, "on an operator")
                }
                _ if method.external.is_some() => (&[&ACCESS, &[Shadows, Overloads]], 30244, "on 'Declare'"),
                _ => (&[&ACCESS, &INHERITANCE, &[Shared, Shadows, Partial, Iterator]], 30242, "on a method"),
            },
            _ => return,
        };
        self.binder.check_modifiers(modifiers, allowed, number, place);
        if !modifiers.has(Overrides) {
            self.binder.forbid(modifiers, |modifier| modifier == NotOverridable, 31088, "without 'Overrides'");
        }
    }
}
