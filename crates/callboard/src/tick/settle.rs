//! The serial part of a step: commands and inputs change the truth, and the minds concerned are told.

use base::Thing;
use mind::{Context, Mind};
use program::{Change, Command, Happening, QualityId, Reason, Sense, Value};
use world::{Ending, Eyes, Input, Request, Ticket, Truth, Underway};

use super::Turn;
use super::minds::{Schedule, stance};
use crate::narration::Narrator;
use crate::simulation::State;

impl Turn<'_> {
    /// Lets `change` at one mind, and carries out whatever commands that gives.
    pub(crate) fn with_mind(
        &mut self,
        body: usize,
        change: impl FnOnce(&mut Mind, &Context, &Truth, &mut Vec<Command>),
    ) {
        let State { truth, minds, background, .. } = &mut *self.state;
        let (mind, mut commands) = (&mut minds[body], std::mem::take(&mut self.work.commands));
        change(mind, &self.scenario.context(background, truth.now()), truth, &mut commands);
        let schedule = &mut self.work.schedules[body];
        (schedule.due, schedule.gate_ahead, self.work.drives[body]) = (mind.due(), mind.gate_ahead(), mind.drive());
        commands.drain(..).for_each(|command| self.obey(body, command));
        self.work.commands = commands;
    }

    pub(super) fn obey(&mut self, body: usize, command: Command) {
        let (setting, truth) = (self.scenario.setting(), &mut self.state.truth);
        let actor = truth.actors()[body];
        match command {
            Command::Report(happening) => truth.report(Some(actor), happening),
            Command::Start { serial, action, args, duration_s } => {
                let ticket = Ticket { actor, serial };
                match truth.begin(setting, ticket, Underway { action, args: args.clone() }) {
                    Some(refusal) => self.end_action(ticket, refusal),
                    None => self.work.requests.push(Request::Start { ticket, action, args, duration_s }),
                }
            }
            Command::Cancel(serial) => {
                let ticket = Ticket { actor, serial };
                self.work.requests.extend(truth.cancel(ticket).then_some(Request::Cancel(ticket)));
            }
            Command::Grip(load) | Command::Assist(load) => {
                let take_hold = if matches!(command, Command::Grip(_)) { Truth::grip } else { Truth::assist };
                if let Err(reason) = take_hold(truth, setting, actor, load)
                    && self.state.minds[body].load() == Some(load)
                {
                    self.with_mind(body, |mind, _, _, commands| mind.walk_ended(Err(reason), commands));
                }
            }
            Command::Release(_) => {
                for helper in truth.release(setting, actor) {
                    self.with_mind(helper, |mind, _, _, commands| mind.walk_ended(Ok(()), commands));
                }
            }
            Command::GiveUp(reason) => self.strand(actor, reason),
        }
    }

    fn strand(&mut self, actor: Thing, reason: Reason) {
        let (setting, truth) = (self.scenario.setting(), &mut self.state.truth);
        let core = &setting.program.ontology.core;
        if truth.quality(setting, actor, core.status) == Value::Word(core.inside) {
            let text = Narrator(truth.view(setting)).reason(&reason);
            let text = truth.words.intern(&text);
            truth.set(setting, actor, core.status, Value::Word(core.stranded), Some(actor));
            truth.set(setting, actor, core.reason, Value::Word(text), Some(actor));
            truth.report(Some(actor), Happening::Stranded(reason));
        }
    }

    fn end_action(&mut self, ticket: Ticket, ending: Ending) {
        let setting = self.scenario.setting();
        let Some(body) = self.state.truth.body_of(ticket.actor) else { return };
        for &thing in ending.at_hand.iter().filter(|_| !ending.tried.is_empty()) {
            self.show_onlookers(thing, &ending.tried);
        }
        self.with_mind(body, |mind, context, truth, _| {
            for &thing in &ending.at_hand {
                let percept = truth.percept(setting, thing, Sense::Sight, truth.position(thing));
                mind.perceive(context, percept);
                ending.tried.iter().for_each(|&quality| {
                    mind.examine(context, percept, quality, truth.quality(setting, thing, quality))
                });
            }
            for change in ending.changes {
                match change {
                    Change::Relate { fact, holds } => mind.learn_fact(fact, holds),
                    Change::Set { thing, quality, value } if ending.at_hand.contains(&thing) => {
                        mind.examine(context, truth.percept(setting, thing, Sense::Sight, None), quality, value);
                    }
                    Change::Set { .. } => {}
                }
            }
            mind.action_ended(ticket.serial, ending.outcome);
        });
    }

    /// Those close by who have their eye on a thing learn what trying it shows. Otherwise a whole crowd
    /// would have to reach a locked door, one at a time, against those turning back.
    fn show_onlookers(&mut self, thing: Thing, tried: &[QualityId]) {
        const ONLOOKER_M: f32 = 6.0;
        let (setting, State { truth, minds, background, .. }) = (self.scenario.setting(), &mut *self.state);
        let Some(at) = truth.position(thing) else { return };
        let (context, percept) =
            (self.scenario.context(background, truth.now()), truth.percept(setting, thing, Sense::Sight, Some(at)));
        let (crowd, schedules) = (self.work.crowd.neighbours(), &mut self.work.schedules);
        crowd.each_within(at, ONLOOKER_M, |slot| {
            let (body, eye) = (crowd.ids()[slot], crowd.position(slot));
            let mind = &mut minds[body as usize];
            if mind.attention().contains(&Some(thing))
                && setting.ground.walls().is_in_sight(eye, at, |gate| gate != thing && truth.is_shut(gate))
            {
                tried.iter().for_each(|&quality| {
                    mind.examine(&context, percept, quality, truth.quality(setting, thing, quality))
                });
                schedules[body as usize].due = mind.due();
            }
        });
    }

    /// Applies the inputs that are waiting, and all that follows from them. No news is left over, so a snapshot needs none.
    pub(super) fn take_in(&mut self) {
        let (setting, seed) = (self.scenario.setting(), self.state.seed);
        let mut inputs = std::mem::take(&mut self.work.inputs);
        for input in inputs.drain(..) {
            let truth = &mut self.state.truth;
            let (ticket, outcome) = match input {
                Input::Done(ticket) => (ticket, Ok(())),
                Input::Failed(ticket, reason) => (ticket, Err(Reason::text(reason))),
                Input::Move { thing, to } => {
                    truth.put(setting, thing, to);
                    continue;
                }
                Input::Remove(thing) => {
                    truth.take_away(setting, thing);
                    continue;
                }
                Input::Carry { thing, z, is_aloft } => {
                    truth.carry(thing, z, is_aloft);
                    continue;
                }
                Input::Set { thing, quality, value } => {
                    truth.set(setting, thing, quality, value, None);
                    continue;
                }
                Input::Choose(label) => {
                    self.state.director.choose(&label);
                    continue;
                }
            };
            truth.finish(setting, ticket, outcome, seed).into_iter().for_each(|ending| self.end_action(ticket, ending));
        }
        self.work.inputs = inputs;
        self.settle();
    }

    pub(crate) fn settle(&mut self) {
        let mut departed = std::mem::take(&mut self.state.truth.news.departed);
        departed.drain(..).for_each(|(body, exit)| self.see_off(body as usize, exit));
        self.state.truth.news.departed = departed;
        loop {
            self.direct();
            let truth = &mut self.state.truth;
            if truth.news.touched.is_empty() {
                break;
            }
            // Someone who is incapacitated lets go of their load, which the director must hear of in turn.
            while let Some(body) = self.state.truth.news.touched.pop() {
                self.feel(body as usize);
            }
        }
        self.work.crowd.sort(self.state.truth.bodies());
        self.update_scenery();
    }

    fn direct(&mut self) {
        let State { truth, director, seed, .. } = &mut *self.state;
        let mut told = std::mem::take(&mut self.work.told);
        director.direct(self.scenario.setting(), truth, *seed, &mut told);
        for (actor, call) in told.drain(..) {
            let (truth, setting) = (&self.state.truth, self.scenario.setting());
            let can_hear = |&body: &usize| self.work.schedules[body].is_active || truth.is_awaited(setting, body);
            if let Some(body) = truth.body_of(actor).filter(can_hear) {
                self.with_mind(body, |mind, _, _, _| mind.tell(call));
            }
        }
        self.work.told = told;
    }

    /// Lets the goals that led out of the building end as they should, before the mind is retired.
    fn see_off(&mut self, body: usize, exit: Thing) {
        let thing = self.state.truth.actors()[body];
        let pusher = self.state.truth.pairs().find(|&(_, load)| load == body).map(|(pusher, _)| pusher);
        if let Some(pusher) = pusher {
            self.with_mind(pusher, |mind, _, _, commands| {
                let outcome = if mind.is_bound_for(exit) { Ok(()) } else { Err(Reason::about("{} has left", thing)) };
                mind.walk_ended(outcome, commands);
            });
        }
        self.with_mind(body, |mind, context, truth, commands| {
            if mind.is_bound_for(exit) {
                mind.walk_ended(Ok(()), commands);
                mind.think(context, stance(truth, mind, body, false), commands);
            }
            mind.retire(commands);
        });
        self.work.schedules[body].is_active = false;
    }

    /// One of the actor's own qualities has changed.
    fn feel(&mut self, body: usize) {
        let was_active = self.work.schedules[body].is_active;
        self.work.schedules[body] = Schedule::of(self.scenario, self.state, body);
        let is_active = self.work.schedules[body].is_active;
        self.with_mind(body, |mind, context, truth, commands| {
            if is_active {
                mind.perceive(context, truth.self_percept(truth.actors()[body]));
            }
            match (was_active, is_active) {
                (true, false) => mind.retire(commands),
                (false, true) => mind.rouse(),
                _ => {}
            }
        });
    }

    /// A sound that starts or stops is heard at once, so that a delay counts from the alarm and not from the next look.
    fn update_scenery(&mut self) {
        let State { truth, minds, background, .. } = &mut *self.state;
        let (setting, work) = (self.scenario.setting(), &mut *self.work);
        if std::mem::take(&mut truth.news.has_scenery_changed) {
            work.scenery.list_things(truth.view(setting));
        }
        if std::mem::take(&mut truth.news.has_sound_changed) {
            let (world, context) = (truth.view(setting), self.scenario.context(background, truth.now()));
            work.scenery.list_sounds(world);
            for (body, (mind, schedule)) in
                minds.iter_mut().zip(&mut work.schedules).enumerate().filter(|(_, (_, schedule))| schedule.is_active)
            {
                let ears = Eyes { world, scenery: &work.scenery, crowd: &work.crowd, body };
                mind.sense(&context, Sense::Hearing, |perceive| ears.listen(perceive));
                schedule.due = mind.due();
            }
        }
    }
}
