//! Baking a part of a level again, in mid-run.

use callboard::{Outcome, Value};
use proptest::prelude::*;

use super::*;

const YARD: [f64; 4] = [0.0, 0.0, 30.0, 12.0];

/// With an exit at its east end, and Kim at its west.
fn yard(mut level: Level, triangles: &[Triangle], mobility: &str) -> Level {
    level.add_triangles(triangles.iter().copied());
    level.add_feature("Exit", "the exit", &[[26.0, 0.0, 0.0], [26.0, 12.0, 0.0]], &[]);
    level.add_actor("Person", "Kim", [1.0, 2.0, 0.0], &[("delay", "0"), ("speed", "1.3"), ("mobility", mobility)]);
    level
}

fn start(level: &Level) -> Simulation {
    Simulation::new(&on_level(level, "use drill").unwrap(), Options::default()).unwrap()
}

fn with_blocks(blocks: &[[f64; 4]]) -> Vec<Triangle> {
    blocks.iter().flat_map(|&own| block(own, 0.0)).chain(floor(YARD, 0.0)).collect()
}

/// The box is just that of the block which has come or gone.
fn rebake(run: &mut Simulation, [left, bottom, right, top]: [f64; 4], triangles: Vec<Triangle>) {
    run.send(Input::Rebake([[right, top, 1.5], [left, bottom, 0.0]], triangles)).unwrap();
}

fn way_out_m(run: &Simulation) -> Option<f32> {
    actor(run, "Kim").routes_to(run.find("the exit").unwrap(), 1).first().map(|own| own.length_m)
}

/// Where Kim was at each step.
#[track_caller]
fn evacuate(yard: &mut Simulation) -> Vec<[f64; 3]> {
    let mut trail = Vec::new();
    watch(yard, 120.0, |own| trail.push(actor(own, "Kim").position()));
    assert_eq!(yard.outcome(), Some(Outcome::Success), "{}", actor(yard, "Kim").why());
    trail
}

#[test]
fn one_who_is_on_the_way_goes_round_a_new_wall() {
    const WALL: [f64; 4] = [14.0, 0.0, 14.5, 9.0];
    for mobility in ["walking", "wheelchair"] {
        let mut yard = start(&yard(Level::new(Axes::PLAN), &with_blocks(&[]), mobility));
        run(&mut yard, 3.0);
        rebake(&mut yard, WALL, with_blocks(&[WALL]));
        let mut copy = Simulation::restore(yard.scenario(), &yard.snapshot(), Options::default()).unwrap();
        let trail = evacuate(&mut yard);
        assert!(trail.iter().all(|&own| !is_in(own, WALL)) && length_m(&trail) < 26.0, "{}", length_m(&trail));
        assert_eq!((evacuate(&mut copy), copy.state_hash()), (trail, yard.state_hash()));
    }
}

#[test]
fn a_wall_that_is_knocked_through_joins_two_rooms_which_stay_two() {
    let walls = [[14.0, 0.0, 14.5, 4.0], [14.0, 4.0, 14.5, 10.0]];
    let mut level = yard(Level::new(Axes::PLAN), &with_blocks(&walls), "walking");
    level.add_feature("Door", "the door", &[[14.25, 9.9, 0.0], [14.25, 12.0, 0.0]], &[("locked", "yes")]);
    let mut yard = start(&level);
    let room = |yard: &Simulation| yard.query("every Room r where Kim is inside r").unwrap();
    let (west, count) = (room(&yard), yard.things().count());
    run(&mut yard, 2.0);
    rebake(&mut yard, walls[0], with_blocks(&walls[1..]));
    assert_eq!((room(&yard), yard.things().count() - 1), (west.clone(), count));
    run(&mut yard, 15.0);
    assert!(matches!(room(&yard), Value::Things(own) if own.len() == 1) && room(&yard) != west);
    assert!(evacuate(&mut yard).iter().all(|own| own[1] < 4.0));
}

#[test]
fn a_bridge_that_falls_strands_and_one_who_is_built_over_is_put_aside() {
    let mut cut_off = start(&yard(Level::new(Axes::PLAN), &with_blocks(&[]), "walking"));
    run(&mut cut_off, 1.0);
    rebake(&mut cut_off, [10.0, -1.0, 12.0, 13.0], Vec::new());
    run(&mut cut_off, 120.0);
    assert!(cut_off.outcome() == Some(Outcome::Fail) && actor(&cut_off, "Kim").position()[0] < 10.0);

    // The second has room to stand up in.
    for (outline @ [left, bottom, right, top], scale) in [([0.5, 1.5, 1.5, 2.5], 1.0), ([0.2, 1.0, 3.0, 4.0], 2.0)] {
        let mut yard = start(&yard(Level::new(Axes::PLAN), &with_blocks(&[]), "walking"));
        let triangles = with_blocks(&[outline]).into_iter().map(|own| own.map(|[x, y, z]| [x, y, z * scale])).collect();
        yard.send(Input::Rebake([[left, bottom, 0.0], [right, top, 3.0]], triangles)).unwrap();
        assert!(evacuate(&mut yard).iter().all(|&own| !is_in(own, outline)));
    }
}

#[test]
fn a_floor_above_the_box_and_a_ramp_through_it_are_left_whole() {
    let ramp = quad([[2.0, 8.0, 3.0], [10.0, 8.0, 0.0], [10.0, 12.0, 0.0], [2.0, 12.0, 3.0]]);
    let decks = [floor([-2.0, 0.0, 2.0, 12.0], 3.0), floor([2.0, 0.0, 9.0, 6.0], 3.0)];
    let all = [ramp, floor(YARD, 0.0), decks[0], decks[1]].concat();
    let mut level = yard(Level::new(Axes::PLAN), &all, "walking");
    level.add_actor("Person", "Ada", [8.0, 2.0, 3.0], &[("delay", "0")]);
    let mut yard = start(&level);
    rebake(&mut yard, [4.0, 4.0, 6.0, 9.0], [all, block([4.0, 4.0, 6.0, 6.0], 0.0)].concat());
    evacuate(&mut yard);
}

#[test]
fn an_engine_s_navigation_mesh_is_mended_too() {
    let mut yard = start(&yard(Level::of_navigation_mesh(Axes::PLAN), &floor(YARD, 0.0), "walking"));
    run(&mut yard, 2.0);
    let tile =
        [floor([10.0, 0.0, 13.0, 9.0], 0.0), floor([10.0, 9.0, 13.0, 12.0], 0.0), floor([13.0, 9.0, 15.0, 12.0], 0.0)];
    rebake(&mut yard, [10.0, 0.0, 15.0, 12.0], tile.concat());
    assert!(evacuate(&mut yard).iter().all(|&own| !is_in(own, [13.3, 0.0, 14.7, 8.7])));
}

#[cfg(feature = "recording")]
#[test]
fn a_recording_has_the_rebake() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("rebaked.callboard");
    let mut game = Runner::new(start(&yard(Level::new(Axes::PLAN), &with_blocks(&[]), "walking")), Axes::PLAN);
    game.record(&path).unwrap();
    game.advance(2.0).unwrap();
    game.send(Input::Rebake([[8.0, 0.0, 0.0], [9.0, 11.0, 2.0]], with_blocks(&[[8.0, 0.0, 9.0, 11.0]]))).unwrap();
    game.send(Input::Set(id(game.run(), "Kim"), "speed".to_owned(), Value::Number(0.5))).unwrap();
    game.advance(33.0).unwrap();
    game.finish_recording().unwrap();
    let recording = callboard::Recording::open(&path).unwrap();
    assert_eq!(recording.resume(35.0, Options::default()).unwrap().state_hash(), game.run().state_hash());
    recording.resume(20.0, Options::default()).unwrap();
    assert!(recording.warnings().is_empty());
}

#[test]
fn a_rebake_that_makes_no_sense_changes_nothing() {
    let mut yard = start(&yard(Level::new(Axes::PLAN), &with_blocks(&[]), "walking"));
    let (before, whole) = (yard.state_hash(), [[-50.0; 3], [50.0; 3]]);
    for (corners, triangles, cause) in [
        (whole, Vec::new(), "nowhere to stand"),
        (whole, vec![[[f64::NAN; 3]; 3]], "triangle 0"),
        ([[0.0; 3], [f64::INFINITY; 3]], Vec::new(), "nowhere near"),
    ] {
        assert_has(&yard.send(Input::Rebake(corners, triangles)).unwrap_err().to_string(), &[cause]);
    }
    assert_eq!(yard.state_hash(), before);
    let drawn = Drill::new(&two_rooms(), "name\nKim").start(1).send(Input::Rebake(whole, Vec::new()));
    assert_has(&drawn.unwrap_err().to_string(), &["a drawn plan", "Obstacle"]);
}

/// Recast's own sample levels, with stairs, bridges and floors above each other.
#[test]
#[ignore = "needs the shared data"]
fn baking_parts_of_a_real_level_again_as_they_were_leaves_its_ways() {
    for name in ["dungeon", "nav_test"] {
        let path = format!("{}/data/levels/{name}.obj", std::env::var("CALLBOARD_SHARED").unwrap());
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let numbers = || line.split_whitespace().skip(1).map(|own| own.split('/').next().unwrap().parse().unwrap());
            if line.starts_with("v ") {
                points.push(Axes::BEVY.to_plan(numbers().collect::<Vec<f64>>().try_into().unwrap()));
            } else if line.starts_with("f ") {
                let ring: Vec<[f64; 3]> = numbers().map(|own| points[own as usize - 1]).collect();
                triangles.extend((2..ring.len()).map(|last| [ring[0], ring[last - 1], ring[last]]));
            }
        }
        let mut level = Level::new(Axes::PLAN);
        level.add_triangles(triangles.iter().copied());
        let begin = |level: &Level| {
            let files =
                [("scenario.toml", &b""[..]), ("cast.csv", b"count\n25"), ("drill.play", b"kind Post is a Thing")];
            Simulation::new(&Scenario::from_files_on(level, &files, &[]).unwrap(), Options::default()).unwrap()
        };
        let spots: Vec<[f64; 3]> = begin(&level).actors().map(|own| own.position()).collect();
        spots.iter().for_each(|&own| level.add_feature("Post", "", &[own], &[]));
        let mut run = begin(&level);
        let lengths_m = |run: &Simulation| {
            let pairs = run
                .actors()
                .flat_map(|actor| run.things().filter(|own| own.kind() == "Post").map(move |own| (actor, own)));
            pairs.map(|(actor, post)| actor.routes_to(post, 1).first().map(|own| own.length_m)).collect::<Vec<_>>()
        };
        let before = lengths_m(&run);
        for &at in &spots {
            let corners = [-2.0, 2.0].map(|by| at.map(|own| own + by));
            run.send(Input::Rebake(corners, triangles.clone())).unwrap();
        }
        assert!(before.iter().flatten().count() > 300);
        for (before_m, after_m) in before.into_iter().zip(lengths_m(&run)).filter_map(|own| Some((own.0?, own.1))) {
            assert!(after_m.is_some_and(|own| own < 1.1 * before_m + 1.0), "{name}: {after_m:?} m, and not {before_m}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(3, |own| own.parse().unwrap()),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    /// Blocks stand in cells of 4 m, with ways of over a metre between them.
    #[test]
    fn many_rebakes_give_the_ways_that_one_whole_bake_does(
        moves in prop::collection::vec((1..6_u8, 0..3_u8, 0.0..1.4_f64, 0.0..1.4_f64, any::<bool>()), 1..12),
    ) {
        let mut rebaked = start(&yard(Level::new(Axes::PLAN), &with_blocks(&[]), "walking"));
        let mut blocks = std::collections::BTreeMap::new();
        for (column, row, x, y, is_built) in moves {
            let [left, bottom] = [column, row].map(|own| 4.0 * f64::from(own));
            let own = [left + x, bottom + y / 2.0, left + 2.8, bottom + 1.5 + y];
            _ = if is_built || blocks.len() < 3 { blocks.insert((column, row), own) } else { blocks.remove(&(column, row)) };
            let all = with_blocks(&blocks.values().copied().collect::<Vec<_>>());
            rebake(&mut rebaked, [left, bottom, left + 3.0, bottom + 3.0], all);
        }
        let blocks: Vec<[f64; 4]> = blocks.into_values().collect();
        let whole = start(&yard(Level::new(Axes::PLAN), &with_blocks(&blocks), "walking"));
        let [own_m, whole_m] = [&rebaked, &whole].map(|own| way_out_m(own).unwrap());
        prop_assert!((own_m / whole_m - 1.0).abs() < 0.03, "{own_m} m, and not {whole_m}");
        let trail = evacuate(&mut rebaked);
        prop_assert!(rebaked.time_s() < f64::from(whole_m) / 1.3 + 3.0, "{} s", rebaked.time_s());
        prop_assert!(trail.iter().all(|&at| blocks.iter().all(|&own| !is_in(at, own))));
    }
}
