//! `callboard serve`. The run has the main thread, and the clients another, so none of them can hold it up.

mod edit;
mod lockstep;

use std::io::{Write, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::Receiver;

use base::Diagnostic;
use callboard::{Options, Scenario, Simulation};
use callboard_console::internal::{Branch, Desk, Doorway, Errand, Seats, Shelf, Show};
use protocol::editing::Effect;
use report::Failure;

use self::edit::Subject;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario's folder, or a recording to review [default: a page that offers examples and templates]
    #[arg(value_name = "DIR|RECORDING")]
    path: Option<PathBuf>,
    /// Change a setting of scenario.toml; may be given several times
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = crate::source::setting, requires = "path")]
    settings: Vec<(String, String)>,
    /// Open the editors, even if the scenario has errors
    #[arg(long, requires = "path")]
    edit: bool,
    /// Leave the steps to another program, which hosts the run over a WebSocket
    #[arg(long, requires = "path", conflicts_with = "edit")]
    lockstep: bool,
    /// [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Where every run is recorded [default: DIR/recordings, or beside the recording]
    #[arg(long, value_name = "FOLDER")]
    recordings: Option<PathBuf>,
    /// This machine's address on a network, so that others on it can join
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// A name by which others reach this machine; may be given several times
    #[arg(long = "allow-host", value_name = "NAME")]
    hosts: Vec<String>,
    /// The same seed gives the same run [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// It changes the speed and nothing else [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

pub fn serve(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let address = SocketAddr::new(arguments.listen, arguments.port.unwrap_or(0));
    let doorway = Doorway::open(address, arguments.hosts.clone())?;
    if let Some(folder) = arguments.path.as_ref().filter(|_| arguments.lockstep) {
        return lockstep::serve(arguments, folder, doorway).map(|()| ExitCode::SUCCESS);
    }
    let (link, seats) = (doorway.link()? + if arguments.edit { "#edit" } else { "" }, doorway.seats.clone());
    let (subject, show) = arguments.open()?;
    let desk = show.map(|own| Desk::new(own, seats.clone())).transpose()?;
    let editors = edit::routes(subject, arguments.settings.clone(), doorway.hatch.clone());
    let editors = editors.map_err(|cause| Failure::because(format!("cannot start the server: {cause}")))?;
    let (server, errands) = doorway.serve(axum::Router::new().nest("/api/edit", editors), true)?;

    arguments.announce(&link, desk.as_ref().map(|own| &own.show.shelf))?;
    let Some(mut desk) = desk.or_else(|| wait(arguments, &seats, &errands)) else { return Ok(ExitCode::SUCCESS) };
    desk.work(&errands);
    drop(server);
    desk.show.finish().map(|()| ExitCode::SUCCESS)
}

/// Until the editors have a scenario that runs, or the program is to end.
fn wait(arguments: &Arguments, seats: &Seats, errands: &Receiver<Errand>) -> Option<Desk> {
    loop {
        match errands.recv().ok()? {
            Errand::Task(task) => task(None),
            Errand::Close => return None,
            Errand::Stage(scenario, folder, answer) => {
                match arguments.begin(&scenario, &folder).and_then(|own| Desk::new(own, seats.clone())) {
                    Ok(desk) => {
                        drop(answer.send(Ok((Effect::Begun, Vec::new()))));
                        return Some(desk);
                    }
                    Err(failure) => drop(answer.send(Err(failure))),
                }
            }
        }
    }
}

impl Arguments {
    fn announce(&self, link: &str, shelf: Option<&Shelf>) -> Result<(), Failure> {
        writeln!(stdout(), "The console is at {link}")?;
        let recorded = shelf.map(|own| format!("Runs are recorded in {}. ", own.folder().display()));
        crate::remark(&format!("{}Press Ctrl-C to stop.", recorded.unwrap_or_default()));
        if !self.listen.is_loopback() {
            let warning = Diagnostic::warning("others on this network can reach the console, and nothing is encrypted");
            crate::remark(&warning.help("they need a link with a token; give them this machine's own address in it"));
        }
        if !self.no_open && open::that_detached(link).is_err() {
            crate::remark(&Diagnostic::warning("no browser could be opened").help("paste that address into one"));
        }
        Ok(())
    }

    fn options(&self) -> Options {
        Options::default().seed(self.seed.unwrap_or(1)).threads(self.threads.map_or(0, usize::from))
    }

    fn shelf(&self, usual: PathBuf) -> Shelf {
        Shelf::new(self.recordings.clone().unwrap_or(usual))
    }

    fn begin(&self, scenario: &Scenario, folder: &Path) -> Result<Show, Failure> {
        let usual = folder.join("recordings");
        if self.recordings.is_none() && formats::reading::is_within(&usual, folder).is_ok_and(|own| !own) {
            let error = Diagnostic::error(format!("{} leads outside the scenario's folder", usual.display()));
            return Err(error.help("to record there, name it with --recordings").into());
        }
        Show::staged(Simulation::new(scenario, self.options())?, self.shelf(usual))
    }

    fn open(&self) -> Result<(Subject, Option<Show>), Failure> {
        let Some(path) = &self.path else {
            return Ok((
                Subject::Unchosen(std::env::current_dir().map_err(Failure::file("read", Path::new(".")))?),
                None,
            ));
        };
        let source = Source { path: path.clone(), settings: self.settings.clone() };
        if source.recording()?.is_none() {
            let can_be_edited = path.join(formats::manifest::FILE).is_file();
            let show = match source.load().and_then(|own| self.begin(&own, path)) {
                Err(Failure::Scenario(_)) if can_be_edited && self.edit => None,
                Err(Failure::Scenario(error)) if can_be_edited => {
                    crate::remark(&error);
                    let error = Diagnostic::error("the scenario cannot be run");
                    return Err(error.help("add --edit to mend it in the console").into());
                }
                begun => Some(begun?),
            };
            return Ok((Subject::Scenario { folder: path.clone(), is_running: show.is_some() }, show));
        } else if self.seed.is_some() || !self.settings.is_empty() || self.edit {
            let error = Diagnostic::error("a recording is shown as it was, with its own seed and settings");
            return Err(error.help("leave out --seed, --set and --edit").into());
        }
        let beside = path.parent().filter(|own| !own.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let show = Show::stored(Branch::open(path, self.options())?, self.shelf(beside.to_owned()), self.options())?;
        Ok((Subject::Recording, Some(show)))
    }
}
