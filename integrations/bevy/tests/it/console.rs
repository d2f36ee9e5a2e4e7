//! The trainer directs the game.

use std::io::{Read, Write};
use std::net::TcpStream;

use callboard_bevy::console::{Settings, attach};
use callboard_bevy::prelude::*;

use crate::game::{Game, distance};

/// The game goes on meanwhile, since that is when commands are answered.
fn command(game: &mut Game, link: &str, body: &str) {
    let (address, token) = link.trim_start_matches("http://").split_once("/?token=").unwrap();
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!("POST /api/v1/commands HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}");
    write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    let reader = std::thread::spawn(move || {
        let mut reply = String::new();
        stream.read_to_string(&mut reply).map(|_| reply)
    });
    game.until(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        reader.is_finished()
    });
    let reply = reader.join().unwrap().unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}

#[test]
fn the_trainer_chooses_rewinds_and_takes_over() {
    let mut game = Game::shop();
    let settings = Settings::default().port(0).recordings(env!("CARGO_TARGET_TMPDIR"));
    let link = attach(game.callboard().runner(), &settings).unwrap();
    let (ben, start) = (game.entity("Ben"), game.at("Ben"));
    game.play(2.0);
    command(&mut game, &link, r#"{"type": "choose", "label": "Close the shop"}"#);
    game.until(|game| game.holds("Ben is safe"));

    game.kept::<Reset>().clear();
    command(&mut game, &link, r#"{"type": "seek", "time_s": 1}"#);
    game.until(|game| !game.callboard().is_live());
    assert!(!game.kept::<Reset>().is_empty() && game.entity("Ben") == ben && distance(game.at("Ben"), start) < 0.1);

    command(&mut game, &link, r#"{"type": "take_over"}"#);
    game.until(|game| game.callboard().is_live());
    assert!(!game.holds("Ben is safe"));
}
