//! Carries out the protocol's commands.

use base::Diagnostic;
use base::spelling::{advice, fold};
use callboard::watching::{self, Knowledge, id};
use callboard::{Actor, Input, Simulation};
use protocol::{Command, Completion, Reply, Seat, Value, Viewpoint};
use report::Failure;

use crate::desk::Desk;
use crate::transport::Motion;

const MOST_PLAYERS: usize = 100;
const MOST_PLAYER_LETTERS: usize = 200;

fn within(what: &str, number: f64, least: f64, most: f64) -> Result<f64, Failure> {
    let number = Some(number).filter(|own| (least..=most).contains(own));
    number.ok_or_else(|| Failure::because(format!("{what} must be from {least} to {most}")))
}

fn actor(run: &Simulation, number: u32) -> Result<Actor<'_>, Failure> {
    watching::actor(run, number).ok_or_else(|| Failure::because(format!("there is no actor with the id {number}")))
}

/// Only a name that the scenario has goes into a direction.
fn one_of<'a>(what: &str, name: &str, all: impl Iterator<Item = &'a str> + Clone) -> Result<&'a str, Diagnostic> {
    let unknown = || Diagnostic::error(format!("there is no {what} called \"{name}\"")).help(advice(name, all.clone()));
    all.clone().find(|own| fold(own) == fold(name)).ok_or_else(unknown)
}

fn understood(run: &Simulation, whom: &str, text: &str) -> Result<Reply, Failure> {
    let order = run.understand(whom, text)?;
    let warnings = order.warnings().iter().map(|own| own.message().to_owned()).collect();
    Ok(Reply::Understood { english: order.english().to_owned(), formal: order.formal(), warnings })
}

fn direction(run: &Simulation, verb: &str, script: &str) -> Result<Input, Failure> {
    let scripts = run.scenario().program().scripts.rows().iter().map(|own| own.name.as_str());
    Ok(Input::Direct(format!("{verb} {}", one_of("script", script, scripts)?)))
}

fn creation(run: &Simulation, kind: &str, place: u32) -> Result<Input, Failure> {
    let kind =
        one_of("kind", kind, run.scenario().program().ontology.kinds.rows().iter().map(|own| own.name.as_str()))?;
    let place =
        run.thing(id(place)).ok_or_else(|| Failure::because(format!("there is no place with the id {place}")))?;
    let quote = if place.name().contains('"') { "" } else { "\"" };
    Ok(Input::Direct(format!("create a {kind} in {quote}{}{quote}", place.name())))
}

fn player(desk: &Desk, seat: Seat) -> Result<Actor<'_>, Failure> {
    let played = if let Seat::Player { actor } = seat { desk.show.played(actor) } else { None };
    played.ok_or_else(|| Failure::because("your character is not in this run"))
}

/// A player can name only its own goals, and what its actor knows of.
fn pursuit(desk: &Desk, seat: Seat, goal: &str, args: Vec<Value>) -> Result<Input, Failure> {
    let player = player(desk, seat)?;
    let (part, viewpoint) = (watching::part(player), Viewpoint::Actor { actor: watching::number(player.id()) });
    let goal = one_of("goal", goal, part.goals.iter().map(|own| own.key.as_str()))?.to_owned();
    for arg in &args {
        match arg {
            &Value::Thing(thing) if !Knowledge::with(desk.show.run(), viewpoint, |own| own.has(thing)) => {
                return Err(Failure::because(format!("{} does not know of that", player.name())));
            }
            Value::Text(text) if text.chars().count() > MOST_PLAYER_LETTERS => {
                return Err(Failure::because(format!("a text can have {MOST_PLAYER_LETTERS} letters at most")));
            }
            _ => {}
        }
    }
    Ok(Input::Pursue(player.id(), goal, args.into_iter().map(watching::value).collect()))
}

fn invite(desk: &mut Desk, number: u32) -> Result<Reply, Failure> {
    let name = actor(desk.show.live()?, number)?.name().to_owned();
    if desk.show.players().count() >= MOST_PLAYERS {
        return Err(Failure::because(format!("there can be {MOST_PLAYERS} players at most")));
    } else if desk.show.played(number).is_none() {
        // Whoever has that id in another branch may have a player.
        desk.unseat(number);
    }
    let token = desk.seats.issue(Seat::Player { actor: number })?;
    desk.show.set_player(number, Some(name));
    desk.send(None).map(|()| Reply::Token { token })
}

/// Answers those that change nothing, and gives any other back.
fn answer(run: &Simulation, command: Command) -> Result<Result<Reply, Command>, Failure> {
    let explained = |own| Reply::Explanation { explanation: watching::explanation(run.scenario(), &own) };
    Ok(Ok(match command {
        Command::Understand { whom, text } => understood(run, &whom, &text)?,
        Command::Complete { whom, text } => {
            let completion = |own: callboard::Completion| {
                Some(Completion { kept: text.get(..own.start)?.to_owned(), text: own.text })
            };
            Reply::Completions {
                completions: run.completions(&whom, &text).into_iter().filter_map(completion).collect(),
            }
        }
        Command::Why { actor: number } => explained(actor(run, number)?.why()),
        Command::WhyNot { actor: number, deed } => explained(actor(run, number)?.why_not(&deed)?),
        Command::Read { file } => match watching::text_of(run.scenario(), &file) {
            Some(text) => Reply::Text { text: text.into_owned() },
            None => return Err(Failure::because(format!("the scenario has no .play file called \"{file}\""))),
        },
        other => return Ok(Err(other)),
    }))
}

pub fn obey(desk: &mut Desk, seat: Seat, client: Option<u64>, command: Command) -> Result<Reply, Failure> {
    let command = match answer(desk.show.run(), command)? {
        Ok(reply) => return Ok(reply),
        Err(command) => command,
    };
    desk.touch();
    let run = desk.show.run();
    match command {
        Command::Play {} => desk.play(),
        Command::Pause {} => desk.transport.motion = Motion::Paused,
        Command::Step { seconds } => {
            let steps = within("seconds", seconds, 0.0, 3600.0)? / run.step_s();
            desk.transport.motion = Motion::Stepping { left: steps.round() as u32 };
        }
        Command::Speed { factor } => desk.transport.speed = within("the speed", factor, 0.1, 1000.0)?,
        Command::Seek { time_s } => desk.jump(|show| show.seek(time_s))?,
        Command::TakeOver { name } => desk.jump(|show| show.take_over(name.as_deref()))?,
        Command::Switch { branch } => desk.jump(|show| show.index(branch).map(|own| show.switch(own)))?,
        Command::Restart { seed } => desk.jump(|show| show.restart(seed.map(u64::from)))?,
        Command::Open { file } => desk.jump(|show| show.open(&file))?,
        Command::Bookmark { time_s, label } => {
            let branch = &mut desk.show.branches[desk.show.shown];
            branch.marks.set(within("time_s", time_s, 0.0, branch.end_s())?, &label)?;
        }

        Command::Choose { label } => desk.send(Input::Choose(label))?,
        Command::StartScript { name } => desk.send(direction(run, "start", &name)?)?,
        Command::StopScript { name } => desk.send(direction(run, "stop", &name)?)?,
        Command::Direct { line } => desk.send(Input::Direct(line))?,
        Command::Order { whom, text } => {
            let reply = understood(run, &whom, &text)?;
            return desk.send(Input::Order(whom, text)).map(|()| reply);
        }
        Command::Set { thing, quality, value } => desk.send(Input::Set(id(thing), quality, watching::value(value)))?,
        Command::Cast { actor, casting } => desk.send(Input::Cast(id(actor), casting))?,
        Command::Create { kind, place } => desk.send(creation(run, &kind, place)?)?,
        Command::Remove { thing } => desk.send(Input::Remove(id(thing)))?,
        Command::Invite { actor } => return invite(desk, actor),
        Command::Dismiss { actor } => {
            desk.unseat(actor);
            desk.show.is_live().then(|| desk.send(None)).transpose()?;
        }
        Command::Pursue { goal, args } => desk.hold(pursuit(desk, seat, &goal, args)?)?,
        Command::Halt {} => desk.hold(Input::Play(player(desk, seat)?.id(), true))?,

        Command::View { viewpoint } => {
            if let Viewpoint::Actor { actor: number } = viewpoint {
                actor(run, number)?;
            }
            desk.client(client)?.viewpoint = viewpoint;
        }
        Command::Inspect { thing } => desk.client(client)?.inspected = thing,
        _ => return Err(Failure::because("that is not a command to the run")),
    }
    Ok(Reply::Done)
}
