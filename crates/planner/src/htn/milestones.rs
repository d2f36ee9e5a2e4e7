//! What a state goal says about the search: by which of the root's subtasks each of its literals has to hold for good,
//! and the landmarks, which are atoms that every plan makes true on the way.

use std::collections::BTreeMap;

use base::Id;

use super::compile::Sources;
use super::compile::terms::{Renaming, free, parts};
use super::facts::Facts;
use super::hash::Memo;
use super::inference::atom;
use crate::{Action, Change, Formula, Goal, Network, PredicateId, Problem, Term, Value};

const MOST_LANDMARKS: usize = 4096;

/// Which of the root's subtasks is taken to be the last that can bring a literal about.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outlook {
    #[default]
    Sure,
    /// The last of those that name the most of its objects. A search that counts on this may miss a plan.
    Likely,
}

#[derive(Clone, Copy, Default)]
pub struct Milestone {
    /// Whether the goal wants it to hold, and the first of the root's subtasks from which on none can make it so.
    wanted: Option<(bool, [u32; 2])>,
    pub landmark: Option<u32>,
    holds_at_first: bool,
}

impl Milestone {
    /// How many more of the goal's literals hold after it is added, or removed.
    pub fn gain(self, is_added: bool) -> i32 {
        self.wanted.map_or(0, |(holds, _)| if holds == is_added { 1 } else { -1 })
    }
}

#[derive(Default)]
pub struct Milestones {
    /// By the hash of the atom.
    all: Memo<Milestone>,
    /// By outlook, and by the subtask from which on they have to hold.
    due: [BTreeMap<u32, Vec<Formula>>; 2],
    pub met_at_first: u32,
    landmarks: u32,
    /// What is left to do: the atoms of the problem, the literals of the goal, and the atoms to chain back from.
    noted: usize,
    literals: Vec<Formula>,
    open: Vec<Formula>,
}

impl Milestones {
    pub fn new(goal: &Goal) -> Self {
        let is_ground = |part: &&Formula| atom(part).is_some() && free(part).is_empty();
        Self { literals: parts(&goal.formula).into_iter().filter(is_ground).cloned().collect(), ..Self::default() }
    }

    /// Does a little more, and returns a measure of the work. `None` once it is ready.
    pub fn advance(&mut self, sources: Sources, problem: &Problem, root: &Network) -> Option<usize> {
        if let Some((predicate, args)) = problem.atoms.get(self.noted).filter(|_| !self.literals.is_empty()) {
            if !sources.inference.is_constant(*predicate) {
                self.entry(*predicate, args.iter().copied()).holds_at_first = true;
            }
            self.noted += 1;
            return Some(6);
        }
        if let Some(literal) = self.literals.pop() {
            let aims = (1..)
                .zip(&root.subtasks)
                .filter_map(|(after, own)| Some((sources.inference.aim(own, &literal, &root.variables)?, after)));
            let (sure, likely) = aims.fold((0, (0, 0)), |(_, best), own| (own.1, best.max(own)));
            let (deadlines, (predicate, terms, holds)) = ([sure, likely.1], atom(&literal)?);
            let own = self.entry(predicate, terms.iter().map(|term| term.value(&[])));
            let (is_new, is_met) = (own.wanted.replace((holds, deadlines)).is_none(), own.holds_at_first == holds);
            self.met_at_first += u32::from(is_new && is_met);
            self.open.extend((holds && !is_met).then(|| literal.clone()));
            self.due
                .iter_mut()
                .zip(deadlines)
                .for_each(|(due, deadline)| due.entry(deadline).or_default().push(literal.clone()));
            return Some(16 + 8 * root.subtasks.len());
        }
        let wanted = self.open.pop().filter(|_| (self.landmarks as usize) < MOST_LANDMARKS)?;
        let ways = sources.domain.actions.rows().iter().flat_map(|action| needs_to_add(action, &wanted));
        let common = ways.reduce(|all, own| all.into_iter().filter(|part| own.contains(part)).collect());
        for part in common.into_iter().flatten() {
            let (Formula::Atom(predicate, terms), id) = (&part, self.landmarks) else { continue };
            let own = self.entry(*predicate, terms.iter().map(|term| term.value(&[])));
            if !own.holds_at_first && own.landmark.is_none() && !sources.inference.is_constant(*predicate) {
                own.landmark = Some(id);
                self.landmarks += 1;
                self.open.push(part);
            }
        }
        Some(64 + 4 * sources.domain.actions.len())
    }

    fn entry(&mut self, predicate: PredicateId, args: impl Iterator<Item = Value>) -> &mut Milestone {
        self.all.entry(Facts::hash_of_atom(predicate.index() as u32, args), Milestone::default()).0
    }

    pub fn landmark_count(&self) -> usize {
        self.landmarks as usize
    }

    #[inline]
    pub fn of(&self, fact: u64) -> Option<Milestone> {
        self.all.get(fact)
    }

    /// Whether the changes since a mark have undone a part of the goal that nothing still to come can restore.
    #[inline]
    pub fn is_spoilt(&self, facts: &Facts, mark: u32, stage: u32, outlook: Outlook) -> bool {
        let spoils = |(fact, is_added): (u32, bool)| {
            let wanted = self.of(facts.hash_of(fact)).and_then(|own| own.wanted);
            wanted.is_some_and(|(holds, deadlines)| holds != is_added && deadlines[outlook as usize] <= stage)
                && facts.has_flipped(fact, mark)
        };
        !self.due[0].is_empty() && facts.changes(mark).any(spoils)
    }

    /// Whether a part of the goal that falls due with this subtask of the root is unmet.
    pub fn is_late(&self, facts: &mut Facts, stage: u32, outlook: Outlook) -> bool {
        self.due[outlook as usize].get(&stage).into_iter().flatten().filter_map(atom).any(
            |(predicate, terms, holds)| {
                facts.effort += 1;
                facts.find(predicate.index() as u32, terms.iter().map(|term| term.value(&[]))).is_some() != holds
            },
        )
    }

    pub fn bytes(&self) -> usize {
        self.all.bytes()
    }
}

/// For each of the action's effects that may add the atom, the ground parts of its precondition when it does.
fn needs_to_add<'a>(action: &'a Action, wanted: &'a Formula) -> impl Iterator<Item = Vec<Formula>> + 'a {
    action.effects.iter().filter_map(move |effect| {
        let (Change::Add(own, terms), Formula::Atom(predicate, values)) = (&effect.change, wanted) else { return None };
        let mut bindings: Vec<Term> =
            (own == predicate).then(|| (0..action.variables.len()).map(Term::Var).collect())?;
        for (&term, &value) in terms.iter().zip(values) {
            match Renaming(&bindings).term(term) {
                Term::Var(var) => bindings[var] = value,
                known if known != value => return None,
                _ => {}
            }
        }
        let atoms = parts(&action.precondition).into_iter().filter(|part| matches!(part, Formula::Atom(..)));
        Some(atoms.map(|part| Renaming(&bindings).formula(part)).filter(|part| free(part).is_empty()).collect())
    })
}
