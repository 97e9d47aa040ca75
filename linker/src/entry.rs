//! The program's entry point.
//!
//! The CLI header can name only a method of its own module, so the manifest module of a multi-file program gets a
//! global method that calls the real one.

use ferrule_emitter::{MetadataBuilder, ModuleBuilder};
use ferrule_metadata::{
    AssemblyRefId, BlobWriter, MemberRefParent, MemberRefRow, MethodAttributes, MethodBody, MethodDef, MethodDefId,
    MethodDefRow, MethodImplAttributes, MethodSig, OpCode, ParamId, Primitive, Token, TypeAttributes, TypeDefId,
    TypeSig, TypeSpecRow,
};

use crate::import::Importer;
use crate::program::{Program, is_global};
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) struct EntryPoint<'a> {
    pub input: usize,
    pub method: MethodDef<'a>,
}

/// Finds `Namespace.Type.Method`, or else the one method called `Main`.
pub(crate) fn find<'a>(program: Program<'a>, name: Option<&str>) -> Result<EntryPoint<'a>> {
    let wanted = name.map(|name| name.replace("::", ".").replace(['+', '/'], "."));
    let (class, method_name) = match &wanted {
        Some(wanted) => wanted.rsplit_once('.').map_or((Some("<Module>"), &**wanted), |(class, it)| (Some(class), it)),
        None => (None, "Main"),
    };
    let mut named = Vec::new();
    for (input, file) in program.0.iter().enumerate() {
        for ty in file.module.rows::<TypeDefId>() {
            for method in ty.methods().filter(|method| method.name() == Ok(method_name)) {
                if class.is_none() || class == Some(&ty.full_name(".")?) {
                    named.push(EntryPoint { input, method });
                }
            }
        }
    }
    let shown = name.unwrap_or("Main");
    let suitable: Vec<_> = named.iter().filter(|entry| can_start(entry.method).unwrap_or(false)).collect();
    match suitable[..] {
        [&entry] => Ok(entry),
        [] if named.is_empty() => Err(Error::link(format!("no module defines the entry point '{shown}'"))),
        [] => Err(Error::link(format!(
            "'{shown}' cannot be an entry point: that is static and not generic, takes nothing or a string array, and \
             returns nothing or an integer"
        ))),
        _ => Err(Error::link(format!("more than one method could be the entry point '{shown}'; name one with /main"))),
    }
}

/// II.15.4.1.2
fn can_start(method: MethodDef) -> Result<bool> {
    let MethodSig { has_this, generic_arity, ret, params, .. } = method.sig()?;
    Ok(!has_this
        && generic_arity == 0
        && method.declaring_type()?.generic_params().is_empty()
        && matches!(ret, TypeSig::Primitive(Primitive::Void | Primitive::I4 | Primitive::U4))
        && (params.is_empty() || params == [TypeSig::SzArray(Box::new(Primitive::String.into()))]))
}

/// Adds the method that calls `entry`. It must be the output's only method.
pub(crate) fn add_stub(
    entry: EntryPoint,
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    mscorlib: AssemblyRefId,
) -> Result<MethodDefId> {
    let (method, sig) = (entry.method, entry.method.sig()?);
    let mut source = importer.source(entry.input, &mut out.metadata);
    let mut code = Vec::new();
    let (call, callee) = if is_reachable(method)? {
        (OpCode::Call, source.token(method.id().into())?)
    } else {
        let owner = source.token(method.declaring_type()?.id().into())?;
        (OpCode::Callvirt, push_delegate(&mut code, source.out, mscorlib, owner, method.name()?, &sig))
    };
    if !sig.params.is_empty() {
        OpCode::Ldarg0.write(&mut code);
    }
    emit(&mut code, call, callee);
    OpCode::Ret.write(&mut code);

    let stub = source.out.next_id::<MethodDefId>();
    for attribute in method.module().attributes(method.id()) {
        if matches!(attribute.type_name()?, ("System", "STAThreadAttribute" | "MTAThreadAttribute")) {
            source.copy_attribute(attribute, stub.into())?;
        }
    }
    let body = MethodBody { max_stack: 3, init_locals: false, locals: None, code: &code, clauses: Vec::new() };
    let row = MethodDefRow {
        rva: out.add_body(&body),
        impl_flags: MethodImplAttributes::IL,
        flags: MethodAttributes::PRIVATE | MethodAttributes::STATIC,
        name: out.metadata.string("__EntryPoint"),
        signature: out.metadata.blob(&sig.encode()),
        param_list: out.metadata.next_id::<ParamId>().into(),
    };
    Ok(out.metadata.add(row))
}

/// Whether a global method of another module may call it.
fn is_reachable(method: MethodDef) -> Result<bool> {
    const METHODS: [MethodAttributes; 3] =
        [MethodAttributes::PUBLIC, MethodAttributes::ASSEMBLY, MethodAttributes::FAM_OR_ASSEM];
    const HIDDEN_TYPES: [TypeAttributes; 3] =
        [TypeAttributes::NESTED_PRIVATE, TypeAttributes::NESTED_FAMILY, TypeAttributes::NESTED_FAM_AND_ASSEM];
    let owner = method.declaring_type()?;
    let is_hidden = owner.nesting()?.iter().any(|ty| HIDDEN_TYPES.contains(&ty.flags().visibility()));
    Ok(is_global(owner) || METHODS.contains(&method.flags().access()) && !is_hidden)
}

/// C#'s `static void Main` is private, so no other class may call it. This emits
/// `(Func<string[], int>)Delegate.CreateDelegate(typeof(Func<string[], int>), typeof(Owner), "Main")`,
/// or the like for the method's signature, and gives the delegate's `Invoke`.
fn push_delegate(
    code: &mut Vec<u8>,
    out: &mut MetadataBuilder,
    mscorlib: AssemblyRefId,
    owner: Token,
    name: &str,
    sig: &MethodSig,
) -> Token {
    let returns = !sig.ret.is_void();
    let arguments: Vec<_> = sig.params.iter().chain(returns.then_some(&sig.ret)).cloned().collect();
    let arity = arguments.len() as u32;
    let delegate: MemberRefParent = if arity == 0 {
        out.type_ref(mscorlib, "System", "Action").into()
    } else {
        let generic = out.type_ref(mscorlib, "System", &format!("{}`{arity}", if returns { "Func" } else { "Action" }));
        let signature =
            out.blob(&TypeSig::GenericInst { is_value_type: false, generic: generic.into(), arguments }.encode());
        out.intern(TypeSpecRow { signature }).into()
    };
    let [ty, handle, base] =
        ["Type", "RuntimeTypeHandle", "Delegate"].map(|name| out.type_ref(mscorlib, "System", name));
    let name = out.user_string(&name.encode_utf16().collect::<Vec<_>>());
    let mut method = |class: MemberRefParent, name: &str, sig: MethodSig| {
        let row = MemberRefRow { class, name: out.string(name), signature: out.blob(&sig.encode()) };
        out.intern(row).token()
    };
    let type_sig = TypeSig::Class(ty.into());
    let from_handle = MethodSig::new_static(type_sig.clone(), vec![TypeSig::ValueType(handle.into())]);
    let from_handle = method(ty.into(), "GetTypeFromHandle", from_handle);
    let create =
        MethodSig::new_static(TypeSig::Class(base.into()), vec![type_sig.clone(), type_sig, Primitive::String.into()]);
    for token in [delegate.token(), owner] {
        emit(code, OpCode::Ldtoken, token);
        emit(code, OpCode::Call, from_handle);
    }
    emit(code, OpCode::Ldstr, name);
    emit(code, OpCode::Call, method(base.into(), "CreateDelegate", create));
    emit(code, OpCode::Castclass, delegate.token());
    let ret = if returns { TypeSig::Var(arity - 1) } else { TypeSig::VOID };
    method(delegate, "Invoke", MethodSig::new_instance(ret, (0..sig.params.len() as u32).map(TypeSig::Var).collect()))
}

fn emit(code: &mut Vec<u8>, opcode: OpCode, token: Token) {
    opcode.write(code);
    code.put_u32(token.0);
}
