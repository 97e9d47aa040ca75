//! Gives Rust functions the C signatures that generated code can call.

use super::values::{Argument, Outcome, Scalar};
use crate::exception::Exception;
use crate::thread::Thread;
use ferrule_abi::Failure;

/// A C function, and how to reach it.
#[derive(Clone, Copy)]
pub enum InternalCall {
    /// It takes the method's arguments as they are.
    Direct(usize),
    /// It takes the thread first and may leave an exception pending, so it is called through the exit stub.
    Exit(usize),
}

pub trait Leaf<Signature> {
    fn adapt(self) -> InternalCall;
}

pub trait Blocking<Signature> {
    fn adapt(self) -> InternalCall;
}

pub trait Managed<Signature> {
    fn adapt(self) -> InternalCall;
}

/// The one value of a function's own type.
fn conjure<F: Copy>() -> F {
    const { assert!(size_of::<F>() == 0, "an internal call cannot capture anything") };
    // SAFETY: the type has no bytes, and `adapt` was given a value of it.
    unsafe { std::mem::zeroed() }
}

macro_rules! adapters {
    ($($argument:ident: $A:ident),*) => {
        impl<F: Fn($($A),*) -> R + Copy, $($A: Scalar,)* R: Scalar> Leaf<fn($($A),*) -> R> for F {
            fn adapt(self) -> InternalCall {
                extern "C" fn shim<F: Fn($($A),*) -> R + Copy, $($A: Scalar,)* R: Scalar>(
                    $($argument: $A::Raw),*
                ) -> R::Raw {
                    conjure::<F>()($($A::decode($argument)),*).encode()
                }
                InternalCall::Direct(shim::<F, $($A,)* R> as *const () as usize)
            }
        }

        impl<F: Fn($($A),*) -> R + Copy, $($A: Scalar,)* R: Scalar> Blocking<fn($($A),*) -> R> for F {
            fn adapt(self) -> InternalCall {
                extern "C" fn shim<F: Fn($($A),*) -> R + Copy, $($A: Scalar,)* R: Scalar>(
                    thread: &Thread, $($argument: $A::Raw),*
                ) -> R::Raw {
                    thread.blocking(move || conjure::<F>()($($A::decode($argument)),*).encode())
                }
                InternalCall::Exit(shim::<F, $($A,)* R> as *const () as usize)
            }
        }

        impl<F: Fn(&Thread, $($A),*) -> R + Copy, $($A: Argument,)* R: Outcome> Managed<fn($($A),*) -> R> for F {
            fn adapt(self) -> InternalCall {
                extern "C" fn shim<F: Fn(&Thread, $($A),*) -> R + Copy, $($A: Argument,)* R: Outcome>(
                    thread: &Thread, $($argument: $A::Raw),*
                ) -> R::Raw {
                    // SAFETY: the library declares the method with the types that the function takes.
                    let outcome = match ($(unsafe { $A::from_raw($argument) },)* Some(()),) {
                        ($(Some($argument),)* Some(()),) => conjure::<F>()(thread, $($argument),*).into_raw(thread),
                        _ => Err(Exception::from(Failure::NullReference)),
                    };
                    outcome.unwrap_or_else(|exception| {
                        thread.set_pending(exception);
                        R::Raw::default()
                    })
                }
                InternalCall::Exit(shim::<F, $($A,)* R> as *const () as usize)
            }
        }
    };
}

adapters!();
adapters!(a: A);
adapters!(a: A, b: B);
adapters!(a: A, b: B, c: C);
adapters!(a: A, b: B, c: C, d: D);
adapters!(a: A, b: B, c: C, d: D, e: E);
adapters!(a: A, b: B, c: C, d: D, e: E, g: G);
