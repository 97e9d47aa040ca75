//! A bound on what one module is listed as. Any number of rows can share a body, a name or a blob, which the text
//! repeats for each, so a small file could otherwise fill any memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use ferrule_metadata::{Error, Module, Result};

const ALLOWED_ANYWAY: usize = 128 << 20;
/// What compilers write is listed at some ten times its size.
const ALLOWED_PER_BYTE: usize = 100;

pub(super) struct Budget {
    limit: usize,
    spent: AtomicUsize,
}

impl Budget {
    pub fn of(module: &Module) -> Budget {
        Budget { limit: ALLOWED_ANYWAY + ALLOWED_PER_BYTE * module.bytes().len(), spent: AtomicUsize::new(0) }
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        if self.spent.fetch_add(bytes, Ordering::Relaxed) + bytes > self.limit {
            return Err(Error::new("the listing is larger than the limit of 128 MB plus 100 times the file"));
        }
        Ok(())
    }
}
