//! Finds the classes, properties and individuals in statements, and keeps track of which statements it has used.

use std::collections::{BTreeMap, BTreeSet};

use super::statement::{Statement, Term, is_blank, is_built_in};
use super::{Class, Individual, Iri, Owl, Place, Property, Range, THING};

/// A property takes a missing domain or range from one that is up to this many links away.
const MOST_INHERITANCE: usize = 16;

struct Graph<'a> {
    statements: &'a [Statement],
    by_subject: BTreeMap<&'a str, Vec<usize>>,
    is_used: Vec<bool>,
    owl: Owl,
}

/// Also returns the statements that have no part in it.
pub(super) fn read(statements: &[Statement]) -> (Owl, Vec<&Statement>) {
    let mut by_subject = BTreeMap::<_, Vec<_>>::new();
    statements
        .iter()
        .enumerate()
        .for_each(|(index, own)| by_subject.entry(own.subject.as_str()).or_default().push(index));
    let mut graph = Graph { statements, by_subject, is_used: vec![false; statements.len()], owl: Owl::default() };
    // Each pass needs to know what the ones before it have found.
    for pass in [Graph::declare, Graph::relate, Graph::assert] {
        for (index, statement) in statements.iter().enumerate().filter(|(_, own)| !is_blank(&own.subject)) {
            let is_used = pass(&mut graph, statement).is_some();
            graph.is_used[index] |= is_used;
        }
    }
    graph.choose_labels();
    graph.complete_properties();
    let left = statements.iter().zip(graph.is_used).filter(|(_, is_used)| !is_used);
    (graph.owl, left.map(|(statement, _)| statement).collect())
}

fn is_datatype(iri: &str) -> bool {
    is_built_in(iri) && ![THING, "owl:Nothing", "owl:Class", "rdfs:Class", "rdfs:Resource"].contains(&iri)
}

impl<'a> Graph<'a> {
    fn said(&self, subject: &str, predicate: &str) -> Vec<usize> {
        let all = self.by_subject.get(subject).into_iter().flatten().copied();
        all.filter(|&index| self.statements[index].predicate == predicate).collect()
    }

    fn is_a(&self, subject: &str, class: &str) -> bool {
        self.said(subject, "rdf:type").into_iter().any(|index| self.statements[index].object.node() == Some(class))
    }

    /// The objects, whose statements are now used.
    fn take(&mut self, subject: &str, predicate: &str) -> Vec<&'a Term> {
        let (found, statements) = (self.said(subject, predicate), self.statements);
        found.iter().for_each(|&index| self.is_used[index] = true);
        found.into_iter().map(|index| &statements[index].object).collect()
    }

    /// The items of the lists that are its objects. One that runs in a circle ends there.
    fn items(&mut self, subject: &str, predicate: &str) -> Vec<&'a Term> {
        let (mut items, mut seen, mut open) = (Vec::new(), BTreeSet::new(), self.take(subject, predicate));
        while let Some(cell) = open.pop().and_then(Term::node).filter(|&cell| seen.insert(cell)) {
            items.extend(self.take(cell, "rdf:first"));
            open.extend(self.take(cell, "rdf:rest"));
        }
        items
    }

    /// The named nodes that are reached from `start`, where `step` leads on from each that has no name.
    fn named(&mut self, start: Vec<&'a Term>, mut step: impl FnMut(&mut Self, &str) -> Vec<&'a Term>) -> Vec<&'a str> {
        let (mut seen, mut open) = (BTreeSet::new(), start);
        while let Some(term) = open.pop() {
            if let Some(node) = term.node().filter(|&node| seen.insert(node) && is_blank(node)) {
                open.extend(step(self, node));
            }
        }
        seen.into_iter().filter(|node| !is_blank(node)).collect()
    }

    fn class(&mut self, iri: &str, place: &Place) -> &mut Class {
        self.owl.classes.entry(iri.to_owned()).or_insert_with(|| Class { place: place.clone(), ..Class::default() })
    }

    fn property(&mut self, iri: &str, place: &Place) -> &mut Property {
        let new = || Property { place: place.clone(), ..Property::default() };
        self.owl.properties.entry(iri.to_owned()).or_insert_with(new)
    }

    fn individual(&mut self, iri: &str, place: &Place) -> &mut Individual {
        let new = || Individual { place: place.clone(), ..Individual::default() };
        self.owl.individuals.entry(iri.to_owned()).or_insert_with(new)
    }

    fn declare(&mut self, Statement { subject, predicate, object, place }: &'a Statement) -> Option<()> {
        match object.node().filter(|_| predicate == "rdf:type")? {
            "owl:Ontology" => _ = self.owl.iri.get_or_insert_with(|| subject.clone()),
            "rdfs:Datatype" => {}
            _ if is_built_in(subject) => {}
            "owl:Class" | "rdfs:Class" => _ = self.class(subject, place),
            "rdf:Property" if self.is_a(subject, "owl:AnnotationProperty") => {}
            "owl:ObjectProperty" | "rdf:Property" => _ = self.property(subject, place),
            "owl:InverseFunctionalProperty" | "owl:SymmetricProperty" | "owl:TransitiveProperty" => {
                self.property(subject, place);
                // Each declares a property. Only the first is of further use, once that is known to have an inverse.
                return None;
            }
            "owl:DatatypeProperty" => self.property(subject, place).is_data = true,
            "owl:FunctionalProperty" => self.property(subject, place).is_functional = true,
            "owl:NamedIndividual" | THING => _ = self.individual(subject, place),
            class if is_built_in(class) || self.is_a(subject, "owl:Ontology") => return None,
            _ => {
                let classes = self.named(vec![object], |graph, node| graph.items(node, "owl:intersectionOf"));
                classes.iter().for_each(|class| _ = self.class(class, place));
                self.individual(subject, place).classes.extend(classes.into_iter().map(Iri::from));
            }
        }
        Some(())
    }

    fn relate(&mut self, Statement { subject, predicate, object, place }: &'a Statement) -> Option<()> {
        let other = object.node()?;
        match predicate.as_str() {
            "rdfs:subClassOf" => {
                let parents = self.named(vec![object], |graph, node| graph.take(node, "rdfs:subClassOf"));
                self.class(subject, place).parents.extend(parents.iter().copied().map(Iri::from));
                parents.iter().for_each(|parent| _ = self.class(parent, place));
                if is_blank(other) {
                    self.intersect(subject, other, place);
                }
            }
            "owl:equivalentClass" if self.is_a(subject, "rdfs:Datatype") => return None,
            "owl:equivalentClass" if is_blank(other) => self.define(subject, other, place),
            "owl:equivalentClass" => {
                self.class(subject, place).equivalents.insert(other.to_owned());
                self.class(other, place).equivalents.insert(subject.clone());
            }
            "owl:intersectionOf" | "owl:unionOf" | "owl:oneOf" | "owl:disjointUnionOf" => {
                (!self.is_a(subject, "rdfs:Datatype")).then(|| self.define(subject, subject, place))?;
            }
            "owl:inverseOf" if !is_blank(other) => {
                self.property(subject, place).inverses.insert(other.to_owned());
                self.property(other, place).inverses.insert(subject.clone());
            }
            "rdfs:domain" | "rdfs:range" if self.is_a(subject, "owl:AnnotationProperty") || is_built_in(subject) => {
                return None;
            }
            "rdfs:domain" => {
                let classes = self.range(object, place).types;
                self.property(subject, place).domain.extend(classes);
            }
            "rdfs:range" => {
                let Range { types, choices, least, most } = self.range(object, place);
                let own = self.property(subject, place);
                own.is_data |=
                    types.iter().any(|own| is_datatype(own)) || choices.iter().any(|own| own.text().is_some());
                own.range.types.extend(types);
                own.range.choices.extend(choices);
                (own.range.least, own.range.most) = (least.or(own.range.least), most.or(own.range.most));
            }
            _ => return None,
        }
        Some(())
    }

    /// `class` is a subclass of each class that `expression` is the intersection of.
    fn intersect(&mut self, class: &str, expression: &str, place: &Place) {
        let parts = self.items(expression, "owl:intersectionOf");
        for parent in self.named(parts, |graph, node| graph.items(node, "owl:intersectionOf")) {
            self.class(parent, place);
            self.class(class, place).implied.insert(parent.to_owned());
        }
    }

    fn define(&mut self, class: &str, expression: &str, place: &Place) {
        self.intersect(class, expression, place);
        let parts = [self.items(expression, "owl:unionOf"), self.items(expression, "owl:disjointUnionOf")].concat();
        for child in self.named(parts, |graph, node| graph.items(node, "owl:unionOf")) {
            self.class(child, place).implied.insert(class.to_owned());
        }
        let members = self.items(expression, "owl:oneOf");
        let members: Vec<&str> = members.into_iter().filter_map(Term::node).filter(|own| !is_blank(own)).collect();
        members.iter().for_each(|member| _ = self.individual(member, place).classes.insert(class.to_owned()));
        self.class(class, place).members.extend(members.into_iter().map(Iri::from));
    }

    /// Every class or datatype that it names counts, in an intersection as in a union, so it errs on the wide side.
    fn range(&mut self, term: &'a Term, place: &Place) -> Range {
        let mut range = Range::default();
        let own_datatype = term.node().filter(|node| self.is_a(node, "rdfs:Datatype") && !is_built_in(node));
        let mut step = |graph: &mut Self, node: &str| {
            range.choices.extend(graph.items(node, "owl:oneOf").into_iter().cloned());
            for facet in graph.items(node, "owl:withRestrictions").into_iter().filter_map(Term::node) {
                let mut bound = |names: [&str; 2]| {
                    let given = names.into_iter().flat_map(|name| graph.take(facet, name)).last()?;
                    given.text()?.trim().parse().ok().filter(|bound: &f32| bound.is_finite())
                };
                range.least = bound(["xsd:minInclusive", "xsd:minExclusive"]).or(range.least);
                range.most = bound(["xsd:maxInclusive", "xsd:maxExclusive"]).or(range.most);
            }
            let lists = ["owl:unionOf", "owl:intersectionOf"].map(|list| graph.items(node, list)).concat();
            [lists, graph.take(node, "owl:onDatatype"), graph.take(node, "owl:equivalentClass")].concat()
        };
        let start = own_datatype.filter(|node| !is_blank(node)).map_or(vec![term], |node| step(self, node));
        range.types = self.named(start, step).into_iter().map(Iri::from).collect();
        for class in range.types.iter().filter(|own| !is_built_in(own)) {
            if !self.is_a(class, "rdfs:Datatype") {
                self.class(class, place);
            }
        }
        range
    }

    fn assert(&mut self, Statement { subject, predicate, object, place }: &'a Statement) -> Option<()> {
        let is_yes = || object.text().and_then(crate::text::flag);
        match predicate.as_str() {
            "callboard:onExamination" => self.owl.properties.get_mut(subject)?.is_hidden = is_yes()?,
            "callboard:moderator" => self.owl.properties.get_mut(subject)?.is_moderator = is_yes()?,
            "rdf:type" if object.node()? == "owl:InverseFunctionalProperty" => {
                let inverses =
                    Some(self.owl.properties.get(subject)?.inverses.clone()).filter(|own| !own.is_empty())?;
                inverses.iter().for_each(|inverse| self.property(inverse, place).is_functional = true);
            }
            _ => {
                let is_of_a_term = self.owl.classes.contains_key(subject) || self.owl.iri.as_ref() == Some(subject);
                if object.node().is_some_and(is_blank) || is_of_a_term && !self.owl.individuals.contains_key(subject) {
                    return None;
                }
                let is_said_of_things =
                    self.owl.properties.contains_key(predicate) && self.is_a(predicate, "owl:ObjectProperty");
                self.owl.properties.get_mut(predicate)?.is_data |= object.text().is_some() && !is_said_of_things;
                // Naming it is enough to make it an individual.
                object.node().filter(|node| !is_built_in(node)).inspect(|node| _ = self.individual(node, place));
                self.individual(subject, place).values.push((predicate.clone(), object.clone(), place.clone()));
            }
        }
        Some(())
    }

    fn choose_labels(&mut self) {
        let Owl { classes, properties, individuals, .. } = &self.owl;
        let rank = |&index: &usize| match &self.statements[index].object {
            Term::Literal { text, language, .. } => {
                let is_english = language.as_ref().is_some_and(|own| own.split('-').next() == Some("en"));
                Some((!is_english, language, text))
            }
            Term::Node(_) => None,
        };
        let best =
            |iri: &Iri| self.said(iri, "rdfs:label").into_iter().filter_map(|own| Some((rank(&own)?, own))).min();
        let chosen = classes.keys().chain(properties.keys()).chain(individuals.keys()).filter_map(best);
        let chosen: Vec<(String, usize)> = chosen.map(|((.., text), index)| (text.clone(), index)).collect();
        for (text, index) in chosen {
            self.is_used[index] = true;
            self.owl.labels.insert(self.statements[index].subject.clone(), text);
        }
    }

    /// Authors give a domain and a range once, and leave an inverse or a subproperty to have them too.
    fn complete_properties(&mut self) {
        let iris: Vec<Iri> = self.owl.properties.keys().cloned().collect();
        for _ in 0..MOST_INHERITANCE {
            let mut has_changed = false;
            for iri in &iris {
                let (all, own) = (&self.owl.properties, &self.owl.properties[iri]);
                let parents = self.said(iri, "rdfs:subPropertyOf").into_iter();
                let parents = parents.filter_map(|index| all.get(self.statements[index].object.node()?));
                let inherited = parents.map(|own| (own.domain.clone(), own.range.clone(), own.is_functional));
                let mirrored = own.inverses.iter().map(|inverse| &all[inverse]).map(|own| {
                    (own.range.types.clone(), Range { types: own.domain.clone(), ..Range::default() }, false)
                });
                let (offers, place): (Vec<_>, _) = (mirrored.chain(inherited).collect(), own.place.clone());
                let own = self.property(iri, &place);
                for (domain, range, is_functional) in offers {
                    if own.domain.is_empty() && !domain.is_empty() {
                        (own.domain, has_changed) = (domain, true);
                    }
                    if own.range == Range::default() && range != own.range {
                        (own.range, has_changed) = (range, true);
                    }
                    has_changed |= is_functional && !std::mem::replace(&mut own.is_functional, true);
                }
            }
            if !has_changed {
                break;
            }
        }
    }
}
