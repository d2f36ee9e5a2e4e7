//! The words in a name that was made for a program.

/// `SM_fireDoor2` is "SM", "fire" and "Door2"; `HVACUnit` is "HVAC" and "Unit".
pub(crate) fn words(name: &str) -> Vec<&str> {
    // Accents may be saved as marks of their own after the letter.
    let is_letter = |c: char| c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c);
    let mut words = Vec::new();
    for run in name.split(|c| !is_letter(c)).filter(|run| !run.is_empty()) {
        let (letters, mut start): (Vec<_>, _) = (run.char_indices().collect(), 0);
        for (index, pair) in letters.windows(2).enumerate() {
            let ends_capitals = letters.get(index + 2).is_some_and(|next| next.1.is_lowercase());
            if pair[1].1.is_uppercase() && (!pair[0].1.is_uppercase() || ends_capitals) {
                words.push(&run[std::mem::replace(&mut start, pair[1].0)..pair[1].0]);
            }
        }
        words.push(&run[start..]);
    }
    words
}
