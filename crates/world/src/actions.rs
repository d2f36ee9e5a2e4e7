//! Actions under way. The host decides when one is done; whether it works, and what it changes, is decided here.

use base::{Id, Thing};
use program::{
    Account, ActionId, Appraisal, Args, Change, Condition, Creation, Executors, Happening, Locals, Need, Node, Outcome,
    QualityId, Query, Reads, Reason, Term, Unmet, Value,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Setting, Ticket, Truth};

/// An actor perceives the things that it acts on, if they are this near.
const AT_HAND_M: f32 = 3.0;
/// A lift is called from the back of a crowd, and a gate tried from a driving seat.
const AT_GATE_M: f32 = 15.0;
/// Even with no accuracy at all, an actor gets there in the end.
const LEAST_DEFTNESS: f32 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Underway {
    pub action: ActionId,
    pub args: Args,
    /// What the qualities that it keeps were before.
    #[serde(deserialize_with = "base::renaming::surviving")]
    kept: Vec<(Thing, QualityId, Value)>,
    /// What it tells those who hear it out.
    #[serde(deserialize_with = "base::renaming::or_default")]
    account: Option<Box<Account>>,
}

/// How an action ended, and what its actor learnt by it.
#[derive(Default)]
pub struct Ending {
    /// `None` if it was fumbled.
    pub outcome: Option<Outcome>,
    pub at_hand: SmallVec<[Thing; 4]>,
    /// Qualities of those things that stood in the way, as a tried handle tells of a lock.
    pub tried: SmallVec<[QualityId; 4]>,
    /// One hidden quality of each, or all.
    pub revealed: SmallVec<[(Thing, Option<QualityId>); 2]>,
    pub changes: Vec<Change>,
    /// What it was to be done to, and has been removed.
    pub gone: SmallVec<[Thing; 4]>,
}

impl Truth {
    /// `None` if it has begun; otherwise it could not.
    pub fn begin(
        &mut self,
        setting: Setting,
        ticket: Ticket,
        (id, args): (ActionId, Args),
        account: Option<Box<Account>>,
    ) -> Option<Ending> {
        let (action, actor) = (&setting.program.actions[id], ticket.actor);
        let (world, mut locals, mut underway) =
            (self.view(setting), Locals::of(&args), Underway { action: id, args, kept: Vec::new(), account });
        let eval = world.eval(Some(actor));
        if let Err(unmet) = self.check(setting, ticket, &underway, &mut locals) {
            return Some(self.refusal(setting, ticket, &underway, unmet));
        }
        let mut changes = Vec::new();
        eval.changes(&action.keeps, &mut locals, &mut changes);
        for change in changes {
            let Change::Set { thing, quality, value } = change else { continue };
            underway.kept.push((thing, quality, self.quality(setting, thing, quality)));
            self.set(setting, thing, quality, value, Some(actor));
        }
        let (words, listener) = self.speech(setting, actor, (action, &mut locals));
        words.into_iter().for_each(|words| self.report(Some(actor), Happening::Said(words, listener)));
        if words.is_some() || underway.account.is_some() || action.earshot_m.is_some() {
            self.make_sound(setting, ticket, (action, &mut locals), (words, listener), None);
        }
        self.particulars.underway.insert(ticket, underway);
        None
    }

    fn check<'p>(
        &self,
        setting: Setting<'p>,
        ticket: Ticket,
        underway: &Underway,
        locals: &mut Locals,
    ) -> Result<(), Unmet<'p>> {
        let action = &setting.program.actions[underway.action];
        match action.handled(&underway.args).find(|&thing| self.is_removed(thing)) {
            Some(gone) => Err(Unmet { reason: Reason::gone(gone), need: None }),
            None => action.check(&self.view(setting).eval(Some(ticket.actor)), locals),
        }?;
        let places = action.places(&self.view(setting).eval(Some(ticket.actor)), locals);
        if let Some(taken) = places.iter().find(|own| !self.can_have(setting, ticket.actor, own)) {
            return Err(Unmet { reason: Reason::about("{} is occupied", taken.thing), need: None });
        }
        // Near enough is not enough for hands and eyes, with a wall between.
        let is_close_work = || {
            let is_of_distance = |need: &Need| {
                Condition::new(need.query.clone(), &setting.program.concepts).reads.overlaps(Reads::POSITIONS)
            };
            (action.uses.overlaps(Executors::HANDS) || !action.reveals.is_empty())
                && action.needs.iter().any(is_of_distance)
        };
        let is_cut_off = |&thing: &Thing| {
            let is_near =
                self.position(thing).zip(self.position(ticket.actor)).is_some_and(|(a, b)| a.distance(b) <= AT_HAND_M);
            thing.index() >= setting.ground.thing_count() && is_near && self.is_walled_off(setting, ticket.actor, thing)
        };
        match action.handled(&underway.args).find(is_cut_off).filter(|_| is_close_work()) {
            Some(thing) => Err(Unmet { reason: Reason::about("{} is out of reach", thing), need: None }),
            None => Ok(()),
        }
    }

    fn is_walled_off(&self, setting: Setting, actor: Thing, thing: Thing) -> bool {
        const IN_WALL_M: f32 = 0.3;
        let (ground, is_shut) = (setting.ground, |gate| gate != thing && self.is_shut(gate));
        let Some((from, to)) = self.position(actor).zip(self.position(thing)) else { return true };
        // One that is drawn in the thickness of a wall is taken to hang on it.
        let is_in_wall = ground.gate(thing).is_some() || ground.walls().clearance_m(to, |_| false) < 0.051;
        !ground.walls().is_in_sight(from, if is_in_wall { to.move_towards(from, IN_WALL_M) } else { to }, is_shut)
    }

    pub fn all_underway(&self) -> impl Iterator<Item = (&Ticket, &Underway)> {
        self.particulars.underway.iter()
    }

    pub fn underway(&self, ticket: Ticket) -> Option<&Underway> {
        self.particulars.underway.get(&ticket)
    }

    /// Those whose actions the program no longer has, after a restore.
    pub fn orphaned_tickets(&self) -> Vec<Ticket> {
        let all = self.particulars.underway.iter();
        all.filter(|(_, own)| own.action.0 == base::renaming::GONE).map(|(&ticket, _)| ticket).collect()
    }

    /// Undoes what the action kept so. `None` if it was not under way.
    pub fn cancel(&mut self, setting: Setting, ticket: Ticket) -> Option<Underway> {
        let underway = self.particulars.underway.remove(&ticket)?;
        for &(thing, quality, value) in underway.kept.iter().rev() {
            self.set(setting, thing, quality, value, Some(ticket.actor));
        }
        Some(underway)
    }

    /// `None` for a ticket that has been cancelled meanwhile, which a host cannot always know.
    pub fn finish(&mut self, setting: Setting, ticket: Ticket, outcome: Outcome, seed: u64) -> Option<Ending> {
        let (mut underway, actor) = (self.cancel(setting, ticket)?, ticket.actor);
        let (action, mut locals) = (&setting.program.actions[underway.action], Locals::of(&underway.args));
        let checked = outcome.map_err(|reason| Unmet { reason, need: None });
        if let Err(unmet) = checked.and_then(|()| self.check(setting, ticket, &underway, &mut locals)) {
            return Some(self.refusal(setting, ticket, &underway, unmet));
        }
        let mut random =
            base::Stream::new(seed.wrapping_add(u64::from(ticket.serial) << 32), self.name(actor), "effects");
        let accuracy = self.quality(setting, actor, setting.program.ontology.core.accuracy).number().unwrap_or(1.0);
        let can_be_fumbled =
            action.uses.overlaps(Executors::HANDS) && !action.effects.is_empty() && action.crew.is_none();
        if can_be_fumbled && accuracy < 1.0 && random.unit() >= accuracy.max(LEAST_DEFTNESS) {
            self.report(Some(actor), Happening::Fumbled(underway.action, underway.args));
            return Some(Ending::default());
        }
        let created = action.creates.as_ref().map(|creation| {
            let at = self.position(actor);
            let thing = self.create(setting, creation.kind, at, seed);
            self.report(None, Happening::Created(thing, at.and_then(|at| setting.ground.room_at(at))));
            (creation, thing)
        });
        let (world, mut changes) = (self.view(setting), Vec::new());
        let eval = world.eval(Some(actor)).drawing_from(&mut random);
        eval.changes(&action.effects, &mut locals, &mut changes);
        if let Some((Creation { var, effects, .. }, thing)) = created {
            locals.set(*var, Value::Thing(thing));
            eval.changes(effects, &mut locals, &mut changes);
        }
        let revealed = action
            .reveals
            .iter()
            .filter_map(|(of, quality)| Some((eval.value(of, &mut locals).thing()?, *quality)))
            .collect();
        if action.says.is_empty() {
            self.report(Some(actor), Happening::Acted(underway.action, underway.args.clone()));
        } else if action.is_order {
            self.give_order(setting, actor, (action, &mut locals));
        }
        changes.iter().for_each(|change| self.apply(setting, change.clone(), Some(actor)));
        if let Some(account) = underway.account.take() {
            self.make_sound(setting, ticket, (action, &mut locals), (None, None), Some(account));
        }
        let at_hand = self.at_hand(setting, ticket, &underway);
        Some(Ending { outcome: Some(Ok(())), at_hand, revealed, changes, ..Ending::default() })
    }

    pub fn feel(&mut self, setting: Setting, actor: Thing, appraisal: Appraisal) {
        let mut changes = Vec::new();
        self.view(setting).eval(None).appraise(actor, appraisal, &mut changes);
        self.report(Some(actor), Happening::Felt(appraisal));
        changes.into_iter().for_each(|change| self.apply(setting, change, Some(actor)));
    }

    /// Those of its arguments that the actor could touch.
    fn at_hand(&self, setting: Setting, ticket: Ticket, underway: &Underway) -> SmallVec<[Thing; 4]> {
        use program::View;
        let is_near = |&thing: &Thing| {
            let (ground, distance_m) = (setting.ground, self.view(setting).distance_m(ticket.actor, thing));
            let is_unwalled = || !self.is_walled_off(setting, ticket.actor, thing);
            distance_m.is_some_and(|own| match ground.gate(thing) {
                gate if ground.lift(thing).is_some() || gate.is_some_and(|gate| gate.lift.is_some()) => {
                    own <= AT_GATE_M
                }
                Some(_) => own <= AT_HAND_M || (own <= AT_GATE_M && is_unwalled()),
                None => own == 0.0 || (own <= AT_HAND_M && is_unwalled()),
            })
        };
        setting.program.actions[underway.action].handled(&underway.args).filter(is_near).collect()
    }

    fn refusal(&self, setting: Setting, ticket: Ticket, underway: &Underway, unmet: Unmet) -> Ending {
        let mut tried = SmallVec::new();
        unmet.need.unwrap_or(&Query::TRUE).visit(&mut |node| {
            if let Node::Term(Term::Quality(_, quality)) = node {
                tried.push(*quality);
            }
        });
        let handled = setting.program.actions[underway.action].handled(&underway.args);
        Ending {
            outcome: Some(Err(unmet.reason)),
            gone: handled.filter(|&thing| self.is_removed(thing)).collect(),
            at_hand: self.at_hand(setting, ticket, underway),
            tried,
            ..Ending::default()
        }
    }
}
