//! `System.Reflection.Metadata` and `System.Reflection.Emit.Emitter`: what reflection asks of the type system.

mod assemblies;
mod emit;
mod members;
mod stubs;
mod types;

use std::path::Path;

use ferrule_metadata::{Token, public_key_token};
use ferrule_types::{Convention, Result, Scope, TypeId};

pub(crate) use stubs::invoker;

use super::internal_calls;
use crate::thread::Thread;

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
        managed "Shape" => query!(|all, ty| types::shape(all, ty)),
        managed "TypeName" => query!(|all, ty| all.name(ty).to_owned()),
        managed "TypeNamespace" => query!(|all, ty| all.namespace(ty).to_owned()),
        managed "TypeDisplay" => query!(|all, ty| all.type_name(ty)),
        managed "TypeFlags" => query!(|all, ty| types::flags(all, ty)),
        managed "TypeToken" => query!(|all, ty| types::token(all, ty).0),
        managed "TypeModule" => query!(|all, ty| all.type_module(ty)),
        managed "BaseType" => query!(|all, ty| all.ancestors(ty).and_then(|_| all.base_type(ty))),
        managed "Interfaces" => query!(|all, ty| all.interfaces(ty).map(<[_]>::to_vec)),
        managed "ElementType" => query!(|all, ty| all.element_type(ty)),
        managed "Rank" => query!(|all, ty| all.rank(ty)),
        managed "UnderlyingType" => query!(|all, ty| all.underlying_type(ty)),
        managed "EnclosingType" => query!(|all, ty| types::declaring_type(all, ty)),
        managed "NestedTypes" => query!(|all, ty| types::nested_types(all, ty)),
        managed "IsValueType" => query!(|all, ty| all.is_value_type(ty)),
        managed "IsAssignable" => query!(|all, from, to| all.is_assignable(from, to)),
        managed "IsInstance" => |thread: &Thread, object, ty| thread.machine().is_instance(object, ty),
        managed "MakeVector" => query!(|all, element| all.vector_of(element)),
        managed "MakeArray" => query!(|all, element, rank| all.array_of(element, rank)),
        managed "MakePointer" => query!(|all, target| all.pointer_to(target)),
        managed "MakeByRef" => query!(|all, target| all.byref_to(target)),
        managed "Allocate" => Thread::new_object,

        managed "IsOpen" => query!(|all, ty| all.is_open(ty)),
        managed "TypeDefinition" => query!(|all, ty| all.definition(ty)),
        managed "TypeArguments" => query!(|all, ty| all.type_arguments(ty).to_vec()),
        managed "InstantiateType" => query!(|all, ty, with: Vec<TypeId>| types::instantiate(all, ty, &with)),
        managed "MethodDefinition" => query!(|all, method| all.method_definition(method)),
        managed "MethodArguments" => query!(|all, method| all.method_arguments(method).to_vec()),
        managed "TypicalMethod" => query!(|all, method| all.typical_method(method)),
        managed "InstantiateMethod" => query!(|all, method, with: Vec<TypeId>| members::instantiate(all, method, &with)),
        managed "ParameterPosition" => query!(|all, parameter| types::parameter_position(all, parameter)),
        managed "ParameterMethod" => query!(|all, parameter| types::parameter_method(all, parameter)),
        managed "Constraints" => query!(|all, parameter| all.constraints(parameter)),

        managed "Methods" => query!(|all, ty| all.methods(ty)),
        managed "MethodOwner" => query!(|all, method| all.method_owner(method)),
        managed "MethodName" => query!(|all, method| all.method_name(method).to_owned()),
        managed "MethodDisplay" => query!(|all, method| all.method_display(method)),
        managed "MethodFlags" => query!(|all, method| all.method_flags(method).bits()),
        managed "MethodImplFlags" => query!(|all, method| all.declared_impl_flags(method).bits()),
        managed "MethodToken" => query!(|all, method| members::method_token(all, method).0),
        managed "MethodSignature" => query!(|all, method| members::signature(all, method)),
        managed "ParameterTokens" => query!(|all, method| members::parameter_tokens(all, method).map(numbers)),
        managed "IsVarArg" => query!(|all, method| all.signature(method).map(|it| it.convention == Convention::VarArg)),
        managed "VirtualSlot" => query!(|all, method| all.virtual_slot(method)),
        managed "Overridden" => query!(|all, method| all.overridden(method)),
        managed "ResolveVirtual" => query!(|all, ty, method| all.resolve_virtual(ty, method)),

        managed "Fields" => query!(|all, ty| all.fields(ty)),
        managed "FieldOwner" => query!(|all, field| all.field_owner(field)),
        managed "FieldName" => query!(|all, field| all.field_name(field).to_owned()),
        managed "FieldFlags" => query!(|all, field| all.field_flags(field).bits()),
        managed "FieldToken" => query!(|all, field| all.field_def(field).map(|row| row.id().token().0)),
        managed "FieldType" => query!(|all, field| all.field_type(field).map(|ty| types::visible(all, ty))),

        managed "PropertyTokens" => query!(|all, ty| numbers(members::property_tokens(all, ty))),
        managed "EventTokens" => query!(|all, ty| numbers(members::event_tokens(all, ty))),
        managed "Accessors" => query!(|all, ty, row| members::accessors(all, ty, Token(row))),
        managed "AssociationType" => query!(|all, ty, row| members::association_type(all, ty, Token(row))),
        managed "RowName" => query!(|all, module, row| members::describe(all, module, Token(row)).map(|it| it.0.to_owned())),
        managed "RowFlags" => query!(|all, module, row| members::describe(all, module, Token(row)).map(|it| it.1)),
        managed "Constant" => query!(|all, module, row| members::constant(all, module, Token(row))),
        managed "AttributeTokens" => query!(|all, module, row| numbers(members::attribute_tokens(all, module, Token(row)))),
        managed "AttributeConstructor" => query!(|all, module, row| members::attribute_constructor(all, module, Token(row))),
        managed "AttributeValue" => query!(|all, module, row| members::attribute_value(all, module, Token(row))),

        managed "InvokerStub" => query!(|all, method, constructs| stubs::invoker(all, method, constructs)),
        managed "GetterStub" => query!(|all, field| stubs::getter(all, field)),
        managed "SetterStub" => query!(|all, field| stubs::setter(all, field)),
        managed "EqualityStub" => query!(|all, ty| stubs::equality(all, ty)),
        managed "HasherStub" => query!(|all, ty| stubs::hasher(all, ty)),

        managed "ModuleAssembly" => query!(|all, module| all.module_assembly(module)),
        managed "ModuleName" => query!(|all, module| all.metadata(module).name().map(str::to_owned)),
        managed "ModuleVersionId" => query!(|all, module| assemblies::version_id(all.metadata(module)).map(Vec::from)),
        managed "RuntimeVersion" => query!(|all, module| all.metadata(module).runtime_version().to_owned()),
        managed "ModuleTypes" => query!(|all, module| assemblies::module_types(all, module)),
        managed "ResolveToken" => resolve_token,
        managed "ResolveString" => |thread: &Thread, module, token| {
            thread.new_string_of(&thread.types().resolve_string(Scope::of_module(module), token)?)
        },

        managed "AssemblyDisplayName" => query!(|all, assembly| all.assembly_name(assembly).to_string()),
        managed "AssemblyPublicKey" => query!(|all, assembly| all.assembly_name(assembly).public_key.clone()),
        managed "AssemblyLocation" => assemblies::location,
        managed "IsInGlobalCache" => assemblies::is_in_global_cache,
        managed "AssemblyReferences" => query!(|all, assembly| assemblies::references(all, assembly)),
        managed "ManifestModule" => query!(|all, assembly| all.manifest_module(assembly)),
        managed "Modules" => query!(|all, assembly| all.assembly_modules(assembly)),
        managed "EntryPoint" => query!(|all, assembly| all.entry_point(assembly)),
        managed "FindType" => query!(|all, assembly, space: String, name: String| all.find_type(assembly, &space, &name)),
        managed "ResourceNames" => query!(|all, assembly| assemblies::resource_names(all, assembly)),
        managed "ResourceFile" => query!(|all, assembly, name: String| assemblies::resource_file(all, assembly, &name)),
        managed "ResourceData" => assemblies::resource_data,

        managed "Load" => assemblies::load,
        managed "LoadFrom" => assemblies::load_from,
        managed "LoadFile" => assemblies::load_file,
        managed "LoadImage" => assemblies::load_image,
        managed "LoadedAssemblies" => assemblies::loaded,
        managed "EntryAssembly" => |thread: &Thread| thread.domain().entry_assembly.get().copied(),
        managed "MachineConfigurationFile" => |thread: &Thread| {
            thread.domain().binder.home().machine_config().to_string_lossy().into_owned()
        },
        managed "ImageDisplayName" => |_: &Thread, image, path: String| assemblies::image_name(image, &path).map(|it| it.to_string()),
        managed "ImagePublicKey" => |_: &Thread, image, path: String| assemblies::image_name(image, &path).map(|it| it.public_key),
        managed "PublicKeyToken" => |_: &Thread, key: Vec<u8>| public_key_token(&key).to_vec(),
        managed "PublicKeyOfPair" => |_: &Thread, pair: Vec<u8>| assemblies::public_key_of_pair(&pair),
    }
    "System.Reflection.Emit.Emitter" {
        managed "WriteImage" => emit::write_image,
        managed "Save" => |_: &Thread, path: String, image: Vec<u8>| assemblies::write_file(Path::new(&path), &image),
        managed "DefineAssembly" => emit::define_assembly,
        managed "DefineType" => emit::define_type,
        managed "DefineMethod" => emit::define_method,
        managed "IsDynamic" => query!(|all, assembly| all.is_dynamic(assembly)),
    }
}
