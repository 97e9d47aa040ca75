//! The manifest, the module's header, and field data.

use std::collections::BTreeMap;

use ferrule_emitter::win32;

use super::*;
use crate::words;

/// The file that holds an embedded resource beside the listing. A name that could lead elsewhere, or to a hidden
/// file, is replaced.
pub(super) fn resource_file(row: ManifestResource) -> Result<String> {
    let name = row.name()?;
    let is_safe = (1..200).contains(&name.len())
        && !name.starts_with('.')
        && name.chars().all(|letter| letter.is_alphanumeric() || " ._-+`".contains(letter));
    Ok(if is_safe { name.to_owned() } else { format!("resource-{}.bin", row.id().row()) })
}

/// Win32 resources as a `.res` file, which starts with an empty entry.
pub(super) fn win32_resource_file(resources: &[win32::Resource]) -> Vec<u8> {
    let empty =
        win32::Resource { kind: win32::Name::Number(0), name: win32::Name::Number(0), language: 0, data: Vec::new() };
    let mut file = Vec::new();
    for resource in [&empty].into_iter().chain(resources) {
        let mut header = Vec::new();
        for name in [&resource.kind, &resource.name] {
            let units = match name {
                win32::Name::Number(number) => vec![0xFFFF, *number],
                win32::Name::Text(units) => [units, &[0][..]].concat(),
            };
            units.into_iter().for_each(|unit| header.put_u16(unit));
        }
        // Of the fields after the names, only the language matters.
        header.resize(header.len().next_multiple_of(4) + 6, 0);
        header.put_u16(resource.language);
        header.put_u64(0);
        file.put_u32(resource.data.len() as u32);
        file.put_u32(header.len() as u32 + 8);
        file.extend(header.iter().chain(&resource.data));
        file.resize(file.len().next_multiple_of(4), 0);
    }
    file
}

/// The address and size of each field's data. Where the type does not tell the size, it runs to the next data.
pub(super) fn mapped_data(module: &Module) -> Result<Vec<(u32, usize)>> {
    let addresses: std::collections::BTreeSet<u32> = module.rows::<FieldRvaId>().map(FieldRva::rva).collect();
    let mut data = BTreeMap::new();
    for row in module.rows::<FieldRvaId>() {
        let to_next = || addresses.range(row.rva().saturating_add(1)..).next().map_or(8, |next| next - row.rva());
        let size = match module.row(row.field()?)?.sig()?.unmodified() {
            TypeSig::ValueType(TypeDefOrRef::TypeDef(id)) => {
                module.row(*id)?.layout().map(ClassLayout::class_size).filter(|&size| size != 0)
            }
            TypeSig::Primitive(Primitive::Boolean | Primitive::I1 | Primitive::U1) => Some(1),
            TypeSig::Primitive(Primitive::Char | Primitive::I2 | Primitive::U2) => Some(2),
            TypeSig::Primitive(Primitive::I4 | Primitive::U4 | Primitive::R4) => Some(4),
            TypeSig::ValueType(_) => None,
            _ => Some(8),
        };
        let known: &mut usize = data.entry(row.rva()).or_default();
        *known = (size.unwrap_or_else(to_next) as usize).max(*known);
    }
    Ok(data.into_iter().collect())
}

impl Printer<'_> {
    pub(super) fn manifest(&mut self) -> Result<()> {
        let module = self.module;
        self.format(format_args!("// Metadata version {}", quoted(module.runtime_version(), '"')));
        for row in module.rows::<ModuleRefId>() {
            self.check_size()?;
            self.line(".module extern ");
            self.dotted_name(row.name()?);
        }
        module.rows::<AssemblyRefId>().try_for_each(|row| self.assembly_ref(row))?;
        module.assembly().into_iter().try_for_each(|row| self.assembly(row))?;
        module.rows::<FileId>().try_for_each(|row| self.file(row))?;
        // A nested type must come after the one around it.
        let mut exported =
            module.rows::<ExportedTypeId>().map(|row| Ok((exported_path(row)?, row))).collect::<Result<Vec<_>>>()?;
        if exported.iter().any(|(path, row)| path.iter().any(|outer| outer.id() > row.id())) {
            exported.sort_by_key(|(path, _)| path.len());
        }
        exported.into_iter().try_for_each(|(path, row)| self.exported_type(row, &path[..path.len() - 1]))?;
        module.rows::<ManifestResourceId>().try_for_each(|row| self.resource(row))?;

        self.line(".module ");
        self.dotted_name(module.name()?);
        self.attributes(module.definition()?.id())?;
        self.attributes_of_references()?;
        let headers = module.headers();
        let settings = [
            (".imagebase", headers.image_base),
            (".stackreserve", headers.stack_reserve),
            (".subsystem", headers.subsystem.into()),
            (".corflags", module.cli_header().flags.bits().into()),
        ];
        settings.into_iter().for_each(|(directive, value)| self.line(&format!("{directive} {value:#010x}")));
        Ok(())
    }

    /// Attributes on what has no declaration to stand in. A module keeps those meant for its assembly on a TypeRef.
    fn attributes_of_references(&mut self) -> Result<()> {
        for row in self.module.rows::<CustomAttributeId>() {
            let owner = row.parent()?.token();
            if matches!(owner.table(), Some(Table::TypeRef | Table::TypeSpec | Table::MemberRef | Table::MethodSpec)) {
                self.line(".custom (");
                self.token_operand(OperandKind::Token, owner)?;
                self.put(") ");
                self.attribute(row)?;
            }
        }
        Ok(())
    }

    fn blob(&mut self, directive: &str, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.line(directive);
            self.put(" = ");
            self.bytes(bytes);
        }
    }

    fn version_and_culture(&mut self, [major, minor, build, revision]: [u16; 4], culture: &str) {
        self.line(&format!(".ver {major}:{minor}:{build}:{revision}"));
        if !culture.is_empty() {
            self.line(&format!(".locale {}", quoted(culture, '"')));
        }
    }

    fn assembly_ref(&mut self, row: AssemblyRef) -> Result<()> {
        self.line(".assembly extern ");
        words::ASSEMBLY.write((row.flags() - AssemblyFlags::PUBLIC_KEY).bits(), &mut self.out);
        self.dotted_name(row.name()?);
        if self.listing.aliases[row.id().index()] != row.name()? {
            self.put(" as ");
            self.alias(row.id())?;
        }
        self.open();
        self.attributes(row.id())?;
        self.blob(
            if row.flags().contains(AssemblyFlags::PUBLIC_KEY) { ".publickey" } else { ".publickeytoken" },
            row.public_key_or_token()?,
        );
        self.blob(".hash", row.hash_value()?);
        self.version_and_culture([row.major(), row.minor(), row.build(), row.revision()], row.culture()?);
        self.close();
        Ok(())
    }

    fn assembly(&mut self, row: Assembly) -> Result<()> {
        self.line(".assembly ");
        words::ASSEMBLY.write((row.flags() - AssemblyFlags::PUBLIC_KEY).bits(), &mut self.out);
        self.dotted_name(row.name()?);
        self.open();
        self.attributes(row.id())?;
        self.permissions(row.id())?;
        self.blob(".publickey", row.public_key()?);
        self.line(&format!(".hash algorithm {:#010x}", row.hash_algorithm()));
        self.version_and_culture([row.major(), row.minor(), row.build(), row.revision()], row.culture()?);
        self.close();
        Ok(())
    }

    fn file(&mut self, row: File) -> Result<()> {
        self.check_size()?;
        self.line(".file ");
        words::FILE.write(row.flags().bits(), &mut self.out);
        self.dotted_name(row.name()?);
        self.put(" .hash = ");
        self.bytes(row.hash_value()?);
        self.put(if self.module.entry_point() == Some(row.id().token()) { " .entrypoint" } else { "" });
        Ok(())
    }

    fn implementation(&mut self, implementation: Implementation) -> Result<()> {
        match implementation {
            Implementation::File(id) => {
                self.line(".file ");
                self.dotted_name(self.module.row(id)?.name()?);
            }
            Implementation::AssemblyRef(id) => {
                self.line(".assembly extern ");
                self.alias(id)?;
            }
            Implementation::ExportedType(_) => self.line(".class extern "),
        }
        Ok(())
    }

    fn exported_type(&mut self, row: ExportedType, outer: &[ExportedType]) -> Result<()> {
        self.line(".class extern ");
        words::EXPORTED_TYPE.write(row.flags().bits(), &mut self.out);
        self.type_name(row.namespace()?, row.name()?, !outer.is_empty());
        self.open();
        self.implementation(row.implementation()?)?;
        for (index, outer) in outer.iter().enumerate() {
            self.put(if index == 0 { "" } else { "/" });
            self.type_name(outer.namespace()?, outer.name()?, index != 0);
        }
        if row.type_def_id() != 0 {
            self.line(&format!(".class {:#010x}", row.type_def_id()));
        }
        self.attributes(row.id())?;
        self.close();
        Ok(())
    }

    fn resource(&mut self, row: ManifestResource) -> Result<()> {
        self.line(".mresource ");
        words::RESOURCE.write(row.flags().bits(), &mut self.out);
        let (implementation, file) = (row.implementation()?, resource_file(row)?);
        if implementation.is_none() && file != row.name()? {
            self.dotted_name(&file);
            self.put(" as ");
        }
        self.dotted_name(row.name()?);
        self.open();
        implementation.into_iter().try_for_each(|implementation| self.implementation(implementation))?;
        if let Some(Implementation::File(_)) = implementation {
            self.format(format_args!(" at {:#010x}", row.offset()));
        }
        self.attributes(row.id())?;
        self.close();
        Ok(())
    }

    pub(super) fn data(&mut self) -> Result<()> {
        for (index, &(rva, size)) in self.listing.data.iter().enumerate() {
            self.check_size()?;
            // What lies beyond the file's part of a section is zero.
            let stored = self.module.data_at(rva).unwrap_or_default();
            let stored = &stored[..size.min(stored.len())];
            self.line(&format!(".data D_{index} = bytearray "));
            self.bytes(stored);
            if stored.len() < size {
                self.line(&format!(".data int8 [{}]", size - stored.len()));
            }
        }
        Ok(())
    }
}

/// An exported type after those around it.
fn exported_path(row: ExportedType<'_>) -> Result<Vec<ExportedType<'_>>> {
    let mut path = vec![row];
    while let Implementation::ExportedType(outer) = path[path.len() - 1].implementation()? {
        if path.len() > MAX_NESTING {
            return Err(Error::new("an exported type is nested in itself, or too deeply"));
        }
        path.push(row.module().row(outer)?);
    }
    path.reverse();
    Ok(path)
}
