//! What each task may change, and what must hold before it whichever way it is done.

use std::collections::{BTreeSet, VecDeque};

use base::{Id, Table};
use smallvec::SmallVec;

use super::census::Census;
use super::compile::terms::{Renaming, free, parts};
use crate::{
    Action, ActionId, Change, Domain, Formula, Job, Method, MethodId, Network, PredicateId, Subtask, TaskId, Term,
    TypeId, Value,
};

/// More would cost more to check than they are likely to save.
const MOST_NEEDS: usize = 24;

/// An argument of an atom that a job may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Parameter(usize),
    Value(Value),
    Any(Option<TypeId>),
}

/// The atoms that fit it may be added, or else deleted.
pub type Pattern = (PredicateId, bool, SmallVec<[Spot; 4]>);

#[derive(Clone, Debug, Default)]
struct Summary {
    changes: BTreeSet<Pattern>,
    /// Literals over its parameters. `None` until some way of doing it is known.
    needs: Option<Vec<Formula>>,
}

#[derive(Clone, Debug)]
pub struct Inference {
    pub census: Census,
    pub methods: Table<TaskId, Vec<MethodId>>,
    /// Some method has keys or is committed, so it matters who binds a variable.
    pub is_choosy: bool,
    pub has_partial_order: bool,
    is_changed: Table<PredicateId, bool>,
    actions: Table<ActionId, Summary>,
    tasks: Table<TaskId, Summary>,
    achieving: Summary,
    /// For each task, a bit for each that can come up under it.
    below: Table<TaskId, Vec<u64>>,
    callers: Table<TaskId, Vec<TaskId>>,
    /// The tasks whose summaries may be out of date. Needs are begun when the changes are settled.
    stale: [(VecDeque<TaskId>, Vec<bool>); 2],
}

impl Inference {
    /// It is of no use until [`refine`](Self::refine) has finished.
    pub fn new(domain: &Domain, census: Census) -> Self {
        let count = domain.tasks.len();
        let mut methods: Table<TaskId, Vec<MethodId>> = (0..count).map(|_| Vec::new()).collect();
        let mut callers: Table<TaskId, Vec<TaskId>> = (0..count).map(|_| Vec::new()).collect();
        for (id, method) in domain.methods.iter() {
            methods[method.task].push(id);
            called(method).for_each(|task| callers[task].push(method.task));
        }
        let actions: Table<ActionId, Summary> = domain.actions.rows().iter().map(summarise).collect();
        let mut is_changed: Table<PredicateId, bool> = domain.predicates.rows().iter().map(|_| false).collect();
        let mut achieving = Summary { needs: Some(Vec::new()), ..Summary::default() };
        for (id, action) in domain.actions.iter() {
            for (predicate, adds, spots) in &actions[id].changes {
                is_changed[*predicate] = true;
                let widen =
                    |&spot| if let Spot::Parameter(var) = spot { Spot::Any(action.variables[var]) } else { spot };
                achieving
                    .changes
                    .extend(action.is_free.then(|| (*predicate, *adds, spots.iter().map(widen).collect())));
            }
        }
        let all = domain.methods.rows();
        Self {
            census,
            methods,
            is_choosy: all.iter().any(|method| method.is_committed || !method.keys.is_empty()),
            has_partial_order: all.iter().any(|method| is_partly_ordered(&method.network)),
            is_changed,
            actions,
            tasks: (0..count).map(|_| Summary::default()).collect(),
            achieving,
            below: (0..count).map(|_| vec![0; count / 64 + 1]).collect(),
            callers,
            stale: [(); 2].map(|()| ((0..count).rev().map(TaskId::new).collect(), vec![true; count])),
        }
    }

    /// Brings one task up to date, and returns a measure of the work. `None` once all are.
    pub fn refine(&mut self, domain: &Domain) -> Option<usize> {
        let phase = self.stale.iter().position(|own| !own.0.is_empty())?;
        let task = self.stale[phase].0.pop_front()?;
        self.stale[phase].1[task.index()] = false;
        if if phase == 0 { self.widen_changes(domain, task) } else { self.narrow_needs(domain, task) } {
            let (queue, is_queued) = &mut self.stale[phase];
            queue.extend(self.callers[task].iter().filter(|own| !std::mem::replace(&mut is_queued[own.index()], true)));
        }
        Some(self.methods[task].len() * (4 + self.tasks[task].changes.len()))
    }

    fn widen_changes(&mut self, domain: &Domain, task: TaskId) -> bool {
        let (mut found, mut below) = (Vec::new(), self.below[task].clone());
        for method in self.methods[task].iter().map(|&id| &domain.methods[id]) {
            for subtask in &method.network.subtasks {
                let lift = |&spot: &Spot| match spot {
                    Spot::Parameter(place) => match subtask.args[place] {
                        Term::Value(value) => Spot::Value(value),
                        term @ Term::Var(var) => (method.args.iter().position(|&own| own == term))
                            .map_or(Spot::Any(method.network.variables[var]), Spot::Parameter),
                    },
                    _ => spot,
                };
                found.extend(
                    self.changes(subtask.job).iter().map(|own| (own.0, own.1, own.2.iter().map(lift).collect())),
                );
            }
            for callee in called(method) {
                below[callee.index() / 64] |= 1 << (callee.index() % 64);
                below.iter_mut().zip(&self.below[callee]).for_each(|(own, theirs)| *own |= theirs);
            }
        }
        let changes = &mut self.tasks[task].changes;
        let before = changes.len();
        for mut pattern in found {
            let pattern: &mut Pattern = &mut pattern;
            // Tasks that pass their arguments round in every order would have a vast number.
            if changes.len() > 512 && !changes.contains(pattern) {
                pattern.2.fill(Spot::Any(None));
            }
            changes.insert(pattern.clone());
        }
        (changes.len() > before) | (std::mem::replace(&mut self.below[task], below) != self.below[task])
    }

    fn narrow_needs(&mut self, domain: &Domain, task: TaskId) -> bool {
        let each = self.methods[task].iter().filter_map(|&id| self.needs_of(&domain.methods[id]));
        let common = self.tasks[task].needs.clone().into_iter().chain(each).reduce(|mut all, own| {
            all.retain(|literal| own.contains(literal));
            all
        });
        let common = common.map(|all| all.into_iter().take(MOST_NEEDS).collect());
        std::mem::replace(&mut self.tasks[task].needs, common) != self.tasks[task].needs
    }

    fn needs_of(&self, method: &Method) -> Option<Vec<Formula>> {
        let network = &method.network;
        let mut all: Vec<Formula> = literals(&network.precondition, &network.variables[..network.arity]);
        for (place, subtask) in network.subtasks.iter().enumerate() {
            self.summary(subtask.job).needs.as_ref()?;
            let earlier = &network.subtasks[..place];
            let passes = |need: &Formula| !earlier.iter().any(|own| self.may_bring(own, need, &network.variables));
            all.extend(self.needs(subtask).filter(passes));
        }
        let place = |var| method.args.iter().position(|&own| own == Term::Var(var));
        let outward: Vec<Term> = (0..network.variables.len()).map(|var| Term::Var(place(var).unwrap_or(0))).collect();
        let mut needs = Vec::new();
        for literal in all.iter().filter(|literal| free(literal).iter().all(|&var| place(var).is_some())) {
            let literal = Renaming(&outward).formula(literal);
            needs.extend((!needs.contains(&literal)).then_some(literal));
        }
        Some(needs)
    }

    fn summary(&self, job: Job) -> &Summary {
        match job {
            Job::Action(action) => &self.actions[action],
            Job::Task(task) => &self.tasks[task],
            Job::Achieve(_) => &self.achieving,
        }
    }

    pub fn changes(&self, job: Job) -> &BTreeSet<Pattern> {
        &self.summary(job).changes
    }

    /// The literals that hold just before it in every plan, if nothing else is done meanwhile.
    pub fn needs<'a>(&'a self, subtask: &'a Subtask) -> impl Iterator<Item = Formula> + 'a {
        self.summary(subtask.job).needs.iter().flatten().map(|need| Renaming(&subtask.args).formula(need))
    }

    /// Whether the literal may come to hold by doing the subtask. Both are over variables of these types.
    pub fn may_bring(&self, subtask: &Subtask, literal: &Formula, types: &[Option<TypeId>]) -> bool {
        self.aim(subtask, literal, types).is_some()
    }

    /// If it may, how many of the literal's objects it names itself.
    pub fn aim(&self, subtask: &Subtask, literal: &Formula, types: &[Option<TypeId>]) -> Option<usize> {
        let (predicate, terms, holds) = atom(literal)?;
        let spot = |term| match term {
            Term::Value(value) => Spot::Value(value),
            Term::Var(var) => Spot::Any(types[var]),
        };
        let meet = |(&own, &term): (&Spot, &Term)| match (
            if let Spot::Parameter(place) = own { spot(subtask.args[place]) } else { own },
            spot(term),
        ) {
            (Spot::Value(a), Spot::Value(b)) => (a == b).then_some(1),
            (Spot::Value(value), Spot::Any(of)) | (Spot::Any(of), Spot::Value(value)) => {
                self.census.may_be(value, of).then_some(0)
            }
            (Spot::Any(a), Spot::Any(b)) => self.census.may_overlap(a, b).then_some(0),
            _ => Some(0),
        };
        let from = self.changes(subtask.job).range((predicate, holds, SmallVec::new())..);
        let alike = from.take_while(|own| (own.0, own.1) == (predicate, holds));
        alike.filter_map(|own| own.2.iter().zip(terms).map(meet).sum()).max()
    }

    /// Whether it is a literal that is the same in every state.
    pub fn is_rigid(&self, formula: &Formula) -> bool {
        is_literal(formula) && atom(formula).is_none_or(|own| !self.is_changed[own.0])
    }

    pub fn is_constant(&self, predicate: PredicateId) -> bool {
        !self.is_changed[predicate]
    }

    pub fn leads_to(&self, task: TaskId, other: TaskId) -> bool {
        self.below[task][other.index() / 64] >> (other.index() % 64) & 1 == 1
    }
}

pub fn is_partly_ordered(network: &Network) -> bool {
    let is_next = |own: &&(usize, usize)| own.0 + 1 == own.1;
    let links = |order: &Vec<(usize, usize)>| order.iter().filter(is_next).collect::<BTreeSet<_>>().len();
    network.order.as_ref().is_some_and(|order| links(order) + 1 < network.subtasks.len())
}

fn called(method: &Method) -> impl Iterator<Item = TaskId> {
    method.network.subtasks.iter().filter_map(|own| if let Job::Task(task) = own.job { Some(task) } else { None })
}

fn summarise(action: &Action) -> Summary {
    let spot = |term: &Term| match *term {
        Term::Var(var) if var < action.arity => Spot::Parameter(var),
        Term::Var(var) => Spot::Any(action.variables[var]),
        Term::Value(value) => Spot::Value(value),
    };
    let changes = action.effects.iter().filter_map(|effect| match &effect.change {
        Change::Add(predicate, terms) => Some((*predicate, true, terms.iter().map(spot).collect())),
        Change::Delete(predicate, terms) => Some((*predicate, false, terms.iter().map(spot).collect())),
        _ => None,
    });
    Summary {
        changes: changes.collect(),
        needs: Some(literals(&action.precondition, &action.variables[..action.arity])),
    }
}

/// Those of a precondition, and those that the types of the parameters amount to.
fn literals(precondition: &Formula, types: &[Option<TypeId>]) -> Vec<Formula> {
    let types = types.iter().enumerate().filter_map(|(var, of)| Some(Formula::Is(Term::Var(var), (*of)?)));
    parts(precondition).into_iter().filter(|part| is_literal(part)).cloned().chain(types).collect()
}

fn is_literal(formula: &Formula) -> bool {
    let inner = if let Formula::Not(inner) = formula { inner } else { formula };
    matches!(inner, Formula::Atom(..) | Formula::Equal(..) | Formula::Is(..))
}

/// The atom of a literal, and whether it is to hold.
pub fn atom(literal: &Formula) -> Option<(PredicateId, &[Term], bool)> {
    match literal {
        Formula::Atom(predicate, terms) => Some((*predicate, terms, true)),
        Formula::Not(inner) => atom(inner).map(|(predicate, terms, holds)| (predicate, terms, !holds)),
        _ => None,
    }
}
