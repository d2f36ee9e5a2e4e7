//! Stepping, and what the last frame has to tell.

use callboard::{Change, FrameEvent, Layer, Request};
use godot::prelude::*;

use crate::runner::CallboardRunner;
use crate::variants::{NO_THING, number, thing, variant, vector};

fn change(change: &Change) -> Option<VarArray> {
    Some(match change {
        Change::Added(id) => varray!["added", number(Some(*id))],
        Change::Moved(id, Some(to)) => varray!["moved", number(Some(*id)), vector(*to)],
        Change::Moved(id, None) => varray!["gone", number(Some(*id))],
        Change::Quality(id, name, value) => varray!["quality", number(Some(*id)), name.as_str(), &variant(value)],
        _ => return None,
    })
}

fn request(request: &Request) -> Option<VarArray> {
    Some(match request {
        Request::Start { ticket, actor, action, args, duration_s, needs_answer, .. } => {
            let (ticket, args) = (ticket.number().cast_signed(), args.iter().map(variant).collect::<VarArray>());
            varray!["start", ticket, number(Some(*actor)), action.as_str(), &args, *duration_s, *needs_answer]
        }
        Request::Cancel(ticket) => varray!["cancel", ticket.number().cast_signed()],
        _ => return None,
    })
}

fn event(event: &FrameEvent) -> VarArray {
    let (actor, target, words) = (number(event.actor), number(event.target), event.words.as_deref().unwrap_or(""));
    varray!["event", event.time_s, event.kind, actor, target, event.text.as_str(), words]
}

#[godot_api(secondary)]
impl CallboardRunner {
    /// The simulated seconds at this frame.
    #[func]
    fn get_time(&self) -> f64 {
        self.running().map_or(0.0, |runner| runner.time_s())
    }

    /// False while the trainer reviews the past. Every body is then set by its pose, and nothing can be changed.
    #[func]
    fn is_live(&self) -> bool {
        self.running().is_some_and(|runner| runner.is_live())
    }

    #[func(rename = _advance)]
    fn advance(&mut self, seconds: f64) -> bool {
        self.change(|runner| Ok(runner.advance(seconds)?)).is_some()
    }

    #[func(rename = _begin_step)]
    fn begin_step(&mut self, seconds: f64) -> bool {
        self.change(|runner| Ok(runner.begin_step(seconds)?)).is_some()
    }

    #[func(rename = _finish_step)]
    fn finish_step(&mut self) {
        if let Some((runner, _)) = self.running_mut() {
            runner.finish_step();
        }
    }

    #[func(rename = _is_reset)]
    fn is_reset(&self) -> bool {
        self.running().is_some_and(|runner| runner.is_reset())
    }

    /// The changes, the requests and the events, each an array that begins with a word for what it is.
    #[func(rename = _news)]
    fn news(&self) -> Array<VarArray> {
        let Some(runner) = self.running() else { return Array::new() };
        let (changes, requests) = (runner.changes().iter(), runner.requests().iter());
        changes
            .filter_map(change)
            .chain(requests.filter_map(request))
            .chain(runner.events().iter().map(event))
            .collect()
    }

    #[func(rename = _lines)]
    fn lines(&self, layer: String, actor: i64) -> PackedVector3Array {
        let mut lines = Vec::new();
        self.ask(|runner| {
            let unknown = || {
                let names: Vec<_> = Layer::ALL.iter().map(|own| own.name()).collect();
                format!("there is no layer called \"{layer}\": there are {}", names.join(", "))
            };
            let layer = Layer::ALL.iter().find(|own| own.name() == layer).ok_or_else(unknown)?;
            runner.lines(*layer, (actor != NO_THING).then(|| thing(actor)).transpose()?, &mut lines);
            Ok(())
        });
        lines.into_iter().flatten().map(vector).collect()
    }
}
