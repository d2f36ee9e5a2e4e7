//! Carries out a host's calls.

use base::Diagnostic;
use base::spelling::{advice, is_alike};
use base64::prelude::{BASE64_STANDARD, Engine};
use callboard::watching::{self, value};
use callboard::{Actor, Axes, Input, Layer, Level, Runner, Scenario, Sense, Simulation, ThingId, Ticket, Value};
use protocol::hosting::{self, Answer, Call, Placing};
use report::Failure;

use super::answers;
use crate::source::Source;

fn one_of<T: Copy>(what: &str, name: &str, all: &[(&str, T)]) -> Result<T, Diagnostic> {
    let error = Diagnostic::error(format!("there is no {what} called \"{name}\""));
    let unknown = || error.help(advice(name, all.iter().map(|own| own.0)));
    all.iter().find(|own| is_alike(own.0, name)).map(|own| own.1).ok_or_else(unknown)
}

pub fn axes(name: Option<&str>) -> Result<Axes, Diagnostic> {
    let all = [
        ("plan", Axes::PLAN),
        ("unity", Axes::UNITY),
        ("godot", Axes::GODOT),
        ("bevy", Axes::BEVY),
        ("unreal", Axes::UNREAL),
    ];
    one_of("set of axes", name.unwrap_or("plan"), &all)
}

pub fn load_on(given: hosting::Level, axes: Axes, source: &Source) -> Result<Scenario, Failure> {
    fn qualities(own: &Placing) -> Vec<(&str, &str)> {
        own.qualities.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }
    let mut level = if given.is_navigation_mesh { Level::of_navigation_mesh(axes) } else { Level::new(axes) };
    given.walker.into_iter().for_each(|[step_m, slope_deg]| level.set_walker(step_m, slope_deg));
    level.add_triangles(given.triangles);
    given.features.iter().for_each(|own| level.add_feature(&own.kind, &own.name, &own.points, &qualities(own)));
    for own in &given.actors {
        let &[at] = &own.points[..] else {
            return Err(Failure::because(format!("the actor \"{}\" must have one point", own.name)));
        };
        level.add_actor(&own.kind, &own.name, at, &qualities(own));
    }
    let scenario = Scenario::load_on(&level, &source.path, &source.settings())?;
    scenario.warnings().iter().for_each(|warning| crate::remark(warning));
    Ok(scenario)
}

fn actor(run: &Simulation, number: u32) -> Result<Actor<'_>, Failure> {
    watching::actor(run, number).ok_or_else(|| Failure::because(format!("there is no actor with the id {number}")))
}

pub fn obey(runner: &mut Runner, call: Call) -> Result<Answer, Failure> {
    let id = ThingId::from_number;
    let input = match call {
        Call::Remove { thing } => Input::Remove(id(thing)),
        Call::Set { thing, quality, value: own } => Input::Set(id(thing), quality, value(own)),
        Call::Cast { actor, casting } => Input::Cast(id(actor), casting),
        Call::Play { actor, is_played } => Input::Play(id(actor), is_played),
        Call::Pursue { actor, goal, args } => Input::Pursue(id(actor), goal, args.into_iter().map(value).collect()),
        Call::Perceive { actor, sense, things } => {
            let sense = one_of("sense", &sense, &[("sight", Sense::Sight), ("hearing", Sense::Hearing)])?;
            Input::Perceive(id(actor), sense, things.into_iter().map(id).collect())
        }
        Call::HostMoves { actor, does } => Input::HostMoves(id(actor), does),
        Call::HostPerforms { action, does } => Input::HostPerforms(action, does),
        Call::Rebake { corners, triangles } => Input::Rebake(corners, triangles),
        Call::Order { whom, text } => Input::Order(whom, text),
        Call::Choose { label } => Input::Choose(label),
        Call::Direct { line } => Input::Direct(line),
        Call::Restore { snapshot } => {
            let saved = BASE64_STANDARD.decode(snapshot).map_err(|_| Failure::because("the snapshot is not Base64"))?;
            return Ok(runner.restore(&saved).map(|()| Answer::Done)?);
        }
        Call::Advance { seconds, moves, done, failed } => {
            let moves = moves.into_iter().map(|(thing, to)| Input::Move(id(thing), to));
            let done = done.into_iter().map(|own| Input::Done(Ticket::from_number(own)));
            let failed = failed.into_iter().map(|(own, reason)| Input::Failed(Ticket::from_number(own), reason));
            moves.chain(done).chain(failed).try_for_each(|own| runner.send(own))?;
            runner.advance(seconds)?;
            return Ok(answers::frame(runner));
        }
        Call::Add { kind, name, at } => {
            return runner.add(&kind, &name.unwrap_or_default(), at).map(|own| answers::thing(runner, own))?;
        }
        Call::AddPlayer { name, at } => return runner.add_player(&name, at).map(|own| answers::thing(runner, own))?,
        question => return answer(runner, question),
    };
    Ok(runner.send(input).map(|()| Answer::Done)?)
}

fn answer(runner: &Runner, question: Call) -> Result<Answer, Failure> {
    let run = runner.run();
    Ok(match question {
        Call::Find { name } => {
            let names = || run.things().map(|own| own.name()).chain(run.actors().map(|own| own.name()));
            let unknown =
                || Diagnostic::error(format!("there is nothing called \"{name}\"")).help(advice(&name, names()));
            answers::thing(runner, run.find(&name).ok_or_else(unknown)?.id())?
        }
        Call::Describe { thing } => answers::thing(runner, ThingId::from_number(thing))?,
        Call::Standing {} => answers::standing(run),
        Call::Query { expression } => match run.query(&expression)? {
            Value::Things(things) => Answer::Things { things: things.into_iter().map(ThingId::number).collect() },
            own => Answer::Value { value: answers::value(&own) },
        },
        Call::Why { actor: number, not } => {
            let actor = actor(run, number)?;
            let explanation = not.map_or_else(|| Ok(actor.why()), |deed| actor.why_not(&deed))?;
            Answer::Explanation { explanation: watching::explanation(run.scenario(), &explanation) }
        }
        Call::Lines { layer, actor: number } => {
            let (all, mut lines): (Vec<_>, _) = (Layer::ALL.iter().map(|&own| (own.name(), own)).collect(), Vec::new());
            let only = number.map(|own| actor(run, own)).transpose()?.map(|own| own.id());
            runner.lines(one_of("layer", &layer, &all)?, only, &mut lines);
            Answer::Lines { lines }
        }
        Call::Snapshot {} => Answer::Snapshot { snapshot: BASE64_STANDARD.encode(runner.snapshot()) },
        _ => return Err(Failure::because("that is not a question")),
    })
}
