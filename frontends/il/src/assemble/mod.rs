//! Text to a module, in three passes: number the types, number their members, then write every row and body.

mod bodies;
mod code;
mod debug;
mod manifest;
mod members;
mod references;
mod values;

use ferrule_emitter::{ImageKind, ImageOptions, ModuleBuilder, PdbLink, win32};
use ferrule_il_syntax::ast::{self, Item, ItemKind, Name, Setting, Span};
use ferrule_il_syntax::{Error, Include, SyntaxError, Text, parse, parse_declarations};
use ferrule_metadata::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::words::Words;
use bodies::Bodies;
pub use debug::{Locate, Location};

/// What the text does not say.
pub struct Options<'a> {
    /// The module's name, unless `.module` gives one.
    pub file_name: &'a str,
    pub is_library: bool,
    /// A `pe::MACHINE_*` value.
    pub machine: u16,
    /// Assemblies that give an identity to references without one, and tell classes from value types where the text
    /// does not.
    pub library: &'a [Module],
    /// Reads a resource, or a file to hash.
    pub read_file: &'a dyn Fn(&str) -> std::result::Result<Vec<u8>, String>,
    /// Reads the file of an `#include`.
    pub include: Include<'a>,
    /// Replaces `.publickey`, with the size of its signatures.
    pub public_key: Option<(&'a [u8], u32)>,
    pub win32_resources: Vec<win32::Resource>,
}

type Outcome<T> = std::result::Result<T, SyntaxError>;

/// Assembles sources, taken as one text, into a PE file. Gives each file's first syntax error, or else all errors.
pub fn assemble(sources: &[&str], options: &Options) -> std::result::Result<Vec<u8>, Vec<Error>> {
    assemble_with_pdb(sources, options, None).map(|assembled| assembled.image)
}

/// A PE file, and perhaps its portable PDB.
pub struct Assembled {
    pub image: Vec<u8>,
    pub pdb: Option<Vec<u8>>,
}

/// As [`assemble`]. Given a way to locate text, it also makes a PDB.
pub fn assemble_with_pdb(
    sources: &[&str],
    options: &Options,
    locate: Option<Locate>,
) -> std::result::Result<Assembled, Vec<Error>> {
    let whole = |message: String| vec![Error { place: None, message }];
    let text = Text::new(sources, options.include).map_err(|error| vec![error])?;
    let report = |errors: Vec<SyntaxError>| {
        // Only parsing all in order finds a file's first mistake, of which the others may be echoes.
        let first: Vec<_> = text.units.iter().filter_map(|(text, base)| parse(text, *base).err()).collect();
        let mut errors = if first.is_empty() { errors } else { first };
        errors.sort_by_key(|error| error.span);
        errors.dedup();
        errors
            .into_iter()
            .map(|SyntaxError { span, message }| Error { place: Some(text.locate(span)), message })
            .collect()
    };

    let mut items = Vec::new();
    for (text, base) in &text.units {
        items.append(&mut parse_declarations(text, *base).map_err(|error| report(vec![error]))?);
    }
    let mut assembler = Assembler::new(&items, options);
    assembler.symbols = locate.map(|_| debug::Symbols::default());
    assembler.run(&items);
    if !assembler.errors.is_empty() {
        return Err(report(assembler.errors));
    }
    if !options.is_library && assembler.image.entry_point.is_none() {
        return Err(whole("no method has '.entrypoint'; use /dll to make a library".to_owned()));
    }
    let Assembler { module, mut image, symbols, .. } = assembler;
    let finish = || -> Result<Assembled> {
        let pdb =
            symbols.zip(locate).map(|(symbols, locate)| symbols.finish(&text, locate, &module, image.entry_point));
        let (pdb, path) = (pdb.transpose()?, std::path::Path::new(options.file_name).with_extension("pdb"));
        image.pdb = pdb.as_ref().map(|pdb| PdbLink { id: pdb.id, path: path.display().to_string() });
        Ok(Assembled { image: module.finish(&image)?, pdb: pdb.map(|pdb| pdb.bytes) })
    };
    finish().map_err(|error| whole(error.to_string()))
}

/// A type being defined. It may be declared several times, each adding members.
struct Class<'a> {
    namespace: String,
    name: &'a str,
    enclosing: Option<TypeDefId>,
    /// The declaration that says the most; `None` for `<Module>`.
    declaration: Option<&'a ast::Class<'a>>,
    items: Vec<&'a Item<'a>>,
}

/// What `!T`, `!!T` and `.this` mean at the moment.
#[derive(Clone, Copy)]
struct Context<'a> {
    class: TypeDefId,
    base: Option<TypeDefOrRef>,
    method_params: &'a [ast::GenericParam<'a>],
}

struct Assembler<'a> {
    options: &'a Options<'a>,
    module: ModuleBuilder,
    image: ImageOptions,
    errors: Vec<SyntaxError>,
    context: Context<'a>,
    classes: Vec<Class<'a>>,
    /// By enclosing type and dotted name.
    class_ids: FxHashMap<Option<TypeDefId>, FxHashMap<String, TypeDefId>>,
    /// Fields and methods by owner, name and signature.
    members: FxHashMap<(TypeDefId, &'a str, BlobId), Token>,
    manifest: manifest::Manifest<'a>,
    data_labels: FxHashMap<&'a str, u32>,
    data_size: usize,
    /// What is noted for a PDB, if one is wanted.
    symbols: Option<debug::Symbols>,
}

const GLOBALS: TypeDefId = TypeDefId::from_index(0);

fn error<T>(span: Span, message: impl Into<String>) -> Outcome<T> {
    Err(SyntaxError { span, message: message.into() })
}

fn misplaced<T>(item: &Item) -> Outcome<T> {
    error(item.span, "this does not belong here")
}

/// A number that must fit a column.
fn number<T: TryFrom<i128>>(value: i128, span: Span) -> Outcome<T> {
    T::try_from(value).or_else(|_| error(span, format!("{value} is out of range here")))
}

/// The bits that keywords stand for.
fn flags<'n>(table: &Words, words: impl IntoIterator<Item = &'n Name<'n>>) -> Outcome<u32> {
    let (mut flags, mut words) = (0, words.into_iter());
    while let Some(word) = words.next() {
        let nested = (word.text == "nested").then(|| words.next()).flatten().map(|next| format!("nested{}", next.text));
        let applied = table.apply(flags, nested.as_deref().unwrap_or(&word.text));
        flags = applied
            .map_or_else(|| error(word.span, format!("'{}' is not an attribute of this declaration", word.text)), Ok)?;
    }
    Ok(flags)
}

/// The namespace and the name. Quotes around a whole top-level name do not protect its dots, as in other assemblers.
fn split_name<'n>(name: &'n Name, is_nested: bool) -> (&'n str, &'n str) {
    let inner_dot = || name.text.rfind('.').filter(|&at| !is_nested && at > 0 && at + 1 < name.text.len());
    let dot = name.last_dot.map(|at| at as usize).or_else(inner_dot);
    dot.map_or(("", &name.text), |at| (&name.text[..at], &name.text[at + 1..]))
}

fn join_name(namespace: &str, name: &str) -> String {
    [namespace, if namespace.is_empty() || name.is_empty() { "" } else { "." }, name].concat()
}

impl<'a> Assembler<'a> {
    fn new(items: &'a [Item<'a>], options: &'a Options<'a>) -> Assembler<'a> {
        let declared = items.iter().find_map(|item| match &item.kind {
            ItemKind::Manifest(module) if module.kind == ast::ManifestKind::Module => module.words.first(),
            _ => None,
        });
        let module_name = declared.map_or(options.file_name, |name| &name.text);
        Assembler {
            options,
            module: ModuleBuilder::new(module_name),
            image: ImageOptions {
                kind: if options.is_library { ImageKind::Library } else { ImageKind::Console },
                machine: options.machine,
                win32_resources: options.win32_resources.clone(),
                ..ImageOptions::default()
            },
            errors: Vec::new(),
            context: Context { class: GLOBALS, base: None, method_params: &[] },
            classes: vec![Class {
                namespace: String::new(),
                name: "<Module>",
                enclosing: None,
                declaration: None,
                items: Vec::new(),
            }],
            class_ids: FxHashMap::from_iter([(None, FxHashMap::from_iter([("<Module>".to_owned(), GLOBALS)]))]),
            members: FxHashMap::default(),
            manifest: manifest::Manifest::new(module_name),
            data_labels: FxHashMap::default(),
            data_size: 0,
            symbols: None,
        }
    }

    fn run(&mut self, items: &'a [Item<'a>]) {
        self.collect(items, "", None);
        self.declare_manifest();
        self.number_members();
        let unparsed = |item: &&'a Item<'a>| match &item.kind {
            ItemKind::Method(method) if let ast::Body::Unparsed(body) = method.body => Some(body),
            _ => None,
        };
        let unparsed: Vec<_> = self.classes.iter().flat_map(|class| &class.items).filter_map(unparsed).collect();
        bodies::with_parsed(&unparsed, |bodies| {
            (0..self.classes.len()).for_each(|index| self.emit_class(TypeDefId::from_index(index), bodies))
        });
    }

    /// Keeps an error, so that the next item is still looked at.
    fn record<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|error| self.errors.push(error)).ok()
    }

    /// Sorts items into their classes, and lays out data.
    fn collect(&mut self, items: &'a [Item<'a>], namespace: &str, owner: Option<TypeDefId>) {
        for item in items {
            match &item.kind {
                ItemKind::Namespace(name, items) if owner.is_none() => {
                    self.collect(items, &join_name(namespace, &name.text), None)
                }
                ItemKind::Class(class) => {
                    let id = self.declare_class(class, namespace, owner);
                    self.collect(&class.items, "", Some(id));
                }
                ItemKind::Data(label, data) => self.add_data(label.as_ref(), data, item.span),
                ItemKind::Method(method) if let ast::Body::Parsed(items) = &method.body => {
                    for inner in items {
                        if let ItemKind::Data(label, data) = &inner.kind {
                            self.add_data(label.as_ref(), data, inner.span);
                        }
                    }
                }
                _ => {}
            }
            self.classes[owner.unwrap_or(GLOBALS).index()].items.push(item);
        }
    }

    fn declare_class(
        &mut self,
        class: &'a ast::Class<'a>,
        outer_namespace: &str,
        enclosing: Option<TypeDefId>,
    ) -> TypeDefId {
        let (namespace, name) = split_name(&class.header.name, enclosing.is_some());
        let namespace = join_name(outer_namespace, namespace);
        let next = TypeDefId::from_index(self.classes.len());
        let id = *self.class_ids.entry(enclosing).or_default().entry(join_name(&namespace, name)).or_insert(next);
        match self.classes.get_mut(id.index()) {
            Some(Class { declaration: Some(earlier), .. })
                if class.extends.is_some() || !class.implements.is_empty() =>
            {
                *earlier = class
            }
            Some(_) => {}
            None => {
                self.classes.push(Class { namespace, name, enclosing, declaration: Some(class), items: Vec::new() })
            }
        }
        id
    }

    fn add_data(&mut self, label: Option<&'a Name<'a>>, data: &[(ast::Literal, i128)], span: Span) {
        let Some(bytes) = self.record(values::data_bytes(data, self.data_size, span)) else { return };
        self.data_size += bytes.len();
        // Data without a label continues what stands before it.
        let offset = self.module.add_data(&bytes, if label.is_some() { 8 } else { 1 });
        if let Some(label) = label.filter(|label| self.data_labels.insert(&label.text, offset).is_some()) {
            self.record::<()>(error(label.span, format!("the data label '{}' is defined twice", label.text)));
        }
    }

    fn set_entry_point(&mut self, token: Token, span: Span) -> Outcome<()> {
        self.image.entry_point.replace(token).map_or(Ok(()), |_| error(span, "there is already an entry point"))
    }

    /// Applies a directive that sets a field of the PE or CLI header.
    fn set_header(&mut self, setting: Setting, value: i128, item: &Item) -> Outcome<()> {
        match setting {
            Setting::Subsystem if self.options.is_library => {}
            Setting::Subsystem if value == pe::SUBSYSTEM_GUI.into() => self.image.kind = ImageKind::Windowed,
            Setting::Subsystem => self.image.kind = ImageKind::Console,
            Setting::CorFlags => {
                // What is assembled is pure IL and not yet signed, whatever the listed module was.
                let stale = CliFlags::STRONG_NAME_SIGNED | CliFlags::IL_LIBRARY | CliFlags::NATIVE_ENTRY_POINT;
                self.image.flags = (CliFlags::from_bits_retain(number(value, item.span)?) - stale) | CliFlags::IL_ONLY;
            }
            Setting::ImageBase if value % 0x1_0000 != 0 => {
                return error(item.span, "the base must be a multiple of 0x10000");
            }
            // A base above 4 GB comes from a 64-bit image, and means nothing to a 32-bit one.
            Setting::ImageBase => self.image.image_base = u32::try_from(value).ok().map(u64::from),
            Setting::StackReserve => self.image.stack_reserve = Some(number::<u32>(value, item.span)?.into()),
            _ => return misplaced(item),
        }
        Ok(())
    }
}
