//! The `.play` text in the manual compiles, and its orders are carried out.

use callboard::Input;

use crate::drill::{Drill, run, texts};

#[test]
fn the_examples_of_each_page_compile_together() {
    let script = "script s:\n    scene one:\n        after 1 s -> success";
    for (page, more) in [
        (include_str!("../../../../docs/language.md"), script),
        (include_str!("../../../../docs/scripts.md"), ""),
        (include_str!("../../../../docs/planning.md"), script),
        (include_str!("../../../../docs/ordering.md"), ""),
        (include_str!("../../../../docs/coordination.md"), script),
    ] {
        let blocks: Vec<&str> =
            page.split("```play\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        assert!(blocks.len() > 1);
        let cast = "name,kind\nKim,Nurse\nAda,Nurse\nMr Rossi,Patient".to_owned();
        let drill = Drill { cast, ..Drill::example().play(&(blocks.concat() + more)) };
        assert_eq!(drill.warnings(), "");
        drill.start(1);
    }
}

#[test]
fn the_orders_that_it_teaches_are_carried_out() {
    let blocks = include_str!("../../../../docs/orders.md").split("```order\n").skip(1);
    let blocks: Vec<&str> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let orders = blocks[0]
        .lines()
        .chain(blocks[1..3].iter().copied())
        .map(str::to_owned)
        .chain([format!("{} Wave.", blocks[3])]);
    for order in orders {
        let mut play = Drill::named("playground").start(1);
        play.send(Input::Order("Kim".to_owned(), order.clone())).unwrap_or_else(|error| panic!("{error}"));
        let log = run(&mut play, 240.0);
        assert!(texts(&log, &["goal_done"]).iter().any(|own| own.starts_with("Kim manages to carry out")), "{order}");
    }
}
