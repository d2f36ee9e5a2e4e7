//! The transitive closure of the class hierarchy.

use std::collections::BTreeSet;

use super::{Class, Iri, Owl, THING};

/// Which links make one class a subclass of another.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    /// `rdfs:subClassOf` alone.
    Stated,
    /// Also equivalence, and what follows from intersections and unions.
    Inferred,
}

impl Class {
    pub fn superclasses(&self, links: Links) -> impl Iterator<Item = &Iri> {
        let inferred = self.equivalents.iter().chain(&self.implied).filter(move |_| links == Links::Inferred);
        self.parents.iter().chain(inferred)
    }
}

impl Owl {
    /// Each class with each that it is a subclass of, other than itself and `owl:Thing`, in order of IRI.
    pub fn hierarchy(&self, links: Links) -> impl Iterator<Item = (&str, &str)> {
        self.classes.keys().map(String::as_str).filter(|&class| class != THING).flat_map(move |class| {
            let (mut found, mut open) = (BTreeSet::new(), vec![class]);
            while let Some(next) = open.pop() {
                let parents = self.classes.get(next).into_iter().flat_map(|own| own.superclasses(links));
                open.extend(parents.map(String::as_str).filter(|&parent| found.insert(parent)));
            }
            found.into_iter().filter(move |&other| other != class && other != THING).map(move |other| (class, other))
        })
    }
}
