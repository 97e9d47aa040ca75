//! The sources as one text, after `#include`, `#define`, `#ifdef` and `.typedef` have had their say.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use memchr::memmem;

use crate::ast::Span;
use crate::lexer::{Fixed, Form, Lexer, Token};

/// How deeply includes and the uses of names may nest. One that leads to itself reaches it.
const MAX_DEPTH: u32 = 64;
/// How much text they may read in all. Names that each use the last one twice would otherwise fill any memory.
const MAX_EXPANSION: usize = 64 << 20;
/// What reading any one of them counts for at least, so that empty ones reach the limit too.
const LEAST_EXPANSION: usize = 16;

/// Reads the file that the source with some index includes by some name. That file gets the next free index.
pub type Include<'a> = &'a dyn Fn(usize, &str) -> Result<String, String>;

/// A mistake in the sources.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The index of a source and a range of bytes in it; `None` if it concerns the whole.
    pub place: Option<(usize, Range<u32>)>,
    pub message: String,
}

/// What there is to parse, and where each part of it was written.
pub struct Text<'s> {
    /// For each source, its text and the position of its first byte. One position lies between two sources, so that
    /// the end of each belongs to it.
    pub units: Vec<(Cow<'s, str>, u32)>,
    pieces: Vec<Piece>,
}

/// A run of the text that came from one place.
#[derive(Clone)]
struct Piece {
    position: u32,
    file: usize,
    /// Where it is written; or, if it is what a name stands for, where that name is.
    origin: Range<u32>,
    is_substituted: bool,
}

impl<'s> Text<'s> {
    /// Carries out the directives of the sources, or gives the first mistake in them.
    pub fn new(sources: &[&'s str], include: Include) -> Result<Text<'s>, Error> {
        if sources.iter().map(|source| source.len() + 1).sum::<usize>() > i32::MAX as usize {
            return Err(Error { place: None, message: "the sources are larger than the limit of 2 GB".into() });
        }
        let mut expander = Expander {
            include,
            files: sources.len(),
            names: HashMap::new(),
            budget: MAX_EXPANSION,
            base: 0,
            out: String::new(),
            pieces: Vec::new(),
        };
        let mut units = Vec::new();
        for (file, &source) in sources.iter().enumerate() {
            let whole = Piece { position: expander.base, file, origin: 0..source.len() as u32, is_substituted: false };
            let text = if expander.names.is_empty() && !may_have_directives(source) {
                expander.pieces.push(whole);
                Cow::Borrowed(source)
            } else {
                expander.expand(source, &whole, 0)?;
                Cow::Owned(std::mem::take(&mut expander.out))
            };
            let next = expander.base + text.len() as u32 + 1;
            units.push((text, std::mem::replace(&mut expander.base, next)));
        }
        Ok(Text { units, pieces: expander.pieces })
    }

    /// The source and the range in it that a span of the text came from.
    pub fn locate(&self, span: Span) -> (usize, Range<u32>) {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.position <= span.start) - 1];
        (piece.file, piece.part(span.start - piece.position..span.end.max(span.start) - piece.position))
    }
}

impl Piece {
    /// Where a range of the piece's own text was written.
    fn part(&self, range: Range<u32>) -> Range<u32> {
        let at = |offset: u32| (self.origin.start + offset).min(self.origin.end);
        if self.is_substituted { self.origin.clone() } else { at(range.start)..at(range.end) }
    }

    fn error<T>(&self, range: Range<u32>, message: impl Into<String>) -> Result<T, Error> {
        Err(Error { place: Some((self.file, self.part(range))), message: message.into() })
    }
}

fn may_have_directives(source: &str) -> bool {
    let is_directive = |at| ["#def", "#undef", "#i", "#e"].iter().any(|start| source[at..].starts_with(start));
    memchr::memchr_iter(b'#', source.as_bytes()).any(is_directive)
        || memmem::find(source.as_bytes(), b".typedef").is_some()
}

/// What a name of a `#define` or a `.typedef` stands for.
#[derive(Clone)]
struct Meaning {
    text: Rc<str>,
    is_typedef: bool,
}

struct Expander<'a> {
    include: Include<'a>,
    files: usize,
    names: HashMap<String, Meaning>,
    budget: usize,
    /// The position of `out`.
    base: u32,
    out: String,
    pieces: Vec<Piece>,
}

/// The tokens of a file, or of what a name stands for.
struct Reader<'t> {
    text: &'t str,
    piece: &'t Piece,
    lexer: Lexer<'t>,
    /// The range of the last token.
    range: Range<u32>,
}

impl<'t> Reader<'t> {
    /// What is no token is passed over, and left for the parser to report.
    fn next(&mut self) -> Option<Token<'t>> {
        let (start, token, end) = self.lexer.find_map(Result::ok)?;
        self.range = start..end;
        Some(token)
    }

    fn slice(&self, range: Range<u32>) -> &'t str {
        &self.text[range.start as usize..range.end as usize]
    }

    fn error<T>(&self, message: impl Into<String>) -> Result<T, Error> {
        self.piece.error(self.range.clone(), message)
    }

    fn name(&mut self) -> Result<&'t str, Error> {
        match self.next() {
            Some(Token::Name(_)) => Ok(self.slice(self.range.clone())),
            _ => self.error("expected a name"),
        }
    }

    fn string(&mut self) -> Option<String> {
        if !self.text[self.range.end as usize..].trim_ascii_start().starts_with('"') {
            return None;
        }
        if let Token::Text(text) = self.next()? { Some(text) } else { None }
    }

    /// The text before the `as` of a `.typedef`.
    fn meaning(&mut self) -> Result<&'t str, Error> {
        let directive = self.range.clone();
        while let Some(token) = self.next() {
            if token == Token::Fixed(Fixed::As) {
                return Ok(self.slice(directive.end..self.range.start).trim_ascii_start());
            }
        }
        self.piece.error(directive, "'.typedef' needs 'as' and a name")
    }
}

impl Expander<'_> {
    fn expand(&mut self, text: &str, piece: &Piece, depth: u32) -> Result<(), Error> {
        let mut reader = Reader { text, piece, lexer: Lexer::new(text, 0), range: 0..0 };
        // For each open `#ifdef`, whether its current branch is taken; and how many of them are not.
        let (mut conditions, mut skipping) = (Vec::new(), 0);
        let (mut copied, mut previous) = (0, None);
        while let Some(token) = reader.next() {
            let word = reader.slice(reader.range.clone());
            let is_conditional = matches!(word, "#ifdef" | "#ifndef" | "#else" | "#endif");
            let is_directive = matches!(word, "#define" | "#undef" | "#include" | ".typedef");
            let is_member = matches!(previous, Some(Token::Fixed(Fixed::Colons | Fixed::Slash)));
            let is_use = matches!(token, Token::Name(_))
                && self.names.get(word).is_some_and(|meaning| !(meaning.is_typedef && is_member));
            let before = previous.replace(token);
            if !is_conditional && (skipping > 0 || !is_directive && !is_use) {
                continue;
            }
            if skipping == 0 {
                self.copy(&reader, copied..reader.range.start);
            }
            match word {
                "#ifdef" | "#ifndef" => conditions.push(self.names.contains_key(reader.name()?) == (word == "#ifdef")),
                "#else" | "#endif" => {
                    let Some(taken) = conditions.pop() else { return reader.error("there is no '#ifdef' for this") };
                    skipping -= usize::from(!taken);
                    conditions.extend((word == "#else").then_some(!taken));
                }
                _ if is_directive => self.directive(word, &mut reader, depth)?,
                _ => self.substitute(word, before.as_ref(), &reader, depth)?,
            }
            skipping += usize::from(is_conditional && word != "#endif" && conditions.last() == Some(&false));
            copied = reader.range.end;
        }
        if !conditions.is_empty() {
            return reader.error("'#endif' is missing");
        }
        self.copy(&reader, copied..text.len() as u32);
        Ok(())
    }

    /// A line break follows, which ends any comment and keeps tokens apart.
    fn copy(&mut self, reader: &Reader, range: Range<u32>) {
        let position = self.base + self.out.len() as u32;
        self.pieces.push(Piece { position, origin: reader.piece.part(range.clone()), ..*reader.piece });
        self.out.extend([reader.slice(range), "\n"]);
    }

    fn directive(&mut self, word: &str, reader: &mut Reader, depth: u32) -> Result<(), Error> {
        match word {
            "#define" => {
                let (name, text) = (reader.name()?, reader.string().unwrap_or_default());
                self.names.insert(name.into(), Meaning { text: text.into(), is_typedef: false });
            }
            "#undef" => _ = self.names.remove(reader.name()?),
            ".typedef" => {
                let (text, name) = (reader.meaning()?, reader.name()?);
                self.names.insert(name.into(), Meaning { text: text.into(), is_typedef: true });
            }
            _ => {
                let Some(name) = reader.string() else { return reader.error("expected the name of a file") };
                let text = (self.include)(reader.piece.file, &name).or_else(|reason| reader.error(reason))?;
                let whole =
                    Piece { position: 0, file: self.files, origin: 0..text.len() as u32, is_substituted: false };
                self.files += 1;
                self.nest(&text, &whole, reader, depth)?;
            }
        }
        Ok(())
    }

    fn substitute(&mut self, name: &str, before: Option<&Token>, reader: &Reader, depth: u32) -> Result<(), Error> {
        // A `.typedef` says what kind of thing it names, which some places say themselves.
        let implied: &[&str] = match before {
            Some(Token::Fixed(Fixed::Class | Fixed::ValueType)) => &["class", "valuetype"],
            Some(Token::Instruction(Form::Field, _) | Token::Fixed(Fixed::Field)) => &["field"],
            Some(Token::Instruction(Form::Method, _) | Token::Accessor(_)) => &["method"],
            Some(Token::Fixed(Fixed::Method | Fixed::DotCustom)) => &["method"],
            _ => &[],
        };
        let Meaning { text, is_typedef } = self.names[name].clone();
        let shortened = text.split_once(char::is_whitespace).filter(|(first, _)| is_typedef && implied.contains(first));
        let piece = Piece { origin: reader.piece.part(reader.range.clone()), is_substituted: true, ..*reader.piece };
        self.nest(shortened.map_or(&text, |(_, rest)| rest), &piece, reader, depth)
    }

    fn nest(&mut self, text: &str, piece: &Piece, outer: &Reader, depth: u32) -> Result<(), Error> {
        match self.budget.checked_sub(text.len().max(LEAST_EXPANSION)) {
            _ if depth == MAX_DEPTH => outer.error("this leads to itself, or is nested too deeply"),
            None => outer.error("includes and defined names come to more than the limit of 64 MB"),
            Some(rest) => {
                self.budget = rest;
                self.expand(text, piece, depth + 1)
            }
        }
    }
}
