//! The desk of a run whose steps are a game's to take. Errands are done at the start of each of its frames.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use axum::routing::get;
use axum::{Json, Router};
use callboard::{Error, Keeper, Runner, Simulation};
use report::Failure;

use crate::desk::Desk;
use crate::hatch::Errand;
use crate::seats::Seats;
use crate::server::{Doorway, Server};
use crate::shelf::Shelf;
use crate::show::Show;
use crate::transport::Motion;

/// The most that the trainer can add to one frame, so that the game goes on being drawn.
const LONGEST_FRAME_S: f64 = 2.0;

/// Where a console listens, and where it records.
#[derive(Clone, Debug)]
pub struct Settings {
    address: SocketAddr,
    recordings: PathBuf,
}

impl Default for Settings {
    /// Any free port, for this machine alone, and `callboard-recordings` in the system's temporary folder.
    fn default() -> Self {
        Self { address: (Ipv4Addr::LOCALHOST, 0).into(), recordings: std::env::temp_dir().join("callboard-recordings") }
    }
}

impl Settings {
    /// With 0, any that is free.
    pub fn port(self, port: u16) -> Self {
        Self { address: (self.address.ip(), port).into(), ..self }
    }

    /// This machine's address on a network, so that a trainer at another can join. Nothing is encrypted.
    pub fn listen(self, address: IpAddr) -> Self {
        Self { address: (address, self.address.port()).into(), ..self }
    }

    /// The folder in which the run and its branches are recorded, which is what they are rewound by.
    pub fn recordings(self, folder: impl Into<PathBuf>) -> Self {
        Self { recordings: folder.into(), ..self }
    }
}

/// Serves the console until `runner` is dropped, and returns the trainer's link. She is answered while the game advances,
/// if only by no time. The runner's own recording ends, since the console makes one.
pub fn attach(runner: &mut Runner, settings: &Settings) -> Result<String, Error> {
    let doorway = Doorway::open(settings.address, Vec::new())?;
    let (link, seats) = (doorway.link()?, doorway.seats.clone());
    let (server, errands) = doorway.serve(no_editors(), false)?;
    runner.entrust(|run| Attached::keeper(run, Shelf::new(settings.recordings.clone()), seats, (server, errands)))?;
    Ok(link)
}

/// What tells the page that there is nothing to edit.
pub fn no_editors() -> Router {
    Router::new().route("/api/edit/state", get(async || Json(protocol::editing::State::Recording)))
}

pub struct Attached {
    /// It ends before the recordings do, so that nobody is left waiting on them.
    _server: Server,
    errands: Receiver<Errand>,
    desk: Desk,
    is_closing: bool,
}

impl Attached {
    pub fn keeper(
        run: Simulation,
        shelf: Shelf,
        seats: Seats,
        (server, errands): (Server, Receiver<Errand>),
    ) -> Result<Box<dyn Keeper>, Error> {
        let mut desk = Desk::new(Show::hosted(run, shelf)?, seats)?;
        desk.play();
        Ok(Box::new(Self { _server: server, errands, desk, is_closing: false }))
    }
}

impl Keeper for Attached {
    fn run(&self) -> &Simulation {
        self.desk.show.run()
    }

    fn live(&mut self) -> Result<&mut Simulation, Error> {
        Ok(self.desk.show.live()?)
    }

    fn is_live(&self) -> bool {
        self.desk.show.is_live()
    }

    fn jumps(&self) -> u32 {
        self.desk.show.jumps
    }

    fn attend(&mut self) -> bool {
        // Clients that are never done asking must not keep the game from its frame.
        const MOST_ERRANDS: usize = 32;
        for errand in self.errands.try_iter().take(MOST_ERRANDS) {
            self.is_closing |= !self.desk.run_errand(errand);
        }
        self.desk.post();
        !self.is_closing
    }

    fn pace(&mut self, seconds: f64) -> f64 {
        let longest_s = seconds.max(LONGEST_FRAME_S);
        match self.desk.transport.motion {
            Motion::Playing { .. } => (seconds * self.desk.transport.speed).min(longest_s),
            Motion::Stepping { left } if seconds > 0.0 => {
                (f64::from(left.max(1)) * self.run().step_s()).min(LONGEST_FRAME_S)
            }
            _ => 0.0,
        }
    }

    fn step(&mut self) -> bool {
        let before_s = self.run().time_s();
        if self.desk.transport.motion != Motion::Paused {
            self.desk.step();
        }
        self.run().time_s() != before_s
    }

    fn replace(&mut self, run: Simulation) -> Result<(), Error> {
        self.desk.touch();
        Ok(self.desk.show.go_on_with(run)?)
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.desk.show.finish().err().iter().for_each(|own: &Failure| report::remark(own));
        }
    }
}
