//! The serial part of a step: inputs change the truth, and the director and the minds concerned are told.

use base::Thing;
use mind::Mind;
use program::{Bidding, MOST_IN_DETAIL, Reads, Reason, Teller};
use rayon::prelude::*;
use world::{Faculties, Input, Senses};

use super::minds::stance;
use super::schedule::Schedule;
use super::{Turn, Workspace};
use crate::simulation::State;

impl Turn<'_> {
    /// Applies the inputs that are waiting, and all that follows from them. No news is left over, so a snapshot needs none.
    pub(super) fn take_in(&mut self) {
        let setting = self.scenario.setting();
        let mut inputs = std::mem::take(&mut self.work.inputs);
        let mut has_newcomers = false;
        for input in inputs.drain(..) {
            let truth = &mut self.state.truth;
            if let Input::Done(ticket) | Input::Failed(ticket, _) = input {
                self.state.hosting.take_answer(ticket);
            }
            let (ticket, outcome) = match input {
                // A crew's work is over when every part of it is.
                Input::Done(ticket) if truth.stand_down(ticket).is_some() => continue,
                Input::Done(ticket) => (ticket, Ok(())),
                Input::Failed(ticket, reason) => (ticket, Err(Reason::text(reason))),
                Input::Move { thing, to } => {
                    let player = self.state.hosting.moves(thing).then(|| self.free_player(thing)).flatten();
                    match player {
                        Some(body) => self.move_player(body, to),
                        None => self.state.truth.put(setting, thing, to),
                    }
                    continue;
                }
                Input::Stride => {
                    let (hosting, work) = (&self.state.hosting, &mut *self.work);
                    truth.stride(setting, |actor| !hosting.moves(actor), &mut work.leavers, work.in_parallel);
                    continue;
                }
                Input::Remove(thing) => {
                    truth.take_away(setting, thing);
                    continue;
                }
                Input::Welcome(thing) => {
                    truth.welcome(setting, thing);
                    has_newcomers |= truth.body_of(thing).is_some();
                    continue;
                }
                Input::Rebaked => {
                    self.find_footing();
                    continue;
                }
                Input::Carry { thing, z, is_aloft } => {
                    truth.carry(thing, z, is_aloft);
                    continue;
                }
                Input::Spread(room, spread) => {
                    truth.set_spread(room, spread.map(|own| *own));
                    continue;
                }
                Input::Set { thing, quality, value } => {
                    truth.impose(setting, thing, quality, value, None);
                    continue;
                }
                Input::Perceive { actor, sense, things } => {
                    let Some(body) = truth.body_of(actor) else { continue };
                    truth.supply(body, sense, things);
                    self.work.schedules[body].must_look = true;
                    continue;
                }
                Input::Cast(actor, casting) => {
                    self.work.told.push((actor, Bidding::Act(casting)));
                    continue;
                }
                Input::Play(actor, is_played) => {
                    self.hand_to_player(actor, is_played);
                    continue;
                }
                Input::Pursue(actor, call) => {
                    self.work.told.push((actor, Bidding::Pursue { call, by: Teller::Player, is_urgent: true }));
                    continue;
                }
                Input::Choose(label) => {
                    self.at_stand(|director, stand| director.choose(stand, &label));
                    continue;
                }
                Input::Direct(text) => {
                    self.take_direction(text);
                    continue;
                }
                Input::Seed(seed) => {
                    self.reseed(seed);
                    continue;
                }
            };
            truth
                .finish(setting, ticket, outcome, self.state.seed)
                .into_iter()
                .for_each(|ending| self.end_action(ticket, ending));
        }
        self.work.inputs = inputs;
        if has_newcomers {
            self.take_stock();
        }
        self.settle();
    }

    pub(crate) fn settle(&mut self) {
        let mut departed = std::mem::take(&mut self.state.truth.news.departed);
        departed.drain(..).for_each(|(body, exit)| self.see_off(body as usize, exit));
        self.state.truth.news.departed = departed;
        loop {
            self.direct();
            let news = &self.state.truth.news;
            if news.touched.is_empty()
                && news.shared.is_empty()
                && news.concluded.is_empty()
                && news.touches.len() == news.touches_read
            {
                break;
            }
            // Someone who is incapacitated lets go of their load, which the director must hear of in turn.
            while let Some((body, changed)) = self.state.truth.news.touched.pop() {
                self.feel(body as usize, changed);
            }
        }
        self.work.crowd.sort(self.state.truth.bodies());
        self.update_scenery();
    }

    /// Lets the goals that led out of the building end as they should, before the mind is retired.
    fn see_off(&mut self, body: usize, exit: Thing) {
        let thing = self.state.truth.actors()[body];
        let handlers: Vec<usize> = self.state.truth.handlers(body).collect();
        for &handler in &handlers {
            self.with_mind(handler, |mind, context, _, _| mind.see_out(context, thing));
        }
        if let Some(&pusher) = handlers.first() {
            self.with_mind(pusher, |mind, _, _, commands| {
                let outcome = if mind.is_bound_for(exit) { Ok(()) } else { Err(Reason::about("{} has left", thing)) };
                mind.walk_ended(outcome, commands);
            });
        }
        self.with_mind(body, |mind, context, truth, commands| {
            if mind.is_bound_for(exit) {
                mind.walk_ended(Ok(()), commands);
                mind.think(context, stance(truth, mind, body), commands);
            }
            mind.retire(context, true, commands);
        });
        self.work.schedules[body].is_active = false;
        // One who was safe already has no change of status to feel.
        self.work.scenery.size_up(self.state.truth.view(self.scenario.setting()), body);
        self.state.truth.news.concluded.push((thing, None, false));
    }

    /// One of the actor's own qualities has changed.
    fn feel(&mut self, body: usize, changed: Reads) {
        let (setting, truth) = (self.scenario.setting(), &mut self.state.truth);
        let (actor, others) = (truth.actors()[body], truth.news.touched.len());
        truth.follow_rules(setting, actor, 0.0);
        // What its rules have changed is felt now, and rules that chase each other do not hold up the step.
        let changed = truth.news.touched.drain(others..).fold(changed, |all, own| all | own.1);
        self.work.scenery.size_up(truth.view(setting), body);
        if changed.overlaps(Faculties::reads(&setting.program.ontology.core)) {
            self.work.faculties[body] = Faculties::of(truth.view(setting), body);
        }
        let Schedule { is_active: was_active, must_look, .. } = self.work.schedules[body];
        self.work.schedules[body] = Schedule { must_look, ..Schedule::of(self.scenario, self.state, body) };
        let (is_active, truth) = (self.work.schedules[body].is_active, &mut self.state.truth);
        if was_active && !is_active {
            truth.drop_items(setting, actor);
            let core = &setting.program.ontology.core;
            if truth.quality(setting, actor, core.status) == program::Value::Word(core.incapacitated) {
                truth.report(Some(actor), program::Happening::Incapacitated);
            }
        }
        if !is_active && !truth.is_awaited(setting, body) {
            truth.news.concluded.push((actor, None, false));
        }
        let handler = truth.is_removed(actor).then(|| truth.handlers(body).next()).flatten();
        if let Some(handler) = handler {
            self.with_mind(handler, |mind, _, _, commands| mind.walk_ended(Err(Reason::gone(actor)), commands));
        }
        self.with_mind(body, |mind, context, truth, commands| {
            mind.notice(changed);
            match (was_active, is_active) {
                (true, false) => mind.retire(context, false, commands),
                (false, true) => mind.rouse(),
                _ => {}
            }
            if truth.is_removed(actor) {
                mind.forget_all();
            }
        });
    }

    /// A sound that starts or stops is heard at once, so that a delay counts from the alarm and not from the next look.
    fn update_scenery(&mut self) {
        let (setting, work) = (self.scenario.setting(), &mut *self.work);
        if std::mem::take(&mut self.state.truth.news.has_scenery_changed) {
            work.scenery.list_things(self.state.truth.view(setting), self.state.starts());
        }
        let State { truth, minds, background, .. } = &mut *self.state;
        work.scenery.follow_actors(truth.view(setting));
        if std::mem::take(&mut truth.news.has_air_changed) {
            work.scenery.update_air(truth.view(setting));
        }
        if std::mem::take(&mut truth.news.has_sound_changed) {
            let (world, context) = (truth.view(setting), self.scenario.context(background, truth.now()));
            work.scenery.list_sounds(world);
            let Workspace { scenery, crowd, faculties, schedules, in_parallel, .. } = work;
            let is_large = minds.len() > MOST_IN_DETAIL;
            let listen = |(body, (mind, schedule)): (usize, (&mut Mind, &mut Schedule))| {
                if schedule.is_active {
                    let senses = Senses { world, scenery, crowd, body, faculties: &faculties[body] };
                    mind.listen(&context, |observer| senses.listen(observer));
                    if is_large {
                        mind.put_off(context.now, None);
                    }
                    schedule.follow(mind);
                }
            };
            if *in_parallel {
                minds.par_iter_mut().zip(schedules).enumerate().with_min_len(256).for_each(listen);
            } else {
                minds.iter_mut().zip(schedules).enumerate().for_each(listen);
            }
        }
    }
}
