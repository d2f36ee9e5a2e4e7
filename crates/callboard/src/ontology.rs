//! A scenario as OWL, and OWL as `.play` text.

use std::collections::{BTreeMap, BTreeSet};

use base::spelling::squash;
use base::{Diagnostic, Id, Thing};
use formats::owl::{Class, Individual, Iri, Owl, Place, Property, Range, THING, Term, escaped, split};
use program::{Fact, KindId, Part, Phrase, QualityId, Relation, RelationId, Type, Value};

use crate::Scenario;
use crate::load::Spot;
use crate::load::meaning::owl::names::capitalised;
use crate::load::meaning::owl::{Imported, Target};
use crate::load::meaning::words::words;
use crate::scenario::Loaded;

/// For `callboard kinds`: the declarations that `owl` stands for in a scenario that uses no library.
#[doc(hidden)]
pub fn owl_as_play(owl: Owl, problems: &mut Vec<Diagnostic>) -> Result<String, Diagnostic> {
    let (imported, translations) = Imported::translate(owl, &[], problems)?;
    problems.extend(imported.strangers(|_| false));
    Ok(translations.into_iter().map(|own| own.text).collect())
}

impl Scenario {
    /// For `callboard kinds`: its kinds, qualities and facts of two things, and its things as its files give them.
    #[doc(hidden)]
    pub fn as_owl(&self) -> Owl {
        let namespace = format!("urn:callboard:scenario:{}", escaped(self.name()));
        let owl = Owl { iri: Some(namespace.clone()), ..Owl::default() };
        let (taken, kinds, things) = Default::default();
        let mut writer = Writer { scenario: &self.0, owl, namespace, taken, kinds, things };
        writer.classes();
        let qualities: Vec<Iri> = self.0.program.ontology.qualities.ids().map(|id| writer.quality(id)).collect();
        let relations =
            self.0.program.relations.iter().filter_map(|(id, own)| Some((id, writer.relation(own)?))).collect();
        writer.individuals(&qualities);
        writer.facts(&relations);
        writer.places();
        writer.owl
    }
}

struct Writer<'a> {
    scenario: &'a Loaded,
    owl: Owl,
    namespace: String,
    taken: BTreeSet<Iri>,
    /// Both by id.
    kinds: Vec<Iri>,
    things: Vec<Iri>,
}

impl Writer<'_> {
    /// What came from an ontology keeps its IRI.
    fn iri(&mut self, name: &str, origin: Option<&Iri>) -> Iri {
        let own = format!("{}#{name}", self.namespace);
        let numbered = (2..).map(|number| format!("{own}_{number}"));
        let mut candidates = origin.cloned().into_iter().chain([own.clone()]).chain(numbered);
        candidates.find(|iri| self.taken.insert(iri.clone())).unwrap_or_default()
    }

    /// `words` in lower case, such as "has base".
    fn add_property(&mut self, words: &str, origin: Option<&Iri>, property: Property) -> Iri {
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        let iri = self.iri(&(first.replace(['\'', '’'], "") + &capitalised(rest)), origin);
        self.owl.labels.insert(iri.clone(), words.to_owned());
        self.owl.properties.insert(iri.clone(), property);
        iri
    }

    fn classes(&mut self) {
        let (ontology, imported) = (&self.scenario.program.ontology, &self.scenario.meaning.imported);
        let origins: BTreeMap<String, &Iri> = imported.kinds.iter().map(|(iri, name)| (squash(name), iri)).collect();
        for (id, kind) in ontology.kinds.iter() {
            // Reading it back must give the same name.
            let origin = origins.get(&squash(&kind.name)).copied();
            let origin = origin.filter(|iri| squash(&imported.owl.name(iri)) == squash(&kind.name));
            let iri =
                if id == ontology.core.thing { THING.to_owned() } else { self.iri(&capitalised(&kind.name), origin) };
            self.kinds.push(iri);
        }
        for (id, kind) in ontology.kinds.iter().filter(|&(id, _)| id != ontology.core.thing) {
            let above = || kind.lineage.iter().copied().filter(|&own| own != id && own != ontology.core.thing);
            let is_direct = |&parent: &KindId| above().all(|other| other == parent || !ontology.is_a(other, parent));
            let parents = above().filter(is_direct).map(|parent| self.kinds[parent.index()].clone()).collect();
            let preferred = imported.preferred.get(&squash(&kind.name)).and_then(|name| ontology.kind_named(name));
            let equivalents = preferred.map(|own| self.kinds[own.index()].clone()).into_iter().collect();
            self.owl.labels.insert(self.kinds[id.index()].clone(), kind.name.clone());
            self.owl.classes.insert(self.kinds[id.index()].clone(), Class { parents, equivalents, ..Class::default() });
        }
    }

    fn range(&self, value_type: &Type) -> Range {
        let of = |iri: &str| Range { types: [iri.to_owned()].into(), ..Range::default() };
        let choice = |&word| Term::literal(self.scenario.words.text(word), "xsd:string");
        match value_type {
            Type::Flag => of("xsd:boolean"),
            Type::Number => of("xsd:decimal"),
            Type::Text => of("xsd:string"),
            Type::Choice(words) => Range { choices: words.iter().map(choice).collect(), ..Range::default() },
            Type::Thing(kind) => of(&self.kinds[kind.index()]),
        }
    }

    fn quality(&mut self, id: QualityId) -> Iri {
        let (ontology, imported) = (&self.scenario.program.ontology, &self.scenario.meaning.imported);
        let (quality, has_it) = (&ontology.qualities[id], |kind: KindId| ontology.kinds[kind].slot(id).is_some());
        let is_first = |&kind: &KindId| ontology.kinds[kind].lineage.iter().all(|&own| has_it(own) == (own == kind));
        let [least, most] =
            quality.range.map_or([None; 2], |ends| ends.map(|end| Some(end).filter(|end| end.abs() < f32::MAX)));
        let is_data = !matches!(quality.value_type, Type::Thing(_));
        let property = Property {
            is_data,
            is_functional: true,
            domain: ontology.kinds.ids().filter(is_first).map(|kind| self.kinds[kind.index()].clone()).collect(),
            range: Range { least, most, ..self.range(&quality.value_type) },
            is_hidden: quality.is_hidden,
            is_moderator: quality.is_moderator,
            ..Property::default()
        };
        let words = format!("{} {}", if quality.value_type == Type::Flag { "is" } else { "has" }, quality.name);
        let origin = self.origin(&[&words, &quality.name], |target| matches!(target, Target::Quality(_)));
        self.add_property(
            &words,
            origin.filter(|iri| imported.owl.properties[iri].is_data == is_data).as_ref(),
            property,
        )
    }

    /// The property of the ontologies that has one of these names, and became this sort of thing.
    fn origin(&self, names: &[&str], is_sort: impl Fn(&Target) -> bool) -> Option<Iri> {
        let bindings = self.scenario.meaning.imported.bindings.iter().filter(|(_, own)| is_sort(&own.target));
        let is_named = |iri: &&Iri| names.iter().any(|name| squash(name) == squash(&split(iri).1));
        bindings.map(|(iri, _)| iri).find(is_named).cloned()
    }

    fn phrase(&mut self, phrase: &Phrase) -> Option<Iri> {
        let [subject, object] = &phrase.slots[..] else { return None };
        let said = phrase.parts.iter().filter_map(|part| if let Part::Word(word) = part { Some(word) } else { None });
        let said = said.flat_map(|word| words(word)).collect::<Vec<_>>().join(" ").to_lowercase();
        let is_of_things = matches!((&subject.value_type, &object.value_type), (Type::Thing(_), Type::Thing(_)));
        let (domain, range) = (self.range(&subject.value_type).types, self.range(&object.value_type));
        let origin = self.origin(&[&said], |target| matches!(target, Target::Fact(_)));
        is_of_things
            .then(|| self.add_property(&said, origin.as_ref(), Property { domain, range, ..Property::default() }))
    }

    fn relation(&mut self, relation: &Relation) -> Option<Iri> {
        // What an actor is doing is no fact that a file can state.
        let iri = self.phrase(relation.sense.is_none().then_some(&relation.phrase)?)?;
        if let Some(inverse) = relation.inverse.as_ref().and_then(|inverse| self.phrase(inverse)) {
            self.owl.properties.get_mut(&inverse)?.inverses.insert(iri.clone());
            self.owl.properties.get_mut(&iri)?.inverses.insert(inverse);
        }
        Some(iri)
    }

    fn individuals(&mut self, properties: &[Iri]) {
        let scenario = self.scenario;
        let fixtures = scenario.fixtures.iter().map(|own| (&own.name, own.kind, &own.qualities));
        let actors =
            scenario.cast.iter().flat_map(|part| part.names.iter().map(|name| (name, part.kind, &part.qualities)));
        let all: Vec<_> = fixtures.chain(actors).collect();
        for &(name, kind, _) in &all {
            let iri = self
                .iri(&Some(words(name).join("_")).filter(|own| !own.is_empty()).unwrap_or("thing".to_owned()), None);
            let individual = Individual { classes: [self.kinds[kind.index()].clone()].into(), ..Individual::default() };
            self.owl.labels.insert(iri.clone(), name.clone());
            self.owl.individuals.insert(iri.clone(), individual);
            self.things.push(iri);
        }
        for (index, (.., qualities)) in all.into_iter().enumerate() {
            // The last value holds.
            for (quality, value) in qualities.iter().copied().collect::<BTreeMap<_, _>>() {
                self.say(Thing::new(index), &properties[quality.index()], value);
            }
        }
    }

    fn say(&mut self, thing: Thing, property: &Iri, value: Value) {
        let value = match value {
            Value::Nothing => return,
            Value::Flag(flag) => Term::literal(flag, "xsd:boolean"),
            Value::Number(number) => Term::literal(number, "xsd:decimal"),
            Value::Word(word) => Term::literal(self.scenario.words.text(word), "xsd:string"),
            Value::Thing(other) => Term::Node(self.things[other.index()].clone()),
        };
        if let Some(individual) = self.owl.individuals.get_mut(&self.things[thing.index()]) {
            individual.values.push((property.clone(), value, Place::default()));
        }
    }

    fn facts(&mut self, properties: &BTreeMap<RelationId, Iri>) {
        let scenario = self.scenario;
        let mut facts: BTreeSet<Fact> = scenario.meaning.imported.facts.iter().cloned().collect();
        if let Some(relation) = scenario.program.relation(Relation::LEADS_TO) {
            let pairs = scenario.ground.gates().flat_map(|(gate, own)| own.rooms.iter().map(move |&room| [gate, room]));
            facts.extend(pairs.map(|pair| Fact { relation, args: pair.into_iter().map(Value::Thing).collect() }));
        }
        for Fact { relation, args } in facts {
            if let (Some(property), &[Value::Thing(subject), object]) = (properties.get(&relation), &args[..]) {
                self.say(subject, property, object);
            }
        }
    }

    /// An actor whose spot is drawn is only said to be in the place that it is drawn from.
    fn places(&mut self) {
        let scenario = self.scenario;
        let core = &scenario.program.ontology.core;
        let mut add = |words, [subject, object]: [KindId; 2]| {
            let (domain, range) = (self.range(&Type::Thing(subject)).types, self.range(&Type::Thing(object)));
            self.add_property(words, None, Property { domain, range, ..Property::default() })
        };
        let (is_inside, has_inside) =
            (add("is inside", [core.thing, core.place]), add("has inside", [core.place, core.thing]));
        for (iri, inverse) in [(&is_inside, &has_inside), (&has_inside, &is_inside)] {
            self.owl.properties.entry(iri.clone()).or_default().inverses.insert(inverse.clone());
        }
        let around = |at| -> Vec<Thing> {
            scenario.ground.areas().map(|(area, _)| area).filter(|&area| scenario.ground.contains(area, at)).collect()
        };
        let is_area = |index| scenario.ground.area(Thing::new(index)).is_some();
        let fixtures = scenario
            .fixtures
            .iter()
            .enumerate()
            .map(|(index, own)| if is_area(index) { Vec::new() } else { around(own.at) });
        let actors = scenario.cast.iter().flat_map(|part| {
            let places = match &part.spot {
                Spot::At(at) => around(*at),
                Spot::In(_, areas) if areas.len() == 1 => areas.clone(),
                _ => Vec::new(),
            };
            std::iter::repeat_n(places, part.names.len())
        });
        for (index, places) in fixtures.chain(actors).enumerate() {
            for place in places {
                self.say(Thing::new(index), &is_inside, Value::Thing(place));
                self.say(place, &has_inside, Value::Thing(Thing::new(index)));
            }
        }
    }
}
