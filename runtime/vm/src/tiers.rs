//! Compiling again, on another thread: what has turned hot, and what was optimised for a profile that proved wrong.

use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

use ferrule_jit::{Hot, Tier};
use ferrule_types::{DomainId, MethodId};

use crate::environment::CompileEnvironment;
use crate::exception::Result;
use crate::platform::stubs::{CalleeSaved, Preserving};
use crate::thread::Thread;

/// One in so many of a thread's cold calls is looked at. A power of two.
pub const DETOURS_PER_SAMPLE: u32 = 4096;

/// Cold calls that come closer together than this take a twentieth of the time in saving registers.
const BUSY_INTERVAL: Duration = Duration::from_nanos(120);

/// The way to the thread that compiles, which is started when first needed.
pub type Recompiler = OnceLock<Option<mpsc::Sender<(DomainId, MethodId, Hot)>>>;

/// What `Helper::Detour` calls now and then, with its return address.
pub struct DetourSample;

impl Preserving for DetourSample {
    extern "C" fn run(thread: &Thread, address: usize, _: usize, _: &CalleeSaved) {
        let (machine, now) = (thread.machine(), Instant::now());
        let before = thread.last_sample.replace(Some(now));
        if before.is_some_and(|before| now - before < BUSY_INTERVAL * DETOURS_PER_SAMPLE)
            && let Some(code) = machine.code_at(address)
            && let Some(hot) = code.revision.lock().take()
        {
            machine.compiler.distrust(code.method);
            thread.queue(code.method, hot);
        }
    }
}

impl Thread {
    /// Has a hot method compiled again.
    pub fn recompile_later(&self, method: MethodId) {
        if self.machine().compiler.hot_method(method) && self.machine().options.tier.is_none() {
            self.queue(method, Hot::Method);
        }
    }

    /// Has a hot loop compiled, or else its whole method. With a fixed tier the loop is compiled at once.
    pub fn on_hot_loop(&self, method: MethodId, entry: u32) {
        let machine = self.machine();
        let is_fixed = machine.options.tier.is_some();
        match machine.compiler.hot_loop(method, entry, is_fixed || machine.is_optimized(method)) {
            Some(hot) if is_fixed => drop(self.recompile(method, hot)),
            Some(hot) => self.queue(method, hot),
            None => {}
        }
    }

    fn queue(&self, method: MethodId, hot: Hot) {
        let start = || {
            let (sender, receiver) = mpsc::channel();
            let serve = move |thread: &Thread| {
                while let Ok((domain, method, hot)) = thread.blocking(|| receiver.recv()) {
                    // The id means nothing once its domain is unloaded, and then the thread is not let in.
                    let _ = thread.in_domain(domain, || thread.recompile(method, hot));
                }
            };
            self.machine_handle().spawn("JIT", self.machine().default_domain().id, None, serve).ok().map(|()| sender)
        };
        if let Some(queue) = self.machine().methods.recompiler.get_or_init(start) {
            let _ = queue.send((self.types().method_domain(method), method, hot));
        }
    }

    /// A failure leaves the earlier code in place, which is slower but right.
    fn recompile(&self, method: MethodId, hot: Hot) -> Result<()> {
        let (machine, types) = (self.machine(), self.types());
        let revision = (machine.options.tier.is_none() && machine.compiler.trusts(method)).then_some(hot);
        let env = CompileEnvironment::parked(self, method);
        let translate = || match hot {
            Hot::Method => machine.compiler.compile(types, &env, method, Tier::Hot),
            Hot::Loop(entry) => machine.compiler.compile_loop(types, &env, method, entry),
        };
        self.blocking(|| {
            let compiled = types.without_loading(|| self.compile(&env, method, translate))?;
            match hot {
                Hot::Method => drop(machine.install(method, method, compiled, revision)?),
                Hot::Loop(entry) => {
                    machine.compiler.replace_loop(method, entry, machine.install_loop(method, compiled, revision)?)
                }
            }
            Ok(())
        })
    }
}
