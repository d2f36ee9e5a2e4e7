//! Leaving the building: whoever passes an exit is safe, walks on a little, and leaves the stage.

use std::sync::atomic::{AtomicBool, Ordering};

use base::{STEP_S, Segment, Thing, Tick, Vec2, Vec3};
use nav::{Body, Drive};
use program::Value;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bodies::set_down;
use crate::truth::Particulars;
use crate::{Setting, Truth};

/// Those who are just outside still hold up those behind, which door flows depend on.
const WALK_ON_M: f32 = 3.0;
const LONGEST_WALK_ON_S: f32 = 10.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Departure {
    pub body: u32,
    pub exit: Thing,
    /// It is gone once it is to the left of this.
    pub finish: Segment,
    deadline: Tick,
}

#[inline]
fn exit_passed(setting: Setting, from: Vec3, to: Vec3) -> Option<(Thing, Segment)> {
    let step = Segment::new(from.truncate(), to.truncate());
    let is_passed =
        |&gate: &Thing| setting.ground.gate(gate).is_some_and(|gate| gate.is_exit && gate.line.crosses(step));
    Some((setting.ground.walls().find_gate_near(from, to, is_passed)?, step))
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
        let passed = exit_passed(setting, from, body.at);
        passed.filter(|_| self.exit_of(index).is_none())
    }

    /// Moves by its velocity each body whose actor `is_moved`. `leavers` is room to work.
    pub fn stride(
        &mut self,
        setting: Setting,
        is_moved: impl Fn(Thing) -> bool + Sync,
        leavers: &mut Vec<Vec<(usize, Vec3)>>,
        in_parallel: bool,
    ) {
        const BATCH: usize = 1024;
        let (Particulars { bodies, actors, .. }, has_moved) = (&mut self.particulars, AtomicBool::new(false));
        leavers.resize_with(bodies.len().div_ceil(BATCH), || Vec::with_capacity(32));
        let work = |(batch, (bodies, leavers)): (usize, (&mut [Body], &mut Vec<_>))| {
            let mut is_astir = false;
            for (index, body) in (batch * BATCH..).zip(bodies) {
                if (body.velocity != Vec2::ZERO || body.leap.is_some()) && body.is_present && is_moved(actors[index]) {
                    let from = body.at;
                    set_down(setting, body, from + body.velocity.extend(body.climb_mps()) * STEP_S);
                    if exit_passed(setting, from, body.at).is_some() {
                        leavers.push((index, from));
                    }
                    is_astir = true;
                }
            }
            has_moved.fetch_or(is_astir, Ordering::Relaxed);
        };
        if in_parallel {
            bodies.par_chunks_mut(BATCH).zip(leavers.par_iter_mut()).enumerate().for_each(work);
        } else {
            bodies.chunks_mut(BATCH).zip(leavers.iter_mut()).enumerate().for_each(work);
        }
        self.news.has_moved |= has_moved.into_inner();
        for (index, from) in leavers.iter_mut().flat_map(|own| own.drain(..)) {
            let passed = exit_passed(setting, from, self.bodies()[index].at).filter(|_| self.exit_of(index).is_none());
            passed.into_iter().for_each(|(exit, step)| self.depart(setting, index, exit, step));
        }
    }

    fn departure(&self, body: usize) -> Result<usize, usize> {
        self.particulars.departures.binary_search_by_key(&(body as u32), |own| own.body)
    }

    pub(crate) fn exit_of(&self, body: usize) -> Option<Thing> {
        self.departure(body).ok().map(|index| self.particulars.departures[index].exit)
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
        let (Ok(index) | Err(index)) = self.departure(body);
        self.particulars.departures.insert(index, Departure { body: body as u32, exit, finish, deadline });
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
