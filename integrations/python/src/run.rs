//! A run as Python holds it: behind a lock, which is never waited for with the GIL.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{LockResult, Mutex, MutexGuard};

use callboard::{Options, Runner, Simulation};
use pyo3::prelude::*;

use crate::error::{refusal, refused};
use crate::frame::{Event, Frame, Packed, packed};
use crate::host::Host;
use crate::level::Axes;
use crate::scenario::Scenario;
use crate::trajectories::Trails;

#[pyclass(frozen, module = "callboard._core")]
pub struct Run {
    /// It is empty once it is closed.
    host: Mutex<Option<Host>>,
    /// Whoever is next has this, so that a long run cannot take the host straight back after each piece.
    turnstile: Mutex<()>,
}

impl Run {
    fn lock(&self) -> LockResult<MutexGuard<'_, Option<Host>>> {
        let _next = self.turnstile.lock();
        self.host.lock()
    }

    pub fn without_gil<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Host) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let broken =
                |_| refusal("the engine broke in an earlier call, which is a fault of its own", "start another");
            let mut host = self.lock().map_err(broken)?;
            work(host.as_mut().ok_or_else(|| refusal("this simulation has been closed", "start another"))?)
        })
    }

    /// For brief work, since getting the GIL back from a busy thread takes milliseconds.
    pub fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Host) -> PyResult<T> + Send) -> PyResult<T> {
        if let Ok(mut host) = self.host.try_lock()
            && let Some(host) = host.as_mut().filter(|own| !own.is_begun())
        {
            return work(host);
        }
        self.without_gil(py, work)
    }

    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Simulation) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        self.with(py, |host| question(host.runner.run()))
    }

    fn in_pieces(
        &self,
        py: Python<'_>,
        mut piece: impl FnMut(&mut Host) -> Result<bool, callboard::Error> + Send,
    ) -> PyResult<()> {
        while self.without_gil(py, |host| piece(host).map_err(refused))? {
            py.check_signals()?;
        }
        Ok(())
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        py: Python<'_>,
        scenario: &Scenario,
        seed: u64,
        threads: usize,
        axes: &Axes,
        hosting: (bool, bool),
        keeping: (Option<u32>, bool, bool),
    ) -> PyResult<Self> {
        let ((moves_bodies, performs_actions), (frames_per_s, all_events, keeps_events)) = (hosting, keeping);
        let options = Options::default().seed(seed).threads(threads);
        let options = if moves_bodies { options.host_moves_bodies() } else { options };
        let options = if performs_actions { options.host_performs_actions() } else { options };
        py.detach(|| {
            let mut runner = Runner::new(Simulation::new(&scenario.0, options).map_err(refused)?, axes.0);
            runner.keep_all_events(all_events);
            let trails = frames_per_s.map(|rate| Trails::following(&mut runner, rate));
            Ok(Self { host: Mutex::new(Some(Host::new(runner, trails, keeps_events))), turnstile: Mutex::new(()) })
        })
    }

    fn step(&self, py: Python<'_>, mut seconds: f64) -> PyResult<()> {
        self.in_pieces(py, |host| host.step_piece(&mut seconds))
    }

    fn run(&self, py: Python<'_>, until_s: f64) -> PyResult<()> {
        self.in_pieces(py, |host| host.run_piece(until_s))
    }

    fn begin_step(&self, py: Python<'_>, seconds: f64) -> PyResult<()> {
        self.with(py, |host| host.begin_step(seconds).map_err(refused))
    }

    fn take_frame(&self, py: Python<'_>) -> PyResult<Frame> {
        self.with(py, |host| Ok(host.take_frame()))
    }

    fn poses(&self, py: Python<'_>) -> PyResult<Packed> {
        self.with(py, |host| host.refresh().map(|()| packed(host.runner.poses(), false)).map_err(refused))
    }

    fn events(&self, py: Python<'_>) -> PyResult<Vec<Event>> {
        let missing = || refusal("this simulation keeps no events", "read each frame's, or leave keeps_history true");
        self.with(py, |host| Ok(host.log.as_ref().ok_or_else(missing)?.iter().map(|own| own.1.clone()).collect()))
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.without_gil(py, |host| Ok(host.runner.snapshot()))
    }

    fn restore(&self, py: Python<'_>, snapshot: &[u8]) -> PyResult<()> {
        self.without_gil(py, |host| host.restore(snapshot).map_err(refused))
    }

    fn reload(&self, py: Python<'_>, scenario: &Scenario) -> PyResult<Vec<String>> {
        self.without_gil(py, |host| host.runner.reload(&scenario.0).map_err(refused))
    }

    fn record(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.without_gil(py, |host| host.runner.record(path).map_err(refused))
    }

    fn attach_console(
        &self,
        py: Python<'_>,
        port: u16,
        listen: IpAddr,
        recordings: Option<PathBuf>,
    ) -> PyResult<String> {
        self.without_gil(py, |host| attach_console(&mut host.runner, port, listen, recordings))
    }

    fn close(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| {
            let host = self.lock().ok().and_then(|mut own| own.take());
            host.map_or(Ok(()), |mut own| own.runner.finish_recording().map_err(refused))
        })
    }
}

#[cfg(feature = "console")]
fn attach_console(runner: &mut Runner, port: u16, listen: IpAddr, recordings: Option<PathBuf>) -> PyResult<String> {
    let settings = callboard_console::Settings::default().port(port).listen(listen);
    let settings = recordings.into_iter().fold(settings, |settings, path| settings.recordings(path));
    callboard_console::attach(runner, &settings).map_err(refused)
}

#[cfg(not(feature = "console"))]
fn attach_console(_: &mut Runner, _: u16, _: IpAddr, _: Option<PathBuf>) -> PyResult<String> {
    Err(refusal("this build of callboard has no console", "build it with its cargo feature \"console\""))
}
