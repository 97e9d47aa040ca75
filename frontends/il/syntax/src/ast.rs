//! The syntax tree of IL assembly. Attribute keywords such as `public` stay words: the assembler gives them meaning.
//! Large nodes are boxed, as each step of the parser moves as many bytes as the largest has.

use std::borrow::Cow;

use ferrule_metadata::{ArrayShape, OpCode, Primitive};

/// A range of bytes in the sources, taken as one text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// A word, or a dotted name whose parts may be quoted.
#[derive(Clone, Debug, PartialEq)]
pub struct Name<'s> {
    /// Without quotes and escapes.
    pub text: Cow<'s, str>,
    /// The position in `text` of the last dot outside quotes.
    pub last_dot: Option<u32>,
    pub span: Span,
}

/// Attribute keywords and the name that follows them.
#[derive(Clone, Debug)]
pub struct Header<'s> {
    pub words: Vec<Name<'s>>,
    pub name: Name<'s>,
}

#[derive(Clone, Debug)]
pub enum Scope<'s> {
    /// This module.
    Here,
    Assembly(Box<Name<'s>>),
    Module(Box<Name<'s>>),
    /// `[*]`: to be found among the exported types.
    Exported,
}

#[derive(Clone, Debug)]
pub enum ClassName<'s> {
    /// A top-level type, then the types nested in it.
    Path(Scope<'s>, Vec<Name<'s>>),
    This(Span),
    Base(Span),
    Nester(Span),
}

#[derive(Clone, Debug)]
pub enum NameOrIndex<'s> {
    Name(Name<'s>),
    Index(i128, Span),
}

#[derive(Clone, Debug)]
pub enum Type<'s> {
    Primitive(Primitive),
    /// `is_value_type` is `None` where neither `class` nor `valuetype` was written.
    Named {
        name: ClassName<'s>,
        is_value_type: Option<bool>,
        arguments: Vec<Type<'s>>,
    },
    TypeParam(NameOrIndex<'s>),
    MethodParam(NameOrIndex<'s>),
    Vector(Box<Type<'s>>),
    Array(Box<Type<'s>>, Box<ArrayShape>),
    ByRef(Box<Type<'s>>),
    Pointer(Box<Type<'s>>),
    Pinned(Box<Type<'s>>),
    Modified {
        required: bool,
        modifier: Box<Type<'s>>,
        inner: Box<Type<'s>>,
    },
    Function(Box<Signature<'s>>),
    /// `[.module m]`, as the owner of a global member.
    Module(Name<'s>),
}

#[derive(Clone, Debug)]
pub struct Signature<'s> {
    /// The calling convention and, in a declaration, the attributes.
    pub words: Vec<Name<'s>>,
    pub ret: Type<'s>,
    pub params: Params<'s>,
}

/// `None` is the `...` before variable arguments.
pub type Params<'s> = Vec<Option<Box<Param<'s>>>>;

/// A parameter or a local.
#[derive(Clone, Debug)]
pub struct Param<'s> {
    /// The bits of `[in]`, `[out]` and `[opt]`.
    pub flags: u16,
    /// `[n]`: the slot of a local.
    pub slot: Option<i128>,
    pub ty: Type<'s>,
    pub marshal: Option<Marshal<'s>>,
    pub name: Option<Name<'s>>,
}

/// What stands in `marshal(...)`, without commas and parentheses.
#[derive(Clone, Debug)]
pub struct Marshal<'s> {
    pub pieces: Vec<MarshalPiece<'s>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum MarshalPiece<'s> {
    Word(Name<'s>),
    Number(i128),
    Text(String),
    /// `[size + parameter]`
    Bounds(Option<i128>, Option<i128>),
    Raw(Vec<u8>),
}

#[derive(Clone, Debug)]
pub enum Instantiation<'s> {
    None,
    Arguments(Vec<Type<'s>>),
    /// `<[n]>`: the generic method itself.
    Arity(i128),
}

#[derive(Clone, Debug)]
pub struct MethodRef<'s> {
    pub signature: Signature<'s>,
    pub owner: Option<Type<'s>>,
    pub name: Name<'s>,
    pub instantiation: Instantiation<'s>,
}

#[derive(Clone, Debug)]
pub struct FieldRef<'s> {
    pub ty: Type<'s>,
    pub owner: Option<Type<'s>>,
    pub name: Name<'s>,
}

/// A literal, whose meaning depends on the type that it is given.
#[derive(Clone, Debug)]
pub enum Literal<'s> {
    Integer(i128),
    Float(&'s str),
    /// `true`, `false`, `inf`, `nan`, or a quoted string or type name in an attribute.
    Word(Name<'s>),
    Text(String),
    Bytes(Vec<u8>),
    Null,
    Class(Box<ClassName<'s>>),
    /// `int32(1)`, or `int32[2](1 2)` in an attribute.
    Typed(Box<TypedLiteral<'s>>),
}

#[derive(Clone, Debug)]
pub struct TypedLiteral<'s> {
    pub ty: ValueType<'s>,
    pub count: Option<i128>,
    pub values: Vec<Literal<'s>>,
}

/// A type that an attribute's argument can have.
#[derive(Clone, Debug)]
pub enum ValueType<'s> {
    Primitive(Primitive),
    Type,
    /// Its name is a `Literal::Word` or a `Literal::Class`.
    Enum(Box<Literal<'s>>),
    Vector(Box<ValueType<'s>>),
}

#[derive(Clone, Debug)]
pub struct NamedValue<'s> {
    pub is_field: bool,
    pub ty: ValueType<'s>,
    pub name: Name<'s>,
    pub value: Literal<'s>,
}

#[derive(Clone, Debug)]
pub enum AttributeValue<'s> {
    Blob(Vec<u8>),
    Verbal(Vec<Literal<'s>>, Vec<NamedValue<'s>>),
}

#[derive(Clone, Debug)]
pub struct Custom<'s> {
    /// Where the owner is named instead of implied.
    pub owner: Option<Operand<'s>>,
    pub constructor: Box<MethodRef<'s>>,
    pub value: AttributeValue<'s>,
}

#[derive(Clone, Debug)]
pub enum PermissionSet<'s> {
    Blob(Vec<u8>),
    /// Each attribute class, as a `Literal::Word` or `Literal::Class`, with its properties.
    Attributes(Vec<(Literal<'s>, Vec<NamedValue<'s>>)>),
}

#[derive(Clone, Debug)]
pub struct GenericParam<'s> {
    /// The bits of `+`, `-`, `class` and `valuetype`.
    pub flags: u16,
    /// `.ctor` and the like.
    pub words: Vec<Name<'s>>,
    pub constraints: Vec<Type<'s>>,
    pub name: Name<'s>,
}

#[derive(Clone, Debug)]
pub struct Class<'s> {
    pub header: Header<'s>,
    pub generic_params: Vec<GenericParam<'s>>,
    pub extends: Option<Type<'s>>,
    pub implements: Vec<Type<'s>>,
    pub items: Vec<Item<'s>>,
}

#[derive(Clone, Debug)]
pub struct Field<'s> {
    pub offset: Option<i128>,
    pub header: Header<'s>,
    pub marshal: Option<Marshal<'s>>,
    pub ty: Type<'s>,
    pub data: Option<Name<'s>>,
    pub value: Option<Literal<'s>>,
}

#[derive(Clone, Debug)]
pub struct PInvoke<'s> {
    pub library: Option<String>,
    pub entry: Option<String>,
    pub words: Vec<Name<'s>>,
}

#[derive(Clone, Debug)]
pub struct Method<'s> {
    pub signature: Signature<'s>,
    pub pinvoke: Option<Box<PInvoke<'s>>>,
    pub return_flags: u16,
    pub return_marshal: Option<Marshal<'s>>,
    pub name: Name<'s>,
    pub generic_params: Vec<GenericParam<'s>>,
    pub implementation: Vec<Name<'s>>,
    pub body: Body<'s>,
}

/// What stands between a method's braces.
#[derive(Clone, Debug)]
pub enum Body<'s> {
    Parsed(Vec<Item<'s>>),
    /// It declares no data.
    Unparsed(Unparsed<'s>),
}

/// Text for [`parse_body`](crate::parse_body), and the position of its first byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unparsed<'s> {
    pub text: &'s str,
    pub base: u32,
}

#[derive(Clone, Debug)]
pub struct Property<'s> {
    pub signature: Signature<'s>,
    pub name: Name<'s>,
    pub value: Option<Literal<'s>>,
    pub items: Vec<Item<'s>>,
}

#[derive(Clone, Debug)]
pub struct Event<'s> {
    pub header: Header<'s>,
    pub ty: Option<Type<'s>>,
    pub items: Vec<Item<'s>>,
}

/// What `.override` names: a whole reference, or a type and a name whose signature is the overriding method's.
#[derive(Clone, Debug)]
pub enum Overridden<'s> {
    Method(Box<MethodRef<'s>>),
    Named(Box<Type<'s>>, Name<'s>),
}

#[derive(Clone, Debug)]
pub enum Operand<'s> {
    None,
    Literal(Literal<'s>),
    /// A variable, or a branch target.
    Place(NameOrIndex<'s>),
    Targets(Vec<NameOrIndex<'s>>),
    Type(Box<Type<'s>>),
    Field(Box<FieldRef<'s>>),
    Method(Box<MethodRef<'s>>),
    Signature(Box<Signature<'s>>),
}

/// A range of code: a block, or two labels or offsets.
#[derive(Clone, Debug)]
pub enum Region<'s> {
    Block(Vec<Item<'s>>),
    Between(Box<[NameOrIndex<'s>; 2]>),
}

#[derive(Clone, Debug)]
pub enum HandlerKind<'s> {
    Catch(Type<'s>),
    /// Only the start of the region counts.
    Filter(Region<'s>),
    Finally,
    Fault,
}

#[derive(Clone, Debug)]
pub struct Try<'s> {
    pub protected: Region<'s>,
    pub handlers: Vec<(Box<HandlerKind<'s>>, Region<'s>)>,
}

/// A directive or an instruction. The grammar lets any stand in any block; the assembler knows which belong where.
#[derive(Clone, Debug)]
pub struct Item<'s> {
    pub kind: ItemKind<'s>,
    /// Of its first token.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ItemKind<'s> {
    Instruction(OpCode, Operand<'s>),
    Label(Name<'s>),
    Block(Vec<Item<'s>>),
    Try(Box<Try<'s>>),
    Locals {
        init: bool,
        locals: Params<'s>,
    },
    Namespace(Name<'s>, Vec<Item<'s>>),
    Class(Box<Class<'s>>),
    Field(Box<Field<'s>>),
    Method(Box<Method<'s>>),
    Property(Box<Property<'s>>),
    Event(Box<Event<'s>>),
    /// `.get`, `.addon` and so on, with their semantics bits.
    Accessor(u16, Box<MethodRef<'s>>),
    /// With the body, when it stands outside a method.
    Override(Box<(Overridden<'s>, Option<Box<MethodRef<'s>>>)>),
    Custom(Box<Custom<'s>>),
    Permissions(Box<(Name<'s>, PermissionSet<'s>)>),
    /// `.param [n] = value`
    Param(i128, Option<Box<Literal<'s>>>),
    /// `.param type T`, or `.param constraint T, C`.
    GenericParam(Box<(NameOrIndex<'s>, Option<Type<'s>>)>),
    InterfaceImpl(Box<Type<'s>>),
    /// A label, and each datum with how often it repeats.
    Data(Option<Name<'s>>, Vec<(Literal<'s>, i128)>),
    Manifest(Box<Manifest<'s>>),
    Number(Setting, i128),
    Bytes(Setting, Vec<u8>),
    Version([i128; 4]),
    EntryPoint,
    ZeroInit,
    Line(Box<SourceLine>),
    /// What leaves no trace in a module or its PDB.
    Ignored,
}

/// `.line`: where the instructions that follow came from.
#[derive(Clone, Debug, Default)]
pub struct SourceLine {
    /// The first and, if it is given, the last.
    pub lines: Vec<i128>,
    /// The start and the end, as far as they are given.
    pub columns: Vec<i128>,
    /// Without one, it is the file that was last named.
    pub file: Option<String>,
}

/// A declaration of, or a reference to, a part of an assembly.
#[derive(Clone, Debug)]
pub struct Manifest<'s> {
    pub kind: ManifestKind,
    /// Attribute keywords, then the name.
    pub words: Vec<Name<'s>>,
    /// What follows `as`; or the types after each `/` of an exported type.
    pub more: Vec<Name<'s>>,
    /// What follows `at`.
    pub offset: Option<i128>,
    /// `None` for a reference from inside another declaration.
    pub items: Option<Vec<Item<'s>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestKind {
    Assembly,
    AssemblyRef,
    Module,
    ModuleRef,
    File,
    ExportedType,
    Resource,
}

/// A directive that takes one number or one blob.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    MaxStack,
    EmitByte,
    Pack,
    Size,
    Subsystem,
    CorFlags,
    ImageBase,
    StackReserve,
    HashAlgorithm,
    /// `.class 0x02000002` in an exported type.
    TypeDefHint,
    PublicKey,
    PublicKeyToken,
    Hash,
    /// As UTF-16.
    Culture,
}
