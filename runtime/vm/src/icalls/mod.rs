//! Internal calls: the library's `extern` methods, written as ordinary Rust functions and listed in tables.
//!
//! A table entry names a method and says how it is called:
//! - `leaf`: a function of scalars that returns soon, and neither allocates nor throws. Code calls it directly.
//! - `blocking`: the same, but collections go ahead while it runs. What its pointers point into stays in place.
//! - `managed`: takes `&Thread` first, may take and return anything that is an [`Argument`] or an [`Outcome`], and
//!   may allocate, call managed code, and throw by returning `Err`.
//!
//! Methods are matched by name alone, with `this` as the first argument, and take at most six integers or pointers.

mod adapter;
mod domains;
mod library;
mod machine;
mod reflection;
mod values;

pub(crate) use adapter::{Blocking, InternalCall, Leaf, Managed};
pub(crate) use library::flush_output;
pub(crate) use reflection::invoker;

/// Defines `find(class, method)` over a table: `"Namespace.Class" { leaf "Method" => function, ... }`.
macro_rules! internal_calls {
    ($($class:literal { $($kind:ident $name:literal => $function:expr,)* })*) => {
        pub(crate) fn find(class: &str, method: &str) -> Option<$crate::icalls::InternalCall> {
            match class {
                $($class => match method {
                    $($name => Some($crate::icalls::internal_calls!(@$kind $function)),)*
                    _ => None,
                },)*
                _ => None,
            }
        }
    };
    (@leaf $function:expr) => { $crate::icalls::Leaf::adapt($function) };
    (@blocking $function:expr) => { $crate::icalls::Blocking::adapt($function) };
    (@managed $function:expr) => { $crate::icalls::Managed::adapt($function) };
}
pub(crate) use internal_calls;

/// The implementation of a method of the library, given its class's full name.
pub(crate) fn find(class: &str, method: &str) -> Option<InternalCall> {
    machine::find(class, method)
        .or_else(|| domains::find(class, method))
        .or_else(|| library::find(class, method))
        .or_else(|| reflection::find(class, method))
}
