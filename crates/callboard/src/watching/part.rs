//! What a player is offered: the goals of the actor's role.

use program::{GoalId, Part, Phrase, Teller};
use protocol::Goal;

use crate::Actor;
use crate::host::GO_TO;

/// Those of its prevailing role, the notable ones of its others, and those of no role that it has a way to pursue.
pub(super) fn goals<'a>(actor: Actor<'a>) -> Vec<&'a Phrase> {
    let (program, mind) = (&actor.run.original.0.program, actor.mind());
    let is_able = |goal: GoalId| {
        let mut models = program.goals[goal].methods.iter().map(|&own| program.methods[own].model);
        models.any(|model| model.is_none_or(|own| mind.models().contains(&own)))
    };
    let is_own = |goal: GoalId| program.goals[goal].methods.iter().any(|&own| !program.methods[own].origin.is_library);
    let mut goals: Vec<GoalId> = Vec::new();
    for (rank, role) in mind.profile().roles(program).enumerate() {
        let offered = program.roles[role].goals.iter().filter(|&&goal| rank == 0 || program.goals[goal].is_notable);
        goals.extend(offered.filter(|goal| !goals.contains(goal)).collect::<Vec<_>>());
    }
    let is_free = |goal: &GoalId| program.roles.rows().iter().all(|role| !role.goals.contains(goal));
    let is_named = |&goal: &GoalId| program.goals[goal].is_notable && !program.goals[goal].is_anonymous();
    goals.extend(program.goals.ids().filter(is_named).filter(is_free).filter(|&goal| is_own(goal)));
    let walk = program.verbs().map(|own| own.1).find(|phrase| phrase.key() == GO_TO);
    let goals = goals.into_iter().filter(|&goal| is_able(goal)).map(|goal| &program.goals[goal].phrase);
    goals.filter(|phrase| phrase.key() != GO_TO).chain(walk).collect()
}

/// With no news, which only a follower of the run has.
pub fn part(actor: Actor) -> protocol::Part {
    let (run, program) = (actor.run, &actor.run.scenario.0.program);
    let button = |phrase: &Phrase| {
        let words = phrase.filled(|_| "\0".to_owned()).split('\0').map(|own| own.trim().to_owned()).collect();
        let slots = phrase.parts.iter().filter_map(|own| if let &Part::Slot(slot) = own { Some(slot) } else { None });
        let slots = slots.map(|slot| super::sort(run, &phrase.slots[slot].value_type, None)).collect();
        Goal { key: phrase.key(), words, slots }
    };
    let mut doing = actor.why().summary;
    if let Some((call, Teller::Scene(_))) = run.state.director.errand(actor.id().0).filter(|_| actor.mind().is_free()) {
        doing += &format!(" The task is to {}.", run.narrator().deed(program::Verb::Goal(call.goal), &call.args));
    }
    let role = actor.mind().profile().roles(program).next().map(|role| program.roles[role].name.clone());
    protocol::Part {
        actor: actor.id().0.0,
        name: actor.name().to_owned(),
        role: role.unwrap_or_default(),
        doing,
        goals: goals(actor).into_iter().map(button).collect(),
        news: Vec::new(),
    }
}
