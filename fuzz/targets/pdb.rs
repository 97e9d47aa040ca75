//! Portable PDBs, read as stack traces and the debugger read them, and merged by the linker.

#![no_main]

use std::sync::LazyLock;

use ferrule_core::{Options, Target};
use ferrule_fuzz::{seeds, tools};
use ferrule_metadata::{DocumentId, MethodDefId, Module, Table};

/// A module and its PDB.
static SAMPLE: LazyLock<(Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
    let text = "using System; class A { static void Main() { const int k = 1; int a = k; for (int b = 0; b < 2; b++) { var c = a; } } }";
    let options = Options { target: Target::Module, debug: true, ..tools::options() };
    let image = tools::compile("cs", text, &options, None).image.unwrap();
    (image.bytes, image.pdb.unwrap())
});

ferrule_fuzz::target!(seeds: pdbs(), check: check);

fn pdbs() -> Vec<Vec<u8>> {
    let all = seeds::compiled(Target::Exe).map(|(_, pdb)| pdb).chain([SAMPLE.1.clone()]);
    all.filter(|pdb| pdb.len() <= 4 << 10).collect()
}

fn check(bytes: &[u8]) {
    let Ok(pdb) = Module::parse_metadata(bytes.to_vec()) else { return };
    _ = pdb.validate();
    pdb.rows::<DocumentId>().for_each(|document| _ = (document.path(), document.checksum(), document.embedded_text()));
    for method in (0..=pdb.row_count(Table::MethodDebugInformation) as usize).map(MethodDefId::from_index) {
        _ = (pdb.source_place(method, 5), pdb.hoisted_scopes(method));
        for scope in pdb.local_scopes(method) {
            _ = (scope.range(), scope.imports(), scope.variables().flat_map(|local| local.name()).count());
            scope.constants().for_each(|constant| _ = constant.value());
        }
    }
    tools::link(&SAMPLE.0, Some(bytes));
}
