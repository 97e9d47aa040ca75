//! Names and signatures declared twice.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use crate::{
    Case, Container, GenericParamId, Member, MemberFlags, MemberId, MethodKind, Name, Problem, Span, TypeDefKind,
};

/// Operators that come in pairs, with their symbols.
const OPERATOR_PAIRS: [[(&str, &str); 2]; 4] = [
    [("op_Equality", "=="), ("op_Inequality", "!=")],
    [("op_LessThan", "<"), ("op_GreaterThan", ">")],
    [("op_LessThanOrEqual", "<="), ("op_GreaterThanOrEqual", ">=")],
    [("op_True", "true"), ("op_False", "false")],
];

impl Checker<'_> {
    pub(super) fn check_duplicates(&self) {
        let (c, def) = (self.c, &self.c[self.def]);
        let first =
            c.source_type(def.container, def.name, def.arity, self.dialect.case).filter(|&first| first != self.def);
        match def.container {
            Container::Namespace(namespace) => {
                let hides_namespace = def.arity == 0
                    && c.child_namespace(namespace, def.name, self.dialect.case)
                        .is_some_and(|id| c.has_source_types(id));
                if first.is_some() || hides_namespace {
                    let name = Some(c.namespace_name(namespace))
                        .filter(|name| !name.is_empty())
                        .unwrap_or("<global namespace>");
                    self.report_again(
                        Problem::DuplicateType,
                        def.span,
                        first.map(|first| c[first].span),
                        name,
                        def.name,
                    );
                }
            }
            Container::Type(outer) if first.is_some() => {
                self.report_again(
                    Problem::DuplicateMember,
                    def.span,
                    first.map(|first| c[first].span),
                    &c.full_name(outer),
                    def.name,
                );
            }
            Container::Type(outer) if c[outer].name == def.name => {
                self.report_type(Problem::MemberNamedAsType, self.ty)
            }
            Container::Type(_) => {}
        }
        self.check_generic_param_names(def.own_generic_params());
        // A member can clash only with its first namesake, or with an overload that has much the same signature.
        let mut overloads = FxHashMap::<_, Vec<_>>::default();
        let is_visible =
            |&id: &MemberId| !c.header(id).flags.contains(MemberFlags::COMPILER_GENERATED) || self.is_accessor(id);
        for id in c.members(self.def).iter().copied().filter(is_visible) {
            let (member, name) = (Member::new(id, self.ty), c.header(id).name);
            let first =
                c.members_named(self.def, name, self.dialect.case).find(is_visible).filter(|&first| first != id);
            match first {
                None => self.check_member(member, &[]),
                Some(first) => {
                    let earlier = overloads.entry((first, c.signature_hash(member))).or_insert_with(|| vec![first]);
                    self.check_member(member, earlier);
                    earlier.push(id);
                }
            }
        }
    }

    fn report_again(&self, problem: Problem, span: Span, first: Option<Span>, container: &str, name: Name) {
        let diagnostic =
            self.c.problem(self.dialect, problem, span.or(self.c[self.def].span), &[container, self.c.text(name)]);
        self.c.report_all(
            diagnostic.map(|diagnostic| diagnostic.with_label(first.unwrap_or(Span::NONE), "first declared here")),
        );
    }

    fn check_generic_param_names(&self, params: &[GenericParamId]) {
        let names: Vec<_> = params.iter().map(|&param| (self.c[param].name, self.c[param].span)).collect();
        self.check_distinct(&names, Problem::DuplicateTypeParam);
    }

    fn check_distinct(&self, names: &[(Name, Span)], problem: Problem) {
        if names.len() < 2 {
            return;
        }
        let mut seen = FxHashSet::default();
        for &(name, span) in names {
            if name != Name::EMPTY
                && !seen.insert(if self.dialect.case == Case::Sensitive { name } else { name.folded() })
            {
                self.report(problem, span, &[self.c.text(name)]);
            }
        }
    }

    fn check_member(&self, member: Member, earlier: &[MemberId]) {
        let (c, header) = (self.c, self.c.header(member.id()));
        let clash = earlier
            .iter()
            .map(|&id| Member::new(id, self.ty))
            .find_map(|other| Some((self.clash(other, member)?, c.header(other.id()).span)));
        let nested = c.source_type(Container::Type(self.def), header.name, 0, self.dialect.case);
        if let Some((problem, first)) = clash.or(nested.map(|nested| (Problem::DuplicateMember, c[nested].span))) {
            let name = if matches!(header.name, Name::CONSTRUCTOR | Name::TYPE_INITIALIZER) {
                c[self.def].name
            } else {
                header.name
            };
            self.report_again(problem, header.span, Some(first), &self.show(self.ty), name);
        }
        if self.is_accessor(member.id()) {
            return;
        }
        if header.name == c[self.def].name
            && matches!(c[self.def].kind, TypeDefKind::Class | TypeDefKind::Struct)
            && !header.flags.contains(MemberFlags::DEFAULT)
        {
            self.report(Problem::MemberNamedAsType, header.span, &["", c.text(header.name)]);
        }
        if c[self.def].kind != TypeDefKind::Delegate || c.text(header.name) == "Invoke" {
            let params: Vec<_> = c.params_of(member).iter().map(|param| (param.name, param.span)).collect();
            self.check_distinct(&params, Problem::DuplicateParam);
        }
        self.check_generic_param_names(c.generic_params_of(member));
        self.check_operator_pair(member);
        if c.text(header.name) == "op_Implicit" {
            let mut explicit = c.declared_like(self.ty, c.name("op_Explicit"), member, self.dialect.case);
            if let Some(other) = explicit.find(|&other| c.member_type(other) == c.member_type(member)) {
                self.report(
                    Problem::DuplicateConversion,
                    header.span.max(c.header(other.id()).span),
                    &[&self.show(self.ty)],
                );
            }
        }
    }

    /// How two members of one name conflict, if they do.
    fn clash(&self, first: Member, second: Member) -> Option<Problem> {
        let c = self.c;
        let accessors = [first, second].map(|member| self.is_accessor(member.id()));
        let problem = match (first, second) {
            (Member::Method(a), Member::Method(b)) => match c[b.def].kind {
                // The properties or events themselves are reported.
                _ if accessors == [true; 2] => return None,
                _ if accessors.contains(&true) => Problem::ReservedSignature,
                MethodKind::Operator if matches!(c.text(c[b.def].name), "op_Implicit" | "op_Explicit") => {
                    (c.return_type(a) == c.return_type(b)).then_some(Problem::DuplicateConversion)?
                }
                _ if c[a.def].params.iter().zip(&c[b.def].params).any(|(x, y)| x.ref_kind != y.ref_kind) => {
                    Problem::DuplicateByRefKind
                }
                _ => Problem::DuplicateSignature,
            },
            (Member::Property(_), Member::Property(_)) if c.params_of(second).is_empty() => Problem::DuplicateMember,
            (Member::Property(_), Member::Property(_)) => Problem::DuplicateSignature,
            _ => return Some(Problem::DuplicateMember),
        };
        (c.same_signature(first, second) && !self.is_damaged(second)).then_some(problem)
    }

    fn check_operator_pair(&self, member: Member) {
        let c = self.c;
        let MemberId::Method(id) = member.id() else { return };
        let mut pairs = OPERATOR_PAIRS.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        if c[id].kind == MethodKind::Operator
            && let Some((_, (name, symbol))) = pairs.find(|((name, _), _)| *name == c.text(c[id].name))
            && c.declared_like(self.ty, c.name(name), member, self.dialect.case).next().is_none()
        {
            self.report(Problem::OperatorNeedsPair, c[id].span, &[&self.show_member(member), symbol]);
        }
    }
}
