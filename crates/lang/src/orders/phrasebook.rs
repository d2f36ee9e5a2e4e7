//! Every phrase that an order can use, with its name in the formal notation.

use base::Distribution;
use base::spelling::with_article;
use indexmap::{IndexMap, IndexSet};
use program::{Comparison, Meaning, Operator, Part, Phrase, Program, QualityId, Sense, Slot, Type};

use super::command::is_head;
use crate::declare::phrases::built_in;

/// They are left out of formal names.
const STOP_WORDS: [&str; 7] = ["is", "are", "a", "an", "the", "should", "'s"];
/// These too, where they only lead up to one of several slots.
const LINKS: [&str; 2] = ["to", "than"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Step,
    Condition,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Notion {
    Declared(Meaning),
    Flag(QualityId),
    Quality(QualityId),
    Compare(Comparison),
    Known,
    Inside,
    Within,
    Knows,
    Senses(Sense),
    Sensed(Sense),
    HeardSay,
    Arithmetic(Operator),
    Drawn(Distribution),
    Distance,
    Clock,
    /// By an order. It is the index of its entry among those that are.
    Defined(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub name: String,
    pub sort: Sort,
    pub phrase: Phrase,
    pub notion: Notion,
}

const CONDITIONS: [(Notion, &str, &str); 17] = [
    (Notion::Compare(Comparison::Equal), "=", "<value> is <value>"),
    (Notion::Compare(Comparison::Less), "<", "<number> is less than <number>"),
    (Notion::Compare(Comparison::AtMost), "<=", "<number> is at most <number>"),
    (Notion::Compare(Comparison::Greater), ">", "<number> is more than <number>"),
    (Notion::Compare(Comparison::AtLeast), ">=", "<number> is at least <number>"),
    (Notion::Known, "known", "<value> is known"),
    (Notion::Inside, "inside", "<thing> is inside <place>"),
    (Notion::Within, "within", "<thing> is within <metres> of <thing>"),
    (Notion::Knows, "know", "<you> knows of <thing>"),
    (Notion::Senses(Sense::Sight), "see", "<you> sees <thing>"),
    (Notion::Senses(Sense::Hearing), "hear", "<you> hears <thing>"),
    (Notion::Senses(Sense::Smell), "smell-smoke", "<you> smells smoke in <place>"),
    (Notion::Senses(Sense::Hearsay), "told-about", "<you> is told about <thing>"),
    (Notion::Sensed(Sense::Sight), "have-seen", "<you> has seen <thing>"),
    (Notion::Sensed(Sense::Hearing), "have-heard", "<you> has heard <thing>"),
    (Notion::Sensed(Sense::Hearsay), "have-been-told-about", "<you> has been told about <thing>"),
    (Notion::HeardSay, "have-heard-say", "<you> has heard <someone> say <words>"),
];

const VALUES: [(Notion, &str, &str); 11] = [
    (Notion::Arithmetic(Operator::Add), "+", "<number> + <number>"),
    (Notion::Arithmetic(Operator::Subtract), "-", "<number> - <number>"),
    (Notion::Arithmetic(Operator::Multiply), "*", "<number> * <number>"),
    (Notion::Arithmetic(Operator::Divide), "/", "<number> / <number>"),
    (Notion::Arithmetic(Operator::Lesser), "min", "the lesser of <number> and <number>"),
    (Notion::Arithmetic(Operator::Greater), "max", "the greater of <number> and <number>"),
    (Notion::Drawn(Distribution::Uniform), "between", "between <number> and <number>"),
    (Notion::Drawn(Distribution::Normal), "around", "around <number> give or take <number>"),
    (Notion::Drawn(Distribution::LogNormal), "typically", "typically <number> give or take <number>"),
    (Notion::Distance, "distance", "the distance from <thing> to <thing>"),
    (Notion::Clock, "time", "the time"),
];

/// What can follow "do not", beside a step. One with a thing and no distance is of being near it.
const BANS: [&str; 3] = [
    "come|go|get|move|walk within <metres> of <thing>; come|go|get|move|walk near <thing>",
    "come|go|get close to <thing>; enter|use|take <place>; go|walk to|into|in|inside|through <place>",
    "enter|use <gate>; go|walk|pass through <gate>; leave by <gate>",
];
/// The same, with no "do not".
const SHUNNINGS: [&str; 2] = [
    "keep|stay <metres> from <thing>; keep|stay <metres> away from <thing>; keep|stay at least <metres> from <thing>",
    "keep|stay away from <thing>; keep|stay clear of <thing>; keep|stay out of <place>; avoid <thing>",
];

/// It depends only on what the scenario declares.
pub struct Phrasebook {
    entries: Vec<Entry>,
    by_name: IndexMap<String, Vec<usize>>,
    pub(super) bans: Vec<Phrase>,
    pub(super) shunnings: Vec<Phrase>,
    /// All that its phrases have, in lower case.
    pub(super) words: IndexSet<String>,
}

impl Phrasebook {
    pub fn new(program: &Program) -> Self {
        let ontology = &program.ontology;
        let own = |sort| {
            move |(notion, name, text): (Notion, &str, &str)| Entry {
                name: name.to_owned(),
                sort,
                phrase: built_in(ontology, text),
                notion,
            }
        };
        let mut entries: Vec<Entry> =
            CONDITIONS.map(own(Sort::Condition)).into_iter().chain(VALUES.map(own(Sort::Value))).collect();
        let first_declared = entries.len();
        let mut add = |sort, notion, phrase: Phrase| {
            let star = if sort == Sort::Step { "*" } else { "" };
            entries.push(Entry { name: format!("{star}{}", formal_name(&phrase, sort, false)), sort, phrase, notion });
        };
        let about = |words: String| built_in(ontology, &format!("<thing> {words}"));
        for (id, kind) in ontology.kinds.iter() {
            add(
                Sort::Condition,
                Notion::Declared(Meaning::Kind(id)),
                about(format!("is {}", with_article(&kind.words()))),
            );
        }
        for (verb, phrase) in program.verbs() {
            add(Sort::Step, Notion::Declared(Meaning::Verb(verb)), phrase.clone());
        }
        for (id, concept) in program.concepts.iter() {
            add(Sort::Condition, Notion::Declared(Meaning::Concept(id)), concept.phrase.clone());
        }
        for (id, relation) in program.relations.iter() {
            add(Sort::Condition, Notion::Declared(Meaning::Relation(id)), relation.phrase.clone());
        }
        for (id, quality) in ontology.qualities.iter() {
            add(Sort::Value, Notion::Quality(id), about(format!("'s {}", quality.name)));
            if quality.value_type == Type::Flag {
                add(Sort::Condition, Notion::Flag(id), about(format!("is {}", quality.name)));
            }
        }
        tell_apart(&mut entries, first_declared);

        let mut by_name: IndexMap<String, Vec<usize>> = IndexMap::new();
        entries.iter().enumerate().for_each(|(index, own)| by_name.entry(own.name.clone()).or_default().push(index));
        let variants = |lines: &[&str]| -> Vec<Phrase> {
            lines
                .iter()
                .flat_map(|own| own.split("; "))
                .flat_map(spelt_out)
                .map(|own| built_in(ontology, &own))
                .collect()
        };
        let (bans, shunnings) = (variants(&BANS), variants(&SHUNNINGS));
        let phrases = entries.iter().map(|own| &own.phrase).chain(program.synonyms.iter().map(|own| &own.phrase));
        let words = phrases.chain(&bans).chain(&shunnings).flat_map(words_of);
        let choices = ontology
            .qualities
            .rows()
            .iter()
            .flat_map(|own| if let Type::Choice(own) = &own.value_type { &own[..] } else { &[] });
        let choices = choices.flat_map(|&own| ontology.words.text(own).split(' ')).map(str::to_owned);
        let words =
            words.chain(choices).chain(ontology.kinds.rows().iter().map(|own| own.name.to_lowercase())).collect();
        Self { entries, by_name, bans, shunnings, words }
    }
}

/// Gives longer names to phrases that would share one.
fn tell_apart(entries: &mut [Entry], first_declared: usize) {
    let key = |own: &Entry| (own.name.clone(), own.sort, own.phrase.slots.len());
    let mut counts: IndexMap<_, usize> = IndexMap::new();
    entries.iter().for_each(|own| *counts.entry(key(own)).or_default() += 1);
    let mut taken: IndexSet<_> = entries[..first_declared].iter().map(key).collect();
    for entry in &mut entries[first_declared..] {
        let is_kind = matches!(entry.notion, Notion::Declared(Meaning::Kind(_)));
        if (counts[&key(entry)] > 1 && !is_kind) || is_head(&entry.name) {
            let star = if entry.sort == Sort::Step { "*" } else { "" };
            entry.name = format!("{star}{}", formal_name(&entry.phrase, entry.sort, true));
        }
        while is_head(&entry.name) || !taken.insert(key(entry)) {
            entry.name.push('\'');
        }
    }
}

/// `a|b c` gives `a c` and `b c`.
fn spelt_out(pattern: &str) -> Vec<String> {
    let longer = |all: Vec<String>, word: &str| {
        word.split('|')
            .flat_map(|word| all.iter().map(move |own| format!("{own} {word}").trim_start().to_owned()))
            .collect()
    };
    pattern.split(' ').fold(vec![String::new()], longer)
}

pub(super) fn words_of(phrase: &Phrase) -> impl Iterator<Item = String> {
    phrase.parts.iter().filter_map(|part| if let Part::Word(word) = part { Some(word.to_lowercase()) } else { None })
}

/// `take doll <d> to <t>` is `take-doll`, and in full `take-doll-to`.
pub(super) fn formal_name(phrase: &Phrase, sort: Sort, is_full: bool) -> String {
    let has_subject = sort != Sort::Step && matches!(phrase.parts.first(), Some(Part::Slot(_)));
    let parts = &phrase.parts[usize::from(has_subject)..];
    let is_cut = !is_full && phrase.slots.len() > 1 + usize::from(has_subject);
    let words = parts.iter().take_while(|part| !is_cut || matches!(part, Part::Word(_)));
    let is_kept = |word: &String| {
        word != "'s"
            && (is_full || !(STOP_WORDS.contains(&word.as_str()) || (is_cut && LINKS.contains(&word.as_str()))))
    };
    let words = words.filter_map(|part| if let Part::Word(word) = part { Some(word.to_lowercase()) } else { None });
    let words: Vec<String> = words.filter(is_kept).collect();
    if words.is_empty() && !is_full { formal_name(phrase, sort, true) } else { words.join("-") }
}

/// The phrase of a definition, from its words with `_` for each slot.
pub(super) fn open_phrase(wording: &str) -> Phrase {
    let mut phrase = Phrase::default();
    for word in wording.split(' ') {
        phrase.parts.push(if word == "_" { Part::Slot(phrase.slots.len()) } else { Part::Word(word.to_owned()) });
        phrase.slots.extend((word == "_").then(|| Slot { name: "something".to_owned(), value_type: Type::OPEN }));
    }
    phrase
}

/// A scenario's phrases, and those that one actor has been taught.
pub(super) struct Dictionary<'a> {
    pub book: &'a Phrasebook,
    pub defined: Vec<Entry>,
}

impl Dictionary<'_> {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.defined.iter().chain(&self.book.entries)
    }

    pub fn of(&self, notion: Notion) -> Option<&Entry> {
        self.entries().find(|own| own.notion == notion)
    }

    /// A step's star may be left out, unless a definition has its name.
    pub fn named(&self, name: &str, sort: Sort) -> impl Iterator<Item = &Entry> {
        let indexes = |name: &str| self.book.by_name.get(name).into_iter().flatten();
        let starred = (sort == Sort::Step).then(|| indexes(&format!("*{name}"))).into_iter().flatten();
        let declared = indexes(name).chain(starred).map(|&index| &self.book.entries[index]);
        self.defined.iter().filter(move |own| own.name == name).chain(declared).filter(move |own| own.sort == sort)
    }

    /// With its arguments, of which a step's first may be `?you`.
    pub fn find<'f>(&self, form: &'f super::Form, sort: Sort) -> Option<(&Entry, &'f [super::Form])> {
        let (name, args) = form.split()?;
        let rest = args.split_first().filter(|own| sort == Sort::Step && own.0.is_you()).map(|own| own.1);
        let args = rest.unwrap_or(args);
        Some((self.named(name, sort).find(|own| own.phrase.slots.len() == args.len())?, args))
    }
}
