//! The tokens, and the table of reserved words.

use crate::ast::{AttributeTarget, BinaryOp, BlockKind, Modifier, Primitive, Span};
use logos::Logos;

/// A token with its place.
#[derive(Debug, Clone, Copy)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
}

/// The variants without a pattern come from [`keyword`], or from the passes that follow the lexer.
#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[ \t\x0c\u{a0}\u{3000}\u{feff}]+")]
#[logos(skip(r"['‘’][^\r\n]*|_[ \t]*('[^\r\n]*)?(\r\n|\r|\n)", allow_greedy = true))]
pub enum Token {
    #[regex(r"(\p{XID_Start}|_\p{XID_Continue})\p{XID_Continue}*[%&@#$]?")]
    #[regex(r"\[[^\]\[\s]+\]")]
    Identifier,
    #[regex(r"([0-9][0-9_]*(\.[0-9][0-9_]*)?|\.[0-9][0-9_]*)([eE][+-]?[0-9]+)?([uU]?[sSiIlL]|[dDfFrR%&@!#])?")]
    #[regex(r"&([hH][0-9a-fA-F_]+|[oO][0-7_]+|[bB][01][01_]*)([uU]?[sSiIlL]|[%&])?")]
    Number,
    #[regex(r#"["“”]([^"“”]|["“”]["“”])*["“”]"#)]
    String,
    #[regex(r#"["“”]([^"“”]|["“”]["“”])*["“”][cC]"#)]
    Char,
    #[regex(r"#[ \t]*[0-9][0-9/:\- \taApPmM]*#")]
    Date,
    #[token("$\"")]
    InterpolationStart,
    InterpolationText,
    InterpolationFormat,
    InterpolationEnd,
    #[regex(r"\r\n|\r|\n")]
    Newline,
    #[token(":")]
    Colon,
    #[token("#")]
    Hash,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("!")]
    Bang,
    #[token("?")]
    Question,
    #[token(":=")]
    ColonEquals,
    #[token("=")]
    Equals,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    /// The operators that have no other role.
    #[token("^", |_| BinaryOp::Power)]
    #[token("*", |_| BinaryOp::Multiply)]
    #[token("/", |_| BinaryOp::Divide)]
    #[token("\\", |_| BinaryOp::IntegerDivide)]
    #[token("&", |_| BinaryOp::Concatenate)]
    #[token("<<", |_| BinaryOp::ShiftLeft)]
    #[token(">>", |_| BinaryOp::ShiftRight)]
    Binary(BinaryOp),
    #[regex("< *>", |_| BinaryOp::NotEqual)]
    #[regex("< *=", |_| BinaryOp::LessOrEqual)]
    #[regex("> *=", |_| BinaryOp::GreaterOrEqual)]
    Comparison(BinaryOp),
    #[regex(r"\^ *=", |_| BinaryOp::Power)]
    #[regex(r"\* *=", |_| BinaryOp::Multiply)]
    #[regex(r"/ *=", |_| BinaryOp::Divide)]
    #[regex(r"\\ *=", |_| BinaryOp::IntegerDivide)]
    #[regex(r"\+ *=", |_| BinaryOp::Add)]
    #[regex(r"- *=", |_| BinaryOp::Subtract)]
    #[regex(r"& *=", |_| BinaryOp::Concatenate)]
    #[regex(r"<< *=", |_| BinaryOp::ShiftLeft)]
    #[regex(r">> *=", |_| BinaryOp::ShiftRight)]
    Compound(BinaryOp),
    Invalid,
    EndOfFile,

    Modifier(Modifier),
    Primitive(Primitive),
    /// `CInt` and its like.
    Cast(Primitive),
    AddHandler,
    AddressOf,
    Alias,
    As,
    Call,
    Case,
    Catch,
    Class,
    Continue,
    CType,
    Declare,
    Delegate,
    DirectCast,
    Do,
    Each,
    Else,
    ElseIf,
    End,
    Enum,
    Erase,
    Error,
    Event,
    Exit,
    False,
    Finally,
    For,
    Function,
    Get,
    GetType,
    Global,
    GoTo,
    Handles,
    If,
    Implements,
    Imports,
    In,
    Inherits,
    Interface,
    Is,
    IsNot,
    Lib,
    Loop,
    Me,
    Module,
    MyBase,
    MyClass,
    NameOf,
    Namespace,
    New,
    Next,
    Not,
    Nothing,
    Of,
    On,
    Operator,
    Option,
    Property,
    RaiseEvent,
    ReDim,
    Rem,
    RemoveHandler,
    Resume,
    Return,
    Select,
    Set,
    Step,
    Stop,
    Structure,
    Sub,
    SyncLock,
    Then,
    Throw,
    To,
    True,
    Try,
    TryCast,
    TypeOf,
    Using,
    When,
    While,
    With,

    // Contextual keywords.
    Async,
    From,
    Key,
    Preserve,
    Until,
    Yield,
    /// `End If` and its like.
    EndBlock(BlockKind),
    /// `(Of`.
    OpenOf,
    /// `Assembly:` or `Module:`.
    Target(AttributeTarget),
    /// The dot of `.Name =` in an object initialiser.
    FieldDot,
    /// A `Using` that declares variables.
    UsingVariables,
    /// The statements of a lambda, which the block parser has set aside.
    LambdaBody,

    // The first token given to the grammar says what it is to read.
    StartStatement,
    StartDeclaration,
    StartEnumMember,
    StartExpression,
    StartImport,
}

impl Token {
    /// The block that this keyword opens and that `End` and the keyword close.
    pub fn block(self) -> Option<BlockKind> {
        Some(match self {
            Token::Namespace => BlockKind::Namespace,
            Token::Module => BlockKind::Module,
            Token::Class => BlockKind::Class,
            Token::Structure => BlockKind::Structure,
            Token::Interface => BlockKind::Interface,
            Token::Enum => BlockKind::Enum,
            Token::Sub => BlockKind::Sub,
            Token::Function => BlockKind::Function,
            Token::Operator => BlockKind::Operator,
            Token::Property => BlockKind::Property,
            Token::Get => BlockKind::Get,
            Token::Set => BlockKind::Set,
            Token::Event => BlockKind::Event,
            Token::AddHandler => BlockKind::AddHandler,
            Token::RemoveHandler => BlockKind::RemoveHandler,
            Token::RaiseEvent => BlockKind::RaiseEvent,
            Token::If => BlockKind::If,
            Token::Select => BlockKind::Select,
            Token::While => BlockKind::While,
            Token::Try => BlockKind::Try,
            Token::Using => BlockKind::Using,
            Token::SyncLock => BlockKind::SyncLock,
            Token::With => BlockKind::With,
            Token::UsingVariables => BlockKind::Using,
            _ => return None,
        })
    }

    pub fn ends_statement(self) -> bool {
        matches!(self, Token::Newline | Token::Colon | Token::EndOfFile)
    }
}

/// The reserved word that `text` spells, in any letter case.
pub fn keyword(text: &str) -> Option<Token> {
    let mut buffer = [0; "NotOverridable".len()];
    let lower = buffer.get_mut(..text.len())?;
    lower.copy_from_slice(text.as_bytes());
    lower.make_ascii_lowercase();
    Some(match &*lower {
        b"addhandler" => Token::AddHandler,
        b"addressof" => Token::AddressOf,
        b"alias" => Token::Alias,
        b"as" => Token::As,
        b"call" => Token::Call,
        b"case" => Token::Case,
        b"catch" => Token::Catch,
        b"class" => Token::Class,
        b"continue" => Token::Continue,
        b"ctype" => Token::CType,
        b"declare" => Token::Declare,
        b"delegate" => Token::Delegate,
        b"directcast" => Token::DirectCast,
        b"do" => Token::Do,
        b"each" => Token::Each,
        b"else" => Token::Else,
        b"elseif" => Token::ElseIf,
        b"end" => Token::End,
        b"enum" => Token::Enum,
        b"erase" => Token::Erase,
        b"error" => Token::Error,
        b"event" => Token::Event,
        b"exit" => Token::Exit,
        b"false" => Token::False,
        b"finally" => Token::Finally,
        b"for" => Token::For,
        b"function" => Token::Function,
        b"get" => Token::Get,
        b"gettype" => Token::GetType,
        b"global" => Token::Global,
        b"goto" => Token::GoTo,
        b"handles" => Token::Handles,
        b"if" => Token::If,
        b"implements" => Token::Implements,
        b"imports" => Token::Imports,
        b"in" => Token::In,
        b"inherits" => Token::Inherits,
        b"interface" => Token::Interface,
        b"is" => Token::Is,
        b"isnot" => Token::IsNot,
        b"lib" => Token::Lib,
        b"loop" => Token::Loop,
        b"me" => Token::Me,
        b"module" => Token::Module,
        b"mybase" => Token::MyBase,
        b"myclass" => Token::MyClass,
        b"nameof" => Token::NameOf,
        b"namespace" => Token::Namespace,
        b"new" => Token::New,
        b"next" => Token::Next,
        b"not" => Token::Not,
        b"nothing" => Token::Nothing,
        b"of" => Token::Of,
        b"on" => Token::On,
        b"operator" => Token::Operator,
        b"option" => Token::Option,
        b"property" => Token::Property,
        b"raiseevent" => Token::RaiseEvent,
        b"redim" => Token::ReDim,
        b"rem" => Token::Rem,
        b"removehandler" => Token::RemoveHandler,
        b"resume" => Token::Resume,
        b"return" => Token::Return,
        b"select" => Token::Select,
        b"set" => Token::Set,
        b"step" => Token::Step,
        b"stop" => Token::Stop,
        b"structure" => Token::Structure,
        b"sub" => Token::Sub,
        b"synclock" => Token::SyncLock,
        b"then" => Token::Then,
        b"throw" => Token::Throw,
        b"to" => Token::To,
        b"true" => Token::True,
        b"try" => Token::Try,
        b"trycast" => Token::TryCast,
        b"typeof" => Token::TypeOf,
        b"using" => Token::Using,
        b"when" => Token::When,
        b"while" => Token::While,
        b"with" => Token::With,
        b"public" => Token::Modifier(Modifier::Public),
        b"private" => Token::Modifier(Modifier::Private),
        b"protected" => Token::Modifier(Modifier::Protected),
        b"friend" => Token::Modifier(Modifier::Friend),
        b"shared" => Token::Modifier(Modifier::Shared),
        b"shadows" => Token::Modifier(Modifier::Shadows),
        b"overloads" => Token::Modifier(Modifier::Overloads),
        b"overrides" => Token::Modifier(Modifier::Overrides),
        b"overridable" => Token::Modifier(Modifier::Overridable),
        b"notoverridable" => Token::Modifier(Modifier::NotOverridable),
        b"mustoverride" => Token::Modifier(Modifier::MustOverride),
        b"mustinherit" => Token::Modifier(Modifier::MustInherit),
        b"notinheritable" => Token::Modifier(Modifier::NotInheritable),
        b"partial" => Token::Modifier(Modifier::Partial),
        b"default" => Token::Modifier(Modifier::Default),
        b"readonly" => Token::Modifier(Modifier::ReadOnly),
        b"writeonly" => Token::Modifier(Modifier::WriteOnly),
        b"withevents" => Token::Modifier(Modifier::WithEvents),
        b"widening" => Token::Modifier(Modifier::Widening),
        b"narrowing" => Token::Modifier(Modifier::Narrowing),
        b"dim" => Token::Modifier(Modifier::Dim),
        b"const" => Token::Modifier(Modifier::Const),
        b"static" => Token::Modifier(Modifier::Static),
        b"byval" => Token::Modifier(Modifier::ByVal),
        b"byref" => Token::Modifier(Modifier::ByRef),
        b"optional" => Token::Modifier(Modifier::Optional),
        b"paramarray" => Token::Modifier(Modifier::ParamArray),
        b"boolean" => Token::Primitive(Primitive::Boolean),
        b"sbyte" => Token::Primitive(Primitive::SByte),
        b"byte" => Token::Primitive(Primitive::Byte),
        b"short" => Token::Primitive(Primitive::Short),
        b"ushort" => Token::Primitive(Primitive::UShort),
        b"integer" => Token::Primitive(Primitive::Integer),
        b"uinteger" => Token::Primitive(Primitive::UInteger),
        b"long" => Token::Primitive(Primitive::Long),
        b"ulong" => Token::Primitive(Primitive::ULong),
        b"decimal" => Token::Primitive(Primitive::Decimal),
        b"single" => Token::Primitive(Primitive::Single),
        b"double" => Token::Primitive(Primitive::Double),
        b"date" => Token::Primitive(Primitive::Date),
        b"char" => Token::Primitive(Primitive::Char),
        b"string" => Token::Primitive(Primitive::String),
        b"object" => Token::Primitive(Primitive::Object),
        b"cbool" => Token::Cast(Primitive::Boolean),
        b"csbyte" => Token::Cast(Primitive::SByte),
        b"cbyte" => Token::Cast(Primitive::Byte),
        b"cshort" => Token::Cast(Primitive::Short),
        b"cushort" => Token::Cast(Primitive::UShort),
        b"cint" => Token::Cast(Primitive::Integer),
        b"cuint" => Token::Cast(Primitive::UInteger),
        b"clng" => Token::Cast(Primitive::Long),
        b"culng" => Token::Cast(Primitive::ULong),
        b"cdec" => Token::Cast(Primitive::Decimal),
        b"csng" => Token::Cast(Primitive::Single),
        b"cdbl" => Token::Cast(Primitive::Double),
        b"cdate" => Token::Cast(Primitive::Date),
        b"cchar" => Token::Cast(Primitive::Char),
        b"cstr" => Token::Cast(Primitive::String),
        b"cobj" => Token::Cast(Primitive::Object),
        b"and" => Token::Binary(BinaryOp::And),
        b"andalso" => Token::Binary(BinaryOp::AndAlso),
        b"or" => Token::Binary(BinaryOp::Or),
        b"orelse" => Token::Binary(BinaryOp::OrElse),
        b"xor" => Token::Binary(BinaryOp::Xor),
        b"mod" => Token::Binary(BinaryOp::Mod),
        b"like" => Token::Binary(BinaryOp::Like),
        _ => return None,
    })
}
