//! `System.Reflection.Metadata` and `System.Reflection.Emit.Emitter`: what reflection asks of the type system.

mod assemblies;
mod bodies;
mod emit;
mod members;
mod stubs;
mod types;

use std::path::Path;

use ferrule_metadata::{Token, public_key_token};
use ferrule_types::{Convention, Result, Scope, TypeId};

pub(crate) use stubs::{Job, get as reflection_stub};

use super::internal_calls;
use crate::thread::Thread;

pub use stubs::ReflectionStubs;

/// A managed call that needs only the type system, which it gets as its first parameter.
macro_rules! query {
    (|$types:ident $(, $parameter:ident $(: $ty:ty)?)*| $answer:expr) => {
        |thread: &Thread $(, $parameter $(: $ty)?)*| {
            let $types = thread.types();
            $answer
        }
    };
}

fn numbers(tokens: Vec<Token>) -> Vec<i32> {
    tokens.into_iter().map(|token| token.0 as i32).collect()
}

fn resolve_token(
    thread: &Thread,
    module: ferrule_types::ModuleId,
    token: u32,
    of_type: Vec<TypeId>,
    of_method: Vec<TypeId>,
    field: bool,
) -> Result<i32> {
    members::resolve_token(thread.types(), Scope::new(module, &of_type, &of_method), Token(token), field)
}

internal_calls! {
    "System.Reflection.Metadata" {
        managed "Shape" harmless => query!(|all, ty| types::shape(all, ty)),
        managed "TypeName" harmless => query!(|all, ty| all.name(ty).to_owned()),
        managed "TypeNamespace" harmless => query!(|all, ty| all.namespace(ty).to_owned()),
        managed "TypeDisplay" harmless => query!(|all, ty| all.type_name(ty)),
        managed "TypeFlags" harmless => query!(|all, ty| types::flags(all, ty)),
        managed "TypeToken" harmless => query!(|all, ty| types::token(all, ty).0),
        managed "TypeModule" harmless => query!(|all, ty| all.type_module(ty)),
        managed "BaseType" harmless => query!(|all, ty| all.ancestors(ty).and_then(|_| all.base_type(ty))),
        managed "Interfaces" harmless => query!(|all, ty| all.interfaces(ty).map(<[_]>::to_vec)),
        managed "ElementType" harmless => query!(|all, ty| all.element_type(ty)),
        managed "Rank" harmless => query!(|all, ty| all.rank(ty)),
        managed "UnderlyingType" harmless => query!(|all, ty| all.underlying_type(ty)),
        managed "EnclosingType" harmless => query!(|all, ty| types::declaring_type(all, ty)),
        managed "NestedTypes" harmless => query!(|all, ty| types::nested_types(all, ty)),
        managed "IsValueType" harmless => query!(|all, ty| all.is_value_type(ty)),
        managed "IsAssignable" harmless => query!(|all, from, to| all.is_assignable(from, to)),
        managed "IsInstance" harmless => |thread: &Thread, object, ty| thread.machine().is_instance(object, ty),
        managed "MakeVector" harmless => query!(|all, element| all.vector_of(element)),
        managed "MakeArray" harmless => query!(|all, element, rank| all.array_of(element, rank)),
        managed "MakePointer" harmless => query!(|all, target| all.pointer_to(target)),
        managed "MakeByRef" harmless => query!(|all, target| all.byref_to(target)),
        managed "Allocate" guarded => Thread::new_object,

        managed "IsOpen" harmless => query!(|all, ty| all.is_open(ty)),
        managed "TypeDefinition" harmless => query!(|all, ty| all.definition(ty)),
        managed "TypeArguments" harmless => query!(|all, ty| all.type_arguments(ty).to_vec()),
        managed "InstantiateType" harmless => query!(|all, ty, with: Vec<TypeId>| types::instantiate(all, ty, &with)),
        managed "MethodDefinition" harmless => query!(|all, method| all.method_definition(method)),
        managed "MethodArguments" harmless => query!(|all, method| all.method_arguments(method).to_vec()),
        managed "TypicalMethod" harmless => query!(|all, method| all.typical_method(method)),
        managed "InstantiateMethod" harmless => query!(|all, method, with: Vec<TypeId>| members::instantiate(all, method, &with)),
        managed "ParameterPosition" harmless => query!(|all, parameter| types::parameter_position(all, parameter)),
        managed "ParameterMethod" harmless => query!(|all, parameter| types::parameter_method(all, parameter)),
        managed "Constraints" harmless => query!(|all, parameter| all.constraints(parameter)),

        managed "Methods" harmless => query!(|all, ty| all.methods(ty)),
        managed "MethodOwner" harmless => query!(|all, method| all.method_owner(method)),
        managed "MethodName" harmless => query!(|all, method| all.method_name(method).to_owned()),
        managed "MethodDisplay" harmless => query!(|all, method| all.method_display(method)),
        managed "MethodFlags" harmless => query!(|all, method| all.method_flags(method).bits()),
        managed "MethodImplFlags" harmless => query!(|all, method| all.declared_impl_flags(method).bits()),
        managed "MethodToken" harmless => query!(|all, method| members::method_token(all, method).0),
        managed "MethodSignature" harmless => query!(|all, method| members::signature(all, method)),
        managed "MethodModifiers" harmless => query!(|all, method| members::method_modifiers(all, method)),
        managed "FieldModifiers" harmless => query!(|all, field| members::field_modifiers(all, field)),
        managed "BodyCode" guarded => query!(|all, method| bodies::code(all, method)),
        managed "BodyOutline" guarded => query!(|all, method| bodies::outline(all, method)),
        managed "ParameterTokens" harmless => query!(|all, method| members::parameter_tokens(all, method).map(numbers)),
        managed "IsVarArg" harmless => query!(|all, method| all.signature(method).map(|it| it.convention == Convention::VarArg)),
        managed "VirtualSlot" harmless => query!(|all, method| all.virtual_slot(method)),
        managed "Overridden" harmless => query!(|all, method| all.overridden(method)),
        managed "ResolveVirtual" harmless => query!(|all, ty, method| all.resolve_virtual(ty, method)),

        managed "Fields" harmless => query!(|all, ty| all.fields(ty)),
        managed "FieldOwner" harmless => query!(|all, field| all.field_owner(field)),
        managed "FieldName" harmless => query!(|all, field| all.field_name(field).to_owned()),
        managed "FieldFlags" harmless => query!(|all, field| all.field_flags(field).bits()),
        managed "FieldToken" harmless => query!(|all, field| all.field_def(field).map(|row| row.id().token().0)),
        managed "FieldType" harmless => query!(|all, field| all.field_type(field).map(|ty| types::visible(all, ty))),

        managed "PropertyTokens" harmless => query!(|all, ty| numbers(members::property_tokens(all, ty))),
        managed "EventTokens" harmless => query!(|all, ty| numbers(members::event_tokens(all, ty))),
        managed "Accessors" harmless => query!(|all, ty, row| members::accessors(all, ty, Token(row))),
        managed "AssociationType" harmless => query!(|all, ty, row| members::association_type(all, ty, Token(row))),
        managed "RowName" harmless => query!(|all, module, row| members::describe(all, module, Token(row)).map(|it| it.0.to_owned())),
        managed "RowFlags" harmless => query!(|all, module, row| members::describe(all, module, Token(row)).map(|it| it.1)),
        managed "Constant" harmless => query!(|all, module, row| members::constant(all, module, Token(row))),
        managed "AttributeTokens" harmless => query!(|all, module, row| numbers(members::attribute_tokens(all, module, Token(row)))),
        managed "AttributeConstructor" harmless => query!(|all, module, row| members::attribute_constructor(all, module, Token(row))),
        managed "AttributeValue" harmless => query!(|all, module, row| members::attribute_value(all, module, Token(row))),

        managed "InvokerStub" guarded => |thread: &Thread, method, constructs| stubs::get(thread, Job::Invoke { method, constructs }),
        managed "GetterStub" guarded => |thread: &Thread, field| stubs::get(thread, Job::Get(field)),
        managed "SetterStub" guarded => |thread: &Thread, field| stubs::get(thread, Job::Set(field)),
        managed "EqualityStub" harmless => |thread: &Thread, ty| stubs::get(thread, Job::Compare(ty)),
        managed "HasherStub" harmless => |thread: &Thread, ty| stubs::get(thread, Job::Hash(ty)),

        managed "ModuleAssembly" harmless => query!(|all, module| all.module_assembly(module)),
        managed "ModuleName" harmless => query!(|all, module| all.metadata(module).name().map(str::to_owned)),
        managed "ModuleVersionId" harmless => query!(|all, module| assemblies::version_id(all.metadata(module)).map(Vec::from)),
        managed "RuntimeVersion" harmless => query!(|all, module| all.metadata(module).runtime_version().to_owned()),
        managed "ImageKind" harmless => query!(|all, module| assemblies::image_kind(all.metadata(module))),
        managed "ModuleTypes" harmless => query!(|all, module| assemblies::module_types(all, module)),
        managed "ResolveToken" harmless => resolve_token,
        managed "ResolveString" harmless => |thread: &Thread, module, token| {
            thread.new_string_of(&thread.types().resolve_string(Scope::of_module(module), token)?)
        },

        managed "AssemblyDisplayName" harmless => query!(|all, assembly| all.assembly_name(assembly).to_string()),
        managed "AssemblyPublicKey" harmless => query!(|all, assembly| all.assembly_name(assembly).public_key.clone()),
        managed "AssemblyLocation" guarded => assemblies::location,
        managed "IsInGlobalCache" harmless => assemblies::is_in_global_cache,
        managed "AssemblyReferences" harmless => query!(|all, assembly| assemblies::references(all, assembly)),
        managed "ManifestModule" harmless => query!(|all, assembly| all.manifest_module(assembly)),
        managed "Modules" harmless => query!(|all, assembly| all.assembly_modules(assembly)),
        managed "OpenedModules" harmless => query!(|all, assembly| all.opened_modules(assembly)),
        managed "FileNames" harmless => assemblies::file_names,
        managed "EntryPoint" harmless => query!(|all, assembly| all.entry_point(assembly)),
        managed "FindType" harmless => query!(|all, assembly, space: String, name: String| all.find_type(assembly, &space, &name)),
        managed "ResourceNames" harmless => query!(|all, assembly| assemblies::resource_names(all, assembly)),
        managed "ResourceFile" harmless => query!(|all, assembly, name: String| assemblies::resource_file(all, assembly, &name)),
        managed "ResourceData" harmless => assemblies::resource_data,

        managed "Load" guarded => assemblies::load,
        managed "LoadFrom" guarded => assemblies::load_from,
        managed "LoadFile" guarded => assemblies::load_file,
        managed "LoadImage" guarded => assemblies::load_image,
        managed "LoadedAssemblies" harmless => assemblies::loaded,
        managed "EntryAssembly" harmless => |thread: &Thread| thread.domain().entry_assembly.get().copied(),
        managed "MachineConfigurationFile" harmless => |thread: &Thread| {
            thread.domain().binder.home().machine_config().to_string_lossy().into_owned()
        },
        managed "ImageDisplayName" harmless => |_: &Thread, image, path: String| assemblies::image_name(image, &path).map(|it| it.to_string()),
        managed "ImagePublicKey" harmless => |_: &Thread, image, path: String| assemblies::image_name(image, &path).map(|it| it.public_key),
        managed "VersionResource" harmless => |_: &Thread, image| assemblies::version_resource(image),
        managed "PublicKeyToken" harmless => |_: &Thread, key: Vec<u8>| public_key_token(&key).to_vec(),
        managed "PublicKeyOfPair" harmless => |_: &Thread, pair: Vec<u8>| assemblies::public_key_of_pair(&pair),
    }
    "System.Reflection.Emit.Emitter" {
        managed "WriteImage" guarded => emit::write_image,
        managed "Save" guarded => |_: &Thread, path: String, image: Vec<u8>| assemblies::write_file(Path::new(&path), &image),
        managed "DefineAssembly" guarded => emit::define_assembly,
        managed "DefineType" guarded => emit::define_type,
        managed "DefineMethod" guarded => emit::define_method,
        managed "GlobalType" harmless => query!(|all, assembly| all.module_type(all.manifest_module(assembly))),
        managed "IsDynamic" harmless => query!(|all, assembly| all.is_dynamic(assembly)),
    }
}
