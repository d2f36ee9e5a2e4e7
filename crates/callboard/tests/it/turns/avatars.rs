//! A player's avatar is read from how it moves.

use callboard::Input;

use super::*;

/// Moves the player at a walk to each point in turn, from the time that goes with it.
fn play(cast: &str, way: &[(f64, [f64; 2])], until_s: f64) -> Log {
    let (mut shop, mut log) = (shop(&hall(), cast, "").start(1), Log::new());
    while shop.time_s() < until_s {
        let ([x, y, z], to) = (actor(&shop, "Player").position(), way.iter().rfind(|own| own.0 <= shop.time_s()));
        if let Some(&(_, to)) = to {
            let share = (0.06 / distance([x, y], to)).min(1.0);
            shop.send(Input::Move(id(&shop, "Player"), [x + share * (to[0] - x), y + share * (to[1] - y), z])).unwrap();
        }
        let next_s = shop.time_s() + 0.01;
        log.extend(run(&mut shop, next_s));
    }
    log
}

const CAST: &str =
    "name,kind,x,y,entrance time,service\nAnn,Customer,10,10,,20\nPlayer,Avatar,10,5,,\nBen,Customer,10,4,12,";

#[test]
fn one_that_stands_in_line_has_its_turn_kept() {
    let log = play(CAST, &[(3.0, [10.0, 11.5]), (25.0, [10.0, 12.7]), (40.0, [4.0, 12.7])], 60.0);
    assert!(time_of(&log, "Player is approaching the counter") < time_of(&log, "Player is waiting for the counter"));
    assert!((25.0..28.0).contains(&time_of(&log, "Player is engaging the counter")));
    assert!((40.0..44.0).contains(&time_of(&log, "Ben is engaging the counter")));
}

#[test]
fn one_that_does_not_move_up_is_passed() {
    let log = play(CAST, &[(3.0, [10.0, 11.5])], 60.0);
    assert!((27.0..34.0).contains(&time_of(&log, "Ben is engaging the counter")));
    assert_eq!(served(&log), ["Ann", "Ben"]);
}

#[test]
fn one_that_walks_by_holds_nobody_up_and_one_that_pushes_in_is_noticed() {
    let log = play(CAST, &[(0.0, [6.0, 10.0]), (18.0, [16.0, 10.0])], 40.0);
    assert!(time_of(&log, "Ben is engaging the counter") < 25.0);
    let log = play(CAST, &[(0.0, [6.0, 12.0]), (18.0, [9.0, 13.2]), (35.0, [4.0, 13.0])], 50.0);
    assert!(
        time_of(&log, "Ben sees Player push in at the counter") < 24.0
            && time_of(&log, "Ben is engaging the counter") > 35.0
    );
}
