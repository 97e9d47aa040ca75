//! The first phase: namespaces and types, with partial types merged.

use ferrule_basic_syntax::ast::{self, BlockKind, DeclarationKind, Modifier};
use ferrule_core::*;
use indexmap::IndexMap;

use super::modifiers::written_access;
use crate::CASE;
use crate::program::{File, Program, Role, Scope};

pub struct SourceType {
    pub def: TypeDefId,
    /// The keyword that declares it; `Sub` or `Function` for a delegate.
    pub block: BlockKind,
    pub parts: Vec<Part>,
    /// Of a delegate.
    pub signature: Option<ast::Signature>,
}

/// One declaration of a type.
pub struct Part {
    pub scope: Scope,
    pub attributes: Vec<ast::Attribute>,
    pub modifiers: ast::Modifiers,
    /// Without its nested types.
    pub syntax: ast::TypeDeclaration,
}

impl SourceType {
    pub fn take_members(&mut self) -> Vec<Vec<ast::Declaration>> {
        self.parts.iter_mut().map(|part| std::mem::take(&mut part.syntax.members)).collect()
    }
}

/// A part that is not yet matched with the other parts of its type.
struct Found {
    name: Name,
    part: Part,
    signature: Option<ast::Signature>,
}

/// Declares the types among the top-level declarations of each file.
pub fn types(c: &mut Compilation, program: &Program, files: Vec<Vec<ast::Declaration>>) -> Vec<SourceType> {
    let mut collector = Collector { c, program, types: Vec::new() };
    let mut found = Vec::new();
    for (index, declarations) in files.into_iter().enumerate() {
        let namespace = if program.files[index].role == Role::User { program.root } else { NamespaceId::GLOBAL };
        collector.collect(Scope { file: index as u32, namespace, def: None }, declarations, &mut found);
    }
    collector.declare_all(found);
    collector.types
}

struct Collector<'a, 's> {
    c: &'a mut Compilation<'s>,
    program: &'a Program<'a>,
    types: Vec<SourceType>,
}

impl<'a> Collector<'a, '_> {
    fn file(&self, scope: Scope) -> &'a File<'a> {
        &self.program.files[scope.file as usize]
    }

    /// Moves the types among `declarations` to `found`, and gives back the rest.
    fn collect(
        &mut self,
        scope: Scope,
        declarations: Vec<ast::Declaration>,
        found: &mut Vec<Found>,
    ) -> Vec<ast::Declaration> {
        let file = self.file(scope);
        let mut rest = Vec::with_capacity(declarations.len());
        for declaration in declarations {
            let (syntax, signature) = match declaration.kind {
                DeclarationKind::Namespace(path, members) => {
                    let mut namespace = if path.global { NamespaceId::GLOBAL } else { scope.namespace };
                    for segment in &path.segments {
                        namespace = self.c.declare_namespace(namespace, self.c.name(file.text(segment.name)), CASE);
                    }
                    self.collect(Scope { namespace, ..scope }, members, found);
                    continue;
                }
                DeclarationKind::Type(syntax) => (*syntax, None),
                DeclarationKind::Delegate(method) => {
                    let kind = if method.kind == ast::MethodKind::Sub { BlockKind::Sub } else { BlockKind::Function };
                    (delegate_syntax(kind, method.name, method.type_parameters), Some(method.signature))
                }
                _ => {
                    found.extend(self.event_delegate(scope, &declaration));
                    rest.push(declaration);
                    continue;
                }
            };
            let name = self.c.name(file.text(syntax.name));
            let part = Part { scope, attributes: declaration.attributes, modifiers: declaration.modifiers, syntax };
            found.push(Found { name, part, signature });
        }
        rest
    }

    /// The delegate type that `Event Name(parameters)` implies.
    fn event_delegate(&self, scope: Scope, declaration: &ast::Declaration) -> Option<Found> {
        let DeclarationKind::Event(event) = &declaration.kind else { return None };
        if event.signature.return_type.is_some() || !event.implements.is_empty() {
            return None;
        }
        let mut modifiers = declaration.modifiers.clone();
        modifiers.0.retain(|written| super::modifiers::ACCESS.contains(&written.0));
        let part = Part {
            scope,
            attributes: Vec::new(),
            modifiers,
            syntax: delegate_syntax(BlockKind::Sub, event.name, Vec::new()),
        };
        let name = self.c.name(&format!("{}EventHandler", self.file(scope).text(event.name)));
        Some(Found { name, part, signature: Some(event.signature.clone()) })
    }

    fn declare_all(&mut self, found: Vec<Found>) {
        let mut groups: IndexMap<_, Vec<Found>, rustc_hash::FxBuildHasher> = IndexMap::default();
        for item in found {
            let (scope, syntax) = (item.part.scope, &item.part.syntax);
            groups.entry((scope.namespace, item.name.folded(), syntax.type_parameters.len())).or_default().push(item);
        }
        for mut group in groups.into_values() {
            // What the user declares or references under the same name replaces a type of the embedded runtime.
            if self.file(group[group.len() - 1].part.scope).role == Role::Runtime && self.is_replaced(&group) {
                group.pop();
            }
            let is_partial = group.iter().any(|item| item.part.modifiers.has(Modifier::Partial));
            if is_partial && group.iter().all(|item| item.part.syntax.kind == group[0].part.syntax.kind) {
                self.declare(group);
            } else {
                group.into_iter().for_each(|item| self.declare(vec![item]));
            }
        }
    }

    fn is_replaced(&self, group: &[Found]) -> bool {
        let referenced = self.c.types_named(Container::Namespace(group[0].part.scope.namespace), group[0].name, CASE);
        group.len() > 1 || referenced.iter().any(|&def| self.c[def].access == Access::Public)
    }

    fn declare(&mut self, mut group: Vec<Found>) {
        let (name, signature) = (group[0].name, group[0].signature.take());
        let mut parts: Vec<Part> = group.into_iter().map(|item| item.part).collect();
        let definition = self.definition(name, &parts);
        let def = self.c.declare_type(definition);
        let mut nested = Vec::new();
        for part in &mut parts {
            part.scope.def = Some(def);
            part.syntax.members = self.collect(part.scope, std::mem::take(&mut part.syntax.members), &mut nested);
        }
        self.types.push(SourceType { def, block: parts[0].syntax.kind, parts, signature });
        self.declare_all(nested);
    }

    fn definition(&self, name: Name, parts: &[Part]) -> TypeDef {
        let Part { scope, syntax, .. } = &parts[0];
        let file = self.file(*scope);
        let mut generic_params = scope.def.map_or(Vec::new(), |outer| self.c[outer].generic_params.clone());
        for parameter in &syntax.type_parameters {
            let param = generic_param(self.c, file, parameter, generic_params.len(), false);
            generic_params.push(self.c.add_generic_param(param));
        }
        let default_access = if scope.def.is_some() { Access::Public } else { Access::Internal };
        TypeDef {
            name,
            container: scope.def.map_or(Container::Namespace(scope.namespace), Container::Type),
            kind: match syntax.kind {
                BlockKind::Class | BlockKind::Module => TypeDefKind::Class,
                BlockKind::Structure => TypeDefKind::Struct,
                BlockKind::Interface => TypeDefKind::Interface,
                BlockKind::Enum => TypeDefKind::Enum,
                _ => TypeDefKind::Delegate,
            },
            access: parts.iter().find_map(|part| written_access(&part.modifiers)).unwrap_or(default_access),
            flags: type_flags(parts, file.role),
            generic_params,
            arity: syntax.type_parameters.len() as u16,
            span: file.span(syntax.name.span),
            origin: Origin::Source { language: self.program.language, key: self.types.len() as u32 },
        }
    }
}

fn type_flags(parts: &[Part], role: Role) -> TypeFlags {
    let has = |modifier| parts.iter().any(|part| part.modifiers.has(modifier));
    let block = parts[0].syntax.kind;
    // A written shared constructor, or a shared handler to hook up, must run at a precise time.
    let runs_precisely = parts.iter().flat_map(|part| &part.syntax.members).any(|member| {
        matches!(&member.kind, DeclarationKind::Method(method)
            if (method.kind == ast::MethodKind::Constructor || !method.handles.is_empty())
                && (block == BlockKind::Module || member.modifiers.has(Modifier::Shared)))
    });
    let has_state = matches!(block, BlockKind::Class | BlockKind::Module | BlockKind::Structure);
    let mut flags = TypeFlags::empty();
    flags.set(TypeFlags::ABSTRACT, has(Modifier::MustInherit));
    flags.set(TypeFlags::SEALED, has(Modifier::NotInheritable) || block == BlockKind::Module);
    flags.set(TypeFlags::MODULE, block == BlockKind::Module);
    flags.set(TypeFlags::BEFORE_FIELD_INIT, has_state && !runs_precisely);
    flags.set(TypeFlags::ON_DEMAND, role == Role::Runtime);
    flags
}

fn delegate_syntax(
    kind: BlockKind,
    name: ast::Ident,
    type_parameters: Vec<ast::TypeParameter>,
) -> ast::TypeDeclaration {
    ast::TypeDeclaration {
        kind,
        name,
        type_parameters,
        inherits: Vec::new(),
        implements: Vec::new(),
        members: Vec::new(),
    }
}

pub fn generic_param(
    c: &Compilation,
    file: &File,
    syntax: &ast::TypeParameter,
    index: usize,
    of_method: bool,
) -> GenericParam {
    let variance = match syntax.variance {
        None => Variance::Invariant,
        Some(ast::Variance::In) => Variance::Contravariant,
        Some(ast::Variance::Out) => Variance::Covariant,
    };
    let (name, span) = (c.name(file.text(syntax.name)), file.span(syntax.name.span));
    GenericParam { name, index: index as u16, of_method, variance, span }
}
