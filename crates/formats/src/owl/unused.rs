//! Tells what an ontology says that no use is made of.

use std::collections::{BTreeMap, BTreeSet};

use base::Diagnostic;

use super::statement::{Statement, in_full, is_blank, is_built_in};

const ANNOTATION: &str = "annotation";
const DISJOINTNESS: &str = "disjointness axiom";
const IDENTITY: &str = "sameness or difference axiom";

/// One warning for each import that is not among the files, and one for each file with counts of the rest.
pub(super) fn report(all: &[Statement], left: &[&Statement], problems: &mut Vec<Diagnostic>) {
    let at_hand: BTreeSet<&str> = (all.iter())
        .filter_map(|own| match (own.predicate.as_str(), own.object.node()?) {
            ("rdf:type", "owl:Ontology") => Some(own.subject.as_str()),
            ("owl:versionIRI", version) => Some(version),
            _ => None,
        })
        .map(|iri| iri.trim_end_matches(['#', '/']))
        .collect();
    let mut counts = BTreeMap::<&str, BTreeMap<&str, (usize, usize)>>::new();
    for statement in left {
        let place = &statement.place;
        match (statement.predicate.as_str(), statement.object.node()) {
            ("owl:imports", Some(iri)) if at_hand.contains(iri.trim_end_matches(['#', '/'])) => {}
            ("owl:imports", Some(iri)) => problems.push(
                (place.warning(format!("it imports {}, which is not fetched", in_full(iri))))
                    .help("to use that too, put a copy in the scenario's folder and list it under \"ontologies\""),
            ),
            _ => {
                let Some(sort) = sort_of(statement) else { continue };
                counts.entry(&place.file).or_default().entry(sort).or_insert((0, place.line)).0 += 1;
            }
        }
    }
    for (file, counts) in counts {
        let counted = |(sort, (count, line)): (&str, (usize, usize))| match count {
            1 => format!("1 {sort} (line {line})"),
            _ => format!("{count} {sort}s (from line {line})"),
        };
        let list = counts.into_iter().map(counted).collect::<Vec<_>>().join(", ");
        problems.push(Diagnostic::warning(format!("no use is made of {list}")).in_file(file));
    }
}

/// `None` if it is only a part of something that another statement is counted for.
fn sort_of(Statement { subject, predicate, object, .. }: &Statement) -> Option<&'static str> {
    Some(match (predicate.as_str(), object.node().unwrap_or_default()) {
        ("owl:onProperty" | "owl:onProperties", _) => "restriction",
        ("owl:disjointWith" | "owl:propertyDisjointWith", _) => DISJOINTNESS,
        ("owl:sameAs" | "owl:differentFrom", _) => IDENTITY,
        ("owl:complementOf" | "owl:datatypeComplementOf", _) => "complement",
        ("owl:unionOf", _) => "union",
        ("owl:intersectionOf", _) => "intersection",
        ("owl:oneOf", _) => "enumeration",
        ("owl:hasKey", _) => "key",
        ("owl:propertyChainAxiom", _) => "property chain",
        ("rdfs:subPropertyOf" | "owl:equivalentProperty", _) => "subproperty or equivalent-property link",
        ("owl:inverseOf", _) if is_blank(subject) => "unnamed inverse",
        ("rdfs:subClassOf" | "owl:equivalentClass", _) if is_blank(subject) => "general class axiom",
        ("rdf:type", "owl:AllDisjointClasses" | "owl:AllDisjointProperties") => DISJOINTNESS,
        ("rdf:type", "owl:AllDifferent") => IDENTITY,
        ("rdf:type", "owl:NegativePropertyAssertion") => "negative assertion",
        ("rdf:type", "swrl:Imp") => "rule",
        ("rdf:type", "owl:Axiom" | "owl:Annotation") => ANNOTATION,
        ("rdf:type", "owl:AnnotationProperty" | "swrl:Variable") => return None,
        ("rdf:type", class) if class.starts_with("owl:") && class.ends_with("Property") => "property characteristic",
        ("rdf:type", class) if is_blank(subject) && !is_built_in(class) => "unnamed individual",
        (facet, _) if facet.starts_with("xsd:") => "datatype facet",
        _ if is_blank(subject) => return None,
        ("rdfs:label" | "rdfs:comment" | "rdfs:seeAlso" | "rdfs:isDefinedBy" | "owl:deprecated", _) => ANNOTATION,
        ("owl:versionInfo" | "owl:versionIRI" | "owl:priorVersion", _) => ANNOTATION,
        (other, _) if is_built_in(other) => "other axiom",
        _ => ANNOTATION,
    })
}
