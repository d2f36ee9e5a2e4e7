//! The `.play` text in the manual compiles.

use crate::drill::Drill;

#[test]
fn the_examples_of_the_language_page_compile_together() {
    let page = include_str!("../../../../docs/language.md");
    let blocks: Vec<&str> = page.split("```play\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 5);
    let drill = Drill {
        cast: "name,kind\nKim,Nurse\nAda,Nurse\nMr Rossi,Patient".to_owned(),
        ..Drill::example().play(&blocks.concat())
    };
    assert_eq!(drill.warnings(), "");
    drill.start(1);
}
