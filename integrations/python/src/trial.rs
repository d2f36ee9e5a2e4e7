//! One run of a sweep, which needs no frames.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use callboard::{Options, Simulation};
use pyo3::prelude::*;

use crate::error::{refusal, refused};
use crate::host::{is_before, outcome};
use crate::scenario::Scenario;

/// How long it goes on before it asks whether to stop.
const SLICE: Duration = Duration::from_millis(100);

/// Its outcome, seconds and state hash, each actor's status, and when each objective was met.
type Ending = (Option<&'static str>, f64, u64, Vec<&'static str>, Vec<Option<f64>>);

/// `None` if `is_stopped` has said so. A panic is refused like a bad scenario, so that it costs a sweep only one row.
#[pyfunction]
pub fn trial(scenario: &Scenario, seed: u64, until_s: f64, is_stopped: &Bound<'_, PyAny>) -> PyResult<Option<Ending>> {
    let broken = |_| Err(refusal("the engine broke, which is a fault of its own", "report it, with the seed"));
    catch_unwind(AssertUnwindSafe(|| play(&scenario.0, seed, until_s, is_stopped))).unwrap_or_else(broken)
}

fn play(
    scenario: &callboard::Scenario,
    seed: u64,
    until_s: f64,
    is_stopped: &Bound<'_, PyAny>,
) -> PyResult<Option<Ending>> {
    let py = is_stopped.py();
    let mut run = py.detach(|| Simulation::new(scenario, Options::default().seed(seed))).map_err(refused)?;
    while is_before(&run, until_s) {
        if is_stopped.call0()?.is_truthy()? {
            return Ok(None);
        }
        let run = &mut run;
        py.detach(move || {
            let start = Instant::now();
            while is_before(run, until_s) && start.elapsed() < SLICE {
                run.step();
            }
        });
    }
    Ok(Some(py.detach(move || {
        let statuses = run.actors().map(|own| own.status().name()).collect();
        (outcome(&run), run.time_s(), run.state_hash(), statuses, run.objectives().map(|own| own.met_at_s).collect())
    })))
}
