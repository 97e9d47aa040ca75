//! What the parser reports on broken and on too-new source.

use bumpalo_herd::Herd;
use ferrule_csharp_syntax::{NOT_SUPPORTED, Problem, parse};

fn problems(source: &str) -> Vec<Problem> {
    parse(source, &[], &Herd::new()).problems
}

fn in_method(statements: &str) -> String {
    format!("class C {{ void M() {{ {statements} }} }}")
}

#[test]
fn faults_have_roslyns_codes() {
    let cases: [(&str, &[u16]); 14] = [
        ("int a = 1 int b = 2;", &[1002]),
        ("F(1, ); G(2;", &[1525, 1026]),
        ("var s = \"open;\n", &[1010]),
        ("var c = 'ab'; var e = '';", &[1012, 1011]),
        ("var s = \"\\q\";", &[1009]),
        ("var n = 99999999999999999999;", &[1021]),
        ("var f = 1e99f;", &[594]),
        ("var s = $\"{1:x\";", &[8076]),
        ("/* open", &[1035]),
        ("var q = from a in b where a;", &[742]),
        ("try { }", &[1524]),
        ("\n#if A\n", &[1027]),
        ("\n#endregion\n", &[1028]),
        ("\n#define LATE\n", &[1032]),
    ];
    for (statements, codes) in cases {
        let found: Vec<_> = problems(&in_method(statements)).iter().map(|problem| problem.code).collect();
        assert_eq!(found, codes, "{statements}");
    }
}

#[test]
fn newer_syntax_is_named() {
    let cases = [
        (in_method("int a = default;"), "'default' literal"),
        (in_method("a ??= b;"), "'??='"),
        (in_method("a = b switch { _ => 1 };"), "Switch expressions"),
        (in_method("C c = new();"), "Target-typed"),
        (in_method("using var a = b;"), "Using declarations"),
        (in_method("var pair = (1, 2);"), "Tuples"),
        (in_method("(int a, int b) = F();"), "Tuples"),
        (in_method("a = b[^1];"), "Indices"),
        (in_method("switch (a) { case B.C c: break; }"), "'case'"),
        (in_method("if (a is not null) { }"), "Patterns"),
        ("class C { public (int, int) F() { } }".to_owned(), "Tuples"),
        ("namespace A.B;".to_owned(), "File-scoped"),
        ("public record R(int A);".to_owned(), "Records"),
        ("class C { async Task M() { } }".to_owned(), "'async'"),
    ];
    for (source, feature) in cases {
        let found = problems(&source);
        assert!(
            matches!(&found[..], [only] if only.code == NOT_SUPPORTED && only.message.contains(feature)),
            "{source}: {found:?}"
        );
    }
}

/// Cutting a piece out of a program must give problems or a tree, never a panic.
#[test]
fn damaged_source_is_survived() {
    let source = include_str!("../../../../tests/programs/csharp/grammar-ambiguities.cs");
    assert_eq!(problems(source), []);
    let boundaries: Vec<_> = source.char_indices().map(|(offset, _)| offset).collect();
    for (step, &start) in boundaries.iter().enumerate().step_by(17) {
        let end = boundaries[(step + 1 + step % 23).min(boundaries.len() - 1)];
        let damaged = [&source[..start], &source[end..]].concat();
        for problem in problems(&damaged) {
            assert!(damaged.get(problem.span.start as usize..problem.span.end as usize).is_some(), "{problem:?}");
        }
    }
}
