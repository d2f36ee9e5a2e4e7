//! Comparing what a user typed with what they may have meant.

use unicode_normalization::UnicodeNormalization;

/// A name as it is compared: in lower case, with one space between words and straight apostrophes.
pub fn fold(name: &str) -> String {
    let is_spaced = |own: &str| !own.is_empty() && own.bytes().all(|byte| byte.is_ascii_graphic());
    if name.split(' ').all(is_spaced) {
        return name.to_ascii_lowercase();
    }
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace(['’', '‘', 'ʼ'], "'")
}

/// Whether they are the same once they are [`fold`]ed.
pub fn is_alike(a: &str, b: &str) -> bool {
    // Most pairs differ in their first few letters.
    let mut pairs = a.bytes().zip(b.bytes()).take_while(|own| own.0.is_ascii_graphic() && own.1.is_ascii_graphic());
    pairs.all(|(a, b)| a.eq_ignore_ascii_case(&b)) && fold(a) == fold(b)
}

/// `None` unless the name opens with a title that tells.
pub fn is_title_of_woman(name: &str) -> Option<bool> {
    match name.split([' ', '.']).next()? {
        "Mrs" | "Ms" | "Miss" => Some(true),
        "Mr" => Some(false),
        _ => None,
    }
}

/// Most names are ASCII, which needs no tables.
fn ascii_lower(name: &str, is_kept: impl Fn(char) -> bool) -> Option<String> {
    name.is_ascii().then(|| {
        let mut kept = name.to_ascii_lowercase();
        kept.retain(is_kept);
        kept
    })
}

/// A name as it is compared where spacing is a matter of taste: `FireExit`, `fire exit`, `fire_exit`.
pub fn squash(name: &str) -> String {
    let is_kept = |c: char| !c.is_whitespace() && c != '_' && c != '-';
    ascii_lower(name, is_kept)
        .unwrap_or_else(|| name.chars().filter(|&c| is_kept(c)).flat_map(char::to_lowercase).collect())
}

/// A name as it is compared when it is typed in haste: its letters and digits alone, without their accents.
pub fn bare(name: &str) -> String {
    // A stroke is no accent to Unicode.
    let unstruck = |letter| {
        [('ł', 'l'), ('ø', 'o'), ('đ', 'd'), ('ı', 'i')]
            .into_iter()
            .find(|own| own.0 == letter)
            .map_or(letter, |own| own.1)
    };
    ascii_lower(name, char::is_alphanumeric).unwrap_or_else(|| {
        name.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(unstruck).collect()
    })
}

/// Whether all of `name` fits, whatever its letter case: `*` stands for any run of characters, and `?` for one.
pub fn fits_pattern(pattern: &str, name: &str) -> bool {
    wildmatch::WildMatch::new_case_insensitive(pattern).matches(name)
}

/// The number of slips of the finger between two words, whatever their letter case.
pub fn slips(typed: &str, meant: &str) -> usize {
    strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase())
}

/// The first of the candidates nearest to `typed`, if it is near enough to be a misspelling of it.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (slips(typed, candidate), candidate))
        .filter(|&(slips, _)| slips <= allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, candidate)| candidate)
}

/// Advice on a name that is not among `known`: the likely one, or else a list of them.
pub fn advice<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None if known.len() <= MOST_LISTED => format!("choose from: {}", known.join(", ")),
        None => format!("choose from: {} and {} more", known[..MOST_LISTED].join(", "), known.len() - MOST_LISTED),
    }
}

/// `noun` after "a" or "an".
pub fn with_article(noun: &str) -> String {
    let starts_with_vowel = noun.starts_with(|c: char| "aeio".contains(c.to_ascii_lowercase()));
    format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Words as they are matched by a listener, who hears neither capitals nor the mark at their end.
pub fn as_heard(words: &str) -> String {
    fold(words.trim_end_matches(|c: char| c.is_whitespace() || ".!?…".contains(c)))
}

/// "close the door" becomes "closes the door".
pub fn third_person(clause: &str) -> String {
    let (verb, rest) = clause.split_at(clause.find(' ').unwrap_or(clause.len()));
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    match (verb, verb.strip_suffix('y').filter(after_consonant)) {
        ("are" | "be", _) => format!("is{rest}"),
        ("can" | "cannot" | "knew" | "did", _) => clause.to_owned(),
        ("have", _) => format!("has{rest}"),
        (_, Some(stem)) => format!("{stem}ies{rest}"),
        _ if ["s", "x", "z", "ch", "sh", "go", "do"].iter().any(|ending| verb.ends_with(ending)) => {
            format!("{verb}es{rest}")
        }
        _ => format!("{verb}s{rest}"),
    }
}

/// "closes" becomes "close", and "is" becomes "are".
pub fn second_person(verb: &str) -> String {
    let stems = [verb.strip_suffix("ies").map(|own| format!("{own}y")), verb.strip_suffix("es").map(str::to_owned)];
    let is_its_stem = |stem: &String| third_person(stem) == verb && (!stem.ends_with('s') || stem.ends_with("ss"));
    match verb {
        "is" => "are".to_owned(),
        "has" => "have".to_owned(),
        _ => stems
            .into_iter()
            .flatten()
            .find(is_its_stem)
            .unwrap_or_else(|| verb.strip_suffix('s').unwrap_or(verb).to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_agree_with_one_actor() {
        let clauses = ["close it", "push it", "carry it", "say hello", "go home", "have tea", "radio in", "wave"];
        let expected =
            ["closes it", "pushes it", "carries it", "says hello", "goes home", "has tea", "radios in", "waves"];
        assert_eq!(clauses.map(third_person), expected);
        let verb = |clause: &'static str| clause.split(' ').next().unwrap_or_default();
        assert_eq!(expected.map(verb).map(second_person), clauses.map(verb));
    }
}
