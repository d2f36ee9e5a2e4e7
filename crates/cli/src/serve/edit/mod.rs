//! The editors' routes. Their work has a thread of its own, so it holds up neither the run nor the other clients.

mod folder;
mod studio;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use axum::body::{Body, to_bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Json, Router};
use callboard_console::internal::{Hatch, Refusal};
use protocol::Seat;
use report::Failure;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;

use self::studio::Studio;
pub use self::studio::Subject;

const MOST_BYTES: usize = 64 << 20;

type Task = Box<dyn FnOnce(&mut Studio) + Send>;

#[derive(Clone)]
struct Door(mpsc::Sender<Task>);

impl Door {
    async fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Studio) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, answer) = oneshot::channel();
        drop(self.0.send(Box::new(move |studio| drop(sender.send(task(studio).map_err(Refusal::from))))));
        answer.await.map_err(|_| {
            Refusal::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "that could not be worked out, which is a fault in Callboard",
            )
        })?
    }
}

fn posted<A: DeserializeOwned + Send + 'static, T: Serialize + Send + 'static>(
    task: fn(&mut Studio, A) -> Result<T, Failure>,
) -> MethodRouter<Door> {
    post(async move |State(door): State<Door>, body: Body| {
        let too_long = |_| {
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a message can have {} MB at most", MOST_BYTES >> 20))
        };
        let asked = serde_json::from_slice(&to_bytes(body, MOST_BYTES).await.map_err(too_long)?)
            .map_err(Refusal::unreadable)?;
        door.ask(move |studio| task(studio, asked)).await.map(Json)
    })
}

#[derive(serde::Deserialize)]
struct Named {
    file: String,
}

async fn picture(State(door): State<Door>, query: Result<Query<Named>, QueryRejection>) -> Result<Response, Refusal> {
    let Query(Named { file }) = query.map_err(Refusal::unreadable)?;
    let (media_type, bytes) = door.ask(move |studio| studio.picture(&file)).await?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes).into_response())
}

async fn only_trainer(Extension(seat): Extension<Seat>, request: Request, next: Next) -> Response {
    if seat == Seat::Trainer { next.run(request).await } else { Refusal::forbidden().into_response() }
}

pub fn routes<S>(subject: Subject, settings: Vec<(String, String)>, hatch: Hatch) -> std::io::Result<Router<S>> {
    let (door, tasks) = mpsc::channel::<Task>();
    std::thread::Builder::new().name("editors".to_owned()).stack_size(crate::STACK_BYTES).spawn(move || {
        let mut studio = Studio::new(subject, settings, hatch);
        for task in tasks {
            // Whatever goes wrong with one question, the trainer must still be able to save.
            if catch_unwind(AssertUnwindSafe(|| task(&mut studio))).is_err() {
                studio.forget();
            }
        }
    })?;
    let routes = Router::new()
        .route("/state", get(async |State(door): State<Door>| door.ask(|studio| studio.state()).await.map(Json)))
        .route("/begin", posted(Studio::begin))
        .route("/save", posted(Studio::save))
        .route("/ask", posted(Studio::answer))
        .route("/import", posted(|_, asked| studio::import(asked)))
        .route("/table", posted(|_, asked| studio::table(asked)))
        .route("/picture", get(picture));
    Ok(routes.layer(axum::middleware::from_fn(only_trainer)).with_state(Door(door)))
}
