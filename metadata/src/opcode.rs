//! The instruction set (Partition III), as one table.

/// What follows an opcode in the instruction stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    /// Nothing.
    None,
    /// A signed byte.
    I8,
    /// An unsigned byte.
    U8,
    /// A 32-bit integer.
    I32,
    /// A 64-bit integer.
    I64,
    /// A 32-bit float.
    R32,
    /// A 64-bit float.
    R64,
    /// An argument index in one byte.
    ShortArg,
    /// An argument index in two bytes.
    Arg,
    /// A local index in one byte.
    ShortLocal,
    /// A local index in two bytes.
    Local,
    /// A one-byte branch displacement.
    ShortTarget,
    /// A four-byte branch displacement.
    Target,
    /// A jump table.
    Switch,
    /// A method token.
    Method,
    /// A field token.
    Field,
    /// A type token.
    Type,
    /// A `#US` token.
    String,
    /// A StandAloneSig token.
    Signature,
    /// A type, field or method token.
    Token,
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next instruction.
    Next,
    /// To a method, and then to the next instruction.
    Call,
    /// To the target.
    Branch,
    /// To a target or to the next instruction.
    Conditional,
    /// Out of the method, filter or handler.
    Return,
    /// To an exception handler.
    Throw,
    /// To the next instruction, which it modifies.
    Prefix,
}

/// A stack effect that depends on a signature.
const VARIES: u8 = u8::MAX;

macro_rules! opcodes {
    ($($variant:ident = $value:literal $name:literal $operand:ident $pops:tt $pushes:tt $flow:ident,)*) => {
        /// An operation. Discriminants are dense, unlike encodings, so that each question is one look in a table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum OpCode { $(#[doc = concat!("`", $name, "`")] $variant),* }

        impl OpCode {
            /// All opcodes.
            pub const ALL: &[OpCode] = &[$(Self::$variant),*];

            /// The encoding, with `0xFE` in the high byte of two-byte opcodes.
            #[inline]
            pub const fn value(self) -> u16 {
                (const { &[$($value),*] })[self as usize]
            }

            /// The opcode with this encoding.
            #[inline]
            pub const fn from_value(value: u16) -> Option<Self> {
                /// The one-byte encodings, then the others.
                const BY_VALUE: &[Option<OpCode>; 512] = &{
                    let mut table = [None; 512];
                    $(table[($value as usize >> 15 << 8) + ($value & 0xFF)] = Some(OpCode::$variant);)*
                    table
                };
                match value.to_be_bytes() {
                    [0, low] => BY_VALUE[low as usize],
                    [0xFE, low] => BY_VALUE[256 + low as usize],
                    _ => None,
                }
            }

            /// The opcode with this standard name; aliases are the assembler's business.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The name in IL assembly.
            pub const fn name(self) -> &'static str {
                (const { &[$($name),*] })[self as usize]
            }

            /// What follows the opcode.
            #[inline]
            pub const fn operand_kind(self) -> OperandKind {
                (const { &[$(OperandKind::$operand),*] })[self as usize]
            }

            /// Where control goes next.
            #[inline]
            pub const fn flow(self) -> Flow {
                (const { &[$(Flow::$flow),*] })[self as usize]
            }

            #[inline]
            const fn stack(self) -> (u8, u8) {
                (const { &[$(($pops, $pushes)),*] })[self as usize]
            }
        }
    };
}

impl OpCode {
    /// How many values it pops; `None` if a signature decides.
    #[inline]
    pub fn pops(self) -> Option<u8> {
        Some(self.stack().0).filter(|&count| count != VARIES)
    }

    /// How many values it pushes; `None` if a signature decides.
    #[inline]
    pub fn pushes(self) -> Option<u8> {
        Some(self.stack().1).filter(|&count| count != VARIES)
    }

    /// Whether control can reach the next instruction.
    #[inline]
    pub const fn falls_through(self) -> bool {
        !matches!(self.flow(), Flow::Branch | Flow::Return | Flow::Throw)
    }

    /// Appends the one or two bytes of the opcode.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        if self.value() > 0xFF {
            out.push(0xFE);
        }
        out.push(self.value() as u8);
    }
}

macro_rules! short_forms {
    ($($short:ident $long:ident),*) => {
        impl OpCode {
            /// The form with the full-width operand, for a `.s` opcode; otherwise the opcode itself.
            #[inline]
            pub const fn long_form(self) -> Self {
                match self { $(Self::$short => Self::$long,)* _ => self }
            }

            /// The `.s` form where there is one; otherwise the opcode itself.
            #[inline]
            pub const fn short_form(self) -> Self {
                match self { $(Self::$long => Self::$short,)* _ => self }
            }
        }
    };
}

short_forms! {
    LdargS Ldarg, LdargaS Ldarga, StargS Starg, LdlocS Ldloc, LdlocaS Ldloca, StlocS Stloc, LdcI4S LdcI4, LeaveS Leave,
    BrS Br, BrfalseS Brfalse, BrtrueS Brtrue, BeqS Beq, BgeS Bge, BgtS Bgt, BleS Ble, BltS Blt, BneUnS BneUn,
    BgeUnS BgeUn, BgtUnS BgtUn, BleUnS BleUn, BltUnS BltUn
}

// Variant, encoding, name, operand, pops, pushes, flow.
opcodes! {
    Nop = 0x00 "nop" None 0 0 Next,
    Break = 0x01 "break" None 0 0 Next,
    Ldarg0 = 0x02 "ldarg.0" None 0 1 Next,
    Ldarg1 = 0x03 "ldarg.1" None 0 1 Next,
    Ldarg2 = 0x04 "ldarg.2" None 0 1 Next,
    Ldarg3 = 0x05 "ldarg.3" None 0 1 Next,
    Ldloc0 = 0x06 "ldloc.0" None 0 1 Next,
    Ldloc1 = 0x07 "ldloc.1" None 0 1 Next,
    Ldloc2 = 0x08 "ldloc.2" None 0 1 Next,
    Ldloc3 = 0x09 "ldloc.3" None 0 1 Next,
    Stloc0 = 0x0A "stloc.0" None 1 0 Next,
    Stloc1 = 0x0B "stloc.1" None 1 0 Next,
    Stloc2 = 0x0C "stloc.2" None 1 0 Next,
    Stloc3 = 0x0D "stloc.3" None 1 0 Next,
    LdargS = 0x0E "ldarg.s" ShortArg 0 1 Next,
    LdargaS = 0x0F "ldarga.s" ShortArg 0 1 Next,
    StargS = 0x10 "starg.s" ShortArg 1 0 Next,
    LdlocS = 0x11 "ldloc.s" ShortLocal 0 1 Next,
    LdlocaS = 0x12 "ldloca.s" ShortLocal 0 1 Next,
    StlocS = 0x13 "stloc.s" ShortLocal 1 0 Next,
    Ldnull = 0x14 "ldnull" None 0 1 Next,
    LdcI4M1 = 0x15 "ldc.i4.m1" None 0 1 Next,
    LdcI40 = 0x16 "ldc.i4.0" None 0 1 Next,
    LdcI41 = 0x17 "ldc.i4.1" None 0 1 Next,
    LdcI42 = 0x18 "ldc.i4.2" None 0 1 Next,
    LdcI43 = 0x19 "ldc.i4.3" None 0 1 Next,
    LdcI44 = 0x1A "ldc.i4.4" None 0 1 Next,
    LdcI45 = 0x1B "ldc.i4.5" None 0 1 Next,
    LdcI46 = 0x1C "ldc.i4.6" None 0 1 Next,
    LdcI47 = 0x1D "ldc.i4.7" None 0 1 Next,
    LdcI48 = 0x1E "ldc.i4.8" None 0 1 Next,
    LdcI4S = 0x1F "ldc.i4.s" I8 0 1 Next,
    LdcI4 = 0x20 "ldc.i4" I32 0 1 Next,
    LdcI8 = 0x21 "ldc.i8" I64 0 1 Next,
    LdcR4 = 0x22 "ldc.r4" R32 0 1 Next,
    LdcR8 = 0x23 "ldc.r8" R64 0 1 Next,
    Dup = 0x25 "dup" None 1 2 Next,
    Pop = 0x26 "pop" None 1 0 Next,
    Jmp = 0x27 "jmp" Method 0 0 Return,
    Call = 0x28 "call" Method VARIES VARIES Call,
    Calli = 0x29 "calli" Signature VARIES VARIES Call,
    Ret = 0x2A "ret" None VARIES 0 Return,
    BrS = 0x2B "br.s" ShortTarget 0 0 Branch,
    BrfalseS = 0x2C "brfalse.s" ShortTarget 1 0 Conditional,
    BrtrueS = 0x2D "brtrue.s" ShortTarget 1 0 Conditional,
    BeqS = 0x2E "beq.s" ShortTarget 2 0 Conditional,
    BgeS = 0x2F "bge.s" ShortTarget 2 0 Conditional,
    BgtS = 0x30 "bgt.s" ShortTarget 2 0 Conditional,
    BleS = 0x31 "ble.s" ShortTarget 2 0 Conditional,
    BltS = 0x32 "blt.s" ShortTarget 2 0 Conditional,
    BneUnS = 0x33 "bne.un.s" ShortTarget 2 0 Conditional,
    BgeUnS = 0x34 "bge.un.s" ShortTarget 2 0 Conditional,
    BgtUnS = 0x35 "bgt.un.s" ShortTarget 2 0 Conditional,
    BleUnS = 0x36 "ble.un.s" ShortTarget 2 0 Conditional,
    BltUnS = 0x37 "blt.un.s" ShortTarget 2 0 Conditional,
    Br = 0x38 "br" Target 0 0 Branch,
    Brfalse = 0x39 "brfalse" Target 1 0 Conditional,
    Brtrue = 0x3A "brtrue" Target 1 0 Conditional,
    Beq = 0x3B "beq" Target 2 0 Conditional,
    Bge = 0x3C "bge" Target 2 0 Conditional,
    Bgt = 0x3D "bgt" Target 2 0 Conditional,
    Ble = 0x3E "ble" Target 2 0 Conditional,
    Blt = 0x3F "blt" Target 2 0 Conditional,
    BneUn = 0x40 "bne.un" Target 2 0 Conditional,
    BgeUn = 0x41 "bge.un" Target 2 0 Conditional,
    BgtUn = 0x42 "bgt.un" Target 2 0 Conditional,
    BleUn = 0x43 "ble.un" Target 2 0 Conditional,
    BltUn = 0x44 "blt.un" Target 2 0 Conditional,
    Switch = 0x45 "switch" Switch 1 0 Conditional,
    LdindI1 = 0x46 "ldind.i1" None 1 1 Next,
    LdindU1 = 0x47 "ldind.u1" None 1 1 Next,
    LdindI2 = 0x48 "ldind.i2" None 1 1 Next,
    LdindU2 = 0x49 "ldind.u2" None 1 1 Next,
    LdindI4 = 0x4A "ldind.i4" None 1 1 Next,
    LdindU4 = 0x4B "ldind.u4" None 1 1 Next,
    LdindI8 = 0x4C "ldind.i8" None 1 1 Next,
    LdindI = 0x4D "ldind.i" None 1 1 Next,
    LdindR4 = 0x4E "ldind.r4" None 1 1 Next,
    LdindR8 = 0x4F "ldind.r8" None 1 1 Next,
    LdindRef = 0x50 "ldind.ref" None 1 1 Next,
    StindRef = 0x51 "stind.ref" None 2 0 Next,
    StindI1 = 0x52 "stind.i1" None 2 0 Next,
    StindI2 = 0x53 "stind.i2" None 2 0 Next,
    StindI4 = 0x54 "stind.i4" None 2 0 Next,
    StindI8 = 0x55 "stind.i8" None 2 0 Next,
    StindR4 = 0x56 "stind.r4" None 2 0 Next,
    StindR8 = 0x57 "stind.r8" None 2 0 Next,
    Add = 0x58 "add" None 2 1 Next,
    Sub = 0x59 "sub" None 2 1 Next,
    Mul = 0x5A "mul" None 2 1 Next,
    Div = 0x5B "div" None 2 1 Next,
    DivUn = 0x5C "div.un" None 2 1 Next,
    Rem = 0x5D "rem" None 2 1 Next,
    RemUn = 0x5E "rem.un" None 2 1 Next,
    And = 0x5F "and" None 2 1 Next,
    Or = 0x60 "or" None 2 1 Next,
    Xor = 0x61 "xor" None 2 1 Next,
    Shl = 0x62 "shl" None 2 1 Next,
    Shr = 0x63 "shr" None 2 1 Next,
    ShrUn = 0x64 "shr.un" None 2 1 Next,
    Neg = 0x65 "neg" None 1 1 Next,
    Not = 0x66 "not" None 1 1 Next,
    ConvI1 = 0x67 "conv.i1" None 1 1 Next,
    ConvI2 = 0x68 "conv.i2" None 1 1 Next,
    ConvI4 = 0x69 "conv.i4" None 1 1 Next,
    ConvI8 = 0x6A "conv.i8" None 1 1 Next,
    ConvR4 = 0x6B "conv.r4" None 1 1 Next,
    ConvR8 = 0x6C "conv.r8" None 1 1 Next,
    ConvU4 = 0x6D "conv.u4" None 1 1 Next,
    ConvU8 = 0x6E "conv.u8" None 1 1 Next,
    Callvirt = 0x6F "callvirt" Method VARIES VARIES Call,
    Cpobj = 0x70 "cpobj" Type 2 0 Next,
    Ldobj = 0x71 "ldobj" Type 1 1 Next,
    Ldstr = 0x72 "ldstr" String 0 1 Next,
    Newobj = 0x73 "newobj" Method VARIES 1 Call,
    Castclass = 0x74 "castclass" Type 1 1 Next,
    Isinst = 0x75 "isinst" Type 1 1 Next,
    ConvRUn = 0x76 "conv.r.un" None 1 1 Next,
    Unbox = 0x79 "unbox" Type 1 1 Next,
    Throw = 0x7A "throw" None 1 0 Throw,
    Ldfld = 0x7B "ldfld" Field 1 1 Next,
    Ldflda = 0x7C "ldflda" Field 1 1 Next,
    Stfld = 0x7D "stfld" Field 2 0 Next,
    Ldsfld = 0x7E "ldsfld" Field 0 1 Next,
    Ldsflda = 0x7F "ldsflda" Field 0 1 Next,
    Stsfld = 0x80 "stsfld" Field 1 0 Next,
    Stobj = 0x81 "stobj" Type 2 0 Next,
    ConvOvfI1Un = 0x82 "conv.ovf.i1.un" None 1 1 Next,
    ConvOvfI2Un = 0x83 "conv.ovf.i2.un" None 1 1 Next,
    ConvOvfI4Un = 0x84 "conv.ovf.i4.un" None 1 1 Next,
    ConvOvfI8Un = 0x85 "conv.ovf.i8.un" None 1 1 Next,
    ConvOvfU1Un = 0x86 "conv.ovf.u1.un" None 1 1 Next,
    ConvOvfU2Un = 0x87 "conv.ovf.u2.un" None 1 1 Next,
    ConvOvfU4Un = 0x88 "conv.ovf.u4.un" None 1 1 Next,
    ConvOvfU8Un = 0x89 "conv.ovf.u8.un" None 1 1 Next,
    ConvOvfIUn = 0x8A "conv.ovf.i.un" None 1 1 Next,
    ConvOvfUUn = 0x8B "conv.ovf.u.un" None 1 1 Next,
    Box = 0x8C "box" Type 1 1 Next,
    Newarr = 0x8D "newarr" Type 1 1 Next,
    Ldlen = 0x8E "ldlen" None 1 1 Next,
    Ldelema = 0x8F "ldelema" Type 2 1 Next,
    LdelemI1 = 0x90 "ldelem.i1" None 2 1 Next,
    LdelemU1 = 0x91 "ldelem.u1" None 2 1 Next,
    LdelemI2 = 0x92 "ldelem.i2" None 2 1 Next,
    LdelemU2 = 0x93 "ldelem.u2" None 2 1 Next,
    LdelemI4 = 0x94 "ldelem.i4" None 2 1 Next,
    LdelemU4 = 0x95 "ldelem.u4" None 2 1 Next,
    LdelemI8 = 0x96 "ldelem.i8" None 2 1 Next,
    LdelemI = 0x97 "ldelem.i" None 2 1 Next,
    LdelemR4 = 0x98 "ldelem.r4" None 2 1 Next,
    LdelemR8 = 0x99 "ldelem.r8" None 2 1 Next,
    LdelemRef = 0x9A "ldelem.ref" None 2 1 Next,
    StelemI = 0x9B "stelem.i" None 3 0 Next,
    StelemI1 = 0x9C "stelem.i1" None 3 0 Next,
    StelemI2 = 0x9D "stelem.i2" None 3 0 Next,
    StelemI4 = 0x9E "stelem.i4" None 3 0 Next,
    StelemI8 = 0x9F "stelem.i8" None 3 0 Next,
    StelemR4 = 0xA0 "stelem.r4" None 3 0 Next,
    StelemR8 = 0xA1 "stelem.r8" None 3 0 Next,
    StelemRef = 0xA2 "stelem.ref" None 3 0 Next,
    Ldelem = 0xA3 "ldelem" Type 2 1 Next,
    Stelem = 0xA4 "stelem" Type 3 0 Next,
    UnboxAny = 0xA5 "unbox.any" Type 1 1 Next,
    ConvOvfI1 = 0xB3 "conv.ovf.i1" None 1 1 Next,
    ConvOvfU1 = 0xB4 "conv.ovf.u1" None 1 1 Next,
    ConvOvfI2 = 0xB5 "conv.ovf.i2" None 1 1 Next,
    ConvOvfU2 = 0xB6 "conv.ovf.u2" None 1 1 Next,
    ConvOvfI4 = 0xB7 "conv.ovf.i4" None 1 1 Next,
    ConvOvfU4 = 0xB8 "conv.ovf.u4" None 1 1 Next,
    ConvOvfI8 = 0xB9 "conv.ovf.i8" None 1 1 Next,
    ConvOvfU8 = 0xBA "conv.ovf.u8" None 1 1 Next,
    Refanyval = 0xC2 "refanyval" Type 1 1 Next,
    Ckfinite = 0xC3 "ckfinite" None 1 1 Next,
    Mkrefany = 0xC6 "mkrefany" Type 1 1 Next,
    Ldtoken = 0xD0 "ldtoken" Token 0 1 Next,
    ConvU2 = 0xD1 "conv.u2" None 1 1 Next,
    ConvU1 = 0xD2 "conv.u1" None 1 1 Next,
    ConvI = 0xD3 "conv.i" None 1 1 Next,
    ConvOvfI = 0xD4 "conv.ovf.i" None 1 1 Next,
    ConvOvfU = 0xD5 "conv.ovf.u" None 1 1 Next,
    AddOvf = 0xD6 "add.ovf" None 2 1 Next,
    AddOvfUn = 0xD7 "add.ovf.un" None 2 1 Next,
    MulOvf = 0xD8 "mul.ovf" None 2 1 Next,
    MulOvfUn = 0xD9 "mul.ovf.un" None 2 1 Next,
    SubOvf = 0xDA "sub.ovf" None 2 1 Next,
    SubOvfUn = 0xDB "sub.ovf.un" None 2 1 Next,
    Endfinally = 0xDC "endfinally" None 0 0 Return,
    Leave = 0xDD "leave" Target 0 0 Branch,
    LeaveS = 0xDE "leave.s" ShortTarget 0 0 Branch,
    StindI = 0xDF "stind.i" None 2 0 Next,
    ConvU = 0xE0 "conv.u" None 1 1 Next,
    Arglist = 0xFE00 "arglist" None 0 1 Next,
    Ceq = 0xFE01 "ceq" None 2 1 Next,
    Cgt = 0xFE02 "cgt" None 2 1 Next,
    CgtUn = 0xFE03 "cgt.un" None 2 1 Next,
    Clt = 0xFE04 "clt" None 2 1 Next,
    CltUn = 0xFE05 "clt.un" None 2 1 Next,
    Ldftn = 0xFE06 "ldftn" Method 0 1 Next,
    Ldvirtftn = 0xFE07 "ldvirtftn" Method 1 1 Next,
    Ldarg = 0xFE09 "ldarg" Arg 0 1 Next,
    Ldarga = 0xFE0A "ldarga" Arg 0 1 Next,
    Starg = 0xFE0B "starg" Arg 1 0 Next,
    Ldloc = 0xFE0C "ldloc" Local 0 1 Next,
    Ldloca = 0xFE0D "ldloca" Local 0 1 Next,
    Stloc = 0xFE0E "stloc" Local 1 0 Next,
    Localloc = 0xFE0F "localloc" None 1 1 Next,
    Endfilter = 0xFE11 "endfilter" None 1 0 Return,
    Unaligned = 0xFE12 "unaligned." U8 0 0 Prefix,
    Volatile = 0xFE13 "volatile." None 0 0 Prefix,
    Tail = 0xFE14 "tail." None 0 0 Prefix,
    Initobj = 0xFE15 "initobj" Type 1 0 Next,
    Constrained = 0xFE16 "constrained." Type 0 0 Prefix,
    Cpblk = 0xFE17 "cpblk" None 3 0 Next,
    Initblk = 0xFE18 "initblk" None 3 0 Next,
    No = 0xFE19 "no." U8 0 0 Prefix,
    Rethrow = 0xFE1A "rethrow" None 0 0 Throw,
    Sizeof = 0xFE1C "sizeof" Type 0 1 Next,
    Refanytype = 0xFE1D "refanytype" None 1 1 Next,
    Readonly = 0xFE1E "readonly." None 0 0 Prefix,
}
