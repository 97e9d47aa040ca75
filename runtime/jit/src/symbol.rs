//! The numbers in code that only a running machine knows, and code that is compiled before there is one.

use crate::context::Context;
use crate::ir::{Function, Known, Op, Type, Value};
use crate::profile::Profiles;
use crate::{CompiledMethod, Environment};
use ferrule_types::{FieldId, Member, MethodId, Result, TypeId, TypeSystem};

/// An address or id that code embeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A type's record.
    Record(TypeId),
    /// A method's stable entry.
    Entry(MethodId),
    /// The id of a type, method or field.
    Id(Member),
    /// The selector of an interface method or a generic virtual method.
    MethodSelector(MethodId),
    /// The selector of a cast's target.
    CastSelector(TypeId),
    /// Where a type's base lies in the thread's tables of statics.
    StaticsOffset(TypeId),
    /// 1 if the first type is assignable to the second, otherwise 0.
    Assignable(TypeId, TypeId),
    /// The writable data of a field that has an RVA.
    FieldData(FieldId),
    /// The interned string with this index in [`Notes::literals`].
    Literal(u32),
    /// What a method counts down towards recompilation.
    Counter(MethodId),
    /// The counts of a method's blocks, of which it has this many.
    BlockCounts(MethodId, u32),
    /// The receivers seen at an IL offset of a method.
    Samples(MethodId, u32),
}

impl Symbol {
    /// How many bytes of an instruction hold the value.
    pub fn size(self) -> usize {
        match self {
            Symbol::FieldData(_)
            | Symbol::Literal(_)
            | Symbol::Counter(_)
            | Symbol::BlockCounts(..)
            | Symbol::Samples(..) => 8,
            _ => 4,
        }
    }
}

/// A place in precompiled code that waits for a symbol's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixup {
    pub offset: u32,
    pub symbol: Symbol,
}

/// What precompiling leaves for the machine to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub fixups: Vec<Fixup>,
    /// The text of each [`Symbol::Literal`].
    pub literals: Vec<Vec<u16>>,
    /// The methods that were inlined, and so run without being counted.
    pub inlined: Vec<MethodId>,
    /// The classes that the code allocates.
    pub allocated: Vec<TypeId>,
}

/// A first compilation that belongs to no machine until [`Compiler::bind`](crate::Compiler::bind) gives it one.
#[derive(Clone, Debug, Default)]
pub struct Precompiled {
    pub method: CompiledMethod,
    pub notes: Notes,
}

/// What gives symbols their values.
pub struct Resolver<'a> {
    pub types: &'a TypeSystem,
    pub env: &'a dyn Environment,
    pub profiles: &'a Profiles,
    pub literals: &'a [Vec<u16>],
}

impl Resolver<'_> {
    pub fn value(&self, symbol: Symbol) -> Result<u64> {
        let Resolver { types, env, profiles, literals } = *self;
        Ok(match symbol {
            Symbol::Record(ty) => env.record(ty)?.into(),
            Symbol::Entry(method) => env.entry(method).into(),
            Symbol::Id(Member::Type(ty)) => ty.index().into(),
            Symbol::Id(Member::Method(method)) => method.index().into(),
            Symbol::Id(Member::Field(field)) => field.index().into(),
            Symbol::MethodSelector(method) => env.method_selector(method).into(),
            Symbol::CastSelector(ty) => env.cast_selector(ty).into(),
            Symbol::StaticsOffset(ty) => 8 * u64::from(env.statics_index(ty)),
            Symbol::Assignable(from, to) => types.is_assignable(from, to)?.into(),
            Symbol::FieldData(field) => env.field_data(field),
            Symbol::Literal(index) => env.string_literal(&literals[index as usize]),
            Symbol::Counter(method) => profiles.counter(method),
            Symbol::BlockCounts(method, blocks) => profiles.block_counts(method, blocks),
            Symbol::Samples(method, il_offset) => profiles.samples(method, il_offset),
        })
    }
}

impl Context<'_> {
    /// A symbol's value, unless the code is being precompiled.
    pub fn value_of(&self, symbol: Symbol) -> Option<u64> {
        let resolver = Resolver { types: self.types, env: self.env?, profiles: self.profiles, literals: &[] };
        Some(resolver.value(symbol).expect("what can fail was tried when the symbol was made"))
    }

    /// A symbol as an `I64`, which is a constant if its value is known.
    pub fn symbol(&self, f: &mut Function, symbol: Symbol) -> Value {
        match self.value_of(symbol) {
            Some(value) => f.constant(Type::I64, value as i64),
            None => f.floating(Op::Symbol(symbol), Type::I64),
        }
    }

    /// The symbol for the record of a type, which is loaded in full.
    pub fn record(&self, ty: TypeId) -> Result<Symbol> {
        match self.env {
            Some(env) => env.record(ty).map(drop)?,
            None if self.types.is_open(ty) => return Err(self.types.type_load(ty, "it is open")),
            None => self.types.load(ty)?,
        }
        Ok(Symbol::Record(ty))
    }

    /// `ldstr`.
    pub fn literal(&self, f: &mut Function, text: &[u16]) -> Value {
        let literal = match self.env {
            Some(env) => f.constant(Type::I64, env.string_literal(text) as i64),
            None => {
                let index = position_in(&mut self.notes.borrow_mut().literals, text.to_vec());
                self.symbol(f, Symbol::Literal(index))
            }
        };
        f[literal].known = Known { length: Some(text.len() as u32), ..Known::exactly(TypeId::STRING) };
        literal
    }

    /// Records that a first compilation has inlined a method.
    pub fn note_inlined(&self, method: MethodId) {
        match self.env {
            Some(_) => self.profiles.note_uncounted(method),
            None => drop(position_in(&mut self.notes.borrow_mut().inlined, method)),
        }
    }

    /// Records that the code allocates a class.
    pub fn note_allocation(&self, class: TypeId) {
        match self.env {
            Some(_) => self.profiles.note_allocation(class),
            None => drop(position_in(&mut self.notes.borrow_mut().allocated, class)),
        }
    }
}

/// Adds the item if it is new.
fn position_in<T: PartialEq>(items: &mut Vec<T>, item: T) -> u32 {
    let position = items.iter().position(|other| *other == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    });
    position as u32
}
