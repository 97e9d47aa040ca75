//! Numbers, signatures, attribute values, names and sequence points survive encoding.

use ferrule_metadata::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

fn type_token() -> impl Strategy<Value = TypeDefOrRef> {
    (1..=Token::MAX_ROW, 0..3u32).prop_filter_map("a row", |(row, tag)| TypeDefOrRef::from_cell(row << 2 | tag))
}

fn method_sig(types: impl Strategy<Value = TypeSig> + Clone) -> impl Strategy<Value = MethodSig> {
    (any::<bool>(), 0..3u32, types.clone(), vec(types, 0..4), 0..8usize).prop_map(
        |(has_this, generic_arity, ret, params, at)| {
            let sentinel = (at < params.len()).then_some(at);
            let kind = if sentinel.is_some() { CallKind::VarArg } else { CallKind::Default };
            MethodSig { kind, has_this, generic_arity, sentinel, ..MethodSig::new_static(ret, params) }
        },
    )
}

fn type_sig() -> BoxedStrategy<TypeSig> {
    let leaf = prop_oneof![
        proptest::sample::select(Primitive::ALL).prop_map(TypeSig::Primitive),
        type_token().prop_map(TypeSig::Class),
        type_token().prop_map(TypeSig::ValueType),
        (0..70_000u32).prop_map(TypeSig::Var),
        (0..200u32).prop_map(TypeSig::MVar),
    ];
    let nested = leaf.prop_recursive(4, 24, 3, |inner| {
        let boxed = inner.clone().prop_map(Box::new);
        let shape = (1..5u32, vec(0..20_000u32, 0..3), vec(-20_000..20_000, 0..3));
        prop_oneof![
            boxed.clone().prop_map(TypeSig::Ptr),
            boxed.clone().prop_map(TypeSig::ByRef),
            boxed.clone().prop_map(TypeSig::SzArray),
            boxed.clone().prop_map(TypeSig::Pinned),
            (boxed.clone(), shape).prop_map(|(ty, (rank, sizes, lower_bounds))| TypeSig::Array(
                ty,
                ArrayShape { rank, sizes, lower_bounds }.into()
            )),
            (any::<bool>(), type_token(), boxed).prop_map(|(required, modifier, inner)| TypeSig::Modified {
                required,
                modifier,
                inner
            }),
            (any::<bool>(), type_token(), vec(inner.clone(), 1..3)).prop_map(|(is_value_type, generic, arguments)| {
                TypeSig::GenericInst { is_value_type, generic, arguments }
            }),
            method_sig(inner).prop_map(|signature| TypeSig::FnPtr(signature.into())),
        ]
    });
    nested.boxed()
}

fn argument() -> impl Strategy<Value = (ArgumentType, ArgumentValue)> {
    let colour = ArgumentType::Enum { name: "Colour".into(), underlying: Primitive::U2 };
    let leaf = prop_oneof![
        any::<i64>()
            .prop_map(|n| (ArgumentType::Primitive(Primitive::I8), ArgumentValue::Scalar(ConstantValue::I8(n)))),
        any::<u16>().prop_map(move |n| (colour.clone(), ArgumentValue::Scalar(ConstantValue::U2(n)))),
        any::<Option<String>>()
            .prop_map(|text| (ArgumentType::Primitive(Primitive::String), ArgumentValue::String(text))),
        any::<Option<String>>().prop_map(|name| (ArgumentType::Type, ArgumentValue::Type(name))),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(|(ty, value)| (
                ArgumentType::Primitive(Primitive::Object),
                ArgumentValue::Boxed(ty, value.into())
            )),
            (inner, option::of(0..3usize)).prop_map(|((ty, value), length)| (
                ArgumentType::Array(ty.into()),
                ArgumentValue::Array(length.map(|n| vec![value; n]))
            )),
        ]
    })
}

fn named_argument() -> impl Strategy<Value = NamedArgument> {
    (any::<bool>(), "\\w{1,6}", argument()).prop_map(|(is_field, name, (ty, value))| NamedArgument {
        is_field,
        ty,
        name,
        value,
    })
}

fn assembly_name() -> impl Strategy<Value = AssemblyName> {
    let version =
        any::<[u16; 4]>().prop_map(|[major, minor, build, revision]| Version { major, minor, build, revision });
    let token = any::<Option<[u8; 8]>>().prop_map(|token| token.map_or(PublicKeyToken::Null, PublicKeyToken::Token));
    ("[a-zé,='\"\\\\.]{1,9}", option::of(version), option::of("(de-AT)?"), token).prop_map(
        |(name, version, culture, token)| AssemblyName { version, culture, token, ..AssemblyName::simple(name) },
    )
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn compressed_numbers(bits in 0..=MAX_COMPRESSED, shift in 0..29u32) {
        let (unsigned, signed) = (bits >> shift, (bits as i32 - (1 << 28)) >> shift);
        let mut bytes = Vec::new();
        bytes.put_compressed(unsigned);
        bytes.put_compressed_signed(signed);
        let mut reader = BlobReader::new(&bytes, "test");
        prop_assert_eq!((reader.compressed()?, reader.compressed_signed()?), (unsigned, signed));
        prop_assert!(reader.is_empty());
    }

    #[test]
    fn signatures(signature in method_sig(type_sig())) {
        prop_assert_eq!(&MethodSig::decode(&signature.encode())?, &signature);
        prop_assert_eq!(&TypeSig::decode_field(&signature.ret.encode_field())?, &signature.ret);
        prop_assert_eq!(TypeSig::decode_locals(&TypeSig::encode_locals(&signature.params))?, signature.params);
    }

    #[test]
    fn attribute_arguments(fixed in vec(argument(), 0..3), named in vec(named_argument(), 0..3)) {
        let (types, fixed): (Vec<_>, _) = fixed.into_iter().unzip();
        let arguments = AttributeArguments { fixed, named };
        let decoded = AttributeArguments::decode(&arguments.encode(), &types, &mut |_| Some(Primitive::U2))?;
        prop_assert_eq!(decoded, arguments);
    }

    #[test]
    fn assembly_names(name in assembly_name()) {
        prop_assert_eq!(name.to_string().parse::<AssemblyName>()?, name);
    }
}

#[test]
fn the_examples_of_the_standard() {
    let mut bytes = Vec::new();
    [0x03, 0x80, 0x2E57, 0x4000].into_iter().for_each(|number| bytes.put_compressed(number));
    [3, -3, 64, -8192].into_iter().for_each(|number| bytes.put_compressed_signed(number));
    assert_eq!(bytes, [0x03, 0x80, 0x80, 0xAE, 0x57, 0xC0, 0, 0x40, 0, 0x06, 0x7B, 0x80, 0x80, 0x80, 0x01]);
    assert_eq!(PublicKeyToken::of_key(&ECMA_PUBLIC_KEY).to_string(), "b77a5c561934e089");
}

#[test]
fn a_signature_that_nests_without_end_is_refused() {
    let error = TypeSig::decode(&[0x1D; 100_000]).unwrap_err();
    assert_eq!(error.to_string(), "types nest more than 256 deep at offset 0x101 of the signature");
}

#[test]
fn a_star_in_a_version_takes_the_clock() {
    let noon_on_the_second_day = 946_684_800 + 86_400 + 43_200;
    assert_eq!(Version::from_pattern("1.2.*", noon_on_the_second_day), Ok(Version::new(1, 2, 1, 21_600)));
    assert_eq!(Version::from_pattern("1.2.3.*", noon_on_the_second_day), Ok(Version::new(1, 2, 3, 21_600)));
    assert!(["1.*", "1.2.3.4.5", "65535.0", "1..2", ""].iter().all(|text| Version::from_pattern(text, 0).is_err()));
}

#[test]
fn the_checksum_folds_words_and_skips_its_own_field() {
    let bytes = [0xFF, 0xFF, 9, 9, 9, 9, 0x02, 0x01, 0x05];
    assert_eq!(pe::checksum(&bytes, 2), 0x0102 + 0x05 + 9);
}
