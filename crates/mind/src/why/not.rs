//! Why an actor is not doing a thing: what became of it, or the condition that stands between it and doing so.

use base::{Thing, Tick};
use program::{
    Args, Call, Claims, Experience, GoalId, Locals, MethodId, ModelId, Origin, Premise, Query, Reason, StepId, Value,
    Verb,
};

use super::sites::{self, Guard, Owner, Site};
use crate::beliefs::Beliefs;
use crate::stack::{Frame, Occasion, Progress, Stack};
use crate::{Context, Grip, Mind, Stance};

/// The most goals that one question leads on to.
const MOST_QUESTIONS: usize = 200;

pub struct Excuse {
    pub obstacle: Obstacle,
    pub premises: Vec<Premise>,
    /// The methods that lead from what was asked about to what the obstacle stands in the way of.
    pub trail: Vec<MethodId>,
    /// Its method or reaction is under way.
    is_live: bool,
}

pub enum Obstacle {
    /// No step that the actor could take does it.
    Unasked,
    /// Only this model does it.
    OtherModel(ModelId, Option<Grip>),
    Unmet(Origin),
    /// It went the other way at this `if`, when it last came to it.
    Branched(Origin, Tick),
    /// It was busy with another reaction until the trigger of this one was over.
    Missed(Origin, Tick),
    /// It goes about the goal by this method instead.
    OtherMethod(MethodId),
    /// The thing was not among those of this `for each` when that began, or its turn is over.
    Unlisted(StepId, Thing),
    /// `is_certain` that it has not known the thing and forgotten it since.
    Unknown {
        thing: Thing,
        is_certain: bool,
    },
    Past {
        experience: Experience,
        args: Args,
        at: Tick,
        reason: Option<Reason>,
    },
    /// Nothing rules it out, and the actor is at another step.
    NotYet,
    UnderWay {
        is_paused: bool,
    },
}

impl Excuse {
    fn new(obstacle: Obstacle) -> Self {
        Self { obstacle, premises: Vec::new(), trail: Vec::new(), is_live: false }
    }

    /// Of the ways in which it might have come to do a thing, the nearest to doing so is the one to tell of.
    pub fn nearness(&self) -> (u8, bool, usize) {
        let class = match self.obstacle {
            Obstacle::Unasked => 0,
            Obstacle::OtherModel(..) => 1,
            Obstacle::OtherMethod(_) => 2,
            Obstacle::Unmet(_)
            | Obstacle::Branched(..)
            | Obstacle::Missed(..)
            | Obstacle::Unlisted(..)
            | Obstacle::Unknown { .. }
            | Obstacle::Past { .. } => 3,
            Obstacle::NotYet | Obstacle::UnderWay { .. } => 4,
        };
        (class, self.is_live, self.trail.len())
    }
}

/// An argument with no value fits any.
fn fits(wanted: &[Value], args: &[Value]) -> bool {
    wanted.len() == args.len() && wanted.iter().zip(args).all(|(wanted, own)| wanted.is_nothing() || wanted == own)
}

struct Inquiry<'a> {
    mind: &'a Mind,
    beliefs: Beliefs<'a>,
    /// The goals that have led to the one in question.
    open: Vec<GoalId>,
    questions: usize,
}

impl Mind {
    pub fn why_not(&self, context: &Context, stance: Stance, verb: Verb, args: &[Value]) -> Excuse {
        Inquiry { mind: self, beliefs: self.beliefs(context, stance), open: Vec::new(), questions: 0 }.ask(verb, args)
    }
}

impl Inquiry<'_> {
    fn ask(&mut self, verb: Verb, args: &[Value]) -> Excuse {
        self.questions += 1;
        let is_foreseen =
            || self.mind.stacks().any(|stack| stack.foresees(&|own, named| own == verb && fits(args, named)));
        let foreseen = || is_foreseen().then(|| Excuse { is_live: true, ..Excuse::new(Obstacle::NotYet) });
        if let Some(excuse) = self.under_way(verb, args).or_else(foreseen).or_else(|| self.past(verb, args)) {
            return excuse;
        }
        if let Some(thing) = args.iter().filter_map(|arg| arg.thing()).find(|&thing| !self.beliefs.knows(thing)) {
            let forgotten =
                self.recall(|experience, own| experience == Experience::Forgot && own == [Value::Thing(thing)]);
            if let Some(excuse) = forgotten {
                return excuse;
            }
            return Excuse::new(Obstacle::Unknown {
                thing,
                is_certain: !self.beliefs.memory.may_have_forgotten(thing),
            });
        }
        let program = self.beliefs.context.program;
        let roles = self.mind.profile.repertoire(program);
        let mut sites = sites::find(program, verb, args);
        sites.retain(|site| site.model.is_none_or(|model| roles.contains(&program.models[model].role)));
        sites.retain(|site| match site.owner {
            Owner::Method(id)
                if let goal = program.methods[id].goal
                    && program.goals[goal].ordered.is_some() =>
            {
                self.mind
                    .intentions
                    .planned
                    .any(&mut |frame| matches!(frame, Frame::Goal(own) if own.call.goal == goal))
            }
            _ => true,
        });
        let excuses = sites.iter().rev().map(|site| self.at_site(site));
        excuses.max_by_key(Excuse::nearness).unwrap_or(Excuse::new(Obstacle::Unasked))
    }

    fn under_way(&self, verb: Verb, args: &[Value]) -> Option<Excuse> {
        let (mind, program) = (self.mind, self.beliefs.context.program);
        let mut is_it = |frame: &Frame| match frame {
            Frame::Goal(own) => verb == Verb::Goal(own.call.goal) && fits(args, &own.call.args),
            Frame::Step(step, Progress::Errand { args: own, .. }) => {
                sites::deed(&program.steps[*step].op).is_some_and(|(named, terms)| {
                    let mut own = own.clone();
                    own.resize(terms.len(), mind.errands.walk.as_ref().and_then(|walk| walk.destination()).into());
                    named == verb && fits(args, &own)
                })
            }
            Frame::Step(..) => false,
        };
        let stack = mind.stacks().find(|stack| stack.any(&mut is_it))?;
        let is_paused = std::ptr::eq(stack, &mind.intentions.planned) && !mind.intentions.reaction.is_empty()
            && !stack.any(&mut |frame| matches!(frame, Frame::Step(_, Progress::Errand { serial: Some(own), .. }) if !mind.errands.is_displaced(*own)));
        Some(Excuse::new(Obstacle::UnderWay { is_paused }))
    }

    fn past(&self, verb: Verb, args: &[Value]) -> Option<Excuse> {
        let is_of_it = |experience| match (experience, verb) {
            (Experience::Managed(own) | Experience::Failed(own), _) => own == verb,
            (Experience::Dropped(own), Verb::Goal(goal)) => own == goal,
            _ => false,
        };
        self.recall(|experience, own| is_of_it(experience) && fits(args, own))
    }

    fn recall(&self, is_wanted: impl Fn(Experience, &[Value]) -> bool) -> Option<Excuse> {
        let episodes = self.beliefs.memory.episodes.all().iter().filter(|own| is_wanted(own.experience, &own.args));
        let last = episodes.max_by_key(|own| own.at)?;
        let (reason, premises) = last.grounds.as_ref().map(|own| (own.reason.clone(), own.premises.to_vec())).unzip();
        let obstacle = Obstacle::Past { experience: last.experience, args: last.args.clone(), at: last.at, reason };
        Some(Excuse { premises: premises.unwrap_or_default(), ..Excuse::new(obstacle) })
    }

    /// The goal of `method`, if it is under way with these arguments, and the method that it is pursued by.
    fn pursuit(&self, method: MethodId, args: &[Value]) -> Option<(Call, MethodId)> {
        let (goal, mut found) = (self.beliefs.context.program.methods[method].goal, None);
        self.mind.stacks().any(|stack: &Stack| {
            stack.any(&mut |frame| {
                if let Frame::Goal(own) = frame
                    && own.call.goal == goal
                    && fits(args, &own.call.args)
                {
                    found = own.tried.last().map(|&method| (own.call.clone(), method));
                }
                found.is_some()
            })
        });
        found
    }

    fn at_site(&mut self, site: &Site) -> Excuse {
        let (program, intentions) = (self.beliefs.context.program, &self.mind.intentions);
        let mut locals = Locals::default();
        site.bound.iter().for_each(|&(var, value)| locals.set(var, value));
        let slots = |method| {
            (0..program.goals[program.methods[method].goal].phrase.slots.len())
                .map(|var| locals.get(var))
                .collect::<Args>()
        };
        let (method, args) =
            if let Owner::Method(method) = site.owner { (Some(method), slots(method)) } else { (None, Args::new()) };
        let pursuit = method.and_then(|method| self.pursuit(method, &args));
        let is_live = match site.owner {
            Owner::Method(method) => pursuit.as_ref().is_some_and(|own| own.1 == method),
            Owner::Reaction(id) => {
                let cause = intentions.cause_of_reaction.as_ref().filter(|_| !intentions.reaction.is_empty());
                cause.is_some_and(|cause| matches!(cause.occasion, Occasion::Reaction(own) if own == id))
            }
        };
        pursuit.iter().flat_map(|own| own.0.args.iter().enumerate()).for_each(|(var, &value)| locals.set(var, value));
        let is_a = |value, kind| self.beliefs.eval().is_a(value, kind);
        if !site.guards.iter().all(|guard| sites::can_fit(&guard.query, &locals, &is_a)) {
            return Excuse::new(Obstacle::Unasked);
        }
        if let Some(model) = site.model.filter(|model| !is_live && !self.mind.profile.models.contains(model)) {
            let premises = self.beliefs.premises(self.mind.profile.justify(&self.beliefs, model)).into();
            let grip = self.mind.profile.grip(&self.beliefs, program.models[model].role);
            return Excuse { premises, ..Excuse::new(Obstacle::OtherModel(model, grip)) };
        }
        // A library has many goals that nobody here is asked for, and what would stop those is beside the point.
        let of_library = method.filter(|&own| pursuit.is_none() && program.methods[own].origin.is_library);
        if let Some(excuse) = of_library
            .map(|own| self.ask_for_goal_of(own, &args))
            .filter(|own| matches!(own.obstacle, Obstacle::Unasked))
        {
            return Excuse { trail: Vec::new(), ..excuse };
        }
        let passed_over = || site.guards.iter().find_map(|guard| self.passed_over(guard, &locals));
        if let Some(excuse) =
            self.bygone(site).or_else(|| self.unmet(&site.guards, &locals, is_live)).or_else(passed_over)
        {
            return Excuse { is_live, ..excuse };
        }
        match (method, pursuit) {
            (Some(_), Some((_, other))) if !is_live => Excuse::new(Obstacle::OtherMethod(other)),
            (Some(method), None) => self.ask_for_goal_of(method, &args),
            _ => Excuse { is_live, ..Excuse::new(Obstacle::NotYet) },
        }
    }

    fn ask_for_goal_of(&mut self, method: MethodId, args: &[Value]) -> Excuse {
        let goal = self.beliefs.context.program.methods[method].goal;
        if self.open.contains(&goal) || self.questions > MOST_QUESTIONS {
            return Excuse::new(Obstacle::Unasked);
        }
        self.open.push(goal);
        let mut excuse = self.ask(Verb::Goal(goal), args);
        self.open.pop();
        excuse.trail.insert(0, method);
        excuse
    }

    /// What kept it from the site when it last came near.
    fn bygone(&self, site: &Site) -> Option<Excuse> {
        let episodes = self.beliefs.memory.episodes.all();
        if let Owner::Reaction(id) = site.owner
            && let Some(at) = self.beliefs.memory.episodes.last(Experience::Missed(id), &[])
        {
            return Some(Excuse::new(Obstacle::Missed(site.guards[0].origin.clone(), at)));
        }
        site.guards.iter().find_map(|guard| {
            let (step, wanted) = guard.of_branch?;
            let is_alike = |args: &Args| {
                site.bound.iter().all(|&(var, value)| args.get(var).is_none_or(|own| own.is_nothing() || *own == value))
            };
            let of_it = episodes.iter().filter(|own| {
                matches!(own.experience, Experience::Branched(own, _) if own == step) && is_alike(&own.args)
            });
            let last =
                of_it.max_by_key(|own| own.at).filter(|own| own.experience != Experience::Branched(step, wanted))?;
            let premises = last.grounds.iter().flat_map(|own| own.premises.to_vec()).collect();
            Some(Excuse { premises, ..Excuse::new(Obstacle::Branched(guard.origin.clone(), last.at)) })
        })
    }

    /// The first of `guards` that cannot hold together with those before it.
    fn unmet(&self, guards: &[Guard], locals: &Locals, is_live: bool) -> Option<Excuse> {
        let mut so_far = Vec::new();
        for (index, guard) in guards.iter().enumerate() {
            so_far.push(guard.query.narrowed(locals));
            let mut claims = Claims::new();
            if self.beliefs.eval().witness(&Query::All(so_far.clone()), &mut locals.clone(), &mut claims) {
                continue;
            } else if (index == 0 && is_live) || claims.is_empty() {
                // It held when it mattered, or is about names that have no value as yet.
                so_far.pop();
                continue;
            }
            return Some(Excuse {
                premises: self.beliefs.premises(claims).into(),
                ..Excuse::new(Obstacle::Unmet(guard.origin.clone()))
            });
        }
        None
    }

    /// Whether a `for each` has overlooked the thing asked about, or is under way and will not come to it.
    fn passed_over(&self, guard: &Guard, locals: &Locals) -> Option<Excuse> {
        let (step, thing) = guard.of_loop.and_then(|(step, var)| Some((step, locals.get(var).thing()?)))?;
        let is_listed = |wanted: bool| {
            let mut test = |frame: &Frame| matches!(frame, Frame::Step(own, Progress::Remaining(left, _)) if *own == step && left.contains(&thing) == wanted);
            self.mind.stacks().any(|stack| stack.any(&mut test))
        };
        let overlooked =
            self.recall(|experience, args| experience == Experience::Overlooked && args == [Value::Thing(thing)]);
        let is_unlisted = is_listed(false) && !self.mind.stacks().any(|stack| stack.concerns(thing));
        overlooked.filter(|_| !is_listed(true)).or(is_unlisted.then(|| Excuse::new(Obstacle::Unlisted(step, thing))))
    }
}
