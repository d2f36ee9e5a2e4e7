//! Tells which syntax a file is in by what it holds, since `.owl` and even `.ttl` are used for all of them.

use base::Diagnostic;
use encoding_rs::Encoding;
use oxrdfxml::RdfXmlParser;
use oxttl::TurtleParser;

use super::statement::{Statement, escaped};
use super::{Place, entities, owl_xml, xml};

const SAVE_AS: &str = "in Protégé, choose File > Save as, and then Turtle Syntax or RDF/XML Syntax";

pub(super) fn statements(
    file: &str,
    bytes: &[u8],
    problems: &mut Vec<Diagnostic>,
) -> Result<Vec<Statement>, Diagnostic> {
    let text = decode(file, bytes)?;
    let refuse =
        |what: &str| Diagnostic::error(format!("this is {what}, which cannot be read")).on_line(file, 1).help(SAVE_AS);
    let mut start = text.trim_start();
    while start.starts_with('#') {
        start = start.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    let opens = |words: &[&str], mark| {
        words.iter().any(|word| start.strip_prefix(word).is_some_and(|rest| rest.trim_start().starts_with(mark)))
    };
    // Relative IRIs must not depend on where the file happens to be kept.
    let base = format!("file:///{}", escaped(file.rsplit(['/', '\\']).next().unwrap_or(file)));
    if start.is_empty() {
        Err(Diagnostic::error("this ontology is empty").in_file(file).help(SAVE_AS))
    } else if opens(&["Prefix", "Ontology"], "(") {
        Err(refuse("OWL's functional syntax"))
    } else if ["Prefix:", "Ontology:", "Class:"].iter().any(|word| start.starts_with(word)) {
        Err(refuse("OWL's Manchester syntax"))
    } else if opens(&["", "["], "{") {
        Err(refuse("JSON-LD or other JSON"))
    } else if opens(&["format-version"], ":") {
        Err(refuse("the OBO format"))
    } else if is_web_page(start) {
        Err(refuse("a web page").help("download the ontology itself, which a site may call the raw file"))
    } else if is_xml(start) {
        let text = entities::expand(file, &text, problems)?;
        let root = xml::read(file, &text)?;
        if root.name == "Ontology" && root.attribute("about").is_none() {
            owl_xml::statements(&root, &base)
        } else {
            rdf_xml(file, &text, &base)
        }
    } else {
        turtle(file, &text, &base)
    }
}

/// XML names its encoding, and is believed unless an editor has since saved it as Unicode.
fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    let label = head.strip_prefix("<?xml").and_then(|rest| rest.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    let named = label.and_then(|label| Encoding::for_label(label.as_bytes())).filter(|own| own.is_ascii_compatible());
    let named = named.filter(|_| str::from_utf8(bytes).is_err());
    let text = named.and_then(|own| own.decode_without_bom_handling_and_without_replacement(bytes));
    crate::text::decode(file, text.as_ref().map_or(bytes, |text| text.as_bytes())).map_err(|error| error.help(SAVE_AS))
}

fn is_web_page(start: &str) -> bool {
    let start: String = start.chars().take(14).flat_map(char::to_lowercase).collect();
    ["<!doctype html", "<html>", "<html "].iter().any(|tag| start.starts_with(tag))
}

/// Turtle too may open with `<`, but an IRI has no space in it.
fn is_xml(start: &str) -> bool {
    let Some(tag) = start.strip_prefix('<').and_then(|rest| rest.split('>').next()) else { return false };
    tag.starts_with(['?', '!']) || tag.contains(char::is_whitespace) || ["Ontology", "rdf:RDF"].contains(&tag)
}

fn bad_base(file: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("its name cannot be part of an IRI: {cause}")).in_file(file).help("rename it")
}

/// It is fed a line at a time, since the parser gives the place of an error and not that of a triple.
fn turtle(file: &str, text: &str, base: &str) -> Result<Vec<Statement>, Diagnostic> {
    let mut parser = TurtleParser::new().with_base_iri(base).map_err(|cause| bad_base(file, cause))?.low_level();
    let (mut statements, mut place) = (Vec::<Statement>::new(), Place { file: file.into(), line: 0 });
    let mut lines = text.split_inclusive('\n').peekable();
    while lines.peek().is_some() {
        // An unfinished string is scanned anew with every helping, so the helpings grow.
        let idle = place.line - statements.last().map_or(0, |last| last.place.line);
        for line in lines.by_ref().take(1 + idle / 256) {
            parser.extend_from_slice(line.as_bytes());
            place.line += 1;
        }
        if lines.peek().is_none() {
            parser.end();
        }
        while let Some(triple) = parser.parse_next() {
            let triple = triple.map_err(|cause| {
                let [start, end] = [cause.location().start, cause.location().end].map(|at| at.offset as usize);
                let start = start.min(text.trim_end().len());
                Diagnostic::error(format!("this is not valid Turtle: {}", cause.message())).at(file, text, start..end)
            })?;
            statements.push(Statement::of_triple(triple, place.clone()));
        }
    }
    Ok(statements)
}

fn rdf_xml(file: &str, text: &str, base: &str) -> Result<Vec<Statement>, Diagnostic> {
    // Protégé saves whatever was typed as a name, even if it makes no valid IRI.
    let parser = RdfXmlParser::new().lenient().with_base_iri(base).map_err(|cause| bad_base(file, cause))?;
    let (mut parser, mut places, mut statements) = (parser.for_slice(text), xml::Places::new(file, text), Vec::new());
    while let Some(triple) = parser.next() {
        let place = places.at(parser.buffer_position());
        let triple = triple.map_err(|cause| place.error(format!("this is not valid RDF/XML: {cause}")))?;
        statements.push(Statement::of_triple(triple, place));
    }
    Ok(statements)
}
