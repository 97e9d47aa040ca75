//! What is known of each declared or imported symbol. Index a `Compilation` with an id to read it: `c[method].name`.
//!
//! Ids depend on the order in which threads first needed things, so nothing that reaches the output may sort by them.

use bitflags::bitflags;

use super::{Name, Type};
use crate::{LanguageId, Span};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) u32);
    )*};
}

ids! {
    /// A namespace, merged over the sources and all references.
    NamespaceId,
    /// A [`TypeDef`].
    TypeDefId,
    /// A [`GenericParam`].
    GenericParamId,
    /// A [`FieldDef`].
    FieldId,
    /// A [`MethodDef`].
    MethodId,
    /// A [`PropertyDef`].
    PropertyId,
    /// An [`EventDef`].
    EventId,
    /// A constant that may not have been evaluated yet: see `Compilation::constant`.
    ConstantId,
    /// A referenced or added module.
    ModuleId,
    /// A referenced assembly.
    AssemblyId,
}

impl NamespaceId {
    pub const GLOBAL: NamespaceId = NamespaceId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Access {
    Private,
    /// `famandassem`
    ProtectedAndInternal,
    Internal,
    Protected,
    /// `famorassem`
    ProtectedOrInternal,
    Public,
}

/// Where a type comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Source {
        language: LanguageId,
        key: u32,
    },
    /// Made by the compiler. Its maker calls `set_bases` and `set_members`.
    Synthesized,
    /// `row` is in the module's TypeDef table.
    Imported {
        module: ModuleId,
        row: u32,
    },
    /// Named by a reference or needed by the compiler, but defined nowhere. `assembly` is where it should be.
    Missing {
        assembly: Name,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    Namespace(NamespaceId),
    Type(TypeDefId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeDefKind {
    Class,
    Struct,
    Interface,
    Enum,
    Delegate,
}

bitflags! {
    /// The code generator adds what follows from the kind, such as a struct being sealed and sequential.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TypeFlags: u8 {
        const ABSTRACT = 1;
        const SEALED = 1 << 1;
        /// A static class.
        const STATIC = Self::ABSTRACT.bits() | Self::SEALED.bits();
        /// A Visual Basic module in source; ask `Compilation::is_module`, which knows imported ones too.
        const MODULE = 1 << 2;
        const BEFORE_FIELD_INIT = 1 << 3;
        /// Emitted with `CompilerGeneratedAttribute`.
        const COMPILER_GENERATED = 1 << 4;
        /// Bound and emitted only if `FrontEnd::is_needed` says so.
        const ON_DEMAND = 1 << 5;
        /// A synthesised class that may cross to another domain.
        const SERIALIZABLE = 1 << 6;
    }
}

#[derive(Clone, Debug)]
pub struct TypeDef {
    /// Without the `` `1 `` suffix.
    pub name: Name,
    pub container: Container,
    pub kind: TypeDefKind,
    pub access: Access,
    pub flags: TypeFlags,
    /// The enclosing type's `generic_params` (the same ids), then this type's own.
    pub generic_params: Vec<GenericParamId>,
    /// How many of `generic_params` are its own.
    pub arity: u16,
    /// Of the name.
    pub span: Span,
    pub origin: Origin,
}

impl TypeDef {
    pub fn own_generic_params(&self) -> &[GenericParamId] {
        &self.generic_params[self.generic_params.len() - usize::from(self.arity)..]
    }

    pub fn enclosing(&self) -> Option<TypeDefId> {
        match self.container {
            Container::Type(outer) => Some(outer),
            Container::Namespace(_) => None,
        }
    }
}

/// What a type derives from, in terms of its own generic parameters.
#[derive(Clone, Debug, Default)]
pub struct Bases {
    /// A language may leave it `None`: the core supplies `Object`, `ValueType`, `Enum` or `MulticastDelegate`.
    pub class: Option<Type>,
    /// As written, without the ones that they inherit.
    pub interfaces: Vec<Type>,
    /// Of an enum; `None` is completed to `int`. The code generator adds the `value__` field.
    pub underlying: Option<Type>,
    /// Where the class and the interfaces are written, for errors about them. Others point at the type's name.
    pub spans: Vec<(Type, Span)>,
}

impl Bases {
    /// Where a base is written, or `Span::NONE`.
    pub fn span_of(&self, base: Type) -> Span {
        self.spans.iter().rfind(|&&(ty, _)| ty == base).map_or(Span::NONE, |&(_, span)| span)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variance {
    #[default]
    Invariant,
    /// `out`
    Covariant,
    /// `in`
    Contravariant,
}

#[derive(Clone, Debug)]
pub struct GenericParam {
    pub name: Name,
    /// The position in its owner's `generic_params`.
    pub index: u16,
    pub of_method: bool,
    pub variance: Variance,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraints {
    /// `class`
    pub reference_type: bool,
    /// `struct`; the code generator adds the `ValueType` and constructor constraints that go with it.
    pub value_type: bool,
    /// `new()`
    pub constructor: bool,
    pub types: Vec<Type>,
}

bitflags! {
    /// Modifiers as the user sees them. A property or an event has those of its accessors.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct MemberFlags: u32 {
        /// Also set on constants.
        const STATIC = 1;
        /// Starts a new overridable slot. Not set beside `ABSTRACT` or `OVERRIDE`.
        const VIRTUAL = 1 << 1;
        /// Also set on the members of an interface.
        const ABSTRACT = 1 << 2;
        const OVERRIDE = 1 << 3;
        const SEALED = 1 << 4;
        /// Says that it hides: `new`, `Shadows` or `Overloads`.
        const NEW = 1 << 5;
        /// Hides every inherited member of its name: the absence of `hidebysig`.
        const HIDE_BY_NAME = 1 << 6;
        const READ_ONLY = 1 << 7;
        /// The code generator adds `modreq(IsVolatile)` and the `volatile.` prefixes.
        const VOLATILE = 1 << 8;
        /// The code generator adds `ExtensionAttribute`. `Compilation::is_extension` sees the attribute too.
        const EXTENSION = 1 << 9;
        /// An indexer or default property. The code generator adds `DefaultMemberAttribute` to its type.
        const DEFAULT = 1 << 10;
        /// Emitted with `CompilerGeneratedAttribute`, and invisible to lookup and to the checks for duplicates.
        const COMPILER_GENERATED = 1 << 11;
        const VARARG = 1 << 12;
        /// Imported with a signature that the core cannot express. Overload resolution passes it over.
        const UNSUPPORTED = 1 << 13;
        /// Exists only to implement an interface member under a dotted name such as `IList.Add`.
        const EXPLICIT_IMPLEMENTATION = 1 << 14;
        /// A Visual Basic `WithEvents` property.
        const WITH_EVENTS = 1 << 15;
        /// A partial method without a body: lookup finds it, but it is never emitted.
        const OMITTED = 1 << 16;
        /// Imported, and without attributes, so that none need be looked for.
        const UNADORNED = 1 << 17;
    }
}

impl MemberFlags {
    pub fn is_static(self) -> bool {
        self.contains(MemberFlags::STATIC)
    }

    /// Whether calls dispatch on the receiver's type.
    pub fn is_virtual(self) -> bool {
        self.intersects(MemberFlags::VIRTUAL | MemberFlags::ABSTRACT | MemberFlags::OVERRIDE)
    }
}

/// A custom modifier on an imported signature, which references to the member and overrides of it must repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub required: bool,
    pub ty: Type,
    /// Stands after the `BYREF` marker instead of before it.
    pub after_ref: bool,
}

#[derive(Clone, Debug)]
pub struct FieldDef {
    pub name: Name,
    pub owner: TypeDefId,
    pub access: Access,
    pub flags: MemberFlags,
    pub ty: Type,
    pub modifiers: Vec<Modifier>,
    /// Makes it a constant or an enum member.
    pub constant: Option<ConstantId>,
    /// Makes it a fixed-size buffer of that many elements; `ty` is then the element type.
    pub fixed_length: Option<ConstantId>,
    pub span: Span,
}

impl FieldDef {
    pub fn new(name: Name, owner: TypeDefId, access: Access, flags: MemberFlags, ty: Type, span: Span) -> FieldDef {
        FieldDef { name, owner, access, flags, ty, modifiers: Vec::new(), constant: None, fixed_length: None, span }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RefKind {
    #[default]
    Value,
    Ref,
    Out,
}

impl RefKind {
    pub fn is_ref(self) -> bool {
        self != RefKind::Value
    }
}

/// A parameter, or the return value of a method.
#[derive(Clone, Debug)]
pub struct Param {
    pub name: Name,
    pub ty: Type,
    pub ref_kind: RefKind,
    /// `params`; the code generator adds `ParamArrayAttribute`.
    pub is_params: bool,
    /// Makes it optional. `Constant::Null` stands for the default value of any type.
    pub default: Option<ConstantId>,
    /// Imported as optional without a value, which for `object` means `Type.Missing`.
    pub lacks_value: bool,
    pub modifiers: Vec<Modifier>,
    pub span: Span,
}

impl Param {
    pub fn new(name: Name, ty: Type) -> Param {
        Param {
            name,
            ty,
            ref_kind: RefKind::Value,
            is_params: false,
            default: None,
            lacks_value: false,
            modifiers: Vec::new(),
            span: Span::NONE,
        }
    }

    /// A return value.
    pub fn returning(ty: Type) -> Param {
        Param::new(Name::EMPTY, ty)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Ordinary,
    /// `.ctor`, or `.cctor` when static.
    Constructor,
    /// Of a property or an event.
    Accessor,
    /// Named `op_Addition`, `op_Implicit` and so on.
    Operator,
    /// Not among its owner's members. Its `generic_params` are only its own.
    LocalFunction,
}

/// Where a method's code comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implementation {
    /// Abstract, external or imported; or a local function, whose body is in the tree.
    None,
    /// `FrontEnd::bind` is called with this key.
    Source(u32),
    /// The runtime supplies it, as for the methods of a delegate.
    Runtime,
    /// The core writes it.
    Synthesized(Synthesized),
}

/// The bodies that the core can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Synthesized {
    GetField(FieldId),
    SetField(FieldId),
    /// Combines the argument into a field-like event's field, atomically.
    AddHandler(FieldId),
    RemoveHandler(FieldId),
    /// Passes its arguments on to an inherited method.
    Forward(super::Method),
    /// A constructor that stores each argument in the field at its position.
    InitializeFields,
    AnonymousEquals,
    AnonymousHashCode,
    AnonymousToString,
}

#[derive(Clone, Debug)]
pub struct MethodDef {
    pub name: Name,
    pub owner: TypeDefId,
    pub kind: MethodKind,
    pub access: Access,
    pub flags: MemberFlags,
    pub generic_params: Vec<GenericParamId>,
    pub params: Vec<Param>,
    /// `ret.ty` is `Type::VOID` for none, and `ret.ref_kind` is `Ref` for a ref return.
    pub ret: Param,
    pub implementation: Implementation,
    /// Of the name.
    pub span: Span,
}

impl MethodDef {
    /// An ordinary `void` method without parameters or code, to be completed with struct update syntax.
    pub fn new(name: Name, owner: TypeDefId, access: Access, flags: MemberFlags, span: Span) -> MethodDef {
        let kind = if matches!(name, Name::CONSTRUCTOR | Name::TYPE_INITIALIZER) {
            MethodKind::Constructor
        } else {
            MethodKind::Ordinary
        };
        let (ret, implementation) = (Param::returning(Type::VOID), Implementation::None);
        MethodDef {
            name,
            owner,
            kind,
            access,
            flags,
            generic_params: Vec::new(),
            params: Vec::new(),
            ret,
            implementation,
            span,
        }
    }
}

#[derive(Clone, Debug)]
pub struct PropertyDef {
    /// `Item`, or what `IndexerName` says, for an indexer.
    pub name: Name,
    pub owner: TypeDefId,
    pub access: Access,
    pub flags: MemberFlags,
    pub ty: Type,
    pub params: Vec<Param>,
    pub getter: Option<MethodId>,
    pub setter: Option<MethodId>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct EventDef {
    pub name: Name,
    pub owner: TypeDefId,
    pub access: Access,
    pub flags: MemberFlags,
    pub ty: Type,
    pub adder: MethodId,
    pub remover: MethodId,
    pub raiser: Option<MethodId>,
    /// The delegate field of a field-like event in source.
    pub field: Option<FieldId>,
    pub span: Span,
}

/// A member's definition. Nested types are kept apart, as they are known earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberId {
    Field(FieldId),
    Method(MethodId),
    Property(PropertyId),
    Event(EventId),
}

/// What all members have: see `Compilation::header`.
#[derive(Clone, Copy, Debug)]
pub struct MemberHeader {
    pub name: Name,
    pub owner: TypeDefId,
    pub access: Access,
    pub flags: MemberFlags,
    pub span: Span,
}
