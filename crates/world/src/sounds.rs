//! What actors are saying, and the noises that their actions make.

use base::spelling::{as_heard, squash};
use base::{Thing, Tick};
use program::{Account, Action, Args, Change, Fact, Given, Locals, Relation, Serial, Teller, Term, Value};
use serde::{Deserialize, Serialize};

use crate::senses::reaches;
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
    /// That its actor says the words, and to whom.
    pub facts: Vec<Fact>,
    #[serde(deserialize_with = "base::renaming::or_default")]
    pub account: Option<Box<Account>>,
}

/// An order, as it was given.
#[derive(Clone, Debug)]
pub struct Utterance {
    pub text: String,
    pub by: Teller,
    /// Those whom a script or a speaker has addressed, or all who have heard it.
    pub audience: Vec<Thing>,
    /// It is only for those of the audience whom it names.
    pub is_to_all: bool,
    /// A script's names, and its walk if that waits for the order to be carried out.
    pub names: Given,
    pub walk: Option<u32>,
}

impl Truth {
    /// What an action says, if anything, and to whom.
    pub(crate) fn speech(
        &mut self,
        setting: Setting,
        actor: Thing,
        (action, locals): (&Action, &mut Locals),
    ) -> (Option<Value>, Option<Thing>) {
        let world = self.view(setting);
        let mut value = |term: &Term| world.eval(Some(actor)).value(term, locals);
        let (listener, pieces): (_, Args) =
            (action.listener.as_ref().and_then(|own| value(own).thing()), action.says.iter().map(value).collect());
        let text = |&piece: &Value| match piece {
            Value::Word(word) => self.words.text(word).to_owned(),
            Value::Thing(thing) => self.name(thing).to_owned(),
            Value::Number(number) => ((number * 100.0).round() / 100.0).to_string(),
            Value::Flag(flag) => if flag { "yes" } else { "no" }.to_owned(),
            Value::Nothing => "nothing".to_owned(),
        };
        if let [] | [Value::Word(_)] = pieces[..] {
            return (pieces.first().copied(), listener);
        }
        let text: String = pieces.iter().map(text).collect();
        (Some(Value::Word(self.words.intern(&text))), listener)
    }

    /// Passes on the order that an action has finished saying, to those who could hear it.
    pub(crate) fn give_order(&mut self, setting: Setting, actor: Thing, (action, locals): (&Action, &mut Locals)) {
        let (Some(Value::Word(words)), listener) = self.speech(setting, actor, (action, locals)) else { return };
        let (earshot_m, channel) = self.carriage(setting, actor, (action, locals));
        let hears = |&other: &Thing| {
            let hearing =
                self.quality(setting, other, setting.program.ontology.core.hearing).number().unwrap_or_default();
            let is_near = |(from, to)| reaches(self.view(setting), from, to, hearing * earshot_m);
            other != actor
                && hearing > 0.0
                && ((channel.is_some() && self.channel(setting, other) == channel)
                    || self.position(actor).zip(self.position(other)).is_some_and(is_near))
        };
        let candidates = if listener.is_some() { listener.as_slice() } else { self.actors() };
        let audience: Vec<Thing> = candidates.iter().copied().filter(hears).collect();
        let (text, by) = (self.words.text(words).to_owned(), Teller::Actor(actor));
        self.news.orders.push(Utterance {
            text,
            by,
            audience,
            is_to_all: listener.is_none(),
            names: Given::new(),
            walk: None,
        });
    }

    /// How far an action is heard, and on which channel.
    fn carriage(&self, setting: Setting, actor: Thing, (action, locals): (&Action, &mut Locals)) -> (f32, Option<u32>) {
        let earshot_m =
            action.earshot_m.as_ref().and_then(|own| self.view(setting).eval(Some(actor)).value(own, locals).number());
        (earshot_m.unwrap_or(SPEECH_M), self.channel(setting, actor).filter(|_| action.is_by_radio))
    }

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
        (words, listener): (Option<Value>, Option<Thing>),
        account: Option<Box<Account>>,
    ) {
        let heard = if let Some(Value::Word(word)) = words { Some(as_heard(self.words.text(word))) } else { None };
        let heard = heard.map(|text| Value::Word(self.words.intern(&text)));
        let fact = |(key, value): (&str, Option<Value>)| {
            let args = Args::from_slice(&[Value::Thing(actor), value?]);
            Some(Fact { relation: setting.program.relation(key)?, args })
        };
        let facts = [(Relation::SAYS, heard), (Relation::SPEAKS_TO, listener.map(Value::Thing))];
        let facts: Vec<Fact> = facts.into_iter().filter_map(fact).collect();
        facts.iter().for_each(|fact| self.apply(setting, Change::Relate { fact: fact.clone(), holds: true }, None));
        let (earshot_m, channel) = self.carriage(setting, actor, (action, locals));
        let sound = Sound { until: self.now().plus(SHORTEST_TICKS), serial, earshot_m, channel, facts, account };
        self.particulars.sounds.entry(actor).or_default().push(sound);
    }

    pub fn end_sounds(&mut self, setting: Setting) {
        let (now, own) = (self.now(), &mut self.particulars);
        let mut unsaid = Vec::new();
        own.sounds.retain(|&actor, sounds| {
            let is_over = |sound: &mut Sound| {
                sound.until <= now && !own.underway.contains_key(&Ticket { actor, serial: sound.serial })
            };
            let words: Vec<Fact> = sounds.extract_if(.., is_over).flat_map(|sound| sound.facts).collect();
            unsaid.extend(words.into_iter().filter(|fact| sounds.iter().all(|sound| !sound.facts.contains(fact))));
            !sounds.is_empty()
        });
        unsaid.into_iter().for_each(|fact| self.apply(setting, Change::Relate { fact, holds: false }, None));
    }
}
