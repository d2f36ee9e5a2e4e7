//! Reading and changing one thing or actor, and answering its requests.

use callboard::{Actor, Input, Runner, Sense, Thing, Ticket};
use godot::prelude::*;

use crate::runner::{CallboardRunner, Refusal};
use crate::variants::{number, point, strings, thing, value, variant};

fn thing_of(runner: &Runner, id: i64) -> Result<Thing<'_>, Refusal> {
    Ok(runner.run().thing(thing(id)?).ok_or("this run has no such thing")?)
}

fn actor_of(runner: &Runner, id: i64) -> Result<Actor<'_>, Refusal> {
    let thing = thing_of(runner, id)?;
    Ok(thing.as_actor().ok_or_else(|| format!("{} is not an actor", thing.name()))?)
}

#[godot_api(secondary)]
impl CallboardRunner {
    #[func(rename = _find)]
    fn find(&self, name: String) -> i64 {
        number(self.ask(|runner| Ok(runner.run().find(&name).map(|own| own.id()))).flatten())
    }

    /// Its name, its kind, and whether it is an actor.
    #[func(rename = _describe)]
    fn describe(&self, id: i64) -> VarArray {
        self.ask(|runner| thing_of(runner, id).map(|own| varray![own.name(), own.kind(), own.as_actor().is_some()]))
            .unwrap_or_default()
    }

    #[func(rename = _add)]
    fn add(&mut self, kind: String, name: String, at: Vector3) -> i64 {
        number(self.change(|runner| Ok(runner.add(&kind, &name, point(at))?)))
    }

    #[func(rename = _add_player)]
    fn add_player(&mut self, name: String, at: Vector3) -> i64 {
        number(self.change(|runner| Ok(runner.add_player(&name, point(at))?)))
    }

    #[func(rename = _remove)]
    fn remove(&mut self, id: i64) -> bool {
        self.send(|| Ok(Input::Remove(thing(id)?)))
    }

    #[func(rename = _move)]
    fn move_to(&mut self, id: i64, to: Vector3) -> bool {
        self.send(|| Ok(Input::Move(thing(id)?, point(to))))
    }

    #[func(rename = _quality)]
    fn quality(&self, id: i64, name: String) -> Variant {
        self.ask(|runner| {
            let thing = thing_of(runner, id)?;
            let unknown = || format!("{} has no quality called \"{name}\"", thing.name());
            Ok(variant(&thing.quality(&name).ok_or_else(unknown)?))
        })
        .unwrap_or_default()
    }

    #[func(rename = _set_quality)]
    fn set_quality(&mut self, id: i64, name: String, to: Variant) -> bool {
        self.send(|| Ok(Input::Set(thing(id)?, name, value(&to)?)))
    }

    #[func(rename = _cast)]
    fn cast_as(&mut self, id: i64, part: String) -> bool {
        self.send(|| Ok(Input::Cast(thing(id)?, part)))
    }

    #[func(rename = _why)]
    fn why(&self, id: i64) -> String {
        self.ask(|runner| Ok(actor_of(runner, id)?.why().to_string())).unwrap_or_default()
    }

    #[func(rename = _why_not)]
    fn why_not(&self, id: i64, deed: String) -> String {
        self.ask(|runner| Ok(actor_of(runner, id)?.why_not(&deed)?.to_string())).unwrap_or_default()
    }

    #[func(rename = _performing)]
    fn performing(&self, id: i64) -> PackedStringArray {
        self.ask(|runner| Ok(strings(actor_of(runner, id)?.performing()))).unwrap_or_default()
    }

    #[func(rename = _perceive)]
    fn perceive(&mut self, id: i64, is_sight: bool, others: PackedInt64Array) -> bool {
        let sense = if is_sight { Sense::Sight } else { Sense::Hearing };
        let others = others.as_slice().iter().copied().map(thing);
        self.send(|| Ok(Input::Perceive(thing(id)?, sense, others.collect::<Result<_, _>>()?)))
    }

    #[func(rename = _perform)]
    fn perform(&mut self, action: String, is_by_game: bool) -> bool {
        self.send(|| Ok(Input::HostPerforms(action, is_by_game)))
    }

    #[func(rename = _done)]
    fn done(&mut self, ticket: i64) -> bool {
        self.send(|| Ok(Input::Done(Ticket::from_number(ticket.cast_unsigned()))))
    }

    #[func(rename = _failed)]
    fn failed(&mut self, ticket: i64, reason: String) -> bool {
        self.send(|| Ok(Input::Failed(Ticket::from_number(ticket.cast_unsigned()), reason)))
    }
}
