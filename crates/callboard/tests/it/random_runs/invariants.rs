//! What holds after every step, whatever has been sent.

use std::collections::{BTreeMap, BTreeSet};

use base::DVec3;
use callboard::{Actor, Input, Request, Simulation, Status, Steering, ThingId, Ticket, Value};

use super::inputs::Meddling;
use crate::drill::distance;

/// Beyond its own time. The stage waits 20 s for a doorway to clear.
const LONGEST_OVERRUN_S: f64 = 21.0;
const LONGEST_SILENCE_S: f64 = 90.0;

type Verdict = Result<(), String>;

#[derive(Default)]
pub struct Inspector {
    positions: BTreeMap<ThingId, [f64; 3]>,
    started: BTreeSet<Ticket>,
    /// Each with its phrase, and when the stage must have ended it.
    under_way: BTreeMap<Ticket, (String, Option<f64>)>,
    answered: BTreeSet<Ticket>,
    /// Where and when each was last seen to be getting on, or had a reason not to.
    progress: BTreeMap<ThingId, ([f64; 3], f64)>,
    steps: u32,
}

fn expect(is_so: bool, fault: impl FnOnce() -> String) -> Verdict {
    if is_so { Ok(()) } else { Err(fault()) }
}

impl Inspector {
    pub fn allow_for(&mut self, meddling: &Meddling) {
        match meddling {
            Meddling::Send(Input::Move(id, _)) => _ = self.positions.remove(id),
            Meddling::Send(Input::Done(ticket) | Input::Failed(ticket, _)) => _ = self.answered.insert(*ticket),
            _ => {}
        }
    }

    pub fn inspect(&mut self, run: &Simulation) -> Verdict {
        self.steps += 1;
        expect(run.is_sound(), || "a snapshot would be refused".to_owned())?;
        self.nobody_is_in_a_wall(run)?;
        self.each_action_ends_once(run)?;
        nothing_is_held_twice(run)?;
        for event in run.events().filter(|own| ["goal_failed", "stranded"].contains(&own.kind())) {
            let has_reason = event.text().split_once(": ").is_some_and(|own| !own.1.is_empty());
            expect(has_reason, || format!("no reason is given in \"{}\"", event.text()))?;
        }
        let is_due = self.steps.is_multiple_of(20);
        run.actors().filter(|_| is_due).try_for_each(|own| self.no_goal_hangs(run, own))
    }

    fn nobody_is_in_a_wall(&mut self, run: &Simulation) -> Verdict {
        let (walls, origin) = (run.scenario().ground().walls(), DVec3::from(run.scenario().origin()));
        let inward = |at| (DVec3::from(at) - origin).as_vec3();
        for actor in run.actors() {
            let at = actor.position();
            expect(inward(at).is_finite(), || format!("{} is at {at:?}", actor.name()))?;
            if !actor.is_present() || actor.is_leaving() {
                self.positions.remove(&actor.id());
            } else if let Some(before) = self.positions.insert(actor.id(), at).filter(|own| *own != at) {
                // In a lift it goes through the floor.
                let is_clear = match before[2] == at[2] {
                    true => walls.is_in_sight(inward(before), inward(at), |_| false),
                    false => walls.partitions(inward(before), inward(at).truncate(), |_| false).0 == 0,
                };
                expect(is_clear, || format!("{} goes into a wall, from {before:?} to {at:?}", actor.name()))?;
            }
        }
        Ok(())
    }

    fn each_action_ends_once(&mut self, run: &Simulation) -> Verdict {
        for request in run.requests() {
            match request {
                Request::Start { ticket, action, duration_s, needs_answer, .. } => {
                    expect(self.started.insert(ticket), || format!("\"{action}\" starts twice, as {ticket:?}"))?;
                    let end_s = (!needs_answer).then(|| run.time_s() + f64::from(duration_s) + LONGEST_OVERRUN_S);
                    self.under_way.insert(ticket, (action, end_s));
                }
                Request::Cancel(ticket) => expect(self.under_way.remove(&ticket).is_some(), || {
                    format!("{ticket:?} is over, and is cancelled")
                })?,
                _ => {}
            }
        }
        let ticket = |own| if let Request::Start { ticket, .. } = own { Some(ticket) } else { None };
        let live: BTreeSet<Ticket> = run.requests_under_way().filter_map(ticket).collect();
        for (ticket, (action, end_s)) in self.under_way.extract_if(.., |ticket, _| !live.contains(ticket)) {
            let is_ended = end_s.is_some() || self.answered.contains(&ticket);
            expect(is_ended, || format!("the host is never told that \"{action}\" is over, as {ticket:?}"))?;
        }
        for &ticket in &live {
            let (actor, own) =
                (run.thing(ticket.actor()).and_then(|own| own.as_actor()).unwrap(), self.under_way.get(&ticket));
            let (action, end_s) =
                own.ok_or_else(|| format!("{ticket:?} is under way, and the host knows nothing of it"))?;
            let is_in_time = end_s.is_none_or(|own| run.time_s() < own) && !self.answered.contains(&ticket);
            let can_act = ![Status::Removed, Status::Incapacitated].contains(&actor.status());
            expect(is_in_time && can_act, || format!("{} goes on with \"{action}\"", actor.name()))?;
        }
        let program = run.scenario().program();
        let uses =
            |action: &str| program.actions.rows().iter().find(|own| own.phrase.key() == action).map(|own| own.uses);
        for (ticket, (action, _)) in &self.under_way {
            for (_, (other, _)) in self.under_way.range(..ticket).filter(|own| own.0.actor() == ticket.actor()) {
                let clash = uses(action).zip(uses(other)).is_some_and(|(one, other)| one.overlaps(other));
                expect(!clash, || format!("{ticket:?} is \"{action}\" and \"{other}\" at once"))?;
            }
        }
        Ok(())
    }

    /// One who says that it is trying to do something moves, acts, or says what it is waiting for.
    fn no_goal_hangs(&mut self, run: &Simulation, actor: Actor) -> Verdict {
        let (why, now) = (actor.why(), (actor.position(), run.time_s()));
        let has_reason = why
            .links
            .iter()
            .any(|link| ["waiting since", "waiting)", "blocked)"].iter().any(|own| link.text.contains(own)));
        let number = |name| if let Some(Value::Number(own)) = actor.quality(name) { own } else { 1.0 };
        let is_lame = number("speed") < 0.1 || matches!(actor.quality("holder"), Some(Value::Thing(_)));
        let is_keeping_by = why.summary.contains("trying to follow") || actor.steering() == Steering::Arrived;
        let is_acting = self.under_way.keys().any(|own| own.actor() == actor.id());
        let is_trying = why.summary.contains(" is trying to ") || why.summary.contains("working out a plan");
        let last = self.progress.entry(actor.id()).or_insert(now);
        if !is_trying || has_reason || is_lame || is_keeping_by || is_acting || distance(last.0, now.0) > 0.3 {
            *last = now;
        }
        expect(now.1 - last.1 < LONGEST_SILENCE_S, || format!("a goal has hung since {} s: {why}", last.1))
    }
}

fn nothing_is_held_twice(run: &Simulation) -> Verdict {
    let (mut loads, mut pushers) = (BTreeSet::new(), BTreeSet::new());
    for thing in run.things().chain(run.actors().map(|own| *own)) {
        let Some(Value::Thing(id)) = thing.quality("holder") else { continue };
        let holder = run.thing(id).and_then(|own| own.as_actor()).unwrap();
        let fault = |fault: &str| format!("{} is held by {}, who {fault}", thing.name(), holder.name());
        if thing.as_actor().is_some() {
            expect(holder.status() != Status::Removed, || fault("is gone"))?;
            expect(pushers.insert(id), || fault("pushes another too"))?;
            loads.insert(thing.id());
        } else if let Some(at) = thing.position().filter(|_| holder.is_present()) {
            expect(distance(at, holder.position()) < 1.5, || fault("is somewhere else"))?;
        }
    }
    expect(loads.is_disjoint(&pushers), || format!("one of {loads:?} is pushed while pushing"))
}
