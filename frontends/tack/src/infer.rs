//! Completing signatures. An override takes the types of what it overrides. Any other member gets unknowns for the
//! types that it leaves out, which trial bindings of its body solve; those that stay free make it generic.
//!
//! Nothing here needs to be sound, as every body is bound again and checked against the signatures found.

use ferrule_core::*;

use crate::bind::Binder;
use crate::declare::{Program, code_of};
use crate::{Mistake, solver};

pub fn signatures(c: &mut Compilation, program: &mut Program) {
    let items = 0..program.items.len();
    items.clone().for_each(|item| infer(c, program, item));
    // In a cycle of calls, the first to finish could not see the others' types.
    for item in items {
        program.pending.insert(program.items[item].id, item);
        infer(c, program, item);
    }
    // A mistake in a body explains why its type is unknown, and that of its callers.
    let failed: Vec<_> = program.items.iter().filter(|item| types_of(c, item.id).contains(&Type::ERROR)).collect();
    for item in &failed {
        program.with_binder(c, item.class, |binder| binder.item(item));
    }
    let is_explained = c.has_errors();
    for name in failed.iter().map(|item| item.syntax.name).filter(|_| !is_explained) {
        let message = format!("The type of '{}' cannot be inferred", c.text(name.name));
        c.report(Mistake::CannotInfer.at(name.span, message).with_help("write the types of its parameters and result"));
    }
}

fn infer(c: &mut Compilation, program: &mut Program, item: usize) {
    let id = program.items[item].id;
    if program.pending.remove(&id).is_none() {
        return;
    }
    if c.header(id).flags.contains(MemberFlags::OVERRIDE) {
        inherit(c, program, id);
    }
    let written = types_of(c, id);
    while types_of(c, id).contains(&Type::ERROR) {
        let start: Vec<_> = written.iter().map(|&ty| if ty == Type::ERROR { solver::unknown(c) } else { ty }).collect();
        // Recursive calls see the unknowns, and so help to solve them.
        set_types(c, id, &start);
        let mut binder = Binder::new(c, program, program.items[item].class);
        for (&ty, _) in start.iter().zip(&written).filter(|(ty, written)| ty != written) {
            binder.solver.adopt(ty);
        }
        let solved = binder.solve(&start, |binder| drop(binder.item(&program.items[item])));
        let needs = std::mem::take(&mut binder.needs);
        if needs.is_empty() {
            let (variables, types) = generalize(c, &binder.solver, id, &solved);
            code_of(c, id).into_iter().for_each(|method| c[method].generic_params.extend(&variables));
            return set_types(c, id, &types);
        }
        set_types(c, id, &written);
        needs.into_iter().for_each(|needed| infer(c, program, needed));
    }
}

/// Turns the unknowns that are left into new type variables, if the member can have any.
fn generalize(
    c: &Compilation,
    solver: &solver::Solver,
    id: MemberId,
    types: &[Type],
) -> (Vec<GenericParamId>, Vec<Type>) {
    let is_unusable = |part| c.type_args(part).contains(&Type::VOID) || c.element_type(part) == Some(Type::VOID);
    let (mut unknowns, mut variables) = (Vec::new(), Vec::new());
    let mut complete = |(position, &ty): (usize, &Type)| {
        let is_result = position + 1 == types.len();
        let MemberId::Method(method) = id else {
            return if solver.has_unknown(ty) || ty == Type::VOID { Type::ERROR } else { ty };
        };
        let is_new = |part, unknowns: &[_]| matches!(c.kind(part), TypeKind::Param(it) if solver.is_unknown(part) && !unknowns.contains(&it));
        if (is_result && is_new(ty, &unknowns))
            || (!is_result && ty == Type::VOID)
            || c.find_part(ty, &mut |part| is_unusable(part)).is_some()
        {
            return Type::ERROR;
        }
        while let Some(TypeKind::Param(unknown)) =
            c.find_part(ty, &mut |part| is_new(part, &unknowns)).map(|part| c.kind(part))
        {
            let taken = [&c[c[method].owner].generic_params[..], &c[method].generic_params, &variables].concat();
            let names = ('a'..='z').map(|letter| format!("'{letter}")).chain((1..).map(|number| format!("'t{number}")));
            let name = names.map(|name| c.name(&name)).find(|&name| taken.iter().all(|&it| c[it].name != name));
            let index = c[method].generic_params.len() + variables.len();
            variables.push(solver::variable(c, name.unwrap_or(Name::EMPTY), index, true, Span::NONE));
            unknowns.push(unknown);
        }
        c.substitute(ty, &unknowns, &c.param_type_list(&variables))
    };
    let types = types.iter().enumerate().map(&mut complete).collect();
    (variables, types)
}

/// Gives an override the access of the inherited member that agrees with what it writes, and its other types.
fn inherit(c: &mut Compilation, program: &mut Program, id: MemberId) {
    let header = c.header(id);
    let base = c.base_type(c.self_type(header.owner)).unwrap_or(Type::ERROR);
    let inherited =
        c.lookup_members(base, header.name, &LookupOptions::new(Case::Sensitive, Some(header.owner))).members;
    for member in &inherited {
        if let Some(&item) = program.pending.get(&member.id()) {
            infer(c, program, item);
        }
    }
    let written = types_of(c, id);
    let agrees = |member: &Member| {
        let method = Method::new(code_of(c, member.id())?, member.owner());
        let types = [&c.param_types(method)[..], &[c.return_type(method)]].concat();
        let is_alike = written.iter().zip(&types).all(|(&own, &ty)| own == ty || own == Type::ERROR);
        (is_alike && types.len() == written.len() && c[method.def].generic_params.is_empty()).then_some((method, types))
    };
    let Some((method, types)) = inherited.iter().find_map(agrees) else { return };
    let is_narrowed = c[method.def].access == Access::ProtectedOrInternal && !c.sees_internals_of(c[method.def].owner);
    let access = if is_narrowed { Access::Protected } else { c[method.def].access };
    set_types(c, id, &types);
    code_of(c, id).into_iter().for_each(|own| c[own].access = access);
    if let MemberId::Property(property) = id {
        c[property].access = access;
    }
}

/// The types of a member's parameters, and last of its result.
fn types_of(c: &Compilation, id: MemberId) -> Vec<Type> {
    let member = c.self_member(id);
    c.params_of(member).iter().map(|param| param.ty).chain([c.member_type(member)]).collect()
}

fn set_types(c: &mut Compilation, id: MemberId, types: &[Type]) {
    if let Some(method) = code_of(c, id) {
        let MethodDef { params, ret, .. } = &mut c[method];
        params.iter_mut().chain([ret]).zip(types).for_each(|(param, &ty)| param.ty = ty);
    }
    match id {
        MemberId::Field(field) => c[field].ty = types[0],
        MemberId::Property(property) => c[property].ty = types[0],
        MemberId::Method(_) | MemberId::Event(_) => {}
    }
}
