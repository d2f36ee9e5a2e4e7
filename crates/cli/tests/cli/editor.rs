//! An editor, as far as the language server can tell.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    server: Child,
    output: Receiver<Value>,
    /// Those that have come, and that nobody has waited for.
    notices: Vec<Value>,
    count: u32,
}

pub fn uri(path: &Path) -> String {
    url::Url::from_file_path(path).expect("the path is absolute").into()
}

fn message(pipe: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        pipe.read_line(&mut head).ok().filter(|&own| own > 0)?;
    }
    let mut body = vec![0; head.trim().strip_prefix("Content-Length: ")?.parse().ok()?];
    pipe.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl Editor {
    /// Nothing has been said yet.
    pub fn launch() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
        let (mut pipe, (sender, output)) = (BufReader::new(server.stdout.take().expect("it is piped")), channel());
        std::thread::spawn(move || std::iter::from_fn(|| message(&mut pipe)).try_for_each(|own| sender.send(own)));
        Self { server, output, notices: Vec::new(), count: 0 }
    }

    /// Also gives what the server can do.
    pub fn start(capabilities: Value) -> (Self, Value) {
        let mut editor = Self::launch();
        let mut greeting = editor.ask("initialize", json!({"capabilities": capabilities}));
        editor.tell("initialized", json!({}));
        (editor, greeting["result"]["capabilities"].take())
    }

    fn send(&mut self, message: Value) {
        let (text, input) = (message.to_string(), self.server.stdin.as_mut().expect("it is piped"));
        input.write_all(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes()).expect("it listens");
    }

    fn receive(&mut self) -> Value {
        self.output.recv_timeout(PATIENCE).expect("the server says what is waited for")
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// The whole response.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}));
        loop {
            match self.receive() {
                own if own["id"] == self.count => return own,
                notice => self.notices.push(notice),
            }
        }
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({"uri": uri, "languageId": "callboard", "version": 0, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// Replaces some of a line, and waits for the diagnostics of that version.
    pub fn type_in(&mut self, uri: &str, line: usize, [from, to]: [usize; 2], text: &str) -> Vec<Value> {
        self.count += 1;
        let range = json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": to}});
        let (document, change) = (json!({"uri": uri, "version": self.count}), json!({"range": range, "text": text}));
        self.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
        self.diagnostics(uri, json!(self.count))
    }

    /// A file that is not open has no version.
    pub fn diagnostics(&mut self, uri: &str, version: Value) -> Vec<Value> {
        loop {
            let is_it = |own: &Value| own["params"]["uri"] == uri && own["params"]["version"] == version;
            if let Some(at) = self.notices.iter().position(is_it) {
                return self.notices.remove(at)["params"]["diagnostics"].as_array().cloned().expect("they are a list");
            }
            let notice = self.receive();
            self.notices.push(notice);
        }
    }

    /// Returns whether the server ended well.
    pub fn quit(mut self) -> bool {
        self.ask("shutdown", Value::Null);
        self.exit() == Some(0)
    }

    /// Returns the server's exit status.
    pub fn exit(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().ok()?.code()
    }
}
