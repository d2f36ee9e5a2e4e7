//! Puts an actor's answer to "why not?" into English.

use base::{Thing, Tick};
use mind::{Excuse, Grip, Obstacle};
use program::{Experience, Origin, Value, Verb};

use super::why::LINGERING;
use super::{Narrator, clock};

pub(crate) struct Question<'q> {
    pub actor: Thing,
    pub verb: Verb,
    pub args: &'q [Value],
    /// Why the actor can do nothing at all, if it cannot; and what it is doing instead.
    pub absence: Option<String>,
    pub gist: Option<String>,
}

impl<'a> Narrator<'a> {
    /// The sentence, and where whatever it names is written.
    pub fn excuse(&self, question: Question, excuse: &'a Excuse) -> (String, Option<&'a Origin>) {
        let (name, deed) = (self.name(question.actor), self.deed(question.verb, question.args));
        match &excuse.obstacle {
            Obstacle::UnderWay { is_paused } if excuse.trail.is_empty() => {
                let state = if *is_paused { ", but has broken off for something more urgent" } else { " now" };
                (format!("{name} is trying to {deed}{state}."), None)
            }
            Obstacle::Past { experience: Experience::Managed(verb), args, at, .. } if excuse.trail.is_empty() => {
                (format!("{name} did {}, at {}.", self.deed(*verb, args), clock(*at)), None)
            }
            _ => {
                let (reason, origin) = self.obstacle(question, excuse);
                (format!("{name} did not {deed}: {reason}."), origin)
            }
        }
    }

    fn obstacle(
        &self,
        Question { actor, absence, gist, .. }: Question,
        excuse: &'a Excuse,
    ) -> (String, Option<&'a Origin>) {
        let (program, she) = (self.program, self.pronoun(actor, false));
        let beliefs: Vec<String> = excuse.premises.iter().take(3).map(|premise| self.claim(she, premise)).collect();
        let beliefs = beliefs.join(", and ");
        let since = if beliefs.is_empty() { String::new() } else { format!(", since {beliefs}") };
        match (&excuse.obstacle, absence) {
            (Obstacle::Past { experience, args, at, reason }, _) => {
                let reason = reason.as_ref().map(|own| self.reason(own)).unwrap_or_default();
                (format!("{she} {}", self.past(*experience, args, *at, &reason, excuse.trail.is_empty())), None)
            }
            (&Obstacle::Unknown { thing, is_certain }, _) => {
                let forgotten = if is_certain { "" } else { ", or has forgotten" };
                (format!("{she} has never seen {}{forgotten}", self.pronoun(thing, true)), None)
            }
            (Obstacle::Branched(origin, at), _) => {
                let then = if beliefs.is_empty() { String::new() } else { format!(", believing that {beliefs}") };
                (format!("{she} went the other way at \"{}\", at {}{then}", origin.text, clock(*at)), Some(origin))
            }
            (Obstacle::Missed(origin, at), _) => (
                format!("{she} was busy with another reaction until the moment had passed, at {}", clock(*at)),
                Some(origin),
            ),
            (_, Some(absence)) => (format!("{she} {absence}"), None),
            (Obstacle::Unmet(origin), _) => (beliefs, Some(origin)),
            (&Obstacle::OtherModel(model, grip), _) => {
                let cause = match grip {
                    Some(Grip::Cast(other)) => format!(", having been cast as {}", self.model(other)),
                    Some(Grip::Lingering) => format!(", and will not be until {LINGERING}"),
                    None => since,
                };
                (format!("{she} is not acting as {}{cause}", self.model(model)), Some(&program.models[model].origin))
            }
            (&Obstacle::OtherMethod(method), _) => {
                let origin = program.methods.get(method).map(|own| &own.origin);
                (format!("{she} is following \"{}\" instead", origin.map_or("", |own| &own.text)), origin)
            }
            (&Obstacle::Unlisted(step, thing), _) => {
                let origin = &program.steps[step].origin;
                (
                    format!("{} did not qualify when {she} went through \"{}\"", self.name(thing), origin.text),
                    Some(origin),
                )
            }
            (Obstacle::NotYet | Obstacle::UnderWay { .. }, _) => {
                let instead = gist.map(|own| format!(", and is {own}")).unwrap_or_default();
                (format!("{she} has not come to that step{instead}"), None)
            }
            (Obstacle::Unasked, _) => {
                let goal = excuse
                    .trail
                    .last()
                    .map(|&method| program.methods[method].goal)
                    .filter(|&own| !program.goals[own].is_anonymous());
                let open = |goal| {
                    format!(
                        " {}",
                        self.deed(Verb::Goal(goal), &vec![Value::Nothing; program.goals[goal].phrase.slots.len()])
                    )
                };
                (
                    format!("nothing has asked {} to{}", self.pronoun(actor, true), goal.map(open).unwrap_or_default()),
                    None,
                )
            }
        }
    }

    /// `is_itself` if it befell the very thing asked about, and not a goal that would have led to it.
    fn past(&self, experience: Experience, args: &[Value], at: Tick, reason: &str, is_itself: bool) -> String {
        let (at, it) = (clock(at), args.first().and_then(|own| own.thing()).map_or("", |own| self.pronoun(own, true)));
        match experience {
            Experience::Managed(verb) => format!("managed to {} without it, at {at}", self.deed(verb, args)),
            Experience::Failed(_) if is_itself => format!("tried, and failed at {at}, because {reason}"),
            Experience::Failed(verb) => format!("failed to {} at {at}, because {reason}", self.deed(verb, args)),
            Experience::Dropped(_) if is_itself => format!("began, and broke off at {at}"),
            Experience::Dropped(goal) => format!("stopped trying to {} at {at}", self.deed(Verb::Goal(goal), args)),
            Experience::Forgot => format!("forgot {it} at {at}"),
            _ => format!("overlooked {it} at {at}, for want of accuracy"),
        }
    }
}
