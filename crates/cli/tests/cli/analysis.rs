//! The analysis behind the editors, against the compiler and against broken text.

use std::collections::BTreeSet;
use std::path::Path;

use callboard::authoring::{Analysis, Workshop};
use proptest::prelude::*;
use protocol::editing::{Draft, Phrase, Piece, Sort, Wanted};

fn with_text<'w>(workshop: &'w mut Workshop, file: &str, text: String) -> &'w Analysis {
    workshop.set_drafts(vec![Draft { file: file.to_owned(), text }]);
    workshop.analysis()
}

/// Each slot has the last that is offered in this group, or else the first of all.
fn filled(phrase: &Phrase, choices: &dyn Fn(&Wanted) -> Vec<Phrase>, group: &str, name: usize) -> String {
    let piece = |own: &Piece| match own {
        Piece::Words { text } => text.clone(),
        Piece::Slot { wanted: Wanted::Name, .. } => format!("name{name}"),
        Piece::Slot { wanted: Wanted::Number, .. } => "1".to_owned(),
        Piece::Slot { wanted: Wanted::Duration, .. } => "5 s".to_owned(),
        Piece::Slot { wanted: Wanted::Text, .. } => format!("\"Text {name}\""),
        Piece::Slot { wanted: Wanted::Condition, .. } => "Kim is safe".to_owned(),
        Piece::Slot { wanted: Wanted::Kind { of }, .. } if of == "Thing" => "Nurse".to_owned(),
        Piece::Slot { wanted, .. } => {
            let all = choices(wanted);
            filled(all.iter().rfind(|own| own.group == group).unwrap_or(&all[0]), choices, "", name)
        }
    };
    phrase.pieces.iter().map(piece).collect()
}

#[test]
fn every_phrase_that_is_offered_can_be_written() {
    let mut workshop = Workshop::new(Path::new(crate::EXAMPLE), &[]);
    for (file, above, wanted, form) in [
        ("drill.play", "scene west wing:\n", Wanted::Direction, "        {}\n"),
        ("drill.play", "scene west wing:\n", Wanted::Cue, "        {} -> fail\n"),
        ("drill.play", "scene west wing:\n", Wanted::Condition, "        when {} -> fail\n"),
        ("drill.play", "script the evacuation:\n", Wanted::Need, "    {}\n"),
        ("nurses.play", "to evacuate <p>:\n", Wanted::Step, "        {}\n"),
        ("nurses.play", "to evacuate <p>:\n", Wanted::Condition, "        wait until {}\n"),
        ("nurses.play", "role Nurse:\n", Wanted::Part, "    {}: \n        wait 1 s\n"),
    ] {
        let text = std::fs::read_to_string(Path::new(crate::EXAMPLE).join(file)).unwrap().replace('\r', "");
        let (head, tail) = text.split_at(text.find(above).unwrap() + above.len());
        let (under, analysis) = (head.lines().count(), with_text(&mut workshop, file, text.clone()));
        let choices = |wanted: &Wanted| analysis.choices(file, under as u32, wanted);
        let phrases: Vec<Phrase> =
            choices(&wanted).into_iter().filter(|own| !own.group.starts_with("Only in")).collect();
        assert!(phrases.len() >= 5);
        let lines = |group| {
            phrases.iter().zip(0..).map(|(own, at)| form.replace("{}", &filled(own, &choices, group, at))).collect()
        };
        // Not all that can be named fits: a script can move a trolley, and not a room.
        let tries: [Vec<String>; 3] = ["", "Things", "The cast"].map(lines);
        let mut wrong: BTreeSet<usize> = (0..phrases.len()).collect();
        for lines in &tries {
            let errors = with_text(&mut workshop, file, [head, &lines.concat(), tail].concat()).problems();
            let lines = errors.into_iter().filter(|own| own.is_error).map(|own| own.place.unwrap().line as usize);
            wrong =
                &wrong & &lines.filter_map(|own| Some(own.checked_sub(under + 1)? / form.lines().count())).collect();
        }
        assert_eq!(wrong.into_iter().map(|own| tries[0][own].trim()).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn all_that_the_hospital_declares_can_be_renamed() {
    let mut workshop = Workshop::new(Path::new(crate::EXAMPLE), &[]);
    let own =
        workshop.analysis().catalogue().entries.into_iter().filter(|own| !own.is_library && own.sort != Sort::Role);
    let mut sorts = BTreeSet::new();
    for (entry, place) in own.filter(|own| !own.mentions.is_empty()).filter_map(|own| Some((own.sort, own.place?))) {
        let Some(old) = workshop.analysis().hint(&place.file, place.from).unwrap().wording else { continue };
        let new = old.split_once(" <").map_or(format!("{old}z"), |(words, slots)| format!("{words}z <{slots}"));
        let renamed = workshop.rename(&place.file, place.from, &new);
        assert!(renamed.is_ok(), "{old}: {:?}", renamed.err());
        sorts.insert(entry);
    }
    assert!(sorts.len() >= 10, "{sorts:?}");
}

#[test]
fn a_glance_finds_the_error_of_any_line_and_no_other() {
    let mut workshop = Workshop::new(Path::new(crate::EXAMPLE), &[]);
    for file in ["nurses.play", "drill.play", "tests.play"] {
        let text = std::fs::read_to_string(Path::new(crate::EXAMPLE).join(file)).unwrap().replace('\r', "");
        let ends = text.match_indices('\n').map(|own| own.0).filter(|&at| text[..at].ends_with(char::is_alphanumeric));
        for at in ends.filter(|&at| text[..at].rsplit('\n').next().unwrap().starts_with("    ")) {
            let line = text[..at].lines().count() as u32;
            let mut all = with_text(&mut workshop, file, format!("{} zz zz{}", &text[..at], &text[at..])).problems();
            let mut glanced = workshop.glance(file, at as u32);
            assert!(glanced.iter().all(|own| all.contains(own)), "{file}:{line}: {glanced:?}");
            for own in [&mut all, &mut glanced] {
                own.retain(|own| {
                    own.is_error && own.place.as_ref().is_some_and(|own| own.line == line && own.file == file)
                });
            }
            assert_eq!(glanced, all);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..ProptestConfig::default() })]
    #[test]
    fn any_question_is_answered_of_any_broken_text(
        file in prop::sample::select(vec!["nurses.play", "drill.play", "tests.play", "cast.csv", "scenario.toml", "plan.geojson"]),
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..40usize, "(é|🙂|\n|    | |:|<|>|\"|#|,|\\$|'s|->|to|of|as|order|kind){0,4}"), 1..6),
    ) {
        let mut workshop = Workshop::new(Path::new(crate::EXAMPLE), &[]);
        let (mut text, mut cursor) = (std::fs::read_to_string(Path::new(crate::EXAMPLE).join(file)).unwrap(), 0);
        for (at, length, new) in cuts {
            let from = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(from..text.floor_char_boundary(from + length), &new);
            cursor = text[..from + new.len()].encode_utf16().count() as u32;
        }
        let (length, analysis) = (text.encode_utf16().count() as u32, with_text(&mut workshop, file, text));
        let marks = analysis.marks(file, 0, u32::MAX);
        prop_assert!(marks.windows(2).all(|own| own[0].from < own[0].to && own[0].to <= own[1].from && own[1].to <= length));
        let mut places = analysis.problems().into_iter().filter_map(|own| own.place).filter(|own| own.file == file);
        prop_assert!(places.all(|own| own.from <= own.to && own.to <= length));
        prop_assert!(analysis.suggestions(file, cursor).iter().all(|own| own.from <= cursor));
        prop_assert!(analysis.hint(file, cursor).is_none_or(|own| own.from <= cursor && cursor <= own.to));
        prop_assert!(analysis.outline(file).iter().all(|own| own.0.to <= length));
        prop_assert!(analysis.catalogue().kinds.iter().any(|own| own.name == "Room"));
        prop_assert!(workshop.glance(file, cursor).into_iter().all(|own| own.place.is_some_and(|own| own.to <= length)));
        drop(workshop.rename(file, cursor, "other"));
    }
}
