//! `switch` on integers: jump tables where the cases are dense, and a binary search between them.

use ferrule_emitter::Label;
use ferrule_metadata::OpCode::{self, Beq, Bgt, BgtUn, Br, ConvU4, Ldloc, Sub};

use super::Generator;
use crate::Type;
use crate::tree::Switch;

/// A jump table needs at least this many cases, and at least one for each so many of its entries.
const MIN_TABLE_CASES: usize = 3;
const MAX_ENTRIES_PER_CASE: i128 = 3;
/// Up to this many groups are tested in turn.
const MAX_LINEAR_GROUPS: usize = 3;

type Case = (i128, Label);

/// The value that is switched on.
#[derive(Clone, Copy)]
struct Subject {
    slot: u16,
    ty: Type,
    otherwise: Label,
}

impl Generator<'_> {
    pub(super) fn switch(&mut self, switch: &Switch) {
        let mut cases: Vec<Case> = Vec::new();
        for section in &switch.sections {
            let label = self.label(section.label);
            let values = section.cases.iter().filter_map(|case| case.as_integer().or(case.as_bool().map(i128::from)));
            cases.extend(values.map(|value| (value, label)));
        }
        cases.sort_by_key(|&(value, _)| value);
        cases.dedup_by_key(|&mut (value, _)| value);
        let otherwise = switch
            .sections
            .iter()
            .find(|section| section.is_default)
            .map_or(switch.break_label, |section| section.label);
        self.value(&switch.value);
        let subject = Subject {
            slot: self.stash(switch.value.ty),
            ty: self.number_type(switch.value.ty),
            otherwise: self.label(otherwise),
        };
        self.search(subject, &dense_groups(&cases));
        self.release_scratch();
        for section in &switch.sections {
            self.mark(section.label);
            section.statements.iter().for_each(|statement| self.statement(statement));
        }
        self.mark(switch.break_label);
    }

    fn search(&mut self, subject: Subject, groups: &[&[Case]]) {
        if groups.len() <= MAX_LINEAR_GROUPS {
            groups.iter().for_each(|group| self.test_group(subject, group));
            return self.il.branch(Br, subject.otherwise);
        }
        let ((low, high), above) = (groups.split_at(groups.len() / 2), self.il.label());
        self.compare(subject, high[0][0].0 - 1, if self.needs_unsigned(subject.ty) { BgtUn } else { Bgt }, above);
        self.search(subject, low);
        self.il.mark(above);
        self.search(subject, high);
    }

    fn compare(&mut self, subject: Subject, value: i128, opcode: OpCode, target: Label) {
        self.il.variable(Ldloc, subject.slot);
        self.integer(value, subject.ty);
        self.il.branch(opcode, target);
    }

    fn test_group(&mut self, subject: Subject, group: &[Case]) {
        let (first, last) = (group[0].0, group[group.len() - 1].0);
        if group.len() == 1 {
            return self.compare(subject, first, Beq, group[0].1);
        }
        let offset = |this: &mut Self| {
            this.il.variable(Ldloc, subject.slot);
            if first != 0 {
                this.integer(first, subject.ty);
                this.il.op(Sub);
            }
        };
        let outside = self.il.label();
        offset(self);
        // `switch` looks at 32 bits only.
        if matches!(subject.ty, Type::I64 | Type::U64) {
            self.integer(last - first, subject.ty);
            self.il.branch(BgtUn, outside);
            offset(self);
            self.il.op(ConvU4);
        }
        let mut table = vec![subject.otherwise; (last - first) as usize + 1];
        group.iter().for_each(|&(value, label)| table[(value - first) as usize] = label);
        self.il.switch(table);
        self.il.mark(outside);
    }
}

/// Splits sorted cases into runs that deserve a table, and single ones.
fn dense_groups(mut cases: &[Case]) -> Vec<&[Case]> {
    let mut groups = Vec::new();
    while let Some(&(first, _)) = cases.first() {
        let dense = cases
            .iter()
            .zip(1..)
            .take_while(|&(&(value, _), count)| value - first < count * MAX_ENTRIES_PER_CASE)
            .count();
        let (group, rest) = cases.split_at(if dense >= MIN_TABLE_CASES { dense } else { 1 });
        groups.push(group);
        cases = rest;
    }
    groups
}
