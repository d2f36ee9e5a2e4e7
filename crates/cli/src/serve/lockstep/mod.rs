//! `callboard serve --lockstep`: another program hosts the run over a WebSocket, and time passes only when it says so.

mod answers;
mod calls;
mod socket;

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use base::Diagnostic;
use callboard::{Axes, Runner, Simulation};
use callboard_console::internal::{Attached, Doorway, Errand, Seats, Server, Shelf, no_editors};
use protocol::hosting::{Answer, Call};
use report::Failure;

use self::socket::Message;
use super::Arguments;
use crate::source::Source;

/// While the host is silent, the console's clients wait this long at most.
const ATTENTION: Duration = Duration::from_millis(10);

struct Lockstep<'a> {
    arguments: &'a Arguments,
    source: Source,
    /// There is none until the host has begun one, since it may bring the level.
    runner: Option<Runner>,
    /// Until then.
    server: Option<(Server, Receiver<Errand>)>,
    shelf: Shelf,
    seats: Seats,
}

pub fn serve(arguments: &Arguments, folder: &Path, doorway: Doorway) -> Result<(), Failure> {
    if !folder.join(formats::manifest::FILE).is_file() {
        let error = Diagnostic::error(format!("{} has no {}", folder.display(), formats::manifest::FILE));
        return Err(error.help("give the folder of a scenario").into());
    }
    let (link, seats, (sender, messages)) = (doorway.link()?, doorway.seats.clone(), mpsc::channel());
    let server = Some(doorway.serve(no_editors().merge(socket::routes(sender)), true)?);
    let shelf = arguments.shelf(folder.join("recordings"));
    arguments.announce(&link, Some(&shelf))?;
    let source = Source { path: folder.to_owned(), settings: arguments.settings.clone() };
    let mut lockstep = Lockstep { arguments, source, runner: None, server, shelf, seats };
    while lockstep.attend() {
        match messages.recv_timeout(ATTENTION) {
            Ok(Message::Joined) => lockstep.runner.iter_mut().for_each(Runner::begin_afresh),
            Ok(Message::Call(call, answer)) => drop(answer.send(lockstep.obey(call).unwrap_or_else(answers::error))),
            Err(_) => {}
        }
    }
    if lockstep.runner.is_none() && lockstep.server.is_none() {
        return Err(Failure::because("the run could not be recorded"));
    }
    Ok(())
}

impl Lockstep<'_> {
    /// Returns whether to go on.
    fn attend(&mut self) -> bool {
        match (&mut self.runner, &self.server) {
            (Some(runner), _) => runner.attend(),
            (_, Some((_, errands))) => errands.try_iter().all(|errand| match errand {
                Errand::Task(task) => {
                    task(None);
                    true
                }
                _ => false,
            }),
            _ => false,
        }
    }

    fn obey(&mut self, call: Call) -> Result<Answer, Failure> {
        let Call::Begin { seed, axes, host_moves_bodies, host_performs_actions, keeps_all_events, level } = call else {
            let error = || Diagnostic::error("nothing is running yet").help("send \"begin\" first");
            return calls::obey(self.runner.as_mut().ok_or_else(error)?, call);
        };
        let axes = calls::axes(axes.as_deref())?;
        let scenario = match level {
            Some(level) => calls::load_on(level, axes, &self.source)?,
            None => self.source.load()?,
        };
        let options = seed.into_iter().fold(self.arguments.options(), callboard::Options::seed);
        let options = if host_moves_bodies { options.host_moves_bodies() } else { options };
        let options = if host_performs_actions { options.host_performs_actions() } else { options };
        let runner = self.begin(Simulation::new(&scenario, options)?, axes)?;
        runner.keep_all_events(keeps_all_events);
        runner.advance(0.0)?;
        Ok(answers::frame(runner))
    }

    fn begin(&mut self, run: Simulation, axes: Axes) -> Result<&mut Runner, Failure> {
        if let Some(server) = self.server.take() {
            let mut runner = Runner::new(run, axes);
            let attached = runner.entrust(|run| Attached::keeper(run, self.shelf.clone(), self.seats.clone(), server));
            attached.inspect_err(|error| crate::remark(error))?;
            return Ok(self.runner.insert(runner));
        }
        let runner = self.runner.as_mut().ok_or_else(|| Failure::because("the program is ending"))?;
        runner.replace(run, axes)?;
        Ok(runner)
    }
}
