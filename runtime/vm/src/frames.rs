//! The one walker of managed stacks.
//!
//! A walk starts from the thread's last exit. Every managed frame begins with its caller's frame pointer and the
//! return address, and a return address names a site in the JIT's side tables. One that names no compiled code is an
//! entry from Rust, whose frame holds the exit before it.

use ferrule_jit::{Clause, Position, Site};
use ferrule_types::MethodId;

use crate::code_map::Code;
use crate::machine::Machine;
use crate::platform::stubs::{self, SAVED_ARGUMENTS, SAVED_EXIT_ADDRESS, SAVED_EXIT_FRAME};
use crate::thread::Thread;

/// A native frame, stopped at a call or a trap.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub pointer: usize,
    pub address: usize,
    /// None for an entry from Rust.
    pub code: Option<&'a Code>,
}

impl Code {
    /// The site that a return address names. A trap is entered as a call from its instruction's second byte.
    pub fn site(&self, address: usize) -> Option<&Site> {
        let offset = address as u32 - self.start;
        self.tables.call_site(offset).or_else(|| self.tables.trap_site(offset.checked_sub(1)?))
    }
}

impl<'a> Frame<'a> {
    pub fn site(&self) -> Option<&'a Site> {
        self.code?.site(self.address)
    }

    /// The methods and IL offsets that the frame stands for, innermost first, with stubs.
    pub fn all_places(&self) -> impl Iterator<Item = (MethodId, u32)> + use<'a> {
        let chains = self.code.zip(self.site()).into_iter().flat_map(|(code, site)| code.tables.inline_chain(site));
        chains.map(|place| (place.method, place.il_offset))
    }

    /// The handlers around the frame's site, innermost first.
    pub fn clauses(&self) -> &'a [Clause] {
        self.code.zip(self.site()).map_or(&[], |(code, site)| code.tables.clauses_of(site))
    }

    /// The frame pointer and return address of the next frame up.
    fn caller(&self) -> (usize, usize) {
        let (pointer, address) = match self.code {
            Some(_) => (self.pointer, self.pointer + 8),
            None => (self.pointer - SAVED_EXIT_FRAME, self.pointer - SAVED_EXIT_ADDRESS),
        };
        // SAFETY: the frame is live on the walking thread's stack, and these words are part of it.
        unsafe { (*(pointer as *const usize), *(address as *const usize)) }
    }

    /// For the frame of a filter, the frame pointer of the method that it belongs to: its second argument.
    pub fn filtered_frame(&self) -> usize {
        // SAFETY: a filter is called straight from an entry, whose frame keeps the address of the arguments.
        unsafe { (**((self.caller().0 - SAVED_ARGUMENTS) as *const *const [usize; 6]))[1] }
    }

    /// Whether this is the entry by which the thread first came into managed code.
    pub fn is_first_entry(&self) -> bool {
        self.code.is_none() && self.caller().0 == 0
    }
}

impl Thread {
    /// The frames of this thread, innermost first.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let at = |(mut pointer, mut address)| {
            if stubs::is_in_detour(address) {
                // SAFETY: the frame is live on this thread's stack, and starts as a managed one does.
                [pointer, address] = unsafe { *(pointer as *const [usize; 2]) };
            }
            (pointer != 0).then(|| Frame { pointer, address, code: self.machine().code_at(address) })
        };
        let block = &self.mutator.block;
        let mut last: Option<Frame> = None;
        // Lazily, as most walks stop early.
        std::iter::from_fn(move || {
            let place = last.map_or((block.exit_frame.get(), block.exit_address.get()), |frame| frame.caller());
            last = Some(at(place)?);
            last
        })
    }

    /// The return addresses of the managed frames, innermost first.
    pub fn return_addresses(&self) -> impl Iterator<Item = usize> {
        self.frames().filter(|frame| frame.code.is_some()).map(|frame| frame.address)
    }
}

impl Machine {
    /// The methods and IL offsets that one return address stands for, innermost first, without stubs.
    pub fn places(&self, address: usize) -> Vec<(MethodId, u32)> {
        let Some(code) = self.code_at(address) else { return Vec::new() };
        let mut places = match code.site(address) {
            Some(site) => code.tables.inline_chain(site).map(|place| (place.method, place.il_offset)).collect(),
            None => vec![(code.method, 0)],
        };
        places.retain(|&(method, offset)| !self.types.is_stub(method) && offset != Position::REPLACED);
        places
    }
}
