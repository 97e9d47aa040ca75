//! One method's record: its name, its code, the symbols and calls in that code, and its side tables.

use ferrule_abi::{Failure, Helper};
use ferrule_jit::{
    Clause, ClauseKind, CompiledMethod, Fixup, Notes, Position, Precompiled, Relocation, Site, Symbol, Target,
};
use ferrule_types::{FieldId, Member, MethodId, NameReader, NameWriter, TypeId};

/// `None` if something in the code has no name.
pub fn write(
    writer: &mut NameWriter,
    method: MethodId,
    Precompiled { method: code, notes }: &Precompiled,
) -> Option<()> {
    method.write(writer)?;
    writer.number(code.code.len() as u32);
    writer.bytes.extend(&code.code);
    (code.filters_start, code.instrumented).write(writer)?;
    code.relocations.write(writer)?;
    code.sites.write(writer)?;
    code.positions.write(writer)?;
    code.clauses.write(writer)?;
    notes.write(writer)
}

pub fn read(reader: &mut NameReader) -> Option<Precompiled> {
    let (_, length) = <(MethodId, u32)>::read(reader)?;
    let method = CompiledMethod {
        code: reader.bytes(length as usize)?.to_vec(),
        filters_start: Stored::read(reader)?,
        instrumented: Stored::read(reader)?,
        relocations: Stored::read(reader)?,
        sites: Stored::read(reader)?,
        positions: Stored::read(reader)?,
        clauses: Stored::read(reader)?,
        ..CompiledMethod::default()
    };
    Some(Precompiled { method, notes: Stored::read(reader)? })
}

/// What can be part of a record.
trait Stored: Sized {
    fn write(&self, writer: &mut NameWriter) -> Option<()>;
    fn read(reader: &mut NameReader) -> Option<Self>;
}

/// Stores a type as one number.
macro_rules! numbers {
    ($($type:ty: $from_number:expr;)*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut NameWriter) -> Option<()> {
                writer.number(*self as u32);
                Some(())
            }

            fn read(reader: &mut NameReader) -> Option<Self> {
                reader.number().and_then($from_number)
            }
        }
    )*};
}

/// Stores an id as its name.
macro_rules! names {
    ($($type:ty: $to_member:expr, $read:ident;)*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut NameWriter) -> Option<()> {
                writer.member($to_member(*self))
            }

            fn read(reader: &mut NameReader) -> Option<Self> {
                reader.$read()
            }
        }
    )*};
}

/// Stores a struct as its fields.
macro_rules! structs {
    ($($type:ty { $($field:ident),* })*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut NameWriter) -> Option<()> {
                $(self.$field.write(writer)?;)*
                Some(())
            }

            fn read(reader: &mut NameReader) -> Option<Self> {
                Some(Self { $($field: Stored::read(reader)?),* })
            }
        }
    )*};
}

/// Stores an enum as a tag, and the fields of its variant.
macro_rules! enums {
    ($($type:ty { $($tag:literal $variant:ident $(($($field:ident),*))?,)* })*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut NameWriter) -> Option<()> {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        writer.number($tag);
                        $($($field.write(writer)?;)*)?
                    })*
                }
                Some(())
            }

            fn read(reader: &mut NameReader) -> Option<Self> {
                match reader.number()? {
                    $($tag => {
                        $($(let $field = Stored::read(reader)?;)*)?
                        Some(Self::$variant $(($($field),*))?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

numbers! {
    u32: Some;
    u16: |number| number.try_into().ok();
    bool: |number| Some(number != 0);
    Helper: |number| Helper::ALL.get(number as usize).copied();
    Failure: |number| Failure::ALL.get(number as usize).copied();
}

names! {
    Member: std::convert::identity, member;
    TypeId: Member::Type, ty;
    MethodId: Member::Method, method;
    FieldId: Member::Field, field;
}

structs! {
    std::ops::Range<u32> { start, end }
    Relocation { offset, target }
    Site { offset, trap, position, clauses, frame_size }
    Position { method, il_offset, caller }
    Clause { kind, landing_pad }
    Fixup { offset, symbol }
    Notes { fixups, literals, inlined, allocated }
}

enums! {
    Option<u32> { 0 None, 1 Some(number), }
    Option<Failure> { 0 None, 1 Some(failure), }
    Target { 0 Method(method), 1 Helper(helper), }
    ClauseKind { 0 Catch(ty), 1 Filter(offset), 2 Finally, }
    Symbol {
        0 Record(ty),
        1 Entry(method),
        2 Id(member),
        3 MethodSelector(method),
        4 CastSelector(ty),
        5 StaticsOffset(ty),
        6 Assignable(from, to),
        7 FieldData(field),
        8 Literal(index),
        9 Counter(method),
        10 Samples(method, il_offset),
        11 BlockCounts(method, blocks),
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, writer: &mut NameWriter) -> Option<()> {
        self.0.write(writer).and_then(|()| self.1.write(writer))
    }

    fn read(reader: &mut NameReader) -> Option<Self> {
        Some((A::read(reader)?, B::read(reader)?))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, writer: &mut NameWriter) -> Option<()> {
        writer.number(self.len() as u32);
        self.iter().try_for_each(|item| item.write(writer))
    }

    fn read(reader: &mut NameReader) -> Option<Self> {
        let length = reader.number()? as usize;
        let mut items = Vec::with_capacity(length);
        for _ in 0..length {
            items.push(T::read(reader)?);
        }
        Some(items)
    }
}
