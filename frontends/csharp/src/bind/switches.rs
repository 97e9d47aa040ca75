//! `switch` and `goto case`.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, StmtKind as Statement};
use rustc_hash::{FxHashMap, FxHashSet};

use super::operand::Operand;
use super::{Binder, Region};

/// A case's value; `None` is `default`.
type CaseValue = Option<Constant>;

/// What is known of the innermost `switch` so far.
pub struct CaseLabels {
    governing: Type,
    declared: FxHashSet<CaseValue>,
    /// The label that each `goto case` jumps to, which is placed once all sections are known.
    wanted: FxHashMap<CaseValue, (LabelId, Span)>,
}

const GOVERNING: [Type; 10] =
    [Type::I8, Type::U8, Type::I16, Type::U16, Type::I32, Type::U32, Type::I64, Type::U64, Type::CHAR, Type::STRING];

impl<'a> Binder<'a> {
    pub(super) fn switch(&mut self, value: ast::Expr<'a>, items: &[ast::Stmt<'a>], span: Span) -> Stmt {
        let value = self.governing_value(value);
        let break_label = self.variables.label();
        self.scopes.enter();
        self.predeclare(items);
        self.function.switches.push(CaseLabels {
            governing: value.ty,
            declared: FxHashSet::default(),
            wanted: FxHashMap::default(),
        });
        let is_case = |item: &ast::Stmt| matches!(item.kind, Statement::Case(_));
        let region = Region { break_label: Some(break_label), ..self.function.region };
        let chunks = items.chunk_by(|previous, next| is_case(previous) || !is_case(next));
        let mut sections: Vec<_> =
            self.with_region(region, |binder| chunks.map(|chunk| binder.section(chunk)).collect());
        let mut wanted = self.function.switches.pop().map(|labels| labels.wanted).unwrap_or_default();
        for section in sections.iter_mut().filter(|_| !wanted.is_empty()).collect::<Vec<_>>() {
            for case in section.cases.iter().cloned().map(Some).chain(section.is_default.then_some(None)) {
                if let Some((label, _)) = wanted.remove(&case) {
                    section.statements.insert(0, Stmt::hidden(StmtKind::Label(label)));
                }
            }
        }
        for (_, span) in wanted.into_values() {
            error!(self, 159, span, "No such label within the scope of the goto statement");
        }
        self.close_scope(Stmt::new(StmtKind::Switch(Box::new(Switch { value, sections, break_label })), span))
    }

    fn governing_value(&mut self, syntax: ast::Expr<'a>) -> Expr {
        let (c, value) = (self.c, self.value(syntax));
        let bare = c.strip_enum(c.strip_nullable(value.ty));
        if value.is_error() || bare == Type::BOOL || GOVERNING.contains(&bare) {
            return value;
        }
        let results = c.operators(bare, "op_Implicit").into_iter().map(|method| c.return_type(method));
        match results.filter(|&ty| GOVERNING.contains(&c.strip_nullable(ty))).collect::<Vec<_>>()[..] {
            [ty] if self.converts_type(value.ty, ty) => self.convert(value.into(), ty),
            [ty] if c.is_value_type(ty) && !c.is_nullable(ty) => self.convert(value.into(), c.nullable(ty)),
            _ => error!(
                self,
                151,
                syntax.span,
                "A switch expression must be a bool, char, string, integral, enum or corresponding nullable type"
            ),
        }
    }

    /// `items` are case labels and then statements.
    fn section(&mut self, items: &[ast::Stmt<'a>]) -> SwitchSection {
        let (label, span) = (self.variables.label(), self.span(items[0].span));
        let mut section = SwitchSection { cases: Vec::new(), is_default: false, label, statements: Vec::new(), span };
        let mut rest = items;
        while let Some((&&ast::Statement { kind: Statement::Case(value), span }, following)) = rest.split_first() {
            (rest, section.span) = (following, self.span(span));
            let Some(case) = self.case_value(value, Self::convert) else { continue };
            if self.function.switches.last_mut().is_some_and(|labels| !labels.declared.insert(case.clone())) {
                error!(self, 152, span, "The switch statement contains multiple cases with this label value");
            } else {
                section.is_default |= case.is_none();
                section.cases.extend(case);
            }
        }
        if rest.len() == items.len() {
            error!(self, 1513, span, "A 'case' or 'default' label is expected");
        }
        section.statements = self.block_items(rest);
        section
    }

    /// `None` after an error.
    fn case_value(
        &mut self,
        syntax: Option<ast::Expr<'a>>,
        convert: impl FnOnce(&mut Self, Operand<'a>, Type) -> Expr,
    ) -> Option<CaseValue> {
        let Some(syntax) = syntax else { return Some(None) };
        let governing = self.function.switches.last()?.governing;
        let operand = self.operand(syntax);
        if operand.is_null() && self.c.is_nullable(governing) {
            return Some(Some(Constant::Null));
        }
        let value = convert(self, operand, self.c.strip_nullable(governing));
        self.require_constant(value).map(Some)
    }

    pub(super) fn goto_case(&mut self, value: Option<ast::Expr<'a>>, span: Span) -> StmtKind {
        if self.function.switches.is_empty() {
            return StmtKind::Expr(error!(self, 153, span, "A goto case is only valid inside a switch statement"));
        }
        match (
            self.case_value(value, |binder, operand, ty| binder.cast(operand, ty, span)),
            self.function.switches.last_mut(),
        ) {
            (Some(case), Some(labels)) => {
                StmtKind::Goto(labels.wanted.entry(case).or_insert_with(|| (self.variables.label(), span)).0)
            }
            _ => StmtKind::Expr(Expr::error(span)),
        }
    }
}
