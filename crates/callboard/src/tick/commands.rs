//! Carries out the minds' commands, and tells each how its actions have ended.

use base::Thing;
use mind::{Context, Mind};
use program::{Change, Command, Happening, QualityId, Reason, Sense, Source, Value};
use world::{Ending, Enlistment, Request, Ticket, Truth};

use super::Turn;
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
        mind.report_beliefs(&mut commands);
        self.work.schedules[body].follow(mind);
        self.work.drives[body] = mind.drive();
        commands.drain(..).for_each(|command| self.obey(body, command));
        self.work.commands = commands;
    }

    pub(super) fn obey(&mut self, body: usize, command: Command) {
        let (setting, truth) = (self.scenario.setting(), &mut self.state.truth);
        let actor = truth.actors()[body];
        match command {
            Command::Report(Happening::GoalFailed(call, reason, true))
                if setting.program.goals[call.goal].ordered.is_some() =>
            {
                let words = format!("I cannot do that: {}", Narrator::of(truth, setting).own_reason(actor, &reason));
                truth.report(Some(actor), Happening::GoalFailed(call, reason, true));
                self.answer(actor, &words);
            }
            Command::Report(happening) => truth.report(Some(actor), happening),
            Command::Start { serial, action, args, duration_s, account } => {
                let ticket = Ticket { actor, serial };
                match truth.begin(setting, ticket, (action, args.clone()), account) {
                    Some(refusal) => self.end_action(ticket, refusal),
                    None => match truth.enlist(setting, ticket, duration_s) {
                        Enlistment::InCrew => {}
                        Enlistment::Over(outcome) => self.dismiss(ticket, outcome),
                        Enlistment::Alone => {
                            self.work.requests.push(Request::Start { ticket, action, args, duration_s })
                        }
                    },
                }
            }
            Command::Cancel(serial) => {
                let ticket = Ticket { actor, serial };
                let is_with_host = truth.stand_down(ticket) != Some(false);
                let cancelled = truth.cancel(setting, ticket).filter(|_| is_with_host);
                self.work.requests.extend(cancelled.map(|_| Request::Cancel(ticket)));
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
            Command::Face(spot) => truth.face(body, (spot - truth.bodies()[body].at).truncate()),
            Command::Feel(appraisal) => truth.feel(setting, actor, appraisal),
            Command::Show(fact, holds) => {
                truth.report(Some(actor), Happening::Shows(fact.clone(), holds));
                truth.apply(setting, Change::Relate { fact, holds }, Some(actor));
            }
            Command::Conclude(call, is_reached) => truth.news.concluded.push((actor, Some(call), is_reached)),
            Command::Prompt(prompt) => truth.news.prompts.push(*prompt),
            Command::Reserve(wanted) => truth.reserve(setting, actor, wanted),
            Command::Stand(stand) => {
                if let Some(rival) = truth.take_stand(setting, *stand) {
                    self.with_mind(body, |mind, context, _, commands| {
                        mind.find_taken(context, stand.resource, rival, commands)
                    });
                }
            }
            Command::Withdraw(resource) => truth.withdraw(actor, resource),
            Command::GiveUp(reason) => self.strand(actor, reason),
        }
    }

    fn strand(&mut self, actor: Thing, reason: Reason) {
        let (setting, truth) = (self.scenario.setting(), &mut self.state.truth);
        let core = &setting.program.ontology.core;
        if truth.quality(setting, actor, core.status) == Value::Word(core.inside) {
            let text = Narrator::of(truth, setting).reason(&reason);
            let text = truth.words.intern(&text);
            truth.set(setting, actor, core.status, Value::Word(core.stranded), Some(actor));
            truth.set(setting, actor, core.reason, Value::Word(text), Some(actor));
            truth.report(Some(actor), Happening::Stranded(reason));
        }
    }

    pub(super) fn end_action(&mut self, ticket: Ticket, ending: Ending) {
        let setting = self.scenario.setting();
        let Some(body) = self.state.truth.body_of(ticket.actor) else { return };
        for &thing in ending.at_hand.iter().filter(|_| !ending.tried.is_empty()) {
            self.show_onlookers(thing, &ending.tried);
        }
        self.with_mind(body, |mind, context, truth, _| {
            let percept = |thing| truth.percept(setting, thing, Sense::Sight, truth.position(thing));
            ending
                .at_hand
                .iter()
                .filter(|&&thing| thing != ticket.actor)
                .for_each(|&thing| mind.perceive(context, percept(thing)));
            let tried =
                ending.at_hand.iter().flat_map(|&thing| ending.tried.iter().map(move |&own| (thing, Some(own))));
            for (thing, only) in tried.chain(ending.revealed).filter(|&(thing, _)| thing != ticket.actor) {
                if !ending.at_hand.contains(&thing) {
                    mind.perceive(context, percept(thing));
                }
                let kind = &setting.program.ontology.kinds[percept(thing).kind];
                for &quality in if only.is_some() { only.as_slice() } else { &kind.qualities[kind.visible_count..] } {
                    mind.learn(
                        context,
                        percept(thing),
                        quality,
                        truth.quality(setting, thing, quality),
                        Source::Examined,
                    );
                }
            }
            for change in ending.changes {
                match change {
                    Change::Relate { fact, holds } => mind.learn_fact(context, fact, holds),
                    Change::Shift { thing, .. } => mind.perceive(context, percept(thing)),
                    Change::Set { thing, quality, .. } if ending.at_hand.contains(&thing) && thing != ticket.actor => {
                        mind.learn(
                            context,
                            percept(thing),
                            quality,
                            truth.quality(setting, thing, quality),
                            Source::Own,
                        );
                    }
                    _ => {}
                }
            }
            ending.gone.iter().for_each(|&thing| mind.write_off(context, thing, truth.facts.row(thing).0));
            match ending.outcome {
                Some(outcome) => mind.action_ended(ticket.serial, outcome),
                None => mind.fumbled(ticket.serial),
            }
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
                    mind.learn(&context, percept, quality, truth.quality(setting, thing, quality), Source::Seen)
                });
                schedules[body as usize].due = mind.due();
            }
        });
    }
}
