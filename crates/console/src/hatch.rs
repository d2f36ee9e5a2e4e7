//! The way from the clients' thread to the run's. A client has one errand there at a time.

use std::path::PathBuf;
use std::sync::mpsc;

use axum::http::StatusCode;
use callboard::Scenario;
use protocol::editing::Effect;
use protocol::{Command, Reply, Seat};
use report::Failure;
use tokio::sync::oneshot;

use crate::desk::Desk;
use crate::{commands, seats};

pub const MOST_MESSAGE_BYTES: usize = 64 << 10;

type Task = Box<dyn FnOnce(Option<&mut Desk>) + Send>;

pub enum Errand {
    /// There is no desk until there is something to run.
    Task(Task),
    /// The scenario in this folder has been saved.
    Stage(Scenario, PathBuf, mpsc::Sender<Result<(Effect, Vec<String>), Failure>>),
    Close,
}

#[derive(Clone)]
pub struct Hatch(mpsc::Sender<Errand>);

/// Why a request has changed nothing.
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
    pub help: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), help: None }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: Some(help.to_owned()), ..self }
    }

    pub fn too_long() -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a message can have {} KB at most", MOST_MESSAGE_BYTES >> 10))
    }

    pub fn too_often() -> Self {
        Self::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("a token can send {} messages a second", seats::MESSAGES_PER_S),
        )
    }

    pub fn unreadable(cause: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, format!("the message cannot be read: {cause}"))
    }

    pub fn forbidden() -> Self {
        Self::new(StatusCode::FORBIDDEN, "this token does not allow that")
    }

    pub fn ending() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the program is ending")
    }

    pub fn reply(self) -> Reply {
        Reply::Error { message: self.message, help: self.help }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        let (message, help) = failure.in_brief();
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, message, help }
    }
}

impl Hatch {
    pub(crate) fn new() -> (Self, mpsc::Receiver<Errand>) {
        let (sender, receiver) = mpsc::channel();
        (Self(sender), receiver)
    }

    pub fn tell(&self, errand: impl FnOnce(&mut Desk) + Send + 'static) {
        drop(self.0.send(Errand::Task(Box::new(|desk| _ = desk.map(errand)))));
    }

    pub fn close(&self) {
        drop(self.0.send(Errand::Close));
    }

    /// It waits for what becomes of the run.
    pub fn stage(&self, scenario: Scenario, folder: PathBuf) -> Result<(Effect, Vec<String>), Failure> {
        let (sender, answer) = mpsc::channel();
        drop(self.0.send(Errand::Stage(scenario, folder, sender)));
        answer.recv().map_err(|_| Failure::because(Refusal::ending().message))?
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Desk) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, answer) = oneshot::channel();
        let task = move |desk: Option<&mut Desk>| {
            let desk = desk.ok_or_else(|| Refusal::new(StatusCode::CONFLICT, "nothing is running yet"));
            drop(sender.send(desk.and_then(|own| errand(own).map_err(Refusal::from))));
        };
        drop(self.0.send(Errand::Task(Box::new(task))));
        answer.await.map_err(|_| Refusal::ending())?
    }

    /// `client` is the id of the stream that it came by.
    pub async fn command(&self, seat: Seat, client: Option<u64>, command: Command) -> Result<Reply, Refusal> {
        if !seats::allows(seat, &command) {
            return Err(Refusal::forbidden());
        } else if command == (Command::ListRecordings {}) {
            let shelf = self.ask(|desk| Ok(desk.show.shelf.clone())).await?;
            let recordings = tokio::task::spawn_blocking(move || shelf.list()).await;
            return Ok(Reply::Recordings { recordings: recordings.map_err(|_| Refusal::ending())? });
        }
        let is_step = matches!(command, Command::Step { .. });
        let obey =
            move |desk: &mut Desk| Ok((commands::obey(desk, seat, client, command)?, is_step.then(|| desk.rest())));
        match self.ask(obey).await? {
            (reply, Some(rest)) => rest.await.map(|()| reply).map_err(|_| Refusal::ending()),
            (reply, None) => Ok(reply),
        }
    }
}
