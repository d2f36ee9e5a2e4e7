//! OWL/XML, as the statements that the same ontology would make in RDF.

use std::collections::BTreeMap;

use base::Diagnostic;

use super::statement::{Builder, PREFIXES, Statement, Term, is_blank, shortened};
use super::xml::Element;

struct Reader<'a> {
    base: &'a str,
    prefixes: BTreeMap<&'a str, &'a str>,
    out: Builder,
}

pub(super) fn statements(root: &Element, base: &str) -> Result<Vec<Statement>, Diagnostic> {
    let declared = root.children.iter().filter(|child| child.name == "Prefix");
    let declared = declared.filter_map(|own| own.attribute("name").zip(own.attribute("IRI")));
    let iri = root.attribute("ontologyIRI");
    let base = root.attribute("base").or(iri).unwrap_or(base);
    let mut reader = Reader { base, prefixes: PREFIXES.into_iter().chain(declared).collect(), out: Builder::default() };
    let ontology = iri.map_or("_:ontology".to_owned(), shortened);
    reader.out.place = root.place.clone();
    reader.out.say(&ontology, "rdf:type", "owl:Ontology");
    for axiom in root.children.iter().filter(|child| child.name != "Prefix") {
        reader.axiom(&ontology, axiom)?;
    }
    Ok(reader.out.statements)
}

/// The predicate that joins the parts of an axiom of this name.
fn link(axiom: &str) -> Option<&'static str> {
    Some(match axiom {
        "SubClassOf" => "rdfs:subClassOf",
        "EquivalentClasses" | "DatatypeDefinition" => "owl:equivalentClass",
        "SubObjectPropertyOf" | "SubDataPropertyOf" => "rdfs:subPropertyOf",
        "EquivalentObjectProperties" | "EquivalentDataProperties" => "owl:equivalentProperty",
        "InverseObjectProperties" => "owl:inverseOf",
        "ObjectPropertyDomain" | "DataPropertyDomain" => "rdfs:domain",
        "ObjectPropertyRange" | "DataPropertyRange" => "rdfs:range",
        "SameIndividual" => "owl:sameAs",
        _ => return None,
    })
}

fn malformed(element: &Element) -> Diagnostic {
    let message = format!("this is not valid OWL/XML: <{}> does not have the parts that it should", element.name);
    element.place.error(message).help("mend it there, or save it again")
}

impl Reader<'_> {
    fn axiom(&mut self, ontology: &str, axiom: &Element) -> Result<(), Diagnostic> {
        let name = axiom.name.as_str();
        self.out.place = axiom.place.clone();
        let (notes, mut parts): (Vec<&Element>, Vec<&Element>) =
            axiom.children.iter().partition(|child| child.name == "Annotation");
        if let ("ObjectPropertyAssertion", &[property, from, to]) = (name, &parts[..])
            && let ("ObjectInverseOf", [inverse]) = (property.name.as_str(), &property.children[..])
        {
            parts = vec![inverse, to, from];
        }
        for _ in notes {
            self.out.blank([("rdf:type", "owl:Axiom".into())]);
        }
        let whole = match name {
            "DLSafeRule" => Some("swrl:Imp"),
            "Annotation" => Some("owl:Annotation"),
            "DisjointClasses" => Some("owl:AllDisjointClasses"),
            "DisjointObjectProperties" | "DisjointDataProperties" => Some("owl:AllDisjointProperties"),
            "DifferentIndividuals" => Some("owl:AllDifferent"),
            _ if name.starts_with("Negative") => Some("owl:NegativePropertyAssertion"),
            _ => None,
        };
        if let Some(whole) = whole {
            self.out.blank([("rdf:type", whole.into())]);
            return Ok(());
        }
        let terms = parts.iter().map(|part| self.term(part)).collect::<Result<Vec<_>, _>>()?;
        let characteristic = name.strip_suffix("ObjectProperty").or(name.strip_suffix("DataProperty"));
        match (name, &terms[..], link(name)) {
            ("Import", [], _) => self.out.say(ontology, "owl:imports", Term::Node(shortened(axiom.text.trim()))),
            ("Declaration", [Term::Node(entity)], _) => {
                let class = match parts[0].name.as_str() {
                    "DataProperty" => "owl:DatatypeProperty".to_owned(),
                    "Datatype" => "rdfs:Datatype".to_owned(),
                    other => format!("owl:{other}"),
                };
                self.out.say(entity, "rdf:type", Term::Node(class));
            }
            ("SubObjectPropertyOf", [chain, Term::Node(property)], _) if parts[0].name == "ObjectPropertyChain" => {
                self.out.say(property, "owl:propertyChainAxiom", chain.clone());
            }
            ("EquivalentClasses", [_, _, ..], Some(predicate))
                if let Some(named) = terms.iter().filter_map(Term::node).find(|own| !is_blank(own)) =>
            {
                let others = terms.iter().filter(|own| own.node() != Some(named));
                others.for_each(|other| self.out.say(named, predicate, other.clone()));
            }
            (_, [Term::Node(first), others @ ..], Some(predicate)) if !others.is_empty() => {
                others.iter().for_each(|other| self.out.say(first, predicate, other.clone()));
            }
            ("ClassAssertion", [class, Term::Node(individual)], _) => {
                self.out.say(individual, "rdf:type", class.clone())
            }
            (_, [Term::Node(property), Term::Node(subject), object], _) if name.ends_with("Assertion") => {
                self.out.say(subject, property, object.clone());
            }
            ("DisjointUnion", [Term::Node(class), members @ ..], _) => {
                let members = self.out.list(members.to_vec());
                self.out.say(class, "owl:disjointUnionOf", members);
            }
            ("HasKey", [Term::Node(class), ..], _) => self.out.say(class, "owl:hasKey", "rdf:nil"),
            (_, [Term::Node(property)], _) if let Some(characteristic) = characteristic => {
                self.out.say(property, "rdf:type", Term::Node(format!("owl:{characteristic}Property")));
            }
            _ if name.contains("AnnotationProperty") => drop(self.out.blank([("rdf:type", "owl:Annotation".into())])),
            (_, _, Some(_)) => return Err(malformed(axiom)),
            _ if name == "Declaration" || name.ends_with("Assertion") => return Err(malformed(axiom)),
            _ => self.out.say(ontology, &format!("owl:{name}"), "rdf:nil"),
        }
        // An axiom says of what sort its entities are, declared or not.
        for (part, term) in parts.iter().zip(&terms).filter(|_| name != "Declaration") {
            match (part.name.as_str(), term.node()) {
                ("DataProperty", Some(node)) => self.out.say(node, "rdf:type", "owl:DatatypeProperty"),
                ("ObjectProperty", Some(node)) => self.out.say(node, "rdf:type", "owl:ObjectProperty"),
                ("NamedIndividual", Some(node)) => self.out.say(node, "rdf:type", "owl:NamedIndividual"),
                _ => {}
            }
        }
        Ok(())
    }

    /// Its depth is bounded by that of the tree.
    fn term(&mut self, element: &Element) -> Result<Term, Diagnostic> {
        let name = element.name.as_str();
        let text = |wanted| Some(element.text.trim()).filter(|_| name == wanted);
        if let Some(iri) = element.attribute("IRI").or(text("IRI")) {
            return Ok(Term::Node(self.resolved(iri)));
        } else if let Some(short) = element.attribute("abbreviatedIRI").or(text("AbbreviatedIRI")) {
            let (prefix, rest) = short.split_once(':').unwrap_or(("", short));
            let unknown = || element.place.error(format!("the prefix of \"{short}\" is not declared"));
            return Ok(Term::Node(shortened(&format!("{}{rest}", self.prefixes.get(prefix).ok_or_else(unknown)?))));
        }
        let mut parts = element.children.iter().map(|child| self.term(child)).collect::<Result<Vec<_>, _>>()?;
        let said = match (name, name.trim_start_matches("Object").trim_start_matches("Data"), parts.first().cloned()) {
            ("Literal", ..) => {
                let datatype = shortened(element.attribute("datatypeIRI").unwrap_or("xsd:string"));
                let language = element.attribute("lang").map(str::to_lowercase);
                return Ok(Term::Literal { text: element.text.clone(), datatype, language });
            }
            ("AnonymousIndividual", ..) => {
                return Ok(Term::Node(format!("_:own{}", element.attribute("nodeID").unwrap_or_default())));
            }
            (_, _, None) => return Err(malformed(element)),
            ("FacetRestriction", _, Some(value)) => {
                return Ok(self.out.blank([(&shortened(element.attribute("facet").unwrap_or_default()), value)]));
            }
            ("DatatypeRestriction", _, Some(datatype)) => {
                let facets = self.out.list(parts.split_off(1));
                return Ok(self.out.blank([("owl:onDatatype", datatype), ("owl:withRestrictions", facets)]));
            }
            (_, "PropertyChain", _) => return Ok(self.out.list(parts)),
            (_, "IntersectionOf", _) => ("owl:intersectionOf", self.out.list(parts)),
            (_, "UnionOf", _) => ("owl:unionOf", self.out.list(parts)),
            (_, "OneOf", _) => ("owl:oneOf", self.out.list(parts)),
            (_, "ComplementOf", Some(first)) => ("owl:complementOf", first),
            (_, "InverseOf", Some(first)) => ("owl:inverseOf", first),
            (_, _, Some(property)) => ("owl:onProperty", property),
        };
        Ok(self.out.blank([said]))
    }

    /// Protégé shortens an IRI by cutting the base off its front, which is not quite how references resolve.
    fn resolved(&self, iri: &str) -> String {
        let is_absolute = iri.split(['/', '#', '?']).next().is_some_and(|first| first.contains(':'));
        let base = if iri.starts_with('#') { self.base.trim_end_matches('#') } else { self.base };
        shortened(&format!("{}{iri}", if is_absolute { "" } else { base }))
    }
}
