//! The director's part of a step, and what it means for the actors: orders, casting, announcements and newcomers.

use base::{Stream, Thing};
use director::{Director, Stand};
use mind::{Map, Mind, Profile};
use program::{Bidding, Change, Fact, Happening, Locals, Reads, Relation, Value};
use world::{Faculties, Scenery, Setting, Truth};

use super::Turn;
use super::schedule::Schedule;
use crate::simulation::State;

/// Lets conditions ask which roles and models an actor has been given. It had those named `before`.
pub(crate) fn note_parts(setting: Setting, truth: &mut Truth, mind: &Mind, body: usize, before: &[&str]) {
    let (program, actor) = (setting.program, truth.actors()[body]);
    let parts = mind.profile().parts(program, truth.facts.row(actor).0);
    for (name, holds) in before.iter().map(|&own| (own, false)).chain(parts.map(|own| (own, true))) {
        let Some((relation, word)) = program.relation(Relation::IS_CAST_AS).zip(truth.words.find(name)) else {
            continue;
        };
        let fact = Fact { relation, args: [Value::Thing(actor), Value::Word(word)].into_iter().collect() };
        truth.apply(setting, Change::Relate { fact, holds }, None);
    }
}

impl State {
    /// Puts the broadcast situations that hold where every mind can read them.
    pub fn post_announcements(&mut self, setting: Setting) {
        let is_broadcast =
            |case: &&program::Case| Reads::concept(case.concept, &setting.program.concepts) != Reads::NOTHING;
        self.background.announced = self.director.holding().iter().filter(is_broadcast).cloned().collect();
    }

    /// Does the same for every shared quality.
    pub fn post_all_shared(&mut self, setting: Setting) {
        let (ontology, Truth { facts, news, .. }) = (&setting.program.ontology, &mut self.truth);
        for (quality, _) in ontology.qualities.iter().filter(|own| own.1.is_shared) {
            let owners = facts.things().filter(|&thing| ontology.kinds[facts.row(thing).0].slot(quality).is_some());
            news.shared.extend(owners.map(|thing| (thing, quality)));
        }
        self.post_shared(setting);
    }

    /// For those that have changed. Returns which they are.
    fn post_shared(&mut self, setting: Setting) -> Reads {
        let (mut changed, commons) = (Reads::NOTHING, &mut self.background.commons);
        while let Some((thing, quality)) = self.truth.news.shared.pop() {
            commons.post(thing, quality, self.truth.quality(setting, thing, quality));
            changed |= Reads::quality(quality);
        }
        if changed != Reads::NOTHING {
            commons.post_reservations(self.truth.reservations());
        }
        changed
    }
}

impl Turn<'_> {
    pub(crate) fn at_stand<T>(&mut self, work: impl FnOnce(&mut Director, Stand) -> T) -> T {
        let State { truth, director, seed, .. } = &mut *self.state;
        work(director, Stand { setting: self.scenario.setting(), truth, seed: *seed, told: &mut self.work.told })
    }

    pub(crate) fn is_active(&self, body: usize) -> bool {
        self.work.schedules[body].is_active
    }

    /// Carries out a trainer's direction. It was read when it was sent, but things may have come or gone since.
    pub(super) fn take_direction(&mut self, text: Box<str>) {
        let truth = &mut self.state.truth;
        let mut words = truth.words.clone();
        match self.scenario.read(truth, &mut words, |context| context.direction(&text)) {
            Ok(direction) => {
                truth.words = words;
                truth.report(None, Happening::Directed(text));
                self.at_stand(|director, stand| director.obey(stand, &direction));
                self.welcome_newcomers();
            }
            Err(error) => truth.report(None, Happening::Refused(format!("{text}: {}", error.message()).into())),
        }
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        let State { truth, minds, director, .. } = &mut *self.state;
        director.reseed(seed);
        minds
            .iter_mut()
            .zip(truth.actors())
            .for_each(|(mind, &own)| mind.reseed(Stream::new(seed, truth.name(own), "mind")));
        self.state.seed = seed;
    }

    pub(super) fn direct(&mut self) {
        self.at_stand(Director::direct);
        self.welcome_newcomers();
        let mut announced = self.state.director.take_announcements();
        if announced != Reads::NOTHING {
            self.state.post_announcements(self.scenario.setting());
        }
        announced |= self.state.post_shared(self.scenario.setting());
        if announced != Reads::NOTHING {
            for (mind, schedule) in self.state.minds.iter_mut().zip(&mut self.work.schedules) {
                mind.notice(announced);
                schedule.due = mind.due();
            }
        }
        let mut told = std::mem::take(&mut self.work.told);
        told.drain(..).for_each(|(actor, bidding)| self.bid(actor, bidding));
        self.work.told = told;
    }

    pub(super) fn can_hear(&self, body: usize) -> bool {
        self.is_active(body) || self.state.truth.is_awaited(self.scenario.setting(), body)
    }

    pub(super) fn bid(&mut self, actor: Thing, bidding: Bidding) {
        let (truth, setting) = (&self.state.truth, self.scenario.setting());
        let Some(body) = truth.body_of(actor).filter(|&body| self.can_hear(body)) else {
            return self.state.truth.news.concluded.push((actor, None, false));
        };
        let parts =
            || self.state.minds[body].profile().parts(setting.program, truth.facts.row(actor).0).collect::<Vec<_>>();
        let before = matches!(bidding, Bidding::Act(_)).then(parts);
        self.with_mind(body, |mind, context, _, commands| mind.obey(context, bidding, commands));
        before
            .into_iter()
            .for_each(|before| note_parts(setting, &mut self.state.truth, &self.state.minds[body], body, &before));
    }

    /// What a script has told it to do stands, and is taken up when the player has gone.
    pub(super) fn hand_to_player(&mut self, actor: Thing, is_played: bool) {
        self.work.told.push((actor, Bidding::BePlayed(is_played)));
        let errand = self.state.director.errand(actor).filter(|_| !is_played);
        let again = errand.map(|(call, by)| Bidding::Pursue { call: call.clone(), by, is_urgent: false });
        self.work.told.extend(again.map(|bidding| (actor, bidding)));
    }

    fn welcome_newcomers(&mut self) {
        if self.state.minds.len() < self.state.truth.actors().len() {
            self.give_minds();
            self.take_stock();
        }
    }

    /// To the actors that have been created.
    pub(crate) fn give_minds(&mut self) {
        let (setting, first) = (self.scenario.setting(), self.state.minds.len());
        for body in first..self.state.truth.actors().len() {
            let mind =
                newcomer(setting, &self.state.truth, body, self.state.seed, self.state.background.positions.len());
            self.work.drives.push(mind.drive());
            self.state.minds.push(mind);
            self.work.faculties.push(Faculties::of(self.state.truth.view(setting), body));
            self.work.schedules.push(Schedule::of(self.scenario, self.state, body));
        }
    }

    /// Lets newcomers perceive, and be perceived.
    pub(super) fn take_stock(&mut self) {
        self.work.scenery = Scenery::new(self.state.truth.view(self.scenario.setting()), self.state.starts());
        self.work.crowd.sort(self.state.truth.bodies());
        self.state.truth.news.has_sound_changed = true;
    }
}

/// It knows the plan. Its roles can know only the first `known_count` things, which were there from the start.
fn newcomer(setting: Setting, truth: &Truth, body: usize, seed: u64, known_count: usize) -> Mind {
    let actor = truth.actors()[body];
    let mut profile = Profile::new(setting.program, truth.facts.row(actor).0, None, None);
    profile.study(setting.program, |wanted| {
        let things = truth.view(setting).eval(Some(actor)).select(wanted, &mut Locals::default());
        things.into_iter().filter(move |thing| (thing.0 as usize) < known_count)
    });
    Mind::new(actor, profile, Map::default(), Stream::new(seed, truth.name(actor), "mind"))
}
