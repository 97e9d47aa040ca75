//! Whether one member can take the arguments.

use smallvec::SmallVec;

use super::{Candidate, Failure, Fit, Request, Rules, infer};
use crate::{Compilation, Member, MemberFlags, RefKind, Type};

/// Tries a member in its normal form and then, if it has a `params` array, in its expanded form.
pub fn applicable(
    c: &Compilation,
    member: Member,
    request: &Request,
    rules: &mut dyn Rules,
) -> Result<Candidate, Failure> {
    if c.header(member.id()).flags.contains(MemberFlags::UNSUPPORTED) {
        return Err(Failure::Unsupported);
    }
    if !request.type_args.is_empty() && request.type_args.len() != c.generic_params_of(member).len() {
        return Err(Failure::Arity);
    }
    let normal = applicable_form(c, member, request, rules, false);
    if normal.as_ref().is_ok_and(|candidate| !candidate.narrowing) || !has_params_array(c, member) {
        return normal;
    }
    match (normal, applicable_form(c, member, request, rules, true)) {
        (Ok(normal), Ok(expanded)) if expanded.narrowing => Ok(normal),
        (_, Ok(candidate)) | (Ok(candidate), _) => Ok(candidate),
        (Err(normal), Err(expanded)) => Err(std::cmp::max_by_key(normal, expanded, |failure| failure.nearness())),
    }
}

/// The overload whose parameters have the very types of the arguments, if that spares trying the others. It beats
/// all that its own type declares, whatever the language.
pub fn exact_match(c: &Compilation, members: &[Member], request: &Request, rules: &mut dyn Rules) -> Option<Candidate> {
    let is_exact = |&member: &Member| {
        let (params, arguments) = (c.params_of(member), request.arguments);
        params.len() == arguments.len()
            && c.generic_params_of(member).is_empty()
            && params.iter().zip(arguments).all(|(param, argument)| {
                (argument.name, argument.ref_kind) == (None, param.ref_kind)
                    && argument.ty == Some(c.substitute_member(param.ty, member))
            })
    };
    let mut exact = members.iter().copied().filter(is_exact);
    let only = exact.next().filter(|_| exact.next().is_none())?;
    let has_no_rival = members.iter().all(|member| member.owner() == only.owner())
        && !c.header(only.id()).flags.contains(MemberFlags::OVERRIDE);
    has_no_rival.then(|| applicable(c, only, request, rules).ok())?.filter(|found| !found.narrowing && !found.expanded)
}

/// An override has a `params` array if its original does, whatever it says itself.
fn has_params_array(c: &Compilation, member: Member) -> bool {
    c.params_of(member).last().is_some_and(|last| c.is_array(last.ty))
        && c.params_of(c.original_definition(member)).last().is_some_and(|last| last.is_params)
}

fn applicable_form(
    c: &Compilation,
    member: Member,
    request: &Request,
    rules: &mut dyn Rules,
    expanded: bool,
) -> Result<Candidate, Failure> {
    let params = c.params_of(member);
    let (parameter_of, uses_defaults) = match_arguments(c, member, request, expanded)?;
    let declared_target = |&position: &u16| match params[usize::from(position)].ty {
        array if expanded && usize::from(position) + 1 == params.len() => c.element_type(array).unwrap_or(Type::ERROR),
        ty => ty,
    };
    let declared: SmallVec<[Type; 4]> = parameter_of.iter().map(declared_target).collect();
    let member = instantiate(c, member, &declared, request, rules)?;

    let (mut targets, mut narrowing) = (SmallVec::new(), false);
    for (index, argument) in request.arguments.iter().enumerate() {
        let target = c.substitute_member(declared[index], member);
        let ref_kind: RefKind = params[usize::from(parameter_of[index])].ref_kind;
        match if argument.omitted { Fit::Widening } else { rules.fit(index, target, ref_kind) } {
            Fit::None => return Err(Failure::Argument { index, target, ref_kind }),
            fit => narrowing |= fit == Fit::Narrowing,
        }
        targets.push(target);
    }
    Ok(Candidate { member, expanded, parameter_of, targets, uses_defaults, narrowing })
}

/// The parameter of each argument, and whether some parameter is left to its default.
fn match_arguments(
    c: &Compilation,
    member: Member,
    request: &Request,
    expanded: bool,
) -> Result<(SmallVec<[u16; 8]>, bool), Failure> {
    let params = c.params_of(member);
    let required = params.len() - usize::from(expanded);
    let mut parameter_of = SmallVec::<[u16; 8]>::new();
    for (index, argument) in request.arguments.iter().enumerate() {
        let position = match argument.name {
            Some(name) => params
                .iter()
                .position(|param| param.name.matches(name, request.case))
                .ok_or(Failure::UnknownName(index))?,
            None if expanded => index.min(required),
            None if index < required => index,
            None => return Err(Failure::TooManyArguments),
        } as u16;
        if argument.name.is_some() && parameter_of.contains(&position) {
            return Err(Failure::DuplicateName(index));
        }
        parameter_of.push(position);
    }
    let in_place = request.arguments.iter().take_while(|argument| argument.name.is_none() && !argument.omitted).count();
    let is_given = |position: usize| {
        parameter_of
            .iter()
            .zip(request.arguments)
            .any(|(&own, argument)| usize::from(own) == position && !argument.omitted)
    };
    let mut uses_defaults = false;
    for position in (in_place..required).filter(|&position| !is_given(position)) {
        // An override may give a `params` array a default value, but the array is still made.
        if !c.is_optional(member, position) || position + 1 == params.len() && has_params_array(c, member) {
            return Err(Failure::MissingArgument(position));
        }
        uses_defaults = true;
    }
    Ok((parameter_of, uses_defaults))
}

/// Gives a generic method its type arguments, written or inferred.
fn instantiate(
    c: &Compilation,
    member: Member,
    targets: &[Type],
    request: &Request,
    rules: &mut dyn Rules,
) -> Result<Member, Failure> {
    let Some(method) = member.as_method().filter(|method| !c[method.def].generic_params.is_empty()) else {
        return Ok(member);
    };
    let type_args = match request.type_args {
        [] if !method.type_args.is_empty() => method.type_args,
        [] => infer(c, method, targets, request.arguments, rules).ok_or(Failure::Inference)?,
        written => c.list(written),
    };
    let method = method.with_type_args(type_args);
    match c.check_constraints(&c[method.def].generic_params, c.types(type_args), method.owner).is_empty() {
        true => Ok(Member::Method(method)),
        false => Err(Failure::Constraint(method)),
    }
}
