//! Gives the things of the plan and the cast what an ontology says of the individuals that have their names.

use std::collections::{BTreeMap, BTreeSet};

use base::spelling::{squash, with_article};
use base::{Diagnostic, Id, Thing};
use formats::owl::{Iri, Owl, Place, Term, split};
use program::{Fact, KindId, Program, QualityId, Relation, Type, Value};

use super::classes::Kinds;
use super::properties::{Target, key};
use super::{Imported, Translation, types};
use crate::load::qualities::{Reader, Refusal};
use crate::load::{Blueprint, Part, Spot};

const MOST_LISTED: usize = 8;

#[derive(Default)]
pub(super) struct Individuals {
    /// By squashed name. A name that several share stands for none.
    named: BTreeMap<String, Option<Iri>>,
    kinds: BTreeMap<Iri, String>,
}

impl Individuals {
    /// A thing has one kind, so an individual of several classes gets one that is all of them.
    pub fn gather(owl: &Owl, kinds: &Kinds, translations: &mut Vec<Translation>) -> Self {
        let (mut all, mut joint) = (Self::default(), BTreeSet::new());
        for (iri, individual) in &owl.individuals {
            for name in owl.labels.get(iri).into_iter().chain([&split(iri).1]).filter(|name| !name.is_empty()) {
                let owner = all.named.entry(squash(name)).or_insert_with(|| Some(iri.clone()));
                owner.take_if(|owner| owner != iri);
            }
            let mut own = kinds.most_particular(&kinds.of(&individual.classes));
            own.sort_by_key(|&kind| kinds.name(kind));
            let name = own.iter().map(|&kind| kinds.name(kind)).collect::<Vec<_>>().join("And");
            if own.len() > 1 && joint.insert(name.clone()) {
                translations
                    .push(Translation { text: kinds.declaration(&name, &own), place: individual.place.clone() });
            }
            all.kinds.extend((!own.is_empty() && own != [kinds.thing]).then(|| (iri.clone(), name)));
        }
        all
    }

    fn find(&self, name: &str) -> Option<&Iri> {
        (!self.named.is_empty()).then(|| self.named.get(&squash(name))?.as_ref())?
    }
}

/// A thing of the plan or the cast.
#[derive(Clone)]
struct Namesake {
    thing: Thing,
    name: String,
    kind: KindId,
    /// Its row of the cast.
    part: Option<usize>,
}

struct Furnisher<'a, 'r> {
    program: &'a Program,
    owl: &'a Owl,
    fixtures: &'a mut [Blueprint],
    cast: &'a mut [Part],
    reader: &'a mut Reader<'r>,
    /// What the ontology has given so far.
    given: BTreeMap<(Thing, QualityId), Value>,
    facts: Vec<Fact>,
}

/// One side of a statement: a thing of the scenario or, if there is none, only a term.
type Side<'a> = (&'a Term, Option<&'a Namesake>);

impl Imported {
    /// The kind of the individual with this name, and where the ontology has it.
    pub fn kind_of(&self, name: &str) -> Option<(&str, String)> {
        let iri = self.individuals.find(name)?;
        let Place { file, line } = &self.owl.individuals[iri].place;
        Some((self.individuals.kinds.get(iri)?, format!("{file}:{line}")))
    }

    pub(in crate::load) fn furnish(
        &mut self,
        program: &Program,
        (fixtures, cast): (&mut [Blueprint], &mut [Part]),
        reader: &mut Reader,
        problems: &mut Vec<Diagnostic>,
    ) {
        let namesakes = self.namesakes(fixtures, cast);
        let (owl, given, facts) = (&self.owl, BTreeMap::new(), Vec::new());
        let mut furnisher = Furnisher { program, owl, fixtures, cast, reader, given, facts };
        let sides = |term| -> Vec<Side> {
            let things = Term::node(term).and_then(|iri| namesakes.get(iri));
            things.map_or(vec![(term, None)], |things| things.iter().map(|thing| (term, Some(thing))).collect())
        };
        let subjects: Vec<Term> = owl.individuals.keys().map(|iri| Term::Node(iri.clone())).collect();
        for ((iri, individual), subject) in owl.individuals.iter().zip(&subjects) {
            let kind = self.individuals.kinds.get(iri).and_then(|name| program.ontology.kind_named(name));
            for (kind, own) in
                kind.iter().flat_map(|&kind| namesakes.get(iri).into_iter().flatten().map(move |own| (kind, own)))
            {
                problems.extend(mismatch(program, own, kind, &individual.place));
            }
            for (property, object, place) in individual.values.iter().filter(|_| namesakes.contains_key(iri)) {
                let binding = &self.bindings[property];
                for (a, b) in sides(subject).into_iter().flat_map(|a| sides(object).into_iter().map(move |b| (a, b))) {
                    let (a, b) = if binding.is_reversed { (b, a) } else { (a, b) };
                    problems.extend(furnisher.give(&binding.target, a, b, place).err());
                }
            }
        }
        self.facts = furnisher.facts;
        problems.extend(self.strangers(|iri| namesakes.contains_key(iri)));
    }

    fn namesakes(&self, fixtures: &[Blueprint], cast: &[Part]) -> BTreeMap<Iri, Vec<Namesake>> {
        let actors = cast
            .iter()
            .enumerate()
            .flat_map(|(row, part)| part.names.iter().map(move |name| (name, part.kind, Some(row))));
        let mut namesakes = BTreeMap::<Iri, Vec<_>>::new();
        for (index, (name, kind, part)) in
            fixtures.iter().map(|own| (&own.name, own.kind, None)).chain(actors).enumerate()
        {
            if let Some(iri) = self.individuals.find(name) {
                namesakes.entry(iri.clone()).or_default().push(Namesake {
                    thing: Thing::new(index),
                    name: name.clone(),
                    kind,
                    part,
                });
            }
        }
        namesakes
    }

    /// Tells of the individuals that are neither things of the scenario nor the choices of a quality.
    pub fn strangers(&self, is_a_thing: impl Fn(&str) -> bool) -> Option<Diagnostic> {
        let ranges = self.owl.properties.values().filter(|own| own.is_functional).map(|own| &own.range);
        let choices: BTreeSet<&str> = ranges
            .flat_map(|range| {
                let members =
                    range.types.iter().filter_map(|class| self.owl.classes.get(class)).flat_map(|own| &own.members);
                members.map(String::as_str).chain(range.choices.iter().filter_map(Term::node))
            })
            .collect();
        let all = self.owl.individuals.iter().filter(|(iri, _)| !is_a_thing(iri) && !choices.contains(iri.as_str()));
        let (names, places): (Vec<_>, Vec<_>) = all.map(|(iri, own)| (self.owl.name(iri), &own.place)).unzip();
        let more =
            names.len().checked_sub(MOST_LISTED + 1).map_or(String::new(), |more| format!(" and {} more", more + 1));
        let list = names[..names.len().min(MOST_LISTED)].join(", ");
        let noun = if names.len() == 1 { "individual" } else { "individuals" };
        let warning = places.first()?.warning(format!("no use is made of the {noun} {list}{more}"));
        Some(warning.help("an individual is used if it alone has the name of a thing of the plan or the cast"))
    }
}

fn mismatch(program: &Program, own: &Namesake, kind: KindId, place: &Place) -> Option<Diagnostic> {
    let ontology = &program.ontology;
    let [here, there] = [kind, own.kind].map(|kind| &ontology.kinds[kind].name);
    let (file, message) = (own.part.map_or("plan", |_| "cast"), format!("{} is {} here", own.name, with_article(here)));
    let help = if own.part.is_some() && !ontology.is_a(kind, ontology.core.actor) {
        format!("make it a kind of actor, in the ontology or in a .play file: kind {here} is a Person")
    } else {
        format!("to use the ontology's kind, give none in the {file}")
    };
    let warning = place.warning(format!("{message}, but stays {} as in the {file}", with_article(there))).help(help);
    (!ontology.is_a(own.kind, kind)).then_some(warning)
}

impl Furnisher<'_, '_> {
    fn give(&mut self, target: &Target, a: Side, b: Side, place: &Place) -> Result<(), Diagnostic> {
        let unused = |(cause, help): Refusal| place.warning(format!("no use is made of this: {cause}")).help(help);
        let owl = self.owl;
        let thing = |(term, own): Side| {
            let name = term.node().map_or_else(|| term.text().unwrap_or_default().to_owned(), |iri| owl.name(iri));
            let refusal = (format!("\"{name}\" is not in the plan or the cast"), "add it there".to_owned());
            own.cloned().ok_or_else(|| unused(refusal))
        };
        let (subject, ontology) = (thing(a)?, &self.program.ontology);
        match target {
            Target::Inside => self.put(&subject, &thing(b)?).map_err(unused),
            // The plan says where every gate leads.
            Target::Fact(words) if key(words) == Relation::LEADS_TO => Ok(()),
            Target::Fact(words) => {
                let Some(relation) = self.program.relation(&key(words)) else { return Ok(()) };
                let slots = &self.program.relations[relation].phrase.slots;
                let mut args = program::Args::new();
                for (slot, side) in slots.iter().zip([a, b]) {
                    let text = side.0.text().unwrap_or_default();
                    args.push(match slot.value_type {
                        Type::Thing(kind) => match thing(side)? {
                            own if ontology.is_a(own.kind, kind) => Value::Thing(own.thing),
                            own => {
                                let cause = format!("{} is not {}", own.name, with_article(&ontology.kinds[kind].name));
                                return Err(unused((cause, "give it that kind".to_owned())));
                            }
                        },
                        Type::Number => {
                            formats::text::number(text, false)
                                .map(|number| Value::Number(number as f32))
                                .map_err(|help| place.error(format!("\"{text}\" is not a number")).help(help))?
                        }
                        _ => Value::Word(self.reader.words.intern(text)),
                    });
                }
                self.facts.push(Fact { relation, args });
                Ok(())
            }
            Target::Quality(name) => {
                let Some(quality) = ontology.quality_named(name) else { return Ok(()) };
                let (cell, is_of_things) = match (&ontology.qualities[quality].value_type, b.0) {
                    (Type::Thing(_), _) => (thing(b)?.name, true),
                    (_, Term::Literal { text, .. }) => (text.trim().to_owned(), false),
                    (_, node) => (types::choice(owl, node), false),
                };
                let is_fatal = !is_of_things && ontology.kinds[subject.kind].slot(quality).is_some();
                let value = self.reader.value(subject.kind, quality, &cell, false);
                let value = value.map_err(|own| if is_fatal { place.error(own.0).help(own.1) } else { unused(own) })?;
                self.set(&subject, quality, value).map_err(unused)
            }
        }
    }

    /// The row of `own`, which can only be changed if it is that actor's alone.
    fn row(&mut self, own: &Namesake, part: usize) -> Result<&mut Part, Refusal> {
        let refusal = || (format!("{} shares a row of the cast", own.name), "give them a row of their own".to_owned());
        Some(&mut self.cast[part]).filter(|part| part.names.len() == 1).ok_or_else(refusal)
    }

    fn put(&mut self, own: &Namesake, place: &Namesake) -> Result<(), Refusal> {
        let Some(part) = own.part.filter(|&part| matches!(self.cast[part].spot, Spot::Anywhere)) else { return Ok(()) };
        let areas = self.reader.things(&place.name, self.program.ontology.core.place)?;
        self.row(own, part)?.spot = Spot::In(place.name.clone(), areas);
        Ok(())
    }

    fn set(&mut self, own: &Namesake, quality: QualityId, value: Value) -> Result<(), Refusal> {
        let ontology = &self.program.ontology;
        if self.given.get(&(own.thing, quality)).is_some_and(|&first| first != value) {
            let cause = format!("{} already has another {}", own.name, ontology.qualities[quality].name);
            return Err((cause, "keep one of them".to_owned()));
        }
        let (stated, draws) = match own.part {
            Some(part) => (&self.cast[part].qualities, &self.cast[part].draws[..]),
            None => (&self.fixtures[own.thing.index()].qualities, &[][..]),
        };
        if stated.iter().map(|own| own.0).chain(draws.iter().map(|own| own.quality)).any(|own| own == quality) {
            return Ok(());
        }
        let qualities = match own.part {
            Some(part) => &mut self.row(own, part)?.qualities,
            None => &mut self.fixtures[own.thing.index()].qualities,
        };
        qualities.push((quality, value));
        if (quality, value) == (ontology.core.locked, Value::Flag(true)) {
            qualities.push((ontology.core.open, Value::Flag(false)));
        }
        self.given.insert((own.thing, quality), value);
        Ok(())
    }
}
