//! Which things an actor takes turns at, and by which policy.

use base::Thing;
use program::{Locals, Policy, Program, Regard, Value, View};

use crate::beliefs::Beliefs;

impl Beliefs<'_> {
    /// A lift's door counts if the lift does.
    pub fn is_taken_in_turns(&self, thing: Thing) -> bool {
        let Some(turns) = &self.context.program.turn_taking else { return false };
        let lift = self.context.ground.gate(thing).and_then(|gate| gate.lift);
        thing != self.me
            && lift.into_iter().chain([thing]).any(|own| self.quality(own, turns.taken_in_turns).is_yes())
            && self.policy(self.context.program, thing).is_none_or(|own| own.regard != Regard::Exempt)
    }

    /// What a wait is really for: the lift, and not its door.
    pub fn subject(&self, resource: Thing) -> Thing {
        self.context.ground.gate(resource).and_then(|gate| gate.lift).unwrap_or(resource)
    }

    pub fn policy<'p>(&self, program: &'p Program, resource: Thing) -> Option<&'p Policy> {
        let args = [Value::Thing(self.subject(resource))];
        let applies =
            |policy: &&Policy| policy.applies.iter().any(|own| self.eval().holds(own, &mut Locals::of(&args)));
        let culture = self.quality(self.me, program.turn_taking.as_ref()?.culture);
        let chosen = program.policies.iter().filter(applies).min_by_key(|own| own.regard);
        chosen.or_else(|| program.policies.iter().find(|own| Value::Word(own.name) == culture))
    }

    /// Where two rules differ, the earlier decides.
    pub fn puts_before(&self, policy: Option<&Policy>, first: Thing, second: Thing) -> bool {
        let says = |pair: [Thing; 2]| {
            let mut rules = policy.into_iter().flat_map(|own| &own.precedence);
            rules.position(|own| self.eval().holds(own, &mut Locals::of(&pair.map(Value::Thing))))
        };
        says([first, second]).is_some_and(|rule| says([second, first]).is_none_or(|other| rule < other))
    }
}
