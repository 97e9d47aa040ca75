//! From symbols and typed trees to a finished module.
//!
//! Bodies are bound, lowered and compiled in parallel, with symbolic tokens. One thread then numbers the definitions
//! and writes all rows in source order, so the bytes do not depend on the number of threads.

mod attribute_values;
mod attributes;
mod body;
mod data;
mod debug;
mod definitions;
mod interop;
mod manifest;
mod members;
mod references;
mod signatures;

use ferrule_emitter::{ModuleBuilder, PdbBuilder};
use ferrule_metadata as md;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::body::{Compiled, Workspace};
use crate::lower::{self, Additions};
use crate::tree::Body;
use crate::{
    Attribute, Compilation, FieldId, Image, Implementation, MemberId, Method, MethodId, Origin, TypeDefId, TypeFlags,
};

type Bind<'a> = &'a (dyn Fn(MethodId) -> Option<Body> + Sync);

/// Compiles every body, which `bind` supplies unless it has errors, and writes the module if there were none at all.
pub(crate) fn emit(c: &Compilation, bind: Bind) -> Option<Image> {
    let mut program = Program::default();
    let is_on_demand = |def| c.enclosing_chain(def).any(|outer| c[outer].flags.contains(TypeFlags::ON_DEMAND));
    program.add_types(c, c.source_types().iter().copied().filter(|&def| !is_on_demand(def)).collect(), bind);
    if c.has_errors() {
        return None;
    }
    program.add_types(c, c.late_types(), bind);
    if c.has_errors() {
        return None;
    }
    let image = Writer::new(c, &mut program).write(program)?;
    (!c.has_errors()).then_some(image)
}

/// Everything that goes into the module, in its order.
#[derive(Default)]
struct Program {
    types: Vec<TypeDefId>,
    members: FxHashMap<TypeDefId, Vec<MemberId>>,
    bodies: FxHashMap<MethodId, Compiled>,
    implementations: FxHashMap<MethodId, Method>,
    /// The classes that lowering made. The checks of declarations know nothing of them.
    lowered_types: FxHashSet<TypeDefId>,
}

impl Program {
    fn add_types(&mut self, c: &Compilation, types: Vec<TypeDefId>, bind: Bind) {
        let mut work = Vec::new();
        for &def in &types {
            let members = emitted_members(c, def);
            let has_body = |&method: &MethodId| {
                matches!(c[method].implementation, Implementation::Source(_) | Implementation::Synthesized(_))
            };
            work.extend(methods_among(&members).enumerate().filter(|(_, method)| has_body(method)));
            self.members.insert(def, members);
        }
        self.types.extend(types);
        let compile =
            |workspace: &mut Workspace, (ordinal, method)| compile_method(c, method, ordinal, bind, workspace);
        let results: Vec<_> = work.into_par_iter().map_init(Workspace::default, compile).collect();
        self.bodies.reserve(results.iter().flatten().map(|(bodies, _)| bodies.len()).sum());
        for (bodies, additions) in results.into_iter().flatten() {
            self.bodies.extend(bodies.into_iter().map(|body| (body.method, body)));
            self.lowered_types.extend(&additions.types);
            self.types.extend(additions.types);
            self.implementations.extend(additions.implementations);
            additions.members.into_iter().for_each(|member| self.add_member(c, member));
        }
    }

    fn add_member(&mut self, c: &Compilation, member: MemberId) {
        self.members.entry(c.header(member).owner).or_default().push(member);
    }

    fn members(&self, def: TypeDefId) -> &[MemberId] {
        self.members.get(&def).map_or(&[], Vec::as_slice)
    }
}

fn compile_method(
    c: &Compilation,
    method: MethodId,
    ordinal: usize,
    bind: Bind,
    workspace: &mut Workspace,
) -> Option<(Vec<Compiled>, Additions)> {
    // Once there is an error, bodies are only bound, for their own errors.
    let lowered = lower::lower(c, method, ordinal, bind(method).filter(|_| !c.has_errors())?);
    let bodies = lowered
        .functions
        .iter()
        .map(|(method, function)| body::compile(c, &lowered, *method, function, workspace))
        .collect();
    Some((bodies, lowered.additions))
}

fn emitted_members(c: &Compilation, def: TypeDefId) -> Vec<MemberId> {
    let is_emitted = |member: &MemberId| match *member {
        MemberId::Method(method) => c.is_emitted(method),
        MemberId::Property(property) => {
            c[property].getter.into_iter().chain(c[property].setter).any(|method| c.is_emitted(method))
        }
        MemberId::Event(event) => c.is_emitted(c[event].adder),
        MemberId::Field(_) => true,
    };
    let bridges = c.slots(def).bridges.iter().map(|&bridge| MemberId::Method(bridge));
    c.members(def).iter().copied().filter(is_emitted).chain(bridges).collect()
}

fn methods_among(members: &[MemberId]) -> impl Iterator<Item = MethodId> {
    members.iter().filter_map(|member| if let MemberId::Method(method) = member { Some(*method) } else { None })
}

fn fields_among(members: &[MemberId]) -> impl Iterator<Item = FieldId> {
    members.iter().filter_map(|member| if let MemberId::Field(field) = member { Some(*field) } else { None })
}

/// The module being written, with the row of everything that has one so far.
struct Writer<'a> {
    c: &'a Compilation<'a>,
    module: ModuleBuilder,
    type_rows: FxHashMap<TypeDefId, md::TypeDefOrRef>,
    field_rows: FxHashMap<FieldId, md::FieldId>,
    method_rows: FxHashMap<MethodId, md::MethodDefId>,
    tokens: FxHashMap<(references::Reference, signatures::Scope), md::Token>,
    /// The struct behind each fixed-size buffer in source.
    buffers: FxHashMap<FieldId, TypeDefId>,
    data: data::Blocks,
    pdb: Option<PdbBuilder>,
    has_extension_methods: bool,
    /// `CompilerGeneratedAttribute`, once it has been needed.
    generated_marker: Option<Attribute>,
}

impl<'a> Writer<'a> {
    /// Numbers the definitions. Row 1 of the types is `<Module>`, and an enum's first field is `value__`.
    fn new(c: &'a Compilation<'a>, program: &mut Program) -> Self {
        let buffers = interop::declare_fixed_buffers(c, program);
        let mut field_rows = FxHashMap::default();
        let mut method_rows = FxHashMap::with_capacity_and_hasher(program.bodies.len(), FxBuildHasher);
        let mut field_count = 0;
        for &def in &program.types {
            field_count += usize::from(c[def].kind == crate::TypeDefKind::Enum);
            for field in fields_among(program.members(def)) {
                field_rows.insert(field, md::FieldId::from_index(field_count));
                field_count += 1;
            }
            for method in methods_among(program.members(def)) {
                method_rows.insert(method, md::MethodDefId::from_index(method_rows.len()));
            }
        }
        Writer {
            c,
            module: ModuleBuilder::new(&c.options.module_name),
            type_rows: program
                .types
                .iter()
                .zip(1..)
                .map(|(&def, index)| (def, md::TypeDefId::from_index(index).into()))
                .collect(),
            field_rows,
            method_rows,
            tokens: FxHashMap::default(),
            buffers,
            data: data::Blocks::new(field_count),
            pdb: c.options.debug.then(PdbBuilder::default),
            has_extension_methods: false,
            generated_marker: None,
        }
    }

    fn write(mut self, mut program: Program) -> Option<Image> {
        self.add_plain_type(md::TypeAttributes::empty(), "<Module>", None);
        for def in std::mem::take(&mut program.types) {
            debug_assert!(!matches!(self.c[def].origin, Origin::Imported { .. }));
            self.write_type(def, &mut program);
        }
        self.write_data_blocks();
        self.finish()
    }
}
