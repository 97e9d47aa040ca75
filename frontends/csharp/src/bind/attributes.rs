//! Attributes: their targets, classes and arguments.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, SimpleName};

use super::Binder;
use crate::program::{AttributeList, Program, Tables};
use crate::resolve::NamespaceOrType;

pub fn attributes(c: &Compilation, program: &Program, tables: &Tables) -> Bound {
    let mut bound = Vec::new();
    for list in &tables.attributes {
        let mut binder = Binder::new(c, program, tables, list.site);
        binder.caller_name = Some(decorated_member(list).map_or(Name::EMPTY, |member| c.header(member).name));
        for syntax in list.syntax {
            let target = syntax.target.map_or(list.targets[0].0, |target| target.text);
            let owners: Vec<_> = list.targets.iter().filter(|entry| entry.0 == target).map(|entry| entry.1).collect();
            if owners.is_empty() {
                binder.names.warn(
                    657,
                    syntax.name.span,
                    format!("'{target}' is not a valid attribute location here, so the attribute is ignored"),
                );
            } else if let Some(attribute) = binder.attribute(syntax) {
                bound.extend(owners.into_iter().map(|owner| (owner, attribute.clone())));
            }
        }
        binder.names.finish();
    }
    let (active, inactive) = split_by_condition(c, program, bound);
    let mut by_owner = rustc_hash::FxHashMap::<_, Vec<_>>::default();
    inactive.into_iter().for_each(|(owner, attribute)| by_owner.entry(owner).or_default().push(attribute));
    tables.inactive_attributes.get_or_init(|| by_owner);
    active
}

fn decorated_member(list: &AttributeList) -> Option<MemberId> {
    match list.targets[0].1 {
        AttributeOwner::Method(method) | AttributeOwner::Param(method, _) => Some(MemberId::Method(method)),
        AttributeOwner::Property(property) => Some(MemberId::Property(property)),
        AttributeOwner::Event(event) => Some(MemberId::Event(event)),
        _ => None,
    }
}

type Bound = Vec<(AttributeOwner, Attribute)>;

/// Sets apart the attributes whose class is conditional on symbols that their file does not define.
fn split_by_condition(c: &Compilation, program: &Program, bound: Bound) -> (Bound, Bound) {
    let symbol = |attribute: &Attribute| attribute.arguments.first()?.as_constant()?.as_string();
    let in_source = bound
        .iter()
        .filter(|(_, attribute)| c.is_named(attribute.constructor.owner, "System.Diagnostics", "ConditionalAttribute"));
    let in_source: Vec<_> = in_source.filter_map(|(owner, attribute)| Some((*owner, symbol(attribute)?))).collect();
    bound.into_iter().partition(|(_, attribute)| {
        let mut symbols = Vec::new();
        for def in c.base_chain(attribute.constructor.owner).filter_map(|ty| c.def_of(ty)) {
            let owner = AttributeOwner::Type(def);
            symbols.extend(in_source.iter().filter(|entry| entry.0 == owner).map(|entry| entry.1.clone()));
            symbols.extend(
                c.find_attributes(owner, "System.Diagnostics", "ConditionalAttribute").iter().filter_map(symbol),
            );
        }
        let mut defines =
            program.files.iter().filter(|file| file.id == attribute.span.file).flat_map(|file| &file.defines);
        symbols.is_empty() || defines.any(|defined| symbols.contains(defined))
    })
}

impl<'a> Binder<'a> {
    fn attribute(&mut self, syntax: &ast::Attribute<'a>) -> Option<Attribute> {
        let (c, span) = (self.c, self.span(syntax.name.span));
        let ty = self.attribute_class(syntax.name)?;
        let is_named = |argument: &ast::Argument| matches!(argument.value.kind, Syntax::Assign(..));
        let (positional, named) =
            syntax.arguments.split_at(syntax.arguments.iter().position(is_named).unwrap_or(syntax.arguments.len()));
        let positional = self.arguments(positional);
        let (constructor, arguments) = self.constructor_call(ty, None, positional, span)?;
        if let Some(&bad) = c.param_types(constructor).iter().find(|&&ty| !is_attribute_type(c, ty)) {
            error!(
                self,
                181,
                span,
                "The constructor has a parameter of type '{}', which is not valid for an attribute",
                self.show(bad)
            );
            return None;
        }
        let arguments = arguments.values.iter().map(|value| self.attribute_value(value)).collect::<Option<_>>()?;
        let mut attribute = Attribute { constructor, arguments, named: Vec::new(), span };
        for argument in named {
            let bound = self.named_argument(ty, argument.value)?;
            if attribute.named.iter().any(|earlier| earlier.name == bound.name) {
                error!(
                    self,
                    643,
                    argument.value.span,
                    "'{}' is a duplicate named attribute argument",
                    c.text(bound.name)
                );
            }
            attribute.named.push(bound);
        }
        Some(attribute)
    }

    /// `[X]` means the attribute class `X` or `XAttribute`.
    fn attribute_class(&mut self, syntax: ast::Type<'a>) -> Option<Type> {
        let (c, span) = (self.c, syntax.span);
        let (Syntax::Name(name) | Syntax::Member(_, &name) | Syntax::Aliased(_, &name)) = syntax.kind else {
            return None;
        };
        let text = format!("{}Attribute", name.ident.text);
        let long = SimpleName { ident: ast::Ident { text: &text, ..name.ident }, ..name };
        let kind = match syntax.kind {
            Syntax::Member(left, _) => Syntax::Member(left, &long),
            Syntax::Aliased(alias, _) => Syntax::Aliased(alias, &long),
            _ => Syntax::Name(long),
        };
        let is_verbatim = c.source(self.names.file().id).text[name.ident.span.start as usize..].starts_with('@');
        let mut find = |syntax: ast::Type| match self.names.attempt(|names| names.namespace_or_type(syntax))? {
            NamespaceOrType::Type(ty)
                if ty != Type::ERROR && c.is_subtype(ty, Type::ATTRIBUTE) && !c.is_type_param(ty) =>
            {
                Some(ty)
            }
            _ => None,
        };
        let ty = match (find(syntax), find(&ast::Node { kind, span }).filter(|_| !is_verbatim)) {
            (Some(short), Some(long)) if short != long => {
                error!(self, 1614, span, "'{}' is ambiguous with '{text}'; use '@' or the full name", name.ident.text)
                    .ty
            }
            (Some(ty), _) | (_, Some(ty)) if c.is_abstract(ty) => {
                error!(self, 653, span, "Cannot apply attribute class '{}' because it is abstract", self.show(ty)).ty
            }
            (Some(ty), _) | (_, Some(ty)) => ty,
            (None, None) => match self.names.ty(syntax) {
                Type::ERROR => Type::ERROR,
                ty => error!(self, 616, span, "'{}' is not an attribute class", self.show(ty)).ty,
            },
        };
        (ty != Type::ERROR).then_some(ty)
    }

    fn named_argument(&mut self, class: Type, syntax: ast::Expr<'a>) -> Option<NamedArgument> {
        let c = self.c;
        let Syntax::Assign(ast::Node { kind: Syntax::Name(name), .. }, value) = syntax.kind else {
            error!(self, 1016, syntax.span, "Named attribute argument expected");
            return None;
        };
        let (key, ast::Ident { text, span }) = (c.name(name.ident.text), name.ident);
        let Some(&member) = self.lookup(class, key, name, None, false).members.first() else {
            error!(
                self,
                246,
                span,
                "The attribute '{}' has no accessible field or property named '{text}'",
                self.show(class)
            );
            return None;
        };
        let header = c.header(member.id());
        let is_settable = match member {
            Member::Field(_) => !header.flags.contains(MemberFlags::READ_ONLY),
            Member::Property(property) => {
                matches!(c.accessors(property), (Some(_), Some(setter)) if c[setter.def].access == Access::Public)
            }
            Member::Method(_) | Member::Event(_) => false,
        };
        if !is_settable || header.flags.is_static() || header.access != Access::Public {
            error!(self, 617, span, "'{text}' must be a public, writable instance field or property to be named here");
            return None;
        }
        let ty = c.member_type(member);
        if !is_attribute_type(c, ty) {
            error!(self, 655, span, "'{text}' is not a valid named attribute argument because of its type");
            return None;
        }
        self.tables.field_uses.note_name(c, member);
        let value = self.converted(value, ty);
        Some(NamedArgument {
            name: key,
            is_field: member.as_field().is_some(),
            ty,
            value: self.attribute_value(&value)?,
        })
    }

    fn attribute_value(&mut self, value: &Expr) -> Option<AttributeValue> {
        let found = self.c.attribute_value(value);
        match found {
            Some(AttributeValue::TypeOf(ty)) if self.c.is_open(ty) => {
                error!(self, 416, value.span, "An attribute argument cannot use type parameters")
            }
            None if !value.is_error() => error!(
                self,
                182, value.span, "An attribute argument must be a constant, a typeof expression or an array of these"
            ),
            _ => return found,
        };
        None
    }
}

fn is_attribute_type(c: &Compilation, ty: Type) -> bool {
    c.contains_error(ty) || c.is_attribute_parameter_type(ty)
}
