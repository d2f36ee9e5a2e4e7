//! Requests and their answers.

use callboard_bevy::callboard::Ticket;
use callboard_bevy::prelude::*;

use crate::game::{COUNTING, Game};

/// Plays until Ann asks the game to count the takings.
pub fn at_the_till() -> (Game, Ticket) {
    let mut game = Game::shop();
    game.send(Input::HostPerforms(COUNTING.into(), true));
    game.close();
    game.until(|game| counting(game).is_some());
    let ticket = counting(&mut game).unwrap();
    (game, ticket)
}

pub fn counting(game: &mut Game) -> Option<Ticket> {
    game.kept::<Requested>().iter().find_map(|own| match &own.request {
        Request::Start { ticket, action, .. } if action == COUNTING => Some(*ticket),
        _ => None,
    })
}

#[test]
fn an_action_of_the_games_waits_for_its_answer() {
    let (mut game, ticket) = at_the_till();
    let (ann, till) = (game.entity("Ann"), game.get::<Thing>("the till").id());
    let last = game.kept::<Requested>().last().unwrap().clone();
    assert_eq!(last.actor, ann);
    assert!(matches!(last.request, Request::Start { args, needs_answer: true, .. } if args == [Value::Thing(till)]));
    let is_opening = |own: &Requested| matches!(&own.request, Request::Start { action, needs_answer: false, .. } if action == "open _");
    assert!(game.kept::<Requested>().iter().any(is_opening));

    game.play(20.0);
    assert!(!game.holds("the till is counted"));
    game.send(Input::Done(ticket));
    assert_eq!(game.outcome(), Outcome::Success);
    assert_eq!(game.get::<Qualities>("the till").get("counted"), Some(&Value::Flag(true)));
}

#[test]
fn a_failure_is_told_with_its_reason() {
    let (mut game, ticket) = at_the_till();
    game.send(Input::Failed(ticket, "the drawer is stuck".into()));
    game.play(1.0);
    let ann = Some(game.entity("Ann"));
    assert!(game.kept::<Happened>().iter().any(|own| own.actor == ann && own.event.text.contains("drawer is stuck")));
}

#[test]
fn an_action_that_is_given_up_is_cancelled() {
    let (mut game, ticket) = at_the_till();
    game.order("Ann", "go to Store");
    game.play(1.0);
    assert!(game.kept::<Requested>().iter().any(|own| matches!(own.request, Request::Cancel(own) if own == ticket)));
}
