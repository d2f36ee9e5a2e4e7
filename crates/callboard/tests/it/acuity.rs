//! The experiment of Table I of the perception paper: how often big and small things are seen, far and near, from the
//! centre of view to its edge. With `--nocapture` it prints the table of `docs/minds.md`.

use base::Stream;

use crate::drill::*;

/// In percent. Big and far, big and near, small and far, small and near; from the centre out.
const PAPER: [[f64; 3]; 4] = [[90.0, 90.0, 83.0], [100.0, 100.0, 93.3], [82.0, 78.0, 42.0], [96.0, 86.0, 66.0]];
const DEGREES: [(f32, f32); 3] = [(0.0, 30.0), (30.0, 45.0), (45.0, 65.0)];
/// Each trial has a watcher and an object of its own, on a square grid.
const SIDE: usize = 20;
const SPACING_M: f64 = 210.0;

fn percent_seen(eye: &str, is_big: bool, (nearest_m, furthest_m): (f32, f32), (least, most): (f32, f32)) -> f64 {
    let end_m = SIDE as f64 * SPACING_M;
    let mut plan = vec![area("Room", "Field", [-SPACING_M, -SPACING_M, end_m, end_m])];
    let mut cast = "name,x,y,facing,eye,sight range,field of view,knows\n".to_owned();
    let (mut random, trials) = (Stream::new(1, "", ""), SIDE * SIDE);
    for trial in 0..trials {
        let [x, y] = [trial % SIDE, trial / SIDE].map(|index| index as f64 * SPACING_M);
        let side = if random.unit() < 0.5 { 1.0 } else { -1.0 };
        let offset = base::bearing(side * random.between(least, most)) * random.between(nearest_m, furthest_m);
        let (name, at) = (format!("object {trial}"), [x + f64::from(offset.x), y + f64::from(offset.y)]);
        cast += &format!("Watcher {trial},{x},{y},north,{eye},100,130,nothing\n");
        match (is_big, trial % 2) {
            (true, 0) => cast += &format!("{name},{},{},,host\n", at[0], at[1]),
            (true, _) => {
                let car = [("width", 1.8), ("length", 4.5), ("height", 1.5), ("bearing", random.between(0.0, 180.0))];
                plan.push(
                    car.into_iter().fold(point("Obstacle", &name, at), |own, (key, value)| with(own, key, value)),
                );
            }
            (false, _) => plan.push(with(point("Thing", &name, at), "apparent size", random.between(0.1, 0.6))),
        }
    }
    let mut field = Drill::new(&plan, &cast).play("").start(1);
    run(&mut field, 0.4);
    let seen = field.actors().filter(|own| {
        own.name().starts_with("Watcher") && own.beliefs().iter().any(|own| own.text.starts_with("object"))
    });
    100.0 * seen.count() as f64 / trials as f64
}

#[test]
fn both_eyes_come_within_15_points_of_the_paper_and_close_to_each_other() {
    let rows = [(true, (50.0, 100.0)), (true, (5.0, 50.0)), (false, (50.0, 100.0)), (false, (5.0, 50.0))];
    let [retina, fast] = ["retina", "fast"]
        .map(|eye| rows.map(|(is_big, range)| DEGREES.map(|own| percent_seen(eye, is_big, range, own))));
    for (row, name) in ["Big, far", "Big, near", "Small, far", "Small, near"].into_iter().enumerate() {
        let cells =
            [0, 1, 2].map(|own| format!("{:.0}, {:.0}, {:.0}", PAPER[row][own], retina[row][own], fast[row][own]));
        println!("| {name} | {} |", cells.join(" | "));
    }
    for table in [retina, fast] {
        let gaps = |other: [[f64; 3]; 4]| {
            table.into_iter().flatten().zip(other.into_iter().flatten()).map(|(a, b)| (a - b).abs())
        };
        assert!(gaps(PAPER).all(|gap| gap <= 15.0) && gaps(retina).all(|gap| gap <= 8.0), "{table:?}");
        let [big_far, big_near, small_far, small_near] = table.map(|row| row.iter().sum::<f64>());
        assert!(big_far > small_far && big_near > small_near && big_near > big_far && small_near > small_far);
        assert!(table.iter().all(|[centre, _, edge]| centre > edge), "{table:?}");
    }
}
