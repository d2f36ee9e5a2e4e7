//! One RDF triple, with the place where it was read.

use percent_encoding::{AsciiSet, CONTROLS, percent_encode_byte, utf8_percent_encode};

use super::{Iri, Place};

pub(super) const PREFIXES: [(&str, &str); 6] = [
    ("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"),
    ("rdfs", "http://www.w3.org/2000/01/rdf-schema#"),
    ("owl", "http://www.w3.org/2002/07/owl#"),
    ("xsd", "http://www.w3.org/2001/XMLSchema#"),
    ("swrl", "http://www.w3.org/2003/11/swrl#"),
    ("callboard", "urn:callboard:terms#"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// One with no name starts with `_:`.
    Node(Iri),
    Literal {
        text: String,
        datatype: Iri,
        language: Option<String>,
    },
}

impl Term {
    pub fn literal(text: impl ToString, datatype: &str) -> Self {
        Self::Literal { text: text.to_string(), datatype: datatype.to_owned(), language: None }
    }

    pub fn node(&self) -> Option<&str> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Literal { text, .. } = self { Some(text) } else { None }
    }
}

impl From<&str> for Term {
    fn from(node: &str) -> Self {
        Self::Node(node.to_owned())
    }
}

pub(super) struct Statement {
    pub subject: Iri,
    pub predicate: Iri,
    pub object: Term,
    pub place: Place,
}

impl Statement {
    pub fn of_triple(triple: oxrdf::Triple, place: Place) -> Self {
        let term = |term| match term {
            oxrdf::Term::NamedNode(node) => Term::Node(shortened(node.as_str())),
            oxrdf::Term::Literal(own) => Term::Literal {
                text: own.value().to_owned(),
                datatype: shortened(own.datatype().as_str()),
                language: own.language().map(str::to_owned),
            },
            blank => Term::Node(blank.to_string()),
        };
        let subject = term(triple.subject.into()).node().unwrap_or_default().to_owned();
        Self { subject, predicate: shortened(triple.predicate.as_str()), object: term(triple.object), place }
    }

    /// Equivalence holds both ways, and is only looked for from the class that has a name.
    pub fn named_first(mut self) -> Self {
        if let Term::Node(other) = &mut self.object
            && self.predicate == "owl:equivalentClass"
            && is_blank(&self.subject)
            && !is_blank(other)
            && !is_built_in(other)
        {
            std::mem::swap(&mut self.subject, other);
        }
        self
    }

    /// Two files may use one label for different blank nodes.
    pub fn of_file(mut self, index: usize) -> Self {
        let object = if let Term::Node(node) = &mut self.object { Some(node) } else { None };
        for node in object.into_iter().chain([&mut self.subject]).filter(|node| is_blank(node)) {
            node.insert_str(2, &format!("{index}."));
        }
        self
    }
}

/// Statements that are being made.
#[derive(Default)]
pub(super) struct Builder {
    pub statements: Vec<Statement>,
    pub place: Place,
    blanks: usize,
}

impl Builder {
    pub fn say(&mut self, subject: &str, predicate: &str, object: impl Into<Term>) {
        let (subject, predicate) = (subject.to_owned(), predicate.to_owned());
        self.statements.push(Statement { subject, predicate, object: object.into(), place: self.place.clone() });
    }

    /// A new blank node, of which these things are said.
    pub fn blank<const N: usize>(&mut self, said: [(&str, Term); N]) -> Term {
        self.blanks += 1;
        let node = format!("_:b{}", self.blanks);
        said.into_iter().for_each(|(predicate, object)| self.say(&node, predicate, object));
        Term::Node(node)
    }

    pub fn list(&mut self, items: Vec<Term>) -> Term {
        items.into_iter().rfold("rdf:nil".into(), |rest, first| self.blank([("rdf:first", first), ("rdf:rest", rest)]))
    }
}

pub(super) fn is_blank(node: &str) -> bool {
    node.starts_with("_:")
}

fn built_in(iri: &str) -> Option<(&'static str, &str)> {
    let (prefix, name) = iri.split_once(':')?;
    PREFIXES.into_iter().find(|own| own.0 == prefix).map(|(_, namespace)| (namespace, name))
}

/// Whether it is one of the terms that ontologies are written in.
pub fn is_built_in(iri: &str) -> bool {
    built_in(iri).is_some()
}

pub fn in_full(iri: &str) -> String {
    built_in(iri).map_or_else(|| iri.to_owned(), |(namespace, name)| format!("{namespace}{name}"))
}

/// XML lets spaces and the like into an IRI, where they would break a line of output.
pub(super) fn shortened(iri: &str) -> Iri {
    let short = PREFIXES.iter().find_map(|(prefix, own)| Some(format!("{prefix}:{}", iri.strip_prefix(own)?)));
    let mut tidy = String::new();
    for c in short.as_deref().unwrap_or(iri).chars() {
        if c.is_ascii_control() || " <>\"{}|^`\\".contains(c) {
            tidy.push_str(percent_encode_byte(c as u8));
        } else {
            tidy.push(c);
        }
    }
    tidy
}

/// `text` as one part of an IRI.
pub fn escaped(text: &str) -> String {
    const MARKS: &AsciiSet = &CONTROLS.add(b'#').add(b'%').add(b'/').add(b'?').add(b'[').add(b']').add(b':');
    shortened(&utf8_percent_encode(text, MARKS).to_string())
}
