//! Two-pass exception dispatch (Partition I, 12.4.2.5).
//!
//! The first pass walks up the stack without changing it, testing catch types and calling filters, until it has a
//! *target*: a handler, or the nearest entry from Rust. The second pass lands in the first `finally` below the target,
//! or else in the target. A `finally` hands the target back when it ends, so nothing is kept in between, and an
//! exception that escapes from one simply replaces the old.

use ferrule_gc::Object;
use ferrule_jit::ClauseKind;

use crate::frames::Frame;
use crate::platform::stubs;
use crate::thread::Thread;

/// How the pending exception is to be thrown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Unwinding {
    #[default]
    Fresh,
    /// It keeps the trace that it has, which grows.
    Again,
    /// The first pass is over, and gave this token.
    Resume(usize),
}

/// The registers with which a landing pad is entered.
#[repr(C)]
pub struct Landing {
    pub exception: usize,
    pub token: usize,
    pub address: usize,
    pub frame_pointer: usize,
    pub stack_pointer: usize,
}

/// Names a clause by its frame and by how many clauses lie outside it, which is the same from every site within it.
fn token(frame: &Frame, outer_clauses: usize) -> usize {
    frame.pointer << 16 | outer_clauses
}

/// Takes the pending exception, and says where control goes next.
pub extern "C" fn find_landing(thread: &Thread, landing: &mut std::mem::MaybeUninit<Landing>) {
    let exception = thread.take_pending().expect("a stub throws only what is pending");
    let (exception, target) = match thread.unwinding.get() {
        Unwinding::Resume(target) => (exception, target),
        how => thread.find_target(exception, how == Unwinding::Again),
    };
    thread.wait_while_held();
    landing.write(thread.next_landing(exception, target));
}

impl Thread {
    /// Also gives the object as the target's handler is to see it.
    fn find_target(&self, exception: Object, again: bool) -> (Object, usize) {
        self.halt_at_throw(exception);
        self.notice_first_chance(exception);
        let mut trace = if again { self.trace_of(exception) } else { Vec::with_capacity(16) };
        for frame in self.frames() {
            let Some(code) = frame.code else {
                self.set_trace(exception, &trace);
                if frame.is_first_entry() && self.unhandled_is_fatal.get() && !self.is_abort(exception) {
                    self.die_of(exception);
                }
                return (exception, token(&frame, 0));
            };
            // A rethrow happens in the frame with which the trace so far ends.
            let repeats = again && trace.last().is_some_and(|&last| (code.start..code.end).contains(&(last as u32)));
            if !repeats || frame.pointer != self.mutator.block.exit_frame.get() {
                trace.push(frame.address as i32);
            }
            let clauses = frame.clauses();
            let exception = if clauses.is_empty() { exception } else { self.as_seen_by(code.method, exception) };
            for (index, clause) in clauses.iter().enumerate() {
                let accepts = match clause.kind {
                    ClauseKind::Finally => false,
                    ClauseKind::Catch(ty) => self.machine().is_instance(exception, ty).unwrap_or(false),
                    ClauseKind::Filter(offset) => {
                        self.set_trace(exception, &trace);
                        // An exception that leaves a filter only means that the filter declines.
                        let verdict =
                            self.call_code((code.start + offset) as usize, &[exception.address(), frame.pointer]);
                        verdict.is_ok_and(|verdict| verdict as i32 == 1)
                    }
                };
                if accepts {
                    self.set_trace(exception, &trace);
                    return (exception, token(&frame, clauses.len() - index - 1));
                }
            }
        }
        unreachable!("managed code always runs under an entry")
    }

    fn next_landing(&self, exception: Object, target: usize) -> Landing {
        let land = |frame: &Frame, address, frame_size| Landing {
            exception: exception.address(),
            token: target,
            address,
            frame_pointer: frame.pointer,
            stack_pointer: frame.pointer - frame_size,
        };
        for frame in self.frames() {
            let Some(code) = frame.code else {
                return land(&frame, stubs::caught as *const () as usize, stubs::SAVED_EXIT_ADDRESS);
            };
            let Some(site) = frame.site() else { continue };
            let clauses = code.tables.clauses_of(site);
            for (index, clause) in clauses.iter().enumerate() {
                if clause.kind == ClauseKind::Finally || token(&frame, clauses.len() - index - 1) == target {
                    return land(&frame, (code.start + clause.landing_pad) as usize, site.frame_size as usize);
                }
            }
        }
        unreachable!("managed code always runs under an entry")
    }
}
