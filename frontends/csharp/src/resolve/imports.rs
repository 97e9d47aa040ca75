//! `using` and `extern alias` directives.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{Ident, Using};
use std::sync::atomic::Ordering;

use super::{NamespaceOrType, Resolver};
use crate::program::{Import, Program, Site};

impl<'a> Resolver<'a> {
    /// Innermost first.
    pub fn enclosing_scopes(&self) -> impl Iterator<Item = usize> + use<'a> {
        let scopes = &self.program.scopes;
        std::iter::successors(Some(self.site.scope), |&scope| scopes[scope].parent)
    }

    /// The namespaces of a scope's `using` directives, and the types of its `using static` ones.
    pub fn imported(&self, scope: usize) -> impl Iterator<Item = NamespaceOrType> + use<'a> {
        let (c, program) = (self.c, self.program);
        let imports =
            if self.is_in_import && scope == self.site.scope { &[] } else { &program.scopes[scope].imports[..] };
        let unnamed = imports.iter().filter(|import| alias_name(import).is_none());
        unnamed
            .filter_map(move |import| target(c, program, scope, import))
            .filter(|&found| found != NamespaceOrType::ERROR)
    }

    pub(super) fn alias(&self, scope: usize, name: &str) -> Option<NamespaceOrType> {
        let only_extern = self.is_in_import && scope == self.site.scope;
        let mut imports = self.program.scopes[scope].imports.iter();
        let import = imports.find(|import| {
            alias_name(import).is_some_and(|alias| alias.text == name)
                && (!only_extern || matches!(import.syntax, Using::ExternAlias(_)))
        })?;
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
        let imports = &self.program.scopes[self.site.scope].imports;
        for (index, import) in imports.iter().enumerate() {
            target(self.c, self.program, self.site.scope, import);
            if let Using::Namespace(name) | Using::Static(name) = import.syntax
                && let Some(opened) = import.opened().filter(|&opened| opened != NamespaceOrType::ERROR)
                && imports[..index].iter().any(|earlier| earlier.opened() == Some(opened))
            {
                self.warn(105, name.span, "This using directive appeared previously in this namespace".into());
            }
            if let Some(alias) = alias_name(import)
                && imports[..index].iter().filter_map(alias_name).any(|earlier| earlier.text == alias.text)
            {
                error!(
                    self,
                    1537, alias.span, "The using alias '{}' appeared previously in this namespace", alias.text
                );
            }
        }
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
