//! Expands the entities of a DOCTYPE before the XML is parsed. The parser would do it with no bound, and refuses
//! much that XML allows there.

use std::collections::BTreeMap;

use base::Diagnostic;

const MOST_DEPTH: usize = 16;
/// Entities may add this many bytes for each byte of the file, and a megabyte besides.
const MOST_GROWTH: usize = 16;

struct Entities<'a> {
    /// One that is kept in another file is empty.
    values: BTreeMap<&'a str, &'a str>,
    bytes_left: usize,
}

/// Leaves out the XML declaration and the DOCTYPE. Every line keeps its number.
pub(super) fn expand(file: &str, text: &str, problems: &mut Vec<Diagnostic>) -> Result<String, Diagnostic> {
    let mut entities = Entities { values: BTreeMap::new(), bytes_left: MOST_GROWTH * text.len() + (1 << 20) };
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find(['<', '&']) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let start = text.len() - rest.len();
        let error = |message: &str, length| Diagnostic::error(message).at(file, text, start..start + length);
        let length = if let Some(length) = enclosed(rest, "<!--", "-->").or_else(|| enclosed(rest, "<![CDATA[", "]]>"))
        {
            out.push_str(&rest[..length]);
            length
        } else if let Some(length) = enclosed(rest, "<?", "?>") {
            out.extend(rest[..length].matches('\n'));
            length
        } else if rest.starts_with("<!DOCTYPE") {
            let mut outside = Vec::new();
            let length = entities.declare(rest, &mut outside).ok_or_else(|| error("this DOCTYPE has no end", 9))?;
            for (at, what) in outside {
                let warning = Diagnostic::warning(format!("{what} is kept elsewhere, and is not fetched"));
                problems.push(warning.at(file, text, start + at..text.len()).help("copy in what is needed of it"));
            }
            out.extend(rest[..length].matches('\n'));
            length
        } else if let Some(name) = reference(rest).filter(|name| entities.values.contains_key(name)) {
            entities.write(name, 0, &mut out).map_err(|cause| error(&cause, name.len() + 2).help("write it out"))?;
            name.len() + 2
        } else {
            out.push_str(&rest[..1]);
            1
        };
        rest = &rest[length..];
    }
    Ok(out + rest)
}

/// The length of what `text` opens with. One that is never closed takes all of it.
fn enclosed(text: &str, open: &str, close: &str) -> Option<usize> {
    Some(text.strip_prefix(open)?.find(close).map_or(text.len(), |at| open.len() + at + close.len()))
}

/// The name in a leading `&name;`.
fn reference(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('&')?;
    let end = rest.find(|c: char| !c.is_alphanumeric() && !"_-.:".contains(c))?;
    let is_of_xml = ["lt", "gt", "amp", "quot", "apos"].contains(&&rest[..end]);
    (rest[end..].starts_with(';') && !is_of_xml).then(|| &rest[..end])
}

/// The words and quoted strings of a leading `<!...`, and its length with the `>` or `[` that ends it.
fn declaration(text: &str) -> Option<(Vec<&str>, usize)> {
    let (mut words, mut rest) = (Vec::new(), text);
    while !rest.starts_with(['>', '[']) {
        let length = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].find(quote)? + 2,
            _ => rest.find(|c: char| c.is_whitespace() || "\"'>[".contains(c))?,
        };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    Some((words, text.len() - rest.len() + 1))
}

impl<'a> Entities<'a> {
    /// Reads a leading DOCTYPE, and returns its length. Notes where it names another file.
    fn declare(&mut self, text: &'a str, outside: &mut Vec<(usize, String)>) -> Option<usize> {
        let (words, mut at) = declaration(text)?;
        if let [_, _, "SYSTEM" | "PUBLIC", .., address] = words[..] {
            outside.push((0, format!("the DTD {address}")));
        }
        if text[..at].ends_with('>') {
            return Some(at);
        }
        loop {
            at += text[at..].find(['<', ']'])?;
            let rest = &text[at..];
            if let Some(length) = enclosed(rest, "]", ">") {
                return Some(at + length);
            } else if let Some(length) = enclosed(rest, "<!--", "-->") {
                at += length;
                continue;
            }
            let (words, length) = declaration(rest)?;
            match words[..] {
                ["<!ENTITY", name, value] if value.starts_with(['"', '\'']) => {
                    self.values.entry(name).or_insert(&value[1..value.len() - 1]);
                }
                ["<!ENTITY", name, "SYSTEM" | "PUBLIC", ..] | ["<!ENTITY", "%", name, "SYSTEM" | "PUBLIC", ..] => {
                    self.values.entry(name).or_default();
                    outside.push((at, format!("the entity \"{name}\"")));
                }
                _ => {}
            }
            at += length;
        }
    }

    fn write(&mut self, name: &str, depth: usize, out: &mut String) -> Result<(), String> {
        if depth == MOST_DEPTH {
            return Err(format!("this entity is defined by itself, or through more than {MOST_DEPTH} others"));
        }
        let mut rest = *self.values.get(name).ok_or_else(|| format!("the entity \"{name}\" is not declared"))?;
        self.bytes_left = (self.bytes_left.checked_sub(rest.len()))
            .ok_or_else(|| format!("entities make the file more than {MOST_GROWTH} times as long"))?;
        let is_markup = rest.contains('<');
        while let Some(first) = rest.chars().next() {
            if let Some(inner) = reference(rest) {
                self.write(inner, depth + 1, out)?;
                rest = &rest[inner.len() + 2..];
                continue;
            }
            match first {
                '\n' => out.push(' '),
                '"' if !is_markup => out.push_str("&quot;"),
                '\'' if !is_markup => out.push_str("&apos;"),
                _ => out.push(first),
            }
            rest = &rest[first.len_utf8()..];
        }
        Ok(())
    }
}
