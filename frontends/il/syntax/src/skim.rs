//! Finding where a method's body ends without parsing it, so that bodies can be parsed later, and in parallel.

use logos::Logos;

/// All that decides where a block ends.
#[derive(Logos)]
#[logos(utf8 = false)]
enum Piece {
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    /// Not skipped by the lexer, which without optimisation would recurse for each.
    #[regex(br#"[^{}"'/#]+|/|#"#)]
    #[regex(br"(//|#line)[^\r\n]*", allow_greedy = true)]
    #[regex(br"/\*([^*]|\*+[^*/])*\*+/")]
    #[regex(br#""([^"\\\n]|\\(.|\n))*"|'([^'\\\n]|\\(.|\n))*'"#)]
    Other,
}

/// The text before the `}` that closes the body. `None` means that it must be parsed at once: it is malformed, or it
/// may declare data, which anything may refer to.
pub fn body(text: &str) -> Option<&str> {
    let (mut pieces, mut depth) = (Piece::lexer(text.as_bytes()), 1usize);
    while depth > 0 {
        match pieces.next()?.ok()? {
            Piece::Open => depth += 1,
            Piece::Close => depth -= 1,
            Piece::Other => {}
        }
    }
    Some(&text[..pieces.span().start]).filter(|body| !body.contains(".data"))
}
