//! Whether type arguments satisfy their constraints.

use crate::{Access, Compilation, Diagnostic, Dialect, GenericParamId, Method, Problem, Span, Type, TypeKind};

#[derive(Clone, Copy, Debug)]
pub struct ConstraintFailure {
    pub param: GenericParamId,
    pub argument: Type,
    pub problem: Problem,
    /// The constraint type that the argument does not convert to.
    pub required: Option<Type>,
}

impl Compilation<'_> {
    /// Checks arguments for the parameters of a type, or of a method of `owner`.
    pub fn check_constraints(
        &self,
        params: &[GenericParamId],
        arguments: &[Type],
        owner: Type,
    ) -> Vec<ConstraintFailure> {
        let owner_params = self.def_of(owner).map_or(&[][..], |def| &self[def].generic_params);
        let all_params = [params, owner_params].concat();
        let all_arguments = [arguments, self.type_args(owner)].concat();
        let check = |(&param, &argument): (&GenericParamId, &Type)| {
            let failure = |problem, required| ConstraintFailure { param, argument, problem, required };
            if self.contains_error(argument) {
                return None;
            }
            if let Some(problem) = self.special_constraint_problem(param, argument) {
                return Some(failure(problem, None));
            }
            let mut bounds =
                self.constraints(param).types.iter().map(|&bound| self.substitute(bound, &all_params, &all_arguments));
            let unmet = bounds.find(|&bound| !self.satisfies(argument, bound))?;
            let problem = match self.kind(argument) {
                TypeKind::Param(_) => Problem::TypeParamConstraintUnmet,
                _ if self.is_nullable(argument) && self.is_interface(unmet) => {
                    Problem::NullableInterfaceConstraintUnmet
                }
                _ if self.is_nullable(argument) => Problem::NullableConstraintUnmet,
                _ if self.is_value_type(argument) => Problem::ValueConstraintUnmet,
                _ => Problem::ReferenceConstraintUnmet,
            };
            Some(failure(problem, Some(unmet)))
        };
        params.iter().zip(arguments).filter_map(check).collect()
    }

    fn satisfies(&self, argument: Type, bound: Type) -> bool {
        match self.is_nullable(argument) {
            true => self.base_chain(argument).any(|base| base == bound),
            false => self.is_subtype(argument, bound) || self.inherits(argument, bound, 0),
        }
    }

    fn special_constraint_problem(&self, param: GenericParamId, argument: Type) -> Option<Problem> {
        let constraints = self.constraints(param);
        if argument == Type::VOID || self.is_pointer(argument) || self.is_restricted(argument) {
            Some(Problem::InvalidTypeArgument)
        } else if self.is_static_class(argument) {
            Some(Problem::StaticTypeArgument)
        } else if constraints.reference_type && !self.is_reference_type(argument) {
            Some(Problem::NeedsReferenceType)
        } else if constraints.value_type && (!self.is_value_type(argument) || self.is_nullable(argument)) {
            Some(Problem::NeedsValueType)
        } else if constraints.constructor && !self.has_default_constructor(argument) {
            Some(Problem::NeedsConstructor)
        } else {
            None
        }
    }

    /// Whether `new T()` works for it.
    pub fn has_default_constructor(&self, ty: Type) -> bool {
        let is_default = |constructor: &Method| {
            self[constructor.def].params.is_empty() && self[constructor.def].access == Access::Public
        };
        self.is_value_type(ty)
            || match self.kind(ty) {
                TypeKind::Param(param) => self.constraints(param).constructor,
                _ => !self.is_abstract(ty) && self.constructors(ty).iter().any(is_default),
            }
    }

    /// The constraint errors of a type and of the types that it is built from.
    pub fn report_constraints(&self, dialect: &Dialect, ty: Type, span: Span) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        self.find_part(ty, &mut |part| {
            if let TypeKind::Named(def, arguments) = self.kind(part)
                && !arguments.is_empty()
                && part != self.self_type(def)
            {
                let failures = self.check_constraints(&self[def].generic_params, self.types(arguments), Type::OBJECT);
                let generic = || self.display(self.self_type(def), dialect);
                diagnostics.extend(
                    failures.iter().filter_map(|failure| self.describe_failure(dialect, failure, &generic(), span)),
                );
            }
            false
        });
        diagnostics
    }

    /// A type among a method's type arguments that code in `within` may not use, as inference can find.
    pub fn inaccessible_type_argument(&self, method: Method, within: Option<crate::TypeDefId>) -> Option<Type> {
        let mut is_hidden = |part| self.def_of(part).is_some_and(|def| !self.is_type_accessible(def, within));
        self.types(method.type_args).iter().find_map(|&argument| self.find_part(argument, &mut is_hidden))
    }

    /// The constraint errors of a generic method's type arguments.
    pub fn report_method_constraints(&self, dialect: &Dialect, method: Method, span: Span) -> Vec<Diagnostic> {
        let failures =
            self.check_constraints(&self[method.def].generic_params, self.types(method.type_args), method.owner);
        let generic = || self.display_member(crate::Member::Method(Method::new(method.def, method.owner)), dialect);
        failures.iter().filter_map(|failure| self.describe_failure(dialect, failure, &generic(), span)).collect()
    }

    fn describe_failure(
        &self,
        dialect: &Dialect,
        failure: &ConstraintFailure,
        generic: &str,
        span: Span,
    ) -> Option<Diagnostic> {
        let required = failure.required.map(|ty| self.display(ty, dialect)).unwrap_or_default();
        let arguments =
            [&self.display(failure.argument, dialect), self.text(self[failure.param].name), generic, &required];
        self.problem(dialect, failure.problem, span, &arguments)
    }
}
