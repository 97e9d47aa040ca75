//! Turns the tokens of an input into tokens of the output.

use ferrule_emitter::MetadataBuilder;
use ferrule_metadata::{
    BlobId, CustomAttribute, CustomAttributeRow, CustomAttributeType, Entity, HasCustomAttribute, MemberRefParent,
    MemberRefRow, MemberSig, MethodDefOrRef, MethodSig, MethodSpecRow, Module, ModuleId, ModuleRefId, ModuleRefRow,
    NESTING_LIMIT, ResolutionScope, StandAloneSigRow, Token, TypeDef, TypeDefId, TypeDefOrRef, TypeRef, TypeSig,
    TypeSpecRow,
};
use rustc_hash::FxHashMap;

use crate::program::{Program, is_global};
use crate::{Error, Result, type_names};

const LOCALS_SIGNATURE: u8 = 0x07;
const FIELD_SIGNATURE: u8 = 0x06;

/// A definition that merging has placed maps to its new row. Any other becomes a reference into its module.
pub(crate) struct Importer<'a> {
    pub program: Program<'a>,
    /// For each input, the output's token for each of its own.
    known: Vec<FxHashMap<Token, Token>>,
    depth: usize,
}

/// The importer, turned to one input.
pub(crate) struct Source<'s, 'a> {
    importer: &'s mut Importer<'a>,
    pub input: usize,
    pub module: &'a Module,
    pub out: &'s mut MetadataBuilder,
}

impl<'a> Importer<'a> {
    pub fn new(program: Program<'a>) -> Importer<'a> {
        Importer { program, known: vec![FxHashMap::default(); program.0.len()], depth: 0 }
    }

    pub fn source<'s>(&'s mut self, input: usize, out: &'s mut MetadataBuilder) -> Source<'s, 'a> {
        Source { module: &self.program.0[input].module, importer: self, input, out }
    }

    pub fn place(&mut self, input: usize, old: impl Into<Token>, new: impl Into<Token>) {
        self.known[input].insert(old.into(), new.into());
    }

    /// The output's token for one that has been placed or imported.
    pub fn placed(&self, input: usize, old: impl Into<Token>) -> Option<Token> {
        self.known[input].get(&old.into()).copied()
    }
}

impl<'a> Source<'_, 'a> {
    pub fn program(&self) -> Program<'a> {
        self.importer.program
    }

    pub fn place(&mut self, old: impl Into<Token>, new: impl Into<Token>) {
        self.importer.place(self.input, old, new);
    }

    /// Imports a token, and narrows the result with `from_token` or `Token::id`.
    pub fn import<T>(&mut self, token: impl Into<Token>, narrow: fn(Token) -> Option<T>) -> Result<T> {
        let token = token.into();
        narrow(self.token(token)?).ok_or_else(|| misplaced(token))
    }

    pub fn ty(&mut self, ty: TypeDefOrRef) -> Result<TypeDefOrRef> {
        self.import(ty, TypeDefOrRef::from_token)
    }

    pub fn token(&mut self, token: Token) -> Result<Token> {
        if let Some(known) = self.importer.placed(self.input, token) {
            return Ok(known);
        }
        if self.importer.depth == NESTING_LIMIT {
            return Err(ferrule_metadata::Error::new(format!("token {token} is defined in terms of itself")).into());
        }
        self.importer.depth += 1;
        let imported = self.import_new(token);
        self.importer.depth -= 1;
        imported.inspect(|&imported| self.place(token, imported))
    }

    fn import_new(&mut self, token: Token) -> Result<Token> {
        let module = self.module;
        if token.is_user_string() {
            return Ok(self.out.user_string(&module.user_string(token)?));
        }
        Ok(match token.entity().ok_or_else(|| misplaced(token))? {
            Entity::Module(_) => ModuleId::from_index(0).into(),
            Entity::AssemblyRef(id) => self.out.assembly_ref(&module.row(id)?.assembly_name()?).into(),
            Entity::ModuleRef(id) => self.module_ref(module.row(id)?.name()?).into(),
            Entity::TypeDef(id) => self.refer_to_type(module.row(id)?)?,
            Entity::TypeRef(id) => self.type_ref(module.row(id)?)?,
            Entity::TypeSpec(id) => {
                let signature = self.type_sig(module.row(id)?.sig()?)?.encode();
                let signature = self.out.blob(&signature);
                self.out.intern(TypeSpecRow { signature }).into()
            }
            Entity::MethodDef(id) => {
                let method = module.row(id)?;
                let class = self.import(method.declaring_type()?.id(), MemberRefParent::from_token)?;
                self.member_ref(class, method.name()?, MemberSig::Method(method.sig()?))?
            }
            Entity::MemberRef(id) => {
                let member = module.row(id)?;
                let class = match member.class()? {
                    MemberRefParent::ModuleRef(owner) => {
                        let owner = self.program().module_named(self.input, owner)?;
                        self.importer
                            .source(owner, self.out)
                            .import(TypeDefId::from_index(0), MemberRefParent::from_token)
                    }
                    class => self.import(class, MemberRefParent::from_token),
                }?;
                self.member_ref(class, member.name()?, member.sig()?)?
            }
            Entity::MethodSpec(id) => {
                let spec = module.row(id)?;
                let method = self.import(spec.method()?, MethodDefOrRef::from_token)?;
                let arguments = TypeSig::encode_instantiation(&self.type_sigs(spec.arguments()?)?);
                let instantiation = self.out.blob(&arguments);
                self.out.intern(MethodSpecRow { method, instantiation }).into()
            }
            Entity::StandAloneSig(id) => {
                let row = module.row(id)?;
                let signature = match row.signature()? {
                    [LOCALS_SIGNATURE, ..] => {
                        let locals = TypeSig::encode_locals(&self.type_sigs(row.locals()?)?);
                        self.out.blob(&locals)
                    }
                    blob @ [FIELD_SIGNATURE, ..] => self.field_sig(TypeSig::decode_field(blob)?)?,
                    _ => self.method_sig(row.method_sig()?)?,
                };
                self.out.intern(StandAloneSigRow { signature }).into()
            }
            _ => return Err(misplaced(token)),
        })
    }

    fn module_ref(&mut self, name: &str) -> ModuleRefId {
        let name = self.out.string(name);
        self.out.intern(ModuleRefRow { name })
    }

    fn refer_to_type(&mut self, ty: TypeDef) -> Result<Token> {
        let scope = match ty.enclosing_type()? {
            Some(outer) => self.import(outer.id(), ResolutionScope::from_token)?,
            None => self.module_ref(&self.program().0[self.input].file_name).into(),
        };
        Ok(if is_global(ty) { scope.into() } else { self.out.type_ref(scope, ty.namespace()?, ty.name()?).into() })
    }

    fn type_ref(&mut self, reference: TypeRef) -> Result<Token> {
        if let Some(defined) = self.program().definition(self.input, reference.id().into())? {
            return self.importer.source(defined.input, self.out).token(defined.ty.id().into());
        }
        let scope = reference.scope()?.ok_or_else(|| misplaced(reference.id().into()))?;
        let scope = self.import(scope, ResolutionScope::from_token)?;
        Ok(self.out.type_ref(scope, reference.namespace()?, reference.name()?).into())
    }

    fn member_ref(&mut self, class: MemberRefParent, name: &str, signature: MemberSig) -> Result<Token> {
        let signature = match signature {
            MemberSig::Field(ty) => self.field_sig(ty)?,
            MemberSig::Method(method) => self.method_sig(method)?,
        };
        let name = self.out.string(name);
        Ok(self.out.intern(MemberRefRow { class, name, signature }).into())
    }

    pub fn field_sig(&mut self, ty: TypeSig) -> Result<BlobId> {
        let blob = self.type_sig(ty)?.encode_field();
        Ok(self.out.blob(&blob))
    }

    pub fn method_sig(&mut self, mut signature: MethodSig) -> Result<BlobId> {
        self.rewrite(|visit| signature.for_each_token(visit))?;
        Ok(self.out.blob(&signature.encode()))
    }

    fn type_sig(&mut self, mut ty: TypeSig) -> Result<TypeSig> {
        self.rewrite(|visit| ty.for_each_token(visit)).map(|()| ty)
    }

    fn type_sigs(&mut self, types: Vec<TypeSig>) -> Result<Vec<TypeSig>> {
        types.into_iter().map(|ty| self.type_sig(ty)).collect()
    }

    /// Imports each token that `walk` visits, in place.
    fn rewrite(&mut self, walk: impl FnOnce(&mut dyn FnMut(&mut TypeDefOrRef))) -> Result<()> {
        let mut outcome = Ok(());
        walk(&mut |token| {
            if outcome.is_ok() {
                outcome = self.ty(*token).map(|imported| *token = imported);
            }
        });
        outcome
    }

    /// Puts a copy of `attribute` on `parent`, a row of the output.
    pub fn copy_attribute(&mut self, attribute: CustomAttribute, parent: HasCustomAttribute) -> Result<()> {
        let constructor = self.import(attribute.constructor()?, CustomAttributeType::from_token)?;
        let value = self.out.blob(&type_names::attribute_value(self.program(), attribute)?);
        self.out.add(CustomAttributeRow { parent, constructor, value });
        Ok(())
    }
}

fn misplaced(token: Token) -> Error {
    ferrule_metadata::Error::new(format!("token {token} is of the wrong kind for its place")).into()
}
