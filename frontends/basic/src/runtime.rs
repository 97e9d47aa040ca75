//! The part of `Microsoft.VisualBasic` that is compiled into the programs which use it, method by method.

use std::sync::OnceLock;

use ferrule_core::{Compilation, FrontEnd, Implementation, MethodId, TypeDefId, TypeFlags};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

pub const SOURCES: [&str; 6] = [
    include_str!("../runtime/Overloads.vb"),
    include_str!("../runtime/Objects.vb"),
    include_str!("../runtime/Helpers.vb"),
    include_str!("../runtime/Dates.vb"),
    include_str!("../runtime/Strings.vb"),
    include_str!("../runtime/Functions.vb"),
];

/// The namespace of the helpers that the binder calls by itself.
pub const SERVICES: &str = "Microsoft.VisualBasic.CompilerServices";

/// Whether a name is one of the better known ones that the embedded runtime lacks.
pub fn is_left_out(name: &str) -> bool {
    const NAMES: [&str; 12] = [
        "My",
        "Err",
        "MsgBox",
        "InputBox",
        "Shell",
        "CallByName",
        "CreateObject",
        "GetObject",
        "FileOpen",
        "FreeFile",
        "StrConv",
        "VarType",
    ];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_embedded(c: &Compilation, def: TypeDefId) -> bool {
    c[def].flags.contains(TypeFlags::ON_DEMAND)
}

/// What the program has used of the runtime.
#[derive(Default)]
pub struct Usage {
    direct: Mutex<Used>,
    closure: OnceLock<Used>,
}

#[derive(Default)]
pub struct Used {
    pub types: FxHashSet<TypeDefId>,
    pub methods: FxHashSet<MethodId>,
}

impl Usage {
    pub fn note_type(&self, c: &Compilation, def: TypeDefId) {
        if is_embedded(c, def) {
            self.direct.lock().types.insert(def);
        }
    }

    pub fn note_method(&self, c: &Compilation, method: MethodId) {
        if is_embedded(c, c[method].owner) {
            self.direct.lock().methods.insert(method);
        }
    }

    /// Everything that must be emitted. Binding a used method shows what it uses in turn.
    pub fn closure(&self, c: &Compilation, front_end: &dyn FrontEnd) -> &Used {
        self.closure.get_or_init(|| {
            let mut used = Used::default();
            loop {
                let found = std::mem::take(&mut *self.direct.lock());
                if found.types.is_empty() && found.methods.is_empty() {
                    return used;
                }
                used.types.extend(found.types);
                for method in found.methods.into_iter().filter(|&method| used.methods.insert(method)) {
                    let def = &c[method];
                    let signature = def.params.iter().chain([&def.ret]).filter_map(|param| c.def_of(param.ty));
                    signature.chain([def.owner]).for_each(|def| self.note_type(c, def));
                    if let Implementation::Source(key) = def.implementation {
                        front_end.bind(c, method, key);
                    }
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sources_are_well_formed() {
        for source in super::SOURCES {
            assert_eq!(ferrule_basic_syntax::parse(source, &Default::default()).err(), None);
        }
    }
}
