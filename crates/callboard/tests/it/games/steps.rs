//! A second host, which has nothing but the public API and keeps bodies and actions to itself.

use std::collections::BTreeMap;

use callboard::{Input, Options, Outcome, Request, Simulation, ThingId, Ticket, Value};

use crate::drill::*;

/// Its bodies are a little slower than they are asked to be, and every action takes it half a second.
#[derive(Default)]
struct Game {
    bodies: BTreeMap<ThingId, [f64; 3]>,
    playing: BTreeMap<Ticket, f64>,
    actions: Vec<String>,
}

impl Game {
    fn frame(&mut self, run: &mut Simulation) {
        run.step();
        let mut inputs = Vec::new();
        for actor in run.actors().filter(|actor| actor.is_present()) {
            let at = self.bodies.entry(actor.id()).or_insert(actor.position());
            assert!(distance(*at, actor.position()) < 1e-4, "something other than the host has moved {}", actor.name());
            *at = [0, 1, 2].map(|axis| at[axis] + 0.9 * actor.velocity()[axis] * run.step_s());
            // It has no floors of its own.
            at[2] = actor.position()[2];
            inputs.push(Input::Move(actor.id(), *at));
        }
        for request in run.requests() {
            match request {
                Request::Start { ticket, action, .. } => {
                    assert!(self.playing.insert(ticket, run.time_s() + 0.5).is_none());
                    self.actions.push(action);
                }
                Request::Cancel(ticket) => drop(self.playing.remove(&ticket)),
                _ => {}
            }
        }
        inputs.extend(
            self.playing.extract_if(.., |_, end_s| *end_s <= run.time_s()).map(|(ticket, _)| Input::Done(ticket)),
        );
        inputs.into_iter().for_each(|input| run.send(input).unwrap());
    }
}

fn hosted(drill: &Drill) -> Simulation {
    Simulation::new(&drill.load(&[]).unwrap(), Options::default().host_moves_bodies().host_performs_actions()).unwrap()
}

#[test]
fn another_host_plays_the_hospital_fire_with_the_stage_s_smoke() {
    let (mut ward, mut game) = (hosted(&Drill::example()), Game::default());
    while ward.outcome().is_none() {
        game.frame(&mut ward);
    }
    assert_eq!(ward.outcome(), Some(Outcome::Success));
    for action in ["open _", "close _", "say _", "raise the alarm for _ at _"] {
        assert!(game.actions.iter().any(|own| own == action), "{action}");
    }
}

#[test]
fn nothing_moves_or_gets_done_unless_the_host_does_it() {
    let mut room = hosted(&Drill::new(&two_rooms(), "name,x,y,delay\nKim,5.5,3,0\nAda,8,3,0"));
    run(&mut room, 10.0);
    assert_eq!(actor(&room, "Ada").position(), [8.0, 3.0, 0.0]);
    assert!(actor(&room, "Ada").velocity()[0] > 0.5);
    assert_eq!(room.find("the door").unwrap().quality("open"), Some(Value::Flag(false)));
}

#[test]
fn the_host_s_reason_for_a_failure_reaches_the_story() {
    let mut room = hosted(&Drill::new(&two_rooms(), "name,x,y,delay\nKim,5.5,3,0"));
    while room.outcome().is_none() && room.time_s() < 10.0 {
        room.step();
        for request in room.requests().collect::<Vec<_>>() {
            let Request::Start { ticket, args, .. } = request else { continue };
            assert_eq!(args, [Value::Thing(room.find("the door").unwrap().id())]);
            room.send(Input::Failed(ticket, "it is jammed".to_owned())).unwrap();
        }
    }
    assert_eq!(
        actor(&room, "Kim").reason(),
        Some("there is no way from West to the exit: the door will not open, as it is jammed")
    );
}

#[test]
fn an_input_that_makes_no_sense_is_refused_and_changes_nothing() {
    let mut room = hosted(&Drill::new(&two_rooms(), "name\nKim"));
    let (kim, door, before) = (actor(&room, "Kim").id(), room.find("the door").unwrap().id(), room.state_hash());
    for (input, cause) in [
        (Input::Move(kim, [f64::NAN, 0.0, 0.0]), "nowhere near"),
        (Input::Move(door, [1.0, 1.0, 0.0]), "stay where they are"),
        (Input::Set(door, "lokced".to_owned(), Value::Flag(true)), "did you mean \"locked\""),
        (Input::Set(kim, "mobility".to_owned(), Value::Text("flying".to_owned())), "cannot be"),
        (Input::Set(kim, "speed".to_owned(), Value::Number(f32::INFINITY)), "cannot be"),
        (Input::Choose("Start".to_owned()), "no choice called"),
    ] {
        assert_has(&room.send(input).unwrap_err().to_string(), &[cause]);
    }
    assert_eq!(room.state_hash(), before);
}
