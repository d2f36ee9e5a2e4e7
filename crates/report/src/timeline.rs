//! The story of a run. Those who do the same thing at about the same time share a line.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use base::clock;
use callboard::{Event, Simulation};

use crate::printable;

const MOST_NAMES: usize = 3;
/// One who says the same so often, with no longer a pause than this, is told of once more and then no further.
const MOST_REPEATS: (usize, f64) = (4, 60.0);

pub struct Timeline {
    /// How long a line stays open for others to join.
    window_s: f64,
    /// The same for what is perceived. A large cast takes some steps to think over what it has all heard at once.
    instant_s: f64,
    open: VecDeque<Line>,
    /// What has been seen or heard. It is news only the first time.
    perceived: BTreeSet<String>,
    /// Who last was, and when.
    stranded: (f64, String),
    /// By speaker: the last thing said, when, and how often in a row.
    sayings: BTreeMap<String, (String, f64, usize)>,
}

pub struct Line {
    pub time_s: f64,
    pub kind: String,
    text: String,
    /// What is said of several.
    predicate: String,
    names: Vec<String>,
    actors: BTreeSet<String>,
}

/// One notable event.
pub struct Telling<'a> {
    pub time_s: f64,
    pub kind: &'a str,
    pub actor: Option<&'a str>,
    pub text: String,
    /// What is said of several.
    pub predicate: String,
}

impl<'a> Telling<'a> {
    pub fn of(event: Event<'a>) -> Self {
        let (time_s, actor) = (event.time_s(), event.actor().map(|actor| actor.name()));
        Self { time_s, kind: event.kind(), actor, text: event.text(), predicate: event.predicate(true) }
    }
}

impl Timeline {
    pub fn new(actor_count: usize) -> Self {
        let (window_s, instant_s) = if actor_count > 50 { (10.0, 0.5) } else { (3.0, 0.0) };
        let (open, perceived, stranded, sayings) = Default::default();
        Self { window_s, instant_s, open, perceived, stranded, sayings }
    }

    /// Takes in the last step, and returns the lines that are now complete.
    pub fn update(&mut self, run: &Simulation) -> String {
        let mut lines = String::new();
        for event in run.events().filter(Event::is_notable) {
            lines += &self.close(event.time_s());
            self.add(Telling::of(event));
        }
        lines + &self.close(run.time_s())
    }

    /// The lines that are complete by then.
    pub fn close(&mut self, time_s: f64) -> String {
        self.take_closed(time_s).map(Line::render).collect()
    }

    pub fn take_closed(&mut self, time_s: f64) -> impl Iterator<Item = Line> {
        let closed = self.open.iter().take_while(|line| line.time_s + self.window_s <= time_s).count();
        self.open.drain(..closed)
    }

    /// Those that others may yet join.
    pub fn open(&self) -> impl Iterator<Item = &Line> {
        self.open.iter()
    }

    pub fn add(&mut self, Telling { time_s, kind, actor, mut text, mut predicate }: Telling) {
        match (kind, actor) {
            ("stranded", Some(actor)) => self.stranded = (time_s, actor.to_owned()),
            ("said", Some(actor)) => {
                let last = self.sayings.entry(actor.to_owned()).or_default();
                let count = if last.0 == text && time_s - last.1 <= MOST_REPEATS.1 { last.2 + 1 } else { 1 };
                *last = (text.clone(), time_s, count);
                match count.cmp(&(MOST_REPEATS.0 + 1)) {
                    Ordering::Less => {}
                    Ordering::Equal => {
                        [&mut text, &mut predicate].into_iter().for_each(|own| *own += ", again and again")
                    }
                    Ordering::Greater => return,
                }
            }
            // It would only give the same reason again.
            ("goal_failed", Some(actor)) if (time_s, actor) == (self.stranded.0, &self.stranded.1) => return,
            _ => {}
        }
        let is_perception = kind == "perceived";
        let has_actor = |line: &Line| actor.is_some_and(|actor| line.actors.contains(actor));
        if self.open.iter().any(|line| line.predicate == predicate && has_actor(line)) {
            return;
        }
        // Joining a line above one's own last would tell one's deeds out of order.
        let mut joinable = self.open.iter_mut().rev().take_while(|line| is_perception || !has_actor(line));
        let alike = joinable
            .find(|line| line.predicate == predicate && (!is_perception || time_s - line.time_s <= self.instant_s));
        if let Some((line, actor)) = alike.zip(actor) {
            line.join(actor);
        } else if !is_perception || self.perceived.insert(predicate.clone()) {
            let (kind, names, actors) = (kind.to_owned(), Vec::new(), BTreeSet::new());
            let mut line = Line { time_s, kind, text, predicate, names, actors };
            actor.into_iter().for_each(|actor| line.join(actor));
            self.open.push_back(line);
        }
    }

    pub fn finish(self) -> String {
        self.open.into_iter().map(Line::render).collect()
    }
}

impl Line {
    fn join(&mut self, actor: &str) {
        self.actors.insert(actor.to_owned());
        self.names.extend((self.names.len() < MOST_NAMES).then(|| actor.to_owned()));
    }

    pub fn first_actor(&self) -> Option<&String> {
        self.names.first()
    }

    pub fn text(&self) -> String {
        if self.actors.len() <= 1 {
            self.text.clone()
        } else {
            format!("{} {}", list(&self.names, self.actors.len()), self.predicate)
        }
    }

    fn render(self) -> String {
        format!("{} {}\n", clock(self.time_s), printable(&self.text()))
    }
}

/// "Kim and Ada", or "Kim, Ada and 7 others". `names` are the first of `count`.
pub fn list(names: &[impl AsRef<str>], count: usize) -> String {
    let shown = if count > MOST_NAMES { MOST_NAMES - 1 } else { count };
    let mut parts: Vec<String> = names.iter().take(shown).map(|name| name.as_ref().to_owned()).collect();
    parts.extend((count > shown).then(|| format!("{} others", count - shown)));
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
