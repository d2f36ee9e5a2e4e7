//! All that Python sends to a run.

use callboard::{Input, Sense, ThingId, Ticket};
use program::Type;
use pyo3::prelude::*;

use crate::error::{refused, unknown};
use crate::run::Run;
use crate::values::{Card, Handle, Incoming, card, points, triangles};

impl Run {
    fn send(&self, py: Python<'_>, input: Input) -> PyResult<()> {
        self.with(py, |host| host.runner.send(input).map_err(refused))
    }

    fn send_about(&self, py: Python<'_>, thing: Handle, input: impl FnOnce(ThingId) -> Input + Send) -> PyResult<()> {
        self.with(py, |host| host.runner.send(input(thing.thing(host.runner.run())?.id())).map_err(refused))
    }
}

#[pymethods]
impl Run {
    fn order(&self, py: Python<'_>, whom: String, text: String) -> PyResult<()> {
        self.send(py, Input::Order(whom, text))
    }

    fn choose(&self, py: Python<'_>, label: String) -> PyResult<()> {
        self.send(py, Input::Choose(label))
    }

    fn direct(&self, py: Python<'_>, line: String) -> PyResult<()> {
        self.send(py, Input::Direct(line))
    }

    fn reseed(&self, py: Python<'_>, seed: u64) -> PyResult<()> {
        self.send(py, Input::Reseed(seed))
    }

    fn host_performs(&self, py: Python<'_>, action: String, is_so: bool) -> PyResult<()> {
        self.send(py, Input::HostPerforms(action, is_so))
    }

    fn answer(&self, py: Python<'_>, ticket: u64, failure: Option<String>) -> PyResult<()> {
        let ticket = Ticket::from_number(ticket);
        self.send(py, failure.map_or(Input::Done(ticket), |reason| Input::Failed(ticket, reason)))
    }

    fn rebake(&self, py: Python<'_>, corners: [[f64; 3]; 2], packed: &[u8]) -> PyResult<()> {
        let input = Input::Rebake(corners, triangles(packed));
        self.without_gil(py, |host| host.runner.send(input).map_err(refused))
    }

    /// With no kind, a player.
    fn add(&self, py: Python<'_>, kind: Option<&str>, name: &str, at: [f64; 3]) -> PyResult<Option<Card>> {
        self.with(py, |host| {
            let added = match kind {
                Some(kind) => host.runner.add(kind, name, at),
                None => host.runner.add_player(name, at),
            };
            Ok(host.runner.run().thing(added.map_err(refused)?).map(card))
        })
    }

    fn remove(&self, py: Python<'_>, thing: Handle) -> PyResult<()> {
        self.send_about(py, thing, Input::Remove)
    }

    fn place(&self, py: Python<'_>, thing: Handle, at: [f64; 3]) -> PyResult<()> {
        self.send_about(py, thing, |id| Input::Move(id, at))
    }

    fn place_all(&self, py: Python<'_>, numbers: &[u8], packed: &[u8]) -> PyResult<()> {
        let ids = numbers.as_chunks().0.iter().map(|&own| ThingId::from_number(u32::from_ne_bytes(own)));
        self.with(py, |host| {
            ids.zip(points(packed)).try_for_each(|(id, at)| host.runner.send(Input::Move(id, at))).map_err(refused)
        })
    }

    fn host_moves(&self, py: Python<'_>, actor: Handle, is_so: bool) -> PyResult<()> {
        self.send_about(py, actor, |id| Input::HostMoves(id, is_so))
    }

    fn play(&self, py: Python<'_>, actor: Handle, is_so: bool) -> PyResult<()> {
        self.send_about(py, actor, |id| Input::Play(id, is_so))
    }

    fn cast(&self, py: Python<'_>, actor: Handle, part: String) -> PyResult<()> {
        self.send_about(py, actor, |id| Input::Cast(id, part))
    }

    fn set(&self, py: Python<'_>, thing: Handle, quality: String, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = Incoming::of(value)?;
        self.with(py, |host| {
            let run = host.runner.run();
            let ontology = &run.scenario().program().ontology;
            let wanted = ontology.quality_named(&quality).map(|own| &ontology.qualities[own].value_type);
            let input = Input::Set(thing.thing(run)?.id(), quality, value.value(run, wanted)?);
            host.runner.send(input).map_err(refused)
        })
    }

    fn pursue(&self, py: Python<'_>, actor: Handle, goal: String, args: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        let args = args.iter().map(Incoming::of).collect::<PyResult<Vec<_>>>()?;
        self.with(py, |host| {
            let (run, program) = (host.runner.run(), host.runner.run().scenario().program());
            // A walk is no goal, and is to anything.
            let anything = Type::Thing(program.ontology.core.thing);
            let wanted = |slot: usize| match program.goal(&goal) {
                Some(own) => program.goals[own].phrase.slots.get(slot).map(|own| &own.value_type),
                None => Some(&anything),
            };
            let args = args.into_iter().enumerate().map(|(slot, arg)| arg.value(run, wanted(slot)));
            let (id, args) = (actor.thing(run)?.id(), args.collect::<PyResult<_>>()?);
            host.runner.send(Input::Pursue(id, goal, args)).map_err(refused)
        })
    }

    fn perceive(&self, py: Python<'_>, actor: Handle, sense: &str, things: Vec<Handle>) -> PyResult<()> {
        let sense = match sense {
            "sight" => Sense::Sight,
            "hearing" => Sense::Hearing,
            _ => return Err(unknown("sense", sense, ["sight", "hearing"].into_iter())),
        };
        self.with(py, |host| {
            let id = |own: &Handle| own.thing(host.runner.run()).map(|own| own.id());
            let input = Input::Perceive(id(&actor)?, sense, things.iter().map(id).collect::<PyResult<_>>()?);
            host.runner.send(input).map_err(refused)
        })
    }
}
