//! Taking objects apart, and whether some value escapes all the patterns of a match.

use crate::*;

/// The values that a pattern matches.
#[derive(Clone)]
pub enum Shape {
    Any,
    /// Those of one form, whose parts have these shapes. Parts that are left out may be anything.
    Only(Form, Vec<Shape>),
    /// Too few to matter, such as one number.
    Few,
}

/// One of the ways in which a value of some type can be made.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Class(Type),
    Bool(bool),
}

impl Compilation<'_> {
    /// The cases of a union: the classes beside an abstract class that no other assembly can extend.
    pub fn union_cases(&self, ty: Type) -> Vec<TypeDefId> {
        let is_internal = |constructor: &Method| self[constructor.def].access == Access::Internal;
        let is_closed = self.is_class(ty) && self.is_abstract(ty) && self.constructors(ty).iter().all(is_internal);
        let Some(union) = self.def_of(ty).filter(|_| is_closed) else { return Vec::new() };
        let base_of = |def| self.def_of(self.bases(def).class?);
        let is_case = |&def: &TypeDefId| self[def].arity == self[union].arity && base_of(def) == Some(union);
        self.types_in(self[union].container).into_iter().filter(is_case).collect()
    }

    /// The public fields or properties that are named after the parameters of a class's only constructor.
    pub fn positional_parts(&self, class: Type) -> Vec<Member> {
        let [constructor] = self.constructors(class)[..] else { return Vec::new() };
        let is_public_getter =
            |getter: Method| self[getter.def].access == Access::Public && self[getter.def].params.is_empty();
        let is_readable = |member: &Member| match *member {
            _ if self.header(member.id()).flags.is_static() => false,
            Member::Property(property) => self.accessors(property).0.is_some_and(is_public_getter),
            other => other.as_field().is_some(),
        };
        let part = |param: &Param| {
            let members = self.lookup_members(class, param.name, &LookupOptions::new(Case::Insensitive, None)).members;
            members.into_iter().filter(is_readable).min_by_key(|member| self.header(member.id()).name != param.name)
        };
        self[constructor.def].params.iter().map_while(part).collect()
    }

    /// A value that none of the shapes matches, written as a pattern such as `Node(Leaf, _)`.
    pub fn unmatched(&self, ty: Type, shapes: Vec<Shape>) -> Option<String> {
        let rows: Vec<_> = shapes.into_iter().map(|shape| vec![shape]).collect();
        self.unmatched_row(&[ty], &rows)?.pop()
    }

    /// Splits the first column by its forms, and goes on with the rows that can match each.
    fn unmatched_row(&self, types: &[Type], rows: &[Vec<Shape>]) -> Option<Vec<String>> {
        if rows.iter().any(|row| row.iter().all(|shape| matches!(shape, Shape::Any))) {
            return None;
        }
        let Some((&ty, rest)) = types.split_first() else { return Some(Vec::new()) };
        let forms = self.forms(ty);
        let is_split = rows.iter().any(|row| matches!(&row[0], Shape::Only(form, _) if forms.contains(form)));
        forms.iter().take(if is_split { forms.len() } else { 1 }).find_map(|&form| {
            let (name, parts) = if is_split { self.describe_form(form) } else { ("_".into(), Vec::new()) };
            let expand = |row: &Vec<Shape>| {
                let mut inner = match &row[0] {
                    Shape::Any => Vec::new(),
                    Shape::Only(own, inner) if *own == form => inner.clone(),
                    _ => return None,
                };
                inner.resize(parts.len(), Shape::Any);
                Some([&inner, &row[1..]].concat())
            };
            let rows: Vec<_> = rows.iter().filter_map(expand).collect();
            let mut missing = self.unmatched_row(&[&parts, rest].concat(), &rows)?;
            let inner: Vec<_> = missing.drain(..parts.len()).collect();
            missing.insert(0, if inner.is_empty() { name } else { format!("{name}({})", inner.join(", ")) });
            Some(missing)
        })
    }

    fn forms(&self, ty: Type) -> Vec<Form> {
        match self.union_cases(ty) {
            _ if ty == Type::BOOL => vec![Form::Bool(true), Form::Bool(false)],
            cases if cases.is_empty() => vec![Form::Class(ty)],
            cases => cases.into_iter().map(|case| Form::Class(self.named(case, self.type_args(ty)))).collect(),
        }
    }

    /// Its name, which a tuple lacks, and the types of its parts.
    fn describe_form(&self, form: Form) -> (String, Vec<Type>) {
        match form {
            Form::Bool(value) => (value.to_string(), Vec::new()),
            Form::Class(class) => {
                let def = self.def_of(class).filter(|_| !self.is_named(class, "System", "Tuple"));
                let parts = self.positional_parts(class).into_iter().map(|part| self.member_type(part));
                (def.map_or("", |def| self.text(self[def].name)).into(), parts.collect())
            }
        }
    }
}
