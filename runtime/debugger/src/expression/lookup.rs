//! What names mean. Letter case is ignored where no name matches it, as Visual Basic's users expect.

use ferrule_metadata::{Import, TypeDefId};
use ferrule_types::{Member, MethodId, TypeId};
use ferrule_vm::debug::Value;

use super::Evaluator;
use crate::members::{self, Operand};
use crate::variables::THIS;
use crate::{Fault, Result, names};

type Sameness = fn(&str, &str) -> bool;

const COMPARISONS: [Sameness; 2] = [|one, other| one == other, str::eq_ignore_ascii_case];

/// What an expression stands for.
pub enum Meaning<'a> {
    Operand(Operand<'a>),
    /// Its accessors have not been called yet. An indexer's arguments come with it.
    Property {
        this: Option<Value<'a>>,
        getters: Vec<MethodId>,
        setters: Vec<MethodId>,
        arguments: Vec<Value<'a>>,
    },
    Methods(Option<Value<'a>>, Vec<MethodId>),
    Type(TypeId),
    /// Nothing so far; it may be the start of a namespace.
    Unknown(String),
}

impl<'a> Evaluator<'a, '_> {
    pub(super) fn simple_name(&self, name: &str) -> Result<Meaning<'a>> {
        if name == "$exception" {
            let exception = self.exception.ok_or_else(|| Fault::new("the program is not stopped at an exception"))?;
            return Ok(Meaning::Operand(Operand::Value(exception)));
        }
        for same in COMPARISONS {
            if let Some(meaning) = self.name_in_scope(name, same)? {
                return Ok(meaning);
            }
        }
        Ok(Meaning::Unknown(name.into()))
    }

    fn name_in_scope(&self, name: &str, same: Sameness) -> Result<Option<Meaning<'a>>> {
        let types = self.inspector.types();
        let variable = |name: &str| match self.subject {
            Some(subject) => Ok((name == THIS).then_some(Operand::Value(subject))),
            None => self.variables()?.all.iter().find(|it| same(&it.name, name)).map(|it| it.get()).transpose(),
        };
        let this = variable(THIS)?;
        if let Some(found) = variable(name)?.or(this.filter(|_| same(name, "Me"))) {
            return Ok(Some(Meaning::Operand(found)));
        }
        let this = this.map(|this| this.read(self.inspector)).transpose()?.filter(|it| !matches!(it, Value::Null));
        let own =
            self.subject.map_or_else(|| names::user_class(types, types.method_owner(self.frame.method)), Value::ty);
        // A field of the method's own class hides one of the same name in a class that derives from it.
        let outer = std::iter::successors(names::enclosing(types, own), |&class| names::enclosing(types, class));
        let scopes = [(own, this)].into_iter().chain(this.map(|it| (it.ty(), this))).chain(outer.map(|it| (it, None)));
        let mut scopes = scopes.chain(self.standard_modules().map(|module| (module, None)));
        let member = scopes.find_map(|(class, this)| self.member(class, this, name, same)).transpose()?;
        Ok(member.or_else(|| self.find_type(name, same).map(Meaning::Type)))
    }

    pub(super) fn qualified_name(&self, target: Meaning<'a>, name: &str) -> Result<Meaning<'a>> {
        let types = self.inspector.types();
        let find_type = |path: &str| COMPARISONS.into_iter().find_map(|same| self.find_type(path, same));
        let (class, this) = match target {
            Meaning::Unknown(start) => {
                let path = format!("{start}.{name}");
                return Ok(find_type(&path).map_or(Meaning::Unknown(path), Meaning::Type));
            }
            Meaning::Type(class) => (class, None),
            other => match self.settle(other)?.read(self.inspector)? {
                Value::Null => return Err(Fault::new(format!("the value before '.{name}' is null"))),
                value => (value.ty(), Some(value)),
            },
        };
        let member = COMPARISONS.into_iter().find_map(|same| self.member(class, this, name, same));
        let class = names::class(types, class);
        let nested = || find_type(&format!("{class}.{name}")).map(|nested| Ok(Meaning::Type(nested)));
        member.or_else(nested).unwrap_or_else(|| Err(Fault::new(format!("{class} has no member '{name}'"))))
    }

    /// What brackets after a value stand for: its indexer, or the call of a delegate.
    pub(super) fn default_member(&self, value: Value<'a>) -> Option<Result<Meaning<'a>>> {
        ["Item", "Chars", "Invoke"].iter().find_map(|name| self.member(value.ty(), Some(value), name, COMPARISONS[0]))
    }

    /// A field, property or method of a class or its bases. Private ones count.
    fn member(
        &self,
        class: TypeId,
        this: Option<Value<'a>>,
        name: &str,
        same: Sameness,
    ) -> Option<Result<Meaning<'a>>> {
        let (inspector, types) = (self.inspector, self.inspector.types());
        let methods = |prefix: &str| -> Vec<MethodId> {
            let is_named = |&it: &MethodId| types.method_name(it).strip_prefix(prefix).is_some_and(|it| same(it, name));
            members::lineage(types, class).flat_map(|class| types.methods(class)).filter(is_named).collect()
        };
        let (getters, setters) = (methods("get_"), methods("set_"));
        let is_virtual = getters.iter().any(|&getter| types.is_virtual(getter));
        let mut fields = members::lineage(types, class).flat_map(|class| types.fields(class));
        // The storage of an automatic property is read in its place, which runs no code.
        let field = fields.find(|&field| {
            same(types.field_name(field), name) || (!is_virtual && same(members::field_name(types, field), name))
        });
        let operand = match (field, this) {
            (Some(field), _) if types.is_static_field(field) => members::static_field(inspector, &self.frame, field),
            (Some(field), Some(this)) => inspector.field(this, field).map(Operand::Place),
            (Some(_), None) => Err(Fault::new(format!("'{name}' needs an object"))),
            (None, _) if getters.is_empty() && setters.is_empty() => {
                let overloads = methods("");
                return (!overloads.is_empty()).then_some(Ok(Meaning::Methods(this, overloads)));
            }
            (None, _) => return Some(Ok(Meaning::Property { this, getters, setters, arguments: Vec::new() })),
        };
        Some(operand.map(Meaning::Operand))
    }

    /// The program's classes that the frame can see, each with its dotted path. Those of its own module come first.
    fn classes(&self) -> impl Iterator<Item = (ferrule_types::ModuleId, ferrule_metadata::TypeDef<'_>)> {
        let types = self.inspector.types();
        let own = types.method_row(self.frame.method).map(|row| row.0);
        let domain_of = |module| types.assembly_domain(types.module_assembly(module));
        let mut modules: Vec<_> = self.modules.iter().collect();
        modules.sort_by_key(|module| (Some(module.id) != own, Some(domain_of(module.id)) != own.map(domain_of)));
        modules.into_iter().flat_map(|module| module.metadata.rows::<TypeDefId>().map(|row| (module.id, row)))
    }

    /// Visual Basic's modules, whose members need no qualifier.
    fn standard_modules(&self) -> impl Iterator<Item = TypeId> {
        let types = self.inspector.types();
        let (namespace, attribute) = ("Microsoft.VisualBasic.CompilerServices", "StandardModuleAttribute");
        let sealed = self.classes().filter(|(_, row)| row.flags().contains(ferrule_metadata::TypeAttributes::SEALED));
        let loaded = sealed.filter_map(move |(module, row)| types.type_def(module, row.id()).ok());
        loaded.filter(move |&class| types.has_attribute(Member::Type(class), namespace, attribute))
    }

    /// A type of the program whose path ends so, nearest to the frame first; or else one of the library.
    fn find_type(&self, path: &str, same: Sameness) -> Option<TypeId> {
        let types = self.inspector.types();
        let (namespace, name) = path.rsplit_once('.').unwrap_or(("", path));
        let imports = self.imports();
        let candidates = self.classes().filter(|(_, row)| row.name().is_ok_and(|it| same(it, name)));
        let paths = candidates.map(|(module, row)| (names::path(row), module, row.id()));
        let distance = |found: &str| {
            let start = found[..found.len().saturating_sub(path.len())].trim_end_matches('.');
            imports.iter().position(|import| import == start).unwrap_or(imports.len())
        };
        let nearest = paths.filter(|found| names::ends_with(&found.0, path, same)).min_by_key(|it| distance(&it.0));
        let in_library =
            |import: &String| types.library_type(format!("{import}.{namespace}").trim_matches('.'), name).ok();
        let own = nearest.and_then(|(_, module, row)| types.type_def(module, row).ok());
        own.or_else(|| names::keyword_type(path)).or_else(|| imports.iter().find_map(in_library))
    }

    /// The prefixes that a type's name may go without: the frame's class and what is around it, its imports, and `System`.
    fn imports(&self) -> Vec<String> {
        let types = self.inspector.types();
        let own = types.type_row(types.method_owner(self.frame.method)).map(names::path).unwrap_or_default();
        let around = std::iter::successors(Some(own.as_str()), |path| Some(path.rsplit_once('.')?.0)).chain([""]);
        let imported = types
            .method_row(self.frame.method)
            .and_then(|(module, row)| self.modules.get(module)?.pdb.as_ref()?.local_scopes(row).next()?.imports().ok());
        let namespaces = imported.into_iter().flatten().filter_map(|import| match import {
            Import::Namespace(None, namespace) => Some(namespace),
            _ => None,
        });
        around.map(String::from).chain(namespaces).chain(["System".into()]).collect()
    }
}
