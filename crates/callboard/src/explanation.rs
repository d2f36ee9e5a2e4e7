//! An actor's account of itself: why it is doing what it is, why not something else, and what it believes.

use std::fmt;

use base::{Thing, Tick, clock};
use program::{Args, Call, Choice, Origin, Premise, Reason, Verb};
use serde::{Deserialize, Serialize};

use crate::narration::{Narrator, Question};
use crate::{Actor, Error, Status, ThingId};

/// An answer to "why?" or "why not?". It is displayed as its summary, and then its links as an outline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// One sentence.
    pub summary: String,
    /// From what set the actor off, through its goals, to what it is doing or is kept from doing.
    pub links: Vec<Link>,
}

/// One goal, choice or step of an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// It serves the last link before it that is less deep.
    pub depth: usize,
    /// Such as "to evacuate Mr Rossi".
    pub text: String,
    /// Where it is written.
    pub place: Option<Place>,
    /// What it rested on, as that was believed at the time.
    pub beliefs: Vec<Belief>,
}

/// A line of a `.play` file. It is displayed as `file.play:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Within the scenario's folder, or under `library/`. Or it is an order of the run, such as `order 3`.
    pub file: String,
    /// From 1. Of an order, 0.
    pub line: usize,
}

/// Something that an actor takes to be so. It is displayed with where it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Belief {
    /// Such as "the side door is locked".
    pub text: String,
    /// How it was got.
    pub source: Source,
    /// When it was last borne out. For what was told, that is when it was for the teller.
    #[serde(rename = "t")]
    pub time_s: f64,
    #[serde(rename = "how", default, skip_serializing_if = "Option::is_none")]
    pub(crate) provenance: Option<String>,
}

/// How a [`Belief`] was got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// Nothing has shown otherwise.
    Assumed,
    /// It is part of the actor's background.
    Beforehand,
    /// By sight.
    Seen,
    /// By hearing.
    Heard,
    /// By smell.
    Smelt,
    /// From this actor.
    Told(ThingId),
    /// By looking closely, or by trying something and failing.
    Examined,
    /// It is the actor's own state, deed or note.
    Own,
    /// It has faded, and is held no longer.
    Forgotten,
    /// It is a situation that is broadcast to all.
    Announced,
}

impl Place {
    pub(crate) fn of(origin: &Origin) -> Self {
        Self { file: origin.file.clone(), line: origin.line }
    }
}

impl Belief {
    pub(crate) fn of(narrator: &Narrator, believer: &str, premise: &Premise) -> Self {
        let source = match premise.source {
            program::Source::Assumed => Source::Assumed,
            program::Source::Beforehand => Source::Beforehand,
            program::Source::Seen => Source::Seen,
            program::Source::Heard => Source::Heard,
            program::Source::Smelt => Source::Smelt,
            program::Source::Told(teller, _) => Source::Told(ThingId(teller)),
            program::Source::Examined => Source::Examined,
            program::Source::Own => Source::Own,
            program::Source::Forgotten => Source::Forgotten,
            program::Source::Announced => Source::Announced,
        };
        Self {
            text: narrator.claim(believer, premise),
            source,
            time_s: premise.at.seconds(),
            provenance: narrator.provenance(premise),
        }
    }
}

/// All that an answer to "why?" is made from, before it is put into words.
pub(crate) struct Reflection {
    pub actor: Thing,
    links: Vec<mind::Link>,
    absence: Option<String>,
    /// Why it is stranded.
    reason: Option<String>,
    safe_at_s: Option<f64>,
    last_failure: Option<(Call, Tick, Reason)>,
}

impl Reflection {
    pub fn explain(&self, narrator: &Narrator) -> Explanation {
        let state = || match (narrator.gist(self.actor, &self.links), &self.reason, self.safe_at_s, &self.last_failure)
        {
            (Some(gist), ..) => format!("is {gist}"),
            (_, Some(reason), ..) => format!("is stranded: {reason}"),
            (_, _, Some(since_s), _) => format!("has been safe since {}, and has nothing to do", clock(since_s)),
            (.., Some((call, at, reason))) => {
                let (goal, reason) = (narrator.deed(Verb::Goal(call.goal), &call.args), narrator.reason(reason));
                format!("has nothing to do, having failed to {goal} at {}: {reason}", clock(at.seconds()))
            }
            _ => "has nothing to do".to_owned(),
        };
        let name = narrator.name(self.actor);
        let link = |own: &mind::Link| {
            let (text, origin) = narrator.topic(&own.topic);
            let beliefs = own.premises.iter().map(|premise| Belief::of(narrator, name, premise)).collect();
            Link { depth: own.depth, text, place: origin.map(Place::of), beliefs }
        };
        let summary = format!("{name} {}.", self.absence.clone().unwrap_or_else(state));
        Explanation { summary, links: self.links.iter().map(link).collect() }
    }
}

impl Actor<'_> {
    /// Why it is doing what it is now.
    pub fn why(&self) -> Explanation {
        self.reflect().explain(&self.run.narrator())
    }

    /// It changes whenever a [`reflection`](Self::reflect) would be about something else.
    #[cfg(feature = "recording")]
    pub(crate) fn signature(&self, context: &mind::Context) -> u64 {
        let presence = 2 * self.status() as u64 + u64::from(self.is_present());
        self.mind().signature(context, || self.stance()) ^ (presence + 1)
    }

    pub(crate) fn reflect(&self) -> Reflection {
        let failure = self.mind().last_failure().filter(|_| self.mind().goal().is_none());
        Reflection {
            actor: self.id().0,
            links: self.mind().why(&self.run.context(), self.stance()),
            absence: self.absence(),
            reason: self.reason().map(str::to_owned),
            safe_at_s: self.safe_at_s(),
            last_failure: failure.map(|(call, at, reason)| (call, at, reason.clone())),
        }
    }

    /// Why it is not doing `deed`: a goal, an action or a walk as a step would name it, such as "evacuate Mr Rossi".
    /// Its first words will do. Fails if the scenario has no such thing.
    pub fn why_not(&self, deed: &str) -> Result<Explanation, Error> {
        let (truth, narrator) = (&self.run.state.truth, self.run.narrator());
        let deeds = self.run.scenario.0.read(truth, &mut truth.words.clone(), |context| context.deeds(deed));
        let is_known =
            |arg: &program::Value| !matches!(arg, program::Value::Word(word) if word.0 as usize >= truth.words.count());
        let deeds = deeds.map_err(Error::one)?.into_iter().map(|(verb, args)| {
            (verb, args.into_iter().map(|arg| if is_known(&arg) { arg } else { program::Value::Nothing }).collect())
        });
        let ask = |(verb, args): (Verb, Args)| {
            (self.mind().why_not(&self.run.context(), self.stance(), verb, &args), verb, args)
        };
        let answers = deeds.rev().map(ask);
        let (excuse, verb, args) =
            answers.max_by_key(|own| own.0.nearness()).expect("a question that is read has a meaning");
        let gist = narrator.gist(self.id().0, &self.mind().why(&self.run.context(), self.stance()));
        let (summary, origin) =
            narrator.excuse(Question { actor: self.id().0, verb, args: &args, absence: self.absence(), gist }, &excuse);
        let trail = excuse.trail.iter().rev().filter_map(|&method| narrator.origin(Choice::Method(method)));
        let mut links: Vec<Link> = origin
            .into_iter()
            .chain(trail)
            .enumerate()
            .map(|(depth, own)| self.link(depth, own.text.clone(), Some(own), &[]))
            .collect();
        if origin.is_some() || !excuse.premises.is_empty() {
            let text = origin.map_or_else(|| narrator.deed(verb, &args), |own| own.text.clone());
            links.splice(..usize::from(origin.is_some()), [self.link(0, text, origin, &excuse.premises)]);
        }
        Ok(Explanation { summary, links })
    }

    /// For a benchmark.
    #[doc(hidden)]
    pub fn plan_afresh(&self, posed: &mut dyn FnMut()) -> Option<usize> {
        self.mind().plan_afresh(&self.run.context(), self.stance(), posed)
    }

    /// All that it believes of other things, beyond what it knew beforehand.
    pub fn beliefs(&self) -> Vec<Belief> {
        self.in_words(&self.mind().premises(&self.run.context(), self.stance()))
    }

    fn in_words(&self, premises: &[Premise]) -> Vec<Belief> {
        premises.iter().map(|premise| Belief::of(&self.run.narrator(), self.name(), premise)).collect()
    }

    fn link(&self, depth: usize, text: String, origin: Option<&Origin>, premises: &[Premise]) -> Link {
        Link { depth, text, place: origin.map(Place::of), beliefs: self.in_words(premises) }
    }

    /// Why it can do nothing at all, if it cannot.
    fn absence(&self) -> Option<String> {
        match (self.status(), self.safe_at_s()) {
            (Status::Removed, _) => Some("has been removed".to_owned()),
            (Status::Incapacitated, _) => Some("is incapacitated".to_owned()),
            _ if self.is_present() && !self.is_leaving() => None,
            (_, Some(at_s)) => Some(format!("left the building at {}", clock(at_s))),
            _ => Some("has yet to enter".to_owned()),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.line == 0 { out.write_str(&self.file) } else { write!(out, "{}:{}", self.file, self.line) }
    }
}

impl fmt::Display for Belief {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)?;
        self.provenance.iter().try_for_each(|provenance| write!(out, " ({provenance})"))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.summary)?;
        for (index, link) in self.links.iter().enumerate() {
            let indent = "  ".repeat(link.depth);
            write!(out, "{}\n{indent}{}", if index == 0 { "\n" } else { "" }, link.text)?;
            link.place.iter().try_for_each(|place| write!(out, "  [{place}]"))?;
            link.beliefs.iter().try_for_each(|belief| write!(out, "\n{indent}  - {belief}"))?;
        }
        Ok(())
    }
}
