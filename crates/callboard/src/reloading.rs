//! Carries a run over to an edited scenario, and says what that has done to what was under way.

use base::Diagnostic;
use mind::Resumption;
use program::{Case, Happening, KindId, Program, QualityId, Standing, Verb};
use world::Request;

use crate::host::Sent;
use crate::narration::Narrator;
use crate::tick::Turn;
use crate::{Error, Scenario, Simulation};

impl Simulation {
    /// Goes on under `scenario`, which is this run's with other `.play` files or settings. An intention whose text is
    /// unchanged goes on, and any other starts again. Returns a sentence on each of those, and each is also a `reloaded`
    /// event of the next step.
    ///
    /// Fails, and changes nothing, if the plan or the cast is another, if a script is in a scene that is gone, or if
    /// a created thing's kind is gone or no longer fits it.
    pub fn reload(&mut self, scenario: &Scenario) -> Result<Vec<String>, Error> {
        if scenario.0.staging != self.scenario.0.staging {
            let error = Diagnostic::error("the scenario cannot be reloaded: its plan or its cast has changed");
            return Err(Error::one(
                error.help("only .play files, and the settings that only they use, can change in a run"),
            ));
        }
        let ground = Some(&self.scenario.0.ground);
        let mut run =
            Self::revive(scenario, &self.snapshot(), self.options(), ground, "the scenario cannot be reloaded")?;
        let (now, losses) = (self.state.truth.now(), self.losses(&run.scenario));
        let event = |note: String| world::Event { tick: now, actor: None, what: Happening::Reloaded(note.into()) };
        run.work.held_events.extend(losses.into_iter().map(event));
        let note =
            |event: &world::Event| matches!(event.what, Happening::Reloaded(_)).then(|| run.narrator().sentence(event));
        let notes = run.work.held_events.iter().filter_map(note).collect();
        // Of an earlier reload, in the same gap between two steps. Only the notes refer to nothing compiled.
        self.work.held_events.retain(|event| matches!(event.what, Happening::Reloaded(_)));
        run.work.held_events.splice(..0, self.work.held_events.drain(..));
        run.work.held_requests.splice(..0, self.work.held_requests.drain(..));
        run.work.sent = std::mem::take(&mut self.work.sent);
        run.work.sent.push(Sent::Reload(scenario.clone()));
        *self = run;
        Ok(notes)
    }

    /// What of the run's past an edited scenario does not carry on.
    fn losses(&self, scenario: &Scenario) -> Vec<String> {
        let (old, new, truth) = (&self.scenario.0.program, &scenario.0.program, &self.state.truth);
        let settings = scenario
            .0
            .settings
            .iter()
            .filter(|(name, value)| self.scenario.0.settings.get(*name).is_some_and(|own| own != *value));
        let settings = settings.map(|(name, _)| {
            format!("The setting \"{name}\" has changed, but not what has been done by its old value")
        });
        let has = |program: &Program, name: &str| program.objectives.find(|own| own.name == name).is_some();
        let gone = old
            .objectives
            .iter()
            .filter(|&(id, own)| !has(new, &own.name) && truth.standing(id).0 != Standing::NotBegun);
        let gone = gone.map(|(_, own)| format!("The objective \"{}\" is gone, and so is how it stood", own.name));
        let added = new.objectives.rows().iter().filter(|own| own.test.is_none() && !has(old, &own.name));
        let added = added.filter_map(|own| {
            Some(format!(
                "The objective \"{}\" begins when \"{}\" is next reached",
                own.name, new.scenes[own.from?].name
            ))
        });
        let is_gone =
            |case: &&Case| new.situations().all(|own| own.1.phrase.key() != old.concepts[case.concept].phrase.key());
        let verdicts = truth
            .verdicts()
            .keys()
            .filter(is_gone)
            .map(|case| format!("The ruling on \"{}\" is gone with its situation", self.narrator().case(case)));
        let orders = (1..)
            .zip(self.scenario.0.orders.iter().zip(&scenario.0.orders))
            .filter(|(_, (old, _))| old.fault.is_none());
        let orders = orders.filter_map(|(number, (_, new))| {
            Some(format!("Order {number} is no longer understood: {}", new.fault.as_ref()?))
        });
        settings.chain(gone).chain(added).chain(verdicts).chain(orders).collect()
    }
}

impl Turn<'_> {
    /// Readies a run that has been read from a snapshot of another version of its scenario. `layouts` are the qualities
    /// that its things had there.
    pub(crate) fn mend(&mut self, layouts: &[(KindId, Vec<QualityId>)]) -> Result<(), Diagnostic> {
        let (setting, seed, truth) = (self.scenario.setting(), self.state.seed, &mut self.state.truth);
        truth.report(None, Happening::Reloaded("The scenario is reloaded".into()));
        for (kind, had) in layouts
            .iter()
            .filter(|(kind, had)| setting.program.ontology.kinds[*kind].qualities.iter().any(|own| !had.contains(own)))
        {
            for thing in
                truth.facts.things().filter(|&thing| truth.facts.kind(thing) == Some(*kind)).collect::<Vec<_>>()
            {
                truth.draw_defaults(setting, thing, seed, |quality| had.contains(&quality));
            }
        }
        let orphans = truth.orphaned_tickets();
        for &ticket in &orphans {
            self.work.requests.extend(truth.cancel(setting, ticket).map(|_| Request::Cancel(ticket)));
        }
        for body in 0..self.state.minds.len() {
            let (actor, mut resumption) = (self.state.truth.actors()[body], Resumption::default());
            let (is_orphaned, is_active) = (orphans.iter().any(|ticket| ticket.actor == actor), self.is_active(body));
            self.with_mind(body, |mind, context, _, commands| {
                resumption = mind.resume(context, is_orphaned, commands);
                // It may have new reactions, or its models new conditions.
                is_active.then(|| mind.rouse());
            });
            let truth = &mut self.state.truth;
            let reaction =
                resumption.has_left_reaction.then(|| "start a reaction again, as it has been edited".to_owned());
            let plan = resumption.plan.map(|root| match root {
                Some(call) => {
                    let deed = Narrator::of(truth, setting).deed(Verb::Goal(call.goal), &call.args);
                    format!("start again to {deed}, as a method has been edited")
                }
                None => "give up a goal that the scenario no longer has".to_owned(),
            });
            reaction
                .into_iter()
                .chain(plan)
                .for_each(|note| truth.report(Some(actor), Happening::Reloaded(note.into())));
        }
        self.at_stand(director::Director::mend)?;
        if self.state.truth.now().0 > 0 {
            self.settle();
        }
        for request in &self.work.requests {
            if let Request::Cancel(ticket) = *request {
                self.state.stage.cancel(ticket);
            }
        }
        self.work.held_events = std::mem::take(&mut self.state.truth.news.events);
        self.work.held_requests = std::mem::take(&mut self.work.requests);
        Ok(())
    }
}
