//! Bodies that the game moves.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use callboard_bevy::prelude::*;

use crate::game::{Game, distance, shop};

fn walk(frame: Res<FrameTime>, bodies: Query<(&Pose, &mut HostMoved)>) {
    for (pose, mut body) in bodies {
        body.0 = std::array::from_fn(|axis| body.0[axis] + pose.velocity[axis] * frame.0 as f32);
    }
}

#[test]
fn nobody_leaves_until_the_game_moves_them() {
    let mut game = Game::new(shop(Options::default().host_moves_bodies()));
    game.play(0.2);
    let start = game.at("Ben");
    game.close();
    game.play(15.0);
    assert!(distance(game.at("Ben"), start) < 0.2);
    game.0.add_systems(Update, walk);
    assert_eq!(game.outcome(), Outcome::Success);
}

#[test]
fn one_body_is_taken_and_handed_back() {
    let mut game = Game::shop();
    let ben = game.entity("Ben");
    game.world().entity_mut(ben).insert(HostMoved([6.0, 0.0, -7.0]));
    game.close();
    game.until(|game| game.holds("Ann is safe"));
    assert!(distance(game.at("Ben"), [6.0, 0.0, -7.0]) < 0.2);
    game.world().entity_mut(ben).remove::<HostMoved>();
    assert_eq!(game.outcome(), Outcome::Success);
}

#[test]
fn a_player_is_seen_and_queued_behind() {
    let mut game = Game::shop();
    let ben = game.get::<Thing>("Ben").id();
    game.send(Input::Move(ben, [2.0, 0.0, -6.0]));
    let player = game.world().spawn((Name::new("Pat"), Join::player([5.0, 0.0, -6.0]))).id();
    game.play(0.2);
    for _ in 0..85 {
        game.world().get_mut::<HostMoved>(player).unwrap().0[0] += 0.04;
        game.0.update();
    }
    game.until(|game| game.holds("Pat is engaging the till"));
    game.order("Ben", "go to the till");
    game.until(|game| game.holds("Ben is waiting for the till"));
    game.play(5.0);
    let beliefs = game.callboard().run().thing(ben).unwrap().as_actor().unwrap().beliefs();
    assert!(beliefs.iter().any(|own| own.text.contains("Pat")), "{beliefs:?}");
    assert!(!game.holds("Ben is engaging the till"));

    game.world().get_mut::<HostMoved>(player).unwrap().0 = [2.0, 0.0, -2.0];
    game.until(|game| game.holds("Ben is engaging the till"));
}
