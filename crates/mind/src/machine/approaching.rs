//! A step may have to be walked to first: for a turn at what it uses, or back to what a reaction has taken the actor from.

use base::Thing;
use program::{Action, Args, Executors, Locals, Manner, Serial, StepId, Value, View};

use super::{Machine, beliefs};
use crate::beliefs::Beliefs;
use crate::errands::Rank;
use crate::stack::Progress;
use crate::turns::Held;
use crate::walk::{Order, Walk};

/// As near as a walk is sure to come.
const AT_HAND_M: f32 = 1.4;

impl Machine<'_> {
    /// A step that has taken a turn, and comes round again, waits for another.
    pub(super) fn end_turn_of(&mut self, step: StepId) {
        self.errands.turns.iter_mut().for_each(|turns| turns.come_round_to(step));
    }

    /// One who has used a thing, and turns its hands to something else, is done with it.
    pub(super) fn note_use(&mut self, action: &Action, args: &Args) {
        let Some(turns) = &mut self.errands.turns else { return };
        let is_about = |held: &Held| args.contains(&Value::Thing(held.stand.resource));
        turns.held.iter_mut().for_each(|held| held.is_used |= is_about(held));
        if action.uses.overlaps(Executors::HANDS) && self.rank == Rank::Plan {
            turns.make_way(self.context.now, |held| held.is_used && !is_about(held));
        }
    }

    /// The arguments of a step that is about to begin, and whether it has been broken off before.
    fn about_to_begin<'p>(&self, progress: &'p Progress) -> Option<(&'p Args, bool)> {
        let Progress::Errand { args, serial } = progress else { return None };
        let has_legs = matches!(self.rank, Rank::Plan | Rank::Reaction);
        (has_legs && serial.is_none_or(|own| self.errands.is_displaced(own))).then_some((args, serial.is_some()))
    }

    fn has_strayed_from(&self, thing: Thing) -> bool {
        let has_come_back = self.errands.has_arrived && self.errands.last_destination == Some(thing);
        !has_come_back && beliefs!(self).distance_m(self.me, thing).is_none_or(|own| own > AT_HAND_M)
    }

    pub(super) fn before_action(&self, action: &Action, progress: &Progress) -> Option<Thing> {
        let ((args, is_resumed), beliefs, ground) =
            (self.about_to_begin(progress)?, beliefs!(self), self.context.ground);
        let is_used = |&thing: &Thing| {
            !action.is_by_radio
                && action.joins.is_none()
                && ground.gate(thing).is_none()
                && ground.lift(thing).is_none()
                && beliefs.is_taken_in_turns(thing)
        };
        let has_turn = |&thing: &Thing| {
            self.errands.turns.as_ref().is_some_and(|own| own.holds(thing)) || ground.contains(thing, self.stance.at)
        };
        let wanted = action.handled(args).find(is_used).filter(|thing| !has_turn(thing));
        let is_out_of_reach = || is_resumed && action.check(&beliefs.eval(), &mut Locals::of(args)).is_err();
        wanted
            .or_else(|| action.handled(args).next().filter(|&thing| is_out_of_reach() && self.has_strayed_from(thing)))
    }

    pub(super) fn before_pushing(&self, progress: &Progress) -> Option<Thing> {
        let (args, is_resumed) = self.about_to_begin(progress)?;
        args.first()?.thing().filter(|&load| is_resumed && self.has_strayed_from(load))
    }

    pub(super) fn approach(&mut self, step: StepId, thing: Thing) -> Serial {
        let (serial, destinations) =
            (self.errands.take(Executors::LEGS, self.rank, None, self.commands), [thing].into_iter().collect());
        let (kind, locals, load, step) = (None, None, None, Some(step));
        let order = Order { manner: Manner::To, destinations, kind, locals, load, step, is_approach: true };
        self.errands.walk = Some(Walk::new(serial, self.rank, order, self.memory.map.revision));
        serial
    }
}
