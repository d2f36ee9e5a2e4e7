//! What actors are saying, and the noises that their actions make.

use base::spelling::{as_heard, squash};
use base::{Thing, Tick};
use program::{Account, Action, Args, Change, Fact, Locals, Relation, Serial, Value};
use serde::{Deserialize, Serialize};

use crate::{Setting, Ticket, Truth};

/// Ordinary speech is understood this far.
const SPEECH_M: f32 = 10.0;
/// However brief its action, a sound lasts until everyone has had a turn to listen.
const SHORTEST_TICKS: u32 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sound {
    /// It lasts until then, and for as long as this action of its actor's does.
    pub until: Tick,
    pub serial: Serial,
    pub earshot_m: f32,
    pub channel: Option<u32>,
    pub words: Option<Fact>,
    #[serde(deserialize_with = "base::renaming::or_default")]
    pub account: Option<Box<Account>>,
}

impl Truth {
    /// Stands for the actor's radio channel, however that is spelt.
    pub(crate) fn channel(&self, setting: Setting, actor: Thing) -> Option<u32> {
        let Value::Word(word) = self.quality(setting, actor, setting.program.ontology.core.radio_channel) else {
            return None;
        };
        Some(base::fingerprint(&squash(self.words.text(word))))
    }

    pub(crate) fn make_sound(
        &mut self,
        setting: Setting,
        Ticket { actor, serial }: Ticket,
        (action, locals): (&Action, &mut Locals),
        words: Option<Value>,
        account: Option<Box<Account>>,
    ) {
        let earshot_m =
            action.earshot_m.as_ref().and_then(|own| self.view(setting).eval(Some(actor)).value(own, locals).number());
        let heard = if let Some(Value::Word(word)) = words { Some(as_heard(self.words.text(word))) } else { None };
        let args = heard.map(|text| Args::from_slice(&[Value::Thing(actor), Value::Word(self.words.intern(&text))]));
        let words = setting.program.relation(Relation::SAYS).zip(args).map(|(relation, args)| Fact { relation, args });
        words.iter().for_each(|fact| self.apply(setting, Change::Relate { fact: fact.clone(), holds: true }, None));
        let (until, channel) =
            (self.now().plus(SHORTEST_TICKS), self.channel(setting, actor).filter(|_| action.is_by_radio));
        let sound = Sound { until, serial, earshot_m: earshot_m.unwrap_or(SPEECH_M), channel, words, account };
        self.particulars.sounds.entry(actor).or_default().push(sound);
    }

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
