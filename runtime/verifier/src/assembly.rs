//! Verification of a whole assembly: its references, its types, and the body of every method.

use ferrule_metadata::{Table, Token, TypeDefId};
use ferrule_types::{AssemblyId, Error, Implementation, ModuleId, Result, Scope, TypeId, TypeSystem};
use rayon::prelude::*;

use crate::check::verify_siblings;
use crate::{Finding, Rule, rows, verify_type};

/// References are resolved outside any method, so every generic parameter gets a stand-in.
const STAND_INS: [TypeId; 256] = [TypeId::OBJECT; 256];

/// How many methods of one type a thread takes at a time.
const METHODS_AT_ONCE: usize = 256;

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
    verify(types, assembly, &|_| Vec::new())
}

/// Checks all of an assembly, in parallel.
pub fn verify_assembly(types: &TypeSystem, assembly: AssemblyId) -> Result<Report> {
    verify(types, assembly, &|ty| {
        let mut methods = types.methods(ty);
        methods.retain(|&method| types.implementation(method) == Implementation::Il);
        methods.par_chunks(METHODS_AT_ONCE).map(|methods| verify_siblings(types, methods)).reduce(Vec::new, joined)
    })
}

type CodeCheck<'a> = &'a (dyn Fn(TypeId) -> Vec<Finding> + Sync);

fn verify(types: &TypeSystem, assembly: AssemblyId, check_code: CodeCheck) -> Result<Report> {
    let mut report = Report::default();
    for module in types.assembly_modules(assembly)? {
        let metadata = types.metadata(module);
        let ((errors, findings), (validity, missing)) = rayon::join(
            || check_types(types, module, check_code),
            || (metadata.validate(), missing_references(types, module)),
        );
        validity.map_err(|error| Error::from(error).in_file(metadata.name().unwrap_or_default()))?;
        report.missing.extend(missing);
        report.types.extend(errors);
        report.findings.extend(findings);
    }
    for errors in [&mut report.missing, &mut report.types] {
        errors.sort_by(|left, right| left.message().cmp(right.message()));
        errors.dedup();
    }
    let Report { missing, types, findings } = &mut report;
    types.retain(|error| !is_missing(missing, error.message()));
    findings.retain(|finding| finding.rule != Rule::Resolution || !is_missing(missing, &finding.detail));
    Ok(report)
}

fn missing_references(types: &TypeSystem, module: ModuleId) -> Vec<Error> {
    let scope = Scope::new(module, &STAND_INS, &STAND_INS);
    let tokens = |table| (1..=types.metadata(module).row_count(table)).map(move |row| Token::new(table, row));
    let references = tokens(Table::TypeRef).chain(tokens(Table::MemberRef));
    references.filter_map(|token| types.resolve_member(scope, token.0).err()).collect()
}

/// Checks each type and then its code, while what they share is in the processor's cache.
fn check_types(types: &TypeSystem, module: ModuleId, check_code: CodeCheck) -> (Vec<Error>, Vec<Finding>) {
    let rows = (0..types.metadata(module).row_count(Table::TypeDef) as usize).into_par_iter();
    let check = |index| match types.type_def(module, TypeDefId::from_index(index)) {
        Ok(ty) => (check_type(types, ty).err().into_iter().collect(), check_code(ty)),
        Err(error) => (vec![error], Vec::new()),
    };
    let both = |left: (_, _), right: (_, _)| (joined(left.0, right.0), joined(left.1, right.1));
    rows.with_max_len(64).map(check).reduce(Default::default, both)
}

fn joined<T>(mut first: Vec<T>, second: Vec<T>) -> Vec<T> {
    first.extend(second);
    first
}

fn is_missing(missing: &[Error], message: &str) -> bool {
    missing.binary_search_by(|error| error.message().cmp(message)).is_ok()
}

fn check_type(types: &TypeSystem, ty: TypeId) -> Result<()> {
    types.type_row(ty).map_or(Ok(()), rows::check).map_err(|fault| types.type_load(ty, fault.0))?;
    types.static_layout(ty)?;
    types.fields(ty).into_iter().try_for_each(|field| types.field_type(field).map(drop))?;
    types.methods(ty).into_iter().try_for_each(|method| types.signature(method).map(drop))?;
    verify_type(types, ty)
}
