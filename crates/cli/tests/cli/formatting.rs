//! `callboard fmt`

use std::fs;

use callboard::authoring::format;
use proptest::prelude::*;

use crate::Desk;

const MESSY: &str = "\n\n#Top\nuse  building ,everyday\r\n\n\n\nscript tour\n  scene start :   # first\n\t# about Kim\n\ttell Kim:say \"a  ,b # c\" ;wave.\n\t\
order Kim :  Go to the Office,\n\t      then #2.\n\tafter 5 s->end   \n\t  # the end\n      # next\n  scene end2:\n      then->fail";
const TIDY: &str = "#Top\nuse building, everyday\n\nscript tour:\n    scene start:   # first\n        # about Kim\n        tell Kim: say \"a  ,b # c\"; wave.\n        \
order Kim: Go to the Office,\n              then #2.\n        after 5 s -> end\n            # the end\n            # next\n    scene end2:\n        then -> fail\n";

fn own_files() -> Vec<(String, String)> {
    let root = std::path::Path::new(crate::EXAMPLE).join("..");
    let folders = fs::read_dir(&root).unwrap().flatten().map(|own| own.path());
    let folders = folders.chain(["../crates/callboard/library", "../crates/cli/templates"].map(|own| root.join(own)));
    let paths = folders.flat_map(|own| fs::read_dir(own).unwrap().flatten().map(|own| own.path()));
    let plays = paths.filter(|own| own.extension().is_some_and(|own| own == "play"));
    plays.map(|own| (own.display().to_string(), fs::read_to_string(own).unwrap().replace('\r', ""))).collect()
}

#[test]
fn files_are_tidied_in_place_and_one_that_cannot_be_read_is_left() {
    let desk = Desk::new();
    desk.write("a.play", MESSY);
    desk.write("b.play", "to rest:\n  say  \"no end\n");
    let checked = desk.call(&["fmt", "--check", "a.play"]);
    assert_eq!((checked.status, checked.out.as_str(), desk.read("a.play").as_str()), (1, "a.play\n", MESSY));
    let answer = desk.call(&["fmt"]);
    assert!(answer.status == 2 && answer.err.contains("b.play:2:8"), "{}", answer.err);
    assert_eq!((desk.read("a.play").as_str(), desk.read("b.play").as_str()), (TIDY, "to rest:\n  say  \"no end\n"));
    assert_eq!(desk.ok(&["fmt", "--check", "a.play"]), "");
}

#[test]
fn the_library_and_the_examples_are_tidy_however_they_are_disarranged() {
    let files = own_files();
    proptest!(ProptestConfig::with_cases(4), |(indent in "( {1,6}|\t)", gap in " {1,3}", end in "[ \t]{0,2}")| {
        for (file, text) in &files {
            let disarranged = |line: &str| {
                let (body, depth) = (line.trim_start(), (line.len() - line.trim_start().len()) / 4);
                let body = if body.contains(['"', '#']) { body.to_owned() } else { body.replace(' ', &gap) };
                format!("{}{body}{end}\n{}", indent.repeat(depth), if line.is_empty() { "\n" } else { "" })
            };
            // An order's own layout is kept.
            let messy = if text.contains(" order ") { text.clone() } else { text.lines().map(disarranged).collect() };
            prop_assert_eq!(&format(file, &messy).unwrap(), text, "{}", file);
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]
    #[test]
    fn it_is_idempotent_and_keeps_every_word_and_comment(
        lines in prop::collection::vec("( {0,2}| {4}|\t\t)(script s|order x:|go|:|# c  d|)( ?(é|1|isn't|,|:|->|\\(|\\)|'s|\"a # b\"|#e|\\.)){0,4} ?", 0..8),
    ) {
        let text = lines.join("\n");
        if let Ok(once) = format("a.play", &text) {
            prop_assert_eq!(format("a.play", &once), Ok(once.clone()));
            let bare = |own: &str| own.replace(|c: char| c.is_whitespace() || c == ':' || c == '.', "");
            prop_assert_eq!(bare(&once), bare(&text));
            prop_assert_eq!(once.matches("# c  d").count(), text.matches("# c  d").count());
        }
    }
}
