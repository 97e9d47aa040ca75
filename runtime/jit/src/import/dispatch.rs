//! Finding a call's target: exactly from known types, or by guarded guesses.

use super::objects::boxed;
use super::{Builder, Setting};
use crate::Tier;
use crate::context::Context;
use crate::ir::{Access, Callee, Cond, Function, Known, Mem, Op, Results, Type, Value, Values};
use crate::profile::Guesses;
use ferrule_abi::delegate;
use ferrule_types::{Implementation, MethodId, Result, TypeId};

/// A target worth testing for.
struct Guess {
    /// The receiver's record, or the delegate's code, that leads there.
    key: u32,
    target: MethodId,
    receiver: Known,
}

impl Context<'_> {
    /// The one method that a call can reach, as far as its first argument tells.
    pub fn exact_target(&self, f: &Function, callee: Callee, args: &[Value]) -> Option<MethodId> {
        match (callee, f[*args.first()?].op) {
            (Callee::Delegate(_) | Callee::Indirect, Op::Entry(method)) => Some(method),
            (Callee::Virtual(method), _) => self.final_override(method, f[args[0]].known),
            _ => None,
        }
    }

    fn final_override(&self, method: MethodId, receiver: Known) -> Option<MethodId> {
        let types = self.types;
        let owner = types.method_owner(method);
        if !types.is_virtual(method) || (types.is_final(method) || types.is_sealed(owner)) && !types.may_be_proxy(owner)
        {
            return Some(method);
        }
        let ty = receiver.ty.filter(|&ty| !types.is_interface(ty) && self.is_assignable(ty, owner) == Some(true))?;
        let target = types.without_loading(|| types.resolve_virtual(ty, method)).ok()?;
        // A final method that overrides explicitly, from a slot of its own, leaves the other slot open.
        let seals_slot = || !types.is_interface(owner) && types.virtual_slot(target) == types.virtual_slot(method);
        let is_final = receiver.exact || types.is_final(target) && !types.may_be_proxy(ty) && seals_slot();
        (is_final && !types.is_abstract_method(target)).then_some(target)
    }
}

impl Builder<'_> {
    /// Makes a call, as directly as can be.
    pub fn dispatch(&mut self, callee: Callee, results: Results, mut args: Values) -> Result<Values> {
        match self.bind(callee, &mut args)? {
            Callee::Method(method) => self.call_or_inline(method, results, &args),
            callee @ (Callee::Virtual(_) | Callee::Delegate(_)) if self.cx.tier != Tier::Unoptimized => {
                self.guess(callee, results, &args)
            }
            callee => Ok(self.call(callee, results, &args)),
        }
    }

    /// Makes a call whose first argument tells its target.
    pub fn dispatch_known(&mut self, callee: Callee, results: Results, mut args: Values) -> Result<Values> {
        match self.bind(callee, &mut args)? {
            Callee::Method(method) => self.call_or_inline(method, results, &args),
            callee => Ok(self.call(callee, results, &args)),
        }
    }

    /// Narrows a callee by what is known, changing the arguments to suit.
    pub fn bind(&mut self, callee: Callee, args: &mut Values) -> Result<Callee> {
        let types = self.cx.types;
        if let Some(target) = self.cx.exact_target(self.f, callee, args) {
            match callee {
                Callee::Virtual(_) => args[0] = self.this_for(target, args[0])?,
                _ if self.takes(target, &args[1..])? => drop(args.remove(0)),
                _ => return Ok(callee),
            }
            return self.bind(Callee::Method(target), args);
        }
        match callee {
            Callee::Method(method)
                if types.implementation(method) == Implementation::Runtime && types.method_name(method) == "Invoke" =>
            {
                let object = args[0];
                self.null_check(object);
                let code = self.load(Access::fixed(Mem::I64, delegate::CODE), object);
                args[0] = self.load(Access::fixed(Mem::Ref, delegate::RECEIVER), object);
                args.insert(0, code);
                Ok(Callee::Delegate(method))
            }
            _ => Ok(callee),
        }
    }

    /// Whether the arguments have the machine types that a method expects. Through a pointer, they need not.
    fn takes(&self, method: MethodId, args: &[Value]) -> Result<bool> {
        let signature = self.cx.types.signature(method)?;
        let mut expected = vec![Type::I64; usize::from(signature.has_this)];
        for &ty in &signature.parameters {
            expected.extend(self.cx.shape(ty)?.types());
        }
        expected.extend(self.cx.shape(signature.result)?.parts.is_none().then_some(Type::I64));
        Ok(args.iter().map(|&arg| self.f[arg].ty).eq(expected))
    }

    /// A value type's methods take a pointer into the box.
    fn this_for(&mut self, target: MethodId, object: Value) -> Result<Value> {
        Ok(if self.cx.is_reference(self.cx.types.method_owner(target))? { object } else { self.address(boxed(object)) })
    }

    fn guess(&mut self, callee: Callee, results: Results, args: &[Value]) -> Result<Values> {
        let is_virtual = matches!(callee, Callee::Virtual(_));
        let key = if is_virtual { self.load(Access::RECORD, args[0]) } else { args[0] };

        let guesses = self.cx.types.without_loading(|| self.guesses(callee, args));
        let mut outcomes = Vec::new();
        for guess in &guesses.receivers {
            let matches = self.compare_with(Cond::Eq, key, guess.key.into());
            let otherwise = self.fork(matches);
            let mut args = Values::from_slice(if is_virtual { args } else { &args[1..] });
            args[0] = self.refine(args[0], guess.receiver);
            if is_virtual {
                args[0] = self.this_for(guess.target, args[0])?;
            }
            let values = self.call_or_inline(guess.target, results, &args)?;
            outcomes.extend(self.outcome(values));
            self.switch_to(otherwise);
        }
        if guesses.exhaustive && !self.cx.is_wary {
            self.mark_cold();
        }
        // A first compilation samples only what it did not guess, as it may be running a long loop.
        if self.cx.tier == Tier::First {
            self.emit(Op::Sample(self.here.method, self.here.il_offset), Type::Void, &[key]);
        }
        let values = self.call(callee, results, args);
        outcomes.extend(self.outcome(values));
        Ok(self.join(outcomes, results.iter()))
    }

    fn guesses(&self, callee: Callee, args: &[Value]) -> Guesses<Guess> {
        let none = Guesses { receivers: Default::default(), exhaustive: false };
        if self.f[self.block].cold || self.cx.tier == Tier::First && self.setting != Setting::Loop || !self.has_room() {
            return none;
        }
        let Some(keys) = self.likely_keys(callee) else { return none };
        let guess = |&key: &u32| match callee {
            Callee::Virtual(method) => self.guess_receiver(method, self.f[args[0]].known, key),
            _ => self.guess_code(&args[1..], key),
        };
        let receivers: smallvec::SmallVec<_> = keys.receivers.iter().filter_map(guess).collect();
        Guesses { exhaustive: keys.exhaustive && receivers.len() == keys.receivers.len(), receivers }
    }

    /// From the profile or, for a loop that has not run yet, from the classes that compiled code allocates.
    fn likely_keys(&self, callee: Callee) -> Option<Guesses<u32>> {
        let Context { types, env, profiles, .. } = *self.cx;
        let env = env?;
        profiles.common_samples(self.here.method, self.here.il_offset).or_else(|| {
            let Callee::Virtual(method) = callee else { return None };
            let owner = Some(types.method_owner(method)).filter(|&owner| {
                owner != TypeId::OBJECT && matches!(self.setting, Setting::Loop | Setting::UntriedLoop)
            })?;
            let classes = profiles.allocated_below(types, owner)?;
            Some(Guesses {
                receivers: classes.iter().filter_map(|&ty| env.record(ty).ok()).collect(),
                exhaustive: true,
            })
        })
    }

    fn guess_receiver(&self, method: MethodId, known: Known, key: u32) -> Option<Guess> {
        let ty = self.cx.env?.type_of_record(key)?;
        let is_possible = known.ty.is_none_or(|declared| self.cx.is_assignable(ty, declared) == Some(true));
        let target = self.cx.final_override(method, Known::exactly(ty)).filter(|_| is_possible)?;
        let is_worthwhile = self.cx.types.is_interface(self.cx.types.method_owner(method)) || self.would_inline(target);
        is_worthwhile.then(|| Guess { key, target, receiver: Known::exactly(ty) })
    }

    fn guess_code(&self, args: &[Value], key: u32) -> Option<Guess> {
        let types = self.cx.types;
        let target = self.cx.env?.method_of_entry(key).filter(|&target| self.takes(target, args).unwrap_or(false))?;
        let owner = types.method_owner(target);
        let has_object = !types.is_stub(target) && !types.is_static(target) && self.cx.is_reference(owner).ok()?;
        Some(Guess { key, target, receiver: if has_object { self.cx.declared(owner) } else { Known::default() } })
    }
}
