//! The IL builder keeps the meaning of branches while it shortens them and drops dead code.

use ferrule_emitter::{Handler, IlBuilder};
use ferrule_metadata::{ClauseKind, Instruction, MethodBody, OpCode, Operand, Token};
use proptest::collection::vec;
use proptest::prelude::*;

const STEPS: usize = 60;

#[derive(Clone, Copy, Debug)]
enum Exit {
    FallThrough,
    Return,
    Always(usize),
    When(bool, usize),
}

fn blocks() -> impl Strategy<Value = Vec<(usize, Exit)>> {
    let exit = prop_oneof![
        2 => Just(Exit::FallThrough),
        1 => Just(Exit::Return),
        3 => (0..12usize).prop_map(Exit::Always),
        4 => (any::<bool>(), 0..12usize).prop_map(|(taken, target)| Exit::When(taken, target)),
    ];
    vec((0..70usize, exit), 12)
}

/// The blocks that run, according to the description.
fn expected_trace(blocks: &[(usize, Exit)]) -> Vec<u32> {
    let next = |&block: &usize| match blocks[block].1 {
        Exit::Return => None,
        Exit::Always(target) | Exit::When(true, target) => Some(target),
        _ => Some(block + 1).filter(|&next| next < blocks.len()),
    };
    std::iter::successors(Some(0), next).take(STEPS).map(|block| block as u32).collect()
}

/// The blocks that run, according to the IL, in which each starts with an `ldtoken` of its number.
fn actual_trace(code: &[u8]) -> Vec<u32> {
    let (mut trace, mut offset, mut top) = (Vec::new(), 0, 0);
    while trace.len() < STEPS {
        let instruction = Instruction::decode(code, offset).unwrap().expanded();
        offset = instruction.next;
        match (instruction.opcode, instruction.operand) {
            (OpCode::Ret, _) => break,
            (OpCode::Ldtoken, Operand::Token(token)) => trace.push(token.0),
            (OpCode::LdcI4, Operand::Int(value)) => top = value,
            (opcode, Operand::Target(target)) if opcode == OpCode::Br || top != 0 => offset = target,
            _ => {}
        }
    }
    trace
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn branches_reach_their_labels(blocks in blocks()) {
        let mut il = IlBuilder::default();
        let labels: Vec<_> = blocks.iter().map(|_| il.label()).collect();
        for (number, &(padding, exit)) in blocks.iter().enumerate() {
            il.mark(labels[number]);
            il.token(OpCode::Ldtoken, number as u32);
            il.op(OpCode::Pop);
            (0..padding).for_each(|_| il.op(OpCode::Nop));
            match exit {
                Exit::FallThrough => {}
                Exit::Return => il.op(OpCode::Ret),
                Exit::Always(target) => il.branch(OpCode::Br, labels[target]),
                Exit::When(taken, target) => {
                    il.int(taken.into());
                    il.branch(OpCode::Brtrue, labels[target]);
                }
            }
        }
        il.op(OpCode::Ret);
        let (mut code, _) = il.finish();
        let body = code.resolve(None, |&number| Token(number));
        prop_assert_eq!(actual_trace(body.code), expected_trace(&blocks));
        prop_assert_eq!(body.max_stack, 1);
        let mut bytes = Vec::new();
        body.write(&mut bytes);
        prop_assert_eq!(MethodBody::decode(&bytes)?.code, body.code);
    }
}

#[test]
fn a_branch_out_of_a_region_becomes_a_leave() {
    let mut il = IlBuilder::<Token>::default();
    let end = il.label();
    il.begin_try();
    il.variable(OpCode::Ldarg, 0);
    il.branch(OpCode::Brtrue, end);
    il.begin_handler(Handler::Finally);
    il.end_try();
    il.op(OpCode::Break);
    il.mark(end);
    il.op(OpCode::Ret);
    il.op(OpCode::Nop);
    let (mut code, _) = il.finish();
    let body = code.resolve(None, |&token| token);
    let names: Vec<_> = body.instructions().map(|instruction| instruction.unwrap().opcode.name()).collect();
    assert_eq!(names, ["ldarg.0", "brtrue.s", "br.s", "leave.s", "leave.s", "endfinally", "break", "ret"]);
    let clause = body.clauses[0];
    assert_eq!((clause.kind, clause.try_start, clause.try_end, clause.handler_end), (ClauseKind::Finally, 0, 9, 10));
    let mut bytes = Vec::new();
    body.write(&mut bytes);
    assert_eq!(MethodBody::decode(&bytes).unwrap(), body);
}
