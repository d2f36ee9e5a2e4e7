//! What the legs do about a turn: go to the end of the line, keep their place, step up, or go elsewhere.

use base::{Thing, Tick, Vec3};
use nav::{Head, SPACING_M, Target};
use program::{Command, Glimpse, Happening, Manner, Phase, Reason, Setback, Stand, TurnTaking, Value, View};

use super::{Choice, Front, SETTLE_S, Steering, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};
use crate::turns::{Bearings, Bid, Entry, Held, JOINING_M, Purpose, Turns};

/// It has come to its spot, and has been pushed off it.
const ON_SPOT_M: f32 = 0.2;
const OFF_SPOT_M: f32 = 0.5;
/// Without a turn, it comes no nearer to the thing.
const AT_ELBOW_M: f32 = 1.25;
/// One who cannot get to the thing for this long lets the others try.
const HELD_BACK_S: f32 = 8.0;

impl Walk {
    /// `Some` while it is not simply to walk on, as [`keep_going`](Self::keep_going) would give it.
    pub(super) fn take_turns(
        &mut self,
        machine: &mut Machine,
        front: Front,
        choice: Choice,
        is_new_choice: bool,
    ) -> Option<Result<bool, Reason>> {
        let library = machine.context.program.turn_taking.as_ref()?;
        if machine.errands.turns.is_none() && self.entries(&beliefs!(machine), front, choice).is_empty() {
            return None;
        }
        let mut turns = machine.errands.turns.take().unwrap_or_default();
        turns.drop_bid_unless(Some(self.serial), machine.context.now);
        if let Some(bid) = turns.bid.as_mut().filter(|_| is_new_choice) {
            bid.detour = None;
        }
        if turns.bid.as_ref().is_none_or(|bid| bid.detour.is_none()) {
            self.survey(machine, library, &mut turns, front, choice);
        }
        let result =
            turns.bid.take().and_then(|bid| self.pursue_bid(machine, library, (&mut turns, bid), front, choice));
        machine.errands.turns = Some(turns);
        result
    }

    /// Gives up the turns that it has put behind it, and bids for the next.
    fn survey(&mut self, machine: &Machine, library: &TurnTaking, turns: &mut Turns, front: Front, choice: Choice) {
        let (beliefs, ground) = (beliefs!(machine), machine.context.ground);
        let entries = self.entries(&beliefs, front, choice);
        turns.held.retain(|held| match held.purpose {
            Purpose::Use => held.stand.resource == choice.thing,
            Purpose::Enter if held.has_entered || ground.contains(held.stand.resource, front.at) => true,
            _ => entries.iter().any(|own| own.resource == held.stand.resource),
        });
        let next = entries.into_iter().find(|own| !turns.holds(own.resource));
        match (&mut turns.bid, next) {
            (Some(bid), Some(entry)) if (bid.entry.resource, bid.entry.side) == (entry.resource, entry.side) => {
                bid.entry = entry;
            }
            (_, None) => turns.bid = None,
            (_, Some(entry)) => {
                let mut stand = Stand::new(machine.me, entry.resource, entry.side, entry.at);
                stand.span = (front.build.length_m / SPACING_M).ceil() as u32 + u32::from(self.order.load.is_some());
                stand.is_crossing =
                    entry.purpose == Purpose::Enter && !ground.contains(entry.resource, self.route.end());
                if let Some(order) = turns.kept_place(entry.resource, machine.context.now) {
                    (stand.phase, stand.order) = (Phase::Waiting, order);
                }
                let subject = beliefs.subject(entry.resource);
                let room =
                    library.room(&beliefs, &machine.context.program.ontology.core, subject, ground.room_for(subject));
                turns.bid = Some(Bid::new(self.serial, entry, stand, room.min(Bid::MOST_ROOM as usize) as u32));
            }
        }
    }

    fn pursue_bid(
        &mut self,
        machine: &mut Machine,
        library: &TurnTaking,
        (turns, mut bid): (&mut Turns, Bid),
        front: Front,
        choice: Choice,
    ) -> Option<Result<bool, Reason>> {
        let (now, glimpse) = (machine.context.now, bid.glimpse.take());
        if bid.stand.phase == Phase::Using && turns.shown.contains(&bid.stand) {
            // The world has let it.
            let (stand, purpose, step) = (bid.stand, bid.entry.purpose, self.order.step);
            turns.held.push(Held { stand, purpose, walk: self.serial, step, has_entered: false, is_used: false });
            self.leave_line(machine, front, &bid);
            return Some(if purpose == Purpose::Use { Ok(true) } else { self.go_on_at(now.plus(1)) });
        } else if bid.stand.phase == Phase::SteppingUp && self.has_stalled(machine, HELD_BACK_S) {
            bid.pause(now, machine.random);
        }
        let limit_s = beliefs!(machine).own(library.waiting_limit).unwrap_or(f32::MAX);
        if bid.stand.phase != Phase::Approaching && now >= bid.stand.order.since.after(limit_s) {
            return Some(self.give_up_waiting(machine, front, &bid));
        }
        let to_go_m = |walk: &Self, bid: &Bid| {
            walk.route.length_m(front.at) - if bid.detour.is_some() { 0.0 } else { bid.entry.beyond_m }
        };
        if let Some(glimpse) = glimpse.filter(|_| !bid.stand.is_engaged()) {
            if self.change_line(machine, front, (turns, &bid), &glimpse) {
                return Some(self.go_on_at(now.plus(1)));
            }
            let is_stalled = self.has_stalled(machine, SETTLE_S)
                || self.state == Steering::Waiting && bid.detour.is_some() && self.at_gate.is_empty();
            let bearings = Bearings {
                at: front.at,
                to_go_m: to_go_m(self, &bid),
                is_stalled,
                is_fleeing: self.order.manner == Manner::Flee,
            };
            bid.consider(machine, &glimpse, bearings);
            place(&beliefs!(machine), library, &mut bid);
            if bid.stand.phase == Phase::Waiting && bid.entry.purpose != Purpose::Use {
                // Two who each wanted the other's room would wait for ever.
                turns.held.retain(|held| held.purpose != Purpose::Enter);
            }
        }
        let result = match bid.spot {
            _ if bid.stand.phase == Phase::Using => Some(self.go_on_at(now.plus(1))),
            Some((_, spot)) => Some(self.keep_place(machine, front, choice, &mut bid, spot)),
            None if bid.detour.is_some() => {
                self.leave_line(machine, front, &bid);
                (bid.detour, self.progress.1) = (None, now);
                Some(self.go_on_at(now.plus(1)))
            }
            None if !bid.stand.is_engaged() && to_go_m(self, &bid) <= AT_ELBOW_M + front.build.length_m / 2.0 - 0.2 => {
                self.progress.1 = now;
                Some(self.stand(Steering::Waiting, Tick::NEVER))
            }
            None => None,
        };
        turns.bid = Some(bid);
        result
    }

    /// With the legs doing what they were.
    fn go_on_at(&mut self, tick: Tick) -> Result<bool, Reason> {
        self.due = tick;
        Ok(false)
    }

    /// Has its way found again, to the same destination.
    fn leave_line(&mut self, machine: &mut Machine, front: Front, bid: &Bid) {
        if let Some(choice) = self.chosen.filter(|_| bid.detour.is_some()) {
            let chart = self.whole_chart(&beliefs!(machine));
            self.chosen = self.plan(machine, front, &[choice], &chart);
        }
    }

    /// Whether a walk that has come up to a thing may end. If it has a turn to take, it tries for that first.
    pub(super) fn seize(machine: &mut Machine, thing: Thing) -> bool {
        let bid = machine.errands.turns.as_mut().and_then(|turns| turns.bid.as_mut());
        let Some(bid) = bid.filter(|bid| bid.stand.resource == thing) else { return true };
        if bid.stand.phase == Phase::SteppingUp {
            bid.stand.phase = Phase::Using;
        }
        false
    }

    fn keep_place(
        &mut self,
        machine: &mut Machine,
        front: Front,
        choice: Choice,
        bid: &mut Bid,
        spot: Vec3,
    ) -> Result<bool, Reason> {
        let (now, was_standing) = (machine.context.now, self.state == Steering::Waiting && bid.detour.is_some());
        let is_moving_up = bid.detour != Some(spot);
        let slack_m = front.build.length_m / 2.0 - 0.2;
        let reach_m = slack_m + if was_standing && !is_moving_up { bid.settled_m + OFF_SPOT_M } else { ON_SPOT_M };
        let distance_m = front.at.distance(spot);
        // Someone else may be on the very spot.
        let is_held_up = !is_moving_up && distance_m <= JOINING_M && self.has_stalled(machine, SETTLE_S);
        if is_moving_up || (distance_m > reach_m && (was_standing || self.follow(machine, front).is_lost)) {
            let chart = self.whole_chart(&beliefs!(machine));
            let is_found =
                self.plan(machine, front, &[Choice { target: Target::Spot(spot), ..choice }], &chart).is_some();
            (self.chosen, bid.detour) = (Some(choice), Some(spot));
            if is_moving_up || was_standing {
                self.progress.1 = now;
            }
            if !is_found {
                bid.settled_m = distance_m;
                return self.stand(Steering::Waiting, Tick::NEVER);
            }
        }
        if distance_m > reach_m && !is_held_up {
            let leg = self.follow(machine, front);
            self.next_gate = self.route.gates().next();
            return self.go_along(machine, front, leg, None);
        }
        if !was_standing || is_moving_up {
            let towards = bid.ahead.and_then(|own| beliefs!(machine).position(own.actor)).filter(|_| !bid.is_huddle);
            machine.commands.push(Command::Face(towards.unwrap_or(bid.entry.at)));
            bid.settled_m = distance_m;
        }
        self.progress.1 = now;
        self.stand(Steering::Waiting, Tick::NEVER)
    }

    fn give_up_waiting(&mut self, machine: &mut Machine, front: Front, bid: &Bid) -> Result<bool, Reason> {
        let (resource, ground) = (bid.stand.resource, machine.context.ground);
        let reason =
            Reason::about("the wait for {} is too long", beliefs!(machine).subject(resource)).being(Setback::Overdue);
        machine.report(Happening::LeftLine(beliefs!(machine).subject(resource)));
        if self.order.destinations.contains(&resource) && ground.gate(resource).is_none() {
            return Err(reason);
        }
        self.refused.push((resource, Reason::default()));
        self.choose(machine, front).map_err(|_| reason)?;
        self.go_on_at(machine.context.now.plus(1))
    }

    /// The last in a line goes over to one that it sees to be shorter.
    fn change_line(
        &mut self,
        machine: &mut Machine,
        front: Front,
        (turns, bid): (&mut Turns, &Bid),
        glimpse: &Glimpse,
    ) -> bool {
        const MOST_CHANGES: u8 = 4;
        /// What it would walk to have one fewer before it.
        const PERSON_M: f32 = 12.0;
        /// At each look, or all who are on their way would swing over at once.
        const CHANCE: f32 = 0.3;
        let (beliefs, own, now) = (beliefs!(machine), bid.stand.resource, machine.context.now);
        let cost_m = |thing, count: u32| Some(beliefs.position(thing)?.distance(front.at) + PERSON_M * count as f32);
        let shorter = glimpse.lengths.iter().filter(|other| {
            other.1 < bid.count_before() && self.changes < MOST_CHANGES && !turns.has_just_left(other.0, now)
        });
        let best = shorter
            .filter_map(|&(other, count)| Some((other, cost_m(other, count)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((other, _)) = best.filter(|best| Some(best.1) < cost_m(own, bid.count_before())) else { return false };
        let (chart, before) = (self.whole_chart(&beliefs), (self.chosen, self.route.clone()));
        if machine.random.unit() >= CHANCE {
            return false;
        }
        let mut choices = self.choices(machine, front, &chart);
        choices.retain(|choice| choice.thing == other);
        if self.plan(machine, front, &choices, &chart).is_none() {
            (self.chosen, self.route) = before;
            self.changes += 1;
            return false;
        }
        self.changes += 1;
        turns.left = Some((own, now));
        if bid.stand.phase == Phase::Waiting {
            machine.report(Happening::ChangedLine(own, other));
        }
        true
    }
}

/// Finds the spot that goes with its place.
fn place(beliefs: &Beliefs, library: &TurnTaking, bid: &mut Bid) {
    /// A thing that moves about keeps its line until it has gone this far.
    const STRAYING_M: f32 = 1.0;
    let (context, resource, before) = (beliefs.context, bid.stand.resource, bid.stand.head);
    if bid.entry.purpose == Purpose::Use {
        bid.entry.at = beliefs.position(resource).unwrap_or(bid.entry.at);
        let head = bid.ahead.map_or(before, |own| own.head);
        bid.stand.head = if head.distance(bid.entry.at) > STRAYING_M { bid.entry.at } else { head };
    }
    let has_line = !bid.stand.is_engaged() && !bid.is_walking_up();
    let place = bid.stand.place + (bid.stand.span - 1) / 2;
    if !has_line || bid.is_pressing() {
        bid.spot = None;
    } else if bid.spot.is_none_or(|own| own.0 != place) || before != bid.stand.head {
        let quality = |quality| beliefs.quality(beliefs.subject(resource), quality);
        bid.is_huddle |= quality(library.formation) == Value::Word(library.huddle);
        let Entry { width: entrance, .. } = bid.entry;
        let head = Head {
            at: bid.stand.head,
            entrance,
            radius_m: context.background.reach_m(&context.program.ontology, resource),
            bearing: quality(library.line_bearing).number().map(base::bearing),
            is_huddle: bid.is_huddle,
        };
        bid.spot = Some((place, context.background.lines.spot(context.ground, &head, place as usize)));
    }
}
