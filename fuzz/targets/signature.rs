//! Blobs: signatures, attribute arguments, constants and assembly names. What is read must survive being written.

#![no_main]

use ferrule_fuzz::seeds;
use ferrule_metadata::*;

ferrule_fuzz::target!(seeds: blobs(), check: check);

fn blobs() -> Vec<Vec<u8>> {
    let mut blobs = vec![b"a, Version=1.2.3.4, Culture=de, PublicKeyToken=b77a5c561934e089, Retargetable=Yes".to_vec()];
    for module in seeds::assemblies().into_iter().flat_map(Module::parse) {
        let members = module.rows::<MemberRefId>().map(|row| row.signature());
        let types = module.rows::<TypeSpecId>().map(|row| row.signature());
        let attributes = module.rows::<CustomAttributeId>().map(|row| row.value());
        blobs.extend(members.chain(types).chain(attributes).flatten().map(Vec::from));
    }
    blobs.sort();
    blobs.dedup();
    blobs
}

fn round_trip<T: PartialEq + std::fmt::Debug>(blob: &[u8], decode: fn(&[u8]) -> Result<T>, encode: fn(&T) -> Vec<u8>) {
    if let Ok(value) = decode(blob) {
        assert_eq!(decode(&encode(&value)), Ok(value));
    }
}

fn check(blob: &[u8]) {
    round_trip(blob, TypeSig::decode, TypeSig::encode);
    round_trip(blob, MemberSig::decode, MemberSig::encode);
    round_trip(blob, TypeSig::decode_locals, |types| TypeSig::encode_locals(types));
    round_trip(blob, TypeSig::decode_instantiation, |types| TypeSig::encode_instantiation(types));
    _ = AttributeArguments::decode(blob, &[], &mut |_| Some(Primitive::I4)).map(|arguments| arguments.encode());
    _ = blob.split_first().map(|(&kind, value)| ConstantValue::decode(kind, value));
    _ = MethodBody::decode(blob).map(|body| body.instructions().count());
    let text = String::from_utf8_lossy(blob);
    _ = (text.parse::<AssemblyName>().map(|name| name.to_string()), Version::from_pattern(&text, 0));
}
