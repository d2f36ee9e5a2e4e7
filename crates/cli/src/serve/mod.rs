//! `callboard serve`. The run has the main thread, and the clients another, so none of them can hold it up.

mod branch;
mod bulletin;
mod commands;
mod desk;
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

use base::Diagnostic;
use callboard::{Options, Simulation};
use protocol::Seat;

use self::branch::Branch;
use self::desk::Desk;
use self::seats::Seats;
use self::shelf::Shelf;
use self::show::Show;
use crate::failure::Failure;
use crate::source::Source;

#[derive(clap::Args)]
#[command(mut_arg("path", |own| own.value_name("DIR|RECORDING").help("A scenario's folder, or a recording to review")))]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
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
    let url = format!("http://{address}/?token={}", seats.issue(Seat::Trainer)?);
    let mut desk = Desk::new(open(arguments)?, seats.clone())?;
    let (hatch, errands) = hatch::new();
    routes::start(listener, hatch, seats, arguments.hosts.clone())?;

    writeln!(stdout(), "The console is at {url}")?;
    crate::remark(&format!("Runs are recorded in {}. Press Ctrl-C to stop.", desk.show.shelf.folder().display()));
    if !arguments.listen.is_loopback() {
        let warning = Diagnostic::warning("others on this network can reach the console, and nothing is encrypted");
        crate::remark(&warning.help("they need a link with a token; give them this machine's own address in it"));
    }
    if !arguments.no_open && open::that_detached(&url).is_err() {
        crate::remark(&Diagnostic::warning("no browser could be opened").help("paste that address into one"));
    }
    desk.work(&errands);
    desk.show.finish().map(|()| ExitCode::SUCCESS)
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

fn open(Arguments { source, recordings, seed, threads, .. }: &Arguments) -> Result<Show, Failure> {
    let options = Options::default().seed(seed.unwrap_or(1)).threads(threads.map_or(0, usize::from));
    let shelf = |usual: PathBuf| Shelf::new(recordings.clone().unwrap_or(usual));
    if source.recording()?.is_none() {
        let (run, shelf) = (Simulation::new(&source.load()?, options)?, shelf(source.path.join("recordings")));
        return Show::new(Branch::begin("Run 1".to_owned(), run, &shelf)?, shelf, options);
    } else if seed.is_some() || !source.settings().is_empty() {
        let error = Diagnostic::error("a recording is shown as it was, with its own seed and settings");
        return Err(error.help("leave out --seed and --set").into());
    }
    let beside = source.path.parent().filter(|own| !own.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Show::new(Branch::open(&source.path, options)?, shelf(beside.to_owned()), options)
}
