//! Why something has failed: a sentence for people, and a word for behaviours.

use base::Thing;
use serde::{Deserialize, Serialize};

use crate::{Locals, Part, Value};

/// Why something failed, as a sentence with things in it. Minds do not know names, so they are filled in later.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reason(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    Text(String),
    Value(Value),
    /// It has no words. The first counts.
    Setback(Setback),
}

impl Reason {
    pub fn text(text: impl Into<String>) -> Self {
        Self(vec![Piece::Text(text.into())])
    }

    /// Each `{}` in `sentence` stands for the next of `values`.
    pub fn new(sentence: &str, values: &[Value]) -> Self {
        let mut pieces = Vec::new();
        for (index, text) in sentence.split("{}").enumerate() {
            pieces.extend(index.checked_sub(1).and_then(|index| values.get(index)).map(|&value| Piece::Value(value)));
            pieces.push(Piece::Text(text.to_owned()));
        }
        Self(pieces)
    }

    pub fn about(sentence: &str, thing: Thing) -> Self {
        Self::new(sentence, &[Value::Thing(thing)])
    }

    pub fn gone(thing: Thing) -> Self {
        Self::about("{} is no longer there", thing).being(Setback::Gone)
    }

    pub fn being(mut self, setback: Setback) -> Self {
        self.0.insert(0, Piece::Setback(setback));
        self
    }

    pub fn setback(&self) -> Option<Setback> {
        self.0.iter().find_map(|piece| if let Piece::Setback(own) = piece { Some(*own) } else { None })
    }

    pub fn names(&self, value: Value) -> bool {
        self.0.contains(&Piece::Value(value))
    }

    pub fn extend(&mut self, more: Self) -> &mut Self {
        self.0.extend(more.0);
        self
    }

    /// A condition, as its author wrote it, is not met by `you`.
    pub fn unmet(opening: &str, wording: &[Part], args: &Locals, you: Option<Thing>) -> Self {
        let (mut pieces, mut before) = (vec![Piece::Text(opening.to_owned())], ["", ""]);
        let opens_clause = |word: &str| ["", "and", "or", "not", "where", "("].contains(&word);
        for part in wording {
            let (word, value) = match part {
                Part::Word(word) => {
                    (word.as_str(), you.filter(|_| ["you", "your"].contains(&word.as_str())).map(Value::Thing))
                }
                Part::Slot(slot) => ("_", Some(args.get(*slot))),
            };
            let space = if ["'s", ")", ","].contains(&word) || before[1] == "(" { "" } else { " " };
            let is_verb = before[1] == "you" && opens_clause(before[0]);
            pieces.push(Piece::Text(match value {
                Some(_) => space.to_owned(),
                None if is_verb => format!("{space}{}", base::spelling::third_person(word)),
                None => format!("{space}{word}"),
            }));
            pieces.extend(
                value.map(Piece::Value).into_iter().chain((word == "your").then(|| Piece::Text("'s".to_owned()))),
            );
            before = [before[1], word];
        }
        Self(pieces)
    }
}

/// How a step, a goal or an action ended.
pub type Outcome = Result<(), Reason>;

/// What sort of failure it is, for an `on failure` to tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Setback {
    Locked,
    Blocked,
    Unknown,
    Gone,
    Unreachable,
    Forbidden,
    Overdue,
    #[default]
    Other,
}

impl Setback {
    /// In the order of the variants.
    pub const WORDS: [&str; 8] =
        ["locked", "blocked", "unknown", "gone", "unreachable", "forbidden", "overdue", "other"];

    pub fn value(self, words: &crate::Lexicon) -> Value {
        words.find(Self::WORDS[self as usize]).map_or(Value::Nothing, Value::Word)
    }
}
