//! Facts, activities, concepts, situations, feelings and actions: first their phrases, then their bodies.

use std::collections::btree_map::{BTreeMap, Entry};

use base::{Diagnostic, Id};
use program::{
    Action, ActionId, Concept, ConceptId, Condition, Node, Op, Part, Phrase, Query, Relation, Selection, Sense,
    Situation, Slot, Step, Term, Type,
};

use super::libraries::give_way;
use super::phrases;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Rank, Result, after, split_off};
use crate::reader::{Scope, links};
use crate::scripts::named;

/// The line that declares each concept, action and feeling, by id.
#[derive(Default)]
pub(crate) struct Vocabulary<'l> {
    concepts: Vec<&'l Line>,
    actions: Vec<&'l Line>,
    feelings: Vec<&'l Line>,
}

/// The line that declares each phrase, by its key.
type Claims<'l> = BTreeMap<String, &'l Line>;

/// Records that `line` declares `phrase`. Returns false if it is a library's, and the scenario has its own.
fn claim<'l>(claims: &mut Claims<'l>, phrase: &Phrase, line: &'l Line, problems: &mut Vec<Diagnostic>) -> Result<bool> {
    match claims.entry(phrase.key()) {
        Entry::Vacant(free) => _ = free.insert(line),
        Entry::Occupied(first) => return give_way(line, first.get(), "phrase", problems).map(|()| false),
    }
    Ok(true)
}

impl Compiler<'_> {
    pub fn declare_vocabulary<'l>(&mut self, lines: &'l [Line]) -> Vocabulary<'l> {
        let mut vocabulary = Vocabulary { feelings: self.declare_feelings(lines), ..Vocabulary::default() };
        let goals = self.goals_over_actions(lines);
        let (mut conditions, mut actions) = (Claims::new(), Claims::new());
        for line in lines
            .iter()
            .filter(|line| ["fact", "activity", "concept", "situation", "action"].iter().any(|word| line.starts(word)))
        {
            let (tokens, options) = split_off(&line.tokens[1..], ",");
            let allowed: &[&str] = match line.tokens[0].lower.as_str() {
                "action" => &["quiet"],
                "fact" => &["inversely"],
                "situation" => &["broadcast", "on request"],
                _ => &[],
            };
            let options = self.report(line.options(options, allowed)).unwrap_or_default();
            let option = |words| options.iter().find_map(|own| after(own, words));
            let claims = if line.starts("action") { &mut actions } else { &mut conditions };
            let declared = phrases::read_typed(&self.program.ontology, line, tokens)
                .map(|phrase| if line.starts("activity") { self.said_of_an_actor(phrase) } else { phrase })
                .and_then(|phrase| Ok(claim(claims, &phrase, line, self.problems)?.then_some(phrase)));
            let Some(Some(phrase)) = self.report(declared) else { continue };
            if line.starts("fact") || line.starts("activity") {
                self.report(line.no_children());
                let sense = if [Relation::SAYS, Relation::SPEAKS_TO].contains(&phrase.key().as_str()) {
                    Some(Sense::Hearing)
                } else {
                    line.starts("activity").then_some(Sense::Sight)
                };
                let inverse = option("inversely").map(|tokens| self.inverse(line, tokens, &phrase, &mut conditions));
                let inverse = self.report(inverse.transpose()).flatten().flatten();
                self.program.relations.push(Relation { phrase, sense, inverse });
            } else if line.starts("action") {
                if let Some(goal) = goals.get(&phrase.key()).filter(|goal| goal.rank < line.rank) {
                    _ = give_way(line, goal, "phrase", self.problems);
                } else {
                    vocabulary.actions.push(line);
                    let (action, args) =
                        (ActionId::new(self.program.actions.len()), (0..phrase.slots.len()).map(Term::Var).collect());
                    let op = Op::Act { action, args, duration_s: None };
                    let step = self.program.steps.push(Step {
                        name: format!("action {}", phrase.key()),
                        origin: line.origin(),
                        op,
                    });
                    self.program.actions.push(Action::new(phrase, option("quiet").is_some(), step));
                }
            } else {
                let has_condition = !line.children.is_empty() || line.has_gaps;
                let situation = line.starts("situation").then(|| Situation {
                    origin: line.origin(),
                    has_condition,
                    is_monitored: has_condition
                        && option("on request").is_none()
                        && phrase.kinds().count() == phrase.slots.len(),
                    // There is nothing to perceive of one without a condition.
                    is_broadcast: option("broadcast").is_some() || !has_condition,
                    symbols: Vec::new(),
                });
                vocabulary.concepts.push(line);
                let condition = Condition::new(Query::TRUE, &self.program.concepts);
                self.program.concepts.push(Concept { phrase, condition, situation });
            }
        }
        self.list_relations();
        vocabulary
    }

    /// Gives each slot that takes a relation its choices.
    fn list_relations(&mut self) {
        let names = links(&self.program).into_iter().map(|own| own.0.to_lowercase());
        let choices = Type::Choice(names.map(|name| self.program.ontology.words.intern(&name)).collect());
        for concept in self.program.concepts.ids() {
            let slots = self.program.concepts[concept].phrase.slots.iter_mut();
            slots.filter(|slot| slot.value_type == Type::OPEN).for_each(|slot| slot.value_type = choices.clone());
        }
    }

    /// `None` if it is a library's, and the scenario has its own.
    fn inverse<'l>(
        &mut self,
        line: &'l Line,
        tokens: &[Token],
        of: &Phrase,
        claims: &mut Claims<'l>,
    ) -> Result<Option<Phrase>> {
        let (mut inverse, _) = phrases::read(&self.program.ontology, line, tokens)?;
        let slots: Vec<Slot> = of.slots.iter().rev().cloned().collect();
        if slots.len() != 2 || !inverse.slots.iter().map(|own| &own.name).eq(slots.iter().map(|own| &own.name)) {
            let error = line.error(tokens, "an inverse has the fact's two slots, the other way round");
            return Err(
                error.help("write it like: fact <n: Nurse> nurses <p: Patient>, inversely <p> is nursed by <n>")
            );
        }
        inverse.slots = slots;
        Ok(claim(claims, &inverse, line, self.problems)?.then_some(inverse))
    }

    /// The goals that would take the place of a library's action.
    fn goals_over_actions<'l>(&self, lines: &'l [Line]) -> Claims<'l> {
        let own = lines
            .iter()
            .rev()
            .filter(|line| line.rank != Rank::BuiltIn)
            .flat_map(|line| line.children.iter().chain([line]));
        let key = |line: &'l Line| {
            let tokens = split_off(split_off(&line.tokens[1..], "if").0, ",").0;
            Some((phrases::read(&self.program.ontology, line, tokens).ok()?.0.key(), line))
        };
        own.filter(|line| line.starts("goal") || line.starts("to")).filter_map(key).collect()
    }

    /// `evacuating <p>` becomes `<actor> is evacuating <p>`.
    fn said_of_an_actor(&self, mut phrase: Phrase) -> Phrase {
        for part in &mut phrase.parts {
            if let Part::Slot(slot) = part {
                *slot += 1;
            }
        }
        phrase.parts.splice(..0, [Part::Slot(0), Part::Word("is".to_owned())]);
        phrase
            .slots
            .insert(0, Slot { name: "actor".to_owned(), value_type: Type::Thing(self.program.ontology.core.actor) });
        phrase
    }

    pub fn define_vocabulary(&mut self, vocabulary: &Vocabulary) {
        let mut queries = Vec::new();
        for (index, line) in vocabulary.concepts.iter().enumerate() {
            let mut symbols = Vec::new();
            let query = self.concept(ConceptId::new(index), line, &mut symbols);
            queries.push(self.report(query));
            if let Some(situation) = &mut self.program.concepts[ConceptId::new(index)].situation {
                situation.symbols = symbols;
            }
        }
        self.settle_concepts(queries, &vocabulary.concepts);
        self.define_feelings(&vocabulary.feelings);

        for (index, line) in vocabulary.actions.iter().enumerate() {
            let action = ActionId::new(index);
            let mut scope =
                Scope::of(Some(self.program.ontology.core.actor)).with_slots(&self.program.actions[action].phrase);
            for clause in &line.children {
                let read = self.action_clause(action, clause, &mut scope);
                self.report(read);
            }
            self.note_scope(line, &scope);
        }
    }

    /// Every line of the body must hold.
    fn concept(&self, concept: ConceptId, line: &Line, symbols: &mut Vec<(String, Selection)>) -> Result<Query> {
        let Concept { phrase, situation, .. } = &self.program.concepts[concept];
        let mut scope = Scope::of(situation.is_none().then_some(self.program.ontology.core.actor)).with_slots(phrase);
        self.note_scope(line, &scope);
        if situation.as_ref().is_some_and(|own| !own.has_condition) {
            return Ok(Query::FALSE);
        } else if line.children.iter().all(|child| child.starts("with")) {
            return Err(line.error(&line.tokens, "this has no condition").help("indent one under it"));
        }
        let mut parts = Vec::new();
        for child in &line.children {
            child.no_children()?;
            if let Some(rest) = after(&child.tokens, "with") {
                let (words, Some(name)) = named(child, rest)? else {
                    return Err(child.malformed("with every Nurse n where n is in charge as leaders"));
                };
                let words =
                    ["every", "all", "any", "a", "an"].into_iter().find_map(|own| after(words, own)).unwrap_or(words);
                let (things, inner) = self.reader(child, words).selection(&scope)?;
                scope = scope.past(&inner);
                scope.add_symbol(&name.lower, things.clone());
                symbols.push((name.lower.clone(), things));
                continue;
            }
            let (query, wider) = self.reader(child, &child.tokens).condition(&scope)?;
            parts.push(query);
            scope = wider;
            self.note_scope(line, &scope);
        }
        Ok(Query::All(parts))
    }

    /// Gives each concept its condition, after those that it uses, so that it knows all that it reads.
    fn settle_concepts(&mut self, mut queries: Vec<Option<Query>>, lines: &[&Line]) {
        const MOST_LAYERS: usize = 24;
        for _ in 0..MOST_LAYERS {
            let is_ready = |query: &Query| {
                let mut is_ready = true;
                query.visit(&mut |node| {
                    if let Node::Query(Query::Concept(used, _) | Query::Senses { situation: Some((used, _)), .. }) =
                        node
                    {
                        is_ready &= queries[used.index()].is_none();
                    }
                });
                is_ready
            };
            let ready: Vec<usize> =
                (0..queries.len()).filter(|&index| queries[index].as_ref().is_some_and(is_ready)).collect();
            for (index, query) in ready.into_iter().filter_map(|index| Some((index, queries[index].take()?))) {
                self.program.concepts[ConceptId::new(index)].condition = Condition::new(query, &self.program.concepts);
            }
        }
        for (line, _) in lines.iter().zip(queries).filter(|(_, query)| query.is_some()) {
            let message =
                format!("this rests on a concept that is defined by itself, or through more than {MOST_LAYERS} others");
            self.problems.push(line.error(&line.tokens[1..], message).help("say it in terms of qualities and facts"));
        }
    }
}
