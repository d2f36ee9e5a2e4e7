//! The harbour.

use std::collections::BTreeMap;

use callboard::{Options, Request, Simulation, Value};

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
    let (mut sea, mut worked_at, mut taken_until) = (season("stockpiling", 2), BTreeMap::new(), BTreeMap::new());
    watch(&mut sea, 600.0, |sea| {
        let (ships, now_s): (Vec<_>, _) = (sea.actors().collect(), sea.time_s());
        for request in sea.requests() {
            let Request::Start { actor, action, args, duration_s, .. } = request else { continue };
            worked_at.insert(actor, now_s);
            if let Some(Value::Thing(mooring)) = args.last().filter(|_| action.ends_with(" at _")) {
                let before = taken_until.insert(*mooring, now_s + f64::from(duration_s));
                assert!(before.is_none_or(|until_s| until_s < now_s + 0.1), "{action} at {now_s} s");
            }
        }
        for (index, ship) in ships.iter().enumerate() {
            let gap_m =
                ships[..index].iter().map(|other| distance(other.position(), ship.position())).fold(9.0, f64::min);
            assert!(gap_m > 0.5, "{gap_m} m at {now_s} s");
            assert!(now_s - worked_at.get(&ship.id()).unwrap_or(&0.0) < 45.0, "{}", ship.why());
        }
    });
    assert!(taken_until.len() > 12);
    let stocks =
        || sea.things().filter(|own| own.quality("stock").is_some()).map(|own| number(&sea, own.name(), "stock"));
    assert!(stocks().any(|stock| stock == 0.0) && stocks().all(|stock| stock >= 0.0));
}

#[test]
fn each_tier_of_help_scores_more_and_leaves_less_unused() {
    let results = ["selfish", "helpful", "stockpiling"].map(|strategy| {
        let mut sea = season(strategy, 1);
        run(&mut sea, 600.0);
        let unused: f32 = ["wood", "stone", "grain"].map(|own| number(&sea, "the harbour", own)).iter().sum();
        (number(&sea, "the harbour", "points"), unused)
    });
    let (points, unused) = (results.map(|own| own.0), results.map(|own| own.1));
    assert!(points[1] > 1.05 * points[0] && points[2] > 1.05 * points[1], "{points:?}");
    assert!(unused[1] < 0.8 * unused[0] && unused[2] < 0.8 * unused[1], "{unused:?}");
}
