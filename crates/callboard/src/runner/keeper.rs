//! Whoever has the run itself: the runner alone, or a console that can pause it, rewind it and branch it.

#[cfg(feature = "recording")]
use std::path::Path;

#[cfg(feature = "recording")]
use crate::Recorder;
use crate::{Error, Simulation};

/// For the console.
pub trait Keeper: Send {
    /// The moment that is shown.
    fn run(&self) -> &Simulation;
    /// Fails unless it [`is_live`](Self::is_live).
    fn live(&mut self) -> Result<&mut Simulation, Error>;
    /// False while the past is shown.
    fn is_live(&self) -> bool;
    /// How often time has jumped.
    fn jumps(&self) -> u32;
    /// Does what others have asked of it. Returns false once it has been asked to close.
    fn attend(&mut self) -> bool;
    /// How many simulated seconds are to pass in so many of the game's.
    fn pace(&mut self, seconds: f64) -> f64;
    /// Returns whether there was a step to take.
    fn step(&mut self) -> bool;
    /// Goes on with another run.
    fn replace(&mut self, run: Simulation) -> Result<(), Error>;

    /// Finishes any recording, and begins the one at `path`.
    #[cfg(feature = "recording")]
    fn record(&mut self, path: Option<&Path>) -> Result<(), Error> {
        path.map_or(Ok(()), |_| Err(Error::because("the console is recording this run already")))
    }
}

pub(super) struct Solo {
    run: Simulation,
    jumps: u32,
    /// The run goes on though its recording has failed.
    #[cfg(feature = "recording")]
    tape: Option<Result<Recorder, Error>>,
}

impl Solo {
    pub fn new(run: Simulation) -> Self {
        Self {
            run,
            jumps: 0,
            #[cfg(feature = "recording")]
            tape: None,
        }
    }
}

impl Keeper for Solo {
    fn run(&self) -> &Simulation {
        &self.run
    }

    fn live(&mut self) -> Result<&mut Simulation, Error> {
        Ok(&mut self.run)
    }

    fn is_live(&self) -> bool {
        true
    }

    fn jumps(&self) -> u32 {
        self.jumps
    }

    fn attend(&mut self) -> bool {
        true
    }

    fn pace(&mut self, seconds: f64) -> f64 {
        seconds
    }

    fn step(&mut self) -> bool {
        self.run.step();
        #[cfg(feature = "recording")]
        if let Some(Ok(recorder)) = &mut self.tape
            && let Err(error) = recorder.note(&self.run)
        {
            self.tape = Some(Err(error));
        }
        true
    }

    fn replace(&mut self, run: Simulation) -> Result<(), Error> {
        #[cfg(feature = "recording")]
        self.record(None)?;
        (self.run, self.jumps) = (run, self.jumps + 1);
        Ok(())
    }

    #[cfg(feature = "recording")]
    fn record(&mut self, path: Option<&Path>) -> Result<(), Error> {
        self.tape.take().map(|own| own?.finish(&self.run)).transpose()?;
        self.tape = path.map(|own| Recorder::create(own, &self.run)).transpose()?.map(Ok);
        Ok(())
    }
}

#[cfg(feature = "recording")]
impl Drop for Solo {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            drop(self.record(None));
        }
    }
}
