//! Methods, constructors and finalisers.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Ident, MethodKind as Kind, Modifiers};

use super::members::{Declarer, Header};
use super::modifiers::{self, ACCESS, DISPATCH};
use super::{operators, signatures};
use crate::program::{Site, SourceFunction};

/// One half of a partial method.
pub struct PartialMethod<'q> {
    site: Site,
    member: &'q ast::Member<'q>,
    syntax: &'q ast::Method<'q>,
    def: MethodDef,
}

/// The name and modifiers of a method, property or event.
pub struct Heading {
    pub header: Header,
    /// For an explicit implementation, the interface, and its name with a dot, which starts the member's name.
    pub interface: Option<(Type, String)>,
}

impl Heading {
    pub fn qualified(&self, c: &Compilation, name: &str) -> Name {
        self.interface.as_ref().map_or_else(|| c.name(name), |(_, prefix)| c.name(&format!("{prefix}{name}")))
    }
}

impl<'q> Declarer<'_, 'q> {
    /// `also` is allowed beside the modifiers that all methods, properties and events can have.
    pub fn heading(&mut self, written: Modifiers, also: Modifiers, name: &ast::MemberName) -> Heading {
        let always = Modifiers::EXTERN | Modifiers::UNSAFE | (also & Modifiers::REF);
        let Some(syntax) = name.interface else {
            return Heading {
                header: self.header(written, always | also | ACCESS | DISPATCH | Modifiers::NEW, name.ident),
                interface: None,
            };
        };
        let modifiers = modifiers::keep_allowed(&mut self.resolver, written, always, name.ident.span);
        let interface = self.resolver.ty(syntax);
        if self.kind() == TypeDefKind::Interface {
            error!(
                self.resolver,
                541, syntax.span, "An explicit interface declaration can only be declared in a class or struct"
            );
        }
        let header = Header { modifiers, access: Access::Private, flags: MemberFlags::EXPLICIT_IMPLEMENTATION };
        Heading { header, interface: Some((interface, format!("{}.", metadata_spelling(self.c, interface)))) }
    }

    pub fn note_explicit(&mut self, heading: &Heading, member: MemberId, name: &str) {
        if let Some((interface, _)) = heading.interface {
            self.tables.explicit_implementations.push((self.resolver.site, member, interface, self.c.name(name)));
        }
    }

    pub fn method(&mut self, member: &'q ast::Member<'q>, syntax: &'q ast::Method<'q>) {
        let ident = syntax.name.ident;
        if self.kind() == TypeDefKind::Interface && !matches!(syntax.kind, Kind::Ordinary) {
            let code = if matches!(syntax.kind, Kind::Operator) { 567 } else { 526 };
            error!(self.resolver, code, ident.span, "Interfaces cannot contain operators, constructors or destructors");
            return;
        }
        let heading = match syntax.kind {
            Kind::Ordinary => {
                self.heading(member.modifiers, Modifiers::STATIC | Modifiers::PARTIAL | Modifiers::REF, &syntax.name)
            }
            _ => Heading { header: self.special_header(member.modifiers, syntax), interface: None },
        };
        let def = self.signature(&heading, syntax);
        if heading.header.modifiers.contains(Modifiers::PARTIAL) {
            let half = PartialMethod { site: self.resolver.site, member, syntax, def };
            return self.partial_methods.entry(ident.text).or_default().push(half);
        }
        let implementation = self.implementation(heading.header, syntax.kind, syntax.body, ident);
        let method = self.add_method(MethodDef { implementation, ..def });
        self.note_explicit(&heading, MemberId::Method(method), ident.text);
        self.method_attributes(method, member, syntax);
    }

    pub fn add_method(&mut self, def: MethodDef) -> MethodId {
        let is_extern = def.implementation == Implementation::None
            && !def.flags.intersects(MemberFlags::ABSTRACT | MemberFlags::OMITTED);
        let method = self.c.add_method(def);
        self.members.push(MemberId::Method(method));
        self.tables.extern_methods.extend(is_extern.then_some(method));
        method
    }

    fn method_attributes(&mut self, method: MethodId, member: &'q ast::Member<'q>, syntax: &'q ast::Method<'q>) {
        self.attributes(
            member.attributes,
            &[("method", AttributeOwner::Method(method)), ("return", AttributeOwner::Return(method))],
        );
        self.parameter_attributes(method, syntax.parameters);
        self.type_parameter_attributes(&self.c[method].generic_params, syntax.name.type_parameters);
    }

    /// Checks that there is a body exactly when there should be one, and enters it in the table.
    pub fn implementation(
        &mut self,
        header: Header,
        kind: Kind<'q>,
        body: Option<ast::Body<'q>>,
        name: Ident,
    ) -> Implementation {
        let (is_abstract, is_extern) =
            (header.flags.contains(MemberFlags::ABSTRACT), header.modifiers.contains(Modifiers::EXTERN));
        let (code, problem) = match body {
            None if is_extern && matches!(kind, Kind::Constructor(Some(_))) => {
                (8091, "is extern, so it cannot have an initializer")
            }
            None if is_abstract || is_extern => return Implementation::None,
            None => (501, "must declare a body because it is not marked abstract, extern or partial"),
            Some(_) if self.kind() == TypeDefKind::Interface => {
                (531, "is an interface member, so it cannot have a definition")
            }
            Some(_) if is_abstract => (500, "cannot declare a body because it is marked abstract"),
            Some(_) if is_extern => (179, "cannot be extern and declare a body"),
            Some(_) => return self.function(kind, body, None),
        };
        error!(self.resolver, code, name.span, "'{}' {problem}", name.text);
        Implementation::Runtime
    }

    fn function(
        &mut self,
        kind: Kind<'q>,
        body: Option<ast::Body<'q>>,
        own_params: Option<Box<[Param]>>,
    ) -> Implementation {
        self.tables.functions.push(SourceFunction {
            site: self.resolver.site,
            kind,
            accessor_of: None,
            body,
            own_params,
        });
        Implementation::Source(self.tables.functions.len() as u32 - 1)
    }

    /// For an operator, constructor or finaliser.
    fn special_header(&mut self, written: Modifiers, syntax: &ast::Method) -> Header {
        let (def, name) = (&self.c[self.def], syntax.name.ident);
        let mut allowed = Modifiers::EXTERN | Modifiers::UNSAFE;
        allowed.set(ACCESS | Modifiers::STATIC, !matches!(syntax.kind, Kind::Finalizer));
        let modifiers = modifiers::keep_allowed(&mut self.resolver, written, allowed, name.span);
        if let Some((code, problem)) = special_fault(def, self.c.text(def.name), modifiers, syntax) {
            error!(self.resolver, code, name.span, "{problem}");
        }
        let (access, flags) = match syntax.kind {
            Kind::Finalizer if self.def == TypeDefId::OBJECT => (Access::Protected, MemberFlags::VIRTUAL),
            Kind::Finalizer => (Access::Protected, MemberFlags::OVERRIDE),
            Kind::Operator => (Access::Public, MemberFlags::STATIC),
            _ => (modifiers::access(modifiers).unwrap_or(Access::Private), modifiers::flags(modifiers)),
        };
        Header { modifiers, access, flags }
    }

    fn signature(&mut self, heading: &Heading, syntax: &ast::Method<'q>) -> MethodDef {
        let (c, ident) = (self.c, syntax.name.ident);
        let Header { modifiers, access, mut flags } = heading.header;
        let generic_params = signatures::generic_params(c, self.resolver.file().id, syntax.name.type_parameters, None);
        signatures::check_type_parameters(&mut self.resolver, ident.text, syntax.name.type_parameters, false);
        self.resolver.method_type_params.clone_from(&generic_params);
        if !flags.intersects(MemberFlags::OVERRIDE | MemberFlags::EXPLICIT_IMPLEMENTATION) {
            signatures::set_constraints(&mut self.resolver, &generic_params, syntax.constraints);
        } else if let Some(clause) = syntax.constraints.first() {
            error!(
                self.resolver,
                460, clause.name.span, "Overrides and explicit implementations inherit their constraints"
            );
        }
        let by_ref = modifiers.contains(Modifiers::REF);
        let ret = syntax
            .returns
            .map_or(Param::returning(Type::VOID), |ty| signatures::returns(&mut self.resolver, ty, by_ref));
        let params = self.parameters(syntax.parameters);
        if let Some(clash) = params.iter().find(|param| generic_params.iter().any(|&other| c[other].name == param.name))
        {
            error!(self.resolver, 412, clash.span, "A parameter cannot have the same name as a method type parameter");
        }
        if syntax.parameters.first().is_some_and(|first| first.is_this)
            && self.check_extension(flags, &params[0], syntax)
        {
            flags |= MemberFlags::EXTENSION;
        }
        let name = match syntax.kind {
            Kind::Ordinary => heading.qualified(c, ident.text),
            Kind::Constructor(_) if flags.is_static() => Name::TYPE_INITIALIZER,
            Kind::Constructor(_) => Name::CONSTRUCTOR,
            Kind::Finalizer => c.name("Finalize"),
            Kind::Operator => {
                c.name(operators::check(&mut self.resolver, c.self_type(self.def), ident, &params, ret.ty))
            }
        };
        let def = MethodDef::new(name, self.def, access, flags, self.resolver.span(ident.span));
        let kind = if matches!(syntax.kind, Kind::Operator) { MethodKind::Operator } else { def.kind };
        MethodDef { kind, generic_params, params, ret, ..def }
    }

    fn check_extension(&mut self, flags: MemberFlags, receiver: &Param, syntax: &ast::Method) -> bool {
        let owner = &self.c[self.def];
        let (code, problem) = if !matches!(syntax.kind, Kind::Ordinary) {
            (27, "Keyword 'this' is not available in the current context")
        } else if !owner.flags.contains(TypeFlags::STATIC) || !owner.generic_params.is_empty() {
            (1106, "Extension method must be defined in a non-generic static class")
        } else if owner.enclosing().is_some() {
            (1109, "Extension methods must be defined in a top level static class")
        } else if !flags.is_static() {
            (1105, "Extension method must be static")
        } else if self.c.is_pointer(receiver.ty) {
            (1103, "The first parameter of an extension method cannot be a pointer")
        } else {
            return true;
        };
        let span = if code == 1106 { owner.span } else { self.resolver.span(syntax.name.ident.span) };
        error!(self.resolver, code, span, "{problem}");
        false
    }

    pub fn declare_partial_methods(&mut self) {
        let mut groups: Vec<_> = std::mem::take(&mut self.partial_methods).into_values().collect();
        groups.sort_by_key(|group| group[0].def.span);
        for group in groups {
            let (mut bodies, declarations): (Vec<_>, Vec<_>) =
                group.into_iter().partition(|half| half.syntax.body.is_some());
            for declaration in declarations {
                let position = bodies.iter().position(|body| self.same_signature(&declaration.def, &body.def));
                self.partial_method(&declaration, position.map(|index| bodies.remove(index)));
            }
            for body in bodies {
                error!(self.resolver, 759, body.def.span, "No defining declaration found for this partial method");
            }
        }
    }

    fn same_signature(&self, a: &MethodDef, b: &MethodDef) -> bool {
        let c = self.c;
        let renamed: Vec<_> = b.generic_params.iter().map(|&param| c.param_type(param)).collect();
        let same = |(x, y): (&Param, &Param)| {
            x.ref_kind == y.ref_kind && c.substitute(x.ty, &a.generic_params, &renamed) == y.ty
        };
        a.generic_params.len() == renamed.len()
            && a.params.len() == b.params.len()
            && a.params.iter().zip(&b.params).all(same)
    }

    fn partial_method(&mut self, declaration: &PartialMethod<'q>, body: Option<PartialMethod<'q>>) {
        let MethodDef { span, flags, ref params, .. } = declaration.def;
        let constraints = |def: &MethodDef| {
            def.generic_params
                .iter()
                .map(|&param| self.c.constraints(param))
                .map(|own| (own.reference_type, own.value_type, own.constructor, own.types.len()))
                .collect::<Vec<_>>()
        };
        let is_params = |def: &MethodDef| def.params.last().is_some_and(|last| last.is_params);
        let forbidden = ACCESS | DISPATCH | Modifiers::NEW | Modifiers::EXTERN;
        if declaration.member.modifiers.intersects(forbidden) {
            error!(
                self.resolver,
                750, span, "A partial method cannot have access modifiers, nor be virtual, new or extern"
            );
        } else if params.iter().any(|param| param.ref_kind == RefKind::Out) {
            error!(self.resolver, 752, span, "A partial method cannot have out parameters");
        } else if let Some(PartialMethod { def, member, .. }) = &body {
            let differences = [
                (764, "'unsafe'", (member.modifiers ^ declaration.member.modifiers).contains(Modifiers::UNSAFE)),
                (763, "'static'", def.flags.is_static() != flags.is_static()),
                (755, "'this'", (def.flags ^ flags).contains(MemberFlags::EXTENSION)),
                (758, "'params'", is_params(def) != is_params(&declaration.def)),
                (761, "constraints", constraints(def) != constraints(&declaration.def)),
            ];
            for (code, what, _) in differences.into_iter().filter(|difference| difference.2) {
                error!(self.resolver, code, def.span, "The two declarations of a partial method must agree on {what}");
            }
        }
        let Some(PartialMethod { site, member, syntax, mut def }) = body else {
            self.add_method(MethodDef { flags: flags | MemberFlags::OMITTED, ..declaration.def.clone() });
            return;
        };
        self.resolver.site = site;
        def.implementation = self.function(Kind::Ordinary, syntax.body, Some(def.params.as_slice().into()));
        for (param, declared) in def.params.iter_mut().zip(params) {
            (param.name, param.default) = (declared.name, declared.default);
        }
        let method = self.add_method(def);
        self.method_attributes(method, member, syntax);
        self.resolver.site = declaration.site;
        self.method_attributes(method, declaration.member, declaration.syntax);
    }

    pub fn implicit_constructors(&mut self) {
        let (c, def) = (self.c, &self.c[self.def]);
        let lacks = |name| !self.methods().any(|method| c[method].name == name);
        let mut initializers = self.tables.initializers.get(&self.def).into_iter().flatten();
        let needs_static =
            initializers.any(|initializer| c[initializer.field].flags.is_static()) && lacks(Name::TYPE_INITIALIZER);
        let needs_instance =
            def.kind == TypeDefKind::Class && !def.flags.contains(TypeFlags::STATIC) && lacks(Name::CONSTRUCTOR);
        let access = if def.flags.contains(TypeFlags::ABSTRACT) { Access::Protected } else { Access::Public };
        let instance = needs_instance.then_some((Name::CONSTRUCTOR, access, MemberFlags::empty()));
        for (name, access, flags) in instance.into_iter().chain(needs_static.then_some((
            Name::TYPE_INITIALIZER,
            Access::Private,
            MemberFlags::STATIC,
        ))) {
            let implementation = self.function(Kind::Constructor(None), None, None);
            self.add_method(MethodDef { implementation, ..MethodDef::new(name, self.def, access, flags, def.span) });
        }
    }
}

fn special_fault(
    owner: &TypeDef,
    owner_name: &str,
    modifiers: Modifiers,
    syntax: &ast::Method,
) -> Option<(u16, &'static str)> {
    let (is_static, in_static_class) = (modifiers.contains(Modifiers::STATIC), owner.flags.contains(TypeFlags::STATIC));
    let (in_struct, is_misnamed) = (owner.kind == TypeDefKind::Struct, syntax.name.ident.text != owner_name);
    Some(match syntax.kind {
        Kind::Operator if in_static_class => (715, "Static classes cannot contain user-defined operators"),
        Kind::Operator if !modifiers.contains(Modifiers::PUBLIC | Modifiers::STATIC) => {
            (558, "An operator must be declared static and public")
        }
        Kind::Finalizer if is_misnamed => (574, "Name of destructor must match name of type"),
        Kind::Finalizer if in_struct => (575, "Only class types can contain destructors"),
        Kind::Finalizer if in_static_class => (711, "Static classes cannot contain destructors"),
        Kind::Constructor(_) if is_misnamed => (1520, "Method must have a return type"),
        Kind::Constructor(_) if is_static && modifiers.intersects(ACCESS) => {
            (515, "Access modifiers are not allowed on static constructors")
        }
        Kind::Constructor(_) if is_static && !syntax.parameters.is_empty() => {
            (132, "A static constructor must be parameterless")
        }
        Kind::Constructor(Some(_)) if is_static => (514, "A static constructor cannot call 'this' or 'base'"),
        Kind::Constructor(_) if is_static => return None,
        Kind::Constructor(_) if in_static_class => (710, "Static classes cannot have instance constructors"),
        Kind::Constructor(_) if in_struct && syntax.parameters.is_empty() => {
            (568, "Structs cannot contain explicit parameterless constructors")
        }
        Kind::Constructor(_) if in_struct && modifiers.contains(Modifiers::PROTECTED) => {
            (666, "A struct cannot have protected members")
        }
        _ => return None,
    })
}

/// How an interface is written in the names of its explicit implementations: `System.IComparable<System.Int32>`.
fn metadata_spelling(c: &Compilation, ty: Type) -> String {
    match c.kind(ty) {
        TypeKind::Named(def, arguments) if arguments.is_empty() => c.full_name(def),
        TypeKind::Named(def, arguments) => {
            let arguments: Vec<_> = c.types(arguments).iter().map(|&argument| metadata_spelling(c, argument)).collect();
            format!("{}<{}>", c.full_name(def), arguments.join(","))
        }
        TypeKind::Array(element, rank) => {
            format!("{}[{}]", metadata_spelling(c, element), ",".repeat(usize::from(rank) - 1))
        }
        _ => c.display(ty, &crate::DIALECT),
    }
}
