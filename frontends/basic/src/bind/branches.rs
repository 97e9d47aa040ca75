//! `If`, `Select Case`, `Try`, and the jumps out of and between blocks.

use std::ops::Range;

use ferrule_basic_syntax::ast::{self, BinaryOp, BlockKind, CaseClause};
use ferrule_core::tree::{self, Catch, Expr, LabelId, Stmt, StmtKind, Switch, SwitchSection, Try};
use ferrule_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Binder;

/// A block that `GoTo` cannot enter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Try { has_finally: bool },
    Catch,
    Finally,
    For,
    Using,
    SyncLock,
    With,
}

/// Where the jumps of one function can go.
#[derive(Default)]
pub(super) struct Jumps {
    /// The enclosing statements that `Exit` or `Continue` can name, with their labels.
    exits: Vec<(BlockKind, LabelId, Option<LabelId>)>,
    /// The enclosing regions, each with a number of its own.
    regions: Vec<(Region, u32)>,
    region_count: u32,
    labels: FxHashMap<Name, Label>,
    gotos: Vec<(Name, Span, Place)>,
    /// How many labels and jumps have been bound.
    count: u32,
    /// The labels and jumps inside each scope whose variables a lambda captures.
    capturing_scopes: Vec<Range<u32>>,
}

struct Label {
    id: LabelId,
    place: Option<Place>,
}

/// Where a label or jump stands.
struct Place {
    number: u32,
    regions: Vec<(Region, u32)>,
}

impl Jumps {
    fn here(&mut self) -> Place {
        self.count += 1;
        Place { number: self.count - 1, regions: self.regions.clone() }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn close_capturing_scope(&mut self, first: u32) {
        self.capturing_scopes.extend((first < self.count).then_some(first..self.count));
    }

    pub fn is_in_loop(&self) -> bool {
        self.exits.iter().any(|exit| exit.2.is_some())
    }

    pub fn has_finally(&self) -> bool {
        self.regions.iter().any(|region| region.0 == Region::Try { has_finally: true })
    }

    pub fn is_in_catch(&self) -> bool {
        self.regions
            .iter()
            .rev()
            .map(|region| region.0)
            .find(|region| matches!(region, Region::Catch | Region::Finally))
            == Some(Region::Catch)
    }

    /// The keyword of an enclosing block that an iterator cannot be suspended in.
    pub fn handler(&self) -> Option<&'static str> {
        self.regions.iter().find_map(|region| match region.0 {
            Region::Catch => Some("Catch"),
            Region::Finally => Some("Finally"),
            Region::SyncLock => Some("SyncLock"),
            _ => None,
        })
    }
}

impl Binder<'_> {
    pub(super) fn in_region<T>(&mut self, region: Region, bind: impl FnOnce(&mut Self) -> T) -> T {
        let jumps = &mut self.frame.jumps;
        jumps.region_count += 1;
        jumps.regions.push((region, jumps.region_count));
        let result = bind(self);
        self.frame.jumps.regions.pop();
        result
    }

    pub(super) fn exitable<T>(
        &mut self,
        kind: BlockKind,
        exit: LabelId,
        next: Option<LabelId>,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.frame.jumps.exits.push((kind, exit, next));
        let result = bind(self);
        self.frame.jumps.exits.pop();
        result
    }

    pub(super) fn exit(&mut self, kind: BlockKind, span: Span) -> Stmt {
        if let Some(&(_, label, _)) = self.frame.jumps.exits.iter().rfind(|exit| exit.0 == kind) {
            return Stmt::new(StmtKind::Goto(label), span);
        }
        let number = match (kind, self.frame.block) {
            (_, Some(own)) if own == kind => return self.exit_function(span),
            (BlockKind::Property, Some(BlockKind::Get | BlockKind::Set)) => return self.exit_function(span),
            (BlockKind::Sub, _) => 30065,
            (BlockKind::Property, _) => 30066,
            (BlockKind::Function, _) => 30067,
            (BlockKind::Do, _) => 30089,
            (BlockKind::For, _) => 30096,
            (BlockKind::While, _) => 30097,
            (BlockKind::Select, _) => 30099,
            _ => 30393,
        };
        self.fail(number, span, format!("'Exit {kind:?}' can stand only inside '{kind:?}'")).into_stmt()
    }

    pub(super) fn continue_loop(&mut self, kind: BlockKind, span: Span) -> Stmt {
        let number = match (self.frame.jumps.exits.iter().rfind(|exit| exit.0 == kind), kind) {
            (Some(&(_, _, Some(label))), _) => return Stmt::new(StmtKind::Goto(label), span),
            (_, BlockKind::Do) => 30782,
            (_, BlockKind::For) => 30783,
            _ => 30784,
        };
        self.fail(number, span, format!("'Continue {kind:?}' can stand only inside '{kind:?}'")).into_stmt()
    }

    fn named_label(&mut self, name: ast::Span) -> (Name, &mut Label) {
        let name = self.c.name(name.text(self.file.source)).folded();
        (name, self.frame.jumps.labels.entry(name).or_insert_with(|| Label { id: self.variables.label(), place: None }))
    }

    pub(super) fn label(&mut self, name: ast::Span) -> Stmt {
        let place = self.frame.jumps.here();
        let (_, label) = self.named_label(name);
        match label.place.replace(place) {
            None => Stmt::hidden(StmtKind::Label(label.id)),
            Some(_) => self.fail(30094, self.at(name), "this label is already defined").into_stmt(),
        }
    }

    pub(super) fn goto(&mut self, name: ast::Span, span: Span) -> Stmt {
        let (name, &mut Label { id, .. }) = self.named_label(name);
        let place = self.frame.jumps.here();
        self.frame.jumps.gotos.push((name, span, place));
        Stmt::new(StmtKind::Goto(id), span)
    }

    /// Checks, at the end of a function, that each `GoTo` has a label and enters no region.
    pub(super) fn check_jumps(&mut self) {
        for (name, span, from) in std::mem::take(&mut self.frame.jumps.gotos) {
            let Some(to) = &self.frame.jumps.labels[&name].place else {
                self.error(30132, span, format!("the label '{}' is not defined", self.c.text(name)));
                continue;
            };
            let enters = |scope: &Range<u32>| scope.contains(&to.number) && !scope.contains(&from.number);
            let (number, block) =
                match to.regions.iter().find(|region| !from.regions.contains(region)).map(|region| region.0) {
                    None if self.frame.jumps.capturing_scopes.iter().any(enters) => {
                        (36597, "a block whose variables a lambda uses")
                    }
                    None => continue,
                    Some(Region::For) => (30757, "'For'"),
                    Some(Region::Using) => (36009, "'Using'"),
                    Some(Region::SyncLock) => (30755, "'SyncLock'"),
                    Some(Region::With) => (30756, "'With'"),
                    Some(_) => (30754, "'Try'"),
                };
            self.error(number, span, format!("'GoTo' cannot jump into {block}"));
        }
    }

    pub(super) fn if_statement(&mut self, branches: &[ast::Branch], otherwise: Option<&[ast::Stmt]>) -> Stmt {
        let branches =
            branches.iter().map(|branch| (self.condition(&branch.condition), self.block(&branch.body))).collect();
        let otherwise = otherwise.map(|block| self.block(block));
        self.chain(branches, otherwise)
    }

    /// Runs the first branch whose condition holds. A long chain stays flat, as later passes recurse over nesting.
    fn chain(&mut self, mut branches: Vec<(Expr, Stmt)>, otherwise: Option<Stmt>) -> Stmt {
        let test = |condition: Expr, then, otherwise: Option<Stmt>| {
            let span = condition.span;
            Stmt::new(StmtKind::If { condition, then: Box::new(then), otherwise: otherwise.map(Box::new) }, span)
        };
        let Some((condition, then)) = branches.pop() else { return otherwise.unwrap_or_else(Stmt::empty) };
        let last = test(condition, then, otherwise);
        if branches.is_empty() {
            return last;
        }
        let end = self.variables.label();
        let leave_after = |then| Stmt::block(Vec::new(), vec![then, Stmt::hidden(StmtKind::Goto(end))], Span::NONE);
        let earlier = branches.into_iter().map(|(condition, then)| test(condition, leave_after(then), None));
        Stmt::block(Vec::new(), earlier.chain([last, Stmt::hidden(StmtKind::Label(end))]).collect(), Span::NONE)
    }

    pub(super) fn select(&mut self, value: &ast::Expr, cases: &[ast::Case], span: Span) -> Stmt {
        let value = self.value(value);
        let value = self.typed(value);
        let (mut store, selector) = self.store(value);
        store.span = span;
        let end = self.variables.label();
        let (mut branches, mut otherwise) = (Vec::new(), None);
        // Each case's constants, for as long as a jump table can decide.
        let mut table = self.suits_jump_table(selector.ty).then(Vec::new);
        for case in cases {
            let (tests, constants): (Vec<_>, Vec<_>) =
                case.clauses.iter().map(|clause| self.case_test(&selector, clause)).unzip();
            let body = self.exitable(BlockKind::Select, end, None, |binder| binder.block(&case.body));
            match any(tests) {
                Some(condition) => branches.push((condition, body)),
                None => otherwise = Some(body),
            }
            table = table.zip(constants.into_iter().collect::<Option<Vec<_>>>()).map(|(mut table, constants)| {
                table.push(constants);
                table
            });
        }
        let statements = match table {
            Some(table) => vec![
                store,
                self.jump_table(selector, table, branches.into_iter().map(|branch| branch.1).chain(otherwise), end),
            ],
            None => vec![store, self.chain(branches, otherwise), Stmt::hidden(StmtKind::Label(end))],
        };
        Stmt::block(Vec::new(), statements, Span::NONE)
    }

    fn suits_jump_table(&self, ty: Type) -> bool {
        self.c.strip_enum(ty).is_integer() || ty == Type::CHAR || ty == Type::STRING && !self.file.options.compare_text
    }

    /// The test of one clause, and the constant of the selector's type that it alone matches, if there is one.
    fn case_test(&mut self, selector: &Expr, clause: &CaseClause) -> (Expr, Option<Constant>) {
        let mut compare = |op, syntax: &ast::Expr| {
            let (mut value, span) = (self.value(syntax), self.at(syntax.span));
            let ty = self.c.strip_enum(selector.ty);
            // Against a selector of an intrinsic type, the value is converted to that type.
            if super::classify::is_intrinsic(ty)
                && (super::classify::is_intrinsic(self.c.strip_enum(value.ty)) || value.ty == Type::NULL)
            {
                value = self.convert(value, ty);
            }
            let constant = value.as_constant().filter(|_| op == BinaryOp::Equal && value.ty == ty).cloned();
            let test = self.binary(op, Expr { span, ..selector.clone() }, value, span);
            (
                self.truth(test),
                constant.filter(|constant| *constant != Constant::Null && *constant != Constant::string("")),
            )
        };
        match clause {
            CaseClause::Compare(op, value) => compare(*op, value),
            CaseClause::Range(low, high) => {
                let (low, high) = (compare(BinaryOp::GreaterOrEqual, low).0, compare(BinaryOp::LessOrEqual, high).0);
                let span = low.span;
                (Expr::binary(tree::BinaryOp::AndAlso, low, high, Type::BOOL, span), None)
            }
        }
    }

    fn jump_table(
        &mut self,
        value: Expr,
        table: Vec<Vec<Constant>>,
        bodies: impl Iterator<Item = Stmt>,
        end: LabelId,
    ) -> Stmt {
        let mut seen = FxHashSet::default();
        let section = |(mut cases, body): (Vec<Constant>, Stmt)| {
            let is_default = cases.is_empty();
            cases.retain(|constant| seen.insert(constant.clone()));
            let statements = vec![body, Stmt::hidden(StmtKind::Goto(end))];
            SwitchSection { cases, is_default, label: self.variables.label(), statements, span: Span::NONE }
        };
        let sections = table.into_iter().zip(bodies).map(section).collect();
        Stmt::hidden(StmtKind::Switch(Box::new(Switch { value, sections, break_label: end })))
    }

    pub(super) fn try_statement(
        &mut self,
        body: &[ast::Stmt],
        catches: &[ast::Catch],
        finally: Option<&[ast::Stmt]>,
    ) -> Stmt {
        let end = self.variables.label();
        let statement = self.exitable(BlockKind::Try, end, None, |binder| {
            // A catch block counts as inside its `Try`, since it may jump back there.
            let (body, catches): (_, Vec<_>) =
                binder.in_region(Region::Try { has_finally: finally.is_some() }, |binder| {
                    let body = binder.block(body);
                    (
                        body,
                        catches
                            .iter()
                            .map(|catch| binder.in_region(Region::Catch, |binder| binder.catch(catch)))
                            .collect(),
                    )
                });
            binder.check_catches(&catches);
            Try {
                body,
                catches,
                finally: finally.map(|block| binder.in_region(Region::Finally, |binder| binder.block(block))),
            }
        });
        let statements = vec![Stmt::hidden(StmtKind::Try(Box::new(statement))), Stmt::hidden(StmtKind::Label(end))];
        Stmt::block(Vec::new(), statements, Span::NONE)
    }

    fn catch(&mut self, syntax: &ast::Catch) -> Catch {
        let span = self.at(syntax.span);
        let (catch, locals, _) = self.in_scope(|binder| {
            let (variable, copy) = binder.catch_variable(syntax);
            let ty = variable.map_or(Type::EXCEPTION, |variable| binder.variables[variable].ty);
            if ty != Type::ERROR && !binder.c.is_subtype(ty, Type::EXCEPTION) {
                binder.error(30392, span, format!("'{}' is not an exception, so it cannot be caught", binder.show(ty)));
            }
            let (filter, body) =
                match (syntax.filter.as_ref().map(|filter| binder.condition(filter)), binder.block(&syntax.body)) {
                    (Some(filter), body) => (Some(Expr::sequence(Vec::from_iter(copy), filter)), body),
                    (None, body) => {
                        (None, Stmt::block(Vec::new(), copy.into_iter().chain([body]).collect(), Span::NONE))
                    }
                };
            Catch { ty, locals: Vec::new(), variable, filter, body, span }
        });
        Catch { locals, ..catch }
    }

    /// The local that receives the exception, and the statement that copies it to an existing variable.
    fn catch_variable(&mut self, syntax: &ast::Catch) -> (Option<tree::LocalId>, Option<Stmt>) {
        let Some(name) = syntax.name else { return (None, None) };
        if let Some(written) = &syntax.ty {
            let ty = self.resolve_type(written);
            return (Some(self.declare_variable(name, ty)), None);
        }
        let meaning = self.simple_name(&ast::Segment { name, type_arguments: Box::default() }, false);
        let (target, span) = (self.place_of(meaning), self.at(name.span));
        if !matches!(target.kind, tree::ExprKind::Local(_) | tree::ExprKind::Error) {
            self.error(31082, span, "'Catch' needs a local variable or a parameter");
        }
        let caught = self.variables.temporary(target.ty);
        (Some(caught), Some(Expr::assign(target, self.variables.expr(caught, span), span).into_stmt()))
    }
}

/// Joins tests with `OrElse`, as a balanced tree.
fn any(mut tests: Vec<Expr>) -> Option<Expr> {
    if tests.len() < 2 {
        return tests.pop();
    }
    let (right, left) = (any(tests.split_off(tests.len() / 2))?, any(tests)?);
    let span = left.span;
    Some(Expr::binary(tree::BinaryOp::OrElse, left, right, Type::BOOL, span))
}
