//! A module's types, their members, and their IL.

use anyhow::Result;
use ferrule_il::Listing;
use ferrule_metadata::{MethodDef, Module, Token, TypeAttributes, TypeDef, TypeDefId};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::sources::Sources;

/// With `sources`, each method also gets its code.
pub fn describe_all(module: &Module, with_members: bool, sources: Option<&Sources>) -> Result<Vec<Value>> {
    let listing = &ferrule_il::disassemble(module)?;
    let is_shown = |ty: &TypeDef| ty.id().index() > 0 || !ty.methods().is_empty() || !ty.fields().is_empty();
    let types: Vec<_> = module.rows::<TypeDefId>().filter(is_shown).collect();
    let describe = |ty: TypeDef| {
        let mut description = describe(ty, listing)?;
        if with_members {
            add_members(ty, listing, sources, &mut description)?;
        }
        Ok(description)
    };
    types.into_par_iter().map(describe).collect()
}

fn describe(ty: TypeDef, listing: &Listing) -> Result<Value> {
    let base = ty.extends()?;
    let kind = match base.map(|base| ty.module().type_name(base)).transpose()? {
        _ if ty.flags().contains(TypeAttributes::INTERFACE) => "interface",
        Some(("System", "Enum")) => "enum",
        Some(("System", "ValueType")) if ty.flags().contains(TypeAttributes::SEALED) => "struct",
        Some(("System", "MulticastDelegate")) => "delegate",
        _ => "class",
    };
    let visibility = match ty.flags().visibility() {
        TypeAttributes::PUBLIC | TypeAttributes::NESTED_PUBLIC => "public",
        TypeAttributes::NESTED_PRIVATE => "private",
        TypeAttributes::NESTED_FAMILY | TypeAttributes::NESTED_FAM_OR_ASSEM => "protected",
        _ => "internal",
    };
    let interfaces = ty.interfaces().map(|row| listing.reference(row.interface()?.token()));
    Ok(json!({
        "name": ty.full_name("+")?,
        "namespace": Some(ty.nesting()?[0].namespace()?).filter(|namespace| !namespace.is_empty()),
        "kind": format!("{visibility} {kind}"),
        "module": ty.module().name()?,
        "base": base.map(|base| listing.reference(base.token())).transpose()?,
        "interfaces": interfaces.collect::<Result<Vec<_>, _>>()?,
    }))
}

fn add_members(ty: TypeDef, listing: &Listing, sources: Option<&Sources>, description: &mut Value) -> Result<()> {
    let member = |token: Token| Ok(json!({ "name": listing.summary(token)? }));
    let method = |method: MethodDef| {
        let mut described: Value = member(method.id().token())?;
        if let Some(sources) = sources.filter(|_| method.rva() != 0) {
            described["code"] = json!(code(method, listing, sources));
        }
        Ok(described)
    };
    description["fields"] = ty.fields().map(|row| member(row.id().token())).collect::<Result<_>>()?;
    description["properties"] = ty.properties().map(|row| member(row.id().token())).collect::<Result<_>>()?;
    description["events"] = ty.events().map(|row| member(row.id().token())).collect::<Result<_>>()?;
    description["methods"] = ty.methods().map(method).collect::<Result<_>>()?;
    Ok(())
}

/// Rows of a place, its source, and its IL.
fn code(method: MethodDef, listing: &Listing, sources: &Sources) -> Vec<[String; 3]> {
    let body = listing.body(method).unwrap_or_else(|error| format!("// {error}"));
    let mut statements = sources.statements(method.id()).into_iter().peekable();
    let mut rows = vec![<[String; 3]>::default()];
    for line in body.lines() {
        let label = line.trim_start().strip_prefix("IL_").and_then(|rest| rest.split_once(':'));
        let offset = label.and_then(|(digits, _)| u32::from_str_radix(digits, 16).ok());
        while let Some(statement) = statements.next_if(|statement| Some(statement.offset) <= offset) {
            rows.push([statement.place, statement.text, String::new()]);
        }
        rows.last_mut().into_iter().for_each(|[.., il]| il.extend([line, "\n"]));
    }
    rows
}
