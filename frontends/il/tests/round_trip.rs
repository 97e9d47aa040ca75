//! Text and modules make the trip through each other unchanged, and damaged ones give errors.

use ferrule_il::{Error, Options, assemble, disassemble};
use ferrule_metadata::{FieldId, MethodDefId, Module, OpCode, OperandKind, TypeDefId, pe};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const EVERYTHING: &str = include_str!("everything.il");
const INCLUDED: &[(&str, &str)] = &[
    ("names.h", "#ifndef NAMES\n#define NAMES\n#define TWO \"ldc.i4.2\"\n#endif // no line break follows"),
    ("wrong.h", "\n.field bogus int32 F"),
    ("itself.h", "#include \"itself.h\""),
];

fn try_assemble(text: &str) -> Result<Vec<u8>, Vec<Error>> {
    let options = Options {
        file_name: "test.dll",
        is_library: true,
        machine: pe::MACHINE_I386,
        library: &[],
        read_file: &|name| Err(format!("no file '{name}'")),
        include: &|_, name| INCLUDED.iter().find(|file| file.0 == name).map(|file| file.1.into()).ok_or(name.into()),
        public_key: None,
        win32_resources: Vec::new(),
    };
    assemble(&[text], &options)
}

fn module(text: &str) -> Module {
    Module::parse(try_assemble(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"))).unwrap()
}

fn try_list(module: &Module) -> ferrule_metadata::Result<String> {
    let mut text = String::new();
    disassemble(module)?.write(&mut |piece| {
        text.push_str(piece);
        true
    })?;
    Ok(text)
}

/// The module after a trip through text, which must list the same.
fn after_trip(original: &Module) -> Module {
    let text = try_list(original).unwrap();
    let again = module(&text);
    assert_eq!(try_list(&again).unwrap(), text);
    again
}

fn first_code(module: &Module) -> Vec<u8> {
    module.rows::<MethodDefId>().next().unwrap().body().unwrap().unwrap().code.to_vec()
}

#[test]
fn every_construct_makes_the_trip() {
    let original = module(EVERYTHING);
    original.validate().unwrap();
    let again = after_trip(&original);
    for &table in ferrule_metadata::Table::ALL {
        assert_eq!(again.row_count(table), original.row_count(table), "{table:?}");
    }
    let text = try_list(&again).unwrap();
    for expected in [
        ".assembly extern Lib as Lib_3",
        "float32(0x7FC00001)",
        "int16(-1)",
        "SecurityPermissionAttribute = { property bool 'SkipVerification' = bool(true) } }",
        "ldc.r8     ( 01 00 00 00 00 00 F8 7F )",
        r#"ldstr      "a\tb\"cA""#,
        "marshal(int32[4 + 1]) 'flags'",
        r"'<odd.name\'s>'",
        ".try IL_0000 to IL_0002 finally handler IL_0003 to IL_0004",
    ] {
        assert!(text.contains(expected), "no {expected} in\n{text}");
    }
}

#[test]
fn every_opcode_makes_the_trip() {
    for &opcode in OpCode::ALL {
        let operand = match opcode.operand_kind() {
            OperandKind::None => "",
            OperandKind::Switch => "(0)",
            OperandKind::Method => "void [m]C::M()",
            OperandKind::Field => "int32 [m]C::F",
            OperandKind::Type | OperandKind::Token => "[m]C",
            OperandKind::String => "\"text\"",
            OperandKind::Signature => "void()",
            _ => "0",
        };
        let original = module(&format!(".method void M() {{ {} {operand} ret }}", opcode.name()));
        let body = original.rows::<MethodDefId>().next().unwrap().body().unwrap().unwrap();
        assert_eq!(body.instructions().next().unwrap().unwrap().opcode, opcode);
        assert_eq!(first_code(&after_trip(&original)), body.code);
    }
}

#[test]
fn each_mistake_is_reported_where_it_is() {
    let text = ".class A extends Absent {}\n.method void M() { br nowhere ldloc x ldc.i4.s 300 }\n.field bogus int32 F";
    let errors = try_assemble(text).unwrap_err();
    let marked =
        errors.iter().filter_map(|error| error.place.clone()).map(|(_, at)| &text[at.start as usize..at.end as usize]);
    assert_eq!(marked.collect::<Vec<_>>(), ["Absent", "nowhere", "x", "ldc.i4.s 300", "bogus"]);
}

/// The source, the marked text and the message of a text's first error.
fn first_error(text: &str) -> (usize, &str, String) {
    let Error { place, message } = try_assemble(text).unwrap_err().remove(0);
    let (file, range) = place.unwrap();
    let included = INCLUDED.iter().find(|(name, _)| file > 0 && text.contains(name));
    (file, &included.map_or(text, |file| file.1)[range.start as usize..range.end as usize], message)
}

#[test]
fn directives_give_what_the_plain_text_gives() {
    let short = r#"
        #include "names.h"
        #include "names.h"
        #define FOUR "TWO TWO add"
        #define C "never" #undef C
        .typedef [m]Some.Class as C
        .typedef class [m]List`1<class C> as List
        .typedef method instance void List::Add(!0) as Add
        .typedef field int32 C::count as Count
        .typedef .custom instance void C::.ctor() = ( 01 00 0C 00 ) as Note
        .method void M(List 'C') {
            Note
            #ifdef NAMES
                #ifndef FOUR pop #else FOUR #endif
            #else
                #ifdef NAMES nop #else nop #endif
            #endif
            ldstr "TWO" call Add ldsfld Count ldtoken Add box List
        }"#;
    let plain = r#"
        .method void M(class [m]List`1<class [m]Some.Class> C) {
            .custom instance void [m]Some.Class::.ctor() = ( 01 00 0C 00 )
            ldc.i4.2 ldc.i4.2 add ldstr "TWO"
            call instance void class [m]List`1<class [m]Some.Class>::Add(!0)
            ldsfld int32 [m]Some.Class::count
            ldtoken method instance void class [m]List`1<class [m]Some.Class>::Add(!0)
            box class [m]List`1<class [m]Some.Class>
        }"#;
    assert_eq!(try_assemble(short).unwrap(), try_assemble(plain).unwrap());
}

#[test]
fn mistakes_are_traced_through_directives() {
    let doubling: String = (0..60).map(|level| format!("#define N{} \"N{level} N{level}\"\n", level + 1)).collect();
    let doubling = format!("#define N0 \"{}\"\n{doubling} N60", " ".repeat(1 << 16));
    for (text, expected) in [
        ("#include \"wrong.h\"", (1, "bogus", "not an attribute")),
        ("#define FLAG \"public bogus\"\n.field FLAG int32 F", (0, "FLAG", "not an attribute")),
        ("#define T \"int32\"\n.field T F .field bogus T G", (0, "bogus", "not an attribute")),
        ("#include \"absent.h\"", (0, "\"absent.h\"", "absent.h")),
        ("#include \"itself.h\"", (64, "\"itself.h\"", "leads to itself")),
        ("#define A \"A\" A", (0, "A", "leads to itself")),
        ("#ifdef A", (0, "A", "'#endif' is missing")),
        ("#else", (0, "#else", "no '#ifdef'")),
        (".typedef int32", (0, ".typedef", "needs 'as'")),
        (&doubling, (0, "N60", "64 MB")),
    ] {
        let (file, marked, message) = first_error(text);
        assert!(
            (file, marked) == (expected.0, expected.1) && message.contains(expected.2),
            "{file} {marked} {message}"
        );
    }
}

#[test]
fn a_body_ends_at_its_own_brace() {
    let text = ".method void M() { ldstr \"}\" /* } */ { '}': nop } // }\n ret } .method void N() { .data D = int8(7) }
        .field int8 F at D";
    assert_eq!(first_code(&module(text))[5..], [0x00, 0x2A]);
    assert_eq!(first_error(".class A { .method void M() { nop\n.method void N() { ldc.i4 } }").1, "}");
}

#[test]
fn bodies_that_are_parsed_ahead_keep_their_order() {
    let method = |number| {
        format!(".class C{} {{ .method void M{number}() {{ ldc.i4 {number} /* {:500} */ }} }}", number % 7, "")
    };
    let module = module(&(0..1000).map(method).collect::<String>());
    assert_eq!(module.rows::<MethodDefId>().len(), 1000);
    for method in module.rows::<MethodDefId>() {
        let number: u32 = method.name().unwrap()[1..].parse().unwrap();
        assert_eq!(method.body().unwrap().unwrap().code[1..], number.to_le_bytes());
    }
}

#[test]
fn a_long_body_needs_no_deep_stack() {
    let text = format!(".method void M() {{ {} }}", "nop // comment\n".repeat(30_000));
    assert_eq!(first_code(&module(&text)).len(), 30_000);
}

#[test]
fn all_data_counts_towards_the_limit() {
    assert!(first_error(".data A = int8[1000] .data B = int8[268435000]").2.contains("256 MB"));
}

#[test]
fn deep_nesting_is_refused() {
    let stars = "*".repeat(200);
    for text in [
        ".class A {".repeat(10_000),
        format!(".field int32{stars}{stars} F"),
        format!(".field class [m]C<int32{stars}, int32>{stars} F"),
        format!(".field int32{stars} modopt(.this){stars} F"),
    ] {
        assert!(try_assemble(&text).unwrap_err()[0].message.contains("too deeply"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn floats_keep_their_bits(single: u32, double: u64) {
        let original = module(&format!(".method void M() {{ ldc.r4 float32({single}) ldc.r8 float64({double}) }}"));
        let expected = [&[0x22][..], &single.to_le_bytes(), &[0x23], &double.to_le_bytes()].concat();
        prop_assert_eq!(first_code(&after_trip(&original)), expected);
    }

    #[test]
    fn names_stay_text(name in "[^\\x00]{1,12}|[a-z.'\\\\/*\\n]{1,6}") {
        let written = name.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n");
        let again = after_trip(&module(&format!(".class ''.'{written}' {{ .field public int32 '{written}' }}")));
        prop_assert_eq!(again.rows::<TypeDefId>().nth(1).unwrap().name().unwrap(), &name);
        prop_assert_eq!(again.rows::<FieldId>().next().unwrap().name().unwrap(), &name);
    }

    #[test]
    fn damaged_text_gives_an_error_or_a_sound_module(at in 0..EVERYTHING.len(), length in 1..30usize) {
        let text = [&EVERYTHING[..at], EVERYTHING.get(at + length..).unwrap_or_default()].concat();
        match try_assemble(&text) {
            Ok(bytes) => Module::parse(bytes).unwrap().validate().unwrap(),
            Err(errors) => prop_assert!(!errors.is_empty()),
        }
    }

    #[test]
    fn damaged_modules_list_or_fail(edits in prop::collection::vec((0x250..0xE00usize, any::<u8>()), 1..6)) {
        let mut bytes = try_assemble(EVERYTHING).unwrap();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(text) = Module::parse(bytes).and_then(|module| try_list(&module)) {
            prop_assert!(text.contains(".module "));
        }
    }
}
