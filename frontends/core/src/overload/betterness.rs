//! Choosing the best of the applicable members. Throughout, `Less` means that the first is better.

use std::cmp::Ordering;

use super::{Candidate, Resolution, Rules};
use crate::{Compilation, Type, TypeKind};

/// The candidate that is better than all the others.
pub fn best(c: &Compilation, mut candidates: Vec<Candidate>, rules: &mut dyn Rules) -> Resolution {
    if candidates.is_empty() {
        return Resolution::Inapplicable(Vec::new());
    }
    let mut beats = |a: usize, b: usize| compare(c, &candidates[a], &candidates[b], rules) == Ordering::Less;
    let all = 0..candidates.len();
    let winner = all.clone().skip(1).fold(0, |winner, next| if beats(winner, next) { winner } else { next });
    // The winner may be only the last of a run of ties; each of those then gets its turn.
    if let Some(winner) =
        std::iter::once(winner).chain(all.clone()).find(|&a| all.clone().all(|b| a == b || beats(a, b)))
    {
        return Resolution::Best(candidates.swap_remove(winner));
    }
    let unbeaten: Vec<usize> = all.clone().filter(|&a| all.clone().all(|b| a == b || !beats(b, a))).collect();
    Resolution::Ambiguous(if unbeaten.len() < 2 {
        candidates
    } else {
        unbeaten.iter().map(|&index| candidates[index].clone()).collect()
    })
}

/// `Less` if some are `Less` and none is `Greater`, and the reverse; `None` if they disagree.
fn agree(orders: impl Iterator<Item = Ordering>) -> Option<Ordering> {
    orders
        .filter(|order| order.is_ne())
        .try_fold(Ordering::Equal, |so_far, order| (so_far != order.reverse()).then_some(order))
}

fn compare(c: &Compilation, a: &Candidate, b: &Candidate, rules: &mut dyn Rules) -> Ordering {
    let differing = a.targets.iter().zip(&b.targets).enumerate().filter(|(_, (x, y))| x != y);
    match agree(differing.map(|(index, (&x, &y))| rules.better(index, x, y))) {
        Some(Ordering::Equal) => break_tie(c, a, b),
        order => order.unwrap_or(Ordering::Equal),
    }
}

fn break_tie(c: &Compilation, a: &Candidate, b: &Candidate) -> Ordering {
    let is_generic = |candidate: &Candidate| !c.generic_params_of(candidate.member).is_empty();
    let param_count = |candidate: &Candidate| c.params_of(candidate.member).len();
    let by_form = a.expanded.cmp(&b.expanded);
    if a.uses_defaults != b.uses_defaults {
        return by_form.then(a.uses_defaults.cmp(&b.uses_defaults));
    }
    if a.targets != b.targets {
        return Ordering::Equal;
    }
    let declared = |candidate: &Candidate, index: usize| {
        &c.params_of(candidate.member)[usize::from(candidate.parameter_of[index])]
    };
    let arguments = 0..a.targets.len();
    let by_specificity =
        || agree(arguments.clone().map(|index| more_specific(c, declared(a, index).ty, declared(b, index).ty)));
    let modifiers =
        |candidate: &Candidate| c.params_of(candidate.member).iter().map(|param| param.modifiers.len()).sum::<usize>();
    (is_generic(a).cmp(&is_generic(b)).then(by_form))
        .then_with(|| if a.expanded { param_count(b).cmp(&param_count(a)) } else { Ordering::Equal })
        .then_with(|| by_specificity().unwrap_or(Ordering::Equal))
        .then_with(|| modifiers(a).cmp(&modifiers(b)))
}

/// A type parameter is less specific than any other type.
fn more_specific(c: &Compilation, a: Type, b: Type) -> Ordering {
    match (c.kind(a), c.kind(b)) {
        (TypeKind::Array(a, _), TypeKind::Array(b, _)) | (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
            more_specific(c, a, b)
        }
        (TypeKind::Named(_, a), TypeKind::Named(_, b)) => {
            agree(c.types(a).iter().zip(c.types(b)).map(|(&a, &b)| more_specific(c, a, b))).unwrap_or(Ordering::Equal)
        }
        _ => c.is_type_param(a).cmp(&c.is_type_param(b)),
    }
}
