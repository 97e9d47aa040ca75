//! Simple names: "Simple names" in ECMA-334, and `nameof`.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, SimpleName};

use super::operand::{MethodGroup, Operand, Receiver};
use super::scopes::Symbol;
use super::{Binder, This};
use crate::resolve::{Miss, NamespaceOrType};

/// What a simple name was found to be.
pub enum Meaning<'a> {
    Local(Symbol<'a>),
    Members(Vec<Member>, Receiver<'a>),
    Name(NamespaceOrType),
    /// With an inaccessible member, if there is one.
    Nothing(Miss, Option<Member>),
}

impl<'a> Binder<'a> {
    /// `is_invoked` passes over members that cannot be called.
    pub(super) fn simple_name(&mut self, name: &'a SimpleName<'a>, is_invoked: bool) -> Operand<'a> {
        let meaning = self.meaning(name, is_invoked);
        self.use_meaning(name, meaning)
    }

    pub(super) fn meaning(&mut self, name: &'a SimpleName<'a>, is_invoked: bool) -> Meaning<'a> {
        if let Some(symbol) = self.scopes.lookup(name.ident.text)
            && (name.type_arguments.is_empty() || matches!(symbol, Symbol::Function(_)))
        {
            return Meaning::Local(symbol);
        }
        let (c, key) = (self.c, self.c.name(name.ident.text));
        let (mut miss, mut inaccessible) = (Miss::Nothing, None);
        let as_type = |ty| Meaning::Name(NamespaceOrType::Type(ty));
        if let Some(ty) = self.names.type_parameter(&self.names.method_type_params, name, key) {
            return as_type(ty);
        }
        for def in self.names.enclosing_types() {
            if let Some(ty) = self.names.type_parameter(c[def].own_generic_params(), name, key) {
                return as_type(ty);
            }
            let found = self.lookup(c.self_type(def), key, name, None, is_invoked);
            if let Some(ty) = self.nested_type_over(c.self_type(def), &found.members, name, key, is_invoked, &mut miss)
            {
                return as_type(ty);
            }
            if !found.members.is_empty() {
                return Meaning::Members(found.members, Receiver::Implicit(def));
            }
            inaccessible = inaccessible.or(found.inaccessible);
        }
        for scope in self.names.enclosing_scopes() {
            let imported = self.imported_members(scope, name, key, is_invoked);
            match self.names.in_scope(scope, name, key, &mut miss) {
                Some(found) if imported.is_empty() || !is_invoked => return Meaning::Name(found),
                _ if !imported.is_empty() => return Meaning::Members(imported, Receiver::Type),
                _ => {}
            }
        }
        if is_invoked { self.meaning(name, false) } else { Meaning::Nothing(miss, inaccessible) }
    }

    pub(super) fn lookup(
        &self,
        ty: Type,
        key: Name,
        name: &SimpleName,
        through: Option<Type>,
        invoked: bool,
    ) -> Lookup {
        let options = LookupOptions {
            through,
            arity: name.type_arguments.len(),
            invoked,
            ..LookupOptions::new(Case::Sensitive, self.owner())
        };
        let mut found = self.c.lookup_members(ty, key, &options);
        if found.members.is_empty() && matches!(name.ident.text.get(..4), Some("get_" | "set_")) {
            found.members = self.callable_accessors(ty, key, through);
        }
        found
    }

    /// C# has no syntax for a property with parameters other than an indexer, so its accessors are called as methods.
    fn callable_accessors(&self, ty: Type, name: Name, through: Option<Type>) -> Vec<Member> {
        let c = self.c;
        let options = LookupOptions { through, ..LookupOptions::new(Case::Sensitive, self.owner()) };
        let properties = c
            .lookup_members(ty, c.name(&c.text(name)[4..]), &options)
            .members
            .into_iter()
            .filter_map(Member::as_property);
        let accessors = properties
            .filter(|property| !c[property.def].params.is_empty())
            .flat_map(|property| <[_; 2]>::from(c.accessors(property)))
            .flatten();
        let is_wanted = |method: &Method| {
            c[method.def].name == name && c.is_accessible(MemberId::Method(method.def), self.owner(), through)
        };
        accessors.filter(is_wanted).map(Member::Method).collect()
    }

    /// The nested type of that name, unless one of `members` hides it.
    pub(super) fn nested_type_over(
        &mut self,
        ty: Type,
        members: &[Member],
        name: &SimpleName,
        key: Name,
        is_invoked: bool,
        miss: &mut Miss,
    ) -> Option<Type> {
        let c = self.c;
        let hider = members.first().map(|member| member.owner());
        if is_invoked || hider == Some(ty) {
            return None;
        }
        let nested = self.names.nested_type(ty, name, key, miss)?;
        let declaring = c.def_of(nested).and_then(|def| c[def].enclosing());
        let is_hidden = hider
            .and_then(|owner| c.def_of(owner))
            .zip(declaring)
            .is_some_and(|(hider, declaring)| c.derives_from(hider, declaring));
        (!is_hidden).then_some(nested)
    }

    /// What `using static` brings in. Extension methods come only as such.
    fn imported_members(&self, scope: usize, name: &SimpleName, key: Name, is_invoked: bool) -> Vec<Member> {
        let mut members: Vec<Member> = Vec::new();
        for &ty in &self.names.opened(scope).types {
            let earlier = members.len();
            for member in self.lookup(ty, key, name, None, is_invoked).members {
                let is_extension = member.as_method().is_some_and(|method| self.c.is_extension(method.def));
                if self.c.header(member.id()).flags.is_static()
                    && !is_extension
                    && !members[..earlier].contains(&member)
                {
                    members.push(member);
                }
            }
        }
        members
    }

    pub(super) fn use_meaning(&mut self, name: &'a SimpleName<'a>, meaning: Meaning<'a>) -> Operand<'a> {
        let (text, span) = (name.ident.text, self.span(name.ident.span));
        Operand::Value(match meaning {
            Meaning::Name(found) => return Operand::Name(found, span),
            Meaning::Members(members, receiver) => return self.use_members(members, receiver, name),
            Meaning::Local(Symbol::RangeVariable(path)) => return self.expression(path),
            Meaning::Local(Symbol::Function(def)) => {
                self.named_functions.insert(def);
                let (members, type_args) =
                    (vec![Member::Method(Method::new(def, self.owner_type()))], self.names.type_arguments(name));
                return Operand::Methods(Box::new(MethodGroup {
                    receiver: Receiver::Type,
                    name: self.c[def].name,
                    type_args,
                    members,
                    span,
                }));
            }
            Meaning::Local(Symbol::Variable(local, _)) => {
                self.variables.mentioned.extend(self.is_in_nameof.then_some(local));
                self.checked_for_pointers(self.variables.expr(local, span))
            }
            Meaning::Local(Symbol::Constant(constant, ty)) => match self.c.constant(constant) {
                Some(value) => Expr::constant(value.clone(), ty, span),
                None => Expr::error(span),
            },
            Meaning::Local(Symbol::Pending | Symbol::Label(_)) => {
                let members = self.lookup(self.owner_type(), self.c.name(text), name, None, false).members;
                let hides_field = members.iter().any(|member| member.as_field().is_some());
                error!(
                    self,
                    if hides_field { 844 } else { 841 },
                    span,
                    "Cannot use local variable '{text}' before it is declared"
                )
            }
            Meaning::Nothing(_, Some(member)) => self.report_inaccessible(member, None, span),
            Meaning::Nothing(miss, None) => self.report_unknown_name(name, miss),
        })
    }

    fn report_unknown_name(&mut self, name: &'a SimpleName<'a>, miss: Miss) -> Expr {
        let (c, text, span) = (self.c, name.ident.text, self.span(name.ident.span));
        if self.names.report_miss(name, miss) {
            return Expr::error(span);
        }
        if let Some(error) = self.report_special_name(self.owner_type(), c.name(text), span) {
            return error;
        }
        if !name.type_arguments.is_empty() {
            let plain = SimpleName { type_arguments: &[], ..*name };
            let mut others = self
                .names
                .enclosing_types()
                .flat_map(|def| self.lookup(c.self_type(def), c.name(text), &plain, None, false).members);
            if let Some(member) = others.next() {
                drop(others);
                return self.report_wrong_arity(member, span);
            }
        }
        let error = error!(self, 103, span, "The name '{text}' does not exist in the current context");
        self.names.help(|names| {
            let members = names.enclosing_types().flat_map(|def| c.member_names(c.self_type(def)));
            let similar = closest_name(text, self.scopes.names().chain(members));
            similar.map(|name| format!("did you mean `{name}`?")).or_else(|| names.advice_on_type(text))
        });
        error
    }

    /// The type of the value that a name means, if the name also means that type.
    pub(super) fn type_of_same_name(&mut self, name: &SimpleName, meaning: &Meaning) -> Option<Type> {
        let ty = match meaning {
            Meaning::Local(Symbol::Variable(local, _)) => self.variables[*local].ty,
            Meaning::Local(Symbol::Constant(_, ty)) => *ty,
            Meaning::Members(members, _) if members[0].as_method().is_none() => self.c.member_type(members[0]),
            _ => return None,
        };
        // Types nearly always start with a capital and variables with a small letter, which saves the lookup.
        let is_likely = !name.ident.text.starts_with(char::is_lowercase)
            || self.c.def_of(ty).is_some_and(|def| self.c.text(self.c[def].name) == name.ident.text);
        (is_likely && self.names.attempt(|names| names.simple_name(name).ok())?? == NamespaceOrType::Type(ty))
            .then_some(ty)
    }

    pub(super) fn is_undeclared(&mut self, name: &'a SimpleName<'a>) -> bool {
        name.type_arguments.is_empty()
            && matches!(self.capturing(|binder| binder.meaning(name, true)).0, Meaning::Nothing(..))
    }

    pub(super) fn name_of(&mut self, syntax: ast::Expr<'a>, span: Span) -> Expr {
        let (Syntax::Name(ref name) | Syntax::Member(_, &ref name) | Syntax::Aliased(_, &ref name)) = syntax.kind
        else {
            return error!(self, 8081, syntax.span, "Expression does not have a name");
        };
        // Nothing is evaluated, so instance members need no object and locals need not be declared yet.
        let outer = (self.this, self.is_in_nameof);
        (self.this, self.is_in_nameof) = (This::Available, true);
        let (operand, mut diagnostics) = self.capturing(|binder| binder.expression(syntax));
        (self.this, self.is_in_nameof) = outer;
        diagnostics.retain(|diagnostic| !matches!(diagnostic.code.number, 70 | 79 | 120 | 154 | 214 | 271));
        self.names.diagnostics.extend(diagnostics);

        if matches!(operand, Operand::Methods(group) if !group.type_args.is_empty()) {
            return error!(
                self,
                8084, syntax.span, "Type parameters are not allowed on a method group as an argument to 'nameof'"
            );
        }
        Expr::literal(Constant::string(name.ident.text), span)
    }
}
