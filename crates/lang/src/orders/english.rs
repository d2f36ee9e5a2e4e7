//! Puts the formal notation into English that reads back as the same.

use base::spelling::{capitalised, second_person};
use indexmap::IndexMap;
use program::{Comparison, Meaning, Operator, Part};

use super::command::{Command, Sentence};
use super::form::{Form, Shape, YOU, is_nameless};
use super::phrasebook::{Dictionary, Entry, Notion, Sort};
use crate::lexer::is_quote;

pub(super) struct English<'a> {
    dictionary: &'a Dictionary<'a>,
    /// How often each nameless variable comes in the sentence.
    counts: IndexMap<&'a str, usize>,
    /// It puts every name in quotes, to show where that ends.
    pub is_explicit: bool,
    /// It leaves out "you should", and what definitions say.
    pub is_brief: bool,
}

/// A nameless variable that is put into words where it is used: "a doll".
type Folded<'f> = Option<(&'f str, String)>;

pub(super) fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|own| !own.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn variable(name: &str) -> String {
    match name {
        YOU => YOU.to_owned(),
        _ if name != "i"
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name[1..].bytes().all(|own| own.is_ascii_digit()) =>
        {
            name.to_uppercase()
        }
        _ => format!("?{name}"),
    }
}

fn quoted(text: &str) -> String {
    if text.contains(is_quote) { format!("'{text}'") } else { format!("\"{text}\"") }
}

/// `rest` after `word`, with its later lines under its first.
fn under(word: &str, rest: &str) -> String {
    format!("{word} {}", rest.replace('\n', &format!("\n{}", " ".repeat(word.chars().count() + 1))))
}

/// Whether a `head`'s own next word would be taken for one of a command at the end of `form`.
fn ends_in(form: &Form, heads: &[&str]) -> bool {
    form.split().is_some_and(|own| heads.contains(&own.0))
        || Command::of(form).ok().and_then(|own| own.parts().pop()).is_some_and(|last| ends_in(last, heads))
}

impl<'a> English<'a> {
    pub fn new(dictionary: &'a Dictionary<'a>, whole: &'a Form) -> Self {
        let mut counts = IndexMap::new();
        whole.vars().into_iter().filter(|own| is_nameless(own)).for_each(|own| *counts.entry(own).or_default() += 1);
        Self { dictionary, counts, is_explicit: false, is_brief: false }
    }

    pub fn sentence(&self, sentence: Sentence) -> String {
        let text = capitalised(&self.clause(sentence));
        if self.is_brief && text.ends_with(['"', '…']) { text } else { text + "." }
    }

    fn clause(&self, sentence: Sentence) -> String {
        match sentence {
            Sentence::Define(head, _) if self.is_brief => format!("Define you {} as …", self.step(head)),
            Sentence::Define(head, body) => {
                format!("Define you {} as\n{}", self.step(head), under(" ", &self.command(body)))
            }
            Sentence::Concept(head, parts) => {
                format!("Define {} as\n  {}", self.condition(head), self.conditions(parts))
            }
            Sentence::Forget(name) => format!("Forget {}", quoted(&name.replace('-', " "))),
            Sentence::Never(ban, []) => format!("Do not {}", self.ban(ban)),
            Sentence::Never(ban, conditions) => {
                format!("Do not {} while {}", self.ban(ban), self.conditions(conditions))
            }
            Sentence::Allow(None) => "Forget your standing orders".to_owned(),
            Sentence::Allow(Some(ban)) => format!("You may {}", self.ban(ban)),
            Sentence::Afterwards(rest) => under("Afterwards", &self.clause(Sentence::of(rest))),
            Sentence::AtOnce(rest) => under("At once", &self.clause(Sentence::of(rest))),
            Sentence::Do(command) => self.command(command),
        }
    }

    fn ban(&self, ban: &Form) -> String {
        match ban.split() {
            Some(("within", [_, reach, thing])) => {
                format!("come within {} of {}", self.measure(reach, "m"), self.value(thing))
            }
            Some(("inside", [_, place])) => format!("enter {}", self.value(place)),
            _ => self.step(ban),
        }
    }

    pub fn command(&self, form: &Form) -> String {
        let Ok(command) = Command::of(form) else { return form.to_string() };
        let heading = self.heading(form);
        let closed = |form| match Command::of(form) {
            Ok(Command::Step(..)) => self.command(form),
            _ => self.bracketed(form),
        };
        match command {
            Command::If(_, body) => format!("{heading},\n{}", under("Then", &self.command(body))),
            Command::Until(_, body) => format!("{heading}\n{}", under("Holds", &self.command(body))),
            Command::Before(parts) => self.list(parts, ["First", "Next"], &["before"]),
            Command::Or(parts, false) => self.list(parts, ["Either", "Or"], &["or", "any-of"]),
            Command::Or(parts, true) => under("Randomly", &self.list(parts, ["Either", "Or"], &["or", "any-of"])),
            Command::Together(parts) => self.list(parts, ["Together", "Also"], &["together"]),
            Command::During(main, side) => format!("{} while {}", closed(side), closed(main)),
            Command::Each(_, body) => format!("{heading},\n{}", under(" ", &self.command(body))),
            Command::Repeat(_, body) => under(&heading, &self.command(body)),
            Command::Try(body) => under("Try", &closed(body)),
            Command::For(_, body, _) => format!("{} {heading}", closed(body)),
            _ if self.is_brief => heading,
            _ => format!("you should {heading}"),
        }
    }

    /// Its own words, without those of the commands under it.
    pub fn heading(&self, form: &Form) -> String {
        match Command::of(form) {
            Ok(Command::Step(..)) => self.step(form),
            Ok(Command::If(conditions, _)) => format!("If {}", self.conditions(conditions)),
            Ok(Command::Until(conditions, _)) => format!("Until {}", self.conditions(conditions)),
            Ok(Command::Each(things, _)) => format!("For each {}", self.selection(things)),
            Ok(Command::Repeat(None, _)) => "Repeat".to_owned(),
            Ok(Command::Repeat(Some(count), _)) => format!("Repeat {} times", self.value(count)),
            Ok(Command::For(time, _, is_limit)) => {
                format!("{} {}", if is_limit { "within" } else { "for" }, self.measure(time, "s"))
            }
            Ok(Command::Wait(None)) => "wait".to_owned(),
            Ok(Command::Wait(Some(time))) => format!("wait {}", self.measure(time, "s")),
            Ok(Command::WaitUntil(conditions)) => format!("wait until {}", self.conditions(conditions)),
            Ok(Command::Achieve(conditions)) => format!("achieve {}", self.conditions(conditions)),
            _ => form.split().map_or("", |own| own.0).replace('-', " "),
        }
    }

    fn bracketed(&self, form: &Form) -> String {
        format!("({})", self.command(form).replace('\n', "\n "))
    }

    fn list(&self, parts: &[Form], [first, next]: [&str; 2], heads: &[&str]) -> String {
        let line = |(index, part)| {
            let is_closed = index + 1 < parts.len() && ends_in(part, heads);
            under(
                if index == 0 { first } else { next },
                &if is_closed { self.bracketed(part) } else { self.command(part) },
            )
        };
        parts.iter().enumerate().map(line).collect::<Vec<_>>().join(",\n")
    }

    pub fn step(&self, form: &Form) -> String {
        self.dictionary
            .find(form, Sort::Step)
            .map_or_else(|| form.to_string(), |(entry, args)| self.filled(entry, args, &None, false))
    }

    pub fn conditions(&self, parts: &[Form]) -> String {
        let (mut texts, mut rest) = (Vec::new(), parts);
        while let [first, tail @ ..] = rest {
            rest = tail;
            texts.push(match self.fold(first, tail.first(), "a") {
                Some((entry, args, folded)) => {
                    rest = &tail[1..];
                    self.filled(entry, args, &folded, false)
                }
                None if parts.len() > 1 && first.of("or").is_some() => format!("({})", self.condition(first)),
                None => self.condition(first),
            });
        }
        texts.join(" and ")
    }

    /// The phrase of `next`, if `first` only gives the kind of a nameless variable that is used there and nowhere else.
    fn fold<'f>(
        &self,
        first: &'f Form,
        next: Option<&'f Form>,
        article: &str,
    ) -> Option<(&Entry, &'f [Form], Folded<'f>)> {
        let (Entry { notion: Notion::Declared(Meaning::Kind(_)), phrase, .. }, [var]) =
            self.dictionary.find(first, Sort::Condition)?
        else {
            return None;
        };
        let (var, (entry, args)) = (var.var_name()?, self.dictionary.find(next?, Sort::Condition)?);
        let can_fold = !matches!(entry.notion, Notion::Knows | Notion::Compare(Comparison::Equal));
        let noun = phrase
            .filled(|_| String::new())
            .split_whitespace()
            .skip(if article == "a" { 1 } else { 2 })
            .collect::<Vec<_>>()
            .join(" ");
        let noun = if article == "a" { noun } else { format!("{article} {noun}") };
        (can_fold && self.counts.get(var) == Some(&2) && args.iter().any(|own| own.var_name() == Some(var)))
            .then_some((entry, args, Some((var, noun))))
    }

    pub fn condition(&self, form: &Form) -> String {
        match (form.split(), self.dictionary.find(form, Sort::Condition)) {
            (Some(("and", parts)), _) => self.conditions(parts),
            (Some(("or", parts)), _) => parts.iter().map(|own| self.condition(own)).collect::<Vec<_>>().join(" or "),
            (Some(("not", parts)), _) => {
                self.negation(if let [only] = parts { only.of("and").unwrap_or(parts) } else { parts })
            }
            (Some(("lately", [inner, time])), _) => {
                format!("{} in the last {}", self.condition(inner), self.measure(time, "s"))
            }
            (Some(("have-managed", [step])), _) => format!("you have managed to {}", self.step(step)),
            (Some(("have-failed", [step])), _) => format!("you have failed to {}", self.step(step)),
            (Some(("intend", [step])), _) => format!("you intend to {}", self.step(step)),
            (_, Some((entry, args))) => self.filled(entry, args, &None, false),
            _ => form.to_string(),
        }
    }

    fn negation(&self, parts: &[Form]) -> String {
        let can_inflect = |entry: &Entry| matches!(&entry.phrase.parts[..], [Part::Slot(_), Part::Word(_), ..]);
        let is_first =
            |(_, args, folded): &(&Entry, &[Form], Folded)| args[0].var_name() == folded.as_ref().map(|own| own.0);
        if let [first, next] = parts {
            let denied = next.of("not").and_then(|own| if let [only] = own { Some(only) } else { None });
            let about_all =
                self.fold(first, denied, "every").or_else(|| self.fold(first, Some(next), "no")).filter(is_first);
            if let Some((entry, args, folded)) = about_all {
                return self.filled(entry, args, &folded, false);
            } else if let Some((entry, args, folded)) =
                self.fold(first, Some(next), "a").filter(|own| can_inflect(own.0))
            {
                return self.filled(entry, args, &folded, true);
            }
        }
        match (parts, parts.first().and_then(|own| self.dictionary.find(own, Sort::Condition))) {
            ([_], Some((entry, args))) if can_inflect(entry) => self.filled(entry, args, &None, true),
            ([only], _) if only.of("or").is_none() => format!("not {}", self.condition(only)),
            _ => format!("not ({})", self.conditions(parts)),
        }
    }

    fn filled(&self, entry: &Entry, args: &[Form], folded: &Folded, is_negated: bool) -> String {
        let has_subject = entry.sort != Sort::Step && matches!(entry.phrase.parts.first(), Some(Part::Slot(_)));
        let (is_of_you, mut text) = (has_subject && args[0].is_you(), String::new());
        for (index, part) in entry.phrase.parts.iter().enumerate() {
            let word = match part {
                Part::Word(word) if word == "'s" => {
                    text += if is_of_you && index == 1 { "r" } else { word };
                    continue;
                }
                Part::Word(verb) if index == 1 && has_subject && entry.sort == Sort::Condition => {
                    let own = if is_of_you { second_person(verb) } else { verb.clone() };
                    match verb.as_str() {
                        _ if !is_negated => own,
                        "is" | "can" => format!("{own} not"),
                        "has" if matches!(entry.phrase.parts.get(2), Some(Part::Word(_))) => format!("{own} not"),
                        _ => format!("{} not {}", if is_of_you { "do" } else { "does" }, second_person(verb)),
                    }
                }
                Part::Word(word) => word.clone(),
                Part::Slot(slot) => match (&args[*slot], folded) {
                    (arg, Some((var, noun))) if arg.var_name() == Some(var) => noun.clone(),
                    (arg, _) if entry.phrase.slots[*slot].name == "metres" => self.measure(arg, "m"),
                    (arg, _) if self.needs_brackets(entry, *slot, arg) => format!("({})", self.value(arg)),
                    (arg, _) => self.value(arg),
                },
            };
            text += if index == 0 { "" } else { " " };
            text += &word;
        }
        text
    }

    fn needs_brackets(&self, outer: &Entry, slot: usize, arg: &Form) -> bool {
        let tightness = |entry: &Entry| match entry.notion {
            Notion::Drawn(_) => Some(0),
            Notion::Arithmetic(Operator::Add | Operator::Subtract) => Some(1),
            Notion::Arithmetic(Operator::Multiply | Operator::Divide) => Some(2),
            _ => None,
        };
        let inner = self.dictionary.find(arg, Sort::Value).and_then(|own| tightness(own.0));
        tightness(outer).zip(inner).is_some_and(|(outer, inner)| inner < outer + slot)
    }

    fn measure(&self, form: &Form, unit: &str) -> String {
        if let Shape::Number(number) = form.shape { format!("{number} {unit}") } else { self.value(form) }
    }

    /// A kind, and perhaps a variable and conditions.
    fn selection(&self, parts: &[Form]) -> String {
        let kind = parts.first().and_then(Form::word).unwrap_or_default().replace('-', " ").replace('\'', "");
        match parts {
            [_, var] => format!("{kind} {}", self.value(var)),
            [_, var, conditions @ ..] => format!("{kind} {} where {}", self.value(var), self.conditions(conditions)),
            _ => kind,
        }
    }

    pub fn value(&self, form: &Form) -> String {
        const OPENINGS: [(&str, &str); 4] =
            [("nearest", "the nearest"), ("random", "a random"), ("count", "the number of"), ("any", "any")];
        let opening = OPENINGS.into_iter().find_map(|(head, words)| Some((words, form.of(head)?)));
        match (&form.shape, opening, self.dictionary.find(form, Sort::Value)) {
            _ if let Some((pronoun, _)) = form.referent() => pronoun.to_owned(),
            (Shape::Var(name), ..) => variable(name),
            (Shape::Text(text), ..) => quoted(text),
            (Shape::Thing(_, name), ..) => {
                let is_plain = name.starts_with(char::is_alphabetic)
                    && name.split(' ').count() < 6
                    && name.chars().all(|c| c.is_alphanumeric() || c == ' ');
                if is_plain && !self.is_explicit { name.clone() } else { quoted(name) }
            }
            (Shape::Symbol(word), ..) => word.clone(),
            (_, Some((words, parts @ [_])), _) => format!("{words} {}", self.selection(parts)),
            (_, Some((words, parts)), _) => format!("({words} {})", self.selection(parts)),
            (.., Some((entry, args)))
                if matches!(entry.notion, Notion::Arithmetic(Operator::Lesser | Operator::Greater)) =>
            {
                format!("({})", self.filled(entry, args, &None, false))
            }
            (.., Some((entry, args))) => self.filled(entry, args, &None, false),
            _ => form.to_string(),
        }
    }
}
