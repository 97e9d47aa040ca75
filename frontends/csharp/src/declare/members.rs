//! The members of each type: the walk over them, and fields, enums and delegates.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, FieldKind, Ident, MemberKind, Modifiers};
use rustc_hash::FxHashMap;

use super::modifiers::{self, ACCESS, DISPATCH};
use super::signatures;
use crate::program::*;
use crate::resolve::Resolver;

pub fn members<'q>(c: &Compilation, program: &Program<'q>) -> Tables<'q> {
    let mut tables = Tables::default();
    let outside_types = |scope| Site { scope, owner: None, is_unsafe: false };
    for scope in 0..program.scopes.len() {
        let mut resolver = Resolver::new(c, program, outside_types(scope));
        resolver.check_imports();
        resolver.finish();
    }
    for file in program.files.iter().filter(|file| !file.attributes.is_empty()) {
        let targets = vec![("assembly", AttributeOwner::Assembly), ("module", AttributeOwner::Module)];
        tables.attributes.push(AttributeList { site: outside_types(file.scope), syntax: file.attributes, targets });
    }
    for source in &program.types {
        let resolver = Resolver::new(c, program, source.parts[0].site);
        let (members, partial_methods) = Default::default();
        Declarer { c, resolver, tables: &mut tables, def: source.def, members, partial_methods }.declare(source);
    }
    tables
}

/// Declares the members of one type. `'q` is the lifetime of syntax.
pub struct Declarer<'a, 'q> {
    pub c: &'a Compilation<'a>,
    pub resolver: Resolver<'a>,
    pub tables: &'a mut Tables<'q>,
    pub def: TypeDefId,
    pub members: Vec<MemberId>,
    /// By name; they are declared last, when both halves are known.
    pub partial_methods: FxHashMap<&'q str, Vec<super::methods::PartialMethod<'q>>>,
}

/// What the modifiers of a member come to.
#[derive(Clone, Copy)]
pub struct Header {
    pub modifiers: Modifiers,
    pub access: Access,
    pub flags: MemberFlags,
}

impl<'q> Declarer<'_, 'q> {
    fn declare(mut self, source: &SourceType<'q>) {
        self.type_parameters(source);
        for part in &source.parts {
            self.resolver.site = part.site;
            modifiers::check_type(&mut self.resolver, source, part);
            let mut targets = vec![("type", AttributeOwner::Type(self.def))];
            match part.syntax.kind {
                ast::TypeKind::Enum => self.enum_members(part.syntax.members),
                ast::TypeKind::Delegate { returns_ref, returns, parameters } => {
                    targets.extend(
                        self.delegate(returns_ref, returns, parameters)
                            .map(|invoke| ("return", AttributeOwner::Return(invoke))),
                    );
                }
                _ => part.syntax.members.iter().for_each(|member| self.member(part.site, member)),
            }
            self.resolver.site = part.site;
            self.attributes(part.member.attributes, &targets);
        }
        self.declare_partial_methods();
        self.resolver.site = source.parts[0].site;
        self.implicit_constructors();
        self.c.set_members(self.def, self.members);
        self.resolver.finish();
    }

    fn type_parameters(&mut self, source: &SourceType<'q>) {
        let def = &self.c[self.def];
        let mut agreed: Option<Vec<Constraints>> = None;
        for part in &source.parts {
            self.resolver.site = part.site;
            let may_vary = matches!(def.kind, TypeDefKind::Interface | TypeDefKind::Delegate);
            let ast::TypeDeclaration { name, type_parameters, constraints, .. } = *part.syntax;
            signatures::check_type_parameters(&mut self.resolver, name.text, type_parameters, may_vary);
            self.type_parameter_attributes(def.own_generic_params(), type_parameters);
            if !constraints.is_empty() {
                self.resolver.is_in_base_list = true;
                let found = signatures::constraints(&mut self.resolver, def.own_generic_params(), constraints);
                self.resolver.is_in_base_list = false;
                if !agreed.get_or_insert_with(|| found.clone()).iter().zip(&found).all(|(a, b)| same_constraints(a, b))
                {
                    error!(
                        self.resolver,
                        265, def.span, "Partial declarations of '{}' have inconsistent constraints", name.text
                    );
                }
            }
        }
        for (&param, constraints) in def.own_generic_params().iter().zip(agreed.unwrap_or_default()) {
            self.c.set_constraints(param, constraints);
        }
    }

    pub fn type_parameter_attributes(&mut self, params: &[GenericParamId], syntax: &[ast::TypeParameter<'q>]) {
        for (&param, syntax) in params.iter().zip(syntax) {
            self.attributes(syntax.attributes, &[("typevar", AttributeOwner::GenericParam(param))]);
        }
    }

    fn member(&mut self, site: Site, member: &'q ast::Member<'q>) {
        self.resolver.site = site;
        self.resolver.method_type_params.clear();
        match member.kind {
            MemberKind::Fields(FieldKind::Event, ty, declarators) => self.field_like_events(member, ty, declarators),
            MemberKind::Fields(kind, ty, declarators) => self.fields(member, kind, ty, declarators),
            MemberKind::Method(method) => self.method(member, method),
            MemberKind::Property(property) => self.property(member, property),
            MemberKind::Event(event) => self.event(member, event),
            MemberKind::Type(_) | MemberKind::EnumMember(_) => {}
        }
    }

    pub fn kind(&self) -> TypeDefKind {
        self.c[self.def].kind
    }

    /// Checks the modifiers of a member other than an explicit implementation.
    pub fn header(&mut self, written: Modifiers, mut allowed: Modifiers, name: Ident) -> Header {
        match self.kind() {
            TypeDefKind::Interface => allowed &= Modifiers::NEW | Modifiers::UNSAFE | Modifiers::REF,
            TypeDefKind::Struct => allowed -= DISPATCH - Modifiers::OVERRIDE,
            _ => {}
        }
        let modifiers = modifiers::keep_allowed(&mut self.resolver, written, allowed, name.span);
        if self.kind() == TypeDefKind::Interface {
            return Header {
                modifiers,
                access: Access::Public,
                flags: modifiers::flags(modifiers) | MemberFlags::ABSTRACT,
            };
        }
        let modifiers = modifiers::check_member(&mut self.resolver, self.def, modifiers, name);
        Header {
            modifiers,
            access: modifiers::access(modifiers).unwrap_or(Access::Private),
            flags: modifiers::flags(modifiers),
        }
    }

    pub fn attributes(&mut self, syntax: &'q [ast::Attribute<'q>], targets: &[(&'static str, AttributeOwner)]) {
        if !syntax.is_empty() {
            self.tables.attributes.push(AttributeList { site: self.resolver.site, syntax, targets: targets.to_vec() });
        }
    }

    pub fn parameter_attributes(&mut self, method: MethodId, syntax: &[ast::Parameter<'q>]) {
        for (index, parameter) in (0..).zip(syntax) {
            self.attributes(parameter.attributes, &[("param", AttributeOwner::Param(method, index))]);
        }
    }

    pub fn parameters(&mut self, syntax: &[ast::Parameter<'q>]) -> Vec<Param> {
        let (program, site) = (self.resolver.program, self.resolver.site);
        let (c, constants, file) = (self.c, &mut self.tables.constants, self.resolver.file().id);
        let type_params = self.resolver.method_type_params.clone();
        signatures::parameters(&mut self.resolver, syntax, |name, value, ty| {
            constants.push(SourceConstant {
                site,
                ty,
                name,
                value: ConstantValue::DefaultArgument(value, type_params.clone()),
            });
            Some(c.defer_constant(
                program.language,
                constants.len() as u32 - 1,
                Span::new(file, name.span.start, name.span.end),
            ))
        })
    }

    fn defer(&mut self, name: Ident<'q>, ty: Type, value: ConstantValue<'q>) -> ConstantId {
        let key = self.tables.constants.len() as u32;
        self.tables.constants.push(SourceConstant { site: self.resolver.site, ty, name, value });
        self.c.defer_constant(self.resolver.program.language, key, self.resolver.span(name.span))
    }

    pub fn add_field(&mut self, def: FieldDef, initializer: Option<ast::Expr<'q>>) -> FieldId {
        let (is_static, span) = (def.flags.is_static(), def.span);
        let field = self.c.add_field(def);
        self.members.push(MemberId::Field(field));
        if let Some(value) = initializer {
            if self.kind() == TypeDefKind::Struct && !is_static {
                error!(self.resolver, 573, span, "A struct cannot have instance property or field initializers");
            }
            self.tables.initializers.entry(self.def).or_default().push(FieldInitializer {
                site: self.resolver.site,
                field,
                value,
            });
        }
        field
    }

    fn fields(
        &mut self,
        member: &'q ast::Member<'q>,
        kind: FieldKind,
        syntax: ast::Type,
        declarators: &[ast::Declarator<'q>],
    ) {
        let first = declarators[0].name;
        if self.kind() == TypeDefKind::Interface {
            error!(self.resolver, 525, first.span, "Interfaces cannot contain fields");
            return;
        }
        let (mut written, mut allowed) = (member.modifiers, ACCESS | Modifiers::NEW | Modifiers::UNSAFE);
        match kind {
            FieldKind::Constant if written.contains(Modifiers::STATIC) => {
                error!(self.resolver, 504, first.span, "The constant '{}' cannot be marked static", first.text);
                allowed |= Modifiers::STATIC;
            }
            FieldKind::Constant => (written, allowed) = (written | Modifiers::STATIC, allowed | Modifiers::STATIC),
            FieldKind::Variable => allowed |= Modifiers::STATIC | Modifiers::READONLY | Modifiers::VOLATILE,
            FieldKind::Event | FieldKind::FixedBuffer => {}
        }
        let Header { access, flags, .. } = self.header(written, allowed, first);
        let ty = match syntax.kind {
            ast::ExprKind::Predefined(ast::Predefined::Void) => {
                error!(self.resolver, 670, syntax.span, "Field cannot have void type")
            }
            _ => self.resolver.variable_type(syntax, 723, "the types of variables"),
        };
        for &ast::Declarator { name, value } in declarators {
            let mut def =
                FieldDef::new(self.c.name(name.text), self.def, access, flags, ty, self.resolver.span(name.span));
            let initializer = match (kind, value) {
                (FieldKind::Constant, None) => {
                    def.ty = error!(self.resolver, 145, name.span, "A const field requires a value to be provided");
                    None
                }
                (FieldKind::Constant, Some(value)) => {
                    def.constant = Some(self.defer(name, ty, ConstantValue::Field(value)));
                    // Metadata has no decimal constants, so the field is also assigned.
                    (ty == Type::DECIMAL).then_some(value)
                }
                (FieldKind::FixedBuffer, Some(length)) => {
                    self.check_buffer(ty, name);
                    def.fixed_length = Some(self.defer(name, Type::I32, ConstantValue::BufferLength(length)));
                    None
                }
                _ => value,
            };
            let field = self.add_field(def, initializer);
            self.attributes(member.attributes, &[("field", AttributeOwner::Field(field))]);
        }
    }

    fn check_buffer(&mut self, element: Type, name: Ident) {
        self.resolver.require_unsafe(name.span);
        if self.kind() != TypeDefKind::Struct {
            error!(self.resolver, 1642, name.span, "Fixed size buffer fields may only be members of structs");
        } else if element != Type::ERROR && element.primitive_size().is_none_or(|size| size > 8) {
            error!(
                self.resolver,
                1663, name.span, "A fixed size buffer must hold bool, char, integers, float or double"
            );
        }
    }

    fn enum_members(&mut self, members: &[&'q ast::Member<'q>]) {
        let ty = self.c.self_type(self.def);
        let (mut last_explicit, mut distance) = (None, 0);
        for member in members {
            let MemberKind::EnumMember(ast::Declarator { name, value }) = member.kind else { continue };
            if name.text == "value__" {
                error!(self.resolver, 76, name.span, "The enumerator name 'value__' is reserved and cannot be used");
            }
            let constant = self.defer(
                name,
                ty,
                value.map_or(ConstantValue::EnumSuccessor(last_explicit, distance), ConstantValue::EnumMember),
            );
            (last_explicit, distance) =
                if value.is_some() { (Some(constant), 1) } else { (last_explicit, distance + 1) };
            let def = FieldDef::new(
                self.c.name(name.text),
                self.def,
                Access::Public,
                MemberFlags::STATIC,
                ty,
                self.resolver.span(name.span),
            );
            let field = self.add_field(FieldDef { constant: Some(constant), ..def }, None);
            self.attributes(member.attributes, &[("field", AttributeOwner::Field(field))]);
        }
    }

    /// Returns `Invoke`.
    fn delegate(
        &mut self,
        returns_ref: bool,
        returns: ast::Type,
        parameters: &[ast::Parameter<'q>],
    ) -> Option<MethodId> {
        let ret = signatures::returns(&mut self.resolver, returns, returns_ref);
        let params = self.parameters(parameters);
        self.members = self.c.delegate_members(self.def, params, ret);
        let named = |name| self.methods().find(|&method| self.c.text(self.c[method].name) == name);
        let [invoke, begin, end] = ["Invoke", "BeginInvoke", "EndInvoke"].map(named);
        let by_ref: Vec<_> =
            parameters.iter().copied().filter(|parameter| parameter.passing != ast::Passing::Value).collect();
        for (method, parameters) in [(invoke, parameters), (begin, parameters), (end, &by_ref)] {
            method.into_iter().for_each(|method| self.parameter_attributes(method, parameters));
        }
        invoke
    }

    pub fn methods(&self) -> impl Iterator<Item = MethodId> {
        self.members
            .iter()
            .filter_map(|member| if let MemberId::Method(method) = *member { Some(method) } else { None })
    }
}

pub fn same_constraints(a: &Constraints, b: &Constraints) -> bool {
    let flags = |of: &Constraints| (of.reference_type, of.value_type, of.constructor, of.types.len());
    flags(a) == flags(b) && a.types.iter().all(|ty| b.types.contains(ty))
}
