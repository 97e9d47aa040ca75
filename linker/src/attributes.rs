//! The assembly's attributes: those given to the linker, and those that compilers left in the modules for it.

use std::collections::BTreeMap;

use ferrule_emitter::MetadataBuilder;
use ferrule_metadata::{
    ArgumentValue, AssemblyId, AssemblyRefId, AttributeArguments, CustomAttribute, CustomAttributeId,
    CustomAttributeRow, HasCustomAttribute, MemberRefRow, MethodSig, Module, Primitive, TypeSig,
};
use rustc_hash::FxHashSet;

use crate::import::Importer;
use crate::{Error, Input, Result};

/// A module has no Assembly row, so its `[assembly: ...]` attributes hang on references to types with this name,
/// followed by `M` if they may repeat and `S` if they are permission requests, which version 4 ignores.
const PLACEHOLDER: &str = "AssemblyAttributesGoHere";

/// A descriptive attribute whose one argument is a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Description {
    Company,
    Configuration,
    Copyright,
    Description,
    FileVersion,
    InformationalVersion,
    Product,
    Title,
    Trademark,
}

impl Description {
    const ALL: [Description; 9] = [
        Self::Company,
        Self::Configuration,
        Self::Copyright,
        Self::Description,
        Self::FileVersion,
        Self::InformationalVersion,
        Self::Product,
        Self::Title,
        Self::Trademark,
    ];

    fn class(self) -> String {
        format!("Assembly{self:?}Attribute")
    }
}

/// What attributes say about the assembly itself. The linker's own flags override them.
#[derive(Debug, Default)]
pub struct Settings {
    /// As written, so it may end in `*`.
    pub version: Option<String>,
    pub culture: Option<String>,
    pub key_file: Option<String>,
    pub key_name: Option<String>,
    pub delay_sign: Option<bool>,
    pub flags: Option<u32>,
    pub hash_algorithm: Option<u32>,
    pub descriptions: BTreeMap<Description, String>,
}

impl Settings {
    /// Gathers the modules' attributes. Two that disagree are an error.
    pub fn of_modules(inputs: &[Input]) -> Result<Settings> {
        let mut settings = Settings::default();
        let mut seen = BTreeMap::new();
        for input in inputs {
            let mut read = || {
                for (attribute, _) in assembly_attributes(&input.module)? {
                    let ((_, class), value) = (attribute.type_name()?, attribute.value()?);
                    let (first, earlier) = *seen.entry(class).or_insert((&input.file_name, value));
                    if settings.absorb(attribute)? && earlier != value {
                        return Err(Error::link(format!("'{first}' and '{}' disagree on {class}", input.file_name)));
                    }
                }
                Ok(())
            };
            read().map_err(|error| input.blame(error))?;
        }
        Ok(settings)
    }

    /// What a satellite takes from its main assembly: the version and the descriptions.
    pub fn of_template(template: &Module) -> Result<Settings> {
        let manifest = template.assembly().ok_or_else(|| Error::link("it is a module, not an assembly"))?;
        let mut all = Settings::default();
        template.attributes(manifest.id()).try_for_each(|attribute| all.absorb(attribute).map(drop))?;
        let version = manifest.assembly_name()?.version.map(|version| version.to_string());
        Ok(Settings { version, descriptions: all.descriptions, ..Settings::default() })
    }

    /// Takes in an attribute that is a setting, and says whether it was one.
    fn absorb(&mut self, attribute: CustomAttribute) -> Result<bool> {
        let ("System.Reflection", class) = attribute.type_name()? else { return Ok(false) };
        let text = || attribute.first_string().map(|text| text.filter(|text| !text.is_empty()));
        let argument = attribute.value()?.get(2..).unwrap_or_default();
        let number = argument.first_chunk().copied().map(u32::from_le_bytes);
        match class {
            "AssemblyVersionAttribute" => self.version = text()?,
            "AssemblyCultureAttribute" => self.culture = text()?,
            "AssemblyKeyFileAttribute" => self.key_file = text()?,
            "AssemblyKeyNameAttribute" => self.key_name = text()?,
            "AssemblyDelaySignAttribute" => self.delay_sign = argument.first().map(|&byte| byte != 0),
            "AssemblyFlagsAttribute" => self.flags = number,
            "AssemblyAlgorithmIdAttribute" => self.hash_algorithm = number,
            _ => match Description::ALL.into_iter().find(|description| description.class() == class) {
                Some(description) => drop(self.descriptions.insert(description, text()?.unwrap_or_default())),
                None => return Ok(false),
            },
        }
        Ok(true)
    }
}

/// The letters after the placeholder, if the row is one.
fn placeholder(module: &Module, parent: HasCustomAttribute) -> Result<Option<&str>> {
    let HasCustomAttribute::TypeRef(id) = parent else { return Ok(None) };
    Ok(module.row(id)?.name()?.strip_prefix(PLACEHOLDER))
}

pub(crate) fn is_for_assembly(attribute: CustomAttribute) -> Result<bool> {
    Ok(placeholder(attribute.module(), attribute.parent()?)?.is_some())
}

/// A module's assembly-level attributes, each with whether it may repeat.
fn assembly_attributes(module: &Module) -> Result<Vec<(CustomAttribute<'_>, bool)>> {
    let mut found = Vec::new();
    for attribute in module.rows::<CustomAttributeId>() {
        if let Some(suffix @ ("" | "M")) = placeholder(module, attribute.parent()?)? {
            found.push((attribute, suffix == "M"));
        }
    }
    Ok(found)
}

/// Copies the modules' attributes that are not settings. Of those that may not repeat, the first is kept.
pub(crate) fn copy_from_modules(
    importer: &mut Importer,
    out: &mut MetadataBuilder,
    assembly: AssemblyId,
) -> Result<()> {
    let mut seen = FxHashSet::default();
    for (index, input) in importer.program.0.iter().enumerate() {
        for (attribute, may_repeat) in assembly_attributes(&input.module)? {
            let key = (attribute.type_name()?, may_repeat.then_some(attribute.value()?));
            if !Settings::default().absorb(attribute)? && seen.insert(key) {
                importer.source(index, out).copy_attribute(attribute, assembly.into())?;
            }
        }
    }
    Ok(())
}

pub(crate) fn write_descriptions(
    descriptions: &BTreeMap<Description, String>,
    out: &mut MetadataBuilder,
    assembly: AssemblyId,
    mscorlib: AssemblyRefId,
) {
    for (description, text) in descriptions {
        let class = out.type_ref(mscorlib, "System.Reflection", &description.class()).into();
        let signature = MethodSig::new_instance(TypeSig::VOID, vec![Primitive::String.into()]).encode();
        let constructor = MemberRefRow { class, name: out.string(".ctor"), signature: out.blob(&signature) };
        let arguments =
            AttributeArguments { fixed: vec![ArgumentValue::String(Some(text.clone()))], named: Vec::new() };
        let (constructor, value) = (out.intern(constructor).into(), out.blob(&arguments.encode()));
        out.add(CustomAttributeRow { parent: assembly.into(), constructor, value });
    }
}
