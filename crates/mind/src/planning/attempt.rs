//! A search that goes on from tick to tick. What is stored of it is its problem, the answers that it has had, and how
//! often it has run: to run it that often again restores it.

use std::sync::Arc;

use base::{Id, Tick};
use planner::{Formula, Goal, Job, Network, Problem, Status, Subtask, Term, Values, goap, htn};
use program::{Args, Manner, Op, Reason, Value, Verb};
use serde::{Deserialize, Serialize};

use super::outlook::{Outlook, meaning};
use super::playbook::{Glossary, Move, NOTHING, Playbook, Root, find};
use super::questions::{Adviser, Answers};
use super::request::{Deed, Request, Task, Want};
use super::watch::Watch;
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// Those of `planning.play`, for a scenario that does not use it.
const PACE: f32 = 2000.0;
const LIMIT: f32 = 500_000.0;
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub(super) watch: Watch,
    pub(super) fingerprint: u32,
    pub(super) problem: Arc<Problem>,
    pub(super) objects: Vec<Value>,
    pub(super) posed: Posed,
    pub(super) answers: Answers,
    pub(super) pace: u32,
    pub(super) runs: u32,
    #[serde(skip)]
    live: Live,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Posed {
    Tasks(Vec<(Job, Values)>, Option<Vec<(usize, usize)>>),
    Goal(planner::GoalId, Values),
}

enum Search {
    Htn(Box<htn::Search>),
    Goap(Box<goap::Search>),
}

/// A cache: a copy goes without.
#[derive(Default)]
struct Live(Option<Search>);

impl Clone for Live {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl std::fmt::Debug for Live {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Live")
    }
}

/// A plan as its planner gave it, and the means to read it.
pub struct Found {
    pub(super) playbook: Arc<Playbook>,
    pub(super) objects: Vec<Value>,
    pub(super) nodes: Vec<planner::Node>,
}

impl Found {
    pub(super) fn args(&self, args: &[planner::Value]) -> Args {
        args.iter().map(|&arg| meaning(&self.objects, arg)).collect()
    }

    /// `None` unless the node is an action or a walk of the scenario's.
    pub(super) fn deed(&self, node: &planner::Node) -> Option<Deed> {
        let planner::By::Action(action) = node.by else { return None };
        let (verb, count) = match self.playbook.glossary.moves[action.index()] {
            Move::Deed(verb, count) => (verb, count),
            Move::Travel => (Verb::Walk(Manner::To), 1),
            _ => return None,
        };
        Some(Deed { verb, args: self.args(&node.args[..count]), more: self.args(&node.args[count..]) })
    }

    pub fn deeds(&self) -> impl Iterator<Item = Deed> {
        self.nodes.iter().filter_map(|node| self.deed(node))
    }
}

impl Search {
    fn spent(&self) -> u64 {
        match self {
            Self::Htn(own) => own.spent(),
            Self::Goap(own) => own.spent(),
        }
    }

    /// GOAP's plan is a tree with no branches.
    fn run(&mut self, budget: u32, adviser: &mut Adviser) -> Status<Vec<planner::Node>> {
        let node = |deed: planner::Deed| planner::Node {
            parent: None,
            place: 0,
            by: planner::By::Action(deed.action),
            args: deed.args,
        };
        match self {
            Self::Htn(own) => own.run(budget.into(), adviser).map(|tree| tree.0),
            Self::Goap(own) => own.run(budget.into(), adviser).map(|plan| plan.deeds.into_iter().map(node).collect()),
        }
    }
}

/// The variables that an aim is given.
pub(super) fn given(glossary: &Glossary, aim: usize, locals: &program::Locals) -> Args {
    glossary.aims[aim].2.iter().map(|&var| locals.get(var)).collect()
}

impl Attempt {
    pub fn new(beliefs: &Beliefs, request: &Request) -> Self {
        let (playbook, staples) = (beliefs.playbook(&request.key), beliefs.context.staples);
        let (glossary, facts) = (&playbook.glossary, request.facts.iter().flat_map(|own| &own.1).copied());
        let mut mentioned: Vec<Value> = match &request.want {
            Want::Tasks(tasks, _) => tasks.iter().flat_map(|own| &own.1).copied().chain(facts).collect(),
            Want::Aim(aim, locals) => given(glossary, *aim, locals).into_iter().chain(facts).collect(),
        };
        mentioned.retain(|value| value.number().is_none());
        mentioned.sort_unstable();
        mentioned.dedup();
        let mut outlook = Outlook::new(beliefs, glossary, &mentioned);
        let values =
            |values: &[Value]| values.iter().map(|&own| outlook.find(own).unwrap_or(NOTHING)).collect::<Values>();
        let job = |task: &Task| match task {
            Task::Point(point) => find(&glossary.points, point).map(Job::Task),
            Task::Move(own) => find(&glossary.moves, own).map(Job::Action),
        };
        let posed = match &request.want {
            Want::Tasks(tasks, order) => Posed::Tasks(
                tasks.iter().filter_map(|(task, args)| Some((job(task)?, values(args)))).collect(),
                order.clone(),
            ),
            Want::Aim(aim, locals) => Posed::Goal(Id::new(*aim), values(&given(glossary, *aim, locals))),
        };
        let facts =
            request.facts.iter().filter_map(|(feature, args)| Some((find(&glossary.features, feature)?, values(args))));
        let mut facts: Vec<_> = facts.collect();
        facts.sort_unstable();
        facts.dedup();
        outlook.problem.atoms.extend(facts);
        Self {
            watch: Watch::new(request.key.clone(), mentioned, glossary, &outlook.problem),
            fingerprint: playbook.fingerprint,
            problem: Arc::new(outlook.problem),
            objects: outlook.objects,
            posed,
            answers: Answers::new(),
            pace: staples.thinking_pace.and_then(|own| beliefs.own(own)).unwrap_or(PACE).max(1.0) as u32,
            runs: 0,
            live: Live::default(),
        }
    }

    /// Whether it was stored by a release that translates the scenario otherwise.
    pub fn is_outdated(&self, beliefs: &Beliefs) -> bool {
        self.live.0.is_none() && self.fingerprint != beliefs.playbook(self.watch.key()).fingerprint
    }

    /// `None` if it is to go on in the next tick. Otherwise also what to watch, to know when that is out of date.
    pub fn run(&mut self, machine: &mut Machine) -> Option<(Result<Found, Reason>, Watch)> {
        let ended = (machine.tally.nodes < u64::from(self.pace)).then(|| self.search(machine)).flatten();
        if ended.is_none() {
            machine.has_come(Tick(machine.context.now.0 + 1));
        }
        ended
    }

    fn search(&mut self, machine: &mut Machine) -> Option<(Result<Found, Reason>, Watch)> {
        let beliefs = beliefs!(machine);
        let playbook = beliefs.playbook(self.watch.key());
        let replays = if self.live.0.is_some() { 0 } else { self.runs };
        let mut search = self.live.0.take().unwrap_or_else(|| self.begin(&beliefs, &playbook));
        let (questions, walker) = (&playbook.glossary.questions, Some(machine.stance.build));
        let mut adviser = Adviser {
            beliefs: &beliefs,
            questions,
            objects: &self.objects,
            answers: &mut self.answers,
            walker,
            chart: None,
        };
        (0..replays).for_each(|_| drop(search.run(self.pace, &mut adviser)));
        let (before, status) = (search.spent(), search.run(self.pace, &mut adviser));
        let limit = machine.context.staples.thinking_limit.and_then(|own| beliefs.own(own)).unwrap_or(LIMIT);
        self.runs += 1;
        // Even a search that finds nothing to do has had its problem made.
        machine.tally.nodes += search.spent() - before + self.objects.len() as u64;
        let found = match status {
            Status::Unfinished if (search.spent() as f32) < limit => {
                self.live.0 = Some(search);
                return None;
            }
            Status::Unfinished => Err(Reason::text(super::lacks::OUT_OF_BUDGET)),
            Status::Failed(failure) => Err(super::lacks::reason(&beliefs, &playbook, &self.objects, &failure)),
            Status::Found(nodes) => Ok(nodes),
        };
        let watch = self.watch.clone().heeding(&playbook.glossary, &self.objects, &self.answers);
        Some((found.map(|nodes| Found { playbook, objects: std::mem::take(&mut self.objects), nodes }), watch))
    }

    /// All at once, for a benchmark.
    pub(super) fn finish(mut self, beliefs: &Beliefs, walker: nav::Build) -> Option<Found> {
        let playbook = beliefs.playbook(self.watch.key());
        let mut search = self.begin(beliefs, &playbook);
        let (questions, objects, answers) = (&playbook.glossary.questions, &self.objects, &mut self.answers);
        let mut adviser = Adviser { beliefs, questions, objects, answers, walker: Some(walker), chart: None };
        let Status::Found(nodes) = search.run(u32::MAX, &mut adviser) else { return None };
        Some(Found { playbook, objects: self.objects, nodes })
    }

    fn begin(&self, beliefs: &Beliefs, playbook: &Playbook) -> Search {
        let (domain, problem) = (&playbook.domain, self.problem.clone());
        match &self.posed {
            Posed::Goal(goal, args) => {
                let mut options = goap::Options { most_bytes: MOST_BYTES, ..goap::Options::default() };
                if let Root::Quest(step) = self.watch.key().root
                    && let Op::Achieve(quest) = &beliefs.context.program.steps[step].op
                {
                    (options.is_optimal, options.is_backward) = (quest.is_optimal, quest.is_backward);
                }
                let library = playbook.library.goap().clone();
                Search::Goap(Box::new(goap::Search::new(library, problem, &domain.goals[*goal], args, options)))
            }
            Posed::Tasks(tasks, order) => {
                let mut variables = Vec::new();
                let subtask = |(job, values): &(Job, Values)| {
                    let mut args: Vec<Term> = values.iter().copied().map(Term::Value).collect();
                    if let &Job::Action(action) = job {
                        let (action, first) = (&domain.actions[action], variables.len());
                        variables.extend(&action.variables[args.len()..action.arity]);
                        args.extend((first..variables.len()).map(Term::Var));
                    }
                    Subtask { job: *job, args }
                };
                let (subtasks, order) = (tasks.iter().map(subtask).collect(), order.clone());
                let network =
                    Network { arity: variables.len(), variables, precondition: Formula::TRUE, subtasks, order };
                let options = htn::Options { most_bytes: MOST_BYTES, keeps_preference: true };
                let library = playbook.library.clone();
                Search::Htn(Box::new(htn::Search::new(library, problem, &network, &Goal::none(), options)))
            }
        }
    }
}
