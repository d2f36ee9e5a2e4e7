//! Hands actions and walks to the executors.

use base::Thing;
use program::{
    Action, ActionId, Args, Change, Claims, Command, Executors, Experience, Locals, Manner, Outcome, Reads, Reason,
    Sense, Serial, Source, StepId, Term, Value, Verb, View,
};

use super::guided::Guidance;
use super::{Machine, Next, beliefs};
use crate::beliefs::Beliefs;
use crate::errands::Rank;
use crate::memory::Episode;
use crate::planning::Ban;
use crate::stack::Progress;
use crate::walk::{Destinations, Order, Walk, unknown_whereabouts};

impl Machine<'_> {
    /// Starts the errand as soon as its executors can be had, and again if it is displaced. `Some` when it is over.
    fn errand(
        &mut self,
        progress: &mut Progress,
        (verb, uses): (Verb, Executors),
        start: impl FnOnce(&mut Self, &Args) -> Result<Serial, Reason>,
    ) -> Option<Outcome> {
        let Progress::Errand { args, serial } = progress else { return None };
        if let Some(outcome) = serial.and_then(|serial| self.errands.collect(serial)) {
            return Some(outcome);
        }
        let permit = |own| {
            // A walk to the nearest has chosen that for itself.
            let chosen = self.errands.walk.as_ref().filter(|walk| walk.serial == own && walk.order.kind.is_some());
            beliefs!(self).permit(
                verb,
                &args.iter().copied().chain(chosen.map(|walk| walk.destination().into())).collect::<Args>(),
            )
        };
        if let Some((own, Err(reason))) =
            serial.filter(|_| !self.profile.restraints().is_empty()).map(|own| (own, permit(own)))
        {
            self.errands.cancel(own, self.commands);
            return Some(Err(reason));
        }
        if uses.overlaps(Executors::LEGS) && matches!(self.rank, Rank::PlanAtGate | Rank::ReactionAtGate) {
            return Some(Err(Reason::text(
                "getting through a gate cannot use the legs, which are on their way through it",
            )));
        }
        if !serial.is_some_and(|serial| self.errands.is_running(serial)) && self.errands.can_take(uses, self.rank) {
            match serial.map_or_else(|| self.deed_guidance(verb, args), |_| Guidance::None) {
                Guidance::Do(true) => return Some(Ok(())),
                Guidance::Wait => return None,
                _ => {}
            }
            let started = beliefs!(self).permit(verb, args).and_then(|()| start(self, args));
            return started.map(|own| *serial = Some(own)).err().map(Err);
        }
        None
    }

    pub(super) fn act(
        &mut self,
        step: StepId,
        id: ActionId,
        duration_s: Option<&Term>,
        progress: &mut Progress,
        locals: &mut Locals,
    ) -> Next {
        let (action, mut claims) = (&self.context.program.actions[id], Claims::new());
        let first = self.before_action(action, progress);
        let uses = first.map_or(action.uses, |_| action.uses.with(Executors::LEGS));
        let outcome = self.errand(progress, (Verb::Action(id), uses), |machine, args| {
            if let Some(thing) = first {
                return Ok(machine.approach(step, thing));
            }
            let (beliefs, mut own) = (beliefs!(machine), Locals::of(args));
            action.check(&beliefs.eval(), &mut own).map_err(|unmet| {
                unmet.need.map(|need| beliefs.eval().witness(need, &mut own.clone(), &mut claims));
                unmet.reason
            })?;
            let duration_s = match duration_s {
                Some(term) => machine.number(step, term, locals)?,
                None => machine.number(step, &action.duration_s, &mut own)?,
            };
            machine.begin(step, id, args, duration_s, &mut own)
        });
        let (Some(outcome), Progress::Errand { args, serial }) = (outcome, progress) else { return Next::Wait };
        if outcome.is_ok() && serial.is_some() && (self.agenda.is_some() || step == action.step) {
            self.trust(action, args);
        }
        self.conclude(Verb::Action(id), args.clone(), outcome, claims)
    }

    /// A plan counts on an action's effects, so those that cannot be seen are taken on trust.
    fn trust(&mut self, action: &Action, args: &Args) {
        let (context, mut changes, mut locals) = (self.context, Vec::new(), Locals::of(args));
        action.needs.iter().for_each(|need| _ = beliefs!(self).eval().holds(&need.query, &mut locals));
        beliefs!(self).eval().changes(&action.effects, &mut locals, &mut changes);
        for change in changes {
            let (Change::Set { thing, quality, .. } | Change::Add { thing, quality, .. }) = change else { continue };
            let (beliefs, own) = (beliefs!(self), &context.program.ontology.qualities[quality]);
            let is_learnt = self
                .memory
                .belief(thing, quality)
                .is_some_and(|own| own.source == Source::Own && own.last.0 + 1 >= context.now.0);
            if thing == self.me || own.is_shared || is_learnt || (!own.is_hidden && beliefs.senses(Sense::Sight, thing))
            {
                continue;
            }
            let (old, [least, most]) = (beliefs.quality(thing, quality), own.range.unwrap_or([f32::MIN, f32::MAX]));
            let value = match change {
                Change::Add { amount, .. } => {
                    Value::Number((old.number().unwrap_or_default() + amount).clamp(least, most))
                }
                Change::Set { value, .. } => value,
                _ => continue,
            };
            self.errands.has_news |=
                self.memory.learn(context, thing, (quality, value), old, Source::Own) != Reads::NOTHING;
        }
    }

    fn conclude(&mut self, verb: Verb, args: Args, outcome: Outcome, claims: Claims) -> Next {
        match (&mut self.agenda, &outcome) {
            (Some(agenda), Ok(())) => agenda.finish(verb, args.clone(), None),
            (Some(agenda), Err(_)) if args.iter().all(|arg| !arg.is_nothing()) => {
                agenda.fault = Some(Ban::Deed(verb, args.clone()))
            }
            _ => {}
        }
        let episode = |how: fn(Verb) -> Experience| Episode::new(how(verb), args, self.context.now);
        self.remember(match &outcome {
            Ok(()) => episode(Experience::Managed),
            Err(reason) => episode(Experience::Failed).because(reason.clone(), beliefs!(self).premises(claims)),
        });
        Next::End(outcome)
    }

    fn begin(
        &mut self,
        step: StepId,
        id: ActionId,
        args: &Args,
        duration_s: f32,
        locals: &mut Locals,
    ) -> Result<Serial, Reason> {
        let action = &self.context.program.actions[id];
        let mut thing =
            |term: &Option<Term>| self.values(step, term.as_slice(), locals).map(|own| own.first()?.thing());
        let (looks_at, tells_of) = (thing(&action.looks_at)?, thing(&action.tells_of)?);
        let beliefs = beliefs!(self);
        let spot =
            looks_at.map(|thing| beliefs.position(thing).ok_or_else(|| unknown_whereabouts(thing))).transpose()?;
        let account =
            |thing| beliefs.account(thing).map(Box::new).ok_or_else(|| Reason::about("nothing is known of {}", thing));
        let account = tells_of.map(account).transpose()?;
        self.note_use(action, args);
        let serial = self.errands.take(action.uses, self.rank, looks_at, self.commands);
        self.commands.extend(spot.filter(|_| action.uses.overlaps(Executors::LEGS)).map(Command::Face));
        self.commands.push(Command::Start { serial, action: id, args: args.clone(), duration_s, account });
        Ok(serial)
    }

    pub(super) fn walk(
        &mut self,
        step: StepId,
        walk: &program::Walk,
        progress: &mut Progress,
        locals: &mut Locals,
    ) -> Result<Next, Reason> {
        if !matches!(progress, Progress::Errand { .. }) {
            let mut args = self.values(step, walk.load.as_slice(), locals)?;
            // The nearest is chosen by the walk itself, which knows the ways.
            if !matches!(walk.to, Term::Nearest(_)) {
                args.extend(self.values(step, std::slice::from_ref(&walk.to), locals)?);
            }
            *progress = Progress::Errand { args, serial: None };
            self.end_turn_of(step);
        }
        let first = walk.load.as_ref().and_then(|_| self.before_pushing(progress));
        let outcome = self.errand(progress, (Verb::Walk(walk.manner), Executors::LEGS), |machine, args| match first {
            Some(load) => Ok(machine.approach(step, load)),
            None => machine.set_off(step, walk, args, locals),
        });
        let (Some(outcome), Progress::Errand { args, .. }) = (outcome, progress) else { return Ok(Next::Wait) };
        let mut args = args.clone();
        args.extend(matches!(walk.to, Term::Nearest(_)).then_some(self.errands.last_destination.take().into()));
        Ok(self.conclude(Verb::Walk(walk.manner), args, outcome, Claims::new()))
    }

    fn set_off(
        &mut self,
        step: StepId,
        walk: &program::Walk,
        args: &Args,
        locals: &mut Locals,
    ) -> Result<Serial, Reason> {
        let mut things = args.iter().filter_map(|arg| arg.thing());
        let load = walk.load.as_ref().and_then(|_| things.next());
        let (destinations, kind) = match &walk.to {
            Term::Nearest(of) => (beliefs!(self).eval().select(of, locals).into_iter().collect(), Some(of.kind)),
            Term::You if walk.manner == Manner::Stroll => (self.somewhere_near().into_iter().collect(), None),
            _ => (things.collect::<Destinations>(), None),
        };
        // One who has not seen everything goes to look for one.
        let locals = (kind.is_some() && !self.memory.map.is_whole()).then(|| Box::new(locals.clone()));
        if destinations.is_empty() && locals.is_none() {
            return Err(self.none_known(&walk.to).unwrap_or_default());
        }
        let serial = self.errands.take(Executors::LEGS, self.rank, None, self.commands);
        self.commands.extend(load.map(Command::Grip));
        self.errands.walk = Some(Walk::new(
            serial,
            self.rank,
            Order { manner: walk.manner, destinations, kind, locals, load, step: Some(step), is_approach: false },
            self.memory.map.revision,
        ));
        Ok(serial)
    }

    /// The room that it is in, or one that it knows next to that.
    fn somewhere_near(&mut self) -> Option<Thing> {
        let (ground, beliefs) = (self.context.ground, beliefs!(self));
        let own = ground.room_at(self.stance.at)?;
        let mut rooms = ground.rooms_beside(own);
        rooms.retain(|&mut room| room == own || (beliefs.position(room).is_some() && ground.lift(room).is_none()));
        rooms.get(self.random.index(rooms.len())).copied()
    }
}
