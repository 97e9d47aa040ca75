//! What generated code, the collector and the virtual machine agree on. This crate holds layouts and
//! protocols only; it knows neither metadata nor Cranelift.
//!
//! # Addresses
//! Code, type records and dispatch tables lie below 2 GiB. Each of their addresses fits a
//! sign-extended 32-bit immediate, and any code reaches any of them with a 32-bit displacement.
//!
//! # Calls
//! Managed code uses Cranelift's `tail` convention with frame pointers, and the pinned register holds the
//! [`ThreadBlock`]. `this` is always the first integer argument (for a value type, a pointer to the value); how
//! structs travel is the JIT's own business. The machine enters managed code, and is called from it, only with
//! scalars in registers. Integers narrower than 32 bits travel extended to 32 bits.
//!
//! Every method has an *entry*: a stable address, which is also the value of `ldftn`. It leads at first to a stub that
//! compiles the method, and later to its latest code. Internal calls, P/Invoke methods and the methods of delegates have
//! entries like any other. Direct calls and table entries are patched to skip the entry once the code is final.
//!
//! # Delegates
//! `Invoke` loads [`delegate::RECEIVER`] and [`delegate::CODE`], and calls the code with the receiver in place of
//! `this`. The constructor is an ordinary call, though the JIT may instead make the stores described in [`delegate`].
//!
//! # Statics
//! A type's statics lie in a pinned heap object, and the *base* is the address of its first field. Each type that
//! has statics or an initialiser gets a statics index. [`ThreadBlock::statics`] holds the base at that index once the
//! type is initialised in the current domain, and null until then, when code calls [`Helper::InitializeType`].
//! Code that belongs to one domain may embed a base; the library's code is shared, and may not.
//! [`ThreadBlock::thread_statics`] and [`Helper::ThreadStatics`] work the same way, but run no initialiser.
//!
//! # Exceptions
//! Each call that can throw, and each trapping instruction, has a *site*: its inline chain, and the clauses around
//! it in this native frame, innermost first. The first pass tests catch types and calls filters, each a function
//! `(exception, parent's frame pointer) -> i32`. The second pass enters landing pads with the exception as payload 0
//! and an opaque token as payload 1. A `finally` or `fault` pad ends by passing both to [`Helper::ResumeUnwind`], from a
//! site that lists only the clauses outside its own. A trap may stand for a check only at a site with no clauses.

mod helper;
mod object;
mod record;
mod thread;

pub use helper::{Convention, Failure, Helper, Scalar};
pub use object::{array, delegate, header, string, sync};
pub use record::{ANCESTORS, TypeRecord, dispatch, record_flags};
pub use thread::{ThreadBlock, heap};
