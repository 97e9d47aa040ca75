//! Ids, and the append-only tables that they index.

use std::marker::PhantomData;
use std::ops::Index;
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
            fn new(index: u32) -> Self {
                Self(index)
            }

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

/// An application domain. The host chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct DomainId(pub u32);

impl DomainId {
    /// Where the class library lives. It outlasts every other domain.
    pub const SHARED: DomainId = DomainId(0);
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

/// Entries never move, so any thread can read one, without a lock, while others are added.
pub(crate) struct Table<I, T>(boxcar::Vec<T>, PhantomData<I>);

impl<I: Id, T> Table<I, T> {
    pub fn new() -> Self {
        Self(boxcar::Vec::new(), PhantomData)
    }

    pub fn push(&self, make: impl FnOnce(I) -> T) -> I {
        let id = |position: usize| I::new(position as u32 + 1);
        id(self.0.push_with(|position| make(id(position))))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.get() as usize - 1]
    }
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
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = compute()?;
    Ok(cell.get_or_init(|| value))
}
