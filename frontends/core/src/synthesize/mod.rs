//! The types, members and bodies that the core writes for every language.

mod anonymous;
mod bodies;

pub use anonymous::AnonymousMember;

use crate::*;

impl Compilation<'_> {
    /// The members of a delegate type: its constructor, `Invoke` and, if the library has what they need, `BeginInvoke`
    /// and `EndInvoke` (II.14.6).
    pub fn delegate_members(&self, def: TypeDefId, params: Vec<Param>, ret: Param) -> Vec<MemberId> {
        let add = |name, flags, params, ret| {
            let method = MethodDef::new(self.name(name), def, Access::Public, flags, self[def].span);
            MemberId::Method(self.add_method(MethodDef {
                params,
                ret,
                implementation: Implementation::Runtime,
                ..method
            }))
        };
        let param = |name, ty| Param::new(self.name(name), ty);
        let constructor_params = vec![param("object", Type::OBJECT), param("method", Type::INTPTR)];
        let mut members = vec![add(".ctor", MemberFlags::empty(), constructor_params, Param::returning(Type::VOID))];
        members.push(add("Invoke", MemberFlags::VIRTUAL, params.clone(), ret.clone()));
        if self.missing_type(Type::IASYNC_RESULT).or(self.missing_type(Type::ASYNC_CALLBACK)).is_none() {
            let plain = params.iter().map(|param| Param { is_params: false, default: None, ..param.clone() });
            let begin = plain.clone().chain([param("callback", Type::ASYNC_CALLBACK), param("object", Type::OBJECT)]);
            let end = plain.filter(|param| param.ref_kind.is_ref()).chain([param("result", Type::IASYNC_RESULT)]);
            members.push(add(
                "BeginInvoke",
                MemberFlags::VIRTUAL,
                begin.collect(),
                Param::returning(Type::IASYNC_RESULT),
            ));
            members.push(add("EndInvoke", MemberFlags::VIRTUAL, end.collect(), ret));
        }
        members
    }
}
