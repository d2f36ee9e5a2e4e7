//! A level of the game's own.

use callboard_bevy::prelude::*;

use crate::game::{Game, SHOP};

/// Facing up, as Bevy winds it.
fn floor([x0, x1]: [f64; 2], [z0, z1]: [f64; 2]) -> [[[f64; 3]; 3]; 2] {
    let [a, b, c, d] = [[x0, z0], [x0, z1], [x1, z1], [x1, z0]].map(|[x, z]| [x, 2.0, z]);
    [[a, b, c], [a, c, d]]
}

fn shop_on(triangles: impl IntoIterator<Item = [[f64; 3]; 3]>) -> Result<Game, callboard_bevy::callboard::Error> {
    let mut level = Level::new(Axes::BEVY);
    level.add_triangles(triangles);
    level.add_feature("Exit", "the way out", &[[4.0, 2.0, -4.0], [4.0, 2.0, 0.0]], &[]);
    level.add_feature("Till", "the till", &[[18.0, 2.0, -3.0]], &[]);
    level.add_actor("Shopkeeper", "Ann", [16.0, 2.0, -1.0], &[]);
    let run = Simulation::new(&Scenario::load_on(&level, SHOP, &[])?, Options::default())?;
    let mut game = Game::new(Callboard::new(run));
    game.play(0.2);
    Ok(game)
}

#[test]
fn a_floor_is_walked_on_only_if_it_faces_up() {
    let whole = floor([0.0, 20.0], [-4.0, 0.0]);
    let mut game = shop_on(whole).unwrap();
    assert!((game.at("Ann")[1] - 2.0).abs() < 0.2);
    game.close();
    assert_eq!(game.outcome(), Outcome::Success);
    assert!(shop_on(whole.map(|[a, b, c]| [a, c, b])).is_err());
}

#[test]
fn a_bridge_that_is_rebaked_in_is_crossed() {
    let banks = || [[0.0, 8.0], [12.0, 20.0]].into_iter().flat_map(|span| floor(span, [-4.0, 0.0]));
    let mut game = shop_on(banks()).unwrap();
    game.order("Ann", "go home");
    game.play(30.0);
    assert!(game.at("Ann")[0] > 12.0);

    let triangles = banks().chain(floor([8.0, 12.0], [-4.0, 0.0])).collect();
    game.send(Input::Rebake([[7.0, 0.0, -5.0], [13.0, 5.0, 1.0]], triangles));
    game.play(1.0);
    game.order("Ann", "go home");
    game.until(|game| game.holds("Ann is safe"));
}
