//! The variables of a frame as its source has them, wherever the compiler put them.

use std::ops::Range;

use ferrule_metadata::{ConstantValue, LocalValue, MethodDefId, Module};
use ferrule_types::{Scope, TypeId};
use ferrule_vm::debug::{Inspector, Place, StackFrame, Value};

use crate::members::{Member, Operand};
use crate::names::{self, Captured};
use crate::symbols::Modules;
use crate::{Fault, Result};

pub const THIS: &str = "this";
/// The attribute of a local that the compiler added.
const DEBUGGER_HIDDEN: u16 = 1;
/// How many closures may lead to one another. The program can change their fields, so there may be a circle.
const MAX_LINKS: usize = 64;

/// The variables that are in scope, arguments first.
#[derive(Default)]
pub struct Variables<'a> {
    pub all: Vec<Member<'a>>,
    /// How many of them are arguments, `this` included.
    pub arguments: usize,
}

struct Collector<'a> {
    inspector: &'a Inspector<'a>,
    frame: StackFrame<'a>,
    variables: Variables<'a>,
    /// For the `MoveNext` of a state machine, where each of its variables is in scope.
    hoisted_scopes: Option<Vec<Range<u32>>>,
}

impl<'a> Variables<'a> {
    /// Without a PDB, locals are named as in a listing: `V_0`, `V_1`.
    pub fn of(inspector: &'a Inspector<'a>, modules: &Modules, frame: &StackFrame<'a>) -> Result<Variables<'a>> {
        let (types, places) = (inspector.types(), inspector.variables(frame)?);
        let Some((module, row)) = types.method_row(frame.method).filter(|_| frame.is_debugged) else {
            return Ok(Variables::default());
        };
        let pdb = modules.get(module).and_then(|module| module.pdb.as_deref());
        let hoisted_scopes = pdb.and_then(|pdb| pdb.hoisted_scopes(row));
        let mut collector = Collector { inspector, frame: *frame, variables: Variables::default(), hoisted_scopes };
        let signature = types.signature(frame.method)?;
        let count = signature.parameters.len() + usize::from(signature.has_this);
        let Some((arguments, locals)) = places.split_at_checked(count) else { return Ok(collector.variables) };

        let parameters = types.metadata(module).row(row)?.params();
        let named = (u16::from(!signature.has_this)..).zip(arguments).map(|(sequence, &place)| {
            let name = parameters.clone().find(|it| it.sequence() == sequence).and_then(|it| it.name().ok());
            let name = name.filter(|name| !name.is_empty()).map_or_else(|| format!("A_{sequence}"), String::from);
            (if sequence == 0 { THIS.into() } else { name }, place)
        });
        let (frames, plain): (Vec<_>, Vec<_>) = named.partition(|&(_, place)| collector.is_frame(place));
        plain.into_iter().for_each(|(name, place)| collector.add(name, Operand::Place(place)));
        collector.variables.arguments = collector.variables.all.len();
        // What a lambda captures is outside its parameters, which hide it.
        let parameters = collector.variables.all.clone();
        frames.into_iter().try_for_each(|(_, place)| collector.open(place, 0))?;
        collector.variables.all.splice(..parameters.len(), parameters);
        match pdb {
            Some(pdb) => collector.add_scopes(pdb, row, locals)?,
            None => (0..).zip(locals).for_each(|(slot, &it)| collector.add(format!("V_{slot}"), Operand::Place(it))),
        }
        Ok(collector.variables)
    }
}

impl<'a> Collector<'a> {
    /// A later variable hides an earlier one of its name, as the copy in a closure does the argument that it came from.
    fn add(&mut self, name: String, operand: Operand<'a>) {
        let member = Member { name, operand: Ok(operand) };
        match self.variables.all.iter_mut().find(|known| known.name == member.name) {
            Some(known) => *known = member,
            None => self.variables.all.push(member),
        }
    }

    fn add_scopes(&mut self, pdb: &Module, method: MethodDefId, locals: &[Place<'a>]) -> Result<()> {
        let mut is_named = vec![false; locals.len()];
        for scope in pdb.local_scopes(method) {
            let is_open = scope.range().contains(&self.frame.offset);
            for variable in scope.variables() {
                let (slot, name) = (usize::from(variable.index()), variable.name()?);
                let Some(&place) = locals.get(slot) else { continue };
                is_named[slot] = true;
                if is_open && self.is_frame(place) {
                    self.open(place, 0)?;
                } else if is_open && variable.attributes() & DEBUGGER_HIDDEN == 0 && !names::is_invented(name) {
                    self.add(name.into(), Operand::Place(place));
                }
            }
            for constant in scope.constants().filter(|_| is_open) {
                if let Ok(value) = self.constant(constant.value()?) {
                    self.add(constant.name()?.into(), Operand::Value(value));
                }
            }
        }
        // A closure without a name has no scope, and counts from when it is made.
        let unnamed = locals.iter().zip(is_named).filter(|(_, is_named)| !is_named).map(|(&place, _)| place);
        let closures: Vec<_> = unnamed.filter(|&place| self.is_closure(place)).collect();
        closures.into_iter().try_for_each(|place| self.open(place, 0))
    }

    fn class_name(&self, place: Place) -> &'a str {
        let types = self.inspector.types();
        let is_reference = matches!(types.kind(place.ty()), ferrule_types::TypeKind::ByRef(_));
        types.name(types.element_type(place.ty()).filter(|_| is_reference).unwrap_or(place.ty()))
    }

    fn is_closure(&self, place: Place) -> bool {
        self.is_frame(place) && names::state_machine_origin(self.class_name(place)).is_none()
    }

    fn is_frame(&self, place: Place) -> bool {
        names::is_frame(self.class_name(place))
    }

    /// Adds the variables in a closure or state machine. A closure's outer ones come first, and a state machine's last.
    fn open(&mut self, place: Place<'a>, links: usize) -> Result<()> {
        let (inspector, types) = (self.inspector, self.inspector.types());
        let holder = inspector.read(place)?;
        if matches!(holder, Value::Null) || links > MAX_LINKS {
            return Ok(());
        }
        let mut fields = Vec::new();
        for field in types.instance_fields(holder.ty())? {
            fields.push((types.field_name(field), inspector.field(holder, field)?));
        }
        let is_closure = self.is_closure(place);
        fields.sort_by_key(|&(_, field)| self.is_frame(field) != is_closure);
        for (name, field) in fields {
            match names::captured(name) {
                Captured::Variable(_, Some(number)) if !self.is_hoisted_in_scope(number) => {}
                _ if self.is_frame(field) => self.open(field, links + 1)?,
                Captured::This => self.add(THIS.into(), Operand::Place(field)),
                Captured::Variable(name, _) if !names::is_invented(name) => {
                    self.add(name.into(), Operand::Place(field))
                }
                Captured::Variable(..) | Captured::Other => {}
            }
        }
        Ok(())
    }

    fn is_hoisted_in_scope(&self, number: usize) -> bool {
        let scope = self.hoisted_scopes.as_ref().and_then(|scopes| scopes.get(number));
        scope.is_none_or(|scope| scope.contains(&self.frame.offset))
    }

    fn constant(&self, constant: LocalValue) -> Result<Value<'a>> {
        let (inspector, types) = (self.inspector, self.inspector.types());
        let scope: Scope = types.scope(self.frame.method);
        match constant {
            LocalValue::Plain(value) => literal(inspector, &value, None),
            LocalValue::Enum(value, ty) => {
                literal(inspector, &value, Some(types.resolve_type(scope, ferrule_metadata::Token::from(ty).0)?))
            }
            LocalValue::Decimal { negative, scale, words, .. } => decimal(inspector, words, negative, scale),
            LocalValue::DateTime { ticks, .. } => {
                construct(inspector, "DateTime", &[Value::Integer(ticks.into(), TypeId::INT64)])
            }
        }
    }
}

/// The words go from low to high.
pub fn decimal<'a>(inspector: &'a Inspector<'a>, words: [u32; 3], negative: bool, scale: u8) -> Result<Value<'a>> {
    let words = words.map(|word| Value::Integer((word as i32).into(), TypeId::INT32));
    let rest = [Value::Integer(negative.into(), TypeId::BOOLEAN), Value::Integer(scale.into(), TypeId::BYTE)];
    construct(inspector, "Decimal", &[&words[..], &rest].concat())
}

fn construct<'a>(inspector: &'a Inspector<'a>, class: &str, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let types = inspector.types();
    let wanted: Vec<TypeId> = arguments.iter().map(|argument| argument.ty()).collect();
    let fits = |&method: &_| types.signature(method).is_ok_and(|signature| *signature.parameters == *wanted);
    let constructor = types.methods_named(types.library_type("System", class)?, ".ctor").find(fits);
    inspector.call(constructor.ok_or_else(|| Fault::new("the library has no such constructor"))?, None, arguments)
}

/// A constant of metadata as a value. An integer is of the type that is given, which may be an enum.
pub fn literal<'a>(inspector: &'a Inspector<'a>, constant: &ConstantValue, ty: Option<TypeId>) -> Result<Value<'a>> {
    let own = constant.primitive().map_or(TypeId::OBJECT, TypeId::from);
    Ok(match (constant, constant.to_integer()) {
        (_, Some(number)) => Value::Integer(number, ty.unwrap_or(own)),
        (ConstantValue::R4(number), _) => Value::Float((*number).into(), own),
        (ConstantValue::R8(number), _) => Value::Float(*number, own),
        (ConstantValue::String(units), _) => inspector.new_string(units)?,
        _ => Value::Null,
    })
}
