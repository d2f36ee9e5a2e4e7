//! How orders are understood.

use super::*;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let play = playground();
    for (english, expected) in cases {
        assert_eq!(formal(&play, english), *expected, "{english}");
        assert_eq!(formal(&play, expected), *expected);
        assert_eq!(formal(&play, play.understand("Kim", english).unwrap().english()), *expected);
    }
}

#[test]
fn keywords_nest_and_attach_to_the_innermost() {
    check(&[
        (
            "If B is a ball, Then Until you are at B Holds you should move toward B.",
            "(if (ball ?b) (until (at ?you ?b) (*move-toward ?you ?b)))",
        ),
        ("First wave, Next rise, Next wave", "(before (*wave ?you) (*rise ?you) (*wave ?you))"),
        (
            "First wave, Next If you see Max Then First rise, Next wave",
            "(before (*wave ?you) (if (see ?you Max) (before (*rise ?you) (*wave ?you))))",
        ),
        (
            "First (If you see Max Then First rise, Next wave), Next wave",
            "(before (if (see ?you Max) (before (*rise ?you) (*wave ?you))) (*wave ?you))",
        ),
        (
            "Either If not you see Max or you see Lena Then wave Or If you hear Max Then rise Or stop",
            "(or (if (or (not (see ?you Max)) (see ?you Lena)) (*wave ?you)) (if (hear ?you Max) (*rise ?you)) (stop))",
        ),
        ("If you are nearer to ball1 than Max, wave", "(if (nearer ?you ball1 Max) (*wave ?you))"),
        ("If A is a doll, pick up A", "(if (doll ?a) (*grasp-object ?you ?a))"),
    ]);
}

#[test]
fn case_commas_and_courtesies_change_nothing() {
    let fetch = "(if (doll ?d) (not (grasping ?you ?d)) (*grasp-object ?you ?d))";
    check(
        &[
            "If D is a doll and not you are grasping D, Then you should grasp object D.",
            "if d is a doll and you are not grasping d then pick up d",
            "IF D IS A DOLL AND YOU ARE NOT GRASPING D PICK IT UP!",
            "Kim, if D is a doll and you aren’t carrying D, please grasp the doll D",
            "please kim if D is a doll and you're not grasping it, could you pick D up?",
            "\u{feff}  If D is a doll,\r\n\tand you are not grasping D,\r\n  pick up D, Kim. Thank you.\r\n",
        ]
        .map(|own| (own, fetch)),
    );
}

#[test]
fn things_are_named_as_people_name_them() {
    check(&[
        ("go to the tree", "(*go-to ?you (nearest tree))"),
        ("walk to the closest kid", "(*go-to ?you (nearest child))"),
        ("hug mrs. hale", "(*hug ?you |Mrs Hale|)"),
        ("hug Hale", "(*hug ?you |Mrs Hale|)"),
        ("kick ball 2", "(*kick ?you ball2)"),
        ("go to sandpit", "(*go-to ?you |the sandpit|)"),
        ("grasp the doll in the sandpit", "(*grasp-object ?you (nearest doll ?x1 (inside ?x1 |the sandpit|)))"),
        ("hug the nearest adult who is seated", "(*hug ?you (nearest adult ?x1 (seated ?x1)))"),
        ("kick every ball", "(for-each ball ?x1 (*kick ?you ?x1))"),
        ("hug Max and Lena", "(before (*hug ?you Max) (*hug ?you Lena))"),
        (
            "pick up doll2, go to Max and give it to him",
            "(before (*grasp-object ?you doll2) (*go-to ?you Max) (*give ?you doll2 Max))",
        ),
        ("if D is a doll take D to tree1", "(if (doll ?d) (*carry ?you ?d tree1))"),
    ]);
}

#[test]
fn names_may_have_accents_marks_and_keywords_in_them() {
    let rooms = ["First Aid Room", "Next Door", "Café “Zoë”", "Wait and See", "Ward B", "St. Mary's"];
    let plan: Vec<_> =
        (0..).zip(rooms).map(|(n, name)| area("Room", name, [n.into(), 0.0, f64::from(n) + 1.0, 9.0])).collect();
    let play = Drill::new(&plan, "name\nKim\nJosé Núñez\nO'Brien").staged("", "").start(1);
    for (typed, name) in [
        ("first aid room", "|First Aid Room|"),
        ("Next Door", "|Next Door|"),
        ("wait and see", "|Wait and See|"),
        ("ward b", "|Ward B|"),
        ("St. Mary's", "|St. Mary's|"),
        ("jose nunez", "|José Núñez|"),
        ("Jose\u{301} Nu\u{301}n\u{303}ez", "|José Núñez|"),
        ("O’Brien", "O'Brien"),
        ("cafe zoe", "|Café “Zoë”|"),
    ] {
        let (text, expected) =
            (format!("First go to {typed}, Next wave"), format!("(before (*go-to ?you {name}) (*wave ?you))"));
        assert_eq!(formal(&play, &text), expected);
        assert_eq!(formal(&play, &expected), expected);
        assert_eq!(formal(&play, play.understand("", &text).unwrap().english()), expected);
    }
}

#[test]
fn times_counts_and_things_done_together() {
    check(&[
        ("wait five seconds and then wave twice", "(before (wait 5) (repeat 2 (*wave ?you)))"),
        ("sit on chair1 for a minute", "(for 60 (*sit-on ?you chair1))"),
        ("go to tree1 within 1 min 30 s", "(limit 90 (*go-to ?you tree1))"),
        ("wave until you see Max", "(until (see ?you Max) (*wave ?you))"),
        ("wave while you see Max", "(until (not (see ?you Max)) (*wave ?you))"),
        ("wave while you go to tree1", "(during (*go-to ?you tree1) (*wave ?you))"),
        ("go to tree1 and wave at the same time", "(together (*go-to ?you tree1) (*wave ?you))"),
        ("when you see Max, wave to him", "(before (wait-until (see ?you Max)) (*wave-to ?you Max))"),
        ("hug Max unless he is seated", "(if (not (seated Max)) (*hug ?you Max))"),
        ("wave, if you see Max", "(if (see ?you Max) (*wave ?you))"),
        ("wave, if you see Max rise", "(before (*wave ?you) (if (see ?you Max) (*rise ?you)))"),
        ("if you see Max wave, otherwise rise", "(or (if (see ?you Max) (*wave ?you)) (*rise ?you))"),
        ("make sure that Max is grasping doll1", "(achieve (grasping Max doll1))"),
        ("then wave", "(afterwards (*wave ?you))"),
        ("wave afterwards, please", "(afterwards (*wave ?you))"),
        ("rise and wave afterwards", "(before (*rise ?you) (*wave ?you))"),
        ("wave at once", "(at-once (*wave ?you))"),
        ("wave\nrise", "(*wave ?you) (*rise ?you)"),
    ]);
}

#[test]
fn a_phrase_of_any_scenario_can_be_used_at_once() {
    let more = "kind Doll:\n    mood: sad or glad = sad\nkind PaperKite is an Item\nfact <a: Actor> has washed <d: Doll>\n\
        concept <d: Doll> needs a nap:\n    d is sad\naction sing <n: number> songs to <d: Doll>:\n    takes n\n\
        action first aid for <p: Person>:\n    takes 1 s\nsynonym serenade <d> with <n> songs means sing <n> songs to <d>";
    let play = playground_with(more).start(1);
    assert_eq!(
        formal(
            &play,
            "If D needs a nap and you have not washed D and doll1 is glad, serenade D with two songs, then first aid for Max"
        ),
        "(if (needs-nap ?d) (not (has-washed ?you ?d)) (= (mood doll1) glad) (before (*sing ?you 2 ?d) (*first-aid-for ?you Max)))"
    );
    assert_eq!(formal(&play, "pick up the paper kite"), "(*grasp-object ?you (nearest paper-kite))");
}

#[test]
fn skills_are_as_the_paper_has_them() {
    let skills =
        |text| playground().understand("", text).unwrap().skills().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        skills("If B is a ball, Until you are at B, move toward B"),
        "((skill-1 ?you ?b) :conditions ((ball ?b)) :actions ((*move-toward ?you ?b)) :effects ((at ?you ?b))) \
         ; intention: (skill-1 ?you ?b)"
    );
    let two_levels =
        skills("If B is a ball, First move toward B until you are at B, Next grasp B until you are grasping B");
    assert!(
        two_levels.starts_with(
            "((skill-3 ?you ?b) :conditions ((ball ?b)) :subskills ((skill-1 ?you ?b) (skill-2 ?you ?b)))"
        )
    );
    assert_eq!((two_levels.matches(":effects").count(), skills(COLLECT).matches(" ?t) :").count()), (2, 3));
}

#[test]
fn a_layout_that_belies_the_meaning_is_warned_of() {
    let text = "First wave,\nNext If you see Max,\n     Then First rise,\nNext wave.";
    let warnings = |text| {
        playground().understand("Kim", text).unwrap().warnings().iter().map(ToString::to_string).collect::<String>()
    };
    assert_has(&warnings(text), &["this goes with the last \"First\"", "the order:4"]);
    assert_eq!(warnings(&text.replace("\nNext wave", "\n          Next wave")), "");
}

#[test]
fn a_half_typed_order_is_completed() {
    let mut play = playground();
    order(&mut play, "Kim", "Define you tidy up to T as go to T.");
    let finished = |whom, text: &str| -> Vec<String> {
        play.completions(whom, text).iter().map(|own| format!("{}{}", &text[..own.start], own.text)).collect()
    };
    assert_eq!(finished("Kim", "ki"), ["kick"]);
    assert_eq!(finished("Kim", "kick "), ["kick ball1", "kick ball2", "kick the nearest ball"]);
    assert_eq!(finished("Kim", "hug Mrs H"), ["hug Mrs Hale"]);
    assert_eq!(finished("", "Kim, wave and then tidy"), ["Kim, wave and then tidy up to"]);
    assert_eq!(finished("Max", "tidy"), Vec::<String>::new());
    for (text, one) in [
        ("", "if"),
        ("if you are gr", "if you are grasping"),
        ("If D is a doll, pick up ", "If D is a doll, pick up D"),
        ("if you see Max ", "if you see Max then"),
        ("give doll1 ", "give doll1 to"),
        ("do not ki", "do not kick"),
        ("go to the nea", "go to the nearest tree"),
    ] {
        assert!(finished("Kim", text).contains(&one.to_owned()), "{text}: {:?}", finished("Kim", text));
    }
}
