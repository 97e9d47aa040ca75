//! Sharing a range of addresses among domains, so that each one's part can be taken back whole.

use std::collections::BTreeMap;
use std::ops::Range;

use ferrule_types::{DomainId, Error, ErrorKind, Result};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// No page has two owners, except that the domains which are never unloaded count as one.
pub const PAGE: u32 = 4096;

pub struct Area(Mutex<State>);

struct State {
    /// The end of each run of free pages, by its start.
    free: BTreeMap<u32, u32>,
    arenas: FxHashMap<DomainId, Arena>,
}

#[derive(Default)]
struct Arena {
    runs: Vec<Range<u32>>,
    /// The first address of the last run that has not been handed out.
    next: u32,
}

impl Area {
    pub fn new(range: Range<u32>) -> Area {
        Area(Mutex::new(State { free: BTreeMap::from([(range.start, range.end)]), arenas: FxHashMap::default() }))
    }

    /// Within a page, addresses ascend from one call to the next.
    pub fn take(&self, owner: DomainId, size: usize, align: u32) -> Result<u32> {
        let full = || Error::new(ErrorKind::TypeLoad, "The runtime has no room left for code and types.");
        let size = i32::try_from(size).map_err(|_| full())? as u32;
        let State { free, arenas } = &mut *self.0.lock();
        let arena = arenas.entry(owner.max(DomainId::DEFAULT)).or_default();
        let mut start = arena.next.next_multiple_of(align);
        if arena.runs.last().is_none_or(|run| start + size > run.end) {
            let run = take_run(free, size.next_multiple_of(PAGE)).ok_or_else(full)?;
            match arena.runs.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => {
                    start = run.start;
                    arena.runs.push(run);
                }
            }
        }
        arena.next = start + size;
        Ok(start)
    }

    /// The pages of an unloadable domain.
    pub fn runs(&self, owner: DomainId) -> Vec<Range<u32>> {
        self.0.lock().arenas.get(&owner).map(|arena| arena.runs.clone()).unwrap_or_default()
    }

    /// Takes back the pages of an unloadable domain, after `wipe` has seen them.
    pub fn free(&self, owner: DomainId, wipe: impl Fn(Range<u32>)) {
        let State { free, arenas } = &mut *self.0.lock();
        for run in arenas.remove(&owner).unwrap_or_default().runs {
            wipe(run.clone());
            let end = free.remove(&run.end).unwrap_or(run.end);
            let before = free.range(..run.start).next_back().filter(|&(_, &end)| end == run.start);
            free.insert(before.map_or(run.start, |(&start, _)| start), end);
        }
    }
}

fn take_run(free: &mut BTreeMap<u32, u32>, size: u32) -> Option<Range<u32>> {
    let (&start, &end) = free.iter().find(|&(start, end)| end - start >= size)?;
    free.remove(&start);
    if start + size < end {
        free.insert(start + size, end);
    }
    Some(start..start + size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_runs_join_up_again() {
        let area = Area::new(PAGE..9 * PAGE);
        for turn in 0..8 {
            area.take(DomainId(2 + turn % 3), PAGE as usize, 16).unwrap();
        }
        assert!(area.take(DomainId(5), 1, 16).is_err());
        [3, 2, 4].into_iter().for_each(|owner| area.free(DomainId(owner), drop));
        assert_eq!(area.take(DomainId(5), 8 * PAGE as usize, 16), Ok(PAGE));
    }
}
