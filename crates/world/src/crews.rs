//! Work that takes several: an action that is `done by` so many, and a load that needs handlers. The action is asked
//! of the host for all at once, when there are enough, and is broken off whenever there are too few.

use std::collections::BTreeMap;

use base::{Thing, Tick};
use program::{ActionId, Args, Locals, Outcome, Reason, Value};
use serde::{Deserialize, Serialize};

use crate::{Request, Setting, Ticket, Truth};

/// From one who joins in to whoever it joins, or to what they work on.
const JOINING_M: f32 = 3.0;
const JUST_NOW_S: f32 = 10.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Crews {
    gathered: Vec<Crew>,
    /// Since when each who is short of hands has been.
    calling: BTreeMap<Thing, Tick>,
    /// What each has just helped with. If it was about to do the same, that is done.
    #[serde(deserialize_with = "base::renaming::surviving")]
    lent: Vec<(Thing, ActionId, Args, Tick)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Crew {
    members: Vec<Member>,
    needed: usize,
    duration_s: f32,
    is_at_work: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Member {
    ticket: Ticket,
    /// It only lends a hand, and cannot go on without one who knows the job.
    is_helper: bool,
    /// The host has been asked for its part, and has not yet answered.
    is_performing: bool,
}

impl Crews {
    pub fn tickets(&self) -> impl Iterator<Item = Ticket> {
        self.gathered.iter().flat_map(|own| &own.members).map(|own| own.ticket)
    }
}

impl Crew {
    fn leader(&self) -> Option<Ticket> {
        self.members.iter().find(|own| !own.is_helper).map(|own| own.ticket)
    }
}

pub enum Enlistment {
    Alone,
    InCrew,
    /// There is nothing for it to do.
    Over(Outcome),
}

/// What has come of a step's work in crews.
#[derive(Default)]
pub struct Muster {
    /// The one whose action has the effects, and the others.
    pub done: Vec<(Ticket, Vec<Ticket>)>,
    pub failed: Vec<(Ticket, Reason)>,
    /// Those who push a load, and have waited too long for help.
    pub despairing: Vec<(Thing, Reason)>,
}

impl Truth {
    /// For an action that has begun.
    pub fn enlist(&mut self, setting: Setting, ticket: Ticket, duration_s: f32) -> Enlistment {
        self.join_crew(setting, ticket, duration_s).unwrap_or(Enlistment::Alone)
    }

    fn join_crew(&mut self, setting: Setting, ticket: Ticket, duration_s: f32) -> Option<Enlistment> {
        let lent = self.particulars.crews.lent.extract_if(.., |own| own.0 == ticket.actor).last();
        let underway = self.underway(ticket)?;
        if lent.is_some_and(|own| (own.1, &own.2) == (underway.action, &underway.args)) {
            return Some(Enlistment::Over(Ok(())));
        }
        let (action, world) = (&setting.program.actions[underway.action], self.view(setting));
        let value = world
            .eval(Some(ticket.actor))
            .value(action.joins.as_ref().or(action.crew.as_ref())?, &mut Locals::of(&underway.args));
        let is_its_crew = |crew: &Crew| match value.thing() {
            Some(other) => {
                let is_near =
                    |thing| program::View::distance_m(&world, ticket.actor, thing).is_some_and(|own| own <= JOINING_M);
                crew.members.len() < crew.needed
                    && self.task(crew) != Some(ticket.actor)
                    && crew.members.iter().any(|own| own.ticket.actor == other)
                    && (is_near(other) || self.task(crew).is_some_and(is_near))
            }
            None => crew
                .leader()
                .and_then(|own| self.underway(own))
                .is_some_and(|own| (own.action, &own.args) == (underway.action, &underway.args)),
        };
        let (index, is_helper) = (self.particulars.crews.gathered.iter().position(is_its_crew), action.joins.is_some());
        let (member, crews) =
            (Member { ticket, is_helper, is_performing: false }, &mut self.particulars.crews.gathered);
        match (index, value.number()) {
            (Some(index), _) => crews[index].members.push(member),
            (None, Some(needed)) if needed > 1.0 => {
                crews.push(Crew {
                    members: vec![member],
                    needed: needed.ceil() as usize,
                    duration_s,
                    is_at_work: false,
                });
            }
            _ if is_helper => return Some(Enlistment::Over(Err(Reason::new("{} needs no hand here", &[value])))),
            _ => return None,
        }
        Some(Enlistment::InCrew)
    }

    /// The first thing that its action is about.
    fn task(&self, crew: &Crew) -> Option<Thing> {
        self.underway(crew.leader()?)?.args.iter().find_map(|arg| arg.thing())
    }

    fn member(&mut self, ticket: Ticket) -> Option<&mut Member> {
        self.particulars.crews.gathered.iter_mut().flat_map(|crew| &mut crew.members).find(|own| own.ticket == ticket)
    }

    /// The host no longer has this part to perform. Returns whether it had, or `None` if the ticket is of no crew.
    pub fn stand_down(&mut self, ticket: Ticket) -> Option<bool> {
        self.member(ticket).map(|own| std::mem::take(&mut own.is_performing))
    }

    pub fn muster(&mut self, setting: Setting, requests: &mut Vec<Request>) -> Muster {
        let (mut crews, mut muster) = (std::mem::take(&mut self.particulars.crews.gathered), Muster::default());
        let (mut lent, now) = (std::mem::take(&mut self.particulars.crews.lent), self.now());
        lent.retain(|own| now < own.3.after(JUST_NOW_S));
        crews.retain_mut(|crew| {
            crew.members.retain(|own| self.underway(own.ticket).is_some());
            let (leader, is_enough) = (crew.leader(), crew.members.len() >= crew.needed && crew.leader().is_some());
            if crew.is_at_work != is_enough {
                crew.is_at_work = is_enough;
                for member in crew.members.iter_mut().filter(|own| own.is_performing != is_enough) {
                    let (ticket, duration_s) = (member.ticket, crew.duration_s);
                    let start = |own: &crate::Underway| Request::Start {
                        ticket,
                        action: own.action,
                        args: own.args.clone(),
                        duration_s,
                    };
                    requests.extend(if is_enough {
                        self.underway(ticket).map(start)
                    } else {
                        Some(Request::Cancel(ticket))
                    });
                    member.is_performing = is_enough;
                }
            }
            let others = crew.members.iter().map(|own| own.ticket).filter(|&own| Some(own) != leader);
            match leader {
                None => {
                    muster.failed.extend(others.map(|own| (own, Reason::text("the one who needed help has stopped"))))
                }
                Some(leader) if is_enough && crew.members.iter().all(|own| !own.is_performing) => {
                    let helpers = crew.members.iter().filter(|own| own.is_helper).map(|own| own.ticket.actor);
                    lent.extend(helpers.filter_map(|helper| {
                        self.underway(leader).map(|own| (helper, own.action, own.args.clone(), now))
                    }));
                    muster.done.push((leader, others.collect()));
                }
                Some(_) => return true,
            }
            false
        });
        (self.particulars.crews.gathered, self.particulars.crews.lent) = (crews, lent);
        self.show_wants(setting, &mut muster);
        muster
    }

    /// Lets it be seen who is short of hands.
    fn show_wants(&mut self, setting: Setting, muster: &mut Muster) {
        let (Some(teamwork), core, now) = (&setting.program.teamwork, &setting.program.ontology.core, self.now())
        else {
            return;
        };
        let of_crews = self.particulars.crews.gathered.iter().filter_map(|crew| {
            let leader = crew.leader()?;
            Some((leader.actor, (crew.needed.saturating_sub(crew.members.len()), self.task(crew), Some(leader))))
        });
        let steering = self.pairs().filter(|&(pusher, load)| self.handlers(load).next() == Some(pusher));
        let of_loads = steering.filter_map(|(pusher, load)| {
            let needed = self.quality(setting, self.actors()[load], core.handlers).number()?.ceil() as usize;
            Some((
                self.actors()[pusher],
                (needed.saturating_sub(self.handlers(load).count()), Some(self.actors()[load]), None),
            ))
        });
        let wants: BTreeMap<_, _> = of_crews.chain(of_loads).filter(|own| own.1.0 > 0).collect();
        let content: Vec<_> =
            self.particulars.crews.calling.extract_if(.., |actor, _| !wants.contains_key(actor)).collect();
        for (actor, _) in content {
            self.set(setting, actor, teamwork.hands_wanted, Value::Number(0.0), None);
        }
        for (actor, (count, task, ticket)) in wants {
            if !self.particulars.crews.calling.contains_key(&actor) {
                // No two are alike, so that of two who need each other, one always gives way.
                let others = self.particulars.crews.calling.keys();
                let later = others
                    .filter_map(|&own| self.quality(setting, own, teamwork.calling_since).number())
                    .map(f32::next_up);
                let since_s = later.fold(now.seconds() as f32, f32::max);
                self.set(setting, actor, teamwork.calling_since, Value::Number(since_s), None);
                self.set(setting, actor, teamwork.joint_task, task.into(), None);
            }
            self.set(setting, actor, teamwork.hands_wanted, Value::Number(count as f32), None);
            let since = *self.particulars.crews.calling.entry(actor).or_insert(now);
            if self.quality(setting, actor, teamwork.help_limit).number().is_some_and(|own| now >= since.after(own)) {
                let reason = Reason::text("too few have come to help");
                match ticket {
                    Some(ticket) => muster.failed.push((ticket, reason)),
                    None => muster.despairing.push((actor, reason)),
                }
            }
        }
    }
}
