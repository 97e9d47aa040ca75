//! Single names, members and bodies as text, for tools that show a module in a layout of their own.

use ferrule_metadata::{Entity, MethodDef, MethodSig, Result, Token};

use super::{Listing, Printer};

impl Listing<'_> {
    /// A type or member, as an instruction would name it.
    pub fn reference(&self, token: Token) -> Result<String> {
        self.piece(&|printer| printer.reference(token))
    }

    /// A member with its name first, as in `Add(int32) : void`.
    pub fn summary(&self, member: Token) -> Result<String> {
        self.piece(&|printer| printer.summary(member))
    }

    /// What stands between a method's braces, less its attributes. Each instruction starts a line with its label.
    pub fn body(&self, method: MethodDef) -> Result<String> {
        let text = self.piece(&|printer| method.body()?.map_or(Ok(()), |body| printer.body(method.id(), &body)))?;
        Ok(text.trim_start().to_owned())
    }
}

impl Printer<'_> {
    fn summary(&mut self, member: Token) -> Result<()> {
        match member.entity() {
            Some(Entity::Field(id)) => {
                let field = self.module.row(id)?;
                self.format(format_args!("{} : ", field.name()?));
                self.type_sig(&field.sig()?)
            }
            Some(Entity::Event(id)) => {
                let event = self.module.row(id)?;
                self.format(format_args!("{} : ", event.name()?));
                event.event_type()?.map_or(Ok(()), |ty| self.reference(ty.token()))
            }
            Some(Entity::Property(id)) => {
                let property = self.module.row(id)?;
                self.callable(property.name()?, &property.sig()?, false)
            }
            Some(Entity::MethodDef(id)) => {
                let method = self.module.row(id)?;
                self.callable(method.name()?, &method.sig()?, true)
            }
            _ => self.reference(member),
        }
    }

    fn callable(&mut self, name: &str, sig: &MethodSig, is_method: bool) -> Result<()> {
        self.put(name);
        if is_method || !sig.params.is_empty() {
            self.param_types(sig, 0)?;
        }
        self.put(" : ");
        self.type_sig(&sig.ret)
    }
}
