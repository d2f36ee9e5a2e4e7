//! Where those who wait stand, and when they move up, change lines or give up.

use callboard::{Input, Value};

use super::*;

fn crowd(count: usize, at: [f64; 2], rate: f64) -> String {
    format!("name,kind,count,x,y,rate,service\nCustomer,Customer,{count},{},{},{rate},600", at[0], at[1])
}

/// Where each who is waiting stands, in the order in which they came.
fn waiting(run: &Simulation) -> Vec<[f64; 3]> {
    let is_waiting =
        |own: &callboard::Actor| is_so(run, &format!("some Thing t where {} is waiting for t", own.name()));
    run.actors().filter(is_waiting).map(|own| own.position()).collect()
}

fn settled(drill: &Drill, until_s: f64) -> Vec<[f64; 3]> {
    let mut shop = drill.start(1);
    run(&mut shop, until_s);
    let before = waiting(&shop);
    run(&mut shop, until_s + 10.0);
    assert!(before.iter().zip(waiting(&shop)).all(|(a, b)| distance(a, b) < 0.05), "they do not stand still");
    before
}

#[test]
fn a_line_runs_straight_out_and_then_along_the_wall() {
    let line = settled(&shop(&hall(), &crowd(25, [4.0, 5.0], 0.5), ""), 90.0);
    assert_eq!(line.len(), 24);
    assert!(line[..12].iter().all(|at| (at[0] - 10.0).abs() < 0.35), "{line:?}");
    assert!(line[..12].windows(2).all(|pair| (0.3..1.1).contains(&(pair[0][1] - pair[1][1]))), "{line:?}");
    assert!(line[17..].iter().all(|at| at[1] < 0.8), "{line:?}");
}

#[test]
fn in_a_corridor_it_keeps_to_the_wall_round_a_corner_and_leaves_a_doorway_free() {
    let outline = serde_json::json!([[[0, 0], [12, 0], [12, 2.4], [2.4, 2.4], [2.4, 20], [0, 20], [0, 0]]]);
    let plan = [
        feature("Polygon", outline, serde_json::json!({"class": "Corridor", "name": "the corridor"})),
        area("Room", "Store", [2.4, 4.0, 6.0, 8.0]),
        line("Door", "the store door", [2.4, 5.0, 2.4, 6.0]),
        point("Counter", "the counter", [9.5, 2.2]),
        line("Exit", "the exit", [12.0, 0.3, 12.0, 1.5]),
    ];
    let cast = format!("{}\nKim,Person,1,1,18,,", crowd(21, [1.0, 17.0], 0.5));
    let drill = shop(&plan, &cast, "role Person:\n    to default:\n        wait 100 s\n        go through the exit");
    let line = settled(&drill, 85.0);
    let is_by_wall = |&[x, y, _]: &[f64; 3]| if x > 2.4 { y > 1.6 } else { x > 1.6 && y > 1.6 };
    assert!(line.len() == 20 && line.iter().all(is_by_wall) && line.iter().any(|at| at[1] > 8.0), "{line:?}");
    assert!(line.iter().all(|at| !(4.8..6.2).contains(&at[1])), "{line:?}");
    let mut passing = drill.start(1);
    run(&mut passing, 140.0);
    let free_s = 27.0 / f64::from(number(&passing, "Kim", "speed"));
    assert!(actor(&passing, "Kim").safe_at_s().unwrap() - 100.0 < 1.2 * free_s);
}

#[test]
fn a_line_leaves_a_small_room_by_its_door() {
    let plan = [
        area("Room", "Office", [0.0, 0.0, 4.0, 4.0]),
        area("Room", "Hall", [4.0, -6.0, 16.0, 10.0]),
        line("Opening", "the doorway", [4.0, 1.4, 4.0, 2.6]),
        point("Counter", "the counter", [0.3, 2.0]),
        line("Exit", "the exit", [16.0, 1.0, 16.0, 3.0]),
    ];
    let line = settled(&shop(&plan, &crowd(14, [12.0, 2.0], 0.4), ""), 70.0);
    assert!(line.len() == 13 && line.iter().filter(|at| at[0] > 4.0).count() >= 5, "{line:?}");
    let cast = crowd(14, [12.0, 2.0], 0.4).replace(",600", ",5");
    let order: Vec<String> = (1..=14).map(|number| format!("Customer {number}")).collect();
    assert_eq!(served(&run(&mut shop(&plan, &cast, "kind Person:\n    speed = 1.3").start(1), 200.0)), order);
}

#[test]
fn a_huddle_stands_close_and_keeps_its_order() {
    let mut plan = hall();
    plan[1] = with(plan[1].clone(), "formation", "huddle");
    let huddle = settled(&shop(&plan, &crowd(16, [10.0, 3.0], 0.5), ""), 60.0);
    assert!(huddle.len() == 15 && huddle.iter().all(|at| distance(at, [10.0, 13.5]) < 3.6), "{huddle:?}");
    let names = ["Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus"];
    assert_eq!(served(&run(&mut shop(&plan, &customers("", &names), "").start(1), 120.0)), names);
}

#[test]
fn a_line_closes_up_when_its_head_is_removed() {
    let mut shop = shop(&hall(), &crowd(8, [10.0, 3.0], 0.5), "").start(1);
    run(&mut shop, 40.0);
    let before = waiting(&shop);
    shop.send(Input::Direct("remove Customer 2".into())).unwrap();
    run(&mut shop, 47.0);
    let after = waiting(&shop);
    assert!(after.len() == 6 && after.iter().zip(&before).all(|(a, b)| distance(a, b) < 0.4), "{before:?} {after:?}");
    shop.send(Input::Direct("remove Customer 1".into())).unwrap();
    run(&mut shop, 50.0);
    assert!(is_so(&shop, "Customer 3 is engaging the counter"));
}

#[test]
fn people_take_the_shorter_of_two_lines_though_it_is_further() {
    let mut plan = hall();
    plan.push(point("Counter", "the far counter", [15.0, 13.5]));
    let mut shop = shop(&plan, &crowd(10, [8.0, 2.0], 0.25), "").start(1);
    run(&mut shop, 70.0);
    for counter in ["the counter", "the far counter"] {
        assert_eq!(
            shop.query(&format!("the number of Persons p where p is waiting for {counter}")).unwrap(),
            Value::Number(4.0)
        );
    }
    for name in ["Customer 2", "Customer 4", "Customer 6"] {
        shop.send(Input::Direct(format!("remove {name}"))).unwrap();
    }
    assert_has(
        &texts(&run(&mut shop, 80.0), &["left_line"]).join("\n"),
        &["Customer 9 changes from the line for the counter"],
    );
}

#[test]
fn people_give_up_when_it_takes_too_long() {
    let cast = customers(",service,waiting limit", &["Ann,60,", "Ben,,20", "Cy,,"]);
    let log = run(&mut shop(&hall(), &cast, "").start(1), 90.0);
    assert!((24.0..30.0).contains(&time_of(&log, "Ben fails to shop: the wait for the counter is too long")));
    assert_eq!(served(&log), ["Ann", "Cy"]);
}

#[test]
fn one_who_is_called_away_comes_back_to_the_same_place() {
    let away = "role Customer:\n    when the time > 20 and your service = 7:\n        go to the exit";
    let cast = customers(",service", &["Ann,40", "Ben,7", "Cy,"]);
    assert_eq!(served(&run(&mut shop(&hall(), &cast, away).start(1), 90.0)), ["Ann", "Ben", "Cy"]);
}

#[test]
fn a_run_is_restored_in_the_middle_of_a_queue() {
    let rows = ["Ann,no,", "Ben,no,precedence", "Old,yes,precedence", "Rude,no,ignore everybody", "Eve,no,crowd round"];
    let end = restored_throughout(&shop(&hall(), &customers(",elderly,culture", &rows), ""), 0.85, 70.0, |_| {});
    assert!(is_so(&end, "every Person is safe"));
}

/// By Pollaczek and Khinchine's formula. A service lasts from one's turn until the next could take theirs.
#[test]
fn the_mean_wait_is_that_of_queuing_theory() {
    const COUNT: usize = 1500;
    let (mut random, mut time_s) = (base::Stream::new(1, "arrivals", ""), 0.0);
    let mut cast = "name,kind,x,y,entrance time,service\n".to_owned();
    for number in 0..COUNT {
        time_s -= 32.0 * f64::from(libm::logf(1.0 - random.unit()));
        cast += &format!("C{number},Customer,4,8,{time_s:.2},between 8 and 24\n");
    }
    let mut shop = shop(&hall(), &cast, "").start(1);
    // When each came to the line, took its turn, and left.
    let mut times = std::collections::BTreeMap::<String, [f64; 3]>::new();
    while shop.time_s() < time_s + 600.0 {
        shop.step();
        for event in shop.events().filter(|event| event.kind() == "performing") {
            let phases = ["is no longer approaching", "is engaging", "is no longer engaging"];
            let phase = phases.iter().position(|own| event.text().contains(own));
            phase.into_iter().for_each(|phase| {
                times.entry(event.actor().unwrap().name().to_owned()).or_default()[phase] = event.time_s()
            });
        }
    }
    let mean = |of: &dyn Fn(&[f64; 3]) -> f64| times.values().map(of).sum::<f64>() / COUNT as f64;
    let (wait_s, service_s, square_s2) = (
        mean(&|own| own[1] - own[0]),
        mean(&|own| own[2] - own[1]),
        mean(&|own| (own[2] - own[1]) * (own[2] - own[1])),
    );
    let rate = COUNT as f64 / time_s;
    let theory_s = rate * square_s2 / (2.0 * (1.0 - rate * service_s));
    println!("a mean wait of {wait_s:.1} s against {theory_s:.1} s, at a load of {:.2}", rate * service_s);
    assert!(times.len() == COUNT && (wait_s / theory_s - 1.0).abs() < 0.15, "{wait_s} s against {theory_s} s");
}

#[test]
fn a_counter_may_be_drawn_as_it_is_or_stand_on_a_table() {
    let (outline, room) = ([7.0, 12.6, 13.0, 13.6], [hall()[0].clone(), hall()[2].clone()]);
    for counter in [
        vec![area("Counter", "the counter", outline)],
        vec![area("Obstacle", "a table", outline), point("Counter", "the counter", [10.0, 13.2])],
    ] {
        let mut shop = shop(&[&room[..], &counter].concat(), &customers("", &["Ann", "Ben", "Cy"]), "").start(1);
        assert!(distance(shop.find("the counter").unwrap().position().unwrap(), [10.0, 12.35]) < 0.1);
        assert_eq!(served(&run(&mut shop, 60.0)), ["Ann", "Ben", "Cy"]);
    }
    let unused = Drill::new(&[room[1].clone(), with(room[0].clone(), "taken in turns", true)], "name\nKim");
    assert_has(&unused.warnings(), &["use turns"]);
}
