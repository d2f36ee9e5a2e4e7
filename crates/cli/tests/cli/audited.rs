//! Runs that an independent audit checks for walls crossed or scraped, overlaps and jumps.
//! They need the shared data, and a `python3` with NumPy, SciPy and Shapely.

use std::process::Command;

use crate::{Desk, EXAMPLE, json, shared};

/// Returns the run's report.
fn run_and_audit(desk: &Desk, folder: &str, seed: u32) -> serde_json::Value {
    let report = json(&desk.ok(&["run", folder, "--seed", &seed.to_string(), "--json", "--trajectories", "t.txt"]));
    let arguments = [&shared("tools/audit_trajectories.py"), &format!("{folder}/plan.geojson"), "t.txt"];
    let audit = Command::new("python3").args(arguments).current_dir(desk.path("")).output().unwrap();
    assert!(
        audit.status.success(),
        "seed {seed}: {}{}",
        String::from_utf8_lossy(&audit.stdout),
        String::from_utf8_lossy(&audit.stderr)
    );
    report
}

#[test]
#[ignore = "reads the shared data"]
fn the_hospital_fire_passes_over_twenty_seeds() {
    let desk = Desk::new();
    for seed in 1..=20 {
        assert_eq!(run_and_audit(&desk, EXAMPLE, seed)["outcome"], "success");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn three_hundred_people_get_out_of_a_real_clinic() {
    let desk = Desk::new();
    desk.write("people.csv", "count,mobility\n290,walking\n10,wheelchair\n");
    desk.ok(&["new", "clinic", "--plan", &shared("data/clinic/clinic-ground.geojson"), "--cast", "people.csv"]);
    for seed in 1..=5 {
        let report = run_and_audit(&desk, "clinic", seed);
        assert_eq!(report["actors"].as_array().unwrap().iter().filter(|actor| actor["status"] == "safe").count(), 300);
    }
}

#[test]
#[ignore = "reads the shared data"]
fn those_on_the_clinic_s_upper_level_get_out_by_its_lifts() {
    let desk = Desk::new();
    desk.write("people.csv", "count,mobility,level\n100,walking,1\n12,wheelchair,1\n60,walking,0\n");
    desk.ok(&["new", "clinic", "--plan", &shared("data/clinic/clinic.geojson"), "--cast", "people.csv"]);
    for seed in 1..=5 {
        let report = run_and_audit(&desk, "clinic", seed);
        assert!(
            report["outcome"] == "success"
                && report["actors"].as_array().unwrap().iter().all(|actor| actor["level"] == 0)
        );
    }
}
