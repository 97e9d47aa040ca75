//! Names as a programmer writes them, and what the names that compilers invent stand for.

use ferrule_metadata::{MethodDef, TypeDef};
use ferrule_types::{MethodId, TypeId, TypeKind, TypeSystem};

/// Damaged metadata may nest classes in a circle.
const MAX_NESTING: usize = 64;
/// Type arguments deeper than this are left out.
const MAX_DEPTH: usize = 6;

const KEYWORDS: [(TypeId, &str); 15] = [
    (TypeId::VOID, "void"),
    (TypeId::BOOLEAN, "bool"),
    (TypeId::CHAR, "char"),
    (TypeId::SBYTE, "sbyte"),
    (TypeId::BYTE, "byte"),
    (TypeId::INT16, "short"),
    (TypeId::UINT16, "ushort"),
    (TypeId::INT32, "int"),
    (TypeId::UINT32, "uint"),
    (TypeId::INT64, "long"),
    (TypeId::UINT64, "ulong"),
    (TypeId::SINGLE, "float"),
    (TypeId::DOUBLE, "double"),
    (TypeId::OBJECT, "object"),
    (TypeId::STRING, "string"),
];

/// The type that a keyword of C# names.
pub fn keyword_type(word: &str) -> Option<TypeId> {
    KEYWORDS.iter().find(|keyword| keyword.1 == word).map(|keyword| keyword.0)
}

/// A type as C# writes it, such as `System.Collections.Generic.List<int?>[]`.
pub fn of_type(types: &TypeSystem, ty: TypeId) -> String {
    spell(types, ty, 0)
}

/// The same, but never a keyword.
pub fn class(types: &TypeSystem, ty: TypeId) -> String {
    spell_class(types, ty, 0)
}

fn spell(types: &TypeSystem, ty: TypeId, depth: usize) -> String {
    let inner = |ty| spell(types, ty, depth + 1);
    match (types.kind(ty), types.nullable_value(ty)) {
        _ if depth > MAX_DEPTH => "...".into(),
        (_, Some(value)) => inner(value) + "?",
        (&TypeKind::Vector(element), _) => inner(element) + "[]",
        (&TypeKind::Array { element, rank }, _) => format!("{}[{}]", inner(element), ",".repeat(rank as usize - 1)),
        (&TypeKind::Pointer(target), _) => inner(target) + "*",
        (&TypeKind::ByRef(target), _) => inner(target),
        (TypeKind::FunctionPointer(_) | TypeKind::Parameter { .. }, _) => types.type_name(ty),
        _ => KEYWORDS.iter().find(|it| it.0 == ty).map_or_else(|| spell_class(types, ty, depth), |it| it.1.into()),
    }
}

fn spell_class(types: &TypeSystem, ty: TypeId, depth: usize) -> String {
    let Some(row) = types.type_row(ty) else { return types.type_name(ty) };
    let name = if row.name().is_ok_and(|name| name.contains("AnonymousType")) { "anonymous".into() } else { path(row) };
    with_arguments(types, name, types.type_arguments(ty), depth)
}

fn with_arguments(types: &TypeSystem, name: String, arguments: &[TypeId], depth: usize) -> String {
    let arguments: Vec<_> = arguments.iter().map(|&argument| spell(types, argument, depth + 1)).collect();
    if arguments.is_empty() { name } else { format!("{name}<{}>", arguments.join(", ")) }
}

/// A class's namespace, enclosing classes and name, joined by dots and without arities.
pub fn path(class: TypeDef) -> String {
    let levels = std::iter::successors(Some(class), |class| class.enclosing_type().ok()?).take(MAX_NESTING);
    let parts = levels.flat_map(|class| [class.name().map(without_arity), class.namespace()]).flatten();
    let mut parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    parts.reverse();
    parts.join(".")
}

fn without_arity(name: &str) -> &str {
    name.split('`').next().unwrap_or(name)
}

/// Whether a dotted path ends with another, at a dot.
pub fn ends_with(path: &str, tail: &str, same: fn(&str, &str) -> bool) -> bool {
    let mut parts = path.rsplit('.');
    tail.rsplit('.').all(|wanted| parts.next().is_some_and(|part| same(part, wanted)))
}

/// The class and the name of a method. The body of an iterator or a lambda is named after the method that it is in.
pub fn method(types: &TypeSystem, method: MethodId) -> (String, String) {
    let (owner, name) = (types.method_owner(method), types.method_name(method));
    let origin = state_machine_origin(types.name(owner)).filter(|_| name == "MoveNext");
    let name = origin.unwrap_or(name);
    let shown = match (local_function(name), name.strip_prefix('<').and_then(|rest| rest.split_once(">b__"))) {
        (Some((outer, local)), _) => format!("{outer}.{local}"),
        (_, Some((outer, _))) => format!("{outer}.<lambda>"),
        _ if name.starts_with("_Lambda$") => "<lambda>".into(),
        _ if origin.is_none() && is_frame(types.name(owner)) => return (class(types, owner), name.into()),
        _ => name.into(),
    };
    (class(types, user_class(types, owner)), with_arguments(types, shown, types.method_arguments(method), 0))
}

/// The class that the programmer wrote a method in, given the one that the compiler put it in.
pub fn user_class(types: &TypeSystem, class: TypeId) -> TypeId {
    let outward = |&class: &TypeId| enclosing(types, class).filter(|_| is_frame(types.name(class)));
    std::iter::successors(Some(class), outward).take(MAX_NESTING).last().unwrap_or(class)
}

/// The class that another is nested in, with its share of the type arguments.
pub fn enclosing(types: &TypeSystem, class: TypeId) -> Option<TypeId> {
    let outer = types.enclosing_type(class).ok()??;
    match types.type_arguments(class).get(..types.type_arguments(outer).len()) {
        Some([]) | None => Some(outer),
        Some(arguments) => types.instantiate(outer, arguments).ok(),
    }
}

/// Whether a class holds a method's variables: those that lambdas capture, or that last across a `yield` or `await`.
pub fn is_frame(class: &str) -> bool {
    let is_closure = class.starts_with('<') && (class.contains(">c__") || without_arity(class) == "<>c");
    is_closure || class.starts_with("_Closure$__") || state_machine_origin(class).is_some()
}

/// The method that a state machine's class stands for: `<Items>d__1`, or `VB$StateMachine_1_Items`.
pub fn state_machine_origin(class: &str) -> Option<&str> {
    let class = without_arity(class);
    match class.strip_prefix("VB$StateMachine_") {
        Some(rest) => Some(rest.split_once('_')?.1),
        None => Some(class.strip_prefix('<')?.rsplit_once(">d")?.0),
    }
}

/// The method that a local function is in, and its own name: `<Main>g__Twice|0_1`, or `<Main>g__Twice__0_1`.
fn local_function(method: &str) -> Option<(&str, &str)> {
    let (outer, rest) = method.strip_prefix('<')?.split_once(">g__")?;
    Some((outer, rest.split_once('|').or_else(|| rest.rsplit_once("__"))?.0))
}

/// What a field of a [frame](is_frame) holds.
pub enum Captured<'a> {
    This,
    /// With the number of its scope in the PDB, if it was moved into a state machine.
    Variable(&'a str, Option<usize>),
    Other,
}

/// Reads the names that Roslyn's two compilers and ours give to such fields.
pub fn captured(field: &str) -> Captured<'_> {
    let numbered = |name, number: &str, first: usize| {
        Captured::Variable(name, number.parse::<usize>().ok().and_then(|number| number.checked_sub(first)))
    };
    if matches!(field, "<>4__this" | "<>outer" | "$VB$Me" | "$this") {
        Captured::This
    } else if let Some(name) = field.strip_prefix("$VB$Local_") {
        Captured::Variable(name, None)
    } else if let Some((name, number)) = field.strip_prefix("$VB$ResumableLocal_").and_then(|it| it.rsplit_once('$')) {
        numbered(name, number, 0)
    } else if let Some((name, suffix)) = field.strip_prefix('<').and_then(|rest| rest.rsplit_once('>')) {
        match suffix.strip_prefix("5__") {
            _ if name.is_empty() || suffix.ends_with("_first") => Captured::Other,
            Some(number) => numbered(name, number, 1),
            None => Captured::Variable(name, None),
        }
    } else if is_invented(field) {
        Captured::Other
    } else {
        Captured::Variable(field, None)
    }
}

/// Whether no programmer could have written this name.
pub fn is_invented(name: &str) -> bool {
    name.is_empty() || name.contains(['<', '$'])
}

/// A field as its class's user knows it: the storage of an automatic property has the property's name.
pub fn field(name: &str) -> &str {
    let property = name.strip_prefix('<').and_then(|rest| rest.split_once('>')).map(|parts| parts.0);
    property.or_else(|| name.strip_prefix('$')).filter(|it| !it.is_empty()).unwrap_or(name)
}

/// A method's name, with as much of its class's as the user gave.
pub struct MethodPattern {
    class: String,
    method: String,
}

impl MethodPattern {
    /// Type arguments and a parameter list are allowed, and mean nothing.
    pub fn new(text: &str) -> MethodPattern {
        let mut depth = 0;
        let outside_brackets = |c: &char| {
            depth += i32::from(*c == '<');
            let is_outside = depth == 0;
            depth -= i32::from(*c == '>');
            is_outside
        };
        let text: String = text.split('(').next().unwrap_or_default().trim().chars().filter(outside_brackets).collect();
        let constructor = [".ctor", ".cctor"].into_iter().find_map(|name| Some((text.strip_suffix(name)?, name)));
        let (class, method) = text.rsplit_once("::").or(constructor).or(text.rsplit_once('.')).unwrap_or(("", &text));
        let class = class.split(['.', '+', '/']).map(without_arity).filter(|part| !part.is_empty());
        MethodPattern { class: class.collect::<Vec<_>>().join("."), method: method.into() }
    }

    /// A property's name means its accessors, and `New` or the class's own name its constructors.
    pub fn matches(&self, class: TypeDef, method: MethodDef, same: fn(&str, &str) -> bool) -> bool {
        let name = method.name().unwrap_or_default();
        let aliases = [
            Some(name),
            name.rsplit_once('.').map(|explicit| explicit.1),
            name.strip_prefix("get_").or(name.strip_prefix("set_")),
            local_function(name).map(|names| names.1),
            Some("New").filter(|_| name == ".ctor"),
            class.name().ok().map(without_arity).filter(|_| name == ".ctor"),
        ];
        let written_in = || {
            let outward = |class: &TypeDef<'_>| class.name().is_ok_and(is_frame);
            let owner = if outward(&class) { class.enclosing_type().ok().flatten() } else { None };
            path(owner.unwrap_or(class))
        };
        aliases.into_iter().flatten().any(|alias| same(alias, &self.method))
            && (self.class.is_empty() || ends_with(&written_in(), &self.class, same))
    }
}
