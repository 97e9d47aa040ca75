//! The stubs through which managed code calls C.
//!
//! ```text
//! try {
//!     copy = Marshaller.Send(n, argument)     for each argument that needs converting
//!     result = calli unmanaged (arguments)
//!     Marshaller.Update(n, copy, argument)    which brings changes back
//! } finally { Marshaller.Release(n, copy) }
//! ```

use ferrule_metadata::{OpCode, PInvokeAttributes};
use ferrule_types::{Convention, Member, MethodId, Signature, StubBuilder, TypeId};

use super::libraries;
use super::parameters::{Parameter, Passing, normalize_boolean};
use crate::exception::Result;
use crate::thread::Thread;

impl Thread {
    /// The body of a method that has `DllImport`.
    pub fn platform_invoke_stub(&self, method: MethodId) -> Result<MethodId> {
        let types = self.types();
        let (owner, own_name) = (types.method_owner(method), types.method_name(method));
        let import =
            types.method_def(method).and_then(|row| row.impl_map()).ok_or_else(|| self.missing(owner, own_name))?;
        let wide = import.flags().char_set() == PInvokeAttributes::CHAR_SET_UNICODE;
        let name = Some(import.import_name()?).filter(|name| !name.is_empty()).unwrap_or(own_name);
        let mut names = vec![name.to_string()];
        if !import.flags().contains(PInvokeAttributes::NO_MANGLE) {
            names.push(format!("{name}{}", if wide { 'W' } else { 'A' }));
        }
        let library = import.module().row(import.import_scope()?)?.name()?;
        let location = types.assembly_location(types.module_assembly(types.type_module(owner)));
        let function = libraries::find(location.and_then(|path| path.parent()), library, &names)?;

        let saves_error = import.flags().contains(PInvokeAttributes::SUPPORTS_LAST_ERROR);
        self.native_call_stub(method, wide, saves_error, &|stub| {
            stub.ldc_i8(function as i64);
            stub.op(OpCode::ConvI);
        })
    }

    /// The code of a delegate that was made from a C function.
    pub fn native_delegate_stub(&self, delegate: TypeId) -> Result<MethodId> {
        let function = self.function_field()?;
        self.native_call_stub(self.invoke_method(delegate)?, self.uses_wide_text(delegate)?, true, &|stub| {
            stub.ldarg(0);
            stub.field_op(OpCode::Ldfld, function);
        })
    }

    /// Whether a delegate type asks for UTF-16.
    pub fn uses_wide_text(&self, delegate: TypeId) -> Result<bool> {
        Ok(self.call(self.marshaller("UsesWideText")?, &[delegate.index() as usize])? as u8 != 0)
    }

    fn native_call_stub(
        &self,
        method: MethodId,
        wide: bool,
        saves_error: bool,
        load_function: &dyn Fn(&mut StubBuilder),
    ) -> Result<MethodId> {
        let types = self.types();
        let signature = types.signature(method)?;
        let (result, parameters) = self.native_parameters(method, wide)?;
        let mut builder = StubBuilder::new(types.method_name(method), types.method_owner(method), signature.clone());
        let stub = &mut builder;
        let arguments: Vec<Argument> = (u16::from(signature.has_this)..)
            .zip(parameters)
            .map(|(index, parameter)| {
                let local = match parameter.passing {
                    Passing::Pinned => stub.pinned_local(parameter.ty),
                    _ => stub.local(TypeId::INTPTR),
                };
                Argument { index, parameter, local }
            })
            .collect();
        let returned = (result.ty != TypeId::VOID).then(|| stub.local(result.native()));
        let [start, handler, end] = [(); 3].map(|()| stub.label());

        let is_exempt =
            |member| types.has_attribute(member, "System.Security", "SuppressUnmanagedCodeSecurityAttribute");
        if ![Member::Method(method), Member::Type(types.method_owner(method))].into_iter().any(is_exempt) {
            stub.method_op(OpCode::Call, self.native_code_demand()?);
        }
        stub.mark(start);
        arguments.iter().try_for_each(|argument| self.send(stub, argument))?;
        arguments.iter().try_for_each(|argument| self.push(stub, argument))?;
        load_function(stub);
        let parameters = arguments.iter().map(|argument| argument.parameter.native()).collect();
        stub.calli(Signature {
            has_this: false,
            convention: Convention::Unmanaged,
            result: result.native(),
            parameters,
        });
        returned.into_iter().for_each(|local| stub.stloc(local));
        if saves_error {
            stub.method_op(OpCode::Call, self.marshaller("SaveError")?);
        }
        arguments.iter().try_for_each(|argument| self.update(stub, argument))?;

        let copies: Vec<_> =
            arguments.iter().filter_map(|argument| Some((argument.marshaller()?, argument.local))).collect();
        if !copies.is_empty() {
            stub.branch(OpCode::Leave, end);
            stub.mark(handler);
            for (marshaller, copy) in copies {
                stub.ldc_i4(marshaller);
                stub.ldloc(copy);
                stub.method_op(OpCode::Call, self.marshaller("Release")?);
            }
            stub.op(OpCode::Endfinally);
            stub.mark(end);
            stub.try_finally(start, handler, end);
        }
        returned.map_or(Ok(()), |local| self.load_result(stub, &result, local))?;
        stub.op(OpCode::Ret);
        Ok(builder.finish(types))
    }

    fn send(&self, stub: &mut StubBuilder, argument: &Argument) -> Result<()> {
        match argument.parameter.passing {
            Passing::Same | Passing::Boolean(_) => return Ok(()),
            Passing::Pinned => stub.ldarg(argument.index),
            Passing::Converted { marshaller, .. } => {
                stub.ldc_i4(marshaller);
                argument.load_boxed(stub);
                stub.method_op(OpCode::Call, self.marshaller("Send")?);
            }
        }
        stub.stloc(argument.local);
        Ok(())
    }

    fn push(&self, stub: &mut StubBuilder, Argument { index, parameter, local }: &Argument) -> Result<()> {
        match parameter.passing {
            Passing::Same => stub.ldarg(*index),
            Passing::Boolean(_) => {
                stub.ldarg(*index);
                normalize_boolean(stub);
            }
            Passing::Pinned | Passing::Converted { by_address: true, .. } if parameter.referent.is_some() => {
                stub.ldloc(*local);
                stub.op(OpCode::ConvI);
            }
            Passing::Pinned => {
                stub.ldloc(*local);
                stub.method_op(OpCode::Call, self.marshaller("Elements")?);
            }
            Passing::Converted { native, .. } => {
                stub.ldloc(*local);
                stub.type_op(OpCode::Ldobj, native);
            }
        }
        Ok(())
    }

    fn update(&self, stub: &mut StubBuilder, argument: &Argument) -> Result<()> {
        let Some(marshaller) = argument.marshaller() else { return Ok(()) };
        if argument.parameter.referent.is_some() {
            stub.ldarg(argument.index);
        }
        stub.ldc_i4(marshaller);
        stub.ldloc(argument.local);
        argument.load_boxed(stub);
        stub.method_op(OpCode::Call, self.marshaller("Update")?);
        match argument.parameter.referent {
            Some(referent) => {
                stub.type_op(OpCode::UnboxAny, referent);
                stub.type_op(OpCode::Stobj, referent);
            }
            None => stub.op(OpCode::Pop),
        }
        Ok(())
    }

    fn load_result(&self, stub: &mut StubBuilder, result: &Parameter, local: u16) -> Result<()> {
        match result.passing {
            Passing::Same | Passing::Pinned => stub.ldloc(local),
            Passing::Boolean(_) => {
                stub.ldloc(local);
                normalize_boolean(stub);
            }
            Passing::Converted { marshaller, .. } => {
                stub.ldc_i4(marshaller);
                stub.ldloca(local);
                stub.op(OpCode::ConvI);
                stub.method_op(OpCode::Call, self.marshaller("TakeResult")?);
                stub.type_op(OpCode::UnboxAny, result.ty);
            }
        }
        Ok(())
    }
}

struct Argument {
    index: u16,
    parameter: Parameter,
    /// The local that pins it, or that points at its native copy.
    local: u16,
}

impl Argument {
    fn marshaller(&self) -> Option<i32> {
        if let Passing::Converted { marshaller, .. } = self.parameter.passing { Some(marshaller) } else { None }
    }

    fn load_boxed(&self, stub: &mut StubBuilder) {
        stub.ldarg(self.index);
        self.parameter.referent.into_iter().for_each(|referent| stub.type_op(OpCode::Ldobj, referent));
        stub.type_op(OpCode::Box, self.parameter.referent.unwrap_or(self.parameter.ty));
    }
}
