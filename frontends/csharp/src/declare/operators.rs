//! The names and permitted signatures of user-defined operators.

use ferrule_core::*;
use ferrule_csharp_syntax::ast::Ident;

use crate::resolve::Resolver;

/// Checks an operator of `owner`, and returns its name in metadata.
pub fn check(resolver: &mut Resolver, owner: Type, symbol: Ident, params: &[Param], result: Type) -> &'static str {
    let (name, arity) = match symbol.text {
        "+" if params.len() == 1 => ("op_UnaryPlus", 1),
        "-" if params.len() == 1 => ("op_UnaryNegation", 1),
        "!" => ("op_LogicalNot", 1),
        "~" => ("op_OnesComplement", 1),
        "++" => ("op_Increment", 1),
        "--" => ("op_Decrement", 1),
        "true" => ("op_True", 1),
        "false" => ("op_False", 1),
        "implicit" => ("op_Implicit", 1),
        "explicit" => ("op_Explicit", 1),
        other => (crate::bind::binary_operator_name(other), 2),
    };
    let c = resolver.c;
    let is_own = |ty| c.strip_nullable(ty) == owner || ty == owner;
    let (code, problem) = match (symbol.text, params) {
        _ if result == Type::ERROR || params.iter().any(|param| param.ty == Type::ERROR) => return name,
        _ if params.len() != arity && arity == 1 => (1535, "takes one parameter"),
        _ if params.len() != arity => (1534, "takes two parameters"),
        _ if params.iter().any(|param| param.ref_kind.is_ref()) => (631, "cannot have ref or out parameters"),
        _ if params.iter().any(|param| param.is_params) => (1670, "cannot have a parameter array"),
        _ if result == Type::VOID => (590, "cannot return void"),
        ("implicit" | "explicit", [from]) => match (is_own(from.ty), is_own(result)) {
            (true, true) if from.ty == result || !c.is_nullable(owner) => (555, "cannot convert a type to itself"),
            (true, true) => return name,
            (false, false) => (556, "must convert to or from the enclosing type"),
            (from_own, _) => match if from_own { result } else { from.ty } {
                other if c.is_interface(other) => (552, "cannot convert to or from an interface"),
                other if c.base_chain(owner).any(|base| base == other) => {
                    (553, "cannot convert to or from a base type")
                }
                other if !c.is_type_param(other) && c.base_chain(other).any(|base| base == owner) => {
                    (554, "cannot convert to or from a derived type")
                }
                _ => return name,
            },
        },
        ("++" | "--", [operand]) if !is_own(operand.ty) => (559, "must take the containing type"),
        ("++" | "--", [operand]) if !c.base_chain(result).any(|base| base == operand.ty) && !is_own(result) => {
            (448, "must return the parameter's type or one derived from it")
        }
        (_, [operand]) if !is_own(operand.ty) => (562, "must take the containing type"),
        ("true" | "false", _) if result != Type::BOOL => (215, "must return bool"),
        ("<<" | ">>", [left, right]) if !is_own(left.ty) || c.strip_nullable(right.ty) != Type::I32 => {
            (564, "must take the containing type and an int")
        }
        (_, [left, right]) if !is_own(left.ty) && !is_own(right.ty) => {
            (563, "must have a parameter of the containing type")
        }
        _ => return name,
    };
    error!(resolver, code, symbol.span, "The user-defined operator '{}' {problem}", symbol.text);
    name
}
