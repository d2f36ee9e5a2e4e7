//! Tests of the built `callboard` command.

#![allow(clippy::unwrap_used, reason = "a test may panic wherever it likes")]

mod analysis;
mod audited;
mod batches;
mod classify;
mod client;
mod commands;
mod directing;
mod drawings;
mod drills;
mod editing;
mod editor;
#[cfg(unix)]
mod faults;
mod formatting;
mod hosting;
mod kinds;
mod language_server;
#[cfg(unix)]
mod limits;
mod orders;
mod outputs;
mod paths;
mod planning;
mod serving;
mod sharing;
#[cfg(unix)]
mod strangers;

use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/hospital-fire");

/// An empty folder to run commands in.
struct Desk(TempDir);

struct Answer {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Answer {
    fn from(output: Output) -> Self {
        let (out, err) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        Self { status: output.status.code().unwrap_or_else(|| panic!("{}: {err}", output.status)), out, err }
    }
}

impl Answer {
    #[track_caller]
    fn is_refused(&self, causes: &[&str]) {
        assert!(self.status == 2 && causes.iter().all(|own| self.err.contains(own)), "{}: {}", self.status, self.err);
    }
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the plan and the cast that the manual gives.
    fn with_office() -> Self {
        let (desk, page) = (Self::new(), include_str!("../../../../docs/scenarios.md"));
        for (name, fence) in [("office.geojson", "```json\n"), ("people.csv", "```csv\n")] {
            desk.write(name, page.split(fence).nth(1).unwrap().split("```").next().unwrap());
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    /// In a shell that has first run a line such as `ulimit -f 8`.
    #[cfg(unix)]
    fn command_after(&self, line: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new("bash");
        command.args(["-c", &format!("{line}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_callboard")]);
        command.args(arguments).current_dir(self.0.path());
        command
    }

    fn call(&self, arguments: &[&str]) -> Answer {
        self.command(arguments).output().unwrap().into()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &[&str]) -> String {
        let answer = self.call(arguments);
        assert_eq!(answer.status, 0, "{arguments:?}\n{}{}", answer.out, answer.err);
        answer.out
    }

    /// With the manual's office as the scenario `drill`.
    fn with_drill() -> Self {
        let desk = Self::with_office();
        assert_eq!(desk.new_office().status, 0);
        desk
    }

    fn new_office(&self) -> Answer {
        self.call(&["new", "drill", "--plan", "office.geojson", "--cast", "people.csv"])
    }
}

fn shared(path: &str) -> String {
    format!("{}/{path}", std::env::var("CALLBOARD_SHARED").expect("CALLBOARD_SHARED names the folder of shared data"))
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
