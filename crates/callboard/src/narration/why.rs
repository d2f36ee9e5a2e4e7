//! Puts an actor's answers to "why?" and "why not?" into English.

use base::Thing;
use base::spelling::with_article;
use mind::{Excuse, Obstacle, Occasion, Steering, Topic};
use program::{Call, Choice, Direction, Experience, Manner, Origin, Phrase, Type, Value, Verb};

use super::{Narrator, clock};

impl<'a> Narrator<'a> {
    /// An argument with no value is named by its kind.
    pub fn deed(&self, verb: Verb, args: &[Value]) -> String {
        let program = self.program();
        let filled = |phrase: &Phrase| {
            phrase.filled(|slot| match (args[slot], &phrase.slots[slot].value_type) {
                (Value::Nothing, &Type::Thing(kind)) => with_article(&program.ontology.kinds[kind].words()),
                (Value::Nothing, _) => "something".to_owned(),
                (words, Type::Text) => format!("\"{}\"", self.value(words)),
                (value, _) => self.value(value),
            })
        };
        let manner = match verb {
            Verb::Goal(goal) => return filled(&program.goals[goal].phrase),
            Verb::Action(action) => return filled(&program.actions[action].phrase),
            Verb::Walk(manner) => manner,
        };
        let named = |value: &Value| value.thing().map_or("somewhere", |thing| self.name(thing));
        let words = match (manner, args) {
            (Manner::Stroll, _) => return "stroll".to_owned(),
            (Manner::Through, [load, _]) => format!("push {} through", named(load)),
            (_, [load, _]) => format!("push {} to", named(load)),
            (Manner::To, _) => "go to".to_owned(),
            (Manner::Through, _) => "go through".to_owned(),
            (Manner::Flee, _) => "flee to".to_owned(),
            (Manner::Follow, _) => "follow".to_owned(),
            (Manner::Hide, _) => "take cover from".to_owned(),
            (Manner::Assist, _) => "help push".to_owned(),
        };
        format!("{words} {}", args.last().map_or("", named))
    }

    fn aim(&self, call: &Call) -> String {
        self.deed(Verb::Goal(call.goal), &call.args)
    }

    /// Its text, and where it is written.
    pub fn topic(&self, topic: &Topic) -> (String, Option<&'a Origin>) {
        let text_of =
            |origin: Option<&'a Origin>| (origin.map_or("(since edited)", |own| &own.text).to_owned(), origin);
        match topic {
            &Topic::Model { model, is_cast } => {
                let name = with_article(&self.program().models[model].name);
                (format!("{} as {name}", if is_cast { "cast" } else { "acting" }), self.origin(Choice::Model(model)))
            }
            Topic::Cause { occasion, at, root, is_paused } => {
                let (text, origin) = match *occasion {
                    Occasion::Told(scene) => {
                        let origin = self.program().scenes[scene].commands.iter().rev().find_map(|own| match own {
                            Direction::Tell { goal, origin, .. }
                                if root.as_ref().is_some_and(|root| root.goal == *goal) =>
                            {
                                Some(origin)
                            }
                            _ => None,
                        });
                        (format!("told by the script, in the scene \"{}\"", self.program().scenes[scene].name), origin)
                    }
                    Occasion::Reaction(id) => text_of(self.origin(Choice::Reaction(id))),
                    Occasion::Step(id) => text_of(self.origin(Choice::Step(id))),
                    Occasion::Default => ("with no orders at the start".to_owned(), None),
                    Occasion::Idle => ("with nothing else to do".to_owned(), None),
                };
                (format!("{}{text}, at {}", if *is_paused { "paused: " } else { "" }, clock(*at)), origin)
            }
            Topic::Goal { call, method, failure } => {
                let earlier = failure.as_ref().map(|reason| format!(", another way, since {}", self.reason(reason)));
                (
                    format!("to {}{}", self.aim(call), earlier.unwrap_or_default()),
                    method.and_then(|own| self.origin(Choice::Method(own))),
                )
            }
            &Topic::Step(step) => text_of(self.origin(Choice::Step(step))),
            &Topic::Wait { step, until } => {
                let (text, origin) = text_of(self.origin(Choice::Step(step)));
                (until.map_or(text.clone(), |until| format!("{text}, until {}", clock(until))), origin)
            }
            Topic::Deed { step, verb, args, is_under_way, steering, is_searching } => {
                let (written, origin) = text_of(self.origin(Choice::Step(*step)));
                let state = match steering {
                    _ if !is_under_way => " (held up by something more urgent)",
                    _ if *is_searching => " (searching for the way)",
                    Some(Steering::Blocked) => " (blocked)",
                    Some(Steering::Waiting) => " (waiting)",
                    _ => "",
                };
                (
                    format!(
                        "{}{state}",
                        if args.iter().any(|arg| arg.is_nothing()) { written } else { self.deed(*verb, args) }
                    ),
                    origin,
                )
            }
        }
    }

    /// What the actor is doing, and what for: "trying to ..., in order to ...". `None` if it is doing nothing.
    pub fn gist(&self, actor: Thing, links: &[mind::Link]) -> Option<String> {
        let start = links.iter().position(|link| matches!(link.topic, Topic::Cause { is_paused: false, .. }))?;
        let links = &links[start..];
        let leaves = links.iter().enumerate().take_while(|(index, link)| *index == 0 || link.depth > 0);
        let leaves = leaves.filter(|(_, link)| matches!(link.topic, Topic::Deed { .. } | Topic::Wait { .. }));
        let (leaf, _) =
            leaves.min_by_key(|(_, link)| !matches!(link.topic, Topic::Deed { verb: Verb::Walk(_), .. }))?;
        let doing = match &links[leaf].topic {
            Topic::Wait { .. } => "waiting".to_owned(),
            deed => format!("trying to {}", self.topic(deed).0),
        };
        let goals = || {
            links[..leaf]
                .iter()
                .rev()
                .filter_map(|link| if let Topic::Goal { call, .. } = &link.topic { Some(call) } else { None })
        };
        let goal = |call: &Call| &self.program().goals[call.goal];
        let is_own = |call: &&Call| {
            !goal(call).is_anonymous
                && ![program::Goal::IDLE, program::Goal::DEFAULT].contains(&goal(call).phrase.key().as_str())
        };
        let purpose = match goals().filter(is_own).min_by_key(|call| !goal(call).is_notable) {
            Some(call) => format!("in order to {}", self.aim(call)),
            None => match (&links[0].topic, links[0].premises.first()) {
                (_, Some(premise)) => format!("because {}", self.claim(self.pronoun(actor, false), premise)),
                (Topic::Cause { occasion: Occasion::Told(_), .. }, _) => "as the script asked".to_owned(),
                (Topic::Cause { occasion: Occasion::Idle | Occasion::Default, .. }, _) => {
                    "having nothing else to do".to_owned()
                }
                (cause, _) => format!("because of \"{}\"", self.topic(cause).1.map_or("", |own| &own.text)),
            },
        };
        Some(format!("{doing}, {purpose}"))
    }

    /// The sentence, and where the condition that it names is written. `absence` is why it can do nothing at all,
    /// and `gist` what it is doing instead.
    pub fn excuse<'e>(
        &self,
        actor: Thing,
        (verb, args): (Verb, &[Value]),
        excuse: &'e Excuse,
        (absence, gist): (Option<String>, Option<String>),
    ) -> (String, Option<&'e Origin>)
    where
        'a: 'e,
    {
        let (name, she, deed, program) =
            (self.name(actor), self.pronoun(actor, false), self.deed(verb, args), self.program());
        let goal = excuse.trail.last().map(|&method| &program.goals[program.methods[method].goal]);
        let of_trail = excuse.trail.last().map(|&method| program.methods[method].goal);
        let wider = of_trail
            .zip(goal)
            .map(|(id, goal)| self.deed(Verb::Goal(id), &vec![Value::Nothing; goal.phrase.slots.len()]));
        let beliefs: Vec<String> = excuse.premises.iter().take(3).map(|premise| self.claim(she, premise)).collect();
        let since = if beliefs.is_empty() { String::new() } else { format!(", since {}", beliefs.join(", and ")) };
        let (reason, origin) = match &excuse.obstacle {
            Obstacle::UnderWay { is_paused } if wider.is_none() => {
                let state = if *is_paused { ", but has broken off for something more urgent" } else { " now" };
                return (format!("{name} is trying to {deed}{state}."), None);
            }
            Obstacle::Past { experience, args, at, reason } => {
                let (at, reason) = (clock(*at), reason.as_ref().map(|own| self.reason(own)).unwrap_or_default());
                let text = match (*experience, wider.is_some()) {
                    (Experience::Managed(task), false) => {
                        return (format!("{name} did {}, at {at}.", self.task(task, args)), None);
                    }
                    (Experience::Managed(task), true) => {
                        format!("{she} had no call to in order to {}, which was over by {at}", self.task(task, args))
                    }
                    (Experience::Failed(_), false) => format!("{she} tried, and failed at {at}, because {reason}"),
                    (Experience::Failed(task), true) => {
                        format!("{she} failed to {} at {at}, because {reason}", self.task(task, args))
                    }
                    (Experience::Dropped(_), false) => format!("{she} began, and broke off at {at}"),
                    (Experience::Dropped(goal), true) => {
                        format!("{she} stopped trying to {} at {at}", self.deed(Verb::Goal(goal), args))
                    }
                    _ => format!(
                        "{she} overlooked {} at {at}, for want of accuracy",
                        args[0].thing().map_or("", |own| self.pronoun(own, true))
                    ),
                };
                (text, None)
            }
            &Obstacle::Unknown { thing, is_certain } => {
                let forgotten = if is_certain { "" } else { ", or has forgotten" };
                (format!("{she} has never seen {}{forgotten}", self.pronoun(thing, true)), None)
            }
            _ if absence.is_some() => (format!("{she} {}", absence.unwrap_or_default()), None),
            Obstacle::Unmet(origin) if beliefs.is_empty() => {
                (format!("\"{}\" does not apply", origin.text), Some(origin))
            }
            Obstacle::Unmet(origin) => (beliefs.join(", and "), Some(origin)),
            &Obstacle::OtherModel(model) => {
                let model = &program.models[model];
                (format!("{she} is not acting as {}{since}", with_article(&model.name)), Some(&model.origin))
            }
            &Obstacle::OtherMethod(method) => {
                let origin = self.origin(Choice::Method(method));
                (format!("{she} is following \"{}\" instead", origin.map_or("", |own| &own.text)), origin)
            }
            &Obstacle::Unlisted(step, thing) => {
                let text = format!(
                    "{} did not qualify when {she} went through \"{}\"",
                    self.name(thing),
                    program.steps[step].origin.text
                );
                (text, Some(&program.steps[step].origin))
            }
            Obstacle::NotYet | Obstacle::UnderWay { .. } => (
                format!(
                    "{she} has not come to that step{}",
                    gist.map(|own| format!(", and is {own}")).unwrap_or_default()
                ),
                None,
            ),
            Obstacle::Unasked => (
                format!(
                    "nothing has asked {} to{}",
                    self.pronoun(actor, true),
                    wider.map(|own| format!(" {own}")).unwrap_or_default()
                ),
                None,
            ),
        };
        (format!("{name} did not {deed}: {reason}."), origin)
    }
}
