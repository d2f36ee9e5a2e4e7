//! Everyone who has a way out gets out in good time.

use callboard::Status;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const FLOW_PER_M_S: f64 = 1.9;
const DOOR_S: f64 = 1.0;

/// One person's way: the seconds that it takes with nobody else about, and the passages on it.
#[derive(Clone, Default)]
struct Way {
    seconds: f64,
    passages: Vec<usize>,
}

impl Layout {
    /// The shortest way out by the middles of passages, as one who knows of the locked ones in `known` would plan it.
    fn shortest(&self, from: Point, room: usize, known: &[usize]) -> Option<Vec<usize>> {
        let mut open = vec![(0.0, from, Some(room), Vec::new())];
        let mut done = Vec::new();
        loop {
            open.sort_by(|a: &(f64, Point, Option<usize>, Vec<usize>), b| b.0.total_cmp(&a.0));
            let (length, at, room, passed) = open.pop()?;
            if room.is_none() {
                return Some(passed);
            } else if done.contains(&(room, passed.last().copied())) {
                continue;
            }
            done.push((room, passed.last().copied()));
            for (index, passage) in self
                .passages
                .iter()
                .enumerate()
                .filter(|(index, own)| own.rooms.contains(&room) && !known.contains(index))
            {
                let beyond = passage.rooms[usize::from(passage.rooms[0] == room)];
                open.push((
                    length + distance(at, passage.middle()),
                    passage.middle(),
                    beyond,
                    [&passed[..], &[index]].concat(),
                ));
            }
        }
    }

    /// Nobody knows which doors are locked, so the way includes trying each that looks best.
    fn way_out(&self, mut at: Point) -> Option<Way> {
        let mut room = self
            .boxes
            .iter()
            .position(|[low, high]| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&at[axis])))?;
        let (mut way, mut known) = (Way::default(), Vec::new());
        loop {
            for index in self.shortest(at, room, &known)? {
                let passage = &self.passages[index];
                way.seconds +=
                    distance(at, passage.middle()) / SPEED_MPS + if passage.gap == Gap::Opening { 0.0 } else { DOOR_S };
                at = passage.middle();
                if passage.gap == Gap::Locked {
                    known.push(index);
                    break;
                }
                way.passages.push(index);
                match passage.rooms[usize::from(passage.rooms[0] == Some(room))] {
                    Some(beyond) => room = beyond,
                    None => return Some(way),
                }
            }
        }
    }

    /// The longest walk, and then the longest queue.
    fn implied_s(&self, ways: &[&Way]) -> f64 {
        let queue_s = |(index, passage): (usize, &Passage)| {
            let people = ways.iter().flat_map(|way| &way.passages).filter(|&&passed| passed == index).count();
            people as f64 / (FLOW_PER_M_S * distance(passage.ends[0], passage.ends[1]))
        };
        ways.iter().map(|way| way.seconds).fold(0.0, f64::max)
            + self.passages.iter().enumerate().map(queue_s).fold(0.0, f64::max)
    }
}

fn evacuate(building: &Building) -> Result<(), TestCaseError> {
    let layout = building.lay_out();
    let drill = Drill::new(&layout.features, &layout.cast);
    let mut run = drill.start(building.seed);
    let ways: Vec<Option<Way>> = run.actors().map(|actor| layout.way_out(building.back(actor.position()))).collect();
    // Two seconds are for getting up to speed, in a building that takes no time at all.
    let allowed_s = 2.0 * layout.implied_s(&ways.iter().flatten().collect::<Vec<_>>()) + 2.0;
    while run.outcome().is_none() {
        prop_assert!(run.time_s() < 900.0, "it does not end");
        (0..4).for_each(|_| run.step());
        layout.check_contact(building, &run)?;
    }
    for (actor, way) in run.actors().zip(&ways) {
        let at = building.back(actor.position());
        match way {
            Some(_) => prop_assert!(
                actor.safe_at_s().is_some_and(|at_s| at_s <= allowed_s),
                "{} at {at:?} is safe at {:?} of {allowed_s:.1} s: {:?}",
                actor.name(),
                actor.safe_at_s(),
                actor.reason()
            ),
            None => prop_assert!(
                actor.status() == Status::Stranded && actor.reason().is_some_and(|reason| reason.contains("no ")),
                "{:?}",
                actor.reason()
            ),
        }
    }
    Ok(())
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give a longer or another sweep.
fn config() -> Config {
    let given = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { 150 };
    let rng_seed = if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { given.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 40, ..given }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn everyone_with_a_way_out_gets_out_in_good_time(building in buildings()) {
        evacuate(&building).inspect_err(|_| {
 let layout = building.lay_out(); keep(&Drill::new(&layout.features, &layout.cast), "failing-building", building.seed);
})?;
    }
}
