//! The server's thread and its routes.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Extension, Json, Router};
use base::spelling::capitalised;
use include_dir::{Dir, include_dir};
use protocol::{Clock, Reply, Seat, VERSION};
use tokio::sync::Mutex;

use super::desk::Desk;
use super::edit::{self, Subject};
use super::guard::{self, Guard};
use super::hatch::{Hatch, MOST_MESSAGE_BYTES, Refusal};
use super::seats::Seats;
use super::{standing, stream};
use crate::failure::Failure;

const PAGE: &str = include_str!("../../console/index.html");
// Naming a file is what has this built again when the bundle changes.
const _: &[u8] = include_bytes!("../../console/console.js");
const _: &[u8] = include_bytes!("../../console/console.css");
static BUNDLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/console");
/// A message that is too long is answered, and one that is longer than this ends its stream.
const MOST_READ_BYTES: usize = 16 * MOST_MESSAGE_BYTES;

#[derive(Clone)]
struct Server {
    hatch: Hatch,
    seats: Seats,
    /// A debrief replays a whole run, so they are made one at a time.
    debriefing: Arc<Mutex<()>>,
}

/// Serves until the program is interrupted, and then closes the desk.
pub fn start(
    listener: std::net::TcpListener,
    hatch: Hatch,
    seats: Seats,
    hosts: Vec<String>,
    (subject, settings): (Subject, Vec<(String, String)>),
) -> Result<(), Failure> {
    let refuse = |cause| Failure::because(format!("cannot start the server: {cause}"));
    let editors = edit::routes(subject, settings, hatch.clone()).map_err(refuse)?;
    let api = Router::new()
        .route("/stream", get(open_stream))
        .route("/commands", post(command))
        .route("/clock", get(clock))
        .route("/desk", get(desk))
        .route("/debrief", get(debrief));
    let router = Router::new()
        .route("/", get(page))
        .route("/{file}", get(bundled))
        .nest("/api/edit", editors)
        .nest(&format!("/api/v{VERSION}"), api)
        .fallback(async || no_route())
        .layer(axum::middleware::from_fn_with_state(Arc::new(Guard { seats: seats.clone(), hosts }), guard::check))
        .with_state(Server { hatch: hatch.clone(), seats, debriefing: Arc::default() });
    let start = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let (listener, interruption) = {
            let _inside = runtime.enter();
            (tokio::net::TcpListener::from_std(listener)?.tap_io(|own| drop(own.set_nodelay(true))), interruption()?)
        };
        std::thread::Builder::new().name("server".to_owned()).spawn(move || {
            runtime.spawn(axum::serve(listener, router).into_future());
            runtime.block_on(interruption);
            hatch.close();
        })
    };
    start().map(drop).map_err(refuse)
}

/// The signals are caught from now, and not only once it is awaited.
#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(windows)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

/// For a browser to show as it is.
pub fn as_page(Refusal { status, message, help }: Refusal) -> Response {
    let sentences: String = [message].into_iter().chain(help).map(|own| capitalised(&own) + ".\n").collect();
    (status, sentences).into_response()
}

async fn page(State(server): State<Server>, Extension(seat): Extension<Seat>) -> Html<String> {
    let token = server.seats.token(seat).unwrap_or_default();
    let with_token =
        |page: String, file: &str| page.replace(&format!("/{file}\""), &format!("/{file}?token={token}\""));
    Html(["console.js", "console.css"].into_iter().fold(PAGE.to_owned(), with_token))
}

fn no_route() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such route")
}

async fn bundled(Path(file): Path<String>) -> Result<Response, Refusal> {
    let media_type = match file.rsplit('.').next() {
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "text/plain; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, media_type)], BUNDLE.get_file(&file).ok_or_else(no_route)?.contents()).into_response())
}

async fn open_stream(
    State(server): State<Server>,
    Extension(seat): Extension<Seat>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MOST_READ_BYTES).max_frame_size(MOST_READ_BYTES).read_buffer_size(4096);
    upgrade.on_upgrade(move |socket| stream::attend(socket, seat, server.hatch, server.seats))
}

async fn command(
    State(server): State<Server>,
    Extension(seat): Extension<Seat>,
    body: Body,
) -> Result<Json<Reply>, Refusal> {
    let bytes = to_bytes(body, MOST_READ_BYTES).await.ok().filter(|own| own.len() <= MOST_MESSAGE_BYTES);
    let command = serde_json::from_slice(&bytes.ok_or_else(Refusal::too_long)?).map_err(Refusal::unreadable)?;
    server.hatch.command(seat, None, command).await.map(Json)
}

async fn clock(State(server): State<Server>) -> Result<Json<Clock>, Refusal> {
    server.hatch.ask(|desk| Ok(standing::clock(desk))).await.map(Json)
}

fn only_trainer(seat: Seat) -> Result<(), Refusal> {
    if seat == Seat::Trainer { Ok(()) } else { Err(Refusal::forbidden()) }
}

async fn desk(State(server): State<Server>, Extension(seat): Extension<Seat>) -> Result<Json<protocol::Desk>, Refusal> {
    only_trainer(seat)?;
    server.hatch.ask(|desk| Ok(standing::desk(desk))).await.map(Json)
}

#[derive(serde::Deserialize)]
struct Debriefed {
    branch: Option<u32>,
    beside: Option<u32>,
}

async fn debrief(
    State(server): State<Server>,
    Extension(seat): Extension<Seat>,
    query: Result<Query<Debriefed>, QueryRejection>,
) -> Response {
    let page = async {
        only_trainer(seat)?;
        let (Query(Debriefed { branch, beside }), _turn) =
            (query.map_err(Refusal::unreadable)?, server.debriefing.lock().await);
        let paths = move |Desk { show, .. }: &mut Desk| {
            let ids = [branch.unwrap_or(show.shown as u32)].into_iter().chain(beside);
            let path = |id| {
                let index = show.index(id)?;
                show.branches[index].flush().map(|()| show.branches[index].path.clone())
            };
            ids.map(path).collect::<Result<Vec<_>, _>>()
        };
        let paths = server.hatch.ask(paths).await?;
        let page = tokio::task::spawn_blocking(move || crate::debrief::page_of(&paths).map_err(Refusal::from)).await;
        page.map_err(|cause| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()))?
    };
    page.await.map_or_else(as_page, |own| Html(own).into_response())
}
