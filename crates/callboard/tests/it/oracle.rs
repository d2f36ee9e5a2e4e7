//! Random situations in both notations, and random changes, against an evaluator that works everything out every time.

use std::collections::{BTreeMap, BTreeSet};

use callboard::{Input, Options, Simulation, Value};
use proptest::prelude::*;

use crate::drill::*;

const PLACES: [(&str, [f64; 4]); 3] =
    [("West", [0.0, 0.0, 6.0, 6.0]), ("East", [6.0, 0.0, 12.0, 6.0]), ("Middle", [4.0, 0.0, 8.0, 3.0])];
const PEOPLE: [&str; 2] = ["Kim", "Ada"];

/// The situation's own gauge, or some or all of them.
#[derive(Clone, Copy, Debug)]
enum Which {
    Own,
    Any,
    All,
}

#[derive(Clone, Debug)]
enum Formula {
    Reads { which: Which, plus: u8, over: u8 },
    Inside(Which),
    Near(Which, usize, u8),
    Owns(Which, usize),
    PersonInside(usize),
    Crowded(u8),
    Lit(u8),
    Late(u8),
    Ready,
    Not(Box<Formula>),
    And(Box<[Formula; 2]>),
    Or(Box<[Formula; 2]>),
}

#[derive(Clone, Debug)]
enum Change {
    Reading(usize, Option<u8>),
    MoveGauge(usize, u8, u8),
    MovePerson(usize, u8, u8),
    Remove(usize),
    Own(usize, usize, bool),
    Ready(usize, bool),
    Rule(usize, usize, Option<bool>),
    Restore,
    Wait,
}

#[derive(Clone)]
struct Gauge {
    at: Option<[f64; 2]>,
    reading: Option<u8>,
    owners: [bool; 2],
    is_ready: bool,
}

struct Model {
    gauges: Vec<Gauge>,
    people: [[f64; 2]; 2],
    verdicts: BTreeMap<(usize, usize), bool>,
    time_s: f64,
}

/// Never on a border, nor a whole number of metres from another.
fn spot(x: u8, y: u8, is_person: bool) -> [f64; 2] {
    let offset = if is_person { 0.61 } else { 0.37 };
    [f64::from(x) + offset, f64::from(y) + offset]
}

impl Formula {
    fn holds(&self, model: &Model, gauge: usize, place: usize) -> bool {
        let is_in = |[x, y]: [f64; 2]| is_in([x, y, 0.0], PLACES[place].1);
        let present = || model.gauges.iter().filter(|own| own.at.is_some());
        let of = |which: &Which, test: &dyn Fn(&Gauge) -> bool| match which {
            Which::Own => test(&model.gauges[gauge]),
            Which::Any => present().any(test),
            Which::All => present().all(test),
        };
        match self {
            Self::Reads { which, plus, over } => {
                of(which, &|own| own.reading.is_some_and(|own| own * 2 + plus > *over))
            }
            Self::Inside(which) => of(which, &|own| own.at.is_some_and(is_in)),
            Self::Near(which, person, reach) => {
                of(which, &|own| own.at.is_some_and(|at| distance(at, model.people[*person]) <= f64::from(*reach)))
            }
            Self::Owns(which, person) => of(which, &|own| own.owners[*person]),
            Self::PersonInside(person) => is_in(model.people[*person]),
            Self::Crowded(over) => {
                present().filter_map(|own| own.at).chain(model.people).filter(|&at| is_in(at)).count()
                    > usize::from(*over)
            }
            Self::Lit(over) => present().filter(|own| own.reading > Some(2)).count() > usize::from(*over),
            Self::Late(steps) => model.time_s > f64::from(*steps) * 0.05 + 0.02,
            Self::Ready => model.gauges[gauge].is_ready,
            Self::Not(own) => !own.holds(model, gauge, place),
            Self::And(own) => own.iter().all(|own| own.holds(model, gauge, place)),
            Self::Or(own) => own.iter().any(|own| own.holds(model, gauge, place)),
        }
    }

    fn text(&self, is_english: bool) -> String {
        let who = |which: &Which| {
            [
                "g",
                if is_english { "some Gauge" } else { "any Gauge" },
                if is_english { "every Gauge" } else { "all Gauge" },
            ][*which as usize]
        };
        match (self, is_english) {
            (Self::Reads { which, plus, over }, true) => {
                format!("{}'s reading * 2 + {plus} is more than {over}", who(which))
            }
            (Self::Reads { which, plus, over }, false) => format!("{plus} + {} // reading * 2 > {over}.0f", who(which)),
            (Self::Inside(which), true) => format!("{} is inside r", who(which)),
            (Self::Inside(which), false) => format!("{} // isInside contains ($r)", who(which)),
            (Self::Near(which, person, reach), _) => {
                format!("{} is within {reach} m of {}", who(which), PEOPLE[*person])
            }
            (Self::Owns(which, person), true) => format!("{} owns {}", PEOPLE[*person], who(which)),
            (Self::Owns(which, person), false) => format!("{} // belongsTo contains ({})", who(which), PEOPLE[*person]),
            (Self::PersonInside(person), true) => format!("r has {} inside", PEOPLE[*person]),
            (Self::PersonInside(person), false) => format!("r // hasInside contains ({})", PEOPLE[*person]),
            (Self::Crowded(over), _) => format!("count (r // hasInside) > {over}"),
            (Self::Lit(over), true) => format!("the number of lamps > {over}"),
            (Self::Lit(over), false) => format!("count (lamps) > {over}"),
            (Self::Late(steps), _) => format!("the time > {:.2} s", f64::from(*steps) * 0.05 + 0.02),
            (Self::Ready, true) => "g is ready".to_owned(),
            (Self::Ready, false) => "is_ready (g)".to_owned(),
            (Self::Not(own), _) => format!("not ({})", own.text(is_english)),
            (Self::And(own), _) => format!("({} and {})", own[0].text(is_english), own[1].text(is_english)),
            (Self::Or(own), _) => format!("({} or {})", own[0].text(is_english), own[1].text(is_english)),
        }
    }
}

fn formulas() -> impl Strategy<Value = Formula> {
    let which = || prop::sample::select(vec![Which::Own, Which::Own, Which::Any, Which::All]);
    let leaf = prop_oneof![
        (which(), 0..3_u8, 0..10_u8).prop_map(|(which, plus, over)| Formula::Reads { which, plus, over }),
        which().prop_map(Formula::Inside),
        (which(), 0..2_usize, 1..8_u8).prop_map(|(which, person, reach)| Formula::Near(which, person, reach)),
        (which(), 0..2_usize).prop_map(|(which, person)| Formula::Owns(which, person)),
        (0..2_usize).prop_map(Formula::PersonInside),
        (0..4_u8).prop_map(Formula::Crowded),
        (0..3_u8).prop_map(Formula::Lit),
        (0..40_u8).prop_map(Formula::Late),
        Just(Formula::Ready),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| {
        let pair = || [inner.clone(), inner.clone()].prop_map(Box::new);
        prop_oneof![
            inner.clone().prop_map(|own| Formula::Not(Box::new(own))),
            pair().prop_map(Formula::And),
            pair().prop_map(Formula::Or)
        ]
    })
}

fn changes() -> impl Strategy<Value = Change> {
    let gauge = || 0..3_usize;
    prop_oneof![
        (gauge(), prop::option::of(0..6_u8)).prop_map(|(gauge, reading)| Change::Reading(gauge, reading)),
        (gauge(), 0..12_u8, 0..6_u8).prop_map(|(gauge, x, y)| Change::MoveGauge(gauge, x, y)),
        (0..2_usize, 0..11_u8, 0..5_u8).prop_map(|(person, x, y)| Change::MovePerson(person, x, y)),
        gauge().prop_map(Change::Remove),
        (gauge(), 0..2_usize, any::<bool>()).prop_map(|(gauge, person, holds)| Change::Own(gauge, person, holds)),
        (gauge(), any::<bool>()).prop_map(|(gauge, holds)| Change::Ready(gauge, holds)),
        (gauge(), 0..3_usize, any::<Option<bool>>())
            .prop_map(|(gauge, place, verdict)| Change::Rule(gauge, place, verdict)),
        Just(Change::Restore),
        Just(Change::Wait),
    ]
}

fn apply(change: &Change, run: &mut Simulation, model: &mut Model) {
    let gauge = |run: &Simulation, index: usize| id(run, &format!("G{index}"));
    let input = match *change {
        Change::Reading(index, reading) => {
            model.gauges[index].reading = reading;
            Input::Set(
                gauge(run, index),
                "reading".to_owned(),
                reading.map_or(Value::Nothing, |own| Value::Number(own.into())),
            )
        }
        Change::MoveGauge(index, x, y) => {
            let [x, y] = *model.gauges[index].at.insert(spot(x, y, false));
            Input::Move(gauge(run, index), [x, y, 0.0])
        }
        Change::MovePerson(index, x, y) => {
            model.people[index] = spot(x, y, true);
            Input::Move(id(run, PEOPLE[index]), [model.people[index][0], model.people[index][1], 0.0])
        }
        Change::Remove(index) => {
            model.gauges[index].at = None;
            Input::Remove(gauge(run, index))
        }
        Change::Own(index, person, holds) => {
            model.gauges[index].owners[person] = holds;
            Input::Direct(format!(
                "make that {} {} G{index}",
                PEOPLE[person],
                if holds { "owns" } else { "does not own" }
            ))
        }
        Change::Ready(index, holds) => {
            model.gauges[index].is_ready = holds;
            Input::Direct(format!("{} G{index} is ready", if holds { "assert" } else { "retract" }))
        }
        Change::Rule(index, place, verdict) => {
            model.verdicts.remove(&(index, place));
            model.verdicts.extend(verdict.map(|holds| ((index, place), holds)));
            let word = verdict.map_or("release", |holds| if holds { "assert" } else { "retract" });
            Input::Direct(format!("{word} G{index} troubles {}", PLACES[place].0))
        }
        Change::Restore => {
            return *run = Simulation::restore(run.scenario(), &run.snapshot(), Options::default()).unwrap();
        }
        Change::Wait => return,
    };
    run.send(input).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    /// With 60 gauges, a condition over them all reads too much to be noted in detail.
    #[test]
    fn the_situations_that_hold_are_those_that_a_naive_evaluator_finds(
        formula in formulas(),
        is_english: bool,
        count in prop::sample::select(vec![3, 3, 60]),
        steps in prop::collection::vec(prop::collection::vec(changes(), 0..3), 40),
    ) {
        let gauges = (0..count).map(|index| Gauge { at: Some(spot(index % 12, index / 12, false)), reading: Some(1), owners: [false; 2], is_ready: false });
        let mut model = Model { gauges: gauges.collect(), people: [spot(2, 2, true), spot(9, 4, true)], verdicts: BTreeMap::new(), time_s: 0.0 };
        let mut plan = two_rooms();
        plan.push(area("Zone", PLACES[2].0, PLACES[2].1));
        plan.extend(model.gauges.iter().enumerate().map(|(index, own)| point("Gauge", &format!("G{index}"), own.at.unwrap())));
        let play = format!(
            "kind Gauge is a Thing:\n    reading: number = 1\nfact <p: Person> owns <g: Gauge>, inversely <g> belongs to <p>\n\
             situation <g: Gauge> is ready\nsituation <g: Gauge> troubles <r: Place>:\n    with every Gauge own where own's reading > 2 as lamps\n    {}",
            formula.text(is_english)
        );
        let scenario = Drill::new(&plan, "name,x,y\nKim,2.61,2.61\nAda,9.61,4.61").play(&play).load(&[]).unwrap();
        let (mut run, mut told) = (Simulation::new(&scenario, Options::default().host_moves_bodies()).unwrap(), BTreeSet::new());
        for changes in &steps {
            changes.iter().for_each(|change| apply(change, &mut run, &mut model));
            run.step();
            model.time_s = run.time_s();
            let is_so = |&(gauge, place): &(usize, usize)| {
                let by_condition = || model.gauges[gauge].at.is_some() && formula.holds(&model, gauge, place);
                model.verdicts.get(&(gauge, place)).copied().unwrap_or_else(by_condition)
            };
            let pairs = (0..model.gauges.len()).flat_map(|gauge| (0..PLACES.len()).map(move |place| (gauge, place)));
            let expected: BTreeSet<String> = pairs.filter(is_so).map(|(gauge, place)| format!("G{gauge} troubles {}", PLACES[place].0)).collect();
            prop_assert_eq!(&run.situations().filter(|own| own.contains("troubles")).collect::<BTreeSet<_>>(), &expected, "{}", play);
            for text in run.events().filter(|event| event.kind() == "situation").map(|event| event.text()).filter(|own| own.contains("troubles")) {
                let is_news = if let Some(own) = text.strip_prefix("No longer: ") { told.remove(own) } else { told.insert(text) };
                prop_assert!(is_news);
            }
            prop_assert_eq!(&told, &expected);
        }
    }
}
