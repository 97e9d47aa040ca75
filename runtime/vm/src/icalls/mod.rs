//! Internal calls: the library's `extern` methods, written as ordinary Rust functions and listed in tables.
//!
//! A table entry names a method and says how it is called:
//! - `leaf`: a function of scalars that returns soon, and neither allocates nor throws. Code calls it directly.
//! - `blocking`: the same, but collections go ahead while it runs. What its pointers point into stays in place.
//! - `managed`: takes `&Thread` first, may take and return anything that is an [`Argument`] or an [`Outcome`], and
//!   may allocate, call managed code, and throw by returning `Err`.
//!
//! A call is denied to partial trust unless the word `harmless` or `guarded` follows its name; see [`Trust`].
//!
//! Methods are matched by name alone, with `this` as the first argument, and take at most six integers or pointers.

mod adapter;
mod domains;
mod library;
mod machine;
mod reflection;
mod values;

pub(crate) use adapter::{Blocking, InternalCall, Leaf, Managed};
pub(crate) use library::{finish_output, flush_output};
pub(crate) use reflection::{Job, ReflectionStubs, reflection_stub};

/// What an internal call asks of its callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// Full trust, which the machine demands at each call.
    Full,
    /// Nothing: with the arguments that the library gives it, it neither tells nor changes anything outside the domain.
    Harmless,
    /// Nothing more, as every public way to it either demands a permission or is closed to sandboxes.
    Guarded,
}

/// Defines `find(class, method)` over a table: `"Namespace.Class" { leaf "Method" harmless => function, ... }`.
macro_rules! internal_calls {
    ($($class:literal { $($kind:ident $name:literal $($trust:ident)? => $function:expr,)* })*) => {
        pub(crate) fn find(class: &str, method: &str) -> Option<($crate::icalls::InternalCall, $crate::icalls::Trust)> {
            use $crate::icalls::internal_calls;
            match class {
                $($class => match method {
                    $($name => Some((internal_calls!(@$kind $function), internal_calls!(@trust $($trust)?))),)*
                    _ => None,
                },)*
                _ => None,
            }
        }
    };
    (@trust) => { $crate::icalls::Trust::Full };
    (@trust harmless) => { $crate::icalls::Trust::Harmless };
    (@trust guarded) => { $crate::icalls::Trust::Guarded };
    (@leaf $function:expr) => { $crate::icalls::Leaf::adapt($function) };
    (@blocking $function:expr) => { $crate::icalls::Blocking::adapt($function) };
    (@managed $function:expr) => { $crate::icalls::Managed::adapt($function) };
}
pub(crate) use internal_calls;

/// The implementation of a method of the library, given its class's full name.
pub(crate) fn find(class: &str, method: &str) -> Option<(InternalCall, Trust)> {
    machine::find(class, method)
        .or_else(|| domains::find(class, method))
        .or_else(|| library::find(class, method))
        .or_else(|| reflection::find(class, method))
}
