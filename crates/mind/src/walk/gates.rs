//! Stopping at a gate that is closed, and pursuing the goal that gets through it: a door is opened, a lift called.

use base::{Thing, Tick};
use nav::{Leg, Means};
use program::{Args, Call, Command, Happening, Sense, Value, View};

use super::{Front, Steering, Walk};
use crate::beliefs::Beliefs;
use crate::errands::Rank;
use crate::machine::{Machine, beliefs};

/// Near enough to a closed gate to open it.
const AT_GATE_M: f32 = 0.85;
/// Those who wait for a lift leave room for those who come out, and join the back of a crowd from this far.
const AT_LIFT_M: f32 = 2.0;
const LIFT_CROWD_M: f32 = 9.0;
const JOSTLING_S: f32 = 1.5;

fn reach_m(front: Front) -> f32 {
    AT_GATE_M + front.build.length_m / 2.0 - 0.2
}

impl Walk {
    /// Whether the way is clear. From outside, a lift's door is closed to all who have no place in the car.
    fn is_open(machine: &Machine, gate: Thing, front: Front) -> bool {
        let (beliefs, ground, core) =
            (beliefs!(machine), machine.context.ground, &machine.context.program.ontology.core);
        let Some((door, lift)) = ground.gate(gate).and_then(|door| Some((door, ground.lift(door.lift?)?))) else {
            return beliefs.quality(gate, core.open).is_yes();
        };
        let has_place = beliefs.quality(machine.me, core.lift_place) == Value::Thing(lift.car);
        let can_leave = || (door.z - front.at.z).abs() < 0.01 && beliefs.quality(gate, core.open).is_yes();
        has_place && (!lift.holds(front.at.truncate()) || can_leave())
    }

    /// The next thing that it must stop at, and how far it may go before it does.
    pub(super) fn next_halt(
        &self,
        machine: &Machine,
        front: Front,
        leg: Leg,
        obstacle: Option<(Thing, f32)>,
    ) -> Option<(Thing, f32)> {
        let is_jostling = self.has_stalled(machine, JOSTLING_S);
        let gate = leg.gate.filter(|&gate| !Self::is_open(machine, gate, front)).map(|gate| {
            let is_lift = machine.context.ground.gate(gate).is_some_and(|gate| gate.lift.is_some());
            let short_m = match leg.means {
                Means::Lift if is_jostling => f32::MAX,
                Means::Lift => reach_m(front) - 0.4,
                _ if is_lift && is_jostling => LIFT_CROWD_M,
                _ if is_lift => reach_m(front) + AT_LIFT_M - AT_GATE_M,
                _ => reach_m(front),
            };
            (gate, leg.distance_m - short_m)
        });
        let obstacle = obstacle.map(|(thing, to_go_m)| (thing, to_go_m - (reach_m(front) - front.build.radius_m())));
        gate.into_iter().chain(obstacle).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether it is held up in a crowd at a closed gate, which it can see that someone else is opening.
    pub(super) fn is_behind_opener(&self, machine: &Machine, gate: Thing) -> bool {
        let (beliefs, core) = (beliefs!(machine), &machine.context.program.ontology.core);
        (self.state == Steering::Waiting || self.has_stalled(machine, JOSTLING_S))
            && beliefs.senses(Sense::Sight, gate)
            && beliefs.quality(gate, core.being_opened).is_yes()
            && !beliefs.quality(gate, core.open).is_yes()
    }

    pub(super) fn wait_at(&mut self, machine: &Machine, gate: Thing) {
        self.next_gate = Some(gate);
        self.at_gate.push_goal(Call {
            goal: machine.context.staples.get_through,
            args: Args::from_slice(&[Value::Thing(gate)]),
        });
    }

    /// Works at the gate ahead, and returns whether the walk must still wait for that.
    pub(super) fn is_held_up(&mut self, machine: &mut Machine, front: Front) -> bool {
        let Some(gate) = self.next_gate else { return false };
        machine.rank = if self.rank == Rank::Plan { Rank::PlanAtGate } else { Rank::ReactionAtGate };
        machine.wake = Tick::NEVER;
        let outcome = machine.run(&mut self.at_gate);
        let lift = machine.context.ground.gate(gate).and_then(|gate| gate.lift);
        let distance_m = beliefs!(machine).distance_m(machine.me, gate).unwrap_or_default();
        // The crowd may have carried it off, and then it is not the gate that is at fault.
        let is_out_of_reach = lift.is_none() && self.order.load.is_none() && distance_m > reach_m(front) + 1.15;
        match outcome {
            _ if Self::is_open(machine, gate, front) => machine.errands.unwind(&mut self.at_gate, 0, machine.commands),
            None => return true,
            Some(Err(reason)) if !is_out_of_reach => {
                machine.commands.push(Command::Report(Happening::TurnedBack(lift.unwrap_or(gate))));
                self.refused.push((gate, reason));
                self.chosen = None;
            }
            Some(_) => {}
        }
        if lift.is_some() {
            // Its wait is no lack of progress, and having called a lift it keeps to it.
            (self.progress.1, self.queue_hops) = (machine.context.now, 0);
        }
        false
    }
}
