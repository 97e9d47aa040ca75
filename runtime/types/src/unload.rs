//! Forgetting the assemblies, types and members of domains that have been unloaded.

#![allow(unsafe_code)]

use crate::{DomainId, FieldId, MethodId, ModuleId, TypeId, TypeSystem};

/// Domains whose ids are about to be used again. Whatever is keyed by ids has to drop the entries that this holds.
#[derive(Clone, Copy)]
pub struct Unloaded<'a> {
    types: &'a TypeSystem,
    domains: &'a [DomainId],
}

impl<'a> Unloaded<'a> {
    /// These domains of a type system.
    pub fn new(types: &'a TypeSystem, domains: &'a [DomainId]) -> Self {
        Self { types, domains }
    }

    /// Whether it is one of the domains.
    pub fn has_domain(self, domain: DomainId) -> bool {
        domain.is_unloadable() && self.domains.contains(&domain)
    }

    /// Whether the module dies with them.
    pub fn has_module(self, module: ModuleId) -> bool {
        self.has_domain(self.types.assembly_domain(self.types.module_assembly(module)))
    }

    /// Whether the type dies with them.
    pub fn has_type(self, ty: TypeId) -> bool {
        self.has_domain(self.types.type_domain(ty))
    }

    /// Whether the method dies with them.
    pub fn has_method(self, method: MethodId) -> bool {
        self.has_domain(self.types.method_domain(method))
    }

    /// Whether the field dies with them.
    pub fn has_field(self, field: FieldId) -> bool {
        self.has_type(self.types.field_owner(field))
    }

    /// Frees all that the type system holds for the domains, their files included.
    ///
    /// # Safety
    /// No thread may use one of their ids again, nor hold a reference that it got with one.
    pub unsafe fn free(self) {
        let types = self.types;
        types.constructed.write().retain(|_, &mut ty| !self.has_type(ty));
        types.instantiated.write().retain(|_, &mut method| !self.has_method(method));
        types.proxy_stubs.forget(self);
        types.security.forget(self);
        for &domain in self.domains {
            // SAFETY: the caller's promise. No other domain's entry mentions these, as it would then be theirs.
            unsafe {
                types.fields.free(domain);
                types.methods.free(domain);
                types.types.free(domain);
                types.modules.free(domain);
                types.assemblies.free(domain);
            }
        }
    }
}
