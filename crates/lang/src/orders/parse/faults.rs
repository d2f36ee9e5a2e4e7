//! Says why an order cannot be read on from where the parser stands.

use base::Diagnostic;
use base::spelling::{bare, closest};

use super::clauses::JOINTS;
use super::{PRONOUNS, Parser};
use crate::lexer::{Class, Token};
use crate::orders::phrasebook::{Sort, words_of};
use crate::reader::{same_verb, singulars};

/// The words of the language itself, beside those that a step can end at.
const KEYWORDS: &str = "holds first either together repeat try wait achieve stop forget never not you your should must the \
    nearest closest every each all any some no a an is are do does have has can cannot may make sure ensure see hear know \
    that who which where there here inside in of to than from random randomly times time same once away seconds second \
    minutes minute hours metres metre meters meter feet foot s m min h cm ft someone somebody anyone nobody everyone nothing \
    number more less fewer least most above below over under equal between known managed failed intend last been yes me i \
    want need will would could kindly just long soon stay put stand still pause halt cancel exactly smoke ok okay ca \
    carry on continue resume were";

const MOST_LISTED: usize = 10;

impl Parser<'_> {
    /// `wanted` is what had to come next, if anything did.
    pub(super) fn fault(&self, wanted: Option<Sort>) -> Diagnostic {
        let is_link = |own: &&Token| [",", ";", "and", "or", "then"].iter().any(|word| own.is(word));
        let links = self.rest().iter().take_while(is_link).count();
        let rest = &self.rest()[links..];
        let rest = &rest[..rest.iter().position(|own| own.is(".")).unwrap_or(rest.len())];
        if let Some(fault) = self.unknown_word(rest) {
            return fault;
        }
        let is_end = |own: &Token| [",", ";", "then", "holds", "next", "otherwise"].iter().any(|word| own.is(word));
        let clause = &rest[..rest.iter().skip(1).position(is_end).map_or(rest.len(), |own| own + 1).min(60)];
        let last = self.attempts.iter().rfind(|own| own.0 == self.at + links).map(|own| own.1);
        let is_after_condition = links > 0 && self.attempts.contains(&(self.at + links, Sort::Condition));
        let place = if clause.is_empty() { &self.line.tokens[self.at.saturating_sub(1)..self.at] } else { clause };
        match (if is_after_condition { Some(Sort::Condition) } else { wanted.or(last) }, clause.first()) {
            (None, None) if self.open.is_empty() && !self.line.tokens[..self.at].iter().any(|own| own.is("(")) => {
                self.line.error(self.rest(), "the order stops short").help("say what is to be done next")
            }
            (None, None) => self.line.error(place, "a bracket is never closed").help("add a \")\""),
            (Some(sort), None) => {
                let help = if sort == Sort::Step { "say what is to be done" } else { "a condition is missing" };
                self.line.error(place, "the order stops short").help(help)
            }
            (_, Some(first)) if first.is("or") || self.is_at("or") => self
                .line
                .error(&self.rest()[..1], "this follows no \"Either\"")
                .help("write it like: Either wave, Or sit down"),
            (None, Some(_)) => {
                self.line.error(place, "this does not go with what comes before it").help("it makes sense up to here")
            }
            (Some(sort), Some(_)) => self.reader(clause, sort == Sort::Step, true).complaint(&self.scope),
        }
    }

    fn unknown_word(&self, tokens: &[Token]) -> Option<Diagnostic> {
        let defined: Vec<String> = self.dictionary.defined.iter().flat_map(|own| words_of(&own.phrase)).collect();
        let of_language = KEYWORDS.split(' ').chain(JOINTS.split(' ')).chain(PRONOUNS);
        let phrases = defined.iter().chain(&self.dictionary.book.words).map(String::as_str);
        let known: Vec<&str> = self.glossary.names.words().chain(phrases).chain(of_language).collect();
        let is_known = |token: &Token| {
            let forms: Vec<String> = singulars(&bare(&token.lower)).collect();
            token.count().is_some()
                || self.scope.has(&token.lower)
                || !self.glossary.names.like_or_part(&token.text, |_| false).is_empty()
                || self.glossary.names.get(&token.text).is_some()
                || known.iter().any(|own| same_verb(own, &token.lower) || forms.contains(&bare(own)))
        };
        let is_odd = |own: &Token| {
            own.class == Class::Mark && !"'s , ; . ( ) + - * / % < > = <= >= != ==".split(' ').any(|mark| own.is(mark))
        };
        let token = tokens.iter().take(200).find(|own| (own.is_word() && !is_known(own)) || is_odd(own))?;
        let error = |message| self.line.error(std::slice::from_ref(token), message);
        if is_odd(token) {
            return Some(error(format!("{:?} has no meaning here", token.text)).help("remove it, or put it in quotes"));
        }
        let spelt = |word: &str| {
            let mut words = self.glossary.names.all().flat_map(|own| own.name.split(' '));
            words
                .find(|own| own.to_lowercase() == word && !self.dictionary.book.words.contains(word))
                .unwrap_or(word)
                .to_owned()
        };
        let index = self.line.tokens.iter().position(|own| own.span == token.span).unwrap_or_default();
        let is_noun = index > 0 && ["the", "a", "an"].iter().any(|own| self.line.tokens[index - 1].is(own));
        let mut sequels = self.sequels(index - usize::from(is_noun), false);
        sequels.dedup();
        let is_said = index > 0 && ["say", "shout", "radio"].iter().any(|own| self.line.tokens[index - 1].is(own));
        if is_said {
            return Some(error("what is said must be in quotes".to_owned()).help("write it like: say \"Hello\""));
        }
        let is_name = index > 0 && token.text.starts_with(char::is_uppercase);
        let proper = || {
            closest(
                &token.text,
                self.glossary
                    .names
                    .all()
                    .flat_map(|own| own.name.split(' '))
                    .filter(|own| own.starts_with(char::is_uppercase)),
            )
        };
        let fitting = is_name
            .then(proper)
            .flatten()
            .or_else(|| closest(&token.lower, sequels.iter().flat_map(|own| own.split(' '))))
            .map(str::to_owned);
        let anywhere = || {
            closest(&token.lower, known.iter().copied())
                .filter(|own| !is_noun || !KEYWORDS.split(' ').any(|word| word == *own) || own.ends_with("est"))
        };
        let help = match (fitting.or_else(|| anywhere().map(spelt)), &sequels[..sequels.len().min(MOST_LISTED)]) {
            (Some(meant), _) => format!("did you mean \"{meant}\"?"),
            (None, []) => "use the scenario's own words, or say what it means with Define".to_owned(),
            (None, some) => format!("try one like: {}", some.join(", ")),
        };
        Some(error(format!("\"{}\" is not a word that is known here", token.text)).help(help))
    }
}
