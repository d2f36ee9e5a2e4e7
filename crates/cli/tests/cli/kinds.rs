//! `callboard kinds`

use crate::{Answer, Desk, EXAMPLE, shared};

const TURTLE: &str = r#"@prefix : <http://example.org/a#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/a> a owl:Ontology ; owl:imports <http://example.org/b> .
:Bärbel rdfs:subClassOf :Nurse , [ owl:onProperty :nurses ; owl:someValuesFrom :Person ] .
:Nurse rdfs:subClassOf :Person ; owl:equivalentClass :Carer .
:Person rdfs:subClassOf owl:Thing ; owl:disjointWith :Room .
:nurses a owl:ObjectProperty ; rdfs:domain :Nurse ; owl:inverseOf :isNursedBy .
:hasAge a owl:DatatypeProperty ; rdfs:range <http://www.w3.org/2001/XMLSchema#nonNegativeInteger> .
"#;

const RDF_XML: &str = r#"<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [
    <!-- The base ] and <!ENTITY a "wrong"> -->
    <!ENTITY a '&base;#' > <!ENTITY base "http://example.org/a">
    <!ENTITY owl "http://www.w3.org/2002/07/owl#" >
]>
<rdf:RDF xml:base="&base;" xmlns:owl="&owl;" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <owl:Ontology rdf:about=""><owl:imports rdf:resource="http://example.org/b"/></owl:Ontology>
  <owl:Class rdf:ID="Bärbel"><rdfs:subClassOf rdf:resource="&a;Nurse"/><rdfs:subClassOf><owl:Restriction>
    <owl:onProperty rdf:resource="&a;nurses"/><owl:someValuesFrom rdf:resource="&a;Person"/>
  </owl:Restriction></rdfs:subClassOf></owl:Class>
  <owl:Class rdf:about="&a;Nurse">
    <rdfs:subClassOf rdf:resource="&a;Person"/><owl:equivalentClass rdf:resource="&a;Carer"/></owl:Class>
  <owl:Class rdf:about="&a;Person">
    <rdfs:subClassOf rdf:resource="&owl;Thing"/><owl:disjointWith rdf:resource="&a;Room"/></owl:Class>
  <owl:ObjectProperty rdf:about="&a;nurses">
    <rdfs:domain rdf:resource="&a;Nurse"/><owl:inverseOf rdf:resource="&a;isNursedBy"/></owl:ObjectProperty>
  <owl:DatatypeProperty rdf:about="&a;hasAge">
    <rdfs:range rdf:resource="http://www.w3.org/2001/XMLSchema#nonNegativeInteger"/></owl:DatatypeProperty>
</rdf:RDF>
"#;

const OWL_XML: &str = r##"<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/a">
  <Prefix name="" IRI="http://example.org/a#"/><Import>http://example.org/b</Import>
  <Declaration><Class IRI="#Bärbel"/></Declaration>
  <SubClassOf><Class IRI="#Bärbel"/><Class abbreviatedIRI=":Nurse"/></SubClassOf>
  <SubClassOf><Class IRI="#Bärbel"/>
    <ObjectSomeValuesFrom><ObjectProperty IRI="#nurses"/><Class IRI="#Person"/></ObjectSomeValuesFrom></SubClassOf>
  <SubClassOf><Class IRI="#Nurse"/><Class IRI="http://example.org/a#Person"/></SubClassOf>
  <EquivalentClasses><Class IRI="#Nurse"/><Class IRI="#Carer"/></EquivalentClasses>
  <SubClassOf><Class IRI="#Person"/><Class abbreviatedIRI="owl:Thing"/></SubClassOf>
  <DisjointClasses><Class IRI="#Person"/><Class IRI="#Room"/></DisjointClasses>
  <ObjectPropertyDomain><ObjectProperty IRI="#nurses"/><Class IRI="#Nurse"/></ObjectPropertyDomain>
  <InverseObjectProperties><ObjectProperty IRI="#nurses"/><ObjectProperty IRI="#isNursedBy"/></InverseObjectProperties>
  <DataPropertyRange><DataProperty IRI="#hasAge"/><Datatype abbreviatedIRI="xsd:nonNegativeInteger"/></DataPropertyRange>
</Ontology>
"##;

fn kinds(bytes: &[u8], options: &[&str]) -> Answer {
    let desk = Desk::new();
    std::fs::write(desk.path("a.ttl"), bytes).unwrap();
    desk.call(&[&["kinds", "a.ttl"], options].concat())
}

#[test]
fn every_syntax_gives_the_same_ontology_however_it_is_saved() {
    let play = "kind Nurse is a Person\nkind Carer is a Nurse\nkind Bärbel is a Carer\n\
        kind Thing:\n    age: number from 0\nfact <x: Carer> nurses <y: Thing>, inversely <y> is nursed by <x>\n";
    for text in [TURTLE, RDF_XML, OWL_XML] {
        let latin_1: Vec<u8> = text.chars().map(|c| c as u8).collect();
        let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in
            [text.as_bytes(), format!("\u{feff}\n{}", text.replace('\n', "\r\n")).as_bytes(), &latin_1, &utf_16]
        {
            let Answer { status, out, err } = kinds(bytes, &[]);
            let pairs = out.replace("http://example.org/a#", "");
            assert_eq!((status, pairs.as_str()), (0, "Bärbel\tNurse\nBärbel\tPerson\nNurse\tPerson\n"), "{err}");
            for told in
                ["imports http://example.org/b, which is not fetched", "of 1 disjointness axiom", "1 restriction"]
            {
                assert!(err.contains(told), "{err}");
            }
        }
        let inferred = kinds(text.as_bytes(), &["--inferred"]).out.replace("http://example.org/a#", "");
        let expected =
            "Bärbel\tCarer\nBärbel\tNurse\nBärbel\tPerson\nCarer\tNurse\nCarer\tPerson\nNurse\tCarer\nNurse\tPerson\n";
        assert_eq!(inferred, expected);
        assert_eq!(kinds(text.as_bytes(), &["--to", "play"]).out, play);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line_and_cause() {
    let laughs: String =
        (1..12).map(|own| format!("<!ENTITY e{own} \"{}\">", format!("&e{};", own - 1).repeat(10))).collect();
    for (text, line, cause) in [
        ("Prefix(:=<http://example.org/a#>)\nOntology()".to_owned(), 1, "functional syntax"),
        ("# Saved\nPrefix: : <http://example.org/a#>\nClass: A".to_owned(), 1, "Manchester syntax"),
        ("[ {\"@id\": \"a\"} ]".to_owned(), 1, "JSON-LD"),
        ("<!DOCTYPE html>\n<html>".to_owned(), 1, "a web page"),
        (TURTLE.replace(":Person ; owl:eq", ":Person owl:eq"), 6, "not valid Turtle"),
        (TURTLE.trim_end_matches([' ', '.', '\n']).to_owned(), 9, "not valid Turtle"),
        (RDF_XML.replace("</rdf:RDF>", ""), 20, "it ends inside the <RDF> of line 7"),
        (RDF_XML.replace("</owl:Restriction>", ""), 12, "not valid XML"),
        (RDF_XML.replace("&a;Carer", "&b;Carer"), 14, "not valid XML"),
        (RDF_XML.replace("<owl:disjointWith", "<foaf:disjointWith"), 16, "not valid RDF/XML"),
        (OWL_XML.replace("\":Nurse", "\"b:Nurse"), 4, "the prefix of \"b:Nurse\" is not declared"),
        (OWL_XML.replace("<Class IRI=\"#Carer\"/>", ""), 8, "<EquivalentClasses> does not have the parts"),
        (format!("<!DOCTYPE a [<!ENTITY e0 \"ha\">{laughs}]>\n<a b=\"&e11;\"/>"), 2, "times as long"),
        ("<!DOCTYPE a [<!ENTITY e \"&e;\">]>\n<a b=\"&e;\"/>".to_owned(), 2, "defined by itself"),
        (format!("<?xml version=\"1.0\"?>\n{}", "<a>".repeat(100_000)), 2, "nested more than 200 deep"),
    ] {
        let Answer { status, out, err } = kinds(text.as_bytes(), &[]);
        assert_eq!((status, out.as_str()), (2, ""), "{cause}: {err}");
        assert!(err.contains(cause) && err.contains(&format!("a.ttl:{line}")), "{cause}: {err}");
    }
}

#[test]
fn an_axiom_means_the_same_whichever_way_round_it_is_put() {
    let turtle = |axioms: &str| {
        let prefixes = "@prefix : <http://example.org/a#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .";
        format!("{prefixes} <http://example.org/a> a owl:Ontology . :A owl:equivalentClass :D . :y :p :x . {axioms}")
    };
    let read = |text: &str| kinds(text.as_bytes(), &["--to", "turtle"]).out;
    let plain = read(&turtle(":A owl:equivalentClass [ owl:intersectionOf (:B :C) ] . :p a owl:ObjectProperty ."));
    assert!(plain.contains("rdfs:subClassOf :B , :C") && plain.contains(":p :x"), "{plain}");
    let turned = turtle("[ owl:intersectionOf (:B :C) ] owl:equivalentClass :A . :p a owl:TransitiveProperty .");
    assert_eq!(read(&turned), plain);
    let xml = r##"<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/a">
        <EquivalentClasses><ObjectIntersectionOf><Class IRI="#B"/><Class IRI="#C"/></ObjectIntersectionOf>
            <Class IRI="#A"/><Class IRI="#D"/></EquivalentClasses>
        <ObjectPropertyAssertion><ObjectInverseOf><ObjectProperty IRI="#p"/></ObjectInverseOf>
            <NamedIndividual IRI="#x"/><NamedIndividual IRI="#y"/></ObjectPropertyAssertion></Ontology>"##;
    assert_eq!(read(xml), plain);
}

#[test]
fn an_external_entity_is_told_and_not_read() {
    let desk = Desk::new();
    desk.write("more.xml", "<owl:Class rdf:about=\"#Extra\"><rdfs:subClassOf rdf:resource=\"#Nurse\"/></owl:Class>");
    let text =
        RDF_XML.replace("\n]>", "\n<!ENTITY more SYSTEM \"more.xml\">]>").replace("</rdf:RDF>", "&more;</rdf:RDF>");
    desk.write("a.owl", &text);
    let Answer { status, out, err } = desk.call(&["kinds", "a.owl"]);
    assert_eq!((status, out.lines().count()), (0, 3));
    assert!(
        err.contains("the entity \"more\" is kept elsewhere, and is not fetched") && err.contains("a.owl:6"),
        "{err}"
    );
}

#[test]
fn deep_and_circular_expressions_end() {
    let deep = format!(
        ":Deep owl:equivalentClass {}:Nurse{} .",
        "[ owl:intersectionOf ( ".repeat(20_000),
        " ) ]".repeat(20_000)
    );
    let rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
    let circle = format!(":Round owl:unionOf _:a . _:a <{rdf}first> :Deep ; <{rdf}rest> _:a .");
    let out =
        kinds(format!("{TURTLE}{deep}\n{circle}").as_bytes(), &["--inferred"]).out.replace("http://example.org/a#", "");
    assert!(out.contains("Deep\tPerson\n") && out.contains("Deep\tRound\n"), "{out}");
}

#[test]
fn a_scenario_written_out_and_read_back_keeps_its_hierarchy_and_qualities() {
    let desk = Desk::with_office();
    desk.ok(&["new", "ward", "--example", "hospital-fire"]);
    desk.write(
        "ward/more.play",
        "kind Matron is a Nurse and a Warden:\n    mood: calm, very tense or afraid\n    pain: moderator\n    \
         bias: number from -1 to 1, on examination\n    has keys: yes or no\n    deputy: a Nurse\n\
         fact <n: Matron> trains <p: Nurse>, inversely <p> is trained by <n>\n",
    );
    let pairs = |source: &str| desk.ok(&["kinds", source]).replace("urn:callboard:scenario:hospital-fire#", "");
    let hierarchy = pairs("ward");
    assert!(hierarchy.contains("Matron\tActor\nMatron\tNurse\nMatron\tPerson\nMatron\tStaff\nMatron\tWarden\n"));
    desk.new_office();
    for form in ["turtle", "rdfxml"] {
        desk.write("drill/ward.owl", &desk.ok(&["kinds", "ward", "--to", form]));
        let answer = desk.call(&["kinds", "drill/ward.owl"]);
        assert_eq!((pairs("drill/ward.owl"), answer.err), (hierarchy.clone(), String::new()));
        let play = desk.ok(&["kinds", "drill/ward.owl", "--to", "play"]);
        for line in [
            "kind Matron is a Nurse and a Warden\n",
            "kind Matron:\n    mood: calm, very tense or afraid\n",
            "kind Matron:\n    pain: moderator\n",
            "kind Matron:\n    bias: number from -1 to 1, on examination\n",
            "kind Matron:\n    has keys: yes or no\n",
            "kind Matron:\n    deputy: a Nurse\n",
            "fact <x: Matron> trains <y: Nurse>, inversely <y> is trained by <x>\n",
        ] {
            assert!(play.contains(line), "{line}\n{play}");
        }
        desk.write("drill/scenario.toml", "name = \"hospital-fire\"\nontologies = [\"ward.owl\"]");
        assert_eq!(pairs("drill"), hierarchy);
    }
}

#[test]
fn a_scenario_that_uses_its_own_ontology_runs_as_before() {
    let desk = Desk::new();
    desk.ok(&["new", "ward", "--example", "hospital-fire"]);
    let turtle = desk.ok(&["kinds", EXAMPLE, "--to", "turtle"]);
    let kim = turtle.split("\n:Kim a ").nth(1).unwrap().split(" .\n").next().unwrap();
    assert!(kim.contains(":Nurse") && kim.contains(":isInside"), "{kim}");
    desk.write("ward/own.ttl", &turtle);
    desk.write("ward/scenario.toml", &format!("ontologies = \"own.ttl\"\n{}", desk.read("ward/scenario.toml")));
    let end = |folder| {
        let answer = desk.call(&["run", folder, "--until", "60", "--json"]);
        (crate::json(&answer.out)["state_hash"].as_str().unwrap().to_owned(), answer.err)
    };
    assert_eq!(end("ward"), end(EXAMPLE));
}

#[test]
#[ignore = "needs the shared data"]
fn published_ontologies_give_the_hierarchies_that_rdflib_and_owlrl_find() {
    let desk = Desk::new();
    let expected = |name: &str| std::fs::read_to_string(shared(&format!("data/owl/{name}.tsv"))).unwrap();
    for file in ["pizza-1.5.rdfxml.owl", "pizza-2.0.rdfxml.owl", "pizza-2.0.ttl", "bot-0.3.2.ttl"] {
        assert_eq!(desk.ok(&["kinds", &shared(&format!("data/owl/{file}"))]), expected(&format!("{file}.subclass")));
    }
    let inferred = desk.ok(&["kinds", &shared("data/owl/pizza-2.0.ttl"), "--inferred"]);
    assert_eq!(inferred, expected("pizza-2.0.ttl.subclass-owlrl"));
    let saref = desk.ok(&["kinds", &shared("data/owl/saref4bldg-owlxml-misnamed.ttl")]);
    assert!(saref.contains("https://w3id.org/def/saref4bldg#Boiler\thttps://w3id.org/def/saref4bldg#BuildingDevice\n"));
}
