//! Finds a name in namespaces, their modules and the imports.

use ferrule_basic_syntax::ast;
use ferrule_core::*;

use super::Binder;
use crate::CASE;
use crate::program::{Role, Scope};

/// What can stand before a dot without being a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    Namespace(NamespaceId),
    Type(Type),
}

#[derive(Default)]
pub struct Imports {
    aliases: Vec<(Name, Qualifier)>,
    targets: Vec<Qualifier>,
}

impl Imports {
    /// As a PDB lists them.
    pub fn directives(&self) -> impl Iterator<Item = tree::Import> {
        let aliases = self.aliases.iter().map(|&(alias, target)| (Some(alias), target));
        aliases.chain(self.targets.iter().map(|&target| (None, target))).map(|(alias, target)| match target {
            Qualifier::Namespace(namespace) => tree::Import::Namespace(alias, namespace),
            Qualifier::Type(ty) => tree::Import::Type(alias, ty),
        })
    }
}

/// What a name was found to be.
#[derive(Clone, PartialEq)]
pub(super) enum Found {
    Qualifier(Qualifier),
    /// A type that still needs its own type arguments, with the type that it is nested in.
    Definition(TypeDefId, Option<Type>),
    Members(Vec<Member>),
}

/// A search for one name. It remembers the near misses, for the message.
pub(super) struct Search {
    pub name: Name,
    pub arity: usize,
    pub span: Span,
    /// Whether members count, besides namespaces and types.
    pub members: bool,
    pub miss: Option<Miss>,
}

#[derive(Clone, Copy)]
pub(super) enum Miss {
    WrongArity(TypeDefId),
    InaccessibleType(TypeDefId),
    InaccessibleMember(Member),
}

impl<'a> Binder<'a> {
    pub(super) fn search(&self, segment: &ast::Segment, members: bool) -> Search {
        let (name, span) = (self.name(segment.name), self.at(segment.name.span));
        Search { name, arity: segment.type_arguments.len(), span, members, miss: None }
    }

    /// The imports of the current file, then those of the command line.
    pub fn imports(&self) -> [&'a Imports; 2] {
        let (program, own) = (self.program, self.scope.file);
        let clauses =
            (0..program.files.len() as u32).filter(|&file| program.files[file as usize].role == Role::ProjectImport);
        let project = match self.file.role {
            Role::User => program.project_imports.get_or_init(|| self.resolve_imports(clauses)),
            _ => const { &Imports { aliases: Vec::new(), targets: Vec::new() } },
        };
        [self.file.resolved_imports.get_or_init(|| self.resolve_imports([own].into_iter())), project]
    }

    fn resolve_imports(&self, files: impl Iterator<Item = u32>) -> Imports {
        let mut imports = Imports::default();
        for file in files {
            let mut binder =
                Binder::new(self.c, self.program, Scope { file, namespace: NamespaceId::GLOBAL, def: None });
            binder.in_import = true;
            binder.file.imports.iter().for_each(|import| binder.import(import, &mut imports));
        }
        imports
    }

    fn import(&mut self, import: &ast::Import, imports: &mut Imports) {
        let (path, span) = (&import.target, self.at(import.target.span));
        if path.global {
            return self.error(36001, span, "'Global' cannot be used in 'Imports'");
        }
        let (target, is_found) = self.attempt(|binder| binder.resolve_path(false, &path.segments, span));
        match import.alias.map(|alias| self.name(alias)) {
            _ if !is_found && self.file.role == Role::User => {
                self.warning(40056, span, format!("'{}' cannot be found", path.span.text(self.file.source)));
            }
            _ if !is_found => {}
            Some(alias) if imports.aliases.iter().any(|other| other.0.matches(alias, CASE)) => {
                self.error(30572, span, format!("the alias '{}' is already declared", self.c.text(alias)));
            }
            Some(alias) => imports.aliases.push((alias, target)),
            None if !imports.targets.contains(&target) => imports.targets.push(target),
            None if self.file.role == Role::User => self.error(31051, span, "this is already imported"),
            None => {}
        }
    }

    /// Looks in the enclosing namespaces and then in the imports.
    pub(super) fn find_outside_types(&mut self, search: &mut Search) -> Option<Found> {
        let c = self.c;
        let mut namespaces = std::iter::successors(Some(self.scope.namespace), |&inner| c.parent_namespace(inner));
        let found = namespaces.find_map(|namespace| self.find_in_namespace(namespace, search));
        if found.is_some() || self.in_import {
            return found;
        }
        self.imports().into_iter().find_map(|imports| self.find_in_imports(imports, search))
    }

    fn find_in_imports(&mut self, imports: &Imports, search: &mut Search) -> Option<Found> {
        if let Some(&(_, target)) = imports.aliases.iter().find(|alias| alias.0.matches(search.name, CASE)) {
            return Some(Found::Qualifier(target));
        }
        let direct = imports.targets.iter().filter_map(|&target| match target {
            Qualifier::Namespace(namespace) => self.declared_in_namespace(namespace, search),
            Qualifier::Type(ty) => self.find_in_type(ty, None, search),
        });
        let mut found: Vec<_> = direct.collect();
        if found.is_empty() {
            for &target in &imports.targets {
                if let Qualifier::Namespace(namespace) = target {
                    found.extend(self.find_in_modules(namespace, search));
                }
            }
        }
        // A type is preferred to a namespace of the same name.
        found.sort_by_key(|found| matches!(found, Found::Qualifier(Qualifier::Namespace(_))));
        found.dedup();
        let is_namespace = |found: &Found| matches!(found, Found::Qualifier(Qualifier::Namespace(_)));
        if found.iter().skip(1).any(|other| !is_namespace(other)) {
            self.error(
                30561,
                search.span,
                format!("'{}' is ambiguous: several imports have it", self.c.text(search.name)),
            );
        }
        found.into_iter().next()
    }

    pub(super) fn find_in_namespace(&mut self, namespace: NamespaceId, search: &mut Search) -> Option<Found> {
        self.declared_in_namespace(namespace, search).or_else(|| self.find_in_modules(namespace, search))
    }

    fn declared_in_namespace(&mut self, namespace: NamespaceId, search: &mut Search) -> Option<Found> {
        let lookup = self.c.lookup_type(namespace, search.name, search.arity, CASE);
        self.found_type(lookup, None, search).or_else(|| {
            let child = self.c.child_namespace(namespace, search.name, CASE).filter(|_| search.arity == 0)?;
            Some(Found::Qualifier(Qualifier::Namespace(child)))
        })
    }

    /// The members of a module are also members of its namespace.
    fn find_in_modules(&mut self, namespace: NamespaceId, search: &mut Search) -> Option<Found> {
        let c = self.c;
        let mut first: Option<(TypeDefId, Found)> = None;
        for &module in c.modules_in(namespace) {
            let declares = !c.types_named(Container::Type(module), search.name, CASE).is_empty()
                || search.members && c.members_named(module, search.name, CASE).next().is_some();
            if !declares || !c.is_type_accessible(module, self.scope.def) {
                continue;
            }
            let (miss, found) = (search.miss, self.find_in_type(c.self_type(module), None, search));
            // What the embedded runtime keeps to itself is no near miss.
            if crate::runtime::is_embedded(c, module) {
                search.miss = miss;
            }
            match (found, &first) {
                (Some(found), None) => first = Some((module, found)),
                // An added module may carry its own copy of the embedded runtime.
                (Some(found), Some((other, _))) if c[*other].name == c[module].name => {
                    first = if crate::runtime::is_embedded(c, module) { Some((module, found)) } else { first };
                }
                (Some(_), Some((other, _))) => {
                    let [name, a, b] = [search.name, c[*other].name, c[module].name].map(|name| c.text(name));
                    self.error(
                        30562,
                        search.span,
                        format!("'{name}' is ambiguous between the modules '{a}' and '{b}'"),
                    );
                }
                (None, _) => {}
            }
        }
        first.map(|(_, found)| found)
    }

    /// Looks among the members and nested types of `ty`, inherited ones included.
    pub(super) fn find_in_type(&mut self, ty: Type, through: Option<Type>, search: &mut Search) -> Option<Found> {
        let c = self.c;
        if self.in_import {
            let nested = c.types_named(Container::Type(c.def_of(ty)?), search.name, CASE);
            return nested
                .into_iter()
                .find(|&def| usize::from(c[def].arity) == search.arity)
                .map(|def| Found::Definition(def, Some(ty)));
        }
        let mut members = Vec::new();
        if search.members {
            let lookup = self.lookup(ty, search.name, search.arity, through);
            search.miss = search.miss.or(lookup.inaccessible.map(Miss::InaccessibleMember));
            members = lookup.members;
        }
        if members.first().is_some_and(|member| member.owner() == ty) {
            return Some(Found::Members(members));
        }
        let (lookup, outer) = c.lookup_nested_type(ty, search.name, search.arity, CASE, self.scope.def);
        let nested = self.found_type(lookup, Some(outer), search);
        match members.first() {
            Some(member) if nested.is_none() || c.is_subtype(member.owner(), outer) => Some(Found::Members(members)),
            _ => nested,
        }
    }

    fn found_type(&mut self, lookup: TypeLookup, outer: Option<Type>, search: &mut Search) -> Option<Found> {
        let miss = match lookup {
            TypeLookup::Found(def) => return Some(Found::Definition(def, outer)),
            TypeLookup::Ambiguous(def, _) => {
                self.error(30560, search.span, format!("'{}' is defined more than once", self.c.full_name(def)));
                return Some(Found::Definition(def, outer));
            }
            TypeLookup::Inaccessible(def) => Miss::InaccessibleType(def),
            TypeLookup::WrongArity(def) => Miss::WrongArity(def),
            TypeLookup::NotFound => return None,
        };
        search.miss.get_or_insert(miss);
        None
    }

    /// Reports a name that was not found only because the embedded runtime lacks it, and says whether it is one.
    pub(super) fn report_left_out(&mut self, search: &Search) -> bool {
        let text = self.c.text(search.name);
        let is_left_out = search.arity == 0 && search.miss.is_none() && crate::runtime::is_left_out(text);
        if is_left_out {
            self.unsupported(search.span, format!("'{text}' of the Visual Basic library is not supported"));
        }
        is_left_out
    }

    /// Reports why a near miss does not count, and says whether there was one.
    pub(super) fn report_miss(&mut self, search: &Search) -> bool {
        let c = self.c;
        let (number, message) = match search.miss {
            None => return false,
            Some(Miss::InaccessibleType(def)) => (30389, format!("'{}' is not accessible here", c.full_name(def))),
            Some(Miss::InaccessibleMember(member)) => {
                let number = if member.as_method().is_some() { 30390 } else { 30389 };
                (number, format!("'{}' is not accessible here", self.show_member(member)))
            }
            Some(Miss::WrongArity(def)) => {
                let wanted = usize::from(c[def].arity);
                let number = if wanted == 0 {
                    32045
                } else if wanted > search.arity {
                    32042
                } else {
                    32043
                };
                (number, format!("'{}' takes {wanted} type arguments", c.full_name(def)))
            }
        };
        self.error(number, search.span, message);
        true
    }

    /// Advice for a name that was not found: the namespace that has a type of that name.
    pub(super) fn import_advice(&self, name: Name) -> Option<String> {
        let namespace =
            self.c.namespaces_with_type(name, CASE).into_iter().find(|&found| found != NamespaceId::GLOBAL)?;
        Some(format!("add 'Imports {}'", self.c.namespace_name(namespace)))
    }

    /// The accessible extension methods of that name, grouped by scope from the nearest outwards.
    pub(super) fn extension_methods(&self, name: Name) -> Vec<Vec<Member>> {
        let c = self.c;
        let container = |target: &Qualifier| match *target {
            Qualifier::Namespace(namespace) => Some(Container::Namespace(namespace)),
            Qualifier::Type(ty) => c.def_of(ty).map(Container::Type),
        };
        let types = std::iter::successors(self.scope.def, |&inner| c[inner].enclosing()).map(Container::Type);
        let namespaces = std::iter::successors(Some(self.scope.namespace), |&inner| c.parent_namespace(inner));
        let enclosing = types.chain(namespaces.map(Container::Namespace)).map(|container| vec![container]);
        let imported = self.imports().map(|imports| imports.targets.iter().filter_map(container).collect());
        let methods_of = |level: Vec<Container>| {
            let methods = level.into_iter().flat_map(|container| c.extension_methods(container, name, CASE));
            let accessible =
                methods.filter(|method| c.is_accessible(MemberId::Method(method.def), self.scope.def, None));
            accessible.map(Member::Method).collect::<Vec<_>>()
        };
        enclosing.chain(imported).map(methods_of).filter(|methods| !methods.is_empty()).collect()
    }
}
