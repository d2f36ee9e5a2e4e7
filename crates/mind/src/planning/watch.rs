//! Tells whether the beliefs that a search rested on have changed, and whether a plan would still work.

use base::Id;
use planner::{FunctionId, PredicateId, Problem, State, Values};
use program::{Args, Locals, Reads, Value, Verb};
use serde::{Deserialize, Serialize};

use super::outlook::{Outlook, meaning};
use super::playbook::{Feature, Glossary, Key, Move, Playbook, Root, YOU, find};
use super::questions::{Adviser, Answers};
use super::request::Deed;
use crate::beliefs::Beliefs;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watch {
    pub(super) key: Key,
    mentioned: Vec<Value>,
    /// Of the beliefs as they last were, and as the action under way should leave them.
    digest: u64,
    expected: u64,
    /// Each question by its index, with its arguments and its answer.
    answers: Vec<(u32, Args, Option<f32>)>,
}

fn digest<'a>(
    glossary: &Glossary,
    problem: &Problem,
    atoms: impl Iterator<Item = &'a (PredicateId, Values)>,
    numbers: impl Iterator<Item = (FunctionId, &'a Values, f64)>,
) -> u64 {
    let mix = |sum: u64, part: u32| (sum.rotate_left(23) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = |head: [u32; 3], args: &[planner::Value]| mix(args.iter().map(|own| own.0).chain(head).fold(1, mix), 0);
    let atoms =
        atoms.filter(|own| glossary.features[own.0.index()].is_believed()).map(|own| hash([0, own.0.0, 0], &own.1));
    let numbers = numbers.map(|(function, args, number)| hash([1, function.0, (number as f32 + 0.0).to_bits()], args));
    let members = problem.members.iter().map(|(sort, all)| hash([2, sort.0, 0], all));
    atoms.chain(numbers).chain(members).fold(0, u64::wrapping_add)
}

fn first_digest(glossary: &Glossary, problem: &Problem) -> u64 {
    digest(glossary, problem, problem.atoms.iter(), problem.numbers.iter().map(|own| (own.0, &own.1, own.2)))
}

impl Watch {
    pub(super) fn new(key: Key, mentioned: Vec<Value>, glossary: &Glossary, problem: &Problem) -> Self {
        let digest = first_digest(glossary, problem);
        Self { key, mentioned, digest, expected: digest, answers: Vec::new() }
    }

    pub(super) fn heeding(self, glossary: &Glossary, objects: &[Value], answers: &Answers) -> Self {
        // Where the actor stood is no belief that can change.
        let is_watched = |((question, args), _): &(&(planner::ProcedureId, Values), _)| {
            glossary.questions[question.index()].is_watched() && args.first() != Some(&YOU)
        };
        let meant = |args: &Values| args.iter().map(|&arg| meaning(objects, arg)).collect();
        let answers =
            answers.iter().filter(is_watched).map(|((question, args), answer)| (question.0, meant(args), *answer));
        Self { answers: answers.collect(), ..self }
    }

    pub(super) fn key(&self) -> &Key {
        &self.key
    }

    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn reads(&self, context: &crate::Context, me: base::Thing) -> Reads {
        context.staples.playbooks.get(context.program, &self.key, me).glossary.reads
    }

    /// Since it was last asked, and otherwise than it was told to [`expect`](Self::expect).
    pub fn has_changed(&mut self, beliefs: &Beliefs) -> bool {
        let playbook = beliefs.playbook(&self.key);
        let digest =
            first_digest(&playbook.glossary, &Outlook::new(beliefs, &playbook.glossary, &self.mentioned).problem);
        let mut has_changed = digest != std::mem::replace(&mut self.digest, digest) && digest != self.expected;
        for (question, args, answer) in &mut self.answers {
            let now = playbook
                .glossary
                .questions
                .get(*question as usize)
                .filter(|own| own.is_watched())
                .and_then(|own| own.answer(beliefs, args));
            has_changed |= now != std::mem::replace(answer, now);
        }
        if matches!(self.key.root, Root::Goal(_)) && self.key.models[..] != beliefs.profile.models[..] {
            (has_changed, self.key.models) = (true, beliefs.profile.models.to_vec());
        }
        has_changed
    }

    /// What the deed changes will be no news.
    pub fn expect(&mut self, beliefs: &Beliefs, deed: &Deed) {
        if matches!(deed.verb, Verb::Action(_)) {
            let after = |playbook: &Playbook, outlook: &Outlook, state: &State, _: &mut Adviser| {
                let numbers = state.numbers.iter().map(|((function, args), &number)| (*function, args, number));
                Some(digest(&playbook.glossary, &outlook.problem, state.atoms.iter(), numbers))
            };
            self.expected = self.imagine(beliefs, [deed], after).unwrap_or(self.digest);
        }
    }

    /// Whether each deed could be done in its turn, and the aim, if one is given, would then be met.
    pub fn would_work<'d>(
        &self,
        beliefs: &Beliefs,
        deeds: impl IntoIterator<Item = &'d Deed>,
        aim: Option<(usize, &Locals)>,
    ) -> bool {
        let is_met = |playbook: &Playbook, outlook: &Outlook, state: &State, adviser: &mut Adviser| {
            let Some((aim, locals)) = aim else { return Some(()) };
            let (goal, args) =
                (&playbook.domain.goals[Id::new(aim)], super::attempt::given(&playbook.glossary, aim, locals));
            state.holds(&goal.formula, &goal.variables, &outlook.find_all(&args)?, adviser).then_some(())
        };
        self.imagine(beliefs, deeds, is_met).is_some()
    }

    /// Gives `judge` the state after the deeds, if they can all be done.
    fn imagine<'d, T>(
        &self,
        beliefs: &Beliefs,
        deeds: impl IntoIterator<Item = &'d Deed>,
        judge: impl FnOnce(&Playbook, &Outlook, &State, &mut Adviser) -> Option<T>,
    ) -> Option<T> {
        let playbook = beliefs.playbook(&self.key);
        let (glossary, answers) = (&playbook.glossary, &mut Answers::new());
        let outlook = Outlook::new(beliefs, glossary, &self.mentioned);
        let mut adviser = Adviser {
            beliefs,
            questions: &glossary.questions,
            objects: &outlook.objects,
            answers,
            walker: None,
            chart: None,
        };
        let mut state = State::first(&outlook.problem);
        for deed in deeds {
            let (mut args, own) = (outlook.find_all(&deed.args)?, Move::Deed(deed.verb, deed.args.len()));
            let action = if matches!(deed.verb, Verb::Walk(_)) && !deed.more.is_empty() {
                let at: PredicateId = find(&glossary.features, &Feature::At)?;
                args.push(state.atoms.iter().find(|own| own.0 == at && own.1[0] == YOU)?.1[1]);
                find(&glossary.moves, &Move::Travel)
            } else {
                args.extend(outlook.find_all(&deed.more)?);
                find(&glossary.moves, &own)
            };
            let action = playbook.domain.actions.get(action?).filter(|own| own.arity == args.len())?;
            state.apply(action, &args, &mut adviser).ok()?;
        }
        judge(&playbook, &outlook, &state, &mut adviser)
    }
}

impl Beliefs<'_> {
    pub(super) fn playbook(&self, key: &Key) -> std::sync::Arc<Playbook> {
        self.context.staples.playbooks.get(self.context.program, key, self.me)
    }
}
