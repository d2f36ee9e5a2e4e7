//! Casts as people type them, and as they get them wrong.

use callboard::{Options, Simulation, Value};

use crate::drill::*;

fn drill(cast: &str) -> Drill {
    Drill::new(&two_rooms(), cast)
}

#[test]
fn a_wrong_row_is_refused_with_its_line_and_a_way_to_mend_it() {
    let cases = [
        ("location\nWest\nWset", "did you mean \"West\""),
        ("kind\nNurse\nNurze", "did you mean \"Nurse\""),
        ("kind\nNurse\nDoor", "no kind of actor called \"Door\""),
        ("role\nNurse\nPilot", "no role called \"Pilot\""),
        ("location,count\nEast,1\nWest,900", "\"West\" cannot hold this many"),
        ("count\n1\n5000", "the plan cannot hold this many"),
        ("count\n1\n99999999999", "the count cannot be"),
        ("count\n1\n-2", "the count cannot be"),
        ("count\n1\n1.000", "the count cannot be"),
        ("count\n1\n$nurses", "no setting called \"nurses\""),
        ("name\nKim\nkim", "line 2 already has someone called"),
        ("speed\n1\nfast", "the speed cannot be \"fast\""),
        ("speed\n1\n80", "metres a second"),
        ("delay\n1\n-5", "the delay cannot be"),
        ("mobility\nbed\nweelchair", "did you mean \"wheelchair\""),
        ("exit\nthe exit\nthe door", "no exit called \"the door\""),
        ("x,y\n1,1\n2,", "both x and y"),
        ("x,y\n1,1\n40,1", "not on the floor"),
        ("x,y,location\n1,1,West\n1,2,East", "is not in \"East\""),
        ("level\n0\n2", "no level 2"),
    ];
    for (cast, cause) in cases {
        assert_has(&drill(cast).refusal(), &["cast.csv:3", cause, "help:"]);
    }
    assert_has(&drill("name,locaton\nKim,West").refusal(), &["cast.csv:1", "did you mean \"location\""]);
    assert_has(&drill("name,phone\nKim,123").warnings(), &["the column \"phone\" is passed over"]);
}

#[test]
fn a_spreadsheet_s_cast_reads_like_a_clean_one() {
    let read = |cast: &str| {
        let rooms = drill(cast).start(1);
        rooms
            .actors()
            .map(|actor| {
                (
                    actor.name().to_owned(),
                    actor.position(),
                    actor.qualities().map(|(_, value)| value).collect::<Vec<_>>(),
                )
            })
            .collect::<Vec<_>>()
    };
    let clean = read("name,kind,count,location,speed\nZoë,Nurse,,West,1.25\nGuest,Visitor,2,East,");
    assert_eq!(clean.iter().map(|(name, ..)| name.as_str()).collect::<Vec<_>>(), ["Zoë", "Guest 1", "Guest 2"]);
    assert_eq!(
        read(
            "\u{feff}Night shift;;\r\n\r\nName ; KIND;Count;Location;Speed\r\nZoë; nurse ;1;WEST;1,25\r\n;;;;\r\nGuest;visitor;2,0;east;\r\nTotal;;3;;\r\n"
        ),
        clean
    );
}

#[test]
fn a_setting_fills_a_cell_and_can_be_changed() {
    let drill = Drill { manifest: "[settings]\nguests = 2".to_owned(), ..drill("name,count\nGuest,$guests") };
    let count = |settings| Simulation::new(&drill.load(settings).unwrap(), Options::default()).unwrap().actors().len();
    assert_eq!((count(&[]), count(&[("guests", "5")]), count(&[("Guests", "0")])), (2, 5, 0));
    for (setting, cause) in [
        (("gests", "1"), "did you mean \"guests\""),
        (("guests", "many"), "cannot be \"many\""),
        (("flow", "desing"), "\"design\""),
    ] {
        assert_has(&drill.load(&[setting]).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn people_are_packed_to_six_a_square_metre_without_overlapping() {
    let rooms = drill("name,location,count,x,y\nA,West,190,,\nB,,3,9,3").start(1);
    let spots: Vec<[f64; 3]> = rooms.actors().map(|actor| actor.position()).collect();
    assert!(
        spots.iter().enumerate().all(|(index, &at)| spots[..index].iter().all(|&other| distance(at, other) > 0.39))
    );
    assert_eq!(spots[190], [9.0, 3.0, 0.0]);
    assert!(distance(spots[192], [9.0, 3.0]) < 0.8);
}

#[test]
fn nobody_is_put_at_random_where_there_is_no_way_out() {
    let mut plan = two_rooms();
    plan[2] = with(plan[2].clone(), "locked", true);
    assert!(Drill::new(&plan, "count\n60").start(1).actors().all(|actor| actor.position()[0] > 6.0));
}

#[test]
fn a_default_may_depend_on_what_the_row_gives() {
    let rooms = drill("count,mobility\n30,wheelchair").start(1);
    assert!(rooms.actors().all(|actor| matches!(actor.quality("speed"), Some(Value::Number(0.6..=1.2)))));
}

#[test]
fn a_staff_list_may_give_kinds_as_roles_and_end_in_a_note() {
    let staff = drill("Name,Role\nKim,Nurse\n'=Eze,Patient\n\nAda\n\nUpdated 3 March by JS\n");
    let run = staff.start(1);
    let cast: Vec<_> = run.actors().map(|own| (own.name(), own.kind())).collect();
    assert_eq!(cast, [("Kim", "Nurse"), ("=Eze", "Patient"), ("Ada", "Person")]);
    assert_has(&staff.warnings(), &["cast.csv:7", "taken for a note"]);
    assert_has(&drill("name,delay (min)\nKim,2").refusal(), &["in seconds"]);
    assert_has(&drill("name,delay\nKim,0:02:00").refusal(), &["number of seconds"]);
    assert!(drill("name\nO'Neill").start(1).find("O’Neill").is_some());
}
