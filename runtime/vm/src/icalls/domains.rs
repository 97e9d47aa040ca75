//! Domains, proxies, sandboxes and host functions, as the library reaches them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use ferrule_abi::Failure;
use ferrule_binder::{Binder, Disallowed, Origin, Setup};
use ferrule_emitter::platform_of;
use ferrule_gc::Object;
use ferrule_metadata::{AssemblyName, HasDeclSecurity, Module, Table, Token};
use ferrule_types::{AssemblyId, DomainId, FieldId, FieldLocation, Member, MethodId, ModuleId, Operation};
use sha2::{Digest, Sha256};

use super::internal_calls;
use crate::debug::Notice;
use crate::domains::trust::{Restrictions, Standing};
use crate::domains::{sandbox, unloaded};
use crate::exception::{Exception, Result};
use crate::objects::type_of;
use crate::thread::Thread;

internal_calls! {
    "System.Runtime.Remoting.Domains" {
        managed "Create" guarded => create,
        managed "Run" guarded => run,
        managed "Unload" guarded => |thread: &Thread, id, anchor| thread.unload(DomainId(id), anchor),
        managed "Current" harmless => |thread: &Thread| thread.domain().id.0,
        managed "IsInside" harmless => |thread: &Thread, id| {
            thread.machine().domains.get(DomainId(id)).is_some_and(|domain| domain.presence.contains(thread.id()))
        },
        managed "ApplyPolicy" harmless => apply_policy,
        managed "ShadowCopy" guarded => shadow_copy,
        managed "OfType" harmless => |thread: &Thread, ty| thread.types().type_domain(ty).0,
        managed "OfMethod" harmless => |thread: &Thread, method| thread.types().method_domain(method).0,
        managed "OfAssembly" harmless => |thread: &Thread, assembly| thread.types().assembly_domain(assembly).0,
        managed "IsSandboxed" harmless => |thread: &Thread, assembly| thread.machine().is_sandboxed(assembly),
        managed "IsLoaded" harmless => |thread: &Thread, id| thread.machine().domains.get(DomainId(id)).is_some(),
        managed "ConfigurationFile" harmless => configuration_file,
        managed "AppendPrivatePath" guarded => |thread: &Thread, paths: String| thread.domain().binder.append_private_path(&paths),
        managed "AdoptProgram" harmless => adopt_program,
        managed "SetEntryAssembly" harmless => |thread: &Thread, assembly| _ = thread.domain().entry_assembly.set(assembly),
        managed "NoticeFirstChance" harmless => |thread: &Thread| thread.domain().notices_first_chance.store(true, Relaxed),

        managed "NewProxy" guarded => |thread: &Thread, local, real| thread.allocate(thread.machine().proxy_record(local, real)?, 0),
        managed "FieldOffset" guarded => field_offset,
        managed "Guarded" harmless => guarded,
        managed "Unguarded" harmless => unguarded,
    }
    "System.Reflection.RuntimeAssembly" {
        managed "LoadPartial" guarded => load_partial,
        managed "AddModule" guarded => add_module,
        managed "PathInUrl" harmless => |_: &Thread, address: String| ferrule_binder::path_in_url(&address),
        managed "Architecture" harmless => |thread: &Thread, assembly| {
            architecture(thread.types().metadata(thread.types().manifest_module(assembly)))
        },
        managed "ImageArchitecture" harmless => |_: &Thread, image: Vec<u8>| Module::parse(image).as_ref().map_or(0, architecture),
    }
    "System.Runtime.Hosting" {
        managed "RunHostFunction" guarded => Thread::run_host_function,
    }
    "System.Security.Grants" {
        managed "Restrict" guarded => restrict,
        managed "IsListed" harmless => |thread: &Thread, assembly| matches!(thread.domain().trust.standing(assembly), Some(Standing::Trusted)),
        managed "PolicyGrant" harmless => policy_grant,
        managed "Declarations" harmless => declarations,
    }
    "System.Security.StackWalk" {
        managed "Callers" harmless => |thread: &Thread| {
            thread.callers().map(|step| step.map_or(0, AssemblyId::index) as i32).collect::<Vec<_>>()
        },
        managed "NearestCaller" harmless => |thread: &Thread| thread.callers().flatten().next(),
    }
    "System.Security.Demands" {
        managed "IsOpenMethod" harmless => |thread: &Thread, method| sandbox::is_open_to_reflection(thread, Member::Method(method)),
        managed "IsOpenField" harmless => |thread: &Thread, field| sandbox::is_open_to_reflection(thread, Member::Field(field)),
        managed "FollowLinks" guarded => |_: &Thread, path: String| follow_links(Path::new(&path), MAX_LINKS).to_string_lossy().into_owned(),
    }
}

/// As many as Linux follows.
const MAX_LINKS: u32 = 40;

/// `disallowed` has the bits of `AppDomainSetup.Disallowed`.
fn create(
    thread: &Thread,
    base: String,
    configuration: Option<String>,
    private_bin_path: String,
    disallowed: u32,
) -> Result<u32> {
    let [redirects, publisher_policy, code_download, base_probing, private_probing] =
        std::array::from_fn(|bit| disallowed >> bit & 1 != 0);
    let disallowed = Disallowed { redirects, publisher_policy, code_download, base_probing, private_probing };
    let setup = Setup { base: base.into(), config_file: configuration.map(Into::into), private_bin_path, disallowed };
    let binder = Binder::new(thread.domain().binder.home().clone(), setup)?;
    let no_room =
        |error| Exception::new("System.OutOfMemoryException", format!("The domain could not be made: {error}"));
    let id = thread.machine().domains.add(binder).map_err(no_room)?;
    thread.machine().notice(Notice::DomainCreated(id));
    Ok(id.0)
}

/// `trusted` has a full name on each line.
fn restrict(thread: &Thread, must_verify: bool, may_call_native: bool, trusted: String) {
    let names = trusted.lines().filter_map(|name| name.parse().ok()).collect();
    thread.restrict(Restrictions { must_verify, may_call_native }, names);
}

fn policy_grant(thread: &Thread, assembly: AssemblyId) -> Result<Option<Object>> {
    let Some(Standing::Limited(rights)) = thread.domain().trust.standing(assembly) else { return Ok(None) };
    // SAFETY: the address is that of a new object.
    Ok(unsafe { Object::from_address(thread.grant_of(&rights)?) })
}

/// Where an absolute path really leads, also if its end does not exist or is a link to nothing.
fn follow_links(path: &Path, links_left: u32) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return path.to_owned() };
        let folder = follow_links(folder, links_left);
        match fs::read_link(folder.join(name)) {
            Ok(target) if links_left > 0 => follow_links(&folder.join(target), links_left - 1),
            _ => folder.join(name),
        }
    })
}

fn parse_name(name: &str) -> Result<AssemblyName> {
    name.parse()
        .map_err(|_| Exception::new("System.IO.FileLoadException", format!("The assembly name '{name}' is not valid.")))
}

fn apply_policy(thread: &Thread, name: String) -> Result<String> {
    Ok(thread.domain().binder.apply_policy(&parse_name(&name)?)?.to_string())
}

fn load_partial(thread: &Thread, name: String, requester: AssemblyId) -> Result<AssemblyId> {
    let (name, domain) = (parse_name(&name)?, thread.domain());
    let file = domain.file(requester);
    thread.finish_bind(thread.blocking(|| domain.binder.bind_partial(&name, file.as_deref())), &name, Some(requester))
}

fn add_module(thread: &Thread, assembly: AssemblyId, name: String, image: Vec<u8>) -> Result<ModuleId> {
    let has_none = || Exception::new("System.IO.FileNotFoundException", "The assembly has no other modules.");
    let row = thread.domain().file(assembly).ok_or_else(has_none)?.supply_module(&name, image)?;
    Ok(thread.types().file_module(assembly, row)?)
}

/// A `ProcessorArchitecture`.
fn architecture(module: &Module) -> u32 {
    ["anycpu", "x86", "itanium", "x64", "arm"]
        .iter()
        .position(|&it| it == platform_of(module))
        .map_or(0, |at| at as u32 + 1)
}

/// Writes an assembly as it was loaded into a folder named after its contents, unless it needs files beside it.
fn shadow_copy(thread: &Thread, assembly: AssemblyId, cache: Option<String>) -> Result<Option<String>> {
    let file = thread.domain().file(assembly).filter(|file| file.origin != Origin::Gac);
    let Some(file) = file.filter(|file| file.module.row_count(Table::File) == 0) else { return Ok(None) };
    let Some(name) = file.path.as_deref().and_then(Path::file_name) else { return Ok(None) };
    let cache = cache.map_or_else(|| thread.domain().binder.home().path().join("shadow"), PathBuf::from);
    let digest = Sha256::digest(file.module.bytes());
    let folder = cache.join(digest[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    let path = folder.join(name);
    if !path.exists() {
        let failed =
            |error| Exception::new("System.IO.IOException", format!("Could not write '{}': {error}.", path.display()));
        fs::create_dir_all(&folder)
            .and_then(|()| ferrule_files::replace(&path, file.module.bytes()))
            .map_err(failed)?;
    }
    Ok(Some(path.to_string_lossy().into_owned()))
}

/// `work` is an `Action` of the library's own, which lets no exception out but an abort.
fn run(thread: &Thread, id: u32, work: Object) -> Result<()> {
    let invoke = thread.invoke_method(type_of(work))?;
    match thread.in_domain(DomainId(id), || thread.call(invoke, &[work.address()])) {
        // The abort was for the domain that the thread has just left, unless it still stands.
        Err(Exception::Thrown(thrown)) if thread.is_abort(thrown) => {
            Err(if thread.aborts().are_pending() { Failure::Aborted.into() } else { unloaded() })
        }
        outcome => outcome.map(drop),
    }
}

fn configuration_file(thread: &Thread) -> Option<String> {
    thread.domain().binder.setup().config_file.as_ref().map(|path| path.to_string_lossy().into_owned())
}

/// A program that was compiled in memory has no file by which another domain could find it.
fn adopt_program(thread: &Thread, name: String) -> Result<Option<AssemblyId>> {
    let first = thread.machine().default_domain();
    let program = first.entry_assembly.get().and_then(|&assembly| first.file(assembly));
    let wanted =
        program.filter(|file| file.path.is_none() && (file.name.name == name || file.name.to_string() == name));
    Ok(wanted.map(|file| thread.domain().add(thread.types(), file)).transpose()?)
}

/// What a delegate has to point at: for a virtual method if its target is a proxy, and for any other in case it is.
fn guarded(thread: &Thread, method: MethodId) -> ferrule_types::Result<MethodId> {
    let types = thread.types();
    match types.is_virtual(method) {
        true => types.forwarder(Operation::Call(method)),
        false if types.is_static(method) || !types.may_be_proxy(types.method_owner(method)) => Ok(method),
        false => types.guard(Operation::Call(method)),
    }
}

/// The action and then the blob of each permission set that a row declares.
fn declarations(thread: &Thread, module: ModuleId, token: u32) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for row in HasDeclSecurity::from_token(Token(token))
        .into_iter()
        .flat_map(|owner| thread.types().metadata(module).security(owner))
    {
        bytes.push(row.action() as u8);
        bytes.extend(row.permission_set()?);
    }
    Ok(bytes)
}

/// Where an instance field lies, counted from the end of its object's header.
fn field_offset(thread: &Thread, field: FieldId) -> Result<u32> {
    match thread.types().field_location(field)? {
        FieldLocation::Instance(offset) => Ok(offset - ferrule_abi::header::SIZE),
        _ => Err(Exception::new("System.InvalidOperationException", "The field is not an instance field.")),
    }
}

fn unguarded(thread: &Thread, method: Option<MethodId>) -> Option<MethodId> {
    match thread.types().proxied_operation(method?) {
        Some(Operation::Call(real)) => Some(real),
        _ => method,
    }
}
