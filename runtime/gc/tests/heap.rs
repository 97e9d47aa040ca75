//! Seeded random mutation of an object graph, checked against a model of it.

#![allow(unsafe_code)]

use std::collections::HashSet;
use std::sync::Arc;

use ferrule_abi::{TypeRecord, array};
use ferrule_gc::{Generation, HandleKind, Heap, Mutator, Object, Options};

const ROOTS: usize = 64;
/// A node is an array of references, with its number in the padding after its length.
const NUMBER: u32 = array::LENGTH + 4;

fn node_record() -> &'static TypeRecord {
    let mut record = TypeRecord { base_size: array::DATA, element_size: 8, ..TypeRecord::default() };
    record.set_references([0]);
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_32BIT;
    // SAFETY: the record goes into a new page, which is never unmapped.
    unsafe {
        let page = libc::mmap(std::ptr::null_mut(), 4096, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0);
        assert_ne!(page, libc::MAP_FAILED);
        page.cast::<TypeRecord>().write(record);
        &*page.cast()
    }
}

fn slot(node: Object, index: usize) -> *mut Option<Object> {
    assert!(index < node.length() as usize);
    node.field::<Option<Object>>(array::DATA).wrapping_add(index)
}

fn number(node: Object) -> usize {
    // SAFETY: every node has the field.
    unsafe { *node.field::<u32>(NUMBER) as usize }
}

fn child(node: Object, index: usize) -> Option<Object> {
    // SAFETY: `slot` checks the index.
    unsafe { *slot(node, index) }
}

fn mutate(mutator: &Mutator, seed: u64, steps: usize) {
    let (record, mut random) = (node_record(), fastrand::Rng::with_seed(seed));
    let kind = |index| if index % 8 == 0 { HandleKind::Pinned } else { HandleKind::Strong };
    let roots: Vec<_> = (0..ROOTS).map(|index| mutator.heap().new_handle(kind(index), None)).collect();
    let mut model: Vec<Vec<Option<usize>>> = Vec::new();
    for step in 0..steps {
        let length = match random.u32(..500) {
            0 => random.usize(1000..12_000),
            1..20 => random.usize(16..200),
            _ => random.usize(1..6),
        };
        let node = mutator.allocate(record, length).expect("the heap has room");
        assert!((0..length).all(|index| child(node, index).is_none()), "new memory is zeroed");
        // SAFETY: every node has the field.
        unsafe { *node.field(NUMBER) = model.len() as u32 };
        model.push(vec![None; length]);

        for (parent, child) in
            [(Some(node), roots[random.usize(..ROOTS)].get()), (roots[random.usize(..ROOTS)].get(), Some(node))]
        {
            let Some(parent) = parent.filter(|_| random.u32(..3) == 0) else { continue };
            let index = random.usize(..parent.length() as usize);
            // SAFETY: `slot` checks the index.
            unsafe { mutator.store(slot(parent, index), child) };
            model[number(parent)][index] = child.map(number);
        }
        if random.u32(..8) == 0 {
            roots[random.usize(..ROOTS)].set(Some(node));
        }
        if step % 1000 == 999 {
            check(roots.iter().filter_map(|root| root.get()).collect(), &model);
        }
    }
}

/// Nothing here allocates or polls, so the references in the list stay valid.
fn check(mut pending: Vec<Object>, model: &[Vec<Option<usize>>]) {
    let mut seen = HashSet::new();
    while let Some(node) = pending.pop() {
        if seen.insert(node) {
            let children: Vec<_> = (0..node.length() as usize).map(|index| child(node, index)).collect();
            assert!(children.iter().map(|child| child.map(number)).eq(model[number(node)].iter().copied()));
            pending.extend(children.into_iter().flatten());
        }
    }
}

fn attached(heap: &Arc<Heap>, body: impl Fn(&Mutator)) {
    let mutator = Mutator::new(heap.clone(), 1);
    mutator.attached(&mut || body(&mutator));
}

#[test]
fn graphs_survive_collections_on_several_threads() {
    for (stress, steps) in [(false, 60_000), (true, 4000)] {
        let heap = &Arc::new(Heap::new(Options { limit: Some(256 << 20), stress }).unwrap());
        std::thread::scope(|threads| {
            for seed in 0..3 {
                threads.spawn(move || attached(heap, |mutator| mutate(mutator, seed, steps)));
            }
        });
        assert!(heap.statistics().minor_collections > 2);
    }
}

#[test]
fn an_interior_pointer_keeps_its_object_in_place() {
    attached(&Arc::new(Heap::new(Options { limit: None, stress: true }).unwrap()), |mutator| {
        let node = mutator.allocate(node_record(), 10).unwrap();
        let weak = mutator.heap().new_handle(HandleKind::Weak, Some(node));
        let inside = std::hint::black_box(slot(node, 7) as usize);
        mutator.collect(Generation::Young);
        mutator.collect(Generation::All);
        assert_eq!(weak.get().map(|node| slot(node, 7) as usize), Some(std::hint::black_box(inside)));
    });
}

#[test]
fn a_full_heap_refuses_and_then_recovers() {
    attached(&Arc::new(Heap::new(Options { limit: Some(8 << 20), stress: false }).unwrap()), |mutator| {
        let (heap, record) = (mutator.heap(), node_record());
        let nodes = std::iter::from_fn(|| mutator.allocate(record, 20_000));
        let held: Vec<_> = nodes.map(|node| heap.new_handle(HandleKind::Strong, Some(node))).collect();
        assert!((48..=52).contains(&held.len()), "{} nodes fitted", held.len());
        held.into_iter().for_each(|handle| heap.free_handle(handle));
        assert!(mutator.allocate(record, 20_000).is_some());
    });
}
