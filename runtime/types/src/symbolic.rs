//! Naming types and members in bytes that mean the same to every runtime that has the same files.
//!
//! Numbers are LEB128. A member is spelt out when it first occurs, as a tag and its parts, and is afterwards named by
//! its place in the order of completion. The library's modules are numbered by the library; the caller numbers the rest.

use ferrule_metadata::TypeDefId;

use crate::{FieldId, Member, MethodId, ModuleId, TypeId, TypeKind, TypeSystem};

mod tag {
    pub const LIBRARY_TYPE: u32 = 0;
    pub const TYPE: u32 = 1;
    pub const INSTANCE: u32 = 2;
    pub const VECTOR: u32 = 3;
    pub const ARRAY: u32 = 4;
    pub const POINTER: u32 = 5;
    pub const BY_REF: u32 = 6;
    pub const PLACEHOLDER: u32 = 7;
    pub const METHOD: u32 = 8;
    pub const METHOD_INSTANCE: u32 = 9;
    pub const FIELD: u32 = 10;
    /// This and all above it name a member that has occurred.
    pub const EARLIER: u32 = 11;
}

/// Writes numbers and names. Stubs, generic parameters, function pointer types and whatever lies in an unnumbered
/// module have no names, and give `None`.
pub struct NameWriter<'a> {
    types: &'a TypeSystem,
    modules: &'a [Option<ModuleId>],
    named: Vec<Member>,
    /// What has been written.
    pub bytes: Vec<u8>,
}

impl<'a> NameWriter<'a> {
    /// `modules` are those outside the library, by number.
    pub fn new(types: &'a TypeSystem, modules: &'a [Option<ModuleId>]) -> Self {
        NameWriter { types, modules, named: Vec::new(), bytes: Vec::new() }
    }

    /// Writes a number.
    pub fn number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    /// Writes a type.
    pub fn ty(&mut self, ty: TypeId) -> Option<()> {
        self.member(Member::Type(ty))
    }

    /// Writes a method.
    pub fn method(&mut self, method: MethodId) -> Option<()> {
        self.member(Member::Method(method))
    }

    /// Writes a type, method or field.
    pub fn member(&mut self, member: Member) -> Option<()> {
        if let Some(place) = self.named.iter().position(|&other| other == member) {
            self.number(tag::EARLIER + place as u32);
            return Some(());
        }
        match member {
            Member::Type(ty) => self.spell_type(ty)?,
            Member::Method(method) => self.spell_method(method)?,
            Member::Field(field) => {
                self.derived(&[tag::FIELD, self.types.fields[field].position], self.types.field_owner(field))?
            }
        }
        self.named.push(member);
        Some(())
    }

    fn numbers(&mut self, numbers: &[u32]) -> Option<()> {
        numbers.iter().for_each(|&number| self.number(number));
        Some(())
    }

    fn derived(&mut self, numbers: &[u32], from: TypeId) -> Option<()> {
        self.numbers(numbers)?;
        self.ty(from)
    }

    fn spell_type(&mut self, ty: TypeId) -> Option<()> {
        if let Some(number) = self.types.placeholder_number(ty) {
            return self.numbers(&[tag::PLACEHOLDER, number as u32]);
        }
        match *self.types.kind(ty) {
            TypeKind::Definition { module, row } => {
                let (tag, number) = match self.types.library_number(module) {
                    Some(number) => (tag::LIBRARY_TYPE, number),
                    None => (tag::TYPE, self.modules.iter().position(|&other| other == Some(module))?),
                };
                self.numbers(&[tag, number as u32, row.index() as u32])
            }
            TypeKind::Instance { definition, ref arguments } => {
                self.derived(&[tag::INSTANCE, arguments.len() as u32], definition)?;
                arguments.iter().try_for_each(|&argument| self.ty(argument))
            }
            TypeKind::Vector(element) => self.derived(&[tag::VECTOR], element),
            TypeKind::Array { element, rank } => self.derived(&[tag::ARRAY, rank], element),
            TypeKind::Pointer(target) => self.derived(&[tag::POINTER], target),
            TypeKind::ByRef(target) => self.derived(&[tag::BY_REF], target),
            TypeKind::FunctionPointer(_) | TypeKind::Parameter { .. } => None,
        }
    }

    fn spell_method(&mut self, method: MethodId) -> Option<()> {
        let (types, data) = (self.types, &self.types.methods[method]);
        if data.definition == method {
            return (!types.is_stub(method)).then(|| self.derived(&[tag::METHOD, data.position], data.owner))?;
        }
        let arguments = types.method_arguments(method);
        self.numbers(&[tag::METHOD_INSTANCE, arguments.len() as u32])?;
        self.method(data.definition)?;
        arguments.iter().try_for_each(|&argument| self.ty(argument))
    }
}

/// Reads what a [`NameWriter`] wrote for the same files. A name that needs a module that is not there gives `None`.
pub struct NameReader<'a> {
    types: &'a TypeSystem,
    modules: &'a [Option<ModuleId>],
    bindings: &'a [TypeId],
    named: Vec<Member>,
    bytes: &'a [u8],
}

impl<'a> NameReader<'a> {
    /// `bindings` are what the placeholders stand for.
    pub fn new(
        types: &'a TypeSystem,
        modules: &'a [Option<ModuleId>],
        bindings: &'a [TypeId],
        bytes: &'a [u8],
    ) -> Self {
        NameReader { types, modules, bindings, named: Vec::with_capacity(32), bytes }
    }

    /// Reads a number.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in (0..u32::BITS).step_by(7) {
            let byte = *self.bytes.split_off_first()?;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    /// Reads bytes as they are.
    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.bytes.split_off(..length)
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Option<TypeId> {
        if let Member::Type(ty) = self.member()? { Some(ty) } else { None }
    }

    /// Reads a method.
    pub fn method(&mut self) -> Option<MethodId> {
        if let Member::Method(method) = self.member()? { Some(method) } else { None }
    }

    /// Reads a field.
    pub fn field(&mut self) -> Option<FieldId> {
        if let Member::Field(field) = self.member()? { Some(field) } else { None }
    }

    /// Reads a type, method or field.
    pub fn member(&mut self) -> Option<Member> {
        let types = self.types;
        let member = match self.number()? {
            tag @ tag::EARLIER.. => return self.named.get((tag - tag::EARLIER) as usize).copied(),
            tag::METHOD => {
                let position = self.number()? as usize;
                Member::Method(types.method_at(self.ty()?, position))
            }
            tag::METHOD_INSTANCE => {
                let (count, generic) = (self.number()?, self.method()?);
                Member::Method(types.instantiate_method(generic, &self.arguments(count)?).ok()?)
            }
            tag::FIELD => {
                let position = self.number()? as usize;
                Member::Field(types.field_at(self.ty()?, position))
            }
            tag => Member::Type(self.spelt_type(tag)?),
        };
        self.named.push(member);
        Some(member)
    }

    fn spelt_type(&mut self, tag: u32) -> Option<TypeId> {
        let types = self.types;
        let ty = match tag {
            tag::LIBRARY_TYPE | tag::TYPE => {
                let number = self.number()? as usize;
                let module = if tag == tag::TYPE { *self.modules.get(number)? } else { types.library_module(number) };
                types.type_def(module?, TypeDefId::from_index(self.number()? as usize))
            }
            tag::INSTANCE => {
                let (count, definition) = (self.number()?, self.ty()?);
                types.instantiate(definition, &self.arguments(count)?)
            }
            tag::VECTOR => types.vector_of(self.ty()?),
            tag::ARRAY => {
                let rank = self.number()?;
                types.array_of(self.ty()?, rank)
            }
            tag::POINTER => types.pointer_to(self.ty()?),
            tag::BY_REF => types.byref_to(self.ty()?),
            _ => return self.bindings.get(self.number()? as usize).copied(),
        };
        ty.ok()
    }

    fn arguments(&mut self, count: u32) -> Option<Vec<TypeId>> {
        (0..count).map(|_| self.ty()).collect()
    }
}
