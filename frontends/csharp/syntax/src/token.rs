//! The tokens that the lexer makes, the marking pass refines and the grammar reads.

use crate::ast::{BinaryOp, Predefined, Span};
use logos::Logos;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0B\x0C\x1A]+")]
#[logos(subpattern digits = r"[0-9]([0-9_]*[0-9])?")]
#[logos(subpattern exponent = r"[eE][+-]?[0-9]+")]
pub enum Kind {
    /// The lexer extends it over escapes and letters outside ASCII.
    #[regex(r"@?[A-Za-z_][A-Za-z0-9_]*")]
    Identifier,
    #[regex(r"((?&digits)|0[xX][0-9a-fA-F_]+|0[bB][01_]+)([uU][lL]?|[lL][uU]?)?")]
    Integer,
    #[regex(r"(?&digits)?\.(?&digits)(?&exponent)?[fFdDmM]?")]
    #[regex(r"(?&digits)((?&exponent)[fFdDmM]?|[fFdDmM])")]
    Real,
    /// The lexer finds the end of this and of the next five.
    #[token("'")]
    Character,
    #[token("\"")]
    #[token("@\"")]
    String,
    #[token("$\"")]
    #[token("$@\"")]
    InterpolationStart,
    #[token("//")]
    LineComment,
    #[token("/*")]
    BlockComment,
    #[token("#")]
    Directive,
    #[token("null")]
    Null,
    #[token("true", |_| true)]
    #[token("false", |_| false)]
    Bool(bool),
    #[token("checked", |_| true)]
    #[token("unchecked", |_| false)]
    Checked(bool),
    #[token("implicit")]
    #[token("explicit")]
    Conversion,
    #[token("++")]
    #[token("--")]
    Increment,
    #[token("void", |_| Predefined::Void)]
    #[token("bool", |_| Predefined::Bool)]
    #[token("char", |_| Predefined::Char)]
    #[token("sbyte", |_| Predefined::SByte)]
    #[token("byte", |_| Predefined::Byte)]
    #[token("short", |_| Predefined::Short)]
    #[token("ushort", |_| Predefined::UShort)]
    #[token("int", |_| Predefined::Int)]
    #[token("uint", |_| Predefined::UInt)]
    #[token("long", |_| Predefined::Long)]
    #[token("ulong", |_| Predefined::ULong)]
    #[token("float", |_| Predefined::Float)]
    #[token("double", |_| Predefined::Double)]
    #[token("decimal", |_| Predefined::Decimal)]
    #[token("string", |_| Predefined::String)]
    #[token("object", |_| Predefined::Object)]
    Predefined(Predefined),
    /// A keyword that is only ever a modifier.
    #[token("public")]
    #[token("protected")]
    #[token("internal")]
    #[token("private")]
    #[token("abstract")]
    #[token("sealed")]
    #[token("virtual")]
    #[token("override")]
    #[token("extern")]
    #[token("readonly")]
    #[token("volatile")]
    Modifier,
    #[token("+=", |_| BinaryOp::Add)]
    #[token("-=", |_| BinaryOp::Subtract)]
    #[token("*=", |_| BinaryOp::Multiply)]
    #[token("/=", |_| BinaryOp::Divide)]
    #[token("%=", |_| BinaryOp::Remainder)]
    #[token("&=", |_| BinaryOp::And)]
    #[token("|=", |_| BinaryOp::Or)]
    #[token("^=", |_| BinaryOp::Xor)]
    #[token("<<=", |_| BinaryOp::ShiftLeft)]
    CompoundAssign(BinaryOp),
    #[token("as")]
    As,
    #[token("base")]
    Base,
    #[token("break")]
    Break,
    #[token("case")]
    Case,
    #[token("catch")]
    Catch,
    #[token("class")]
    Class,
    #[token("const")]
    Const,
    #[token("continue")]
    Continue,
    #[token("default")]
    Default,
    #[token("delegate")]
    Delegate,
    #[token("do")]
    Do,
    #[token("else")]
    Else,
    #[token("enum")]
    Enum,
    #[token("event")]
    Event,
    #[token("finally")]
    Finally,
    #[token("fixed")]
    Fixed,
    #[token("for")]
    For,
    #[token("foreach")]
    Foreach,
    #[token("goto")]
    Goto,
    #[token("if")]
    If,
    #[token("in")]
    In,
    #[token("interface")]
    Interface,
    #[token("is")]
    Is,
    #[token("lock")]
    Lock,
    #[token("namespace")]
    Namespace,
    #[token("new")]
    New,
    #[token("operator")]
    Operator,
    #[token("out")]
    Out,
    #[token("params")]
    Params,
    #[token("ref")]
    Ref,
    #[token("return")]
    Return,
    #[token("sizeof")]
    Sizeof,
    #[token("stackalloc")]
    Stackalloc,
    #[token("static")]
    Static,
    #[token("struct")]
    Struct,
    #[token("switch")]
    Switch,
    #[token("this")]
    This,
    #[token("throw")]
    Throw,
    #[token("try")]
    Try,
    #[token("typeof")]
    Typeof,
    #[token("unsafe")]
    Unsafe,
    #[token("using")]
    Using,
    #[token("while")]
    While,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(".")]
    Dot,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("::")]
    ColonColon,
    #[token(";")]
    Semicolon,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("%")]
    Percent,
    #[token("&")]
    Ampersand,
    #[token("|")]
    Bar,
    #[token("^")]
    Caret,
    #[token("!")]
    Bang,
    #[token("~")]
    Tilde,
    #[token("=")]
    Equals,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token("<=")]
    LessEquals,
    #[token(">=")]
    GreaterEquals,
    #[token("==")]
    EqualsEquals,
    #[token("!=")]
    BangEquals,
    #[token("<<")]
    ShiftLeft,
    #[token("&&")]
    AndAnd,
    #[token("||")]
    BarBar,
    #[token("?")]
    Question,
    #[token("??")]
    QuestionQuestion,
    #[token("->")]
    Arrow,
    #[token("=>")]
    FatArrow,
    /// The closing quote of an interpolated string.
    InterpolationEnd,
    /// Characters of an interpolated string, and whether it is verbatim.
    Text(bool),
    OpenHole,
    CloseHole,
    /// What follows the `:` of a hole.
    Format(bool),
    /// `<` of type arguments, where it could be an operator. From here on, only `marking` makes them.
    GenericOpen,
    GenericClose,
    /// The first half of `>>`.
    ShiftHead,
    CastParen,
    /// `(` whose `)` is followed by `=>`.
    LambdaParen,
    RankBracket,
    NullableMark,
    PointerMark,
    /// `?` before `.` or `[`.
    AccessMark,
    ExternAlias,
    /// Has no text.
    EndQuery,
    Yield,
    When,
    Where,
    From,
    Let,
    Join,
    On,
    JoinEquals,
    Into,
    OrderBy,
    Select,
    Group,
    By,
    /// `ascending` or `descending`.
    Direction,
    /// What lookahead sees past the last token.
    End,
}

impl Kind {
    pub fn is_literal(self) -> bool {
        matches!(self, Kind::Integer | Kind::Real | Kind::Character | Kind::String | Kind::Null | Kind::Bool(_))
    }

    /// Whether it starts an operand and cannot also continue an expression, but for `(`.
    pub fn starts_operand(self) -> bool {
        use Kind::*;
        self.is_literal()
            || matches!(self, Identifier | Predefined(_) | InterpolationStart | OpenParen | Bang | Tilde | From)
            || matches!(self, This | Base | New | Typeof | Sizeof | Default | Checked(_) | Delegate | Stackalloc)
    }

    pub fn starts_expression(self) -> bool {
        use Kind::*;
        self.starts_operand() || matches!(self, Plus | Minus | Star | Ampersand | Increment | Throw | Ref)
    }

    pub fn ends_operand(self) -> bool {
        use Kind::*;
        self.is_literal()
            || matches!(self, Identifier | Predefined(_) | This | Base | Increment | GenericClose | InterpolationEnd)
            || matches!(self, CloseParen | CloseBracket | CloseBrace)
    }

    pub fn opens(self) -> bool {
        use Kind::*;
        matches!(self, OpenParen | CastParen | LambdaParen | OpenBracket | RankBracket | OpenBrace | OpenHole)
    }

    pub fn closes(self) -> bool {
        matches!(self, Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace | Kind::CloseHole)
    }
}
