//! Finds the few verbs that a line may name, so that compiling does not grow with the steps times the goals.

use std::collections::BTreeMap;

use program::{Part, Phrase, Program, Verb};

use crate::lexer::Token;

/// Each verb is filed under the rarest word of its phrase.
pub(crate) struct Directory {
    /// As the program lists them.
    verbs: Vec<(Verb, Phrase)>,
    by_word: BTreeMap<String, Vec<usize>>,
}

fn words(phrase: &Phrase) -> impl Iterator<Item = String> {
    phrase.parts.iter().filter_map(|part| if let Part::Word(word) = part { Some(word.to_lowercase()) } else { None })
}

impl Directory {
    pub fn new(program: &Program) -> Self {
        let verbs: Vec<_> = program.verbs().map(|(verb, phrase)| (verb, phrase.clone())).collect();
        let (mut counts, mut by_word) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, Vec<_>>::new());
        verbs.iter().flat_map(|own| words(&own.1)).for_each(|word| *counts.entry(word).or_default() += 1);
        for (index, (_, phrase)) in verbs.iter().enumerate() {
            if let Some(rarest) = words(phrase).min_by_key(|word| counts[word]) {
                by_word.entry(rarest).or_default().push(index);
            }
        }
        Self { verbs, by_word }
    }

    /// All whose words are among `tokens`, and some others, in the program's order.
    pub(super) fn candidates(&self, tokens: &[Token]) -> impl Iterator<Item = (Verb, &Phrase)> {
        let mut found: Vec<usize> =
            tokens.iter().filter_map(|own| self.by_word.get(&own.lower)).flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| (self.verbs[index].0, &self.verbs[index].1))
    }
}
