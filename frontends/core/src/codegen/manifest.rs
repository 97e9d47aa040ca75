//! The assembly's identity, files, exported types and resources, and the image around it all.

use ferrule_emitter::{ImageKind, ImageOptions, PdbLink, win32};
use ferrule_metadata::{self as md, AssemblyName, CliFlags, ManifestResourceAttributes, TypeAttributes, Version, pe};

use super::Writer;
use super::attributes::{COMPILER_SERVICES, Pseudo, number, pseudo, pseudo_attributes};
use super::references::namespace_of;
use crate::{
    Attribute, AttributeOwner, AttributeValue, Compilation, Constant, Image, ImportedModule, NamedArgument, Platform,
    Problem, Span, Target, Type, TypeDefId,
};

/// A module has no manifest, so by convention its assembly attributes wait on a reference to a type of this name.
const DEFERRED_HOLDER: &str = "AssemblyAttributesGoHere";

/// The last part of a path.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The assembly attributes that added modules carry, with their blobs. Those in source take precedence.
fn deferred_attributes<'c>(c: &'c Compilation) -> Vec<(Attribute, &'c [u8])> {
    let own = c.source_attributes(AttributeOwner::Assembly);
    let mut found: Vec<(Attribute, &[u8])> = Vec::new();
    for module in c.added_modules() {
        let reader = &c.module(module).reader;
        let holders =
            reader.rows::<md::TypeRefId>().filter(|ty| ty.name().is_ok_and(|name| name.starts_with(DEFERRED_HOLDER)));
        for row in holders.flat_map(|holder| reader.attributes(holder.id())) {
            let (Some(attribute), Ok(blob)) = (c.import_attribute(module, row), row.value()) else {
                c.report_problem(
                    Problem::Emit,
                    Span::NONE,
                    &[&format!("{}: an assembly attribute cannot be read", c.module(module).path)],
                );
                continue;
            };
            let is_overridden = own.iter().any(|own| own.constructor.owner == attribute.constructor.owner);
            if !is_overridden
                && !found.iter().any(|(seen, value)| seen.constructor == attribute.constructor && *value == blob)
            {
                found.push((attribute, blob));
            }
        }
    }
    found
}

impl Writer<'_> {
    pub(super) fn finish(mut self) -> Option<Image> {
        let (c, options) = (self.c, self.c.options);
        self.write_attributes(AttributeOwner::Module, md::ModuleId::from_index(0).into());
        if options.allow_unsafe {
            self.add_marker_once(
                AttributeOwner::Module,
                md::ModuleId::from_index(0).into(),
                "System.Security",
                "UnverifiableCodeAttribute",
                &[],
            );
        }
        let mut image = self.image_options();
        if options.target == Target::Module {
            self.write_deferred_attributes();
        } else {
            let version = self.write_assembly();
            self.check_friends();
            // A later resource replaces an earlier one, so the user's own version information wins.
            image.win32_resources.insert(0, self.version_resource(version));
            image.strong_name_size = c.public_key().map_or(0, |key| key.signature_size);
        }
        for module in c.added_modules().into_iter().map(|module| c.module(module)) {
            if let Some(needed) = image.unmet_platform(&module.reader).filter(|_| options.target != Target::Module) {
                c.report_problem(Problem::ModulePlatform, Span::NONE, &[&module.path, needed]);
            }
        }
        self.write_resources();
        let written =
            self.pdb.map(|pdb| pdb.finish(&self.module.metadata, image.entry_point)).transpose().and_then(|pdb| {
                image.pdb =
                    pdb.as_ref().map(|pdb| PdbLink { id: pdb.id, path: format!("{}.pdb", options.assembly_name()) });
                Ok(Image { bytes: self.module.finish(&image)?, pdb: pdb.map(|pdb| pdb.bytes) })
            });
        written.inspect_err(|error| c.report_problem(Problem::Emit, Span::NONE, &[&error.to_string()])).ok()
    }

    fn image_options(&self) -> ImageOptions {
        let (machine, flags) = match self.c.options.platform {
            Platform::AnyCpu => (pe::MACHINE_I386, CliFlags::empty()),
            Platform::AnyCpu32BitPreferred => (pe::MACHINE_I386, CliFlags::REQUIRES_32_BIT | CliFlags::PREFERS_32_BIT),
            Platform::X86 => (pe::MACHINE_I386, CliFlags::REQUIRES_32_BIT),
            Platform::X64 => (pe::MACHINE_AMD64, CliFlags::empty()),
            Platform::Arm64 => (pe::MACHINE_ARM64, CliFlags::empty()),
        };
        let kind = match self.c.options.target {
            Target::Exe => ImageKind::Console,
            Target::WinExe => ImageKind::Windowed,
            Target::Library | Target::Module => ImageKind::Library,
        };
        let entry_point = self.c.entry_point().and_then(|main| self.method_rows.get(&main)).map(|row| row.token());
        let win32_resources = self.c.options.win32_resources.clone();
        ImageOptions {
            kind,
            machine,
            flags: flags | CliFlags::IL_ONLY,
            entry_point,
            win32_resources,
            ..ImageOptions::default()
        }
    }

    fn write_assembly(&mut self) -> Version {
        let c = self.c;
        let mut name = AssemblyName::simple(c.options.assembly_name());
        let mut hash_algorithm = md::HASH_ALGORITHM_SHA1;
        let deferred = deferred_attributes(c);
        let deferred_pseudo = deferred.iter().filter_map(|(attribute, _)| Some((pseudo(c, attribute)?, attribute)));
        for (kind, attribute) in pseudo_attributes(c, AttributeOwner::Assembly).chain(deferred_pseudo) {
            let text = attribute.argument(0).and_then(Constant::as_string).unwrap_or_default();
            match (kind, attribute.arguments.first()) {
                (Pseudo::AssemblyVersion, _) => match Version::from_pattern(&text, c.options.clock).ok() {
                    None => c.report_problem(Problem::InvalidAttributeArgument, attribute.span, &["AssemblyVersion"]),
                    version => name.version = version,
                },
                (Pseudo::AssemblyCulture, _) if !text.is_empty() && c.options.target != Target::Library => {
                    c.report_problem(Problem::ProgramWithCulture, attribute.span, &[])
                }
                (Pseudo::AssemblyCulture, _) => name.culture = Some(text),
                (Pseudo::AssemblyFlags, _) => {
                    name.flags = md::AssemblyFlags::from_bits_retain(number(attribute, 0) as u32)
                }
                (Pseudo::AssemblyAlgorithmId, _) => hash_algorithm = number(attribute, 0) as u32,
                (Pseudo::TypeForwardedTo, Some(AttributeValue::TypeOf(ty))) => {
                    self.write_forwarder(*ty, attribute.span)
                }
                _ => {}
            }
        }
        if hash_algorithm != md::HASH_ALGORITHM_SHA1
            && (!c.added_modules().is_empty() || c.options.resources.iter().any(|r| r.linked_file.is_some()))
        {
            c.report_problem(
                Problem::NotSupported,
                Span::NONE,
                &["hashing the files of an assembly with another algorithm than SHA-1"],
            );
        }
        name.set_public_key(c.public_key().map_or(&[], |key| &key.blob));
        let row = self.module.metadata.add_assembly_hashing(&name, hash_algorithm);
        self.write_security(AttributeOwner::Assembly, row.into());
        self.write_attributes(AttributeOwner::Assembly, row.into());
        for (attribute, blob) in deferred.iter().filter(|(attribute, _)| pseudo(c, attribute).is_none()) {
            self.write_encoded_attribute(row.into(), attribute.constructor, blob);
        }
        self.mark_assembly(row.into());
        for module in c.added_modules().into_iter().map(|module| c.module(module)) {
            if let Err(error) = self.write_added_module(module) {
                c.report_problem(Problem::Emit, Span::NONE, &[&format!("{}: {error}", module.path)]);
            }
        }
        name.version.unwrap_or_default()
    }

    /// Anyone could give an assembly a friend's name, so a strong name's friends have keys.
    fn check_friends(&self) {
        let c = self.c;
        let grants = c.find_attributes(AttributeOwner::Assembly, COMPILER_SERVICES, "InternalsVisibleToAttribute");
        for grant in grants.iter().filter(|_| c.public_key().is_some()) {
            let friend = grant.argument(0).and_then(Constant::as_string).unwrap_or_default();
            if friend.parse::<AssemblyName>().is_ok_and(|name| name.public_key.is_empty()) {
                c.report_problem(Problem::FriendWithoutKey, grant.span, &[&friend]);
            }
        }
    }

    fn mark_assembly(&mut self, parent: md::HasCustomAttribute) {
        const NO_STRING_INTERNING: i32 = 8;
        const COMPATIBILITY: &str = "RuntimeCompatibilityAttribute";
        let (c, owner) = (self.c, AttributeOwner::Assembly);
        if self.has_extension_methods {
            self.add_marker_once(owner, parent, COMPILER_SERVICES, "ExtensionAttribute", &[]);
        }
        self.add_marker_once(
            owner,
            parent,
            COMPILER_SERVICES,
            "CompilationRelaxationsAttribute",
            &[Constant::I32(NO_STRING_INTERNING)],
        );
        if c.options.debug && !c.options.optimize {
            let (tracks_code, disables_optimizer) = (Constant::Bool(true), Constant::Bool(true));
            self.add_marker_once(
                owner,
                parent,
                "System.Diagnostics",
                "DebuggableAttribute",
                &[tracks_code, disables_optimizer],
            );
        }
        let compatibility = self.marker(COMPILER_SERVICES, COMPATIBILITY, Vec::new());
        if let Some(attribute) = compatibility.filter(|_| !c.has_attribute(owner, COMPILER_SERVICES, COMPATIBILITY)) {
            let value = AttributeValue::Constant(Constant::Bool(true), Type::BOOL);
            let named =
                vec![NamedArgument { name: c.name("WrapNonExceptionThrows"), is_field: false, ty: Type::BOOL, value }];
            self.write_attribute(parent, &Attribute { named, ..attribute });
        }
    }

    fn write_deferred_attributes(&mut self) {
        let attributes = self.c.source_attributes(AttributeOwner::Assembly);
        let crate::Origin::Imported { module, .. } = self.c[TypeDefId::OBJECT].origin else { return };
        for attribute in attributes {
            let scope = self.resolution_scope(module);
            let holder = self.module.metadata.type_ref(scope, COMPILER_SERVICES, DEFERRED_HOLDER);
            self.write_attribute(holder.into(), attribute);
        }
    }

    fn write_forwarder(&mut self, ty: Type, span: Span) {
        let c = self.c;
        match c.def_of(ty).filter(|&def| c[def].enclosing().is_none()).and_then(|def| Some((def, c.assembly_of(def)?)))
        {
            Some((def, assembly)) => {
                let target = self.module.metadata.assembly_ref(c.assembly_name(assembly));
                self.forward(def, TypeAttributes::FORWARDER, target.into());
            }
            None => c.report_problem(Problem::InvalidAttributeArgument, span, &["TypeForwardedTo"]),
        }
    }

    fn forward(&mut self, def: TypeDefId, flags: TypeAttributes, implementation: md::Implementation) {
        let (c, metadata) = (self.c, &mut self.module.metadata);
        let (name, namespace) = (metadata.string(&c.metadata_name(def)), metadata.string(namespace_of(c, def)));
        let row = metadata.intern(md::ExportedTypeRow { flags, type_def_id: 0, name, namespace, implementation });
        c.nested_types(def).into_iter().for_each(|nested| self.forward(nested, TypeAttributes::empty(), row.into()));
    }

    fn write_added_module(&mut self, module: &ImportedModule) -> md::Result<()> {
        let (reader, metadata) = (&module.reader, &mut self.module.metadata);
        let file = metadata.file(file_name(&module.path), reader.bytes(), md::FileAttributes::empty());
        let public = reader.rows::<md::TypeDefId>().filter(|ty| ty.flags().visibility() == TypeAttributes::PUBLIC);
        let mut pending: std::collections::VecDeque<_> =
            public.map(|ty| (ty, md::Implementation::from(file))).collect();
        // The bound stops a damaged module whose types are nested in each other.
        for _ in 0..reader.row_count(md::Table::TypeDef) {
            let Some((ty, implementation)) = pending.pop_front() else { break };
            let (name, namespace) = (metadata.string(ty.name()?), metadata.string(ty.namespace()?));
            let row = metadata.add(md::ExportedTypeRow {
                flags: ty.flags().visibility(),
                type_def_id: ty.id().token().0,
                name,
                namespace,
                implementation,
            });
            let visible =
                ty.nested_types().filter(|nested| nested.flags().visibility() == TypeAttributes::NESTED_PUBLIC);
            pending.extend(visible.map(|nested| (nested, row.into())));
        }
        for resource in reader.rows::<md::ManifestResourceId>() {
            let name = metadata.string(resource.name()?);
            metadata.add(md::ManifestResourceRow {
                offset: resource.offset(),
                flags: resource.flags(),
                name,
                implementation: Some(file.into()),
            });
        }
        Ok(())
    }

    fn write_resources(&mut self) {
        for resource in &self.c.options.resources {
            let (offset, implementation) = match &resource.linked_file {
                Some(file) => (
                    0,
                    Some(
                        self.module
                            .metadata
                            .file(file, &resource.data, md::FileAttributes::CONTAINS_NO_METADATA)
                            .into(),
                    ),
                ),
                None => (self.module.add_resource(&resource.data), None),
            };
            let flags = if resource.is_public {
                ManifestResourceAttributes::PUBLIC
            } else {
                ManifestResourceAttributes::PRIVATE
            };
            let name = self.module.metadata.string(&resource.name);
            self.module.metadata.add(md::ManifestResourceRow { offset, flags, name, implementation });
        }
    }

    /// What Windows and `FileVersionInfo` show for the file.
    fn version_resource(&self, version: Version) -> win32::Resource {
        let (c, file) = (self.c, &self.c.options.module_name);
        let text = |name: &str| {
            let attribute = c
                .find_attributes(AttributeOwner::Assembly, "System.Reflection", &format!("Assembly{name}Attribute"))
                .pop()?;
            attribute.argument(0)?.as_string()
        };
        win32::Resource::version_info(file, version, c.options.target == Target::Library, text)
    }
}
