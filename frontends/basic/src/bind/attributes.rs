//! Attributes: those that are written, and those that `Declare` and `Module` stand for.

use ferrule_basic_syntax::ast::{self, AttributeTarget, BlockKind};
use ferrule_core::tree::Expr;
use ferrule_core::*;

use super::Binder;
use super::namespaces::Qualifier;
use crate::declare::BodyKind;
use crate::program::{Program, Scope};
use crate::runtime;

pub fn attributes(c: &Compilation, program: &Program) -> Vec<(AttributeOwner, Attribute)> {
    let mut bound = Vec::new();
    let is_shared_output = matches!(c.options.target, Target::Library | Target::Module);
    for (index, file) in program.files.iter().enumerate() {
        let mut binder = Binder::new(c, program, Scope { file: index as u32, namespace: program.root, def: None });
        for syntax in &file.attributes {
            let owner = if syntax.target == Some(AttributeTarget::Module) {
                AttributeOwner::Module
            } else {
                AttributeOwner::Assembly
            };
            bound.extend(binder.attribute(syntax).map(|attribute| (owner, attribute)));
        }
    }
    for (owner, scope, list) in &program.members.attributes {
        let mut binder = Binder::new(c, program, *scope);
        bound.extend(list.iter().filter_map(|syntax| Some((*owner, binder.attribute(syntax)?))));
    }
    for (method, scope, external) in &program.members.externals {
        let attribute = Binder::new(c, program, *scope).dll_import(&c[*method], external);
        bound.extend(attribute.map(|attribute| (AttributeOwner::Method(*method), attribute)));
    }
    // This is how another compilation knows an inherited property to be a `WithEvents` variable.
    for body in &program.members.bodies {
        if let BodyKind::WithEventsSetter(property, Some(field)) = body.kind
            && c[property].flags.is_virtual()
            && is_shared_output
        {
            let (span, name) = (c[property].span, Constant::string(c.text(c[property].name)));
            let attribute = Binder::new(c, program, body.scope).implied(
                "System.Runtime.CompilerServices",
                "AccessedThroughPropertyAttribute",
                vec![Expr::literal(name, span)],
                span,
            );
            bound.extend(attribute.map(|attribute| (AttributeOwner::Field(field), attribute)));
        }
    }
    // Only a module that another compilation can see needs to be marked as one.
    let is_visible = |def: TypeDefId| c[def].access == Access::Public || is_shared_output;
    for ty in program
        .types
        .iter()
        .filter(|ty| ty.block == BlockKind::Module && is_visible(ty.def) && !runtime::is_embedded(c, ty.def))
    {
        let attribute = Binder::new(c, program, ty.parts[0].scope).implied(
            runtime::SERVICES,
            "StandardModuleAttribute",
            Vec::new(),
            c[ty.def].span,
        );
        bound.extend(attribute.map(|attribute| (AttributeOwner::Type(ty.def), attribute)));
    }
    bound
}

impl Binder<'_> {
    fn attribute(&mut self, syntax: &ast::Attribute) -> Option<Attribute> {
        let (ty, span) = (self.attribute_class(&syntax.name)?, self.at(syntax.name.span));
        let (positional, named) =
            syntax.arguments.split_at(syntax.arguments.iter().take_while(|argument| argument.name.is_none()).count());
        let arguments = self.arguments(positional);
        let named: Vec<_> = named.iter().map(|argument| self.named_argument(ty, argument, span)).collect();
        let (constructor, arguments) = self.constructor(ty, Some(ty), arguments, span)?;
        let arguments: Vec<_> = arguments.values.iter().map(|value| self.attribute_value(value)).collect();
        Some(Attribute {
            constructor,
            arguments: arguments.into_iter().collect::<Option<_>>()?,
            named: named.into_iter().collect::<Option<_>>()?,
            span,
        })
    }

    /// The class that an attribute's name means, with `Attribute` appended or else as it is.
    fn attribute_class(&mut self, path: &ast::Path) -> Option<Type> {
        let (c, span) = (self.c, self.at(path.span));
        let (last, first) = path.segments.split_last()?;
        let qualifier = (path.global || !first.is_empty()).then(|| self.resolve_path(path.global, first, span));
        let mut plain = self.search(last, false);
        let mut suffixed =
            super::namespaces::Search { name: c.name(&format!("{}Attribute", self.text(last.name))), ..plain };
        let found = self.find_type(qualifier, &mut suffixed).or_else(|| self.find_type(qualifier, &mut plain));
        let (number, text) = match found.map(|found| self.complete(found, last)) {
            None => return Some(self.undefined_type(&plain, span)).filter(|&ty| ty != Type::ERROR),
            Some(Qualifier::Type(Type::ERROR)) => return None,
            Some(Qualifier::Type(ty)) if !c.is_class(ty) => (31503, "it is not a class"),
            Some(Qualifier::Type(ty)) if !c.is_subtype(ty, Type::ATTRIBUTE) => {
                (31504, "it does not inherit 'System.Attribute'")
            }
            Some(Qualifier::Type(ty)) if c.is_abstract(ty) => (31506, "it is 'MustInherit'"),
            Some(Qualifier::Type(ty)) if !c.type_args(ty).is_empty() => (32066, "it is generic"),
            Some(Qualifier::Type(ty)) => return Some(ty),
            Some(Qualifier::Namespace(_)) => (30182, "it is a namespace"),
        };
        self.error(number, span, format!("'{}' cannot be an attribute, as {text}", self.text(last.name)));
        None
    }

    fn named_argument(&mut self, class: Type, syntax: &ast::Argument, span: Span) -> Option<NamedArgument> {
        let c = self.c;
        let Some((name, value)) = syntax.name.zip(syntax.value.as_ref()) else {
            self.error(37303, span, "a positional argument cannot follow a named one");
            return None;
        };
        let Some(&member) = self.lookup(class, self.name(name), 0, None).members.first() else {
            self.error(
                30661,
                self.at(name.span),
                format!("'{}' has no field or property '{}'", self.show(class), self.text(name)),
            );
            return None;
        };
        let (header, ty) = (c.header(member.id()), c.member_type(member));
        let (number, text) = match member {
            Member::Method(_) | Member::Event(_) => (32010, "is not a field or a property"),
            _ if header.flags.is_static() => (31500, "is shared"),
            _ if header.access != Access::Public => (31511, "is not public"),
            Member::Property(property) if c.accessors(property).1.is_none() => (31501, "is 'ReadOnly'"),
            _ if header.flags.contains(MemberFlags::READ_ONLY) => (31501, "is 'ReadOnly'"),
            _ => {
                let value = self.value_as(value, ty);
                return Some(NamedArgument {
                    name: header.name,
                    is_field: member.as_field().is_some(),
                    ty,
                    value: self.attribute_value(&value)?,
                });
            }
        };
        self.error(
            number,
            self.at(name.span),
            format!("'{}' cannot be set by an attribute, as it {text}", self.text(name)),
        );
        None
    }

    fn attribute_value(&mut self, value: &Expr) -> Option<AttributeValue> {
        let result = self.c.attribute_value(value);
        match value.ty {
            _ if result.is_some() || value.is_error() => {}
            Type::DECIMAL | Type::DATE_TIME => {
                self.error(30045, value.span, format!("an attribute cannot take a '{}'", self.show(value.ty)))
            }
            _ => self.error(30059, value.span, "a constant expression is required"),
        }
        result
    }

    /// An attribute of the compiler's own.
    fn implied(&mut self, namespace: &str, name: &str, arguments: Vec<Expr>, span: Span) -> Option<Attribute> {
        let ty = Some(self.library_type(namespace, name, span)).filter(|&ty| ty != Type::ERROR)?;
        let (constructor, arguments) =
            self.constructor(ty, None, arguments.into_iter().map(super::calls::Argument::positional).collect(), span)?;
        let arguments = arguments.values.iter().filter_map(|value| self.c.attribute_value(value)).collect();
        Some(Attribute { constructor, arguments, named: Vec::new(), span })
    }

    fn dll_import(&mut self, method: &MethodDef, external: &ast::External) -> Option<Attribute> {
        const NAMESPACE: &str = "System.Runtime.InteropServices";
        let (c, span) = (self.c, method.span);
        let character_set = match external.character_set.map(|word| self.text(word).to_lowercase()).as_deref() {
            None | Some("ansi") => 2,
            Some("unicode") => 3,
            Some("auto") => 4,
            Some(_) => {
                self.error(30215, span, "'Sub' or 'Function' expected");
                return None;
            }
        };
        let entry_point = external.alias.as_deref().unwrap_or(c.text(method.name));
        let fields = [
            ("EntryPoint", Constant::string(entry_point), Type::STRING),
            ("CharSet", Constant::I32(character_set), self.library_type(NAMESPACE, "CharSet", span)),
            ("ExactSpelling", Constant::Bool(character_set != 4), Type::BOOL),
            ("SetLastError", Constant::Bool(true), Type::BOOL),
        ];
        let named = fields.map(|(name, value, ty)| NamedArgument {
            name: c.name(name),
            is_field: true,
            ty,
            value: AttributeValue::Constant(value, ty),
        });
        let library = Expr::literal(Constant::string(&external.library), span);
        Some(Attribute { named: named.into(), ..self.implied(NAMESPACE, "DllImportAttribute", vec![library], span)? })
    }
}
