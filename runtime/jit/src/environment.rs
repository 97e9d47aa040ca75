//! What the compiler asks of the machine that will run its code.

use ferrule_types::{Error, FieldId, MethodId, Result, TypeId};

/// The addresses and run-time facts that compiled code embeds. One is made for each method compiled, so it knows
/// which domain the code belongs to. None of its methods may run managed code.
pub trait Environment {
    /// The address of a closed type's record.
    fn record(&self, ty: TypeId) -> Result<u32>;
    /// The type whose record lies at this address.
    fn type_of_record(&self, record: u32) -> Option<TypeId>;
    /// A method's stable entry: the value of `ldftn`.
    fn entry(&self, method: MethodId) -> u32;
    /// The method whose stable entry this is. Any other address gives `None`.
    fn method_of_entry(&self, entry: u32) -> Option<MethodId>;
    /// The dispatch selector of an interface method or a generic virtual method.
    fn method_selector(&self, method: MethodId) -> u32;
    /// The dispatch selector of a cast's target type.
    fn cast_selector(&self, ty: TypeId) -> u32;
    /// A type's place in the thread's tables of static and thread-static bases.
    fn statics_index(&self, ty: TypeId) -> u32;
    /// The base of a type's statics, if the code belongs to one domain and the type needs no more initialising
    /// there: its initialiser has finished, or it has none.
    fn initialized_statics(&self, ty: TypeId) -> Option<u64>;
    /// The value of a static field of primitive or reference type, where [`Self::initialized_statics`] gave a base.
    fn static_value(&self, field: FieldId) -> Option<StaticValue>;
    /// The address of the writable data of a field that has an RVA.
    fn field_data(&self, field: FieldId) -> u64;
    /// The address of the interned, pinned string with this text.
    fn string_literal(&self, text: &[u16]) -> u64;
    /// Keeps an error for [`Helper::RaiseDeferred`](ferrule_abi::Helper::RaiseDeferred), and returns its number.
    fn defer(&self, error: Error) -> u32;
    /// Whether a debugger may stop in a method. It is then never inlined.
    fn is_debugged(&self, method: MethodId) -> bool;
    /// How to compile such a method; `None` for any other.
    fn probes(&self, method: MethodId) -> Option<crate::Probes>;
}

/// What a static field holds now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaticValue {
    /// A primitive's bytes, zero-extended; or zero for a null reference.
    Bits(u64),
    /// An object. It may move, so only its type and, for an array, its length are told.
    Object { ty: TypeId, length: Option<u32> },
}
