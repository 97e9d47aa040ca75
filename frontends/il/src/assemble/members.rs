//! The rows of classes and their members, and what is said about them.

use ferrule_il_syntax::ast::Overridden;

use super::references::{generic_index, is_convention};
use super::*;
use crate::{marshal, words};

/// The generic parameters of the declaration being written, each with its constraints.
pub(super) type GenericRows = Vec<(GenericParamId, Vec<(TypeDefOrRef, GenericParamConstraintId)>)>;

/// A member's name without the suffix that tells `privatescope` ones apart.
pub(super) fn stored_name<'n>(name: &'n Name) -> &'n str {
    name.text
        .rsplit_once(words::PRIVATE_SCOPE)
        .filter(|(_, token)| token.len() == 8)
        .map_or(&name.text, |(name, _)| name)
}

/// Whether a type or method needs the `HasSecurity` bit (II.22.26).
fn has_security<'i>(items: impl IntoIterator<Item = &'i Item<'i>>) -> bool {
    items.into_iter().any(|item| match &item.kind {
        ItemKind::Custom(custom) => {
            matches!(&custom.constructor.owner, Some(ast::Type::Named { name: ast::ClassName::Path(_, path), .. })
            if path[0].text == "System.Security.SuppressUnmanagedCodeSecurityAttribute")
        }
        kind => matches!(kind, ItemKind::Permissions(_)),
    })
}

impl<'a> Assembler<'a> {
    /// Gives each field and method the token that it will have, so that code can refer ahead.
    pub(super) fn number_members(&mut self) {
        let (mut fields, mut methods) = ((0..).map(FieldId::from_index), (0..).map(MethodDefId::from_index));
        for class in (0..self.classes.len()).map(TypeDefId::from_index) {
            let base = self.enter_class(class);
            self.record(base);
            for item in self.classes[class.index()].items.clone() {
                let (name, token, signature) = match &item.kind {
                    ItemKind::Field(field) => (
                        &field.header.name,
                        fields.next().map(Token::from),
                        self.type_sig(&field.ty).map(|ty| ty.encode_field()),
                    ),
                    ItemKind::Method(method) => (
                        &method.name,
                        methods.next().map(Token::from),
                        self.declared_sig(method).map(|sig| sig.encode()),
                    ),
                    _ => continue,
                };
                let (Some(token), Some(signature)) = (token, self.record(signature)) else { continue };
                let signature = self.module.metadata.blob(&signature);
                if self.members.insert((class, &name.text, signature), token).is_some() {
                    self.record::<()>(error(
                        name.span,
                        format!("'{}' is already defined with this signature", name.text),
                    ));
                }
            }
        }
    }

    /// Makes a class the current one, and resolves its base.
    fn enter_class(&mut self, id: TypeDefId) -> Outcome<()> {
        self.context = Context { class: id, base: None, method_params: &[] };
        let class = &self.classes[id.index()];
        let Some(declaration) = class.declaration else { return Ok(()) };
        let says = |word| declaration.header.words.iter().any(|own| own.text == word);
        self.context.base = match &declaration.extends {
            Some(base) => Some(self.type_token(base)?),
            None if says("interface") || (class.namespace == "System" && class.name == "Object") => None,
            None if says("enum") => Some(self.system_type("Enum")),
            None => Some(self.system_type(if says("value") { "ValueType" } else { "Object" })),
        };
        Ok(())
    }

    pub(super) fn emit_class(&mut self, id: TypeDefId, bodies: &mut Bodies) {
        // An error in the base was reported when members were numbered.
        _ = self.enter_class(id);
        let items = std::mem::take(&mut self.classes[id.index()].items);
        let flags = self.class_flags(id, &items);
        let flags = self.record(flags).unwrap_or_default();
        let (class, metadata) = (&self.classes[id.index()], &mut self.module.metadata);
        let (name, namespace) = (metadata.string(class.name), metadata.string(&class.namespace));
        let (field_list, method_list) =
            (metadata.next_id::<FieldId>().into(), metadata.next_id::<MethodDefId>().into());
        metadata.add(TypeDefRow { flags, name, namespace, extends: self.context.base, field_list, method_list });
        if let Some(enclosing) = class.enclosing {
            metadata.add(NestedClassRow { nested: id, enclosing });
        }
        if items.iter().any(|item| matches!(item.kind, ItemKind::Property(_))) {
            metadata.add(PropertyMapRow { parent: id, property_list: metadata.next_id::<PropertyId>().into() });
        }
        if items.iter().any(|item| matches!(item.kind, ItemKind::Event(_))) {
            metadata.add(EventMapRow { parent: id, event_list: metadata.next_id::<EventId>().into() });
        }
        self.emit_class_items(id, &items, bodies);
        for (owner, item) in std::mem::take(&mut self.manifest.annotations) {
            let outcome = self.annotate(item, owner, owner);
            self.record(outcome);
        }
    }

    fn class_flags(&self, id: TypeDefId, items: &[&Item]) -> Outcome<TypeAttributes> {
        type Flags = TypeAttributes;
        let class = &self.classes[id.index()];
        let words = class.declaration.map_or(&[][..], |class| &class.header.words);
        let is_value = |word: &Name| matches!(&*word.text, "value" | "enum");
        let mut flags = Flags::from_bits_retain(flags(&words::TYPE, words.iter().filter(|word| !is_value(word)))?);
        let visibility = match (flags.visibility(), class.enclosing.is_some()) {
            (Flags::PUBLIC, true) => Flags::NESTED_PUBLIC,
            (Flags::NOT_PUBLIC, true) => Flags::NESTED_PRIVATE,
            (Flags::NESTED_PUBLIC, false) => Flags::PUBLIC,
            (_, false) if flags.is_nested() => Flags::NOT_PUBLIC,
            (written, _) => written,
        };
        flags.set(Flags::ABSTRACT, flags.intersects(Flags::ABSTRACT | Flags::INTERFACE));
        flags.set(Flags::SEALED, flags.contains(Flags::SEALED) || words.iter().any(is_value));
        flags.set(Flags::HAS_SECURITY, id != GLOBALS && has_security(items.iter().copied()));
        Ok((flags - Flags::VISIBILITY_MASK) | visibility)
    }

    fn emit_class_items(&mut self, id: TypeDefId, items: &[&'a Item<'a>], bodies: &mut Bodies) {
        let declaration = self.classes[id.index()].declaration;
        let declared = declaration.map_or(&[][..], |class| &class.generic_params);
        let generics = self.add_generic_params(id.into(), declared);
        let generics = self.record(generics).unwrap_or_default();
        let mut interfaces = Vec::new();
        for interface in declaration.iter().flat_map(|class| &class.implements) {
            let interface = self.type_token(interface);
            let Some(interface) = self.record(interface) else { continue };
            interfaces.push((interface, self.module.metadata.add(InterfaceImplRow { class: id, interface })));
        }
        // A `.custom` belongs to the field or the like just before it, or else to the class.
        let whole = if id == GLOBALS { ModuleId::from_index(0).token() } else { id.token() };
        let (mut owner, mut layout) = (whole, None);
        for &item in items {
            self.context.method_params = &[];
            let outcome = match &item.kind {
                ItemKind::Custom(_) | ItemKind::Permissions(_) => {
                    self.annotate(item, owner, id.token()).map(|()| owner)
                }
                ItemKind::Field(field) => self.emit_field(field),
                ItemKind::Method(method) => {
                    let body = match &method.body {
                        ast::Body::Parsed(items) => Ok(items),
                        ast::Body::Unparsed(_) => bodies.next().as_ref().map_err(SyntaxError::clone),
                    };
                    body.and_then(|items| self.emit_method(method, items)).map(|()| whole)
                }
                ItemKind::GenericParam(target) => self.generic_owner(target, declared, &generics),
                ItemKind::InterfaceImpl(ty) => self.type_token(ty).and_then(|ty| {
                    interfaces.iter().find(|(own, _)| *own == ty).map_or_else(
                        || error(item.span, "the class does not list this interface"),
                        |(_, row)| Ok(row.token()),
                    )
                }),
                _ => self.emit_member(item, &mut layout).map(|()| whole),
            };
            owner = self.record(outcome).unwrap_or(whole);
        }
        layout.into_iter().for_each(|layout| _ = self.module.metadata.add(layout));
    }

    fn emit_member(&mut self, item: &'a Item<'a>, layout: &mut Option<ClassLayoutRow>) -> Outcome<()> {
        let (parent, is_global) = (self.context.class, self.context.class == GLOBALS);
        let empty = ClassLayoutRow { packing_size: 0, class_size: 0, parent };
        match &item.kind {
            ItemKind::Property(property) => return self.emit_property(property),
            ItemKind::Event(event) => return self.emit_event(event),
            ItemKind::Override(both) => {
                let (overridden, Some(body)) = &**both else {
                    return error(item.span, "outside a method, '.override' needs 'with'");
                };
                let (sig, body) =
                    (self.method_sig(&body.signature, &body.signature.words)?, self.method_token(body, true)?);
                return self.add_override(overridden, body, &MethodSig { has_this: true, ..sig }, item.span);
            }
            ItemKind::Number(Setting::Pack, size) if !is_global => {
                layout.get_or_insert(empty).packing_size = number(*size, item.span)?
            }
            ItemKind::Number(Setting::Size, size) if !is_global => {
                layout.get_or_insert(empty).class_size = number(*size, item.span)?
            }
            ItemKind::Number(setting, value) if is_global => return self.set_header(*setting, *value, item),
            ItemKind::Line(line) => self.symbols.iter_mut().for_each(|symbols| drop(symbols.follow(line))),
            ItemKind::Class(_) | ItemKind::Data(..) | ItemKind::Ignored => {}
            ItemKind::Namespace(..)
            | ItemKind::Manifest(_)
            | ItemKind::Bytes(Setting::Hash, _)
            | ItemKind::EntryPoint
                if is_global => {}
            _ => return misplaced(item),
        }
        Ok(())
    }

    pub(super) fn add_override(
        &mut self,
        overridden: &Overridden,
        body: Token,
        sig: &MethodSig,
        span: Span,
    ) -> Outcome<()> {
        let declaration = match overridden {
            Overridden::Method(method) => self.method_token(method, sig.has_this)?,
            Overridden::Named(owner, name) => self.method_in(Some(owner), name, sig)?,
        };
        let (Some(body), Some(declaration)) =
            (MethodDefOrRef::from_token(body), MethodDefOrRef::from_token(declaration))
        else {
            return error(span, "'.override' names a generic method with '<[n]>', not with type arguments");
        };
        self.module.metadata.add(MethodImplRow { class: self.context.class, body, declaration });
        Ok(())
    }

    fn add_generic_params(
        &mut self,
        owner: TypeOrMethodDef,
        params: &'a [ast::GenericParam<'a>],
    ) -> Outcome<GenericRows> {
        let mut rows = GenericRows::new();
        for (index, param) in params.iter().enumerate() {
            let flags = GenericParamAttributes::from_bits_retain(
                param.flags | flags(&words::GENERIC_PARAM, &param.words)? as u16,
            );
            let name = self.module.metadata.string(&param.name.text);
            let owner = self.module.metadata.add(GenericParamRow {
                number: number(index as i128, param.name.span)?,
                flags,
                owner,
                name,
            });
            let mut constraints = Vec::new();
            for constraint in &param.constraints {
                let constraint = self.type_token(constraint)?;
                constraints
                    .push((constraint, self.module.metadata.add(GenericParamConstraintRow { owner, constraint })));
            }
            rows.push((owner, constraints));
        }
        Ok(rows)
    }

    /// The row that `.param type` or `.param constraint` names. Their numbers count from 1.
    pub(super) fn generic_owner(
        &mut self,
        (param, constraint): &(ast::NameOrIndex, Option<ast::Type>),
        declared: &[ast::GenericParam],
        rows: &GenericRows,
    ) -> Outcome<Token> {
        let (first, span) = match param {
            ast::NameOrIndex::Index(_, span) => (1, *span),
            ast::NameOrIndex::Name(name) => (0, name.span),
        };
        let row = generic_index(param, declared)?.checked_sub(first).and_then(|index| rows.get(index as usize));
        let Some((row, constraints)) = row else { return error(span, "there is no such generic parameter") };
        let Some(constraint) = constraint else { return Ok(row.token()) };
        let constraint = self.type_token(constraint)?;
        constraints
            .iter()
            .find(|(own, _)| *own == constraint)
            .map_or_else(|| error(span, "the parameter has no such constraint"), |(_, row)| Ok(row.token()))
    }

    fn add_marshal(&mut self, parent: HasFieldMarshal, marshal: Option<&ast::Marshal>) -> Outcome<()> {
        let Some(marshal) = marshal else { return Ok(()) };
        let blob =
            marshal::encode(&marshal.pieces).map_or_else(|| error(marshal.span, "this is not a native type"), Ok)?;
        let native_type = self.module.metadata.blob(&blob);
        self.module.metadata.add(FieldMarshalRow { parent, native_type });
        Ok(())
    }

    fn add_constant(&mut self, parent: HasConstant, value: Option<&ast::Literal>, span: Span) -> Outcome<()> {
        value.into_iter().try_for_each(|value| {
            values::constant(value, span).map(|value| self.module.metadata.add_constant(parent, &value))
        })
    }

    fn emit_field(&mut self, field: &'a ast::Field<'a>) -> Outcome<Token> {
        let span = field.header.name.span;
        let mut flags = FieldAttributes::from_bits_retain(flags(&words::FIELD, &field.header.words)? as u16);
        flags.set(FieldAttributes::STATIC, flags.contains(FieldAttributes::STATIC) || self.context.class == GLOBALS);
        flags.set(FieldAttributes::HAS_DEFAULT, field.value.is_some());
        flags.set(FieldAttributes::HAS_FIELD_RVA, field.data.is_some());
        flags.set(FieldAttributes::HAS_FIELD_MARSHAL, field.marshal.is_some());
        let encoded = self.type_sig(&field.ty)?.encode_field();
        let metadata = &mut self.module.metadata;
        let (name, signature) = (metadata.string(stored_name(&field.header.name)), metadata.blob(&encoded));
        let id = metadata.add(FieldRow { flags, name, signature });
        if let Some(offset) = field.offset {
            metadata.add(FieldLayoutRow { offset: number(offset, span)?, field: id });
        }
        if let Some(label) = &field.data {
            let Some(&offset) = self.data_labels.get(&*label.text) else {
                return error(label.span, format!("there is no data label '{}'", label.text));
            };
            self.module.map_field(id, offset);
            self.image.writable_data |= !flags.contains(FieldAttributes::INIT_ONLY);
        }
        self.add_marshal(id.into(), field.marshal.as_ref())?;
        self.add_constant(id.into(), field.value.as_ref(), span)?;
        Ok(id.token())
    }

    /// A method's own signature, in which `instance` follows from the absence of `static`.
    fn declared_sig(&mut self, method: &'a ast::Method<'a>) -> Outcome<MethodSig> {
        self.context.method_params = &method.generic_params;
        let words = &method.signature.words;
        let has_this = self.context.class != GLOBALS && !words.iter().any(|word| word.text == "static");
        let sig = self.method_sig(&method.signature, words.iter().filter(is_convention))?;
        Ok(MethodSig { has_this, generic_arity: method.generic_params.len() as u32, sentinel: None, ..sig })
    }

    fn emit_method(&mut self, method: &'a ast::Method<'a>, items: &[Item]) -> Outcome<()> {
        type Flags = MethodAttributes;
        let (id, sig) = (self.module.metadata.next_id::<MethodDefId>(), self.declared_sig(method)?);
        let impl_flags =
            MethodImplAttributes::from_bits_retain(flags(&words::IMPLEMENTATION, &method.implementation)? as u16);
        let mut flags = Flags::from_bits_retain(flags(
            &words::METHOD,
            method.signature.words.iter().filter(|word| !is_convention(word)),
        )? as u16);
        flags.set(Flags::STATIC, !sig.has_this);
        flags.set(Flags::PINVOKE_IMPL, method.pinvoke.is_some());
        flags.set(Flags::HAS_SECURITY, has_security(items));
        if matches!(&*method.name.text, ".ctor" | ".cctor") {
            flags |= Flags::SPECIAL_NAME | Flags::RT_SPECIAL_NAME;
        }
        let param_list = self.module.metadata.next_id::<ParamId>().into();
        let params = self.add_params(method, items)?;
        let generics = self.add_generic_params(id.into(), &method.generic_params)?;
        self.add_pinvoke(id, method)?;

        let is_external = flags.intersects(Flags::ABSTRACT | Flags::PINVOKE_IMPL)
            || impl_flags.contains(MethodImplAttributes::INTERNAL_CALL)
            || impl_flags.code_type() != MethodImplAttributes::IL;
        let rva = self.emit_body(
            code::Header { method, id, sig: &sig, params: &params, generics: &generics, is_external },
            items,
        );
        let metadata = &mut self.module.metadata;
        let (name, signature) = (metadata.string(stored_name(&method.name)), metadata.blob(&sig.encode()));
        metadata.add(MethodDefRow { rva, impl_flags, flags, name, signature, param_list });
        Ok(())
    }

    /// Adds a row for the return value and each parameter of which there is something to say.
    fn add_params(&mut self, method: &ast::Method, items: &[Item]) -> Outcome<Vec<Option<ParamId>>> {
        let declared = method
            .signature
            .params
            .iter()
            .flatten()
            .map(|param| (param.flags, param.marshal.as_ref(), param.name.as_ref()));
        number::<u16>(method.signature.params.len() as i128, method.name.span)?;
        let mut directives = FxHashMap::default();
        for item in items {
            if let ItemKind::Param(index, value) = &item.kind
                && (value.is_some() || !directives.contains_key(index))
            {
                directives.insert(*index, (value.as_deref(), item.span));
            }
        }
        let mut rows = Vec::new();
        for (sequence, (bits, marshal, name)) in (0..=u16::MAX)
            .zip([(method.return_flags, method.return_marshal.as_ref(), None)].into_iter().chain(declared))
        {
            let directive = directives.get(&sequence.into()).copied();
            if bits == 0 && marshal.is_none() && name.is_none() && directive.is_none() {
                rows.push(None);
                continue;
            }
            let (value, span) = directive.unwrap_or((None, method.name.span));
            let mut flags = ParamAttributes::from_bits_retain(bits);
            flags.set(ParamAttributes::HAS_DEFAULT, value.is_some());
            flags.set(ParamAttributes::HAS_FIELD_MARSHAL, marshal.is_some());
            let name = self.module.metadata.string(name.map_or("", |name| &name.text));
            let id = self.module.metadata.add(ParamRow { flags, sequence, name });
            self.add_marshal(id.into(), marshal)?;
            self.add_constant(id.into(), value, span)?;
            rows.push(Some(id));
        }
        Ok(rows)
    }

    fn add_pinvoke(&mut self, id: MethodDefId, method: &ast::Method) -> Outcome<()> {
        let Some(ast::PInvoke { library: Some(library), entry, words }) = method.pinvoke.as_deref() else {
            return Ok(());
        };
        let (flags, import_scope) =
            (PInvokeAttributes::from_bits_retain(flags(&words::PINVOKE, words)? as u16), self.module_ref(library));
        let import_name = self.module.metadata.string(entry.as_deref().unwrap_or(stored_name(&method.name)));
        self.module.metadata.add(ImplMapRow { flags, member: id.into(), import_name, import_scope });
        Ok(())
    }

    fn emit_property(&mut self, property: &'a ast::Property<'a>) -> Outcome<()> {
        let words = &property.signature.words;
        let sig = MethodSig {
            kind: CallKind::Property,
            ..self.method_sig(&property.signature, words.iter().filter(is_convention))?
        };
        let mut flags = PropertyAttributes::from_bits_retain(flags(
            &words::ASSOCIATION,
            words.iter().filter(|word| !is_convention(word)),
        )? as u16);
        flags.set(PropertyAttributes::HAS_DEFAULT, property.value.is_some());
        let metadata = &mut self.module.metadata;
        let (name, signature) = (metadata.string(&property.name.text), metadata.blob(&sig.encode()));
        let id = metadata.add(PropertyRow { flags, name, signature });
        self.add_constant(id.into(), property.value.as_ref(), property.name.span)?;
        self.emit_accessors(id.into(), &property.items)
    }

    fn emit_event(&mut self, event: &'a ast::Event<'a>) -> Outcome<()> {
        let flags = EventAttributes::from_bits_retain(flags(&words::ASSOCIATION, &event.header.words)? as u16);
        let event_type = event.ty.as_ref().map(|ty| self.type_token(ty)).transpose()?;
        let name = self.module.metadata.string(&event.header.name.text);
        let id = self.module.metadata.add(EventRow { flags, name, event_type });
        self.emit_accessors(id.into(), &event.items)
    }

    fn emit_accessors(&mut self, association: HasSemantics, items: &'a [Item<'a>]) -> Outcome<()> {
        items.iter().try_for_each(|item| {
            let ItemKind::Accessor(bits, method) = &item.kind else {
                return self.annotate(item, association.token(), association.token());
            };
            let (semantics, method) = (MethodSemanticsAttributes::from_bits_retain(*bits), self.accessor(method)?);
            self.module.metadata.add(MethodSemanticsRow { semantics, method, association });
            Ok(())
        })
    }

    /// Adds a `.custom` to `owner`, or a permission set to `secured`.
    pub(super) fn annotate(&mut self, item: &Item, owner: Token, secured: Token) -> Outcome<()> {
        match &item.kind {
            ItemKind::Custom(custom) => {
                let owner =
                    custom.owner.as_ref().map_or(Ok(owner), |operand| self.operand_token(operand, false, item.span))?;
                let constructor = CustomAttributeType::from_token(self.method_token(&custom.constructor, true)?);
                let (Some(parent), Some(constructor)) = (HasCustomAttribute::from_token(owner), constructor) else {
                    return misplaced(item);
                };
                let blob = self.attribute_blob(&custom.value, item.span)?;
                let value = self.module.metadata.blob(&blob);
                self.module.metadata.add(CustomAttributeRow { parent, constructor, value });
            }
            ItemKind::Permissions(permissions) => {
                let (action, set) = &**permissions;
                let Some(parent) = HasDeclSecurity::from_token(secured) else { return misplaced(item) };
                let Some(index) = words::SECURITY_ACTIONS.iter().position(|&word| word == action.text) else {
                    return error(action.span, format!("'{}' is not a security action", action.text));
                };
                let blob = self.permission_blob(set, item.span)?;
                let permission_set = self.module.metadata.blob(&blob);
                self.module.metadata.add(DeclSecurityRow { action: index as u16 + 1, parent, permission_set });
            }
            ItemKind::Line(_) | ItemKind::Ignored => {}
            _ => return misplaced(item),
        }
        Ok(())
    }
}
