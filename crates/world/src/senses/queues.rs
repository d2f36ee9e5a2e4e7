//! What one who wants a turn makes out of the others who do. It looks at a few, however many there are.

use base::Thing;
use program::{Glimpse, Lookout, Observer, Phase, Stand};
use smallvec::SmallVec;

use super::sight::Eyes;

/// Of those before it, and again of those who stand near it.
const NEIGHBOURS: usize = 3;
const MOST_ENGAGED: usize = 64;
const MOST_OTHERS: usize = 8;
/// It keeps track of whom it stands behind from this near, though a corner or a door comes between them.
const WITHIN_CALL_M: f32 = 4.0;
/// Further than anyone steps up from.
const AT_WAY_IN_M: f32 = 5.5;

impl Eyes<'_> {
    pub fn look_at_line(&self, lookout: &Lookout, observer: &mut impl Observer) -> Glimpse {
        let (truth, own, mut glimpse) = (self.senses.world.truth, &lookout.own, Glimpse::default());
        let (stands, mut missed) = (&truth.particulars.stands, SmallVec::<[Thing; 8]>::new());
        let ground = self.senses.world.setting.ground;
        // A room's door shows that it is engaged, and one who is at the way in to a place can look along it.
        let is_at_way_in = lookout.is_at_front && own.head.distance(self.cone.apex) <= AT_WAY_IN_M + own.place as f32;
        let shows_users = ground.area(own.resource).is_some_and(|area| {
            is_at_way_in || (lookout.is_at_front && area.is_room() && self.has_in_view(own.resource))
        });
        let is_opposite = |other: &Stand| {
            let is_in_sight = || ground.walls().is_in_sight(own.head, other.head, |gate| truth.is_shut(gate));
            is_at_way_in && other.is_against(own) && own.head.distance(other.head) <= self.sight_m && is_in_sight()
        };
        let mut try_to_see = |stand: &Stand| {
            let at = truth.position(stand.actor).unwrap_or_default();
            if glimpse.stands.iter().any(|seen| seen.0.actor == stand.actor) {
                return true;
            } else if stand.actor == own.actor || missed.contains(&stand.actor) {
                return false;
            }
            let is_in_view = self.has_in_view(stand.actor);
            // Whoever has been seen to go in will be seen to come out.
            let is_followed = (stand.phase == Phase::Using && shows_users)
                || is_opposite(stand)
                || lookout.known.contains(&stand.actor)
                    && (stand.is_engaged() || at.distance(self.cone.apex) <= WITHIN_CALL_M);
            if is_in_view {
                self.see(stand.actor, at, observer);
            }
            if is_in_view || is_followed {
                glimpse.stands.push((*stand, at))
            } else {
                missed.push(stand.actor)
            }
            is_in_view || is_followed
        };

        let next = stands.before(own).next().map(&mut try_to_see);
        stands.before(own).take(NEIGHBOURS).chain(stands.after(own).take(1)).for_each(|own| _ = try_to_see(own));
        let known = || lookout.known.iter().filter_map(|&actor| stands.get(actor, own.resource));
        known().filter(|own| own.phase != Phase::Approaching).for_each(|own| _ = try_to_see(own));
        if next == Some(false) || (next.is_some() && own.phase == Phase::Approaching) {
            // It works its way along the line from whatever part of that it can see.
            let further = known()
                .filter(|own| own.phase == Phase::Waiting)
                .flat_map(|own| stands.after(own).take(2 * NEIGHBOURS));
            further.chain(stands.line(own.resource, own.side).take(1)).for_each(|own| _ = try_to_see(own));
            self.cone.offer(self.senses.crowd.neighbours(), Some(self.senses.body as u32), NEIGHBOURS, |body, _| {
                let stand = stands.get(truth.actors()[body as usize], own.resource);
                stand.filter(|own| own.phase == Phase::Waiting).is_some_and(&mut try_to_see)
            });
        }
        if lookout.is_at_front {
            let heads = stands.sides(own.resource).filter_map(|side| stands.line(own.resource, side).next());
            stands.engaged(own.resource).take(MOST_ENGAGED).chain(heads).for_each(|own| _ = try_to_see(own));
        }

        for &other in lookout.others.iter().filter(|&&other| other != own.resource).take(MOST_OTHERS) {
            let tails = || stands.sides(other).filter_map(|side| stands.line(other, side).next_back());
            if self.has_in_view(other) || tails().any(|tail| self.has_in_view(tail.actor)) {
                let waiting: u32 = tails().map(|tail| tail.place + tail.span).sum();
                glimpse.lengths.push((other, waiting + stands.engaged(other).count() as u32));
            }
        }
        glimpse
    }
}
