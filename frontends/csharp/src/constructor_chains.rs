//! Constructors that reach themselves through `this(...)`, and so would never end.

use std::sync::Mutex;

use ferrule_core::*;
use rustc_hash::FxHashMap;

/// The constructor that each one calls with `this(...)`, and where.
#[derive(Default)]
pub struct ConstructorChains(Mutex<FxHashMap<MethodId, (MethodId, Span)>>);

impl ConstructorChains {
    pub fn note(&self, caller: MethodId, callee: MethodId, span: Span) {
        self.0.lock().expect("no thread panics while it holds the lock").insert(caller, (callee, span));
    }

    /// Reports each cycle at its last call in source order, once every body is bound.
    pub fn report_cycles(&self, c: &Compilation) {
        let calls = self.0.lock().expect("no thread panics while it holds the lock");
        for (&constructor, &(callee, span)) in calls.iter() {
            let earlier = |caller: &MethodId| calls.get(caller).filter(|call| call.1 < span).map(|call| call.0);
            if std::iter::successors(Some(callee), earlier).take(calls.len()).any(|next| next == constructor) {
                let shown = c.display_member(c.self_member(MemberId::Method(constructor)), &crate::DIALECT);
                let message = format!("The constructor '{shown}' calls itself through another constructor");
                c.report(Diagnostic::new(Code::error("CS", 768), span, message));
            }
        }
    }
}
