//! `switch` on strings and nullables, in terms of `switch` on integers.
//!
//! Many strings are told apart by length and then by their most telling characters, so that one comparison remains.
//!
//! ```text
//! if (s == null) goto default;
//! switch (s.Length) { case 3: switch (s[1]) { case 'a': if (s == "cat") goto cat; ... } ... }
//! goto default;
//! ```

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{Constant, Span, Type};

/// Up to this many strings are simply compared in turn.
const MAX_COMPARISONS: usize = 3;

type Case = (Arc<[u16]>, LabelId);

impl Lowering<'_> {
    /// The replacement for a switch whose parts are lowered, if it needs one.
    pub(super) fn switch(&mut self, switch: &mut Switch) -> Option<Stmt> {
        let ty = switch.value.ty;
        if ty != Type::STRING && !self.c.is_nullable(ty) {
            return None;
        }
        let sections = std::mem::take(&mut switch.sections);
        let otherwise =
            sections.iter().find(|section| section.is_default).map_or(switch.break_label, |section| section.label);
        let mut cases: Vec<_> = sections
            .iter()
            .flat_map(|section| section.cases.iter().map(|case| (case.clone(), section.label)))
            .collect();
        let when_null =
            cases.iter().position(|(case, _)| *case == Constant::Null).map_or(otherwise, |index| cases.remove(index).1);
        let mut statements = Vec::new();
        let value = self.keep(take(&mut switch.value), &mut statements);
        statements.push(when(self.has_value(value.clone()).not(), goto(when_null)));
        statements.push(if ty == Type::STRING {
            let text = |(case, target)| if let Constant::String(units) = case { Some((units, target)) } else { None };
            self.dispatch_on_length(&value, cases.into_iter().filter_map(text).collect())
        } else {
            let value = self.unwrapped(value);
            self.dispatch(value, cases.into_iter().map(|(case, target)| (case, goto(target))).collect())
        });
        statements.push(goto(otherwise));
        for section in sections {
            statements.push(label(section.label));
            statements.extend(section.statements);
        }
        statements.push(label(switch.break_label));
        Some(block(statements))
    }

    /// Runs the statement for the value, if there is one, and then goes on.
    pub(super) fn dispatch(&mut self, value: Expr, arms: Vec<(Constant, Stmt)>) -> Stmt {
        let break_label = self.variables.label();
        let section = |(case, statement)| SwitchSection {
            cases: vec![case],
            is_default: false,
            label: self.variables.label(),
            statements: vec![statement, goto(break_label)],
            span: Span::NONE,
        };
        Stmt::hidden(StmtKind::Switch(Box::new(Switch {
            value,
            sections: arms.into_iter().map(section).collect(),
            break_label,
        })))
    }

    fn dispatch_on_length(&mut self, value: &Expr, cases: Vec<Case>) -> Stmt {
        if cases.len() <= MAX_COMPARISONS {
            return self.compare_each(value, cases);
        }
        let groups = group_by(cases, |units| units.len() as i32);
        let arms = groups
            .into_iter()
            .map(|(length, group)| (Constant::I32(length), self.dispatch_on_character(value, group)))
            .collect();
        self.dispatch(self.call_library(Some(value.clone()), Type::STRING, "get_Length", Vec::new()), arms)
    }

    /// Tells apart strings of one length.
    fn dispatch_on_character(&mut self, value: &Expr, cases: Vec<Case>) -> Stmt {
        let variety = |&position: &usize| {
            cases.iter().map(|(units, _)| units[position]).collect::<rustc_hash::FxHashSet<_>>().len()
        };
        let positions = if cases.len() > MAX_COMPARISONS { 0..cases[0].0.len() } else { 0..0 };
        let Some(position) = positions.max_by_key(variety).filter(|position| variety(position) > 1) else {
            return self.compare_each(value, cases);
        };
        let groups = group_by(cases, |units| units[position]);
        let arms = groups
            .into_iter()
            .map(|(unit, group)| (Constant::Char(unit), self.dispatch_on_character(value, group)))
            .collect();
        self.dispatch(
            self.call_library(Some(value.clone()), Type::STRING, "get_Chars", vec![int(position as i32)]),
            arms,
        )
    }

    fn compare_each(&self, value: &Expr, cases: Vec<Case>) -> Stmt {
        let compare = |(units, target)| {
            let operands = vec![value.clone(), Expr::literal(Constant::String(units), Span::NONE)];
            when(self.call_library(None, Type::STRING, "op_Equality", operands), goto(target))
        };
        block(cases.into_iter().map(compare).collect())
    }
}

fn group_by<K: Ord>(cases: Vec<Case>, key: impl Fn(&[u16]) -> K) -> BTreeMap<K, Vec<Case>> {
    let mut groups = BTreeMap::<K, Vec<Case>>::new();
    for case in cases {
        groups.entry(key(&case.0)).or_default().push(case);
    }
    groups
}
