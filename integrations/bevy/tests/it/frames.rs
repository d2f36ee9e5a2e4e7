//! Time, axes and poses.

use std::process::Command;

use bevy_app::Update;
use bevy_ecs::prelude::*;
use callboard_bevy::callboard::{Face, Gait, Runner};
use callboard_bevy::prelude::*;

use crate::game::{Game, SHOP, distance};

#[test]
fn the_hospital_ends_in_the_command_lines_state() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let hospital = format!("{root}/examples/hospital-fire");
    let program = std::env::var("CALLBOARD").unwrap_or(format!("{root}/target/debug/callboard"));
    let output = Command::new(program).args(["run", &hospital, "--json"]).output();
    let summary: serde_json::Value =
        serde_json::from_slice(&output.expect("build the command line, or name it in CALLBOARD").stdout).unwrap();

    let run = Simulation::new(&Scenario::load(&hospital, &[]).unwrap(), Options::default()).unwrap();
    let mut game = Game::new(Callboard::new(run));
    let mut lengths = [0.016, 0.033, 0.0, 0.21].into_iter().cycle();
    game.0.add_systems(
        Update,
        move |mut callboard: ResMut<Callboard>, mut frame: ResMut<FrameTime>, mut commands: Commands| {
            frame.0 = lengths.next().unwrap();
            if callboard.outcome().is_some() {
                commands.insert_resource(EndState(callboard.run().state_hash()));
            }
        },
    );
    assert_eq!(game.outcome(), Outcome::Success);
    assert_eq!(format!("{:016x}", game.world().resource::<EndState>().0), summary["state_hash"]);
}

#[derive(Resource)]
struct EndState(u64);

#[test]
fn east_is_x_up_is_y_and_north_is_minus_z() {
    let mut game = Game::shop();
    assert_eq!(game.at("the till"), [9.0, 0.0, -6.0]);

    let ben = game.get::<Thing>("Ben").id();
    game.send(Input::Move(ben, [9.0, 0.0, -1.0]));
    game.order("Ben", "go to the till");
    game.play(2.0);
    let (pose, [x, y, _]) = (game.get::<Pose>("Ben"), game.callboard().run().thing(ben).unwrap().position().unwrap());
    assert!((x - 9.0).abs() < 0.5 && y > 2.0, "{x} {y}");
    assert!(pose.velocity[2] < -0.5 && pose.facing[2] < -0.9 && pose.gaze[2] < -0.9, "{pose:?}");
}

#[test]
fn a_runner_brings_its_own_scale_and_origin() {
    let run = Simulation::new(&Scenario::load(SHOP, &[]).unwrap(), Options::default()).unwrap();
    let axes = Axes::BEVY.units_per_m(10.0).unwrap().origin([1.0, 1.0, 0.0]).unwrap();
    assert_eq!(Game::new(Runner::new(run, axes).into()).at("the till"), [80.0, 0.0, -50.0]);
}

#[test]
fn a_walker_moves_in_every_frame_though_steps_are_rarer() {
    let mut game = Game::shop();
    game.order("Ann", "go to the way out");
    game.until(|game| game.at("Ann")[0] < 9.0);
    game.world().insert_resource(FrameTime(0.01));
    game.play(0.02);
    for _ in 0..20 {
        let before = game.at("Ann");
        game.0.update();
        assert!((0.005..0.025).contains(&distance(before, game.at("Ann"))));
    }
    let pose = game.get::<Pose>("Ann");
    assert_eq!((pose.gait, pose.face), (Gait::Steady, Face::Neutral));
    assert_eq!(game.get::<Pose>("Ben").gait, Gait::Standing);
}

#[test]
fn a_frame_of_no_time_pauses_and_a_senseless_one_is_refused() {
    let mut game = Game::shop();
    for (seconds, refusals) in [(0.0, 0), (f64::NAN, 3), (-1.0, 3)] {
        game.world().insert_resource(FrameTime(seconds));
        game.0.update();
        let before = game.callboard().time_s();
        game.0.update();
        game.0.update();
        assert_eq!(game.callboard().time_s(), before);
        assert_eq!(game.kept::<Refused>().drain(..).count(), refusals);
    }
}

#[test]
fn the_tick_is_begun_in_one_frame_and_shown_in_the_next() {
    let mut game = Game::shop();
    game.world().insert_resource(FrameTime(1.0));
    game.0.update();
    let shown_s = game.callboard().time_s();
    assert!(game.callboard().run().time_s() >= shown_s + 0.999);
    game.0.update();
    assert!((game.callboard().time_s() - shown_s - 1.0).abs() < 1e-6);
}

#[test]
fn lines_are_in_bevys_axes() {
    let (mut game, mut walls) = (Game::shop(), Vec::new());
    game.callboard().runner().lines(Layer::Walls, None, &mut walls);
    let depths = || walls.iter().flatten().map(|point| point[2]);
    assert!(depths().all(|z| (-8.6..0.6).contains(&z)) && depths().any(|z| z < -7.8), "{walls:?}");
}
