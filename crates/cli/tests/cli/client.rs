//! A served run, and its clients over HTTP and WebSocket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use crate::Desk;

pub struct Served {
    child: Child,
    pub address: String,
    pub token: String,
}

impl Served {
    /// It records in the desk's folder `kept`.
    pub fn start(desk: &Desk, path: &str) -> Self {
        Self::with(desk, &[path])
    }

    pub fn with(desk: &Desk, arguments: &[&str]) -> Self {
        Self::by(desk.command(&[&["serve", "--no-open", "--threads", "1", "--recordings", "kept"], arguments].concat()))
    }

    pub fn by(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (address, token) = line.trim().split_once("http://").unwrap().1.split_once("/?token=").unwrap();
        Self { child, address: address.to_owned(), token: token.trim_end_matches("#edit").to_owned() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }

    /// It does not wait for the answer.
    #[cfg(unix)]
    pub fn send(&self, line: &str, body: &str) -> TcpStream {
        let (mut stream, host) = (self.connect(), &self.address);
        let head = format!("{line} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all((head + body).as_bytes()).unwrap();
        stream
    }

    /// The status and the body. `line` is such as "GET /", and each of the `headers` ends in CRLF.
    pub fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let head = format!("{line} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n", body.len());
        let (mut stream, mut answer) = (self.connect(), String::new());
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn post(&self, token: &str, body: &str) -> (u16, String) {
        self.request("POST /api/v1/commands", &format!("Authorization: Bearer {token}\r\n"), body)
    }

    /// The trainer's, which must be obeyed.
    #[track_caller]
    pub fn command(&self, command: Value) -> Value {
        let (status, reply) = self.post(&self.token, &command.to_string());
        assert_eq!(status, 200, "{command}: {reply}");
        serde_json::from_str(&reply).unwrap()
    }

    #[track_caller]
    pub fn step(&self, seconds: f64) {
        self.command(json!({"type": "step", "seconds": seconds}));
    }

    pub fn get(&self, route: &str) -> Value {
        serde_json::from_str(&self.request(&format!("GET /api/v1/{route}?token={}", self.token), "", "").1).unwrap()
    }

    pub fn stream(&self, token: &str) -> Stream {
        self.socket("stream", token).unwrap()
    }

    /// Fails with the status.
    pub fn socket(&self, route: &str, token: &str) -> Result<Stream, u16> {
        match tungstenite::client(format!("ws://{}/api/v1/{route}?token={token}", self.address), self.connect()) {
            Ok((socket, _)) => Ok(Stream(socket)),
            Err(HandshakeError::Failure(Error::Http(refusal))) => Err(refusal.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// As Ctrl-C does. Returns whether it ended well.
    #[cfg(unix)]
    pub fn interrupt(mut self) -> bool {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", self.child.id())]).status().unwrap().success());
        self.child.wait().unwrap().success()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

pub struct Stream(pub WebSocket<TcpStream>);

impl Stream {
    /// The next message of that type.
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                let message: Value = serde_json::from_str(&text).unwrap();
                if message["type"] == kind {
                    return message;
                }
            }
        }
    }

    pub fn frame(&mut self) -> Vec<u8> {
        loop {
            if let Message::Binary(bytes) = self.0.read().unwrap() {
                return bytes.to_vec();
            }
        }
    }

    pub fn say(&mut self, text: &str) -> Value {
        self.0.send(Message::text(text)).unwrap();
        self.next("reply")
    }
}

/// The one of that name in a `cast` or `things` message.
pub fn named<'a>(message: &'a Value, name: &str) -> Option<&'a Value> {
    message["changed"].as_array().unwrap().iter().find(|own| own["name"] == name)
}
