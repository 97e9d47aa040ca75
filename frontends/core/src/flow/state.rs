//! What is known at one point of a body.

use std::ops::Range;

use smallvec::SmallVec;

#[derive(Clone, PartialEq)]
pub(super) struct State {
    pub reachable: bool,
    /// A bit for each variable that is assigned; `None` where control never comes, and so all are.
    pub assigned: Option<SmallVec<[u64; 2]>>,
}

impl Default for State {
    fn default() -> State {
        State { reachable: true, assigned: Some(SmallVec::new()) }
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
        let Some(words) = &self.assigned else { return true };
        bits.all(|bit| words.get(bit as usize / 64).is_some_and(|word| word >> (bit % 64) & 1 != 0))
    }

    pub fn set(&mut self, bits: Range<u32>) {
        let Some(words) = &mut self.assigned else { return };
        words.resize(words.len().max(bits.end.div_ceil(64) as usize), 0);
        bits.for_each(|bit| words[bit as usize / 64] |= 1 << (bit % 64));
    }

    /// Becomes the state where two paths meet.
    pub fn join(&mut self, other: &State) {
        self.reachable |= other.reachable;
        match (&mut self.assigned, &other.assigned) {
            (_, None) => {}
            (own @ None, theirs) => own.clone_from(theirs),
            (Some(own), Some(theirs)) => {
                own.truncate(theirs.len());
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own &= theirs);
            }
        }
    }

    /// Becomes the state after also running code that ends in `other`.
    pub fn then(&mut self, other: &State) {
        self.reachable &= other.reachable;
        match (&mut self.assigned, &other.assigned) {
            (Some(own), Some(theirs)) => {
                own.resize(own.len().max(theirs.len()), 0);
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
            }
            (own, _) => *own = None,
        }
    }
}
