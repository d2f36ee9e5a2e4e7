//! What one actor knows of the ground: the places that it knew beforehand, the rooms and gates that it has
//! seen since, and the obstacles that it has met. It is kept by area, so it holds for any build of body.

use base::{Thing, Tick, Vec3};
use nav::{Footprint, Ground, Rooms};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::{Background, Context};

const MOST_OBSTACLES: usize = 12;
/// After this an obstacle that is out of sight may well have gone.
const OBSTACLE_MEMORY_S: f32 = 600.0;
/// A room is remembered longer for each visit, up to this many.
const MOST_VISITS: u8 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Learnt {
    thing: Thing,
    last: Tick,
    visits: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Obstruction {
    pub thing: Thing,
    pub footprint: Footprint,
    last: Tick,
}

/// A walk that found no way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Failure {
    destinations: u32,
    until: Tick,
    pause_s: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    /// Never forgotten. `None` for all that is on the plan.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    background: Option<Box<[Thing]>>,
    /// In order of thing.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    learnt: ThinVec<Learnt>,
    /// It changes whenever something is added to that.
    pub(crate) revision: u16,
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    obstacles: ThinVec<Obstruction>,
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    failures: ThinVec<Failure>,
}

impl Map {
    pub(crate) fn is_sound(&self, Context { ground, background, .. }: &Context) -> bool {
        let is_moderate = |Footprint { centre, axis, half, rounding_m }: Footprint| {
            base::is_moderate([centre.x, centre.y, centre.z, axis.x, axis.y, half.x, half.y, rounding_m])
        };
        self.background.iter().flatten().all(|own| (own.0 as usize) < background.plan_count)
            && self.learnt.iter().all(|own| (own.thing.0 as usize) < ground.thing_count() && own.visits <= MOST_VISITS)
            && self.obstacles.iter().all(|own| is_moderate(own.footprint))
    }

    /// Of one who knows only these places and gates.
    pub fn of(known: &[Thing]) -> Self {
        Self { background: Some(known.into()), ..Self::default() }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.background.is_none()
    }

    fn background_rooms(&self, background: &Background) -> impl Iterator<Item = Thing> {
        self.background.iter().flatten().flat_map(|&thing| background.rooms_of(thing)).copied()
    }

    pub(crate) fn last_seen(&self, thing: Thing) -> Option<Tick> {
        self.learnt.binary_search_by_key(&thing, |own| own.thing).ok().map(|index| self.learnt[index].last)
    }

    fn has_learnt(&self, thing: Thing) -> bool {
        self.last_seen(thing).is_some()
    }

    /// Whether it knows where a thing of the plan is, short of having seen a prop.
    pub(crate) fn knows(&self, Context { ground, background, .. }: &Context, thing: Thing) -> bool {
        let has_learnt_room =
            || ground.area(thing).is_some_and(|area| area.rooms.iter().any(|&room| self.has_learnt(room)));
        self.is_whole() || self.has_learnt(thing) || has_learnt_room() || self.knew(background, thing)
    }

    /// The same, at the start.
    pub(crate) fn knew(&self, background: &Background, thing: Thing) -> bool {
        self.is_whole() || self.background_rooms(background).any(|known| background.rooms_of(thing).contains(&known))
    }

    /// Gives `visit` all that one who does not know the whole plan [knows](Self::knows), some more than once.
    #[inline]
    pub(crate) fn each_known(&self, Context { ground, background, .. }: &Context, mut visit: impl FnMut(Thing)) {
        for own in &self.learnt {
            visit(own.thing);
            let zones = background.contents(own.thing).iter().take_while(|&&zone| ground.area(zone).is_some());
            zones.copied().filter(|&zone| zone != own.thing).for_each(&mut visit);
        }
        self.background_rooms(background).flat_map(|room| background.contents(room)).copied().for_each(visit);
    }

    /// In order. `None` for them all.
    pub(crate) fn rooms(&self, Context { ground, background, .. }: &Context) -> Option<Rooms> {
        self.background.as_ref()?;
        let learnt = self.learnt.iter().map(|own| own.thing).filter(|&thing| ground.area(thing).is_some());
        let mut rooms: Rooms = learnt.chain(self.background_rooms(background)).collect();
        rooms.sort_unstable();
        rooms.dedup();
        Some(rooms)
    }

    pub(crate) fn learnt_count(&self) -> usize {
        self.learnt.len()
    }

    /// A room or a gate is in sight. To see one flight of stairs is to know the whole stairway, and to see a
    /// lift's door is to know the lift.
    #[inline]
    pub(crate) fn learn(&mut self, ground: &Ground, thing: Thing, now: Tick) {
        if !self.is_whole() {
            self.add(ground, thing, now);
        }
    }

    fn add(&mut self, ground: &Ground, thing: Thing, now: Tick) {
        const NEW_VISIT_S: f32 = 30.0;
        if ground.area(thing).is_some_and(|area| !area.is_room()) {
            return;
        }
        match self.learnt.binary_search_by_key(&thing, |own| own.thing) {
            Ok(index) if self.learnt[index].last == now => return,
            Ok(index) => {
                let own = &mut self.learnt[index];
                own.visits = (own.visits + u8::from(now > own.last.after(NEW_VISIT_S))).min(MOST_VISITS);
                own.last = now;
            }
            Err(index) => {
                self.learnt.insert(index, Learnt { thing, last: now, visits: 1 });
                self.revision = self.revision.wrapping_add(1);
            }
        }
        let beside = ground.area(thing).into_iter().flat_map(|area| &area.beside).copied();
        beside.chain(ground.gate(thing).and_then(|gate| gate.lift)).for_each(|room| self.add(ground, room, now));
    }

    /// Forgets what it has not seen for `span_s` for each visit, unless that `is_in_use`. Returns whether it did.
    pub(crate) fn forget(&mut self, now: Tick, span_s: f32, is_in_use: impl Fn(Thing) -> bool) -> bool {
        let before = self.learnt.len();
        self.learnt.retain(|own| own.last.after(span_s * f32::from(own.visits)) >= now || is_in_use(own.thing));
        self.learnt.len() < before
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        base::prefetch::all(&self.learnt[..]);
    }

    pub(crate) fn forget_failures(&mut self) {
        self.failures.clear();
    }

    pub(crate) fn obstacles(&self) -> &[Obstruction] {
        &self.obstacles
    }

    pub(crate) fn footprint(&self, thing: Thing) -> Option<Footprint> {
        self.obstacles.iter().find(|own| own.thing == thing).map(|own| own.footprint)
    }

    /// One that is remembered where the actor `can_see`, and is not `seen`, has gone.
    pub(crate) fn note_obstacles(
        &mut self,
        eye: Vec3,
        seen: &[(Thing, Footprint)],
        can_see: impl Fn(Vec3) -> bool,
        now: Tick,
    ) {
        self.obstacles.retain(|own| {
            now < own.last.after(OBSTACLE_MEMORY_S)
                && seen.iter().all(|&(thing, _)| thing != own.thing)
                && !can_see(own.footprint.nearest(eye.truncate()))
        });
        self.obstacles.extend(seen.iter().map(|&(thing, footprint)| Obstruction { thing, footprint, last: now }));
        if self.obstacles.len() > MOST_OBSTACLES {
            // Distances are never negative, so their bits sort as they do.
            self.obstacles
                .sort_by_key(|own| (own.footprint.nearest(eye.truncate()).distance(eye).to_bits(), own.thing));
            self.obstacles.truncate(MOST_OBSTACLES);
        }
    }

    /// When it is next worth looking for a way to `destinations`.
    pub(crate) fn next_try(&self, destinations: &[Thing]) -> Tick {
        let own = self.failures.iter().find(|failure| failure.destinations == key(destinations));
        own.map_or(Tick(0), |failure| failure.until)
    }

    /// Each failure in a row doubles the pause, so that a loop does not search for the unreachable at every step.
    /// Returns whether it has been failing for long.
    pub(crate) fn note_try(&mut self, destinations: &[Thing], has_way: bool, now: Tick) -> bool {
        const MOST_FAILURES: usize = 8;
        const LONGEST_PAUSE_S: f32 = 8.0;
        let earlier = self.failures.iter().position(|failure| failure.destinations == key(destinations));
        let pause_s = earlier.map_or(0.5, |index| (2.0 * self.failures.remove(index).pause_s).min(LONGEST_PAUSE_S));
        if !has_way {
            self.failures.truncate(MOST_FAILURES - 1);
            self.failures.insert(0, Failure { destinations: key(destinations), until: now.after(pause_s), pause_s });
        }
        !has_way && pause_s == LONGEST_PAUSE_S
    }

    /// Of all that it holds.
    pub fn size_bytes(&self) -> usize {
        size_of::<Self>()
            + self.background.as_deref().map_or(0, size_of_val)
            + self.learnt.capacity() * size_of::<Learnt>()
            + self.obstacles.capacity() * size_of::<Obstruction>()
            + self.failures.capacity() * size_of::<Failure>()
    }
}

fn key(things: &[Thing]) -> u32 {
    things.iter().fold(0, |key: u32, thing| key.wrapping_mul(0x9e37_79b1).wrapping_add(thing.0 + 1))
}
