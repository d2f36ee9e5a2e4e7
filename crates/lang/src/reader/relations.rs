//! Relational qualities, which have many values: `fire // isInside contains (reception)`. Every fact or concept
//! between two things is one, by its words run together.

use base::spelling::squash;
use program::{
    Comparison, ConceptId, KindId, Operator, Part, Phrase, Program, QualityId, Query, RelationId, Selection, Sense,
    Term, Type, Value, Var,
};

use super::nouns::{Noun, Quantifier};
use super::phrases::Filled;
use super::{At, Reader, Readings};
use crate::lexer::Class;

const IS_PERFORMING: &str = "isPerforming";

/// How the owner of a relational quality stands to each of its values.
#[derive(Clone)]
pub(crate) enum Link {
    IsInside,
    HasInside,
    Fact {
        relation: RelationId,
        is_inverse: bool,
    },
    Concept(ConceptId),
    /// It has one value at most.
    Quality(QualityId),
    /// The one whose name the variable holds.
    Named(Var, Vec<(Value, Link)>),
}

/// Each with its name, and the kinds of its owners and of its values.
pub(crate) fn links(program: &Program) -> Vec<(String, [KindId; 2], Link)> {
    let core = &program.ontology.core;
    let mut links = vec![
        ("isInside".to_owned(), [core.thing, core.place], Link::IsInside),
        ("hasInside".to_owned(), [core.place, core.thing], Link::HasInside),
    ];
    let mut add = |phrase: &Phrase, link| {
        if let [Some(owner), Some(value)] =
            phrase.slots.iter().map(|slot| slot.value_type.kind()).collect::<Vec<_>>()[..]
        {
            links.push((phrase.symbol(), [owner, value], link));
        }
    };
    for (relation, own) in program.relations.iter() {
        add(&own.phrase, Link::Fact { relation, is_inverse: false });
        own.inverse.iter().for_each(|phrase| add(phrase, Link::Fact { relation, is_inverse: true }));
    }
    let concepts = program.concepts.iter().filter(|(_, own)| own.phrase.symbol() != "hasInside");
    concepts.for_each(|(id, own)| add(&own.phrase, Link::Concept(id)));
    links
}

impl Link {
    fn holds(&self, program: &Program, owner: &Term, value: &Term) -> Query {
        let (owner, value, core) = (owner.clone(), value.clone(), &program.ontology.core);
        match self {
            Self::IsInside => Query::Inside(owner, value),
            // Zones and doors are part of a place, and not what is in it.
            Self::HasInside => {
                let is_fixed = Query::Any([core.place, core.gate].map(|kind| Query::IsA(value.clone(), kind)).into());
                Query::All(vec![is_fixed.negated(), Query::Inside(value, owner)])
            }
            &Self::Fact { relation, is_inverse } => {
                Query::Related(relation, if is_inverse { vec![value, owner] } else { vec![owner, value] })
            }
            &Self::Concept(concept) => Query::Concept(concept, vec![owner, value]),
            &Self::Quality(quality) => {
                Query::Compare(Term::Quality(Box::new(owner), quality), Comparison::Equal, value)
            }
            Self::Named(var, cases) => {
                let is_named = |name| Query::Compare(Term::Var(*var), Comparison::Equal, Term::Const(name));
                Query::Any(
                    cases
                        .iter()
                        .map(|(name, link)| Query::All(vec![is_named(*name), link.holds(program, &owner, &value)]))
                        .collect(),
                )
            }
        }
    }
}

/// The values of a relational quality.
#[derive(Clone)]
struct Set {
    owner: Noun,
    kind: KindId,
    link: Link,
}

impl Reader<'_> {
    /// Those that something of this kind may have, with the kind of the values of each.
    fn links_of(&self, kind: KindId, at: &At) -> Vec<(String, KindId, Link)> {
        let all = links(self.program);
        let named = self.peek(at).and_then(|own| match at.scope.find(&own.lower)? {
            (var, Type::Choice(names)) => {
                let link = |&name| {
                    Some((
                        Value::Word(name),
                        all.iter().find(|own| own.0.to_lowercase() == self.words.text(name))?.2.clone(),
                    ))
                };
                Some((
                    own.lower.clone(),
                    self.program.ontology.core.thing,
                    Link::Named(var, names.iter().map(link).collect::<Option<_>>()?),
                ))
            }
            _ => None,
        });
        let fitting = all.into_iter().filter(|own| self.program.ontology.overlap(kind, own.1[0]));
        let single =
            |(id, own): (_, &program::Quality)| Some((own.name.clone(), own.value_type.kind()?, Link::Quality(id)));
        fitting
            .map(|(name, [_, kind], link)| (name, kind, link))
            .chain(self.possible_qualities(kind).filter_map(single))
            .chain(named)
            .collect()
    }

    /// The names of those, for a suggestion.
    pub(super) fn relational_names(&self, kind: KindId, at: &At) -> impl Iterator<Item = String> + use<> {
        let is_actor = self.program.ontology.overlap(kind, self.program.ontology.core.actor);
        self.links_of(kind, at).into_iter().map(|own| own.0).chain(is_actor.then(|| IS_PERFORMING.to_owned()))
    }

    fn sets(&self, owners: &Readings<Noun>) -> Readings<Set> {
        let mut readings = Vec::new();
        for (owner, at) in owners {
            let Some((kind, at)) = owner.kind().zip(self.eat(at, "//")) else { continue };
            for (name, kind, link) in self.links_of(kind, &at) {
                readings.extend(self.eat_symbol(&at, &name).map(|end| (Set { owner: owner.clone(), kind, link }, end)));
            }
        }
        readings
    }

    fn performers(&self, owners: &Readings<Noun>) -> Readings<Noun> {
        let read =
            |(owner, at): &(Noun, At)| Some((owner.clone(), self.eat_symbol(&self.eat(at, "//")?, IS_PERFORMING)?));
        owners.iter().filter(|own| own.0.kind().is_some()).filter_map(read).collect()
    }

    fn members(&self, set: &Set, at: &mut At) -> Selection {
        let var = at.scope.add_unnamed();
        Selection { var, kind: set.kind, filter: set.link.holds(self.program, &set.owner.term, &Term::Var(var)) }
    }

    /// `Kim // isInside`, as a question of its own.
    pub(super) fn listings(&self, at: At) -> Readings<Selection> {
        let sets = self.sets(&self.nouns(at, None)).into_iter().filter(|(set, _)| set.owner.binder.is_none());
        sets.map(|(set, mut at)| (self.members(&set, &mut at), at)).collect()
    }

    /// How many values one has.
    pub(super) fn sizes(&self, at: &At) -> Readings<Noun> {
        let owners = self.nouns(at.clone(), None);
        let number = |owner: Noun, term| Noun { term, value_type: Type::Number, unit: None, ..owner };
        let sets = self.sets(&owners).into_iter().filter(|(set, _)| !matches!(set.link, Link::Quality(_)));
        let count = |(set, mut at): (Set, At)| {
            (number(set.owner.clone(), Term::Count(Box::new(self.members(&set, &mut at)))), at)
        };
        let mut readings: Readings<Noun> = sets.map(count).collect();
        for (owner, mut at) in self.performers(&owners) {
            let mut sum = Term::Const(Value::Number(0.0));
            for relation in self.activity_ids() {
                let var = at.scope.add_unnamed();
                let is_owner = Query::Compare(Term::Var(var), Comparison::Equal, owner.term.clone());
                let filter = Query::All(vec![is_owner, self.performs_any(&owner.term, relation, &mut at)]);
                let count = Term::Count(Box::new(Selection { var, kind: self.program.ontology.core.actor, filter }));
                sum = Term::Arithmetic(Box::new([sum, count]), Operator::Add);
            }
            readings.push((number(owner, sum), at));
        }
        readings
    }

    /// `subjects` are the nouns that the statement can start with.
    pub(super) fn containments(&self, subjects: &Readings<Noun>) -> Readings<(Query, Filled)> {
        let mut readings = Vec::new();
        for (set, end) in self.sets(subjects) {
            let Some((is_bracketed, at)) = self.contains(&end) else {
                if !matches!(set.link, Link::Quality(_)) {
                    self.needs_one(&end);
                }
                continue;
            };
            let mut values = self.fitting(at.clone(), &Type::Thing(set.kind));
            if let Some(kind) = self.peek(&at).and_then(|word| self.kind_meant(word)).filter(|_| values.is_empty()) {
                values.push(Noun::any(Quantifier::Some, kind, self.advance(&at, 1)));
            }
            for (value, end) in values {
                let query = set.link.holds(self.program, &set.owner.term, &value.term);
                let filled = Filled { nouns: vec![set.owner.clone(), value], not_after: None };
                readings.extend(self.closed(end, is_bracketed).map(|end| ((query, filled), end)));
            }
        }
        for (noun, end) in
            subjects.iter().filter(|(noun, end)| noun.kind().is_none() && self.is_before(end, 0, "contains"))
        {
            let cause = || {
                (
                    format!("this has one value, which is {}", self.describe(&noun.value_type)),
                    "compare it with \"==\"".to_owned(),
                )
            };
            self.misfit(end.index..end.index + 1, cause);
        }
        for (owner, end) in self.performers(subjects) {
            let Some((is_bracketed, at)) = self.contains(&end) else {
                self.needs_one(&end);
                continue;
            };
            let closed = |(reading, end)| Some((reading, self.closed(end, is_bracketed)?));
            readings.extend(self.performances(&owner, &at).into_iter().filter_map(closed));
        }
        readings
    }

    /// For a set that ends at `end`, where a single value is wanted.
    fn needs_one(&self, end: &At) {
        if !self.is_before(end, 0, ")") {
            let cause = || {
                (
                    "this has many values".to_owned(),
                    "ask whether it \"contains (...)\" one, or \"count (...)\" them".to_owned(),
                )
            };
            self.misfit(end.index - 1..end.index, cause);
        }
    }

    /// Reads past "contains", and says whether a bracket follows.
    fn contains(&self, at: &At) -> Option<(bool, At)> {
        let at = self.eat(at, "contains")?;
        Some(self.eat(&at, "(").map_or((false, at), |at| (true, at)))
    }

    fn closed(&self, at: At, is_bracketed: bool) -> Option<At> {
        if is_bracketed { self.eat(&at, ")") } else { Some(at) }
    }

    fn activity_ids(&self) -> impl Iterator<Item = RelationId> {
        self.program.relations.iter().filter(|(_, own)| own.sense == Some(Sense::Sight)).map(|(id, _)| id)
    }

    /// Whatever things are in its slots.
    fn performs_any(&self, owner: &Term, relation: RelationId, at: &mut At) -> Query {
        let (mut parts, mut terms) = (Vec::new(), vec![owner.clone()]);
        for slot in &self.program.relations[relation].phrase.slots[1..] {
            let (Some(kind), var) = (slot.value_type.kind(), at.scope.add_unnamed()) else { return Query::FALSE };
            parts.push(Query::Each { var, kind, nearest_first: false, is_recalled: false });
            terms.push(Term::Var(var));
        }
        Query::all(parts.into_iter().chain([Query::Related(relation, terms)]))
    }

    /// `evacuating Mr Rossi`, or just `evacuating` or `'evacuating'`.
    fn performances(&self, owner: &Noun, at: &At) -> Readings<(Query, Filled)> {
        let (alone, mut readings, mut names) =
            (Filled { nouns: vec![owner.clone()], not_after: None }, Vec::new(), Vec::new());
        for relation in self.activity_ids() {
            let phrase = &self.program.relations[relation].phrase;
            let whole = self.match_from(phrase, 2, vec![(alone.clone(), at.clone())], true).into_iter();
            readings.extend(whole.map(|(filled, end)| ((Query::Related(relation, filled.terms()), filled), end)));
            let words = phrase.parts[2..]
                .iter()
                .map_while(|part| if let Part::Word(word) = part { Some(word.as_str()) } else { None });
            let name = words.collect::<Vec<_>>().join(" ");
            let is_quoted =
                self.peek(at).is_some_and(|own| own.class == Class::Text && squash(&own.text) == squash(&name));
            let end = if is_quoted { Some(self.advance(at, 1)) } else { self.eat_symbol(at, &name) };
            if let Some(mut end) = end.filter(|end| readings.iter().all(|(_, other)| other.index != end.index)) {
                readings.push(((self.performs_any(&owner.term, relation, &mut end), alone.clone()), end));
            }
            names.push(name);
        }
        if let Some(word) = self.peek(at).filter(|_| readings.is_empty()) {
            let help = || base::spelling::advice(&word.text, names.iter().map(String::as_str));
            self.miss(at.index..at.index + 1, || (format!("there is no activity called \"{}\"", word.text), help()));
        }
        readings
    }
}
