//! The qualities that are shared: what everyone knows of them, and what one actor reserves.

use std::collections::BTreeMap;

use base::Thing;
use program::{ActionId, Args, Change, Command, Locals, Op, QualityId, Reservation, Value, Verb};

use crate::beliefs::Beliefs;
use crate::stack::{Frame, Progress, Stack};
use crate::{Context, Mind, Stance};

#[derive(Debug, Default)]
pub struct Commons {
    values: BTreeMap<(Thing, QualityId), Value>,
    /// By what is reserved, and then by whom.
    reserved: BTreeMap<(Thing, QualityId, Thing), f32>,
}

impl Commons {
    pub fn post(&mut self, thing: Thing, quality: QualityId, value: Value) {
        self.values.insert((thing, quality), value);
    }

    pub fn post_reservations(&mut self, all: &[(Thing, Reservation)]) {
        self.reserved = all.iter().map(|(holder, own)| ((own.thing, own.quality, *holder), own.amount)).collect();
    }

    /// Less what others have reserved. `None` if it is not shared.
    #[inline]
    pub(crate) fn left_for(&self, me: Thing, thing: Thing, quality: QualityId) -> Option<Value> {
        let value = *self.values.get(&(thing, quality))?;
        let all = self.reserved.range((thing, quality, Thing(0))..=(thing, quality, Thing(u32::MAX)));
        let taken: f32 = all.filter(|own| own.0.2 != me).map(|own| own.1).sum();
        Some(value.number().map_or(value, |all| Value::Number(all - taken)))
    }

    fn held_by(&self, me: Thing) -> impl Iterator<Item = Reservation> {
        let own = self.reserved.iter().filter(move |own| own.0.2 == me);
        own.map(|(&(thing, quality, _), &amount)| Reservation { thing, quality, amount })
    }
}

impl Mind {
    /// What its actions, under way and planned, will use up or occupy. `None` if it has just that reserved already.
    pub(crate) fn reservation(&self, context: &Context, stance: Stance) -> Option<Command> {
        let (beliefs, mut actions) = (self.beliefs(context, stance), Vec::new());
        self.stacks().for_each(|stack| actions_of(context, stack, &mut actions));
        let wanted = beliefs.demands(&actions);
        (!context.background.commons.held_by(self.me).eq(wanted.iter().copied())).then_some(Command::Reserve(wanted))
    }
}

/// In the order in which they are to be done.
fn actions_of(context: &Context, stack: &Stack, all: &mut Vec<(ActionId, Args)>) {
    let action = |deed: &crate::planning::Deed| {
        if let Verb::Action(own) = deed.verb { Some((own, deed.args.clone())) } else { None }
    };
    match stack.frames.last() {
        Some(Frame::Step(_, Progress::Achieving(course))) => all.extend(course.deeds.iter().filter_map(action)),
        Some(Frame::Step(_, Progress::Branches(branches))) => {
            branches.iter().for_each(|own| actions_of(context, own, all))
        }
        Some(Frame::Step(step, Progress::Errand { args, serial: Some(_) })) => {
            if let Op::Act { action, .. } = context.program.steps[*step].op {
                all.push((action, args.clone()));
            }
        }
        _ => {}
    }
    all.extend(stack.agenda.iter().flat_map(|agenda| agenda.deeds()).filter_map(action));
}

impl Beliefs<'_> {
    /// The most of each quality that the actions need at any one time, as far as there is so much.
    fn demands(&self, actions: &[(ActionId, Args)]) -> Vec<Reservation> {
        let (program, eval) = (self.context.program, self.eval());
        // For each, what has been used so far, and the most.
        let (mut tallies, mut changes) = (BTreeMap::<(Thing, QualityId), (f32, f32)>::new(), Vec::new());
        for (action, args) in actions {
            let (action, mut locals) = (&program.actions[*action], Locals::of(args));
            action.needs.iter().for_each(|need| _ = eval.holds(&need.query, &mut locals));
            for Reservation { thing, quality, amount } in action.places(&eval, &mut locals) {
                let (used, most) = tallies.entry((thing, quality)).or_default();
                *most = most.max(*used + amount);
            }
            eval.changes(&action.effects, &mut locals, &mut changes);
            for change in changes.drain(..) {
                let Change::Add { thing, quality, amount } = change else { continue };
                let (used, most) = tallies.entry((thing, quality)).or_default();
                *used -= amount;
                *most = most.max(*used);
            }
        }
        let demand = |((thing, quality), (_, most)): ((Thing, QualityId), (f32, f32))| {
            let amount = self.context.background.commons.left_for(self.me, thing, quality)?.number()?.min(most);
            (amount > 0.0).then_some(Reservation { thing, quality, amount })
        };
        tallies.into_iter().filter_map(demand).collect()
    }
}
