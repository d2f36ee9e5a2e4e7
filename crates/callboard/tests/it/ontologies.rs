//! Scenarios that take kinds, qualities, facts and individuals from OWL.

#![cfg(feature = "owl")]

use callboard::{Error, Options, Scenario, Simulation, Value};

use crate::drill::{Drill, area, line, point, run, two_rooms, with};

/// One line, so that an ontology's own start at line 2.
const PREFIXES: &str = "@prefix : <http://example.org/site#> . @prefix other: <http://example.org/other#> . \
    @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . \
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n";

fn load_file(drill: &Drill, ontology: &[u8]) -> Result<Scenario, Error> {
    let drill = Drill { manifest: format!("ontologies = [\"site.ttl\"]\n{}", drill.manifest), ..drill.clone() };
    let files = drill.files().map(|(name, text)| (name, text.as_bytes()));
    Scenario::from_files(&[&files[..], &[("site.ttl", ontology)]].concat(), &[])
}

fn load(drill: &Drill, turtle: &str) -> Result<Scenario, Error> {
    load_file(drill, format!("{PREFIXES}{turtle}").as_bytes())
}

fn start(drill: &Drill, turtle: &str) -> Simulation {
    Simulation::new(&load(drill, turtle).unwrap(), Options::default()).unwrap()
}

fn warnings(run: &Simulation) -> String {
    run.scenario().warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

/// Checks which conditions hold in the truth, once `directions` have been carried out.
#[track_caller]
fn check(drill: &Drill, turtle: &str, (directions, more): (&str, &str), conditions: &[(&str, bool)]) -> Simulation {
    let objective =
        |(index, (own, _)): (usize, &(&str, bool))| format!("objective \"{index}\":\n    within 9 s of one: {own}\n");
    let objectives: String = conditions.iter().enumerate().map(objective).collect();
    let mut simulation = start(&drill.clone().staged(directions, &format!("{more}\n{objectives}")), turtle);
    run(&mut simulation, 1.0);
    let met = simulation.objectives().map(|own| own.met_at_s.is_some());
    assert_eq!(conditions.iter().map(|own| own.0).zip(met).collect::<Vec<_>>(), conditions);
    simulation
}

fn ward(cast: &str) -> Drill {
    Drill::new(&two_rooms(), cast)
}

#[test]
fn the_examples_of_the_manual_make_a_scenario() {
    let page = include_str!("../../../../docs/ontology.md");
    let block = |fence| page.split(fence).nth(1).unwrap().split("```").next().unwrap();
    let plan = [
        with(area("", "West", [0.0, 0.0, 6.0, 6.0]), "tags", "wet"),
        area("Room", "East", [6.0, 0.0, 12.0, 6.0]),
        line("", "SM_Door_1", [6.0, 2.5, 6.0, 3.5]),
        line("Exit", "the exit", [12.0, 2.5, 12.0, 3.5]),
    ];
    let manifest = block("```toml\n").split_once('\n').unwrap().1.to_owned();
    let drill = Drill { manifest, ..Drill::new(&plan, "name\nKim\nAda") };
    let conditions = [
        ("Kim is a Warden and Kim is a Nurse and Kim's grade = 7", true),
        ("Ada is a Nurse", false),
        ("Ada is mentored by Kim", true),
        ("Kim is mentored by Kim", false),
        ("West is a Sluice and some Door leads to West", true),
    ];
    let run = check(&drill, block("```turtle\n"), ("make that Kim mentors Ada", ""), &conditions);
    assert_eq!(warnings(&run), "");
}

#[test]
fn equivalent_classes_and_cycles_cover_the_same_things() {
    let turtle = ":Pflegerin owl:equivalentClass :Nurse . :Hebamme rdfs:subClassOf :Pflegerin .
        :A rdfs:subClassOf :B , :Person . :B rdfs:subClassOf :C . :C rdfs:subClassOf :A .
        :Entity owl:equivalentClass owl:Thing .";
    let cast = "name,kind\nKim,Nurse\nAda,Pflegerin\nBo,Hebamme\nDi,Lehrling\nEd,A\nFay,B\nGus,C";
    let conditions = [
        ("the number of Nurses = 4 and the number of Pflegerin = 4", true),
        ("the number of Hebamme = 1", true),
        ("the number of B = 3 and the number of C = 3 and Gus is a Person", true),
        ("the number of Hebamme = 4", false),
    ];
    let run = check(&ward(cast), turtle, ("", "kind Lehrling is a Pflegerin"), &conditions);
    assert_eq!(run.find("Ada").unwrap().kind(), "Nurse");

    let drill = ward("name\nKim").staged("create a Feuer in West", "");
    let error = load(&drill, ":Feuer owl:equivalentClass :Fire .").unwrap_err().to_string();
    assert!(error.contains("Feuer is another name for Fire") && error.contains("drill.play:5"), "{error}");
}

#[test]
fn a_cycle_through_declared_kinds_makes_them_alike() {
    let conditions = [("Kim is a Nurse and Ada is a Nurse and Bo is a Staff", true), ("Bo is a Doctor", false)];
    let drill = ward("name,kind\nKim,Staff\nAda,Doctor\nBo,Nurse");
    let run = check(&drill, ":Staff rdfs:subClassOf :Nurse .", ("", ""), &conditions);
    assert!(warnings(&run).contains("so every Staff is a Nurse\n--> site.ttl:2"));
}

#[test]
fn odd_names_become_ones_that_can_be_written() {
    let turtle = r#":fire_door-leaf rdfs:subClassOf :Item . <http://example.org/site#3D%20printer> a owl:Class .
        :And a owl:Class . :Number a owl:Class . :Löschdecke rdfs:subClassOf :Item . :消火器 rdfs:subClassOf :Item .
        :ENVO_00000073 a owl:Class ; rdfs:label "Gebäude"@de , "crash cart"@en .
        :Q42 a owl:Class ; rdfs:label "trousse d'urgence"@fr .
        :Pump a owl:Class ; rdfs:label "Bomba"@pt . other:Pump a owl:Class . <http://example.org/site> a owl:Ontology ."#;
    let kinds = [
        "FireDoorLeaf",
        "Kind3DPrinter",
        "AndKind",
        "NumberKind",
        "Löschdecke",
        "消火器",
        "CrashCart",
        "TrousseDUrgence",
        "Pump",
        "OtherPump",
    ];
    let points = kinds.map(|kind| point(kind, kind, [2.0, 2.0]));
    let run = start(&Drill::new(&[&two_rooms()[..], &points].concat(), "name\nKim"), turtle);
    assert_eq!(kinds.map(|name| run.find(name).unwrap().kind()), kinds);
    assert!(warnings(&run).contains("so http://example.org/other#Pump is the kind OtherPump"));
}

#[test]
fn functional_properties_are_qualities_of_their_type() {
    let turtle = r#":hasPulse a owl:FunctionalProperty ; rdfs:domain :Patient ; rdfs:range [ a rdfs:Datatype ;
            owl:onDatatype xsd:integer ; owl:withRestrictions ( [ xsd:minInclusive 0 ] [ xsd:maxInclusive 250 ] ) ] .
        :isBriefed a owl:DatatypeProperty ; rdfs:domain [ owl:unionOf ( :Patient :Visitor ) ] ; rdfs:range xsd:boolean .
        :triage a owl:DatatypeProperty ; rdfs:range [ owl:oneOf ( "Red" "non-urgent" ) ] .
        :Diet owl:equivalentClass [ owl:oneOf ( :NilByMouth :SoftFood ) ] .
        :hasDiet a owl:ObjectProperty , owl:FunctionalProperty ; rdfs:range :Diet .
        :hasNurse a owl:ObjectProperty , owl:FunctionalProperty ; rdfs:range :Nurse . :looksAfter owl:inverseOf :hasNurse .
        :isKinOf a owl:ObjectProperty , owl:FunctionalProperty .
        :Ada a :Patient ; :hasPulse 120 ; :isBriefed true ; :triage "Red" ; :hasDiet :NilByMouth ; :isKinOf :Kim .
        :Kim a :Nurse ; :looksAfter :Ada ."#;
    let conditions = [
        ("Ada's pulse = 120 and Ada is briefed and Ada is red and Ada's diet is nil by mouth", true),
        ("Ada's nurse is Kim and Kim looks after Ada and Ada is kin of Kim", true),
        ("Ada is non-urgent or Ada looks after Kim or Kim is kin of Ada", false),
    ];
    let run = check(&ward("name\nKim\nAda"), turtle, ("", ""), &conditions);
    assert_eq!(warnings(&run), "");
    assert_eq!(run.find("Kim").unwrap().quality("pulse"), None);

    let error = load(&ward("name\nKim\nAda").staged("", ""), &turtle.replace("120", "300")).unwrap_err();
    let problem = error.problems().iter().find(|own| own.is_error()).unwrap();
    assert_eq!(
        (problem.file(), problem.line(), problem.message()),
        (Some("site.ttl"), Some(10), "the pulse cannot be \"300\"")
    );
}

#[test]
fn no_property_changes_what_the_library_says() {
    let turtle = r#":knows a owl:ObjectProperty . :isHolding a owl:ObjectProperty . :leadTo a owl:ObjectProperty .
        :sees a owl:ObjectProperty . :is a owl:ObjectProperty . :says a owl:ObjectProperty . :isIn a owl:ObjectProperty .
        :isSafe a owl:DatatypeProperty ; rdfs:range xsd:boolean . :isClosed a owl:DatatypeProperty ; rdfs:range xsd:boolean .
        :speed a owl:DatatypeProperty ; rdfs:range xsd:string . :smoke a owl:DatatypeProperty ; rdfs:range xsd:decimal .
        :zoning a owl:DatatypeProperty ; rdfs:range [ owl:oneOf ( "safe" "unsafe" ) ] .
        :itIsAlwaysSo a owl:DatatypeProperty . :isDoor a owl:DatatypeProperty ; rdfs:range xsd:boolean ."#;
    let drill = Drill::example();
    let (mut plain, mut other) = (drill.start(1), start(&drill, turtle));
    assert_eq!(run(&mut other, 90.0), run(&mut plain, 90.0));
    for renamed in ["knows as in site", "is holding as in site", "site safe", "site closed", "site door", "site speed"]
    {
        assert!(warnings(&other).contains(&format!("is called \"{renamed}\"")), "{}", warnings(&other));
    }
}

#[test]
fn individuals_give_what_the_plan_and_the_cast_do_not() {
    let turtle = r#":isLocked a owl:DatatypeProperty ; rdfs:range xsd:boolean . :hasSpeed a owl:DatatypeProperty .
        :isInside a owl:ObjectProperty . :Kim a :Nurse , :Warden ; :hasSpeed 0.5 ; :isInside :East .
        :Ada a :Nurse ; :hasSpeed 0.5 . :door17 rdfs:label "The Door" ; a :Door ; :isLocked true .
        :Bo a :Surgeon . :Guest_1 a :Person ; :hasSpeed 0.5 . :Nobody a :Nurse . :East a :Room ."#;
    let drill = ward("name,kind,speed,count\nKim,,,\nAda,Doctor,1.5,\nBo,,,\nGuest,,,2");
    let conditions = [("Kim is inside East and Kim is a Nurse and Kim is a Warden and the door is locked", true)];
    let run = check(&drill, turtle, ("", ""), &conditions);
    let of = |name| run.find(name).map(|own| (own.kind(), own.quality("speed").unwrap())).unwrap();
    assert_eq!([of("Kim"), of("Ada")], [("NurseAndWarden", Value::Number(0.5)), ("Doctor", Value::Number(1.5))]);
    let warnings = warnings(&run);
    for expected in [
        "Ada is a Nurse here, but stays a Doctor",
        "kind Surgeon is a Person",
        "Guest 1 shares a row",
        "no use is made of the individual Nobody\n--> site.ttl:5",
    ] {
        assert!(warnings.contains(expected), "{warnings}");
    }
}

#[test]
fn an_ontology_is_part_of_the_hash_and_stays_inside_the_folder() {
    let drill = ward("name\nKim");
    let hash = |turtle| load(&drill, turtle).unwrap().hash();
    assert_ne!(hash(":A a owl:Class .\n"), hash(":B a owl:Class .\n"));
    assert_eq!(hash(":A a owl:Class .\n"), hash(":A a owl:Class .\r\n"));
    for (name, cause) in [("../site.ttl", "outside the scenario's folder"), ("gone.ttl", "cannot read gone.ttl")] {
        let error = Drill { manifest: format!("\nontologies = [\"{name}\"]"), ..drill.clone() }.refusal();
        assert!(error.contains(cause) && error.contains("scenario.toml:2"), "{error}");
    }
}

#[test]
fn errors_point_into_the_ontology() {
    let upside_down = ":A a owl:Class .\n:size a owl:DatatypeProperty ; rdfs:range [ owl:onDatatype xsd:int ;
        owl:withRestrictions ( [ xsd:minInclusive 9 ] [ xsd:maxInclusive 1 ] ) ] .";
    let chain: String = (0..300).map(|own| format!(":Level{own}th rdfs:subClassOf :Level{}th . ", own + 1)).collect();
    for (turtle, line, cause) in [
        (upside_down, 3, "least value of 9, which is above its most, 1"),
        ("\n\n:A a nope:Class .", 4, "not valid Turtle"),
        (&chain, 2, "and a kind can have 200"),
    ] {
        let error = load(&ward("name\nKim"), turtle).unwrap_err();
        let problem = error.problems().iter().find(|own| own.is_error()).unwrap();
        assert_eq!((problem.file(), problem.line()), (Some("site.ttl"), Some(line)), "{error}");
        assert!(problem.message().contains(cause), "{error}");
    }
}

#[test]
fn what_the_compiler_refuses_is_blamed_on_the_ontology_and_not_on_its_translation() {
    let drill = ward("name\nKim").staged("", "kind AdultAndChild is a Person\nkind Adult is an AdultAndChild");
    let error = load(&drill, "\n:Kim a :Adult , :Child .").unwrap_err().to_string();
    assert!(error.contains("would be a kind of itself\n--> site.ttl:3\n") && !error.contains("is an Adult"), "{error}");
}

#[test]
fn several_files_are_one_ontology() {
    let drill = ward("name,kind\nKim,Midwife").staged("", "");
    let files = drill.files().map(|(name, text)| (name, text.as_bytes()));
    let union = |class, of| format!("{PREFIXES}{class} owl:equivalentClass _:x . _:x owl:unionOf ( {of} ) .");
    let own = union("other:Carer", ":Midwife") + "<urn:own> a owl:Ontology ; owl:imports <urn:more> .";
    let more = union(":Nurse", "other:Carer") + "<urn:more> a owl:Ontology .";
    let manifest = "ontologies = [\"a.ttl\", \"owl/b.ttl\"]";
    let others = [("scenario.toml", manifest), ("a.ttl", &own), ("owl/b.ttl", &more)]
        .map(|(name, text)| (name, text.as_bytes()));
    let run =
        Simulation::new(&Scenario::from_files(&[&others, &files[1..]].concat(), &[]).unwrap(), Options::default())
            .unwrap();
    assert_eq!((run.find("Kim").unwrap().kind(), warnings(&run).as_str()), ("Midwife", ""));
    let preferred = run.scenario().as_owl().classes.into_values().filter(|own| !own.equivalents.is_empty()).count();
    assert_eq!(preferred, 0, "the files' blank nodes were mixed up");
}

#[test]
fn a_fact_between_individuals_holds_from_the_start() {
    let turtle = ":mentors a owl:ObjectProperty ; owl:inverseOf :isMentoredBy . :Ada :isMentoredBy :Kim .";
    let run =
        check(&ward("name\nKim\nAda"), turtle, ("", ""), &[("Kim mentors Ada", true), ("Ada mentors Kim", false)]);
    assert_eq!(warnings(&run), "");
}

#[test]
#[ignore = "needs the shared data"]
fn published_ontologies_leave_the_example_as_it_was() {
    let shared = std::env::var("CALLBOARD_SHARED").expect("CALLBOARD_SHARED names the folder of shared data");
    let expected = run(&mut Drill::example().start(1), 120.0);
    for (file, kind, parent) in [
        ("pizza-1.5.rdfxml.owl", "Margherita", "Food"),
        ("pizza-2.0.rdfxml.owl", "CheeseyPizza", "Pizza"),
        ("pizza-2.0.ttl", "SpicyTopping", "PizzaTopping"),
        ("bot-0.3.2.ttl", "Storey", "Zone"),
        ("saref4bldg-owlxml-misnamed.ttl", "Boiler", "BuildingObject"),
    ] {
        let mut drill = Drill::example();
        // This only compiles if the one is a kind of the other.
        drill.play += &format!("\nkind {parent}:\n    mark: number\nkind {kind}:\n    mark = 1\n");
        let scenario = load_file(&drill, &std::fs::read(format!("{shared}/data/owl/{file}")).unwrap()).unwrap();
        assert_eq!(
            run(&mut Simulation::new(&scenario, Options::default().seed(1)).unwrap(), 120.0),
            expected,
            "{file}"
        );
    }
}
