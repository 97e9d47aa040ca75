//! Finding where a method's body ends without parsing it, so that bodies can be parsed later, and in parallel.

use logos::Logos;

/// All that decides where a block ends.
#[derive(Logos)]
#[logos(utf8 = false)]
#[logos(skip br#"[^{}"'/#]+|/|#"#)]
#[logos(skip(br"(//|#line)[^\r\n]*", allow_greedy = true))]
#[logos(skip br"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(skip br#""([^"\\\n]|\\(.|\n))*"|'([^'\\\n]|\\(.|\n))*'"#)]
enum Brace {
    #[token("{")]
    Open,
    #[token("}")]
    Close,
}

/// The text before the `}` that closes the body. `None` means that it must be parsed at once: it is malformed, or it
/// may declare data, which anything may refer to.
pub fn body(text: &str) -> Option<&str> {
    let (mut braces, mut depth) = (Brace::lexer(text.as_bytes()), 1usize);
    while depth > 0 {
        match braces.next()?.ok()? {
            Brace::Open => depth += 1,
            Brace::Close => depth -= 1,
        }
    }
    Some(&text[..braces.span().start]).filter(|body| !body.contains(".data"))
}
