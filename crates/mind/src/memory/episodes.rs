//! Long-term memory: the last time that each thing was done, failed at or perceived. It does not fade.

use base::{Thing, Tick};
use program::{Args, Attitude, Experience, KindId, Premise, Reads, Reason, Value, Verb};
use serde::{Deserialize, Serialize};

use crate::Context;

/// Of those that some condition asks about.
const MOST_ASKED: usize = 4096;
/// Of the rest, which serve only to explain: in a small cast, and in a large one.
const MOST_OTHERS: (usize, usize) = (128, 4);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Episode {
    pub experience: Experience,
    pub args: Args,
    pub at: Tick,
    /// That of the first argument, which may be forgotten otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kind: Option<KindId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grounds: Option<Box<Grounds>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grounds {
    pub reason: Reason,
    pub premises: Box<[Premise]>,
}

impl Episode {
    pub fn new(experience: Experience, args: Args, at: Tick) -> Self {
        Self { experience, args, at, kind: None, grounds: None }
    }

    fn is_notable(&self, context: &Context) -> bool {
        match self.experience {
            Experience::Managed(Verb::Goal(goal))
            | Experience::Failed(Verb::Goal(goal))
            | Experience::Dropped(goal) => context.program.goals[goal].is_notable,
            Experience::Overlooked => true,
            _ => false,
        }
    }

    pub fn of_kind(self, kind: KindId) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub fn because(self, reason: Reason, premises: Box<[Premise]>) -> Self {
        Self { grounds: Some(Box::new(Grounds { reason, premises })), ..self }
    }
}

fn subject(args: &[Value]) -> Option<Thing> {
    args.first()?.thing()
}

/// In order of subject.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Episodes(#[serde(deserialize_with = "base::renaming::surviving")] Vec<Episode>);

impl Episodes {
    pub fn all(&self) -> &[Episode] {
        &self.0
    }

    fn find(&self, experience: Experience, args: &[Value]) -> Result<usize, usize> {
        let start = self.0.partition_point(|own| subject(&own.args) < subject(args));
        let mut alike = self.0[start..].iter().take_while(|own| subject(&own.args) == subject(args));
        alike
            .position(|own| own.experience == experience && own.args[..] == *args)
            .map(|index| start + index)
            .ok_or(start)
    }

    pub fn last(&self, experience: Experience, args: &[Value]) -> Option<Tick> {
        self.find(experience, args).ok().map(|index| self.0[index].at)
    }

    pub fn kind(&self, thing: Thing) -> Option<KindId> {
        self.0.iter().filter(|own| subject(&own.args) == Some(thing)).find_map(|own| own.kind)
    }

    pub fn add(&mut self, context: &Context, episode: Episode) -> Reads {
        let is_asked = |own: &Episode| context.program.asks(Attitude::Recalls(own.experience));
        let (is_wanted, most_others) =
            (is_asked(&episode), if context.is_detailed { MOST_OTHERS.0 } else { MOST_OTHERS.1 });
        match self.find(episode.experience, &episode.args) {
            Ok(index) => {
                self.0[index] = episode;
                return Reads::NOTHING;
            }
            Err(index) => {
                let usual = (self.0.len() + 2).min(most_others + 1);
                super::insert(&mut self.0, index, episode, usual);
            }
        }
        let most = if is_wanted { MOST_ASKED } else { most_others };
        let alike = || self.0.iter().enumerate().filter(|(_, own)| is_asked(own) == is_wanted);
        if self.0.len() > most && alike().count() > most {
            alike()
                .min_by_key(|(_, own)| (own.is_notable(context), own.at))
                .map(|(oldest, _)| oldest)
                .map(|oldest| self.0.remove(oldest));
        }
        if is_wanted { Reads::ITSELF } else { Reads::NOTHING }
    }
}
