//! Reading of ECMA-335 files, and the vocabulary that writers share.
//!
//! A [`Module`] owns its bytes and decodes on demand. Every table has three types, all made from one schema: an id
//! ([`TypeDefId`]), a `Copy` cursor with a method per column ([`TypeDef`]), and a plain row for writing
//! ([`TypeDefRow`]). Numbers and flags are read directly; a column that points somewhere gives a [`Result`].
//!
//! ```text
//! let module = Module::parse(std::fs::read(path)?)?;
//! for ty in module.rows::<TypeDefId>() {
//!     for method in ty.methods() {
//!         println!("{}::{} {:?}", ty.name()?, method.name()?, method.sig()?);
//!     }
//! }
//! ```

mod assembly_name;
mod attribute;
mod blob;
mod body;
mod coded;
mod column;
mod constant;
mod debug;
mod error;
mod flags;
mod instruction;
mod layout;
mod lookup;
mod module;
mod navigate;
mod opcode;
pub mod pe;
mod schema;
mod signature;
mod token;

pub use assembly_name::{AssemblyName, ECMA_PUBLIC_KEY, PublicKeyToken, Version, public_key_token};
pub use attribute::{ArgumentType, ArgumentValue, AttributeArguments, EnumRef, EnumResolver, NamedArgument};
pub use blob::{BlobReader, BlobWriter, MAX_COMPRESSED};
pub use body::{Clause, ClauseKind, MethodBody};
pub use bytes::Bytes;
pub use coded::*;
pub use column::{BlobId, Column, ColumnKind, GuidId, ListStart, StringId};
pub use constant::ConstantValue;
pub use debug::{Checksum, HOISTED_LOCAL_SCOPES, Import, LocalValue, SequencePoint, guid};
pub use error::{Error, Place, Result};
pub use flags::*;
pub use instruction::{Instruction, Instructions, Operand, SwitchTargets};
pub use layout::{HeapSizes, IndexSizes};
pub use lookup::Rows;
pub use module::Module;
pub use navigate::{NESTING_LIMIT, qualified_name};
pub use opcode::{Flow, OpCode, OperandKind};
pub use schema::*;
pub use signature::{ArrayShape, CallKind, MemberSig, MethodSig, Primitive, TypeSig};
pub use token::{Row, RowId, Token};
