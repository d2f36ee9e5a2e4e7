//! Moderators, the parameters worked out from them, and emotion.

use callboard::{Simulation, Value};

use crate::drill::*;

fn start(cast: &str, directions: &str, behaviour: &str, seed: u64) -> Simulation {
    Drill::new(&two_rooms(), cast).staged(directions, &format!("use nursing\n{behaviour}")).start(seed)
}

fn looks(run: &Simulation) -> [Value; 3] {
    ["face", "posture", "gait"].map(|quality| actor(run, "Kim").quality(quality).unwrap())
}

fn words(words: [&str; 3]) -> [Value; 3] {
    words.map(|word| Value::Text(word.to_owned()))
}

#[test]
fn emotion_decays_to_the_personality_s_baseline() {
    let mut room = start("name,usual pleasure\nKim,-0.4", "tell Kim: find it pleasing", "", 1);
    let pleasures = [0.5, 30.5, 600.0].map(|until_s| {
        run(&mut room, until_s);
        number(&room, "Kim", "pleasure")
    });
    assert!(
        pleasures.into_iter().zip([0.0, -0.2, -0.4]).all(|(own, expected)| (own - expected).abs() < 0.01),
        "{pleasures:?}"
    );
}

#[test]
fn a_fright_shows_and_passes_and_comfort_hastens_that() {
    let fear_after = |directions: &str| {
        let mut room = start("name\nKim", directions, "", 1);
        run(&mut room, 8.0);
        let frightened = looks(&room);
        run(&mut room, 60.0);
        let fear = number(&room, "Kim", "fear");
        run(&mut room, 900.0);
        assert_eq!(looks(&room), words(["neutral", "relaxed", "steady"]));
        (frightened, fear)
    };
    let (frightened, alone) = fear_after("make Kim find it very scary");
    assert_eq!(frightened, words(["frightened", "rigid", "hurrying"]));
    assert!(fear_after("tell Kim: find it very scary; wait 20 s; find it comforting").1 < alone - 0.1);
    assert!(fear_after("make Kim find it slightly scary").1 < 0.2);
}

#[test]
fn an_appraisal_rests_on_what_is_perceived_and_on_who_perceives_it() {
    let cast = "name,kind,x,y,facing\nKim,Visitor,7,1,east\nAda,Nurse,7,5,east\nNoor,Visitor,1,1,east";
    let mut room = start(cast, "create a Fire in the exit as fire\nset fire's peak heat to 0", "", 1);
    run(&mut room, 8.0);
    let [kim, ada, noor] = ["Kim", "Ada", "Noor"].map(|name| number(&room, name, "fear"));
    assert!(kim > ada && ada > 0.05 && noor == 0.0, "{kim} {ada} {noor}");
}

#[test]
fn parameters_follow_moderators_unless_they_are_given() {
    let mut room = start("name,fatigue,gait\nKim,100%,\nAda,100%,running", "", "", 1);
    let parameters = |room: &Simulation| {
        ["accuracy", "reaction time", "map memory"].map(|own| (10.0 * number(room, "Kim", own)).round())
    };
    assert_eq!((parameters(&room), looks(&room)), ([6.0, 13.0, 3600.0], words(["weary", "slumped", "strolling"])));
    set(&mut room, "Kim", "accuracy", Value::Number(0.9));
    set(&mut room, "Kim", "fatigue", Value::Number(0.0));
    run(&mut room, 2.0);
    assert_eq!(parameters(&room), [9.0, 3.0, 18000.0]);
    set(&mut room, "Kim", "accuracy", Value::Nothing);
    run(&mut room, 2.1);
    assert_eq!(
        (parameters(&room)[0], actor(&room, "Ada").quality("gait")),
        (10.0, Some(Value::Text("running".to_owned())))
    );
    assert_has(
        &Drill::new(&two_rooms(), "name,fear\nKim,80").staged("", "use emotion").refusal(),
        &["cast.csv:2", "from 0% to 100%"],
    );
}

#[test]
fn running_tires() {
    let fatigue = |gait: &str| {
        let mut room = start(&format!("name,gait\nKim,{gait}"), "tell Kim: repeat (go to the exit; go to West)", "", 1);
        run(&mut room, 300.0);
        number(&room, "Kim", "fatigue")
    };
    assert!(fatigue("running") > 0.15 && (0.005..0.02).contains(&fatigue("steady")));
}

#[test]
fn a_tired_nurse_misses_patients_and_fumbles_doors() {
    let behaviour = "role Nurse:\n    knows every Patient\n    to default:\n        for each Patient p:\n            take care of p\n        say \"Done\"";
    let errors = |fatigue: &str| {
        let (mut overlooked, mut fumbled) = (0, 0);
        for seed in 1..=20 {
            let cast = format!("name,kind,count,location,fatigue\nKim,Nurse,,West,{fatigue}\nPatient,Patient,5,East,");
            let mut ward = start(&cast, "", behaviour, seed);
            let log = run(&mut ward, 120.0);
            time_of(&log, "Kim says \"Done\"");
            for text in texts(&log, &["erred"]) {
                let Some(name) = text.strip_prefix("Kim overlooks ") else {
                    fumbled += usize::from(text == "Kim fumbles an attempt to open the door");
                    continue;
                };
                overlooked += 1;
                assert_has(
                    &actor(&ward, "Kim").why_not(&format!("take care of {name}")).unwrap().summary,
                    &["overlooked"],
                );
            }
        }
        (overlooked, fumbled)
    };
    let (overlooked, fumbled) = errors("100%");
    assert!((25..=55).contains(&overlooked) && (5..=30).contains(&fumbled), "{overlooked} {fumbled}");
    assert_eq!(errors("30%"), (0, 0));
}

#[test]
fn low_accuracy_misses_what_is_in_plain_view() {
    let noticed = |accuracy: &str| {
        let cast = format!("name,x,y,facing,accuracy\nKim,0,0,east,{accuracy}\nAda,6,0,,");
        let sees = |&seed: &u64| {
            texts(&run(&mut Drill::new(&[field()], &cast).staged("", "").start(seed), 8.0), &["belief"])
                .contains(&"Kim learns of Ada")
        };
        (1..=40).filter(sees).count()
    };
    assert!(noticed("100%") == 40 && (12..=28).contains(&noticed("50%")));
}

#[test]
fn the_three_nurses_each_take_care_in_their_own_way() {
    let cases =
        [("0%", &["says \"You're safe with me.\"", "examines Rossi"][..]), ("60%", &["examines Rossi"]), ("90%", &[])];
    for (fear, expected) in cases {
        let cast = format!("name,kind,x,y,facing,fear\nKim,Nurse,1,3,east,{fear}\nRossi,Patient,4,3,,");
        let log = run(&mut start(&cast, "tell Kim: take care of Rossi", "", 1), 20.0);
        time_of(&log, "Kim manages to take care of Rossi");
        let deeds = texts(&log, &["said", "acted"]).into_iter().filter(|text| !text.contains("looks at"));
        assert_eq!(deeds.map(|text| &text[4..]).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_calm_and_informed_take_the_fire_exit_and_the_others_the_nearest() {
    let mut plan = two_rooms();
    plan.push(line("FireExit", "the fire exit", [0.0, 2.5, 0.0, 3.5]));
    let cast = "name,x,y,delay,knows,fear\nCalm,10,1,0,,0%\nLost,10,3,0,nothing,0%\nScared,10,5,0,,95%";
    let own = "use emotion\nto leave the building if your fear < 60% and you know a FireExit:\n    go through the nearest FireExit\n";
    let log = run(&mut Drill::new(&plan, cast).play(&format!("{EVACUATION}\n{own}")).start(1), 60.0);
    for text in ["Calm leaves by the fire exit", "Lost leaves by the exit", "Scared leaves by the exit"] {
        time_of(&log, text);
    }
}
