//! How far each assembly of a domain is trusted. The grants themselves are the library's business.

use std::sync::OnceLock;

use ferrule_binder::{AssemblyFile, Sandbox};
use ferrule_metadata::AssemblyName;
use ferrule_signing::Verdict;
use ferrule_types::{AssemblyId, Implementation, MethodId};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::exception::Result;
use crate::machine::Machine;
use crate::thread::Thread;

/// How partly trusted code is limited, beyond the demands that the library makes.
#[derive(Clone, Copy)]
pub struct Restrictions {
    pub must_verify: bool,
    pub may_call_native: bool,
}

impl Restrictions {
    pub const CONFINED: Restrictions = Restrictions { must_verify: true, may_call_native: false };

    /// Either right is a way round every other check.
    pub fn is_confining(self) -> bool {
        self.must_verify && !self.may_call_native
    }
}

/// How an assembly differs from the rest of its domain.
#[derive(Clone)]
pub enum Standing {
    /// The sandbox's maker listed it as fully trusted.
    Trusted,
    /// The administrator's policy limits it.
    Limited(Sandbox),
}

#[derive(Default)]
pub struct Trust {
    /// Set in a sandbox, before any of its code runs, with the names that it trusts fully.
    sandbox: OnceLock<(Restrictions, Vec<AssemblyName>)>,
    standings: RwLock<FxHashMap<AssemblyId, Standing>>,
}

impl Trust {
    /// Whether any of the domain's code is less than fully trusted.
    pub fn is_partial(&self) -> bool {
        self.sandbox.get().is_some() || !self.standings.read().is_empty()
    }

    pub fn standing(&self, assembly: AssemblyId) -> Option<Standing> {
        self.standings.read().get(&assembly).cloned()
    }

    pub(super) fn set_standing(&self, assembly: AssemblyId, standing: Standing) {
        self.standings.write().insert(assembly, standing);
    }

    /// Whether the sandbox's maker listed the file's name, and its signature bears that out.
    pub(super) fn is_listed(&self, file: &AssemblyFile) -> bool {
        let is_same = |name: &AssemblyName| {
            (&name.name, name.version, name.token) == (&file.name.name, file.name.version, file.name.token)
        };
        self.sandbox.get().is_some_and(|(_, names)| names.iter().any(is_same))
            && file.verdict().is_ok_and(|verdict| verdict == Verdict::Valid)
    }

    /// The restrictions on the assemblies that have no standing of their own.
    pub fn usual_restrictions(&self) -> Option<Restrictions> {
        self.sandbox.get().map(|&(restrictions, _)| restrictions)
    }
}

impl Machine {
    /// `None` for a fully trusted assembly.
    pub fn restrictions(&self, assembly: AssemblyId) -> Option<Restrictions> {
        let domain = self.domains.get(self.types.assembly_domain(assembly))?;
        match domain.trust.standings.read().get(&assembly) {
            Some(Standing::Trusted) => None,
            Some(Standing::Limited(_)) => Some(Restrictions::CONFINED),
            None => domain.trust.usual_restrictions(),
        }
    }

    /// Whether an assembly lies in a sandbox that does not trust it.
    pub fn is_sandboxed(&self, assembly: AssemblyId) -> bool {
        let domain = self.domains.get(self.types.assembly_domain(assembly));
        domain.is_some_and(|domain| domain.trust.sandbox.get().is_some()) && self.restrictions(assembly).is_some()
    }
}

impl Thread {
    /// Makes the current domain a sandbox.
    pub fn restrict(&self, restrictions: Restrictions, trusted: Vec<AssemblyName>) {
        self.domain().trust.sandbox.get_or_init(|| (restrictions, trusted));
        self.types().restrict(self.domain().id);
    }

    /// Makes the default domain a sandbox, if the command line or the policy limits its program.
    pub fn confine_program(&self, program: AssemblyId, asked: Option<Sandbox>) -> Result<()> {
        let imposed = match self.domain().trust.standing(program) {
            Some(Standing::Limited(rights)) => Some(rights),
            _ => None,
        };
        for sandbox in asked.iter().chain(&imposed) {
            self.domain().binder.forbid_downloads();
            self.call_grants("Confine", &[self.grant_of(sandbox)?])?;
        }
        self.check_requests(program)
    }

    /// The address of a new `PermissionSet` with these rights.
    pub fn grant_of(&self, sandbox: &Sandbox) -> Result<usize> {
        let (readable, writable) = (self.new_strings(&sandbox.readable)?, self.new_strings(&sandbox.writable)?);
        let lists = [readable, writable, self.new_strings(&sandbox.variables)?].map(|list| list.address());
        self.call_grants("SandboxGrant", &lists)
    }

    /// Refuses an assembly that asks for more than it is granted.
    pub fn check_requests(&self, assembly: AssemblyId) -> Result<()> {
        if self.machine().restrictions(assembly).is_some() {
            self.call_grants("CheckRequests", &[assembly.index() as usize])?;
        }
        Ok(())
    }

    pub(super) fn call_grants(&self, name: &str, arguments: &[usize]) -> Result<usize> {
        self.call(self.method(self.class("System.Security.Grants")?, name, arguments.len())?, arguments)
    }

    /// Whether any domain's own code is on the stack.
    pub fn is_called_by_program(&self) -> bool {
        let mut places = self.frames().flat_map(|frame| frame.all_places());
        places.any(|(method, _)| self.types().responsible_assembly(method).is_some())
    }

    /// What a demand passes on its way up, as far as another domain's code: the assemblies whose frames those are,
    /// and `None` where a method's modifiers apply.
    pub fn callers(&self) -> impl Iterator<Item = Option<AssemblyId>> {
        let (types, here) = (self.types(), self.domain().id);
        let is_secured =
            |method: MethodId| types.is_inner_method(method) && types.implementation(method) == Implementation::Il;
        let mut callee = None;
        let steps = self.frames().flat_map(|frame| frame.all_places()).filter_map(move |(method, _)| {
            let is_wrapper = callee.replace(method).is_some_and(is_secured) && types.is_stub(method);
            if is_wrapper { Some(None) } else { types.responsible_assembly(method).map(Some) }
        });
        steps.take_while(move |step| step.is_none_or(|assembly| types.assembly_domain(assembly) == here))
    }
}
