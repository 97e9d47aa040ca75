//! Tokens. Logos finds words and punctuation; a little context then tells instructions, labels and bytes apart, so
//! that few words are reserved and the grammar needs one token of lookahead.

use std::borrow::Cow;

use ferrule_metadata::{OpCode, OperandKind, Primitive};
use logos::Logos;

use crate::ast::{Name, Setting, Span, Unparsed};
use crate::{SyntaxError, keywords, skim};

/// How deep brackets may nest.
const MAX_DEPTH: u32 = 500;
/// How deep `*`, `&`, `[]`, type arguments and the like may make a type. Readers of signatures stop at 256.
const MAX_TYPE_HEIGHT: u32 = 250;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n\f\u{feff}]+")]
#[logos(skip(r"(//|#line)[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(subpattern first = r"[A-Za-z_$@`?#\u{80}-\u{fefe}\u{ff00}-\u{10ffff}]")]
#[logos(subpattern rest = r"(?&first)|[0-9]")]
#[logos(subpattern quoted = r"'([^'\\\n]|\\(.|\n))*'")]
enum Raw {
    #[regex(r"((?&first)(?&rest)*|(?&quoted))(\.((?&rest)+|(?&quoted)))*")]
    #[regex(r"(tail|volatile|unaligned|constrained|readonly|no)\.")]
    #[regex(r"(flags|callconv) ?\( *(0x)?[0-9A-Fa-f]+ *\)|(bestfit|charmaperror) ?: ?o(n|ff)")]
    #[regex("agg?ressive-inlining")]
    Word,
    #[regex(r"\.[A-Za-z]+")]
    Directive,
    #[regex(r"-?[0-9]+|-?0[xX][0-9A-Fa-f]+")]
    Integer,
    #[regex(r"-?[0-9]+\.\.\.")]
    LowerBound,
    #[regex(r"-?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|-?[0-9]+[eE][-+]?[0-9]+|-inf")]
    Float,
    #[regex(r#""([^"\\\n]|\\(.|\n))*""#)]
    Text,
    #[regex(r"\[(in|out|opt|lcid|retval)\]")]
    ParamFlag,
    #[regex(r"\.\.\.|::|!!|[-+*&!=,:/<>(){}\[\]]")]
    Punctuation,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'s> {
    Name(Name<'s>),
    /// A name with its colon.
    Label(Name<'s>),
    Integer(i128),
    /// A number with `...` after it.
    LowerBound(i128),
    Float(&'s str),
    Text(String),
    /// Hexadecimal bytes with their brackets.
    Bytes(Vec<u8>),
    /// A method's body with its braces.
    Body(Unparsed<'s>),
    Primitive(Primitive),
    ParamFlag(u16),
    Instruction(Form, OpCode),
    /// A directive that takes a number.
    Number(Setting),
    /// A directive that takes bytes.
    Blob(Setting),
    /// A directive that names an accessor, with its semantics.
    Accessor(u16),
    Fixed(Fixed),
}

/// The syntax of an instruction's operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    None,
    Literal,
    Place,
    Switch,
    Type,
    Field,
    Method,
    Signature,
    Token,
}

macro_rules! fixed_tokens {
    ($($variant:ident $text:literal)*) => {
        /// Punctuation, directives and reserved words.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Fixed {
            $($variant,)*
            /// A `[` before the name of an assembly or module.
            OpenScope,
            /// A `{` inside a method's body.
            OpenCodeBlock,
            /// The `*(` of a function pointer.
            StarParen,
        }

        impl Fixed {
            fn from_text(text: &str) -> Option<Fixed> {
                match text { $($text => Some(Fixed::$variant),)* _ => None }
            }
        }
    };
}

fixed_tokens! {
    Ellipsis "..." Colons "::" Bangs "!!" Minus "-" Plus "+" Star "*" Ampersand "&" Bang "!" Equals "=" Comma ","
    Colon ":" Slash "/" Less "<" Greater ">" OpenParen "(" CloseParen ")" OpenBrace "{" CloseBrace "}" OpenBracket "["
    CloseBracket "]"
    As "as" At "at" ByteArray "bytearray" Catch "catch" Class "class" Extends "extends" Extern "extern" Fault "fault"
    Field "field" Filter "filter" Finally "finally" Handler "handler" Implements "implements" Marshal "marshal"
    Method "method" ModOpt "modopt" ModReq "modreq" NullRef "nullref" Pinned "pinned" PInvokeImpl "pinvokeimpl"
    Property "property" To "to" Type "type" ValueType "valuetype" With "with"
    DotAssembly ".assembly" DotBase ".base" DotClass ".class" DotCustom ".custom" DotData ".data"
    DotEntryPoint ".entrypoint" DotEvent ".event" DotField ".field" DotFile ".file" DotInterfaceImpl ".interfaceimpl"
    DotLanguage ".language" DotLine ".line" DotLocals ".locals" DotMethod ".method" DotModule ".module"
    DotMresource ".mresource" DotMscorlib ".mscorlib" DotNamespace ".namespace" DotNester ".nester"
    DotOverride ".override" DotParam ".param" DotPermission ".permission" DotPermissionSet ".permissionset"
    DotProperty ".property" DotThis ".this" DotTry ".try" DotTypedef ".typedef" DotVer ".ver" DotZeroInit ".zeroinit"
}

/// What the previous token says of the next.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Anything,
    /// Any word is a name.
    Name,
    /// A `(` starts bytes.
    Bytes,
}

pub struct Lexer<'s> {
    raw: logos::Lexer<'s, Raw>,
    base: u32,
    expect: Expect,
    /// For each open `(`, `[` and `<`, the height that the type around it has at least.
    brackets: Vec<u32>,
    braces: u32,
    /// Of the type being read, so far.
    type_height: u32,
    /// The number of braces around the method whose header or body this is.
    method: Option<u32>,
    /// The depth outside the `marshal(...)` that this is in.
    marshal: Option<u32>,
    skips_bodies: bool,
}

impl<'s> Iterator for Lexer<'s> {
    type Item = Result<(u32, Token<'s>, u32), SyntaxError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let raw = self.raw.next()?;
        let start = self.span().start;
        let expect = std::mem::replace(&mut self.expect, Expect::Anything);
        Some(match raw.map(|raw| self.classify(raw, expect)) {
            Err(()) => Err(self.error("this is not a token of IL")),
            Ok(Ok(token)) => Ok((start, token, self.span().end)),
            Ok(Err(error)) => Err(error),
        })
    }
}

impl<'s> Lexer<'s> {
    /// `base` is added to every position.
    pub fn new(text: &'s str, base: u32) -> Lexer<'s> {
        Lexer {
            raw: Raw::lexer(text),
            base,
            expect: Expect::Anything,
            brackets: Vec::new(),
            braces: 0,
            type_height: 0,
            method: None,
            marshal: None,
            skips_bodies: false,
        }
    }

    /// Makes each body that can wait one token.
    pub fn skipping_bodies(self) -> Lexer<'s> {
        Lexer { skips_bodies: true, ..self }
    }

    /// For the text of such a token.
    pub fn inside_body(self) -> Lexer<'s> {
        Lexer { method: Some(0), braces: 1, ..self }
    }

    fn span(&self) -> Span {
        Span { start: self.base + self.raw.span().start as u32, end: self.base + self.raw.span().end as u32 }
    }

    #[cold]
    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { span: self.span(), message: message.into() }
    }

    fn depth(&self) -> u32 {
        self.brackets.len() as u32
    }

    /// Whether an instruction could start here.
    fn in_body(&self) -> bool {
        self.depth() == 0 && self.method.is_some_and(|braces| braces < self.braces)
    }

    fn upcoming(&self) -> &'s str {
        self.raw.remainder().trim_ascii_start()
    }

    /// Takes `text` if it comes next, and is not the start of a longer word.
    fn take(&mut self, text: &str) -> bool {
        let is_word_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
        let rest = self
            .upcoming()
            .strip_prefix(text)
            .filter(|rest| !text.ends_with(is_word_part) || !rest.starts_with(is_word_part));
        rest.inspect(|rest| self.raw.bump(self.raw.remainder().len() - rest.len())).is_some()
    }

    #[inline]
    fn classify(&mut self, raw: Raw, expect: Expect) -> Result<Token<'s>, SyntaxError> {
        let text = self.raw.slice();
        let integer =
            |digits| crate::parse_integer(digits).ok_or_else(|| self.error("this number does not fit in 64 bits"));
        Ok(match raw {
            Raw::Word => return self.word(text, expect),
            Raw::Directive => self.directive(text)?,
            Raw::Integer => Token::Integer(integer(text)?),
            Raw::LowerBound => Token::LowerBound(integer(text.trim_end_matches('.'))?),
            Raw::Float => Token::Float(text),
            Raw::Text => Token::Text(unescape(&text[1..text.len() - 1])),
            Raw::ParamFlag => Token::ParamFlag(keywords::param_flag(text)),
            Raw::Punctuation if text == "(" && expect == Expect::Bytes => self.bytes(")")?,
            Raw::Punctuation if text == "{" && self.marshal.is_some() => self.bytes("}")?,
            Raw::Punctuation
                if text == "{"
                    && let Some(body) = self.skip_body() =>
            {
                Token::Body(body)
            }
            Raw::Punctuation => self.fixed(Fixed::from_text(text).unwrap_or(Fixed::Comma))?,
        })
    }

    /// Takes the rest of a method's body, if this `{` opens one that can wait.
    fn skip_body(&mut self) -> Option<Unparsed<'s>> {
        let opens_body = self.skips_bodies && self.depth() == 0 && self.method == Some(self.braces);
        let body = Unparsed { text: opens_body.then(|| skim::body(self.raw.remainder()))??, base: self.span().end };
        self.raw.bump(body.text.len() + 1);
        self.method = None;
        Some(body)
    }

    fn fixed(&mut self, mut fixed: Fixed) -> Result<Token<'s>, SyntaxError> {
        use Fixed::*;
        let starts_scope = |letter: char| !letter.is_ascii_digit() && !matches!(letter, ']' | ',' | '-' | '+');
        match fixed {
            OpenBracket if self.upcoming().starts_with(starts_scope) && !self.upcoming().starts_with("...") => {
                fixed = OpenScope
            }
            OpenBrace if self.in_body() => fixed = OpenCodeBlock,
            Star if self.take("(") => fixed = StarParen,
            _ => {}
        }
        self.type_height +=
            u32::from(matches!(fixed, Star | Ampersand | OpenBracket | Pinned | ModReq | ModOpt | Method));
        match fixed {
            OpenParen | OpenBracket | OpenScope | StarParen | Less => {
                self.brackets.push(std::mem::take(&mut self.type_height))
            }
            CloseParen | CloseBracket | Greater => {
                self.type_height = self.brackets.pop().unwrap_or(0).max(self.type_height + 1)
            }
            Comma => {
                let inner = std::mem::take(&mut self.type_height);
                self.brackets.last_mut().into_iter().for_each(|outer| *outer = (inner + 1).max(*outer));
            }
            OpenBrace | OpenCodeBlock => self.braces += 1,
            CloseBrace => self.braces = self.braces.saturating_sub(1),
            DotMethod => self.method = Some(self.braces),
            _ => {}
        }
        self.method = self.method.filter(|&braces| fixed != CloseBrace || braces < self.braces);
        self.marshal =
            if fixed == Marshal { Some(self.depth()) } else { self.marshal.filter(|&depth| depth < self.depth()) };
        self.expect = match fixed {
            Colons | Slash | OpenScope | Bang | Bangs => Expect::Name,
            Equals | ByteArray => Expect::Bytes,
            _ => Expect::Anything,
        };
        if self.depth() + self.braces > MAX_DEPTH || self.type_height > MAX_TYPE_HEIGHT {
            return Err(self.error("this is nested too deeply"));
        }
        Ok(Token::Fixed(fixed))
    }

    #[inline]
    fn word(&mut self, text: &'s str, expect: Expect) -> Result<Token<'s>, SyntaxError> {
        let in_body = self.in_body();
        if in_body && matches!(self.upcoming().as_bytes(), [b':', rest @ ..] if rest.first() != Some(&b':')) {
            let name = self.name(text);
            self.raw.bump(self.raw.remainder().len() - self.upcoming().len() + 1);
            return Ok(Token::Label(name));
        }
        // Every keyword starts with a small letter.
        if expect == Expect::Name || self.marshal.is_some() || !text.as_bytes()[0].is_ascii_lowercase() {
            return Ok(Token::Name(self.name(text)));
        }
        if let Some(opcode) = in_body.then(|| keywords::opcode(text)).flatten() {
            return Ok(self.instruction(opcode));
        }
        if let Some(primitive) = self.primitive(text) {
            return Ok(Token::Primitive(primitive));
        }
        match Fixed::from_text(text) {
            Some(fixed) => self.fixed(fixed),
            None if text == "value" && self.take("class") => Ok(Token::Fixed(Fixed::ValueType)),
            None => Ok(Token::Name(self.name(text))),
        }
    }

    fn primitive(&mut self, text: &str) -> Option<Primitive> {
        use Primitive::*;
        let mut second = |choices: &[(&str, Primitive)]| {
            choices.iter().find(|(word, _)| self.take(word)).map(|&(_, primitive)| primitive)
        };
        match text {
            "unsigned" => second(&[("int8", U1), ("int16", U2), ("int32", U4), ("int64", U8), ("int", U4)]),
            "native" => second(&[("int", I), ("uint", U), ("unsigned int", U), ("float", R8)]),
            _ => keywords::primitive(text),
        }
    }

    fn instruction(&mut self, opcode: OpCode) -> Token<'s> {
        use OperandKind as K;
        let (form, expect) = match opcode.operand_kind() {
            K::None => (Form::None, Expect::Anything),
            K::R32 | K::R64 => (Form::Literal, Expect::Bytes),
            K::I8 | K::U8 | K::I32 | K::I64 | K::String => (Form::Literal, Expect::Anything),
            K::ShortArg | K::Arg | K::ShortLocal | K::Local | K::ShortTarget | K::Target => (Form::Place, Expect::Name),
            K::Switch => (Form::Switch, Expect::Anything),
            K::Type => (Form::Type, Expect::Anything),
            K::Field => (Form::Field, Expect::Anything),
            K::Method => (Form::Method, Expect::Anything),
            K::Signature => (Form::Signature, Expect::Anything),
            K::Token => (Form::Token, Expect::Anything),
        };
        (self.expect, self.type_height) = (expect, 0);
        Token::Instruction(form, opcode)
    }

    fn directive(&mut self, text: &'s str) -> Result<Token<'s>, SyntaxError> {
        self.type_height = 0;
        Ok(match text {
            ".ctor" | ".cctor" => Token::Name(Name { text: text.into(), last_dot: None, span: self.span() }),
            ".maxstack" => Token::Number(Setting::MaxStack),
            ".emitbyte" => Token::Number(Setting::EmitByte),
            ".pack" => Token::Number(Setting::Pack),
            ".size" => Token::Number(Setting::Size),
            ".subsystem" => Token::Number(Setting::Subsystem),
            ".corflags" => Token::Number(Setting::CorFlags),
            ".imagebase" => Token::Number(Setting::ImageBase),
            ".stackreserve" => Token::Number(Setting::StackReserve),
            ".hash" if self.take("algorithm") => Token::Number(Setting::HashAlgorithm),
            ".hash" => Token::Blob(Setting::Hash),
            ".publickey" | ".originator" => Token::Blob(Setting::PublicKey),
            ".publickeytoken" => Token::Blob(Setting::PublicKeyToken),
            ".locale" | ".culture" => Token::Blob(Setting::Culture),
            ".capability" => Token::Fixed(Fixed::DotPermissionSet),
            ".vtfixup" | ".vtable" | ".vtentry" | ".export" => {
                return Err(self.error(format!("'{text}' is not supported: it needs native code in the image")));
            }
            ".typelist" => return Err(self.error("'.typelist' is not supported")),
            _ => match (keywords::ACCESSORS.iter().find(|(word, _)| *word == text), Fixed::from_text(text)) {
                (Some(&(_, semantics)), _) => Token::Accessor(semantics),
                (_, Some(fixed)) => self.fixed(fixed)?,
                _ => return Err(self.error(format!("'{text}' is not a directive"))),
            },
        })
    }

    #[inline]
    fn name(&self, written: &'s str) -> Name<'s> {
        let (span, bytes) = (self.span(), written.as_bytes());
        let plain = |text: &'s str, last_dot| Name { text: Cow::Borrowed(text), last_dot, span };
        let special = bytes.iter().rposition(|byte| matches!(byte, b'.' | b'\''));
        match (special, bytes) {
            (None, _) => plain(written, None),
            (Some(dot), _) if !bytes[..=dot].contains(&b'\'') => plain(written, Some(dot as u32)),
            (_, [b'\'', inner @ .., b'\'']) if !inner.iter().any(|byte| matches!(byte, b'\'' | b'\\')) => {
                plain(&written[1..written.len() - 1], None)
            }
            _ => Self::quoted_name(written, span),
        }
    }

    fn quoted_name(written: &str, span: Span) -> Name<'s> {
        let (mut text, mut last_dot, mut rest) = (String::new(), None, written);
        loop {
            let length = match rest.strip_prefix('\'') {
                Some(quoted) => {
                    let mut escaped = false;
                    let is_end = |letter| {
                        let is_end = letter == '\'' && !escaped;
                        escaped = letter == '\\' && !escaped;
                        is_end
                    };
                    let inner = &quoted[..quoted.find(is_end).unwrap_or(quoted.len())];
                    text += &unescape(inner);
                    inner.len() + 2
                }
                None => {
                    let part = rest.split('.').next().unwrap_or(rest);
                    text += part;
                    part.len()
                }
            };
            let Some(next) = rest.get(length + 1..) else { return Name { text: Cow::Owned(text), last_dot, span } };
            (last_dot, rest) = (Some(text.len() as u32), next);
            text.push('.');
        }
    }

    /// Reads pairs of hexadecimal digits, and comments, up to `close`.
    fn bytes(&mut self, close: &str) -> Result<Token<'s>, SyntaxError> {
        let mut bytes = Vec::new();
        while !self.take(close) {
            let rest = self.upcoming();
            let digits = rest.bytes().take(2).take_while(u8::is_ascii_hexdigit).count();
            let length = match u8::from_str_radix(&rest[..digits], 16) {
                Ok(byte) => {
                    bytes.push(byte);
                    Some(digits)
                }
                Err(_) if rest.starts_with("//") => rest.find(['\r', '\n']),
                Err(_) => rest.strip_prefix("/*").and_then(|comment| comment.find("*/")).map(|end| end + 4),
            };
            self.raw.bump(self.raw.remainder().len() - rest.len() + length.unwrap_or(0));
            if length.is_none() {
                let end = self.span().end;
                return Err(SyntaxError {
                    span: Span { start: end, end },
                    message: format!("expected a hexadecimal byte or '{close}'"),
                });
            }
        }
        Ok(Token::Bytes(bytes))
    }
}

/// Replaces the escapes of II.5.2.
fn unescape(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, escape)) = rest.split_once('\\') {
        plain += before;
        let octal = escape.get(..3).and_then(|digits| u8::from_str_radix(digits, 8).ok());
        let first = escape.chars().next().unwrap_or('\\');
        rest = escape.get(if octal.is_some() { 3 } else { first.len_utf8() }..).unwrap_or_default();
        match (octal, first) {
            (Some(code), _) => plain.push(code.into()),
            (_, '\r' | '\n') => rest = rest.trim_ascii_start(),
            _ => {
                plain.push("tnrabfv0".find(first).map_or(first, |index| char::from(b"\t\n\r\x07\x08\x0C\x0B\0"[index])))
            }
        }
    }
    plain + rest
}
