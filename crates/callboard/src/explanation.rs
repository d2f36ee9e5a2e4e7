//! An actor's account of itself: why it is doing what it is, why not something else, and what it believes.

use std::fmt;

use base::clock;
use program::{Args, Choice, Origin, Premise, Verb};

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
    /// Within the scenario's folder, or under `library/`.
    pub file: String,
    /// From 1.
    pub line: usize,
}

/// Something that an actor takes to be so. It is displayed with where it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Belief {
    /// Such as "the side door is locked".
    pub text: String,
    /// How it was got.
    pub source: Source,
    /// When it was last borne out. For what was told, that is when it was for the teller.
    pub time_s: f64,
    provenance: Option<String>,
}

/// How a [`Belief`] was got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        };
        Self {
            text: narrator.claim(believer, premise),
            source,
            time_s: premise.at.seconds(),
            provenance: narrator.provenance(premise),
        }
    }
}

impl Actor<'_> {
    /// Why it is doing what it is now.
    pub fn why(&self) -> Explanation {
        let (narrator, links) = (self.run.narrator(), self.mind().why(&self.run.context(), self.stance()));
        let state = match (narrator.gist(self.id().0, &links), self.reason(), self.safe_at_s()) {
            (Some(gist), ..) => format!("is {gist}"),
            (_, Some(reason), _) => format!("is stranded: {reason}"),
            (_, _, Some(since_s)) => format!("has been safe since {}, and has nothing to do", clock(since_s)),
            _ => match self.mind().last_failure() {
                Some((call, at, reason)) => {
                    let (goal, reason) = (narrator.deed(Verb::Goal(call.goal), &call.args), narrator.reason(reason));
                    format!("has nothing to do, having failed to {goal} at {}: {reason}", clock(at.seconds()))
                }
                None => "has nothing to do".to_owned(),
            },
        };
        let link = |own: &mind::Link| {
            let (text, origin) = narrator.topic(&own.topic);
            self.link(own.depth, text, origin, &own.premises)
        };
        Explanation {
            summary: format!("{} {}.", self.name(), self.absence().unwrap_or(state)),
            links: links.iter().map(link).collect(),
        }
    }

    /// Why it is not doing `deed`: a goal, an action or a walk as a step would name it, such as "evacuate Mr Rossi".
    /// Its first words will do. Fails if the scenario has no such thing.
    pub fn why_not(&self, deed: &str) -> Result<Explanation, Error> {
        let (truth, program, narrator) = (&self.run.state.truth, &self.run.scenario.0.program, self.run.narrator());
        let mut names = lang::Names::default();
        truth.facts.things().for_each(|thing| names.add(truth.name(thing), thing, truth.facts.row(thing).0));
        let ask = |(verb, args): (Verb, Args)| {
            (self.mind().why_not(&self.run.context(), self.stance(), verb, &args), verb, args)
        };
        let answers = lang::read_deeds(program, &names, deed).map_err(Error::one)?.into_iter().rev().map(ask);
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
        write!(out, "{}:{}", self.file, self.line)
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
