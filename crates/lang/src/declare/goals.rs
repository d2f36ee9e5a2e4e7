//! Declares goals, and warns of those that can never be pursued.

use std::collections::{BTreeMap, BTreeSet};

use base::Severity;
use base::spelling::slips;
use program::{Direction, Goal, GoalId, Manner, Op, Origin, StepId};

use super::models::methods;
use super::phrases;
use super::roles::Models;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Rank, Result, after, split_off};

const WALKS: [(Manner, &str); 11] = [
    (Manner::To, "go to <somewhere>"),
    (Manner::Through, "go through <gate>"),
    (Manner::To, "push <someone> to <somewhere>"),
    (Manner::To, "pull <someone> to <somewhere>"),
    (Manner::Through, "push <someone> through <gate>"),
    (Manner::Flee, "flee to <somewhere>"),
    (Manner::Follow, "follow <someone>"),
    (Manner::Stroll, "stroll"),
    (Manner::Stroll, "stroll about <place>"),
    (Manner::Hide, "take cover from <somewhere>"),
    (Manner::Assist, "help push <someone>"),
];

/// The phrases that are declared so far, by key.
#[derive(Default)]
struct Keys<'l> {
    actions: BTreeMap<String, StepId>,
    goals: BTreeMap<String, &'l Line>,
}

/// What follows `words` in each clause of a `goal` line that starts with them.
pub(super) fn clauses<'l>(line: &'l Line, words: &str) -> impl Iterator<Item = &'l [Token]> {
    let all = line.tokens.split(|token| token.is(",")).skip(1).filter(|_| line.starts("goal"));
    all.filter_map(move |clause| after(clause, words))
}

impl Compiler<'_> {
    /// Declares the goals of `goal` lines, then those that only a method names. Returns the line of each, by id.
    pub fn declare_goals<'l>(&mut self, lines: &'l [Line], models: &Models<'l>) -> Vec<&'l Line> {
        let roles = lines.iter().filter(|line| line.starts("role"));
        let in_roles = roles.flat_map(|role| role.children.iter().map(move |line| (Some(role), line)));
        let declarations = in_roles.chain(lines.iter().map(|line| (None, line))).filter(|own| own.1.starts("goal"));
        let (mut declared, mut keys): (Vec<&Line>, _) = (Vec::new(), Keys::default());
        let actions = self.program.actions.rows().iter();
        keys.actions = actions.map(|own| (own.phrase.key(), own.step)).collect();
        for (role, line) in declarations.chain(methods(lines, models).map(|(_, line)| (None, line))) {
            let goal = self.goal(line, &declared, &keys);
            if let Some(Some(goal)) = self.report(goal) {
                keys.goals.insert(goal.phrase.key(), line);
                let goal = self.program.goals.push(goal);
                let role = role.and_then(|role| self.find_role(&role.tokens[1..]));
                role.into_iter().for_each(|role| self.program.roles[role].goals.push(goal));
                declared.push(line);
            }
        }
        declared
    }

    /// A scenario's own `follow <someone>` takes the place of the language's.
    pub fn declare_walks(&mut self) {
        let taken: Vec<String> = self.program.verbs().map(|(_, phrase)| phrase.key()).collect();
        let walks = WALKS.map(|(manner, text)| (manner, phrases::built_in(&self.program.ontology, text)));
        self.program.walks = walks.into_iter().filter(|(_, phrase)| !taken.contains(&phrase.key())).collect();
    }

    /// `None` if it is declared already.
    fn goal(&mut self, line: &Line, declared: &[&Line], keys: &Keys) -> Result<Option<Goal>> {
        let ontology = &self.program.ontology;
        let is_method = line.starts("to");
        let (tokens, options) = split_off(&line.tokens[1..], if is_method { "if" } else { "," });
        if !is_method {
            line.no_children()?;
            line.options(options, &["quiet", "planned", "giving", "seen as"])?;
        }
        let (phrase, untyped) = phrases::read(ontology, line, tokens)?;
        let key = phrase.key();
        if let Some(first) = keys.goals.get(&key) {
            let folder = |line: &Line| line.source.name.rsplit_once('/').map(|own| own.0.to_owned());
            if [line.rank, first.rank] == [Rank::Shared; 2]
                && folder(line) != folder(first)
                && first.starts("to") == is_method
            {
                let message = format!("another library has a goal with this phrase, at {}", first.place());
                let warning = line.note(Severity::Warning, tokens, message);
                self.problems.push(warning.help("they count as one goal; if they are two, word one differently"));
            } else if !first.is_library() && line.is_library() && !is_method {
                let index = declared.iter().position(|own| std::ptr::eq(*own, *first));
                let narrower = index.map(|index| &self.program.goals.rows()[index].phrase).filter(|own| {
                    let mut kinds = own.kinds().zip(phrase.kinds());
                    kinds.any(|((_, own), (_, wanted))| !ontology.is_a(wanted, own))
                });
                if narrower.is_some() {
                    let (shown, place) = (phrases::show(ontology, &phrase), line.place());
                    let message =
                        format!("this takes the place of a library's goal for other things, \"{shown}\" at {place}");
                    let warning = first.note(Severity::Warning, &first.tokens[1..], message);
                    self.problems.push(warning.help("the library's uses of it may fail; word this one differently"));
                }
            }
            return Ok(None);
        } else if let Some(&step) = keys.actions.get(&key) {
            let Origin { file, line: number, .. } = &self.program.steps[step].origin;
            let error = line.error(tokens, format!("there is already an action with this phrase, at {file}:{number}"));
            return Err(error.help("word the goal differently"));
        }
        if is_method
            && untyped.iter().any(Option::is_some)
            && let Some(meant) = self.goal_like(&key, declared)
        {
            return Err(line.error(tokens, "this is a method for a goal that nobody has declared").help(meant));
        }
        Ok(Some(Goal {
            phrase: phrases::read_typed(ontology, line, tokens)?,
            methods: Vec::new(),
            is_notable: !is_method && clauses(line, "quiet").next().is_none(),
            is_planned: clauses(line, "planned").next().is_some(),
            output: clauses(line, "giving")
                .next()
                .map(|tokens| phrases::slot_type(ontology, line, tokens))
                .transpose()?,
            told_at: None,
            ordered: None,
        }))
    }

    /// A suggestion, if `key` is a slip or two from that of a goal with a `goal` line.
    fn goal_like(&self, key: &str, declared: &[&Line]) -> Option<String> {
        let mut goals = self.program.goals.rows().iter().zip(declared).filter(|(_, line)| line.starts("goal"));
        let (goal, _) = goals.find(|(goal, _)| (1..=2).contains(&slips(key, &goal.phrase.key())))?;
        Some(format!("did you mean \"{}\"?", phrases::show(&self.program.ontology, &goal.phrase)))
    }

    pub fn check_goals(&mut self, declared: &[&Line]) {
        // A line that did not compile may be the very one that is missed.
        if self.problems.iter().any(base::Diagnostic::is_error) {
            return;
        }
        let program = &self.program;
        let in_steps = program.steps.rows().iter().filter_map(|step| {
            if let Op::Pursue { goal, .. } | Op::Start(goal, _) = step.op { Some(goal) } else { None }
        });
        let directions = program.scenes.rows().iter().flat_map(|scene| &scene.commands);
        let used: BTreeSet<GoalId> = directions
            .filter_map(|own| if let Direction::Tell { goal, .. } = own { Some(*goal) } else { None })
            .chain(in_steps)
            .collect();
        let shown = |goal: &Goal| phrases::show(&program.ontology, &goal.phrase);
        for ((id, goal), line) in program.goals.iter().zip(declared) {
            let warning = |message: String| line.note(Severity::Warning, &line.tokens[1..], message);
            if goal.methods.is_empty() && ![Goal::DEFAULT, Goal::IDLE].contains(&goal.phrase.key().as_str()) {
                let warning = warning(format!("there is no method for \"{}\", so it will always fail", shown(goal)));
                self.problems.push(warning.help("write one, starting with \"to\""));
            } else if line.starts("to") && line.rank != Rank::Shared && !used.contains(&id) {
                let others: Vec<String> = used.iter().map(|&other| shown(&program.goals[other])).collect();
                let own = shown(goal);
                let nearest = others
                    .iter()
                    .map(|other| (slips(&own, other), other))
                    .min()
                    .filter(|&(slips, _)| slips <= own.len() / 3);
                let help = nearest.map_or("use it as a step, or tell someone to".to_owned(), |(_, meant)| {
                    format!("did you mean \"{meant}\"?")
                });
                self.problems.push(
                    warning(format!("nothing asks anyone to \"{own}\", so this method is never used")).help(help),
                );
            }
        }
    }
}
