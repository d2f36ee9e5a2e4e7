//! What actors are saying, and the noises that their actions make.

use base::Tick;
use program::{Account, Change, Fact, Serial, Word};
use serde::{Deserialize, Serialize};

use crate::{Setting, Ticket, Truth};

/// Ordinary speech is understood this far.
pub(crate) const SPEECH_M: f32 = 10.0;
/// However brief its action, a sound lasts until everyone has had a turn to listen.
pub(crate) const SHORTEST_TICKS: u32 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sound {
    /// It lasts until then, and for as long as this action of its actor's does.
    pub until: Tick,
    pub serial: Serial,
    pub earshot_m: f32,
    pub channel: Option<Word>,
    pub words: Option<Fact>,
    pub account: Option<Box<Account>>,
}

impl Truth {
    pub fn end_sounds(&mut self, setting: Setting) {
        let (now, own) = (self.now(), &mut self.particulars);
        let mut unsaid = Vec::new();
        own.sounds.retain(|&actor, sounds| {
            let is_over = |sound: &mut Sound| {
                sound.until <= now && !own.underway.contains_key(&Ticket { actor, serial: sound.serial })
            };
            let words: Vec<Fact> = sounds.extract_if(.., is_over).filter_map(|sound| sound.words).collect();
            unsaid
                .extend(words.into_iter().filter(|fact| sounds.iter().all(|sound| sound.words.as_ref() != Some(fact))));
            !sounds.is_empty()
        });
        unsaid.into_iter().for_each(|fact| self.apply(setting, Change::Relate { fact, holds: false }, None));
    }
}
