//! The symbols of a program, and its side of the core's phases.

use std::ops::Range;

use ferrule_core::tree::Body;
use ferrule_core::*;
use rustc_hash::FxHashMap;

use crate::bind::Binder;
use crate::syntax::ast::{self, Ident, Modifier, Role};
use crate::{Mistake, infer, syntax};

#[derive(Default)]
pub struct Program {
    pub files: Vec<File>,
    /// The key of a type, and of its constructor, is an index into these.
    pub classes: Vec<Class>,
    /// The key of any other method is an index into these.
    pub items: Vec<Item>,
    /// The items whose signatures are yet to be inferred.
    pub pending: FxHashMap<MemberId, usize>,
}

pub struct File {
    pub module: Option<TypeDefId>,
    pub opens: Vec<Vec<Ident>>,
}

pub struct Class {
    pub def: TypeDefId,
    pub file: usize,
    /// Its members have moved to `items`.
    pub syntax: ast::Class,
    pub items: Range<usize>,
}

pub struct Item {
    pub id: MemberId,
    pub class: usize,
    pub syntax: ast::Binding,
}

impl Program {
    /// Parses the files and declares their classes.
    pub fn new(c: &mut Compilation, language: LanguageId, files: &[FileId]) -> Program {
        let mut program = Program::default();
        for &file in files {
            let Some(ast::File { namespace, opens, classes }) = syntax::parse(c, file) else { continue };
            let namespace = namespace
                .iter()
                .fold(NamespaceId::GLOBAL, |parent, part| c.declare_namespace(parent, part.name, Case::Sensitive));
            let mut module = None;
            for syntax in classes {
                let origin = Origin::Source { language, key: program.classes.len() as u32 };
                let def = c.declare_type(type_def(c, &syntax, namespace, origin));
                module = module.or(Some(def).filter(|_| syntax.role == Role::Module));
                program.classes.push(Class { def, file: program.files.len(), syntax, items: 0..0 });
            }
            program.files.push(File { module, opens });
        }
        program
    }

    /// What the source does not spell out: a field for each parameter, the constructor, and the equality of a case.
    fn implied_members(&self, c: &Compilation, index: usize) -> Vec<MemberId> {
        let Class { def, ref syntax, .. } = self.classes[index];
        let params = self.with_binder(c, index, |binder| binder.params(&syntax.params));
        let field = |param: &Param| {
            FieldDef::new(param.name, def, Access::Public, MemberFlags::READ_ONLY, param.ty, param.span)
        };
        let mut members: Vec<_> = params.iter().map(|param| MemberId::Field(c.add_field(field(param)))).collect();
        let constructor = |name, access, flags| {
            let method = MethodDef::new(name, def, access, flags, syntax.name.span);
            MemberId::Method(c.add_method(MethodDef {
                params,
                implementation: Implementation::Source(index as u32),
                ..method
            }))
        };
        let has_values = syntax.members.iter().any(|(_, binding)| binding.params.is_none());
        members.extend(match syntax.role {
            Role::Module => {
                has_values.then(|| constructor(Name::TYPE_INITIALIZER, Access::Private, MemberFlags::STATIC))
            }
            // Only its own cases can extend a union, which is what lets `match` know them all.
            Role::Union => Some(constructor(Name::CONSTRUCTOR, Access::Internal, MemberFlags::empty())),
            Role::Class | Role::Case => Some(constructor(Name::CONSTRUCTOR, Access::Public, MemberFlags::empty())),
        });
        if syntax.role == Role::Case {
            members.extend(c.add_structural_equality(def));
        }
        members
    }

    /// Declares a field, a property or a method, with `Type::ERROR` for each type that is not written.
    fn declare_member(&self, c: &Compilation, class: usize, modifier: Modifier, binding: &ast::Binding) -> MemberId {
        let (Class { def, syntax, .. }, Ident { name, span }) = (&self.classes[class], binding.name);
        let (generic_params, params, ty) = self.with_binder(c, class, |binder| binder.signature(binding));
        let flags = match modifier {
            Modifier::Let if syntax.role == Role::Module => MemberFlags::STATIC,
            Modifier::Let => MemberFlags::empty(),
            Modifier::Member => MemberFlags::VIRTUAL,
            Modifier::Override => MemberFlags::OVERRIDE,
            Modifier::Abstract => MemberFlags::ABSTRACT,
        };
        let access = if flags.is_empty() { Access::Private } else { Access::Public };
        let key = self.items.len() as u32;
        let implementation =
            if modifier == Modifier::Abstract { Implementation::None } else { Implementation::Source(key) };
        let ret = Param::returning(ty);
        let method = MethodDef {
            generic_params,
            params,
            ret,
            implementation,
            ..MethodDef::new(name, *def, access, flags, span)
        };
        if binding.params.is_some() {
            MemberId::Method(c.add_method(method))
        } else if modifier == Modifier::Let {
            MemberId::Field(c.add_field(FieldDef::new(name, *def, access, flags | MemberFlags::READ_ONLY, ty, span)))
        } else {
            MemberId::Property(c.add_read_only_property(method))
        }
    }

    /// Lends a binder for the code of a class, and reports what it finds.
    pub fn with_binder<'a, T>(
        &'a self,
        c: &'a Compilation,
        class: usize,
        work: impl FnOnce(&mut Binder<'a>) -> T,
    ) -> T {
        let mut binder = Binder::new(c, self, class);
        let result = work(&mut binder);
        c.report_all(binder.diagnostics);
        result
    }
}

fn type_def(c: &Compilation, class: &ast::Class, namespace: NamespaceId, origin: Origin) -> TypeDef {
    let flags = match class.role {
        Role::Module => TypeFlags::STATIC,
        Role::Case => TypeFlags::SEALED,
        Role::Class if class.members.iter().all(|member| member.0 != Modifier::Abstract) => TypeFlags::empty(),
        Role::Class | Role::Union => TypeFlags::ABSTRACT,
    };
    let variable = |(index, it): (usize, &Ident)| c.type_variable(it.name, index, false, it.span);
    TypeDef {
        name: class.name.name,
        container: Container::Namespace(namespace),
        kind: TypeDefKind::Class,
        access: Access::Public,
        flags,
        generic_params: class.variables.iter().enumerate().map(variable).collect(),
        arity: class.variables.len() as u16,
        span: class.name.span,
        origin,
    }
}

impl FrontEnd for Program {
    fn bases(&self, c: &Compilation, def: TypeDefId, key: u32) -> Bases {
        let mut bases = Bases::default();
        for (position, written) in self.classes[key as usize].syntax.bases.iter().enumerate() {
            match self.with_binder(c, key as usize, |binder| binder.ty(written)) {
                interface if c.is_interface(interface) => bases.interfaces.push(interface),
                class if position == 0 => bases.class = Some(class),
                Type::ERROR => {}
                _ => c.report(Mistake::Inheritance.at(c[def].span, "Only interfaces may follow the first base")),
            }
        }
        bases
    }

    fn declare_members(&mut self, c: &Compilation) {
        for class in 0..self.classes.len() {
            let (mut members, first) = (self.implied_members(c, class), self.items.len());
            for (modifier, syntax) in std::mem::take(&mut self.classes[class].syntax.members) {
                let id = self.declare_member(c, class, modifier, &syntax);
                members.push(id);
                members.extend(c.code_of(id).map(MemberId::Method).filter(|&getter| getter != id));
                self.pending.insert(id, self.items.len());
                self.items.push(Item { id, class, syntax });
            }
            self.classes[class].items = first..self.items.len();
            c.set_members(self.classes[class].def, members);
        }
    }

    fn infer_signatures(&mut self, c: &mut Compilation) {
        infer::signatures(c, self);
    }

    fn bind(&self, c: &Compilation, method: MethodId, key: u32) -> Body {
        let key = key as usize;
        match c[method].kind {
            MethodKind::Constructor => self.with_binder(c, key, |binder| binder.constructor(method)),
            _ => self.with_binder(c, self.items[key].class, |binder| binder.item(&self.items[key])),
        }
    }
}
