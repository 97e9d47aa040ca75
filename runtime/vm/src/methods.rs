//! From a method to its code: entries, first calls, compiling, and patching callers when better code arrives.

use std::fs::File;
use std::io::Write as _;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::*};
use std::time::{Duration, Instant};

use ferrule_gc::Object;
use ferrule_jit::{CompiledMethod, Compiler, Hot, Target, Tier};
use ferrule_metadata::OpCode;
use ferrule_types::{DomainId, Error, ErrorKind, Implementation, MethodId, StubBuilder, Unloaded};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::code_map::Code;
use crate::dispatch::Question;
use crate::domains::Pages;
use crate::environment::CompileEnvironment;
use crate::exception::{Exception, Result};
use crate::icalls::{self, InternalCall, Trust};
use crate::machine::Machine;
use crate::platform::thunks::{Role, displacement};
use crate::records::{address_of, vtable_slot};
use crate::thread::Thread;
use crate::tiers::Recompiler;

/// A place that leads to a method, and should lead straight to its final code once there is some.
#[derive(Clone, Copy)]
enum Use {
    /// The operand of a call or jump.
    Branch(u32),
    VirtualSlot(u32),
    Dispatch {
        record: u32,
        selector: u32,
    },
}

/// How far a method's code has come. Only code of a later stage replaces it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// It keeps a profile, and is reached through its entry.
    Counting,
    /// It is optimised and called directly, but its profile may prove wrong.
    Revisable,
    Final,
}

struct State {
    entry: u32,
    unboxing: Option<u32>,
    code: Option<(u32, Stage)>,
    uses: Vec<Use>,
}

impl State {
    /// Where a use leads for now. It is kept if that may change.
    fn target_for(&mut self, place: Use) -> u32 {
        if !matches!(self.code, Some((_, Stage::Final))) {
            self.uses.push(place);
        }
        self.code.filter(|&(_, stage)| stage > Stage::Counting).map_or(self.entry, |(code, _)| code)
    }
}

#[derive(Default)]
pub struct Methods {
    states: Mutex<FxHashMap<MethodId, State>>,
    pub recompiler: Recompiler,
    perf_map: OnceLock<Option<File>>,
    compile_nanoseconds: AtomicU64,
}

type States = FxHashMap<MethodId, State>;

impl Methods {
    /// The time that compiling has taken.
    pub fn compile_time(&self) -> Duration {
        Duration::from_nanos(self.compile_nanoseconds.load(Relaxed))
    }
}

impl Machine {
    /// A method's stable address: its function pointer.
    pub fn entry(&self, method: MethodId) -> ferrule_types::Result<u32> {
        Ok(self.state(&mut self.methods.states.lock(), method)?.entry)
    }

    /// The stable address of a method for a `this` that is an object; for a value type's method, a box.
    pub fn boxed_entry(&self, method: MethodId) -> ferrule_types::Result<u32> {
        if !self.types.is_value_type(self.types.method_owner(method))? {
            return self.entry(method);
        }
        let mut states = self.methods.states.lock();
        let state = self.state(&mut states, method)?;
        if let Some(thunk) = state.unboxing {
            return Ok(thunk);
        }
        let (thunk, operand) = self.code.unboxing(self.types.method_domain(method), method.index(), state.entry)?;
        self.add_use(state, Use::Branch(operand))?;
        Ok(*state.unboxing.insert(thunk))
    }

    /// The method that a function pointer stands for.
    pub fn method_at(&self, function: usize) -> Option<(Role, MethodId)> {
        self.code.identify(function).map(|(role, number)| (role, MethodId::from_index(number)))
    }

    /// The compiled code around an address.
    pub fn code_at(&self, address: usize) -> Option<&Code> {
        self.code_map.find(address)
    }

    /// The method whose entry this is now. The address may be a stale sample.
    pub fn method_of_entry(&self, entry: u32) -> Option<MethodId> {
        let (_, method) = self.method_at(entry as usize)?;
        self.methods.states.lock().get(&method).is_some_and(|state| state.entry == entry).then_some(method)
    }

    /// Drops the methods of unloaded domains, and the places in `freed` that were waiting to be patched.
    pub fn forget_methods(&self, unloaded: Unloaded, freed: &Pages) {
        let is_gone = |place: &Use| match *place {
            Use::Branch(address) | Use::VirtualSlot(address) => freed.contains(address),
            Use::Dispatch { record, selector } => {
                freed.contains(record) || self.selectors.question(selector).is_of(unloaded)
            }
        };
        self.methods.states.lock().retain(|&method, state| {
            state.uses.retain(|place| !is_gone(place));
            !unloaded.has_method(method)
        });
        self.code_map.forget(unloaded);
    }

    fn state<'a>(&self, states: &'a mut States, method: MethodId) -> ferrule_types::Result<&'a mut State> {
        use std::collections::hash_map::Entry;
        Ok(match states.entry(method) {
            Entry::Occupied(state) => state.into_mut(),
            Entry::Vacant(place) => {
                let entry = self.code.entry(self.types.method_domain(method), method.index(), self.stubs.first_call)?;
                place.insert(State { entry, unboxing: None, code: None, uses: Vec::new() })
            }
        })
    }

    fn add_use(&self, state: &mut State, place: Use) -> ferrule_types::Result<()> {
        self.point(&place, state.target_for(place))
    }

    fn point(&self, place: &Use, target: u32) -> ferrule_types::Result<()> {
        match *place {
            Use::Branch(operand) => self.code.patch(operand, displacement(operand, target)),
            Use::VirtualSlot(slot) => self.table_word(slot).store(target.into(), Release),
            Use::Dispatch { record, selector } => self.cache(self.record_at(record), selector, target)?,
        }
        Ok(())
    }

    /// Fills a table's entry for a method that is called on objects, and returns where it now leads.
    fn link_virtual(&self, method: MethodId, place: Use) -> ferrule_types::Result<u32> {
        let function = self.boxed_entry(method)?;
        let mut states = self.methods.states.lock();
        let state = self.state(&mut states, method)?;
        if function == state.entry {
            self.add_use(state, place)?
        } else {
            self.point(&place, function)?
        }
        Ok(function)
    }

    /// Makes this the method's code, unless another thread has already given it code that is as good.
    fn publish(&self, states: &mut States, method: MethodId, code: u32, stage: Stage) -> ferrule_types::Result<u32> {
        let state = self.state(states, method)?;
        if let Some((existing, _)) = state.code.filter(|&(_, reached)| reached >= stage) {
            return Ok(existing);
        }
        state.code = Some((code, stage));
        self.code.redirect(state.entry, code);
        if stage > Stage::Counting {
            state.uses.iter().try_for_each(|place| self.point(place, code))?;
        }
        if stage == Stage::Final {
            state.uses = Vec::new();
        }
        Ok(code)
    }

    /// Whether a method's first code has been replaced, or never will be.
    pub fn is_optimized(&self, method: MethodId) -> bool {
        let states = self.methods.states.lock();
        states.get(&method).and_then(|state| state.code).is_some_and(|(_, stage)| stage > Stage::Counting)
    }

    /// Copies compiled code into place, links it, and publishes it for `target`.
    pub fn install(
        &self,
        target: MethodId,
        method: MethodId,
        tables: CompiledMethod,
        revision: Option<Hot>,
    ) -> ferrule_types::Result<u32> {
        let optimized = if revision.is_some() { Stage::Revisable } else { Stage::Final };
        let stage = if tables.instrumented { Stage::Counting } else { optimized };
        let states = &mut *self.methods.states.lock();
        let start = self.link(states, target, method, tables, revision)?;
        self.publish(states, target, start, stage)
    }

    /// The same for a loop's function, which only its method's first code calls.
    pub fn install_loop(
        &self,
        method: MethodId,
        tables: CompiledMethod,
        revision: Option<Hot>,
    ) -> ferrule_types::Result<u32> {
        self.link(&mut self.methods.states.lock(), method, method, tables, revision)
    }

    fn link(
        &self,
        states: &mut States,
        target: MethodId,
        method: MethodId,
        mut tables: CompiledMethod,
        revision: Option<Hot>,
    ) -> ferrule_types::Result<u32> {
        let (mut bytes, relocations) = (std::mem::take(&mut tables.code), std::mem::take(&mut tables.relocations));
        // The spare byte keeps a return address at the very end from being the next method's start.
        let start = self.code.reserve(self.types.method_domain(method), bytes.len() + 1)?;
        for relocation in relocations {
            let operand = start + relocation.offset;
            let address = match relocation.target {
                Target::Helper(helper) => self.helper(helper),
                Target::Method(callee) if callee == target && !tables.instrumented => start,
                Target::Method(callee) => self.state(states, callee)?.target_for(Use::Branch(operand)),
            };
            bytes[relocation.offset as usize..][..4].copy_from_slice(&displacement(operand, address).to_le_bytes());
        }
        self.code.write(start, &bytes);
        self.name_for_perf(method, start, bytes.len());
        self.code_map.add(Code {
            method,
            start,
            end: start + bytes.len() as u32 + 1,
            tables,
            revision: revision.into(),
        });
        Ok(start)
    }

    fn name_for_perf(&self, method: MethodId, start: u32, size: usize) {
        // Anyone can put a link under this name, and `create_new` follows none.
        let create = || {
            let path = format!("/tmp/perf-{}.map", std::process::id());
            let _ = std::fs::remove_file(&path);
            File::create_new(path).ok()
        };
        if self.options.perf_map
            && let Some(mut file) = self.methods.perf_map.get_or_init(create).as_ref()
        {
            let _ = writeln!(file, "{start:x} {size:x} {}", self.types.method_display(method));
        }
    }
}

impl Thread {
    /// The code of a method, which is made now if this is its first call.
    pub fn prepare(&self, method: MethodId) -> Result<u32> {
        let (machine, types) = (self.machine(), self.types());
        if let Some((code, _)) = machine.methods.states.lock().get(&method).and_then(|state| state.code) {
            return Ok(code);
        }
        self.clear_method(method)?;
        self.initialize_module(method)?;
        let body = match types.implementation(method) {
            Implementation::Il => self.secured_body(method)?,
            Implementation::Abstract => return Err(self.has_no_body(method)),
            Implementation::PInvoke => self.platform_invoke_stub(method)?,
            Implementation::Array(_) => self.forwarding_stub(method)?,
            Implementation::Runtime if types.method_name(method) == "Invoke" => self.forwarding_stub(method)?,
            Implementation::Runtime if types.method_name(method) != ".ctor" => self.asynchronous_stub(method)?,
            Implementation::Runtime | Implementation::InternalCall => match self.internal_call(method) {
                Some((_, Trust::Full)) if !types.is_inner_method(method) => self.full_trust_stub(method)?,
                Some((call, _)) => {
                    let thunk = machine.stubs.reach(&machine.code, types.method_domain(method), call)?;
                    return Ok(machine.publish(&mut machine.methods.states.lock(), method, thunk, Stage::Final)?);
                }
                None if Compiler::expands(types, method) => self.forwarding_stub(method)?,
                None => self.host_stub(method)?.ok_or_else(|| self.has_no_body(method))?,
            },
        };
        let tier = machine.options.tier.unwrap_or(Tier::First);
        let env = CompileEnvironment::new(self, body);
        let compile = || self.compile(&env, body, || machine.compiler.compile(types, &env, body, tier));
        let compiled = self.precompiled(body).map_or_else(compile, Ok)?;
        let stands_in = body != method && compiled.instrumented;
        if !stands_in {
            return Ok(machine.install(method, body, compiled, None)?);
        }
        // The stub will be compiled again under its own name, so the method must keep going through its entry.
        machine.install(body, body, compiled, None)?;
        let entry = machine.entry(body)?;
        Ok(machine.publish(&mut machine.methods.states.lock(), method, entry, Stage::Final)?)
    }

    /// Runs a compilation, and accounts for it.
    pub fn compile(
        &self,
        env: &CompileEnvironment,
        method: MethodId,
        translate: impl FnOnce() -> ferrule_types::Result<CompiledMethod>,
    ) -> ferrule_types::Result<CompiledMethod> {
        let (machine, began) = (self.machine(), Instant::now());
        let _compiling = machine.retired.postpone();
        let mut compiled = translate()?;
        env.check()?;
        machine.methods.compile_nanoseconds.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        let listing = std::mem::take(&mut compiled.listing);
        if !listing.is_empty() && machine.types.method_display(method).contains(&machine.options.listing_filter) {
            eprintln!("{listing}");
        }
        Ok(compiled)
    }

    /// Only the library may name internal calls.
    fn internal_call(&self, method: MethodId) -> Option<(InternalCall, Trust)> {
        let types = self.types();
        let owner = types.definition(types.method_owner(method));
        if types.implementation(method) == Implementation::Runtime {
            return Some((crate::delegates::constructor(), Trust::Guarded));
        }
        (types.type_domain(owner) == DomainId::SHARED)
            .then(|| icalls::find(&types.full_name(owner), types.method_name(method)))?
    }

    fn has_no_body(&self, method: MethodId) -> Exception {
        let message = format!("Method '{}' has no implementation.", self.types().method_display(method));
        Error::new(ErrorKind::MissingMethod, message).into()
    }

    /// A body for a method that the JIT expands at its call sites, for those who reach it by pointer.
    fn forwarding_stub(&self, method: MethodId) -> Result<MethodId> {
        let types = self.types();
        let signature = types.signature(method)?;
        let mut stub = StubBuilder::new(types.method_name(method), types.method_owner(method), signature.clone());
        (0..signature.parameters.len() as u16 + u16::from(signature.has_this)).for_each(|index| stub.ldarg(index));
        stub.method_op(OpCode::Call, method);
        stub.op(OpCode::Ret);
        Ok(stub.finish(types))
    }

    /// A module's initialiser runs before any of its methods does.
    fn initialize_module(&self, method: MethodId) -> Result<()> {
        let types = self.types();
        let Some((module, _)) = types.method_row(method) else { return Ok(()) };
        let globals = types.module_type(module);
        if types.type_initializer(globals).is_some() {
            self.initialize_type(globals)?;
        }
        Ok(())
    }

    /// Finds, and remembers for the object's type, the code behind an interface or generic virtual method.
    pub fn resolve_dispatch(&self, object: Object, selector: u32) -> Result<u32> {
        let machine = self.machine();
        let Question::Call(method) = machine.selectors.question(selector) else { unreachable!("a cast was called") };
        let target = machine.dispatch_target(object, method)?;
        Ok(machine.link_virtual(target, Use::Dispatch { record: address_of(object.record()), selector })?)
    }
}

fn code_or_throw(thread: &Thread, code: Result<u32>) -> usize {
    code.unwrap_or_else(|exception| {
        thread.set_pending(exception);
        0
    }) as usize
}

pub extern "C" fn on_first_call(thread: &Thread, method: u32) -> usize {
    code_or_throw(thread, thread.prepare(MethodId::from_index(method)))
}

pub extern "C" fn on_first_virtual_call(thread: &Thread, slot: u32, this: Object) -> usize {
    let machine = thread.machine();
    let place = Use::VirtualSlot(vtable_slot(address_of(this.record()), slot));
    let code = machine.slot_target(this, slot).and_then(|method| machine.link_virtual(method, place));
    code_or_throw(thread, code.map_err(Exception::from))
}
