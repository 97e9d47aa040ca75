//! What the grammar's actions call to make nodes.

use crate::ast::*;
use crate::token::{Kind, Token};
use crate::{Problem, grammar, literal};
use bumpalo_herd::Herd;
use lalrpop_util::ParseError;
use std::cell::{Cell, RefCell};

const MAX_NAMESPACE_PARTS: usize = 200;

/// Where the grammar could not go on: the index of a token, and the names of the terminals that could stand there.
pub struct Stop {
    pub index: usize,
    pub expected: Vec<String>,
}

/// Parses marked tokens. A tree comes with the faults found in making it, such as bad literals.
pub fn run_grammar<'a>(
    source: &'a str,
    tokens: &[Token],
    arena: &'a Herd,
) -> Result<(CompilationUnit<'a>, Vec<Problem>), Stop> {
    let builder = Builder { source, arena: arena.get(), problems: RefCell::default(), next_generated: Cell::new(0) };
    let located = (0u32..).zip(tokens).map(|(index, &token)| Ok((index, token, index)));
    match grammar::UnitParser::new().parse(&builder, located) {
        Ok(unit) => Ok((unit, builder.problems.into_inner())),
        Err(ParseError::UnrecognizedToken { token, expected }) => Err(Stop { index: token.0 as usize, expected }),
        Err(ParseError::UnrecognizedEof { expected, .. }) => Err(Stop { index: tokens.len(), expected }),
        Err(ParseError::InvalidToken { location } | ParseError::ExtraToken { token: (location, ..) }) => {
            Err(Stop { index: location as usize, expected: Vec::new() })
        }
    }
}

/// Something written directly in a file or namespace.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Using(Span, Using<'a>),
    Attributes(&'a [Attribute<'a>]),
    Type(Modifiers, &'a TypeDeclaration<'a>),
    Namespace(&'a [Ident<'a>], NamespaceBody<'a>),
}

/// A type argument or a type parameter, in the name of a member.
#[derive(Clone, Copy)]
pub struct NamePart<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub variance: Variance,
    pub ty: Type<'a>,
}

/// What stands between the dots in the name of a member.
#[derive(Clone, Copy)]
pub struct NameSegment<'a> {
    pub ident: Ident<'a>,
    pub parts: &'a [NamePart<'a>],
}

pub struct Builder<'a> {
    source: &'a str,
    arena: bumpalo_herd::Member<'a>,
    problems: RefCell<Vec<Problem>>,
    next_generated: Cell<u32>,
}

impl<'a> Builder<'a> {
    pub fn alloc<T: Copy>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn list<T: Copy>(&self, items: &[T]) -> &'a [T] {
        if items.is_empty() { &[] } else { self.arena.alloc_slice_copy(items) }
    }

    pub fn error(&self, code: u16, span: Span, message: impl Into<String>) {
        self.problems.borrow_mut().push(Problem::error(code, span, message));
    }

    pub fn text(&self, token: Token) -> &'a str {
        token.span.text(self.source)
    }

    pub fn ident(&self, token: Token) -> Ident<'a> {
        let text = self.text(token);
        let text = text.strip_prefix('@').unwrap_or(text);
        let is_plain = text.bytes().all(|byte| byte != b'\\' && byte.is_ascii());
        Ident { text: if is_plain { text } else { self.arena.alloc_str(&literal::identifier(text)) }, span: token.span }
    }

    /// A name that no source can spell.
    pub fn transparent_identifier(&self, span: Span) -> Ident<'a> {
        let number = self.next_generated.replace(self.next_generated.get() + 1);
        Ident { text: self.arena.alloc_str(&format!("<>h__TransparentIdentifier{number}")), span }
    }

    pub fn node(&self, span: Span, kind: ExprKind<'a>) -> Expr<'a> {
        self.alloc(Node { kind, span })
    }

    pub fn simple_name(&self, ident: Ident<'a>, type_arguments: &[Type<'a>]) -> SimpleName<'a> {
        SimpleName { ident, type_arguments: self.list(type_arguments) }
    }

    pub fn unbound_name(&self, ident: Ident<'a>, arity: usize) -> SimpleName<'a> {
        self.simple_name(ident, &vec![self.node(ident.span, ExprKind::Omitted); arity])
    }

    pub fn name(&self, name: SimpleName<'a>) -> Expr<'a> {
        self.node(name.ident.span, ExprKind::Name(name))
    }

    pub fn aliased(&self, alias: Ident<'a>, name: SimpleName<'a>) -> Expr<'a> {
        self.node(alias.span.to(name.ident.span), ExprKind::Aliased(alias, self.alloc(name)))
    }

    pub fn member(&self, left: Expr<'a>, name: SimpleName<'a>) -> Expr<'a> {
        self.node(left.span.to(name.ident.span), ExprKind::Member(left, self.alloc(name)))
    }

    /// `this`, `base` or a predefined type.
    pub fn keyword(&self, token: Token) -> Expr<'a> {
        let kind = match token.kind {
            Kind::Predefined(ty) => ExprKind::Predefined(ty),
            Kind::Base => ExprKind::Base,
            _ => ExprKind::This,
        };
        self.node(token.span, kind)
    }

    /// `typeof`, `sizeof`, `default`, `checked` or `unchecked`, with its operand.
    pub fn keyword_call(&self, keyword: Token, operand: Expr<'a>, end: Token) -> Expr<'a> {
        let kind = match keyword.kind {
            Kind::Typeof => ExprKind::TypeOf(operand),
            Kind::Sizeof => ExprKind::SizeOf(operand),
            Kind::Checked(is_checked) => ExprKind::Checked(is_checked, operand),
            _ => ExprKind::Default(operand),
        };
        self.node(keyword.span.to(end.span), kind)
    }

    pub fn suffixed(&self, ty: Type<'a>, suffix: Token) -> Type<'a> {
        let is_pointer = matches!(suffix.kind, Kind::Star | Kind::PointerMark);
        self.node(
            ty.span.to(suffix.span),
            if is_pointer { ExprKind::PointerType(ty) } else { ExprKind::NullableType(ty) },
        )
    }

    /// The first rank written is that of the outermost array.
    pub fn array_type(&self, element: Type<'a>, ranks: &[(u32, Span)]) -> Type<'a> {
        let span = ranks.last().map_or(element.span, |last| element.span.to(last.1));
        ranks.iter().rev().fold(element, |inner, &(rank, _)| self.node(span, ExprKind::ArrayType(inner, rank)))
    }

    pub fn literal(&self, token: Token) -> Expr<'a> {
        let text = self.text(token);
        let value = match token.kind {
            Kind::Integer => literal::integer(text),
            Kind::Real => literal::real(text),
            Kind::Character => literal::character(text),
            Kind::String => literal::string(text).map(|units| Literal::String(self.list(&units))),
            Kind::Bool(value) => Ok(Literal::Bool(value)),
            _ => Ok(Literal::Null),
        };
        self.node(token.span, ExprKind::Literal(self.reported(value, token).unwrap_or(Literal::Null)))
    }

    pub fn interpolated_text(&self, token: Token) -> &'a [u16] {
        let is_verbatim = matches!(token.kind, Kind::Text(true) | Kind::Format(true));
        self.list(&self.reported(literal::characters(self.text(token), is_verbatim), token).unwrap_or_default())
    }

    fn reported<T>(&self, result: Result<T, literal::Fault>, token: Token) -> Option<T> {
        result.map_err(|(code, message)| self.error(code, token.span, message)).ok()
    }

    pub fn call(&self, callee: Expr<'a>, (arguments, end): (&'a [Argument<'a>], Span)) -> Expr<'a> {
        self.node(callee.span.to(end), ExprKind::Call(callee, arguments))
    }

    pub fn index(&self, receiver: Expr<'a>, (arguments, end): (&'a [Argument<'a>], Span)) -> Expr<'a> {
        if let ExprKind::NewArray { initializer: None, .. } = receiver.kind {
            self.error(178, end, "Invalid rank specifier: expected ',' or ']'");
        }
        self.node(receiver.span.to(end), ExprKind::Index(receiver, arguments))
    }

    pub fn postfix(&self, operand: Expr<'a>, operator: Token) -> Expr<'a> {
        let kind = ExprKind::Increment { operand, is_decrement: self.text(operator) == "--", is_postfix: true };
        self.node(operand.span.to(operator.span), kind)
    }

    pub fn prefix(&self, operator: Token, operand: Expr<'a>) -> Expr<'a> {
        let kind = match operator.kind {
            Kind::Plus => ExprKind::Unary(UnaryOp::Plus, operand),
            Kind::Minus => ExprKind::Unary(UnaryOp::Minus, operand),
            Kind::Bang => ExprKind::Unary(UnaryOp::Not, operand),
            Kind::Tilde => ExprKind::Unary(UnaryOp::Complement, operand),
            Kind::Ampersand => ExprKind::AddressOf(operand),
            Kind::Star => ExprKind::Dereference(operand),
            Kind::Throw => ExprKind::Throw(operand),
            Kind::Ref => ExprKind::Ref(operand),
            _ => ExprKind::Increment { operand, is_decrement: self.text(operator) == "--", is_postfix: false },
        };
        self.node(operator.span.to(operand.span), kind)
    }

    pub fn binary(&self, left: Expr<'a>, operator: BinaryOp, right: Expr<'a>) -> Expr<'a> {
        self.node(left.span.to(right.span), ExprKind::Binary(operator, left, right))
    }

    /// Nests a run of left-associative operators.
    pub fn by_precedence(&self, first: Expr<'a>, mut run: &[(BinaryOp, Expr<'a>)]) -> Expr<'a> {
        self.climb(first, &mut run, 0)
    }

    fn climb(&self, mut left: Expr<'a>, run: &mut &[(BinaryOp, Expr<'a>)], lowest: u8) -> Expr<'a> {
        while let [(operator, operand), ref rest @ ..] = **run
            && precedence(operator) >= lowest
        {
            *run = rest;
            left = self.binary(left, operator, self.climb(operand, run, precedence(operator) + 1));
        }
        left
    }

    pub fn assign(&self, target: Expr<'a>, value: Expr<'a>) -> Expr<'a> {
        self.node(target.span.to(value.span), ExprKind::Assign(target, value))
    }

    pub fn compound_assign(&self, target: Expr<'a>, operator: Token, value: Expr<'a>) -> Expr<'a> {
        let Kind::CompoundAssign(operator) = operator.kind else { return self.assign(target, value) };
        self.node(target.span.to(value.span), ExprKind::CompoundAssign(operator, target, value))
    }

    pub fn new_with_initializer(&self, start: Token, ty: Type<'a>, initializer: Expr<'a>) -> Expr<'a> {
        let kind = match ty.kind {
            ExprKind::ArrayType(..) => ExprKind::NewArray { ty, sizes: &[], initializer: Some(initializer) },
            _ => ExprKind::New { ty, arguments: &[], initializer: Some(initializer) },
        };
        self.node(start.span.to(initializer.span), kind)
    }

    pub fn new_array(
        &self,
        span: Span,
        element: Type<'a>,
        sizes: &[Expr<'a>],
        mut ranks: Vec<(u32, Span)>,
        initializer: Option<Expr<'a>>,
    ) -> Expr<'a> {
        if let ExprKind::ArrayType(..) = element.kind {
            self.error(1586, element.span, "Array creation must have array size or array initializer");
        }
        ranks.insert(0, (sizes.len() as u32, span));
        self.node(
            span,
            ExprKind::NewArray { ty: self.array_type(element, &ranks), sizes: self.list(sizes), initializer },
        )
    }

    pub fn lambda(&self, start: Span, parameters: Option<&'a [Parameter<'a>]>, body: Body<'a>) -> Expr<'a> {
        let end = match body {
            Body::Block(block) => block.span,
            Body::Expression(value) => value.span,
        };
        self.node(start.to(end), ExprKind::Lambda(self.alloc(Lambda { parameters, body, is_query: false })))
    }

    pub fn modify_parameter(&self, modifier: Token, parameter: Parameter<'a>) -> Parameter<'a> {
        if parameter.passing != Passing::Value || parameter.is_params || parameter.is_this {
            self.error(8328, modifier.span, "A parameter can have only one of 'ref', 'out', 'params' and 'this'");
        }
        match modifier.kind {
            Kind::Ref => Parameter { passing: Passing::Ref, ..parameter },
            Kind::Out => Parameter { passing: Passing::Out, ..parameter },
            Kind::Params => Parameter { is_params: true, ..parameter },
            _ => Parameter { is_this: true, ..parameter },
        }
    }

    pub fn statement(&self, span: Span, kind: StmtKind<'a>) -> Stmt<'a> {
        self.alloc(Statement { kind, span })
    }

    pub fn spanning(&self, first: Token, last: Token, kind: StmtKind<'a>) -> Stmt<'a> {
        self.statement(first.span.to(last.span), kind)
    }

    /// A statement that ends in the embedded statement `last`.
    pub fn heading(&self, first: Token, last: Stmt<'a>, kind: StmtKind<'a>) -> Stmt<'a> {
        self.statement(first.span.to(last.span), kind)
    }

    pub fn block(&self, span: Span, items: &[Stmt<'a>]) -> Stmt<'a> {
        if let Some(Statement { kind: StmtKind::Label(_), .. }) = items.last() {
            self.error(1525, Span { start: span.end - 1, ..span }, "Invalid expression term '}'");
        }
        self.statement(span, StmtKind::Block(self.list(items)))
    }

    pub fn variables(&self, is_ref: bool, ty: Type<'a>, declarators: &'a [Declarator<'a>]) -> Stmt<'a> {
        let end = declarators.last().map_or(ty.span, |last| last.value.map_or(last.name.span, |value| value.span));
        self.statement(ty.span.to(end), StmtKind::Variables { is_ref, ty, declarators })
    }

    pub fn try_statement(
        &self,
        start: Token,
        body: Stmt<'a>,
        catches: &[Catch<'a>],
        finally: Option<Stmt<'a>>,
    ) -> Stmt<'a> {
        let last = finally.or(catches.last().map(|catch| catch.body));
        if last.is_none() {
            self.error(1524, Span { start: body.span.end - 1, ..body.span }, "Expected catch or finally");
        }
        self.heading(start, last.unwrap_or(body), StmtKind::Try { body, catches: self.list(catches), finally })
    }

    pub fn local_function(&self, modifiers: Modifiers, returns: Type<'a>, function: &Method<'a>) -> Stmt<'a> {
        let kind = MemberKind::Method(self.alloc(Method { returns: Some(returns), ..*function }));
        let member = self.alloc(Member { attributes: &[], modifiers, kind });
        self.statement(function.name.ident.span, StmtKind::LocalFunction(member))
    }

    pub fn add_modifier(&self, modifiers: Modifiers, token: Token) -> Modifiers {
        let text = self.text(token);
        let mut all = Modifiers::all().iter_names();
        let added = all.find(|(name, _)| name.eq_ignore_ascii_case(text)).map_or(Modifiers::empty(), |(_, flag)| flag);
        if modifiers.intersects(added) {
            self.error(1004, token.span, format!("Duplicate '{text}' modifier"));
        }
        modifiers | added
    }

    pub fn interface_segment(&self, segment: NameSegment<'a>) -> SimpleName<'a> {
        self.simple_name(segment.ident, &segment.parts.iter().map(|part| part.ty).collect::<Vec<_>>())
    }

    pub fn member_name(&self, interface: Option<Type<'a>>, last: NameSegment<'a>) -> MemberName<'a> {
        let parameter = |&NamePart { attributes, variance, ty }| match ty.kind {
            ExprKind::Name(SimpleName { ident: name, type_arguments: [] }) => {
                Some(TypeParameter { attributes, variance, name })
            }
            _ => {
                self.error(81, ty.span, "Type parameter declaration must be an identifier not a type");
                None
            }
        };
        let parameters: Vec<_> = last.parts.iter().filter_map(parameter).collect();
        MemberName { interface, ident: last.ident, type_parameters: self.list(&parameters) }
    }

    pub fn operator(
        &self,
        symbol: Token,
        returns: Type<'a>,
        parameters: &'a [Parameter<'a>],
        body: Option<Body<'a>>,
    ) -> &'a Method<'a> {
        let name = plain_name(self.ident(symbol));
        self.alloc(Method { returns: Some(returns), ..method(MethodKind::Operator, name, parameters, body) })
    }

    pub fn getter(&self, value: Expr<'a>) -> &'a [Accessor<'a>] {
        let name = Ident { text: "get", span: value.span };
        self.list(&[Accessor {
            attributes: &[],
            modifiers: Modifiers::empty(),
            name,
            body: Some(Body::Expression(value)),
        }])
    }

    pub fn property(
        &self,
        ty: Type<'a>,
        name: MemberName<'a>,
        parameters: Option<&'a [Parameter<'a>]>,
        (accessors, initializer): (&'a [Accessor<'a>], Option<Expr<'a>>),
    ) -> &'a Property<'a> {
        if !name.type_parameters.is_empty() {
            self.error(7002, name.ident.span, "Unexpected use of a generic name");
        }
        self.alloc(Property { ty, name, parameters, accessors, initializer })
    }

    pub fn compilation_unit(&self, items: &[Item<'a>]) -> CompilationUnit<'a> {
        let first_member = items.iter().position(|item| match item {
            Item::Using(..) => false,
            Item::Attributes(section) => !section.iter().all(is_global),
            Item::Type(..) | Item::Namespace(..) => true,
        });
        let (heading, members) = items.split_at(first_member.unwrap_or(items.len()));
        let (mut attributes, mut rest) = (Vec::new(), Vec::new());
        for &item in heading {
            match item {
                Item::Attributes(section) => attributes.extend_from_slice(section),
                Item::Using(span, _) if !attributes.is_empty() => self.misplaced_using(span),
                _ => rest.push(item),
            }
        }
        rest.extend_from_slice(members);
        CompilationUnit { attributes: self.list(&attributes), body: self.namespace_body(&rest) }
    }

    pub fn namespace_body(&self, items: &[Item<'a>]) -> NamespaceBody<'a> {
        let (mut usings, mut members, mut pending) = (Vec::new(), Vec::new(), Vec::new());
        for &item in items {
            match item {
                Item::Using(span, _) if !members.is_empty() || !pending.is_empty() => self.misplaced_using(span),
                Item::Using(_, using) => usings.push(using),
                Item::Attributes([first, ..]) if is_global(first) => {
                    let message = "Assembly and module attributes must precede all other elements defined in a file \
                                   except using clauses and extern alias declarations";
                    self.error(1730, first.name.span, message);
                }
                Item::Attributes(section) => pending.extend_from_slice(section),
                Item::Type(modifiers, declaration) => {
                    let attributes = self.list(&std::mem::take(&mut pending));
                    let member = Member { attributes, modifiers, kind: MemberKind::Type(declaration) };
                    members.push(NamespaceMember::Type(self.alloc(member)));
                }
                Item::Namespace(name, _) if name.len() > MAX_NAMESPACE_PARTS => {
                    self.error(
                        8078,
                        name[0].span,
                        format!("A namespace's name has more than {MAX_NAMESPACE_PARTS} parts"),
                    );
                }
                Item::Namespace(name, body) => {
                    if let Some(stray) = std::mem::take(&mut pending).first() {
                        self.error(
                            1671,
                            stray.name.span,
                            "A namespace declaration cannot have modifiers or attributes",
                        );
                    }
                    members.push(NamespaceMember::Namespace(name, body));
                }
            }
        }
        if let Some(stray) = pending.first() {
            self.error(1022, stray.name.span, "Type or namespace definition, or end-of-file expected");
        }
        NamespaceBody { usings: self.list(&usings), members: self.list(&members) }
    }

    fn misplaced_using(&self, span: Span) {
        let message =
            "A using clause must precede all other elements defined in the namespace except extern alias declarations";
        self.error(1529, span, message);
    }
}

pub fn untyped_parameter<'a>(name: Ident<'a>) -> Parameter<'a> {
    let passing = Passing::Value;
    Parameter { attributes: &[], passing, is_params: false, is_this: false, ty: None, name, default: None }
}

pub fn plain_name<'a>(ident: Ident<'a>) -> MemberName<'a> {
    MemberName { interface: None, ident, type_parameters: &[] }
}

pub fn method<'a>(
    kind: MethodKind<'a>,
    name: MemberName<'a>,
    parameters: &'a [Parameter<'a>],
    body: Option<Body<'a>>,
) -> Method<'a> {
    Method { kind, returns: None, name, parameters, constraints: &[], body }
}

fn precedence(operator: BinaryOp) -> u8 {
    use BinaryOp::*;
    match operator {
        OrElse => 0,
        AndAlso => 1,
        Or => 2,
        Xor => 3,
        And => 4,
        Equal | NotEqual => 5,
        Less | LessOrEqual | Greater | GreaterOrEqual => 6,
        ShiftLeft | ShiftRight => 7,
        Add | Subtract => 8,
        Multiply | Divide | Remainder => 9,
    }
}

fn is_global(attribute: &Attribute<'_>) -> bool {
    attribute.target.is_some_and(|target| matches!(target.text, "assembly" | "module"))
}
