//! Types, signatures and references to members as text.

use super::*;

/// How deep references may lead to other references; a damaged file can make them circular.
const MAX_DEPTH: usize = 512;
/// The longest text of a TypeSpec inside another type. Each can name the last many times over, and compilers make none.
const MAX_INNER_SPEC: usize = 1024;

impl Printer<'_> {
    /// A type, field or method as an operand.
    pub(super) fn reference(&mut self, token: Token) -> Result<()> {
        self.nested_reference(token, 0)
    }

    fn nested_reference(&mut self, token: Token, depth: usize) -> Result<()> {
        self.check_size()?;
        let listing = self.listing;
        let cell =
            token.table().and_then(|table| listing.texts.get(&table)?.get((token.row() as usize).checked_sub(1)?));
        let cell = cell.ok_or_else(|| Error::new(format!("token {token} names no type or member")))?;
        if depth >= MAX_DEPTH {
            return Err(Error::new(format!("the type {token} is nested in itself, or too deeply")));
        }
        if let Some(text) = cell.get() {
            self.put(text);
            return Ok(());
        }
        let start = self.out.len();
        self.spell_reference(token, depth + 1)?;
        cell.get_or_init(|| self.out[start..].to_owned());
        Ok(())
    }

    fn inner_reference(&mut self, ty: TypeDefOrRef, depth: usize) -> Result<()> {
        let start = self.out.len();
        self.nested_reference(ty.token(), depth)?;
        if matches!(ty, TypeDefOrRef::TypeSpec(_)) && self.out.len() - start > MAX_INNER_SPEC {
            return Err(Error::new(format!("the TypeSpec {} is too large to be a part of another type", ty.token())));
        }
        Ok(())
    }

    fn spell_reference(&mut self, token: Token, depth: usize) -> Result<()> {
        let module = self.module;
        match token.entity() {
            Some(Entity::TypeDef(id)) => {
                let row = module.row(id)?;
                let outer = row.enclosing_type()?;
                if let Some(outer) = outer {
                    self.nested_reference(outer.id().token(), depth)?;
                    self.put("/");
                }
                self.type_name(row.namespace()?, row.name()?, outer.is_some());
            }
            Some(Entity::TypeRef(id)) => {
                let row = module.row(id)?;
                self.scope(row.scope()?, depth)?;
                self.type_name(
                    row.namespace()?,
                    row.name()?,
                    matches!(row.scope()?, Some(ResolutionScope::TypeRef(_))),
                );
            }
            Some(Entity::TypeSpec(id)) => self.nested_type(&module.row(id)?.sig()?, depth)?,
            Some(Entity::Field(id)) => {
                let row = module.row(id)?;
                self.nested_type(&row.sig()?, depth)?;
                self.owner(row.declaring_type()?.id().into(), depth)?;
                self.member_name(row.name()?, row.flags().bits(), token);
            }
            Some(Entity::MemberRef(id)) if let MemberSig::Field(ty) = module.row(id)?.sig()? => {
                self.nested_type(&ty, depth)?;
                self.owner(module.row(id)?.class()?, depth)?;
                self.dotted_name(module.row(id)?.name()?);
            }
            Some(Entity::MethodSpec(id)) => {
                self.method_reference(module.row(id)?.method()?, &module.row(id)?.arguments()?, depth)?
            }
            _ => {
                let method = MethodDefOrRef::from_token(token)
                    .ok_or_else(|| Error::new(format!("token {token} names no method")))?;
                self.method_reference(method, &[], depth)?;
            }
        }
        Ok(())
    }

    fn scope(&mut self, scope: Option<ResolutionScope>, depth: usize) -> Result<()> {
        match scope {
            None => self.put("[*]"),
            Some(ResolutionScope::Module(_)) => {}
            Some(ResolutionScope::TypeRef(outer)) => {
                self.nested_reference(outer.token(), depth)?;
                self.put("/");
            }
            Some(ResolutionScope::ModuleRef(id)) => {
                self.put("[.module ");
                self.dotted_name(self.module.row(id)?.name()?);
                self.put("]");
            }
            Some(ResolutionScope::AssemblyRef(id)) => {
                self.put("[");
                self.alias(id)?;
                self.put("]");
            }
        }
        Ok(())
    }

    pub(super) fn alias(&mut self, id: AssemblyRefId) -> Result<()> {
        self.dotted_name(&self.listing.aliases[self.module.row(id)?.id().index()]);
        Ok(())
    }

    /// What stands between a member's type and its name.
    fn owner(&mut self, parent: MemberRefParent, depth: usize) -> Result<()> {
        self.put(" ");
        match parent {
            MemberRefParent::TypeDef(id) if id.index() == 0 => return Ok(()),
            MemberRefParent::ModuleRef(id) => self.scope(Some(id.into()), depth)?,
            _ => self.nested_reference(parent.token(), depth)?,
        }
        self.put("::");
        Ok(())
    }

    fn method_reference(&mut self, method: MethodDefOrRef, arguments: &[TypeSig], depth: usize) -> Result<()> {
        let (sig, parent, name) = match method {
            MethodDefOrRef::MethodDef(id) => (self.module.row(id)?.sig()?, id.into(), self.module.row(id)?.name()?),
            MethodDefOrRef::MemberRef(id) => {
                let row = self.module.row(id)?;
                (MethodSig::decode(row.signature()?)?, row.class()?, row.name()?)
            }
        };
        self.convention(&sig);
        self.nested_type(&sig.ret, depth)?;
        // A call with variable arguments has the definition as its parent.
        if let MemberRefParent::MethodDef(id) = parent {
            let definition = self.module.row(id)?;
            self.owner(definition.declaring_type()?.id().into(), depth)?;
            self.member_name(name, definition.flags().bits(), id.token());
        } else {
            self.owner(parent, depth)?;
            self.dotted_name(name);
        }
        if arguments.is_empty() && sig.generic_arity != 0 {
            self.format(format_args!("<[{}]>", sig.generic_arity));
        }
        self.type_arguments(arguments, depth)?;
        self.param_types(&sig, depth)
    }

    pub(super) fn convention(&mut self, sig: &MethodSig) {
        self.put(if sig.has_this { "instance " } else { "" });
        self.put(if sig.explicit_this { "explicit " } else { "" });
        self.put(match sig.kind {
            CallKind::Default | CallKind::Property => "",
            CallKind::VarArg => "vararg ",
            CallKind::Unmanaged => "unmanaged ",
            CallKind::C => "unmanaged cdecl ",
            CallKind::StdCall => "unmanaged stdcall ",
            CallKind::ThisCall => "unmanaged thiscall ",
            CallKind::FastCall => "unmanaged fastcall ",
        });
    }

    pub(super) fn param_types(&mut self, sig: &MethodSig, depth: usize) -> Result<()> {
        self.put("(");
        self.list(sig.params.iter().enumerate(), |printer, (index, param)| {
            printer.put(if sig.sentinel == Some(index) { "..., " } else { "" });
            printer.nested_type(param, depth)
        })?;
        self.put(")");
        Ok(())
    }

    fn type_arguments(&mut self, arguments: &[TypeSig], depth: usize) -> Result<()> {
        if !arguments.is_empty() {
            self.put("<");
            self.list(arguments, |printer, argument| printer.nested_type(argument, depth))?;
            self.put(">");
        }
        Ok(())
    }

    pub(super) fn type_sig(&mut self, ty: &TypeSig) -> Result<()> {
        self.nested_type(ty, 0)
    }

    fn nested_type(&mut self, ty: &TypeSig, depth: usize) -> Result<()> {
        let mut suffixed = |inner, suffix| self.nested_type(inner, depth + 1).map(|()| self.put(suffix));
        match ty {
            TypeSig::Ptr(inner) => suffixed(inner, "*")?,
            TypeSig::ByRef(inner) => suffixed(inner, "&")?,
            TypeSig::SzArray(inner) => suffixed(inner, "[]")?,
            TypeSig::Pinned(inner) => suffixed(inner, " pinned")?,
            TypeSig::Array(inner, shape) => {
                suffixed(inner, "[")?;
                self.dimensions(shape)?;
            }
            TypeSig::Modified { required, modifier, inner } => {
                suffixed(inner, if *required { " modreq(" } else { " modopt(" })?;
                self.inner_reference(*modifier, depth)?;
                self.put(")");
            }
            TypeSig::Primitive(primitive) => self.put(primitive.il_name()),
            TypeSig::Var(index) => self.format(format_args!("!{index}")),
            TypeSig::MVar(index) => self.format(format_args!("!!{index}")),
            TypeSig::Class(class) => self.named_type(false, *class, &[], depth)?,
            TypeSig::ValueType(class) => self.named_type(true, *class, &[], depth)?,
            TypeSig::GenericInst { is_value_type, generic, arguments } => {
                self.named_type(*is_value_type, *generic, arguments, depth)?
            }
            TypeSig::FnPtr(sig) => {
                self.put("method ");
                self.convention(sig);
                self.nested_type(&sig.ret, depth + 1)?;
                self.put(" *");
                self.param_types(sig, depth + 1)?;
            }
        }
        Ok(())
    }

    fn named_type(
        &mut self,
        is_value_type: bool,
        class: TypeDefOrRef,
        arguments: &[TypeSig],
        depth: usize,
    ) -> Result<()> {
        self.put(if is_value_type { "valuetype " } else { "class " });
        self.inner_reference(class, depth)?;
        self.type_arguments(arguments, depth + 1)
    }

    fn dimensions(&mut self, shape: &ArrayShape) -> Result<()> {
        if shape.rank > 255 {
            return Err(Error::new(format!("an array has {} dimensions", shape.rank)));
        }
        for index in 0..shape.rank as usize {
            self.put(if index == 0 { "" } else { "," });
            match (shape.lower_bounds.get(index), shape.sizes.get(index)) {
                (Some(0) | None, Some(size)) => self.format(format_args!("{size}")),
                (Some(lower), Some(size)) => {
                    self.format(format_args!("{lower}...{}", i64::from(*lower) + i64::from(*size) - 1))
                }
                (Some(lower), None) => self.format(format_args!("{lower}...")),
                (None, None) => self.put(if shape.rank == 1 { "..." } else { "" }),
            }
        }
        self.put("]");
        Ok(())
    }
}
