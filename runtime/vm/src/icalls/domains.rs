//! Domains, proxies, sandboxes and host functions, as the library reaches them.

use std::sync::atomic::Ordering::Relaxed;

use ferrule_binder::{Binder, Setup};
use ferrule_gc::Object;
use ferrule_metadata::{HasDeclSecurity, Token};
use ferrule_types::{AssemblyId, DomainId, FieldId, FieldLocation, MethodId, ModuleId, Operation};

use super::internal_calls;
use crate::debug::Notice;
use crate::domains::sandbox;
use crate::exception::{Exception, Result};
use crate::objects::type_of;
use crate::thread::Thread;

internal_calls! {
    "System.Runtime.Remoting.Domains" {
        managed "Create" guarded => create,
        managed "Run" guarded => run,
        managed "Unload" guarded => |thread: &Thread, id, anchor| thread.unload(DomainId(id), anchor),
        managed "Current" harmless => |thread: &Thread| thread.domain().id.0,
        managed "IsEmptying" harmless => |thread: &Thread| thread.domain().presence.is_emptying(),
        managed "OfType" harmless => |thread: &Thread, ty| thread.types().type_domain(ty).0,
        managed "OfMethod" harmless => |thread: &Thread, method| thread.types().method_domain(method).0,
        managed "OfAssembly" harmless => |thread: &Thread, assembly| thread.types().assembly_domain(assembly).0,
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
    "System.Runtime.Hosting" {
        managed "RunHostFunction" guarded => Thread::run_host_function,
    }
    "System.Security.Demands" {
        managed "Restrict" guarded => Thread::restrict,
        managed "IsOpenToPartialTrust" harmless => sandbox::is_open_to_reflection,
        managed "Declarations" harmless => declarations,
    }
}

fn create(thread: &Thread, base: String, configuration: Option<String>, private_bin_path: String) -> Result<u32> {
    let setup = Setup { base: base.into(), config_file: configuration.map(Into::into), private_bin_path };
    let binder = Binder::new(thread.domain().binder.home().clone(), setup)?;
    let no_room =
        |error| Exception::new("System.OutOfMemoryException", format!("The domain could not be made: {error}"));
    let id = thread.machine().domains.add(binder).map_err(no_room)?;
    thread.machine().notice(Notice::DomainCreated(id));
    Ok(id.0)
}

/// `work` is an `Action` of the library's own, which lets no exception out.
fn run(thread: &Thread, id: u32, work: Object) -> Result<()> {
    let invoke = thread.invoke_method(type_of(work))?;
    thread.in_domain(DomainId(id), || thread.call(invoke, &[work.address()]).map(drop))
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
