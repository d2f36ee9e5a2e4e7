//! Nouns with a fixed value: numbers with their units, settings, quoted text and names.

use base::spelling::closest;
use program::{Term, Type, Value};

use super::nouns::Noun;
use super::{At, Reader};
use crate::glossary::Setting;
use crate::lexer::{Class, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Time,
    Other,
}

/// Longer spellings first.
const UNITS: [(&[&str], f32, Unit); 8] = [
    (&["m / s"], 1.0, Unit::Other),
    (&["s", "sec", "secs", "second", "seconds"], 1.0, Unit::Time),
    (&["min", "mins", "minute", "minutes"], 60.0, Unit::Time),
    (&["h", "hour", "hours"], 3600.0, Unit::Time),
    (&["m", "metre", "metres", "meter", "meters"], 1.0, Unit::Other),
    (&["cm"], 0.01, Unit::Other),
    (&["ft", "foot", "feet"], 0.3048, Unit::Other),
    (&["%"], 0.01, Unit::Other),
];

impl Reader<'_> {
    pub(super) fn measure(&self, number: f32, at: At) -> (Noun, At) {
        // The papers' notation ends a number that is not whole so.
        let at = self.eat(&at, "f").unwrap_or(at);
        let unit =
            UNITS.iter().find_map(|&(spellings, scale, unit)| Some((scale, Some(unit), self.eat_any(&at, spellings)?)));
        let (scale, unit, at) = unit.unwrap_or((1.0, None, at));
        // "1 min 30 s"
        if let (Some(Unit::Time), Some(Token { class: Class::Number(more), .. })) = (unit, self.peek(&at))
            && let (Noun { unit: Some(Unit::Time), term: Term::Const(Value::Number(more)), .. }, at) =
                self.measure(*more, self.advance(&at, 1))
        {
            return (Noun { unit, ..Noun::constant(Value::Number(number * scale + more), Type::Number) }, at);
        }
        (Noun { unit, ..Noun::constant(Value::Number(number * scale), Type::Number) }, at)
    }

    pub(super) fn setting(&self, token: &Token, at: &At, expected: Option<&Type>) -> Option<(Noun, At)> {
        match self.settings.get(&token.lower) {
            Some(Setting::Number(number)) => Some(self.measure(*number as f32, self.advance(at, 1))),
            Some(Setting::Flag(flag)) => Some((Noun::constant(Value::Flag(*flag), Type::Flag), self.advance(at, 1))),
            Some(Setting::Text(text)) => self.text(text, at, expected).map(|noun| (noun, self.advance(at, 1))),
            None => {
                let help = closest(&token.text, self.settings.keys().map(String::as_str))
                    .map_or("declare it under [settings] in scenario.toml".to_owned(), |meant| {
                        format!("did you mean \"${meant}\"?")
                    });
                self.miss(at.index..at.index + 1, || (format!("there is no setting called \"{}\"", token.text), help));
                None
            }
        }
    }

    /// Quoted text is a name or a choice where one of those is expected.
    pub(super) fn text(&self, text: &str, at: &At, expected: Option<&Type>) -> Option<Noun> {
        let words = self.words;
        let tokens = at.index..at.index + 1;
        match expected {
            Some(Type::Thing(_)) | None => self.named(text, tokens.clone()).or_else(|| {
                self.unknown_name(text, tokens, at, expected);
                None
            }),
            Some(choice @ Type::Choice(choices)) => {
                match words.find(&text.to_lowercase()).filter(|word| choices.contains(word)) {
                    Some(word) => Some(Noun::constant(Value::Word(word), choice.clone())),
                    None => {
                        self.unknown_name(text, tokens, at, expected);
                        None
                    }
                }
            }
            Some(_) => words.find(text).map(|word| Noun::constant(Value::Word(word), Type::Text)),
        }
    }

    pub(super) fn named(&self, name: &str, tokens: std::ops::Range<usize>) -> Option<Noun> {
        let named = self.names.get(name)?;
        if named.is_shared {
            self.miss(tokens, || {
                (format!("several things are called \"{name}\""), "give each its own name in the plan".to_owned())
            });
            return None;
        }
        Some(Noun::constant(Value::Thing(named.thing), Type::Thing(named.kind)))
    }
}
