//! The loop that has the run: it does the clients' errands, takes the steps that are due, and posts what has changed.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use callboard::{Input, Scenario};
use protocol::editing::Effect;
use protocol::{Seat, Viewpoint};
use report::Failure;
use tokio::sync::{oneshot, watch};

use crate::bulletin::{Bulletin, Press};
use crate::hatch::Errand;
use crate::seats::Seats;
use crate::show::Show;
use crate::transport::{Motion, Transport};

const MOST_STREAMS_A_SEAT: usize = 32;
/// Of steps, between looks at the errands.
const LONGEST_SPELL: Duration = Duration::from_millis(15);

/// One stream.
pub struct Client {
    pub seat: Seat,
    pub viewpoint: Viewpoint,
    pub inspected: Option<u32>,
    /// It holds the latest alone, so a slow client misses some and delays nothing.
    pub post: watch::Sender<Bulletin>,
}

pub struct Desk {
    pub show: Show,
    pub(crate) transport: Transport,
    pub seats: Seats,
    pub(crate) clients: BTreeMap<u64, Client>,
    /// Why the run has stopped by itself.
    pub fault: Option<String>,
    press: Press,
    joined: u64,
    resting: Vec<oneshot::Sender<()>>,
}

impl Desk {
    pub fn new(show: Show, seats: Seats) -> Result<Self, Failure> {
        seats.issue(Seat::Audience)?;
        let (transport, (clients, fault, press, joined, resting)) =
            (Transport { motion: Motion::Paused, speed: 1.0 }, Default::default());
        Ok(Self { show, transport, seats, clients, fault, press, joined, resting })
    }

    /// Until it is closing.
    pub fn work(&mut self, errands: &Receiver<Errand>) {
        loop {
            self.advance();
            self.post();
            let next = self.transport.due(Instant::now()).into_iter().chain(self.press.due()).min();
            match errands.recv_timeout(next.map_or(Duration::MAX, |own| own.saturating_duration_since(Instant::now())))
            {
                Ok(errand) => {
                    if !self.run_errand(errand) {
                        return;
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Returns false if it is to close.
    pub fn run_errand(&mut self, errand: Errand) -> bool {
        match errand {
            Errand::Task(task) => task(Some(self)),
            Errand::Stage(scenario, _, answer) => drop(answer.send(self.adopt(&scenario))),
            Errand::Close => return false,
        }
        true
    }

    /// Tells the clients what is due to them.
    pub fn post(&mut self) {
        if !matches!(self.transport.motion, Motion::Stepping { .. }) {
            self.resting.drain(..).for_each(|own| _ = own.send(()));
        }
        if self.press.due().is_some_and(|due| due <= Instant::now()) {
            let mut press = std::mem::take(&mut self.press);
            press.post(self);
            self.press = press;
        }
    }

    /// The run goes on under an edited scenario if it can, and otherwise another begins.
    fn adopt(&mut self, scenario: &Scenario) -> Result<(Effect, Vec<String>), Failure> {
        let run = self.show.run();
        if scenario.hash() == run.scenario().hash() {
            return Ok((Effect::Unchanged, Vec::new()));
        }
        let is_under_way = self.show.is_live() && run.outcome().is_none() && !self.show.is_untouched();
        self.touch();
        let mut notes = Vec::new();
        if is_under_way {
            match self.show.live()?.reload(scenario) {
                Ok(mut notes) => {
                    notes.retain(|own| !own.starts_with("The scenario is reloaded"));
                    return self.send(None).map(|()| (Effect::Reloaded, notes));
                }
                Err(error) => {
                    let message = Failure::from(error).in_brief().0;
                    let cause = message.strip_prefix("the scenario cannot be reloaded: ").unwrap_or(&message);
                    notes.push(format!("The last run could not go on: {cause}."));
                }
            }
        }
        self.jump(|show| show.begin_anew(scenario)).map(|()| (Effect::Begun, notes))
    }

    fn advance(&mut self) {
        let (start, mut now) = (Instant::now(), Instant::now());
        while self.transport.due(now).is_some_and(|due| due <= now) && now < start + LONGEST_SPELL {
            self.step();
            now = Instant::now();
        }
    }

    pub fn step(&mut self) {
        let stepped = self.show.step();
        self.transport.count_step(self.show.run().step_s(), Instant::now());
        if !matches!(stepped, Ok(true)) {
            self.transport.motion = Motion::Paused;
        }
        self.fault = stepped.err().map(|own| own.in_brief().0);
        self.press.note_change(self.transport.motion == Motion::Paused);
    }

    pub fn play(&mut self) {
        self.transport.motion = Motion::Playing { due: Instant::now() };
    }

    /// Something that the clients are shown may have changed.
    pub fn touch(&mut self) {
        self.press.note_change(true);
    }

    /// Tells when the steps that have been asked for are over.
    pub fn rest(&mut self) -> oneshot::Receiver<()> {
        let (sender, receiver) = oneshot::channel();
        self.resting.push(sender);
        receiver
    }

    pub fn jump(&mut self, jump: impl FnOnce(&mut Show) -> Result<(), Failure>) -> Result<(), Failure> {
        jump(&mut self.show).map(|()| self.transport.motion = Motion::Paused)
    }

    /// It waits for the next step, since a player may not move time on.
    pub fn hold(&mut self, input: Input) -> Result<(), Failure> {
        Ok(self.show.live()?.send(input)?)
    }

    /// It takes effect at once, so that it shows in a paused run, and the next command can rest on it.
    /// A game must see every step, so there the step is left to its next frame.
    pub fn send(&mut self, input: impl Into<Option<Input>>) -> Result<(), Failure> {
        let run = self.show.live()?;
        input.into().map(|own| run.send(own)).transpose()?;
        if self.show.is_hosted() {
            if self.transport.motion == Motion::Paused {
                self.transport.motion = Motion::Stepping { left: 1 };
            }
            return Ok(());
        } else if !self.show.step()? {
            self.transport.motion = Motion::Paused;
        }
        self.transport.count_step(self.show.run().step_s(), Instant::now());
        Ok(())
    }

    pub fn join(&mut self, seat: Seat) -> Result<(u64, watch::Receiver<Bulletin>), Failure> {
        if self.seats.token(seat).is_none() {
            return Err(Failure::because("this token is no longer valid"));
        } else if self.clients.values().filter(|own| own.seat == seat).count() >= MOST_STREAMS_A_SEAT {
            return Err(Failure::because(format!("a token can have {MOST_STREAMS_A_SEAT} streams at once")));
        }
        let viewpoint = match seat {
            Seat::Trainer => Viewpoint::Truth,
            Seat::Audience => Viewpoint::Projector,
            Seat::Player { actor } => Viewpoint::Actor { actor },
        };
        let (post, bulletins) = watch::channel(Bulletin::default());
        self.joined += 1;
        self.clients.insert(self.joined, Client { seat, viewpoint, inspected: None, post });
        self.touch();
        Ok((self.joined, bulletins))
    }

    pub fn leave(&mut self, client: u64) {
        self.clients.remove(&client);
        self.touch();
    }

    pub fn client(&mut self, id: Option<u64>) -> Result<&mut Client, Failure> {
        id.and_then(|id| self.clients.get_mut(&id)).ok_or_else(|| Failure::because("that is a command to a stream"))
    }

    /// Voids a player's token, which ends its streams.
    pub fn unseat(&mut self, actor: u32) {
        self.seats.void(Seat::Player { actor });
        self.clients.retain(|_, own| own.seat != Seat::Player { actor });
        self.show.set_player(actor, None);
    }
}
