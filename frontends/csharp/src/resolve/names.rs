//! Lookup of simple and qualified names: "Namespace and type names" in ECMA-334.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind, SimpleName};

use super::{NamespaceOrType, Resolver};

/// The closest that a failed lookup came.
#[derive(Clone, Copy, Default)]
pub enum Miss {
    #[default]
    Nothing,
    WrongArity(TypeDefId),
    Inaccessible(TypeDefId),
}

impl Resolver<'_> {
    pub fn simple_name(&mut self, name: &SimpleName) -> Result<NamespaceOrType, Miss> {
        let key = self.c.name(name.ident.text);
        let mut miss = Miss::Nothing;
        if let Some(ty) = self.type_parameter(&self.method_type_params, name, key) {
            return Ok(NamespaceOrType::Type(ty));
        }
        for def in self.enclosing_types() {
            if let Some(ty) = self.type_parameter(self.c[def].own_generic_params(), name, key) {
                return Ok(NamespaceOrType::Type(ty));
            }
            if !(self.is_in_base_list && self.site.owner == Some(def))
                && let Some(ty) = self.nested_type(self.c.self_type(def), name, key, &mut miss)
            {
                return Ok(NamespaceOrType::Type(ty));
            }
        }
        self.enclosing_scopes().find_map(|scope| self.in_scope(scope, name, key, &mut miss)).ok_or(miss)
    }

    pub fn type_parameter(&self, declared: &[GenericParamId], name: &SimpleName, key: Name) -> Option<Type> {
        let found = declared.iter().rfind(|&&param| self.c[param].name == key && name.type_arguments.is_empty());
        found.map(|&param| self.c.param_type(param))
    }

    pub fn nested_type(&mut self, owner: Type, name: &SimpleName, key: Name, miss: &mut Miss) -> Option<Type> {
        let (found, declaring) =
            self.c.lookup_nested_type(owner, key, name.type_arguments.len(), Case::Sensitive, self.site.owner);
        self.accept(found, Some(declaring), name, miss)
    }

    /// Looks in one enclosing namespace declaration: its namespace, then its `using` directives.
    pub fn in_scope(&mut self, scope: usize, name: &SimpleName, key: Name, miss: &mut Miss) -> Option<NamespaceOrType> {
        let member = self.in_namespace(self.program.scopes[scope].namespace, name, key, miss);
        let alias = if name.type_arguments.is_empty() { self.alias(scope, name.ident.text) } else { None };
        if member.is_some() && alias.is_some() && member != alias {
            error!(
                self,
                576,
                name.ident.span,
                "This namespace has a definition that conflicts with the alias '{}'",
                name.ident.text
            );
        }
        member.or(alias).or_else(|| self.imported_type(scope, name, key, miss).map(NamespaceOrType::Type))
    }

    fn in_namespace(
        &mut self,
        namespace: NamespaceId,
        name: &SimpleName,
        key: Name,
        miss: &mut Miss,
    ) -> Option<NamespaceOrType> {
        let c = self.c;
        let found = c.lookup_type(namespace, key, name.type_arguments.len(), Case::Sensitive);
        let is_in_source = matches!(found, TypeLookup::Found(def) if matches!(c[def].origin, Origin::Source { .. }));
        if name.type_arguments.is_empty()
            && !is_in_source
            && let Some(child) = c.child_namespace(namespace, key, Case::Sensitive)
        {
            return Some(NamespaceOrType::Namespace(child));
        }
        self.accept(found, None, name, miss).map(NamespaceOrType::Type)
    }

    fn imported_type(&mut self, scope: usize, name: &SimpleName, key: Name, miss: &mut Miss) -> Option<Type> {
        let (opened, mut found) = (self.opened(scope), None);
        let namespaces = opened.namespaces_naming(self.c, key);
        let types = opened.types.iter().copied().map(NamespaceOrType::Type);
        for target in namespaces.iter().copied().map(NamespaceOrType::Namespace).chain(types) {
            let candidate = match target {
                NamespaceOrType::Namespace(namespace) => {
                    let lookup = self.c.lookup_type(namespace, key, name.type_arguments.len(), Case::Sensitive);
                    self.accept(lookup, None, name, miss)
                }
                NamespaceOrType::Type(ty) => self.nested_type(ty, name, key, miss),
            };
            if let (Some(first), Some(second)) = (found, candidate)
                && first != second
            {
                let [first, second] =
                    [first, second].map(|ty| self.c.def_of(ty).map_or_else(String::new, |def| self.c.full_name(def)));
                let written = name.ident.text;
                return Some(error!(
                    self,
                    104, name.ident.span, "'{written}' is an ambiguous reference between '{first}' and '{second}'"
                ));
            }
            found = found.or(candidate);
        }
        found
    }

    /// Gives a definition that was found its type arguments, or notes a near miss.
    fn accept(&mut self, lookup: TypeLookup, outer: Option<Type>, name: &SimpleName, miss: &mut Miss) -> Option<Type> {
        let span = name.ident.span;
        match lookup {
            TypeLookup::Found(def) => {
                let arguments = self.type_arguments(name);
                if arguments.contains(&Type::ERROR) {
                    return Some(Type::ERROR);
                }
                let ty = outer
                    .map_or_else(|| self.c.named(def, &arguments), |outer| self.c.nested_type(outer, def, &arguments));
                return Some(self.checked_use(ty, span));
            }
            TypeLookup::Ambiguous(first, second) if outer.is_some() => {
                return Some(error!(
                    self,
                    104,
                    span,
                    "Ambiguity between '{}' and '{}'",
                    self.show_def(first),
                    self.show_def(second)
                ));
            }
            TypeLookup::Ambiguous(first, _) => {
                return Some(error!(
                    self,
                    433,
                    span,
                    "The type '{}' exists in more than one referenced assembly",
                    self.show_def(first)
                ));
            }
            TypeLookup::Inaccessible(def) if !matches!(miss, Miss::Inaccessible(_)) => *miss = Miss::Inaccessible(def),
            TypeLookup::WrongArity(def) if matches!(miss, Miss::Nothing) => *miss = Miss::WrongArity(def),
            _ => {}
        }
        None
    }

    pub fn member_of(&mut self, left: NamespaceOrType, name: &SimpleName) -> NamespaceOrType {
        let (key, written, span) = (self.c.name(name.ident.text), name.ident.text, name.ident.span);
        let mut miss = Miss::Nothing;
        let found = match left {
            NamespaceOrType::ERROR => Some(left),
            NamespaceOrType::Namespace(namespace) => self.in_namespace(namespace, name, key, &mut miss),
            NamespaceOrType::Type(ty) if self.c.is_type_param(ty) => {
                let shown = self.show(ty);
                Some(NamespaceOrType::Type(error!(
                    self,
                    704, span, "Cannot do member lookup in '{shown}' because it is a type parameter"
                )))
            }
            NamespaceOrType::Type(ty) => self.nested_type(ty, name, key, &mut miss).map(NamespaceOrType::Type),
        };
        if let Some(found) = found {
            return found;
        }
        NamespaceOrType::Type(match left {
            _ if self.report_miss(name, miss) => Type::ERROR,
            NamespaceOrType::Namespace(NamespaceId::GLOBAL) => {
                error!(
                    self,
                    400, span, "The type or namespace name '{written}' could not be found in the global namespace"
                )
            }
            NamespaceOrType::Namespace(namespace) => {
                let namespace = self.c.namespace_name(namespace);
                error!(
                    self,
                    234, span, "The type or namespace name '{written}' does not exist in the namespace '{namespace}'"
                )
            }
            NamespaceOrType::Type(ty) => {
                error!(self, 426, span, "The type name '{written}' does not exist in the type '{}'", self.show(ty))
            }
        })
    }

    /// Reports a near miss, and says whether there was one.
    pub fn report_miss(&mut self, name: &SimpleName, miss: Miss) -> bool {
        let span = name.ident.span;
        match miss {
            Miss::Nothing => return false,
            Miss::Inaccessible(def) => {
                error!(self, 122, span, "'{}' is inaccessible due to its protection level", self.show_def(def))
            }
            Miss::WrongArity(def) => match (self.show_def(def), self.c[def].arity) {
                (shown, 0) => {
                    error!(self, 308, span, "The non-generic type '{shown}' cannot be used with type arguments")
                }
                (shown, arity) => {
                    error!(self, 305, span, "Using the generic type '{shown}' requires {arity} type arguments")
                }
            },
        };
        true
    }

    pub fn report_missing_type(&mut self, name: &SimpleName, miss: Miss) -> NamespaceOrType {
        let ast::Ident { text, span } = name.ident;
        if text == "dynamic" {
            self.unsupported(span, "'dynamic' is");
        } else if text == "var" {
            error!(self, 825, span, "The contextual keyword 'var' may only appear within a local variable declaration");
        } else if !self.report_miss(name, miss) {
            error!(self, 246, span, "The type or namespace name '{text}' could not be found");
            self.help(|names| names.advice_on_type(text));
        }
        NamespaceOrType::ERROR
    }

    /// The missing `using`, or a type in scope with a similar name.
    pub fn advice_on_type(&self, written: &str) -> Option<String> {
        let c = self.c;
        let homes = c.namespaces_with_type(c.name(written), Case::Sensitive);
        if let Some(home) =
            homes.into_iter().map(|namespace| c.namespace_name(namespace)).filter(|name| !name.is_empty()).min()
        {
            return Some(format!("add `using {home};`"));
        }
        let namespaces = self.enclosing_scopes().flat_map(|scope| {
            self.opened(scope).into_owned().namespaces.into_iter().chain([self.program.scopes[scope].namespace])
        });
        let types = namespaces.flat_map(|namespace| c.types_in(Container::Namespace(namespace)));
        closest_name(written, types.map(|def| c.text(c[def].name))).map(|name| format!("did you mean `{name}`?"))
    }

    /// Whether `syntax` is the contextual keyword `var`, which it is unless a type has that name.
    pub fn is_var(&mut self, syntax: ast::Type) -> bool {
        matches!(&syntax.kind, ExprKind::Name(name) if name.ident.text == "var" && name.type_arguments.is_empty()
            && !matches!(self.simple_name(name), Ok(NamespaceOrType::Type(_))))
    }

    /// Binds without reporting anything; `None` if there was something to report.
    pub fn attempt<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (mark, was_attempt) = (self.diagnostics.len(), std::mem::replace(&mut self.is_attempt, true));
        let result = bind(self);
        self.is_attempt = was_attempt;
        let has_errors = self.diagnostics.drain(mark..).any(|diagnostic| diagnostic.is_error());
        (!has_errors).then_some(result)
    }
}
