//! The `.play` text in the manual compiles.

use crate::drill::Drill;

#[test]
fn the_examples_of_each_page_compile_together() {
    let script = "script s:\n    scene one:\n        after 1 s -> success";
    for (page, more) in [
        (include_str!("../../../../docs/language.md"), script),
        (include_str!("../../../../docs/scripts.md"), ""),
        (include_str!("../../../../docs/planning.md"), script),
    ] {
        let blocks: Vec<&str> =
            page.split("```play\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        assert!(blocks.len() > 2);
        let cast = "name,kind\nKim,Nurse\nAda,Nurse\nMr Rossi,Patient".to_owned();
        let drill = Drill { cast, ..Drill::example().play(&(blocks.concat() + more)) };
        assert_eq!(drill.warnings(), "");
        drill.start(1);
    }
}
