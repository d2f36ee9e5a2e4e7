//! Puts an actor's answer to "why?" into English.

use base::Thing;
use mind::{Grip, Occasion, Steering, Topic};
use program::{Call, Choice, Direction, Goal, Manner, Origin, Planned, Purpose, Teller, Value, Verb};

use super::{Narrator, clock};

pub(super) const LINGERING: &str = "what brought that on has fallen well below its threshold";

impl<'a> Narrator<'a> {
    /// An argument with no value is named by its kind.
    pub fn deed(&self, verb: Verb, args: &[Value]) -> String {
        let program = self.program;
        let manner = match verb {
            Verb::Goal(goal) if program.goals[goal].is_anonymous() && program.goals[goal].ordered.is_none() => {
                return steps(self.phrase(&program.goals[goal].phrase, args));
            }
            Verb::Goal(goal) if program.goals[goal].phrase.key() == Goal::DEFAULT => {
                return "follow the default plan".to_owned();
            }
            Verb::Goal(goal) => return self.phrase(&program.goals[goal].phrase, args),
            Verb::Action(action) => return self.phrase(&program.actions[action].phrase, args),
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

    pub(super) fn plan(&self, Planned { purpose, deeds, is_change }: &Planned) -> String {
        const MOST_LISTED: usize = 40;
        let purpose = match purpose {
            Purpose::Goal(call) => self.goal(call),
            Purpose::Aim(words) => format!("see{}", self.reason(words)),
        };
        let mut listed: Vec<String> =
            deeds.iter().take(MOST_LISTED).map(|(verb, args)| self.deed(*verb, args)).collect();
        listed.extend((deeds.len() > MOST_LISTED).then(|| format!("and {} more", deeds.len() - MOST_LISTED)));
        let listed = if listed.is_empty() { "nothing needs doing".to_owned() } else { listed.join("; ") };
        format!("plan {}how to {purpose}: {listed}", if *is_change { "anew " } else { "" })
    }

    /// Its text, and where it is written.
    pub fn topic(&self, topic: &Topic) -> (String, Option<&'a Origin>) {
        let text_of =
            |origin: Option<&'a Origin>| (origin.map_or("(since edited)", |own| &own.text).to_owned(), origin);
        match topic {
            &Topic::Model { model, grip } => {
                let text = match grip {
                    Some(Grip::Cast(_)) => format!("cast as {}", self.model(model)),
                    Some(Grip::Lingering) => format!("still acting as {}, until {LINGERING}", self.model(model)),
                    None => format!("acting as {}", self.model(model)),
                };
                (text, self.origin(Choice::Model(model)))
            }
            &Topic::Branch(step, holds) => {
                let (text, origin) = text_of(self.origin(Choice::Step(step)));
                (format!("{text}: {}", if holds { "yes" } else { "no, and so otherwise" }), origin)
            }
            Topic::Cause { occasion, at, root, is_paused } => {
                let (text, origin) = match *occasion {
                    Occasion::Told(Teller::Trainer) => ("told by the trainer".to_owned(), None),
                    Occasion::Told(Teller::Player) => ("chosen by the player".to_owned(), None),
                    Occasion::Told(Teller::Actor(own)) => (format!("told by {}", self.name(own)), None),
                    Occasion::Told(Teller::Scene(scene)) => {
                        let scene = self.program.scenes.get(scene);
                        let origin = scene.iter().flat_map(|own| &own.commands).rev().find_map(|own| match own {
                            Direction::Tell { goal, origin, .. }
                                if root.as_ref().is_some_and(|root| root.goal == *goal) =>
                            {
                                Some(origin)
                            }
                            _ => None,
                        });
                        (
                            format!(
                                "told by the script, in the scene \"{}\"",
                                scene.map_or("(since edited)", |own| &own.name)
                            ),
                            origin,
                        )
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
                    format!("to {}{}", self.goal(call), earlier.unwrap_or_default()),
                    method.and_then(|own| self.origin(Choice::Method(own))),
                )
            }
            Topic::Planning => ("working out a plan".to_owned(), None),
            &Topic::Turn { resource, since, behind, user, policy } => {
                let behind = behind.map(|own| format!(", behind {}", self.name(own)));
                let user = user.map(|own| format!(", while {} has it", self.name(own)));
                let (others, policy) = (behind.or(user).unwrap_or_default(), self.value(policy));
                (
                    format!(
                        "waiting since {} for a turn at {}{others} (policy: {policy})",
                        clock(since),
                        self.name(resource)
                    ),
                    None,
                )
            }
            &Topic::Aim { step, ref words } => {
                (format!("to see{}", self.reason(words)), self.origin(Choice::Step(step)))
            }
            Topic::Later { verb, args, method } => {
                let (to, origin) =
                    (method.map_or("", |_| "to "), method.and_then(|own| self.origin(Choice::Method(own))));
                (format!("then {to}{}", self.deed(*verb, args)), origin)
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
                    Some(Steering::Blocked) if *is_searching => " (searching for the way, and blocked)",
                    Some(Steering::Waiting) if *is_searching => " (searching for the way, and waiting)",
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
        let is_aside = |link: &mind::Link| match link.topic {
            Topic::Deed { verb: Verb::Action(action), .. } => {
                self.program.actions[action].uses == program::Executors::VOICE
            }
            _ => false,
        };
        // A word that is said in passing is not what the actor is about, while its own deed goes on.
        let goes_on = |link: &mind::Link| matches!(link.topic, Topic::Deed { is_under_way: true, .. });
        let start = match &links[start..] {
            [_, word, rest @ ..]
                if is_aside(word) && rest.first().is_some_and(|own| own.depth == 0) && rest.iter().any(goes_on) =>
            {
                start + 2
            }
            _ => start,
        };
        let links = &links[start..];
        let leaves = links.iter().enumerate().take_while(|(index, link)| *index == 0 || link.depth > 0);
        let leaves =
            leaves.filter(|(_, link)| matches!(link.topic, Topic::Deed { .. } | Topic::Wait { .. } | Topic::Planning));
        let (leaf, _) =
            leaves.min_by_key(|(_, link)| !matches!(link.topic, Topic::Deed { verb: Verb::Walk(_), .. }))?;
        let doing = match &links[leaf].topic {
            &Topic::Wait { step, until: None } => format!("waiting, at \"{}\"", self.program.steps[step].origin.text),
            Topic::Wait { .. } => "waiting".to_owned(),
            Topic::Planning => self.topic(&Topic::Planning).0,
            deed => format!("trying to {}", self.topic(deed).0),
        };
        let goals = || {
            links[..leaf]
                .iter()
                .rev()
                .filter_map(|link| if let Topic::Goal { call, .. } = &link.topic { Some(call) } else { None })
        };
        let goal = |call: &Call| &self.program.goals[call.goal];
        let is_own = |call: &&Call| {
            !goal(call).is_anonymous() && ![Goal::IDLE, Goal::DEFAULT].contains(&goal(call).phrase.key().as_str())
        };
        let purpose = match goals().filter(is_own).find(|call| goal(call).is_notable).or(goals().rfind(is_own)) {
            Some(call) => format!("in order to {}", self.goal(call)),
            None => match (&links[0].topic, links[0].premises.first()) {
                (_, Some(premise)) => format!("because {}", self.claim(self.pronoun(actor, false), premise)),
                (Topic::Cause { occasion: Occasion::Told(Teller::Trainer), .. }, _) => {
                    "as the trainer asked".to_owned()
                }
                (Topic::Cause { occasion: Occasion::Told(Teller::Actor(own)), .. }, _) => {
                    format!("as {} asked", self.name(*own))
                }
                (Topic::Cause { occasion: Occasion::Told(Teller::Player), .. }, _) => "as the player chose".to_owned(),
                (Topic::Cause { occasion: Occasion::Told(_), .. }, _) => "as the script asked".to_owned(),
                (Topic::Cause { occasion: Occasion::Default, .. }, _) => "by default".to_owned(),
                (Topic::Cause { occasion: Occasion::Idle, .. }, _) => "having nothing else to do".to_owned(),
                (cause, _) => format!("because of \"{}\"", self.topic(cause).1.map_or("", |own| &own.text)),
            },
        };
        Some(format!("{doing}, {purpose}"))
    }
}

/// Steps on one line, as something that one can set out to do.
fn steps(line: String) -> String {
    const LONGEST: usize = 60;
    match line.char_indices().nth(LONGEST) {
        _ if !line.contains([';', '(']) && !line.starts_with("try ") => line,
        Some((end, _)) => format!("do ({}…)", line[..end].trim_end()),
        None => format!("do ({line})"),
    }
}
