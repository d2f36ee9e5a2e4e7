//! OWL ontologies, as far as they speak of classes, properties and individuals. Nothing is ever fetched.
//!
//! Every syntax is read into the same statements, and those into an [`Owl`].

mod axioms;
mod entities;
mod hierarchy;
mod naming;
mod owl_xml;
mod statement;
mod syntax;
mod unused;
mod write;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base::Diagnostic;

pub use self::hierarchy::Links;
pub use self::naming::split;
pub use self::statement::{Term, escaped, in_full, is_built_in};
pub use self::write::Syntax;

/// The terms of RDF, OWL and XML Schema are kept short, like this one. [`in_full`] spells them out.
pub type Iri = String;

pub const THING: &str = "owl:Thing";

#[derive(Default)]
pub struct Owl {
    pub iri: Option<Iri>,
    pub classes: BTreeMap<Iri, Class>,
    pub properties: BTreeMap<Iri, Property>,
    pub individuals: BTreeMap<Iri, Individual>,
    /// In English, where there is a choice.
    pub labels: BTreeMap<Iri, String>,
}

/// Where something is first said.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(message).on_line(&self.file, self.line)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).on_line(&self.file, self.line)
    }
}

#[derive(Default)]
pub struct Class {
    pub place: Place,
    pub parents: BTreeSet<Iri>,
    /// Each lists the other.
    pub equivalents: BTreeSet<Iri>,
    /// The parents that follow from an intersection that it is, or from a union that it is in.
    pub implied: BTreeSet<Iri>,
    /// All its individuals, if it is defined by listing them.
    pub members: Vec<Iri>,
}

#[derive(Default)]
pub struct Property {
    pub place: Place,
    /// Its values are literals, and not individuals.
    pub is_data: bool,
    pub is_functional: bool,
    /// Each lists the other.
    pub inverses: BTreeSet<Iri>,
    /// Its subject is of any of these classes.
    pub domain: BTreeSet<Iri>,
    pub range: Range,
    /// These two are Callboard's own annotations, for what OWL has no word for.
    pub is_hidden: bool,
    pub is_moderator: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Range {
    /// Classes or datatypes: a value is of any of them.
    pub types: BTreeSet<Iri>,
    /// All the values, if they are listed.
    pub choices: Vec<Term>,
    pub least: Option<f32>,
    pub most: Option<f32>,
}

#[derive(Default)]
pub struct Individual {
    pub place: Place,
    pub classes: BTreeSet<Iri>,
    /// Each with its property.
    pub values: Vec<(Iri, Term, Place)>,
}

impl Owl {
    /// Reads `files` (each a name and its bytes) as one ontology, and warns of all that it makes no use of.
    pub fn read(files: &[(&str, &[u8])], problems: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut statements = Vec::new();
        for (index, (file, bytes)) in files.iter().enumerate() {
            let own = syntax::statements(file, bytes, problems)?;
            statements.extend(own.into_iter().map(|statement| statement.named_first().of_file(index)));
        }
        let (owl, left) = axioms::read(&statements);
        unused::report(&statements, &left, problems);
        if let [(file, _), ..] = files
            && owl.classes.is_empty()
            && owl.properties.is_empty()
            && owl.individuals.is_empty()
        {
            problems.push(Diagnostic::warning("it has no classes, properties or individuals").in_file(file));
        }
        Ok(owl)
    }
}
