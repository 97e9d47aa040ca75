//! The grammar's longer actions.

use crate::SyntaxError;
use crate::ast::*;

type Result<T> = std::result::Result<T, SyntaxError>;

/// What the grammar makes of one line.
pub enum Line {
    Statement(Stmt),
    Expression(Expr),
    Case(Vec<CaseClause>),
    Loop(Option<Box<LoopCondition>>),
    Next(Vec<Expr>),
    Catch(Box<Catch>),
    Finally,
    Option(Span, Option<Span>),
    Import(Import),
    Imports(Vec<Import>),
    Inherits(Vec<Type>),
    Implements(Vec<Type>),
    Attributes(Vec<Attribute>),
    Declaration(Box<Declaration>),
}

pub fn expr(start: u32, kind: ExprKind, end: u32) -> Expr {
    Expr { kind, span: Span::new(start, end) }
}

pub fn plain(span: Span) -> Ident {
    Ident { span, type_character: None, escaped: false }
}

pub fn ident(source: &str, span: Span) -> Ident {
    let type_character = match source.as_bytes()[span.end as usize - 1] {
        b']' => return Ident { escaped: true, ..plain(Span::new(span.start + 1, span.end - 1)) },
        b'%' => Primitive::Integer,
        b'&' => Primitive::Long,
        b'@' => Primitive::Decimal,
        b'!' => Primitive::Single,
        b'#' => Primitive::Double,
        b'$' => Primitive::String,
        _ => return plain(span),
    };
    Ident { type_character: Some(type_character), ..plain(Span::new(span.start, span.end - 1)) }
}

fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        Power => 13,
        Multiply | Divide => 11,
        IntegerDivide => 10,
        Mod => 9,
        Add | Subtract => 8,
        Concatenate => 7,
        ShiftLeft | ShiftRight => 6,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | Like | Is | IsNot => 5,
        And | AndAlso => 3,
        Or | OrElse => 2,
        Xor => 1,
    }
}

/// Whether an operator on the right edge of `tree` binds more loosely than `level`.
fn has_looser_operator(tree: &Expr, level: u8) -> bool {
    let (own, operand) = match &tree.kind {
        ExprKind::Binary(op, _, right) => (precedence(*op), right),
        ExprKind::Unary(UnaryOp::Not, operand) => (4, operand),
        ExprKind::Unary(_, operand) => (12, operand),
        _ => return false,
    };
    own < level || has_looser_operator(operand, level)
}

/// Appends `op right` to `left`, below every operator that binds more loosely.
pub fn binary(left: Expr, op: BinaryOp, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    let descend = has_looser_operator(&left, precedence(op));
    let kind = match left.kind {
        ExprKind::Binary(outer, first, last) if descend => {
            ExprKind::Binary(outer, first, Box::new(binary(*last, op, right)))
        }
        ExprKind::Unary(outer, last) if descend => ExprKind::Unary(outer, Box::new(binary(*last, op, right))),
        _ => ExprKind::Binary(op, Box::new(left), Box::new(right)),
    };
    Expr { kind, span }
}

/// Applies a member access or argument list. After `?`, it belongs to the part that may be skipped.
pub fn suffix(target: Expr, end: u32, apply: impl FnOnce(Box<Expr>) -> ExprKind) -> Expr {
    let start = target.span.start;
    match target.kind {
        ExprKind::ConditionalAccess(receiver, access) => {
            expr(start, ExprKind::ConditionalAccess(receiver, Box::new(suffix(*access, end, apply))), end)
        }
        _ => expr(start, apply(Box::new(target)), end),
    }
}

pub fn conditional_access(target: Expr) -> Expr {
    let span = target.span;
    suffix(target, span.end, |receiver| {
        ExprKind::ConditionalAccess(receiver, Box::new(Expr { kind: ExprKind::ConditionalReceiver, span }))
    })
}

/// `()` reads as one omitted argument, but has none.
pub fn arguments(list: Vec<Argument>) -> Box<[Argument]> {
    if matches!(list[..], [Argument { value: None, .. }]) { Box::default() } else { list.into() }
}

pub fn new(ty: Type, arguments: Option<Box<[Argument]>>, initializer: Option<Initializer>) -> ExprKind {
    ExprKind::New(Box::new(New { ty, arguments: arguments.unwrap_or_default(), initializer }))
}

/// Splits `a(1)(,)` into `a` and its argument lists.
fn peel_lists(mut head: Expr) -> (Expr, Vec<Box<[Argument]>>) {
    let mut lists = Vec::new();
    while let ExprKind::Invoke(target, arguments) = head.kind {
        lists.push(arguments);
        head = *target;
    }
    lists.reverse();
    (head, lists)
}

/// The ranks that argument lists stand for, and the bounds in the first of them.
fn array_shape(lists: Vec<Box<[Argument]>>, span: Span) -> Result<(Vec<u32>, Vec<Argument>)> {
    let ranks = lists.iter().map(|list| list.len().max(1) as u32).collect();
    let has_bounds = |list: &[Argument]| list.iter().any(|argument| argument.value.is_some());
    if lists.iter().skip(1).any(|list| has_bounds(list)) {
        return Err(SyntaxError::new("BC32014", span, "only the outermost array can have bounds"));
    }
    let bounds = lists.into_iter().next().filter(|list| has_bounds(list)).unwrap_or_default();
    if bounds.iter().any(|bound| bound.value.is_none()) {
        return Err(SyntaxError::new("BC30306", span, "an array bound is missing"));
    }
    Ok((ranks, bounds.into()))
}

pub fn new_array(header: Expr, elements: Vec<Expr>, end: u32) -> Result<Expr> {
    let span = header.span;
    match peel_lists(header) {
        (Expr { kind: ExprKind::New(new), .. }, mut lists) if new.initializer.is_none() => {
            lists.insert(0, new.arguments);
            let (ranks, bounds) = array_shape(lists, span)?;
            let array = NewArray { element: new.ty, ranks, bounds, elements };
            Ok(expr(span.start, ExprKind::NewArray(Box::new(array)), end))
        }
        _ => Err(SyntaxError::new("BC30205", Span::new(span.end, end), "end of statement expected")),
    }
}

pub fn declarator(name: Ident, nullable: bool, lists: Vec<Box<[Argument]>>) -> Result<Declarator> {
    let (ranks, bounds) = array_shape(lists, name.span)?;
    Ok(Declarator { name, nullable, ranks, bounds })
}

pub fn for_loop(variable: LoopVariable, values: LoopValues) -> StmtKind {
    StmtKind::For(Box::new(For { variable, values, next: None }), Block::new())
}

pub fn loop_variable(variable: Expr, nullable: bool, ty: Type) -> Result<LoopVariable> {
    match peel_lists(variable) {
        (Expr { kind: ExprKind::Name(segment), .. }, lists) => {
            Ok(LoopVariable::Declared(declarator(segment.name, nullable, lists)?, ty))
        }
        (other, _) => Err(SyntaxError::new("BC30203", other.span, "identifier expected")),
    }
}

pub fn as_new(value: Expr) -> Typing {
    let ty = match &value.kind {
        ExprKind::New(new) => Some(new.ty.clone()),
        _ => None,
    };
    Typing { ty, value: Some(value), as_new: true }
}

/// Gives each bare name the `As` clause of the next name that has one.
pub fn group_variables(list: Vec<(Declarator, Box<Typing>)>) -> Vec<Variables> {
    let mut groups: Vec<Variables> = Vec::with_capacity(list.len());
    for (name, typing) in list {
        match groups.last_mut() {
            Some(open) if open.typing.ty.is_none() && open.typing.value.is_none() => {
                open.names.push(name);
                open.typing = *typing;
            }
            _ => groups.push(Variables { names: vec![name], typing: *typing }),
        }
    }
    groups
}

pub fn add_modifier(mut list: Modifiers, modifier: Modifier, span: Span) -> Result<Modifiers> {
    if list.has(modifier) {
        return Err(SyntaxError::new("BC30178", span, format!("'{modifier:?}' is written twice")));
    }
    list.0.push((modifier, span));
    Ok(list)
}

pub fn type_declaration(
    kind: BlockKind,
    name: Ident,
    type_parameters: Vec<TypeParameter>,
    underlying: Option<Type>,
) -> DeclarationKind {
    let (inherits, implements, members) = (Vec::from_iter(underlying), Vec::new(), Vec::new());
    DeclarationKind::Type(Box::new(TypeDeclaration { kind, name, type_parameters, inherits, implements, members }))
}

pub fn method(kind: MethodKind, name: Ident, signature: Signature) -> Box<Method> {
    let (type_parameters, implements, handles) = Default::default();
    Box::new(Method { kind, name, type_parameters, signature, implements, handles, external: None, body: None })
}

pub fn truth_operator(source: &str, name: Ident) -> Result<Operator> {
    match &*name.span.text(source).to_ascii_lowercase() {
        "istrue" => Ok(Operator::IsTrue),
        "isfalse" => Ok(Operator::IsFalse),
        _ => Err(SyntaxError::new("BC33000", name.span, "this is not an operator that can be declared")),
    }
}

pub fn out_variance(source: &str, word: Ident) -> Result<Variance> {
    let is_out = word.span.text(source).eq_ignore_ascii_case("Out");
    is_out.then_some(Variance::Out).ok_or_else(|| SyntaxError::new("BC32100", word.span, "',' or ')' expected"))
}
