//! Says why a line has no reading, or more than one, and guesses what its author meant.

use std::ops::Range;

use base::Diagnostic;
use base::spelling::{advice, closest};
use program::{Part, Phrase, Type};

use super::phrases::same_verb;
use super::{At, Meant, Reader};
use crate::declare::phrases::show;
use crate::lexer::{Class, Token};
use crate::outline::name;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Step,
    Condition,
    Value,
    Effect,
    Activity,
}

pub(super) struct Miss {
    tokens: Range<usize>,
    /// If any reading gets beyond this token, the miss is beside the point.
    stands_until: usize,
    message: String,
    help: String,
}

/// How well a phrase's words are found, in order, among a line's.
#[derive(Default)]
struct Likeness {
    exact: usize,
    misspelt: Vec<usize>,
    missing: usize,
}

const STEP_WORDS: [&str; 7] = ["wait", "start", "try", "give", "note", "fail", "repeat"];
/// These are not slips, however like a word of the language they are.
const COMMON_WORDS: [&str; 7] = ["if", "for", "were", "in", "it", "on", "as"];
const JOINING_WORDS: [&str; 12] =
    ["and", "or", "is", "are", "not", "where", "know", "see", "hear", "of", "nearest", "random"];

impl Reader<'_> {
    /// Records why `tokens` could not be read, unless another reading got as far.
    pub(super) fn miss(&self, tokens: Range<usize>, cause: impl FnOnce() -> (String, String)) {
        self.record(tokens.start, tokens, cause);
    }

    /// The same, for tokens that could be read and are out of place.
    pub(super) fn misfit(&self, tokens: Range<usize>, cause: impl FnOnce() -> (String, String)) {
        self.record(tokens.end, tokens, cause);
    }

    fn record(&self, stands_until: usize, tokens: Range<usize>, cause: impl FnOnce() -> (String, String)) {
        if self.is_blaming() && self.miss.borrow().as_ref().is_none_or(|miss| miss.tokens.end < tokens.end) {
            let (message, help) = cause();
            self.miss.replace(Some(Miss { tokens, stands_until, message, help }));
        }
    }

    pub(super) fn unknown_name(&self, typed: &str, tokens: Range<usize>, at: &At, expected: Option<&Type>) {
        let ontology = &self.program.ontology;
        self.miss(tokens, || match expected {
            Some(Type::Choice(words)) => (
                format!("\"{typed}\" is not one of the choices"),
                advice(typed, words.iter().map(|&word| ontology.words.text(word))),
            ),
            _ => {
                let things = self.names.all().map(|named| named.name.as_str());
                let meant = closest(typed, at.scope.named().map(|(name, _)| name).chain(["you", "your"]).chain(things));
                let help = match (meant, ontology.kind_named(typed), expected) {
                    _ if ["everyone", "everybody", "someone", "somebody", "anyone"].contains(&typed) => {
                        "say of what kind, like \"every Person\" or \"some Person\"".to_owned()
                    }
                    (_, Some(_), _) => format!("for one of that kind, say \"a {typed}\" or \"the nearest {typed}\""),
                    (Some(meant), ..) => advice(typed, [meant]),
                    (None, _, Some(expected)) => format!("{} is needed here", self.describe(expected)),
                    (None, _, None) => {
                        "name it in the plan or the cast, or introduce it, like: some Patient p".to_owned()
                    }
                };
                let setting = self.peek(at).filter(|token| token.class == Class::Setting);
                let source = setting.map(|setting| format!(", which is the value of the setting \"{}\"", setting.text));
                (format!("nothing here is called \"{typed}\"{}", source.unwrap_or_default()), help)
            }
        });
    }

    pub(super) fn ambiguity(&self, one: &At, other: &At) -> Diagnostic {
        let error =
            self.line.error(self.tokens, format!("there are two ways to read \"{}\"", self.line.text(self.tokens)));
        let [one, other] = [one, other].map(|at| {
            let shown = |(tokens, meant): (Range<usize>, &Meant)| match meant {
                Meant::Phrase(shown, _) => Some(shown.clone()),
                &Meant::Adjective(id) => {
                    Some(format!("{} is {}", self.program.ontology.qualities[id].name, name(&self.tokens[tokens])))
                }
                _ => None,
            };
            at.trail.iter().filter_map(shown).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>()
        });
        if one == other {
            return error.help("add brackets, or put names in quotes, to show where each part ends");
        }
        let shown = |phrases: Vec<String>| {
            if phrases.is_empty() { "a name".to_owned() } else { format!("\"{}\"", phrases.join("\" with \"")) }
        };
        error.help(format!("it could be {} or {}; reword it or one of them", shown(one), shown(other)))
    }

    pub(super) fn blame(&self, wanted: Wanted) -> Diagnostic {
        let text = self.line.text(self.tokens);
        let message = match wanted {
            _ if self.tokens.is_empty() => return self.line.error(&[], "this line stops short").help("finish it"),
            Wanted::Step => format!("nobody knows how to \"{text}\""),
            Wanted::Condition => format!("nobody knows what \"{text}\" means"),
            Wanted::Activity => format!("\"{text}\" is not an activity"),
            Wanted::Value => format!("\"{text}\" cannot be read as a value"),
            Wanted::Effect => format!("nobody knows how to make \"{text}\""),
        };
        if let Some(index) = unpaired_bracket(self.tokens) {
            let (cause, help) = if self.tokens[index].is("(") {
                ("this bracket is never closed", "add a \")\"")
            } else {
                ("this bracket was never opened", "remove it, or add a \"(\"")
            };
            return self.line.error(&self.tokens[index..=index], cause).help(help);
        }
        let furthest = self.furthest.get();
        let miss = self.miss.take().filter(|miss| miss.stands_until >= furthest);
        let nearest = self.nearest_phrase(wanted);
        let suggest = |phrase: &Phrase| format!("did you mean \"{}\"?", show(&self.program.ontology, phrase));

        if let Some((phrase, likeness)) = &nearest
            && let Some(&index) = likeness.misspelt.first()
            && (wanted == Wanted::Step || (likeness.missing == 0 && index >= furthest))
        {
            return self.line.error(&self.tokens[index..=index], message).help(suggest(phrase));
        }
        // "the door", where a variable is called "door".
        if let [article, name, ..] = &self.tokens[furthest..]
            && article.is("the")
            && self.speech.is_none()
            && miss.is_none()
        {
            let help = format!(
                "\"the\" only goes with \"nearest\" or as part of a name; write \"{0}\" alone, or \"the nearest {0}\"",
                name.text
            );
            return self.line.error(&self.tokens[furthest..furthest + 2], message).help(help);
        }
        if let Some(Miss { tokens, message, help, .. }) = miss {
            return self.line.error(&self.tokens[tokens], message).help(help);
        }
        let rest = &self.tokens[furthest..];
        if wanted == Wanted::Step
            && furthest > 0
            && rest.first().is_some_and(|own| own.is("if") || own.is("until") || own.is("while"))
        {
            let help = format!(
                "put the condition first, like: {}: {}",
                self.line.text(rest),
                self.line.text(&self.tokens[..furthest])
            );
            return self.line.error(rest, message).help(help);
        }
        let words = if wanted == Wanted::Step && furthest == 0 { &STEP_WORDS[..] } else { &JOINING_WORDS };
        let meant = rest.first().and_then(|token| {
            closest(&token.text, words.iter().copied())
                .filter(|meant| !token.is(meant) && !COMMON_WORDS.contains(&token.lower.as_str()))
        });
        match (meant, nearest) {
            (Some(meant), _) => self.line.error(&rest[..1], message).help(format!("did you mean \"{meant}\"?")),
            (None, Some((phrase, likeness))) if wanted == Wanted::Step && (likeness.missing == 0 || furthest == 0) => {
                self.line.error(rest, message).help(suggest(&phrase))
            }
            _ if wanted == Wanted::Step && furthest == 0 && self.speech.is_some() => {
                self.line.error(self.tokens, message).help(format!("say how first, like: Define you {text} as ..."))
            }
            _ if wanted == Wanted::Step && self.speech.is_none() && (furthest == 0 || rest.is_empty()) => {
                self.line.error(self.tokens, message).help(advice_on_step(self.tokens))
            }
            _ if wanted == Wanted::Activity => {
                self.line.error(self.tokens, message).help("declare it, like: activity evacuating <p: Patient>")
            }
            _ if rest.is_empty() => self.line.error(rest, message).help("something is missing here"),
            _ => self.line.error(rest, message).help("it makes sense up to here"),
        }
    }

    fn nearest_phrase(&self, wanted: Wanted) -> Option<(Phrase, Likeness)> {
        let phrases: Vec<Phrase> = match wanted {
            Wanted::Step => self.program.verbs().map(|(_, phrase)| phrase.clone()).collect(),
            _ => {
                let concepts = self.program.concepts.rows().iter().map(|concept| concept.phrase.clone());
                concepts.chain(self.program.relations.rows().iter().map(|relation| relation.phrase.clone())).collect()
            }
        };
        let from = if wanted == Wanted::Step { 0 } else { self.furthest.get().saturating_sub(3) };
        let score = |likeness: &Likeness| {
            (3 * likeness.exact + 2 * likeness.misspelt.len()) as i64 - 4 * likeness.missing as i64
        };
        let compared = phrases.into_iter().rev().map(|phrase| {
            let likeness = likeness(&phrase, self.tokens, from);
            (phrase, likeness)
        });
        compared.filter(|(_, likeness)| score(likeness) > 0).max_by_key(|(_, likeness)| score(likeness))
    }
}

fn unpaired_bracket(tokens: &[Token]) -> Option<usize> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.is("(") {
            open.push(index);
        } else if token.is(")") && open.pop().is_none() {
            return Some(index);
        }
    }
    open.pop()
}

/// For a step that is like no phrase.
fn advice_on_step(tokens: &[Token]) -> &'static str {
    match tokens {
        [verb, ..] if verb.is("set") || verb.is("make") => {
            "only an action can change a quality: declare one that makes it so"
        }
        [_, to, ..] if to.is("to") => "did you mean \"go to <somewhere>\"? If not, declare it as an action or a goal",
        _ => "declare it as an action, or write a method for it, starting with \"to\"",
    }
}

fn likeness(phrase: &Phrase, tokens: &[Token], mut next: usize) -> Likeness {
    let mut likeness = Likeness::default();
    for part in &phrase.parts {
        let Part::Word(word) = part else {
            next += 1;
            continue;
        };
        let find = |test: &dyn Fn(&Token) -> bool| {
            (next..tokens.len()).find(|&index| tokens[index].is_word() && test(&tokens[index]))
        };
        if let Some(index) =
            find(&|token| token.is(&word.to_lowercase()) || (next == 1 && same_verb(&token.lower, word)))
        {
            (likeness.exact, next) = (likeness.exact + 1, index + 1);
        } else if let Some(index) =
            find(&|token| token.text.len() > 1 && closest(&token.text, [word.as_str()]).is_some())
        {
            likeness.misspelt.push(index);
            next = index + 1;
        } else {
            likeness.missing += 1;
        }
    }
    likeness
}
