//! Sight and hearing: what of the truth reaches one actor now.
//!
//! Attention is bounded, so a look costs about the same in a dense crowd as in an empty room.

use base::{Thing, Vec2, Vec3};
use nav::{Crowd, Footprint, Neighbours, Obstacles, SIGHT_M};
use program::{Percept, Sense};
use smallvec::SmallVec;

use crate::{Setting, Truth, World};

const FAR_M: f32 = 50.0;
/// Obstacles are heeded from this far.
const OBSTACLE_M: f32 = 10.0;
/// Things are seen up and down stairs as far as this.
const RISE_M: f32 = 1.7;
/// Within this distance an actor is aware of what is behind it too.
const AWARENESS_M: f32 = 1.5;
/// An actor leans this far to keep sight of someone who has just gone round a corner.
const LEAN_M: f32 = 0.7;
const PEEK_AT_M: f32 = 3.0;
/// The cosine of half the field of view, which is 200 degrees.
const FIELD_COSINE: f32 = -0.174;
/// The most people, and the most other things, that one look takes in: the nearest.
const MOST_PEOPLE: usize = 6;
const MOST_THINGS: usize = 12;

/// The gates and props that can be seen, sorted in space, and whatever is making a sound. It is a cache.
pub struct Scenery {
    things: Neighbours,
    sounding: Vec<Thing>,
    obstacles: Obstacles,
}

impl Scenery {
    pub fn new(world: World) -> Self {
        let storeys = world.setting.ground.walls().floors().storeys();
        let (things, obstacles) = (Neighbours::new(SIGHT_M / 4.0, storeys), Obstacles::new(storeys));
        let mut scenery = Self { things, sounding: Vec::new(), obstacles };
        scenery.list_things(world);
        scenery.list_sounds(world);
        scenery
    }

    pub fn list_things(&mut self, World { setting, truth }: World) {
        let things = truth
            .facts
            .things()
            .filter(|&thing| truth.body_of(thing).is_none() && setting.ground.area(thing).is_none());
        self.things.rebuild(things.filter_map(|thing| Some((thing.0, truth.position(thing)?))));
        let core = &setting.program.ontology.core;
        let solid =
            truth.facts.members(core.obstacle).iter().filter(|&&own| !truth.quality(setting, own, core.open).is_yes());
        self.obstacles.rebuild(solid.filter_map(|&thing| Some((thing, truth.footprint(setting, thing)?))));
    }

    /// Those that are not open.
    pub fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    pub fn list_sounds(&mut self, World { setting, truth }: World) {
        let core = &setting.program.ontology.core;
        self.sounding.clear();
        self.sounding.extend(
            truth
                .facts
                .members(core.sounder)
                .iter()
                .filter(|&&thing| truth.quality(setting, thing, core.sounding).is_yes()),
        );
    }
}

impl Truth {
    /// The thing as it looks or sounds.
    #[inline]
    pub fn percept(&self, setting: Setting, thing: Thing, sense: Sense, at: Option<Vec3>) -> Percept<'_> {
        let (kind, values) = self.facts.glance(&setting.program.ontology, thing);
        Percept { thing, kind, sense, at, values }
    }

    /// An actor knows all its own qualities.
    pub fn self_percept(&self, thing: Thing) -> Percept<'_> {
        let (kind, values) = self.facts.row(thing);
        Percept { thing, kind, sense: Sense::Sight, at: self.position(thing), values }
    }
}

/// What an actor has its eye on.
pub struct Attention<I> {
    /// Seen wherever the body is facing, and however many others are nearer.
    pub attended: I,
    /// The same, and from further than anything else.
    pub far: Option<Thing>,
    pub is_all_round: bool,
}

/// The eyes and ears of one body.
pub struct Eyes<'a> {
    pub world: World<'a>,
    pub scenery: &'a Scenery,
    pub crowd: &'a Crowd,
    pub body: usize,
}

/// The square of a distance as bits, which sort as it does, above a place in the grid's order.
type Candidates = SmallVec<[u64; 128]>;

impl Eyes<'_> {
    pub fn listen(&self, perceive: &mut dyn FnMut(Percept)) {
        let World { setting, truth } = self.world;
        let at = truth.bodies()[self.body].at;
        for &thing in &self.scenery.sounding {
            let earshot_m =
                || truth.quality(setting, thing, setting.program.ontology.core.earshot).number().unwrap_or_default();
            let source = truth.position(thing);
            if source.is_none_or(|source| source.distance(at) <= earshot_m()) {
                perceive(truth.percept(setting, thing, Sense::Hearing, source));
            }
        }
    }

    pub fn look(&self, attention: Attention<impl Iterator<Item = Thing>>, perceive: &mut dyn FnMut(Percept)) {
        let (World { setting, truth }, Attention { attended, far, is_all_round }) = (self.world, attention);
        let (ground, eye) = (setting.ground, truth.bodies()[self.body].at);
        let mut see = |thing, at| perceive(truth.percept(setting, thing, Sense::Sight, Some(at)));

        let see_room = |room: Thing, see: &mut dyn FnMut(Thing, Vec3)| {
            ground.area(room).into_iter().for_each(|area| see(room, area.anchor))
        };
        let mut own_room = None;
        for area in ground.areas_at(eye) {
            own_room.get_or_insert(area);
            see_room(area, &mut see);
        }

        let mut try_to_see = |thing: Thing, at: Vec3, eye: Vec3| {
            let gate = ground.gate(thing);
            // The very end of a gate is hidden by its jamb.
            let aim =
                gate.map_or(at, |gate| gate.line.at(gate.line.fraction(eye.truncate()).clamp(0.3, 0.7)).extend(gate.z));
            let is_seen = (aim.distance_squared(eye) <= SIGHT_M * SIGHT_M
                || (far == Some(thing) && aim.distance(eye) <= FAR_M))
                && ground.walls().is_in_sight(eye, aim, |gate| gate != thing && truth.is_shut(gate));
            if is_seen {
                see(thing, at);
                let beyond = gate.filter(|_| !truth.is_shut(thing)).map_or(&[][..], |gate| &gate.rooms);
                beyond.iter().filter(|&&room| Some(room) != own_room).for_each(|&room| see_room(room, &mut see));
            }
            is_seen
        };
        let is_present = |&thing: &Thing| truth.body_of(thing).is_none_or(|body| truth.bodies()[body].is_present);
        let mut tried = SmallVec::<[(Thing, bool); 4]>::new();
        for thing in attended.chain(far).filter(|&thing| ground.area(thing).is_none()).filter(is_present) {
            let Some(at) = truth.position(thing) else { continue };
            let is_seen = try_to_see(thing, at, eye);
            tried.push((thing, is_seen));
            if !is_seen && truth.body_of(thing).is_some() && at.distance(eye) < PEEK_AT_M {
                let leans = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * LEAN_M);
                let eyes = leans.into_iter().map(|lean| ground.walls().stride(eye, lean, at.z));
                let mut eyes = eyes.filter(|&own| ground.walls().is_in_sight(eye, own, |gate| truth.is_shut(gate)));
                eyes.any(|own| try_to_see(thing, at, own));
            }
        }
        let mut candidates = Candidates::new();
        let facing = if is_all_round { Vec2::ZERO } else { truth.bodies()[self.body].facing };
        self.nearest_in_view(&self.scenery.things, facing, None, MOST_THINGS, &mut candidates, |id, at| {
            let known = tried.iter().find(|own| own.0 == Thing(id));
            known.map_or_else(|| try_to_see(Thing(id), at, eye), |own| own.1)
        });
        let me = Some(self.body as u32);
        self.nearest_in_view(self.crowd.neighbours(), facing, me, MOST_PEOPLE, &mut candidates, |body, at| {
            try_to_see(truth.actors()[body as usize], at, eye)
        });
    }

    /// Whether an obstacle at `at` would be noticed.
    pub fn can_see(&self, at: Vec3) -> bool {
        let (truth, eye) = (self.world.truth, self.world.truth.bodies()[self.body].at);
        eye.distance(at) <= OBSTACLE_M
            && self.world.setting.ground.walls().is_in_sight(eye, at, |gate| truth.is_shut(gate))
    }

    /// The obstacles and parked bodies that are near and in sight.
    pub fn obstacles(&self) -> SmallVec<[(Thing, Footprint); 8]> {
        let (truth, mut seen) = (self.world.truth, SmallVec::new());
        let eye = truth.bodies()[self.body].at;
        let mut try_to_see = |thing, footprint: &Footprint| {
            if self.can_see(footprint.nearest(eye.truncate())) {
                seen.push((thing, *footprint));
            }
        };
        self.scenery.obstacles.each_near(eye, OBSTACLE_M, &mut try_to_see);
        self.crowd.bulky().each_near(eye, OBSTACLE_M, |body, footprint| {
            if body as usize != self.body && truth.bodies()[body as usize].is_parked {
                try_to_see(truth.actors()[body as usize], footprint);
            }
        });
        seen
    }

    /// Offers those of `all` in the field of view to `try_to_see`, nearest first, until it has seen `most`.
    #[inline]
    fn nearest_in_view(
        &self,
        all: &Neighbours,
        facing: Vec2,
        me: Option<u32>,
        most: usize,
        candidates: &mut Candidates,
        mut try_to_see: impl FnMut(u32, Vec3) -> bool,
    ) {
        let body = &self.world.truth.bodies()[self.body];
        // Walls may hide most of them, so several times as many are considered.
        let considered = 3 * most;
        let is_enough = |&reach_m: &f32| {
            let mut count = 0;
            all.runs(body.at, reach_m, RISE_M, |run| count += run.len());
            count >= 2 * considered
        };
        let reach_m = [1.5, 3.0, 6.0, 12.0]
            .into_iter()
            .filter(|_| all.ids().len() >= 2 * considered)
            .find(is_enough)
            .unwrap_or(SIGHT_M);

        candidates.clear();
        let mut count = 0;
        all.runs(body.at, reach_m, RISE_M, |run| {
            candidates.resize(count + run.len(), 0);
            let candidates = &mut candidates[..];
            // Without a branch, since which are in view follows no pattern.
            for (slot, &at) in run.clone().zip(&all.points()[run]) {
                let offset = at - body.at.truncate();
                let (square, ahead) = (offset.length_squared(), offset.dot(facing));
                let is_in_field = (ahead >= 0.0) | (ahead * ahead <= FIELD_COSINE * FIELD_COSINE * square);
                candidates[count] = u64::from(square.to_bits()) << 32 | slot as u64;
                count +=
                    usize::from((is_in_field | (square <= AWARENESS_M * AWARENESS_M)) & (square <= reach_m * reach_m));
            }
        });
        candidates[..count].sort_unstable();
        let nearest =
            candidates[..count].iter().map(|&key| key as u32 as usize).filter(|&slot| Some(all.ids()[slot]) != me);
        nearest
            .take(considered)
            .filter(|&slot| try_to_see(all.ids()[slot], all.position(slot)))
            .take(most)
            .for_each(drop);
    }
}
