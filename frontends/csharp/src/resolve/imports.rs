//! `using` and `extern alias` directives.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{Ident, Using};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use super::{NamespaceOrType, Resolver};
use crate::program::{Import, Program, Site};

/// Up to this many opened namespaces are simply searched in turn.
const MAX_SEARCHED: usize = 64;

/// The namespaces of a scope's `using` directives and the types of its `using static` ones, each once.
#[derive(Clone, Default)]
pub struct Opened {
    pub namespaces: Vec<NamespaceId>,
    pub types: Vec<Type>,
    all: FxHashSet<NamespaceOrType>,
    extending: OnceLock<Vec<NamespaceId>>,
}

impl Opened {
    /// The namespaces that may have a type of that name.
    pub fn namespaces_naming(&self, c: &Compilation, name: Name) -> Cow<'_, [NamespaceId]> {
        if self.namespaces.len() <= MAX_SEARCHED || c.namespaces_naming(name).len() >= self.namespaces.len() {
            return Cow::Borrowed(&self.namespaces);
        }
        let homes = c.namespaces_naming(name).iter().copied();
        Cow::Owned(homes.filter(|&home| self.all.contains(&NamespaceOrType::Namespace(home))).collect())
    }

    /// The extension methods of that name, each once.
    pub fn extension_methods(&self, c: &Compilation, name: Name) -> Vec<Method> {
        let extending =
            self.extending.get_or_init(|| self.namespaces.iter().copied().filter(|&id| c.has_extensions(id)).collect());
        let is_covered = |def: TypeDefId| matches!(c[def].container, Container::Namespace(id) if self.all.contains(&NamespaceOrType::Namespace(id)));
        let types = self.types.iter().filter_map(|&ty| c.def_of(ty)).filter(|&def| !is_covered(def));
        let containers = extending.iter().copied().map(Container::Namespace).chain(types.map(Container::Type));
        containers.flat_map(|container| c.extension_methods(container, name, Case::Sensitive)).collect()
    }
}

impl<'a> Resolver<'a> {
    /// Innermost first.
    pub fn enclosing_scopes(&self) -> impl Iterator<Item = usize> + use<'a> {
        let scopes = &self.program.scopes;
        std::iter::successors(Some(self.site.scope), |&scope| scopes[scope].parent)
    }

    /// What a scope's directives open, but for those that are being resolved.
    pub fn opened(&self, scope: usize) -> Cow<'a, Opened> {
        let own = &self.program.scopes[scope];
        if self.is_in_import && scope == self.site.scope {
            return Cow::Owned(Opened::default());
        }
        if let Some(opened) = own.opened.get() {
            return Cow::Borrowed(opened);
        }
        let (mut opened, mut is_complete) = (Opened::default(), true);
        for import in own.imports.iter().filter(|import| alias_name(import).is_none()) {
            match target(self.c, self.program, scope, import) {
                None => is_complete = false,
                Some(found) if found == NamespaceOrType::ERROR || !opened.all.insert(found) => {}
                Some(NamespaceOrType::Namespace(namespace)) => opened.namespaces.push(namespace),
                Some(NamespaceOrType::Type(ty)) => opened.types.push(ty),
            }
        }
        if is_complete { Cow::Borrowed(own.opened.get_or_init(|| opened)) } else { Cow::Owned(opened) }
    }

    pub(super) fn alias(&self, scope: usize, name: &str) -> Option<NamespaceOrType> {
        let only_extern = self.is_in_import && scope == self.site.scope;
        let own = &self.program.scopes[scope];
        let import = Some(&own.imports[*own.aliases.get(name)?])
            .filter(|import| !only_extern || matches!(import.syntax, Using::ExternAlias(_)))?;
        target(self.c, self.program, scope, import)
    }

    /// What stands before `::`.
    pub(super) fn alias_qualifier(&mut self, alias: Ident) -> NamespaceOrType {
        let Ident { text, span } = alias;
        if text == "global" {
            return NamespaceOrType::Namespace(NamespaceId::GLOBAL);
        }
        NamespaceOrType::Type(match self.enclosing_scopes().find_map(|scope| self.alias(scope, text)) {
            Some(found @ (NamespaceOrType::Namespace(_) | NamespaceOrType::ERROR)) => return found,
            Some(_) => error!(
                self,
                431, span, "Cannot use alias '{text}' with '::' since the alias references a type; use '.'"
            ),
            None => error!(self, 432, span, "Alias '{text}' not found"),
        })
    }

    /// Resolves the directives of the current scope, used or not, so that their faults are reported.
    pub fn check_imports(&mut self) {
        let (own, mut seen) = (&self.program.scopes[self.site.scope], FxHashSet::default());
        for (index, import) in own.imports.iter().enumerate() {
            let found = target(self.c, self.program, self.site.scope, import);
            if let Using::Namespace(name) | Using::Static(name) = import.syntax
                && found.is_some_and(|found| found != NamespaceOrType::ERROR && !seen.insert(found))
            {
                self.warn(105, name.span, "This using directive appeared previously in this namespace".into());
            }
            if let Some(alias) = alias_name(import)
                && own.aliases[alias.text] != index
            {
                error!(
                    self,
                    1537, alias.span, "The using alias '{}' appeared previously in this namespace", alias.text
                );
            }
        }
        self.opened(self.site.scope);
    }

    fn resolve_import(&mut self, using: Using) -> NamespaceOrType {
        NamespaceOrType::Type(match using {
            Using::Alias(_, name) => return self.namespace_or_type(name),
            Using::ExternAlias(Ident { text, span }) => match self.c.alias_namespace(text) {
                Some(namespace) => return NamespaceOrType::Namespace(namespace),
                None => error!(self, 430, span, "The extern alias '{text}' was not specified in a /reference option"),
            },
            Using::Namespace(name) => match self.namespace_or_type(name) {
                found @ (NamespaceOrType::Namespace(_) | NamespaceOrType::ERROR) => return found,
                NamespaceOrType::Type(ty) => {
                    error!(
                        self,
                        138,
                        name.span,
                        "'{}' is a type, not a namespace; consider 'using static' instead",
                        self.show(ty)
                    )
                }
            },
            Using::Static(name) => match self.namespace_or_type(name) {
                NamespaceOrType::Type(ty) => ty,
                NamespaceOrType::Namespace(_) => {
                    error!(self, 7007, name.span, "A 'using static' directive can only be applied to types")
                }
            },
        })
    }
}

fn alias_name<'a>(import: &Import<'a>) -> Option<Ident<'a>> {
    match import.syntax {
        Using::Alias(name, _) | Using::ExternAlias(name) => Some(name),
        Using::Namespace(_) | Using::Static(_) => None,
    }
}

/// `None` while the directive is itself being resolved. All are resolved before binding goes parallel.
fn target(c: &Compilation, program: &Program, scope: usize, import: &Import) -> Option<NamespaceOrType> {
    if import.target.get().is_none() && !import.is_started.swap(true, Ordering::Relaxed) {
        let site = Site { scope, owner: None, is_unsafe: true };
        let mut resolver = Resolver { is_in_import: true, ..Resolver::new(c, program, site) };
        let found = resolver.resolve_import(import.syntax);
        resolver.finish();
        return Some(*import.target.get_or_init(|| found));
    }
    import.target.get().copied()
}
