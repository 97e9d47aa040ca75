//! Names in a list of namespaces and types, where the first that has a name wins and letter case counts.

use crate::*;

/// Where the code of one type looks names up.
pub struct Scopes<'a> {
    c: &'a Compilation<'a>,
    within: TypeDefId,
    containers: Vec<Container>,
}

impl<'a> Scopes<'a> {
    /// Starts with a module, if there is one, and the namespaces around `within`.
    pub fn new(c: &'a Compilation<'a>, within: TypeDefId, module: Option<TypeDefId>) -> Scopes<'a> {
        let around = |scope: &Container| match *scope {
            Container::Type(def) => Some(c[def].container),
            Container::Namespace(inner) => c.parent_namespace(inner).map(Container::Namespace),
        };
        let enclosing = std::iter::successors(Some(c[within].container), around);
        Scopes { c, within, containers: module.map(Container::Type).into_iter().chain(enclosing).collect() }
    }

    /// Adds the namespace or the type that a dotted name means. Says whether there is one.
    pub fn open(&mut self, path: impl Iterator<Item = Name> + Clone) -> bool {
        let follow =
            |start: &Container| path.clone().try_fold(*start, |scope, part| self.find(Some(scope), part, Some(0)));
        let opened = self.containers.iter().find_map(follow);
        self.containers.extend(opened);
        opened.is_some()
    }

    /// The accessible type, or else the namespace, that a name means in `outer` or, without that, in these scopes.
    pub fn find(&self, outer: Option<Container>, name: Name, arity: Option<usize>) -> Option<Container> {
        let c = self.c;
        let suits = |&def: &TypeDefId| {
            arity.is_none_or(|it| it == c[def].arity.into()) && c.is_type_accessible(def, Some(self.within))
        };
        self.or_all(&outer).iter().find_map(|&scope| {
            c.types_named(scope, name, Case::Sensitive).into_iter().find(suits).map(Container::Type).or(match scope {
                Container::Namespace(parent) => {
                    c.child_namespace(parent, name, Case::Sensitive).map(Container::Namespace)
                }
                Container::Type(_) => None,
            })
        })
    }

    fn or_all<'s>(&'s self, outer: &'s Option<Container>) -> &'s [Container] {
        if outer.is_some() { outer.as_slice() } else { &self.containers }
    }

    /// The types whose members need no qualifier, nearest first.
    pub fn types(&self) -> Vec<TypeDefId> {
        let opened =
            self.containers.iter().filter_map(|scope| if let Container::Type(def) = scope { Some(*def) } else { None });
        std::iter::once(self.within).chain(opened).collect()
    }

    /// How to look members up from here, on a receiver of type `through`.
    pub fn options(&self, through: Option<Type>) -> LookupOptions {
        LookupOptions { through, ..LookupOptions::new(Case::Sensitive, Some(self.within)) }
    }

    /// The accessible extension methods of that name.
    pub fn extensions(&self, name: Name) -> Vec<Member> {
        let methods = self.containers.iter().flat_map(|&scope| self.c.extension_methods(scope, name, Case::Sensitive));
        methods.map(Member::Method).filter(|it| self.c.is_accessible(it.id(), Some(self.within), None)).collect()
    }

    /// The name that one which was not found is likely a misspelling of.
    pub fn closest(&self, outer: Option<Container>, name: Name, locals: impl Iterator<Item = Name>) -> Option<&'a str> {
        let c = self.c;
        let types = self.or_all(&outer).iter().flat_map(|&scope| c.types_in(scope)).map(|def| c[def].name);
        let owners = match outer {
            Some(Container::Type(def)) => vec![def],
            Some(Container::Namespace(_)) => Vec::new(),
            None => self.types(),
        };
        let members = owners.into_iter().flat_map(|def| c.member_names(c.self_type(def)));
        closest_name(c.text(name), types.chain(locals).map(|name| c.text(name)).chain(members))
    }
}
