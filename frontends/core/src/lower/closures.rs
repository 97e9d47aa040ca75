//! Turns lambdas and local functions into methods, and captured variables into fields of frames (see `captures`).
//!
//! ```text
//! { int n = 1; F(() => n); }    =>    { frame = new Frame(); frame.n = 1; F(new D(frame.Lambda)); }
//! F(() => 1)                    =>    F(Cache.d ?? (Cache.d = new D(new Cache().Lambda)))
//! ```

use rustc_hash::FxHashMap;

use super::Lowering;
use super::build::*;
use super::captures::{Captures, THIS};
use super::statements::enter_catch;
use crate::tree::*;
use crate::{
    Access, Field, MemberFlags, Method, MethodDef, MethodId, MethodKind, Name, Param, Span, Type, TypeDefId, TypeFlags,
};

/// The class of a scope's captured variables.
#[derive(Clone, Copy)]
struct Frame {
    class: TypeDefId,
    constructor: Method,
    /// Holds the frame in the function that makes it.
    local: LocalId,
    link: Option<Field>,
}

struct Converter<'l, 'a> {
    lowering: &'l mut Lowering<'a>,
    captures: Captures,
    frames: FxHashMap<usize, Frame>,
    fields: FxHashMap<LocalId, Field>,
    /// The method of each function.
    methods: Vec<MethodId>,
    /// The class, and its constructor, for lambdas that capture nothing.
    cache: Option<(TypeDefId, Method)>,
    function: usize,
    next_function: usize,
    next_scope: usize,
    /// In a constructor, the links to `this` that must wait for the base constructor.
    waiting_links: Option<Vec<Stmt>>,
}

impl Lowering<'_> {
    pub(super) fn convert_closures(&mut self, function: &mut Function) {
        let (c, method) = (self.c, self.method);
        let mut converter = Converter {
            captures: Captures::of(c, method, function),
            lowering: self,
            frames: FxHashMap::default(),
            fields: FxHashMap::default(),
            methods: vec![method],
            cache: None,
            function: 0,
            next_function: 0,
            next_scope: THIS + 1,
            waiting_links: (c[method].name == Name::CONSTRUCTOR && c[method].owner != TypeDefId::OBJECT).then(Vec::new),
        };
        (0..converter.captures.scopes.len()).for_each(|scope| converter.declare_frame(scope));
        (1..converter.captures.functions.len()).for_each(|function| converter.declare_method(function));
        converter.function(function);
    }
}

impl Converter<'_, '_> {
    fn owner(&self) -> TypeDefId {
        self.lowering.c[self.lowering.method].owner
    }

    fn class_of(&self, frame: usize) -> TypeDefId {
        if frame == THIS { self.owner() } else { self.frames[&frame].class }
    }

    fn type_of(&self, frame: usize) -> Type {
        self.lowering.c.self_type(self.class_of(frame))
    }

    fn declare_frame(&mut self, index: usize) {
        let scope = &self.captures.scopes[index];
        if scope.captured.is_empty() {
            return;
        }
        let link_type = scope.link.map(|outer| self.type_of(outer));
        let lowering = &mut *self.lowering;
        let (class, constructor) =
            lowering.add_class("c__DisplayClass", TypeFlags::empty(), scope.generics.clone(), Vec::new());
        self.fields.extend(scope.captured.iter().map(|&local| (local, lowering.add_field_for(class, local))));
        let link = link_type.map(|ty| lowering.add_field(class, "<>outer", ty, MemberFlags::empty()));
        // Debuggers show the fields of a local with such a name in its place.
        let name = lowering.c.name(&format!("CS$<>8__locals{index}"));
        let local = lowering.variables.add(Local::new(name, lowering.c.self_type(class), Span::NONE));
        self.frames.insert(index, Frame { class, constructor, local, link });
    }

    fn declare_method(&mut self, index: usize) {
        let c = self.lowering.c;
        let function = &self.captures.functions[index];
        let mut flags = MemberFlags::empty();
        let class = match (function.host(), function.symbol) {
            (Some(host), _) => self.class_of(host),
            (None, Some(_)) => {
                flags |= MemberFlags::STATIC;
                self.owner()
            }
            (None, None) => {
                let generics = &self.captures.scopes[THIS].generics;
                // A lambda that captures nothing can then be run in another domain.
                self.cache
                    .get_or_insert_with(|| {
                        self.lowering.add_class("c", TypeFlags::SERIALIZABLE, generics.clone(), Vec::new())
                    })
                    .0
            }
        };
        let is_in_owner = class == self.owner();
        flags.set(MemberFlags::COMPILER_GENERATED, is_in_owner);
        let name = match function.symbol {
            Some(symbol) => self.lowering.invent_name(&format!("g__{}", c.text(c[symbol].name))),
            None => self.lowering.invent_name("b"),
        };
        let def = MethodDef {
            generic_params: self.captures.scopes[function.scope].generics[c[class].generic_params.len()..].to_vec(),
            params: function.params.iter().map(|&local| self.lowering.param_for(local)).collect(),
            ret: function.symbol.map_or_else(|| Param::returning(function.return_type), |symbol| c[symbol].ret.clone()),
            ..MethodDef::new(
                name,
                class,
                if is_in_owner { Access::Private } else { Access::Internal },
                flags,
                Span::NONE,
            )
        };
        self.methods.push(self.lowering.add_method(def));
    }

    /// Rewrites the next function in place, and gives its number.
    fn function(&mut self, function: &mut Function) -> usize {
        let index = self.next_function;
        self.next_function += 1;
        let outer = std::mem::replace(&mut self.function, index);
        let mut entry = self.enter_scope();
        for &param in function.params.iter().filter(|param| self.fields.contains_key(param)) {
            entry.extend(self.captured(param).map(|field| store(field, self.lowering.local(param))));
        }
        self.statement(&mut function.body);
        prepend(entry, &mut function.body);
        self.function = outer;
        index
    }

    fn split_off(&mut self, mut function: Function) -> usize {
        let index = self.function(&mut function);
        self.lowering.functions.push((self.methods[index], function));
        index
    }

    /// The statements that make the frame of the next scope, if it has one.
    fn enter_scope(&mut self) -> Vec<Stmt> {
        let scope = self.next_scope;
        self.next_scope += 1;
        let Some(&Frame { constructor, local, link, .. }) = self.frames.get(&scope) else { return Vec::new() };
        let mut entry = vec![define(local, self.lowering.c.new_object(constructor, Vec::new(), Span::NONE))];
        if let (Some(link), Some(outer)) = (link, self.captures.scopes[scope].link) {
            let set_link = store(field(Some(self.lowering.local(local)), link, self.type_of(outer)), self.frame(outer));
            match &mut self.waiting_links {
                Some(waiting) if outer == THIS && self.function == 0 => waiting.push(set_link),
                _ => entry.push(set_link),
            }
        }
        entry
    }

    /// A frame as the current function reaches it.
    fn frame(&self, wanted: usize) -> Expr {
        let host = match self.captures.functions[self.function].host() {
            Some(host) if self.captures.function_of(wanted) != self.function => host,
            _ if wanted == THIS => THIS,
            _ => return self.lowering.local(self.frames[&wanted].local),
        };
        let (mut reached, mut frame) = (host, Expr::this(self.type_of(host), Span::NONE));
        while reached != wanted {
            let (link, outer) =
                self.frames[&reached].link.zip(self.captures.scopes[reached].link).expect("needed frames are linked");
            (reached, frame) = (outer, field(Some(frame), link, self.type_of(outer)));
        }
        frame
    }

    fn captured(&self, local: LocalId) -> Option<Expr> {
        let variable = *self.fields.get(&local)?;
        Some(field(Some(self.frame(self.captures.scope_of[&local])), variable, self.lowering.variables[local].ty))
    }

    fn children(&mut self, node: NodeMut) {
        node.for_each_child(&mut |child| match child {
            NodeMut::Expr(expr) => self.expression(expr),
            NodeMut::Stmt(statement) => self.statement(statement),
        });
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match &mut statement.kind {
            StmtKind::Block(block) if !block.locals.is_empty() => {
                block.locals.extend(self.frames.get(&self.next_scope).map(|frame| frame.local));
                let entry = self.enter_scope();
                block.statements.iter_mut().for_each(|statement| self.statement(statement));
                block.statements.splice(0..0, entry);
            }
            StmtKind::Let(local, value) => {
                self.expression(value);
                if let Some(field) = self.captured(*local) {
                    statement.kind = store(field, take(value)).kind;
                }
            }
            StmtKind::LocalFunction(..) => {
                if let StmtKind::LocalFunction(_, function) = take_statement(statement).kind {
                    self.split_off(*function);
                }
            }
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Expr(expr) => {
                let c = self.lowering.c;
                let initializes =
                    matches!(&expr.kind, ExprKind::Call(call) if c[call.method.def].name == Name::CONSTRUCTOR);
                self.expression(expr);
                if let Some(links) = self.waiting_links.take_if(|_| initializes) {
                    *statement = block(std::iter::once(take_statement(statement)).chain(links).collect());
                }
            }
            _ => self.children(NodeMut::Stmt(statement)),
        }
    }

    fn attempt(&mut self, attempt: &mut Try) {
        self.statement(&mut attempt.body);
        for catch in &mut attempt.catches {
            let entry = self.enter_scope();
            catch.filter.iter_mut().for_each(|filter| self.expression(filter));
            self.statement(&mut catch.body);
            enter_catch(entry, catch);
        }
        attempt.finally.iter_mut().for_each(|finally| self.statement(finally));
    }

    fn expression(&mut self, expr: &mut Expr) {
        match expr.kind {
            ExprKind::Local(local) => {
                if let Some(field) = self.captured(local) {
                    expr.kind = field.kind;
                }
            }
            ExprKind::This => expr.kind = self.frame(THIS).kind,
            ExprKind::Lambda(_) => {
                if let Expr { kind: ExprKind::Lambda(function), ty, .. } = take(expr) {
                    let index = self.split_off(*function);
                    *expr = self.delegate(index, ty);
                }
            }
            _ => {
                self.children(NodeMut::Expr(expr));
                match &mut expr.kind {
                    ExprKind::Call(call) => call.receiver = self.redirect(&mut call.method).or(call.receiver.take()),
                    ExprKind::NewDelegate { receiver, method, .. } => {
                        *receiver = self.redirect(method).map(Box::new).or(receiver.take())
                    }
                    _ => {}
                }
            }
        }
    }

    /// Points a use of a local function to its method, and gives the receiver that this needs.
    fn redirect(&self, method: &mut Method) -> Option<Expr> {
        let c = self.lowering.c;
        if c[method.def].kind != MethodKind::LocalFunction {
            return None;
        }
        let index = *self.captures.local_functions.get(&method.def)?;
        let target = c.self_method(self.methods[index]);
        let (all, own) = (c.types(target.type_args), c.types(method.type_args));
        *method = target.with_type_args(c.list(&[&all[..all.len() - own.len()], own].concat()));
        self.captures.functions[index].host().map(|host| self.frame(host))
    }

    fn delegate(&mut self, function: usize, ty: Type) -> Expr {
        let c = self.lowering.c;
        let method = c.self_method(self.methods[function]);
        let bound_to = |receiver: Option<Expr>| {
            node(ExprKind::NewDelegate { receiver: receiver.map(Box::new), method, is_virtual: false }, ty)
        };
        let host = self.captures.functions[function].host();
        let (None, Some((class, constructor))) = (host, self.cache) else {
            return bound_to(host.map(|host| self.frame(host)));
        };
        let fresh = bound_to(Some(c.new_object(constructor, Vec::new(), Span::NONE)));
        // A static field cannot vary with the type arguments of a local function.
        if !method.type_args.is_empty() {
            return fresh;
        }
        let cached =
            field(None, self.lowering.add_field(class, &format!("<>9__{function}"), ty, MemberFlags::STATIC), ty);
        choose(not_null(cached.clone()), cached.clone(), Expr::assign(cached, fresh, Span::NONE), ty)
    }
}
