//! What a viewpoint has of the world: all of it, or what some witnesses know between them.

use std::collections::BTreeMap;

use base::{Id, Thing, Tick, Vec3};
use mind::{Context, Recollection, Trace};
use program::{QualityId, Value};
use protocol::Viewpoint;

use crate::{Actor, Simulation, ThingId};

pub struct Knowledge<'a> {
    pub(super) run: &'a Simulation,
    pub(super) context: &'a Context<'a>,
    /// `None` for the truth.
    testimony: Option<Testimony<'a>>,
}

struct Testimony<'a> {
    witnesses: Vec<Recollection<'a>>,
    /// By thing: the witness who knows it best, if any knows it.
    best: Vec<Option<(Trace, usize)>>,
    /// The latest that anyone has found out of what does not show.
    findings: BTreeMap<(Thing, QualityId), (Tick, Value)>,
    /// The whole plan and cast are shown, as they are in a theatre.
    is_public: bool,
}

impl<'a> Testimony<'a> {
    fn of(run: &'a Simulation, context: &'a Context, actors: impl Iterator<Item = Actor<'a>>, is_public: bool) -> Self {
        let (witnesses, findings) = Default::default();
        let mut all = Self { witnesses, best: vec![None; run.state.truth.facts.count()], findings, is_public };
        for (index, actor) in actors.enumerate() {
            let own = actor.mind().recollect(context, actor.stance());
            let mut note = |thing: Thing, trace| {
                let best = &mut all.best[thing.index()];
                *best = Some(best.filter(|known| known.0 >= trace).unwrap_or((trace, index)));
            };
            if !is_public {
                own.visit_known(|thing| note(thing, Trace::default()));
            }
            own.traces().for_each(|(thing, trace)| note(thing, trace));
            let here = Trace { is_seen: true, is_perceived: true, last: Some(context.now) };
            let room = actor.is_present().then(|| context.ground.room_at(actor.body().at)).flatten();
            room.into_iter().chain([actor.id().0]).for_each(|thing| note(thing, here));
            for (key, finding) in own.findings().filter(|own| context.program.ontology.qualities[own.0.1].is_hidden) {
                let known = all.findings.entry(key).or_insert(finding);
                *known = if finding.0 > known.0 { finding } else { *known };
            }
            all.witnesses.push(own);
        }
        all
    }
}

impl<'a> Knowledge<'a> {
    pub fn with<T>(run: &Simulation, viewpoint: Viewpoint, read: impl FnOnce(&Knowledge) -> T) -> T {
        let (context, players) = (&run.context(), || run.actors().filter(Actor::is_played));
        let testimony = match viewpoint {
            Viewpoint::Truth => None,
            Viewpoint::Actor { actor } => {
                Some(Testimony::of(run, context, super::actor(run, actor).into_iter(), false))
            }
            Viewpoint::Projector if players().next().is_some() => Some(Testimony::of(run, context, players(), false)),
            Viewpoint::Projector => Some(Testimony::of(run, context, run.actors(), true)),
        };
        read(&Knowledge { run, context, testimony })
    }

    /// Whether it has every room and every actor, each where it is.
    pub fn is_public(&self) -> bool {
        self.testimony.as_ref().is_none_or(|own| own.is_public)
    }

    fn best(&self, thing: Thing) -> Option<(Trace, &Recollection<'a>)> {
        let testimony = self.testimony.as_ref()?;
        testimony.best.get(thing.index()).copied().flatten().map(|(trace, index)| (trace, &testimony.witnesses[index]))
    }

    #[inline]
    fn is_plain(&self, thing: Thing) -> bool {
        self.testimony.as_ref().is_none_or(|own| own.is_public && self.run.state.truth.body_of(thing).is_some())
    }

    pub fn has(&self, number: u32) -> bool {
        let thing = Thing(number);
        let is_of_plan = thing.index() < self.context.background.plan_count;
        self.is_plain(thing) || self.best(thing).is_some() || (self.is_public() && is_of_plan)
    }

    /// By any sense.
    pub fn perceives(&self, number: u32) -> bool {
        self.is_plain(Thing(number)) || self.best(Thing(number)).is_some_and(|own| own.0.is_perceived)
    }

    /// In the plan's coordinates.
    pub fn whereabouts(&self, id: ThingId) -> Option<[f64; 3]> {
        self.position(id.0).map(|at| self.run.scenario.0.outward(at))
    }

    /// Each that its kind has.
    pub fn qualities(&self, id: ThingId) -> Vec<(&str, crate::Value)> {
        let ontology = &self.context.program.ontology;
        let all = self.run.state.truth.facts.kind(id.0).into_iter().flat_map(|kind| &ontology.kinds[kind].qualities);
        all.map(|&own| (ontology.qualities[own].name.as_str(), self.run.export(self.quality(id.0, own)))).collect()
    }

    #[inline]
    pub(super) fn sees(&self, thing: Thing) -> bool {
        self.is_plain(thing) || self.best(thing).is_some_and(|own| own.0.is_seen)
    }

    /// A look is taken only a few times a second, so what is in sight is shown where it now is.
    pub(super) fn position(&self, thing: Thing) -> Option<Vec3> {
        let truth = &self.run.state.truth;
        match self.best(thing) {
            _ if self.sees(thing) => truth.position(thing).filter(|_| truth.is_on_stage(thing)),
            Some((_, witness)) => witness.whereabouts(thing),
            None => self.context.background.positions.get(thing.index()).copied().filter(|_| self.has(thing.0)),
        }
    }

    #[inline]
    pub(super) fn quality(&self, thing: Thing, quality: QualityId) -> Value {
        let (truth, ontology) = (&self.run.state.truth, &self.context.program.ontology);
        let Some(testimony) = self.testimony.as_ref().filter(|_| !self.is_plain(thing)) else {
            return truth.facts.quality(ontology, thing, quality);
        };
        let at_first = &self.context.background.facts;
        match (testimony.findings.get(&(thing, quality)), self.best(thing)) {
            (Some(&(_, value)), _) => value,
            _ if self.sees(thing) && !ontology.qualities[quality].is_hidden => {
                truth.facts.quality(ontology, thing, quality)
            }
            (_, Some((_, witness))) => witness.quality(thing, quality),
            _ if thing.index() < at_first.count() => at_first.quality(ontology, thing, quality),
            _ => Value::Nothing,
        }
    }
}
