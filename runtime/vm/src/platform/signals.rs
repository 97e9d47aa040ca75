//! Hardware faults. One at a trap site becomes a call that throws; any other in a managed thread ends the process.
//! The collector's reminder is a signal too, which makes a thread poll.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::OnceLock;
use std::{mem, ptr};

use ferrule_abi::Helper;
use ferrule_gc::REMINDER;
use libc::{REG_RBP, REG_RDI, REG_RIP, REG_RSP, SIGBUS, SIGFPE, SIGILL, SIGSEGV, siginfo_t, ucontext_t};

use crate::code_map::Code;
use crate::thread::Thread;
use crate::trace::STACK_OVERFLOW;

const SIGNALS: [i32; 5] = [SIGSEGV, SIGBUS, SIGILL, SIGFPE, REMINDER];
/// A fault this near the stack pointer is the stack's guard page.
const STACK_REACH: usize = 64 * 1024;

/// The handlers that were there first, which get the signals that are not ours.
static PREVIOUS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

/// Lets the calling thread take faults, on a stack of their own, until this is dropped.
pub struct FaultStack(libc::stack_t);

impl FaultStack {
    /// # Safety
    /// The memory must be writable, and unused for as long as the result lives.
    pub unsafe fn install(memory: Range<usize>) -> FaultStack {
        // SAFETY: the structures are plain data, the handler has the signature that `SA_SIGINFO` asks for, and the
        // caller vouches for the stack.
        unsafe {
            PREVIOUS.get_or_init(|| {
                let mut action: libc::sigaction = mem::zeroed();
                action.sa_sigaction = on_fault as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
                let reminding = libc::sigaction {
                    sa_sigaction: on_reminder as *const () as usize,
                    sa_flags: action.sa_flags | libc::SA_RESTART,
                    ..action
                };
                SIGNALS.map(|signal| {
                    let mut previous = mem::zeroed();
                    libc::sigaction(signal, if signal == REMINDER { &reminding } else { &action }, &mut previous);
                    previous
                })
            });
            let stack = libc::stack_t { ss_sp: memory.start as *mut c_void, ss_flags: 0, ss_size: memory.len() };
            let mut previous = mem::zeroed();
            libc::sigaltstack(&stack, &mut previous);
            FaultStack(previous)
        }
    }
}

impl Drop for FaultStack {
    fn drop(&mut self) {
        // SAFETY: this puts back what `install` found.
        unsafe { libc::sigaltstack(&self.0, ptr::null_mut()) };
    }
}

extern "C" fn on_fault(signal: i32, info: &siginfo_t, context: &mut ucontext_t) {
    // SAFETY: all four signals come with an address.
    let address = unsafe { info.si_addr() } as usize;
    if Thread::with_current(|thread| handle(thread, address, &mut context.uc_mcontext.gregs)).is_none() {
        pass_on(signal, info, context);
    }
}

/// Calls the handler that was there first. Ours stays in place, as that one may well recover.
fn pass_on(signal: i32, info: &siginfo_t, context: &mut ucontext_t) {
    type WithContext = extern "C" fn(i32, &siginfo_t, &mut ucontext_t);
    let Some((all, index)) = PREVIOUS.get().zip(SIGNALS.iter().position(|&ours| ours == signal)) else { return };
    let previous = &all[index];
    let (handler, has) = (previous.sa_sigaction, |flag| previous.sa_flags & flag != 0);
    // SAFETY: this is an action that the process had, and its flags tell its signature.
    unsafe {
        if [libc::SIG_DFL, libc::SIG_IGN].contains(&handler) || has(libc::SA_RESETHAND) {
            // The instruction then faults again, into it.
            if signal != REMINDER {
                libc::sigaction(signal, previous, ptr::null_mut());
            }
        } else if has(libc::SA_SIGINFO) {
            mem::transmute::<usize, WithContext>(handler)(signal, info, context);
        } else {
            mem::transmute::<usize, extern "C" fn(i32)>(handler)(signal);
        }
    }
}

/// Recursion need not contain a poll. But where a method has just returned, it could have collected or thrown, so
/// a thread that is found there can poll. Anywhere else it waits for the next reminder.
extern "C" fn on_reminder(signal: i32, info: &siginfo_t, context: &mut ucontext_t) {
    // The collector sends it to one thread at a time, and only to its own.
    if info.si_code != libc::SI_TKILL || Thread::with_current(|_| ()).is_none() {
        return pass_on(signal, info, context);
    }
    let registers = &mut context.uc_mcontext.gregs;
    let pc = registers[REG_RIP as usize] as usize;
    Thread::with_current(|thread| {
        let machine = thread.machine();
        let is_after_call = |code: &Code| code.tables.call_site(pc as u32 - code.start).is_some();
        if thread.mutator.is_awaited() && machine.code_at(pc).is_some_and(is_after_call) {
            // SAFETY: the code is readable, and has at least its prologue before the call.
            let callee = (pc as u32).wrapping_add(unsafe { ((pc - 4) as *const u32).read_unaligned() });
            if Helper::ALL.iter().all(|&helper| machine.helper(helper) != callee) {
                thread.mutator.block.result.set(machine.helper(Helper::ForcedPoll) as usize);
                call(registers, machine.helper(Helper::Detour), pc);
            }
        }
    });
}

/// Makes the interrupted code call a function.
fn call(registers: &mut [i64; 23], function: u32, return_address: usize) {
    registers[REG_RSP as usize] -= 8;
    // SAFETY: generated code keeps nothing below its stack pointer.
    unsafe { (registers[REG_RSP as usize] as *mut usize).write(return_address) };
    registers[REG_RIP as usize] = function.into();
}

fn handle(thread: &Thread, address: usize, registers: &mut [i64; 23]) {
    let [pc, stack, frame] = [REG_RIP, REG_RSP, REG_RBP].map(|register| registers[register as usize] as usize);
    let machine = thread.machine();
    let code = machine.code_at(pc);
    let failure = code.and_then(|code| code.tables.trap_site(pc as u32 - code.start)?.trap);
    let overflowed = address.abs_diff(stack) < STACK_REACH;
    if let Some(failure) = failure.filter(|_| !overflowed) {
        // No call returns to the second byte of an instruction, so the walker can tell that this was a trap.
        call(registers, machine.helper(Helper::Raise), pc + 1);
        registers[REG_RDI as usize] = failure as i64;
        return;
    }
    let is_in_detour = pc == super::stubs::detour as *const () as usize;
    if code.is_some() || is_in_detour {
        thread.mutator.block.exit_frame.set(frame);
        // SAFETY: at the start of a stub, the stack pointer points at the return address.
        thread.mutator.block.exit_address.set(if is_in_detour { unsafe { *(stack as *const usize) } } else { pc + 1 });
    }
    thread.abort(if overflowed {
        STACK_OVERFLOW
    } else {
        "Process is terminated due to AccessViolationException: native or unsafe code used an invalid address."
    })
}
