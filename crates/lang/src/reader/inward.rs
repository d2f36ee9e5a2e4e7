//! What can be said of `you` alone: what you perceive, know, intend and recall.

use program::{Attitude, Casting, Experience, Query, Relation, Sense, Term, Type, Value, Verb};

use super::conditions::Predicate;
use super::nouns::{Noun, Quantifier};
use super::{At, Meant, Reader, Readings};

impl Reader<'_> {
    /// Each set of readings comes with whether it is negated.
    pub(super) fn of_the_mind(&self, at: &At) -> Vec<(bool, Readings<Predicate>)> {
        let mut all = Vec::new();
        let mut after = |verb, read: &dyn Fn(At) -> Readings<Predicate>| {
            all.extend(self.inflected(verb, at).map(|(is_negated, at)| (is_negated, read(at))));
        };
        let then =
            |at: &At, words, read: &dyn Fn(At) -> Readings<Predicate>| self.eat(at, words).map_or(Vec::new(), read);
        after("know", &|at| self.known(self.eat(&at, "of").unwrap_or(at)));
        after("see", &|at| [self.sensed(Sense::Sight, &at), self.seen_walking(at)].concat());
        after("hear", &|at| [self.sensed(Sense::Hearing, &at), self.overheard(at)].concat());
        after("were", &|at| then(&at, "told about", &|at| self.recollections(self.perceptions(Sense::Hearsay, at))));
        after("smell", &|at| self.smelt(&at));
        after("are", &|at| then(&at, "told about", &|at| self.sensed(Sense::Hearsay, &at)));
        after("intend", &|at| then(&at, "to", &|at| self.intended(&at)));
        after("act", &|at| then(&at, "as", &|at| self.acted_as(&at)));
        after("have", &|at| self.recalled(&at));
        for (words, is_negated) in [("can", false), ("cannot", true), ("can not", true), ("ca not", true)] {
            let can = |(verb, sense)| Some(self.sensed(sense, &self.eat(&self.eat(at, words)?, verb)?));
            all.extend(
                [("see", Sense::Sight), ("hear", Sense::Hearing)]
                    .into_iter()
                    .filter_map(can)
                    .map(|own| (is_negated, own)),
            );
        }
        for (words, is_negated) in [("knew", false), ("did not know", true)] {
            let things = self.eat(at, words).map_or(Vec::new(), |at| self.things(at)).into_iter();
            let known =
                |(noun, at)| Some(self.inward(Attitude::KnewBeforehand, vec![noun], self.eat(&at, "beforehand")?));
            all.push((is_negated, things.filter_map(known).collect()));
        }
        all.iter_mut().flat_map(|(_, readings)| readings).for_each(|(_, at)| at.fallbacks += 1);
        all
    }

    fn inward(&self, attitude: Attitude, nouns: Vec<Noun>, mut at: At) -> (Predicate, At) {
        let kind = nouns.first().and_then(Noun::kind).unwrap_or(self.program.ontology.core.thing);
        at.inquiries.push((attitude, kind));
        let args = nouns.iter().map(|noun| noun.term.clone()).collect();
        ((Query::Inward { attitude, args, kind, within_s: None }, nouns), at)
    }

    fn known(&self, at: At) -> Readings<Predicate> {
        let named = self.things(at.clone()).into_iter().filter(|(noun, _)| noun.binder.is_none());
        let any = self.existence(at).into_iter().map(|(noun, at)| ((Query::TRUE, vec![noun]), at));
        any.chain(named.map(|(noun, at)| self.inward(Attitude::Knows, vec![noun], at))).collect()
    }

    pub(super) fn somebody(&self, at: &At) -> Option<(Noun, At)> {
        let words = [
            (&["somebody", "someone", "anybody", "anyone"][..], Quantifier::Some),
            (&["nobody", "no one"], Quantifier::No),
            (&["everybody", "everyone"], Quantifier::Every),
        ];
        words
            .into_iter()
            .find_map(|(words, own)| Some(Noun::any(own, self.program.ontology.core.person, self.eat_any(at, words)?)))
    }

    /// A thing, or a situation whose first slot is the thing sensed.
    fn sensed(&self, sense: Sense, at: &At) -> Readings<Predicate> {
        let senses = |noun: &Noun, situation| {
            Some(Query::Senses { sense, thing: noun.term.clone(), kind: noun.kind()?, situation })
        };
        let mut things = self.things(at.clone());
        things.retain(|(noun, _)| noun.term != Term::Const(Value::Nothing));
        things.extend(self.somebody(at));
        let mut readings = Vec::new();
        for (id, concept) in self.program.concepts.iter().filter(|(_, concept)| concept.situation.is_some()) {
            for (filled, at) in self
                .statement(&concept.phrase, at, &things)
                .into_iter()
                .filter(|(filled, _)| filled.not_after.is_none())
            {
                let query = filled.nouns.first().and_then(|first| senses(first, Some((id, filled.terms()))));
                readings.extend(query.map(|query| ((query, filled.nouns), at)));
            }
        }
        readings.extend(things.into_iter().filter_map(|(noun, at)| Some(((senses(&noun, None)?, vec![noun]), at))));
        readings
    }

    fn seen_walking(&self, at: At) -> Readings<Predicate> {
        let walks = |(noun, at)| Some(self.inward(Attitude::SeesWalk, vec![noun], self.eat(&at, "walk")?));
        self.somebody(&at).into_iter().chain(self.things(at)).filter_map(walks).collect()
    }

    /// `Kim say "Help"`. Only what is heard is believed to be said.
    fn overheard(&self, at: At) -> Readings<Predicate> {
        let (Some(says), mut readings) = (self.program.relation(Relation::SAYS), Vec::new()) else { return Vec::new() };
        for (speaker, at) in self.somebody(&at).into_iter().chain(self.things(at)) {
            for (words, at) in self.eat(&at, "say").map_or(Vec::new(), |at| self.definite(at, &Type::Text)) {
                let query = Query::Related(says, vec![speaker.term.clone(), words.term.clone()]);
                readings.push(((query, vec![speaker.clone(), words]), at));
            }
        }
        readings
    }

    /// `smoke`, or `smoke in room`. It is the room that is smelt.
    fn smelt(&self, at: &At) -> Readings<Predicate> {
        let (Some(at), room) = (self.eat(at, "smoke"), self.program.ontology.core.room) else { return Vec::new() };
        let rooms = self.eat(&at, "in").map_or(Vec::new(), |at| self.fitting(at, &Type::Thing(room)));
        let smells =
            |noun: &Noun| Query::Senses { sense: Sense::Smell, thing: noun.term.clone(), kind: room, situation: None };
        rooms
            .into_iter()
            .chain([Noun::any(Quantifier::Some, room, at)])
            .map(|(noun, at)| ((smells(&noun), vec![noun]), at))
            .collect()
    }

    fn tasks(&self, at: &At) -> Readings<(Verb, Vec<Noun>)> {
        let mut readings = Vec::new();
        for (verb, phrase) in self.program.verbs() {
            let matches = self.match_whole(phrase, at, true);
            readings.extend(matches.into_iter().map(|(filled, at)| ((verb, filled.nouns), at)));
        }
        if readings.is_empty() && at.index < self.tokens.len() {
            let cause =
                || ("this is neither a goal, an action nor a walk".to_owned(), "name one, as a step would".to_owned());
            self.miss(at.index..self.tokens.len(), cause);
        }
        readings
    }

    fn intended(&self, at: &At) -> Readings<Predicate> {
        let intends = |((task, nouns), at)| match task {
            Verb::Goal(goal) => Some(self.inward(Attitude::Intends(goal), nouns, at)),
            _ => None,
        };
        self.tasks(at).into_iter().filter_map(intends).collect()
    }

    fn acted_as(&self, at: &At) -> Readings<Predicate> {
        let starts = [Some(at.clone()), self.eat_any(at, &["a", "an", "the"])];
        let acts = |(id, model): (_, &program::Model)| {
            let meant = || Meant::Casting(Casting::Model(id));
            let end = starts
                .iter()
                .flatten()
                .find_map(|at| Some(self.meaning(at.index, self.eat(at, &model.name)?, meant())))?;
            Some(self.inward(Attitude::ActsAs(id), Vec::new(), end))
        };
        self.program.models.iter().filter_map(acts).collect()
    }

    /// What can follow "you have".
    fn recalled(&self, at: &At) -> Readings<Predicate> {
        let mut found: Readings<(Experience, Vec<Noun>)> = Vec::new();
        for (words, how) in
            [("managed to", Experience::Managed as fn(Verb) -> Experience), ("failed to", Experience::Failed)]
        {
            let tasks = self.eat(at, words).map_or(Vec::new(), |at| self.tasks(&at));
            found.extend(tasks.into_iter().map(|((task, nouns), at)| ((how(task), nouns), at)));
        }
        let senses = [
            ("seen", Sense::Sight),
            ("heard", Sense::Hearing),
            ("smelt", Sense::Smell),
            ("smelled", Sense::Smell),
            ("been told about", Sense::Hearsay),
        ];
        for (sense, at) in senses.into_iter().filter_map(|(words, sense)| Some((sense, self.eat(at, words)?))) {
            found.extend(self.perceptions(sense, at));
        }
        self.recollections(found)
    }

    fn perceptions(&self, sense: Sense, at: At) -> Readings<(Experience, Vec<Noun>)> {
        let mut present = if sense == Sense::Smell { self.smelt(&at) } else { self.sensed(sense, &at) };
        present.extend(if sense == Sense::Hearing { self.overheard(at) } else { Vec::new() });
        let experience = |query| match query {
            Query::Senses { situation: Some((concept, _)), .. } => Experience::Witnessed(sense, concept),
            Query::Senses { .. } => Experience::Sensed(sense),
            _ => Experience::HeardSay,
        };
        present.into_iter().map(|((query, nouns), at)| ((experience(query), nouns), at)).collect()
    }

    /// Each as it is, and with any time that follows it.
    fn recollections(&self, found: Readings<(Experience, Vec<Noun>)>) -> Readings<Predicate> {
        let mut readings = Vec::new();
        for ((experience, nouns), at) in found {
            let (ever, at) = self.inward(Attitude::Recalls(experience), nouns, at);
            let spans = self.eat_any(&at, &["in the last", "within the last", "for"]);
            for (span, at) in spans.map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
                let mut lately = ever.clone();
                if let Query::Inward { within_s, .. } = &mut lately.0 {
                    *within_s = Some(Box::new(span.term));
                }
                readings.push((lately, at));
            }
            readings.push((ever, at));
        }
        readings
    }
}
