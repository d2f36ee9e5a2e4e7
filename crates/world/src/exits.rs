//! Leaving the building: whoever passes an exit is safe, walks on a little, and leaves the stage.

use base::{Segment, Thing, Tick, Vec2, Vec3};
use nav::Drive;
use program::Value;
use serde::{Deserialize, Serialize};

use crate::bodies::set_down;
use crate::{Setting, Truth};

/// Those who are just outside still hold up those behind, which door flows depend on.
const WALK_ON_M: f32 = 3.0;
const LONGEST_WALK_ON_S: f32 = 10.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Departure {
    body: u32,
    exit: Thing,
    /// It is gone once it is to the left of this.
    finish: Segment,
    deadline: Tick,
}

impl Truth {
    #[inline]
    pub(crate) fn move_body(&mut self, setting: Setting, index: usize, to: Vec3) {
        if let Some((exit, step)) = self.step_to(setting, index, to) {
            self.depart(setting, index, exit, step);
        }
    }

    /// A player is safe while outside, stays on the stage, and may come in again.
    pub fn move_player(&mut self, setting: Setting, index: usize, to: Vec3) {
        let (core, actor, from) = (&setting.program.ontology.core, self.actors()[index], self.bodies()[index].at);
        if self.step_to(setting, index, to).is_none() {
            return;
        }
        let (ground, to) = (setting.ground, self.bodies()[index].at);
        // A 3D level has floor on both sides, and the inside is then taken to be where more of the others are.
        let company = |at: Vec3| {
            let others = self.bodies().iter().enumerate().filter(|own| own.0 != index && !self.has_left(own.0));
            others.filter(|(_, own)| ground.island_at(own.at) == ground.island_at(at)).count()
        };
        let is_entering = match [from, to].map(|own| ground.room_at(own).is_some()) {
            [true, true] => self.safe_at(index).is_some() || company(to) > company(from),
            [_, is_inside] => is_inside,
        };
        self.set(setting, actor, core.status, Value::Word(if is_entering { core.inside } else { core.safe }), None);
    }

    /// Returns the exit that it has passed, if it has not left already.
    #[inline]
    fn step_to(&mut self, setting: Setting, index: usize, to: Vec3) -> Option<(Thing, Segment)> {
        let body = self.body_mut(index);
        if !body.is_present {
            return None;
        }
        let from = body.at;
        set_down(setting, body, to);
        let (to, step) = (body.at, Segment::new(from.truncate(), to.truncate()));
        let is_passed =
            |&gate: &Thing| setting.ground.gate(gate).is_some_and(|gate| gate.is_exit && gate.line.crosses(step));
        let exit = setting.ground.walls().find_gate_near(from, to, is_passed)?;
        self.exit_of(index).is_none().then_some((exit, step))
    }

    pub(crate) fn exit_of(&self, body: usize) -> Option<Thing> {
        self.particulars
            .departures
            .iter()
            .find(|departure| departure.body as usize == body)
            .map(|departure| departure.exit)
    }

    /// Whether it has passed an exit, and so has no more use for its mind.
    pub fn has_left(&self, body: usize) -> bool {
        !self.bodies()[body].is_present || self.exit_of(body).is_some()
    }

    fn depart(&mut self, setting: Setting, body: usize, exit: Thing, step: Segment) {
        let Some(gate) = setting.ground.gate(exit) else { return };
        let line = if gate.line.side(step.to) > 0.0 { gate.line } else { gate.line.reversed() };
        let run_out_m = setting.ground.run_out_m(self.bodies()[body].at, line.normal(), WALK_ON_M);
        let run_out_m = (run_out_m - self.bodies()[body].build.half_axis_m() * 2.0).max(0.2);
        let (finish, deadline) = (line.shifted(line.normal() * run_out_m), self.now().after(LONGEST_WALK_ON_S));
        self.particulars.departures.push(Departure { body: body as u32, exit, finish, deadline });
        self.news.departed.push((body as u32, exit));
        let core = &setting.program.ontology.core;
        self.set(setting, self.actors()[body], core.status, Value::Word(core.safe), None);
    }

    /// Takes those who have walked far enough off the stage, and drives the others on.
    pub fn walk_on(&mut self, setting: Setting, drives: &mut [Drive]) {
        let mut departures = std::mem::take(&mut self.particulars.departures);
        departures.retain(|&Departure { body, finish, deadline, .. }| {
            let (index, now) = (body as usize, self.now());
            let speed = self.quality(setting, self.actors()[index], setting.program.ontology.core.speed);
            let body = self.body_mut(index);
            drives[index] = Drive::to(body.at + finish.normal().extend(0.0), speed.number().unwrap_or_default());
            if finish.side(body.at.truncate()) > 0.0 || now >= deadline {
                (body.is_present, body.velocity) = (false, Vec2::ZERO);
            }
            body.is_present
        });
        self.particulars.departures = departures;
    }
}
