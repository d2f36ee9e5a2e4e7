//! What a careless trainer and a busy host might send. It is made of the scenario's own words, and much of it is refused.

use base::Stream;
use callboard::{Input, Request, Scenario, Simulation, Thing, Ticket, Value};
use program::{Phrase, Type};

/// Each `_` is a thing, `&` an actor, and `@` something that the scenario can have someone do.
const ORDERS: &[&str] = &[
    "@",
    "@",
    "@ and then @",
    "then @",
    "at once @",
    "go to _",
    "go to _ and then go to _",
    "follow &",
    "push & to _",
    "Together go to _, Also @",
    "Until you are within 2 m of & Holds @",
    "Repeat try @",
    "@ within 5 s",
    "After 3 s, @",
    "Whenever you see &, @",
    "Keep out of _",
    "Do not come within 3 m of _",
    "Never @",
    "Forget your standing orders",
    "Stop",
    "Carry on",
];
const NUMBERS: [f32; 8] = [0.0, 0.01, 0.5, 1.0, 2.0, 30.0, 1e9, -1.0];

#[derive(Debug)]
pub enum Meddling {
    Send(Input),
    Reload(Scenario),
}

pub struct Meddler {
    name: &'static str,
    files: examples::Files,
    random: Stream,
    /// The mean number of steps between two inputs.
    calm: usize,
    tickets: Vec<Ticket>,
}

impl Meddler {
    pub fn new(name: &'static str, files: examples::Files, seed: u64) -> Self {
        let mut random = Stream::new(seed, "meddler", "");
        Self { name, files, calm: [10, 40, 200][random.index(3)], random, tickets: Vec::new() }
    }

    /// With a pause put before a few steps, which edits their methods.
    pub fn scenario(&mut self) -> Scenario {
        let mut edit = |line: &str| {
            let step = line.trim_start();
            let is_edited =
                ["go to ", "wait ", "say "].iter().any(|own| step.starts_with(own)) && self.random.index(4) == 0;
            if is_edited { format!("{}wait 0.1 s\n{line}", &line[..line.len() - step.len()]) } else { line.to_owned() }
        };
        let text = |(name, bytes): &(&str, &[u8])| match str::from_utf8(bytes).unwrap() {
            text if name.ends_with(".play") => text.split_inclusive('\n').map(&mut edit).collect(),
            text => text.to_owned(),
        };
        let texts: Vec<String> = self.files.iter().map(text).collect();
        let files: Vec<_> = self.files.iter().zip(&texts).map(|(own, text)| (own.0, text.as_bytes())).collect();
        let settings: &[_] = if self.name == "stadium" { &[("sections", "1"), ("spectators", "140")] } else { &[] };
        Scenario::from_files(&files, settings).unwrap()
    }

    pub fn meddle(&mut self, run: &Simulation) -> Vec<Meddling> {
        for request in run.requests() {
            if let Request::Start { ticket, needs_answer: true, .. } = request {
                self.tickets.push(ticket);
            }
        }
        let mut all = Vec::new();
        // Some have been cancelled since, which a host may not have heard.
        for ticket in self.tickets.extract_if(.., |_| self.random.index(30) == 0).collect::<Vec<_>>() {
            let fails = self.random.index(5) == 0;
            all.push(Meddling::Send(if fails {
                Input::Failed(ticket, "it slipped".into())
            } else {
                Input::Done(ticket)
            }));
        }
        let mut odds = self.calm;
        while self.random.index(odds) == 0 {
            let reloads = self.random.index(40) == 0;
            all.extend(if reloads {
                Some(Meddling::Reload(self.scenario()))
            } else {
                self.input(run).map(Meddling::Send)
            });
            odds = 3;
        }
        all
    }

    fn any<T>(&mut self, all: impl IntoIterator<Item = T>) -> Option<T> {
        let mut all: Vec<T> = all.into_iter().collect();
        (!all.is_empty()).then(|| all.swap_remove(self.random.index(all.len())))
    }

    fn thing<'a>(&mut self, run: &'a Simulation) -> Option<Thing<'a>> {
        if self.random.index(4) == 0 { self.any(run.actors()).map(|own| *own) } else { self.any(run.things()) }
    }

    fn value(&mut self, run: &Simulation, wanted: &Type) -> Option<Value> {
        let program = run.scenario().program();
        Some(match wanted {
            Type::Flag => Value::Flag(self.random.index(2) == 0),
            Type::Number => Value::Number(self.any(NUMBERS)?),
            Type::Text => Value::Text("this".to_owned()),
            Type::Choice(words) => Value::Text(program.ontology.words.text(*self.any(words.iter())?).to_owned()),
            Type::Thing(kind) => {
                let fits = |own: &Thing| program.ontology.is_a(program.ontology.kind_named(own.kind()).unwrap(), *kind);
                Value::Thing(self.any(run.things().chain(run.actors().map(|own| *own)).filter(fits))?.id())
            }
        })
    }

    fn call(&mut self, run: &Simulation, phrase: &Phrase) -> Option<(String, Vec<Value>)> {
        Some((phrase.key(), phrase.slots.iter().map(|own| self.value(run, &own.value_type)).collect::<Option<_>>()?))
    }

    fn deed(&mut self, run: &Simulation) -> Option<String> {
        let program = run.scenario().program();
        let goals = program.goals.rows().iter().filter(|own| !own.is_anonymous()).map(|own| &own.phrase);
        let phrase = self.any(goals.chain(program.actions.rows().iter().map(|own| &own.phrase)))?;
        let (key, args) = self.call(run, phrase)?;
        let words = args.into_iter().map(|own| match own {
            Value::Thing(id) => run.thing(id).unwrap().name().to_owned(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => format!("\"{text}\""),
            _ => "yes".to_owned(),
        });
        Some(words.fold(key, |text, own| text.replacen('_', &own, 1)))
    }

    fn order(&mut self, run: &Simulation) -> Option<String> {
        let pattern = *self.any(ORDERS)?;
        let fill = |letter| match letter {
            '_' => self.thing(run).map(|own| own.name().to_owned()),
            '&' => self.any(run.actors()).map(|own| own.name().to_owned()),
            '@' => self.deed(run),
            _ => Some(String::from(letter)),
        };
        pattern.chars().map(fill).collect()
    }

    fn input(&mut self, run: &Simulation) -> Option<Input> {
        let (program, actor, thing) = (run.scenario().program(), self.any(run.actors())?, self.thing(run)?);
        let (yes, spot) = (self.random.index(2) == 0, self.any(run.actors())?.position());
        Some(match self.random.index(32) {
            0..=8 => Input::Order(actor.name().to_owned(), self.order(run)?),
            9 => Input::Order("everyone".to_owned(), self.order(run)?),
            10 | 11 => Input::Choose(self.any(run.choices())?.to_owned()),
            12..=16 => {
                let gate = self.any(run.things().filter(|own| own.quality("locked").is_some()))?;
                Input::Set(gate.id(), self.any(["locked", "open"])?.to_owned(), Value::Flag(yes))
            }
            17..=20 => {
                let name = self.any(thing.qualities())?.0;
                let wanted = &program.ontology.qualities[program.ontology.quality_named(name)?].value_type;
                Input::Set(thing.id(), name.to_owned(), self.value(run, wanted)?)
            }
            21 => Input::Remove(actor.id()),
            22 => Input::Remove(thing.id()),
            23 => Input::Move(thing.id(), spot),
            24 => Input::Add(self.any(run.scenario().kinds())?.to_owned(), String::new(), spot),
            25 => Input::Cast(actor.id(), self.any(program.castings())?.0.to_owned()),
            26 => Input::Play(actor.id(), yes),
            27 => {
                let goal = self.any(program.goals.rows().iter().filter(|own| !own.is_anonymous()))?;
                let (key, args) = self.call(run, &goal.phrase)?;
                Input::Pursue(actor.id(), key, args)
            }
            28 => Input::HostPerforms(self.any(run.scenario().actions())?, yes),
            29 => Input::Direct(format!(
                "{} {}",
                if yes { "start" } else { "stop" },
                self.any(program.scripts.rows())?.name
            )),
            30 => Input::Direct(format!("create a {} in {}", self.any(run.scenario().kinds())?, thing.name())),
            _ => Input::Reseed(self.random.bits().into()),
        })
    }
}
