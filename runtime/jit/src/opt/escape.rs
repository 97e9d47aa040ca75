//! Escape analysis: an object that is only ever read and written in place becomes a slot.

use crate::context::Context;
use crate::ir::{Cfg, Class, Function, Op, Type};
use cranelift_entity::EntitySet;
use ferrule_types::Result;

/// The largest object that is moved to the frame.
const MAX_SIZE: u32 = 256;

/// An object that passes through a block parameter escapes, so no two from one instruction are alive together.
pub fn dissolve_objects(cx: &Context, f: &mut Function, cfg: &Cfg) -> Result<bool> {
    let (mut objects, mut escaping) = (Vec::new(), EntitySet::with_capacity(f.insts.len()));
    for &block in &cfg.order {
        for (index, &value) in f[block].insts.iter().enumerate() {
            let inst = &f[value];
            if let Op::New(ty) = inst.op {
                objects.push((block, index, ty));
            }
            let in_place = matches!(inst.op, Op::Load(_) | Op::Store(_));
            escaping.extend(inst.args[usize::from(in_place)..].iter().copied());
        }
        escaping.extend(f[block].exit.operands());
    }
    let mut changed = false;
    for (block, index, ty) in objects {
        let object = f[block].insts[index];
        let Some(size) = cx.inline_size(ty)?.filter(|&size| size <= MAX_SIZE && !escaping.contains(object)) else {
            continue;
        };
        let slot = f.new_slot(size);
        let address = f.slot_address(slot);
        f[block].insts[index] = f.create(block, Op::Zero { size, class: Class::STACK }, Type::Void, &[address]);
        f.replace(object, address);
        changed = true;
    }
    Ok(changed)
}
