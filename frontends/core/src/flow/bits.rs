//! A set of small numbers whose copies share memory. Flow analysis keeps one for each label and exit of a body.

use std::rc::Rc;

/// A tree of words: the first is in the root, and the others are dealt to its two children in turn. Numbers below 64
/// need no allocation, and a change copies only the path to its word.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Bits {
    word: u64,
    rest: Option<Rc<[Bits; 2]>>,
}

impl Bits {
    pub fn contains(&self, bit: u32) -> bool {
        let (mut node, mut index) = (self, bit as usize / 64);
        while index > 0 {
            let Some(rest) = &node.rest else { return false };
            (node, index) = (&rest[index % 2], (index - 1) / 2);
        }
        node.word >> (bit % 64) & 1 != 0
    }

    pub fn insert(&mut self, bit: u32) {
        if self.contains(bit) {
            return;
        }
        let (mut node, mut index) = (self, bit as usize / 64);
        while index > 0 {
            node = &mut Rc::make_mut(node.rest.get_or_insert_default())[index % 2];
            index = (index - 1) / 2;
        }
        node.word |= 1 << (bit % 64);
    }

    pub fn intersect(&mut self, other: &Bits) {
        self.word &= other.word;
        match (&mut self.rest, &other.rest) {
            (Some(own), Some(theirs)) => merge(own, theirs, Bits::intersect),
            (own, _) => *own = None,
        }
    }

    pub fn unite(&mut self, other: &Bits) {
        self.word |= other.word;
        match (&mut self.rest, &other.rest) {
            (Some(own), Some(theirs)) => merge(own, theirs, Bits::unite),
            (own @ None, theirs) => own.clone_from(theirs),
            (_, None) => {}
        }
    }
}

fn merge(own: &mut Rc<[Bits; 2]>, theirs: &Rc<[Bits; 2]>, operation: fn(&mut Bits, &Bits)) {
    if !Rc::ptr_eq(own, theirs) {
        Rc::make_mut(own).iter_mut().zip(theirs.iter()).for_each(|(own, theirs)| operation(own, theirs));
    }
}
