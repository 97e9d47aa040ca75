//! Finds which variables nested functions capture, and so where each function lives.
//!
//! A scope with captured variables gets a *frame*: an object that holds them. `this` counts as the outermost frame.
//! A function becomes a method of its *host*, the innermost frame outside it that it needs, and reaches the others
//! through the frames' links. Scopes and functions are numbered in the order of a walk, which `closures` repeats.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::tree::*;
use crate::{Compilation, GenericParamId, MethodId, MethodKind};

/// The scope whose frame is the method's `this`.
pub(super) const THIS: usize = 0;

pub(super) struct Scope {
    function: usize,
    /// The scope around this one in the same function.
    enclosing: Option<usize>,
    pub captured: BTreeSet<LocalId>,
    /// The frame that this one's links to, if any function must pass through it.
    pub link: Option<usize>,
    /// The generic parameters in scope, the type's included.
    pub generics: Vec<GenericParamId>,
}

pub(super) struct Nested {
    parent: usize,
    /// The scope of its parameters.
    pub scope: usize,
    /// The frames outside the function that it, or anything it contains or calls, uses.
    needs: BTreeSet<usize>,
    /// The symbol of a local function.
    pub symbol: Option<MethodId>,
    pub params: Vec<LocalId>,
    pub return_type: crate::Type,
}

impl Nested {
    pub fn host(&self) -> Option<usize> {
        self.needs.last().copied()
    }
}

pub(super) struct Captures {
    pub scopes: Vec<Scope>,
    /// The method itself comes first.
    pub functions: Vec<Nested>,
    pub local_functions: FxHashMap<MethodId, usize>,
    pub scope_of: FxHashMap<LocalId, usize>,
    /// The functions that call each local function, or make a delegate of it.
    callers: FxHashMap<MethodId, Vec<usize>>,
    /// Frames, each with a function whose callers have yet to learn that it needs it.
    new_needs: Vec<(usize, usize)>,
}

impl Captures {
    pub fn of(c: &Compilation, method: MethodId, function: &Function) -> Captures {
        let generics = [&c[c[method].owner].generic_params[..], &c[method].generic_params].concat();
        let this = Scope { function: 0, enclosing: None, captured: BTreeSet::new(), link: None, generics };
        let mut captures = Captures {
            scopes: vec![this],
            functions: Vec::new(),
            local_functions: FxHashMap::default(),
            scope_of: FxHashMap::default(),
            callers: FxHashMap::default(),
            new_needs: Vec::new(),
        };
        captures.function(c, function, None, THIS);
        captures.follow_calls();
        captures.link_frames();
        captures
    }

    fn function(&mut self, c: &Compilation, function: &Function, symbol: Option<MethodId>, around: usize) {
        let index = self.functions.len();
        let scope = self.open_scope(&function.params, around);
        self.scopes[scope].function = index;
        self.scopes[scope].enclosing = (index == 0).then_some(THIS);
        if let Some(symbol) = symbol {
            self.scopes[scope].generics.extend(&c[symbol].generic_params);
            self.local_functions.insert(symbol, index);
        }
        let (parent, params) = (self.scopes[around].function, function.params.clone());
        self.functions.push(Nested {
            parent,
            scope,
            needs: BTreeSet::new(),
            symbol,
            params,
            return_type: function.return_type,
        });
        self.visit(c, Node::Stmt(&function.body), scope);
    }

    fn open_scope(&mut self, locals: &[LocalId], around: usize) -> usize {
        let (function, generics) = (self.scopes[around].function, self.scopes[around].generics.clone());
        self.scope_of.extend(locals.iter().map(|&local| (local, self.scopes.len())));
        self.scopes.push(Scope { function, enclosing: Some(around), captured: BTreeSet::new(), link: None, generics });
        self.scopes.len() - 1
    }

    fn visit(&mut self, c: &Compilation, node: Node, mut scope: usize) {
        let function = self.scopes[scope].function;
        match node {
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Local(local) => self.mention(*local, function),
                ExprKind::This => self.need(THIS, function),
                ExprKind::Lambda(lambda) => return self.function(c, lambda, None, scope),
                ExprKind::Call(call) if c[call.method.def].kind == MethodKind::LocalFunction => {
                    self.callers.entry(call.method.def).or_default().push(function)
                }
                ExprKind::NewDelegate { method, .. } if c[method.def].kind == MethodKind::LocalFunction => {
                    self.callers.entry(method.def).or_default().push(function)
                }
                _ => {}
            },
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Let(local, _) => self.mention(*local, function),
                StmtKind::Block(block) if !block.locals.is_empty() => scope = self.open_scope(&block.locals, scope),
                StmtKind::LocalFunction(symbol, nested) => return self.function(c, nested, Some(*symbol), scope),
                StmtKind::Try(attempt) => return self.attempt(c, attempt, scope),
                _ => {}
            },
        }
        node.for_each_child(&mut |child| self.visit(c, child, scope));
    }

    fn attempt(&mut self, c: &Compilation, attempt: &Try, scope: usize) {
        self.visit(c, Node::Stmt(&attempt.body), scope);
        for catch in &attempt.catches {
            let inner = self.open_scope(&catch.locals, scope);
            catch.filter.iter().for_each(|filter| self.visit(c, Node::Expr(filter), inner));
            self.visit(c, Node::Stmt(&catch.body), inner);
        }
        attempt.finally.iter().for_each(|finally| self.visit(c, Node::Stmt(finally), scope));
    }

    /// A temporary that no scope lists belongs to the function that first mentions it.
    fn mention(&mut self, local: LocalId, function: usize) {
        let scope = *self.scope_of.entry(local).or_insert(self.functions[function].scope);
        if self.scopes[scope].function != function {
            self.scopes[scope].captured.insert(local);
            self.need(scope, function);
        }
    }

    /// Records that a function, and those around it up to the frame's own, need a frame.
    fn need(&mut self, frame: usize, mut function: usize) {
        while function > self.scopes[frame].function && self.functions[function].needs.insert(frame) {
            self.new_needs.push((frame, function));
            function = self.functions[function].parent;
        }
    }

    /// A caller must be able to supply the host of a local function, so it needs what that does.
    fn follow_calls(&mut self) {
        let callers = std::mem::take(&mut self.callers);
        while let Some((frame, function)) = self.new_needs.pop() {
            let callers = self.functions[function].symbol.and_then(|symbol| callers.get(&symbol));
            callers.into_iter().flatten().for_each(|&caller| self.need(frame, caller));
        }
    }

    fn link_frames(&mut self) {
        for function in 0..self.functions.len() {
            let needs = &self.functions[function].needs;
            let (Some(&outermost), Some(mut frame)) = (needs.first(), needs.last().copied()) else { continue };
            while frame > outermost {
                let Some(next) = self.outer_frame(frame) else { break };
                self.scopes[frame].link = Some(next);
                frame = next;
            }
        }
    }

    /// The nearest frame around a scope in its function, or else that function's host.
    fn outer_frame(&self, scope: usize) -> Option<usize> {
        let mut around = std::iter::successors(self.scopes[scope].enclosing, |&scope| self.scopes[scope].enclosing);
        let frame = around.find(|&scope| scope == THIS || !self.scopes[scope].captured.is_empty());
        frame.or_else(|| self.functions[self.scopes[scope].function].host())
    }

    pub fn function_of(&self, scope: usize) -> usize {
        self.scopes[scope].function
    }
}
