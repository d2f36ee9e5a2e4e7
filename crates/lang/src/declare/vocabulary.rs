//! Facts, concepts, situations and actions: first their phrases, then their bodies.

use base::Id;
use program::{
    Action, ActionId, Concept, ConceptId, Condition, Executors, Need, Node, Part, Phrase, Query, Relation, Term, Type,
    Value,
};

use super::phrases;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Result, before};
use crate::reader::Scope;

/// The line that declares each concept and action, by id.
#[derive(Default)]
pub(crate) struct Vocabulary<'l> {
    concepts: Vec<&'l Line>,
    actions: Vec<&'l Line>,
}

/// The tokens of a phrase, and whether `, quiet` follows them.
pub(super) fn without_quiet(tokens: &[Token]) -> (&[Token], bool) {
    before(tokens, ", quiet").map_or((tokens, false), |phrase| (phrase, true))
}

/// Records that `line` declares `phrase`. Returns false if it is a library's, and the scenario has its own.
pub(super) fn claim<'l>(claims: &mut Vec<(String, &'l Line)>, phrase: &Phrase, line: &'l Line) -> Result<bool> {
    let key = phrase.key();
    match claims.iter().find(|(other, _)| *other == key) {
        None => claims.push((key, line)),
        Some((_, first)) if line.is_library && !first.is_library => return Ok(false),
        Some((_, first)) => {
            let message = format!("this phrase is already declared, at {}", first.place());
            return Err(line.error(&line.tokens[1..], message).help("word one of them differently"));
        }
    }
    Ok(true)
}

impl Compiler<'_> {
    pub fn declare_vocabulary<'l>(&mut self, lines: &'l [Line]) -> Vocabulary<'l> {
        let mut vocabulary = Vocabulary::default();
        let (mut conditions, mut actions) = (Vec::new(), Vec::new());
        for line in
            lines.iter().filter(|line| ["fact", "concept", "situation", "action"].iter().any(|word| line.starts(word)))
        {
            let (tokens, is_quiet) =
                if line.starts("action") { without_quiet(&line.tokens[1..]) } else { (&line.tokens[1..], false) };
            let claims = if line.starts("action") { &mut actions } else { &mut conditions };
            let declared = phrases::read_typed(&self.program.ontology, line, tokens)
                .and_then(|phrase| Ok(claim(claims, &phrase, line)?.then_some(phrase)));
            let Some(Some(phrase)) = self.report(declared) else { continue };
            if line.starts("fact") {
                self.report(line.no_children());
                self.program.relations.push(Relation { phrase });
            } else if line.starts("action") {
                vocabulary.actions.push(line);
                let (uses, duration_s) = (Executors::HANDS, Term::Const(Value::Number(0.0)));
                let (needs, effects) = (Vec::new(), Vec::new());
                self.program.actions.push(Action { phrase, uses, needs, duration_s, effects, says: None, is_quiet });
            } else {
                let is_situation = line.starts("situation");
                if is_situation && phrase.kinds().count() != phrase.slots.len() {
                    let error = line.error(tokens, "the slots of a situation can only take things");
                    self.problems.push(error.help("make it a concept"));
                }
                vocabulary.concepts.push(line);
                let condition = Condition::new(Query::TRUE, &self.program.concepts);
                self.program.concepts.push(Concept { phrase, condition, is_situation });
            }
        }
        vocabulary
    }

    pub fn define_vocabulary(&mut self, vocabulary: &Vocabulary) {
        let mut queries = Vec::new();
        for (index, line) in vocabulary.concepts.iter().enumerate() {
            let query = self.concept(ConceptId::new(index), line);
            queries.push(self.report(query));
        }
        self.settle_concepts(queries, &vocabulary.concepts);

        for (index, line) in vocabulary.actions.iter().enumerate() {
            let action = ActionId::new(index);
            let mut scope =
                Scope::of(Some(self.program.ontology.core.actor)).with_slots(&self.program.actions[action].phrase);
            for clause in &line.children {
                let read = self.action_clause(action, clause, &mut scope);
                self.report(read);
            }
        }
    }

    /// Every line of the body must hold.
    fn concept(&self, concept: ConceptId, line: &Line) -> Result<Query> {
        let Concept { phrase, is_situation, .. } = &self.program.concepts[concept];
        if line.children.is_empty() {
            return Err(line.error(&line.tokens, "this has no condition").help("indent one under it"));
        }
        let mut scope = Scope::of((!is_situation).then_some(self.program.ontology.core.actor)).with_slots(phrase);
        let mut parts = Vec::new();
        for child in &line.children {
            child.no_children()?;
            let (query, wider) = self.reader(child, &child.tokens).condition(&scope)?;
            parts.push(query);
            scope = wider;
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

    fn action_clause(&mut self, id: ActionId, line: &Line, scope: &mut Scope) -> Result<()> {
        line.no_children()?;
        let tokens = &line.tokens[1..];
        let reader = self.reader(line, tokens);
        match line.tokens[0].lower.as_str() {
            "uses" => self.program.actions[id].uses = executors(line)?,
            "takes" => self.program.actions[id].duration_s = reader.duration(scope)?,
            "says" => self.program.actions[id].says = Some(reader.value(scope, &Type::Text)?),
            "makes" => {
                let effect = reader.effect(scope)?;
                self.program.actions[id].effects.push(effect);
            }
            "needs" => {
                let query;
                (query, *scope) = reader.condition(scope)?;
                let action = &mut self.program.actions[id];
                let part = |token: &Token| match action.phrase.slots.iter().position(|slot| token.is(&slot.name)) {
                    Some(slot) => Part::Slot(slot),
                    None => Part::Word(token.text.clone()),
                };
                action.needs.push(Need { query, wording: tokens.iter().map(part).collect() });
            }
            _ => return Err(line.unexpected("of an action", &["uses", "needs", "takes", "makes", "says"])),
        }
        Ok(())
    }
}

fn executors(line: &Line) -> Result<Executors> {
    let mut names = line.tokens[1..].iter().filter(|token| !token.is(",") && !token.is("and") && !token.is("nothing"));
    names.try_fold(Executors::NONE, |uses, name| {
        Executors::named(&name.lower).map(|executor| uses.with(executor)).ok_or_else(|| {
            line.error(std::slice::from_ref(name), format!("an action cannot use \"{}\"", name.text))
                .help(base::spelling::advice(&name.text, Executors::NAMES))
        })
    })
}
