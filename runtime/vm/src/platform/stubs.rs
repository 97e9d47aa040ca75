//! The crossings between Rust and managed code.
//!
//! Managed code keeps its thread in `r15` and chains its frames through `rbp`. Each stub that leaves it records the
//! caller's frame pointer and return address in the thread, which is where a stack walk starts. Each stub that enters
//! it saves the previous pair in its own frame, which is how a walk steps over the Rust frames in between.
//!
//! No exception crosses Rust. A Rust function leaves it pending and returns; its stub then asks `unwind` where to go
//! and jumps there. If no managed frame catches it, that place is `caught`, which returns from the entry.

use std::arch::naked_asm;
use std::mem::offset_of;

use ferrule_abi::ThreadBlock;

use crate::thread::Thread;
use crate::tiers::{DETOURS_PER_SAMPLE, DetourSample};
use crate::unwind::{self, Landing};
use crate::{interop, methods};

const EXIT_FRAME: usize = offset_of!(ThreadBlock, exit_frame);
const EXIT_ADDRESS: usize = offset_of!(ThreadBlock, exit_address);
const PENDING: usize = offset_of!(ThreadBlock, pending);

/// Where an entry's frame keeps the previous exit, counting down from its frame pointer.
pub const SAVED_EXIT_FRAME: usize = 48;
pub const SAVED_EXIT_ADDRESS: usize = 56;
/// Where it keeps the address of the arguments.
pub const SAVED_ARGUMENTS: usize = 64;

macro_rules! begin_exit {
    () => {
        "push rbp; mov [r15 + {exit_frame}], rbp; mov rbp, rsp; mov r11, [rbp + 8]; mov [r15 + {exit_address}], r11"
    };
}

macro_rules! end_entry {
    () => {
        "lea rsp, [rbp - 56]; pop qword ptr [r15 + {exit_address}]; pop qword ptr [r15 + {exit_frame}]
         pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp; ret"
    };
}

/// Moves the vector registers to or from the bottom of the stack.
macro_rules! vectors {
    (save $($n:literal)*) => { concat!($("movups [rsp + 16 * ", $n, "], xmm", $n, "\n"),*) };
    (load $($n:literal)*) => { concat!($("movups xmm", $n, ", [rsp + 16 * ", $n, "]\n"),*) };
}

/// Calls managed code. If it throws, the exception is left pending.
///
/// # Safety
/// The thread must be the current one and running, and the arguments must suit the code.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(thread: &Thread, code: usize, arguments: &[usize; 6]) -> usize {
    naked_asm!(
        "push rbp; mov rbp, rsp; push rbx; push r12; push r13; push r14; push r15",
        "mov r15, rdi; push qword ptr [r15 + {exit_frame}]; push qword ptr [r15 + {exit_address}]; push rdx",
        "mov rax, rsi; mov rdi, [rdx]; mov rsi, [rdx + 8]; mov rcx, [rdx + 24]; mov r8, [rdx + 32]; mov r9, [rdx + 40]",
        "mov rdx, [rdx + 16]; call rax",
        end_entry!(),
        exit_frame = const EXIT_FRAME, exit_address = const EXIT_ADDRESS,
    )
}

/// The landing pad of `enter`.
#[unsafe(naked)]
pub unsafe extern "C" fn caught() {
    naked_asm!(
        "mov [r15 + {pending}], rax",
        end_entry!(),
        pending = const PENDING, exit_frame = const EXIT_FRAME, exit_address = const EXIT_ADDRESS,
    )
}

/// Calls the function in `rax`, with the thread before the caller's arguments.
#[unsafe(naked)]
pub unsafe extern "C" fn exit() {
    naked_asm!(
        begin_exit!(),
        "and rsp, -16; push r9; push r9",
        "mov r9, r8; mov r8, rcx; mov rcx, rdx; mov rdx, rsi; mov rsi, rdi; mov rdi, r15",
        "call rax",
        "cmp qword ptr [r15 + {pending}], 0; jne {throw}",
        "leave; ret",
        pending = const PENDING, exit_frame = const EXIT_FRAME, exit_address = const EXIT_ADDRESS, throw = sym throw,
    )
}

/// Throws the pending exception from the last exit.
#[unsafe(naked)]
unsafe extern "C" fn throw() {
    naked_asm!(
        "sub rsp, 48; mov rdi, r15; mov rsi, rsp; call {find}",
        "mov rax, [rsp + {exception}]; mov rdx, [rsp + {token}]; mov rcx, [rsp + {address}]",
        "mov rbp, [rsp + {frame}]; mov rsp, [rsp + {stack}]; jmp rcx",
        find = sym unwind::find_landing,
        exception = const offset_of!(Landing, exception), token = const offset_of!(Landing, token),
        address = const offset_of!(Landing, address), frame = const offset_of!(Landing, frame_pointer),
        stack = const offset_of!(Landing, stack_pointer),
    )
}

/// Defines a stub that asks `$find(thread, eax, first argument)` for code, and jumps there with the arguments intact.
macro_rules! finding_stub {
    ($(#[$doc:meta])* $name:ident, $find:path) => {
        $(#[$doc])*
        #[unsafe(naked)]
        pub unsafe extern "C" fn $name() {
            naked_asm!(
                begin_exit!(),
                "push r9; push r8; push rcx; push rdx; push rsi; push rdi; sub rsp, 128",
                vectors!(save 0 1 2 3 4 5 6 7),
                "mov rdx, rdi; mov esi, eax; mov rdi, r15; call {find}",
                "cmp qword ptr [r15 + {pending}], 0; jne {throw}",
                vectors!(load 0 1 2 3 4 5 6 7),
                "add rsp, 128; pop rdi; pop rsi; pop rdx; pop rcx; pop r8; pop r9; pop rbp; jmp rax",
                find = sym $find, throw = sym throw,
                pending = const PENDING, exit_frame = const EXIT_FRAME, exit_address = const EXIT_ADDRESS,
            )
        }
    };
}

finding_stub! {
    /// The first call of a method, whose number is in `eax`.
    first_call, methods::on_first_call
}

finding_stub! {
    /// The first call through a slot, whose number is in `eax`, of a virtual table.
    first_virtual_call, methods::on_first_virtual_call
}

/// What `preserve` saves of the registers that C functions preserve too. The caller's frame lies above.
pub type CalleeSaved = [usize; 4];

/// Calls `rax(thread, first argument, second argument, &CalleeSaved)` and changes no register. The caller's own `rax`
/// and `r11` are on the stack, where the helper's own stub put them.
#[unsafe(naked)]
unsafe extern "C" fn preserve() {
    naked_asm!(
        "mov r11, [rbp]; mov [r15 + {exit_frame}], r11; mov r11, [rbp + 8]; mov [r15 + {exit_address}], r11",
        "push rdi; push rsi; push rdx; push rcx; push r8; push r9; push r10; push r10",
        "push rbx; push r12; push r13; push r14; mov rcx, rsp; and rsp, -16; sub rsp, 256",
        vectors!(save 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        "mov rdx, rsi; mov rsi, rdi; mov rdi, r15; call rax",
        vectors!(load 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        "lea rsp, [rbp - 72]; pop r10; pop r9; pop r8; pop rcx; pop rdx; pop rsi; pop rdi; pop r11; pop rax",
        "pop rbp; ret",
        exit_frame = const EXIT_FRAME, exit_address = const EXIT_ADDRESS,
    )
}

/// Moves the low halves of the vector registers to or from the bottom of the stack.
macro_rules! floats {
    (save $($n:literal)*) => { concat!($("movsd qword ptr [rsp + 8 * ", $n, "], xmm", $n, "\n"),*) };
    (load $($n:literal)*) => { concat!($("movsd xmm", $n, ", qword ptr [rsp + 8 * ", $n, "]\n"),*) };
}

/// `Helper::Detour`. Its first instruction is the only one that can overflow the stack.
#[unsafe(naked)]
pub unsafe extern "C" fn detour() {
    naked_asm!(
        "test [rsp - 256], eax; push rbp; mov rbp, rsp",
        "push rax; push rdi; push rsi; push rdx; push rcx; push r8; push r9; push r10; push r11",
        "and rsp, -16; sub rsp, 128",
        floats!(save 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        "mov r11, [r15 + {result}]; add dword ptr [r15 + {detours}], {step}; jnc {call}",
        "mov rdi, [rbp + 8]; call {sample}; mov rdi, [rbp - 16]; jmp {call}",
        result = const offset_of!(ThreadBlock, result), detours = const offset_of!(ThreadBlock, detours),
        step = const u32::MAX / DETOURS_PER_SAMPLE + 1, call = sym detour_call, sample = sym preserving_stub::<DetourSample>,
    )
}

#[unsafe(naked)]
unsafe extern "C" fn detour_call() {
    naked_asm!(
        "call r11",
        "mov [r15 + {result}], rax; movsd qword ptr [r15 + {float_result}], xmm0",
        floats!(load 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        "lea rsp, [rbp - 72]; pop r11; pop r10; pop r9; pop r8; pop rcx; pop rdx; pop rsi; pop rdi; pop rax",
        "pop rbp; ret",
        result = const offset_of!(ThreadBlock, result), float_result = const offset_of!(ThreadBlock, float_result),
    )
}

/// Whether a return address leads into [`detour`], whose frame a walk passes over.
pub fn is_in_detour(address: usize) -> bool {
    const CALL_LENGTH: usize = 3;
    address == detour_call as *const () as usize + CALL_LENGTH
}

/// A helper that changes no register, with up to two arguments.
pub trait Preserving {
    extern "C" fn run(thread: &Thread, first: usize, second: usize, saved: &CalleeSaved);
}

/// The address at which generated code calls such a helper.
pub fn preserving<H: Preserving>() -> usize {
    preserving_stub::<H> as *const () as usize
}

#[unsafe(naked)]
unsafe extern "C" fn preserving_stub<H: Preserving>() {
    naked_asm!(
        "push rbp; mov rbp, rsp; push rax; push r11; lea rax, [rip + {run}]; jmp {preserve}",
        run = sym H::run, preserve = sym preserve,
    )
}

/// Where the arguments of a C call lie, counting from the address that `callback` passes on. The result goes into
/// the first place of its class.
pub mod arguments {
    pub const FLOATS: std::ops::Range<u32> = 0..128;
    pub const FLOAT_SIZE: usize = 16;
    pub const INTEGERS: std::ops::Range<u32> = 128..176;
    pub const STACK: u32 = 192;
}

/// A C function that runs managed code; `rax` says which.
#[unsafe(naked)]
pub unsafe extern "C" fn callback() {
    naked_asm!(
        "push rbp; mov rbp, rsp; push r9; push r8; push rcx; push rdx; push rsi; push rdi; sub rsp, 128",
        vectors!(save 0 1 2 3 4 5 6 7),
        "mov rdi, rax; mov rsi, rsp; call {run}",
        "movups xmm0, [rsp]; mov rax, [rsp + 128]; leave; ret",
        run = sym interop::callbacks::run,
    )
}
