//! Evaluating expressions in a frame of the stopped program.

mod lookup;
mod operators;
mod syntax;

use std::cell::OnceCell;

use ferrule_types::{MethodId, TypeId, TypeKind};
use ferrule_vm::debug::{Inspector, Instance, StackFrame, Value};

pub use syntax::parse;

use crate::display::Style;
use crate::members::Operand;
use crate::symbols::Modules;
use crate::variables::{self, Variables};
use crate::{Fault, Result, names};
use lookup::Meaning;
use syntax::{Expression, Operator};

/// A place from which names are looked up.
pub struct Evaluator<'a, 'm> {
    pub inspector: &'a Inspector<'a>,
    modules: &'m Modules,
    frame: StackFrame<'a>,
    /// What `$exception` stands for.
    exception: Option<Value<'a>>,
    /// The value whose members are in scope, in place of the frame's variables.
    subject: Option<Value<'a>>,
    variables: OnceCell<Variables<'a>>,
}

impl<'a, 'm> Evaluator<'a, 'm> {
    pub fn in_frame(
        inspector: &'a Inspector<'a>,
        modules: &'m Modules,
        frame: StackFrame<'a>,
        exception: Option<Value<'a>>,
    ) -> Self {
        Evaluator { inspector, modules, frame, exception, subject: None, variables: OnceCell::new() }
    }

    /// Sees what a method of the value would.
    pub fn within(&self, subject: Value<'a>) -> Self {
        Evaluator { subject: Some(subject), ..Evaluator::in_frame(self.inspector, self.modules, self.frame, None) }
    }

    pub fn variables(&self) -> Result<&Variables<'a>> {
        match self.variables.get() {
            Some(variables) => Ok(variables),
            None => {
                Variables::of(self.inspector, self.modules, &self.frame).map(|it| self.variables.get_or_init(|| it))
            }
        }
    }

    pub fn evaluate(&self, text: &str) -> Result<Operand<'a>> {
        self.operand(&parse(text)?)
    }

    /// Evaluates a condition.
    pub fn test(&self, text: &str) -> Result<bool> {
        operators::truth(self.value(&parse(text)?)?)
    }

    /// Stores the value of an expression in a variable, field, element or property, and gives what that then holds.
    pub fn assign(&self, target: &str, value: &str) -> Result<Operand<'a>> {
        let target = parse(target)?;
        self.change(|| self.meaning(&target), value)
    }

    /// The same for an item of an array or a list, given its subscript, such as `[2]`.
    pub fn assign_item(&self, row: Value<'a>, subscript: &str, value: &str) -> Result<Operand<'a>> {
        let types = self.inspector.types();
        if !types.is_assignable(row.ty(), types.library_type("System.Collections", "IList")?)? {
            return Err(Fault::new("the items of this collection have no indices"));
        }
        let Expression::Apply(_, indices) = parse(&format!("row{subscript}"))? else {
            return Err(Fault::new(format!("'{subscript}' is not a subscript")));
        };
        let indices = indices.iter().map(|index| self.value(index)).collect::<Result<Vec<_>>>()?;
        self.change(|| self.apply(Meaning::Operand(Operand::Value(row)), indices.clone()), value)
    }

    fn change(&self, target: impl Fn() -> Result<Meaning<'a>>, value: &str) -> Result<Operand<'a>> {
        match target()? {
            Meaning::Property { this, setters, mut arguments, .. } => {
                arguments.push(self.value(&parse(value)?)?);
                self.invoke(&setters, this, &arguments)?;
                self.settle(target()?)
            }
            meaning => self.settle(meaning).and_then(|operand| self.store(operand, value).map(|()| operand)),
        }
    }

    pub fn store(&self, target: Operand<'a>, value: &str) -> Result<()> {
        let Operand::Place(place) = target else {
            return Err(Fault::new("it is not a variable, so it cannot be changed"));
        };
        let ty = self.inspector.referent(place).unwrap_or(place).ty();
        self.inspector.write(place, self.convert(self.value(&parse(value)?)?, ty)?)
    }

    /// Replaces each `{expression}` in a text by its value; `\{` is a brace. Strings keep their quotes unless `bare`, or
    /// `,nq` follows.
    pub fn interpolate(&self, template: &str, bare: bool) -> String {
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once('{') {
            let escaped = before.strip_suffix('\\');
            text += escaped.unwrap_or(before);
            let (filling, after) = match after.split_once('}').filter(|_| escaped.is_none()) {
                Some((hole, after)) => (self.fill(hole, bare), after),
                None => ("{".into(), after),
            };
            text += &filling;
            rest = after;
        }
        (text + rest).replace("\\}", "}")
    }

    fn fill(&self, hole: &str, bare: bool) -> String {
        let unquoted = hole.trim_end().strip_suffix("nq").and_then(|hole| hole.trim_end().strip_suffix(','));
        match parse(unquoted.unwrap_or(hole)).and_then(|expression| self.value(&expression)) {
            Ok(value) if bare || unquoted.is_some() => self.plain_text(value),
            Ok(value) => self.show(value, Style::NESTED),
            Err(fault) => format!("<{fault}>"),
        }
    }

    fn value(&self, expression: &Expression) -> Result<Value<'a>> {
        self.inspector.lift(self.operand(expression)?.read(self.inspector)?)
    }

    fn operand(&self, expression: &Expression) -> Result<Operand<'a>> {
        self.settle(self.meaning(expression)?)
    }

    /// The value of a name that is not followed by anything.
    fn settle(&self, meaning: Meaning<'a>) -> Result<Operand<'a>> {
        match meaning {
            Meaning::Operand(operand) => Ok(operand),
            Meaning::Property { this, getters, arguments, .. } => {
                self.invoke(&getters, this, &arguments).map(Operand::Value)
            }
            Meaning::Methods(..) => Err(Fault::new("it is a method; add its arguments in parentheses to call it")),
            Meaning::Type(ty) => Err(Fault::new(format!("{} is a type", names::class(self.inspector.types(), ty)))),
            Meaning::Unknown(name) => Err(Fault::new(format!("there is no '{name}' here"))),
        }
    }

    fn meaning(&self, expression: &Expression) -> Result<Meaning<'a>> {
        let value = match expression {
            Expression::Name(name) => return self.simple_name(name),
            Expression::Member(target, name) => return self.qualified_name(self.meaning(target)?, name),
            Expression::Apply(target, arguments) => {
                let target = self.meaning(target)?;
                return self
                    .apply(target, arguments.iter().map(|argument| self.value(argument)).collect::<Result<_>>()?);
            }
            Expression::Null => Value::Null,
            &Expression::Integer(number, ty) => Value::Integer(number, ty),
            &Expression::Float(number, ty) => Value::Float(number, ty),
            &Expression::Decimal(words, scale) => variables::decimal(self.inspector, words, false, scale)?,
            Expression::Text(text) => self.new_string(text)?,
            Expression::Negate(operand) => self.negate(self.value(operand)?)?,
            Expression::Not(operand) => self.complement(self.value(operand)?)?,
            Expression::Binary(operator @ (Operator::OrElse | Operator::AndAlso), left, right) => {
                let left = operators::truth(self.value(left)?)?;
                let is_settled = left == (*operator == Operator::OrElse);
                operators::boolean(if is_settled { left } else { operators::truth(self.value(right)?)? })
            }
            Expression::Binary(operator, left, right) => {
                self.binary(*operator, self.value(left)?, self.value(right)?)?
            }
        };
        Ok(Meaning::Operand(Operand::Value(value)))
    }

    fn new_string(&self, text: &str) -> Result<Value<'a>> {
        self.inspector.new_string(&text.encode_utf16().collect::<Vec<_>>())
    }

    fn apply(&self, target: Meaning<'a>, given: Vec<Value<'a>>) -> Result<Meaning<'a>> {
        let types = self.inspector.types();
        let takes_these =
            |&method: &MethodId| types.signature(method).is_ok_and(|it| it.parameters.len() == given.len());
        let target = match target {
            Meaning::Methods(this, methods) => {
                return self.invoke(&methods, this, &given).map(|result| Meaning::Operand(Operand::Value(result)));
            }
            Meaning::Property { this, getters, setters, arguments }
                if arguments.is_empty() && getters.iter().any(takes_these) =>
            {
                return Ok(Meaning::Property { this, getters, setters, arguments: given });
            }
            other => self.settle(other)?.read(self.inspector)?,
        };
        match target {
            Value::Null => Err(Fault::new("the value is null")),
            Value::Object(array) if types.is_array(target.ty()) => self.element(array, &given).map(Meaning::Operand),
            _ => {
                let indexer = self
                    .default_member(target)
                    .ok_or_else(|| Fault::new(format!("a {} has no elements", names::of_type(types, target.ty()))))?;
                match indexer? {
                    Meaning::Property { this, getters, setters, .. } => {
                        Ok(Meaning::Property { this, getters, setters, arguments: given })
                    }
                    methods @ Meaning::Methods(..) => self.apply(methods, given),
                    _ => Err(Fault::new("its default member takes no arguments")),
                }
            }
        }
    }

    fn element(&self, array: Instance<'a>, indices: &[Value<'a>]) -> Result<Operand<'a>> {
        let dimensions = array.dimensions();
        if indices.len() != dimensions.len() {
            return Err(Fault::new(format!("the array takes {} indices, not {}", dimensions.len(), indices.len())));
        }
        let mut position = 0;
        for (&index, (lower, length)) in indices.iter().zip(dimensions) {
            let Value::Integer(index, _) = index else { return Err(Fault::new("an index must be an integer")) };
            let step = u32::try_from(index - i128::from(lower)).ok().filter(|&step| step < length);
            let outside = || Fault::new(format!("the index {index} is outside the array, whose length is {length}"));
            position = position * length + step.ok_or_else(outside)?;
        }
        self.inspector
            .element(array, position)
            .map(Operand::Place)
            .ok_or_else(|| Fault::new("there is no such element"))
    }

    /// Calls the overload whose parameters are nearest to the arguments.
    fn invoke(&self, overloads: &[MethodId], this: Option<Value<'a>>, arguments: &[Value<'a>]) -> Result<Value<'a>> {
        let types = self.inspector.types();
        let rank = |&method: &MethodId| {
            let parameters = &types.signature(method).ok()?.parameters;
            let is_callable = parameters.len() == arguments.len() && !types.is_generic_method(method);
            let costs = parameters.iter().zip(arguments).map(|(&ty, &argument)| self.conversion_cost(argument, ty));
            let cost: u32 =
                costs.sum::<Option<u32>>().filter(|_| is_callable && (this.is_some() || types.is_static(method)))?;
            Some((cost, method, parameters))
        };
        let Some((_, method, parameters)) = overloads.iter().filter_map(rank).min_by_key(|ranked| ranked.0) else {
            let given: Vec<_> = arguments.iter().map(|argument| names::of_type(types, argument.ty())).collect();
            return Err(Fault::new(match overloads.first() {
                Some(&first) => format!("no overload of {} takes ({})", types.method_name(first), given.join(", ")),
                None => "the property has no such accessor".into(),
            }));
        };
        let converted = parameters.iter().zip(arguments).map(|(&ty, &argument)| self.convert(argument, ty));
        self.inspector.call(method, this.filter(|_| !types.is_static(method)), &converted.collect::<Result<Vec<_>>>()?)
    }

    /// 0 for the very type, more for a further one, and `None` if the value cannot be passed as one.
    fn conversion_cost(&self, value: Value<'a>, ty: TypeId) -> Option<u32> {
        match value {
            _ if matches!(self.inspector.types().kind(ty), TypeKind::ByRef(_)) => None,
            Value::Null => self.inspector.fits(value, ty).ok()?.then_some(1),
            _ if value.ty() == ty => Some(0),
            _ if ty == TypeId::OBJECT => Some(5),
            _ if self.inspector.fits(value, ty).ok()? => Some(1),
            _ => self.convert(value, ty).ok().map(|converted| match converted {
                Value::Integer(..) => 2,
                Value::Float(..) => 3,
                _ => 4,
            }),
        }
    }
}
