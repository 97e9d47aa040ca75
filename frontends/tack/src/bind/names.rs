//! What names mean: types, locals, and the members of classes, modules and namespaces.

use super::calls::Group;
use super::*;
use crate::KEYWORD_TYPES;
use crate::syntax::ast::TypeExpr;

impl<'a> Binder<'a> {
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
            TypeExpr::Function(.., span) if self.depth == MAX_DEPTH => {
                self.error(Mistake::TooDeep, *span, "This type is nested too deeply").ty
            }
            TypeExpr::Function(params, result, span) => {
                self.depth += 1;
                let (params, result) = (self.types(params), self.ty(result));
                self.depth -= 1;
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
        let variable = c.type_variable(name, self.type_variables.len() - self.class.syntax.variables.len(), true, span);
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
        let inside = outer.map(|(scope, _)| scope);
        let keyword = KEYWORD_TYPES.iter().find(|entry| entry.0 == text && outer.is_none() && arguments.is_empty());
        let found = keyword.and_then(|entry| c.def_of(entry.1)).map(Container::Type);
        match found.or_else(|| self.scopes.find(inside, name.name, Some(arguments.len()))) {
            Some(scope @ Container::Type(def)) => {
                let ty = c.nested_type(outer.map_or(Type::ERROR, |outer| outer.1), def, arguments);
                Operand::Scope(scope, self.checked(ty, name.span), name.span)
            }
            Some(namespace) => Operand::Scope(namespace, Type::ERROR, name.span),
            None => {
                let help =
                    (!self.is_trial && c.wants_advice(name.span)).then(|| self.suggestion(inside, name.name)).flatten();
                let message = format!("'{text}' is not defined");
                Operand::Value(self.advised_error(Mistake::UnknownName, name.span, message, help))
            }
        }
    }

    fn suggestion(&self, inside: Option<Container>, name: Name) -> Option<String> {
        let c = self.c;
        match (self.scopes.find(inside, name, None), c.namespaces_with_type(name, Case::Sensitive).first()) {
            (Some(Container::Type(def)), _) => Some(format!("it is written '{}'", self.show(c.self_type(def)))),
            (_, Some(&namespace)) => Some(format!("add 'open {}'", c.namespace_name(namespace))),
            _ => self.scopes.closest(inside, name, self.code.names()).map(did_you_mean),
        }
    }

    pub(super) fn name(&mut self, name: Ident, arguments: &[TypeExpr]) -> Operand<'a> {
        let (c, arguments) = (self.c, self.types(arguments));
        if let Some(local) = self.code.local(name.name, name.span) {
            return Operand::Value(local);
        }
        for def in self.scopes.types() {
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
        } else if members.is_empty() && (receiver.is_none() || self.scopes.extensions(name.name).is_empty()) {
            let (text, kind) = (c.text(name.name), if receiver.is_some() { "accessible" } else { "static" });
            let message = format!("Type '{}' has no {kind} member '{text}'", self.show(ty));
            let generic =
                c.is_type_param(ty).then(|| "using a member does not tell a parameter's type, so write it".into());
            let help = generic.or_else(|| closest_name(text, c.member_names(ty)).map(did_you_mean));
            return Operand::Value(self.advised_error(Mistake::UnknownName, name.span, message, help));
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
        let members = self.c.lookup_members(ty, name, &self.scopes.options(through)).members;
        self.needs.extend(members.iter().filter_map(|member| self.program.pending.get(&member.id())));
        members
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
            Some(member @ (Member::Field(_) | Member::Property(_) | Member::Event(_)))
                if c.params_of(member).is_empty() =>
            {
                self.use_member(group, member, Arguments::default(), span)
            }
            _ if group.case(c).is_some_and(|case| c[case.def].generic_params.is_empty()) => {
                self.call(group, Vec::new(), Goal::default(), span)
            }
            _ => return Operand::Methods(group),
        })
    }
}

fn did_you_mean(name: &str) -> String {
    format!("did you mean '{name}'?")
}
