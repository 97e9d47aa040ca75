//! Finding a program's `Main`.

use crate::{Case, Compilation, MemberFlags, MemberId, MethodId, Problem, Span, Target, Type, TypeDefId};

pub(crate) fn find_entry_point(c: &Compilation) -> Option<MethodId> {
    if !matches!(c.options.target, Target::Exe | Target::WinExe) {
        return None;
    }
    let main_type = c.options.main_type.as_deref();
    let types: Vec<_> =
        c.source_types().iter().copied().filter(|&def| main_type.is_none_or(|name| is_named(c, def, name))).collect();
    let named_main = |&def: &TypeDefId| c.members_named(def, c.name("Main"), c.dialect_of(def).case);
    let is_suitable = |member| if let MemberId::Method(id) = member { can_start(c, id).then_some(id) } else { None };
    let candidates: Vec<_> = types.iter().flat_map(named_main).filter_map(is_suitable).collect();
    match (&candidates[..], main_type) {
        (&[main], _) => return Some(main),
        ([], Some(name)) if types.is_empty() => c.report_problem(Problem::MainTypeNotFound, Span::NONE, &[name]),
        ([], _) if c.has_errors() => {}
        ([], Some(name)) => c.report_problem(Problem::MainTypeWithoutMain, c[types[0]].span, &[name]),
        ([], None) => c.report_problem(Problem::NoEntryPoint, Span::NONE, &[]),
        ([first, others @ ..], _) => {
            let span = c[*first].span;
            let diagnostic = c.problem(c.dialect_at(span), Problem::SeveralEntryPoints, span, &[]);
            c.report_all(diagnostic.map(|diagnostic| {
                others.iter().fold(diagnostic, |all, &other| all.with_label(c[other].span, "another is here"))
            }));
        }
    }
    None
}

/// Visual Basic also lets the root namespace be left out.
fn is_named(c: &Compilation, def: TypeDefId, name: &str) -> bool {
    let (full, case) = (c.name(&c.full_name(def)), c.dialect_of(def).case);
    let rooted =
        c.options.setting("rootnamespace").filter(|_| case == Case::Insensitive).map(|root| format!("{root}.{name}"));
    full.matches(c.name(name), case) || rooted.is_some_and(|rooted| full.matches(c.name(&rooted), case))
}

fn can_start(c: &Compilation, method: MethodId) -> bool {
    let def = &c[method];
    let takes_arguments = match &def.params[..] {
        [] => true,
        [param] => param.ty == c.array(Type::STRING, 1) && !param.ref_kind.is_ref(),
        _ => false,
    };
    let is_generic = !def.generic_params.is_empty() || !c[def.owner].generic_params.is_empty();
    takes_arguments
        && def.flags.is_static()
        && !def.flags.contains(MemberFlags::OMITTED)
        && !is_generic
        && matches!(def.ret.ty, Type::VOID | Type::I32)
}
