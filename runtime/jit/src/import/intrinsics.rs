//! The library methods that are expanded in place.

use super::Builder;
use super::calls::Call;
use super::values::Place;
use crate::Symbol;
use crate::context::invalid;
use crate::ir::{
    Access, Atomic, Binary, Callee, Class, Cond, Known, Mem, Op, Results, Type, Unary, Value, Values, Vector,
};
use ferrule_abi::{array, header, string};
use ferrule_types::{FieldLocation, Member, MethodId, Result, TypeId, TypeSystem};
use smallvec::smallvec;

/// Whether every direct call to a method is expanded, so that a stub which calls the method can serve as its code.
pub fn is_always_expanded(types: &TypeSystem, method: MethodId) -> bool {
    let takes_float =
        || types.signature(method).is_ok_and(|s| matches!(*s.parameters, [TypeId::SINGLE | TypeId::DOUBLE]));
    match library_name(types, method) {
        Some(("Math", name)) => float_function(name).is_some() && takes_float(),
        Some(("Intrinsics", _) | ("String" | "Array", "get_Length") | ("String", "get_Chars")) => true,
        Some(("RuntimeHelpers", "get_OffsetToStringData")) => true,
        _ => false,
    }
}

/// The names of the type and the method, for a method of the core library.
fn library_name(types: &TypeSystem, method: MethodId) -> Option<(&str, &str)> {
    let owner = types.method_owner(method);
    let is_library = !types.is_stub(method) && types.module_assembly(types.type_module(owner)) == types.core_library();
    is_library.then(|| (types.name(owner), types.method_name(method)))
}

fn float_function(name: &str) -> Option<Unary> {
    Some(match name {
        "Abs" => Unary::Abs,
        "Sqrt" => Unary::Sqrt,
        "Floor" => Unary::Floor,
        "Ceiling" => Unary::Ceiling,
        "Truncate" => Unary::RoundToZero,
        "Round" => Unary::RoundToEven,
        _ => return None,
    })
}

impl Builder<'_> {
    /// Expands a call if the method is one of ours, and its arguments suit.
    pub fn intrinsic(&mut self, method: MethodId, args: &[Value]) -> Result<Option<Values>> {
        let types = self.cx.types;
        let Some((owner, name)) = library_name(types, method) else { return Ok(None) };
        let value = match (owner, name, args) {
            ("Intrinsics", name, _) => return self.primitive(method, name, args).map(Some),
            ("Math", name, &[value]) if self.f[value].ty.is_float() => {
                float_function(name).map(|op| self.unary(op, self.f[value].ty, value))
            }
            ("String" | "Array", "get_Length", &[object]) => Some(self.length(object)),
            ("Array", "GetLength" | "GetLowerBound" | "GetUpperBound", &[array, dimension]) => {
                self.array_bound(name, array, dimension)
            }
            ("String", "get_Chars", &[text, index]) => {
                let length = self.length(text);
                let index = self.checked_index(index, length);
                let place = self.element(TypeId::CHAR, text, string::DATA, index)?;
                return self.load_value(TypeId::CHAR, place).map(Some);
            }
            ("RuntimeHelpers", "get_OffsetToStringData", _) => Some(self.int(string::DATA)),
            ("RuntimeHelpers", "InitializeArray", &[array, field, ..]) => return self.initialize_array(array, field),
            ("Object", "GetType", &[object]) => {
                self.null_check(object);
                match self.f[object].known.exact_type() {
                    Some(ty) => Some(self.type_object(ty)?),
                    None => Some(self.query(method, args, Known::NON_NULL)),
                }
            }
            ("Type", "GetTypeFromHandle", &[id, ..]) if self.member_of(id).is_some() => {
                Some(self.query(method, args, Known::exactly(TypeId::RUNTIME_TYPE)))
            }
            ("Type", "op_Equality", &[left, right]) => self.compare_types(Cond::Eq, left, right)?,
            ("Type", "op_Inequality", &[left, right]) => self.compare_types(Cond::Ne, left, right)?,
            ("Type", "get_IsValueType", &[object]) => match self.constant_type(object).filter(|&ty| !types.is_open(ty))
            {
                Some(ty) => Some(self.f.boolean(types.is_value_type(ty)?)),
                None => None,
            },
            _ => None,
        };
        Ok(value.map(|value| smallvec![value]))
    }

    fn query(&mut self, method: MethodId, args: &[Value], known: Known) -> Value {
        self.emit_known(Op::call(Callee::Query(method), Results::new([Type::I64])), Type::I64, args, known)
    }

    /// `typeof`.
    pub fn type_object(&mut self, ty: TypeId) -> Result<Value> {
        let method = self.cx.library_method("System", "Type", "GetTypeFromHandle", 1)?;
        let handle = self.handle(Member::Type(ty))?;
        Ok(self.query(method, &handle, Known::exactly(TypeId::RUNTIME_TYPE)))
    }

    /// The argument of the `typeof` or `GetType` that made a value.
    fn queried(&self, value: Value) -> Option<(bool, Value)> {
        let Op::Call { callee: Callee::Query(method), .. } = self.f[value].op else { return None };
        Some((self.cx.types.is_static(method), self.f[value].args[0]))
    }

    fn constant_type(&self, value: Value) -> Option<TypeId> {
        let (is_typeof, id) = self.queried(value)?;
        if let (true, Member::Type(ty)) = (is_typeof, self.member_of(id)?) { Some(ty) } else { None }
    }

    /// What the `ldtoken` that made an id named.
    fn member_of(&self, id: Value) -> Option<Member> {
        if let Op::Symbol(Symbol::Id(member)) = self.f[id].op { Some(member) } else { None }
    }

    /// Whether two types are the same, or with `Ne` that they are not. Only a template has to compare their ids.
    fn compare_known_types(&mut self, cond: Cond, left: TypeId, right: TypeId) -> Value {
        if let Some(are_same) = self.cx.types.are_same(left, right) {
            return self.f.boolean(are_same == (cond == Cond::Eq));
        }
        let [left, right] = [left, right].map(|ty| self.id(Member::Type(ty), Type::I32));
        self.compare(cond, left, right)
    }

    fn is_assignable(&mut self, from: TypeId, to: TypeId) -> Result<Value> {
        Ok(match self.cx.types.is_surely_assignable(from, to)? {
            Some(answer) => self.f.boolean(answer),
            None => self.f.floating(Op::Symbol(Symbol::Assignable(from, to)), Type::I32),
        })
    }

    /// Compares the results of `typeof` and `GetType` without making them.
    pub fn compare_types(&mut self, cond: Cond, left: Value, right: Value) -> Result<Option<Value>> {
        if !matches!(cond, Cond::Eq | Cond::Ne) || self.queried(left).is_none() || self.queried(right).is_none() {
            return Ok(None);
        }
        if let (Some(left), Some(right)) = (self.constant_type(left), self.constant_type(right)) {
            return Ok(Some(self.compare_known_types(cond, left, right)));
        }
        if self.may_name_proxy(left) && self.may_name_proxy(right) {
            return Ok(None);
        }
        let mut record = |value| match self.constant_type(value) {
            Some(ty) if self.cx.types.is_open(ty) => None,
            Some(ty) => self.record(ty).ok(),
            None => self.queried(value).map(|(_, object)| self.load(Access::RECORD, object)),
        };
        let records = record(left).zip(record(right));
        Ok(records.map(|(left, right)| self.compare(cond, left, right)))
    }

    /// Whether a `typeof` or `GetType` may give a class that has proxies, whose records are not that of their class.
    fn may_name_proxy(&self, value: Value) -> bool {
        let types = self.cx.types;
        let declared = || {
            let ty = self.f[self.queried(value)?.1].known.ty?;
            (ty != TypeId::OBJECT && !types.is_interface(ty)).then_some(ty)
        };
        self.constant_type(value).or_else(declared).is_none_or(|ty| {
            !types.is_array(ty) && self.cx.is_assignable(ty, TypeId::MARSHAL_BY_REF_OBJECT) != Some(false)
        })
    }

    /// Fills an array from the field that an `ldtoken` named; inline if the array has just been made.
    fn initialize_array(&mut self, array: Value, field: Value) -> Result<Option<Values>> {
        let Some(Member::Field(field)) = self.member_of(field) else { return Ok(None) };
        let FieldLocation::Data(data) = self.cx.types.field_location(field)? else { return Ok(None) };
        let source = self.symbol(Symbol::FieldData(field));
        let Some(size) = self.primitive_bytes(array).filter(|&size| size as usize <= data.len()) else {
            let size = self.int(data.len() as u32);
            return self.call_jit_helper("InitializeArray", 3, &[array, source, size]).map(Some);
        };
        let destination = self.address(Place::at(array).plus(array::DATA));
        self.emit(Op::Copy { size, references: false, class: Class::UNKNOWN }, Type::Void, &[destination, source]);
        Ok(Some(Values::new()))
    }

    /// The size of the elements of a new vector of primitives with a constant length.
    fn primitive_bytes(&self, array: Value) -> Option<u32> {
        let Op::NewArray(ty) = self.f[array].op else { return None };
        let mem = self.cx.mem(self.cx.types.element_type(ty)?).ok()?.filter(|&mem| mem != Mem::Ref)?;
        u32::try_from(self.f.as_constant(self.f[array].args[0])?).ok()?.checked_mul(mem.size())
    }

    /// A method of `System.Runtime.CompilerServices.Intrinsics`.
    fn primitive(&mut self, method: MethodId, name: &str, args: &[Value]) -> Result<Values> {
        let types = self.cx.types;
        let expansion = match *types.method_arguments(method) {
            [] => self.plain_primitive(types.signature(method)?, name, args)?,
            [ty] => self.generic_primitive(ty, name, args)?,
            [from, to, ..] => match name {
                "As" => Some(smallvec![args[0]]),
                "SameType" => Some(smallvec![self.compare_known_types(Cond::Eq, from, to)]),
                "IsAssignable" => Some(smallvec![self.is_assignable(from, to)?]),
                _ => None,
            },
        };
        expansion.ok_or_else(|| invalid(format!("Intrinsics.{name} is unknown")))
    }

    fn plain_primitive(
        &mut self,
        signature: &ferrule_types::Signature,
        name: &str,
        args: &[Value],
    ) -> Result<Option<Values>> {
        let result = self.cx.shape(signature.result)?.results().first();
        let count = |b: &mut Self, op| {
            let count = b.unary(op, b.f[args[0]].ty, args[0]);
            b.resize(count, Type::I32)
        };
        let value = match (name, args) {
            ("StringData", &[text]) => self.data(text, string::DATA, Class::UNKNOWN),
            ("ObjectData", &[object]) => self.data(object, header::SIZE, Class::UNKNOWN),
            ("TypeRecord", &[object]) => {
                self.null_check(object);
                self.load(Access::RECORD, object)
            }
            ("CurrentThread", _) => self.thread(),
            ("AllocateString", &[length]) => self.new_vector(TypeId::STRING, length)?,
            ("LeadingZeroCount", _) => count(self, Unary::LeadingZeros)?,
            ("TrailingZeroCount", _) => count(self, Unary::TrailingZeros)?,
            ("PopCount", _) => count(self, Unary::PopCount)?,
            ("RotateLeft", &[value, count]) => self.binary(Binary::RotateLeft, value, count),
            ("RotateRight", &[value, count]) => {
                let count = self.unary(Unary::Neg, Type::I32, count);
                self.binary(Binary::RotateLeft, value, count)
            }
            ("ByteSwap", &[value]) => self.unary(Unary::ByteSwap, result, value),
            ("MultiplyHigh", &[left, right]) if signature.result == TypeId::INT64 => {
                self.binary(Binary::MulHigh, left, right)
            }
            ("MultiplyHigh", &[left, right]) => self.binary(Binary::UMulHigh, left, right),
            ("DoubleToBits" | "BitsToDouble" | "SingleToBits" | "BitsToSingle", &[value]) => {
                self.unary(Unary::Bitcast, result, value)
            }
            ("RoundToEven", &[value]) => self.unary(Unary::RoundToEven, result, value),
            ("Truncate", &[value]) => self.unary(Unary::RoundToZero, result, value),
            ("MatchBytes", _) => self.emit(Op::Vector(Vector::MatchBytes), result, args),
            ("MatchChars", _) => self.emit(Op::Vector(Vector::MatchChars), result, args),
            ("EqualBytes", _) => self.emit(Op::Vector(Vector::EqualBytes), result, args),
            ("Copy16", _) => self.emit(Op::Copy { size: 16, references: false, class: Class::UNKNOWN }, result, args),
            ("ExchangeAdd", _) => self.atomic(Atomic::Add, signature.result, args)?,
            ("Fence", _) => self.emit(Op::Fence, result, args),
            ("KeepAlive", _) => self.emit(Op::KeepAlive, result, args),
            _ => return Ok(None),
        };
        Ok(Some(if result == Type::Void { Values::new() } else { smallvec![value] }))
    }

    fn generic_primitive(&mut self, ty: TypeId, name: &str, args: &[Value]) -> Result<Option<Values>> {
        let types = self.cx.types;
        let value = match (name, args) {
            ("As", &[object]) => self.refine(object, self.cx.declared(ty)),
            ("AsPointer" | "AsRef", &[address]) => address,
            ("Add", &[address, count]) => self.advance(address, count, self.cx.shape(ty)?.size)?,
            ("AddBytes", &[address, count]) => self.advance(address, count, 1)?,
            ("ByteOffset", &[origin, target]) => self.binary(Binary::Sub, target, origin),
            ("AreSame", &[left, right]) => self.compare(Cond::Eq, left, right),
            ("SizeOf", _) => self.int(self.cx.shape(ty)?.size),
            ("IsValueType", _) => self.f.boolean(types.is_value_type(ty)?),
            ("IsEnum", _) => self.f.boolean(types.is_enum(ty)?),
            ("ContainsReferences", _) => self.f.boolean(self.cx.shape(ty)?.references),
            ("TypeRecordOf", _) => self.record(ty)?,
            // An array of references is never viewed as any other kind.
            ("ArrayData", &[array]) if self.cx.is_reference(ty)? => {
                self.data(array, array::DATA, Class::element(Mem::Ref))
            }
            ("ArrayData", &[array]) => self.data(array, array::DATA, Class::UNKNOWN),
            ("CompareExchange", _) => self.atomic(Atomic::CompareExchange, ty, args)?,
            ("Exchange", _) => self.atomic(Atomic::Exchange, ty, args)?,
            ("VolatileRead" | "VolatileWrite", &[address, ref value @ ..]) => {
                let place = Place { volatile: true, ..Place::at(address) };
                self.null_check(address);
                if name == "VolatileRead" {
                    return self.load_value(ty, place).map(Some);
                }
                return self.store_value(ty, place, value).map(|()| Some(Values::new()));
            }
            ("CallEquals", _) => return self.call_interface(ty, "IEquatable`1", "Equals", args).map(Some),
            ("CallCompareTo", _) => return self.call_interface(ty, "IComparable`1", "CompareTo", args).map(Some),
            _ => return Ok(None),
        };
        Ok(Some(smallvec![value]))
    }

    fn data(&mut self, object: Value, offset: u32, class: Class) -> Value {
        self.null_check(object);
        self.address(Place::within(object, offset, class))
    }

    fn advance(&mut self, address: Value, count: Value, stride: u32) -> Result<Value> {
        let count = self.resize(count, Type::I64)?;
        Ok(self.emit(Op::Index { stride, class: Class::UNKNOWN }, Type::I64, &[address, count]))
    }

    fn atomic(&mut self, op: Atomic, ty: TypeId, args: &[Value]) -> Result<Value> {
        let mem = self.cx.mem(ty)?.filter(|mem| mem.size() >= 4 && !mem.ty().is_float());
        let mem = mem.ok_or_else(|| invalid("an atomic operation needs an integer or a reference"))?;
        self.null_check(args[0]);
        Ok(self.emit(Op::Atomic(op, mem), mem.ty(), args))
    }

    /// A constrained call to the one method of a generic interface over `ty`.
    fn call_interface(&mut self, ty: TypeId, interface: &str, name: &str, args: &[Value]) -> Result<Values> {
        let types = self.cx.types;
        let interface = types.instantiate(types.library_type("System", interface)?, &[ty])?;
        let method = types.find_method(interface, name, 1).ok_or_else(|| invalid(format!("there is no {name}")))?;
        let mut args = Values::from_slice(args);
        let callee = self.constrain(ty, method, &mut args)?;
        self.perform(Call { callee, args, result: types.signature(method)?.result })
    }
}
