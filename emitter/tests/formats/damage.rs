//! A damaged file gives errors with their place, and never a panic.

use ferrule_emitter::{ImageOptions, win32};
use ferrule_metadata::*;
use proptest::collection::vec;
use proptest::prelude::*;

fn sample() -> Vec<u8> {
    let options = ImageOptions {
        win32_resources: vec![win32::Resource::manifest(b"<assembly/>", false)],
        ..ImageOptions::default()
    };
    crate::modules::build(&[2, 0, 3]).finish(&options).unwrap()
}

/// Reads all that can be reached, going on after errors, and counts them.
fn read_everything(module: &Module) -> usize {
    let mut results = vec![
        module.validate(),
        win32::read(module).map(drop),
        module.pdb_link().map(drop),
        module.strong_name_range().map(drop),
    ];
    results.extend(module.assembly().map(|assembly| assembly.assembly_name().map(drop)));
    results.extend(module.rows::<ManifestResourceId>().map(|resource| resource.data().map(drop)));
    results.extend(module.rows::<CustomAttributeId>().map(|attribute| attribute.arguments(&mut |_| None).map(drop)));
    for ty in module.rows::<TypeDefId>().chain(module.find_type("Größe", "Type1")) {
        results.extend(ty.nested_types().map(|nested| nested.enclosing_type().map(drop)));
        results.extend(ty.properties().map(|property| property.sig().map(drop)));
        results.extend(ty.generic_params().flat_map(GenericParam::constraints).map(|row| row.constraint().map(drop)));
        results.extend(
            ty.fields()
                .flat_map(|field| [field.sig().map(drop), field.data().map(drop), field.declaring_type().map(drop)]),
        );
        for method in ty.methods() {
            results.extend([method.sig().map(drop), method.body().map(drop)]);
            results.extend(
                method.body().into_iter().flatten().flat_map(|body| body.instructions()).map(|result| result.map(drop)),
            );
        }
    }
    results.iter().filter(|result| result.is_err()).count()
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn changed_bytes_never_panic(changes in vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut bytes = sample();
        let length = bytes.len();
        changes.into_iter().for_each(|(position, byte)| bytes[position.index(length)] = byte);
        match Module::parse(bytes) {
            Ok(module) => _ = read_everything(&module),
            Err(error) => prop_assert!(!error.message().is_empty()),
        }
    }
}

#[test]
fn every_truncation_is_refused() {
    let bytes = sample();
    assert_eq!(read_everything(&Module::parse(bytes.clone()).unwrap()), 0);
    assert!((0..bytes.len()).all(|length| Module::parse(bytes[..length].to_vec()).is_err()));
}

#[test]
fn an_error_names_its_cell() {
    let mut module = crate::modules::build(&[1]);
    module.metadata.add(NestedClassRow { nested: TypeDefId::from_index(0), enclosing: TypeDefId::from_index(8) });
    let error = Module::parse(module.finish(&ImageOptions::default()).unwrap()).unwrap().validate().unwrap_err();
    assert_eq!(error.to_string(), "index 0x9 names no row in column `enclosing`, row 1 of the NestedClass table");
}
