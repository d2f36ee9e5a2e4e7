//! The letters of a DXF: its code page, its escapes and its formatting.

use base::Diagnostic;
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

/// A file from before 2007 is in the code page that its header names. Later ones name one too, and are in UTF-8.
pub(super) fn code_page(bytes: &[u8]) -> Option<&'static Encoding> {
    const VARIABLE: &[u8] = b"$DWGCODEPAGE";
    let at = bytes.windows(VARIABLE.len()).position(|own| own == VARIABLE)?;
    let near = String::from_utf8_lossy(&bytes[at..bytes.len().min(at + 48)]).to_uppercase();
    match near.split_once("ANSI_")?.1.split(|c: char| !c.is_ascii_digit()).next()? {
        "932" => Some(SHIFT_JIS),
        "936" => Some(GBK),
        "950" => Some(BIG5),
        number => Encoding::for_label(format!("windows-{number}").as_bytes()),
    }
}

pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let page = if str::from_utf8(bytes).is_ok() { None } else { code_page(bytes) };
    let text = page.map(|own| own.decode_without_bom_handling(bytes).0);
    crate::text::decode(file, text.as_ref().map_or(bytes, |text| text.as_bytes()))
}

/// The library gives each byte of a binary file's text as a letter.
pub(super) fn of_binary(text: &str, page: Option<&'static Encoding>) -> String {
    let bytes: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    String::from_utf8(bytes)
        .unwrap_or_else(|own| page.unwrap_or(WINDOWS_1252).decode_without_bom_handling(own.as_bytes()).0.into_owned())
}

/// Older files write `é` as `\U+00E9`, and turn underlining on and off with `%%u`.
pub(super) fn unescaped(text: &str) -> String {
    let text = ["%%u", "%%U", "%%o", "%%O"].iter().fold(text.to_owned(), |text, code| text.replace(code, ""));
    let mut parts = text.split("\\U+");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        match part.get(..4).and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
            Some(letter) => format!("{whole}{letter}{}", &part[4..]),
            None => format!("{whole}\\U+{part}"),
        }
    })
}

/// Without an MTEXT's fonts, colours and braces.
pub(super) fn unformatted(text: &str) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '{' | '}' => {}
            '\\' => match letters.next() {
                Some('P' | 'N') => plain.push('\n'),
                Some('~') => plain.push(' '),
                Some(own @ ('\\' | '{' | '}')) => plain.push(own),
                Some('S') => plain.extend(letters.by_ref().take_while(|&own| own != ';').filter(|&own| own != '^')),
                Some('L' | 'l' | 'O' | 'o' | 'K' | 'k') | None => {}
                Some(_) => _ = letters.find(|&own| own == ';'),
            },
            _ => plain.push(letter),
        }
    }
    plain
}
