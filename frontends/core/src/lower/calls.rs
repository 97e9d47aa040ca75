//! Arguments that are evaluated out of order, or copied back after the call.
//!
//! ```text
//! M(b: f(), a: g())    =>    M((t1 = f(), t2 = g(), t2), t1)
//! M(ByRef o.P)         =>    (r = M((o2 = o, t = o2.P, ref t)), o2.P = t, r)
//! ```

use super::Lowering;
use super::build::*;
use super::places::is_inert;
use crate::Type;
use crate::tree::*;

impl Lowering<'_> {
    /// Completes a call or object creation whose plain arguments are lowered.
    pub(super) fn finish_arguments(&mut self, call: &mut Expr) {
        let arguments = match &mut call.kind {
            ExprKind::Call(call) => {
                self.settle_receiver(call);
                &mut call.arguments
            }
            ExprKind::New { arguments, .. } => arguments,
            _ => return,
        };
        let mut copies_back = Vec::new();
        let mut effects = Vec::new();
        let is_reordered = !arguments.order.is_empty();
        for index in evaluation_order(arguments) {
            let argument = &mut arguments.values[index];
            if matches!(argument.kind, ExprKind::CopyBack(_)) {
                let mut own = Vec::new();
                let reference =
                    self.copy_in(take(argument), if is_reordered { &mut effects } else { &mut own }, &mut copies_back);
                *argument = after(own, reference);
            } else if is_reordered {
                *argument = self.spill(take(argument), &mut effects);
            }
        }
        // The first argument carries the effects, so that they follow the receiver.
        if let Some(first) = arguments.values.first_mut().filter(|_| !effects.is_empty()) {
            *first = after(effects, take(first));
        }
        if !copies_back.is_empty() {
            let mut effects = Vec::new();
            let result = if call.ty == Type::VOID {
                effects.push(run(take(call)));
                default(Type::VOID)
            } else {
                self.spill(take(call), &mut effects)
            };
            effects.extend(copies_back);
            *call = after(effects, result);
        }
    }

    /// A constrained call reads a reference only after the arguments, which may have replaced it.
    fn settle_receiver(&mut self, call: &mut Call) {
        let Some(receiver) = call.receiver.as_mut().filter(|receiver| self.may_be_either(receiver)) else { return };
        if !call.arguments.values.iter().all(is_inert) {
            let mut effects = Vec::new();
            let settled = self.stabilize_receiver(take(receiver), &mut effects);
            *receiver = after(effects, settled);
        }
    }

    /// Evaluates all arguments into temporaries.
    pub(super) fn spill_arguments(&mut self, arguments: &mut Arguments, effects: &mut Vec<Stmt>) {
        for index in evaluation_order(arguments) {
            arguments.values[index] = self.spill(take(&mut arguments.values[index]), effects);
        }
    }

    fn copy_in(&mut self, argument: Expr, effects: &mut Vec<Stmt>, copies_back: &mut Vec<Stmt>) -> Expr {
        let ExprKind::CopyBack(copy) = argument.kind else { return argument };
        let CopyBack { target, copy_in, copy_out } = *copy;
        let place = self.lowered_place(target);
        let place = self.stabilize(place, effects);
        let (old, temporary) = (self.read(place.clone()), self.transient(argument.ty));
        effects.push(define(temporary, self.lowered_with(old, copy_in)));
        let new = self.lowered_with(self.local(temporary), copy_out);
        copies_back.push(run(self.write(place, new, Type::VOID)));
        self.local(temporary).by_ref()
    }
}

/// The indices of the arguments as they are evaluated. Afterwards the arguments count as being in order.
fn evaluation_order(arguments: &mut Arguments) -> impl Iterator<Item = usize> + use<> {
    let order = std::mem::take(&mut arguments.order);
    (0..arguments.values.len()).map(move |position| order.get(position).map_or(position, |&index| index.into()))
}
