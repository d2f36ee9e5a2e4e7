//! Makes a quality of each property that has one value, and a fact of each that has many.

use std::collections::{BTreeMap, BTreeSet};

use base::Diagnostic;
use base::spelling::{squash, third_person};
use formats::owl::{Iri, Owl, Property, Term};
use program::{Program, Type};

use super::Translation;
use super::classes::Kinds;
use super::names::{library_variables, lower_case, qualifier};
use super::types::Values;

/// Between two nouns, each of these already means something in the language.
const OF_THE_LANGUAGE: [&str; 16] = [
    "is",
    "is not",
    "is within",
    "is known",
    "is at least",
    "is at most",
    "is below",
    "is under",
    "is above",
    "is over",
    "is less than",
    "is more than",
    "knows",
    "knows of",
    "sees",
    "hears",
];

/// What a property has become.
#[derive(Clone)]
pub(crate) struct Binding {
    pub target: Target,
    /// Its subject is the target's object.
    pub is_reversed: bool,
}

#[derive(Clone)]
pub(crate) enum Target {
    Quality(String),
    /// By the words between its slots.
    Fact(String),
    /// Which the engine works out from where things are.
    Inside,
}

struct Quality {
    name: String,
    values: Values,
    /// The kinds that the `.play` files give it to, if they declare it.
    owners: Option<Vec<usize>>,
}

struct Translator<'a> {
    owl: &'a Owl,
    kinds: &'a Kinds,
    /// By squashed name.
    qualities: BTreeMap<String, Quality>,
    /// The words that can already follow "is".
    adjectives: BTreeSet<String>,
    /// By key. One that is only worked out, as a concept is, has no binding.
    phrases: BTreeMap<String, Option<Binding>>,
    /// The translation of each new fact that has no inverse yet.
    without_inverse: BTreeMap<String, usize>,
    translations: &'a mut Vec<Translation>,
    problems: &'a mut Vec<Diagnostic>,
}

/// As [`program::Phrase::key`] gives it.
pub(crate) fn key(words: &str) -> String {
    format!("_ {words} _")
}

pub(super) fn declare(
    owl: &Owl,
    kinds: &Kinds,
    declared: &Program,
    translations: &mut Vec<Translation>,
    problems: &mut Vec<Diagnostic>,
) -> BTreeMap<Iri, Binding> {
    let (qualities, adjectives, phrases, without_inverse) = Default::default();
    let mut translator =
        Translator { owl, kinds, qualities, adjectives, phrases, without_inverse, translations, problems };
    translator.learn(declared);

    let (mut samples, mut has_many) = (BTreeMap::new(), BTreeSet::new());
    for individual in owl.individuals.values() {
        let mut firsts = BTreeMap::new();
        for (property, value, _) in &individual.values {
            samples.entry(property).or_insert(value);
            has_many.extend((*firsts.entry(property).or_insert(value) != value).then_some(property));
        }
    }
    // Of a property and its inverse, the one that comes first is kept in the run, and the other is said in its terms.
    let mut order: Vec<_> = owl.properties.iter().map(|(iri, own)| (iri, own, lower_case(&owl.name(iri)))).collect();
    order.sort_by_cached_key(|(_, own, words)| {
        (translator.phrase(words).is_none(), !own.is_functional, words.starts_with("is "))
    });
    let mut bindings = BTreeMap::<Iri, Binding>::new();
    for (iri, property, words) in order {
        let is_single = property.is_functional || property.is_data && !has_many.contains(iri);
        let inverse = property.inverses.iter().find_map(|inverse| bindings.get(inverse)).cloned();
        let binding = match (translator.phrase(&words), inverse) {
            (Some(Some(binding)), _) if !property.is_data => binding,
            (_, Some(inverse)) => translator.inverse(iri, &words, inverse),
            _ if is_single => translator.quality(iri, &words, samples.get(iri).copied()),
            _ => translator.fact(iri, &words, samples.get(iri).copied()),
        };
        bindings.insert(iri.clone(), binding);
    }
    bindings
}

impl Translator<'_> {
    fn learn(&mut self, declared: &Program) {
        let ontology = &declared.ontology;
        for (id, quality) in ontology.qualities.iter() {
            let owners = ontology.kinds.rows().iter().enumerate().filter(|(_, kind)| kind.slot(id).is_some());
            let (values, owners) =
                (Values::of_declared(ontology, &quality.value_type), owners.map(|own| own.0).collect());
            match &values {
                Values::Flag => _ = self.adjectives.insert(quality.name.clone()),
                Values::Choice(words) => self.adjectives.extend(words.iter().cloned()),
                _ => {}
            }
            self.qualities
                .insert(squash(&quality.name), Quality { name: quality.name.clone(), values, owners: Some(owners) });
        }
        self.phrases.extend(OF_THE_LANGUAGE.map(|words| (key(words), None)));
        self.phrases.extend(declared.concepts.rows().iter().map(|concept| (concept.phrase.key(), None)));
        for relation in declared.relations.rows() {
            let own = relation.phrase.key();
            let words = own.strip_prefix("_ ").and_then(|rest| rest.strip_suffix(" _"));
            let is_of_things = relation.phrase.slots.iter().all(|slot| matches!(slot.value_type, Type::Thing(_)));
            let words = words.filter(|_| is_of_things && relation.sense.is_none());
            let binding = |is_reversed| Some(Binding { target: Target::Fact(words?.to_owned()), is_reversed });
            self.phrases.extend(relation.inverse.iter().map(|inverse| (inverse.key(), binding(true))));
            self.phrases.insert(own.clone(), binding(false));
        }
        for (words, is_reversed) in [("is inside", false), ("is in", false), ("has inside", true)] {
            self.phrases.entry(key(words)).or_insert(Some(Binding { target: Target::Inside, is_reversed }));
        }
        let said = self.phrases.keys().filter_map(|key| key.strip_prefix("_ is "));
        self.adjectives
            .extend(said.chain(["known", "nobody", "nothing", "you"]).chain(library_variables()).map(str::to_owned));
    }

    /// "lead to" is read as "leads to" is.
    fn phrase(&self, words: &str) -> Option<Option<Binding>> {
        self.phrases.get(&key(words)).or_else(|| self.phrases.get(&key(&third_person(words)))).cloned()
    }

    fn property(&self, iri: &str) -> &Property {
        &self.owl.properties[iri]
    }

    fn add(&mut self, iri: &str, text: String) {
        self.translations.push(Translation { text, place: self.property(iri).place.clone() });
    }

    /// The first of `wanted`, `fallback` and the fallback with a number that is free. Any but the first is told.
    fn free(&mut self, iri: &str, [wanted, fallback]: [&str; 2], is_free: impl Fn(&Self, &str) -> bool) -> String {
        let numbered = (2..).map(|number| format!("{fallback}{number}"));
        let mut candidates = [wanted, fallback].map(str::to_owned).into_iter().chain(numbered);
        let name = candidates.find(|name| is_free(self, name)).unwrap_or_default();
        if name != wanted {
            let message = format!("\"{wanted}\" already means something else, so {iri} is called \"{name}\"");
            self.problems.push(self.property(iri).place.warning(message).help("to choose its name, rename it"));
        }
        name
    }

    fn free_phrase(&mut self, iri: &str, words: &str) -> String {
        let fallback = format!("{words} as in {}", lower_case(&qualifier(iri)));
        self.free(iri, [words, &fallback], |own, words| own.phrase(words).is_none())
    }

    fn slots(&self, iri: &str, sample: Option<&Term>) -> (&str, String) {
        let (kinds, property) = (self.kinds, self.property(iri));
        let object = match Values::of(self.owl, kinds, property, sample) {
            Values::Number(..) | Values::Moderator => "number",
            _ if property.is_data => "text",
            _ => kinds.name(kinds.common(&kinds.of(&property.range.types))),
        };
        (kinds.name(kinds.common(&kinds.of(&property.domain))), object.to_owned())
    }

    fn fact(&mut self, iri: &str, words: &str, sample: Option<&Term>) -> Binding {
        let words = self.free_phrase(iri, words);
        let (subject, object) = self.slots(iri, sample);
        let text = format!("fact <x: {subject}> {words} <y: {object}>\n");
        self.without_inverse.insert(words.clone(), self.translations.len());
        self.add(iri, text);
        self.phrases.insert(key(&words), None);
        Binding { target: Target::Fact(words), is_reversed: false }
    }

    fn inverse(&mut self, iri: &str, words: &str, of: Binding) -> Binding {
        let words = self.free_phrase(iri, words);
        self.phrases.insert(key(&words), None);
        let (a, b) = if of.is_reversed { ("x", "y") } else { ("y", "x") };
        let reversed = Binding { is_reversed: !of.is_reversed, ..of };
        let condition = match &reversed.target {
            Target::Fact(fact)
                if reversed.is_reversed
                    && let Some(index) = self.without_inverse.remove(fact) =>
            {
                let text = &mut self.translations[index].text;
                text.insert_str(text.len() - 1, &format!(", inversely <y> {words} <x>"));
                return reversed;
            }
            Target::Fact(fact) => format!("{a} {fact} {b}"),
            Target::Inside => format!("{a} is inside {b}"),
            Target::Quality(name) if matches!(self.qualities[&squash(name)].values, Values::Thing(_)) => {
                format!("{a}'s {name} is {b}")
            }
            Target::Quality(name) => {
                let message = format!("no use is made of {iri}, since the values of \"{name}\" are not things");
                self.problems.push(self.property(iri).place.warning(message));
                return reversed;
            }
        };
        // The slots take anything, since a declared quality or fact may be of other kinds than the ontology says.
        self.add(iri, format!("concept <x: Thing> {words} <y: Thing>:\n    {condition}\n"));
        reversed
    }

    fn quality(&mut self, iri: &str, words: &str, sample: Option<&Term>) -> Binding {
        let (owl, kinds) = (self.owl, self.kinds);
        let property = &owl.properties[iri];
        let mut values = Values::of(owl, kinds, property, sample);
        if let Values::Number(Some(least), Some(most)) = values
            && least > most
        {
            let message = format!("{iri} has a least value of {least}, which is above its most, {most}");
            self.problems.push(property.place.error(message).help("mend its range"));
            values = Values::Number(None, None);
        }
        // In the body of a kind, these words would begin a rule.
        let words = words.replace(" is always", " is-always").replace(" tends to", " tends-to");
        let without_has = words.strip_prefix("has ").filter(|_| values != Values::Flag);
        let wanted = words.strip_prefix("is ").or(without_has).unwrap_or(&words);
        let fallback = format!("{} {wanted}", lower_case(&qualifier(iri)));
        let name = self.free(iri, [wanted, &fallback], |own, name| match own.qualities.get(&squash(name)) {
            Some(quality) => quality.values.serves_for(kinds, &values),
            None => values != Values::Flag || !own.adjectives.contains(name),
        });
        if let Values::Choice(choices) = &values
            && let Some(taken) = choices.iter().find(|&choice| self.adjectives.contains(choice))
            && !self.qualities.contains_key(&squash(&name))
        {
            let message = format!("\"{taken}\" already means something else, so the values of {iri} are text");
            self.problems.push(property.place.warning(message).help("write them in quotes, or rename that one"));
            values = Values::Text;
        }
        let quality = self.qualities.entry(squash(&name)).or_insert(Quality { name, values, owners: None });

        let mut domain = kinds.of(&property.domain);
        match &quality.owners {
            Some(owners) => {
                domain.retain(|&kind| kind != kinds.thing && owners.iter().all(|&own| !kinds.is_a(kind, own)))
            }
            None if domain.is_empty() => _ = domain.insert(kinds.thing),
            None => {}
        }
        let is_of_things = matches!(quality.values, Values::Thing(_));
        let (name, values) = (quality.name.clone(), quality.values.text(kinds));
        let hidden = if property.is_hidden { ", on examination" } else { "" };
        for kind in domain {
            self.add(iri, format!("kind {}:\n    {name}: {values}{hidden}\n", kinds.name(kind)));
        }
        let binding = Binding { target: Target::Quality(name), is_reversed: false };
        // "x is part of y" reads better than "x's part of is y".
        if is_of_things && words.starts_with("is ") && self.phrase(&words).is_none() {
            self.inverse(iri, &words, Binding { is_reversed: true, ..binding.clone() });
        }
        binding
    }
}
