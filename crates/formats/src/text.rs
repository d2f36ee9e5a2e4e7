//! Text as people save it, and numbers and answers as they type them.

use base::{Diagnostic, Distribution};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [0, 1..=255, 0, ..]) => UTF_16BE,
        (None, [1..=255, 0, _, 0, ..]) => UTF_16LE,
        (None, _) if str::from_utf8(bytes).is_ok() => UTF_8,
        (None, _) => WINDOWS_1252,
    }
}

/// Reads UTF-8, UTF-16 or Windows-1252, and makes every line end in `\n`.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, is_damaged) = encoding_of(bytes).decode_with_bom_removal(bytes);
    if is_damaged || text.contains('\0') {
        let help =
            if bytes.starts_with(b"PK") { "if it is a spreadsheet, save it as CSV" } else { "save it as UTF-8 text" };
        return Err(Diagnostic::error("this is not a text file").in_file(file).help(help));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

/// `text` as the file that it was decoded from would have it: in that encoding, and each line with the end that it had.
/// Text that the encoding cannot hold is written as UTF-8, with the mark by which a spreadsheet knows that.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let encoding = encoding_of(original);
    let (old, text) = (encoding.decode_with_bom_removal(original).0, text.replace("\r\n", "\n").replace('\r', "\n"));
    let (mut lines, mut rest) = (Vec::new(), &old[..]);
    while let Some(at) = rest.find(['\r', '\n']) {
        let end = &rest[at..at + 1 + usize::from(rest[at..].starts_with("\r\n"))];
        lines.push((&rest[..at], end));
        rest = &rest[at + end.len()..];
    }
    let mut new: Vec<&str> = text.split('\n').collect();
    let (last, usual) = (new.pop().unwrap_or_default(), lines.first().map_or("\n", |own| own.1));
    // The lines after the last change have moved, and the others are taken to be where they were.
    let kept = lines.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old.0 == **new).count();
    let mut whole = if Encoding::for_bom(original).is_some() { "\u{feff}" } else { "" }.to_owned();
    for (at, &line) in new.iter().enumerate() {
        let was = if at + kept >= new.len() { lines.get(at + lines.len() - new.len()) } else { lines.get(at) };
        let end = was.filter(|own| own.0 == line || lines.len() == new.len()).map_or(usual, |own| own.1);
        // Together they would be one end.
        whole.extend([line, if line.is_empty() && end == "\n" && whole.ends_with('\r') { "\r" } else { end }]);
    }
    whole += last;
    let bytes = match encoding.name() {
        "UTF-16LE" => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&whole).0.into_owned(),
    };
    let is_faithful = decode("", &bytes).is_ok_and(|own| own == text);
    if is_faithful { bytes } else { format!("\u{feff}{}", whole.trim_start_matches('\u{feff}')).into_bytes() }
}

/// Takes a decimal point or a decimal comma. `1,250` could be either a thousand and more or one and a
/// quarter, and is only read, as the second, where `commas_are_decimal`. Fails with advice.
pub fn number(text: &str, commas_are_decimal: bool) -> Result<f64, &'static str> {
    if let Some(hundredths) = text.trim().strip_suffix('%').filter(|rest| !rest.contains('%')) {
        return number(hundredths, commas_are_decimal).map(|hundredths| hundredths / 100.0);
    }
    let text = text.trim().replace('−', "-");
    if let Some((whole, rest)) = text.trim_start_matches(['-', '+']).split_once(',')
        && !commas_are_decimal
        && rest.len() == 3
        && (1..=3).contains(&whole.len())
        && whole != "0"
    {
        return Err("write it with a decimal point, and without a separator for thousands");
    }
    if text.split_once(':').is_some_and(|own| own.0.parse::<u32>().is_ok()) {
        return Err("write a time as a number of seconds, like 120");
    }
    text.replacen(',', ".", 1)
        .parse()
        .ok()
        .filter(|number: &f64| (*number as f32).is_finite())
        .ok_or("write it in digits, like 1.5, with no unit")
}

/// `None` unless it starts as one does. Fails with advice.
pub fn distribution(text: &str, commas_are_decimal: bool) -> Option<Result<(Distribution, [f32; 2]), String>> {
    let text = base::spelling::fold(text);
    let (distribution, first, second) = Distribution::WORDS.into_iter().find(|words| text.starts_with(words.1))?;
    let numbers = text[first.len()..].split_once(second).or_else(|| text[first.len()..].split_once('±'));
    let read = |own| number(own, commas_are_decimal).map(|own| own as f32);
    Some(match numbers.map(|(a, b)| read(a).and_then(|a| Ok([a, read(b)?]))) {
        Some(Ok([_, deviation])) if deviation < 0.0 && distribution != Distribution::Uniform => {
            Err("a deviation cannot be below zero".to_owned())
        }
        Some(Ok(numbers)) => Ok((distribution, numbers)),
        Some(Err(help)) => Err(help.replace("write it", "write each number")),
        None => Err(format!("write it like \"{first} 10 {second} 20\"")),
    })
}

pub fn flag(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |swap: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(swap).collect::<Vec<u8>>();
        for bytes in [
            "Zoë\n".as_bytes().to_vec(),
            "\u{feff}Zoë\r\n".as_bytes().to_vec(),
            b"Zo\xeb\r".to_vec(),
            utf16(u16::to_le_bytes, "\u{feff}Zoë\r\n"),
            utf16(u16::to_be_bytes, "\u{feff}Zoë\n"),
            utf16(u16::to_le_bytes, "Zoë\n"),
        ] {
            assert_eq!(decode("cast.csv", &bytes).as_deref(), Ok("Zoë\n"));
        }
        assert!(decode("cast.csv", b"PK\x03\x04\0\0").unwrap_err().to_string().contains("save it as CSV"));
    }

    #[test]
    fn a_number_that_could_be_read_two_ways_is_refused() {
        assert_eq!(number(" 1,25 ", false), Ok(1.25));
        assert_eq!(number("0,125", false), Ok(0.125));
        assert_eq!(number("1,250", true), Ok(1.25));
        for text in ["1,250", "1.250,5", "NaN", "inf", "1e99", "3 m", ""] {
            assert!(number(text, false).is_err(), "{text}");
        }
    }
}
