//! Making and reading managed objects, and finding the parts of the library that the machine calls.

use ferrule_abi::{Failure, TypeRecord, array, header, record_flags, string};
use ferrule_gc::Object;
use ferrule_types::{Error, ErrorKind, FieldLocation, MethodId, TypeId};

use crate::exception::{Exception, Result};
use crate::thread::Thread;

/// A primitive that vectors can hold.
pub trait Element: Copy {
    const TYPE: TypeId;
}

impl Element for u8 {
    const TYPE: TypeId = TypeId::BYTE;
}

impl Element for i32 {
    const TYPE: TypeId = TypeId::INT32;
}

pub fn type_of(object: Object) -> TypeId {
    TypeId::from_index(object.record().id)
}

/// The code units of a string.
pub fn units(string: &Object) -> &[u16] {
    assert_eq!(type_of(*string), TypeId::STRING);
    // SAFETY: it is a string, and the borrowed reference keeps it in place.
    unsafe { std::slice::from_raw_parts(string.field(string::DATA), string.length() as usize) }
}

pub fn text(string: Object) -> String {
    String::from_utf16_lossy(units(&string))
}

/// The elements of a vector of primitives.
pub fn elements<T: Element>(vector: &Object) -> &[T] {
    assert_eq!(vector.record().element_size as usize, size_of::<T>());
    // SAFETY: any bits are a valid `T`, and the borrowed reference keeps the vector in place.
    unsafe { std::slice::from_raw_parts(vector.field(vector.record().base_size), vector.length() as usize) }
}

/// The elements of a vector of references.
pub fn references(vector: Object) -> impl Iterator<Item = Option<Object>> {
    assert!(vector.record().element_size == 8 && vector.record().reference_mask == 1);
    // SAFETY: each element is a reference.
    (0..vector.length() as usize).map(move |index| unsafe { *vector.field::<Option<Object>>(array::DATA).add(index) })
}

impl Thread {
    pub fn allocate(&self, record: &TypeRecord, length: usize) -> Result<Object> {
        let object = self.mutator.allocate(record, length).ok_or_else(|| self.out_of_memory())?;
        if record.flags & record_flags::HAS_FINALIZER != 0 {
            self.machine_handle().start_finalizer();
            self.machine().finalizer_homes.note(self, object);
        }
        Ok(object)
    }

    /// With no room even for the exception, the one made in advance has to do.
    fn out_of_memory(&self) -> Exception {
        match self.machine().spare_out_of_memory.get().and_then(|handle| handle.get()) {
            Some(spare) if self.materializing.get() > 0 => Exception::Thrown(spare),
            _ => Failure::OutOfMemory.into(),
        }
    }

    /// A zeroed instance of a class, or box of a value type. No constructor runs.
    pub fn new_object(&self, ty: TypeId) -> Result<Object> {
        self.allocate(self.machine().record(ty)?, 0)
    }

    pub fn new_vector(&self, element: TypeId, length: usize) -> Result<Object> {
        self.allocate(self.machine().record(self.types().vector_of(element)?)?, length)
    }

    pub fn new_vector_of<T: Element>(&self, items: &[T]) -> Result<Object> {
        let vector = self.new_vector(T::TYPE, items.len())?;
        // SAFETY: the vector was just made with this type and length.
        unsafe { vector.field::<T>(array::DATA).copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        Ok(vector)
    }

    /// A general array with these lengths and lower bounds.
    pub fn new_general_array(&self, record: &TypeRecord, bounds: &[[i32; 2]]) -> Result<Object> {
        let mut length = 1usize;
        for &[count, lower] in bounds {
            length = length.saturating_mul(usize::try_from(count).map_err(|_| Failure::Overflow)?);
            if count > 0 && lower.checked_add(count - 1).is_none() {
                return Err(Exception::new("System.ArgumentOutOfRangeException", "bounds"));
            }
        }
        assert_eq!(bounds.len(), record.rank as usize);
        let array = self.allocate(record, length)?;
        // SAFETY: an array of this rank has room for these pairs.
        unsafe { array.field::<[i32; 2]>(array::DATA).copy_from_nonoverlapping(bounds.as_ptr(), bounds.len()) };
        Ok(array)
    }

    pub fn new_string(&self, text: &str) -> Result<Object> {
        self.new_string_of(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn new_string_of(&self, units: &[u16]) -> Result<Object> {
        let string = self.allocate(self.machine().record(TypeId::STRING)?, units.len())?;
        // SAFETY: the string was just made with this length.
        unsafe { string.field::<u16>(string::DATA).copy_from_nonoverlapping(units.as_ptr(), units.len()) };
        Ok(string)
    }

    pub fn new_strings(&self, texts: &[String]) -> Result<Object> {
        let vector = self.new_vector(TypeId::STRING, texts.len())?;
        for (index, text) in texts.iter().enumerate() {
            let string = self.new_string(text)?;
            // SAFETY: the index is within a vector of strings.
            unsafe { self.mutator.store(vector.field::<Option<Object>>(array::DATA).add(index), Some(string)) };
        }
        Ok(vector)
    }

    /// `MemberwiseClone`, for arrays and strings too.
    pub fn clone_object(&self, object: Object) -> Result<Object> {
        if object.record().flags & record_flags::HAS_FINALIZER != 0 {
            self.check_clone(type_of(object))?;
        }
        let copy = self.allocate(object.record(), object.length() as usize)?;
        let size = object.size() - header::SIZE as usize;
        // SAFETY: both have the same type and size.
        unsafe { self.mutator.copy_references(copy.field(header::SIZE), object.field(header::SIZE), size) };
        Ok(copy)
    }

    /// A top-level class of the library, by full name.
    pub fn class(&self, full_name: &str) -> Result<TypeId> {
        let (namespace, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
        Ok(self.types().library_type(namespace, name)?)
    }

    /// The method of a class that has this name and number of parameters.
    pub fn method(&self, class: TypeId, name: &str, parameter_count: usize) -> Result<MethodId> {
        self.types().find_method(class, name, parameter_count).ok_or_else(|| self.missing(class, name))
    }

    pub fn constructor(&self, class: TypeId, parameters: &[TypeId]) -> Result<MethodId> {
        let types = self.types();
        let fits = |&method: &MethodId| types.signature(method).is_ok_and(|found| *found.parameters == *parameters);
        types.methods_named(class, ".ctor").find(fits).ok_or_else(|| self.missing(class, ".ctor"))
    }

    /// The offset of an instance field that a class declares.
    pub fn field_offset(&self, class: TypeId, name: &str) -> Result<u32> {
        let field = self.types().find_field(class, name).ok_or_else(|| self.missing(class, name))?;
        match self.types().field_location(field)? {
            FieldLocation::Instance(offset) => Ok(offset),
            _ => Err(self.missing(class, name)),
        }
    }

    pub fn missing(&self, class: TypeId, member: &str) -> Exception {
        let message = format!("Member not found: '{}.{member}'.", self.types().type_name(class));
        Error::new(ErrorKind::MissingMethod, message).into()
    }
}
