//! The server's socket and its thread.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::mpsc::Receiver;
use std::thread::JoinHandle;

use axum::Router;
use axum::serve::ListenerExt;
use base::Diagnostic;
use protocol::Seat;
use report::Failure;
use tokio::sync::oneshot;

use crate::hatch::{Errand, Hatch};
use crate::routes;
use crate::seats::Seats;

/// A socket that is not yet being served.
pub struct Doorway {
    listener: TcpListener,
    /// Where a browser on this machine finds it.
    pub address: SocketAddr,
    hosts: Vec<String>,
    pub seats: Seats,
    pub hatch: Hatch,
    errands: Receiver<Errand>,
}

/// It ends when it is dropped.
pub struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Doorway {
    /// `hosts` are the names that it answers to, beside its addresses.
    pub fn open(wanted: SocketAddr, hosts: Vec<String>) -> Result<Self, Failure> {
        let bound = TcpListener::bind(wanted).and_then(|own| own.local_addr().map(|address| (own, address)));
        let (listener, mut address) = bound.map_err(|cause| {
            let is_taken = cause.kind() == io::ErrorKind::AddrInUse;
            let help = if is_taken { "give another port, or none" } else { "check the address and the port" };
            Diagnostic::error(format!("cannot listen at {wanted}: {cause}")).help(help)
        })?;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        let (hatch, errands) = Hatch::new();
        Ok(Self { listener, address, hosts, seats: Seats::default(), hatch, errands })
    }

    /// The trainer's.
    pub fn link(&self) -> Result<String, Failure> {
        Ok(format!("http://{}/?token={}", self.address, self.seats.issue(Seat::Trainer)?))
    }

    /// One that `takes_signals` closes the desk when the program is interrupted. In a game, they are the game's.
    pub fn serve(self, others: Router, takes_signals: bool) -> Result<(Server, Receiver<Errand>), Failure> {
        let Self { listener, hosts, seats, hatch, errands, .. } = self;
        let (router, (stop, stopped)) = (routes::router(hatch.clone(), seats, hosts, others), oneshot::channel());
        let start = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            listener.set_nonblocking(true)?;
            let inside = runtime.enter();
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|own| drop(own.set_nodelay(true)));
            if let Some(interruption) = takes_signals.then(interruption).transpose()? {
                runtime.spawn(async move {
                    interruption.await;
                    hatch.close();
                });
            }
            drop(inside);
            std::thread::Builder::new().name("callboard console".to_owned()).spawn(move || {
                runtime.spawn(axum::serve(listener, router).into_future());
                drop(runtime.block_on(stopped));
            })
        };
        let thread = start().map_err(|cause| Failure::because(format!("cannot start the server: {cause}")))?;
        Ok((Server(Some((stop, thread))), errands))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}

/// The signals are caught from now, and not only once it is awaited. One that hangs up is left to `nohup`.
#[cfg(unix)]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(windows)]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let (mut interrupt, mut broken, mut closed) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = broken.recv() => {}, _ = closed.recv() => {} }
    })
}
