//! A mistake in a `.play` file is reported at its place, in the author's words, with the likely fix.

use crate::drill::*;

fn refusal(play: &str) -> String {
    Drill::new(&two_rooms(), "name,kind\nKim,Nurse").play(&format!("use hospital, fire\n{play}")).refusal()
}

#[test]
fn a_report_points_at_the_word() {
    let play = "goal evacuate <p: Patient> to <safe: Refuge>\nto help <p: Patient> reach <safe: Refuge>:\n    evacuate p too safe";
    let expected = r#"error: nobody knows how to "evacuate p too safe"
 --> drill.play:4:16
  |
4 |     evacuate p too safe
  |                ^^^ did you mean "evacuate <patient> to <refuge>"?"#;
    assert_eq!(refusal(play), expected);
}

#[test]
fn each_mistake_has_its_own_report() {
    let step = |text: &str| format!("to try out <p: Patient>:\n    {text}");
    let condition = |text: &str| step(&format!("wait until {text}"));
    let scene = |text: &str| format!("script s:\n    scene one:\n        after 1 s -> success\n        {text}");
    let cases = [
        (step("clse the door"), "3:5", "did you mean \"close <barrier>\""),
        (step("go too p"), "3:8", "did you mean \"go to <somewhere>\""),
        (step("wiat 3 s"), "3:5", "did you mean \"wait\""),
        (step("juggle"), "3:5", "nobody knows how to \"juggle\""),
        (step("walk to p"), "3:5", "did you mean \"go to <somewhere>\""),
        (step("go to the p"), "3:11", "write \"p\" alone"),
        (step("close p"), "3:11", "\"p\" is a Patient"),
        (step("go to the nearest Refuje"), "3:23", "did you mean \"Refuge\""),
        (step("go to a Refuge"), "3:11", "say \"the nearest Refuge\""),
        (step("go to Wets"), "3:11", "did you mean \"West\""),
        (step("go to p quickly"), "3:13", "nobody knows how to"),
        (step("wait 5 m"), "3:10", "not a length of time"),
        (step("wait between 1 and 2 min"), "3:26", "give both a unit"),
        (step("wait $pause s"), "3:10", "no setting called \"pause\""),
        (step("say \"Hello"), "3:9", "has no end"),
        (step("otherwise:\n        wait 1 s"), "3:5", "follows no \"if\""),
        (step("untill p is safe:\n        wait 1 s"), "3:5", "did you mean \"until\""),
        (step("wait 1 s\n  wait 2 s"), "4:3", "not in line"),
        (step("wait 1 s\n        wait 2 s"), "4:9", "indented under"),
        (step("repeat:"), "3:5", "has no steps"),
        (condition("p neds help"), "3:18", "did you mean \"<patient> needs help\""),
        (condition("p is saef"), "3:21", "did you mean \"safe\""),
        (condition("p's mobilty is bed"), "3:20", "did you mean \"mobility\""),
        (condition("p's mobility is weelchair"), "3:32", "did you mean \"wheelchair\""),
        (condition("p is safe adn p is safe"), "3:26", "did you mean \"and\""),
        (condition("no Fire f is burning and f is burning"), "3:41", "nothing here is called \"f\""),
        (condition("p is inside a random Room"), "3:16", "cannot draw at random"),
        (condition("p's speed >"), "3:27", "something is missing"),
        ("kind Matron is a Nurce".to_owned(), "2:18", "did you mean \"Nurse\""),
        ("kind Person is a Nurse".to_owned(), "2:18", "a kind of itself"),
        ("kind Nurse:\n    speed: text".to_owned(), "3:12", "already has another type, at library/core.play"),
        ("kind Nurse:\n    sped = 2".to_owned(), "3:5", "did you mean \"speed\""),
        ("use hospitl".to_owned(), "2:5", "did you mean \"hospital\""),
        ("modle m plays Nurse:".to_owned(), "2:1", "did you mean \"model\""),
        ("model m plays Nruse:".to_owned(), "2:15", "did you mean \"Nurse\""),
        ("action wave:\n    uses hnads".to_owned(), "3:10", "did you mean \"hands\""),
        ("action wave\naction wave".to_owned(), "3:8", "already declared, at drill.play:2"),
        ("to report the fier in <room>:\n    wait 1 s".to_owned(), "2:4", "did you mean \"report the fire in <room>\""),
        ("concept <p: Person> is odd:\n    p is not odd".to_owned(), "2:9", "defined by itself"),
        (
            format!("concept <p: Person> is safe:\n    p is inside East\n{}", condition("p is safe")),
            "5:16",
            "two ways to read",
        ),
        (scene("after 2 s -> sucess"), "5:22", "did you mean \"success\""),
        (scene("when you are safe -> fail"), "5:14", "no \"you\" here"),
        (scene("make the door opne"), "5:23", "did you mean \"open\""),
        (scene("tell Kim: wait 1 s; clse the door"), "5:29", "did you mean \"close <barrier>\""),
        (scene("cast Kim as ocupant"), "5:21", "did you mean \"occupant\""),
        (scene("set Kim's accuracy to 80"), "5:13", "from 0% to 100%"),
        (step("start close the door"), "3:11", "a goal is needed"),
        (step("repeat (wait 1 s; wait 2 s"), "3:12", "never closed"),
        (step("wait 1 s); wait 2 s"), "3:13", "closes nothing"),
        (step("on failure:\n        wait 1 s"), "3:5", "follows no \"try\""),
        (step("meanwhile wait 1 s"), "3:5", "not a branch"),
        (step("give back p"), "3:5", "nothing can be given back"),
        (step("leave the building, giving x"), "3:5", "gives nothing back"),
        (step("let the be p"), "3:9", "cannot be a name"),
        (step("seen as juggling"), "3:13", "is not an activity"),
        (step("find it scary"), "3:13", "use emotion"),
        (condition("you have managed to juggle"), "3:36", "neither a goal, an action"),
        (condition("your accuracy > 50"), "3:32", "from 0% to 100%"),
        (condition("you are sleepy"), "3:24", "an Actor cannot be \"sleepy\""),
        (step("wait for Kim"), "3:14", "\"Kim\" is a Nurse"),
        (step("stroll if p is safe"), "3:12", "if p is safe: stroll"),
        ("goal sing, queit".to_owned(), "2:12", "did you mean \"quiet\""),
        ("kind Nurse:\n    speed tends to 2".to_owned(), "3:5", "halfway in"),
        ("kind Nurse:\n    speed is always between 1 and 2".to_owned(), "3:21", "cannot draw"),
        ("feeling odd:\n    raises Kim's speed by 1".to_owned(), "3:5", "whoever has it"),
    ];
    let wrong = cases.iter().map(|(play, place, cause)| (refusal(play), place, cause));
    let wrong = wrong.filter(|(report, place, cause)| {
        !report.contains(&format!("drill.play:{place}\n")) || !report.contains(**cause)
    });
    let wrong: Vec<String> =
        wrong.map(|(report, place, cause)| format!("wanted {cause} at {place}:\n{report}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_method_that_nothing_asks_for_is_a_warning() {
    let drill =
        Drill::new(&two_rooms(), "name\nKim").play(&format!("{EVACUATION}to respond to the fire alarm:\n    wait 1 s"));
    assert_has(&drill.warnings(), &["never used", "did you mean \"respond to the alarm\""]);
}

#[test]
fn every_mistake_in_a_file_is_reported_at_once() {
    assert_eq!(refusal("to a:\n    juggle\n    ?\n    fly\nto b:\n    swim").matches("error:").count(), 4);
}

#[test]
fn tabs_curly_quotes_and_windows_line_ends_read_like_a_clean_file() {
    let example = Drill::example();
    let curled = example
        .play
        .replace(" \"", " “")
        .replace('"', "”")
        .replace("'s", "’s")
        .replace("    ", "\t")
        .replace('\n', "\r\n");
    let mut runs = [example.start(1), example.play(&format!("\u{feff}{curled}")).start(1)];
    let [clean, saved] = runs.each_mut().map(|ward| run(ward, 100.0));
    assert_eq!(clean, saved);
}

#[test]
fn a_line_built_to_be_slow_or_deep_is_refused() {
    let wait = |condition: String| refusal(&format!("to a:\n    wait until {condition}"));
    let clauses: String = (0..14).map(|n| format!("there is a Person p{n} where p{n} is safe and ")).collect();
    assert_has(&wait(format!("{clauses}you are safe")), &["too many ways"]);
    assert_has(&wait("not ".repeat(5000)), &["too long"]);
    let nested: String = (1..60).map(|depth| format!("{}repeat:\n", " ".repeat(depth))).collect();
    assert_has(&refusal(&format!("to a:\n{nested}")), &["nested too deeply"]);
}

/// Dropping or swapping any one word gives a program or a report, and never a panic.
#[test]
fn no_slip_in_the_example_makes_the_compiler_panic() {
    let play = Drill::example().play;
    let small = Drill {
        manifest: Drill::example().manifest.replace("Room 4", "West"),
        ..Drill::new(&two_rooms(), "kind\nNurse")
    };
    let words: Vec<&str> = play.split_inclusive([' ', '\n']).collect();
    let mut refused = 0;
    for index in (0..words.len() - 1).filter(|&index| !words[index].trim().is_empty()) {
        let mut slipped = words.clone();
        if index % 2 == 0 {
            slipped[index] = if words[index].ends_with('\n') { "\n" } else { "" };
        } else {
            slipped.swap(index, index + 1);
        }
        refused += usize::from(small.clone().play(&slipped.concat()).load(&[]).is_err());
    }
    assert!(refused > 300, "{refused}");
}

#[test]
fn the_deepest_lines_are_read_on_the_small_stack_of_a_game_s_thread() {
    let ward = Drill::example().start(1);
    let ask = move || {
        let nested = |depth, middle| format!("{}{middle}{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(ward.query(&nested(24, "1 + 2")).unwrap(), callboard::Value::Number(3.0));
        assert_has(&ward.query(&nested(60, "1")).unwrap_err().to_string(), &["nested too deeply"]);
        for (word, last) in [("not ", "true"), ("- ", "1"), ("1 + ", "1"), ("some Nurse n where ", "true")] {
            let line = word.repeat(199 / word.split_whitespace().count()) + last;
            drop((ward.query(&line), ward.understand("Kim", &format!("If {line} Then wait"))));
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(ask).unwrap().join().unwrap();
}

#[test]
fn the_truth_is_not_asked_what_only_a_mind_can_tell() {
    let warnings = |more: &str| {
        let more = format!("kind Person:\n    far: number = 0\n{more}");
        Drill::new(&two_rooms(), "name\nKim").task("wait 1 s", &more).warnings()
    };
    for line in [
        "    far is always the length of the way to East",
        "    far is always 1 if you see a Door",
        "action reckon:\n    makes your far the length of the way to East",
        "concept <d: Door> is in view:\n    you see d\naction reckon:\n    raises your far by the number of Doors d where d is in view",
        "feeling weary:\n    raises your far by the length of the way to East",
    ] {
        assert_has(&warnings(line), &["this is about the truth", line.lines().last().unwrap()]);
    }
    assert_eq!(warnings("    far is always the distance from you to East"), "");
}

#[test]
fn a_goal_that_would_fail_a_library_is_warned_of() {
    let warnings = |kind: &str| {
        let more = format!("use teamwork\ngoal help <p: {kind}>\nto help <p>:\n    wait 1 s");
        Drill::new(&two_rooms(), "name\nKim").task("wait 1 s", &more).warnings()
    };
    assert_has(
        &warnings("Visitor"),
        &["a library's goal", "help <actor>", "library/teamwork.play", "goal help <p: Visitor>"],
    );
    assert_eq!(warnings("Actor"), "");
}
