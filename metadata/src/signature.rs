//! Signatures (II.23.2), decoded to trees and encoded again.

use crate::{BlobReader, BlobWriter, Result, TypeDefOrRef};

/// How deeply types may nest in one signature.
const MAX_DEPTH: u32 = 256;

const PTR: u8 = 0x0F;
const BY_REF: u8 = 0x10;
const VALUE_TYPE: u8 = 0x11;
const CLASS: u8 = 0x12;
const VAR: u8 = 0x13;
const ARRAY: u8 = 0x14;
const GENERIC_INST: u8 = 0x15;
const FN_PTR: u8 = 0x1B;
const SZ_ARRAY: u8 = 0x1D;
const MVAR: u8 = 0x1E;
const MOD_REQUIRED: u8 = 0x1F;
const MOD_OPTIONAL: u8 = 0x20;
const SENTINEL: u8 = 0x41;
const PINNED: u8 = 0x45;

const FIELD: u8 = 0x06;
const LOCALS: u8 = 0x07;
const INSTANTIATION: u8 = 0x0A;
const GENERIC: u8 = 0x10;
const HAS_THIS: u8 = 0x20;
const EXPLICIT_THIS: u8 = 0x40;

macro_rules! primitives {
    ($($variant:ident = $code:literal $name:literal $il:literal,)*) => {
        /// A type that has an element type of its own (II.23.1.16), which is the discriminant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Primitive { $(#[doc = concat!("`System.", $name, "`")] $variant = $code),* }

        impl Primitive {
            /// All primitives.
            pub const ALL: &[Primitive] = &[$(Self::$variant),*];

            /// The primitive with this element type.
            #[inline]
            pub const fn from_code(code: u8) -> Option<Self> {
                match code { $($code => Some(Self::$variant),)* _ => None }
            }

            /// The primitive with this name in the `System` namespace.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The name in the `System` namespace.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The spelling in IL assembly.
            pub const fn il_name(self) -> &'static str {
                match self { $(Self::$variant => $il),* }
            }
        }
    };
}

primitives! {
    Void = 0x01 "Void" "void",
    Boolean = 0x02 "Boolean" "bool",
    Char = 0x03 "Char" "char",
    I1 = 0x04 "SByte" "int8",
    U1 = 0x05 "Byte" "uint8",
    I2 = 0x06 "Int16" "int16",
    U2 = 0x07 "UInt16" "uint16",
    I4 = 0x08 "Int32" "int32",
    U4 = 0x09 "UInt32" "uint32",
    I8 = 0x0A "Int64" "int64",
    U8 = 0x0B "UInt64" "uint64",
    R4 = 0x0C "Single" "float32",
    R8 = 0x0D "Double" "float64",
    String = 0x0E "String" "string",
    TypedByRef = 0x16 "TypedReference" "typedref",
    I = 0x18 "IntPtr" "native int",
    U = 0x19 "UIntPtr" "native uint",
    Object = 0x1C "Object" "object",
}

/// A type in a signature. Its tokens are not checked against any module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeSig {
    /// A built-in type, or `void`.
    Primitive(Primitive),
    /// A reference type.
    Class(TypeDefOrRef),
    /// A value type.
    ValueType(TypeDefOrRef),
    /// A generic parameter of the enclosing type.
    Var(u32),
    /// A generic parameter of the enclosing method.
    MVar(u32),
    /// An unmanaged pointer.
    Ptr(Box<TypeSig>),
    /// A managed pointer.
    ByRef(Box<TypeSig>),
    /// A vector: one dimension, counted from zero.
    SzArray(Box<TypeSig>),
    /// A general array.
    Array(Box<TypeSig>, Box<ArrayShape>),
    /// An instantiation of a generic type.
    GenericInst {
        /// Whether the generic type is a value type.
        is_value_type: bool,
        /// The generic type.
        generic: TypeDefOrRef,
        /// The type arguments.
        arguments: Vec<TypeSig>,
    },
    /// A function pointer.
    FnPtr(Box<MethodSig>),
    /// A type with a `modreq` or `modopt`.
    Modified {
        /// Whether it is a `modreq`.
        required: bool,
        /// The modifier.
        modifier: TypeDefOrRef,
        /// The type that is modified.
        inner: Box<TypeSig>,
    },
    /// A local that pins what it points to.
    Pinned(Box<TypeSig>),
}

/// The dimensions of a general array (II.23.2.13).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ArrayShape {
    /// The number of dimensions.
    pub rank: u32,
    /// The sizes of the first dimensions.
    pub sizes: Vec<u32>,
    /// The lower bounds of the first dimensions.
    pub lower_bounds: Vec<i32>,
}

/// The calling convention in the low bits of a signature's first byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum CallKind {
    /// An ordinary managed method.
    #[default]
    Default = 0,
    /// `unmanaged cdecl`
    C = 1,
    /// `unmanaged stdcall`
    StdCall = 2,
    /// `unmanaged thiscall`
    ThisCall = 3,
    /// `unmanaged fastcall`
    FastCall = 4,
    /// A managed method with variable arguments.
    VarArg = 5,
    /// A property, whose signature has the same shape as a method's.
    Property = 8,
    /// `unmanaged`, with the convention given by modifiers.
    Unmanaged = 9,
}

/// The signature of a method, call site, function pointer or property.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodSig {
    /// The calling convention.
    pub kind: CallKind,
    /// Whether there is a `this`.
    pub has_this: bool,
    /// Whether `this` is the first of `params`.
    pub explicit_this: bool,
    /// The number of generic parameters.
    pub generic_arity: u32,
    /// The return type.
    pub ret: TypeSig,
    /// The parameters, the variable ones of a call site included.
    pub params: Vec<TypeSig>,
    /// The index in `params` at which the variable arguments start.
    pub sentinel: Option<usize>,
}

/// The signature of a MemberRef.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MemberSig {
    /// A field of this type.
    Field(TypeSig),
    /// A method.
    Method(MethodSig),
}

fn reader(blob: &[u8]) -> BlobReader<'_> {
    BlobReader::new(blob, "signature")
}

fn reader_after(blob: &[u8], header: u8) -> Result<BlobReader<'_>> {
    let mut reader = reader(blob);
    if reader.u8()? == header { Ok(reader) } else { Err(reader.at(0).error("wrong kind of signature")) }
}

pub(crate) fn read_type_token(reader: &mut BlobReader) -> Result<TypeDefOrRef> {
    TypeDefOrRef::from_cell(reader.compressed()?).ok_or_else(|| reader.error("malformed type token"))
}

fn read_types(reader: &mut BlobReader, depth: u32) -> Result<Vec<TypeSig>> {
    let count = reader.count()?;
    let mut types = Vec::with_capacity(count.min(64));
    for _ in 0..count {
        types.push(TypeSig::read_nested(reader, depth)?);
    }
    Ok(types)
}

fn write_types(types: &[TypeSig], out: &mut Vec<u8>) {
    out.put_compressed(types.len() as u32);
    types.iter().for_each(|ty| ty.write(out));
}

impl From<Primitive> for TypeSig {
    fn from(primitive: Primitive) -> Self {
        TypeSig::Primitive(primitive)
    }
}

impl TypeSig {
    /// `void`
    pub const VOID: TypeSig = TypeSig::Primitive(Primitive::Void);

    /// The type without its outer modifiers and `pinned`.
    pub fn unmodified(&self) -> &TypeSig {
        let mut ty = self;
        while let TypeSig::Modified { inner, .. } | TypeSig::Pinned(inner) = ty {
            ty = inner;
        }
        ty
    }

    /// Whether this is `void`, with or without modifiers.
    pub fn is_void(&self) -> bool {
        matches!(self.unmodified(), TypeSig::Primitive(Primitive::Void))
    }

    /// Whether it mentions a generic parameter.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Var(_) | Self::MVar(_) => true,
            Self::Primitive(_) | Self::Class(_) | Self::ValueType(_) => false,
            Self::Ptr(inner) | Self::ByRef(inner) | Self::SzArray(inner) | Self::Pinned(inner) => inner.is_open(),
            Self::Array(inner, _) | Self::Modified { inner, .. } => inner.is_open(),
            Self::GenericInst { arguments, .. } => arguments.iter().any(Self::is_open),
            Self::FnPtr(sig) => sig.ret.is_open() || sig.params.iter().any(Self::is_open),
        }
    }

    /// Decodes the blob of a TypeSpec.
    pub fn decode(blob: &[u8]) -> Result<TypeSig> {
        Self::read(&mut reader(blob))
    }

    /// Decodes the signature of a field.
    pub fn decode_field(blob: &[u8]) -> Result<TypeSig> {
        Self::read(&mut reader_after(blob, FIELD)?)
    }

    /// Decodes the signature of a body's locals.
    pub fn decode_locals(blob: &[u8]) -> Result<Vec<TypeSig>> {
        read_types(&mut reader_after(blob, LOCALS)?, 0)
    }

    /// Decodes the type arguments of a MethodSpec.
    pub fn decode_instantiation(blob: &[u8]) -> Result<Vec<TypeSig>> {
        read_types(&mut reader_after(blob, INSTANTIATION)?, 0)
    }

    /// Reads one type.
    pub fn read(reader: &mut BlobReader) -> Result<TypeSig> {
        Self::read_nested(reader, 0)
    }

    fn read_nested(reader: &mut BlobReader, depth: u32) -> Result<TypeSig> {
        let code = reader.u8()?;
        if let Some(primitive) = Primitive::from_code(code) {
            return Ok(TypeSig::Primitive(primitive));
        }
        if depth >= MAX_DEPTH {
            return Err(reader.error(format!("types nest more than {MAX_DEPTH} deep")));
        }
        let inner = |reader: &mut BlobReader| Self::read_nested(reader, depth + 1).map(Box::new);
        Ok(match code {
            CLASS => TypeSig::Class(read_type_token(reader)?),
            VALUE_TYPE => TypeSig::ValueType(read_type_token(reader)?),
            VAR => TypeSig::Var(reader.compressed()?),
            MVAR => TypeSig::MVar(reader.compressed()?),
            PTR => TypeSig::Ptr(inner(reader)?),
            BY_REF => TypeSig::ByRef(inner(reader)?),
            SZ_ARRAY => TypeSig::SzArray(inner(reader)?),
            PINNED => TypeSig::Pinned(inner(reader)?),
            ARRAY => TypeSig::Array(inner(reader)?, Box::new(ArrayShape::read(reader)?)),
            FN_PTR => TypeSig::FnPtr(Box::new(MethodSig::read_nested(reader, depth + 1)?)),
            GENERIC_INST => TypeSig::GenericInst {
                is_value_type: match reader.u8()? {
                    CLASS => false,
                    VALUE_TYPE => true,
                    _ => return Err(reader.error("an instantiation must be of a class or value type")),
                },
                generic: read_type_token(reader)?,
                arguments: read_types(reader, depth + 1)?,
            },
            MOD_REQUIRED | MOD_OPTIONAL => TypeSig::Modified {
                required: code == MOD_REQUIRED,
                modifier: read_type_token(reader)?,
                inner: inner(reader)?,
            },
            _ => return Err(reader.error(format!("unknown element type {code:#04x}"))),
        })
    }

    /// Encodes the blob of a TypeSpec.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        out
    }

    /// Encodes the signature of a field of this type.
    pub fn encode_field(&self) -> Vec<u8> {
        let mut out = vec![FIELD];
        self.write(&mut out);
        out
    }

    /// Encodes the signature of a body's locals.
    pub fn encode_locals(types: &[TypeSig]) -> Vec<u8> {
        let mut out = vec![LOCALS];
        write_types(types, &mut out);
        out
    }

    /// Encodes the type arguments of a MethodSpec.
    pub fn encode_instantiation(types: &[TypeSig]) -> Vec<u8> {
        let mut out = vec![INSTANTIATION];
        write_types(types, &mut out);
        out
    }

    /// Appends the encoding of the type.
    pub fn write(&self, out: &mut Vec<u8>) {
        let mut numbered = |code: u8, number: u32| {
            out.push(code);
            out.put_compressed(number);
        };
        let wrapped = |code: u8, inner: &TypeSig, out: &mut Vec<u8>| {
            out.push(code);
            inner.write(out);
        };
        match self {
            TypeSig::Primitive(primitive) => out.push(*primitive as u8),
            TypeSig::Class(ty) => numbered(CLASS, ty.to_cell()),
            TypeSig::ValueType(ty) => numbered(VALUE_TYPE, ty.to_cell()),
            TypeSig::Var(index) => numbered(VAR, *index),
            TypeSig::MVar(index) => numbered(MVAR, *index),
            TypeSig::Ptr(inner) => wrapped(PTR, inner, out),
            TypeSig::ByRef(inner) => wrapped(BY_REF, inner, out),
            TypeSig::SzArray(inner) => wrapped(SZ_ARRAY, inner, out),
            TypeSig::Pinned(inner) => wrapped(PINNED, inner, out),
            TypeSig::Array(element, shape) => {
                wrapped(ARRAY, element, out);
                shape.write(out);
            }
            TypeSig::GenericInst { is_value_type, generic, arguments } => {
                out.extend([GENERIC_INST, if *is_value_type { VALUE_TYPE } else { CLASS }]);
                out.put_compressed(generic.to_cell());
                write_types(arguments, out);
            }
            TypeSig::FnPtr(signature) => {
                out.push(FN_PTR);
                signature.write(out);
            }
            TypeSig::Modified { required, modifier, inner } => {
                numbered(if *required { MOD_REQUIRED } else { MOD_OPTIONAL }, modifier.to_cell());
                inner.write(out);
            }
        }
    }

    /// Calls `visit` on every type token, so that a linker can renumber them.
    pub fn for_each_token(&mut self, visit: &mut dyn FnMut(&mut TypeDefOrRef)) {
        match self {
            TypeSig::Primitive(_) | TypeSig::Var(_) | TypeSig::MVar(_) => {}
            TypeSig::Class(ty) | TypeSig::ValueType(ty) => visit(ty),
            TypeSig::Ptr(inner)
            | TypeSig::ByRef(inner)
            | TypeSig::SzArray(inner)
            | TypeSig::Pinned(inner)
            | TypeSig::Array(inner, _) => {
                inner.for_each_token(visit);
            }
            TypeSig::GenericInst { generic, arguments, .. } => {
                visit(generic);
                arguments.iter_mut().for_each(|argument| argument.for_each_token(visit));
            }
            TypeSig::FnPtr(signature) => signature.for_each_token(visit),
            TypeSig::Modified { modifier, inner, .. } => {
                visit(modifier);
                inner.for_each_token(visit);
            }
        }
    }
}

impl ArrayShape {
    /// The shape that compilers give `T[,]`: no sizes, and every lower bound zero.
    pub fn of_rank(rank: u32) -> Self {
        Self { rank, sizes: Vec::new(), lower_bounds: vec![0; rank as usize] }
    }

    fn read(reader: &mut BlobReader) -> Result<Self> {
        let rank = reader.compressed()?;
        if rank > 255 {
            return Err(reader.error("an array has too many dimensions"));
        }
        Ok(Self {
            rank,
            sizes: (0..reader.count()?).map(|_| reader.compressed()).collect::<Result<_>>()?,
            lower_bounds: (0..reader.count()?).map(|_| reader.compressed_signed()).collect::<Result<_>>()?,
        })
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.put_compressed(self.rank);
        out.put_compressed(self.sizes.len() as u32);
        self.sizes.iter().for_each(|&size| out.put_compressed(size));
        out.put_compressed(self.lower_bounds.len() as u32);
        self.lower_bounds.iter().for_each(|&bound| out.put_compressed_signed(bound));
    }
}

impl MethodSig {
    /// The signature of a static method that is not generic.
    pub fn new_static(ret: TypeSig, params: Vec<TypeSig>) -> Self {
        Self {
            kind: CallKind::Default,
            has_this: false,
            explicit_this: false,
            generic_arity: 0,
            ret,
            params,
            sentinel: None,
        }
    }

    /// The signature of an instance method that is not generic.
    pub fn new_instance(ret: TypeSig, params: Vec<TypeSig>) -> Self {
        Self { has_this: true, ..Self::new_static(ret, params) }
    }

    /// Decodes a blob.
    pub fn decode(blob: &[u8]) -> Result<MethodSig> {
        Self::read_nested(&mut reader(blob), 0)
    }

    /// What a blob starts with, which is far cheaper to read than the whole.
    pub fn kind_and_arity(blob: &[u8]) -> Result<(CallKind, u32)> {
        Self::read_header(&mut reader(blob)).map(|(_, kind, arity)| (kind, arity))
    }

    #[inline]
    fn read_header(reader: &mut BlobReader) -> Result<(u8, CallKind, u32)> {
        let header = reader.u8()?;
        let kind = match header & 0x0F {
            0 => CallKind::Default,
            1 => CallKind::C,
            2 => CallKind::StdCall,
            3 => CallKind::ThisCall,
            4 => CallKind::FastCall,
            5 => CallKind::VarArg,
            8 => CallKind::Property,
            9 => CallKind::Unmanaged,
            _ => return Err(reader.error("unknown calling convention")),
        };
        let generic_arity = if header & GENERIC != 0 { reader.compressed()? } else { 0 };
        if generic_arity > u32::from(u16::MAX) {
            return Err(reader.error("too many generic parameters"));
        }
        Ok((header, kind, generic_arity))
    }

    fn read_nested(reader: &mut BlobReader, depth: u32) -> Result<MethodSig> {
        let (header, kind, generic_arity) = Self::read_header(reader)?;
        let count = reader.count()?;
        let ret = TypeSig::read_nested(reader, depth)?;
        let (mut params, mut sentinel) = (Vec::with_capacity(count.min(64)), None);
        for index in 0..count {
            if reader.peek() == Some(SENTINEL) && sentinel.is_none() {
                reader.u8()?;
                sentinel = Some(index);
            }
            params.push(TypeSig::read_nested(reader, depth)?);
        }
        let (has_this, explicit_this) = (header & HAS_THIS != 0, header & EXPLICIT_THIS != 0);
        Ok(MethodSig { kind, has_this, explicit_this, generic_arity, ret, params, sentinel })
    }

    /// Encodes a blob.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(16);
        self.write(&mut out);
        out
    }

    /// Appends the encoding.
    pub fn write(&self, out: &mut Vec<u8>) {
        let bit = |set: bool, bit: u8| if set { bit } else { 0 };
        let generic = self.generic_arity > 0;
        out.push(
            self.kind as u8
                | bit(generic, GENERIC)
                | bit(self.has_this, HAS_THIS)
                | bit(self.explicit_this, EXPLICIT_THIS),
        );
        if generic {
            out.put_compressed(self.generic_arity);
        }
        out.put_compressed(self.params.len() as u32);
        self.ret.write(out);
        for (index, param) in self.params.iter().enumerate() {
            if self.sentinel == Some(index) {
                out.push(SENTINEL);
            }
            param.write(out);
        }
    }

    /// Calls `visit` on every type token, so that a linker can renumber them.
    pub fn for_each_token(&mut self, visit: &mut dyn FnMut(&mut TypeDefOrRef)) {
        std::iter::once(&mut self.ret).chain(&mut self.params).for_each(|ty| ty.for_each_token(visit));
    }
}

impl MemberSig {
    /// Decodes the signature of a field or a method.
    pub fn decode(blob: &[u8]) -> Result<MemberSig> {
        match blob.first() {
            Some(&FIELD) => TypeSig::decode_field(blob).map(MemberSig::Field),
            _ => MethodSig::decode(blob).map(MemberSig::Method),
        }
    }

    /// Encodes a blob.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            MemberSig::Field(ty) => ty.encode_field(),
            MemberSig::Method(signature) => signature.encode(),
        }
    }
}
