//! Roles, the models that play them, and what an actor shows and knows of its own intentions.

use callboard::{Input, Simulation, Value};

use crate::drill::*;

fn start(directions: &str, behaviour: &str) -> Simulation {
    Drill::new(&two_rooms(), "name,kind,x,y,facing\nKim,Staff,1,3,east\nAda,Visitor,4,3,west")
        .staged(directions, behaviour)
        .start(1)
}

fn models(run: &Simulation) -> Vec<&str> {
    actor(run, "Kim").models().collect()
}

const MODELS: &str = r#"
kind Staff:
    stress: moderator = 0%
role Guide
role Medic
goal speak
model steady plays Staff while your stress < 60%:
    also plays Guide
model rattled plays Staff:
    to speak:
        say "Rattled"
model guiding plays Guide:
    to speak:
        say "This way"
model treating plays Medic:
    to speak:
        say "Lie still"
    to idle:
        wave
"#;

#[test]
fn a_moderator_switches_models_with_hysteresis() {
    let mut shift = start("", MODELS);
    let seen = [0.59, 0.61, 0.55, 0.62, 0.51, 0.49, 0.59].map(|stress| {
        set(&mut shift, "Kim", "stress", Value::Number(stress));
        let until_s = shift.time_s() + 0.2;
        (texts(&run(&mut shift, until_s), &["model"]).len(), models(&shift)[0].to_owned())
    });
    let expected =
        [(0, "steady"), (1, "rattled"), (0, "rattled"), (0, "rattled"), (0, "rattled"), (2, "steady"), (0, "steady")];
    assert_eq!(seen, expected.map(|(events, name)| (events, name.to_owned())));
}

#[test]
fn a_model_brings_the_roles_that_it_needs_and_new_goals_use_the_new_model() {
    let mut shift = start("tell Kim: repeat (speak)", MODELS);
    let mut log = run(&mut shift, 1.0);
    assert_eq!(models(&shift), ["steady", "guiding", "occupant"]);
    set(&mut shift, "Kim", "stress", Value::Number(1.0));
    log.extend(run(&mut shift, 3.0));
    assert_eq!(models(&shift), ["rattled", "occupant"]);
    assert_eq!(speech(&log), ["0 This way", "2 Rattled"]);
}

#[test]
fn the_director_casts_a_model_or_a_prevailing_role_and_undoes_it() {
    let mut shift = start("cast Kim as rattled", MODELS);
    let mut cast = |name: &str| {
        run(&mut shift, 0.1);
        let before = models(&shift).join(", ");
        shift.send(Input::Cast(id(&shift, "Kim"), name.to_owned())).unwrap();
        let until_s = shift.time_s() + 2.5;
        (before, texts(&run(&mut shift, until_s), &["acted"]).len())
    };
    assert_eq!(cast("Medic"), ("rattled, occupant".to_owned(), 1));
    assert_eq!(cast("usual").0, "treating, rattled, occupant");
    assert_eq!(cast("steady"), ("steady, guiding, occupant".to_owned(), 0));
    assert_has(
        &shift.send(Input::Cast(id(&shift, "Kim"), "ratled".to_owned())).unwrap_err().to_string(),
        &["did you mean \"rattled\""],
    );
}

#[test]
fn default_comes_once_and_idle_whenever_there_is_nothing_else() {
    let behaviour =
        "role Staff:\n    to default:\n        say \"Default\"\n    to idle if the time < 7 s:\n        say \"Idle\"";
    assert_eq!(speech(&run(&mut start("", behaviour), 20.0)), ["0 Default", "2 Idle", "4 Idle", "6 Idle"]);
    assert_eq!(speech(&run(&mut start("tell Kim: wait 5 s", behaviour), 20.0)), ["5 Idle"]);
    let failing = run(&mut start("", "role Staff:\n    to idle:\n        fail because \"no\""), 10.0);
    assert_eq!(texts(&failing, &["goal_failed"]).len(), 10);
}

const TAGS: &str = r#"
activity guarding <gate: Gate>
activity dozing
goal guard <gate: Gate>, seen as guarding gate
to guard <gate>:
    wait 3 s
    seen as dozing
    wait 3 s
role Visitor:
    when you see a Staff s where s is guarding a Door:
        say "Guard"
    when Kim is dozing:
        say "Dozing"
    when you have seen Kim and Kim is not guarding the door and the time > 2 s:
        say "Over"
"#;

#[test]
fn tags_are_published_while_their_goals_and_methods_last() {
    let mut shift = start("tell Kim: guard the door", TAGS);
    let mut log = Log::new();
    for (until_s, expected) in [(1.0, &["guarding the door"][..]), (4.0, &["guarding the door", "dozing"]), (9.0, &[])]
    {
        log.extend(run(&mut shift, until_s));
        assert_eq!(actor(&shift, "Kim").performing().collect::<Vec<_>>(), expected);
    }
    assert_eq!(speech(&log), ["0 Guard", "3 Dozing", "6 Over"]);
}

#[test]
fn a_tag_is_withdrawn_when_its_goal_is_dropped_and_scripts_can_wait_on_it() {
    let mut shift = start("tell Kim: guard the door\nwhen Kim is dozing -> success", TAGS);
    run(&mut shift, 9.0);
    assert_eq!(shift.time_s(), 3.05);
    set(&mut shift, "Kim", "status", Value::Text("incapacitated".to_owned()));
    shift.step();
    assert_eq!(actor(&shift, "Kim").performing().count(), 0);
}

#[test]
fn behaviours_can_inspect_their_own_intentions() {
    let behaviour = format!(
        "{MODELS}to mind <gate: Gate>:\n    wait 4 s\nrole Staff:\n    when you intend to mind a Door and you act as steady:\n        say \"Minding\"\n    \
         when you have managed to mind the door and you do not intend to mind a Gate:\n        say \"Free\""
    );
    let log = run(&mut start("tell Kim: mind the exit; mind the door", &behaviour), 20.0);
    assert_eq!(speech(&log), ["4 Minding", "8 Free"]);
}

#[test]
fn a_scenario_s_method_is_tried_before_a_library_s_wherever_it_is_written() {
    for (head, indent) in [("", ""), ("role Person:\n", "    ")] {
        let own = format!(
            "{head}{indent}to leave the building:\n{indent}    say \"Mine\"\n{indent}    fail because \"not yet\"\n"
        );
        let mut room = Drill::new(&two_rooms(), "name,delay\nKim,0").play(&format!("{EVACUATION}\n{own}")).start(1);
        time_of(&run(&mut room, 60.0), "Kim says \"Mine\"");
        assert_eq!(room.outcome(), Some(callboard::Outcome::Success));
    }
}
