//! The checks of declarations that all languages share. What passes them can be loaded by a runtime.

mod attributes;
mod depth;
mod duplicates;
mod entry_point;
mod inheritance;
mod interfaces;
mod signatures;

pub(crate) use depth::{MAX_BASES, is_hierarchy_within_limit};
pub(crate) use entry_point::find_entry_point;
pub use interfaces::Slots;
use rayon::prelude::*;

use crate::{Compilation, Dialect, Member, MemberFlags, MemberId, MethodKind, Problem, Span, Type, TypeDefId};

/// Checks every type in source, and works out how each implements its interfaces.
pub(crate) fn check_declarations(c: &Compilation) {
    c.source_types().par_iter().for_each(|&def| {
        let checker = Checker { c, def, ty: c.self_type(def), dialect: c.dialect_of(def) };
        checker.check_duplicates();
        checker.check_bases();
        checker.check_signatures();
        checker.check_inheritance();
        c.symbols.entry(def).slots.get_or_init(|| checker.map_interfaces());
    });
    attributes::check_usage(c);
}

/// Checks one type.
struct Checker<'a> {
    c: &'a Compilation<'a>,
    def: TypeDefId,
    ty: Type,
    dialect: &'static Dialect,
}

impl Checker<'_> {
    fn report(&self, problem: Problem, span: Span, arguments: &[&str]) {
        self.c.report_all(self.c.problem(self.dialect, problem, span.or(self.c[self.def].span), arguments));
    }

    /// Reports a problem between the type and one of its bases.
    fn report_type(&self, problem: Problem, other: Type) {
        self.report(problem, self.c.bases(self.def).span_of(other), &[&self.show(self.ty), &self.show(other)]);
    }

    fn show(&self, ty: Type) -> String {
        self.c.display(ty, self.dialect)
    }

    fn show_member(&self, member: Member) -> String {
        self.c.display_member(member, self.dialect)
    }

    /// The members that the user wrote, without accessors and backing fields.
    fn written_members(&self) -> impl Iterator<Item = Member> {
        let is_written = |&id: &MemberId| {
            !self.is_accessor(id) && !self.c.header(id).flags.contains(MemberFlags::COMPILER_GENERATED)
        };
        self.c.members(self.def).iter().copied().filter(is_written).map(|id| Member::new(id, self.ty))
    }

    fn is_accessor(&self, member: MemberId) -> bool {
        matches!(member, MemberId::Method(id) if self.c[id].kind == MethodKind::Accessor)
    }

    /// Whether an error has been reported for a type in the member's signature.
    fn is_damaged(&self, member: Member) -> bool {
        self.c.params_of(member).iter().any(|param| self.c.contains_error(param.ty))
    }

    /// Whether an error has been reported for a base class, so that what is inherited is unknown.
    fn has_damaged_base(&self) -> bool {
        self.c.base_chain(self.ty).any(|base| self.c.contains_error(base) || self.c.missing_type(base).is_some())
    }
}
