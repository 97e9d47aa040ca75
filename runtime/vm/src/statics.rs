//! Static fields, and the running of type initialisers as Partition II, 10.5.3 lays down.

use std::sync::atomic::{AtomicUsize, Ordering::*};

use ferrule_abi::header;
use ferrule_gc::{Handle, HandleKind, Heap, Mapping, Object};
use ferrule_types::{Error, ErrorKind, FieldId, FieldLocation, Layout, TypeId, Unloaded};
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::numbering::Numbering;
use crate::thread::Thread;

const MAX_TYPES: usize = 1 << 18;
/// The size of a table of bases.
pub const TABLE_SIZE: usize = MAX_TYPES * 8;

/// What all domains share about statics.
#[derive(Default)]
pub struct StaticsLayouts {
    indices: Mutex<Numbering<TypeId>>,
    /// The records of the objects that hold statics, by type and by whether they are thread statics.
    records: Mutex<FxHashMap<(TypeId, bool), u32>>,
    /// Writable copies of the data of fields that have an RVA.
    data: Mutex<FxHashMap<FieldId, Box<[AtomicUsize]>>>,
}

impl StaticsLayouts {
    /// A type's place in the tables of bases.
    pub fn index(&self, ty: TypeId) -> ferrule_types::Result<u32> {
        let too_many = || Error::new(ErrorKind::TypeLoad, format!("More than {MAX_TYPES} types have statics."));
        Some(self.indices.lock().add(ty)).filter(|&index| (index as usize) < MAX_TYPES).ok_or_else(too_many)
    }

    pub fn forget(&self, unloaded: Unloaded) {
        self.indices.lock().remove(|ty| unloaded.has_type(ty));
        self.records.lock().retain(|&(ty, _), _| !unloaded.has_type(ty));
        self.data.lock().retain(|&field, _| !unloaded.has_field(field));
    }
}

#[derive(Clone, Copy)]
enum Progress {
    /// The thread with this id is running the initialiser.
    Running(u32),
    Done,
    /// The `TypeInitializationException` that every later access throws.
    Failed(Handle),
}

/// One domain's statics.
pub struct Statics {
    table: usize,
    state: Mutex<State>,
    finished: Condvar,
}

#[derive(Default)]
struct State {
    types: FxHashMap<TypeId, (usize, Progress)>,
    /// The memory of the table, and the objects that hold the statics.
    memory: Option<Mapping>,
    handles: Vec<Handle>,
    /// The type that each blocked thread is waiting for.
    waiting: FxHashMap<u32, TypeId>,
}

impl Statics {
    pub fn new() -> std::io::Result<Statics> {
        let memory = Mapping::new(TABLE_SIZE)?;
        let (table, state) = (memory.start(), State { memory: Some(memory), ..State::default() });
        Ok(Statics { table, state: Mutex::new(state), finished: Condvar::new() })
    }

    /// Frees the statics and their table, once no thread is in the domain or can enter it.
    pub fn release(&self, heap: &Heap) {
        let State { memory, handles, .. } = std::mem::take(&mut *self.state.lock());
        handles.into_iter().for_each(|handle| heap.free_handle(handle));
        drop(memory);
    }

    /// The base of a type's statics once its initialiser has begun, however far that has come.
    pub fn base_so_far(&self, ty: TypeId) -> Option<usize> {
        self.state.lock().types.get(&ty).map(|&(base, _)| base)
    }

    /// The address of the table of bases.
    pub fn table(&self) -> usize {
        self.table
    }
}

impl State {
    /// Whether `runner` is `thread`, or is waiting for it through any number of other initialisers.
    fn depends_on(&self, runner: u32, thread: u32) -> bool {
        let awaited = |runner: &u32| match self.types.get(self.waiting.get(runner)?)? {
            (_, Progress::Running(next)) => Some(*next),
            _ => None,
        };
        std::iter::successors(Some(runner), awaited).any(|runner| runner == thread)
    }
}

impl Machine {
    /// The address of the writable data of a field that has an RVA.
    pub fn field_data(&self, field: FieldId) -> ferrule_types::Result<usize> {
        let FieldLocation::Data(bytes) = self.types.field_location(field)? else {
            return Err(Error::new(ErrorKind::InvalidProgram, "The field has no data."));
        };
        let word = |chunk: &[u8]| chunk.iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte));
        let copy = || bytes.chunks(8).map(word).map(AtomicUsize::new).collect();
        Ok(self.statics_layouts.data.lock().entry(field).or_insert_with(copy).as_ptr() as usize)
    }
}

impl Thread {
    /// Runs a type's initialiser if it is due, and returns the base of its statics. A thread that would wait for
    /// itself goes on instead, and sees the statics as they are so far.
    pub fn initialize_type(&self, ty: TypeId) -> Result<usize> {
        let statics = &self.domain().statics;
        loop {
            let mut state = statics.state.lock();
            match state.types.get(&ty).copied() {
                Some((base, Progress::Done)) => return Ok(base),
                Some((_, Progress::Failed(error))) => {
                    return Err(Exception::Thrown(error.get().expect("it is strong")));
                }
                Some((base, Progress::Running(runner))) if state.depends_on(runner, self.id()) => return Ok(base),
                Some((_, Progress::Running(_))) => {
                    self.check_may_wait()?;
                    state.waiting.insert(self.id(), ty);
                    drop(state);
                    self.blocking(|| {
                        let mut state = statics.state.lock();
                        statics
                            .finished
                            .wait_while(&mut state, |state| matches!(state.types[&ty].1, Progress::Running(_)));
                        state.waiting.remove(&self.id());
                    });
                }
                None => {
                    drop(state);
                    self.try_initialize(ty)?;
                }
            }
        }
    }

    /// Does nothing if another thread claims the type first.
    fn try_initialize(&self, ty: TypeId) -> Result<()> {
        let statics = &self.domain().statics;
        let place = self.table_entry(statics.table(), ty)?;
        let (base, handle) = self.new_statics(ty, false, self.types().static_layout(ty)?)?;
        let claim = (base, Progress::Running(self.id()));
        if statics.state.lock().types.entry(ty).or_insert(claim).0 != base {
            self.heap().free_handle(handle);
            return Ok(());
        }
        statics.state.lock().handles.push(handle);
        let outcome = self.types().type_initializer(ty).map_or(Ok(0), |initializer| self.call(initializer, &[]));
        let progress = match outcome {
            Ok(_) => {
                place.store(base, Release);
                Progress::Done
            }
            Err(cause) => {
                let error = self.initialization_error(ty, cause).unwrap_or_else(|other| self.materialize(other));
                let handle = self.heap().new_handle(HandleKind::Strong, Some(error));
                statics.state.lock().handles.push(handle);
                Progress::Failed(handle)
            }
        };
        statics.state.lock().types.insert(ty, (base, progress));
        statics.finished.notify_all();
        Ok(())
    }

    fn initialization_error(&self, ty: TypeId, cause: Exception) -> Result<Object> {
        let cause = self.materialize(cause);
        let class = self.class("System.TypeInitializationException")?;
        let constructor = self.constructor(class, &[TypeId::STRING, TypeId::EXCEPTION])?;
        let name = self.new_string(&self.types().full_name(self.types().definition(ty)))?;
        let error = self.new_object(class)?;
        let inner = if self.machine().is_instance(cause, TypeId::EXCEPTION)? { cause.address() } else { 0 };
        self.call(constructor, &[error.address(), name.address(), inner])?;
        Ok(error)
    }

    /// The base of a type's statics, if getting it runs no code.
    pub fn statics_if_initialized(&self, ty: TypeId) -> Option<usize> {
        if let Some(&(base, progress)) = self.domain().statics.state.lock().types.get(&ty) {
            return matches!(progress, Progress::Done).then_some(base);
        }
        self.types().type_initializer(ty).is_none().then(|| self.initialize_type(ty).ok())?
    }

    /// The base of this thread's copy of a type's thread statics.
    pub fn thread_statics(&self, ty: TypeId) -> Result<usize> {
        let place = self.table_entry(self.mutator.block.thread_statics.get(), ty)?;
        if place.load(Relaxed) == 0 {
            let (base, handle) = self.new_statics(ty, true, self.types().thread_static_layout(ty)?)?;
            self.domain().presence.keep(self.id(), handle);
            place.store(base, Relaxed);
        }
        Ok(place.load(Relaxed))
    }

    fn table_entry(&self, table: usize, ty: TypeId) -> Result<&AtomicUsize> {
        let index = self.machine().statics_layouts.index(ty)?;
        // SAFETY: the table is this thread's or its domain's, and has room for every index.
        Ok(unsafe { AtomicUsize::from_ptr((table as *mut usize).add(index as usize)) })
    }

    fn new_statics(&self, ty: TypeId, per_thread: bool, layout: &Layout) -> Result<(usize, Handle)> {
        let machine = self.machine();
        let known = machine.statics_layouts.records.lock().get(&(ty, per_thread)).copied();
        let record = known.map_or_else(|| machine.statics_record(machine.types.type_domain(ty), layout), Ok)?;
        machine.statics_layouts.records.lock().insert((ty, per_thread), record);
        let object = self.allocate(machine.record_at(record), 0)?;
        Ok((object.address() + header::SIZE as usize, self.heap().new_handle(HandleKind::Pinned, Some(object))))
    }
}
