//! What a fire does to the air, and the air to people.

use callboard::{Simulation, Status, Value};

use crate::drill::*;

/// West and East, with no way to the outside, and a fire in West that is at 100 kW at once.
fn burning(is_open: bool, more: &str) -> Simulation {
    let door = with(line("Door", "the door", [6.0, 2.5, 6.0, 3.5]), "open", is_open);
    let plan = [area("Room", "West", [0.0, 0.0, 6.0, 6.0]), area("Room", "East", [6.0, 0.0, 12.0, 6.0]), door];
    let play = format!(
        "use scenes\nscript s, main:\n    scene one:\n        create a Fire in West as fire\n        set fire's growth time to 0.1 s\n        \
         set fire's peak heat to 100\n        {}\n        after 1 h -> success",
        more.replace('\n', "\n        ")
    );
    Drill::new(&plan, "name,location,speed,delay\nKim,West,0,9999").play(&play).start(1)
}

#[test]
fn smoke_and_gases_are_conserved_and_a_shut_door_holds_them_back() {
    let east = [true, false].map(|is_open| {
        let mut flat = burning(is_open, "");
        run(&mut flat, 60.2);
        let in_all = |quality| (number(&flat, "West", quality) + number(&flat, "East", quality)) * 36.0 * 2.7;
        // From 6,000 kJ, by the yields of docs/smoke.md.
        for (quality, due) in [("smoke", 130.5), ("carbon monoxide", 10_300.0), ("carbon dioxide", 24.6)] {
            assert!((in_all(quality) / due - 1.0).abs() < 0.04, "{quality}: {}", in_all(quality));
        }
        assert!((25.0..45.0).contains(&number(&flat, "West", "air temperature")));
        assert!(number(&flat, "West", "oxygen level") < 20.7);
        number(&flat, "East", "smoke")
    });
    assert!(east[0] > 100.0 * east[1] && east[1] > 0.0, "{east:?}");
}

#[test]
fn a_fire_in_a_shut_room_runs_out_of_air_and_overcomes_whoever_is_there() {
    let mut flat = burning(false, "set fire's peak heat to 1000");
    run(&mut flat, 900.0);
    assert!((9.9..10.5).contains(&number(&flat, "West", "oxygen level")));
    assert_eq!(actor(&flat, "Kim").status(), Status::Incapacitated);
}

#[test]
fn the_dose_is_pursers() {
    let air = "remove fire\nmake West prescribed\nset West's carbon monoxide to 1000\nset West's carbon dioxide to 3\nset West's oxygen level to 12";
    let mut flat = burning(true, air);
    run(&mut flat, 120.2);
    // 0.0653 a minute from the two oxides, and 0.0360 from want of oxygen.
    assert!((number(&flat, "Kim", "smoke dose") - 0.2026).abs() < 0.005, "{}", number(&flat, "Kim", "smoke dose"));
    assert_eq!(number(&flat, "West", "carbon monoxide"), 1000.0);
    assert!(number(&flat, "East", "carbon monoxide") > 300.0);
}

#[test]
fn a_detector_sounds_the_alarm_for_its_own_room() {
    let mut flat = burning(true, "create a FireAlarm\ncreate a Detector in East");
    let is_sounding =
        |flat: &Simulation| flat.query("some FireAlarm bell where bell is sounding and bell's zone is East").unwrap();
    while number(&flat, "East", "smoke") < 0.1 {
        assert_eq!(is_sounding(&flat), Value::Flag(false));
        flat.step();
    }
    let soon_s = flat.time_s() + 1.0;
    run(&mut flat, soon_s);
    assert_eq!(is_sounding(&flat), Value::Flag(true));
}

#[test]
fn a_long_corridor_fills_from_the_end_that_the_smoke_comes_in_at_and_loses_none() {
    let plan = [
        area("Room", "West", [-4.0, 0.0, 0.0, 2.5]),
        area("Room", "the corridor", [0.0, 0.0, 40.0, 2.5]),
        line("Opening", "the gap", [0.0, 0.5, 0.0, 2.0]),
        point("Detector", "near", [2.0, 1.0]),
        point("Detector", "midway", [21.0, 1.0]),
        point("Detector", "far", [38.0, 1.0]),
    ];
    let play = "use scenes\nscript s, main:\n    scene one:\n        create a Fire in West as fire\n        \
        set fire's growth time to 0.1 s\n        set fire's peak heat to 100\n        after 1 h -> success";
    let cast = "name,x,y,speed,delay\nKim,2,1,0,9999\nAda,38,1,0,9999";
    let mut flat = Drill::new(&plan, cast).play(play).start(1);
    let tripped_s = ["near", "midway", "far"].map(|name| {
        while flat.query(&format!("\"{name}\" is tripped")).unwrap() == Value::Flag(false) && flat.time_s() < 300.0 {
            flat.step();
        }
        flat.time_s()
    });
    assert!(tripped_s[0] < 20.0 && tripped_s[1] > 2.0 * tripped_s[0], "{tripped_s:?}");
    assert!((tripped_s[1] + 20.0..300.0).contains(&tripped_s[2]), "{tripped_s:?}");
    assert!(number(&flat, "Kim", "smoke dose") > 5.0 * number(&flat, "Ada", "smoke dose"));
    let in_all = (10.0 * number(&flat, "West", "smoke") + 100.0 * number(&flat, "the corridor", "smoke")) * 2.7;
    assert!((f64::from(in_all) / (2.175 * flat.time_s()) - 1.0).abs() < 0.04, "{in_all} at {} s", flat.time_s());
}

#[test]
fn a_fire_outgrows_an_extinguisher_and_spreads_to_a_room_that_is_hot_enough() {
    let after = |directions: &str, question: &str| {
        let mut flat = burning(true, directions);
        run(&mut flat, 60.0);
        flat.query(question).unwrap() == Value::Flag(true)
    };
    assert!(after("", "fire is tackleable") && !after("set fire's peak heat to 400", "fire is tackleable"));
    let spreading = "start the fire spreads with 30 as heat";
    assert!(
        !after(spreading, "fire in East")
            && after(&format!("{spreading}\nset fire's peak heat to 1000"), "fire in East")
    );
}

#[test]
fn staff_take_patients_down_stairs_in_turn_with_the_one_chair_and_not_without_it() {
    let play = "use assisted\nscript s:\n    scene one:\n        create a FireAlarm as alarm\n        make alarm sounding\n        when every Patient is safe -> success";
    let cast = "name,kind,count,level,mobility\nNurse,Nurse,2,1,\nPatient,Patient,2,1,wheelchair";
    let chair = on(1, point("EvacuationChair", "the chair", [10.0, 9.0]));
    let safe_at_s = |aids: &[serde_json::Value]| {
        let mut ward = Drill::new(&[&floors(2), &stairwell(2), &lift(2), aids].concat(), cast).play(play).start(1);
        run(&mut ward, 400.0);
        ["Patient 1", "Patient 2"].map(|name| actor(&ward, name).safe_at_s())
    };
    let [one_s, other_s] = safe_at_s(&[chair]).map(Option::unwrap);
    assert!((one_s - other_s).abs() > 60.0, "{one_s} and {other_s}");
    assert_eq!(safe_at_s(&[]), [None, None]);
}

#[test]
fn two_nurses_clear_bays_of_beds_through_an_exit_and_in_thick_smoke() {
    let mut plan =
        vec![area("Corridor", "Corridor", [0.0, 0.0, 21.0, 2.2]), line("Exit", "the exit", [21.0, 0.3, 21.0, 1.9])];
    for (name, left, door) in [("A", 0.0, 4.6), ("B", 7.0, 11.6), ("C", 14.0, 18.9)] {
        plan.push(area("Bedroom", &format!("Bay {name}"), [left, -6.0, left + 7.0, 0.0]));
        plan.push(line("Door", &format!("door {name}"), [door, 0.0, door + 1.2, 0.0]));
    }
    let cast = "kind,count,location,mobility\nNurse,2,Corridor,\nPatient,2,Bay A,bed\nPatient,1,Bay B,bed\nPatient,2,Bay C,bed";
    let play = "use assisted\nscript s:\n    scene one:\n        create a FireAlarm as alarm\n        make alarm sounding\n        when every Patient is safe -> success";
    for (seed, smoke) in [(1, 0.0), (2, 0.0), (3, 0.0), (4, 12.0)] {
        let mut ward = Drill::new(&plan, cast).play(play).start(seed);
        set(&mut ward, "Bay B", "smoke", callboard::Value::Number(smoke));
        run(&mut ward, 1200.0);
        assert_eq!(ward.outcome(), Some(callboard::Outcome::Success), "seed {seed}");
    }
}

#[test]
fn smoke_passes_from_floor_to_floor_by_stairs_whose_doors_are_open() {
    let play = "use scenes\nscript s, main:\n    scene one:\n        create a Fire in Floor 0 as fire\n        \
                set fire's growth time to 0.1 s\n        set fire's peak heat to 100\n        after 1 h -> success";
    let [open, shut] = [true, false].map(|is_open| {
        let stairs: Vec<_> = stairwell(3).into_iter().map(|own| with(own, "open", is_open)).collect();
        let mut block = Drill::new(&[floors(3), stairs].concat(), "name,speed,delay\nKim,0,9999").play(play).start(1);
        run(&mut block, 300.0);
        ["Floor 0", "Floor 1", "Floor 2"].map(|name| number(&block, name, "smoke"))
    });
    assert!(open[0] > open[1] && open[1] > open[2] && open[2] > 100.0 * shut[2], "{open:?} and {shut:?}");
}
