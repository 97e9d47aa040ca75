//! Fields, statics and type initialisers.

use super::Builder;
use super::values::{Item, Place};
use crate::context::invalid;
use crate::ir::{Access, Class, Known, Mem, Op, Type, Value, Values};
use crate::{StaticValue, Symbol, Tier};
use ferrule_types::{Error, ErrorKind, FieldId, FieldLocation, MethodId, Result, TypeId};
use ferrule_verifier::reader::StackType;
use smallvec::smallvec;

impl Builder<'_> {
    /// A field of an object, of a struct that a pointer or the stack holds, or of a type.
    pub fn field_place(&mut self, field: FieldId, holder: Option<&Item>) -> Result<Place> {
        let types = self.cx.types;
        let owner = types.field_owner(field);
        // Two instantiations in a template may turn out to be one type.
        let number = if self.cx.env.is_some() { field.index() } else { types.field_def(field)?.id().index() as u32 };
        let class = Class::field(number);
        if types.is_static_field(field) {
            self.initialize_module(owner)?;
        }
        match (types.field_location(field)?, holder) {
            (FieldLocation::Instance(offset), Some(holder)) => self.instance_place(owner, holder, offset, class),
            (FieldLocation::Instance(_), None) => Err(invalid("an instance field is used as a static one")),
            (FieldLocation::Static(offset), _) => Ok(Place::within(self.statics(owner)?, offset, class)),
            (FieldLocation::ThreadStatic(offset), _) => {
                self.initialize(owner)?;
                let base = self.emit_known(Op::ThreadStatics(owner), Type::I64, &[], Known::NON_NULL);
                Ok(Place::within(base, offset, class))
            }
            (FieldLocation::Data(_), _) => {
                self.initialize(owner)?;
                Ok(Place::at(self.symbol(Symbol::FieldData(field))))
            }
            (FieldLocation::Literal, _) => {
                let name = format!("{}.{}", types.type_name(owner), types.field_name(field));
                Err(Error::new(ErrorKind::MissingField, format!("Field not found: '{name}'.")))
            }
        }
    }

    fn instance_place(&mut self, owner: TypeId, holder: &Item, offset: u32, class: Class) -> Result<Place> {
        if let StackType::Value(ty) = holder.ty {
            if self.cx.types.definition(ty) != self.cx.types.definition(owner) {
                return Err(invalid("the struct on the stack has no such field"));
            }
            return Ok(Place::at(self.spill(ty, &holder.parts)?).plus(offset));
        }
        let base = self.pointer(holder)?;
        Ok(if !self.cx.is_reference(owner)? {
            Place::at(base).plus(if holder.ty.is_reference() { ferrule_abi::header::SIZE + offset } else { offset })
        } else if self.cx.has_explicit_layout(owner) || owner == TypeId::STRING {
            Place::at(base).plus(offset)
        } else {
            Place::within(base, offset, class)
        })
    }

    /// Picks a field out of a struct that is held as its parts.
    pub fn extract_field(&mut self, field: FieldId, holder: &Item) -> Result<Option<Values>> {
        let types = self.cx.types;
        let (StackType::Value(ty), FieldLocation::Instance(start)) = (holder.ty, types.field_location(field)?) else {
            return Ok(None);
        };
        let Some(parts) = self.cx.shape(ty)?.parts.filter(|_| ty == types.field_owner(field)) else { return Ok(None) };
        let span = start..start + self.cx.shape(types.field_type(field)?)?.size;
        let within = parts.iter().zip(&holder.parts).filter(|(part, _)| span.contains(&part.offset));
        Ok(Some(within.map(|(_, &value)| value).collect()))
    }

    /// The value of a `readonly` static whose type has been initialised.
    pub fn constant_static(&mut self, field: FieldId) -> Result<Option<Values>> {
        let (types, Some(env)) = (self.cx.types, self.cx.env) else { return Ok(None) };
        if self.cx.tier == Tier::Unoptimized || !types.is_init_only(field) {
            return Ok(None);
        }
        let owner = types.field_owner(field);
        let (FieldLocation::Static(offset), Some(mem)) =
            (types.field_location(field)?, self.cx.mem(types.field_type(field)?)?)
        else {
            return Ok(None);
        };
        let Some(base) = types.type_initializer(owner).and_then(|_| env.initialized_statics(owner)) else {
            return Ok(None);
        };
        // Code that is built on an object bars reflection from replacing it, so only hot code does that.
        let is_object = mem == Mem::Ref;
        if is_object && self.cx.tier != Tier::Hot || !self.cx.profiles.fold_static(field, is_object) {
            return Ok(None);
        }
        Ok(Some(smallvec![match env.static_value(field) {
            Some(StaticValue::Bits(bits)) => {
                let value = self.f.constant(mem.ty(), bits as i64);
                self.fit(value, mem)?
            }
            Some(StaticValue::Object { ty, length }) if !types.may_be_proxy(ty) => {
                let (base, known) = (self.word(base), Known { length, ..Known::exactly(ty) });
                self.emit_known(Op::Load(Access::fixed(Mem::Ref, offset)), Type::I64, &[base], known)
            }
            _ => return Ok(None),
        }]))
    }

    /// Reflection and unverifiable code can store to a `readonly` static, which is then folded no more. Code that has
    /// been built on an object's class or length would be unsafe with another, so then the store is refused.
    pub fn allow_static_store(&self, field: FieldId) -> Result<()> {
        let (types, owner) = (self.cx.types, self.cx.types.field_owner(field));
        let is_usual = !types.is_init_only(field) || types.type_initializer(owner) == Some(self.here.method);
        if is_usual || self.cx.env.is_some() && self.cx.profiles.unfold_static(field) {
            return Ok(());
        }
        let name = format!("{}.{}", types.type_name(owner), types.field_name(field));
        let message = format!("Cannot set the readonly static field '{name}', as optimised code relies on its value.");
        Err(Error::new(ErrorKind::FieldAccess, message))
    }

    /// The base of a type's statics, once its initialiser has run.
    fn statics(&mut self, ty: TypeId) -> Result<Value> {
        self.cx.types.static_layout(ty)?;
        if let Some(base) = self.cx.env.and_then(|env| env.initialized_statics(ty)) {
            return Ok(self.word(base));
        }
        let has_initializer = self.cx.types.type_initializer(ty).is_some();
        Ok(self.emit_known(Op::Statics { ty, has_initializer }, Type::I64, &[], Known::NON_NULL))
    }

    fn initialize(&mut self, ty: TypeId) -> Result<()> {
        if self.cx.types.type_initializer(ty).is_some() {
            self.statics(ty)?;
        }
        Ok(())
    }

    /// The machine runs the initialiser of a method's own module, and sees no use that is made of another from here.
    fn initialize_module(&mut self, used: TypeId) -> Result<()> {
        let types = self.cx.types;
        let module = types.type_module(used);
        let is_own = types.method_row(self.cx.root).is_some_and(|(own, _)| own == module);
        if is_own { Ok(()) } else { self.initialize(types.module_type(module)) }
    }

    /// Without `beforefieldinit`, a type is initialised by its static methods and its constructors, and a value type
    /// by any method (I.8.9.5). The callee checks, so that delegates and reflection need not.
    pub fn initialize_owner(&mut self, method: MethodId) -> Result<()> {
        let types = self.cx.types;
        let owner = types.method_owner(method);
        if types.is_stub(method) {
            return Ok(());
        }
        self.initialize_module(owner)?;
        if types.is_before_field_init(owner) {
            return Ok(());
        }
        let triggers = types.type_initializer(owner).is_some_and(|initializer| initializer != method)
            && (types.is_static(method) || types.is_constructor(method) || types.is_value_type(owner)?);
        if triggers { self.initialize(owner) } else { Ok(()) }
    }
}
