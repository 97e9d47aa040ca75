//! A module to text that assembles to the same module. Types are listed in parallel.

mod budget;
mod code;
mod manifest;
mod members;
mod names;
mod permissions;
mod pieces;
mod signatures;

use std::fmt::Write;
use std::sync::OnceLock;

use budget::Budget;
use ferrule_metadata::*;
pub(crate) use names::quoted;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many types are listed before their text is passed on, which bounds memory.
const BATCH: usize = 256;
/// How deep classes may nest.
const MAX_NESTING: usize = 400;

/// A module prepared for listing.
pub struct Listing<'m> {
    module: &'m Module,
    budget: Budget,
    reserved: FxHashSet<&'static str>,
    /// The name by which the text knows each referenced assembly; two of one name need different ones.
    aliases: Vec<String>,
    /// The text of each type and member, made when it is first mentioned.
    texts: FxHashMap<Table, Vec<OnceLock<String>>>,
    /// The address and size of the data that fields are mapped to, in order.
    data: Vec<(u32, usize)>,
    /// Comments to put among the instructions.
    pub notes: Option<Notes<'m>>,
}

/// Gives a method's comments by rising IL offset. Each goes before the instruction there, and may have several lines.
pub type Notes<'m> = Box<dyn Fn(MethodDefId) -> Vec<(u32, String)> + Sync + 'm>;

/// Prepares to list a module.
pub fn disassemble(module: &Module) -> Result<Listing<'_>> {
    let (budget, mut aliases, mut taken) = (Budget::of(module), Vec::new(), FxHashSet::default());
    for row in module.rows::<AssemblyRefId>() {
        let name = row.name()?;
        budget.spend(name.len())?;
        let is_taken = taken.contains(&name.to_lowercase());
        let alias = if is_taken { format!("{name}_{}", row.id().row()) } else { name.to_owned() };
        taken.insert(alias.to_lowercase());
        aliases.push(alias);
    }
    let tables = [
        Table::TypeRef,
        Table::TypeDef,
        Table::TypeSpec,
        Table::Field,
        Table::MethodDef,
        Table::MemberRef,
        Table::MethodSpec,
    ];
    let texts = tables.map(|table| (table, (0..module.row_count(table)).map(|_| OnceLock::new()).collect()));
    let reserved = ferrule_il_syntax::keywords::reserved_words().collect();
    Ok(Listing {
        module,
        budget,
        reserved,
        aliases,
        texts: texts.into_iter().collect(),
        data: manifest::mapped_data(module)?,
        notes: None,
    })
}

impl<'m> Listing<'m> {
    /// Passes the text to `emit`, piece by piece. `emit` stops the listing by returning `false`.
    pub fn write(&self, emit: &mut dyn FnMut(&str) -> bool) -> Result<()> {
        if !emit(&self.piece(&|printer| printer.manifest())?) {
            return Ok(());
        }
        let is_top_level = |row: &TypeDef| !matches!(row.enclosing_type(), Ok(Some(_)));
        let (types, nested): (Vec<_>, Vec<_>) = self.module.rows::<TypeDefId>().partition(is_top_level);
        // Types that enclose each other have no name, and would be left out in silence.
        nested.iter().try_for_each(|row| self.reference(row.id().token()).map(drop))?;
        for batch in types.chunks(BATCH) {
            let list = |&row: &TypeDef| self.piece(&|printer| printer.class(row));
            // Threads take longer to start than a small module takes to list.
            let is_small = self.module.bytes().len() < 64 << 10;
            let texts: Result<Vec<_>> =
                if is_small { batch.iter().map(list).collect() } else { batch.par_iter().map(list).collect() };
            if !texts?.iter().all(|text| emit(text)) {
                return Ok(());
            }
        }
        emit(&(self.piece(&|printer| printer.data())? + "\n"));
        Ok(())
    }

    fn piece(&self, write: &dyn Fn(&mut Printer) -> Result<()>) -> Result<String> {
        let mut printer = Printer { listing: self, module: self.module, out: String::new(), depth: 0, paid: 0 };
        printer.settle()?;
        write(&mut printer)?;
        printer.settle().map(|()| printer.out)
    }

    /// The Win32 resources as a `.res` file, if there are any.
    pub fn win32_resource_file(&self) -> Result<Option<Vec<u8>>> {
        let resources = ferrule_emitter::win32::read(self.module)?;
        Ok((!resources.is_empty()).then(|| manifest::win32_resource_file(&resources)))
    }

    /// The embedded resources, each with the name of the file that the text expects it in.
    pub fn resource_files(&self) -> Result<Vec<(String, &'m [u8])>> {
        let mut files = Vec::new();
        for row in self.module.rows::<ManifestResourceId>() {
            let Some(data) = row.data()? else { continue };
            self.budget.spend(data.len())?;
            files.push((manifest::resource_file(row)?, data));
        }
        Ok(files)
    }
}

/// Writes lines of one part of a listing.
struct Printer<'l> {
    listing: &'l Listing<'l>,
    module: &'l Module,
    out: String,
    depth: usize,
    /// How much of `out` the budget knows of.
    paid: usize,
}

impl Printer<'_> {
    /// Fails once the listing is too large. Whatever a module can make repeat calls this each time.
    fn check_size(&mut self) -> Result<()> {
        if self.out.len() < self.paid + (16 << 10) { Ok(()) } else { self.settle() }
    }

    fn settle(&mut self) -> Result<()> {
        let earlier = std::mem::replace(&mut self.paid, self.out.len());
        self.listing.budget.spend(self.paid.saturating_sub(earlier))
    }

    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn format(&mut self, text: std::fmt::Arguments) {
        _ = self.out.write_fmt(text);
    }

    /// Ends the current line, and starts another with `text`.
    fn line(&mut self, text: &str) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
        (0..self.depth).for_each(|_| self.put("  "));
        self.put(text);
    }

    fn open(&mut self) {
        self.line("{");
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn hex(&mut self, value: u32, digits: u32) {
        let digits = digits.max(value.checked_ilog(16).unwrap_or(0) + 1);
        self.out.extend(
            (0..digits).rev().map(|place| char::from(b"0123456789abcdef"[(value >> (4 * place)) as usize & 15])),
        );
    }

    /// `( 01 02 )`, sixteen to a line.
    fn bytes(&mut self, bytes: &[u8]) {
        self.put("(");
        for row in bytes.chunks(16) {
            if bytes.len() > 16 {
                self.line(" ");
            }
            for byte in row {
                self.out.extend([' ', hex_digit(byte >> 4), hex_digit(byte & 15)]);
            }
        }
        self.put(" )");
    }

    /// Appends `items` with commas between them.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            self.check_size()?;
            self.put(if index == 0 { "" } else { ", " });
            write(self, item)
        })
    }
}

fn hex_digit(value: u8) -> char {
    char::from(b"0123456789ABCDEF"[usize::from(value)])
}
