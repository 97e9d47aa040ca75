//! Turns declarations into symbols, and keeps the syntax that later phases bind.

mod checks;
mod events;
mod fields;
mod inheritance;
mod methods;
mod modifiers;
mod properties;
mod types;

use ferrule_basic_syntax::ast::{self, DeclarationKind};
use ferrule_core::*;
use rustc_hash::FxHashMap;

pub use checks::check;
pub use inheritance::{bases, link_implementations};
pub use methods::operator_name;
pub use types::{SourceType, types};

use crate::bind::Binder;
use crate::program::{Program, Scope};

/// What is left to bind once all members are declared.
#[derive(Default)]
pub struct Members {
    /// By the key of `Implementation::Source`.
    pub bodies: Vec<PendingBody>,
    /// By the key of a deferred constant.
    pub constants: Vec<PendingConstant>,
    pub attributes: Vec<(AttributeOwner, Scope, Vec<ast::Attribute>)>,
    pub externals: Vec<(MethodId, Scope, ast::External)>,
    pub implementations: Vec<(MemberId, Scope, Vec<ast::Path>)>,
    /// The parameters that an event lists, which must be those of the delegate type of the event that it implements.
    pub event_signatures: Vec<(Type, Vec<Param>, Scope, Span)>,
    pub construction: FxHashMap<TypeDefId, Construction>,
    /// By the method and the position of the name.
    pub static_locals: FxHashMap<(MethodId, u32), StaticLocal>,
}

pub struct PendingBody {
    pub scope: Scope,
    pub kind: BodyKind,
}

pub enum BodyKind {
    /// `name` is that of the method or property, which inside a function stands for its result.
    Written {
        body: ast::Body,
        block: ast::BlockKind,
        name: Name,
        is_iterator: bool,
    },
    ImplicitConstructor,
    /// Moves the handlers from the old object to the new. Without a field it overrides an inherited variable.
    WithEventsSetter(PropertyId, Option<FieldId>),
    InheritedGetter(PropertyId),
}

pub struct PendingConstant {
    pub scope: Scope,
    pub value: ConstantValue,
}

pub enum ConstantValue {
    /// The value of a `Const`, of an enum member or of an optional parameter, with the declared type.
    Written(ast::Expr, Type),
    /// An enum member without a value, which follows another.
    Successor(ConstantId, Type, Span),
}

/// What the constructors of a type do besides their own statements.
#[derive(Default)]
pub struct Construction {
    pub initializers: Vec<Initializer>,
    pub handlers: Vec<Handler>,
}

pub struct Initializer {
    pub scope: Scope,
    /// A field, or the property of a `WithEvents` variable or of an automatic property.
    pub target: MemberId,
    pub value: InitialValue,
}

pub enum InitialValue {
    Expression(ast::Expr),
    Bounds(Vec<ast::Argument>),
    /// A `Decimal` or `Date` constant, which metadata cannot hold.
    Constant(ConstantId),
}

/// One item of a `Handles` clause.
pub struct Handler {
    pub scope: Scope,
    pub method: MethodId,
    pub syntax: ast::Handles,
    /// The `WithEvents` variable, unless the event is the object's own.
    pub variable: Option<PropertyId>,
}

#[derive(Clone, Copy)]
pub struct StaticLocal {
    pub value: FieldId,
    /// Tells whether the initialiser has run, if there is one.
    pub flag: Option<FieldId>,
}

/// Declares the members of all types. `syntax` has, for each type, the declarations of each of its parts.
pub fn members(c: &Compilation, program: &Program, mut syntax: Vec<Vec<Vec<ast::Declaration>>>) -> Members {
    let mut members = Members::default();
    for index in inheritance::bases_first(c, program) {
        let ty = &program.types[index];
        let binder = Binder::new(c, program, ty.parts[0].scope);
        let (list, construction) = Default::default();
        let declarer = Declarer { c, binder, ty, def: ty.def, list, construction, out: &mut members };
        declarer.declare(std::mem::take(&mut syntax[index]));
    }
    members
}

/// Declares the members of one type.
struct Declarer<'a> {
    c: &'a Compilation<'a>,
    binder: Binder<'a>,
    ty: &'a SourceType,
    def: TypeDefId,
    list: Vec<MemberId>,
    construction: Construction,
    out: &'a mut Members,
}

/// What a declaration's modifiers and attributes say.
struct Header {
    access: Access,
    flags: MemberFlags,
    modifiers: ast::Modifiers,
    attributes: Vec<ast::Attribute>,
}

impl Declarer<'_> {
    fn declare(mut self, mut parts: Vec<Vec<ast::Declaration>>) {
        let (c, ty) = (self.c, self.ty);
        self.type_constraints();
        if let Some(signature) = &ty.signature {
            let (params, ret) = self.signature(signature.clone(), ty.block == ast::BlockKind::Function, None);
            if let Some(param) = params.iter().find(|param| param.is_params || param.default.is_some()) {
                let number = if param.is_params { 33009 } else { 33010 };
                self.binder.error(
                    number,
                    param.span,
                    "a delegate or event cannot have optional or 'ParamArray' parameters",
                );
            }
            self.list = c.delegate_members(self.def, params, ret);
        }
        self.drop_implemented_partial_methods(&mut parts);
        for (part, declarations) in ty.parts.iter().zip(parts) {
            self.binder.enter(part.scope);
            self.attach(AttributeOwner::Type(self.def), part.attributes.clone());
            declarations.into_iter().for_each(|declaration| self.member(declaration));
        }
        self.resolve_handlers();
        self.implicit_constructors();
        c.set_members(self.def, self.list);
        if !self.construction.initializers.is_empty() || !self.construction.handlers.is_empty() {
            self.out.construction.insert(self.def, self.construction);
        }
    }

    fn member(&mut self, declaration: ast::Declaration) {
        let header = self.header(declaration.attributes, declaration.modifiers, &declaration.kind);
        match declaration.kind {
            DeclarationKind::Fields(groups) => groups.into_iter().for_each(|group| self.fields(&header, group)),
            DeclarationKind::EnumMember(name, value) => self.enum_member(header, name, value),
            DeclarationKind::Method(method) => self.method(header, *method),
            DeclarationKind::Property(property) => self.property(header, *property),
            DeclarationKind::Event(event) => self.event(header, *event),
            _ => unreachable!("types are declared earlier, and the parser keeps accessors in their members"),
        }
    }

    fn kind(&self) -> TypeDefKind {
        self.c[self.def].kind
    }

    fn error(&mut self, number: u32, span: ast::Span, message: impl Into<String>) {
        self.binder.error(number, self.binder.at(span), message);
    }

    /// An override or overload takes the letter case of the inherited member, so that other languages see one name.
    fn spelling(&self, header: &Header, written: ast::Ident) -> Name {
        let (c, name) = (self.c, self.binder.name(written));
        if header.flags.contains(MemberFlags::HIDE_BY_NAME) {
            return name;
        }
        let mut bases = c.base_chain(c.self_type(self.def)).skip(1).filter_map(|base| c.def_of(base));
        bases
            .find_map(|base| {
                let exact = c.members_named(base, name, Case::Sensitive).next();
                exact.or_else(|| c.members_named(base, name, crate::CASE).next())
            })
            .map_or(name, |inherited| c.header(inherited).name)
    }

    fn add_method(&mut self, method: MethodDef) -> MethodId {
        let id = self.c.add_method(method);
        self.list.push(MemberId::Method(id));
        id
    }

    fn add_field(&mut self, field: FieldDef) -> FieldId {
        let id = self.c.add_field(field);
        self.list.push(MemberId::Field(id));
        id
    }

    fn pending_body(&mut self, kind: BodyKind) -> Implementation {
        self.out.bodies.push(PendingBody { scope: self.binder.scope, kind });
        Implementation::Source(self.out.bodies.len() as u32 - 1)
    }

    fn pending_constant(&mut self, value: ConstantValue, span: Span) -> ConstantId {
        self.out.constants.push(PendingConstant { scope: self.binder.scope, value });
        self.c.defer_constant(self.binder.program.language, self.out.constants.len() as u32 - 1, span)
    }

    fn attach(&mut self, owner: AttributeOwner, attributes: Vec<ast::Attribute>) {
        if !attributes.is_empty() {
            self.out.attributes.push((owner, self.binder.scope, attributes));
        }
    }

    fn implements(&mut self, member: MemberId, paths: Vec<ast::Path>) {
        if !paths.is_empty() {
            self.out.implementations.push((member, self.binder.scope, paths));
        }
    }

    fn initialize(&mut self, target: MemberId, value: InitialValue) {
        let header = self.c.header(target);
        if self.kind() == TypeDefKind::Struct && !header.flags.is_static() {
            let number = match (&value, target) {
                (InitialValue::Bounds(_), _) => 31043,
                (_, MemberId::Property(_)) => 36713,
                _ => 31049,
            };
            self.binder.error(number, header.span, "only the shared members of a structure can have initial values");
        }
        self.construction.initializers.push(Initializer { scope: self.binder.scope, target, value });
    }
}
