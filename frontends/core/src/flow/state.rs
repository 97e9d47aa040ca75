//! What is known at one point of a body.

use std::ops::Range;

use super::bits::Bits;

#[derive(Clone, PartialEq)]
pub(super) struct State {
    pub reachable: bool,
    /// A bit for each variable that is assigned; `None` where control never comes, and so all are.
    pub assigned: Option<Bits>,
}

impl Default for State {
    fn default() -> State {
        State { reachable: true, assigned: Some(Bits::default()) }
    }
}

impl State {
    pub fn unreachable() -> State {
        State { reachable: false, assigned: None }
    }

    /// Gives this state, and leaves an unreachable one.
    pub fn take(&mut self) -> State {
        std::mem::replace(self, State::unreachable())
    }

    pub fn has(&self, mut bits: Range<u32>) -> bool {
        self.assigned.as_ref().is_none_or(|assigned| bits.all(|bit| assigned.contains(bit)))
    }

    pub fn set(&mut self, bits: Range<u32>) {
        if let Some(assigned) = &mut self.assigned {
            bits.for_each(|bit| assigned.insert(bit));
        }
    }

    /// Becomes the state where two paths meet.
    pub fn join(&mut self, other: &State) {
        self.reachable |= other.reachable;
        match (&mut self.assigned, &other.assigned) {
            (_, None) => {}
            (own @ None, theirs) => own.clone_from(theirs),
            (Some(own), Some(theirs)) => own.intersect(theirs),
        }
    }

    /// Becomes the state after also running code that ends in `other`.
    pub fn then(&mut self, other: &State) {
        self.reachable &= other.reachable;
        match (&mut self.assigned, &other.assigned) {
            (Some(own), Some(theirs)) => own.unite(theirs),
            (own, _) => *own = None,
        }
    }
}
