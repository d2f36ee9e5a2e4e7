//! Puts events and reasons into English, using the scenario's own phrases.

mod beliefs;
mod direction;
mod why;
mod why_not;

use base::spelling::{third_person, with_article};
use base::{Thing, Tick};
use nav::Ground;
use program::{
    Call, Choice, Disagreement, Fact, Happening, Lexicon, ModelId, Origin, Phrase, Piece, Program, Reason, Sense,
    Sought, Type, Value, Verb,
};
use world::{Event, Setting, Truth};

pub(crate) use self::why_not::Question;

#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    pub program: &'a Program,
    pub ground: &'a Ground,
    pub roster: &'a dyn Roster,
}

/// All that words need of a run. A recording keeps its own, so that it can put events into words while the run goes on.
pub(crate) trait Roster {
    fn name(&self, thing: Thing) -> &str;
    fn words(&self) -> &Lexicon;
    /// That quality of an actor, and `None` of anything else.
    fn pronoun(&self, program: &Program, thing: Thing) -> Option<Value>;
}

impl Roster for Truth {
    fn name(&self, thing: Thing) -> &str {
        self.name(thing)
    }

    fn words(&self) -> &Lexicon {
        &self.words
    }

    fn pronoun(&self, program: &Program, thing: Thing) -> Option<Value> {
        self.body_of(thing).map(|_| self.facts.quality(&program.ontology, thing, program.ontology.core.pronoun))
    }
}

impl<'a> Narrator<'a> {
    pub fn of(roster: &'a dyn Roster, Setting { program, ground }: Setting<'a>) -> Self {
        Self { program, ground, roster }
    }

    /// "evacuating Mr Rossi"
    pub fn activity(&self, fact: &Fact) -> String {
        let phrase = &self.program.relations[fact.relation].phrase;
        self.phrase(&Phrase { parts: phrase.parts[2..].to_vec(), slots: phrase.slots.clone(), sieve: 0 }, &fact.args)
    }

    pub fn origin(&self, choice: Choice) -> Option<&'a Origin> {
        let program = self.program;
        match choice {
            Choice::Model(id) => program.models.get(id).map(|own| &own.origin),
            Choice::Reaction(id) => program.reactions.get(id).map(|own| &own.origin),
            Choice::Method(id) => program.methods.get(id).map(|own| &own.origin),
            Choice::Step(id) | Choice::Branch(id, _) => program.steps.get(id).map(|own| &own.origin),
        }
    }

    pub fn name(&self, thing: Thing) -> &'a str {
        self.roster.name(thing)
    }

    pub fn value(&self, value: Value) -> String {
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Flag(flag) => if flag { "yes" } else { "no" }.to_owned(),
            Value::Number(number) => rounded(number),
            Value::Word(word) => self.roster.words().text(word).to_owned(),
            Value::Thing(thing) => self.name(thing).to_owned(),
        }
    }

    fn phrase(&self, phrase: &Phrase, args: &[Value]) -> String {
        phrase.filled(|slot| match (args.get(slot).copied().unwrap_or_default(), &phrase.slots[slot].value_type) {
            (Value::Nothing, &Type::Thing(kind)) => with_article(&self.program.ontology.kinds[kind].words()),
            (Value::Nothing, _) => "something".to_owned(),
            (words, Type::Text) => format!("\"{}\"", self.value(words)),
            (value, _) => self.value(value),
        })
    }

    fn goal(&self, call: &Call) -> String {
        self.deed(Verb::Goal(call.goal), &call.args)
    }

    /// "a calm nurse". One word may as well be an adjective, so it is quoted.
    fn model(&self, id: ModelId) -> String {
        let (model, role) = (&self.program.models[id], &self.program.roles[self.program.models[id].role]);
        match &model.name {
            _ if role.common == Some(id) => with_article(&role.name),
            name if name.contains(' ') => with_article(name),
            name => format!("\"{name}\""),
        }
    }

    pub fn reason(&self, reason: &Reason) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Value(value) => self.value(*value),
            Piece::Setback(_) => String::new(),
        };
        reason.0.iter().map(text).collect()
    }

    /// As the actor that it is about would give it.
    pub fn own_reason(&self, actor: Thing, reason: &Reason) -> String {
        const FORMS: [(&str, &str); 4] = [("'s ", "my "), (" is ", "I am "), (" has ", "I have "), (" can ", "I can ")];
        let mut parts = reason
            .0
            .split(|own| *own == Piece::Value(Value::Thing(actor)))
            .map(|own| self.reason(&Reason(own.to_vec())));
        let first = parts.next().unwrap_or_default();
        parts.fold(first, |all, next| {
            match FORMS.into_iter().find_map(|(own, mine)| Some((mine, next.strip_prefix(own)?))) {
                Some((mine, rest)) => format!("{all}{mine}{rest}"),
                None => format!("{all}{}{next}", self.name(actor)),
            }
        })
    }

    pub fn sentence(&self, event: &Event) -> String {
        match event.actor {
            Some(actor) => format!("{} {}", self.name(actor), self.predicate(event, false)),
            None => self.predicate(event, false),
        }
    }

    /// What is said of the event's actor or, if it has none, the whole sentence.
    pub fn predicate(&self, event: &Event, is_plural: bool) -> String {
        let program = self.program;
        let clause = match &event.what {
            Happening::Reloaded(text) if event.actor.is_none() => return text.to_string(),
            Happening::Reloaded(text) => text.to_string(),
            Happening::Chose(Choice::Model(model), _) => {
                format!("act as {}", self.model(*model))
            }
            &Happening::Chose(choice @ Choice::Branch(_, holds), _) => {
                format!(
                    "find that \"{}\" {}",
                    self.origin(choice).map_or("", |own| &own.text),
                    if holds { "applies" } else { "does not apply" }
                )
            }
            Happening::ReactionFailed(id, reason) => {
                format!("fail to act on \"{}\": {}", program.reactions[*id].origin.text, self.reason(reason))
            }
            Happening::Chose(choice, _) => format!("come to \"{}\"", self.origin(*choice).map_or("", |own| &own.text)),
            Happening::Believes(premise) => self.change_of_belief(event.actor, premise),
            Happening::Felt(appraisal) => {
                let degree = [("slightly ", 0.5), ("very ", 2.0)].into_iter().find(|own| own.1 == appraisal.strength);
                format!("find it {}{}", degree.map_or("", |own| own.0), program.feelings[appraisal.feeling].name)
            }
            Happening::Shows(fact, holds) => {
                format!("{} {}", if *holds { "are" } else { "are no longer" }, self.activity(fact))
            }
            Happening::Overlooked(thing) => format!("overlook {}", self.name(*thing)),
            Happening::Fumbled(action, args) => {
                format!("fumble an attempt to {}", self.phrase(&program.actions[*action].phrase, args))
            }
            Happening::Gate { gate, is_open } if event.actor.is_none() => {
                return format!("{} {}", self.name(*gate), if *is_open { "opens" } else { "closes" });
            }
            Happening::Gate { gate, is_open } => {
                format!("{} {}", if *is_open { "open" } else { "close" }, self.name(*gate))
            }
            Happening::GoalStarted(call) => format!("set out to {}", self.goal(call)),
            Happening::Planned(plan) => self.plan(plan),
            Happening::GoalDone(call) => format!("manage to {}", self.goal(call)),
            Happening::GoalDropped(call) => format!("stop trying to {}", self.goal(call)),
            Happening::GoalFailed(call, reason, _) => format!("fail to {}: {}", self.goal(call), self.reason(reason)),
            Happening::Acted(action, args) => self.phrase(&program.actions[*action].phrase, args),
            Happening::Said(words, None) => format!("say \"{}\"", self.value(*words)),
            Happening::Said(words, Some(listener)) => {
                format!("say \"{}\" to {}", self.value(*words), self.name(*listener))
            }
            Happening::Ordered(order, None) => format!("are told: {order}"),
            Happening::Ordered(order, Some(by)) => format!("are told by {}: {order}", self.name(*by)),
            Happening::Searching(Sought::Thing(thing)) => format!("search for {}", self.name(*thing)),
            Happening::Searching(Sought::Any(kind)) => {
                format!("search for {}", with_article(&program.ontology.kinds[*kind].words()))
            }
            &Happening::Disagreed { resource, other, how } => {
                let [resource, other] = [resource, other].map(|own| self.name(own));
                match how {
                    Disagreement::PushedIn => format!("see {other} push in at {resource}"),
                    Disagreement::Hesitated => format!("go ahead of {other}, who has not stepped up to {resource}"),
                    Disagreement::Occupied => format!("find {resource} taken by {other}"),
                }
            }
            Happening::ChangedLine(from, to) => {
                format!("change from the line for {} to that for {}", self.name(*from), self.name(*to))
            }
            Happening::LeftLine(thing) => format!("give up waiting for {}", self.name(*thing)),
            Happening::Blocked(thing) => format!("are blocked by {}", self.name(*thing)),
            Happening::TurnedBack(thing) => format!("turn back at {}", self.name(*thing)),
            Happening::Incapacitated => "are incapacitated".to_owned(),
            Happening::Stranded(reason) => format!("are stranded: {}", self.reason(reason)),
            Happening::Safe(Some(exit)) if self.ground.gate(*exit).is_some() => {
                format!("leave by {}", self.name(*exit))
            }
            Happening::Safe(Some(place)) => format!("are safe in {}", self.name(*place)),
            Happening::Safe(None) => "are safe".to_owned(),
            Happening::Perceived { sense, thing, situation } => {
                let what =
                    situation.as_ref().map(|(concept, args)| self.phrase(&program.concepts[*concept].phrase, args));
                format!("{} {}", verbs(*sense)[0], what.as_deref().unwrap_or(self.name(*thing)))
            }
            what => return self.direction(what).unwrap_or_default(),
        };
        if is_plural { clause } else { third_person(&clause) }
    }
}

/// As it is said of several, and after "have".
fn verbs(sense: Sense) -> [&'static str; 2] {
    match sense {
        Sense::Sight => ["see", "seen"],
        Sense::Hearing => ["hear", "heard"],
        Sense::Smell => ["smell smoke in", "smelt smoke in"],
        Sense::Hearsay => ["are told about", "been told about"],
    }
}

/// To three figures, unless it has more before the point.
pub(crate) fn rounded(number: f32) -> String {
    let text = format!("{number:.2e}").parse().unwrap_or(number);
    if number.abs() < 100.0 { text } else { number.round() }.to_string()
}

fn clock(at: Tick) -> String {
    base::clock(at.seconds())
}
