//! The entities of things, and adding and removing them.

use bevy_ecs::prelude::*;
use callboard_bevy::callboard::Status;
use callboard_bevy::prelude::*;

use crate::game::{Game, distance, shop};

#[test]
fn every_thing_has_an_entity_and_only_actors_have_poses() {
    let mut game = Game::new(shop(Options::default()));
    let mut query = game.world().query::<(&Name, &Thing, Has<Pose>)>();
    let mut all: Vec<_> = query.iter(game.0.world()).map(|own| (own.0.as_str(), own.1.kind(), own.2)).collect();
    all.sort();
    let expected = [
        ("Ann", "Shopkeeper", true),
        ("Ben", "Customer", true),
        ("Shop", "Room", false),
        ("Store", "Store", false),
        ("the store door", "Door", false),
        ("the till", "Till", false),
        ("the way out", "Exit", false),
    ];
    assert_eq!(all, expected);
}

#[test]
fn an_observer_sees_a_scripts_creation_whole_and_once() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(String, bool)>);
    let mut game = Game::shop();
    game.0.init_resource::<Seen>().add_observer(
        |added: On<Add<Thing>>, all: Query<(&Thing, &Placement, &Name, &Qualities)>, mut seen: ResMut<Seen>| {
            let (thing, placement, ..) = all.get(added.entity).unwrap();
            seen.0.push((thing.kind().to_owned(), placement.is_present));
        },
    );
    game.send(Input::Direct("create an Extinguisher in Store".into()));
    game.play(1.0);
    assert_eq!(game.world().resource::<Seen>().0, [("Extinguisher".to_owned(), true)]);
}

#[test]
fn a_quality_that_is_set_shows_on_the_entity() {
    let mut game = Game::shop();
    assert_eq!(game.get::<Qualities>("the store door").get("open"), Some(&Value::Flag(false)));
    let door = game.get::<Thing>("the store door").id();
    game.send(Input::Set(door, "open".into(), Value::Flag(true)));
    game.play(0.2);
    assert_eq!(game.get::<Qualities>("the store door").get("open"), Some(&Value::Flag(true)));
}

#[test]
fn an_entity_joins_is_moved_and_leaves() {
    let mut game = Game::shop();
    let cart = game.world().spawn((Name::new("the cart"), Join::new("Obstacle", [3.0, 0.0, -3.0]))).id();
    game.play(0.2);
    assert_eq!((game.entity("the cart"), game.at("the cart")), (cart, [3.0, 0.0, -3.0]));

    game.world().entity_mut(cart).insert(HostMoved([14.0, 0.0, -6.0]));
    game.play(0.2);
    assert!(game.holds("the cart is inside Store"));
    assert_eq!(game.at("the cart"), [14.0, 0.0, -6.0]);

    game.world().despawn(cart);
    game.play(0.2);
    assert!(!game.holds("the cart is inside Store"));
}

#[test]
fn an_actor_joins_takes_an_order_and_is_removed() {
    let mut game = Game::shop();
    let cleo = game.world().spawn((Name::new("Cleo"), Join::new("Customer", [2.0, 0.0, -6.0]))).id();
    game.order("Cleo", "go to the till");
    game.until(|game| game.world().get::<Placement>(cleo).is_some());
    game.until(|game| distance(game.at("Cleo"), game.at("the till")) < 2.0);

    let id = game.get::<Thing>("Cleo").id();
    game.world().despawn(cleo);
    game.play(0.2);
    assert_eq!(game.callboard().run().thing(id).unwrap().as_actor().unwrap().status(), Status::Removed);
    assert_eq!(game.callboard().entity(id), None);
}

#[test]
fn a_join_of_no_known_kind_is_refused_once() {
    let mut game = Game::shop();
    let entity = game.world().spawn(Join::new("Obstcle", [3.0, 0.0, -3.0])).id();
    game.play(0.2);
    let refused = std::mem::take(game.kept::<Refused>());
    assert!(matches!(&refused[..], [own] if own.entity == Some(entity) && own.error.to_string().contains("Obstacle")));
    assert!(game.world().get::<Thing>(entity).is_none());
}

#[test]
fn an_entity_that_joins_under_a_name_of_the_casts_stands_for_that_actor() {
    let mut game = Game::shop();
    let (spawned, at) = (game.entity("Ann"), game.at("Ann"));
    let own = game.world().spawn((Name::new("Ann"), Join::new("Shopkeeper", [0.0; 3]))).id();
    game.play(0.2);
    assert_eq!((game.entity("Ann"), game.at("Ann")), (own, at));
    assert!(game.world().get_entity(spawned).is_err());
    game.close();
    assert_eq!(game.outcome(), Outcome::Success);
    assert_eq!(game.get::<Pose>("Ann").status, Status::Safe);
}
