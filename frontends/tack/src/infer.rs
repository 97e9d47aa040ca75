//! Completing signatures. An override takes the types of what it overrides. Any other member gets unknowns for the
//! types that it leaves out, which trial bindings of its body solve; those that stay free make it generic.
//!
//! Nothing here needs to be sound, as every body is bound again and checked against the signatures found.

use ferrule_core::*;

use crate::Mistake;
use crate::bind::Binder;
use crate::declare::Program;

pub fn signatures(c: &mut Compilation, program: &mut Program) {
    let items = 0..program.items.len();
    items.clone().for_each(|item| infer(c, program, item));
    // In a cycle of calls, the first to finish could not see the others' types.
    for item in items {
        program.pending.insert(program.items[item].id, item);
        infer(c, program, item);
    }
    // A mistake in a body explains why its type is unknown, and that of its callers.
    let failed: Vec<_> =
        program.items.iter().filter(|item| c.signature_types(item.id).contains(&Type::ERROR)).collect();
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
        for inherited in c.inherited_namesakes(id) {
            if let Some(&item) = program.pending.get(&inherited.id()) {
                infer(c, program, item);
            }
        }
        c.inherit_signature(id);
    }
    let written = c.signature_types(id);
    while c.signature_types(id).contains(&Type::ERROR) {
        let start: Vec<_> = written.iter().map(|&ty| if ty == Type::ERROR { c.unknown_type() } else { ty }).collect();
        // Recursive calls see the unknowns, and so help to solve them.
        c.set_signature_types(id, &start);
        let mut binder = Binder::new(c, program, program.items[item].class);
        for (&ty, _) in start.iter().zip(&written).filter(|(ty, written)| ty != written) {
            binder.solver.adopt(ty);
        }
        let solved = binder.solve(&start, |binder| drop(binder.item(&program.items[item])));
        let needs = std::mem::take(&mut binder.needs);
        if needs.is_empty() {
            let names = ('a'..='z').map(|letter| format!("'{letter}")).chain((1..).map(|number| format!("'t{number}")));
            let (variables, types) = binder.solver.generalize(id, &solved, names);
            c.code_of(id).into_iter().for_each(|method| c[method].generic_params.extend(&variables));
            return c.set_signature_types(id, &types);
        }
        c.set_signature_types(id, &written);
        needs.into_iter().for_each(|needed| infer(c, program, needed));
    }
}
