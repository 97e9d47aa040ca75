//! From an address to the compiled code around it. Reading takes no lock, so signal handlers may do it.

use std::io;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::*};

use ferrule_gc::Mapping;
use ferrule_jit::{CompiledMethod, Hot};
use ferrule_types::{MethodId, Unloaded};
use parking_lot::Mutex;

use crate::platform::PAGE;

/// Compiled code where it lies, with its side tables.
pub struct Code {
    pub method: MethodId,
    pub start: u32,
    pub end: u32,
    pub tables: CompiledMethod,
    /// What to compile once more if its cold paths prove busy, until that has been asked for.
    pub revision: Mutex<Option<Hot>>,
}

struct Node {
    code: Code,
    /// The code before this one in the page where this one starts. It has the same owner, as pages have only one.
    previous: AtomicPtr<Node>,
}

pub struct CodeMap {
    range: Range<u32>,
    /// For each page, the last node that reaches into it.
    pages: Mapping,
    nodes: Mutex<Vec<std::pin::Pin<Box<Node>>>>,
}

impl CodeMap {
    /// A map for code within these addresses.
    pub fn new(range: Range<u32>) -> io::Result<CodeMap> {
        let pages = Mapping::new((range.len() / PAGE as usize + 1) * size_of::<usize>())?;
        Ok(CodeMap { range, pages, nodes: Mutex::default() })
    }

    /// Within a page, code has to be added in ascending order.
    pub fn add(&self, code: Code) {
        let mut nodes = self.nodes.lock();
        let previous = self.pages_of(&code).next().map_or(ptr::null_mut(), |page| page.load(Relaxed));
        let node = Box::pin(Node { code, previous: previous.into() });
        self.pages_of(&node.code).for_each(|page| page.store(ptr::from_ref(&*node).cast_mut(), Release));
        nodes.push(node);
    }

    pub fn find(&self, address: usize) -> Option<&Code> {
        let address = u32::try_from(address).ok()?;
        // SAFETY: a node leaves its pages before it is dropped, and nobody asks about the code of an unloaded domain.
        let follow = |link: &AtomicPtr<Node>| unsafe { link.load(Acquire).as_ref() };
        let mut nodes = std::iter::successors(follow(self.page(address)?), |node| follow(&node.previous));
        nodes.find(|node| node.code.start <= address).map(|node| &node.code).filter(|code| address < code.end)
    }

    /// How many bodies there are, and their total size.
    pub fn totals(&self) -> (usize, u32) {
        let nodes = self.nodes.lock();
        (nodes.len(), nodes.iter().map(|node| node.code.end - node.code.start).sum())
    }

    pub fn forget(&self, unloaded: Unloaded) {
        for node in self.nodes.lock().extract_if(.., |node| unloaded.has_method(node.code.method)) {
            self.pages_of(&node.code).for_each(|page| page.store(ptr::null_mut(), Release));
        }
    }

    fn pages_of(&self, code: &Code) -> impl Iterator<Item = &AtomicPtr<Node>> {
        (code.start / PAGE * PAGE..code.end).step_by(PAGE as usize).filter_map(|address| self.page(address))
    }

    fn page(&self, address: u32) -> Option<&AtomicPtr<Node>> {
        let index = self.range.contains(&address).then(|| (address - self.range.start) / PAGE)?;
        // SAFETY: the mapping starts as zeros, and has a pointer for each page of the range.
        Some(unsafe { AtomicPtr::from_ptr((self.pages.start() as *mut *mut Node).add(index as usize)) })
    }
}
