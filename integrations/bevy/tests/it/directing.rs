//! Orders, scripts and questions.

use callboard_bevy::callboard::Standing;
use callboard_bevy::prelude::*;

use crate::game::Game;

#[test]
fn a_choice_drives_the_script_and_each_event_comes_once() {
    let mut game = Game::shop();
    assert_eq!(game.callboard().run().choices().collect::<Vec<_>>(), ["Close the shop"]);
    game.close();
    assert_eq!(game.outcome(), Outcome::Success);
    assert!(game.callboard().time_s() < 60.0);
    assert_eq!(game.callboard().run().objectives().next().unwrap().standing, Standing::Met);

    let ann = Some(game.entity("Ann"));
    let said: Vec<_> =
        game.kept::<Happened>().iter().filter_map(|own| Some((own.actor, own.event.words.clone()?))).collect();
    assert_eq!(said, [(ann, "That's all for today.".to_owned())]);
}

#[test]
fn an_actor_follows_an_order_and_says_why() {
    let mut game = Game::shop();
    game.order("Ben", "go to Store");
    game.play(1.0);
    let why = game.callboard().run().find("Ben").unwrap().as_actor().unwrap().why();
    assert!(why.summary.contains("go to Store"), "{why:?}");
    game.until(|game| game.holds("Ben is inside Store"));
}

#[test]
fn an_input_that_makes_no_sense_is_refused_and_the_next_is_taken() {
    let mut game = Game::shop();
    game.order("Ben", "juggle");
    game.close();
    assert_eq!(game.outcome(), Outcome::Success);
    let refused = std::mem::take(game.kept::<Refused>());
    assert!(matches!(&refused[..], [own] if own.error.to_string().contains("juggle")), "{refused:?}");
}
