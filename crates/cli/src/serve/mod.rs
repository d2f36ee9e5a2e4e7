//! `callboard serve`. The run has the main thread, and the clients another, so none of them can hold it up.

mod branch;
mod bulletin;
mod commands;
mod desk;
mod edit;
mod guard;
mod hatch;
mod marks;
mod routes;
mod seats;
mod shelf;
mod show;
mod standing;
mod story;
mod stream;
mod talk;
mod transport;

use std::io::{Write, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::Receiver;

use base::Diagnostic;
use callboard::{Options, Scenario, Simulation};
use protocol::Seat;
use protocol::editing::Effect;

use self::branch::Branch;
use self::desk::Desk;
use self::edit::Subject;
use self::hatch::Errand;
use self::seats::Seats;
use self::shelf::Shelf;
use self::show::Show;
use crate::failure::Failure;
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
    let (listener, address) = listen(SocketAddr::new(arguments.listen, arguments.port.unwrap_or(0)))?;
    let seats = Seats::default();
    let url =
        format!("http://{address}/?token={}{}", seats.issue(Seat::Trainer)?, if arguments.edit { "#edit" } else { "" });
    let (subject, show) = arguments.open()?;
    let (hatch, errands) = hatch::new();
    let editing = (subject, arguments.settings.clone());
    let desk = show.map(|own| Desk::new(own, seats.clone())).transpose()?;
    routes::start(listener, hatch, seats.clone(), arguments.hosts.clone(), editing)?;

    writeln!(stdout(), "The console is at {url}")?;
    let recorded = desk.as_ref().map(|own| format!("Runs are recorded in {}. ", own.show.shelf.folder().display()));
    crate::remark(&format!("{}Press Ctrl-C to stop.", recorded.unwrap_or_default()));
    if !arguments.listen.is_loopback() {
        let warning = Diagnostic::warning("others on this network can reach the console, and nothing is encrypted");
        crate::remark(&warning.help("they need a link with a token; give them this machine's own address in it"));
    }
    if !arguments.no_open && open::that_detached(&url).is_err() {
        crate::remark(&Diagnostic::warning("no browser could be opened").help("paste that address into one"));
    }
    let Some(mut desk) = desk.or_else(|| wait(arguments, &seats, &errands)) else { return Ok(ExitCode::SUCCESS) };
    desk.work(&errands);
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

/// With the address at which a browser on this machine finds it.
fn listen(wanted: SocketAddr) -> Result<(TcpListener, SocketAddr), Diagnostic> {
    let bound = TcpListener::bind(wanted).and_then(|own| own.local_addr().map(|address| (own, address)));
    let (listener, mut address) = bound.map_err(|cause| {
        let is_taken = cause.kind() == std::io::ErrorKind::AddrInUse;
        let help = if is_taken { "give another --port, or none" } else { "check --listen and --port" };
        Diagnostic::error(format!("cannot listen at {wanted}: {cause}")).help(help)
    })?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            std::net::Ipv6Addr::LOCALHOST.into()
        });
    }
    Ok((listener, address))
}

impl Arguments {
    fn options(&self) -> Options {
        Options::default().seed(self.seed.unwrap_or(1)).threads(self.threads.map_or(0, usize::from))
    }

    fn shelf(&self, usual: PathBuf) -> Shelf {
        Shelf::new(self.recordings.clone().unwrap_or(usual))
    }

    fn begin(&self, scenario: &Scenario, folder: &Path) -> Result<Show, Failure> {
        let (run, shelf) = (Simulation::new(scenario, self.options())?, self.shelf(folder.join("recordings")));
        Show::new(Branch::begin("Run 1".to_owned(), run, &shelf)?, shelf, self.options())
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
        let show = Show::new(Branch::open(path, self.options())?, self.shelf(beside.to_owned()), self.options())?;
        Ok((Subject::Recording, Some(show)))
    }
}
