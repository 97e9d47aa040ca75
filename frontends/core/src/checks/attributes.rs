//! Whether attributes stand where their `AttributeUsage` allows.

use rustc_hash::FxHashMap;

use crate::{Attribute, AttributeOwner, Compilation, Constant, MethodKind, Problem, Type, TypeDefKind};

#[derive(Clone, Copy)]
struct Usage {
    /// `System.AttributeTargets`
    targets: i128,
    allow_multiple: bool,
}

pub(super) fn check_usage(c: &Compilation) {
    c.check_attribute_usage(c.symbols.attributes.iter().map(|(&owner, attributes)| (owner, &attributes[..])));
}

impl Compilation<'_> {
    /// Checks the attributes of some declarations. A language calls this only for those that it leaves out of the output.
    pub fn check_attribute_usage<'a>(&self, lists: impl Iterator<Item = (AttributeOwner, &'a [Attribute])>) {
        let mut usages = FxHashMap::default();
        for (owner, attributes) in lists {
            for (index, attribute) in attributes.iter().enumerate() {
                let class = attribute.constructor.owner;
                let usage = *usages.entry(class).or_insert_with(|| usage_of(self, class));
                let is_repeated = || attributes[..index].iter().any(|other| other.constructor.owner == class);
                let problem = match () {
                    _ if usage.targets & target(self, owner) == 0 => Problem::AttributeNotValidHere,
                    _ if !usage.allow_multiple && is_repeated() => Problem::DuplicateAttribute,
                    _ => continue,
                };
                let name = self.display(class, self.dialect_at(attribute.span));
                self.report_problem(problem, attribute.span, &[name.strip_suffix("Attribute").unwrap_or(&name)]);
            }
        }
    }
}

fn usage_of(c: &Compilation, class: Type) -> Usage {
    let declared =
        |ty| c.find_attributes(AttributeOwner::Type(c.def_of(ty)?), "System", "AttributeUsageAttribute").pop();
    let usage = c.base_chain(class).find_map(declared);
    let mut named = usage.iter().flat_map(|usage| &usage.named);
    Usage {
        targets: usage.as_ref().and_then(|usage| usage.argument(0)?.as_integer()).unwrap_or(-1),
        allow_multiple: named.any(|named| {
            c.text(named.name) == "AllowMultiple" && named.value.as_constant() == Some(&Constant::Bool(true))
        }),
    }
}

/// The `AttributeTargets` bit of a declaration.
fn target(c: &Compilation, owner: AttributeOwner) -> i128 {
    match owner {
        AttributeOwner::Assembly => 0x1,
        AttributeOwner::Module => 0x2,
        AttributeOwner::Type(def) => match c[def].kind {
            TypeDefKind::Class => 0x4,
            TypeDefKind::Struct => 0x8,
            TypeDefKind::Enum => 0x10,
            TypeDefKind::Interface => 0x400,
            TypeDefKind::Delegate => 0x1000,
        },
        AttributeOwner::Method(id) if c[id].kind == MethodKind::Constructor => 0x20,
        AttributeOwner::Method(_) => 0x40,
        AttributeOwner::Property(_) => 0x80,
        AttributeOwner::Field(_) => 0x100,
        AttributeOwner::Event(_) => 0x200,
        AttributeOwner::Param(..) => 0x800,
        AttributeOwner::Return(_) => 0x2000,
        AttributeOwner::GenericParam(_) => 0x4000,
    }
}
