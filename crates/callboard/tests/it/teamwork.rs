//! Work that takes several, claiming a job, families, and following others out.

use callboard::{Input, Options, Request, Simulation, Value};

use crate::drill::*;

const LIFTING: &str = "use teamwork
kind Crate is a Thing:
    lifts: number = 0
    weight: number = 3
action lift <c: Crate>:
    is done by c's weight
    needs you are within 2 m of c
    takes 10 s
    raises c's lifts by 1
";

fn yard(cast: &str, directions: &str) -> Drill {
    let plan = [field(), point("Crate", "the crate", [0.0, 0.0]), point("Crate", "the chest", [15.0, 0.0])];
    Drill::new(&plan, &format!("name,kind,x,y\n{cast}")).staged(directions, LIFTING)
}

const FOUR: &str = "Kim,Nurse,-3,0\nAda,Nurse,8,5\nBo,Nurse,-15,10\nCy,Porter,-25,-5\nGuest,Visitor,2,2";
const LIFT: &str = "tell Kim: go to the crate; lift the crate";

fn starts(run: &mut Simulation, until_s: f64) -> Vec<(f64, String)> {
    let mut starts = Vec::new();
    watch(run, until_s, |run| {
        for request in run.requests() {
            let Request::Start { action, .. } = request else { continue };
            starts.extend(
                (action.starts_with("lift") || action.starts_with("lend")).then(|| (run.time_s(), action.to_owned())),
            );
        }
    });
    starts
}

#[test]
fn one_calls_for_help_and_all_start_together() {
    let mut yard = yard(FOUR, LIFT).start(1);
    let starts = starts(&mut yard, 60.0);
    assert!(starts.len() == 3 && starts.iter().all(|own| own.0 == starts[0].0 && own.0 > 10.0), "{starts:?}");
    assert_eq!(number(&yard, "the crate", "lifts"), 1.0);
    assert_eq!(actor(&yard, "Guest").position()[..2], [2.0, 2.0]);
    assert_eq!(
        yard.query("some Actor p where p is coming to help Kim or p's hands wanted > 0").unwrap(),
        Value::Flag(false)
    );
}

#[test]
fn those_who_are_each_told_to_do_it_do_it_once() {
    let mut yard =
        yard("Kim,Nurse,-3,0\nAda,Nurse,3,0\nBo,Nurse,0,3", "tell every Nurse: go to the crate; lift the crate")
            .start(1);
    let log = run(&mut yard, 60.0);
    assert_eq!((number(&yard, "the crate", "lifts"), texts(&log, &["goal_failed"]).len()), (1.0, 0), "{log:?}");
    assert_eq!(texts(&log, &["goal_done"]).iter().filter(|own| own.contains("lift the crate")).count(), 3);
}

#[test]
fn when_a_partner_collapses_or_leaves_the_rest_stop_and_call_again() {
    for mishap in ["make Ada's status incapacitated", "remove Ada", "tell Ada at once: wander"] {
        let mut yard = yard(FOUR, LIFT).start(1);
        while !yard.requests().any(|own| matches!(own, Request::Start { action, .. } if action == "lift _"))
            && yard.time_s() < 60.0
        {
            yard.step();
        }
        let began_s = yard.time_s();
        run(&mut yard, began_s + 5.0);
        yard.send(Input::Direct(mishap.into())).unwrap();
        let log = run(&mut yard, 90.0);
        assert!(
            time_of(&log, "Kim lifts the crate") > time_of(&log, "Kim says \"I need a hand with the crate!\"") + 10.0
        );
        assert_eq!(number(&yard, "the crate", "lifts"), 1.0);
    }
}

#[test]
fn helpers_are_let_go_when_too_few_come_or_the_caller_collapses() {
    let mut alone = yard("Kim,Nurse,-3,0\nAda,Nurse,8,5", LIFT).start(1);
    assert_has(
        &texts(&run(&mut alone, 200.0), &["goal_failed"]).join("\n"),
        &["too few have come to help", "Ada fails to help Kim"],
    );
    let mut yard = yard("Kim,Nurse,-3,0\nAda,Nurse,8,5", LIFT).start(1);
    run(&mut yard, 30.0);
    yard.send(Input::Direct("make Kim's status incapacitated".into())).unwrap();
    assert!(time_of(&run(&mut yard, 40.0), "Ada fails to help Kim: the one who needed help has stopped") < 31.0);
}

#[test]
fn two_who_each_need_the_other_do_one_job_and_then_the_next() {
    let directions = "make every Crate's weight 2\ntell Kim: go to the crate; lift the crate\ntell Ada: go to the chest; lift the chest";
    let drill = yard("Kim,Nurse,-1,0\nAda,Nurse,16,0", directions);
    let end = restored_throughout(&drill, 1.35, 90.0, |_| {});
    assert_eq!(["the crate", "the chest"].map(|own| number(&end, own, "lifts")), [1.0; 2]);
}

#[test]
fn a_host_is_asked_for_every_part_and_the_work_is_done_when_all_are() {
    let scenario = yard(FOUR, LIFT).load(&[]).unwrap();
    let (mut yard, mut parts) =
        (Simulation::new(&scenario, Options::default().host_performs_actions()).unwrap(), Vec::new());
    while parts.is_empty() {
        yard.step();
        let started = yard.requests().filter_map(|own| {
            if let Request::Start { ticket, action, .. } = own { Some((ticket, action.starts_with('l'))) } else { None }
        });
        let (joint, others): (Vec<_>, Vec<_>) = started.partition(|own| own.1);
        others.into_iter().for_each(|own| yard.send(Input::Done(own.0)).unwrap());
        parts = joint;
    }
    for (ticket, _) in parts {
        assert_eq!(number(&yard, "the crate", "lifts"), 0.0);
        yard.send(Input::Done(ticket)).unwrap();
        yard.step();
    }
    assert_eq!(number(&yard, "the crate", "lifts"), 1.0);
}

fn ward(cast: &str, directions: &str, more: &str) -> Drill {
    let plan = [
        area("Room", "Ward", [0.0, 0.0, 16.0, 10.0]),
        area("Room", "Lobby", [16.0, 0.0, 30.0, 10.0]),
        line("Door", "the door", [16.0, 4.0, 16.0, 5.6]),
        area("Refuge", "the refuge", [22.0, 0.0, 30.0, 10.0]),
    ];
    let cast = format!("name,kind,x,y,mobility,handlers,speed\n{cast}");
    Drill::new(&plan, &cast).staged(directions, &format!("use teamwork\nrole Nurse:\n    knows every Patient\n{more}"))
}

#[test]
fn two_take_a_bed_and_four_a_stretcher_though_one_drops_out() {
    for handlers in [2, 4] {
        let staff: String =
            (1..=handlers).map(|number| format!("Porter {number},Porter,{},9,,,\n", 3 * number)).collect();
        let cast = format!("Kim,Nurse,2,2,,,\n{staff}Rossi,Patient,4,4,bed,{handlers},");
        let mut ward = ward(&cast, "tell Kim: go to Rossi; push Rossi to the refuge", "").start(1);
        while actor(&ward, "Rossi").position()[0] < 7.0 && ward.time_s() < 60.0 {
            ward.step();
        }
        let is_near = |own: &callboard::Actor| {
            own.name().starts_with("Porter") && distance(own.position(), actor(&ward, "Rossi").position()) < 2.2
        };
        let helper = ward.actors().find(is_near).unwrap().name().to_owned();
        ward.send(Input::Direct(format!("remove {helper}"))).unwrap();
        let log = run(&mut ward, 150.0);
        assert!(handlers > 2 || texts(&log, &["said"]).contains(&"Kim says \"I need a hand with Rossi!\""));
        assert_eq!(
            ward.query("Rossi is inside the refuge").unwrap(),
            Value::Flag(true),
            "{handlers}: {}",
            actor(&ward, "Kim").why()
        );
    }
}

const ROUND: &str = "kind Patient:
    checked: yes or no = no
action check <p: Patient>:
    needs you are within 2 m of p
    takes 15 s
    makes p checked
goal see to <p: Patient>, seen as dealing with p
to see to <p>:
    as long as p is not claimed:
        go to p
        check p
goal do the round
to do the round:
    for each Patient p where p is not checked and p is not claimed, nearest first:
        try see to p
";

#[test]
fn one_who_sees_or_hears_that_a_patient_is_taken_goes_to_the_next() {
    for senses in ["hearing = 0%", "sight range = 0 m"] {
        let cast = "Kim,Nurse,8,5,,,\nAda,Nurse,9.5,8,,,\nNear,Patient,5,5,,,\nFar,Patient,1,1,,,";
        let more = format!("{ROUND}kind Nurse:\n    {senses}\n    field of view = 360\n");
        let log =
            run(&mut ward(cast, "tell Kim: do the round\ntell Ada: wait 2 s; do the round", &more).start(1), 60.0);
        assert_eq!(texts(&log, &["acted"]), ["Kim checks Near", "Ada checks Far"], "{senses}");
        assert!(!texts(&log, &["goal_started"]).contains(&"Ada sets out to see to Near"), "{senses}");
    }
}

#[test]
fn one_who_has_not_heard_goes_for_the_same_patient_and_finds_out_there() {
    let cast = "Kim,Nurse,8,5,,,\nAda,Nurse,28,1,,,\nNear,Patient,12,8,,,\nFar,Patient,1,1,,,";
    let log = run(&mut ward(cast, "tell every Nurse: do the round", ROUND).start(1), 70.0);
    let found_out = log.iter().find(|own| own.2.starts_with("Ada fails to see to Near")).unwrap().0;
    assert!(time_of(&log, "Ada sets out to see to Near") < 1.0 && found_out > time_of(&log, "Ada opens the door"));
    assert_eq!(
        texts(&log, &["acted"]).into_iter().filter(|own| own.contains("checks")).collect::<Vec<_>>(),
        ["Kim checks Near", "Ada checks Far"]
    );
}

#[test]
fn of_two_who_set_out_at_once_the_nearer_keeps_the_patient() {
    let cast = "Kim,Nurse,14,2,,,1.3\nAda,Nurse,12,8,,,1.3\nNear,Patient,5,7,,,\nFar,Patient,1,1,,,";
    let log = run(&mut ward(cast, "tell every Nurse: do the round", ROUND).start(1), 60.0);
    assert_eq!(texts(&log, &["acted"]), ["Ada checks Near", "Kim checks Far"]);
}

#[test]
fn a_family_looks_for_each_other_and_leaves_together() {
    let cast = |family| {
        format!(
            "name,kind,x,y,delay,family\nMum,Adult,22,2,1,{family}\nDad,Adult,12,10,20,{family}\nTim,Child,1,10,1,{family}"
        )
    };
    let out_at = |family| {
        let mut drill = Drill::new(&ring(), &cast(family)).start(1);
        let log = run(&mut drill, 300.0);
        (["Mum", "Dad", "Tim"].map(|name| actor(&drill, name).safe_at_s().unwrap()), log)
    };
    assert!(out_at("").0[0] < 5.0);
    let (times, log) = out_at("Lee");
    time_of(&log, "Mum manages to look for Tim");
    assert!(times.iter().all(|own| (own - times[0]).abs() < 5.0 && (30.0..120.0).contains(own)), "{times:?}");
}

#[test]
fn a_family_does_not_look_for_ever_for_one_who_has_gone() {
    let mut drill = Drill::new(&ring(), "name,x,y,delay,family\nMum,22,2,1,Lee\nDad,1,10,1,Lee").start(1);
    drill.send(Input::Direct("remove Dad".into())).unwrap();
    time_of(&run(&mut drill, 90.0), "Mum leaves by the exit");
}

#[test]
fn those_who_see_others_leave_follow_sooner_unless_their_delay_is_given() {
    let mean_s = |leader_s: u32, column: &str| {
        let cast =
            format!("name,count,x,y,delay,sway,field of view\nLeader,1,1,3,{leader_s},,\nGuest,1,4,5,{column},360");
        let out_at = |seed| {
            let mut drill = Drill::new(&two_rooms(), &cast).start(seed);
            time_of(&run(&mut drill, 90.0), "Guest sets out to leave the building")
        };
        (1..=10).map(out_at).sum::<f64>() / 10.0
    };
    assert!(mean_s(2, ",") < 0.85 * mean_s(60, ","));
    assert_eq!(mean_s(2, "20,"), mean_s(60, "20,"));
    assert!(mean_s(2, "20,100%") < 4.0);
}

#[test]
fn nobody_helps_to_lift_themselves() {
    let lifting = "action raise <p: Person>:\n    is done by 2\n    takes 2 s";
    let log = run(&mut ward("Kim,Adult,2,2,,,\nAda,Adult,3,2,,,", "tell Kim: raise Ada", lifting).start(1), 200.0);
    assert_eq!(texts(&log, &["goal_failed"]), ["Kim fails to raise Ada: too few have come to help"]);
}
