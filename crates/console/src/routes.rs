//! The server's routes.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use base::spelling::capitalised;
use include_dir::{Dir, include_dir};
use protocol::{Clock, Reply, Seat, VERSION};
use tokio::sync::Mutex;

use crate::desk::Desk;
use crate::guard::{self, Guard};
use crate::hatch::{Hatch, MOST_MESSAGE_BYTES, Refusal};
use crate::seats::Seats;
use crate::{standing, stream};

const PAGE: &str = include_str!("../bundle/index.html");
// Naming a file is what has this built again when the bundle changes.
const _: &[u8] = include_bytes!("../bundle/console.js");
const _: &[u8] = include_bytes!("../bundle/console.css");
static BUNDLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/bundle");
/// A message that is too long is answered, and one that is longer than this ends its stream.
const MOST_READ_BYTES: usize = 16 * MOST_MESSAGE_BYTES;

#[derive(Clone)]
struct Shared {
    hatch: Hatch,
    seats: Seats,
    /// A debrief replays a whole run, so they are made one at a time.
    debriefing: Arc<Mutex<()>>,
}

/// With the paths of `others`, and all behind the guard.
pub fn router(hatch: Hatch, seats: Seats, hosts: Vec<String>, others: Router) -> Router {
    let api = Router::new()
        .route("/stream", get(open_stream))
        .route("/commands", post(command))
        .route("/clock", get(clock))
        .route("/desk", get(desk))
        .route("/debrief", get(debrief));
    Router::new()
        .route("/", get(page))
        .route("/{file}", get(bundled))
        .nest(&format!("/api/v{VERSION}"), api)
        .with_state(Shared { hatch, seats: seats.clone(), debriefing: Arc::default() })
        .merge(others)
        .fallback(async || no_route())
        .layer(axum::middleware::from_fn_with_state(Arc::new(Guard { seats, hosts }), guard::check))
}

/// For a browser to show as it is.
pub fn as_page(Refusal { status, message, help }: Refusal) -> Response {
    let sentences: String = [message].into_iter().chain(help).map(|own| capitalised(&own) + ".\n").collect();
    (status, sentences).into_response()
}

async fn page(State(server): State<Shared>, Extension(seat): Extension<Seat>) -> Html<String> {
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
    State(server): State<Shared>,
    Extension(seat): Extension<Seat>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MOST_READ_BYTES).max_frame_size(MOST_READ_BYTES).read_buffer_size(4096);
    upgrade.on_upgrade(move |socket| stream::attend(socket, seat, server.hatch, server.seats))
}

async fn command(
    State(server): State<Shared>,
    Extension(seat): Extension<Seat>,
    body: Body,
) -> Result<Json<Reply>, Refusal> {
    let bytes = to_bytes(body, MOST_READ_BYTES).await.ok().filter(|own| own.len() <= MOST_MESSAGE_BYTES);
    let command = serde_json::from_slice(&bytes.ok_or_else(Refusal::too_long)?).map_err(Refusal::unreadable)?;
    server.hatch.command(seat, None, command).await.map(Json)
}

async fn clock(State(server): State<Shared>) -> Result<Json<Clock>, Refusal> {
    server.hatch.ask(|desk| Ok(standing::clock(desk))).await.map(Json)
}

fn only_trainer(seat: Seat) -> Result<(), Refusal> {
    if seat == Seat::Trainer { Ok(()) } else { Err(Refusal::forbidden()) }
}

async fn desk(State(server): State<Shared>, Extension(seat): Extension<Seat>) -> Result<Json<protocol::Desk>, Refusal> {
    only_trainer(seat)?;
    server.hatch.ask(|desk| Ok(standing::desk(desk))).await.map(Json)
}

#[derive(serde::Deserialize)]
struct Debriefed {
    branch: Option<u32>,
    beside: Option<u32>,
}

async fn debrief(
    State(server): State<Shared>,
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
        let page = tokio::task::spawn_blocking(move || report::debrief::page_of(&paths).map_err(Refusal::from)).await;
        page.map_err(|cause| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()))?
    };
    page.await.map_or_else(as_page, |own| Html(own).into_response())
}
