//! What the director does, in English.

use base::spelling::capitalised;
use program::{Case, Cue, Happening, ScriptId, Turn, Value};

use super::Narrator;

impl Narrator<'_> {
    /// "fire in Room 4"
    pub fn case(&self, case: &Case) -> String {
        self.phrase(&self.program.concepts[case.concept].phrase, &case.args)
    }

    /// `None` if it is something that an actor does.
    pub fn direction(&self, what: &Happening) -> Option<String> {
        let program = self.program;
        Some(match what {
            &Happening::Scene(scene) => match &program.scenes[scene] {
                own if Some(own.script) == program.main => format!("Scene: {}", own.name),
                own => format!("Scene: {}, in {}", own.name, program.scripts[own.script].name),
            },
            &Happening::Checkpoint(scene) => format!("Checkpoint: {}", program.scenes[scene].name),
            &Happening::Choice(scene, edge) => match &program.scenes[scene].edges[edge].cue {
                Cue::Choice(label) => format!("The trainer chooses \"{label}\""),
                _ => return None,
            },
            Happening::Directed(text) => format!("The trainer directs: {text}"),
            Happening::Refused(cause) => format!("Could not {cause}"),
            Happening::Script(script, args, turn) => self.turn(*script, args, turn),
            Happening::Ended { is_success } => {
                format!("The script ends in {}", if *is_success { "success" } else { "failure" })
            }
            Happening::Objective { objective, is_met } => {
                format!("Objective {}: {}", if *is_met { "met" } else { "missed" }, program.objectives[*objective].name)
            }
            Happening::Situation(case, true) => capitalised(&self.case(case)),
            Happening::Situation(case, false) => format!("No longer: {}", self.case(case)),
            Happening::Ruled(case, verdict) => {
                let ruling = verdict.map_or("Released", |holds| if holds { "Asserted" } else { "Retracted" });
                format!("{ruling} by hand: {}", self.case(case))
            }
            Happening::Bound(case, index, things) => {
                let symbol = &program.concepts[case.concept].situation.as_ref()?.symbols[*index].0;
                let names: Vec<&str> = things.iter().map(|&thing| self.name(thing)).collect();
                format!(
                    "In \"{}\", {symbol} is now: {}",
                    self.case(case),
                    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
                )
            }
            &Happening::Created(thing, room) => {
                let place = room.map(|room| format!(" in {}", self.name(room))).unwrap_or_default();
                capitalised(&format!("{} appears{place}", self.name(thing)))
            }
            &Happening::Removed(thing) => capitalised(&format!("{} is removed", self.name(thing))),
            _ => return None,
        })
    }

    fn turn(&self, script: ScriptId, args: &[Value], turn: &Turn) -> String {
        let script = &self.program.scripts[script];
        let is_needed = |name: &String| script.needs.iter().any(|need| need.name == *name);
        let names = script.vars.iter().zip(args).filter(|(var, _)| is_needed(&var.0)).map(|(_, &arg)| self.value(arg));
        let names =
            Some(names.collect::<Vec<_>>().join(", ")).filter(|own| !own.is_empty()).map(|own| format!(" ({own})"));
        let deed = match turn {
            Turn::Started => "starts".to_owned(),
            Turn::Succeeded => "ends in success".to_owned(),
            Turn::Failed => "ends in failure".to_owned(),
            Turn::Stopped => "is stopped".to_owned(),
            Turn::Refused(cause) => format!("cannot start: {}", cause.replacen("the script", "it", 1)),
        };
        format!("The script \"{}\"{} {deed}", script.name, names.unwrap_or_default())
    }
}
