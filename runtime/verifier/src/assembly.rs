//! Verification of a whole assembly: its references, its types, and the body of every method.

use ferrule_metadata::{MemberRefId, MethodDefId, TypeDefId, TypeRefId};
use ferrule_types::{AssemblyId, Error, Implementation, ModuleId, Result, Scope, TypeId, TypeSystem};
use rayon::prelude::*;

use crate::{Finding, Rule, verify_method, verify_type};

/// References are resolved outside any method, so every generic parameter gets a stand-in.
const STAND_INS: [TypeId; 256] = [TypeId::OBJECT; 256];

/// All that is wrong with an assembly.
#[derive(Debug, Default)]
pub struct Report {
    /// The assemblies, types and members that it refers to and that do not exist, each once.
    pub missing: Vec<Error>,
    /// Why some of its own types cannot be loaded.
    pub types: Vec<Error>,
    /// The rules that its methods break. A use of something in `missing` is not repeated here.
    pub findings: Vec<Finding>,
}

impl Report {
    /// The number of faults.
    pub fn count(&self) -> usize {
        self.missing.len() + self.types.len() + self.findings.len()
    }
}

/// Checks the references and types of an assembly, and none of its code.
pub fn verify_metadata(types: &TypeSystem, assembly: AssemblyId) -> Result<Report> {
    let mut report = Report::default();
    for module in types.assembly_modules(assembly)? {
        let metadata = types.metadata(module);
        metadata.validate().map_err(|error| Error::from(error).in_file(metadata.name().unwrap_or_default()))?;
        let scope = Scope::new(module, &STAND_INS, &STAND_INS);
        let type_refs = metadata.rows::<TypeRefId>().map(|row| row.id().token());
        let references = type_refs.chain(metadata.rows::<MemberRefId>().map(|row| row.id().token()));
        report.missing.extend(references.filter_map(|token| types.resolve_member(scope, token.0).err()));
        report.types.extend(metadata.rows::<TypeDefId>().filter_map(|row| check_type(types, module, row.id()).err()));
    }
    for errors in [&mut report.missing, &mut report.types] {
        errors.sort_by(|left, right| left.message().cmp(right.message()));
        errors.dedup();
    }
    let types = std::mem::take(&mut report.types);
    report.types = types.into_iter().filter(|error| !is_missing(&report, error.message())).collect();
    Ok(report)
}

/// Checks all of an assembly, its methods in parallel.
pub fn verify_assembly(types: &TypeSystem, assembly: AssemblyId) -> Result<Report> {
    let mut report = verify_metadata(types, assembly)?;
    let mut methods = Vec::new();
    for module in types.assembly_modules(assembly)? {
        for row in types.metadata(module).rows::<MethodDefId>() {
            methods.push(types.method_in_row(module, row.id())?);
        }
    }
    methods.retain(|&method| types.implementation(method) == Implementation::Il);
    let findings = methods.par_iter().with_min_len(64).flat_map_iter(|&method| verify_method(types, method));
    report.findings =
        findings.filter(|finding| finding.rule != Rule::Resolution || !is_missing(&report, &finding.detail)).collect();
    Ok(report)
}

fn is_missing(report: &Report, message: &str) -> bool {
    report.missing.binary_search_by(|error| error.message().cmp(message)).is_ok()
}

fn check_type(types: &TypeSystem, module: ModuleId, row: TypeDefId) -> Result<()> {
    let ty = types.type_def(module, row)?;
    types.static_layout(ty)?;
    types.fields(ty).into_iter().try_for_each(|field| types.field_type(field).map(drop))?;
    types.methods(ty).into_iter().try_for_each(|method| types.signature(method).map(drop))?;
    verify_type(types, ty)
}
