//! One client's WebSocket: its requests are answered in turn, and it is sent how the latest bulletin differs from its last.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{self, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use protocol::{Message, Reply, Request, Seat, VERSION};
use tokio::sync::{mpsc, watch};
use tokio::time::{interval, timeout};

use crate::bulletin::Bulletin;
use crate::hatch::{Hatch, MOST_MESSAGE_BYTES, Refusal};
use crate::seats::Seats;

/// A client that has taken nothing for so long is dropped.
const PATIENCE: Duration = Duration::from_secs(60);
const PING_EVERY: Duration = Duration::from_secs(20);

pub async fn attend(mut socket: WebSocket, seat: Seat, hatch: Hatch, seats: Seats) {
    let (client, bulletins) = match hatch.ask(move |desk| desk.join(seat)).await {
        Ok(joined) => joined,
        Err(refusal) => return drop(socket.send(text(&Message::Reply { id: None, reply: refusal.reply() })).await),
    };
    let ((out, requests), (replies, replied)) = (socket.split(), mpsc::channel(8));
    tokio::select! {
        _ = write(out, seat, bulletins, replied) => {}
        _ = read(requests, seat, client, &hatch, &seats, replies) => {}
    }
    hatch.tell(move |desk| desk.leave(client));
}

async fn read(
    mut requests: SplitStream<WebSocket>,
    seat: Seat,
    client: u64,
    hatch: &Hatch,
    seats: &Seats,
    replies: mpsc::Sender<Message>,
) -> Option<()> {
    loop {
        let bytes = match requests.next().await?.ok()? {
            ws::Message::Close(_) => return None,
            ws::Message::Ping(_) | ws::Message::Pong(_) => continue,
            message => message.into_data(),
        };
        let reply = match serde_json::from_slice::<Request>(&bytes) {
            _ if !seats.spend(seat) => Err(Refusal::too_often()),
            _ if bytes.len() > MOST_MESSAGE_BYTES => Err(Refusal::too_long()),
            Err(cause) => Err(Refusal::unreadable(cause)),
            Ok(request) => hatch.command(seat, Some(client), request.command).await,
        };
        let reply: Reply = reply.unwrap_or_else(Refusal::reply);
        replies.send(Message::Reply { id: id_in(&bytes), reply }).await.ok()?;
    }
}

/// It is found even if the command cannot be read.
fn id_in(request: &[u8]) -> Option<u32> {
    #[derive(serde::Deserialize)]
    struct Numbered {
        id: u32,
    }
    serde_json::from_slice::<Numbered>(request).ok().map(|own| own.id)
}

async fn write(
    mut out: SplitSink<WebSocket, ws::Message>,
    seat: Seat,
    mut bulletins: watch::Receiver<Bulletin>,
    mut replies: mpsc::Receiver<Message>,
) -> Option<()> {
    let (mut last, mut pings) = (Bulletin::default(), interval(PING_EVERY));
    let mut messages = vec![text(&Message::Hello { version: VERSION, release: callboard::RELEASE.to_owned(), seat })];
    loop {
        timeout(PATIENCE, out.send_all(&mut futures_util::stream::iter(messages).map(Ok))).await.ok()?.ok()?;
        messages = tokio::select! {
            reply = replies.recv() => vec![text(&reply?)],
            _ = pings.tick() => vec![ws::Message::Ping(Bytes::new())],
            changed = bulletins.changed() => {
                changed.ok()?;
                let before = std::mem::replace(&mut last, bulletins.borrow_and_update().clone());
                let frame = (before.view.frame != last.view.frame).then(|| ws::Message::Binary(last.view.frame.clone()));
                changes(&before, &last).iter().map(text).chain(frame).collect()
            }
        };
    }
}

fn text(message: &Message) -> ws::Message {
    ws::Message::text(serde_json::to_string(message).unwrap_or_default())
}

fn differs<T: PartialEq>(old: &Arc<T>, new: &Arc<T>) -> bool {
    !Arc::ptr_eq(old, new) && old != new
}

/// The new one, if it is other than the old.
fn fresh<T: PartialEq>(old: &Option<Arc<T>>, new: &Option<Arc<T>>) -> Option<Option<Arc<T>>> {
    let is_fresh =
        old.as_ref().zip(new.as_ref()).map_or(old.is_some() != new.is_some(), |(old, new)| differs(old, new));
    is_fresh.then(|| new.clone())
}

/// Those that are new or have changed, and the ids of those that are gone. Both lists are in order of id.
fn revised<T: Clone>(
    old: &Arc<Vec<T>>,
    new: &Arc<Vec<T>>,
    id: fn(&T) -> u32,
    is_same: fn(&T, &T) -> bool,
) -> Option<(Vec<T>, Vec<u32>)> {
    if Arc::ptr_eq(old, new) {
        return None;
    }
    let (mut old, mut changed, mut gone) = (old.iter().peekable(), Vec::new(), Vec::new());
    for own in new.iter() {
        if old.next_if(|other| is_same(other, own)).is_none() {
            gone.extend(std::iter::from_fn(|| old.next_if(|other| id(other) < id(own))).map(id));
            let before = old.next_if(|other| id(other) == id(own));
            changed.extend(before.is_none_or(|other| !is_same(other, own)).then(|| own.clone()));
        }
    }
    gone.extend(old.map(id));
    (!changed.is_empty() || !gone.is_empty()).then_some((changed, gone))
}

fn changes(old: &Bulletin, new: &Bulletin) -> Vec<Message> {
    let story = || {
        let keep = old.story.iter().zip(new.story.iter()).take_while(|(old, new)| !differs(old, new)).count();
        let lines = new.story[keep..].iter().map(|own| (**own).clone()).collect();
        (keep < old.story.len().max(new.story.len())).then_some(Message::Story { keep: keep as u32, lines })
    };
    let (before, now) = (&old.view, &new.view);
    let all = [
        fresh(&old.playbook, &new.playbook).flatten().map(|playbook| Message::Playbook { playbook }),
        fresh(&before.plan, &now.plan).flatten().map(|plan| Message::Plan { plan }),
        revised(&before.cast, &now.cast, |own| own.id, |old, new| !differs(old, new)).map(|(changed, gone)| {
            Message::Cast { changed: changed.into_iter().map(Arc::unwrap_or_clone).collect(), gone }
        }),
        revised(&before.things, &now.things, |own| own.id, PartialEq::eq)
            .map(|(changed, gone)| Message::Things { changed, gone }),
        (old.clock.is_none() || differs(&before.speech, &now.speech))
            .then(|| Message::Speech { lines: now.speech.to_vec() }),
        fresh(&old.desk, &new.desk).flatten().map(|desk| Message::Desk { desk }),
        (!Arc::ptr_eq(&old.story, &new.story)).then(story).flatten(),
        fresh(&old.dossier, &new.dossier).map(|dossier| Message::Dossier { dossier }),
        fresh(&old.outlook, &new.outlook).map(|outlook| Message::Outlook { outlook }),
        fresh(&old.part, &new.part).flatten().map(|part| Message::Part { part }),
        new.clock.clone().filter(|_| old.clock != new.clock).map(|clock| Message::Clock { clock }),
    ];
    all.into_iter().flatten().collect()
}
