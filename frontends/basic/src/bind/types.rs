//! Type syntax to types.

use ferrule_basic_syntax::ast;
use ferrule_core::*;

use super::Binder;
use super::namespaces::{Found, Qualifier, Search};
use crate::{CASE, DIALECT, primitive_type};

impl Binder<'_> {
    pub fn resolve_type(&mut self, syntax: &ast::Type) -> Type {
        let span = self.at(syntax.span);
        match self.resolve_type_or_module(syntax) {
            Type::VOID => self.fail(31422, span, "'System.Void' can be used only in 'GetType'").ty,
            ty if self.c.def_of(ty).is_some_and(|def| self.is_source_module(def)) => {
                self.fail(30371, span, format!("the module '{}' cannot be used as a type", self.show(ty))).ty
            }
            ty => ty,
        }
    }

    fn is_source_module(&self, def: TypeDefId) -> bool {
        self.c[def].flags.contains(TypeFlags::MODULE)
    }

    /// Resolves the operand of `GetType`, which may be a module, `Void` or an open generic type.
    pub(super) fn resolve_type_or_module(&mut self, syntax: &ast::Type) -> Type {
        let span = self.at(syntax.span);
        match &syntax.kind {
            ast::TypeKind::Primitive(primitive) => primitive_type(*primitive),
            ast::TypeKind::Named(path) => self.resolve_type_path(path.global, &path.segments, span),
            ast::TypeKind::Array(element, ranks) => {
                let element = self.resolve_type(element);
                self.array_type(element, ranks, span)
            }
            ast::TypeKind::Nullable(underlying) => {
                let underlying = self.resolve_type(underlying);
                self.nullable_type(underlying, span)
            }
            ast::TypeKind::Omitted => self.fail(30182, span, "type expected").ty,
        }
    }

    pub(super) fn array_type(&mut self, element: Type, ranks: &[u32], span: Span) -> Type {
        if ranks.iter().any(|&rank| rank > 32) {
            return self.fail(30052, span, "an array can have at most 32 dimensions").ty;
        }
        if !ranks.is_empty() && self.is_unbound(element) {
            return self.fail(32095, span, "an array needs the type arguments of its elements").ty;
        }
        if !ranks.is_empty() && self.c.is_restricted(element) {
            return self.fail(31396, span, format!("'{}' cannot be the element of an array", self.show(element))).ty;
        }
        ranks.iter().rev().fold(element, |ty, &rank| if ty == Type::ERROR { ty } else { self.c.array(ty, rank as u8) })
    }

    pub(super) fn nullable_type(&mut self, underlying: Type, span: Span) -> Type {
        let c = self.c;
        // The constraints of a type parameter are known only once members are declared; the core checks signatures.
        let is_undecided = c.is_type_param(underlying) && self.method.is_none();
        match underlying {
            Type::ERROR => Type::ERROR,
            _ if is_undecided || c.is_value_type(underlying) && !c.is_nullable(underlying) => c.nullable(underlying),
            _ => {
                self.fail(
                    33101,
                    span,
                    format!("'{}' cannot be nullable, as it is not a value type", self.show(underlying)),
                )
                .ty
            }
        }
    }

    pub fn resolve_type_path(&mut self, global: bool, segments: &[ast::Segment], span: Span) -> Type {
        match self.resolve_path(global, segments, span) {
            Qualifier::Type(ty) => ty,
            Qualifier::Namespace(_) => self.fail(30182, span, "a type is expected here, but this is a namespace").ty,
        }
    }

    pub(super) fn resolve_path(&mut self, global: bool, segments: &[ast::Segment], span: Span) -> Qualifier {
        let mut qualifier = global.then_some(Qualifier::Namespace(NamespaceId::GLOBAL));
        for segment in segments {
            let mut search = self.search(segment, false);
            qualifier = Some(match self.find_type(qualifier, &mut search) {
                Some(found) => self.complete(found, segment),
                None => return Qualifier::Type(self.undefined_type(&search, span)),
            });
        }
        qualifier.unwrap_or(Qualifier::Type(Type::ERROR))
    }

    pub(super) fn find_type(&mut self, qualifier: Option<Qualifier>, search: &mut Search) -> Option<Found> {
        match qualifier {
            None => {
                self.find_in_enclosing_types(search).map(|found| found.0).or_else(|| self.find_outside_types(search))
            }
            Some(Qualifier::Type(Type::ERROR)) => Some(Found::Qualifier(Qualifier::Type(Type::ERROR))),
            Some(Qualifier::Type(ty)) => self.find_in_type(ty, None, search),
            Some(Qualifier::Namespace(namespace)) => self.find_in_namespace(namespace, search),
        }
    }

    pub(super) fn undefined_type(&mut self, search: &Search, span: Span) -> Type {
        if !self.report_left_out(search) && !self.report_miss(search) {
            self.error(30002, span, format!("type '{}' is not defined", self.c.text(search.name)));
            self.help(|binder| binder.import_advice(search.name));
        }
        Type::ERROR
    }

    /// Looks among type parameters and members, from the innermost type outwards. Also gives the type that has it.
    pub(super) fn find_in_enclosing_types(&mut self, search: &mut Search) -> Option<(Found, TypeDefId)> {
        let (c, name, is_plain) = (self.c, search.name, search.arity == 0);
        let among = |params: &[GenericParamId]| {
            let param = params.iter().find(|&&param| is_plain && c[param].name.matches(name, CASE))?;
            Some(Found::Qualifier(Qualifier::Type(c.param_type(*param))))
        };
        if let Some(found) = among(&self.method_generics) {
            return Some((found, self.scope.def?));
        }
        std::iter::successors(self.scope.def, |&inner| c[inner].enclosing()).find_map(|def| {
            Some((
                among(c[def].own_generic_params()).or_else(|| self.find_in_type(c.self_type(def), None, search))?,
                def,
            ))
        })
    }

    /// Applies a segment's type arguments to the namespace or type that it names.
    pub(super) fn complete(&mut self, found: Found, segment: &ast::Segment) -> Qualifier {
        let (c, span) = (self.c, self.at(segment.name.span));
        let (def, outer) = match found {
            Found::Qualifier(qualifier) => return qualifier,
            Found::Definition(def, outer) => (def, outer),
            Found::Members(_) => unreachable!("callers take members first, or do not search for them"),
        };
        if self.file.role == crate::program::Role::User && c[def].kind == TypeDefKind::Enum {
            self.program.usage.note_type(c, def);
        }
        self.check_no_type_character(segment.name);
        self.check_use(AttributeOwner::Type(def), span);
        let is_omitted = |argument: &ast::Type| matches!(argument.kind, ast::TypeKind::Omitted);
        let is_in_open_type = outer.is_some_and(|outer| self.is_unbound(outer));
        if is_in_open_type
            || self.frame.allows_open_types && c[def].arity > 0 && segment.type_arguments.iter().all(is_omitted)
        {
            return Qualifier::Type(c.named(def, &[]));
        }
        let arguments = self.type_arguments(segment);
        let ty = match outer {
            _ if arguments.contains(&Type::ERROR) => Type::ERROR,
            Some(outer) => c.nested_type(outer, def, &arguments),
            None => c.named(def, &arguments),
        };
        if self.method.is_some() && !arguments.is_empty() {
            self.diagnostics.extend(c.report_constraints(&DIALECT, ty, span));
        }
        Qualifier::Type(ty)
    }

    pub fn check_no_type_character(&mut self, name: ast::Ident) {
        if name.type_character.is_some() {
            self.error(30468, self.at(name.span), "the name of a type cannot have a type character");
        }
    }

    fn is_unbound(&self, ty: Type) -> bool {
        self.c.def_of(ty).is_some_and(|def| !self.c[def].generic_params.is_empty() && self.c.type_args(ty).is_empty())
    }

    pub(super) fn type_arguments(&mut self, segment: &ast::Segment) -> Vec<Type> {
        let allowed = std::mem::take(&mut self.frame.allows_open_types);
        let arguments = segment.type_arguments.iter().map(|argument| self.resolve_type(argument)).collect();
        self.frame.allows_open_types = allowed;
        arguments
    }

    /// The type that a name's type character or `As` clause gives. `strict_number` is the error if it has neither.
    pub fn named_type(&mut self, name: ast::Ident, written: Option<&ast::Type>, strict_number: u32) -> Type {
        match (name.type_character, written) {
            (Some(_), Some(_)) => {
                self.fail(30302, self.at(name.span), "a name with a type character cannot have 'As'").ty
            }
            (Some(primitive), None) => primitive_type(primitive),
            (None, Some(written)) => self.resolve_type(written),
            (None, None) => {
                if self.strict {
                    self.error(strict_number, self.at(name.span), "'Option Strict On' requires an 'As' clause here");
                }
                Type::OBJECT
            }
        }
    }

    /// The type of a variable or parameter, with the `?` and parentheses that follow its name.
    pub fn declared_type(
        &mut self,
        declarator: &ast::Declarator,
        written: Option<&ast::Type>,
        strict_number: u32,
    ) -> Type {
        let span = self.at(declarator.name.span);
        let mut ty = self.named_type(declarator.name, written, strict_number);
        if !declarator.ranks.is_empty() && self.c.is_array(ty) {
            return self.fail(31087, span, "array parentheses cannot follow both a name and its type").ty;
        }
        if declarator.nullable && (self.c.is_nullable(ty) || written.is_none() && ty == Type::OBJECT) {
            let number = if written.is_none() { 33112 } else { 33100 };
            return self.fail(number, span, "a name with '?' needs a type that is not yet nullable").ty;
        } else if declarator.nullable {
            ty = self.nullable_type(ty, span);
        }
        self.array_type(ty, &declarator.ranks, span)
    }

    /// Checks how the names, bounds and initial value of one `As` clause go together.
    pub fn check_variables(&mut self, group: &ast::Variables) {
        for declarator in &group.names {
            let (number, message) = match (&group.typing.value, group.typing.as_new) {
                (Some(_), true) if !declarator.ranks.is_empty() => (30053, "an array cannot be declared with 'As New'"),
                (Some(_), false) if !declarator.bounds.is_empty() => {
                    (30672, "an array with bounds cannot have an initial value")
                }
                (Some(_), false) if group.names.len() > 1 => (30671, "several variables cannot share an initial value"),
                _ => continue,
            };
            self.error(number, self.at(declarator.name.span), message);
        }
    }
}
