//! Whole modules and PDBs, written and read again.

use ferrule_emitter::{ImageOptions, LocalScope, MethodSymbols, ModuleBuilder, PdbBuilder, PdbLink, win32};
use ferrule_metadata::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

const DATA: &[u8] = b"field data";

/// A type for each entry, with that many fields, a method, and a generic parameter that has an attribute.
/// The rows of the sorted tables are added backwards.
pub fn build(field_counts: &[usize]) -> ModuleBuilder {
    let mut module = ModuleBuilder::new("a.dll");
    let rva = module.add_body(&MethodBody {
        max_stack: 1,
        init_locals: true,
        locals: None,
        code: &[0x00, 0x2A],
        clauses: Vec::new(),
    });
    let data = module.add_data(DATA, 8);
    module.map_field(FieldId::from_index(0), data);
    let offset = module.add_resource(b"resource");
    let m = &mut module.metadata;
    m.add_assembly(&AssemblyName::simple("a"));
    let (name, signature) = (m.string("member"), m.blob(&MethodSig::new_static(TypeSig::VOID, Vec::new()).encode()));
    m.add(ManifestResourceRow { offset, flags: ManifestResourceAttributes::PUBLIC, name, implementation: None });
    let field = FieldRow {
        flags: FieldAttributes::STATIC,
        name,
        signature: m.blob(&TypeSig::from(Primitive::I4).encode_field()),
    };
    for (index, &count) in field_counts.iter().enumerate() {
        let (field_list, method_list) = (m.next_id::<FieldId>().into(), m.next_id::<MethodDefId>().into());
        let (type_name, namespace) = (m.string(&format!("Type{index}")), m.string("Größe"));
        m.add(TypeDefRow {
            flags: TypeAttributes::PUBLIC,
            name: type_name,
            namespace,
            extends: None,
            field_list,
            method_list,
        });
        (0..count).for_each(|_| _ = m.add(field));
        let (impl_flags, flags, param_list) =
            (MethodImplAttributes::IL, MethodAttributes::STATIC, m.next_id::<ParamId>().into());
        m.add(MethodDefRow { rva, impl_flags, flags, name, signature, param_list });
    }
    for index in (0..field_counts.len()).rev() {
        let param = m.add(GenericParamRow {
            number: 0,
            flags: Default::default(),
            owner: TypeDefId::from_index(index).into(),
            name,
        });
        m.add(GenericParamConstraintRow { owner: param, constraint: TypeDefId::from_index(index).into() });
        m.add(CustomAttributeRow {
            parent: param.into(),
            constructor: MethodDefId::from_index(index).into(),
            value: BlobId(0),
        });
    }
    module
}

fn check(module: &Module, field_counts: &[usize]) -> Result<()> {
    module.validate()?;
    for (index, &count) in field_counts.iter().enumerate() {
        let ty = module.find_type("Größe", &format!("Type{index}")).unwrap();
        assert_eq!((ty.id().index(), ty.fields().count()), (index, count));
        assert!(ty.fields().all(|field| field.declaring_type().unwrap().id() == ty.id()));
        assert_eq!(ty.methods().next().unwrap().body()?.unwrap().code, [0x00, 0x2A]);
        let param = ty.generic_params().next().unwrap();
        assert_eq!(param.constraints().next().unwrap().constraint()?, ty.id().into());
        assert_eq!(module.attributes(param.id()).next().unwrap().attribute_type()?, ty.id().into());
    }
    assert!(module.row(FieldId::from_index(0))?.data()?.unwrap().starts_with(DATA));
    assert_eq!(module.rows::<ManifestResourceId>().next().unwrap().data()?, Some(&b"resource"[..]));
    Ok(())
}

fn image_options() -> impl Strategy<Value = ImageOptions> {
    (any::<[bool; 3]>(), 0..300u32).prop_map(|([is_wide, writable_data, has_resources], strong_name_size)| {
        ImageOptions {
            machine: if is_wide { pe::MACHINE_AMD64 } else { pe::MACHINE_I386 },
            win32_resources: Vec::from_iter(has_resources.then(|| win32::Resource::manifest(b"<assembly/>", false))),
            writable_data,
            strong_name_size,
            ..ImageOptions::default()
        }
    })
}

fn source_range() -> impl Strategy<Value = std::ops::Range<(u32, u32)>> {
    (1..70_000u32, 1..200u32, 0..3u32, 201..300u32)
        .prop_map(|(line, column, lines, end)| (line, column)..(line + lines, end))
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn modules_read_back(mut field_counts in vec(0..5usize, 1..400), options in image_options()) {
        field_counts.push(1);
        let bytes = build(&field_counts).finish(&options)?;
        prop_assert_eq!(&bytes, &build(&field_counts).finish(&options)?);
        let module = Module::parse(bytes)?;
        check(&module, &field_counts)?;
        prop_assert_eq!(module.strong_name_range()?.len(), options.strong_name_size as usize);
        prop_assert_eq!(win32::read(&module)?, options.win32_resources);
    }

    #[test]
    fn sequence_points_read_back(steps in vec((1..300u32, 0..2usize, option::of(source_range())), 1..20)) {
        let (module, mut pdb, method) = (build(&[1, 1, 1]), PdbBuilder::default(), MethodDefId::from_index(1));
        let documents = ["/src/ä b.cs", "c.vb"].map(|path| pdb.document(path, None));
        let mut offset = 0;
        let points: Vec<_> = steps.into_iter().map(|(step, document, range)| {
            offset += step;
            SequencePoint { offset, document: documents[document], range }
        }).collect();
        let scopes = vec![LocalScope { range: 0..2, variables: vec![(3, "x")], constants: Vec::new() }];
        pdb.add_method(method, MethodSymbols { code_size: 2, points: points.clone(), scopes, ..Default::default() });
        let pdb = pdb.finish(&module.metadata, None)?;
        let link = PdbLink { id: pdb.id, path: "a.pdb".into() };
        let module = Module::parse(module.finish(&ImageOptions { pdb: Some(link), ..ImageOptions::default() })?)?;
        let pdb = Module::parse_metadata(pdb.bytes)?;
        pdb.validate()?;
        prop_assert_eq!(module.pdb_link()?, pdb.pdb_id().zip(Some("a.pdb")));
        prop_assert_eq!(pdb.sequence_points(method)?, points);
        prop_assert_eq!(pdb.row(documents[0])?.path()?, "/src/ä b.cs");
        let variable = pdb.local_scopes(method).next().unwrap().variables().next().unwrap();
        prop_assert_eq!((variable.index(), variable.name()?), (3, "x"));
    }
}

#[test]
fn indices_widen_past_sixteen_bits() {
    let mut field_counts = vec![0; 17_000];
    (field_counts[0], field_counts[9_000]) = (65_535, 2);
    check(&Module::parse(build(&field_counts).finish(&ImageOptions::default()).unwrap()).unwrap(), &field_counts)
        .unwrap();
}

#[test]
fn a_list_can_start_past_the_last_sixteen_bit_row() {
    let module = Module::parse(build(&[65_535, 0]).finish(&ImageOptions::default()).unwrap()).unwrap();
    module.validate().unwrap();
    let counts: Vec<_> = module.rows::<TypeDefId>().take(2).map(|ty| ty.fields().len()).collect();
    assert_eq!(counts, [65_535, 0]);
}

#[test]
fn a_document_cannot_claim_a_huge_path() {
    let mut module = build(&[1]);
    let mut name = vec![b'/'];
    let part = module.metadata.blob(&[b'a'; 1000]);
    (0..1000).for_each(|_| name.put_compressed(part.0));
    let name = module.metadata.blob(&name);
    module.metadata.add(DocumentRow { name, hash_algorithm: GuidId(0), hash: BlobId(0), language: GuidId(0) });
    let module = Module::parse(module.finish(&ImageOptions::default()).unwrap()).unwrap();
    assert_eq!(module.rows::<DocumentId>().next().unwrap().path().unwrap_err().message(), "the path is too long");
}

#[test]
fn pointer_tables_reorder_members() {
    let mut module = build(&[1, 2]);
    [2, 0, 1].into_iter().for_each(|index| _ = module.metadata.add(FieldPtrRow { field: FieldId::from_index(index) }));
    let module = Module::parse(module.finish(&ImageOptions::default()).unwrap()).unwrap();
    let first = module.row(TypeDefId::from_index(0)).unwrap();
    assert_eq!(first.fields().map(|field| field.id().index()).collect::<Vec<_>>(), [2]);
    assert_eq!(first.fields().next().unwrap().declaring_type().unwrap().id(), first.id());
}

#[test]
fn the_mvid_follows_the_content() {
    let mvid = |counts: &[usize]| {
        Module::parse(build(counts).finish(&ImageOptions::default()).unwrap())
            .unwrap()
            .definition()
            .unwrap()
            .mvid()
            .unwrap()
    };
    assert_ne!(mvid(&[1]), mvid(&[2]));
}
