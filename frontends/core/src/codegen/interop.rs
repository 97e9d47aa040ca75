//! What native code needs to know: struct layout, fixed-size buffers, P/Invoke imports and marshalling.

use ferrule_metadata::{self as md, BlobWriter, MethodImplAttributes, PInvokeAttributes, TypeAttributes};
use rustc_hash::FxHashMap;

use super::attribute_values::qualified_name;
use super::attributes::{COMPILER_SERVICES, INTEROP_SERVICES, Pseudo, named, named_number, number, pseudo_attributes};
use super::{Program, Writer, fields_among};
use crate::{
    Access, Attribute, AttributeOwner, AttributeValue, Bases, Compilation, Constant, Container, Field, FieldDef,
    FieldId, MemberFlags, MemberId, MethodId, Origin, Problem, Span, Type, TypeDef, TypeDefId, TypeDefKind, TypeFlags,
};

// The values of `LayoutKind` and `CharSet`.
const LAYOUT_SEQUENTIAL: i128 = 0;
const LAYOUT_EXPLICIT: i128 = 2;
const CHAR_SET_ANSI: i128 = 2;
const CHAR_SET_UNICODE: i128 = 3;
const CHAR_SET_AUTO: i128 = 4;

// The native types of II.23.4 that have parameters.
const BY_VALUE_STRING: u8 = 0x17;
const SAFE_ARRAY: u8 = 0x1D;
const BY_VALUE_ARRAY: u8 = 0x1E;
const ARRAY: u8 = 0x2A;
const CUSTOM_MARSHALER: u8 = 0x2C;
const UNSPECIFIED: i128 = 0x50;

/// Declares a struct of the right size for each fixed-size buffer.
pub(super) fn declare_fixed_buffers(c: &Compilation, program: &mut Program) -> FxHashMap<FieldId, TypeDefId> {
    let fields = program.types.iter().flat_map(|&def| fields_among(program.members(def)));
    let fixed: Vec<FieldId> = fields.filter(|&field| c[field].fixed_length.is_some()).collect();
    let declare = |field: FieldId| {
        let FieldDef { name, owner, ty, .. } = c[field];
        let buffer = c.add_type(TypeDef {
            name: c.name(&format!("<{}>e__FixedBuffer", c.text(name))),
            container: Container::Type(owner),
            kind: TypeDefKind::Struct,
            access: Access::Public,
            flags: TypeFlags::COMPILER_GENERATED,
            generic_params: c[owner].generic_params.clone(),
            arity: 0,
            span: Span::NONE,
            origin: Origin::Synthesized,
        });
        c.set_bases(buffer, Bases::default());
        let first =
            FieldDef::new(c.name("FixedElementField"), buffer, Access::Public, MemberFlags::empty(), ty, Span::NONE);
        program.types.push(buffer);
        let first = MemberId::Field(c.add_field(first));
        c.set_members(buffer, vec![first]);
        program.add_member(c, first);
        (field, buffer)
    };
    fixed.into_iter().map(declare).collect()
}

fn buffer_length(c: &Compilation, field: FieldId) -> Option<i128> {
    c.constant(c[field].fixed_length?)?.as_integer()
}

impl Writer<'_> {
    /// The struct that is the real type of a fixed-size buffer.
    pub(super) fn buffer_struct(&self, field: FieldId) -> Option<TypeDefId> {
        let c = self.c;
        c[field].fixed_length?;
        let prefix = format!("<{}>", c.text(c[field].name));
        let imported =
            || c.nested_types(c[field].owner).into_iter().find(|&nested| c.text(c[nested].name).starts_with(&prefix));
        self.buffers.get(&field).copied().or_else(imported)
    }

    pub(super) fn first_element(&self, field: Field) -> Field {
        let c = self.c;
        let first =
            |buffer| Some(Field { def: c.fields(buffer).next()?, owner: c.named(buffer, c.type_args(field.owner)) });
        self.buffer_struct(field.def).and_then(first).unwrap_or(field)
    }

    pub(super) fn mark_fixed_buffer(&mut self, field: FieldId, row: md::FieldId) {
        let (c, element) = (self.c, self.c[field].ty);
        let Some(length) = buffer_length(c, field) else { return };
        let arguments =
            vec![AttributeValue::TypeOf(element), AttributeValue::Constant(Constant::I32(length as i32), Type::I32)];
        if let Some(attribute) = self.marker(COMPILER_SERVICES, "FixedBufferAttribute", arguments) {
            self.write_attribute(row.into(), &attribute);
        }
        if let md::TypeDefOrRef::TypeDef(parent) = self.definition_token(self.buffers[&field]) {
            let class_size = (length as u32).saturating_mul(element.primitive_size().unwrap_or(1));
            self.module.metadata.add(md::ClassLayoutRow { packing_size: 0, class_size, parent });
            self.add_marker(parent.into(), COMPILER_SERVICES, "UnsafeValueTypeAttribute", &[]);
        }
    }

    /// Applies a `StructLayout` attribute, if there is one, and gives the type's flags.
    pub(super) fn write_layout(
        &mut self,
        def: TypeDefId,
        parent: md::TypeDefId,
        flags: TypeAttributes,
        layout: Option<&Attribute>,
        is_empty: bool,
    ) -> TypeAttributes {
        let c = self.c;
        let setting = |name| layout.and_then(|layout| named_number(c, layout, name)).unwrap_or(0);
        // II.22.8: a value type without fields needs a size.
        let least_size = i128::from(is_empty && c[def].kind == TypeDefKind::Struct && layout.is_none());
        match (u16::try_from(setting("Pack")), u32::try_from(setting("Size").max(least_size))) {
            (Ok(0), Ok(0)) => {}
            (Ok(packing_size @ (0 | 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128)), Ok(class_size)) => {
                self.module.metadata.add(md::ClassLayoutRow { packing_size, class_size, parent });
            }
            _ => c.report_problem(
                Problem::InvalidAttributeArgument,
                layout.map_or(Span::NONE, |layout| layout.span),
                &["StructLayout"],
            ),
        }
        // The struct behind a fixed-size buffer has the character set of the buffer's owner.
        let is_buffer = c[def].kind == TypeDefKind::Struct && c[def].origin == Origin::Synthesized;
        let owner = AttributeOwner::Type(c[def].enclosing().filter(|_| is_buffer).unwrap_or(def));
        let char_set = pseudo_attributes(c, owner)
            .find(|(kind, _)| *kind == Pseudo::StructLayout)
            .and_then(|(_, layout)| named_number(c, layout, "CharSet"));
        let string_format = match char_set.or_else(|| default_char_set(c, def)).unwrap_or(CHAR_SET_ANSI) {
            CHAR_SET_AUTO => TypeAttributes::AUTO_CLASS,
            CHAR_SET_UNICODE => TypeAttributes::UNICODE_CLASS,

            _ => TypeAttributes::ANSI_CLASS,
        };
        let kind = match layout.map(|layout| number(layout, 0)) {
            None => flags.layout(),
            Some(LAYOUT_SEQUENTIAL) => TypeAttributes::SEQUENTIAL_LAYOUT,
            Some(LAYOUT_EXPLICIT) => TypeAttributes::EXPLICIT_LAYOUT,
            Some(_) => TypeAttributes::AUTO_LAYOUT,
        };
        flags.difference(TypeAttributes::LAYOUT_MASK) | kind | string_format
    }

    /// Applies a `DllImport` attribute, and gives the flags that it adds.
    pub(super) fn write_import(
        &mut self,
        method: MethodId,
        row: md::MethodDefId,
        import: &Attribute,
    ) -> MethodImplAttributes {
        let c = self.c;
        let setting = |name| named_number(c, import, name);
        let switch =
            |name, on, off| setting(name).map_or(PInvokeAttributes::empty(), |value| if value != 0 { on } else { off });
        let none = PInvokeAttributes::empty();
        let char_set = match setting("CharSet").or_else(|| default_char_set(c, c[method].owner)) {
            Some(CHAR_SET_ANSI) => PInvokeAttributes::CHAR_SET_ANSI,
            Some(CHAR_SET_UNICODE) => PInvokeAttributes::CHAR_SET_UNICODE,
            Some(CHAR_SET_AUTO) => PInvokeAttributes::CHAR_SET_AUTO,
            _ => none,
        };
        let convention = setting("CallingConvention").filter(|value| (1..=5).contains(value));
        let flags = convention
            .map_or(PInvokeAttributes::WINAPI, |value| PInvokeAttributes::from_bits_retain((value as u16) << 8))
            | char_set
            | switch("ExactSpelling", PInvokeAttributes::NO_MANGLE, none)
            | switch("SetLastError", PInvokeAttributes::SUPPORTS_LAST_ERROR, none)
            | switch("BestFitMapping", PInvokeAttributes::BEST_FIT_ON, PInvokeAttributes::BEST_FIT_OFF)
            | switch(
                "ThrowOnUnmappableChar",
                PInvokeAttributes::THROW_ON_UNMAPPABLE_ON,
                PInvokeAttributes::THROW_ON_UNMAPPABLE_OFF,
            );
        let library = import.argument(0).and_then(Constant::as_string).unwrap_or_default();
        let entry_point = named_string(c, import, "EntryPoint").unwrap_or_else(|| c.text(c[method].name).to_owned());
        if library.is_empty() || entry_point.is_empty() {
            c.report_problem(Problem::InvalidAttributeArgument, import.span, &["DllImport"]);
        }
        let metadata = &mut self.module.metadata;
        let (name, import_name) = (metadata.string(&library), metadata.string(&entry_point));
        let import_scope = metadata.intern(md::ModuleRefRow { name });
        metadata.add(md::ImplMapRow { flags, member: row.into(), import_name, import_scope });
        if setting("PreserveSig") == Some(0) {
            MethodImplAttributes::empty()
        } else {
            MethodImplAttributes::PRESERVE_SIG
        }
    }

    /// Turns a `MarshalAs` attribute into a descriptor (II.23.4).
    pub(super) fn write_marshalling(&mut self, parent: md::HasFieldMarshal, attribute: &Attribute) {
        let c = self.c;
        let setting = |name| named_number(c, attribute, name);
        let (native_type, size, element) = (number(attribute, 0) as u8, setting("SizeConst"), setting("ArraySubType"));
        let numbers = match (native_type, setting("SizeParamIndex")) {
            (BY_VALUE_STRING, _) => vec![size.or(Some(1))],
            (BY_VALUE_ARRAY, _) => vec![size.or(Some(1)), element],
            (SAFE_ARRAY, _) => vec![setting("SafeArraySubType")],
            // The last number says whether the parameter's index is meant.
            (ARRAY, index) => vec![
                element.or(Some(UNSPECIFIED)),
                index.or(size.and(Some(0))),
                size,
                size.map(|_| index.is_some().into()),
            ],
            _ => vec![setting("IidParameterIndex")],
        };
        let mut blob = vec![native_type];
        for value in numbers.into_iter().flatten() {
            match u32::try_from(value) {
                Ok(value @ ..=md::MAX_COMPRESSED) => blob.put_compressed(value),
                _ => c.report_problem(Problem::InvalidAttributeArgument, attribute.span, &["MarshalAs"]),
            }
        }
        if native_type == CUSTOM_MARSHALER {
            let marshaler = match named(c, attribute, "MarshalTypeRef") {
                Some(AttributeValue::TypeOf(ty)) => Some(qualified_name(c, *ty)),
                _ => named_string(c, attribute, "MarshalType"),
            };
            for text in [None, None, marshaler, named_string(c, attribute, "MarshalCookie")] {
                blob.put_counted(text.unwrap_or_default().as_bytes());
            }
        }
        let native_type = self.module.metadata.blob(&blob);
        self.module.metadata.add(md::FieldMarshalRow { parent, native_type });
    }
}

/// What the module's `DefaultCharSet` attribute gives every type but an enum.
fn default_char_set(c: &Compilation, def: TypeDefId) -> Option<i128> {
    let is_default =
        |attribute: &&Attribute| c.is_named(attribute.constructor.owner, INTEROP_SERVICES, "DefaultCharSetAttribute");
    let attribute = c.source_attributes(AttributeOwner::Module).iter().find(is_default)?;
    (c[def].kind != TypeDefKind::Enum).then(|| number(attribute, 0))
}

fn named_string(c: &Compilation, attribute: &Attribute, name: &str) -> Option<String> {
    named(c, attribute, name)?.as_constant()?.as_string()
}
