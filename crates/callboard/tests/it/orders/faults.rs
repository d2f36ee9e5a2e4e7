//! Orders that are refused, and why.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

#[track_caller]
fn refusal(play: &mut Simulation, whom: &str, text: &str) -> String {
    let before = play.state_hash();
    let error = play.send(Input::Order(whom.to_owned(), text.to_owned())).expect_err(text).to_string();
    assert_eq!(play.state_hash(), before);
    error
}

#[test]
fn a_fault_is_named_with_its_place_and_a_suggestion() {
    let mut play = playground();
    for (text, parts) in [
        ("pik up doll1", &["\"pik\" is not a word", "did you mean \"pick\"?", "the order:1:1"][..]),
        ("wave and\nhug Lenna", &["did you mean \"Lena\"?", "the order:2:5"]),
        ("If D is a doll and you are graspng D, drop D", &["did you mean \"grasping\"?"]),
        ("go to the moon", &["\"moon\"", "tree1"]),
        ("kick doll1", &["\"doll1\" is a Doll", "a Ball is needed"]),
        ("move toward D", &["nothing says what D is"]),
        ("If T is a tree, pick up T", &["T is a tree", "an item is needed"]),
        ("drop it", &["what \"it\" is"]),
        ("If you are a child", &["stops short"]),
        ("wave or rise", &["follows no \"Either\""]),
        ("First (wave, Next rise", &["bracket is never closed"]),
        ("say \"hello", &["has no end"]),
        ("  ", &["empty"]),
        ("Define you nap wave", &["not the head of a definition"]),
        ("Define D is odd as D is not odd", &["cannot rest on itself"]),
        ("If you see Max, wave and never rise", &["whole sentence"]),
        ("You may enter the sandpit", &["no standing order is worded so"]),
        ("(if (doll ?d) (*move-toward ?you ?d)))", &["never opened", "1:38"]),
        ("(if (dol ?d) (*kick ?you ?d))", &["did you mean \"doll\"?"]),
        ("(*kick ?you)", &["takes 2 arguments"]),
        ("(*hug ?you Maxx)", &["did you mean \"Max\"?"]),
        ("Max, wave", &["given to Kim, but names someone else"]),
    ] {
        assert_has(&refusal(&mut play, "Kim", text), parts);
    }
    assert_has(&refusal(&mut play, "Kimm", "wave"), &["no actor called \"Kimm\"", "did you mean \"Kim\"?"]);
    assert_has(&refusal(&mut play, "tree1", "wave"), &["tree1 is not an actor"]);
    assert_has(&refusal(&mut play, "", "wave"), &["for nobody"]);
}

#[test]
fn an_ambiguous_order_shows_its_readings() {
    let mut drill = playground_with(
        "action give <a: Item> back:\n    takes 1 s\naction give <a: Item> <b: Person>:\n    takes 1 s",
    );
    drill.cast += "Mr Hale,Adult,20,10,,,,\nBack,Adult,9,9,,,,\n";
    let mut play = drill.start(1);
    assert_has(&refusal(&mut play, "Kim", "hug Hale"), &["ambiguous", "1. hug \"Mrs Hale\"", "2. hug \"Mr Hale\""]);
    assert_has(&refusal(&mut play, "Kim", "give doll1 back"), &["(*give-back ?you doll1)", "?you doll1 Back)"]);
    assert_has(&refusal(&mut play, "Hale", "wave"), &["Mrs Hale or Mr Hale"]);
    assert_eq!(doings(&go_on(&mut play, 5.0)), Vec::<&str>::new());
}

#[test]
fn an_order_past_a_limit_is_refused() {
    let mut play = playground();
    assert_has(&refusal(&mut play, "Kim", &"wave, ".repeat(2000)), &["10000 characters"]);
    for deep in ["If you see Max, ", "(", "First ", "(try "] {
        assert_has(&refusal(&mut play, "Kim", &format!("{}wave)", deep.repeat(300))), &["32 deep"]);
    }
    assert_has(&refusal(&mut play, "Kim", &format!("If {}you see Max, wave", "not ".repeat(300))), &["32 deep"]);
    let doubling: String =
        (1..30).map(|n| format!("Define D is w{n}x as D is w{0}x and D is w{0}x. ", n - 1)).collect();
    assert_has(
        &refusal(&mut play, "Kim", &format!("Define D is w0x as D is a doll. {doubling}")),
        &["too many conditions"],
    );
    let many: String = (0..300).map(|n| format!("Define w{n}x as wave. ")).collect();
    assert_has(&refusal(&mut play, "Kim", &many), &["256 definitions"]);
    order(&mut play, "Kim", &"wave, ".repeat(1500));
}

const WORDS: &str = "If Then Until Holds First Next Either Or Otherwise Define Redefine Forget as not and or you are is a the D T it \
    doll tree1 Max Kim wave pick up go to grasping nearest every who where while for 5 s times Do never within of may achieve 's \
    ( ) , . \"x\" ?you ?d if before *wave define concept allow + nothing 1e39 | é \n";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_jumble_of_words_makes_it_panic(jumbles in vec(vec(select(WORDS.split(' ').collect::<Vec<_>>()), 0..14), 40)) {
        let mut play = playground();
        for text in jumbles.iter().map(|own| own.join(" ")) {
            for text in [format!("({text})"), format!("Define you {text}"), text] {
                play.completions("Kim", &text);
                drop(play.send(Input::Order("Kim".to_owned(), text)));
                play.step();
            }
        }
    }
}
