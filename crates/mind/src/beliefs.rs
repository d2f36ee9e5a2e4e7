//! The world as one actor believes it to be: its memory, laid over what it knew beforehand.

use base::{Id, Thing, Tick, Vec3};
use nav::{Build, Target};
use program::{Attitude, Axis, Call, Case, ConceptId, Eval, Fact, KindId, QualityId, RelationId, Sense, Value, View};
use smallvec::SmallVec;

use crate::memory::{Memory, Sighting};
use crate::{Context, Profile};

pub(crate) struct Beliefs<'a> {
    pub context: &'a Context<'a>,
    pub profile: &'a Profile,
    pub memory: &'a Memory,
    /// Those of its goals that some condition asks about.
    pub intended: &'a [Call],
    pub me: Thing,
    pub at: Vec3,
    /// `None` while its chart is drawn, which so cannot rest on a way that rests on it.
    pub build: Option<Build>,
    pub own: (KindId, &'a [Value]),
}

/// Whether `me`, with this profile, knew `thing` beforehand.
#[inline]
pub(crate) fn is_familiar(context: &Context, profile: &Profile, me: Thing, thing: Thing) -> bool {
    thing.index() < context.background.plan_count || thing == me || profile.knew(context, thing)
}

impl Beliefs<'_> {
    pub fn eval(&self) -> Eval<'_, Self> {
        Eval::new(self.context.program, self, Some(self.me))
    }

    fn is_familiar(&self, thing: Thing) -> bool {
        is_familiar(self.context, self.profile, self.me, thing)
    }

    /// One of its own qualities.
    pub fn own(&self, quality: QualityId) -> Option<f32> {
        self.quality(self.me, quality).number()
    }

    pub fn knows(&self, thing: Thing) -> bool {
        self.memory.sighting(thing).is_some() || self.is_placed(thing)
    }

    /// Whether it did so from the start.
    pub fn knew(&self, thing: Thing) -> bool {
        let background = self.context.background;
        let is_on_map = || self.memory.map.knew(background, thing);
        thing == self.me
            || self.profile.knew(self.context, thing)
            || (thing.index() < background.plan_count && is_on_map())
    }

    /// Where it believes the thing to be now.
    pub fn whereabouts(&self, thing: Thing) -> Option<Vec3> {
        self.position(thing).filter(|_| self.memory.sighting(thing).is_none_or(|own| !own.has_moved_on()))
    }

    /// Where it would look for the thing.
    pub fn position(&self, thing: Thing) -> Option<Vec3> {
        if thing == self.me {
            return Some(self.at);
        }
        match self.memory.sighting(thing) {
            Some(sighting) => sighting.at(),
            None => self.is_placed(thing).then(|| self.context.background.positions[thing.index()]),
        }
    }

    /// Whether it knows where a thing is without having it in mind.
    #[inline]
    fn is_placed(&self, thing: Thing) -> bool {
        let background = self.context.background;
        self.is_familiar(thing)
            && (self.memory.map.is_whole()
                || thing.index() >= background.plan_count
                || self.profile.knew(self.context, thing)
                || self.memory.map.knows(self.context, thing))
    }

    /// Among these, which are in order, are all those of a kind in the plan that it knows of. On a large plan they are
    /// found from what it has seen.
    fn in_plan<'m>(&self, kind: KindId, members: &'m [Thing], own: &'m mut SmallVec<[Thing; 32]>) -> &'m [Thing] {
        const FEW: usize = 6;
        let (Context { program, background, .. }, (knows_kinds, known)) = (self.context, self.profile.background());
        if members.len() <= FEW || knows_kinds || self.memory.map.is_whole() {
            return members;
        }
        let range = members[0]..=members[members.len() - 1];
        let mut consider = |thing: Thing| {
            if range.contains(&thing) && program.ontology.is_a(background.facts.row(thing).0, kind) {
                own.push(thing);
            }
        };
        self.memory.map.each_known(self.context, &mut consider);
        let met = self.memory.sightings().iter().map(|own| own.thing);
        met.take_while(|own| own <= range.end()).chain(known.iter().copied()).for_each(consider);
        own.sort_unstable();
        own.dedup();
        own
    }
}

impl View for Beliefs<'_> {
    const IS_MIND: bool = true;

    fn any(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        let Context { program, background, .. } = self.context;
        let ontology = &program.ontology;
        let members = background.facts.members(kind);
        let (in_plan, in_cast) =
            members.split_at(members.partition_point(|thing| thing.index() < background.plan_count));
        let mut room = SmallVec::new();
        let in_plan = self.in_plan(kind, in_plan, &mut room);
        // The cast may be vast, so it is only searched by someone who knows a kind of it.
        let (knows_cast, known) = self.profile.background();
        let is_one = background.is_of_cast(self.me) && ontology.is_a(self.own.0, kind);
        let own = if is_one { std::slice::from_ref(&self.me) } else { &[] };
        let listed =
            known.iter().filter(|&thing| !knows_cast && *thing != self.me && in_cast.binary_search(thing).is_ok());
        let familiar =
            in_plan.iter().chain(if knows_cast { in_cast } else { own }).chain(listed).copied().filter(|&thing| {
                self.is_placed(thing) || (self.is_familiar(thing) && self.memory.sighting(thing).is_some())
            });
        let met =
            self.memory.sightings().iter().filter(|met| ontology.is_a(met.kind, kind) && !self.is_familiar(met.thing));
        let is_newcomer = self.me.index() >= background.positions.len() && ontology.is_a(self.own.0, kind);
        let mut all = familiar.chain(is_newcomer.then_some(self.me)).chain(met.map(|met| met.thing));
        let written_off = &self.memory.written_off[..];
        all.any(|thing| !written_off.contains(&thing) && visit(thing))
    }

    fn any_sensed(&self, kind: KindId, sense: Sense, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        let ontology = &self.context.program.ontology;
        let mut strangers = SmallVec::<[Thing; 32]>::new();
        for own in self.memory.sightings().iter().filter(|own| own.is_sensed(sense) & ontology.is_a(own.kind, kind)) {
            if !self.is_familiar(own.thing) {
                strangers.push(own.thing);
            } else if visit(own.thing) {
                return true;
            }
        }
        strangers.into_iter().any(visit)
    }

    #[inline]
    fn may_have(&self, relation: RelationId) -> bool {
        self.memory.may_have(self.context, relation)
    }

    /// To be told of a thing by name is to know what it is.
    fn kind(&self, thing: Thing) -> Option<KindId> {
        let met = || self.memory.sighting(thing).map(|met| met.kind).or_else(|| self.memory.episodes.kind(thing));
        self.context.background.facts.kind(thing).or_else(|| (thing == self.me).then_some(self.own.0)).or_else(met)
    }

    #[inline]
    fn quality(&self, thing: Thing, quality: QualityId) -> Value {
        if thing == self.me {
            let (kind, values) = self.own;
            return self.context.program.ontology.kinds[kind].slot(quality).map_or(Value::Nothing, |slot| values[slot]);
        }
        if self.context.staples.has_shared
            && let Some(value) = self.context.background.commons.left_for(self.me, thing, quality)
        {
            return value;
        }
        let expected = || {
            let is_familiar = self.is_familiar(thing);
            let kind = if is_familiar { self.kind(thing)? } else { self.memory.sighting(thing)?.kind };
            let slot = self.context.program.ontology.kinds[kind].slot(quality)?;
            Some(self.context.background.expected(thing, kind, is_familiar)[slot])
        };
        self.memory.belief(thing, quality).map(|belief| belief.value).or_else(expected).unwrap_or_default()
    }

    fn has(&self, fact: &Fact) -> bool {
        self.memory.note_of(fact).map(|note| note.holds).unwrap_or_else(|| {
            let mut things = fact.args.iter().filter_map(|arg| arg.thing());
            self.context.background.facts.relations.contains(fact) && things.all(|thing| self.is_familiar(thing))
        })
    }

    fn distance_m(&self, a: Thing, b: Thing) -> Option<f32> {
        let end = |thing| Some((thing, self.whereabouts(thing)?, self.memory.map.footprint(thing)));
        Some(self.context.ground.distance_m(end(a)?, end(b)?))
    }

    fn way_m(&self, from: Thing, to: Thing) -> Option<f32> {
        let (ground, build) = (self.context.ground, self.build?);
        let (start, end) = (self.position(from)?, self.position(to)?);
        let target = match (ground.area(to), ground.gate(to)) {
            (Some(_), _) => Target::Into(to),
            (_, Some(_)) => Target::Through(to),
            _ => Target::Spot(end),
        };
        let chart = self.with_known_rooms(self.chart(false));
        Some(ground.route(&build, start, &[target], &chart)?.route.length_m(start))
    }

    fn is_inside(&self, thing: Thing, place: Thing) -> bool {
        thing != place && self.whereabouts(thing).is_some_and(|at| self.context.ground.contains(place, at))
    }

    fn measure(&self, thing: Thing, axis: Axis) -> Option<f32> {
        axis.of(self.whereabouts(thing)?)
    }

    fn verdict(&self, concept: ConceptId, args: &[Value]) -> Option<bool> {
        let is_broadcast = self.context.program.concepts[concept].situation.as_ref()?.is_broadcast;
        is_broadcast.then(|| self.context.background.announced.contains(&Case { concept, args: args.into() }))
    }

    fn senses(&self, sense: Sense, thing: Thing) -> bool {
        self.memory.sighting(thing).is_some_and(|sighting| sighting.is_sensed(sense))
    }

    fn now(&self) -> Tick {
        self.context.now
    }

    fn has_attitude(&self, attitude: Attitude, args: &[Value], since: Tick) -> bool {
        let thing = args.first().and_then(|first| first.thing());
        match attitude {
            Attitude::Knows => thing.is_some_and(|thing| self.knows(thing)),
            Attitude::KnewBeforehand => thing.is_some_and(|thing| self.knew(thing)),
            Attitude::SeesWalk => {
                thing.and_then(|thing| self.memory.sighting(thing)).is_some_and(Sighting::is_seen_walking)
            }
            Attitude::Intends(goal) => self.intended.iter().any(|call| call.goal == goal && call.args[..] == *args),
            Attitude::ActsAs(model) => self.profile.models.contains(&model),
            Attitude::Recalls(experience) => self.memory.episodes.last(experience, args).is_some_and(|at| at >= since),
        }
    }

    fn any_recalled(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        let things = self.memory.episodes.all().iter().flat_map(|episode| &episode.args).filter_map(|arg| arg.thing());
        let is_wanted = |&thing: &Thing| !self.knows(thing) && self.eval().is_a(Value::Thing(thing), kind);
        self.any(kind, visit) || things.filter(is_wanted).any(visit)
    }
}
