//! The limit on chains of base classes and base interfaces.

use rustc_hash::FxHashMap;

use crate::{Compilation, Problem, TypeDefId, TypeDefKind};

/// The longest chain of bases. A longer one in a reference is taken for a cycle.
pub(crate) const MAX_BASES: usize = 5000;

/// Reports the first type in source with too long a chain of bases in source. Cycles have been cut already.
pub(crate) fn is_hierarchy_within_limit(c: &Compilation) -> bool {
    if c.source_types().len() <= MAX_BASES {
        return true;
    }
    let mut depths = FxHashMap::default();
    let is_too_deep = |&&def: &&TypeDefId| depth(c, def, MAX_BASES, &mut depths).is_none();
    let Some(&def) = c.source_types().iter().find(is_too_deep) else { return true };
    c.report_problem(Problem::HierarchyTooDeep, c[def].span, &[&c.full_name(def), &MAX_BASES.to_string()]);
    false
}

/// The length of the longest chain above `def`, unless that is more than `limit`.
fn depth(c: &Compilation, def: TypeDefId, limit: usize, known: &mut FxHashMap<TypeDefId, usize>) -> Option<usize> {
    if let Some(&depth) = known.get(&def) {
        return (depth <= limit).then_some(depth);
    }
    let bases = c.bases(def);
    let inherited = if c[def].kind == TypeDefKind::Interface { &bases.interfaces } else { bases.class.as_slice() };
    let mut longest = 0;
    for base in inherited.iter().filter_map(|&ty| c.def_of(ty)).filter(|&base| c.is_source(base)) {
        longest = longest.max(1 + depth(c, base, limit.checked_sub(1)?, known)?);
    }
    known.insert(def, longest);
    Some(longest)
}
