//! All that Python asks of a run between its steps.

use callboard::{Actor, Layer, Simulation, Source, Standing};
use pyo3::prelude::*;

use crate::error::{refused, unknown};
use crate::frame::Packed;
use crate::host::outcome;
use crate::run::Run;
use crate::values::{Card, Handle, Outgoing, card, named, widened};

/// Its text, source, teller and time, and how it is displayed.
type Belief = (String, String, Option<String>, f64, String);
/// Its depth, text, place and beliefs.
type Link = (usize, String, Option<String>, Vec<Belief>);
/// Its name and standing, when it was met, and its points.
type Objective = (String, &'static str, Option<f64>, f64);
/// Its script, name and place, since when, its edges, and until when.
type Scene = (String, String, String, f64, Vec<String>, Option<f64>);
/// An actor's status, when it became safe, why it is stranded, and whether it is present.
type Lot = (&'static str, Option<f64>, Option<String>, bool);
/// A thing's position and level, and the qualities that were asked for.
type Survey = (Card, Option<(f64, f64, f64)>, i32, Option<Lot>, Vec<Option<Outgoing>>);

fn belief(run: &Simulation, own: &callboard::Belief) -> Belief {
    let (source, teller) = match own.source {
        Source::Told(teller) => ("told".to_owned(), run.thing(teller).map(|own| own.name().to_owned())),
        source => (format!("{source:?}").to_lowercase(), None),
    };
    (own.text.clone(), source, teller, own.time_s, own.to_string())
}

fn lot(actor: Actor) -> Lot {
    (actor.status().name(), actor.safe_at_s(), actor.reason().map(str::to_owned), actor.is_present())
}

#[pymethods]
impl Run {
    fn time_s(&self, py: Python<'_>) -> PyResult<f64> {
        self.ask(py, |run| Ok(run.time_s()))
    }

    fn step_s(&self, py: Python<'_>) -> PyResult<f64> {
        self.ask(py, |run| Ok(run.step_s()))
    }

    fn seed(&self, py: Python<'_>) -> PyResult<u64> {
        self.ask(py, |run| Ok(run.seed()))
    }

    fn outcome(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        self.ask(py, |run| Ok(outcome(run)))
    }

    fn state_hash(&self, py: Python<'_>) -> PyResult<u64> {
        self.without_gil(py, |host| Ok(host.runner.run().state_hash()))
    }

    fn query(&self, py: Python<'_>, expression: &str) -> PyResult<Outgoing> {
        self.ask(py, |run| run.query(expression).map(|value| Outgoing::of(run, value)).map_err(refused))
    }

    fn choices(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.ask(py, |run| Ok(run.choices().map(str::to_owned).collect()))
    }

    fn situations(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.ask(py, |run| Ok(run.situations().collect()))
    }

    fn scenes(&self, py: Python<'_>) -> PyResult<Vec<Scene>> {
        let scene = |own: callboard::Scene| {
            let edges = own.edges.into_iter().map(str::to_owned).collect();
            (own.script.to_owned(), own.name.to_owned(), own.place.to_string(), own.since_s, edges, own.until_s)
        };
        self.ask(py, |run| Ok(run.scenes().map(scene).collect()))
    }

    fn objectives(&self, py: Python<'_>) -> PyResult<Vec<Objective>> {
        let objective = |own: callboard::Objective| {
            let standing = match own.standing {
                Standing::Met => "met",
                Standing::Missed => "missed",
                Standing::Open => "open",
                _ => "not begun",
            };
            (own.name.to_owned(), standing, own.met_at_s, widened(own.points))
        };
        self.ask(py, |run| Ok(run.objectives().map(objective).collect()))
    }

    fn find(&self, py: Python<'_>, name: &str) -> PyResult<Card> {
        self.ask(py, |run| named(run, name).map(card))
    }

    /// Of one thing, or else of all the actors or all the others.
    fn survey(
        &self,
        py: Python<'_>,
        thing: Option<Handle>,
        of_actors: bool,
        qualities: Vec<String>,
    ) -> PyResult<Vec<Survey>> {
        self.with(py, |host| {
            let run = host.runner.run();
            let ontology = &run.scenario().program().ontology;
            if let Some(name) = qualities.iter().find(|own| ontology.quality_named(own).is_none()) {
                return Err(unknown("quality", name, ontology.qualities.rows().iter().map(|own| own.name.as_str())));
            }
            let survey = |thing: callboard::Thing| {
                let values = qualities.iter().map(|name| thing.quality(name).map(|own| Outgoing::of(run, own)));
                let at = host.runner.position(thing.id()).map(Into::into);
                (card(thing), at, thing.level(), thing.as_actor().map(lot), values.collect())
            };
            Ok(match thing {
                Some(handle) => vec![survey(handle.thing(run)?)],
                None if of_actors => run.actors().map(|own| survey(*own)).collect(),
                None => run.things().map(survey).collect(),
            })
        })
    }

    fn quality(&self, py: Python<'_>, thing: Handle, name: &str) -> PyResult<Outgoing> {
        self.ask(py, |run| {
            let thing = thing.thing(run)?;
            let missing = || unknown(&format!("quality of {}", thing.name()), name, thing.qualities().map(|own| own.0));
            thing.quality(name).map(|own| Outgoing::of(run, own)).ok_or_else(missing)
        })
    }

    fn qualities(&self, py: Python<'_>, thing: Handle) -> PyResult<Vec<(String, Outgoing)>> {
        self.ask(py, |run| {
            Ok(thing.thing(run)?.qualities().map(|(name, own)| (name.to_owned(), Outgoing::of(run, own))).collect())
        })
    }

    fn performing(&self, py: Python<'_>, actor: Handle) -> PyResult<Vec<String>> {
        self.ask(py, |run| Ok(actor.actor(run)?.performing().collect()))
    }

    /// Its summary and links, and how it is displayed. With a deed, why not that.
    fn why(&self, py: Python<'_>, actor: Handle, deed: Option<&str>) -> PyResult<(String, Vec<Link>, String)> {
        self.ask(py, |run| {
            let actor = actor.actor(run)?;
            let answer = deed.map_or_else(|| Ok(actor.why()), |deed| actor.why_not(deed)).map_err(refused)?;
            let link = |own: &callboard::Link| {
                let beliefs = own.beliefs.iter().map(|own| belief(run, own)).collect();
                (own.depth, own.text.clone(), own.place.as_ref().map(ToString::to_string), beliefs)
            };
            Ok((answer.summary.clone(), answer.links.iter().map(link).collect(), answer.to_string()))
        })
    }

    fn beliefs(&self, py: Python<'_>, actor: Handle) -> PyResult<Vec<Belief>> {
        self.ask(py, |run| Ok(actor.actor(run)?.beliefs().iter().map(|own| belief(run, own)).collect()))
    }

    fn lines(&self, py: Python<'_>, layer: &str, actor: Option<Handle>) -> PyResult<Packed> {
        let found = Layer::ALL.iter().find(|own| own.name() == layer);
        let &layer = found.ok_or_else(|| unknown("layer", layer, Layer::ALL.iter().map(|own| own.name())))?;
        self.with(py, |host| {
            let actor = actor.map(|own| own.actor(host.runner.run()).map(|own| own.id())).transpose()?;
            let mut lines = Vec::new();
            host.runner.lines(layer, actor, &mut lines);
            Ok(Packed(lines.as_flattened().as_flattened().iter().flat_map(|own| own.to_ne_bytes()).collect()))
        })
    }
}
