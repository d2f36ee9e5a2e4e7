//! Mixed policies, poor sight and removals, drawn from a seed: everyone who is left is served.

use base::Stream;
use callboard::Input;

use super::*;

const POLICIES: &str = "use emotion
policy after you:
    puts <a> before <b> if b is you
policy me first:
    puts <a> before <b> if a is you
";
const CULTURES: [&str; 7] = [
    "first come first served",
    "first come first served",
    "precedence",
    "crowd round",
    "ignore everybody",
    "after you",
    "me first",
];

fn draw(random: &mut Stream) -> (Drill, usize) {
    let (width, depth) = (f64::from(random.between(5.0, 14.0)), f64::from(random.between(3.0, 10.0)));
    let mut pick = |count: usize| random.index(count);
    let mut plan = vec![
        with(area("Room", "Shop", [0.0, 0.0, width, depth]), "light level", [1.0, 0.1, 0.01][pick(3)]),
        area("Room", "Street", [0.0, -10.0, 20.0, 0.0]),
        with(
            line(["Door", "Opening"][pick(2)], "the door", [1.0, 0.0, 2.0 + 0.4 * pick(3) as f64, 0.0]),
            "taken in turns",
            pick(2) == 0,
        ),
        line("Exit", "the exit", [20.0, -6.0, 20.0, -4.0]),
        with(point("Counter", "the counter", [width - 0.4, depth / 2.0]), "room for", 1 + pick(2)),
    ];
    plan.extend((pick(2) == 0).then(|| point("Counter", "the stall", [10.0, -5.0])));
    let count = 6 + pick(16);
    let mut cast = "name,kind,location,culture,elderly,sight range,entrance time,service\n".to_owned();
    for number in 1..=count {
        let (culture, elderly, range) =
            (CULTURES[pick(CULTURES.len())], ["no", "no", "yes"][pick(3)], [20, 20, 3, 0][pick(4)]);
        cast += &format!("C{number},Customer,Street,{culture},{elderly},{range},{},{}\n", pick(20), 2 + pick(6));
    }
    (shop(&plan, &cast, POLICIES), count)
}

#[test]
fn nobody_waits_for_ever() {
    let seeds = std::env::var("TURNS_SEEDS").map_or(40, |own| own.parse().unwrap());
    let mut disagreements = 0;
    for seed in 0..seeds {
        let mut random = Stream::new(seed, "sweep", "");
        let (drill, count) = draw(&mut random);
        let (mut shop, mut log) = (drill.start(seed), Log::new());
        for mishap in ["remove C#", "make C#'s status incapacitated", "raise C#'s fear by 90%", "remove C#"] {
            let until_s = shop.time_s() + f64::from(random.between(5.0, 20.0));
            log.extend(run(&mut shop, until_s));
            let victim = (1 + random.index(count)).to_string();
            let is_in_doorway = distance(actor(&shop, &format!("C{victim}")).position(), [1.7, 0.0]) < 1.6;
            if !is_in_doorway && actor(&shop, &format!("C{victim}")).status() == callboard::Status::Inside {
                shop.send(Input::Direct(mishap.replace('#', &victim))).unwrap();
            }
        }
        while shop.time_s() < 600.0 && is_so(&shop, "some Person is inside") {
            let until_s = shop.time_s() + 10.0;
            log.extend(run(&mut shop, until_s));
        }
        disagreements += texts(&log, &["disagreed"]).len();
        if let Some(left) = shop.actors().find(|own| own.status() == callboard::Status::Inside) {
            let folder = drill.save("turns");
            panic!(
                "seed {seed}, left in {}: {} at {:?}\n{}",
                folder.display(),
                left.name(),
                left.position(),
                left.why()
            );
        }
    }
    assert!(disagreements as u64 > seeds);
}
