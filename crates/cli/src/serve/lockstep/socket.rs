//! The host's WebSocket. It has no limit on its rate, since each call is answered before the next is read.

use std::sync::{Arc, mpsc};

use axum::extract::ws::{self, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Router};
use callboard_console::internal::Refusal;
use protocol::hosting::{Answer, Call};
use protocol::{Seat, VERSION};
use tokio::sync::{Mutex, oneshot};

/// Enough for a level, or for a saved run.
const MOST_BYTES: usize = 256 << 20;

pub enum Message {
    Joined,
    Call(Call, oneshot::Sender<Answer>),
}

/// Whoever has the lock is the host.
type Line = Arc<Mutex<mpsc::Sender<Message>>>;

pub fn routes(sender: mpsc::Sender<Message>) -> Router {
    Router::new().route(&format!("/api/v{VERSION}/host"), get(open)).with_state(Arc::new(Mutex::new(sender)))
}

async fn open(
    State(line): State<Line>,
    Extension(seat): Extension<Seat>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    /// A host that comes straight back may be here before its last connection has been seen to close.
    const GRACE: std::time::Duration = std::time::Duration::from_secs(1);
    if seat != Seat::Trainer {
        return Err(Refusal::forbidden());
    }
    let line = tokio::time::timeout(GRACE, line.lock_owned()).await;
    let line = line.map_err(|_| Refusal::new(StatusCode::CONFLICT, "this run has a host already"))?;
    let upgrade = upgrade.max_message_size(MOST_BYTES).max_frame_size(MOST_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| _ = attend(socket, &line).await))
}

async fn attend(mut socket: WebSocket, line: &mpsc::Sender<Message>) -> Option<()> {
    line.send(Message::Joined).ok()?;
    loop {
        let bytes = match socket.recv().await?.ok()? {
            // Reading on is what sends the answer to a close.
            ws::Message::Close(_) | ws::Message::Ping(_) | ws::Message::Pong(_) => continue,
            message => message.into_data(),
        };
        let answer = match serde_json::from_slice(&bytes) {
            Err(cause) => {
                let is_of_value = cause.to_string().contains("enum Value");
                let help = is_of_value.then(|| r#"write a value like {"type": "flag", "value": true}"#.to_owned());
                Answer::Error { message: Refusal::unreadable(cause).message, help }
            }
            Ok(call) => {
                let (sender, answer) = oneshot::channel();
                line.send(Message::Call(call, sender)).ok()?;
                answer.await.ok()?
            }
        };
        socket.send(ws::Message::text(serde_json::to_string(&answer).ok()?)).await.ok()?;
    }
}
