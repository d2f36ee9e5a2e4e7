//! One actor's wait for one turn: where it stands, and when it steps up. It goes by a few neighbours alone.

use base::{Segment, Stream, Thing, Tick, Vec3};
use program::{
    Command, Disagreement, Fact, Glimpse, Happening, Lookout, Phase, Policy, Reads, Regard, Serial, Source, Stand,
    Standpoint, Value,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};
use crate::memory::Note;

/// It has joined when it is this near to the thing, to its place, or to anyone in the line.
pub(crate) const JOINING_M: f32 = 3.0;
/// Those who are this few places further back than there is room for mind who has the turn.
const FRONT: u32 = 3;
/// How long a thing may stand idle before the next goes ahead, and how much longer for each place further back.
const HESITATION_S: [f32; 2] = [5.0, 2.5];
/// One who has been passed so often at the front presses up too.
const MOST_SLIGHTS: u8 = 3;
/// What being further off counts for. A step further outweighs the time from one look to the next.
const S_PER_M: f32 = 0.4;
/// It changes places with, or takes offence at, no more than so many in one wait. So every dispute comes to an end.
const MOST_DEALINGS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// A thing, by standing at it.
    Use,
    /// A gate.
    Pass,
    /// A place.
    Enter,
}

/// Where a route comes to something that is taken in turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub resource: Thing,
    pub purpose: Purpose,
    pub side: u32,
    pub at: Vec3,
    /// The way in, with those who wait on its left.
    pub width: Option<Segment>,
    /// How much of the route is beyond it.
    pub beyond_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bid {
    pub walk: Serial,
    pub entry: Entry,
    pub stand: Stand,
    /// Whom it stands behind.
    pub ahead: Option<Stand>,
    users: SmallVec<[Thing; 2]>,
    room: u32,
    /// Those with whom it has changed places, and those by whom it has been slighted.
    dealt_with: Vec<Thing>,
    slights: u8,
    /// Since when there has been room that nobody has taken.
    idle_since: Option<Tick>,
    not_before: Tick,
    pub is_last: bool,
    pub is_huddle: bool,
    /// Where it is to stand, and for which place. With none, it makes for the thing itself.
    pub spot: Option<(u32, Vec3)>,
    /// The spot that its route leads to, in place of where the walk is going.
    pub detour: Option<Vec3>,
    /// How far from its spot it has come to rest.
    pub settled_m: f32,
    /// That of a look that it has yet to think over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glimpse: Option<Glimpse>,
}

/// How a walk is getting on.
#[derive(Clone, Copy)]
pub(crate) struct Bearings {
    pub at: Vec3,
    /// To its spot or, if it has none, to the thing.
    pub to_go_m: f32,
    pub is_stalled: bool,
    pub is_fleeing: bool,
}

impl Bid {
    pub const MOST_ROOM: u32 = 1 << 16;

    pub fn is_sound(&self) -> bool {
        let mut spots = [self.entry.at].into_iter().chain(self.spot.map(|own| own.1)).chain(self.detour);
        self.room <= Self::MOST_ROOM
            && self.ahead.iter().chain([&self.stand]).all(Stand::is_sound)
            && spots.all(|own| base::is_moderate(own.to_array()))
    }

    pub fn new(walk: Serial, entry: Entry, stand: Stand, room: u32) -> Self {
        let (ahead, users, dealt_with, slights, idle_since, not_before) = Default::default();
        let (is_last, is_huddle, spot, detour, settled_m, glimpse) = Default::default();
        Self {
            walk,
            entry,
            stand,
            ahead,
            users,
            room,
            dealt_with,
            slights,
            idle_since,
            not_before,
            is_last,
            is_huddle,
            spot,
            detour,
            settled_m,
            glimpse,
        }
    }

    pub(super) fn lookout(&self, destinations: &[Thing]) -> Lookout {
        let may_change = self.is_last && destinations.contains(&self.stand.resource);
        Lookout {
            own: self.stand,
            known: self.ahead.iter().map(|own| own.actor).chain(self.users.iter().copied()).collect(),
            is_at_front: self.stand.place < self.room + FRONT,
            others: if may_change { destinations.into() } else { SmallVec::new() },
        }
    }

    /// How many it takes to be before it.
    pub fn count_before(&self) -> u32 {
        self.stand.place + if self.stand.place < self.room + FRONT { self.users.len() as u32 } else { self.room }
    }

    /// It has only just come, and sees nobody before it.
    pub fn is_walking_up(&self) -> bool {
        self.count_before() == 0 && self.detour.is_none()
    }

    pub fn user(&self) -> Option<Thing> {
        self.users.first().copied()
    }

    pub fn is_pressing(&self) -> bool {
        self.stand.side == Stand::PRESSING
    }

    /// For a time that is drawn, so that two who collide do not do so again.
    pub fn pause(&mut self, now: Tick, random: &mut Stream) {
        (self.stand.phase, self.idle_since) = (Phase::Waiting, None);
        self.not_before = now.after(random.between(0.5, 2.5));
    }

    pub(super) fn back_off(&mut self, rival: Thing, now: Tick, random: &mut Stream) -> Command {
        self.pause(now, random);
        self.users.push(rival);
        Command::Report(Happening::Disagreed {
            resource: self.stand.resource,
            other: rival,
            how: Disagreement::Occupied,
        })
    }

    /// Makes up its mind, after a look.
    pub fn consider(&mut self, machine: &mut Machine, glimpse: &Glimpse, bearings: Bearings) {
        let policy = beliefs!(machine).policy(machine.context.program, self.stand.resource);
        let is_heedless = bearings.is_fleeing || policy.is_some_and(|own| own.regard < Regard::Everybody);
        let is_pressing = is_heedless || self.slights >= MOST_SLIGHTS;
        // A doorway or a bridge can be forced, and a counter or a cubicle cannot.
        self.stand.is_barging = is_heedless && (self.entry.purpose == Purpose::Pass || self.stand.is_crossing);
        self.is_huddle = policy.is_some_and(|own| own.is_huddle);
        self.stand.side = if is_pressing { Stand::PRESSING } else { self.entry.side };
        let is_of_line =
            |own: &&(Stand, Vec3)| own.0.phase == Phase::Waiting && own.0.side == self.stand.side && !is_pressing;
        let mut line: SmallVec<[_; 8]> = glimpse.stands.iter().filter(is_of_line).copied().collect();
        line.sort_by_key(|own| (own.0.order, own.0.actor));

        let is_near = bearings.to_go_m <= JOINING_M;
        if self.stand.phase == Phase::Approaching
            && (is_near || line.iter().any(|own| own.1.distance(bearings.at) <= JOINING_M))
        {
            // Of two who come at once the nearer is first, and each has a look at the other before it steps up.
            let (now, walk_s) = (machine.context.now, bearings.at.distance(self.entry.at).min(10.0) * S_PER_M);
            (self.stand.phase, self.stand.order) = (Phase::Waiting, Standpoint::of(machine.me, now.after(walk_s)));
            self.not_before = now.plus(1);
        }
        let line: SmallVec<[Stand; 8]> = line.into_iter().map(|own| own.0).collect();
        // While there is room, whoever is first is stepping up, and it is too late to pass them.
        let has_room = self.stand.place < self.room + FRONT
            && glimpse.stands.iter().filter(|own| own.0.is_engaged()).count() < self.room as usize;
        if self.stand.phase == Phase::Waiting && !has_room && policy.is_some_and(|own| !own.precedence.is_empty()) {
            self.change_places(&beliefs!(machine), policy, &line);
        }
        self.find_place(glimpse, &line, bearings);
        self.users = glimpse.stands.iter().filter(|own| own.0.is_engaged()).map(|own| own.0.actor).collect();
        if self.stand.phase == Phase::Waiting {
            if !is_pressing {
                self.take_offence(machine, policy, glimpse);
            }
            let is_near =
                bearings.at.distance(self.entry.at) <= JOINING_M + nav::SPACING_M * (self.stand.place + 2) as f32;
            if is_near || bearings.to_go_m <= JOINING_M || bearings.is_stalled {
                self.weigh_turn(machine, glimpse);
            }
        }
    }

    /// It goes forward past those that it has the right to, and lets by the one behind it who has.
    fn change_places(&mut self, beliefs: &Beliefs, policy: Option<&Policy>, line: &[Stand]) {
        let (me, (before, after)) =
            (self.stand.actor, line.split_at(line.partition_point(|own| own.is_before(&self.stand))));
        let is_open = |other: &Stand| self.dealt_with.len() < MOST_DEALINGS && !self.dealt_with.contains(&other.actor);
        let kept = before.iter().rposition(|other| !(is_open(other) && beliefs.puts_before(policy, me, other.actor)));
        let (unpassed, passed) = before.split_at(kept.map_or(0, |index| index + 1));
        if let Some(first) = passed.first() {
            let earlier = unpassed.last().map_or(first.order.ticket - (1 << 9), |own| own.order.ticket);
            // With no room between the two, its later coming keeps it behind the first.
            self.stand.order.ticket = earlier + (first.order.ticket - earlier) / 2;
            // Only one who has been changing places could come back at it.
            self.dealt_with.extend(
                passed
                    .iter()
                    .filter(|own| own.order != Standpoint::of(own.actor, own.order.since))
                    .map(|own| own.actor),
            );
        } else if let Some(next) =
            after.first().filter(|&next| is_open(next) && beliefs.puts_before(policy, next.actor, me))
        {
            self.stand.order.ticket = next.order.ticket + 1;
            self.dealt_with.push(next.actor);
        }
    }

    fn find_place(&mut self, glimpse: &Glimpse, line: &[Stand], bearings: Bearings) {
        const THERE_M: f32 = 1.0;
        let own = self.stand;
        let is_before = |other: &Stand| own.phase == Phase::Approaching || other.is_before(&own);
        let mut before: SmallVec<[Stand; 8]> = line.iter().copied().filter(is_before).collect();
        // That someone is out of sight means nothing until one has come to where they should be.
        let is_on_the_way = bearings.to_go_m > THERE_M && !bearings.is_stalled && !self.is_pressing();
        let unseen = self.ahead.filter(|last| glimpse.stands.iter().all(|own| own.0.actor != last.actor));
        before.extend(
            unseen.filter(|last| is_on_the_way && is_before(last) && before.iter().all(|own| own.is_before(last))),
        );
        self.stand.place = before.iter().fold(0, |place, other| place.max(other.place) + other.span);
        self.ahead = before.last().copied();
        self.is_last = line.iter().all(is_before);
    }

    fn take_offence(&mut self, machine: &mut Machine, policy: Option<&Policy>, glimpse: &Glimpse) {
        let (own, context) = (self.stand, machine.context);
        let is_in_front = |other: &Stand| match other.phase {
            Phase::Waiting if other.side != Stand::PRESSING => {
                self.ahead.is_some_and(|ahead| ahead.actor == other.actor)
            }
            // It loses nothing by one who has stepped up while there is room for both.
            _ => {
                own.place == 0
                    && (other.side == Stand::PRESSING
                        || other.is_against(&own)
                        || self.users.len() >= self.room as usize)
            }
        };
        let others = glimpse
            .stands
            .iter()
            .map(|own| &own.0)
            .filter(|other| other.order.since > own.order.since && is_in_front(other));
        let is_slight = |other: &&Stand| {
            self.dealt_with.len() < MOST_DEALINGS
                && !self.dealt_with.contains(&other.actor)
                && !beliefs!(machine).puts_before(policy, other.actor, own.actor)
        };
        let Some(other) = others.into_iter().find(is_slight).map(|own| own.actor) else { return };
        self.dealt_with.push(other);
        self.slights += u8::from(own.place == 0);
        machine.report(Happening::Disagreed { resource: own.resource, other, how: Disagreement::PushedIn });
        if let Some(turns) = &context.program.turn_taking {
            let fact = Fact {
                relation: turns.has_pushed_in,
                args: [other, own.resource].into_iter().map(Value::Thing).collect(),
            };
            let note = Note { fact, holds: true, source: Source::Seen, last: context.now };
            machine.errands.has_news |= machine.memory.note(context, note) != Reads::NOTHING;
        }
    }

    fn weigh_turn(&mut self, machine: &mut Machine, glimpse: &Glimpse) {
        let (own, now, is_pressing) = (self.stand, machine.context.now, self.is_pressing());
        let stands = || glimpse.stands.iter().map(|own| &own.0);

        let users = || stands().filter(|other| other.phase == Phase::Using || (other.is_engaged() && !is_pressing));
        let free = self.room.saturating_sub(users().count() as u32);
        let is_other_head = |other: &&Stand| {
            other.phase == Phase::Waiting
                && other.side != own.side
                && !is_pressing
                && (other.side == Stand::PRESSING || other.is_before(&own))
        };
        let heads = || stands().filter(is_other_head);
        let has_room = free > 0 && users().all(|other| !other.is_against(&own));
        let is_next = own.place + (heads().count() as u32) < free && heads().all(|other| !other.is_against(&own));
        // One who waits at the far end cannot step up while anyone is crossing.
        let is_idle = has_room && (users().next().is_none() || heads().all(|other| !other.is_against(&own)));
        self.idle_since = (is_idle && own.place < self.room + FRONT).then(|| self.idle_since.unwrap_or(now));
        let is_overdue = self
            .idle_since
            .is_some_and(|since| now >= since.after(HESITATION_S[0] + HESITATION_S[1] * own.place as f32));
        if now < self.not_before || !(self.stand.is_barging || (has_room && is_next) || is_overdue) {
            return;
        }
        if let Some(other) = heads().next().or(self.ahead.as_ref()).filter(|_| !is_next && !is_pressing) {
            machine.report(Happening::Disagreed {
                resource: own.resource,
                other: other.actor,
                how: Disagreement::Hesitated,
            });
        }
        self.stand.phase = if self.entry.purpose == Purpose::Use { Phase::SteppingUp } else { Phase::Using };
    }
}
