//! The harbour.

use std::collections::{BTreeMap, BTreeSet};

use callboard::{Options, Simulation};

use crate::drill::*;

fn season(strategy: &str, seed: u64) -> Simulation {
    let scenario = Drill::named("harbour").load(&[("strategy", strategy)]).unwrap();
    Simulation::new(&scenario, Options::default().seed(seed)).unwrap()
}

#[test]
fn the_ships_scatter_to_the_four_quarters() {
    let (mut sea, mut quarters) = (season("selfish", 1), BTreeMap::new());
    watch(&mut sea, 20.0, |sea| {
        for ship in sea.actors().filter(|ship| distance(ship.position(), [40.0, 40.0]) > 12.0) {
            quarters.entry(ship.name().to_owned()).or_insert([0, 1].map(|axis| ship.position()[axis] > 40.0));
        }
    });
    assert!(
        quarters.values().all(|quarter| quarters.values().filter(|own| *own == quarter).count() == 3),
        "{quarters:?}"
    );
}

#[test]
fn sources_run_out_and_ships_neither_collide_nor_share_a_berth_nor_stall() {
    let (mut sea, mut worked_at) = (season("stockpiling", 2), BTreeMap::new());
    watch(&mut sea, 600.0, |sea| {
        let (ships, mut moorings): (Vec<_>, _) = (sea.actors().collect(), BTreeSet::new());
        for (index, ship) in ships.iter().enumerate() {
            let gap_m = ships[..index].iter().map(|other| distance(other.position(), ship.position())).fold(9.0, f64::min);
assert!(gap_m > 0.65, "{gap_m} m at {} s", sea.time_s());
            let last = worked_at.entry(index).or_insert(0.0);
            for deed in ship.performing() {
                assert!(deed.split_once(" at ").is_none_or(|own| moorings.insert(own.1.to_owned())), "{deed}");
                *last = sea.time_s();
            }
            assert!(sea.time_s() - *last < 45.0, "{}", ship.why());
        }
    });
    let stocks =
        || sea.things().filter(|own| own.quality("stock").is_some()).map(|own| number(&sea, own.name(), "stock"));
    assert!(stocks().any(|stock| stock == 0.0) && stocks().all(|stock| stock >= 0.0));
}

/// `HARBOUR_SEEDS=20` is the whole comparison.
#[test]
fn the_strategies_rank_as_in_the_report() {
    let seeds = std::env::var("HARBOUR_SEEDS").map_or(1, |own| own.parse().unwrap());
    let means = ["selfish", "helpful", "stockpiling"].map(|strategy| {
        let points = |seed| {
            let mut sea = season(strategy, seed);
            while sea.outcome().is_none() {
                sea.step();
            }
            number(&sea, "the harbour", "points")
        };
        let all: Vec<f32> = (1..=seeds).map(points).collect();
        println!("{strategy}: {all:?}");
        all.iter().sum::<f32>() / all.len() as f32
    });
    assert!(means[0] < means[1] && means[1] < means[2], "{means:?}");
}
