//! Tells in one instruction that a line lacks some word of a phrase, which is so of nearly every phrase.

use program::{Part, Phrase};

use crate::lexer::Token;

const INITIALS: u32 = 32;

fn of_word(lower: &str) -> u128 {
    let hash = lower.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    1 << (INITIALS + hash % (u128::BITS - INITIALS))
}

/// The same for every form of a verb.
fn of_initial(lower: &str) -> u128 {
    1 << (u32::from(if lower == "are" { b'i' } else { lower.bytes().next().unwrap_or_default() }) % INITIALS)
}

pub(super) fn of_line(tokens: &[Token]) -> u128 {
    tokens.iter().fold(0, |all, own| all | of_word(&own.lower) | of_initial(&own.lower))
}

pub(crate) fn of_phrase(phrase: &Phrase) -> u128 {
    let of_part = |(at, part): (usize, &Part)| match (part, &phrase.parts[0]) {
        (Part::Word(verb), Part::Slot(_)) if at == 1 => of_initial(&verb.to_lowercase()),
        (Part::Word(word), _) => of_word(&word.to_lowercase()),
        (Part::Slot(_), _) => 0,
    };
    phrase.parts.iter().enumerate().map(of_part).fold(0, |all, own| all | own)
}
