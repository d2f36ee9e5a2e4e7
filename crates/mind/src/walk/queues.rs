//! Weighing the queue at the gate ahead against the way by another gate that is in sight.

use base::{Thing, Tick};
use nav::Target;
use program::{Manner, Sense, View};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Choice, Front, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// A shorter wait is not worth a thought.
const BEARABLE_S: f32 = 10.0;
/// Another way must take at most this share of the time, less the seconds after it.
const WORTHWHILE: (f32, f32) = (0.75, 5.0);
const MOST_RIVALS: usize = 3;
const MOST_CHANGES: usize = 2;
/// What people take a gate to pass, and how they take a crowd to stand at it: in a half circle, 3.5 a square metre.
const FLOW_PER_M_S: f32 = 1.6;
const AHEAD_PER_M2: f32 = 5.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Weighing {
    gate: Thing,
    /// The other gates that would serve, the best first, each with the cost of the way on from it.
    rivals: SmallVec<[(Thing, f32); MOST_RIVALS]>,
    has_all_rivals: bool,
    /// The one that it has its eye on.
    turn: u8,
    next: Tick,
}

impl Weighing {
    pub fn watched(&self) -> Option<Thing> {
        self.rivals.get(usize::from(self.turn)).map(|rival| rival.0)
    }
}

/// How far `gate` is, and the seconds until those who are ahead of the actor have passed it.
fn wait(beliefs: &Beliefs, gate: Thing) -> Option<(f32, f32)> {
    let count = beliefs.quality(gate, beliefs.context.program.ontology.core.queue).number()?;
    let own = beliefs.context.ground.gate(gate).filter(|own| own.lift.is_none())?;
    let distance_m = own.nearest(beliefs.at).distance(beliefs.at);
    Some((distance_m, count.min(AHEAD_PER_M2 * distance_m * distance_m) / (FLOW_PER_M_S * own.line.length())))
}

impl Walk {
    pub(super) fn weigh_queues(&mut self, machine: &mut Machine, front: Front) {
        let now = machine.context.now;
        let is_free_to = machine.stance.has_looked
            && self.chosen.is_some()
            && !self.is_searching()
            && self.order.manner != Manner::Follow;
        let Some(gate) = self.next_gate.filter(|_| is_free_to && self.changes < MOST_CHANGES as u8) else {
            return self.weighing = None;
        };
        self.weighing.take_if(|weighing| weighing.gate != gate);
        if self.weighing.as_ref().is_some_and(|weighing| now < weighing.next) {
            return;
        }
        let pace_mps = self.drive.pace_mps.max(0.1);
        let is_long = |&(distance_m, wait_s): &(f32, f32)| wait_s > BEARABLE_S + distance_m / pace_mps;
        let own = wait(&beliefs!(machine), gate).filter(is_long);
        let Some((distance_m, wait_s)) = own.filter(|_| machine.context.groups.of(machine.me).is_empty()) else {
            return;
        };
        let new = || Weighing { gate, rivals: SmallVec::new(), has_all_rivals: false, turn: u8::MAX, next: now };
        let mut weighing = self.weighing.take().unwrap_or_else(new);

        let beliefs = beliefs!(machine);
        let turn = usize::from(weighing.turn);
        let seen = weighing.rivals.get(turn).filter(|rival| beliefs.senses(Sense::Sight, rival.0));
        if let Some((&(_, rest_m), (rival_m, rival_s))) = seen.and_then(|rival| Some((rival, wait(&beliefs, rival.0)?)))
        {
            let toll_m = self.chart.as_ref().zip(self.chosen).map_or(0.0, |(chart, choice)| chart.toll_m(choice.thing));
            let own_s = wait_s + (self.route.length_m(front.at) - distance_m + toll_m).max(0.0) / pace_mps;
            let other_s = rival_s.max(rival_m / pace_mps) + rest_m / pace_mps;
            // By chance, and more often the more there is to gain, or a whole crowd would swing over at once.
            if other_s < WORTHWHILE.0 * own_s - WORTHWHILE.1 && machine.random.unit() < 0.5 * (1.0 - other_s / own_s) {
                self.forsaken.extend(weighing.rivals[..turn].iter().map(|rival| rival.0).chain([gate]));
                self.changes += 1;
                return self.change_to(machine, front, weighing.rivals[turn].0);
            }
        }
        weighing.turn = weighing.turn.wrapping_add(1);
        if usize::from(weighing.turn) >= weighing.rivals.len() && !weighing.has_all_rivals {
            let rival = self.next_rival(machine, front, &weighing);
            weighing.rivals.extend(rival);
            weighing.has_all_rivals = rival.is_none() || weighing.rivals.len() == MOST_RIVALS;
        }
        weighing.turn = if usize::from(weighing.turn) < weighing.rivals.len() { weighing.turn } else { 0 };
        weighing.next =
            if weighing.rivals.is_empty() { Tick::NEVER } else { now.after(machine.random.between(1.0, 4.0)) };
        self.weighing = Some(weighing);
    }

    /// The destination that is just ahead, if it has not changed its mind yet and sees nobody else make for that.
    pub(super) fn lonely_gate(&self, beliefs: &Beliefs) -> Option<Thing> {
        let count =
            |gate| beliefs.quality(gate, beliefs.context.program.ontology.core.queue).number().unwrap_or_default();
        let is_free_to = self.changes == 0 && !self.is_searching();
        self.next_gate.filter(|&own| is_free_to && self.order.destinations.contains(&own) && count(own) <= 1.0)
    }

    /// A stranger who is alone in making for one way out may go where it sees others go. It thinks of that once.
    pub(super) fn weigh_example(&mut self, machine: &mut Machine, front: Front) {
        const CHANCE: f32 = 0.6;
        const FURTHER_M: f32 = 10.0;
        let (beliefs, core) = (beliefs!(machine), &machine.context.program.ontology.core);
        let Some(own) = self.lonely_gate(&beliefs) else { return };
        let count = |gate| beliefs.quality(gate, core.queue).number().unwrap_or_default();
        let distance_m = |gate| beliefs.distance_m(beliefs.me, gate).unwrap_or(f32::MAX);
        let is_taken = |&gate: &Thing| {
            gate != own
                && beliefs.senses(Sense::Sight, gate)
                && count(gate) > 0.0
                && distance_m(gate) <= distance_m(own) + FURTHER_M
        };
        let other = self.order.destinations.iter().copied().find(is_taken);
        let Some(other) = other.filter(|_| machine.context.groups.of(machine.me).is_empty()) else { return };
        self.changes += 1;
        if machine.random.unit() < CHANCE {
            self.forsaken.push(own);
            self.change_to(machine, front, other);
        }
    }

    fn change_to(&mut self, machine: &mut Machine, front: Front, gate: Thing) {
        let own = self.own_chart(&beliefs!(machine));
        let (chart, choice) =
            (beliefs!(machine).with_known_rooms(own.clone()), Choice { thing: gate, target: Target::Through(gate) });
        self.chart = Some(Box::new(own));
        self.chosen =
            self.order.destinations.contains(&gate).then(|| self.plan(machine, front, &[choice], &chart)).flatten();
    }

    /// The first gate of the best way that takes none of those weighed so far.
    fn next_rival(&self, machine: &mut Machine, front: Front, weighing: &Weighing) -> Option<(Thing, f32)> {
        let (ground, mut chart) = (machine.context.ground, self.whole_chart(&beliefs!(machine)));
        chart.barred.extend(weighing.rivals.iter().map(|rival| rival.0).chain([weighing.gate]));
        if self.order.destinations.contains(&weighing.gate) {
            // One that is in sight is as far as it looks, so this needs no search.
            let beliefs = beliefs!(machine);
            let others = self.order.destinations.iter().filter(|other| !chart.barred.contains(other));
            let costs = others
                .filter_map(|&other| Some((other, beliefs.position(other)?.distance(front.at) + chart.toll_m(other))));
            return costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| (other, chart.toll_m(other)));
        }
        let targets: SmallVec<[Target; 16]> =
            self.choices(machine, front, &chart).iter().map(|own| own.target).collect();
        let found = ground.route(&front.build, front.at, &targets, &chart)?;
        let gate = found.route.gates().next()?;
        Some((gate, (found.cost_m - ground.gate(gate)?.nearest(front.at).distance(front.at)).max(0.0)))
    }
}
