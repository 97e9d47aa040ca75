//! Methods, constructors and operators, with their signatures.

use ferrule_basic_syntax::ast::{self, BinaryOp, BlockKind, DeclarationKind, Modifier, Operator};
use ferrule_core::*;

use super::{BodyKind, ConstantValue, Declarer, Handler, Header, types};
use crate::CASE;

impl Declarer<'_> {
    pub(super) fn method(&mut self, mut header: Header, mut syntax: ast::Method) {
        let (c, span) = (self.c, self.binder.at(syntax.name.span));
        self.check_clauses(&header, &syntax);
        let generic_params = self.method_type_parameters(&syntax.type_parameters);
        let (block, kind, name) = self.identity(&mut header, &syntax);
        let attributes = take_attributes(&mut syntax.signature.parameters);
        let return_attributes = std::mem::take(&mut syntax.signature.return_attributes);
        let (params, ret) = self.signature(syntax.signature, block != BlockKind::Sub, Some(syntax.name));
        let definition = MethodDef::new(name, self.def, header.access, header.flags, span);
        let definition = MethodDef { kind, generic_params, params, ret, ..definition };
        self.check_parameter_names(&definition, block);
        let is_native = syntax.body.as_ref().is_some_and(|body| body.statements.is_empty())
            && header.attributes.iter().any(|attribute| self.is_external_marker(attribute));
        let method = match syntax.body.filter(|_| !is_native) {
            Some(body) => {
                self.method_with_body(definition, body, block, name, header.modifiers.has(Modifier::Iterator))
            }
            None => self.add_method(definition),
        };
        self.binder.method_generics = Vec::new();
        self.attach(AttributeOwner::Method(method), header.attributes);
        self.attach(AttributeOwner::Return(method), return_attributes);
        self.attach_to_parameters(method, &attributes);
        self.implements(MemberId::Method(method), syntax.implements);
        let scope = self.binder.scope;
        self.out.externals.extend(syntax.external.map(|external| (method, scope, external)));
        let handlers = syntax.handles.into_iter().map(|syntax| Handler { scope, method, syntax, variable: None });
        self.construction.handlers.extend(handlers.filter(|_| !header.flags.contains(MemberFlags::OMITTED)));
        if let ast::MethodKind::Operator(operator) = syntax.kind {
            self.check_operator(operator, &c[method], &header.modifiers);
        }
    }

    fn check_clauses(&mut self, header: &Header, syntax: &ast::Method) {
        let (is_partial, handles) = (header.modifiers.has(Modifier::Partial), !syntax.handles.is_empty());
        let (number, message) = match syntax.kind {
            ast::MethodKind::Sub if syntax.name.type_character.is_some() => {
                (30303, "a 'Sub' cannot have a type character")
            }
            ast::MethodKind::Function if is_partial => (31437, "only a 'Sub' can be partial"),
            _ if is_partial && header.access != Access::Private => (31432, "a partial method must be 'Private'"),
            _ if is_partial && syntax.body.as_ref().is_some_and(|body| !body.statements.is_empty()) => {
                (31435, "a partial method must have an empty body")
            }
            _ if self.kind() == TypeDefKind::Interface && (handles || !syntax.implements.is_empty()) => {
                (30270, "a method of an interface cannot have 'Handles' or 'Implements'")
            }
            _ if handles && !syntax.type_parameters.is_empty() => (32080, "a generic method cannot handle events"),
            _ => return,
        };
        self.error(number, syntax.name.span, message);
    }

    /// The keyword that ends a method, its kind and its name in metadata.
    fn identity(&mut self, header: &mut Header, syntax: &ast::Method) -> (BlockKind, MethodKind, Name) {
        if syntax.external.is_some() {
            header.flags |= MemberFlags::STATIC;
        }
        match syntax.kind {
            ast::MethodKind::Sub => (BlockKind::Sub, MethodKind::Ordinary, self.spelling(header, syntax.name)),
            ast::MethodKind::Function => {
                (BlockKind::Function, MethodKind::Ordinary, self.spelling(header, syntax.name))
            }
            ast::MethodKind::Operator(operator) => {
                let is_unary = syntax.signature.parameters.len() == 1;
                let name = match operator {
                    Operator::Conversion if header.modifiers.has(Modifier::Widening) => "op_Implicit",
                    Operator::Conversion => "op_Explicit",
                    Operator::Not => "op_OnesComplement",
                    Operator::IsTrue => "op_True",
                    Operator::IsFalse => "op_False",
                    Operator::Binary(BinaryOp::Add) if is_unary => "op_UnaryPlus",
                    Operator::Binary(BinaryOp::Subtract) if is_unary => "op_UnaryNegation",
                    Operator::Binary(op) => operator_name(op),
                };
                (BlockKind::Operator, MethodKind::Operator, self.c.name(name))
            }
            ast::MethodKind::Constructor => {
                let (is_shared, has_parameters) = (header.flags.is_static(), !syntax.signature.parameters.is_empty());
                let mistake = match self.kind() {
                    TypeDefKind::Interface => Some((30363, "an interface cannot have a constructor")),
                    _ if is_shared && has_parameters => Some((30479, "a shared constructor cannot have parameters")),
                    TypeDefKind::Struct if !is_shared && !has_parameters => {
                        Some((30629, "the constructor of a structure must have parameters"))
                    }
                    _ => None,
                };
                mistake.inspect(|&(number, message)| self.error(number, syntax.name.span, message));
                header.access = if is_shared { Access::Private } else { header.access };
                (
                    BlockKind::Sub,
                    MethodKind::Constructor,
                    if is_shared { Name::TYPE_INITIALIZER } else { Name::CONSTRUCTOR },
                )
            }
        }
    }

    /// Whether an attribute says that the method's empty body is supplied from elsewhere.
    fn is_external_marker(&self, attribute: &ast::Attribute) -> bool {
        let name = attribute.name.segments.last().map_or("", |last| self.binder.text(last.name));
        name.eq_ignore_ascii_case("DllImport") || name.eq_ignore_ascii_case("DllImportAttribute")
    }

    pub(super) fn method_with_body(
        &mut self,
        definition: MethodDef,
        body: ast::Body,
        block: BlockKind,
        name: Name,
        is_iterator: bool,
    ) -> MethodId {
        let implementation = Implementation::Source(self.out.bodies.len() as u32);
        let method = self.add_method(MethodDef { implementation, ..definition });
        self.static_locals(method, &body.statements);
        self.pending_body(BodyKind::Written { body, block, name, is_iterator });
        method
    }

    fn method_type_parameters(&mut self, syntax: &[ast::TypeParameter]) -> Vec<GenericParamId> {
        let (c, file) = (self.c, self.binder.file);
        let declare = |(index, parameter)| c.add_generic_param(types::generic_param(c, file, parameter, index, true));
        let params: Vec<_> = syntax.iter().enumerate().map(declare).collect();
        self.binder.method_generics = params.clone();
        params.iter().zip(syntax).for_each(|(&param, syntax)| self.constraints(param, syntax));
        self.check_type_parameter_names(&params);
        params
    }

    /// Binds parameters and a return type, for which the type character of `name` may stand.
    pub(super) fn signature(
        &mut self,
        syntax: ast::Signature,
        returns: bool,
        name: Option<ast::Ident>,
    ) -> (Vec<Param>, Param) {
        let name = name.unwrap_or(self.ty.parts[0].syntax.name);
        let ty = match (&syntax.return_type, returns) {
            (written, true) => self.binder.named_type(name, written.as_ref(), 30210),
            (Some(written), false) => {
                self.error(30205, written.span, "a 'Sub' has no return type");
                Type::VOID
            }
            (None, false) => Type::VOID,
        };
        (self.parameters(syntax.parameters), Param::returning(ty))
    }

    pub(super) fn parameters(&mut self, syntax: Vec<ast::Parameter>) -> Vec<Param> {
        let mut params: Vec<Param> = Vec::with_capacity(syntax.len());
        for parameter in syntax {
            let param = self.parameter(parameter);
            let mistake = match params.last() {
                Some(last) if last.is_params => Some((30192, "'ParamArray' must be the last parameter")),
                Some(last) if last.default.is_some() && param.is_params => {
                    Some((30046, "'Optional' and 'ParamArray' parameters cannot be combined"))
                }
                Some(last) if last.default.is_some() && param.default.is_none() => {
                    Some((30202, "a parameter that follows an optional one must be optional"))
                }
                _ if params.iter().any(|other| other.name.matches(param.name, CASE)) => {
                    Some((30237, "another parameter has this name"))
                }
                _ => None,
            };
            mistake.inspect(|&(number, message)| self.binder.error(number, param.span, message));
            params.push(param);
        }
        params
    }

    fn parameter(&mut self, syntax: ast::Parameter) -> Param {
        use Modifier::{ByRef, ByVal, Optional, ParamArray};
        let (c, span, has) =
            (self.c, self.binder.at(syntax.declarator.name.span), |modifier| syntax.modifiers.has(modifier));
        self.binder.check_modifiers(
            &syntax.modifiers,
            &[&[ByVal, ByRef, Optional, ParamArray]],
            30181,
            "on a parameter",
        );
        let ty = self.binder.declared_type(&syntax.declarator, syntax.ty.as_ref(), 30211);
        let mistake = match c.kind(ty) {
            _ if !syntax.declarator.bounds.is_empty() => Some((30638, "the type of a parameter cannot have bounds")),
            _ if has(Optional) && syntax.default.is_none() => {
                Some((30812, "an optional parameter needs a default value"))
            }
            _ if !has(Optional) && syntax.default.is_some() => {
                Some((32024, "only an optional parameter has a default value"))
            }
            _ if !has(ParamArray) => None,
            _ if has(ByRef) => Some((30667, "'ParamArray' cannot be 'ByRef'")),
            TypeKind::Array(_, 1) | TypeKind::Error => None,
            TypeKind::Array(..) => Some((30051, "'ParamArray' needs an array of one dimension")),
            _ => Some((30050, "'ParamArray' needs an array")),
        };
        mistake.inspect(|&(number, message)| self.binder.error(number, span, message));
        Param {
            ref_kind: if has(ByRef) { RefKind::Ref } else { RefKind::Value },
            is_params: has(ParamArray) && mistake.is_none(),
            default: syntax.default.map(|value| self.pending_constant(ConstantValue::Written(value, ty), span)),
            span,
            ..Param::new(self.binder.name(syntax.declarator.name), ty)
        }
    }

    fn check_parameter_names(&mut self, method: &MethodDef, block: BlockKind) {
        for param in &method.params {
            if block == BlockKind::Function && param.name.matches(method.name, CASE) {
                self.binder.error(30530, param.span, "a parameter cannot have the name of its function");
            } else if method.generic_params.iter().any(|&generic| self.c[generic].name.matches(param.name, CASE)) {
                self.binder.error(32089, param.span, "a type parameter has this name");
            }
        }
    }

    pub(super) fn attach_to_parameters(&mut self, method: MethodId, attributes: &[Vec<ast::Attribute>]) {
        for (index, attributes) in attributes.iter().enumerate() {
            self.attach(AttributeOwner::Param(method, index as u16), attributes.clone());
        }
    }

    fn check_operator(&mut self, operator: Operator, method: &MethodDef, modifiers: &ast::Modifiers) {
        let own = self.c.self_type(self.def);
        let is_own = |param: &Param| self.c.strip_nullable(param.ty) == own || param.ty == Type::ERROR;
        let (counts, wrong_count) = match operator {
            Operator::Binary(BinaryOp::Add | BinaryOp::Subtract) => (1..=2, 33016),
            Operator::Binary(_) => (2..=2, 33015),
            _ => (1..=1, 33014),
        };
        let is_conversion = operator == Operator::Conversion;
        let has_direction = modifiers.has(Modifier::Widening) || modifiers.has(Modifier::Narrowing);
        let (number, message) = match (operator, &method.params[..]) {
            _ if self.ty.block == BlockKind::Module => (33018, "a module cannot declare operators"),
            _ if self.ty.block == BlockKind::Interface => (30603, "an interface cannot declare operators"),
            (Operator::Binary(BinaryOp::AndAlso | BinaryOp::OrElse), _) => (33002, "this operator cannot be declared"),
            _ if !method.flags.is_static() => (33012, "an operator must be 'Shared'"),
            _ if is_conversion && !has_direction => (33017, "a conversion must be 'Widening' or 'Narrowing'"),
            _ if !is_conversion && has_direction => (33019, "only a conversion can be 'Widening' or 'Narrowing'"),
            (_, params) if !counts.contains(&params.len()) => {
                (wrong_count, "the operator has the wrong number of parameters")
            }
            (_, params) if params.iter().any(|param| param.ref_kind.is_ref()) => {
                (30651, "an operand cannot be 'ByRef'")
            }
            (_, params) if params.iter().any(|param| param.default.is_some()) => {
                (33010, "an operand cannot be optional")
            }
            (_, params) if params.iter().any(|param| param.is_params) => (33009, "an operand cannot be a 'ParamArray'"),
            (Operator::Conversion, [from]) => match self.conversion_mistake(from.ty, method.ret.ty) {
                Some(mistake) => mistake,
                None if is_own(from) || is_own(&method.ret) => return,
                None => (33022, "a conversion must be to or from the type that declares it"),
            },
            (_, [operand]) if !is_own(operand) => (33020, "the operand must have the type that declares the operator"),
            (_, params) if !params.iter().any(is_own) => {
                (33021, "an operand must have the type that declares the operator")
            }
            (Operator::IsTrue | Operator::IsFalse, _) if method.ret.ty != Type::BOOL => {
                (33023, "this operator must return 'Boolean'")
            }
            (Operator::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), [_, count])
                if self.c.strip_nullable(count.ty) != Type::I32 =>
            {
                (33041, "the second operand of a shift must be an 'Integer'")
            }
            _ => return,
        };
        self.binder.error(number, method.span, message);
    }

    fn conversion_mistake(&self, from: Type, to: Type) -> Option<(u32, &'static str)> {
        let c = self.c;
        let derives = |ty, base| c.base_chain(ty).any(|ancestor| ancestor == base);
        let own_is_source = c.strip_nullable(from) == c.self_type(self.def);
        Some(match () {
            _ if from == Type::OBJECT => (33032, "a conversion cannot be from 'Object'"),
            _ if to == Type::OBJECT => (33028, "a conversion cannot be to 'Object'"),
            _ if c.is_interface(from) => (33029, "a conversion cannot be from an interface"),
            _ if c.is_interface(to) => (33025, "a conversion cannot be to an interface"),
            _ if from == to => (33024, "a conversion cannot be from a type to itself"),
            _ if derives(from, to) => {
                (if own_is_source { 33026 } else { 33031 }, "a conversion cannot be to a base type")
            }
            _ if derives(to, from) => {
                (if own_is_source { 33027 } else { 33030 }, "a conversion cannot be to a derived type")
            }
            _ => return None,
        })
    }

    /// Removes each `Partial Sub` that has an implementation. One that has none is omitted, as are its calls.
    pub(super) fn drop_implemented_partial_methods(&mut self, parts: &mut [Vec<ast::Declaration>]) {
        if !parts.iter().flatten().any(|declaration| declaration.modifiers.has(Modifier::Partial)) {
            return;
        }
        let mut implemented = rustc_hash::FxHashSet::default();
        for (part, list) in self.ty.parts.iter().zip(&*parts) {
            let whole = list.iter().filter(|member| !member.modifiers.has(Modifier::Partial));
            implemented.extend(whole.filter_map(|member| self.written_signature(part, member)));
        }
        for (part, list) in self.ty.parts.iter().zip(parts) {
            list.retain(|member| {
                !member.modifiers.has(Modifier::Partial)
                    || self.written_signature(part, member).is_none_or(|key| !implemented.contains(&key))
            });
        }
    }

    /// The name, the arity and the parameter types of a method that is not yet declared.
    fn written_signature(&mut self, part: &types::Part, member: &ast::Declaration) -> Option<(Name, usize, Vec<Type>)> {
        let DeclarationKind::Method(method) = &member.kind else { return None };
        self.binder.enter(part.scope);
        let types = self.binder.written_types(&method.signature).into_iter().map(|ty| ty.unwrap_or(Type::OBJECT));
        Some((self.binder.name(method.name).folded(), method.type_parameters.len(), types.collect()))
    }

    pub(super) fn implicit_constructors(&mut self) {
        let c = self.c;
        let declares = |list: &[MemberId], name| list.iter().any(|&member| c.header(member).name == name);
        if self.ty.block == BlockKind::Class && !declares(&self.list, Name::CONSTRUCTOR) {
            let access =
                if c[self.def].flags.contains(TypeFlags::ABSTRACT) { Access::Protected } else { Access::Public };
            self.implicit_constructor(Name::CONSTRUCTOR, access, MemberFlags::empty());
        }
        let has_shared_work = self.construction.initializers.iter().any(|item| c.header(item.target).flags.is_static())
            || self
                .construction
                .handlers
                .iter()
                .any(|item| item.variable.is_none() && c[item.method].flags.is_static());
        if has_shared_work && !declares(&self.list, Name::TYPE_INITIALIZER) {
            self.implicit_constructor(Name::TYPE_INITIALIZER, Access::Private, MemberFlags::STATIC);
        }
    }

    fn implicit_constructor(&mut self, name: Name, access: Access, flags: MemberFlags) {
        let implementation = self.pending_body(BodyKind::ImplicitConstructor);
        self.add_method(MethodDef {
            implementation,
            ..MethodDef::new(name, self.def, access, flags, self.c[self.def].span)
        });
    }
}

/// The attributes of each parameter, or an empty list if none has any.
pub(super) fn take_attributes(parameters: &mut [ast::Parameter]) -> Vec<Vec<ast::Attribute>> {
    let count = parameters.iter().rposition(|parameter| !parameter.attributes.is_empty()).map_or(0, |last| last + 1);
    parameters[..count].iter_mut().map(|parameter| std::mem::take(&mut parameter.attributes)).collect()
}

/// The name of the method that implements a binary operator.
pub fn operator_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Power => "op_Exponent",
        BinaryOp::Multiply => "op_Multiply",
        BinaryOp::Divide => "op_Division",
        BinaryOp::IntegerDivide => "op_IntegerDivision",
        BinaryOp::Mod => "op_Modulus",
        BinaryOp::Add => "op_Addition",
        BinaryOp::Subtract => "op_Subtraction",
        BinaryOp::Concatenate => "op_Concatenate",
        BinaryOp::ShiftLeft => "op_LeftShift",
        BinaryOp::ShiftRight => "op_RightShift",
        BinaryOp::Equal | BinaryOp::Is => "op_Equality",
        BinaryOp::NotEqual | BinaryOp::IsNot => "op_Inequality",
        BinaryOp::Less => "op_LessThan",
        BinaryOp::LessOrEqual => "op_LessThanOrEqual",
        BinaryOp::Greater => "op_GreaterThan",
        BinaryOp::GreaterOrEqual => "op_GreaterThanOrEqual",
        BinaryOp::Like => "op_Like",
        BinaryOp::And | BinaryOp::AndAlso => "op_BitwiseAnd",
        BinaryOp::Or | BinaryOp::OrElse => "op_BitwiseOr",
        BinaryOp::Xor => "op_ExclusiveOr",
    }
}
