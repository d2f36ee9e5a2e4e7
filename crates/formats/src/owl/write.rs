//! Writes an ontology as Turtle or RDF/XML.

use std::collections::BTreeSet;
use std::io::{self, Write};

use oxrdf::{BlankNode, Literal, NamedNode, NamedOrBlankNode, Triple};
use oxrdfxml::RdfXmlSerializer;
use oxttl::TurtleSerializer;

use super::statement::{Builder, PREFIXES, Statement, Term, in_full, is_built_in};
use super::{Iri, Owl, Property, Range};

#[derive(Clone, Copy)]
pub enum Syntax {
    Turtle,
    RdfXml,
}

impl Owl {
    pub fn write(&self, syntax: Syntax, out: impl Write) -> io::Result<()> {
        let own = self.iri.as_ref().map(|iri| format!("{}#", iri.trim_end_matches('#')));
        let own = own.as_deref().filter(|own| NamedNode::new(*own).is_ok()).map(|namespace| ("", namespace));
        let mut prefixes = PREFIXES.into_iter().filter(|&(prefix, _)| prefix != "swrl").chain(own);
        let mut triples = self.statements().into_iter().map(triple);
        match syntax {
            Syntax::Turtle => {
                let writer = prefixes.try_fold(TurtleSerializer::new(), |all, (name, iri)| all.with_prefix(name, iri));
                let mut writer = writer.map_err(io::Error::other)?.for_writer(out);
                triples.try_for_each(|triple| writer.serialize_triple(&triple))?;
                writer.finish()?.flush()
            }
            Syntax::RdfXml => {
                let writer = prefixes.try_fold(RdfXmlSerializer::new(), |all, (name, iri)| all.with_prefix(name, iri));
                let mut writer = writer.map_err(io::Error::other)?.for_writer(out);
                triples.try_for_each(|triple| writer.serialize_triple(&triple))?;
                let mut out = writer.finish()?;
                writeln!(out).and_then(|()| out.flush())
            }
        }
    }

    fn statements(&self) -> Vec<Statement> {
        let mut out = Builder::default();
        let declare = |out: &mut Builder, iri: &str, class: &str| {
            out.say(iri, "rdf:type", class);
            self.labels.get(iri).inspect(|label| out.say(iri, "rdfs:label", Term::literal(label, "xsd:string")));
        };
        self.iri.iter().for_each(|iri| out.say(iri, "rdf:type", "owl:Ontology"));
        for annotation in ["callboard:onExamination", "callboard:moderator"] {
            out.say(annotation, "rdf:type", "owl:AnnotationProperty");
        }
        for (iri, class) in self.classes.iter().filter(|(iri, _)| !is_built_in(iri)) {
            let members = Some(class.members.iter().map(|own| own.as_str().into()).collect::<Vec<_>>());
            let members =
                members.filter(|own| !own.is_empty()).map(|own| listing(&mut out, "owl:Class", "owl:oneOf", own));
            declare(&mut out, iri, "owl:Class");
            class.parents.union(&class.implied).for_each(|parent| out.say(iri, "rdfs:subClassOf", parent.as_str()));
            let equivalents = class.equivalents.iter().map(|other| other.as_str().into()).chain(members);
            equivalents.for_each(|other: Term| out.say(iri, "owl:equivalentClass", other));
        }
        for (iri, property) in &self.properties {
            let (domain, range) = (any_of(&mut out, "owl:Class", &property.domain), range(&mut out, property));
            declare(&mut out, iri, if property.is_data { "owl:DatatypeProperty" } else { "owl:ObjectProperty" });
            let yes = |is_so: bool| is_so.then(|| Term::literal(true, "xsd:boolean"));
            let said = [
                ("rdf:type", property.is_functional.then(|| "owl:FunctionalProperty".into())),
                ("rdfs:domain", domain),
                ("rdfs:range", range),
                ("callboard:onExamination", yes(property.is_hidden)),
                ("callboard:moderator", yes(property.is_moderator)),
            ];
            said.into_iter().filter_map(|(key, own)| Some((key, own?))).for_each(|(key, own)| out.say(iri, key, own));
            property.inverses.iter().for_each(|inverse| out.say(iri, "owl:inverseOf", inverse.as_str()));
        }
        for (iri, individual) in &self.individuals {
            declare(&mut out, iri, "owl:NamedIndividual");
            individual.classes.iter().for_each(|class| out.say(iri, "rdf:type", class.as_str()));
            individual.values.iter().for_each(|(property, value, _)| out.say(iri, property, value.clone()));
        }
        out.statements
    }
}

fn listing(out: &mut Builder, sort: &str, predicate: &str, items: Vec<Term>) -> Term {
    let list = out.list(items);
    out.blank([("rdf:type", sort.into()), (predicate, list)])
}

fn any_of(out: &mut Builder, sort: &str, types: &BTreeSet<Iri>) -> Option<Term> {
    let mut types: Vec<Term> = types.iter().map(|own| own.as_str().into()).collect();
    if types.len() > 1 { Some(listing(out, sort, "owl:unionOf", types)) } else { types.pop() }
}

fn range(out: &mut Builder, property: &Property) -> Option<Term> {
    let Range { types, choices, least, most } = &property.range;
    let sort = if property.is_data { "rdfs:Datatype" } else { "owl:Class" };
    if !choices.is_empty() {
        return Some(listing(out, sort, "owl:oneOf", choices.clone()));
    }
    let datatype = any_of(out, sort, types)?;
    let facets = [("xsd:minInclusive", least), ("xsd:maxInclusive", most)].into_iter();
    let facets =
        facets.filter_map(|(facet, bound)| Some(out.blank([(facet, Term::literal((*bound)?, "xsd:decimal"))])));
    let facets: Vec<Term> = facets.collect();
    if facets.is_empty() {
        return Some(datatype);
    }
    let facets = out.list(facets);
    Some(out.blank([("rdf:type", sort.into()), ("owl:onDatatype", datatype), ("owl:withRestrictions", facets)]))
}

fn triple(Statement { subject, predicate, object, .. }: Statement) -> Triple {
    let named = |iri: &str| NamedNode::new_unchecked(in_full(iri));
    let node = |node: &str| -> NamedOrBlankNode {
        let blank = |label: &str| BlankNode::new_unchecked(label.replace('.', "_")).into();
        node.strip_prefix("_:").map_or_else(|| named(node).into(), blank)
    };
    // XML has no way to write these.
    let plain =
        |text: String| text.replace(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace() || c == '\x0c', " ");
    let object: oxrdf::Term = match object {
        Term::Node(own) => node(&own).into(),
        Term::Literal { text, language: Some(language), .. } => {
            Literal::new_language_tagged_literal_unchecked(plain(text), language).into()
        }
        Term::Literal { text, datatype, .. } => Literal::new_typed_literal(plain(text), named(&datatype)).into(),
    };
    Triple::new(node(&subject), named(&predicate), object)
}
