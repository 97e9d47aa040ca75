//! Machine code and the side tables that describe it.

use ferrule_abi::{Failure, Helper};
use ferrule_types::{MethodId, TypeId};

/// One method's code, followed by the code of its filters. It starts at offset 0, and is best placed on a 32-byte
/// boundary.
#[derive(Clone, Debug, Default)]
pub struct CompiledMethod {
    pub code: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// Ascending by offset.
    pub sites: Vec<Site>,
    /// The links of the sites' inline chains.
    pub positions: Vec<Position>,
    /// The sites' clauses.
    pub clauses: Vec<Clause>,
    /// Where the filters start; the length of the code if there are none.
    pub filters_start: u32,
    /// The code counts its calls and will ask to be compiled again, or is only a loop. Otherwise it may be called directly.
    pub instrumented: bool,
    /// In code with [`Probes`](crate::Probes), where each argument and then each local lies from the frame pointer.
    pub variables: Vec<i32>,
    /// The text asked for by [`Options`](crate::Options).
    pub listing: String,
}

impl CompiledMethod {
    /// The call that returns to this offset.
    pub fn call_site(&self, return_offset: u32) -> Option<&Site> {
        self.sites_at(return_offset).find(|site| site.trap.is_none())
    }

    /// The trapping instruction at this offset.
    pub fn trap_site(&self, offset: u32) -> Option<&Site> {
        self.sites_at(offset).find(|site| site.trap.is_some())
    }

    /// A site's inline chain, innermost method first.
    pub fn inline_chain(&self, site: &Site) -> impl Iterator<Item = &Position> {
        let at = |index: u32| self.positions.get(index as usize);
        std::iter::successors(at(site.position), move |position| position.caller.and_then(at))
    }

    /// The clauses around a site, innermost first.
    pub fn clauses_of(&self, site: &Site) -> &[Clause] {
        &self.clauses[site.clauses.start as usize..site.clauses.end as usize]
    }

    fn sites_at(&self, offset: u32) -> impl Iterator<Item = &Site> {
        let first = self.sites.partition_point(|site| site.offset < offset);
        self.sites[first..].iter().take_while(move |site| site.offset == offset)
    }
}

/// The four-byte displacement of a call or jump: write `target - (address of these bytes + 4)`.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u32,
    pub target: Target,
}

/// What a relocation refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The method's final code if it has some, otherwise its entry.
    Method(MethodId),
    Helper(Helper),
}

/// A call, or an instruction that may trap.
#[derive(Clone, Debug)]
pub struct Site {
    /// A call's return address, or the address of the trapping instruction.
    pub offset: u32,
    /// What a fault (`SIGSEGV`, `SIGILL` or `SIGFPE`) here stands for; `None` for a call.
    pub trap: Option<Failure>,
    /// The innermost link of the inline chain.
    pub position: u32,
    /// A range of [`CompiledMethod::clauses`].
    pub clauses: std::ops::Range<u32>,
    /// The frame pointer minus the stack pointer, for entering a landing pad.
    pub frame_size: u32,
}

/// A place in a method's IL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub method: MethodId,
    pub il_offset: u32,
    /// The position of the call at which the method was inlined.
    pub caller: Option<u32>,
}

impl Position {
    /// The offset of a call to a loop's own function. That function's frame stands for the method.
    pub const REPLACED: u32 = u32::MAX;
}

/// A handler around a site. Its landing pad is entered with the exception in `rax` and the token in `rdx`.
#[derive(Clone, Copy, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    /// The pad's offset. It is zero for clauses outside a `Finally`, which is always entered first.
    pub landing_pad: u32,
}

/// When a handler runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Catch(TypeId),
    /// When the filter function at this offset returns 1.
    Filter(u32),
    /// A `finally` or `fault` handler.
    Finally,
}
