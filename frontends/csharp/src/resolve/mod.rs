//! The meaning of namespace and type names at one place in the source, and the diagnostics made there.

mod imports;
mod names;

pub use imports::Opened;
pub use names::Miss;

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind, Predefined};

use crate::DIALECT;
use crate::program::{File, Program, Site};

const MAX_TYPE_DEPTH: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NamespaceOrType {
    Namespace(NamespaceId),
    Type(Type),
}

impl NamespaceOrType {
    pub const ERROR: Self = NamespaceOrType::Type(Type::ERROR);
}

/// A span of the current file, or of any.
pub trait Place: Copy {
    fn in_file(self, file: FileId) -> Span;
}

impl Place for ast::Span {
    fn in_file(self, file: FileId) -> Span {
        Span::new(file, self.start, self.end)
    }
}

impl Place for Span {
    fn in_file(self, _: FileId) -> Span {
        self
    }
}

pub struct Resolver<'a> {
    pub c: &'a Compilation<'a>,
    pub program: &'a Program<'a>,
    pub site: Site,
    /// Of the enclosing method and local functions, outermost first.
    pub method_type_params: Vec<GenericParamId>,
    /// In a base list, the type's own members are not in scope.
    pub is_in_base_list: bool,
    /// A `using` directive is not affected by those beside it.
    is_in_import: bool,
    /// Once constraints and attributes are known, uses of types and members are checked against them.
    pub checks_uses: bool,
    /// In `typeof(List<>)`.
    pub allows_omitted_arguments: bool,
    /// The member being bound, and the property or event that it serves. An obsolete one may use what is obsolete.
    pub users: [Option<AttributeOwner>; 2],
    /// Held back until `finish`, so that a trial binding can drop its own.
    pub diagnostics: Vec<Diagnostic>,
    /// Inside `attempt`, whose diagnostics nobody sees.
    is_attempt: bool,
    depth: u32,
}

impl<'a> Resolver<'a> {
    pub fn new(c: &'a Compilation<'a>, program: &'a Program<'a>, site: Site) -> Self {
        let (method_type_params, diagnostics) = (Vec::new(), Vec::new());
        let (is_in_base_list, is_in_import, checks_uses) = (false, false, false);
        Resolver {
            c,
            program,
            site,
            method_type_params,
            is_in_base_list,
            is_in_import,
            checks_uses,
            allows_omitted_arguments: false,
            users: [None; 2],
            is_attempt: false,
            depth: 0,
            diagnostics,
        }
    }

    pub fn finish(self) {
        if !self.diagnostics.is_empty() {
            self.c.report_all(self.diagnostics);
        }
    }

    pub fn file(&self) -> &'a File<'a> {
        &self.program.files[self.program.scopes[self.site.scope].file]
    }

    pub fn span(&self, place: impl Place) -> Span {
        place.in_file(self.file().id)
    }

    pub fn error(&mut self, code: u16, place: impl Place, message: String) -> Type {
        self.diagnostics.push(Diagnostic::new(Code::error("CS", code.into()), self.span(place), message));
        Type::ERROR
    }

    pub fn warn(&mut self, code: u16, place: impl Place, message: String) {
        self.diagnostics.push(Diagnostic::new(Code::warning("CS", code.into()), self.span(place), message));
    }

    /// Adds advice to the latest diagnostic.
    pub fn help(&mut self, advise: impl FnOnce(&Self) -> Option<String>) {
        let is_wanted = !self.is_attempt && self.diagnostics.last().is_some_and(|last| self.c.wants_advice(last.span));
        if let (Some(help), Some(last)) = (is_wanted.then(|| advise(self)), self.diagnostics.last_mut()) {
            last.help = help;
        }
    }

    /// Reports valid C# that is outside our subset. `what` ends in "is" or "are".
    pub fn unsupported(&mut self, place: impl Place, what: &str) -> Type {
        error!(self, ferrule_csharp_syntax::NOT_SUPPORTED, place, "{what} not supported")
    }

    pub fn show(&self, ty: Type) -> String {
        self.c.display(ty, &DIALECT)
    }

    pub fn show_def(&self, def: TypeDefId) -> String {
        self.show(self.c.self_type(def))
    }

    pub fn show_member(&self, member: Member) -> String {
        self.c.display_member(member, &DIALECT)
    }

    /// A member as its own type sees it.
    pub fn show_declared(&self, member: MemberId) -> String {
        self.show_member(Member::new(member, self.c.self_type(self.c.header(member).owner)))
    }

    pub fn require_unsafe(&mut self, place: impl Place) {
        if !self.site.is_unsafe {
            error!(self, 214, place, "Pointers and fixed size buffers may only be used in an unsafe context");
        }
    }

    /// Opens an unsafe context.
    pub fn enter_unsafe(&mut self, place: impl Place) {
        if !self.c.options.allow_unsafe {
            error!(self, 227, place, "Unsafe code may only appear if compiling with /unsafe");
        }
        self.site.is_unsafe = true;
    }

    /// A type that can have values: not `void`.
    pub fn ty(&mut self, syntax: ast::Type) -> Type {
        match self.type_or_void(syntax) {
            Type::VOID if matches!(syntax.kind, ExprKind::Predefined(_)) => {
                error!(self, 1547, syntax.span, "Keyword 'void' cannot be used in this context")
            }
            ty => ty,
        }
    }

    /// As `ty`, for a place that a static class may not take: `code` and `role` say which.
    pub fn variable_type(&mut self, syntax: ast::Type, code: u16, role: &str) -> Type {
        let ty = self.ty(syntax);
        if self.c.is_static_class(ty) {
            return error!(self, code, syntax.span, "'{}': static types cannot be used as {role}", self.show(ty));
        }
        ty
    }

    pub fn type_or_void(&mut self, syntax: ast::Type) -> Type {
        match self.namespace_or_type(syntax) {
            NamespaceOrType::Type(Type::VOID) if !matches!(syntax.kind, ExprKind::Predefined(_)) => {
                error!(
                    self,
                    673, syntax.span, "System.Void cannot be used from C#; use typeof(void) to get its type object"
                )
            }
            NamespaceOrType::Type(ty) => ty,
            NamespaceOrType::Namespace(namespace) => {
                error!(
                    self,
                    118,
                    syntax.span,
                    "'{}' is a namespace but is used like a type",
                    self.c.namespace_name(namespace)
                )
            }
        }
    }

    pub fn namespace_or_type(&mut self, syntax: ast::Type) -> NamespaceOrType {
        if self.depth == MAX_TYPE_DEPTH {
            return NamespaceOrType::Type(error!(
                self,
                8078, syntax.span, "A type is nested more than {MAX_TYPE_DEPTH} deep"
            ));
        }
        self.depth += 1;
        let found = self.name_of_any_form(syntax);
        self.depth -= 1;
        found
    }

    fn name_of_any_form(&mut self, syntax: ast::Type) -> NamespaceOrType {
        match syntax.kind {
            ExprKind::Name(ref name) => {
                self.simple_name(name).unwrap_or_else(|miss| self.report_missing_type(name, miss))
            }
            ExprKind::Member(left, name) => {
                let left = self.namespace_or_type(left);
                self.member_of(left, name)
            }
            ExprKind::Aliased(alias, name) => {
                let left = self.alias_qualifier(alias);
                self.member_of(left, name)
            }
            _ => NamespaceOrType::Type(self.composed_type(syntax)),
        }
    }

    fn composed_type(&mut self, syntax: ast::Type) -> Type {
        let c = self.c;
        let (inner, composed) = match syntax.kind {
            ExprKind::Predefined(keyword) => return predefined(keyword),
            ExprKind::ArrayType(_, 33..) => {
                return self.unsupported(syntax.span, "Arrays of more than 32 dimensions are");
            }
            ExprKind::ArrayType(element, rank) => match self.variable_type(element, 719, "array elements") {
                element if self.c.is_restricted(element) => {
                    return error!(self, 611, syntax.span, "Array elements cannot be of type '{}'", self.show(element));
                }
                element => (element, c.array(element, rank as u8)),
            },
            ExprKind::NullableType(underlying) => {
                let underlying = self.type_argument(underlying);
                if !c.is_type_param(underlying) && c.is_reference_type(underlying) && underlying != Type::ERROR {
                    return self.unsupported(syntax.span, "Nullable reference types are");
                }
                (underlying, self.checked_use(c.nullable(underlying), syntax.span))
            }
            ExprKind::PointerType(pointee) => {
                self.require_unsafe(syntax.span);
                let pointee = self.type_or_void(pointee);
                if self.checks_uses {
                    self.require_unmanaged(pointee, syntax.span);
                }
                (pointee, c.pointer(pointee))
            }
            ExprKind::Omitted if self.allows_omitted_arguments => return Type::OBJECT,
            ExprKind::Omitted => return error!(self, 7003, syntax.span, "Unexpected use of an unbound generic name"),
            _ => return error!(self, 1031, syntax.span, "Type expected"),
        };
        if inner == Type::ERROR { inner } else { composed }
    }

    pub fn require_unmanaged(&mut self, ty: Type, place: impl Place) {
        if ty != Type::VOID && ty != Type::ERROR && !self.c.is_unmanaged(ty) {
            let shown = self.show(ty);
            error!(
                self,
                208,
                place,
                "Cannot take the address of, get the size of, or declare a pointer to a managed type ('{shown}')"
            );
        }
    }

    pub fn type_argument(&mut self, syntax: ast::Type) -> Type {
        let ty = self.variable_type(syntax, 718, "type arguments");
        if self.c.is_pointer(ty) || self.c.is_restricted(ty) {
            return error!(self, 306, syntax.span, "The type '{}' may not be used as a type argument", self.show(ty));
        }
        ty
    }

    pub fn type_arguments(&mut self, name: &ast::SimpleName) -> Vec<Type> {
        name.type_arguments.iter().map(|argument| self.type_argument(argument)).collect()
    }

    /// Checks a type named in a body against its constraints and attributes.
    fn checked_use(&mut self, ty: Type, place: ast::Span) -> Type {
        if self.checks_uses
            && let TypeKind::Named(def, arguments) = self.c.kind(ty)
        {
            if !arguments.is_empty() && !self.allows_omitted_arguments {
                self.diagnostics.extend(self.c.report_constraints(&DIALECT, ty, self.span(place)));
            }
            self.check_obsolete(AttributeOwner::Type(def), place, |this| this.show(ty));
        }
        ty
    }

    pub fn check_obsolete(&mut self, used: AttributeOwner, place: impl Place, show: impl FnOnce(&Self) -> String) {
        let users = self.enclosing_types().map(AttributeOwner::Type).chain(self.users.into_iter().flatten());
        let Some((advice, is_error)) = self.checks_uses.then(|| self.c.obsolete_to(users, used)).flatten() else {
            return;
        };
        let name = show(self);
        match advice {
            None => self.warn(612, place, format!("'{name}' is obsolete")),
            Some(advice) if is_error => _ = error!(self, 619, place, "'{name}' is obsolete: '{advice}'"),
            Some(advice) => self.warn(618, place, format!("'{name}' is obsolete: '{advice}'")),
        }
    }

    /// Innermost first.
    pub fn enclosing_types(&self) -> impl Iterator<Item = TypeDefId> + use<'a> {
        let c = self.c;
        std::iter::successors(self.site.owner, move |&def| c[def].enclosing())
    }
}

const KEYWORDS: [(Predefined, Type, &str); 16] = [
    (Predefined::Void, Type::VOID, "void"),
    (Predefined::Bool, Type::BOOL, "bool"),
    (Predefined::Char, Type::CHAR, "char"),
    (Predefined::SByte, Type::I8, "sbyte"),
    (Predefined::Byte, Type::U8, "byte"),
    (Predefined::Short, Type::I16, "short"),
    (Predefined::UShort, Type::U16, "ushort"),
    (Predefined::Int, Type::I32, "int"),
    (Predefined::UInt, Type::U32, "uint"),
    (Predefined::Long, Type::I64, "long"),
    (Predefined::ULong, Type::U64, "ulong"),
    (Predefined::Float, Type::F32, "float"),
    (Predefined::Double, Type::F64, "double"),
    (Predefined::Decimal, Type::DECIMAL, "decimal"),
    (Predefined::String, Type::STRING, "string"),
    (Predefined::Object, Type::OBJECT, "object"),
];

fn predefined(keyword: Predefined) -> Type {
    KEYWORDS.iter().find(|entry| entry.0 == keyword).map_or(Type::ERROR, |entry| entry.1)
}

pub fn keyword(ty: Type) -> Option<&'static str> {
    KEYWORDS.iter().find(|entry| entry.1 == ty).map(|entry| entry.2)
}
