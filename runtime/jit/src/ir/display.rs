//! The SSA form as text.

use super::{Cfg, Function, Op, Type, Value};
use std::fmt::{Display, Formatter, Result};

impl Display for Function {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        for block in Cfg::new(self).order {
            let data = &self[block];
            write!(out, "{block}({})", self.list(&data.params))?;
            if let Some(region) = self.live_regions(data.region).next() {
                write!(out, " in {region}")?;
            }
            writeln!(out, "{}:", if data.cold { " cold" } else { "" })?;
            for &value in &data.insts {
                let inst = &self[value];
                let result = if inst.ty == Type::Void { String::new() } else { format!("{value}: {:?} = ", inst.ty) };
                writeln!(out, "    {result}{} {}", name(inst.op), self.list(&inst.args))?;
            }
            write!(out, "    {:?} {}", data.exit.kind, self.list(&data.exit.args))?;
            for edge in &data.exit.edges {
                write!(out, " -> {}({})", edge.block, self.list(&edge.args))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

impl Function {
    fn list(&self, values: &[Value]) -> String {
        let text = |&value: &Value| if self[value].op.is_floating() { name(self[value].op) } else { value.to_string() };
        values.iter().map(text).collect::<Vec<_>>().join(", ")
    }
}

fn name(op: Op) -> String {
    match op {
        Op::Const(bits) => bits.to_string(),
        Op::SlotAddress(slot) => format!("&{slot}"),
        Op::Unary(op) => format!("{op:?}"),
        Op::Binary(op) => format!("{op:?}"),
        Op::Load(access) => format!("Load.{:?} +{} {:?}", access.mem, access.offset, access.class),
        Op::Store(access) => format!("Store.{:?} +{} {:?}", access.mem, access.offset, access.class),
        Op::Call { callee, tail, .. } => format!("{} {callee:?}", if tail { "TailCall" } else { "Call" }),
        other => format!("{other:?}"),
    }
}
