//! What every stage of one compilation can ask about.

use crate::import::Source;
use crate::ir::Known;
use crate::profile::Profiles;
use crate::shape::Shape;
use crate::{Environment, Notes, Tier};
use ferrule_types::{Error, ErrorKind, MethodId, Result, TypeId, TypeSystem, Unloaded};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::Hash;
use std::sync::Arc;

pub struct Context<'a> {
    pub types: &'a TypeSystem,
    /// `None` for code that is precompiled.
    pub env: Option<&'a dyn Environment>,
    pub tier: Tier,
    /// The method being compiled.
    pub root: MethodId,
    /// Its profile has proved wrong, so what that never saw run may run often.
    pub is_wary: bool,
    pub caches: &'a Caches,
    pub profiles: &'a Profiles,
    pub notes: RefCell<Notes>,
}

/// Facts that many compilations need.
#[derive(Default)]
pub struct Caches {
    pub structs: Memo<TypeId, Shape>,
    pub code_sizes: Memo<MethodId, u32>,
    pub inlinees: Memo<MethodId, Arc<Source>>,
}

impl Caches {
    pub fn forget(&self, unloaded: Unloaded) {
        self.structs.0.write().retain(|&ty, _| !unloaded.has_type(ty));
        self.code_sizes.0.write().retain(|&method, _| !unloaded.has_method(method));
        self.inlinees.0.write().retain(|&method, _| !unloaded.has_method(method));
    }
}

/// Remembers a function's successes. No lock is held while it runs, as loading may compile.
pub struct Memo<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(RwLock::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, compute: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(value) = self.0.read().get(&key) {
            return Ok(value.clone());
        }
        let value = compute()?;
        self.0.write().insert(key, value.clone());
        Ok(value)
    }
}

impl Context<'_> {
    /// `None` if finding out would load an assembly, or fails, or if the answer depends on a placeholder.
    pub fn is_assignable(&self, from: TypeId, to: TypeId) -> Option<bool> {
        if from == to || to == TypeId::OBJECT {
            return Some(true);
        }
        self.types.without_loading(|| self.types.is_surely_assignable(from, to)).ok()?
    }

    /// Whether a reference of this static type can be of no other.
    pub fn is_exact(&self, ty: TypeId) -> bool {
        self.types.without_loading(|| self.types.is_exact(ty)).unwrap_or(false)
    }

    /// What a reference's static type tells.
    pub fn declared(&self, ty: TypeId) -> Known {
        if ty == TypeId::OBJECT {
            Known::default()
        } else {
            Known { ty: Some(ty), exact: self.is_exact(ty), ..Known::default() }
        }
    }

    pub fn library_method(&self, namespace: &str, ty: &str, name: &str, parameters: usize) -> Result<MethodId> {
        let method = self.types.find_method(self.types.library_type(namespace, ty)?, name, parameters);
        method.ok_or_else(|| {
            Error::new(ErrorKind::MissingMethod, format!("Method not found: '{namespace}.{ty}.{name}'."))
        })
    }
}

/// The error for IL that is not correct.
pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidProgram, message.into())
}
