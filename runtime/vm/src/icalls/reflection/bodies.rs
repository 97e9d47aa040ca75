//! `MethodBase.GetMethodBody`.

use ferrule_metadata::{Clause, ClauseKind};
use ferrule_types::{Implementation, MethodId, Result, TypeSystem};

use super::types::visible;

pub fn code(types: &TypeSystem, method: MethodId) -> Result<Vec<u8>> {
    Ok(types.body(method)?.code.to_vec())
}

/// The rest of a body, in the order in which `MethodBody`'s constructor reads it; nothing for a method without IL.
pub fn outline(types: &TypeSystem, method: MethodId) -> Result<Vec<i32>> {
    let row = types.method_def(method).filter(|_| types.implementation(method) == Implementation::Il);
    let Some(stored) = row.map(|row| row.body()).transpose()?.flatten() else { return Ok(Vec::new()) };
    let body = types.body(method)?;
    let locals_token = stored.locals.map_or(0, |signature| signature.token().0);
    let mut numbers = vec![body.max_stack.into(), body.init_locals.into(), locals_token, body.locals.len() as u32];
    numbers.extend(body.locals.iter().flat_map(|local| [visible(types, local.ty).index(), local.pinned.into()]));
    for &Clause { kind, try_start, try_end, handler_start, handler_end } in &body.clauses {
        let (flags, detail) = match kind {
            ClauseKind::Catch(token) => (0, types.resolve_type(types.scope(method), token.0)?.index()),
            ClauseKind::Filter(start) => (1, start),
            ClauseKind::Finally => (2, 0),
            ClauseKind::Fault => (4, 0),
        };
        numbers.extend([flags, detail, try_start, try_end - try_start, handler_start, handler_end - handler_start]);
    }
    Ok(numbers.into_iter().map(u32::cast_signed).collect())
}
