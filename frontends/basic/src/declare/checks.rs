//! The checks of declarations that are Visual Basic's own and need all symbols.

use ferrule_basic_syntax::ast::BlockKind;
use ferrule_core::*;
use rayon::prelude::*;

use super::SourceType;
use super::modifiers::written_access;
use crate::CASE;
use crate::bind::Binder;
use crate::program::{Program, Role, Scope};

pub fn check(c: &Compilation, program: &Program) {
    for (index, _) in program.files.iter().enumerate().filter(|(_, file)| file.role == Role::User) {
        // Resolving the imports reports their mistakes, even if no name needed them.
        Binder::new(c, program, Scope { file: index as u32, namespace: NamespaceId::GLOBAL, def: None }).imports();
    }
    program.types.par_iter().filter(|ty| !crate::runtime::is_embedded(c, ty.def)).for_each(|ty| {
        let mut binder = Binder::new(c, program, ty.parts[0].scope);
        binder.check_parts(ty);
        binder.check_members(ty);
    });
}

impl Binder<'_> {
    fn check_parts(&mut self, ty: &SourceType) {
        let (c, def) = (self.c, &self.c[ty.def]);
        if ty.block == BlockKind::Enum && c.members(ty.def).is_empty() {
            self.error(30280, def.span, "an enum needs at least one member");
        } else if ty.block == BlockKind::Module && def.arity > 0 {
            self.error(32073, def.span, "a module cannot have type parameters");
        }
        for part in &ty.parts {
            self.enter(part.scope);
            self.check_type_modifiers(ty, &part.modifiers);
            if written_access(&part.modifiers).is_some_and(|access| access != def.access) {
                self.error(30925, self.at(part.syntax.name.span), "another part of this type has another access");
            }
            for (parameter, &param) in part.syntax.type_parameters.iter().zip(def.own_generic_params()) {
                if !self.name(parameter.name).matches(c[param].name, CASE) {
                    self.error(
                        30931,
                        self.at(parameter.name.span),
                        "another part names this type parameter differently",
                    );
                }
            }
        }
    }

    fn check_members(&mut self, ty: &SourceType) {
        let c = self.c;
        let mut default_name = None;
        for &member in c.members(ty.def) {
            let header = c.header(member);
            if header.flags.contains(MemberFlags::DEFAULT)
                && !default_name.get_or_insert(header.name).matches(header.name, CASE)
            {
                self.error(30359, header.span, "a type can have only one name for its default properties");
            }
            match member {
                MemberId::Method(method) if c.is_extension(method) => self.check_extension(ty, &c[method]),
                MemberId::Event(event)
                    if c.delegate_invoke(c[event].ty).is_some_and(|invoke| c.return_type(invoke) != Type::VOID) =>
                {
                    self.error(31084, header.span, "the delegate type of an event cannot return a value");
                }
                _ => {}
            }
        }
    }

    fn check_extension(&mut self, ty: &SourceType, method: &MethodDef) {
        let (number, message) = match method.params.first() {
            _ if ty.block != BlockKind::Module => (36551, "an extension method must be in a module"),
            None => (36552, "an extension method needs a parameter"),
            Some(first) if first.default.is_some() => {
                (36553, "the first parameter of an extension method cannot be optional")
            }
            Some(first) if first.is_params => {
                (36554, "the first parameter of an extension method cannot be a 'ParamArray'")
            }
            Some(_) => return,
        };
        self.error(number, method.span, message);
    }
}
