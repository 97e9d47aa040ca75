//! Seeded properties of the type system and the verifier, over a core library that has nothing but names.

use std::sync::{Arc, LazyLock};

use ferrule_metadata::{AssemblyName, Module};
use ferrule_types::{AssemblyId, DomainId, Error, ErrorKind, FieldLocation, Resolver, Result, TypeId, TypeSystem};
use ferrule_verifier::verify_assembly;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const VALUE_TYPES: &str = "Void Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double IntPtr \
    UIntPtr TypedReference Nullable`1<T> RuntimeTypeHandle RuntimeMethodHandle RuntimeFieldHandle";
const CLASSES: &str = "String ValueType Enum Array Delegate MulticastDelegate Exception Type RuntimeType \
    MarshalByRefObject ArrayInterfaces`1<T> Placeholder`1<T>";

static CORE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let declare = |base: &'static str| move |name| format!(".class public System.{name} extends System.{base} {{}}\n");
    let values = VALUE_TYPES.split(' ').map(declare("ValueType"));
    let others: String = values.chain(CLASSES.split(' ').map(declare("Object"))).collect();
    assemble(&format!(".assembly mscorlib {{}} .class public System.Object {{}} {others}"))
});

const SAMPLE: &str = "
    .class interface public abstract I`1<+T> { .method public abstract virtual instance !T Get() {} }
    .class public sealed Pair`1<T> extends [mscorlib]System.ValueType { .field public !T first .field public int64 second }
    .class public Box`1<T> extends [mscorlib]System.Object implements class I`1<!T> {
      .field valuetype Pair`1<!T> pair
      .method public virtual instance !T Get() {
        ldarg.0 ldflda valuetype Pair`1<!0> class Box`1<!T>::pair ldfld !0 valuetype Pair`1<!T>::first ret
      }
      .method public static object Pick<U>(class I`1<!!U> source, int32 n) {
        .locals init (object found)
        ldarg.1 switch (other)
        .try { ldarg.0 callvirt instance !0 class I`1<!!U>::Get() box !!U stloc.0 leave other }
        catch [mscorlib]System.Exception { stloc.0 leave other }
        other: ldloc.0 ret
      }
    }";

struct Alone;

impl Resolver for Alone {
    fn assembly(&self, _: &TypeSystem, _: AssemblyId, name: &AssemblyName) -> Result<AssemblyId> {
        Err(Error::new(ErrorKind::FileNotFound, name.to_string()))
    }

    fn module_file(&self, _: &TypeSystem, _: AssemblyId, name: &str) -> Result<Arc<Module>> {
        Err(Error::new(ErrorKind::FileNotFound, name))
    }

    fn is_facade(&self, _: &AssemblyName) -> bool {
        false
    }
}

fn assemble(text: &str) -> Vec<u8> {
    let options = ferrule_il::Options {
        file_name: "sample.dll",
        is_library: true,
        machine: ferrule_metadata::pe::MACHINE_I386,
        library: &[],
        read_file: &|name| Err(name.to_owned()),
        include: &|_, name| Err(name.into()),
        public_key: None,
        win32_resources: Vec::new(),
    };
    ferrule_il::assemble(&[text], &options).unwrap_or_else(|errors| panic!("{errors:?}"))
}

fn library(declarations: &str) -> Vec<u8> {
    assemble(&format!(
        ".assembly extern mscorlib {{}} .assembly extern Absent {{}} .assembly sample {{}} {declarations}"
    ))
}

fn load(image: Vec<u8>) -> Result<(TypeSystem, AssemblyId)> {
    let types = TypeSystem::new(&[("mscorlib", CORE.as_slice())], Box::new(Alone))?;
    let assembly = types.add_assembly(DomainId(1), Module::parse(image)?, None)?;
    Ok((types, assembly))
}

fn named(types: &TypeSystem, assembly: AssemblyId, name: &str) -> TypeId {
    types.find_type(assembly, "", name).unwrap().unwrap()
}

#[test]
fn endless_definitions_fail_to_load() {
    let (types, assembly) = load(library(
        ".class A extends B {} .class B extends A {}
         .class Growing`1<T> extends class Growing`1<class Growing`1<!T>> {}
         .class sealed Inside extends [mscorlib]System.ValueType { .field valuetype Inside again }
         .class interface abstract Wide`1<T> implements class Wide`1<!T[]>, class Wide`1<!T[,]> {}",
    ))
    .unwrap();
    for name in ["A", "Growing`1", "Inside", "Wide`1"] {
        assert_eq!(types.load(named(&types, assembly, name)).unwrap_err().kind(), ErrorKind::TypeLoad, "{name}");
    }
}

#[test]
fn a_class_loads_without_the_types_of_its_references() {
    let (types, assembly) = load(library(
        ".class Base extends [mscorlib]System.Object { .field class [Absent]Far far .method virtual instance void M(class [Absent]Far) { ret } }
         .class Near extends Base { .method virtual instance void M(class [Absent]Far) { ret } }",
    ))
    .unwrap();
    let near = named(&types, assembly, "Near");
    types.load(near).unwrap();
    assert_eq!(types.vtable_len(near), Ok(1));
    let far = types.find_field(named(&types, assembly, "Base"), "far").unwrap();
    assert_eq!(types.without_loading(|| types.field_type(far)).unwrap_err().kind(), ErrorKind::NotLoaded);
    assert_eq!(types.field_type(far).unwrap_err().kind(), ErrorKind::FileNotFound);
}

#[test]
fn threads_agree_on_ids_and_domains() {
    let (types, assembly) = load(library(SAMPLE)).unwrap();
    let walk = || {
        let (boxes, interface) = (named(&types, assembly, "Box`1"), named(&types, assembly, "I`1"));
        let nest = |&ty: &TypeId| types.instantiate(boxes, &[ty]).ok();
        let get =
            |ty| types.resolve_virtual(ty, types.methods(types.instantiate(interface, types.type_arguments(ty))?)[0]);
        std::iter::successors(nest(&TypeId::STRING), nest).map(|ty| get(ty).unwrap()).collect::<Vec<_>>()
    };
    let walks = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(walk)).map(|thread| thread.join().unwrap()));
    assert!(walks.iter().all(|other| other.len() > 200 && *other == walks[0]));
    assert_eq!(types.type_domain(types.vector_of(TypeId::STRING).unwrap()), DomainId::SHARED);
    assert_eq!(types.method_domain(walks[0][0]), DomainId(1));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(335), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fields_never_overlap_and_references_are_all_listed(
        levels in prop::collection::vec((prop::collection::vec(0..7usize, 0..7), any::<bool>(), 0..4u32), 1..4),
    ) {
        const KINDS: [&str; 7] = ["uint8", "char", "int32", "float64", "string", "valuetype Pair`1<object>", "valuetype Pair`1<bool>"];
        let mut text = SAMPLE.to_owned();
        for (level, (kinds, is_sequential, packing)) in levels.iter().enumerate() {
            let base = if level == 0 { "[mscorlib]System.Object".into() } else { format!("C{}", level - 1) };
            let fields: String = kinds.iter().enumerate().map(|(index, &kind)| format!(".field {} f{index} ", KINDS[kind])).collect();
            let layout = if *is_sequential { "sequential" } else { "auto" };
            text += &format!(".class {layout} C{level} extends {base} {{ .pack {} {fields} }}", 1 << packing);
        }
        let (types, assembly) = load(library(&text)).unwrap();
        let class = named(&types, assembly, &format!("C{}", levels.len() - 1));
        let (mut extents, mut references) = (Vec::new(), Vec::new());
        for field in types.ancestors(class).unwrap().iter().flat_map(|&level| types.fields(level)) {
            let Ok(FieldLocation::Instance(offset)) = types.field_location(field) else { panic!("not an instance field") };
            let layout = types.value_layout(types.field_type(field).unwrap()).unwrap();
            extents.push((offset, offset + layout.size));
            references.extend(layout.references.iter().map(|inner| offset + inner));
        }
        let layout = types.layout(class).unwrap();
        extents.extend([(0, 8), (layout.size, u32::MAX)]);
        extents.sort_unstable();
        references.sort_unstable();
        prop_assert!(extents.windows(2).all(|pair| pair[0].1 <= pair[1].0), "{extents:?}");
        prop_assert!(references.iter().all(|offset| offset % 8 == 0));
        prop_assert_eq!(&*layout.references, references);
    }

    #[test]
    fn damage_is_reported_and_never_panics(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..6)) {
        static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| library(SAMPLE));
        let mut image = IMAGE.clone();
        // Past the PE headers, and before the padding.
        let content = 0x200..image.iter().rposition(|&byte| byte == b'<').unwrap() + 0x100;
        for (place, byte) in &damage {
            image[content.start + place.index(content.len())] = *byte;
        }
        let faults = load(image).and_then(|(types, assembly)| verify_assembly(&types, assembly)).map(|report| report.count());
        prop_assert!(!damage.is_empty() || faults == Ok(0), "{faults:?}");
    }
}
