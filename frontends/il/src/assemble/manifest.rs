//! The assembly, its files, resources and exported types, and the assemblies and modules that it refers to.

use ferrule_il_syntax::ast::ManifestKind as Kind;

use super::*;
use crate::words;

pub(super) struct Manifest<'a> {
    pub module_name: &'a str,
    pub assembly_name: Option<&'a str>,
    hash_algorithm: u32,
    /// By lower-case alias, with the identity asked for.
    pub assembly_refs: FxHashMap<String, (AssemblyRefId, AssemblyName)>,
    files: FxHashMap<&'a str, FileId>,
    /// By `Outer/Inner` path.
    exported: FxHashMap<String, ExportedTypeId>,
    /// The attributes and permissions in the declarations' blocks, which wait until members are numbered.
    pub annotations: Vec<(Token, &'a Item<'a>)>,
}

impl<'a> Manifest<'a> {
    pub fn new(module_name: &'a str) -> Manifest<'a> {
        Manifest {
            module_name,
            assembly_name: None,
            hash_algorithm: HASH_ALGORITHM_SHA1,
            assembly_refs: FxHashMap::default(),
            files: FxHashMap::default(),
            exported: FxHashMap::default(),
            annotations: Vec::new(),
        }
    }
}

/// What the block of an assembly or a reference says.
#[derive(Default)]
struct Identity<'a> {
    version: Option<Version>,
    public_key: &'a [u8],
    token: &'a [u8],
    hash: &'a [u8],
    culture: String,
    hash_algorithm: Option<u32>,
}

fn name_and_words<'a>(declaration: &'a ast::Manifest<'a>) -> (&'a Name<'a>, &'a [Name<'a>]) {
    declaration.words.split_last().expect("the grammar requires a name")
}

impl<'a> Assembler<'a> {
    /// Adds the manifest's rows, those that others refer to first.
    pub(super) fn declare_manifest(&mut self) {
        let items = self.classes[0].items.clone();
        for kind in [Kind::AssemblyRef, Kind::Assembly, Kind::ModuleRef, Kind::File, Kind::ExportedType, Kind::Resource]
        {
            for (index, item) in items.iter().enumerate() {
                let ItemKind::Manifest(declaration) = &item.kind else { continue };
                let outcome = match declaration.kind {
                    other if other != kind => continue,
                    Kind::AssemblyRef => self.declare_assembly_ref(declaration),
                    Kind::Assembly => self.declare_assembly(declaration, item.span),
                    Kind::File => self.declare_file(declaration, &items[index + 1..]),
                    Kind::ExportedType => self.declare_exported_type(declaration, item.span),
                    Kind::Resource => self.declare_resource(declaration),
                    Kind::Module | Kind::ModuleRef => Ok(self.module_ref(&name_and_words(declaration).0.text).token()),
                };
                if let Some(token) = self.record(outcome) {
                    let inner = declaration.items.iter().flatten();
                    let annotations =
                        inner.filter(|item| matches!(item.kind, ItemKind::Custom(_) | ItemKind::Permissions(_)));
                    self.manifest.annotations.extend(annotations.map(|item| (token, item)));
                }
            }
        }
    }

    fn identity(declaration: &'a ast::Manifest<'a>) -> Outcome<Identity<'a>> {
        let mut identity = Identity::default();
        for item in declaration.items.iter().flatten() {
            match &item.kind {
                ItemKind::Version(parts) => {
                    let [major, minor, build, revision] = parts.map(|part| number(part, item.span));
                    identity.version = Some(Version::new(major?, minor?, build?, revision?));
                }
                ItemKind::Bytes(Setting::PublicKey, bytes) => identity.public_key = bytes,
                ItemKind::Bytes(Setting::PublicKeyToken, bytes) => identity.token = bytes,
                ItemKind::Bytes(Setting::Hash, bytes) => identity.hash = bytes,
                ItemKind::Bytes(Setting::Culture, bytes) => {
                    identity.culture = String::from_utf16_lossy(&values::utf16_units(bytes)).replace('\0', "")
                }
                ItemKind::Number(Setting::HashAlgorithm, value) => {
                    identity.hash_algorithm = Some(number(*value, item.span)?)
                }
                ItemKind::Custom(_) | ItemKind::Permissions(_) => {}
                _ => return misplaced(item),
            }
        }
        Ok(identity)
    }

    fn declare_assembly(&mut self, declaration: &'a ast::Manifest<'a>, span: Span) -> Outcome<Token> {
        let ((name, words), identity) = (name_and_words(declaration), Self::identity(declaration)?);
        if self.manifest.assembly_name.replace(&name.text).is_some() {
            return error(span, "there is already an assembly declaration");
        }
        // A key blob is 32 bytes of headers and the modulus; the ECMA key stands for one of 1024 bits.
        let own_size = if identity.public_key.is_empty() {
            0
        } else {
            identity.public_key.len().saturating_sub(32).max(128) as u32
        };
        let (public_key, signature_size) = self.options.public_key.unwrap_or((identity.public_key, own_size));
        self.image.strong_name_size = signature_size;
        let Version { major, minor, build, revision } = identity.version.unwrap_or(Version::new(0, 0, 0, 0));
        let flags =
            AssemblyFlags::from_bits_retain(flags(&words::ASSEMBLY, words)? | u32::from(!public_key.is_empty()));
        let hash_algorithm = identity.hash_algorithm.unwrap_or(HASH_ALGORITHM_SHA1);
        self.manifest.hash_algorithm = hash_algorithm;
        let metadata = &mut self.module.metadata;
        let (public_key, name, culture) =
            (metadata.blob(public_key), metadata.string(&name.text), metadata.string(&identity.culture));
        Ok(metadata
            .add(AssemblyRow { hash_algorithm, major, minor, build, revision, flags, public_key, name, culture })
            .token())
    }

    fn declare_assembly_ref(&mut self, declaration: &'a ast::Manifest<'a>) -> Outcome<Token> {
        let ((name, words), identity) = (name_and_words(declaration), Self::identity(declaration)?);
        let alias = declaration.more.first().unwrap_or(name);
        if let Some((known, _)) = self.manifest.assembly_refs.get(&alias.text.to_lowercase()) {
            return Ok(known.token());
        }
        Ok(self.add_assembly_ref(&alias.text, &name.text, flags(&words::ASSEMBLY, words)?, identity).token())
    }

    /// The reference with this alias. One that was not declared is added.
    pub(super) fn assembly_ref(&mut self, alias: &str) -> AssemblyRefId {
        let known =
            self.manifest.assembly_refs.get(alias).or_else(|| self.manifest.assembly_refs.get(&alias.to_lowercase()));
        known.map(|&(id, _)| id).unwrap_or_else(|| self.add_assembly_ref(alias, alias, 0, Identity::default()))
    }

    fn add_assembly_ref(&mut self, alias: &str, name: &str, flags: u32, identity: Identity) -> AssemblyRefId {
        let says_nothing = identity.version.is_none() && identity.public_key.is_empty() && identity.token.is_empty();
        let installed = self
            .library_assembly(name)
            .and_then(|module| module.assembly()?.assembly_name().ok())
            .filter(|_| says_nothing);
        let installed_token = installed.as_ref().and_then(|installed| installed.token.bytes());
        let version =
            identity.version.or(installed.and_then(|installed| installed.version)).unwrap_or(Version::new(0, 0, 0, 0));
        let token = installed_token.as_ref().map_or(identity.token, |token| token);
        let key = if identity.public_key.is_empty() { token } else { identity.public_key };
        let flags = AssemblyFlags::from_bits_retain(flags | u32::from(!identity.public_key.is_empty()));

        let mut full = AssemblyName {
            version: Some(version),
            culture: Some(identity.culture.clone()),
            ..AssemblyName::simple(name)
        };
        full.token =
            token.try_into().map_or_else(|_| PublicKeyToken::of_key(identity.public_key), PublicKeyToken::Token);
        let metadata = &mut self.module.metadata;
        let (public_key_or_token, hash_value) = (metadata.blob(key), metadata.blob(identity.hash));
        let (name, culture, Version { major, minor, build, revision }) =
            (metadata.string(name), metadata.string(&identity.culture), version);
        let id = metadata.add(AssemblyRefRow {
            major,
            minor,
            build,
            revision,
            flags,
            public_key_or_token,
            name,
            culture,
            hash_value,
        });
        self.manifest.assembly_refs.insert(alias.to_lowercase(), (id, full));
        id
    }

    pub(super) fn library_assembly(&self, name: &str) -> Option<&'a Module> {
        let is_it = |module: &&Module| {
            module.assembly().is_some_and(|row| row.name().is_ok_and(|own| own.eq_ignore_ascii_case(name)))
        };
        self.options.library.iter().find(is_it)
    }

    pub(super) fn module_ref(&mut self, name: &str) -> ModuleRefId {
        let name = self.module.metadata.string(name);
        self.module.metadata.intern(ModuleRefRow { name })
    }

    /// A file's `.hash` and `.entrypoint` follow it without braces. Without a hash, the file is read.
    fn declare_file(&mut self, declaration: &'a ast::Manifest<'a>, following: &[&'a Item<'a>]) -> Outcome<Token> {
        let (name, words) = name_and_words(declaration);
        let flags = FileAttributes::from_bits_retain(flags(&words::FILE, words)?);
        let own = || {
            following
                .iter()
                .take_while(|item| matches!(item.kind, ItemKind::Bytes(Setting::Hash, _) | ItemKind::EntryPoint))
        };
        let id = match own().find_map(|item| if let ItemKind::Bytes(_, hash) = &item.kind { Some(hash) } else { None })
        {
            Some(hash) => {
                let metadata = &mut self.module.metadata;
                let (name, hash_value) = (metadata.string(&name.text), metadata.blob(hash));
                metadata.add(FileRow { flags, name, hash_value })
            }
            None if !matches!(self.manifest.hash_algorithm, 0 | HASH_ALGORITHM_SHA1) => {
                return error(name.span, "a file needs its '.hash' unless the assembly's algorithm is SHA-1");
            }
            None => {
                let content = self.read_file(name)?;
                self.module.metadata.file(&name.text, &content, flags)
            }
        };
        self.manifest.files.insert(&name.text, id);
        own()
            .filter(|item| matches!(item.kind, ItemKind::EntryPoint))
            .try_for_each(|item| self.set_entry_point(id.token(), item.span))?;
        Ok(id.token())
    }

    fn read_file(&self, name: &Name) -> Outcome<Vec<u8>> {
        (self.options.read_file)(&name.text).or_else(|reason| error(name.span, reason))
    }

    /// Where an exported type or a resource lives, with the offset or the TypeDef hint.
    fn implementation(&mut self, declaration: &'a ast::Manifest<'a>) -> Outcome<(Option<Implementation>, u32, String)> {
        let (mut implementation, mut position, mut outer_path) = (None, 0, String::new());
        for item in declaration.items.iter().flatten() {
            let target = match &item.kind {
                ItemKind::Manifest(target) if !target.words.is_empty() => target,
                ItemKind::Number(Setting::TypeDefHint, hint) => {
                    position = number(*hint, item.span)?;
                    continue;
                }
                ItemKind::Custom(_) => continue,
                _ => return misplaced(item),
            };
            let name = name_and_words(target).0;
            position = target.offset.map_or(Ok(position), |offset| number(offset, item.span))?;
            let found = match target.kind {
                Kind::AssemblyRef => Some(self.assembly_ref(&name.text).into()),
                Kind::File => self.manifest.files.get(&*name.text).map(|&id| id.into()),
                Kind::ExportedType => {
                    outer_path =
                        std::iter::once(name).chain(&target.more).map(|part| format!("{}/", part.text)).collect();
                    self.manifest.exported.get(&outer_path).map(|&id| id.into())
                }
                _ => return misplaced(item),
            };
            implementation =
                Some(found.map_or_else(|| error(name.span, format!("'{}' has not been declared", name.text)), Ok)?);
        }
        Ok((implementation, position, outer_path))
    }

    fn declare_exported_type(&mut self, declaration: &'a ast::Manifest<'a>, span: Span) -> Outcome<Token> {
        let (name, words) = name_and_words(declaration);
        let (Some(implementation), type_def_id, outer_path) = self.implementation(declaration)? else {
            return error(span, "an exported type needs '.file', '.assembly extern' or '.class extern'");
        };
        let flags = TypeAttributes::from_bits_retain(flags(&words::EXPORTED_TYPE, words)?);
        let path = format!("{outer_path}{}/", name.text);
        let (namespace, name) = split_name(name, !outer_path.is_empty());
        let metadata = &mut self.module.metadata;
        let (namespace, name) = (metadata.string(namespace), metadata.string(name));
        let id = metadata.add(ExportedTypeRow { flags, type_def_id, name, namespace, implementation });
        // A nested type may also be named without those around it.
        self.manifest.exported.entry(path[outer_path.len()..].to_owned()).or_insert(id);
        self.manifest.exported.insert(path, id);
        Ok(id.token())
    }

    fn declare_resource(&mut self, declaration: &'a ast::Manifest<'a>) -> Outcome<Token> {
        let (file, words) = name_and_words(declaration);
        let (implementation, mut offset, _) = self.implementation(declaration)?;
        if implementation.is_none() {
            let content = self.read_file(file)?;
            offset = self.module.add_resource(&content);
        }
        let flags = ManifestResourceAttributes::from_bits_retain(flags(&words::RESOURCE, words)?.max(1));
        let name = self.module.metadata.string(&declaration.more.first().unwrap_or(file).text);
        Ok(self.module.metadata.add(ManifestResourceRow { offset, flags, name, implementation }).token())
    }
}
