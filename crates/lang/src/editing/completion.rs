//! Matches what has been typed of a line against the phrases that it could be, and offers the rest of each.

use std::collections::BTreeSet;
use std::rc::Rc;

use program::Type;
use protocol::editing::{Phrase, Piece, Wanted};

use super::Book;
use super::forms::{
    DECLARATIONS, OF_ACTIONS, OF_KINDS, OF_MODELS, OF_SCRIPTS, OF_TESTS, one_of, phrase, template, templates,
};
use super::marks::lexed;
use super::surroundings::Surroundings;
use crate::lexer::{Class, Token, is_quote};
use crate::outline::indentation;
use crate::reader::{Scope, same_verb, singulars};

const MOST_OFFERS: usize = 300;
const MOST_TOKENS: usize = 60;

impl Book {
    /// Each takes the place of the text from its byte up to `cursor`.
    pub fn suggestions(&self, file: &str, text: &str, cursor: usize, libraries: &[&str]) -> Vec<(usize, Phrase)> {
        let start = text[..cursor].rfind('\n').map_or(0, |own| own + 1);
        let line = &text[start..cursor];
        let (mut typed, comment) = lexed(line, start);
        if comment.is_some() || line.matches(is_quote).count() % 2 == 1 || typed.len() > MOST_TOKENS {
            return Vec::new();
        }
        let partial =
            typed.pop_if(|own| own.span.end == cursor && (own.is_word() || own.is("$") || own.class == Class::Setting));
        let from = partial.map_or(cursor, |own| own.span.start);
        let mut surroundings = Surroundings::new(self, file, &text[..start], indentation(line));
        name_variables(self, &typed, &mut surroundings.scope);
        let (lines, is_spaced) = (surroundings.lines(libraries), text[..from].ends_with(char::is_whitespace));
        let (partial, (known, ends, offers)) = (text[from..cursor].to_lowercase(), Default::default());
        let mut matcher = Matcher { surroundings, typed, partial, from, is_spaced, known, ends, offers };
        lines.iter().for_each(|own| _ = matcher.phrase(own, 0));
        // A method that is half typed declares a goal of just those words.
        matcher.offers.retain(|own| {
            !line.trim_start().starts_with("to ")
                || !matches!(&own.1.pieces[0], Piece::Words { text } if text == line.trim())
        });
        let mut seen = BTreeSet::new();
        matcher.offers.retain(|(from, own)| seen.insert((*from, format!("{:?}", own.pieces))));
        // What goes on from more of the line is likelier than what starts afresh.
        matcher.offers.sort_by_key(|own| own.0);
        matcher.offers.truncate(MOST_OFFERS);
        matcher.offers
    }
}

/// Those that the line itself has brought in so far, as `<p: Patient>` or `some Patient p`.
fn name_variables(book: &Book, typed: &[Token], scope: &mut Scope) {
    let kind = |word: &Token| singulars(&word.lower).find_map(|own| book.program.ontology.kind_named(&own));
    for at in 1..typed.len() {
        let (before, name) = (&typed[at - 1], &typed[at]);
        let own = if before.is("<") {
            typed.get(at + 2).and_then(kind).or(Some(book.program.ontology.core.thing))
        } else {
            kind(before).filter(|_| before.text.starts_with(char::is_uppercase))
        };
        own.filter(|_| Scope::can_name(name) && !scope.has(&name.lower))
            .inspect(|&own| _ = scope.add(&name.lower, Type::Thing(own)));
    }
}

impl Surroundings<'_> {
    /// All that a whole line can be here.
    fn lines(&self, libraries: &[&str]) -> Vec<Phrase> {
        let program = &self.book.program;
        let ended = |wanted: Wanted, end: &str| {
            let mut all = self.phrases(&wanted);
            all.iter_mut().for_each(|own| own.pieces.extend(template("", end).pieces));
            all
        };
        let parts = || [ended(Wanted::Part, ":"), ended(Wanted::Part, " if <condition>:").split_off(2)].concat();
        let scenes = program
            .scenes
            .rows()
            .iter()
            .filter(|own| self.script.is_some_and(|here| program.scripts[own.script].name == here.name));
        let scenes = || scenes.clone().map(|own| own.name.as_str());
        match self.openers.first().map_or("", String::as_str) {
            "" => {
                let library = one_of(libraries.iter().copied().filter(|own| *own != "core"));
                let uses = (1..=4)
                    .map(|count| template("Libraries", &format!("use {}", vec![library.as_str(); count].join(", "))));
                [uses.collect(), templates("Declarations", DECLARATIONS), parts()].concat()
            }
            "kind" => templates("Qualities", OF_KINDS),
            "concept" | "situation" => templates("Conditions", &["<condition>"]),
            "action" | "feeling" => {
                let mut effects = self.phrases(&Wanted::Direction);
                effects.retain_mut(|own| match &mut own.pieces[0] {
                    Piece::Words { text } if own.group.starts_with("Qualities") => {
                        *text = text.replacen(' ', "s ", 1);
                        true
                    }
                    _ => false,
                });
                [templates("Clauses", OF_ACTIONS), effects].concat()
            }
            "role" | "model" => {
                let feelings = one_of(program.feelings.rows().iter().map(|own| own.name.as_str()));
                [
                    parts(),
                    templates("Roles", OF_MODELS),
                    vec![template("Reactions", &format!("find it {feelings} when <condition>"))],
                ]
                .concat()
            }
            "script" => {
                let join = template("Scenes", &format!("join <name>, after all of {}:", one_of(scenes())));
                [templates("Scenes", OF_SCRIPTS), vec![join], self.phrases(&Wanted::Need)].concat()
            }
            "scene" | "fork" | "join" => {
                let to = one_of(scenes().chain(["success", "fail", "end"]));
                [ended(Wanted::Cue, &format!(" → {to}")), self.phrases(&Wanted::Direction)].concat()
            }
            "objective" => {
                let scene = one_of(scenes());
                let spans = ["within <time>", "within <time> of {}", "never", "never after {}", "always", "at the end"];
                spans.map(|own| template("Objectives", &format!("{}: <condition>", own.replace("{}", &scene)))).into()
            }
            "test" => templates("Tests", OF_TESTS),
            "order" | "policy" => Vec::new(),
            _ => [self.phrases(&Wanted::Step), ended(Wanted::Block, ":")].concat(),
        }
    }
}

struct Matcher<'a> {
    surroundings: Surroundings<'a>,
    /// But for the word that the cursor is at the end of, which is `partial` and starts at `from`.
    typed: Vec<Token>,
    partial: String,
    from: usize,
    is_spaced: bool,
    known: Vec<(Wanted, Rc<[Phrase]>)>,
    /// Where what is wanted can end, if it starts at that token.
    ends: Vec<(Wanted, usize, Vec<usize>)>,
    offers: Vec<(usize, Phrase)>,
}

impl Matcher<'_> {
    fn is_at(&self, at: usize, words: &[&str]) -> bool {
        self.typed.get(at).is_some_and(|own| words.iter().any(|word| own.is(word)))
    }

    /// Returns the tokens at which it can end.
    fn phrase(&mut self, own: &Phrase, start: usize) -> Vec<usize> {
        if start == self.typed.len()
            && let [Piece::Slot { wanted, .. }, rest @ ..] = &own.pieces[..]
        {
            let has_word = |own: &Piece| matches!(own, Piece::Words { text } if text.to_lowercase().split(' ').any(|own| own.starts_with(&self.partial)));
            if rest.iter().any(has_word) {
                self.offers.push((self.from, own.clone()));
            }
            self.slot(wanted, start);
            return Vec::new();
        }
        let (mut reached, mut is_all_words) = (vec![start], true);
        for (number, piece) in own.pieces.iter().enumerate() {
            reached = match piece {
                Piece::Slot { wanted, .. } => {
                    is_all_words = false;
                    reached
                        .into_iter()
                        .flat_map(|at| self.slot(wanted, at))
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .collect()
                }
                Piece::Words { .. } => reached
                    .into_iter()
                    .filter_map(|at| self.words(own, number, at, is_all_words.then_some(start)))
                    .collect(),
            };
            if reached.is_empty() {
                break;
            }
        }
        reached
    }

    /// Reads past that piece, or offers the rest of the phrase: all of it, if it has had only words since `start`.
    fn words(&mut self, own: &Phrase, piece: usize, mut at: usize, start: Option<usize>) -> Option<usize> {
        let Piece::Words { text } = &own.pieces[piece] else { return None };
        for word in lexed(text, 0).0 {
            match self.typed.get(at) {
                Some(token) if same_verb(&token.lower, &word.lower) || (token.is("an") && word.is("a")) => at += 1,
                Some(_) => return None,
                None if ![&word.lower, &text[word.span.clone()].to_lowercase()]
                    .iter()
                    .any(|own| own.starts_with(&self.partial)) =>
                {
                    return None;
                }
                None => {
                    let offer = match start {
                        Some(start) => (self.typed.get(start).map_or(self.from, |own| own.span.start), own.clone()),
                        // It would run into the word before, or stand apart from it where it should not.
                        None if text[..word.span.start].ends_with(' ') != self.is_spaced => return None,
                        None => {
                            let first = Piece::Words { text: text[word.span.start..].to_owned() };
                            let pieces = [first].into_iter().chain(own.pieces[piece + 1..].iter().cloned()).collect();
                            (self.from, Phrase { pieces, ..own.clone() })
                        }
                    };
                    self.offers.push(offer);
                    return None;
                }
            }
        }
        Some(at)
    }

    fn slot(&mut self, wanted: &Wanted, at: usize) -> Vec<usize> {
        if let Some(own) = self.ends.iter().find(|own| own.1 == at && own.0 == *wanted) {
            return own.2.clone();
        }
        let entry = self.ends.len();
        self.ends.push((wanted.clone(), at, Vec::new()));
        let phrases = self.known.iter().find(|own| own.0 == *wanted).map(|own| own.1.clone()).unwrap_or_else(|| {
            let phrases: Rc<[Phrase]> = self.surroundings.phrases(wanted).into();
            self.known.push((wanted.clone(), phrases.clone()));
            phrases
        });
        let mut ends: BTreeSet<usize> = phrases.iter().flat_map(|own| self.phrase(own, at)).collect();
        ends.extend(self.unlisted(wanted, at));
        for end in ends.clone() {
            match wanted {
                Wanted::Condition if self.is_at(end, &["and", "or"]) => ends.extend(self.slot(wanted, end + 1)),
                Wanted::Thing { .. } | Wanted::Subject { .. } if self.is_at(end, &["'s"]) => {
                    ends.extend(self.possession(end + 1))
                }
                _ => {}
            }
        }
        self.ends[entry].2 = ends.into_iter().collect();
        self.ends[entry].2.clone()
    }

    /// The ends of what is typed freely.
    fn unlisted(&self, wanted: &Wanted, at: usize) -> Vec<usize> {
        let Some(token) = self.typed.get(at) else { return Vec::new() };
        let is_kind = |token: &Token| {
            singulars(&token.lower).any(|own| self.surroundings.book.program.ontology.kind_named(&own).is_some())
        };
        match (wanted, token.class) {
            (Wanted::Number | Wanted::Duration, Class::Number(_) | Class::Setting) => {
                let has_unit = self.is_at(at + 1, &["s", "min", "h", "m", "cm", "%", "seconds", "minutes"]);
                (at + 1..=at + 1 + usize::from(has_unit)).collect()
            }
            (Wanted::Text | Wanted::Thing { .. } | Wanted::Subject { .. }, Class::Text | Class::Setting) => {
                vec![at + 1]
            }
            (Wanted::Name, Class::Word) => (at + 1
                ..=at + self.typed[at..].iter().take_while(|own| Scope::can_name(own) && !own.is("plays")).count())
                .collect(),
            (Wanted::Kind { .. }, Class::Word) if is_kind(token) => {
                let is_named = self.typed.get(at + 1).is_some_and(|own| self.surroundings.scope.has(&own.lower));
                (at + 1..=at + 1 + usize::from(is_named)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A thing that is another's quality, as in "p's nurse".
    fn possession(&mut self, at: usize) -> Vec<usize> {
        let qualities = self
            .surroundings
            .book
            .program
            .ontology
            .qualities
            .rows()
            .iter()
            .filter(|own| own.value_type.kind().is_some());
        qualities
            .flat_map(|own| self.phrase(&phrase("Qualities", vec![Piece::Words { text: own.name.clone() }]), at))
            .collect()
    }
}
