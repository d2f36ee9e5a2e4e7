//! Compiles the formal notation to goals, methods and restraints that the one intention machine runs.

mod commands;
mod conditions;
mod deeds;
mod recovery;
mod restraints;

use base::{Diagnostic, Id};
use program::{
    Goal, GoalId, Lexicon, Method, MethodId, Op, Ordered, Origin, Overlay, Part, Phrase, Program, Query, RestraintId,
    Step, StepId, Term, Type, Var,
};

use super::command::{Sentence, is_head};
use super::english::{English, on_one_line};
use super::form::{Form, YOU};
use super::phrasebook::{Dictionary, Sort};
use super::{Phrasebook, Statement, Tutor};
use crate::Names;
use crate::outline::{Result, Source};

/// Concepts are written out wherever they are used, and so could grow without end.
const MOST_CONDITIONS: usize = 20_000;

pub struct Compiled {
    pub overlay: Overlay,
    /// That of its commands, if it has any.
    pub goal: Option<GoalId>,
    /// All that its hearer now has.
    pub restraints: Vec<RestraintId>,
}

struct Builder<'a> {
    program: &'a Program,
    dictionary: &'a Dictionary<'a>,
    statements: &'a [Statement],
    words: &'a mut Lexicon,
    /// While the order is being checked: the kinds of things, and its text.
    checking: Option<(&'a Names, &'a Source)>,
    label: &'a str,
    overlay: Overlay,
    /// By definition: its goal, if it is a step, and the types that its slots have turned out to have.
    routines: Vec<(Option<GoalId>, Vec<Type>)>,
    /// Of the method in hand, by variable.
    types: Vec<Type>,
    /// The descriptions that a pronoun refers back to, each with the variable that keeps what it picked.
    pinned: Vec<(&'a Form, Var)>,
    /// The concepts that are being written out.
    expanding: Vec<usize>,
    condition_count: usize,
    /// The condition in hand is only tested, and picks nothing.
    is_testing: bool,
    english: English<'a>,
}

/// The variables that have a value.
#[derive(Clone, Default)]
struct Bound<'f>(Vec<(&'f str, Term)>);

impl Bound<'_> {
    fn get(&self, name: &str) -> Option<Term> {
        self.0.iter().rfind(|own| own.0 == name).map(|own| own.1.clone()).or_else(|| (name == YOU).then_some(Term::You))
    }
}

/// `statements` are the [`whole`](super::Order::whole) of an order, and `label` is its name in a run. It fails only if the
/// scenario has been edited since the order was read.
pub fn compile_order(
    program: &Program,
    phrasebook: &Phrasebook,
    words: &mut Lexicon,
    statements: &[Statement],
    label: &str,
) -> Result<Compiled> {
    build(program, &Dictionary::new(phrasebook, statements), words, statements, label, None)
}

pub(super) fn check(tutor: Tutor, words: &mut Lexicon, statements: &[Statement], source: &Source) -> Result<()> {
    let dictionary = Dictionary::new(tutor.phrasebook, statements);
    build(tutor.program, &dictionary, words, statements, "", Some((tutor.names, source))).map(drop)
}

fn build(
    program: &Program,
    dictionary: &Dictionary,
    words: &mut Lexicon,
    statements: &[Statement],
    label: &str,
    checking: Option<(&Names, &Source)>,
) -> Result<Compiled> {
    let commands: Vec<Form> = statements
        .iter()
        .filter_map(|own| own.sentence().command())
        .flat_map(|own| own.clone().spread("before"))
        .collect();
    let whole = (!commands.is_empty()).then(|| Form::joined("before", commands));
    let (overlay, routines, types, pinned, expanding, condition_count, is_testing) = Default::default();
    let none = Form::symbol("");
    let english = English::new(dictionary, &none);
    let mut builder = Builder {
        program,
        dictionary,
        statements,
        words,
        checking,
        label,
        overlay,
        routines,
        types,
        pinned,
        expanding,
        condition_count,
        is_testing,
        english,
    };
    builder.definitions()?;
    let goal = whole.as_ref().map(|own| builder.whole(own)).transpose()?;
    for statement in statements {
        if let Sentence::Never(ban, conditions) = statement.sentence() {
            builder.restraint(&statement.form, ban, conditions)?;
        }
    }
    let first = program.restraints.len();
    let restraints = (first..first + builder.overlay.restraints.len()).map(RestraintId::new).collect();
    Ok(Compiled { overlay: builder.finish(), goal, restraints })
}

impl<'a> Builder<'a> {
    fn error(&self, form: &Form, message: impl Into<String>) -> Diagnostic {
        match self.checking {
            Some((_, source)) if !form.span.is_empty() => {
                Diagnostic::error(message).at(&source.name, &source.text, form.span.clone())
            }
            _ => Diagnostic::error(format!("{}, in {form}", message.into())),
        }
    }

    /// Nobody sees the words of an order that is only being checked.
    fn text(&self, write: impl FnOnce(&English) -> String) -> String {
        if self.checking.is_some() { String::new() } else { write(&self.english) }
    }

    fn origin(&self, text: String) -> Origin {
        Origin { file: self.label.to_owned(), line: 0, text, is_library: false }
    }

    fn add(&mut self, text: &str, op: Op) -> StepId {
        self.overlay.steps.push(Step { name: String::new(), origin: self.origin(text.to_owned()), op });
        StepId::new(self.program.steps.len() + self.overlay.steps.len() - 1)
    }

    fn op(&self, step: StepId) -> &Op {
        &self.program.steps.get(step).unwrap_or_else(|| &self.overlay.steps[step.index() - self.program.steps.len()]).op
    }

    fn variable(&mut self, value_type: Type) -> Var {
        self.types.push(value_type);
        self.types.len() - 1
    }

    /// Its one method does nothing until it is [given a body](Self::give_body).
    fn goal(&mut self, phrase: Phrase, ordered: Ordered) -> GoalId {
        let (index, name) = (self.overlay.goals.len(), phrase.key());
        let (goal, method) =
            (GoalId::new(self.program.goals.len() + index), MethodId::new(self.program.methods.len() + index));
        let name =
            if ordered == Ordered::Whole { self.label.to_owned() } else { format!("{}/{index}: {name}", self.label) };
        let (origin, body) = (self.origin(phrase.key()), self.add("", Op::Sequence(Vec::new())));
        self.overlay.methods.push(Method {
            name: name.clone(),
            origin,
            goal,
            model: None,
            condition: Query::TRUE,
            body,
        });
        self.overlay.goals.push(Goal::anonymous(phrase, name, method, Some(ordered)));
        goal
    }

    fn give_body(&mut self, goal: GoalId, body: StepId) {
        self.overlay.methods[goal.index() - self.program.goals.len()].body = body;
    }

    fn whole(&mut self, command: &'a Form) -> Result<GoalId> {
        const LONGEST: usize = 60;
        self.english = English::new(self.dictionary, command);
        self.english.is_brief = true;
        let mut text = self.text(|own| on_one_line(&own.command(command)));
        if let Some((end, _)) = text.char_indices().nth(LONGEST) {
            text = format!("{}…", text[..end].trim_end());
        }
        let words = format!("carry out the order \"{}\"", text.replace('"', "'"));
        let goal = self.goal(Phrase { parts: vec![Part::Word(words)], ..Phrase::default() }, Ordered::Whole);
        self.types.clear();
        let body = self.command(command, &mut Bound::default(), false)?;
        self.give_body(goal, body);
        Ok(goal)
    }

    /// The statements that define the entry with this index.
    fn alternatives(&self, index: usize) -> impl Iterator<Item = &'a Statement> + use<'a> {
        let entry = &self.dictionary.defined[index];
        self.statements.iter().filter(move |own| own.defines(entry))
    }

    fn definitions(&mut self) -> Result<()> {
        for statement in self.statements {
            let (Sentence::Define(head, _) | Sentence::Concept(head, _)) = statement.sentence() else { continue };
            let is_fit = statement.head().is_some_and(|(name, _, slots)| {
                let is_new = |(index, own): (usize, &Form)| own.var_name().is_some() && !slots[..index].contains(own);
                !is_head(name) && name.starts_with(char::is_alphanumeric) && slots.iter().enumerate().all(is_new)
            });
            if !is_fit {
                return Err(self
                    .error(head, "this is not the head of a definition")
                    .help("write a new name and its variables, like: (take-doll ?you ?d ?t)"));
            }
        }
        for entry in &self.dictionary.defined {
            let goal = (entry.sort == Sort::Step).then(|| self.goal(entry.phrase.clone(), Ordered::Definition));
            self.routines.push((goal, vec![Type::OPEN; entry.phrase.slots.len()]));
        }
        for index in 0..self.routines.len() {
            self.types.clone_from(&self.routines[index].1);
            let slots: Vec<Term> = (0..self.types.len()).map(Term::Var).collect();
            match self.routines[index].0 {
                Some(goal) => {
                    let body = self.routine(index, &slots)?;
                    self.give_body(goal, body);
                }
                None => drop(self.concept(index, &slots)?),
            }
            self.routines[index].1 = self.types[..slots.len()].to_vec();
        }
        Ok(())
    }

    /// A step's name says what shape the order has, which an edit of the scenario may change.
    fn finish(mut self) -> Overlay {
        let shape = |own: &Step| format!("{:?}{}", std::mem::discriminant(&own.op), own.op.children().count());
        let version = self
            .text(|_| format!("{:08x}", base::fingerprint(&self.overlay.steps.iter().map(shape).collect::<String>())));
        for (index, step) in self.overlay.steps.iter_mut().enumerate().filter(|_| self.checking.is_none()) {
            step.name = format!("{} #{version}/{index}", self.label);
        }
        self.overlay
    }
}

/// Each of a definition's slots stands for the term in its place.
fn bind_slots<'f>(statement: &'f Statement, terms: &[Term]) -> Bound<'f> {
    let slots = statement.head().map_or(&[][..], |own| own.2);
    Bound(slots.iter().filter_map(Form::var_name).zip(terms.iter().cloned()).collect())
}
