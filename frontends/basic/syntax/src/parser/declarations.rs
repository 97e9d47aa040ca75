//! The blocks outside methods: the file, namespaces, types, properties and events.

use super::{Bodies, Context, Parser};
use crate::ast::*;
use crate::build::Line;
use crate::token::Token;

/// What stands between the first and last lines of a block of declarations.
#[derive(Default)]
struct Contents {
    file: File,
    inherits: Vec<Type>,
    implements: Vec<Type>,
}

impl Parser<'_> {
    pub fn file(&mut self, bodies: Bodies) -> File {
        self.bodies = bodies;
        self.contents().file
    }

    /// Parses declarations up to the `End` of an open block.
    fn contents(&mut self) -> Contents {
        let mut contents = Contents::default();
        loop {
            self.skip_separators();
            match self.peek() {
                Token::EndOfFile => return contents,
                Token::EndBlock(kind) if self.open.contains(&kind) => return contents,
                Token::EndBlock(kind) => self.stray(kind),
                _ if self.is_in_accessor_list() && !self.starts_accessor() => return contents,
                _ => self.declaration(&mut contents),
            }
            self.expect_separator();
        }
    }

    fn is_in_accessor_list(&self) -> bool {
        matches!(self.open.last(), Some(BlockKind::Property | BlockKind::Event))
    }

    fn starts_accessor(&self) -> bool {
        use BlockKind::*;
        matches!(
            self.rest_of_statement().find_map(Token::block),
            Some(Get | Set | AddHandler | RemoveHandler | RaiseEvent)
        )
    }

    fn declaration(&mut self, contents: &mut Contents) {
        let start = self.at(0).span;
        if self.starts_executable_statement() {
            self.error("BC30689", start, "this statement cannot stand outside a method");
            return self.skip_statement();
        }
        let opened = self.opened_block();
        let has = |modifier| self.rest_of_statement().any(|token| token == Token::Modifier(modifier));
        let (is_iterator, is_custom, is_abstract) =
            (has(Modifier::Iterator), has(Modifier::Custom), has(Modifier::MustOverride));
        let in_enum = self.open.last() == Some(&BlockKind::Enum);
        let mut declaration = match self.line(&[if in_enum { Token::StartEnumMember } else { Token::StartDeclaration }])
        {
            Some(Line::Declaration(declaration)) => Some(*declaration),
            Some(directive) => return self.directive(directive, start, contents),
            None => None,
        };
        let has_body = match opened {
            _ if in_enum => false,
            Some(BlockKind::Sub | BlockKind::Function) => {
                !is_abstract && self.open.last() != Some(&BlockKind::Interface)
            }
            Some(BlockKind::Event) => is_custom,
            Some(BlockKind::Property) => {
                self.skip_separators();
                self.starts_accessor() || self.peek() == Token::EndBlock(BlockKind::Property)
            }
            other => other.is_some(),
        };
        if let Some(kind) = opened.filter(|_| has_body) {
            let iterator = is_iterator || kind == BlockKind::Get && self.context.iterator;
            let outer = std::mem::replace(&mut self.context, Context { inline_lambda: false, iterator });
            let opener = declaration.as_ref().map_or(start, |declaration| declaration.span);
            self.fill_declaration(kind, opener, declaration.as_mut().map(|declaration| &mut declaration.kind));
            self.context = outer;
        }
        if let Some(declaration) = declaration {
            self.check_place(&declaration);
            contents.file.members.push(declaration);
        }
    }

    fn starts_executable_statement(&self) -> bool {
        use Token::*;
        match self.peek() {
            AddHandler | RemoveHandler | RaiseEvent => !self.is_in_accessor_list(),
            first => matches!(
                first,
                If | For | Next | Do | Loop | While | Select | Try | Return | Throw | Call | With | Using
            ),
        }
    }

    /// The kind of declaration that starts here, judged without the grammar so that a bad first line keeps its body.
    fn opened_block(&self) -> Option<BlockKind> {
        let mut in_attribute = false;
        let mut tokens = self.rest_of_statement().skip_while(|&token| {
            let skipped = in_attribute || matches!(token, Token::Less | Token::Modifier(_) | Token::Async);
            in_attribute = token == Token::Less || in_attribute && token != Token::Greater;
            skipped
        });
        tokens.next()?.block()
    }

    fn fill_declaration(&mut self, kind: BlockKind, opener: Span, declaration: Option<&mut DeclarationKind>) {
        use BlockKind::*;
        if matches!(kind, Namespace | Module | Class | Structure | Interface | Enum | Property | Event) {
            let Contents { file: File { members, .. }, inherits, implements } = self.inside(kind, Self::contents);
            self.end(kind, opener);
            match declaration {
                Some(DeclarationKind::Namespace(_, slot)) => *slot = members,
                Some(DeclarationKind::Property(property)) => property.accessors = Some(members),
                Some(DeclarationKind::Event(event)) => event.accessors = members,
                Some(DeclarationKind::Type(ty)) => {
                    ty.inherits.extend(inherits);
                    (ty.implements, ty.members) = (implements, members);
                }
                _ => {}
            }
        } else {
            let start = self.at(0).span.start;
            while self.bodies == Bodies::Skipped && ![Token::EndBlock(kind), Token::EndOfFile].contains(&self.peek()) {
                self.position += 1;
            }
            let body = Body { statements: self.inside(kind, Self::statements), start, end: self.end(kind, opener) };
            match declaration {
                Some(DeclarationKind::Method(method)) => method.body = Some(body),
                Some(DeclarationKind::Accessor(accessor)) => accessor.body = body,
                _ => {}
            }
        }
    }

    fn check_place(&mut self, declaration: &Declaration) {
        let in_namespace = matches!(self.open.last(), None | Some(BlockKind::Namespace));
        let (code, message) = match &declaration.kind {
            DeclarationKind::Fields(_) if declaration.modifiers.0.is_empty() => ("BC30188", "declaration expected"),
            DeclarationKind::Accessor(_) if !self.is_in_accessor_list() => ("BC30188", "declaration expected"),
            DeclarationKind::Namespace(..) if !in_namespace => ("BC30618", "a namespace cannot be declared in a type"),
            DeclarationKind::Type(ty) if ty.kind == BlockKind::Module && !in_namespace => {
                ("BC30617", "a module cannot be declared in a type")
            }
            DeclarationKind::Namespace(..) | DeclarationKind::Type(_) | DeclarationKind::Delegate(_) => return,
            _ if in_namespace => ("BC30001", "this must be declared in a type, not in a namespace"),
            _ => return,
        };
        self.error(code, declaration.span, message);
    }

    /// Records a line that declares nothing, if it stands where it may.
    fn directive(&mut self, line: Line, span: Span, contents: &mut Contents) {
        let file = &mut contents.file;
        let at_top = self.open.is_empty() && file.members.is_empty();
        let in_type = !matches!(self.open.last(), None | Some(BlockKind::Namespace));
        match line {
            Line::Option(name, value) if at_top && file.imports.is_empty() => {
                self.option(name, value, &mut file.options)
            }
            Line::Option(..) => self.error("BC30627", span, "'Option' must come before imports and declarations"),
            Line::Imports(imports) if at_top => file.imports.extend(imports),
            Line::Imports(_) => self.error("BC30465", span, "'Imports' must come before all declarations"),
            Line::Attributes(attributes) if at_top => file.attributes.extend(attributes),
            Line::Attributes(_) => self.error("BC30637", span, "these attributes must come before all declarations"),
            Line::Inherits(types) if in_type && file.members.is_empty() => contents.inherits.extend(types),
            Line::Inherits(_) => self.error("BC30683", span, "'Inherits' must come first in a type"),
            Line::Implements(types) if in_type && file.members.is_empty() => contents.implements.extend(types),
            _ => self.error("BC31053", span, "'Implements' must come before the members of a type"),
        }
    }

    fn option(&mut self, name: Span, value: Option<Span>, options: &mut Options) {
        let (slot, yes, no, code) = match &*name.text(self.source).to_lowercase() {
            "strict" => (&mut options.strict, "On", "Off", "BC30620"),
            "explicit" => (&mut options.explicit, "On", "Off", "BC30640"),
            "infer" => (&mut options.infer, "On", "Off", "BC30620"),
            "compare" => (&mut options.compare_text, "Text", "Binary", "BC30207"),
            _ => return self.error("BC30206", name, "'Compare', 'Explicit', 'Infer' or 'Strict' expected"),
        };
        let value = value.map_or("On", |value| value.text(self.source));
        if !value.eq_ignore_ascii_case(yes) && !value.eq_ignore_ascii_case(no) {
            self.error(code, name, format!("this option must be followed by '{yes}' or '{no}'"));
        } else if slot.replace(value.eq_ignore_ascii_case(yes)).is_some() {
            self.error("BC30225", name, "this option is already set in this file");
        }
    }
}
