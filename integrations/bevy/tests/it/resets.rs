//! Saving, loading, and beginning again.

use bevy_ecs::prelude::*;
use callboard_bevy::prelude::*;

use crate::actions::{at_the_till, counting};
use crate::game::{Game, distance, shop};

#[derive(Component)]
struct Model;

fn load(game: &mut Game, saved: &[u8]) {
    game.kept::<Reset>().clear();
    game.kept::<Requested>().clear();
    game.callboard().restore(saved).unwrap();
    game.until(|game| !game.kept::<Reset>().is_empty());
}

#[test]
fn a_load_puts_back_poses_qualities_and_tickets_on_the_same_entities() {
    let (mut game, ticket) = at_the_till();
    let (ann, at, saved) = (game.entity("Ann"), game.at("Ann"), game.callboard().snapshot());
    game.world().entity_mut(ann).insert(Model);
    game.send(Input::Done(ticket));
    game.outcome();

    load(&mut game, &saved);
    assert_eq!((game.entity("Ann"), game.callboard().outcome()), (ann, None));
    assert!(game.world().get::<Model>(ann).is_some() && distance(game.at("Ann"), at) < 0.2);
    assert_eq!(game.get::<Qualities>("the till").get("counted"), Some(&Value::Flag(false)));
    let again = counting(&mut game).unwrap();
    game.send(Input::Done(again));
    assert_eq!(game.outcome(), Outcome::Success);
}

#[test]
fn a_load_puts_back_what_the_game_moves() {
    let mut game = Game::shop();
    let at = [3.0, 0.0, -3.0];
    game.world().spawn((Name::new("the cart"), Join::new("Obstacle", at), HostMoved(at)));
    game.play(0.2);
    let (start, saved) = (game.at("Ben"), game.callboard().snapshot());
    for (name, to) in [("Ben", [14.0, 0.0, -7.0]), ("the cart", [14.0, 0.0, -4.0])] {
        let entity = game.entity(name);
        game.world().entity_mut(entity).insert(HostMoved(to));
    }
    game.play(0.2);
    assert!(game.holds("Ben is inside Store and the cart is inside Store"));

    load(&mut game, &saved);
    game.play(0.2);
    assert!(distance(game.get::<HostMoved>("Ben").0, start) < 0.1 && game.get::<HostMoved>("the cart").0 == at);
    assert!(game.holds("Ben is inside Shop and the cart is inside Shop"));
}

#[test]
fn what_came_later_goes_but_the_games_own_entity_waits_to_be_known_again() {
    let mut game = Game::shop();
    let early = game.callboard().snapshot();
    let player = game.world().spawn((Name::new("Pat"), Join::player([5.0, 0.0, -6.0]))).id();
    game.send(Input::Add("Obstacle".into(), "the cart".into(), [3.0, 0.0, -3.0]));
    game.play(0.2);
    let (cart, late) = (game.entity("the cart"), game.callboard().snapshot());

    load(&mut game, &early);
    game.play(0.2);
    assert!(game.world().get_entity(cart).is_err() && !game.world().entity(player).contains::<Thing>());
    load(&mut game, &late);
    game.play(0.2);
    assert_eq!((game.entity("Pat"), game.at("the cart")), (player, [3.0, 0.0, -3.0]));
}

#[test]
fn a_new_run_takes_over_the_entities_and_none_outlives_the_last() {
    let mut game = Game::shop();
    let ben = game.entity("Ben");
    game.close();
    game.outcome();
    game.world().insert_resource(shop(Options::default()));
    game.play(0.2);
    assert!(game.entity("Ben") == ben && game.get::<Placement>("Ben").is_present);

    game.world().remove_resource::<Callboard>();
    game.play(0.2);
    assert_eq!(game.world().query::<&Thing>().iter(game.0.world()).count(), 0);
}
