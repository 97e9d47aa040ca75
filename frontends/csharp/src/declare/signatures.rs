//! Type parameters, constraints and parameter lists: what types, members, local functions and lambdas have in common.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Constraint, Passing};
use rustc_hash::FxHashSet;

use crate::resolve::{Place, Resolver};

/// Declares the type parameters of a type, after `inherited` ones of its enclosing types, or else of a method.
pub fn generic_params(
    c: &Compilation,
    file: FileId,
    syntax: &[ast::TypeParameter],
    inherited: Option<usize>,
) -> Vec<GenericParamId> {
    let declare = |(index, parameter): (usize, &ast::TypeParameter)| {
        let variance = match parameter.variance {
            ast::Variance::None => Variance::Invariant,
            ast::Variance::In => Variance::Contravariant,
            ast::Variance::Out => Variance::Covariant,
        };
        let (name, span) = (c.name(parameter.name.text), parameter.name.span.in_file(file));
        c.add_generic_param(GenericParam { name, index: index as u16, of_method: inherited.is_none(), variance, span })
    };
    (inherited.unwrap_or(0)..).zip(syntax).map(declare).collect()
}

pub fn check_type_parameters(resolver: &mut Resolver, owner: &str, syntax: &[ast::TypeParameter], may_vary: bool) {
    for (index, &ast::TypeParameter { name, variance, .. }) in syntax.iter().enumerate() {
        if syntax[..index].iter().any(|earlier| earlier.name.text == name.text) {
            error!(resolver, 692, name.span, "Duplicate type parameter '{}'", name.text);
        } else if name.text == owner {
            error!(
                resolver,
                694, name.span, "Type parameter '{owner}' has the same name as the containing type or method"
            );
        } else if variance != ast::Variance::None && !may_vary {
            error!(
                resolver,
                1960, name.span, "Only interface and delegate type parameters can be specified as variant"
            );
        }
    }
}

/// The constraints that `clauses` put on each of `params`.
pub fn constraints(
    resolver: &mut Resolver,
    params: &[GenericParamId],
    clauses: &[ast::ConstraintClause],
) -> Vec<Constraints> {
    let c = resolver.c;
    let mut all = vec![Constraints::default(); params.len()];
    for clause in clauses {
        let ast::Ident { text, span } = clause.name;
        match params.iter().position(|&param| c.text(c[param].name) == text) {
            None if params.is_empty() => {
                error!(resolver, 80, span, "Constraints are not allowed on non-generic declarations")
            }
            None => error!(resolver, 699, span, "This declaration does not define type parameter '{text}'"),
            Some(index) if all[index] != Constraints::default() => {
                error!(
                    resolver,
                    409, span, "A constraint clause has already been specified for type parameter '{text}'"
                )
            }
            Some(index) => {
                all[index] = clause_constraints(resolver, clause.constraints);
                continue;
            }
        };
    }
    break_cycles(resolver, params, &mut all);
    all
}

pub fn set_constraints(resolver: &mut Resolver, params: &[GenericParamId], clauses: &[ast::ConstraintClause]) {
    for (&param, constraints) in params.iter().zip(constraints(resolver, params, clauses)) {
        resolver.c.set_constraints(param, constraints);
    }
}

fn clause_constraints(resolver: &mut Resolver, list: &[Constraint]) -> Constraints {
    let mut result = Constraints::default();
    for (index, constraint) in list.iter().enumerate() {
        match *constraint {
            Constraint::Class(span) | Constraint::Struct(span) if index > 0 => {
                error!(
                    resolver,
                    449, span, "The 'class' or 'struct' constraint must come before any other constraints"
                );
            }
            Constraint::New(span) if index + 1 < list.len() => {
                error!(resolver, 401, span, "The new() constraint must be the last constraint specified");
            }
            Constraint::New(span) if result.value_type => {
                error!(resolver, 451, span, "The 'new()' constraint cannot be used with the 'struct' constraint");
            }
            Constraint::Class(_) => result.reference_type = true,
            Constraint::Struct(_) => result.value_type = true,
            Constraint::New(_) => result.constructor = true,
            Constraint::Type(syntax) => match (resolver.variable_type(syntax, 717, "constraints"), &result) {
                (Type::ERROR, _) => {}
                (ty, before) => match constraint_fault(resolver.c, ty, before) {
                    Some((code, problem)) => {
                        _ = error!(resolver, code, syntax.span, "The constraint '{}' {problem}", resolver.show(ty))
                    }
                    None => result.types.push(ty),
                },
            },
        }
    }
    result
}

fn constraint_fault(c: &Compilation, ty: Type, before: &Constraints) -> Option<(u16, &'static str)> {
    Some(match ty {
        _ if before.types.contains(&ty) => (405, "is given twice"),
        _ if c.is_interface(ty) || c.is_type_param(ty) => return None,
        Type::OBJECT | Type::VALUE_TYPE | Type::ARRAY => (702, "is a special class"),
        _ if c.def_of(ty).is_none() => (706, "must be an interface, a non-sealed class or a type parameter"),
        _ if c.is_sealed(ty) => (701, "must be an interface, a non-sealed class or a type parameter"),
        _ if !before.types.is_empty() => (406, "is a class, so it must come before any other constraints"),
        Type::ENUM if before.value_type => return None,
        Type::DELEGATE | Type::MULTICAST_DELEGATE | Type::ENUM if before.reference_type => return None,
        _ if before.reference_type || before.value_type => (450, "cannot be combined with 'class' or 'struct'"),
        _ => return None,
    })
}

fn break_cycles(resolver: &mut Resolver, params: &[GenericParamId], all: &mut [Constraints]) {
    let c = resolver.c;
    let position = |ty: &Type| params.iter().position(|&param| c.param_type(param) == *ty);
    for start in 0..params.len() {
        let mut reached: Vec<usize> = all[start].types.iter().filter_map(position).collect();
        let mut next = 0;
        while let Some(&current) = reached.get(next) {
            let found: Vec<_> =
                all[current].types.iter().filter_map(position).filter(|index| !reached.contains(index)).collect();
            reached.extend(found);
            next += 1;
        }
        let GenericParam { name, span, .. } = c[params[start]];
        if reached.contains(&start) {
            error!(resolver, 454, span, "Circular constraint dependency involving '{}'", c.text(name));
            all[start].types.clear();
        } else if reached.iter().any(|&other| all[other].value_type) {
            error!(
                resolver,
                456,
                span,
                "A type parameter with the 'struct' constraint cannot be a constraint for '{}'",
                c.text(name)
            );
        }
    }
}

pub fn returns(resolver: &mut Resolver, syntax: ast::Type, by_ref: bool) -> Param {
    let ty = if by_ref { resolver.ty(syntax) } else { resolver.type_or_void(syntax) };
    if resolver.c.is_static_class(ty) {
        error!(resolver, 722, syntax.span, "'{}': static types cannot be used as return types", resolver.show(ty));
    }
    Param { ref_kind: if by_ref { RefKind::Ref } else { RefKind::Value }, ..Param::returning(ty) }
}

/// Binds a parameter list. `default` makes the constant for a default value of the given type.
pub fn parameters<'s>(
    resolver: &mut Resolver,
    syntax: &[ast::Parameter<'s>],
    mut default: impl FnMut(ast::Ident<'s>, ast::Expr<'s>, Type) -> Option<ConstantId>,
) -> Vec<Param> {
    let mut names = FxHashSet::default();
    let bind = |(index, parameter): (usize, &ast::Parameter<'s>)| {
        let ty = parameter.ty.map_or(Type::ERROR, |ty| resolver.variable_type(ty, 721, "parameters"));
        if !names.insert(parameter.name.text) {
            resolver.error(100, parameter.name.span, Problem::DuplicateParam.message(&[parameter.name.text]));
        } else if let Some((code, problem)) = parameter_fault(resolver.c, syntax, index, ty) {
            error!(resolver, code, parameter.name.span, "The parameter '{}' {problem}", parameter.name.text);
        }
        let ref_kind = match parameter.passing {
            Passing::Value => RefKind::Value,
            Passing::Ref => RefKind::Ref,
            Passing::Out => RefKind::Out,
        };
        Param {
            ref_kind,
            is_params: parameter.is_params && resolver.c.is_array(ty),
            default: parameter.default.and_then(|value| default(parameter.name, value, ty)),
            span: resolver.span(parameter.name.span),
            ..Param::new(resolver.c.name(parameter.name.text), ty)
        }
    };
    syntax.iter().enumerate().map(bind).collect()
}

fn parameter_fault(c: &Compilation, all: &[ast::Parameter], index: usize, ty: Type) -> Option<(u16, &'static str)> {
    let (parameter, earlier) = (&all[index], &all[..index]);
    let is_optional = parameter.default.is_some();
    Some(if parameter.is_params && index + 1 < all.len() {
        (231, "is a parameter array, so it must be the last")
    } else if parameter.is_params && !matches!(c.kind(ty), TypeKind::Array(_, 1) | TypeKind::Error) {
        (225, "is a parameter array, so it must be a single-dimensional array")
    } else if parameter.is_this && index > 0 {
        (1100, "has the modifier 'this' but is not the first")
    } else if is_optional && parameter.passing != Passing::Value {
        (1741, "is ref or out, so it cannot have a default value")
    } else if is_optional && parameter.is_params {
        (1751, "is a parameter array, so it cannot have a default value")
    } else if is_optional && parameter.is_this {
        (1743, "has the modifier 'this', so it cannot have a default value")
    } else if !is_optional && !parameter.is_params && earlier.last().is_some_and(|previous| previous.default.is_some())
    {
        (1737, "is required, so it must come before all optional parameters")
    } else {
        return None;
    })
}
