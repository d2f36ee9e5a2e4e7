//! Joins an ontology's classes to the kinds that are declared.
//!
//! Kinds cannot be kinds of each other. So of those that are equivalent one is *preferred*: it is a kind of all the
//! others, and has all their things and subkinds. A question about any of them then has the same answer.

use std::collections::{BTreeMap, BTreeSet};

use base::spelling::{squash, with_article};
use base::{Diagnostic, Id};
use formats::owl::{Iri, Links, Owl, Place};
use program::Ontology;

use super::Translation;

/// The compiler's time grows with the square of each.
const MOST_CLASSES: usize = 5_000;
const MOST_ANCESTORS: usize = 200;
const PARENTS_A_LINE: usize = 16;

#[derive(Default)]
struct Node {
    name: String,
    /// Of its first class, if it has one.
    place: Option<Place>,
    parents: BTreeSet<usize>,
    /// With itself.
    ancestors: BTreeSet<usize>,
    /// Those of them that the `.play` files give it.
    declared: BTreeSet<usize>,
    /// No `.play` file declares it.
    is_new: bool,
    preferred: usize,
}

/// The declared kinds by their ids, and then the new ones.
pub(super) struct Kinds {
    nodes: Vec<Node>,
    of_class: BTreeMap<Iri, usize>,
    pub thing: usize,
}

impl Kinds {
    /// `declared` has the kinds of `own`, and those of the classes that the `.play` files mention.
    pub fn gather(
        owl: &Owl,
        names: &BTreeMap<Iri, String>,
        (own, declared): (&Ontology, &Ontology),
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if let Some(class) = owl.classes.values().nth(MOST_CLASSES) {
            let message = format!("there are {} classes, and a scenario can have {MOST_CLASSES}", owl.classes.len());
            return Err(Diagnostic::error(message).in_file(&class.place.file).help("extract the part that you need"));
        }
        let node = |kind: &program::Kind| {
            let (name, is_new) = (kind.name.clone(), own.kind_named(&kind.name).is_none());
            let declared: BTreeSet<usize> = kind.lineage.iter().map(|kind| kind.index()).collect();
            Node { name, parents: declared.clone(), declared, is_new, ..Node::default() }
        };
        let mut nodes: Vec<Node> = declared.kinds.rows().iter().map(node).collect();
        let mut by_name: BTreeMap<_, _> =
            nodes.iter().enumerate().map(|(index, own)| (squash(&own.name), index)).collect();
        let mut of_class = BTreeMap::new();
        for (iri, name) in names {
            let index = *by_name.entry(squash(name)).or_insert_with(|| {
                nodes.push(Node { name: name.clone(), is_new: true, ..Node::default() });
                nodes.len() - 1
            });
            nodes[index].place = nodes[index].place.take().or_else(|| Some(owl.classes.get(iri)?.place.clone()));
            of_class.insert(iri.clone(), index);
        }
        let mut kinds = Self { nodes, of_class, thing: declared.core.thing.index() };
        kinds.link(owl, problems);
        kinds.close()?;
        // Between declared kinds, that is more often a link the wrong way round than a second name.
        for (_, node) in kinds.nodes.iter().enumerate().filter(|(index, own)| !own.is_new && own.preferred != *index) {
            let (name, preferred) = (&node.name, kinds.name(node.preferred));
            let message = format!(
                "{name} and {preferred} are kinds of each other, so every {name} is {}",
                with_article(preferred)
            );
            problems.extend(
                node.place.as_ref().map(|own| own.warning(message).help("if that is not meant, remove a link")),
            );
        }
        Ok(kinds)
    }

    fn link(&mut self, owl: &Owl, problems: &mut Vec<Diagnostic>) {
        for (iri, class) in &owl.classes {
            let Some(&index) = self.of_class.get(iri) else { continue };
            for other in class.superclasses(Links::Inferred).filter(|&other| other != "rdfs:Resource") {
                match self.of_class.get(other) {
                    Some(&parent) if index != self.thing || parent == index => {
                        _ = self.nodes[index].parents.insert(parent)
                    }
                    parent => problems.push(class.place.warning(format!(
                        "no use is made of {} being a subclass of {}",
                        self.nodes[index].name,
                        parent.map_or(other, |&parent| &self.nodes[parent].name)
                    ))),
                }
            }
        }
    }

    fn close(&mut self) -> Result<(), Diagnostic> {
        for index in 0..self.nodes.len() {
            let (mut found, mut open) = (BTreeSet::from([index, self.thing]), vec![index]);
            while let Some(next) = open.pop() {
                open.extend(self.nodes[next].parents.iter().filter(|&&parent| found.insert(parent)));
            }
            let Node { name, place, .. } = &self.nodes[index];
            if let Some(place) = place.as_ref().filter(|_| found.len() > MOST_ANCESTORS) {
                let message =
                    format!("{name} has {} superclasses, and a kind can have {MOST_ANCESTORS}", found.len() - 1);
                return Err(place.error(message).help("extract the part of the ontology that you need"));
            }
            self.nodes[index].ancestors = found;
        }
        for index in 0..self.nodes.len() {
            // It must not already be a parent of another of them, and so is the one that is declared deepest.
            let rank = |&own: &usize| (self.nodes[own].declared.len(), !self.nodes[own].is_new, std::cmp::Reverse(own));
            self.nodes[index].preferred = self.equivalents(index).max_by_key(rank).unwrap_or(index);
        }
        Ok(())
    }

    /// With itself.
    fn equivalents(&self, index: usize) -> impl Iterator<Item = usize> {
        self.nodes[index].ancestors.iter().copied().filter(move |&other| self.is_a(other, index))
    }

    pub fn is_a(&self, kind: usize, ancestor: usize) -> bool {
        self.nodes[kind].ancestors.contains(&ancestor)
    }

    pub fn name(&self, kind: usize) -> &str {
        &self.nodes[kind].name
    }

    /// The preferred kinds of `classes`.
    pub fn of<'a>(&self, classes: impl IntoIterator<Item = &'a Iri>) -> BTreeSet<usize> {
        classes.into_iter().filter_map(|iri| Some(self.nodes[*self.of_class.get(iri)?].preferred)).collect()
    }

    /// Those of which no other is a kind.
    pub fn most_particular(&self, kinds: &BTreeSet<usize>) -> Vec<usize> {
        let is_implied = |&kind: &usize| kinds.iter().any(|&other| other != kind && self.is_a(other, kind));
        kinds.iter().copied().filter(|kind| !is_implied(kind)).collect()
    }

    /// The most particular kind that takes in all of `kinds`.
    pub fn common(&self, kinds: &BTreeSet<usize>) -> usize {
        let ancestors = kinds.first().into_iter().flat_map(|&first| &self.nodes[first].ancestors).copied();
        let shared = ancestors.filter(|&ancestor| kinds.iter().all(|&kind| self.is_a(kind, ancestor)));
        shared
            .max_by_key(|&kind| self.nodes[kind].ancestors.len())
            .map_or(self.thing, |kind| self.nodes[kind].preferred)
    }

    pub fn equivalences(&self) -> BTreeMap<String, String> {
        let others = self.nodes.iter().enumerate().filter(|(index, node)| node.preferred != *index);
        others.map(|(_, node)| (squash(&node.name), self.name(node.preferred).to_owned())).collect()
    }

    pub fn declaration(&self, name: &str, parents: &[usize]) -> String {
        let line = |parents: &[usize]| {
            let parents: Vec<String> = parents.iter().map(|&parent| with_article(self.name(parent))).collect();
            format!("kind {name} is {}\n", parents.join(" and "))
        };
        parents.chunks(PARENTS_A_LINE).map(line).collect()
    }

    /// Parents come before their children.
    pub fn declare(&self, translations: &mut Vec<Translation>) {
        let mut order: Vec<usize> = (0..self.nodes.len()).filter(|&index| index != self.thing).collect();
        order.sort_by_key(|&index| {
            let node = &self.nodes[index];
            (node.ancestors.len(), node.preferred == index, &node.name)
        });
        for index in order {
            let node = &self.nodes[index];
            let above = node.ancestors.iter().filter(|&&other| !self.is_a(other, index));
            let mut parents = self.most_particular(&above.map(|&other| self.nodes[other].preferred).collect());
            if node.preferred == index && self.equivalents(index).count() > 1 {
                parents = self.equivalents(index).filter(|&other| other != index).collect();
            }
            parents.retain(|parent| node.is_new || !node.declared.contains(parent));
            let place = node.place.as_ref().or_else(|| parents.iter().find_map(|&own| self.nodes[own].place.as_ref()));
            if !parents.is_empty() {
                let text = self.declaration(&node.name, &parents);
                translations.push(Translation { text, place: place.cloned().unwrap_or_default() });
            }
        }
    }
}
