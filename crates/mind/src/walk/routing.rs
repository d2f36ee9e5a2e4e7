//! Chooses a walk's destination and route by what the actor believes, or says why there is none.

use base::{Thing, Vec2};
use nav::{BodyType, Preferences, Target};
use program::{Locals, Reason, Value, View};
use smallvec::SmallVec;

use super::{Choice, Walk, unknown_whereabouts};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// One who goes to a gate stands this far from it, out of the doorway.
const BESIDE_GATE_M: f32 = 0.7;

type Gates = SmallVec<[Thing; 8]>;

impl Walk {
    /// Has the walk chosen again if the places to avoid have changed, or a gate on its route is now known to be locked.
    pub fn review(&mut self, beliefs: &Beliefs) {
        let program = beliefs.context.program;
        let mut shunned: SmallVec<[Thing; 16]> = SmallVec::new();
        for avoidance in beliefs.profile.models.iter().flat_map(|&model| &program.models[model].avoids) {
            shunned.extend(beliefs.eval().select(&avoidance.places, &mut Locals::default()));
        }
        let is_barred = self.at_gate.is_empty()
            && self.barred(beliefs).iter().any(|&gate| self.route.gates().any(|own| own == gate));
        if is_barred || shunned[..] != self.shunned {
            self.shunned = shunned.into_vec();
            (self.chosen, self.due) = (None, beliefs.context.now);
        }
    }

    fn barred(&self, beliefs: &Beliefs) -> Gates {
        let core = &beliefs.context.program.ontology.core;
        let locked =
            beliefs.memory.beliefs().iter().filter(|belief| belief.quality == core.locked && belief.value.is_yes());
        let gates = locked.map(|belief| belief.thing).chain(self.refused.iter().map(|&(gate, _)| gate));
        gates.filter(|&gate| !beliefs.quality(gate, core.open).is_yes()).collect()
    }

    pub(super) fn choose(&mut self, machine: &mut Machine, body: BodyType, at: Vec2) -> Result<Choice, Reason> {
        let ground = machine.context.ground;
        let beliefs = beliefs!(machine);
        let mut choices: SmallVec<[Choice; 16]> = SmallVec::new();
        for &thing in &self.destinations {
            let mut offer = |target| choices.push(Choice { thing, target });
            match ground.gate(thing) {
                Some(_) if self.through => offer(Target::Through(thing)),
                Some(gate) => {
                    let aside = gate.line.normal() * BESIDE_GATE_M;
                    [aside, -aside].into_iter().for_each(|aside| offer(Target::Spot(gate.line.middle() + aside)));
                }
                None if ground.area(thing).is_some() => {
                    ground.spots_in(thing, body, at, machine.random).for_each(|spot| offer(Target::Spot(spot)));
                }
                None => beliefs.position(thing).into_iter().for_each(|spot| offer(Target::Spot(spot))),
            }
        }
        let targets: SmallVec<[Target; 16]> = choices.iter().map(|choice| choice.target).collect();
        let barred = self.barred(&beliefs);
        let Some((index, route)) =
            ground.route(body, at, &targets, Preferences { barred: &barred, shunned: &self.shunned })
        else {
            return Err(self.why_no_way(&beliefs, body, at, &targets, &barred));
        };
        (self.chosen, self.route, self.planned) = (Some(choices[index]), route, machine.context.now);
        Ok(choices[index])
    }

    /// Keeps to the destination chosen while there is a way to it, so that being jostled never changes a mind.
    pub(super) fn plan_again(&mut self, machine: &mut Machine, body: BodyType, at: Vec2) -> Result<(), Reason> {
        let barred = self.barred(&beliefs!(machine));
        let preferences = Preferences { barred: &barred, shunned: &self.shunned };
        match self.chosen.and_then(|choice| machine.context.ground.route(body, at, &[choice.target], preferences)) {
            Some((_, route)) => (self.route, self.planned) = (route, machine.context.now),
            None => drop(self.choose(machine, body, at)?),
        }
        Ok(())
    }

    fn why_no_way(&self, beliefs: &Beliefs, body: BodyType, at: Vec2, targets: &[Target], barred: &Gates) -> Reason {
        let (ground, ontology) = (beliefs.context.ground, &beliefs.context.program.ontology);
        let first = self.destinations[0];
        if beliefs.position(first).is_none() {
            return unknown_whereabouts(first);
        }
        let route = |body| ground.route(body, at, targets, Preferences::default()).map(|(_, route)| route);
        let mut reason = match ground.room_at(at) {
            Some(room) => Reason::about("there is no way from {} to ", room),
            None => Reason::text("there is no way to "),
        };
        reason.extend(match self.kind.filter(|_| self.destinations.len() > 1) {
            Some(kind) => Reason::text(format!("any {}", ontology.kinds[kind].name)),
            None => Reason::about("{}", first),
        });
        if let Some(gate) = route(body).and_then(|route| route.gates().find(|gate| barred.contains(gate))) {
            let refusal = self.refused.iter().find(|(refused, _)| *refused == gate);
            match refusal.filter(|_| beliefs.quality(gate, ontology.core.locked) != Value::Flag(true)) {
                Some((_, refusal)) => {
                    reason.extend(Reason::about(": {} will not open, as ", gate)).extend(refusal.clone())
                }
                None => reason.extend(Reason::about(": {} is locked", gate)),
            };
        } else if body != BodyType::Walker && route(BodyType::Walker).is_some() {
            reason.extend(Reason::text(format!(
                " that is wide enough for a {}",
                if body == BodyType::Bed { "bed" } else { "wheelchair" }
            )));
        }
        reason
    }
}
