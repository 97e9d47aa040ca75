//! What names mean: types, locals, and the members of classes, modules and namespaces.

use super::calls::Group;
use super::*;
use crate::syntax::ast::TypeExpr;
use crate::{KEYWORD_TYPES, solver};

impl<'a> Binder<'a> {
    /// The file's module, its namespace and those around that, and then what it opens.
    pub(super) fn scopes(&self) -> &'a [Container] {
        let (c, file) = (self.c, &self.program.files[self.class.file]);
        file.scopes.get_or_init(|| {
            let namespaces = std::iter::successors(Some(file.namespace), |&inner| c.parent_namespace(inner));
            let mut scopes: Vec<_> =
                file.module.map(Container::Type).into_iter().chain(namespaces.map(Container::Namespace)).collect();
            for path in &file.opens {
                let follow = |&start: &Container| {
                    path.iter().try_fold(start, |scope, part| self.child(scope, part.name, Some(0)))
                };
                let (opened, span) = (scopes.iter().find_map(follow), path[0].span.to(path[path.len() - 1].span));
                c.report_all(
                    opened.is_none().then(|| Mistake::UnknownName.at(span, "There is no such namespace or type")),
                );
                scopes.extend(opened);
            }
            scopes
        })
    }

    /// The accessible type, or else the namespace, directly in a scope.
    pub(super) fn child(&self, scope: Container, name: Name, arity: Option<usize>) -> Option<Container> {
        let c = self.c;
        let suits = |&def: &TypeDefId| {
            arity.is_none_or(|arity| arity == c[def].arity.into()) && c.is_type_accessible(def, Some(self.class.def))
        };
        c.types_named(scope, name, Case::Sensitive).into_iter().find(suits).map(Container::Type).or(match scope {
            Container::Namespace(parent) => c.child_namespace(parent, name, Case::Sensitive).map(Container::Namespace),
            Container::Type(_) => None,
        })
    }

    pub fn ty(&mut self, written: &TypeExpr) -> Type {
        let c = self.c;
        match written {
            TypeExpr::Known(ty) => *ty,
            TypeExpr::Variable(variable) => self.type_variable(*variable),
            TypeExpr::Array(element, span) => c.array(self.value_type(element, *span), 1),
            TypeExpr::Tuple(parts, _) if parts.is_empty() => Type::VOID,
            TypeExpr::Tuple(parts, span) => {
                let parts = self.types(parts);
                self.system_type("Tuple", &parts, *span)
            }
            TypeExpr::Function(params, result, span) => {
                let (params, result) = (self.types(params), self.ty(result));
                self.function_type(&params, result, *span)
            }
            TypeExpr::Named(path, arguments) => {
                let mut found = None;
                for (position, &part) in path.iter().enumerate() {
                    let arguments = if position + 1 == path.len() { self.types(arguments) } else { Vec::new() };
                    let outer = match found {
                        Some(Operand::Scope(scope, ty, _)) => Some((scope, ty)),
                        Some(_) => return Type::ERROR,
                        None => None,
                    };
                    found = Some(self.scope_named(outer, part, &arguments));
                }
                match found {
                    Some(Operand::Scope(Container::Type(_), ty, _)) => ty,
                    Some(Operand::Scope(.., span)) => self.error(Mistake::Misuse, span, "A namespace is not a type").ty,
                    _ => Type::ERROR,
                }
            }
        }
    }

    fn types(&mut self, written: &[TypeExpr]) -> Vec<Type> {
        written.iter().map(|ty| self.ty(ty)).collect()
    }

    /// A type that has values, for whatever is at `span`.
    pub(super) fn value_type(&mut self, written: &TypeExpr, span: Span) -> Type {
        match self.ty(written) {
            ty if ty == Type::VOID || self.c.is_static_class(ty) => {
                self.error(Mistake::Misuse, span, format!("Nothing can be stored as '{}'", self.show(ty))).ty
            }
            ty => ty,
        }
    }

    fn type_variable(&mut self, Ident { name, span }: Ident) -> Type {
        let c = self.c;
        if let Some(&known) = self.type_variables.iter().find(|&&variable| c[variable].name == name) {
            return c.param_type(known);
        } else if !self.declares_variables {
            return self
                .error(Mistake::UnknownName, span, format!("There is no type variable {} here", c.text(name)))
                .ty;
        }
        let variable =
            solver::variable(c, name, self.type_variables.len() - self.class.syntax.variables.len(), true, span);
        self.type_variables.push(variable);
        c.param_type(variable)
    }

    pub(super) fn function_type(&mut self, params: &[Type], result: Type, span: Span) -> Type {
        match result {
            Type::VOID => self.system_type("Action", params, span),
            _ => self.system_type("Func", &[params, &[result]].concat(), span),
        }
    }

    pub(super) fn system_type(&mut self, name: &str, arguments: &[Type], span: Span) -> Type {
        // The eighth part of a `Tuple` must be another tuple.
        match self.c.well_known_type("System", name, arguments.len()).filter(|_| name != "Tuple" || arguments.len() < 8)
        {
            Some(def) => self.checked(self.c.named(def, arguments), span),
            None => self.error(Mistake::Misuse, span, format!("There is no '{name}' of {} parts", arguments.len())).ty,
        }
    }

    fn checked(&mut self, ty: Type, span: Span) -> Type {
        let failures = self.c.report_constraints(&DIALECT, ty, span);
        self.diagnostics.extend(failures);
        ty
    }

    /// A type or a namespace, in `outer` or else in the file's scopes.
    fn scope_named(&mut self, outer: Option<(Container, Type)>, name: Ident, arguments: &[Type]) -> Operand<'a> {
        let (c, text) = (self.c, self.c.text(name.name));
        let scopes = outer.as_ref().map_or(self.scopes(), |(scope, _)| std::slice::from_ref(scope));
        let keyword = KEYWORD_TYPES.iter().find(|entry| entry.0 == text && outer.is_none() && arguments.is_empty());
        let found = keyword.and_then(|entry| c.def_of(entry.1)).map(Container::Type);
        match found.or_else(|| scopes.iter().find_map(|&scope| self.child(scope, name.name, Some(arguments.len())))) {
            Some(scope @ Container::Type(def)) => {
                let ty = c.nested_type(outer.map_or(Type::ERROR, |outer| outer.1), def, arguments);
                Operand::Scope(scope, self.checked(ty, name.span), name.span)
            }
            Some(namespace) => Operand::Scope(namespace, Type::ERROR, name.span),
            None => {
                let error = self.error(Mistake::UnknownName, name.span, format!("'{text}' is not defined"));
                self.help((!self.is_trial).then(|| self.suggestion(scopes, name.name)).flatten());
                Operand::Value(error)
            }
        }
    }

    fn suggestion(&self, scopes: &[Container], name: Name) -> Option<String> {
        let c = self.c;
        if let Some(Container::Type(def)) = scopes.iter().find_map(|&scope| self.child(scope, name, None)) {
            return Some(format!("it is written '{}'", self.show(c.self_type(def))));
        } else if let Some(&namespace) = c.namespaces_with_type(name, Case::Sensitive).first() {
            return Some(format!("add 'open {}'", c.namespace_name(namespace)));
        }
        let mut names: Vec<_> = self.locals.iter().map(|&local| c.text(self.variables[local].name)).collect();
        for &scope in scopes.iter().chain([&Container::Type(self.class.def)]) {
            names.extend(c.types_in(scope).into_iter().map(|def| c.text(c[def].name)));
            if let Container::Type(def) = scope {
                names.extend(c.members(def).iter().map(|&member| c.text(c.header(member).name)));
            }
        }
        did_you_mean(c.text(name), names)
    }

    pub(super) fn name(&mut self, name: Ident, arguments: &[TypeExpr]) -> Operand<'a> {
        let (c, arguments) = (self.c, self.types(arguments));
        if let Some(&local) = self.locals.iter().rfind(|&&local| self.variables[local].name == name.name) {
            return Operand::Value(self.variables.expr(local, name.span));
        }
        let opened =
            self.scopes().iter().filter_map(|scope| if let Container::Type(def) = scope { Some(*def) } else { None });
        for def in std::iter::once(self.class.def).chain(opened) {
            let this = (def == self.class.def && self.has_this).then(|| Expr::this(c.self_type(def), name.span));
            let mut members = self.lookup(c.self_type(def), name.name, None);
            members.retain(|member| this.is_some() || c.header(member.id()).flags.is_static());
            if members.iter().any(|member| this.is_some() || member.owner() != Type::OBJECT) {
                return self.select(Group { type_args: arguments, ..Group::new(this, members, name) });
            }
        }
        self.scope_named(None, name, &arguments)
    }

    /// `target.name`
    pub(super) fn member(&mut self, target: &'a ast::Expr, name: Ident, arguments: &[TypeExpr]) -> Operand<'a> {
        let (c, type_args, is_virtual) = (self.c, self.types(arguments), !matches!(target.kind, ast::Kind::Base));
        let operand =
            if is_virtual { self.operand(target, Goal::default()) } else { Operand::Value(self.this(target.span)) };
        let (receiver, ty) = match operand {
            Operand::Scope(scope, ty, _) if ty == Type::ERROR || self.lookup(ty, name.name, None).is_empty() => {
                return self.scope_named(Some((scope, ty)), name, &type_args);
            }
            Operand::Scope(_, ty, _) => (None, ty),
            operand => {
                let value = self.value(operand, Goal::default());
                let value = self.storable(value);
                let ty = if is_virtual { value.ty } else { c.base_type(value.ty).unwrap_or(Type::ERROR) };
                (Some(value), ty)
            }
        };
        let mut members = self.lookup(ty, name.name, Some(ty).filter(|_| is_virtual));
        members.retain(|member| c.header(member.id()).flags.is_static() == receiver.is_none());
        if c.base_chain(ty).any(|base| base == Type::ERROR) && members.is_empty() {
            return Operand::Value(Expr::error(name.span));
        } else if members.is_empty() && (receiver.is_none() || self.extensions(name.name).is_empty()) {
            let (text, kind) = (c.text(name.name), if receiver.is_some() { "accessible" } else { "static" });
            let error = self.error(
                Mistake::UnknownName,
                name.span,
                format!("Type '{}' has no {kind} member '{text}'", self.show(ty)),
            );
            let generic =
                c.is_type_param(ty).then(|| "a member cannot tell what type a parameter has, so write that".into());
            self.help(generic.or_else(|| did_you_mean(text, c.member_names(ty))));
            return Operand::Value(error);
        }
        self.select(Group { type_args, is_virtual, ..Group::new(receiver, members, name) })
    }

    pub(super) fn this(&mut self, span: Span) -> Expr {
        match self.has_this {
            true => Expr::this(self.c.self_type(self.class.def), span),
            false => self.error(Mistake::Misuse, span, "There is no object here"),
        }
    }

    pub(super) fn lookup(&mut self, ty: Type, name: Name, through: Option<Type>) -> Vec<Member> {
        let options = LookupOptions { through, ..LookupOptions::new(Case::Sensitive, Some(self.class.def)) };
        let members = self.c.lookup_members(ty, name, &options).members;
        self.needs.extend(members.iter().filter_map(|member| self.program.pending.get(&member.id())));
        members
    }

    pub(super) fn extensions(&self, name: Name) -> Vec<Member> {
        let methods = self.scopes().iter().flat_map(|&scope| self.c.extension_methods(scope, name, Case::Sensitive));
        let members = methods.map(Member::Method);
        members.filter(|member| self.c.is_accessible(member.id(), Some(self.class.def), None)).collect()
    }

    /// Reads a field or a property at once. Methods wait for their arguments.
    fn select(&mut self, group: Group) -> Operand<'a> {
        let (c, span) = (self.c, group.name.span);
        let is_too_early = |field: FieldId| {
            self.initializing
                .is_some_and(|now| c[now].owner == c[field].owner && c[now].span.start <= c[field].span.start)
        };
        Operand::Value(match group.members.first().copied() {
            Some(Member::Field(field)) if is_too_early(field.def) => {
                self.error(Mistake::Misuse, span, format!("'{}' has no value yet", c.text(group.name.name)))
            }
            Some(Member::Field(field)) => {
                c.field_access(group.receiver.filter(|_| !c[field.def].flags.is_static()), field, span)
            }
            Some(member @ (Member::Property(_) | Member::Event(_))) if c.params_of(member).is_empty() => {
                self.use_member(group, member, Arguments::default(), span)
            }
            _ if group.case(c).is_some_and(|case| c[case.def].generic_params.is_empty()) => {
                self.call(group, Vec::new(), Goal::default(), span)
            }
            _ => return Operand::Methods(group),
        })
    }
}

fn did_you_mean(written: &str, names: Vec<&str>) -> Option<String> {
    closest_name(written, names).map(|name| format!("did you mean '{name}'?"))
}
