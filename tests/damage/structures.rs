//! Cyclic, very deep and exponentially large structures, which random damage seldom makes. Each has a class `Top`.

use ferrule_emitter::{ImageOptions, ModuleBuilder, win32};
use ferrule_metadata::pe::DirectoryKind;
use ferrule_metadata::*;

use crate::tools::Bench;

const CLIENT: &str = "class Client : Top { static void Main() { var top = new Top(); object field = top.F; \
    System.IComparable other = (System.IComparable)(object)top; top.Equals(field); } }";

/// Gives the assembly `hostile.exe` and the module `hostile.netmodule` to every tool. `expected` is in what `peverify` says.
fn try_tools(mut bench: Bench, expected: &str) {
    bench.write("client.cs", CLIENT);
    bench.write("key.snk", "");
    let is_verified = bench.read_assembly("hostile.exe");
    bench.link_module("hostile.netmodule");
    bench.tool("inspect --html hostile.exe");
    bench.tool("csc /r:hostile.exe client.cs");
    let run = bench.program("hostile.exe", is_verified, 30);
    assert!(run.succeeded || !is_verified && !run.output.is_empty(), "{}", run.output);
    let verdict = bench.tool("peverify hostile.exe").output;
    assert!(bench.faults.is_empty(), "{}", bench.faults.join("\n"));
    assert!(verdict.contains(expected), "{verdict}");
}

/// A program that makes a `Top`, and then runs `code`. `top` is what stands after the name of that class.
fn try_text(top: &str, declarations: &str, code: &str, expected: &str) {
    let (head, members) = top.split_once('{').unwrap_or((top, "}"));
    let text = format!(
        ".class public Top {head} {{ .method public void .ctor() {{ .maxstack 1 ldnull throw }} {members} {declarations}
         .method static void Main() {{ .entrypoint .maxstack 60000 ldc.i4.1 newarr Top pop sizeof Top pop {code} ret }}"
    );
    let mut bench = Bench::new();
    bench.write("module.il", &text);
    bench.write("hostile.il", format!(".assembly hostile {{}} {text}"));
    bench.must("ilasm hostile.il");
    bench.must("ilasm /dll /out:hostile.netmodule module.il");
    try_tools(bench, expected);
}

/// `link` of each number below `count` and the next one.
fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|level| link(level, level + 1) + "\n").collect()
}

#[test]
fn base_classes_in_a_cycle() {
    try_text("extends A", ".class public A extends B {} .class public B extends A {}", "", "inherits from itself");
}

#[test]
fn a_long_chain_of_base_classes_is_sound() {
    let class = |own, next| {
        format!(".class public C{own} extends C{next} {{ .field int32 f .method public virtual void M() {{ ret }} }}")
    };
    let make = "ldnull castclass Top ldnull castclass C1000 beq 0";
    try_text("extends C0", &(chain(1000, class) + ".class public C1000 {}"), make, "verified");
}

#[test]
fn interfaces_in_a_cycle() {
    let interfaces = ".class public interface A implements B {} .class public interface B implements A {}";
    try_text("implements A", interfaces, "", "requires itself");
}

#[test]
fn structs_that_contain_each_other() {
    let structs =
        ".class public value A { .field public valuetype B b } .class public value B { .field public valuetype A a }";
    try_text("{ .field public valuetype A F }", structs, "", "[type]");
}

#[test]
fn a_very_long_chain_of_structs() {
    let structs =
        chain(600, |own, next| format!(".class public value S{own} {{ .field public valuetype S{next} next }}"));
    try_text("{ .field public valuetype S0 F }", &(structs + ".class public value S600 {}"), "", "[type]");
}

#[test]
fn structs_that_double_in_size() {
    let pair = |own, next| {
        format!(".class public value S{own} {{ .field public valuetype S{next} a .field public valuetype S{next} b }}")
    };
    let structs = chain(60, pair) + ".class public value S60 { .field public object o }";
    try_text("{ .field public valuetype S0 F }", &structs, "", "[type]");
}

#[test]
fn base_classes_whose_arguments_double() {
    let classes =
        chain(60, |own, next| format!(".class public C{own}`1<T> extends class C{next}`1<class Pair`2<!T, !T>> {{}}"));
    try_text(
        "extends class C0`1<int32>",
        &(classes + ".class public C60`1<T> {} .class public Pair`2<A, B> {}"),
        "",
        "[type]",
    );
}

#[test]
fn constraints_in_many_cycles() {
    let others = "(!!A, !!B, !!C, !!D)";
    let method = format!(
        ".method static string M<{others} A, {others} B, {others} C, {others} D>(!!A a) {{ ldarg.0 box !!A ret }}"
    );
    try_text("", &method, "", "[assignment");
}

#[test]
fn variance_that_asks_ever_more_questions() {
    let listed = |name| format!("class N`1<class N`1<class C`1<class {name}`1<!T>>>>");
    let types = format!(
        ".class public interface N`1<-T> {{}} .class public X`1<T> {{}} .class public Y`1<T> {{}} .class public Z`1<T> {{}}
         .class public C`1<T> implements {}, {}, {} {{}}
         .method static class N`1<class C`1<int32>> M(class C`1<int32> c) {{ ldarg.0 ret }}",
        listed("X"),
        listed("Y"),
        listed("Z")
    );
    try_text("", &types, "", "[assignment");
}

#[test]
fn a_type_that_is_forwarded_to_its_own_assembly() {
    let forwarder = ".assembly extern hostile as again {} .class extern forwarder Gone { .assembly extern again }";
    try_text("extends [again]Gone", forwarder, "", "[missing]");
}

#[test]
fn very_many_handlers_around_one_block() {
    let handlers = chain(5000, |_, _| "catch [mscorlib]System.Exception { pop leave end }".into());
    try_text("", "", &format!(".try {{ leave end }} {handlers} end:"), "more than 4096 exception clauses");
}

#[test]
fn a_deep_stack_across_many_branches() {
    let code = "ldnull ".repeat(20_000) + &"br 0 ".repeat(20_000) + &"pop ".repeat(20_000);
    try_text("", "", &code, "too many values");
}

/// A program whose class `Top` has one field, the type of which `add` gives after adding its rows.
fn image(is_assembly: bool, add: &dyn Fn(&mut ModuleBuilder) -> TypeSig) -> Vec<u8> {
    let mut module = ModuleBuilder::new(if is_assembly { "hostile.exe" } else { "hostile.netmodule" });
    let field_type = add(&mut module);
    // sizeof Top; pop; ldsfld F; pop; ret
    let code = [0xFE, 0x1C, 2, 0, 0, 2, 0x26, 0x7E, 1, 0, 0, 4, 0x26, 0x2A];
    let rva = module.add_body(&MethodBody {
        max_stack: 1,
        init_locals: false,
        locals: None,
        code: &code,
        clauses: Vec::new(),
    });
    let metadata = &mut module.metadata;
    if is_assembly {
        metadata.add_assembly(&AssemblyName::simple("hostile"));
    }
    let library = metadata.assembly_ref(&"mscorlib, Version=4.0.0.0, PublicKeyToken=b77a5c561934e089".parse().unwrap());
    let object = metadata.type_ref(library, "System", "Object");
    let names = ["<Module>".into(), "Top".into()].into_iter().chain((2..TYPES).map(|index| format!("N{index}")));
    for (index, name) in names.enumerate() {
        let (name, members) = (metadata.string(&name), usize::from(index > 1));
        let flags = if index > 1 { TypeAttributes::NESTED_PUBLIC } else { TypeAttributes::PUBLIC };
        let (field_list, method_list) = (FieldId::from_index(members).into(), MethodDefId::from_index(members).into());
        let extends = (index > 0).then_some(object.into());
        metadata.add(TypeDefRow { flags, name, namespace: StringId(0), extends, field_list, method_list });
    }
    let (name, signature) = (metadata.string("F"), metadata.blob(&field_type.encode_field()));
    metadata.add(FieldRow { flags: FieldAttributes::PUBLIC | FieldAttributes::STATIC, name, signature });
    let (name, signature) =
        (metadata.string("Main"), metadata.blob(&MethodSig::new_static(TypeSig::VOID, Vec::new()).encode()));
    let (flags, impl_flags, param_list) = (MethodAttributes::STATIC, Default::default(), ParamId::from_index(0).into());
    let main = metadata.add(MethodDefRow { rva, impl_flags, flags, name, signature, param_list });
    let win32_resources = vec![win32::Resource::manifest(b"<assembly/>", false)];
    module
        .finish(&ImageOptions { entry_point: Some(main.token()), win32_resources, ..ImageOptions::default() })
        .unwrap()
}

/// How many types such a program has. All after `Top` are marked as nested.
const TYPES: usize = 1000;

fn try_rows(expected: &str, add: &dyn Fn(&mut ModuleBuilder) -> TypeSig) {
    let bench = Bench::new();
    bench.write("hostile.exe", image(true, add));
    bench.write("hostile.netmodule", image(false, add));
    try_tools(bench, expected);
}

/// Nests each type in those that `enclosing` names, and gives the last.
fn nest(module: &mut ModuleBuilder, enclosing: impl Fn(usize) -> Vec<usize>) -> TypeSig {
    for (nested, enclosing) in
        (2..TYPES).flat_map(|nested| enclosing(nested).into_iter().map(move |outer| (nested, outer)))
    {
        module
            .metadata
            .add(NestedClassRow { nested: TypeDefId::from_index(nested), enclosing: TypeDefId::from_index(enclosing) });
    }
    TypeSig::Class(TypeDefId::from_index(TYPES - 1).into())
}

fn add_spec(module: &mut ModuleBuilder, ty: TypeSig) -> TypeSig {
    let signature = module.metadata.blob(&ty.encode());
    TypeSig::Class(module.metadata.add(TypeSpecRow { signature }).into())
}

#[test]
fn types_nested_in_a_cycle() {
    try_rows("nested in itself", &|module| nest(module, |index| vec![index ^ 1]));
}

#[test]
fn types_nested_very_deeply() {
    try_rows("too deeply", &|module| nest(module, |index| vec![index - 1]));
}

#[test]
fn types_nested_twice_at_each_level() {
    try_rows("more than one", &|module| nest(module, |index| if index < 60 { vec![index - 1; 2] } else { vec![1] }));
}

#[test]
fn a_type_spec_that_names_itself() {
    try_rows("TypeSpec", &|module| {
        nest(module, |_| vec![1]);
        add_spec(module, TypeSig::SzArray(Box::new(TypeSig::Class(TypeSpecId::from_index(0).into()))))
    });
}

#[test]
fn type_specs_that_each_name_the_last_many_times() {
    for (levels, width) in [(60, 2), (3, 3000), (5000, 1)] {
        try_rows("TypeSpec", &|module| {
            nest(module, |_| vec![1]);
            let pointer = |ty| TypeSig::FnPtr(Box::new(MethodSig::new_static(TypeSig::VOID, vec![ty; width])));
            (0..levels).fold(Primitive::I4.into(), |last, _| add_spec(module, pointer(last)))
        });
    }
}

#[test]
fn a_reference_and_an_export_that_are_their_own_scope() {
    try_rows("nested in itself", &|module| {
        nest(module, |_| vec![1]);
        let (name, implementation) = (module.metadata.string("Loop"), ExportedTypeId::from_index(0).into());
        let flags = TypeAttributes::NESTED_PUBLIC;
        module.metadata.add(ExportedTypeRow { flags, type_def_id: 0, name, namespace: StringId(0), implementation });
        TypeSig::Class(module.metadata.type_ref(TypeRefId::from_index(0), "", "Loop").into())
    });
}

#[test]
fn a_resource_directory_that_contains_itself() {
    let bench = Bench::new();
    for (name, is_assembly) in [("hostile.exe", true), ("hostile.netmodule", false)] {
        let mut bytes = image(is_assembly, &|module| nest(module, |_| vec![1]));
        let headers = pe::Headers::parse(&bytes).unwrap();
        let root = headers.range_from(headers.directory(DirectoryKind::Resource).rva).unwrap();
        // Fifty entries, each of which leads back to the root.
        bytes[root.start + 12..][..4].copy_from_slice(&[0, 0, 50, 0]);
        bytes[root.start + 16..][..400].copy_from_slice(&[1, 0, 0, 0, 0, 0, 0, 0x80].repeat(50));
        bench.write(name, bytes);
    }
    try_tools(bench, "verified");
}

#[test]
fn a_loop_that_names_a_missing_local_after_a_missing_method() {
    let code = "again: call void [mscorlib]System.Object::Nothing() ldloc 7 brtrue again";
    try_text("", "", code, "Method not found");
}
