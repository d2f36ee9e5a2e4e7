//! With bodies of every build, bound for exits all over the building, nobody gets stuck.

use base::Stream;
use callboard::{Actor, Status};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;
use crate::drill::EVACUATION;

/// Nobody on their way stays within a metre of one spot for longer. A hundred at one narrow door, both ways, take minutes.
const LONGEST_STAY_S: f64 = 300.0;

const PORTERS: &str = "
kind Porter:
    charge: a Person
role Porter:
    knows every Patient
model porter plays Porter:
    to leave the building:
        try:
            go to your charge
            push your charge through the nearest Exit
        go through the nearest Exit
";

fn cast(building: &Building, layout: &Layout) -> String {
    let mut random = Stream::new(building.seed, "", "");
    let exits: Vec<usize> =
        (0..layout.passages.len()).filter(|&index| layout.passages[index].rooms.contains(&None)).collect();
    let mut cast = "name,kind,location,count,mobility,body width,group size,exit,delay,charge\n".to_owned();
    for (room, [low, high]) in layout.boxes.iter().enumerate() {
        let (people, size_m2) = (building.rooms[room].0, (high[0] - low[0]) * (high[1] - low[1]));
        let is_roomy = size_m2 > 25.0;
        let mut exit =
            || exits.get(random.index(exits.len().max(1))).map(|index| format!("G{index}")).unwrap_or_default();
        cast += &format!(",,R{room},{},,,,{},between 0 and 10,\n", people / 2, exit());
        cast += &format!(",,R{room},{},,,3,{},between 0 and 10,\n", people / 4, exit());
        cast += &format!(",,R{room},{},,between 0.4 and 0.6,,{},0,\n", people / 5, exit());
        cast +=
            &format!(",,R{room},{},wheelchair,,,{},between 0 and 10,\n", people % 3 * usize::from(is_roomy), exit());
        if is_roomy && people % 5 == 0 {
            cast += &format!("Bed {room},Patient,R{room},,bed,,,,,\n");
            cast += &if people > 0 { format!(",Porter,R{room},,,,,,0,Bed {room}\n") } else { String::new() };
        }
    }
    cast
}

impl Layout {
    /// Whether there is a way out by unlocked gaps with room to spare.
    fn has_way_out(&self, at: Point, width_m: f64) -> bool {
        let is_in = |[low, high]: &[Point; 2]| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&at[axis]));
        let usable = self
            .passages
            .iter()
            .filter(|own| own.gap != Gap::Locked && distance(own.ends[0], own.ends[1]) > width_m + 0.1);
        let mut reached = vec![self.boxes.iter().position(is_in)];
        while let Some(next) =
            usable.clone().find(|own| own.rooms.iter().filter(|room| reached.contains(room)).count() == 1)
        {
            reached.extend(next.rooms);
        }
        reached.contains(&None)
    }
}

fn empty(building: &Building, layout: &Layout, drill: &Drill) -> Result<(), String> {
    let mut run = drill.start(building.seed);
    let must_leave = |actor: Actor| {
        actor.kind() != "Patient" && layout.has_way_out(building.back(actor.position()), actor.size_m()[0].into())
    };
    let must_leave: Vec<bool> = run.actors().map(must_leave).collect();
    let mut stays: Vec<_> = run.actors().map(|actor| (actor.position(), 0.0)).collect();
    while run.outcome().is_none() {
        (0..10).for_each(|_| run.step());
        layout.check_contact(building, &run).map_err(|cause| cause.to_string())?;
        for (actor, stay) in run.actors().zip(&mut stays).filter(|(actor, _)| actor.status() == Status::Inside) {
            if distance(actor.position(), stay.0) > 1.0 {
                *stay = (actor.position(), run.time_s());
            } else if run.time_s() > (stay.1 + LONGEST_STAY_S).min(900.0) {
                return Err(format!("{} is stuck at {:.1?} from {} s", actor.name(), stay.0, stay.1));
            }
        }
    }
    let left = run.actors().zip(must_leave).find(|(actor, must_leave)| *must_leave && actor.status() != Status::Safe);
    left.map_or(Ok(()), |(actor, _)| {
        Err(format!("{} is left at {:.1?}: {:?}", actor.name(), actor.position(), actor.reason()))
    })
}

/// `PROPTEST_CASES` gives a longer sweep.
#[test]
fn nobody_is_stuck_among_mixed_bodies_and_counterflow() {
    let count = std::env::var("PROPTEST_CASES").map_or(60, |count| count.parse().unwrap());
    let (mut runner, mut failures) = (TestRunner::deterministic(), 0);
    for index in 0..count {
        let building = buildings().new_tree(&mut runner).unwrap().current();
        let layout = building.lay_out();
        let drill = Drill::new(&layout.features, &cast(&building, &layout)).play(&(EVACUATION.to_owned() + PORTERS));
        if let Err(cause) = empty(&building, &layout, &drill) {
            keep(&drill, &format!("stuck-{index}"), building.seed);
            println!("    {cause}");
            failures += 1;
        }
    }
    assert_eq!(failures, 0, "of {count}");
}
