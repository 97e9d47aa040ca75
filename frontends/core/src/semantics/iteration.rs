//! What can be enumerated, and what an iterator yields.

use crate::tree::{Arguments, Expr, Iteration, Variables};
use crate::{Access, Case, Compilation, LookupOptions, Member, Method, Property, Type, TypeDefId};

/// The members with which `foreach` walks a collection.
#[derive(Clone, Copy, Debug)]
pub struct Enumeration {
    pub get_enumerator: Method,
    pub move_next: Method,
    pub current: Property,
    pub element: Type,
}

impl Compilation<'_> {
    /// How a `ForEach` goes through an array, a string or whatever can be enumerated, and the type of the elements.
    pub fn iteration(
        &self,
        variables: &mut Variables,
        collection: Expr,
        within: Option<TypeDefId>,
        case: Case,
    ) -> Option<(Iteration, Type)> {
        let (ty, span) = (collection.ty, collection.span);
        let indexed = if collection.is_error() { Some(Type::ERROR) } else { self.element_type(ty) };
        if let Some(element) = indexed.or((ty == Type::STRING).then_some(Type::CHAR)) {
            return Some((Iteration::Indexed(collection), element));
        }
        let Enumeration { get_enumerator, move_next, current, element } = self.enumeration(ty, within, case)?;
        let start = self.call(Some(collection), get_enumerator, Vec::new(), span);
        let enumerator = variables.temporary(start.ty);
        let object = || Some(variables.expr(enumerator, span));
        let move_next = self.call(object(), move_next, Vec::new(), span);
        let current = Box::new(self.property_access(object(), current, Arguments::default(), span));
        Some((Iteration::Enumerator { enumerator, start, move_next, current }, element))
    }

    /// How to enumerate a type: by the `GetEnumerator` pattern, else `IEnumerable<T>`, else `IEnumerable`.
    pub fn enumeration(&self, ty: Type, within: Option<TypeDefId>, case: Case) -> Option<Enumeration> {
        let options = LookupOptions::new(case, within);
        let interfaces = || {
            [TypeDefId::IENUMERABLE_T, TypeDefId::IENUMERABLE].into_iter().filter_map(|def| self.find_ancestor(ty, def))
        };
        let get_enumerator = |owner| self.pattern_member(owner, "GetEnumerator", &options)?.as_method();
        let get_enumerator = get_enumerator(ty).or_else(|| interfaces().find_map(get_enumerator))?;
        let enumerator = self.return_type(get_enumerator);
        let move_next = self.pattern_member(enumerator, "MoveNext", &options)?.as_method()?;
        let current = self.pattern_member(enumerator, "Current", &options)?.as_property()?;
        let is_usable = self.return_type(move_next) == Type::BOOL && self.accessors(current).0.is_some();
        is_usable.then(|| Enumeration { get_enumerator, move_next, current, element: self.property_type(current) })
    }

    /// The one public instance member of that name that takes no arguments.
    fn pattern_member(&self, ty: Type, name: &str, options: &LookupOptions) -> Option<Member> {
        let mut members = self.lookup_members(ty, self.name(name), options).members;
        members.retain(|&member| self.params_of(member).is_empty() && self.generic_params_of(member).is_empty());
        let [member] = members[..] else { return None };
        let header = self.header(member.id());
        (header.access == Access::Public && !header.flags.is_static()).then_some(member)
    }

    /// What an iterator with this return type yields.
    pub fn iterator_element(&self, return_type: Type) -> Option<Type> {
        match self.def_of(return_type)? {
            TypeDefId::IENUMERABLE | TypeDefId::IENUMERATOR => Some(Type::OBJECT),
            TypeDefId::IENUMERABLE_T | TypeDefId::IENUMERATOR_T => self.type_args(return_type).first().copied(),
            _ => None,
        }
    }
}
