//! Types, signatures and references to members.

use ferrule_il_syntax::ast::{ClassName, Instantiation, NameOrIndex, Scope, Type};

use super::*;

/// The names that a core library goes by, in the order in which a declared one is preferred.
const CORE_LIBRARIES: [&str; 4] = ["mscorlib", "system.private.corelib", "system.runtime", "netstandard"];

impl<'a> Assembler<'a> {
    /// A type of the `System` namespace: this module's own, or the core library's.
    pub(super) fn system_type(&mut self, name: &str) -> TypeDefOrRef {
        if let Some(&id) = self.class_ids[&None].get(&join_name("System", name)) {
            return id.into();
        }
        let declared = CORE_LIBRARIES.into_iter().find(|&alias| self.manifest.assembly_refs.contains_key(alias));
        let scope = self.assembly_ref(declared.unwrap_or(CORE_LIBRARIES[0]));
        self.module.metadata.type_ref(scope, "System", name).into()
    }

    fn is_here(&self, scope: &Scope) -> bool {
        match scope {
            Scope::Here => true,
            Scope::Assembly(name) => {
                self.manifest.assembly_name == Some(&name.text)
                    && !self.manifest.assembly_refs.contains_key(&name.text.to_lowercase())
            }
            Scope::Module(name) => self.manifest.module_name == name.text,
            Scope::Exported => false,
        }
    }

    pub(super) fn class_token(&mut self, name: &ClassName) -> Outcome<TypeDefOrRef> {
        let current = &self.classes[self.context.class.index()];
        let (scope, path) = match name {
            ClassName::Path(scope, path) => (scope, path),
            ClassName::This(_) => return Ok(self.context.class.into()),
            ClassName::Nester(span) => {
                return current
                    .enclosing
                    .map_or_else(|| error(*span, "this class is not nested"), |outer| Ok(outer.into()));
            }
            ClassName::Base(span) => {
                return self.context.base.map_or_else(|| error(*span, "there is no base class here"), Ok);
            }
        };
        let outermost = match scope {
            _ if self.is_here(scope) => {
                let nested = |outer: Option<TypeDefId>, part: &Name| {
                    let (namespace, name) = split_name(part, outer.is_some());
                    self.class_ids
                        .get(&outer)?
                        .get(if namespace.is_empty() { name } else { &part.text })
                        .copied()
                        .map(Some)
                };
                if let Some(id) = path.iter().try_fold(None, nested).flatten() {
                    return Ok(id.into());
                }
                let written = path.iter().map(|part| &*part.text).collect::<Vec<_>>().join("/");
                // Old listings name the core library's types without a scope.
                self.library_type(CORE_LIBRARIES[0], path)
                    .map_or_else(|| error(path[0].span, format!("the class '{written}' is not defined")), Ok)?;
                Some(self.assembly_ref(CORE_LIBRARIES[0]).into())
            }
            Scope::Assembly(alias) => Some(self.assembly_ref(&alias.text).into()),
            Scope::Module(module) => Some(self.module_ref(&module.text).into()),
            Scope::Here | Scope::Exported => None,
        };
        let metadata = &mut self.module.metadata;
        let mut add = |scope, part, is_nested| {
            let (namespace, name) = split_name(part, is_nested);
            let (namespace, name) = (metadata.string(namespace), metadata.string(name));
            metadata.intern(TypeRefRow { scope, name, namespace })
        };
        let outer = add(outermost, &path[0], false);
        Ok(path[1..].iter().fold(outer, |outer, part| add(Some(outer.into()), part, true)).into())
    }

    fn library_type(&self, assembly: &str, path: &[Name]) -> Option<TypeDef<'a>> {
        let (namespace, name) = split_name(&path[0], false);
        let mut modules = self.library_assembly(assembly).into_iter().chain(self.options.library);
        let outer = modules.find_map(|module| module.find_type(namespace, name))?;
        path[1..].iter().try_fold(outer, |outer, part| outer.find_nested(&part.text))
    }

    /// Whether a type written without `class` or `valuetype` is a value type.
    fn is_value_type(&self, name: &ClassName, token: TypeDefOrRef) -> Outcome<bool> {
        let is_value_base = |base: &str| matches!(base, "System.ValueType" | "System.Enum");
        if let TypeDefOrRef::TypeDef(id) = token {
            let Some(class) = self.classes[id.index()].declaration else { return Ok(false) };
            let extends_value = matches!(&class.extends,
                Some(Type::Named { name: ClassName::Path(_, path), .. }) if is_value_base(&path[0].text));
            return Ok(
                extends_value || class.header.words.iter().any(|word| word.text == "value" || word.text == "enum")
            );
        }
        let ClassName::Path(scope, path) = name else { return Ok(false) };
        let assembly = if let Scope::Assembly(alias) = scope { &alias.text } else { "" };
        let Some(row) = self.library_type(assembly, path) else {
            return error(path[0].span, "write 'class' or 'valuetype' before this type");
        };
        let base = row.extends().ok().flatten().and_then(|base| row.module().type_name(base).ok());
        Ok(base.is_some_and(|(namespace, name)| is_value_base(&join_name(namespace, name)))
            && path[0].text != "System.Enum")
    }

    pub(super) fn type_sig(&mut self, ty: &Type) -> Outcome<TypeSig> {
        let mut inner = |inner| self.type_sig(inner).map(Box::new);
        Ok(match ty {
            Type::Primitive(primitive) => TypeSig::Primitive(*primitive),
            Type::Vector(element) => TypeSig::SzArray(inner(element)?),
            Type::Array(element, shape) => TypeSig::Array(inner(element)?, shape.clone()),
            Type::ByRef(target) => TypeSig::ByRef(inner(target)?),
            Type::Pointer(target) => TypeSig::Ptr(inner(target)?),
            Type::Pinned(target) => TypeSig::Pinned(inner(target)?),
            Type::Modified { required, modifier, inner: target } => {
                TypeSig::Modified { required: *required, inner: inner(target)?, modifier: self.type_token(modifier)? }
            }
            Type::Function(signature) => TypeSig::FnPtr(Box::new(self.method_sig(signature, &signature.words)?)),
            Type::TypeParam(param) => {
                let class = self.classes[self.context.class.index()].declaration;
                TypeSig::Var(generic_index(param, class.map_or(&[], |class| &class.generic_params))?)
            }
            Type::MethodParam(param) => TypeSig::MVar(generic_index(param, self.context.method_params)?),
            Type::Module(name) => return error(name.span, "a module is not a type"),
            Type::Named { name, is_value_type, arguments } => {
                if let Some(primitive) = self.spelled_out_primitive(name) {
                    return Ok(TypeSig::Primitive(primitive));
                }
                let generic = self.class_token(name)?;
                let is_value_type = is_value_type.map_or_else(|| self.is_value_type(name, generic), Ok)?;
                match (generic, arguments.is_empty()) {
                    (_, false) => {
                        TypeSig::GenericInst { is_value_type, generic, arguments: self.type_sigs(arguments)? }
                    }
                    (_, true) if is_value_type => TypeSig::ValueType(generic),
                    (_, true) => TypeSig::Class(generic),
                }
            }
        })
    }

    fn type_sigs(&mut self, types: &[Type]) -> Outcome<Vec<TypeSig>> {
        types.iter().map(|ty| self.type_sig(ty)).collect()
    }

    /// A signature must use the short form of the types that have one (II.23.2.16).
    fn spelled_out_primitive(&self, name: &ClassName) -> Option<Primitive> {
        let ClassName::Path(scope, path) = name else { return None };
        let [name] = &path[..] else { return None };
        let primitive = Primitive::from_name(name.text.strip_prefix("System.")?)?;
        let is_core = match scope {
            Scope::Assembly(alias) => CORE_LIBRARIES.iter().any(|core| alias.text.eq_ignore_ascii_case(core)),
            _ => {
                !self.class_ids[&None].contains_key(&*name.text) || self.class_ids[&None].contains_key("System.Object")
            }
        };
        is_core.then_some(primitive)
    }

    /// The token of a type: a TypeSpec only if it has no name.
    pub(super) fn type_token(&mut self, ty: &Type) -> Outcome<TypeDefOrRef> {
        match ty {
            Type::Named { name, arguments, .. } if arguments.is_empty() => self.class_token(name),
            Type::Primitive(primitive) => Ok(self.system_type(primitive.name())),
            _ => {
                let encoded = self.type_sig(ty)?.encode();
                let signature = self.module.metadata.blob(&encoded);
                Ok(self.module.metadata.intern(TypeSpecRow { signature }).into())
            }
        }
    }

    /// A signature with the calling convention that `convention` spells.
    pub(super) fn method_sig<'n>(
        &mut self,
        signature: &ast::Signature,
        convention: impl IntoIterator<Item = &'n Name<'n>>,
    ) -> Outcome<MethodSig> {
        let mut sig = MethodSig::new_static(self.type_sig(&signature.ret)?, Vec::with_capacity(signature.params.len()));
        for word in convention {
            if !apply_convention(&mut sig, &word.text) {
                return error(word.span, format!("'{}' is not a calling convention or a type", word.text));
            }
        }
        for param in &signature.params {
            match param {
                Some(param) => sig.params.push(self.type_sig(&param.ty)?),
                None => sig.sentinel = Some(sig.params.len()),
            }
        }
        sig.sentinel = sig.sentinel.filter(|&position| position < sig.params.len());
        Ok(sig)
    }

    fn parent(&mut self, owner: Option<&Type>) -> Outcome<MemberRefParent> {
        match owner {
            Some(Type::Module(name)) if name.text != self.manifest.module_name => {
                Ok(self.module_ref(&name.text).into())
            }
            None | Some(Type::Module(_)) => Ok(GLOBALS.into()),
            Some(ty) => Ok(self.type_token(ty)?.into()),
        }
    }

    /// The definition of a member of this module.
    fn definition(&mut self, parent: MemberRefParent, name: &Name, signature: &[u8]) -> Option<Token> {
        let MemberRefParent::TypeDef(owner) = parent else { return None };
        let signature = self.module.metadata.blob(signature);
        self.members.get(&(owner, &*name.text, signature)).copied()
    }

    /// A member of a class of this module that it does not define may be inherited, unless there is no class.
    fn member_ref(&mut self, class: MemberRefParent, name: &Name, signature: &[u8]) -> Outcome<Token> {
        let inherits =
            |owner: TypeDefId| self.classes[owner.index()].declaration.is_some() && !name.text.starts_with('.');
        if matches!(class, MemberRefParent::TypeDef(owner) if !inherits(owner)) {
            return error(name.span, format!("'{}' is not defined with this signature", name.text));
        }
        let metadata = &mut self.module.metadata;
        let (name, signature) = (metadata.string(members::stored_name(name)), metadata.blob(signature));
        Ok(metadata.intern(MemberRefRow { class, name, signature }).token())
    }

    pub(super) fn field_token(&mut self, field: &ast::FieldRef) -> Outcome<Token> {
        let (parent, signature) = (self.parent(field.owner.as_ref())?, self.type_sig(&field.ty)?.encode_field());
        self.definition(parent, &field.name, &signature)
            .map_or_else(|| self.member_ref(parent, &field.name, &signature), Ok)
    }

    /// `is_instance` supplies an `instance` that the context implies.
    pub(super) fn method_token(&mut self, method: &ast::MethodRef, is_instance: bool) -> Outcome<Token> {
        let mut sig = self.method_sig(&method.signature, &method.signature.words)?;
        sig.has_this |= is_instance;
        sig.generic_arity = match &method.instantiation {
            Instantiation::None => 0,
            Instantiation::Arguments(arguments) => arguments.len() as u32,
            Instantiation::Arity(arity) => number::<u16>(*arity, method.name.span)?.into(),
        };
        let token = self.method_in(method.owner.as_ref(), &method.name, &sig)?;
        let (Instantiation::Arguments(arguments), Some(method)) =
            (&method.instantiation, MethodDefOrRef::from_token(token))
        else {
            return Ok(token);
        };
        let encoded = TypeSig::encode_instantiation(&self.type_sigs(arguments)?);
        let instantiation = self.module.metadata.blob(&encoded);
        Ok(self.module.metadata.intern(MethodSpecRow { method, instantiation }).token())
    }

    pub(super) fn method_in(&mut self, owner: Option<&Type>, name: &Name, sig: &MethodSig) -> Outcome<Token> {
        let (parent, encoded) = (self.parent(owner)?, sig.encode());
        let Some(fixed) = sig.sentinel else {
            return self.definition(parent, name, &encoded).map_or_else(|| self.member_ref(parent, name, &encoded), Ok);
        };
        // A call with variable arguments is a reference whose parent is the definition, if that is here.
        let declared = MethodSig { params: sig.params[..fixed].to_vec(), sentinel: None, ..sig.clone() };
        let definition = self.definition(parent, name, &declared.encode()).and_then(MemberRefParent::from_token);
        self.member_ref(definition.unwrap_or(parent), name, &encoded)
    }

    /// The accessor of a property or event, which is a method of the current class however it is written.
    pub(super) fn accessor(&mut self, method: &ast::MethodRef) -> Outcome<MethodDefId> {
        let mut sig = self.method_sig(&method.signature, &method.signature.words)?;
        let named = self.parent(method.owner.as_ref())?;
        let current = self.context.class;
        let mut find = |parent: MemberRefParent, has_this| {
            sig.has_this = has_this;
            self.definition(parent, &method.name, &sig.encode())?.id()
        };
        let found = [named, current.into()]
            .into_iter()
            .find_map(|parent| [true, false].into_iter().find_map(|has_this| find(parent, has_this)));
        found.map_or_else(
            || error(method.name.span, format!("'{}' is not defined with this signature", method.name.text)),
            Ok,
        )
    }
}

pub(super) fn generic_index(param: &NameOrIndex, declared: &[ast::GenericParam]) -> Outcome<u32> {
    match param {
        NameOrIndex::Index(index, span) => number::<u16>(*index, *span).map(u32::from),
        NameOrIndex::Name(name) => match declared.iter().position(|param| param.name.text == name.text) {
            Some(index) => Ok(index as u32),
            None => error(name.span, format!("there is no generic parameter '{}' here", name.text)),
        },
    }
}

/// Applies one word of a calling convention, or says that it is none.
pub(super) fn apply_convention(sig: &mut MethodSig, word: &str) -> bool {
    match word {
        "instance" => sig.has_this = true,
        "explicit" => sig.explicit_this = true,
        "default" => sig.kind = CallKind::Default,
        "vararg" => sig.kind = CallKind::VarArg,
        "unmanaged" => sig.kind = CallKind::Unmanaged,
        "cdecl" => sig.kind = CallKind::C,
        "stdcall" => sig.kind = CallKind::StdCall,
        "thiscall" => sig.kind = CallKind::ThisCall,
        "fastcall" => sig.kind = CallKind::FastCall,
        _ => return false,
    }
    true
}

pub(super) fn is_convention(word: &&Name) -> bool {
    apply_convention(&mut MethodSig::new_static(TypeSig::VOID, Vec::new()), &word.text)
}
