//! Situations, the blackboard, and questions in either notation.

use callboard::{Input, Simulation, Value};

use crate::drill::*;

fn direct(run: &mut Simulation, line: &str) -> Log {
    run.send(Input::Direct(line.to_owned())).unwrap();
    self::run(run, run.time_s() + 0.01)
}

fn reception() -> Simulation {
    let mut plan = two_rooms();
    plan.extend([
        area("Zone", "reception", [0.0, 0.0, 3.0, 6.0]),
        with(point("Flame", "fire", [1.0, 1.0]), "intensity", 4),
    ]);
    let play = "
kind Flame is a Hazard:
    intensity: number
kind Fireman is a Person:
    rank: junior or senior = junior
    in charge: yes or no
    partner: a Fireman
    badge: text
activity coughing
activity watching <t: Thing>
role Lookout
fact <a: Person> trains <b: Person>, inversely <b> is trained by <a>
situation <t: Thing> has a <q: quality> over <limit: number>:
    t // q > limit
situation <t: Thing> by <r: relation> reaches <other: Thing>:
    t // r contains (other)
situation fire inside <room: Place>:
    any Flame // isInside contains ($room)
to cough:
    seen as coughing
    seen as watching fire
    wait 1 h
script s:
    needs at least 1 Fireman as firefighter
    scene one:
        tell Lee: cough
        make that Kim trains Ada
        after 1 h -> fail";
    let cast = "name,kind,x,y,rank,in charge,partner,speed,role,badge\nKim,Fireman,2,2,senior,yes,Ada,1.5,,K9\nAda,Fireman,2,4,,,,1,Lookout,\nLee,,9,3,,,,1.25,,";
    let mut run = Drill::new(&plan, cast).play(play).start(1);
    self::run(&mut run, 0.2);
    run
}

#[test]
fn the_notation_of_the_paper_means_what_it_says() {
    let run = reception();
    let truths = [
        "fire // isInside contains (reception)",
        "fire //intensity > 3.5 f",
        "fire//intensity>3.5f",
        "count (reception // hasInside) > 0",
        "count(reception // hasInside) == 3",
        "count (firefighter) > 0",
        "all firefighter // isInside contains (reception)",
        "all $firefighter // isInside contains ('West')",
        "any Person // isInside contains (East) and not all Person // isInside contains (East)",
        "true",
        "not false and (false or true)",
        "true or true and false",
        "not 1 > 2",
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 7 / 2 == 3.5f and 5 - 2 - 1 == 2 and -Kim // speed < 0",
        "Kim // speed >= 1.5f and Kim // speed <= 1.5 and Kim // speed != 1",
        "Kim // rank == 'senior' and 'junior' == Ada // rank and Ada//rank!='senior'",
        "Kim // badge == 'K9' and Kim // badge != 'some other'",
        "Kim // inCharge and Kim // in_charge == true and false == Ada // isInCharge",
        "Kim // partner == Ada and Kim // partner // speed == 1 and Kim // partner contains (Ada)",
        "Kim == Fireman and Lee != Fireman",
        "any firefighter // speed + any Person // speed == 2.75f",
        "all firefighter // speed < any Person // speed + 0.1",
        "West // hasInside contains (all firefighter) and East // hasInside contains (Person)",
        "Kim // trains contains (Ada) and Ada // isTrainedBy contains (Kim) and count (Kim // trains) == 1",
        "the door // leadsTo contains (West) and count (the_door // leadsTo) == 2",
        "Lee // isPerforming contains (coughing) and any Person // isPerforming contains ('watching')",
        "Lee // isPerforming contains (watching fire) and count (Lee // isPerforming) == 2",
        "fire_inside (reception) and Fire-Inside-Room (room = West) and not fire_inside (East)",
        "Lee // x == 9 and Lee // y == 3 and Lee // z == 0 and Lee // rotation >= 0 and fire // size == 1",
        "Flame // intensity == 4",
        "all Sounder // sounding",
        "Kim has a speed over 1.4 and Kim by isInside reaches West and not Kim by trains reaches Lee",
        "Kim // speed > 1 and Kim is inside West && firefighter are inside reception",
        "Ada plays Lookout and Kim does not play Lookout and Kim plays a Fireman",
        "the number of Persons p where p is called \"?d*\" = 1 and Kim is one of firefighter",
        "Ada is trained by Kim",
        "West // size == 36 and the door // size == 1 and all Kim // size == .4f and Kim // hasBadge == 'K9'",
        "the nearest Person to Kim is Ada and the distance from Lee to the nearest Gate to Lee < 3.1",
        "someone is inside East and nobody is safe and everyone is inside a Room",
        "at least two Firemen are inside West and exactly 1 of firefighter is senior and fewer than 1 Persons are safe",
        "none of firefighter are safe and there is a Flame in West and there is no Flame in East",
        "no fire inside East and there is fire inside West and there is no fire inside East",
        "the speed of Kim is greater than 1 and the number of Persons is between 3 and 5",
    ];
    let falsehoods = [
        "fire // intensity > 4",
        "all Person // speed > 1",
        "any Sounder // sounding",
        "Kim // speed / 0 > 1",
        "Kim // speed / 0 != 1",
        "Ada // partner == Kim",
        "Ada // partner != Kim",
        "Kim // isPerforming contains (coughing)",
        "all firefighter // speed < any Person // speed",
        "East // hasInside contains (Fireman)",
        "Lee is one of firefighter",
        "more than 2 Persons are inside West",
        "Kim's speed is between 2 and 3",
        "there is no fire inside West",
    ];
    let cases = truths.map(|own| (own, true)).into_iter().chain(falsehoods.map(|own| (own, false)));
    let wrong: Vec<_> = cases
        .map(|(text, so)| (text, so, run.query(text)))
        .filter(|own| own.2.as_ref().ok() != Some(&Value::Flag(own.1)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_question_may_ask_for_a_value_or_for_things() {
    let run = reception();
    let things = |names: &[&str]| Value::Things(names.iter().map(|name| id(&run, name)).collect());
    for (text, value) in [
        ("count (Person)", Value::Number(3.0)),
        ("Kim's speed * 2", Value::Number(3.0)),
        ("Kim // rank", Value::Text("senior".to_owned())),
        ("Kim // partner", Value::Thing(id(&run, "Ada"))),
        ("Ada // partner", Value::Nothing),
        ("Kim // isInside", things(&["West", "reception"])),
        ("firefighter", things(&["Kim", "Ada"])),
        ("every Person p where p's speed > 1", things(&["Kim", "Lee"])),
    ] {
        assert_eq!(run.query(text).unwrap(), value, "{text}");
    }
}

#[test]
fn a_faulty_expression_is_refused_with_its_cause() {
    let run = reception();
    let faults = [
        ("fier // intensity > 3", "did you mean \"fire\"?"),
        ("fire // intensty > 3", "did you mean \"intensity\"?"),
        ("fire // isInsde contains (West)", "did you mean \"isInside\"?"),
        ("(fire // intensity > 3", "never closed"),
        ("fire // intensity > 3)", "never opened"),
        ("fire // intensity > 'high'", "a number is needed"),
        ("fire // intensity > true", "a number is needed"),
        ("fire // intensity + Kim > 1", "a number is needed"),
        ("Kim // rank > 3", "only numbers can be compared"),
        ("Kim // rank == 'sargeant'", "junior, senior"),
        ("Kim // isInside > 3", "many values"),
        ("Kim // isInside contains (3)", "a Place is needed"),
        ("Kim // speed contains (West)", "one value"),
        ("Person // speed > 1", "all Person"),
        ("fire_inside (West, East)", "takes 1"),
        ("fire // intensity >", "missing"),
        ("Lee // isPerforming contains (cofing)", "no activity"),
        ("Kim is within 3 m of the nearest Exit", "the nearest Exit to Kim"),
        ("Lee // isPerforming", "many values"),
        ("the score > 50", "0% to 100%"),
        ("", "empty"),
    ];
    let answer = |text| run.query(text).map_or_else(|error| error.to_string(), |value| format!("{value:?}"));
    let wrong: Vec<String> = faults
        .iter()
        .filter(|own| !answer(own.0).contains(own.1))
        .map(|own| format!("{}\n{}\n", own.1, answer(own.0)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

#[test]
fn one_that_is_fixed_by_hand_stays_so_until_it_is_released() {
    let mut run = reception();
    let told = |run: &mut Simulation, line| texts(&direct(run, line), &["situation", "ruled"]).join("; ");
    assert_eq!(
        told(&mut run, "retract fire inside West"),
        "Retracted by hand: fire inside West; No longer: fire inside West"
    );
    assert_eq!(told(&mut run, "assert fire inside East"), "Asserted by hand: fire inside East; Fire inside East");
    assert_eq!(told(&mut run, "remove fire"), "No longer: fire inside reception");
    assert_eq!(run.query("fire inside East").unwrap(), Value::Flag(true));
    assert_eq!(
        told(&mut run, "release fire inside East"),
        "Released by hand: fire inside East; No longer: fire inside East"
    );
}

#[test]
fn a_subscriber_hears_of_its_truth_and_of_its_symbols() {
    let play = "situation more than <n: number> are fast:\n    with every Person p where p's speed > 1.5 as runners\n    count (runners) > n";
    let mut run = Drill::new(&two_rooms(), "name,speed\nKim,2\nAda,1").play(play).start(1);
    let told = |run: &mut Simulation, line| texts(&direct(run, line), &["situation", "symbol"]).join("; ");
    assert_eq!(told(&mut run, "monitor more than 1 are fast"), "In \"more than 1 are fast\", runners is now: Kim");
    assert_eq!(
        told(&mut run, "set Ada's speed to 3"),
        "In \"more than 1 are fast\", runners is now: Kim, Ada; More than 1 are fast"
    );
    assert_eq!(told(&mut run, "stop monitoring more than 1 are fast"), "No longer: more than 1 are fast");
    assert_eq!(told(&mut run, "set Ada's speed to 1"), "");
}

#[test]
fn only_what_has_read_a_change_is_evaluated_again() {
    let play =
        "situation <p: Person> is fast:\n    p's speed > 2\nsituation <p: Person> visits <r: Room>:\n    p is inside r";
    let mut run = Drill::new(&two_rooms(), "name,count,location\nKim,,West\nGuest,20,East").play(play).start(1);
    let evaluations = |run: &mut Simulation, input: Option<Input>| {
        let before = run.evaluations();
        input.into_iter().for_each(|input| run.send(input).unwrap());
        (0..20).for_each(|_| run.step());
        run.evaluations() - before
    };
    let kim = id(&run, "Kim");
    assert_eq!(evaluations(&mut run, None), 21 + 21 * 2);
    assert_eq!(evaluations(&mut run, None), 0);
    assert_eq!(evaluations(&mut run, Some(Input::Set(kim, "speed".to_owned(), Value::Number(3.0)))), 1);
    assert_eq!(evaluations(&mut run, Some(Input::Set(kim, "patience".to_owned(), Value::Number(3.0)))), 0);
    assert_eq!(evaluations(&mut run, Some(Input::Move(kim, [1.0, 1.0, 0.0]))), 0);
    assert_eq!(evaluations(&mut run, Some(Input::Move(kim, [11.5, 5.5, 0.0]))), 2);
}

#[test]
fn in_the_example_every_situation_holds_in_just_the_steps_that_its_condition_does() {
    let conditions = [
        "count (West corridor // hasInside) > 2",
        "some Patient is within 1.5 m of Kim",
        "the number of Persons p where p is inside the refuge > 6 and not all Nurse // isInside contains (the refuge)",
        "some Person is inside a Lift or some Person is inside a Stairs",
        "any Nurse // isPerforming contains (evacuating) and Ada // rotation > 180",
    ];
    let more: String =
        conditions.iter().enumerate().map(|(index, own)| format!("\nsituation case {index}:\n    {own}")).collect();
    let example = Drill::example();
    let mut ward = example.clone().play(&(example.play + &more)).start(2);
    run(&mut ward, 70.0);
    let mut counts = [0; 5];
    while ward.time_s() < 170.0 {
        ward.step();
        for (index, condition) in conditions.iter().enumerate() {
            let holds = ward.situations().any(|own| own == format!("case {index}"));
            assert_eq!(ward.query(condition).unwrap(), Value::Flag(holds), "{condition} at {} s", ward.time_s());
            counts[index] += usize::from(holds);
        }
    }
    assert!(counts.iter().all(|count| (1..2000).contains(count)), "{counts:?}");
}

#[test]
fn actors_know_only_the_situations_that_are_broadcast() {
    let behaviour = r#"
situation a secret fire:
    some Fire is inside West
situation a known fire, broadcast:
    some Fire is inside West
situation all clear
situation <p: Person> has answered
role Person:
    when a secret fire:
        say "secret"
    when a known fire:
        say "known"
        assert you have answered
    when all clear:
        say "clear"
"#;
    let directions = "create a Fire in West\nwhen Kim has answered -> two\n    scene two:\nassert all clear";
    let drill = Drill::new(&two_rooms(), "name,location\nKim,East").staged(directions, behaviour);
    let mut rooms = drill.clone().play(&drill.play.replace("            scene two", "    scene two")).start(1);
    run(&mut rooms, 1.0);
    assert_has(&actor(&rooms, "Kim").why().to_string(), &["a known fire (announced)"]);
    assert_eq!(speech(&run(&mut rooms, 10.0)), ["2 clear"]);
}

#[test]
fn no_run_of_words_is_met_with_a_panic() {
    let words = "fire Kim Lee West reception firefighter Person Flame // // ( ) ( ) , = == != < + - * / 's $room 3.5f 2 'senior' \"Kim\" \
                 all any no count contains isInside hasInside isPerforming coughing speed rank partner x size not and or is are of the \
                 nearest to where p at least between there inside fire_inside true objective score plays called one nobody";
    let verbs = [
        "",
        "",
        "",
        "tell",
        "create",
        "start s with",
        "stop",
        "assert",
        "let x be",
        "move",
        "remove",
        "make",
        "cast",
        "monitor",
    ];
    let (words, mut random): (Vec<&str>, _) =
        (words.split_whitespace().collect(), base::Stream::new(1, "test", "words"));
    let (mut run, mut answered) = (reception(), 0);
    for _ in 0..40_000 {
        let text = (0..1 + random.index(7)).map(|_| words[random.index(words.len())]).collect::<Vec<_>>().join(" ");
        match verbs[random.index(verbs.len())] {
            "" => answered += usize::from(run.query(&text).map_err(|error| error.to_string()).is_ok()),
            verb => run
                .send(Input::Direct(format!("{verb} {text}")))
                .map_or_else(|error| drop(error.to_string()), |()| run.step()),
        }
    }
    assert!(answered > 100);
}

#[test]
fn a_quality_of_something_with_a_long_name_stands_wherever_a_value_can() {
    let room = Drill::new(&two_rooms(), "name,speed\nMr Rossi,1\nthe porter,2").start(1);
    for condition in [
        "1 < the porter's speed",
        "Mr Rossi's speed < the porter's speed",
        "the porter's mobility is Mr Rossi's mobility",
        "the door's locked = the exit's locked",
    ] {
        assert_eq!(room.query(condition).unwrap(), callboard::Value::Flag(true), "{condition}");
    }
}
