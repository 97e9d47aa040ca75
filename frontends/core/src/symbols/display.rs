//! Symbols as text, for messages and metadata.

use super::namespaces::qualify;
use super::*;
use crate::Dialect;

impl Compilation<'_> {
    /// The dotted name, without type parameters.
    pub fn full_name(&self, def: TypeDefId) -> String {
        let name = self.text(self[def].name);
        match self[def].container {
            Container::Namespace(namespace) => qualify(self.namespace_name(namespace), name),
            Container::Type(outer) => qualify(&self.full_name(outer), name),
        }
    }

    /// The name in the TypeDef table, such as ``List`1``.
    pub fn metadata_name(&self, def: TypeDefId) -> String {
        match (self.imported_name(def), self[def].arity) {
            (Some(name), _) => name.to_owned(),
            (None, 0) => self.text(self[def].name).to_owned(),
            (None, arity) => format!("{}`{arity}", self.text(self[def].name)),
        }
    }

    /// A type as the language writes it, without its namespace.
    pub fn display(&self, ty: Type, dialect: &Dialect) -> String {
        if let Some(keyword) = (dialect.keyword)(ty) {
            return keyword.to_owned();
        }
        if self.is_too_large(ty) {
            return "<a very large type>".to_owned();
        }
        if let Some(underlying) = self.nullable_underlying(ty) {
            return self.display(underlying, dialect) + "?";
        }
        match self.kind(ty) {
            TypeKind::Named(def, arguments) => self.display_named(def, self.types(arguments), dialect),
            TypeKind::Array(..) => {
                // The outermost array's brackets come first.
                let ([open, close], mut ranks, mut element) = (dialect.array_brackets, String::new(), ty);
                while let TypeKind::Array(inner, rank) = self.kind(element) {
                    ranks += &format!("{open}{}{close}", ",".repeat(usize::from(rank).saturating_sub(1)));
                    element = inner;
                }
                self.display(element, dialect) + &ranks
            }
            TypeKind::Pointer(pointee) => self.display(pointee, dialect) + "*",
            TypeKind::Param(param) => self.text(self[param].name).to_owned(),
            TypeKind::Null => "<null>".to_owned(),
            TypeKind::Error => "?".to_owned(),
        }
    }

    fn display_named(&self, def: TypeDefId, arguments: &[Type], dialect: &Dialect) -> String {
        if self[def].origin == Origin::Synthesized {
            return "<anonymous type>".to_owned();
        }
        let (outer_arguments, own) = arguments.split_at(arguments.len().saturating_sub(self[def].arity.into()));
        let outer = self[def].enclosing().map(|outer| self.display_named(outer, outer_arguments, dialect));
        qualify(&outer.unwrap_or_default(), self.text(self[def].name)) + &self.display_arguments(own, dialect)
    }

    fn display_arguments(&self, arguments: &[Type], dialect: &Dialect) -> String {
        let [open, close] = dialect.type_argument_brackets;
        let arguments: Vec<_> = arguments.iter().map(|&ty| self.display(ty, dialect)).collect();
        if arguments.is_empty() { String::new() } else { format!("{open}{}{close}", arguments.join(", ")) }
    }

    /// A member with its type and parameters, such as `List<int>.Add(int)`.
    pub fn display_member(&self, member: Member, dialect: &Dialect) -> String {
        let header = self.header(member.id());
        let is_constructor = matches!(header.name, Name::CONSTRUCTOR | Name::TYPE_INITIALIZER);
        let name = self.text(if is_constructor { self[header.owner].name } else { header.name });
        let name = qualify(&self.display(member.owner(), dialect), name);
        let params = self.params_of(member).iter().enumerate().map(|(index, param)| {
            let modifier = match (param.ref_kind, dialect.case) {
                (RefKind::Value, _) => "",
                (_, Case::Insensitive) => "ByRef ",
                (RefKind::Ref, _) => "ref ",
                (RefKind::Out, _) => "out ",
            };
            format!("{modifier}{}", self.display(self.member_param_type(member, index), dialect))
        });
        let params = params.collect::<Vec<_>>().join(", ");
        match member {
            Member::Method(method) => {
                let declared = self.param_type_list(&self[method.def].generic_params);
                let arguments = if method.type_args.is_empty() { &declared } else { self.types(method.type_args) };
                format!("{name}{}({params})", self.display_arguments(arguments, dialect))
            }
            _ if params.is_empty() => name,
            _ => format!("{name}{}{params}{}", dialect.array_brackets[0], dialect.array_brackets[1]),
        }
    }
}
