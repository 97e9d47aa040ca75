//! Classes and their members as text.

use ferrule_il_syntax::keywords::{ACCESSORS, PARAM_FLAGS};

use super::*;
use crate::{marshal, words};

impl Printer<'_> {
    pub(super) fn class(&mut self, row: TypeDef) -> Result<()> {
        if row.id().index() == 0 {
            return self.members(row);
        }
        if self.depth > MAX_NESTING {
            return Err(Error::new("classes are nested too deeply"));
        }
        self.line("");
        self.line(".class ");
        words::TYPE.write((row.flags() - TypeAttributes::HAS_SECURITY).bits(), &mut self.out);
        self.type_name(row.namespace()?, row.name()?, self.depth != 0);
        self.generic_params(row.generic_params())?;
        if let Some(base) = row.extends()? {
            self.line("       extends ");
            self.reference(base.token())?;
        }
        if !row.interfaces().is_empty() {
            self.line("       implements ");
            self.list(row.interfaces(), |printer, row| printer.reference(row.interface()?.token()))?;
        }
        self.open();
        if let Some(layout) = row.layout() {
            self.line(&format!(".pack {}", layout.packing_size()));
            self.line(&format!(".size {}", layout.class_size()));
        }
        self.attributes(row.id())?;
        self.permissions(row.id())?;
        self.generic_param_attributes(row.generic_params())?;
        for interface in row.interfaces().filter(|interface| !self.module.attributes(interface.id()).is_empty()) {
            self.line(".interfaceimpl type ");
            self.reference(interface.interface()?.token())?;
            self.attributes(interface.id())?;
        }
        self.members(row)?;
        self.close();
        Ok(())
    }

    fn members(&mut self, class: TypeDef) -> Result<()> {
        class.nested_types().try_for_each(|nested| self.class(nested))?;
        class.fields().try_for_each(|field| self.field(field))?;
        let mut overrides: FxHashMap<MethodDefOrRef, Vec<Token>> = FxHashMap::default();
        for row in class.method_impls() {
            overrides.entry(row.body()?).or_default().push(row.declaration()?.token());
        }
        for method in class.methods() {
            self.method(method, &overrides.remove(&method.id().into()).unwrap_or_default())?;
        }
        for row in class.method_impls().filter(|row| row.body().is_ok_and(|body| overrides.contains_key(&body))) {
            self.line(".override method ");
            self.reference(row.declaration()?.token())?;
            self.put(" with method ");
            self.reference(row.body()?.token())?;
        }
        class.events().try_for_each(|event| self.event(event))?;
        class.properties().try_for_each(|property| self.property(property))
    }

    pub(super) fn attributes(&mut self, parent: impl Into<HasCustomAttribute>) -> Result<()> {
        self.check_size()?;
        for row in self.module.attributes(parent) {
            self.line(".custom ");
            self.attribute(row)?;
        }
        Ok(())
    }

    pub(super) fn attribute(&mut self, row: CustomAttribute) -> Result<()> {
        self.reference(row.constructor()?.token())?;
        if !row.value()?.is_empty() {
            self.put(" = ");
            self.bytes(row.value()?);
        }
        Ok(())
    }

    fn generic_params(&mut self, params: Rows<GenericParamId>) -> Result<()> {
        if params.is_empty() {
            return Ok(());
        }
        self.put("<");
        self.list(params, |printer, param| {
            words::GENERIC_PARAM.write(param.flags().bits().into(), &mut printer.out);
            if !param.constraints().is_empty() {
                printer.put("(");
                printer.list(param.constraints(), |printer, row| printer.reference(row.constraint()?.token()))?;
                printer.put(") ");
            }
            param.name().map(|name| printer.name(name))
        })?;
        self.put(">");
        Ok(())
    }

    fn generic_param_attributes(&mut self, params: Rows<GenericParamId>) -> Result<()> {
        for (number, param) in (1..).zip(params) {
            if !self.module.attributes(param.id()).is_empty() {
                self.line(&format!(".param type [{number}]"));
                self.attributes(param.id())?;
            }
            for constraint in param.constraints().filter(|row| !self.module.attributes(row.id()).is_empty()) {
                self.line(&format!(".param constraint [{number}], "));
                self.reference(constraint.constraint()?.token())?;
                self.attributes(constraint.id())?;
            }
        }
        Ok(())
    }

    fn marshal(&mut self, parent: impl Into<HasFieldMarshal>) -> Result<()> {
        self.module.marshal_descriptor(parent)?.into_iter().for_each(|blob| marshal::describe(blob, &mut self.out));
        Ok(())
    }

    fn field(&mut self, row: Field) -> Result<()> {
        self.line(".field ");
        row.offset().into_iter().for_each(|offset| self.format(format_args!("[{offset}] ")));
        let implied =
            FieldAttributes::HAS_DEFAULT | FieldAttributes::HAS_FIELD_MARSHAL | FieldAttributes::HAS_FIELD_RVA;
        words::FIELD.write((row.flags() - implied).bits().into(), &mut self.out);
        self.marshal(row.id())?;
        self.type_sig(&row.sig()?)?;
        self.put(" ");
        self.member_name(row.name()?, row.flags().bits(), row.id().token());
        if let Some(index) =
            row.rva().and_then(|rva| self.listing.data.binary_search_by_key(&rva, |&(own, _)| own).ok())
        {
            self.format(format_args!(" at D_{index}"));
        }
        self.constant(row.id())?;
        self.attributes(row.id())
    }

    fn method(&mut self, row: MethodDef, overridden: &[Token]) -> Result<()> {
        self.line("");
        self.method_header(row)?;
        self.open();
        if self.module.entry_point() == Some(row.id().token()) {
            self.line(".entrypoint");
        }
        self.attributes(row.id())?;
        self.permissions(row.id())?;
        self.generic_param_attributes(row.generic_params())?;
        for param in row.params() {
            if self.module.constant(param.id())?.is_some() || !self.module.attributes(param.id()).is_empty() {
                self.line(&format!(".param [{}]", param.sequence()));
                self.constant(param.id())?;
                self.attributes(param.id())?;
            }
        }
        for &declaration in overridden {
            self.line(".override method ");
            self.reference(declaration)?;
        }
        if let Some(body) = row.body()? {
            self.body(row.id(), &body).map_err(|error| error.within(Place::Row(Table::MethodDef, row.id().row())))?;
        }
        self.close();
        Ok(())
    }

    fn method_header(&mut self, row: MethodDef) -> Result<()> {
        let sig = row.sig()?;
        self.line(".method ");
        words::METHOD.write(
            (row.flags() - MethodAttributes::HAS_SECURITY - MethodAttributes::PINVOKE_IMPL).bits().into(),
            &mut self.out,
        );
        if row.flags().contains(MethodAttributes::PINVOKE_IMPL) {
            self.put("pinvokeimpl(");
            if let Some(import) = row.impl_map() {
                let library = self.module.row(import.import_scope()?)?.name()?;
                self.format(format_args!("{} as {} ", quoted(library, '"'), quoted(import.import_name()?, '"')));
                words::PINVOKE.write(import.flags().bits().into(), &mut self.out);
                self.out.pop();
            }
            self.put(") ");
        }
        self.convention(&sig);
        let mut rows = vec![None; sig.params.len() + 1];
        for param in row.params() {
            if let Some(slot) = rows.get_mut(usize::from(param.sequence())) {
                slot.get_or_insert(param);
            }
        }
        self.param(&sig.ret, rows[0])?;
        self.member_name(row.name()?, row.flags().bits(), row.id().token());
        self.generic_params(row.generic_params())?;
        self.put("(");
        self.list(sig.params.iter().zip(&rows[1..]), |printer, (ty, &param)| {
            printer.param(ty, param)?;
            match param.map(Param::name).transpose()?.filter(|name| !name.is_empty()) {
                Some(name) => printer.name(name),
                None => _ = printer.out.pop(),
            }
            Ok(())
        })?;
        self.put(") ");
        words::IMPLEMENTATION.write(row.impl_flags().bits().into(), &mut self.out);
        Ok(())
    }

    /// A parameter up to its name, with a space after it.
    fn param(&mut self, ty: &TypeSig, row: Option<Param>) -> Result<()> {
        let flags = row.map_or(0, |row| row.flags().bits());
        PARAM_FLAGS.iter().filter(|(_, bits)| flags & bits != 0).for_each(|(word, _)| self.out.extend([*word, " "]));
        self.type_sig(ty)?;
        self.put(" ");
        row.map_or(Ok(()), |row| self.marshal(row.id()))
    }

    fn property(&mut self, row: Property) -> Result<()> {
        let sig = row.sig()?;
        self.line("");
        self.line(".property ");
        words::ASSOCIATION.write((row.flags() - PropertyAttributes::HAS_DEFAULT).bits().into(), &mut self.out);
        self.convention(&sig);
        self.param(&sig.ret, None)?;
        self.dotted_name(row.name()?);
        self.param_types(&sig, 0)?;
        self.constant(row.id())?;
        self.accessors(row.id().into(), row.id().into())
    }

    fn event(&mut self, row: Event) -> Result<()> {
        self.line("");
        self.line(".event ");
        words::ASSOCIATION.write(row.flags().bits().into(), &mut self.out);
        if let Some(ty) = row.event_type()? {
            self.reference(ty.token())?;
            self.put(" ");
        }
        self.dotted_name(row.name()?);
        self.accessors(row.id().into(), row.id().into())
    }

    fn accessors(&mut self, association: HasSemantics, owner: HasCustomAttribute) -> Result<()> {
        self.open();
        self.attributes(owner)?;
        for row in self.module.accessors(association) {
            self.line(
                ACCESSORS.iter().find(|&&(_, bits)| bits == row.semantics().bits()).map_or(".other", |(word, _)| word),
            );
            self.put(" ");
            self.reference(row.method()?.token())?;
        }
        self.close();
        Ok(())
    }
}
