//! Why an actor is doing what it is: its stacks, from what set them off to the step in hand.

mod not;
mod plans;
mod signature;
mod sites;

use base::{Id, Thing, Tick};
use program::{
    Args, Attitude, Call, Claim, Claims, Locals, MethodId, ModelId, Op, Phase, Premise, Reason, StepId, Value, Verb,
    View,
};

pub use self::not::{Excuse, Obstacle};
pub(crate) use self::sites::deed;
use crate::beliefs::Beliefs;
use crate::stack::{Cause, Frame, Occasion, Progress, Stack};
use crate::turns::Bid;
use crate::walk::Walk;
use crate::{Context, Grip, Mind, Stance, Steering, charting};

pub struct Link {
    /// Each link serves the last one before it that is less deep.
    pub depth: usize,
    pub topic: Topic,
    pub premises: Vec<Premise>,
}

pub enum Topic {
    /// One that was chosen over others, or that it was cast as.
    Model {
        model: ModelId,
        grip: Option<Grip>,
    },
    /// `root` is the goal that it gave rise to, if it is that of the plan.
    Cause {
        occasion: Occasion,
        at: Tick,
        root: Option<Call>,
        is_paused: bool,
    },
    /// With why its first method failed, if this is a later one.
    Goal {
        call: Call,
        method: Option<MethodId>,
        failure: Option<Reason>,
    },
    /// One that has others under it.
    Step(StepId),
    /// An `if`, and whether it held.
    Branch(StepId, bool),
    Wait {
        step: StepId,
        until: Option<Tick>,
    },
    /// A search is under way.
    Planning,
    /// It is in a line, or at its head.
    Turn {
        resource: Thing,
        since: Tick,
        behind: Option<Thing>,
        user: Option<Thing>,
        policy: Value,
    },
    /// That of an `achieve`.
    Aim {
        step: StepId,
        words: Reason,
    },
    /// Something that a plan has yet to come to, with its method if it is a goal.
    Later {
        verb: Verb,
        args: Args,
        method: Option<MethodId>,
    },
    /// A walk's last argument has no value until it has chosen where to go.
    Deed {
        step: StepId,
        verb: Verb,
        args: Args,
        is_under_way: bool,
        steering: Option<Steering>,
        is_searching: bool,
    },
}

impl Mind {
    pub fn why(&self, context: &Context, stance: Stance) -> Vec<Link> {
        let (beliefs, own, program) = (self.beliefs(context, stance), &self.intentions, context.program);
        let mut links = Vec::new();
        for &model in &self.profile.models {
            let (role, claims) = (&program.roles[program.models[model].role], self.profile.justify(&beliefs, model));
            let grip = self.profile.grip(&beliefs, program.models[model].role);
            if role.common != Some(model) && (!claims.is_empty() || grip.is_some()) {
                links.push(Link {
                    depth: 0,
                    topic: Topic::Model { model, grip },
                    premises: beliefs.premises(claims).into(),
                });
            }
        }
        let is_reacting = !own.reaction.is_empty() && own.dawn <= context.now;
        for (stack, cause, is_paused) in
            [(&own.reaction, &own.cause_of_reaction, !is_reacting), (&own.planned, &own.cause_of_plan, is_reacting)]
        {
            if let Some(Cause { occasion, at, premises }) = cause.clone().filter(|_| !stack.is_empty()) {
                let topic = Topic::Cause { occasion, at, root: stack.root_goal().cloned(), is_paused };
                links.push(Link { depth: 0, topic, premises: premises.into() });
                self.trace(&beliefs, stack, 1, &mut links);
            }
        }
        links
    }

    /// If its last plan failed: its goal, when, and why.
    pub fn last_failure(&self) -> Option<(Call, Tick, &Reason)> {
        self.intentions.last_failure.as_deref().map(|(call, at, reason)| (call.clone(), *at, reason))
    }

    fn trace(&self, beliefs: &Beliefs, stack: &Stack, mut depth: usize, links: &mut Vec<Link>) {
        let (mut scopes, mut goals) = (stack.scopes.iter(), Vec::new());
        let mut locals = if stack.root_goal().is_some() { None } else { scopes.next() };
        for (index, frame) in stack.frames.iter().enumerate() {
            let (topic, premises) = match frame {
                Frame::Goal(own) => {
                    locals = scopes.next();
                    goals.extend(stack.agenda.as_ref().filter(|agenda| agenda.base <= index).map(|_| depth));
                    let (method, failure) = (own.tried.last().copied(), own.failure.as_deref().cloned());
                    (Topic::Goal { call: own.call.clone(), method, failure }, own.premises.to_vec())
                }
                Frame::Step(_, Progress::Branches(branches)) => {
                    branches.iter().for_each(|branch| self.trace(beliefs, branch, depth, links));
                    continue;
                }
                Frame::Step(step, Progress::Achieving(course)) => {
                    self.trace_course(beliefs, (*step, course), locals.cloned().unwrap_or_default(), depth, links);
                    continue;
                }
                // It waits for its turn in a plan.
                Frame::Step(_, Progress::Errand { serial: None, .. }) if stack.agenda.is_some() => continue,
                Frame::Step(step, progress) => {
                    let Some(link) = self.of_step(beliefs, *step, progress, locals.cloned().unwrap_or_default()) else {
                        continue;
                    };
                    link
                }
            };
            let is_walking = matches!(topic, Topic::Deed { steering: Some(_), .. });
            links.push(Link { depth, topic, premises });
            depth += 1;
            if let Some(walk) = self.errands.walk.as_ref().filter(|_| is_walking) {
                self.trace(beliefs, &walk.at_gate, depth, links);
                let bid = self.errands.turns.as_ref().and_then(|turns| turns.bid.as_ref());
                links.extend(
                    bid.filter(|bid| bid.stand.phase == Phase::Waiting).map(|bid| of_wait(beliefs, bid, depth)),
                );
            }
        }
        stack.agenda.iter().for_each(|agenda| plans::trace_agenda(agenda, goals.clone(), depth, links));
    }

    fn of_step(
        &self,
        beliefs: &Beliefs,
        step: StepId,
        progress: &Progress,
        mut locals: Locals,
    ) -> Option<(Topic, Vec<Premise>)> {
        let mut claims = Claims::new();
        let topic = match (&beliefs.context.program.steps[step].op, progress) {
            (_, Progress::Chosen(holds, premises)) => return Some((Topic::Branch(step, *holds), premises.to_vec())),
            (_, Progress::Picked(_, premises)) => return Some((Topic::Branch(step, true), premises.to_vec())),
            (_, Progress::Remaining(_, premises) | Progress::Visited(_, premises)) => {
                return Some((Topic::Step(step), premises.to_vec()));
            }
            (Op::Until { condition, .. } | Op::Maintain { condition, .. }, _) => {
                beliefs.eval().witness(&condition.query, &mut locals, &mut claims);
                Topic::Step(step)
            }
            (Op::WaitUntil(condition), _) => {
                beliefs.eval().witness(&condition.query, &mut locals, &mut claims);
                Topic::Wait { step, until: None }
            }
            (Op::Wait(duration_s), &Progress::Sleeping(until)) => {
                beliefs.eval().term(duration_s, &mut locals, &mut claims);
                Topic::Wait { step, until: Some(until) }
            }
            (Op::Times { .. } | Op::Timed { .. }, _) | (Op::Try { .. }, Progress::Next(_)) => Topic::Step(step),
            (op, Progress::Errand { args, serial }) => {
                let walk = self.errands.walk.as_ref().filter(|walk| Some(walk.serial) == *serial);
                let (verb, terms) = sites::deed(op)?;
                let mut args = args.clone();
                args.resize(terms.len(), walk.and_then(Walk::destination).into());
                walk.into_iter().for_each(|walk| of_walk(beliefs, walk, &mut claims));
                let wanted = beliefs.context.program.teamwork.as_ref().map(|own| own.hands_wanted);
                let wanted =
                    wanted.map(|own| (own, beliefs.quality(self.me, own))).filter(|own| own.1.number() > Some(0.0));
                claims.extend(wanted.map(|(quality, value)| (Claim::Quality(self.me, quality, value), true)));
                let is_under_way = serial.is_some_and(|serial| !self.errands.is_displaced(serial));
                let (steering, is_searching) = (walk.map(|walk| walk.state), walk.is_some_and(Walk::is_searching));
                Topic::Deed { step, verb, args, is_under_way, steering, is_searching }
            }
            _ => return None,
        };
        Some((topic, beliefs.premises(claims).into()))
    }
}

fn of_wait(beliefs: &Beliefs, bid: &Bid, depth: usize) -> Link {
    let (policy, mut claims) = (beliefs.policy(beliefs.context.program, bid.stand.resource), Claims::new());
    let resource = beliefs.subject(bid.stand.resource);
    for query in policy.iter().flat_map(|own| &own.applies) {
        beliefs.eval().witness(query, &mut Locals::of(&[Value::Thing(resource)]), &mut claims);
    }
    let (behind, policy) = (bid.ahead.map(|own| own.actor), policy.map_or(Value::Nothing, |own| Value::Word(own.name)));
    Link {
        depth,
        topic: Topic::Turn {
            resource,
            since: bid.stand.order.since.min(beliefs.context.now),
            behind,
            user: bid.user(),
            policy,
        },
        premises: beliefs.premises(claims).into(),
    }
}

/// Where it takes its destination to be, and what it has found out that bears on its way.
fn of_walk(beliefs: &Beliefs, walk: &Walk, claims: &mut Claims) {
    let Context { ground, program, .. } = beliefs.context;
    if let Some(thing) = walk.destination() {
        let room =
            beliefs.position(thing).and_then(|at| ground.room_at(at)).filter(|_| thing.index() >= ground.thing_count());
        let known = Claim::Inward(Attitude::Knows, Args::from_slice(&[Value::Thing(thing)]));
        claims.push((room.map_or(known, |room| Claim::Inside(thing, room)), true));
    }
    let (bearing, core) = (charting::bearing_qualities(&program.ontology.core), &program.ontology.core);
    let chart = beliefs.chart(false);
    for own in beliefs.memory.beliefs() {
        let is_shunned = own.quality == core.smoke && chart.weights.iter().any(|weight| weight.0 == own.thing);
        if is_shunned || (bearing.contains(&own.quality) && chart.barred.contains(&own.thing)) {
            claims.push((Claim::Quality(own.thing, own.quality, beliefs.quality(own.thing, own.quality)), true));
        }
    }
}
