//! The notation of the PRESTO papers, such as `any fire // intensity > 3.5f`. It is read by the same rules as the English,
//! so the two can be mixed: `//` stands where `'s` does. Its sets are in `relations`.

use base::spelling::{advice, squash};
use program::{Axis, Comparison, Operator, Query, Selection, Term, Type, Value};

use super::nouns::Noun;
use super::phrases::Filled;
use super::{At, Meant, Reader, Readings};
use crate::declare::phrases::show;
use crate::lexer::Class;

/// What everything has, whatever its kind.
const AXES: [(&str, Axis); 5] =
    [("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z), ("rotation", Axis::Rotation), ("size", Axis::Size)];

impl Reader<'_> {
    pub(super) fn is_before(&self, at: &At, offset: usize, mark: &str) -> bool {
        self.tokens.get(at.index + offset).is_some_and(|token| token.is(mark))
    }

    /// Reads past `name` however its words are joined: `in charge`, `inCharge` or `in_charge`.
    pub(super) fn eat_symbol(&self, at: &At, name: &str) -> Option<At> {
        let (wanted, mut read) = (squash(name), String::new());
        for (count, token) in
            (1..).zip(&self.tokens[at.index..]).take_while(|(_, own)| !matches!(own.class, Class::Mark | Class::Text))
        {
            read += &squash(&token.lower);
            if read.len() >= wanted.len() {
                return (read == wanted).then(|| self.advance(at, count));
            }
        }
        None
    }

    /// What can follow `//`, beyond the qualities of the owner's kind.
    pub(super) fn universals(&self, owner: &Noun, at: &At) -> Readings<Noun> {
        let noun = |term, value_type| Noun { term, value_type, unit: None, ..owner.clone() };
        let mut readings = Vec::new();
        for (index, (name, axis)) in AXES.into_iter().enumerate() {
            let origin =
                Term::Const(Value::Number(self.names.origin.to_array().get(index).map_or(0.0, |&own| own as f32)));
            let term =
                Term::Arithmetic(Box::new([Term::Pose(Box::new(owner.term.clone()), axis), origin]), Operator::Add);
            readings.extend(self.eat(at, name).map(|at| (noun(term, Type::Number), at)));
        }
        if let Some((var, Type::Choice(names))) = self.peek(at).and_then(|own| at.scope.find(&own.lower)) {
            let ontology = &self.program.ontology;
            let qualities: Option<Vec<_>> =
                names.iter().map(|&own| Some((own, ontology.quality_named(self.words.text(own))?))).collect();
            if let Some(qualities @ [(_, first), ..]) = qualities.as_deref() {
                let case = |&(name, quality)| (Value::Word(name), Term::Quality(Box::new(owner.term.clone()), quality));
                let term = Term::Switch(Box::new(Term::Var(var)), qualities.iter().map(case).collect());
                readings.push((noun(term, ontology.qualities[*first].value_type.clone()), self.advance(at, 1)));
            }
        }
        readings
    }

    /// Ahead of `//`, a name may be run together, and a kind stands for the only thing of it.
    pub(super) fn item(&self, at: &At) -> Option<(Noun, At)> {
        let (word, ontology) = (self.peek(at)?, &self.program.ontology);
        let wanted = squash(&word.text);
        let is_it =
            |name: &str| [name, name.strip_prefix("the ").unwrap_or(name)].into_iter().any(|own| squash(own) == wanted);
        if let Some(named) = self.names.all().find(|own| is_it(&own.name)) {
            return Some(self.constant(
                at.index,
                self.named(&named.name, at.index..at.index + 1)?,
                self.advance(at, 1),
            ));
        }
        let kind = self.kind_meant(word).filter(|_| self.is_before(at, 1, "//"))?;
        if self.names.all().filter(|own| ontology.is_a(own.kind, kind)).nth(1).is_some() {
            let help = format!("write \"all {0}\" or \"any {0}\"", word.text);
            self.misfit(at.index..at.index + 1, || {
                (format!("there is more than one {}", ontology.kinds[kind].name), help)
            });
            return None;
        }
        let mut at = self.advance(at, 1);
        let things = Selection { var: at.scope.add_unnamed(), kind, filter: Query::TRUE };
        Some((Noun::new(Term::Only(Box::new(things)), Type::Thing(kind)), at))
    }

    /// `count (firefighter)`, or `count (reception // hasInside)`.
    pub(super) fn counts(&self, at: &At) -> Readings<Noun> {
        let Some(start) = self.eat(at, "count (") else { return Vec::new() };
        let mut counts = self.sizes(&start);
        let quantified = self.eat_any(&start, &["all", "any", "every"]).unwrap_or(start.clone());
        let mut selections = self.selections(quantified, false);
        selections.retain(|(_, end)| self.is_before(end, 0, ")"));
        if selections.is_empty() {
            for (noun, mut end) in self.things(start).into_iter().filter(|(noun, _)| noun.binder.is_none()) {
                let (var, kind) = (end.scope.add_unnamed(), noun.kind().unwrap_or(self.program.ontology.core.thing));
                selections.push((
                    Selection { var, kind, filter: Query::Compare(Term::Var(var), Comparison::Equal, noun.term) },
                    end,
                ));
            }
        }
        for (things, mut end) in selections {
            end.scope.forget_since(at.scope.mark());
            counts.push((Noun::new(Term::Count(Box::new(things)), Type::Number), end));
        }
        counts.into_iter().filter_map(|(noun, end)| Some((noun, self.eat(&end, ")")?))).collect()
    }

    /// `fire_in (Room 4)`, or `fire_in (room = Room 4)`, for the situation, concept or fact with those words.
    pub(super) fn calls(&self, at: &At) -> Readings<(Query, Filled)> {
        let Some(word) = self.peek(at).filter(|own| own.is_word() && self.is_before(at, 1, "(")) else {
            return Vec::new();
        };
        type Make<'m> = Box<dyn Fn(Vec<Term>) -> Query + 'm>;
        let concepts = self
            .program
            .concepts
            .iter()
            .map(|(id, own)| (&own.phrase, Box::new(move |terms| Query::Concept(id, terms)) as Make));
        let facts = self
            .program
            .relations
            .iter()
            .map(|(id, own)| (&own.phrase, Box::new(move |terms| Query::Related(id, terms)) as Make));
        let mut readings = Vec::new();
        for (phrase, make) in concepts.chain(facts) {
            let with_slots = squash(&phrase.filled(|slot| phrase.slots[slot].name.clone()));
            if ![squash(&phrase.symbol()), with_slots].contains(&squash(&word.text)) {
                continue;
            }
            let meant = Meant::Phrase(show(&self.program.ontology, phrase), Vec::new());
            let called = self.meaning(at.index, self.advance(at, 1), meant);
            let mut begun = vec![(Filled::default(), self.advance(&called, 1))];
            for (index, slot) in phrase.slots.iter().enumerate() {
                let longer = |(filled, at): (Filled, At)| {
                    let at = if index == 0 { Some(at) } else { self.eat(&at, ",") };
                    let at = at.map(|at| self.eat(&at, &format!("{} =", slot.name)).unwrap_or(at));
                    let nouns = at.map_or(Vec::new(), |at| self.fitting(at, &slot.value_type)).into_iter();
                    nouns.map(move |(noun, at)| {
                        (Filled { nouns: [&filled.nouns[..], &[noun]].concat(), not_after: None }, at)
                    })
                };
                begun = begun.into_iter().flat_map(longer).collect();
            }
            readings.extend(
                begun
                    .into_iter()
                    .filter_map(|(filled, at)| Some(((make(filled.terms()), filled), self.eat(&at, ")")?))),
            );
            let close = (at.index..self.tokens.len()).find(|&index| self.tokens[index].is(")"));
            let inside =
                close.map(|close| &self.tokens[at.index + 2..close]).filter(|own| own.iter().all(|own| !own.is("(")));
            let count = inside.map(|own| own.split(|token| token.is(",")).filter(|own| !own.is_empty()).count());
            if let Some((count, close)) = count.zip(close).filter(|own| own.0 != phrase.slots.len()) {
                let names: Vec<&str> = phrase.slots.iter().map(|slot| slot.name.as_str()).collect();
                let help = format!("write it like: {} ({})", word.text, names.join(", "));
                self.misfit(at.index..close + 1, || {
                    (format!("this takes {} in its brackets, and has {count}", names.len()), help)
                });
            }
        }
        readings
    }

    /// `'safe' == Kim // status`, in which it is the right side that says what the text means.
    pub(super) fn reversed(&self, at: &At) -> Readings<(Query, Filled)> {
        let is_equal = self.is_before(at, 1, "==");
        if self.peek(at).is_none_or(|own| own.class != Class::Text) || !(is_equal || self.is_before(at, 1, "!=")) {
            return Vec::new();
        }
        let start = self.advance(at, 2);
        let mut subjects = self.nouns(start.clone(), None);
        subjects.extend(if subjects.is_empty() { self.fitting(start, &Type::Text) } else { Vec::new() });
        let compare = |(subject, end): (Noun, At)| {
            let text = self.text(&self.tokens[at.index].text, at, Some(&subject.value_type))?;
            let query = super::conditions::equality(&subject, &text, is_equal);
            (text.value_type == subject.value_type)
                .then_some(((query, Filled { nouns: vec![subject], not_after: None }), end))
        };
        subjects.into_iter().filter(|(own, _)| own.kind().is_none()).filter_map(compare).collect()
    }

    /// For a word after `//` that means nothing there.
    pub(super) fn unknown_symbol(&self, owner: &Noun, at: &At, known: impl Iterator<Item = String>) {
        let Some(word) = self.peek(at) else { return };
        self.miss(at.index..at.index + 1, || {
            let known: Vec<String> = known.collect();
            let message = format!("{} has no quality called \"{}\"", self.describe(&owner.value_type), word.text);
            (message, advice(&word.text, known.iter().map(String::as_str)))
        });
    }
}
