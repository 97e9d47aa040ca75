//! Turning the words found on stacks into the objects that they point into.

use std::sync::atomic::Ordering::Relaxed;

use crate::object::Object;
use crate::space::Space;
use crate::tables::{FREE_LINE, Tables};

/// Finds the objects that these heap addresses keep alive. It reads the marks and lines as the last collection left
/// them, so it must run before tracing starts.
pub fn resolve(mut words: Vec<usize>, space: &mut Space, tables: &Tables) -> Vec<Object> {
    words.sort_unstable();
    words.dedup();
    space.young_runs.sort_unstable_by_key(|run| run.start);
    let mut finder = Finder { space, tables, young: 0 };
    let mut objects = Vec::with_capacity(words.len());
    for word in words {
        // A loop over an array may hold nothing but a pointer to its end.
        if word > tables.start {
            objects.extend(finder.containing(word - 1).filter(|object| object.record().element_size != 0));
        }
        objects.extend(finder.containing(word));
    }
    objects
}

/// Looks up addresses in ascending order.
struct Finder<'a> {
    space: &'a Space,
    tables: &'a Tables,
    /// The young object that the last walk along a run reached.
    young: usize,
}

impl Finder<'_> {
    fn containing(&mut self, address: usize) -> Option<Object> {
        if address >= self.space.end() {
            return None;
        }
        let candidate = match self.space.large_object(address) {
            Some(object) => object,
            None if self.tables.line(address).load(Relaxed) == FREE_LINE => self.young_containing(address)?,
            None => Object::at(self.tables.previous_mark(address)?),
        };
        (address < candidate.address() + candidate.size()).then_some(candidate)
    }

    /// Young objects have no marks, but they lie end to end from the start of their run, and zeros follow them.
    fn young_containing(&mut self, address: usize) -> Option<Object> {
        let runs = &self.space.young_runs;
        let run = runs.get(runs.partition_point(|run| run.end <= address)).filter(|run| run.contains(&address))?;
        self.young = self.young.max(run.start);
        loop {
            let object = Object::at(self.young);
            // SAFETY: the position is in the run, at or before `address`.
            if unsafe { *object.field::<u32>(0) } == 0 {
                return None;
            }
            if address < self.young + object.size() {
                return Some(object);
            }
            self.young += object.size();
        }
    }
}
