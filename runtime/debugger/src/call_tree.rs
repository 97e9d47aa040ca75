//! The calls that a frame makes until it returns, with the IL instructions that each runs.

use ferrule_metadata::{Flow, Instruction, OpCode, Operand};
use ferrule_types::{DomainId, MethodId, TypeSystem};
use ferrule_vm::debug::{Inspector, StackFrame};
use rustc_hash::FxHashMap;

use crate::names;

/// All calls of one method from one place in the tree.
#[derive(Debug)]
pub struct Call {
    /// 0 for the frame that was traced.
    pub depth: usize,
    pub class: String,
    pub method: String,
    pub calls: u64,
    /// The instructions of the method itself; `None` for the library, whose instructions are not counted.
    pub own: Option<u64>,
    /// Those of the method and all below it.
    pub total: u64,
}

pub struct CallTree {
    thread: u32,
    /// A node comes after its parent, and the first is the root.
    nodes: Vec<Node>,
    by_parent: FxHashMap<(usize, MethodId), usize>,
    /// The height and the node of each frame that has not returned.
    open: Vec<(usize, usize)>,
    /// The library method that the last instruction named. A virtual call may still lead into the program.
    calling: Option<MethodId>,
    endings: FxHashMap<(MethodId, u32), Ending>,
}

struct Node {
    method: MethodId,
    parent: usize,
    children: Vec<usize>,
    calls: u64,
    instructions: Option<u64>,
}

/// The last of the instructions between two probes.
#[derive(Clone, Copy)]
enum Ending {
    Return,
    LibraryCall(MethodId),
    Other,
}

impl CallTree {
    /// Starts in a frame that has `ahead` instructions to run before its next probe.
    pub fn new(types: &TypeSystem, thread: u32, frame: &StackFrame, ahead: u32) -> CallTree {
        let root = Node { method: frame.method, parent: 0, children: Vec::new(), calls: 1, instructions: Some(0) };
        let (by_parent, calling, endings) = Default::default();
        let mut tree =
            CallTree { thread, nodes: vec![root], open: vec![(frame.height, 0)], by_parent, calling, endings };
        tree.count(types, frame, ahead);
        tree
    }

    /// Counts a probe. Says whether the traced frame is about to return, or is gone.
    pub fn advance<'a>(&mut self, inspector: &'a Inspector<'a>, frame: &StackFrame<'a>, length: u32) -> bool {
        if inspector.thread_number() != self.thread {
            return false;
        }
        if let (Some(callee), Some(&(caller, _))) = (self.calling.take(), self.open.last()) {
            let is_direct = frame.height < caller && inspector.frames().nth(1).is_some_and(|it| it.height == caller);
            if !is_direct {
                self.enter(callee, caller - 1);
            }
        }
        let nodes = &self.nodes;
        let is_over = |&mut (height, node): &mut (usize, usize)| {
            height < frame.height || (height == frame.height && nodes[node].method != frame.method)
        };
        while self.open.pop_if(is_over).is_some() {}
        match self.open.last() {
            None => return true,
            Some(&(height, _)) if height > frame.height => self.enter(frame.method, frame.height),
            Some(_) => {}
        }
        self.count(inspector.types(), frame, length);
        self.open.is_empty()
    }

    fn enter(&mut self, method: MethodId, height: usize) {
        let (parent, nodes) = (self.open.last().map_or(0, |open| open.1), &mut self.nodes);
        let node = *self.by_parent.entry((parent, method)).or_insert_with(|| {
            let node = nodes.len();
            nodes[parent].children.push(node);
            nodes.push(Node { method, parent, children: Vec::new(), calls: 0, instructions: None });
            node
        });
        nodes[node].calls += 1;
        self.open.push((height, node));
    }

    fn count(&mut self, types: &TypeSystem, frame: &StackFrame, length: u32) {
        let Some(&(_, node)) = self.open.last().filter(|_| length > 0) else { return };
        *self.nodes[node].instructions.get_or_insert(0) += u64::from(length);
        let find = || ending(types, frame.method, frame.offset, length).unwrap_or(Ending::Other);
        match *self.endings.entry((frame.method, frame.offset)).or_insert_with(find) {
            Ending::Return => drop(self.open.pop()),
            Ending::LibraryCall(callee) => self.calling = Some(callee),
            Ending::Other => {}
        }
    }

    /// The tree in the order in which it is read.
    pub fn calls(&self, types: &TypeSystem) -> Vec<Call> {
        let mut totals: Vec<u64> = self.nodes.iter().map(|node| node.instructions.unwrap_or(0)).collect();
        for (index, node) in self.nodes.iter().enumerate().skip(1).rev() {
            totals[node.parent] += totals[index];
        }
        let (mut calls, mut pending) = (Vec::new(), vec![(0, 0)]);
        while let Some((index, depth)) = pending.pop() {
            let node = &self.nodes[index];
            let (class, method) = names::method(types, node.method);
            calls.push(Call { depth, class, method, calls: node.calls, own: node.instructions, total: totals[index] });
            pending.extend(node.children.iter().rev().map(|&child| (child, depth + 1)));
        }
        calls
    }
}

/// A prefix counts with its instruction.
fn ending(types: &TypeSystem, method: MethodId, offset: u32, length: u32) -> Option<Ending> {
    let code = types.method_def(method)?.body().ok()??.code;
    let decode = |offset| Instruction::decode(code, offset).ok();
    let run = std::iter::successors(decode(offset), |instruction| decode(instruction.next));
    let last = run.filter(|instruction| instruction.opcode.flow() != Flow::Prefix).nth(length as usize - 1)?;
    match (last.opcode, last.operand) {
        (OpCode::Ret | OpCode::Jmp, _) => Some(Ending::Return),
        (OpCode::Call | OpCode::Callvirt | OpCode::Newobj, Operand::Token(token)) => {
            let callee = types.without_loading(|| types.resolve_method(types.scope(method), token.0)).ok()?;
            (types.method_domain(types.typical_method(callee)) == DomainId::SHARED)
                .then_some(Ending::LibraryCall(callee))
        }
        _ => None,
    }
}
