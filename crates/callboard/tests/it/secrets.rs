//! An actor never acts on what it could not perceive. Each case is run with a secret and without it: Kim must do, think
//! and say exactly the same. Then the one thing that hides the secret is taken away, and she must not.

use serde_json::Value as Json;

use crate::drill::*;

/// Kim paces a corridor, and is distracted by anything at all.
const CURIOUS: &str = r#"
kind Gem is an Item:
    fake: yes or no = no, on examination
kind Watcher is a Person
activity plotting
role Watcher:
    to default:
        repeat (go to the far post; try inspect; go to the near post; wait 1 s)
    to inspect:
        wait 3 s
    when you know a Gem gem and gem is not the sample:
        go to gem within 5 s
    when the sample is fake:
        say "Fake"
    when you know a Fire or you smell smoke or you hear a Noise or some Person is plotting or some Person says "Psst":
        go to the near post
"#;

struct Case {
    /// What the script does, in the run with the secret.
    secret: &'static str,
    /// Lays the secret open.
    reveal: fn(&mut Vec<Json>, &mut String, &mut String),
}

fn plan() -> Vec<Json> {
    vec![
        area("Corridor", "Corridor", [0.0, 0.0, 60.0, 4.0]),
        area("Room", "Cupboard", [8.0, 4.0, 10.0, 5.0]),
        line("Door", "the door", [8.1, 4.0, 9.9, 4.0]),
        area("Room", "Office", [2.0, -8.0, 12.0, 0.0]),
        with(area("Zone", "Shadow", [14.0, 0.0, 17.0, 4.0]), "light level", 0),
        point("Thing", "the near post", [2.0, 1.0]),
        point("Thing", "the far post", [10.0, 1.0]),
        point("Gem", "the sample", [10.0, 0.5]),
        point("Thing", "the far end", [55.0, 2.0]),
        point("Thing", "the dark spot", [16.0, 2.0]),
        point("Thing", "the desk", [7.0, -7.0]),
    ]
}

fn take_down_the_wall(plan: &mut Vec<Json>, _: &mut String, _: &mut String) {
    plan.push(line("Opening", "the arch", [2.2, 0.0, 11.8, 0.0]));
}

const CASES: [Case; 9] = [
    Case { secret: "create a Gem in Cupboard", reveal: |plan, _, _| plan[2] = with(plan[2].clone(), "open", true) },
    Case { secret: "create a Fire in the desk as fire\nset fire's peak heat to 0", reveal: take_down_the_wall },
    Case { secret: "create a Gem in the far end", reveal: |_, cast, _| *cast = cast.replace(",20,", ",90,") },
    Case {
        secret: "create a Gem in the dark spot",
        reveal: |plan, _, _| plan[4] = with(plan[4].clone(), "light level", 1),
    },
    Case {
        secret: "make the sample fake",
        reveal: |_, _, play| *play = play.replace("wait 3 s", "examine the sample"),
    },
    Case { secret: "create a Noise in the desk", reveal: take_down_the_wall },
    Case { secret: "tell Ada: repeat (say \"Psst\")", reveal: take_down_the_wall },
    Case { secret: "tell Ada: seen as plotting; wait 1 h", reveal: take_down_the_wall },
    Case { secret: "tell Ada: repeat (radio \"Psst\")", reveal: |_, cast, _| *cast = cast.replace("blue", "red") },
];

/// Every event of Kim's, her beliefs among them, and where she was at every step.
fn story(plan: &[Json], cast: &str, play: &str, directions: &str, seed: u64) -> (Vec<String>, Vec<[f64; 3]>) {
    let (mut run, mut events, mut trail) =
        (Drill::new(plan, cast).staged(directions, play).start(seed), Vec::new(), Vec::new());
    while run.time_s() < 40.0 {
        run.step();
        events.extend(
            run.events().filter(|own| own.actor().is_some_and(|own| own.name() == "Kim")).map(|own| format!("{own:?}")),
        );
        trail.push(actor(&run, "Kim").position());
    }
    (events, trail)
}

#[test]
fn a_secret_changes_nothing_until_it_is_laid_open() {
    for (Case { secret, reveal }, eye, seed) in
        CASES.iter().flat_map(|case| [(case, "fast", 1), (case, "fast", 2), (case, "retina", 3)])
    {
        let mut cast =
            format!("name,kind,x,y,sight range,radio channel,eye\nKim,Watcher,2,1,20,red,{eye}\nAda,,7,-6,,blue,");
        let (mut plan, mut play) = (plan(), CURIOUS.to_owned());
        let [with, without] = [secret, ""].map(|directions| story(&plan, &cast, &play, directions, seed));
        assert_eq!(with.0, without.0, "{secret}");
        assert!(with.1 == without.1 && length_m(&with.1) > 15.0, "{secret}");

        reveal(&mut plan, &mut cast, &mut play);
        let [with, without] = [secret, ""].map(|directions| story(&plan, &cast, &play, directions, seed));
        assert!(with.0.iter().any(|own| own.contains("comes to \"when") && !without.0.contains(own)), "{secret}");
    }
}
