//! Reading the attributes that change how code is bound.

use crate::tree::{ConvertKind, Expr, ExprKind};
use crate::{
    Attribute, AttributeOwner, AttributeValue, Case, Compilation, Constant, Member, MemberId, Method, Name, Param,
    Span, Type, TypeDefId, TypeKind,
};

const INTEROP_SERVICES: &str = "System.Runtime.InteropServices";
const OBSOLETE: &str = "ObsoleteAttribute";

impl Compilation<'_> {
    /// The attributes written on something in source, pseudo-attributes included.
    pub fn source_attributes(&self, owner: AttributeOwner) -> &[Attribute] {
        self.symbols.attributes.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// Where the attributes of a method's or an indexer's parameter are.
    fn param_owner(&self, member: Member, index: usize) -> Option<AttributeOwner> {
        let method = match member {
            Member::Method(method) => method.def,
            Member::Property(property) => self[property.def].getter.or(self[property.def].setter)?,
            Member::Field(_) | Member::Event(_) => return None,
        };
        Some(AttributeOwner::Param(method, index as u16))
    }

    /// Whether a parameter has a default value, or in source the `Optional` attribute.
    pub fn is_optional(&self, member: Member, index: usize) -> bool {
        let is_marked =
            |attribute: &Attribute| self.is_named(attribute.constructor.owner, INTEROP_SERVICES, "OptionalAttribute");
        self.params_of(member)[index].default.is_some()
            || self.param_owner(member, index).is_some_and(|owner| self.source_attributes(owner).iter().any(is_marked))
    }

    /// The argument for an omitted parameter, whose substituted type is `ty`, heeding the interop attributes.
    pub fn omitted_argument(&self, member: Member, index: usize, ty: Type, span: Span) -> Expr {
        let param = &self.params_of(member)[index];
        if param.default.is_some() && !param.lacks_value {
            return self.default_argument(param, ty, span);
        }
        let written = self
            .param_owner(member, index)
            .and_then(|owner| self.find_attributes(owner, INTEROP_SERVICES, "DefaultParameterValueAttribute").pop());
        let default = written
            .and_then(|attribute| Some(self.known_constant(attribute.arguments.first()?.as_constant()?.clone())));
        match self.members_named(TypeDefId::TYPE, self.name("Missing"), Case::Sensitive).next() {
            Some(MemberId::Field(missing)) if default.is_none() && ty == Type::OBJECT && !param.ref_kind.is_ref() => {
                self.field_access(None, self.self_field(missing), span)
            }
            _ => self.default_argument(&Param { default, ..param.clone() }, ty, span),
        }
    }

    /// The argument that a `Caller...` attribute asks for in place of a parameter's default, at a call in `caller`.
    pub fn caller_info(&self, member: Member, index: usize, caller: Name, span: Span) -> Option<Constant> {
        let owner = self.param_owner(member, index)?;
        let asks_for = |name| self.has_attribute(owner, "System.Runtime.CompilerServices", name);
        let source = (!span.is_none()).then(|| self.source(span.file))?;
        if asks_for("CallerLineNumberAttribute") {
            Some(Constant::I32(source.reported_place(span.start).1.line as i32))
        } else if asks_for("CallerFilePathAttribute") {
            Some(Constant::string(source.reported_place(span.start).0))
        } else {
            (caller != Name::EMPTY && asks_for("CallerMemberNameAttribute"))
                .then(|| Constant::string(self.text(caller)))
        }
    }

    /// The attributes of one class on something in source or in a reference.
    pub fn find_attributes(&self, owner: AttributeOwner, namespace: &str, name: &str) -> Vec<Attribute> {
        let source = self
            .source_attributes(owner)
            .iter()
            .filter(|attribute| self.is_named(attribute.constructor.owner, namespace, name));
        let mut found = self.import_attributes(owner, namespace, name);
        source.for_each(|attribute| found.push(attribute.clone()));
        found
    }

    pub fn has_attribute(&self, owner: AttributeOwner, namespace: &str, name: &str) -> bool {
        !self.find_attributes(owner, namespace, name).is_empty()
    }

    /// The symbols of a method's `Conditional` attributes. Unless there are none, calls need one of them defined.
    pub fn conditional_symbols(&self, method: Method) -> Vec<String> {
        if self[method.def].ret.ty != Type::VOID {
            return Vec::new();
        }
        let original = self.original_definition(Member::Method(method)).id();
        let attributes = self.find_attributes(original.into(), "System.Diagnostics", "ConditionalAttribute");
        attributes.iter().filter_map(|attribute| attribute.argument(0)?.as_string()).collect()
    }

    /// The message of an `Obsolete` attribute, and whether a use is an error, unless one of `users` is obsolete too.
    pub fn obsolete_to(
        &self,
        mut users: impl Iterator<Item = AttributeOwner>,
        used: AttributeOwner,
    ) -> Option<(Option<String>, bool)> {
        self.obsolete(used).filter(|_| users.all(|user| self.obsolete(user).is_none()))
    }

    fn obsolete(&self, owner: AttributeOwner) -> Option<(Option<String>, bool)> {
        // Types are named often, and finding the attributes of an imported one takes a search.
        if let AttributeOwner::Type(def) = owner
            && !self.is_source(def)
            && !self.symbols.entry(def).is_marked_obsolete.get_or_init(|| self.is_imported_type_marked(def, OBSOLETE))
        {
            return None;
        }
        let attribute = self.find_attributes(owner, "System", OBSOLETE).pop()?;
        Some((
            attribute.argument(0).and_then(Constant::as_string),
            attribute.argument(1) == Some(&Constant::Bool(true)),
        ))
    }

    /// An expression as an attribute argument, if it can be one.
    pub fn attribute_value(&self, expr: &Expr) -> Option<AttributeValue> {
        match &expr.kind {
            ExprKind::Constant(Constant::Decimal(_) | Constant::Date(_)) => None,
            ExprKind::Constant(value) => Some(AttributeValue::Constant(value.clone(), expr.ty)),
            ExprKind::Default if self.is_reference_type(expr.ty) => {
                Some(AttributeValue::Constant(Constant::Null, expr.ty))
            }
            ExprKind::TypeOf(ty) if !self.is_open(*ty) => Some(AttributeValue::TypeOf(*ty)),
            ExprKind::Convert { kind: ConvertKind::Box | ConvertKind::Retype, operand }
                if expr.ty == Type::OBJECT || expr.ty == operand.ty =>
            {
                self.attribute_value(operand)
            }
            ExprKind::NewArray { sizes, elements } if self.is_attribute_parameter_type(expr.ty) => {
                let element = self.element_type(expr.ty)?;
                let values =
                    elements.iter().map(|element| self.attribute_value(element)).collect::<Option<Vec<_>>>()?;
                let is_listed = sizes.first()?.as_constant()?.as_integer()? == values.len() as i128;
                is_listed.then_some(AttributeValue::Array(element, values))
            }
            _ => None,
        }
    }

    /// Whether an attribute blob can hold a value of this type (II.23.3).
    pub fn is_attribute_parameter_type(&self, ty: Type) -> bool {
        let scalar = if let TypeKind::Array(element, 1) = self.kind(ty) { element } else { ty };
        matches!(scalar, Type::OBJECT | Type::STRING | Type::TYPE)
            || (scalar != Type::DECIMAL && self.strip_enum(scalar).primitive_size().is_some())
    }
}

impl Attribute {
    /// A positional argument that is a constant.
    pub fn argument(&self, index: usize) -> Option<&Constant> {
        self.arguments.get(index)?.as_constant()
    }
}
