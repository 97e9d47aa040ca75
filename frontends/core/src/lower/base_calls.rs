//! `base.M()` in code that moves to another class.
//!
//! A virtual method may be called directly only on the caller's own `this` (III.3.19), so such a call goes through a
//! private method of the original class.

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{Access, GenericParamId, MemberFlags, Method, MethodDef, Param, Span, Type};

impl Lowering<'_> {
    pub(super) fn forward_base_calls(&mut self, function: &mut Function) {
        let mut generics = self.c[self.method].generic_params.clone();
        self.forward_within(NodeMut::Stmt(&mut function.body), function.yields.is_some(), &mut generics);
    }

    fn forward_within(&mut self, mut node: NodeMut, mut moves: bool, generics: &mut Vec<GenericParamId>) {
        let outer_generics = generics.len();
        match &mut node {
            NodeMut::Stmt(Stmt { kind: StmtKind::LocalFunction(id, _), .. }) => {
                generics.extend(&self.c[*id].generic_params);
                moves = true;
            }
            NodeMut::Expr(Expr { kind, .. }) => match kind {
                ExprKind::Lambda(_) => moves = true,
                ExprKind::Call(call) if moves && !call.is_virtual => {
                    self.forward(call.receiver.as_ref(), &mut call.method, generics)
                }
                ExprKind::NewDelegate { receiver, method, is_virtual: false } if moves => {
                    self.forward(receiver.as_deref(), method, generics)
                }
                _ => {}
            },
            NodeMut::Stmt(_) => {}
        }
        node.for_each_child(&mut |child| self.forward_within(child, moves, generics));
        generics.truncate(outer_generics);
    }

    fn forward(&mut self, receiver: Option<&Expr>, method: &mut Method, generics: &[GenericParamId]) {
        let c = self.c;
        let target = &c[method.def];
        let Some(this) =
            receiver.filter(|receiver| matches!(receiver.kind, ExprKind::This) && target.flags.is_virtual())
        else {
            return;
        };
        let specialized = |param: &Param| Param {
            ref_kind: param.ref_kind,
            ..Param::new(param.name, c.substitute_for(param.ty, *method))
        };
        let def = MethodDef {
            generic_params: generics.to_vec(),
            params: target.params.iter().map(specialized).collect(),
            ret: specialized(&target.ret),
            ..MethodDef::new(
                self.invent_name("n"),
                c[self.method].owner,
                Access::Private,
                MemberFlags::COMPILER_GENERATED,
                Span::NONE,
            )
        };
        let params: Vec<LocalId> = def.params.iter().map(|param| self.variables.parameter(param)).collect();
        let pass = |value: Expr, param: &Param| if param.ref_kind.is_ref() { value.by_ref() } else { value };
        let arguments: Vec<Expr> =
            params.iter().zip(&def.params).map(|(&local, param)| pass(self.local(local), param)).collect();
        let call =
            Call { receiver: Some(this.clone()), method: *method, arguments: arguments.into(), is_virtual: false };
        let call = node(ExprKind::Call(Box::new(call)), def.ret.ty);
        let body = if call.ty == Type::VOID { run(call) } else { give(pass(call, &def.ret)) };
        let forwarder = self.add_method(def);
        self.add_function(forwarder, params, body);
        *method = c.self_method(forwarder);
    }
}
