//! What programs with expected output cannot show: the shape of trees, exact literals, and surviving any input.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::ast::{DeclarationKind, Expr, ExprKind, Literal, Primitive};
use crate::{Definitions, SyntaxError, parse};

fn expression(text: &str) -> Result<Expr, SyntaxError> {
    let source = format!("Enum E\nA = {text}\nEnd Enum");
    let mut file = parse(&source, &Definitions::default()).map_err(|mut errors| errors.remove(0))?;
    let DeclarationKind::Type(mut ty) = file.members.remove(0).kind else { panic!("an enum is a type") };
    let DeclarationKind::EnumMember(_, Some(value)) = ty.members.remove(0).kind else {
        panic!("the member has a value")
    };
    Ok(value)
}

fn bracketed(expression: &Expr) -> String {
    match &expression.kind {
        ExprKind::Literal(Literal::Integer(value, _)) => value.to_string(),
        ExprKind::Unary(op, operand) => format!("({op:?} {})", bracketed(operand)),
        ExprKind::Binary(op, left, right) => format!("({} {} {})", bracketed(left), op.symbol(), bracketed(right)),
        other => panic!("unexpected {other:?}"),
    }
}

#[test]
fn operators_group_by_precedence() {
    for (text, grouped) in [
        ("1 - 2 - 3", "((1 - 2) - 3)"),
        ("1 + 2 * 3 \\ 4 Mod 5", "(1 + (((2 * 3) \\ 4) Mod 5))"),
        ("-1 ^ 2 * 3", "((Negate (1 ^ 2)) * 3)"),
        ("1 ^ -2 ^ 3", "(1 ^ (Negate (2 ^ 3)))"),
        ("Not 1 = 2 And 3", "((Not (1 = 2)) And 3)"),
        ("1 * Not 2 + 3 Or 4", "((1 * (Not (2 + 3))) Or 4)"),
    ] {
        assert_eq!(bracketed(&expression(text).unwrap()), grouped);
    }
}

#[test]
fn literals_have_exact_values() {
    for (text, value) in [
        ("&HFFFFS", Literal::Integer(-1, Primitive::Short)),
        ("&H100000000", Literal::Integer(1 << 32, Primitive::Long)),
        ("&HFD", Literal::Integer(0xFD, Primitive::Integer)),
        ("1.50D", Literal::Decimal { mantissa: 150, scale: 2 }),
        ("2.5E-28D", Literal::Decimal { mantissa: 2, scale: 28 }),
        ("12E2@", Literal::Decimal { mantissa: 1200, scale: 0 }),
        ("#1/2/0001 12:00:01 AM#", Literal::Date(86_401 * 10_000_000)),
        ("\"\"\"\"c", Literal::Char(34)),
    ] {
        assert!(matches!(expression(text).unwrap().kind, ExprKind::Literal(found) if found == value), "{text}");
    }
    for text in ["32768S", "256E38F", "79228162514264337593543950336D", "&H1FFFFUS"] {
        assert_eq!(expression(text).unwrap_err().code, "BC30036", "{text}");
    }
    assert_eq!(expression("#2/29/1900#").unwrap_err().code, "BC31085");
}

#[test]
fn endless_nesting_is_refused() {
    for piece in ["(", "{", "-", "1 + ", "a.", "Function() "] {
        let parse_deeply = move || expression(&(piece.repeat(100_000) + "1")).unwrap_err().code;
        let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(parse_deeply).unwrap();
        assert_eq!(thread.join().unwrap(), "BC37249", "{piece}");
    }
}

const WORDS: &str = "Class|Module|Enum|Sub|Function|Property|Get|Event|Custom|End|If|Then|Else|ElseIf|\
    For|Each|In|To|Next|Do|Loop|Select|Case|Try|Catch|Finally|With|Using|Dim|As|New|Of|From|Iterator|Yield|\
    a|1|\"|$\"|#|#If|#End|é|(|)|{|}|<|>|,|.|?|!|=|:|_|\n|\n|\n|\n|Sub()|Function()";

fn config() -> ProptestConfig {
    ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn errors_in_any_text_point_into_it(
        in_method: bool,
        words in prop::collection::vec(prop::sample::select(WORDS.split('|').collect::<Vec<_>>()), 0..30),
    ) {
        let source = format!("{}{}", if in_method { "Class C\nSub M\n" } else { "" }, words.join(" "));
        for error in parse(&source, &Definitions::default()).err().unwrap_or_default() {
            prop_assert!(source.get(error.span.start as usize..error.span.end as usize).is_some(), "{error:?}");
        }
    }
}
