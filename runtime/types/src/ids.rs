//! Ids, and the caches that hold them.

use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

pub(crate) trait Id: Copy {
    fn new(index: u32) -> Self;
    fn get(self) -> u32;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The id's number. Numbers are dense, and start at 1.
            #[inline]
            pub const fn index(self) -> u32 {
                self.0
            }

            /// The id with a number that [`Self::index`] gave.
            #[inline]
            pub const fn from_index(index: u32) -> Self {
                Self(index)
            }
        }

        impl Id for $name {
            #[inline]
            fn new(index: u32) -> Self {
                Self(index)
            }

            #[inline]
            fn get(self) -> u32 {
                self.0
            }
        }
    )*};
}

ids! {
    /// An assembly as loaded into one domain.
    AssemblyId,
    /// A module of an assembly.
    ModuleId,
    /// A type. Equal types have equal ids.
    TypeId,
    /// A method of a particular type, with particular generic arguments.
    MethodId,
    /// A field of a particular type.
    FieldId,
}

/// An application domain. The host chooses the numbers, and uses none twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct DomainId(pub u32);

impl DomainId {
    /// Where the class library lives. It outlasts every other domain.
    pub const SHARED: DomainId = DomainId(0);
    /// The domain that a runtime starts with, which is never unloaded.
    pub const DEFAULT: DomainId = DomainId(1);

    /// Whether the domain may end before the runtime does. Its ids are then used again.
    pub fn is_unloadable(self) -> bool {
        self > Self::DEFAULT
    }
}

/// Anything that a token can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    /// A type.
    Type(TypeId),
    /// A method.
    Method(MethodId),
    /// A field.
    Field(FieldId),
}

/// One id for each row or position, filled in on demand.
pub(crate) struct IdCache<I>(Box<[AtomicU32]>, PhantomData<I>);

impl<I: Id> IdCache<I> {
    pub fn new(length: usize) -> Self {
        Self((0..length).map(|_| AtomicU32::new(0)).collect(), PhantomData)
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<I> {
        Some(self.0.get(position)?.load(Ordering::Acquire)).filter(|&raw| raw != 0).map(I::new)
    }

    /// Stores an id unless another thread was first, and gives the one that stands.
    pub fn settle(&self, position: usize, id: I) -> I {
        self.0[position].compare_exchange(0, id.get(), Ordering::AcqRel, Ordering::Acquire).map_or_else(I::new, |_| id)
    }
}

/// Fills a cell without holding its lock, as computing may run managed code that asks for the same thing.
/// Failures are not remembered.
#[inline]
pub(crate) fn cached<T, E>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    #[cold]
    #[inline(never)]
    fn fill<T, E>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        let value = compute()?;
        Ok(cell.get_or_init(|| value))
    }
    cell.get().map_or_else(|| fill(cell, compute), Ok)
}
