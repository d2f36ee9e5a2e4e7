//! The requests that the server answers, in the protocol's terms.

use std::collections::BTreeMap;

use callboard::authoring::{self, Analysis};
use lsp_server::ErrorCode;
use protocol::editing::{Hint, Piece, Place, Sort, Style, Suggestion, Wanted};
use serde::Deserialize;
use serde_json::{Value, json};

use super::documents::Documents;
use super::positions::{Lines, Position, Range};

const TOKENS: [(Style, &str); 12] = [
    (Style::Keyword, "keyword"),
    (Style::Kind, "type"),
    (Style::Quality, "property"),
    (Style::Verb, "function"),
    (Style::Concept, "method"),
    (Style::Title, "namespace"),
    (Style::Thing, "enumMember"),
    (Style::Variable, "variable"),
    (Style::Setting, "macro"),
    (Style::Number, "number"),
    (Style::Text, "string"),
    (Style::Comment, "comment"),
];

const METHODS: [&str; 11] = [
    "completion",
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "semanticTokens/full",
    "semanticTokens/range",
    "formatting",
];

pub fn capabilities(client: &Value) -> Value {
    let can_prepare = client["textDocument"]["rename"]["prepareSupport"] == true;
    let rename = if can_prepare { json!({"prepareProvider": true}) } else { json!(true) };
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "completionProvider": {"triggerCharacters": [" ", "$"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": rename,
        "documentSymbolProvider": true,
        "semanticTokensProvider": {
            "legend": {"tokenTypes": TOKENS.map(|own| own.1), "tokenModifiers": []}, "full": true, "range": true,
        },
        "documentFormattingProvider": true,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    text_document: Named,
    position: Option<Position>,
    range: Option<Range>,
    #[serde(default)]
    new_name: String,
    #[serde(default)]
    context: Value,
}

#[derive(Deserialize)]
struct Named {
    uri: String,
}

pub fn answer(
    documents: &mut Documents,
    client: &Value,
    method: &str,
    params: Value,
) -> Result<Value, (ErrorCode, String)> {
    let what = method.strip_prefix("textDocument/").filter(|own| METHODS.contains(own));
    let what = what.ok_or_else(|| (ErrorCode::MethodNotFound, format!("{method} is not offered")))?;
    let asked: Asked = serde_json::from_value(params).map_err(|own| (ErrorCode::InvalidParams, own.to_string()))?;
    let Some((workshop, file)) = documents.find(&asked.text_document.uri) else { return Ok(Value::Null) };
    let analysis = workshop.analysis();
    let Some(text) = analysis.text(&file) else { return Ok(Value::Null) };
    let (lines, client) = (Lines::new(text), &client["textDocument"]);
    let (at, refused) = (asked.position.map_or(0, |own| lines.offset(own)), |own| (ErrorCode::RequestFailed, own));
    Ok(match what {
        "completion" => {
            let has_snippets = client["completion"]["completionItem"]["snippetSupport"] == true;
            let typed: Vec<u16> = text.encode_utf16().take(at as usize).collect();
            let item = |(rank, own): (usize, Suggestion)| {
                let typed = String::from_utf16_lossy(&typed[own.from as usize..]);
                completion(&own, rank, &typed, lines.range(own.from, at), has_snippets)
            };
            json!({"isIncomplete": true, "items": analysis.suggestions(&file, at).into_iter().enumerate().map(item).collect::<Value>()})
        }
        "hover" => json!(
            analysis.hint(&file, at).map(|own| json!({"range": lines.range(own.from, own.to), "contents": hover(own)}))
        ),
        "definition" | "references" => {
            let places = match what {
                "definition" => Vec::from_iter(analysis.hint(&file, at).and_then(|own| own.place)),
                _ => {
                    let all = analysis.references(&file, at).into_iter();
                    all.filter(|own| !own.1 || asked.context["includeDeclaration"] == true).map(|own| own.0).collect()
                }
            };
            let ranges = ranges(analysis, places.into_iter().map(|own| (own.file, own.from, own.to, ())));
            let found = located(documents, ranges)
                .flat_map(|(uri, all)| all.into_iter().map(move |own| json!({"uri": uri, "range": own.0})));
            found.collect()
        }
        "documentHighlight" => {
            let here = analysis.references(&file, at).into_iter().filter(|own| own.0.file == file);
            here.map(|(own, _)| json!({"range": lines.range(own.from, own.to)})).collect()
        }
        "prepareRename" => match analysis.hint(&file, at) {
            Some(Hint { from, to, wording: Some(own), .. }) => {
                json!({"range": lines.range(from, to), "placeholder": own})
            }
            Some(own) => {
                return Err(refused(format!(
                    "\"{}\" cannot be renamed here: only what is the scenario's own can",
                    own.name
                )));
            }
            None => Value::Null,
        },
        "rename" => {
            let edits = workshop.rename(&file, at, &asked.new_name).map_err(|own| refused(own.sentence()))?.0;
            let edits = edits
                .into_iter()
                .flat_map(|(file, all)| all.into_iter().map(move |own| (file.clone(), own.0, own.1, own.2)));
            let ranges = ranges(workshop.analysis(), edits);
            let edits = |all: Vec<(Range, String)>| {
                all.into_iter().map(|own| json!({"range": own.0, "newText": own.1})).collect::<Value>()
            };
            json!({"changes": located(documents, ranges).map(|(uri, all)| (uri, edits(all))).collect::<Value>()})
        }
        "documentSymbol" => {
            let mut all = analysis.outline(&file).into_iter().peekable();
            let symbols = outline(&mut all, (&text.split('\n').collect::<Vec<_>>(), &lines), u32::MAX);
            let is_nested = client["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true;
            if is_nested { symbols.into() } else { flattened(symbols, &asked.text_document.uri).into() }
        }
        "formatting" => match authoring::format(&file, text) {
            Ok(new) if file.to_lowercase().ends_with(".play") => reformatting(text, &new, &lines),
            _ => Value::Null,
        },
        _ => {
            let [from, to] = asked.range.map_or([0, u32::MAX], |own| [own.start, own.end].map(|own| lines.offset(own)));
            let (mut data, mut last) = (Vec::new(), Position { line: 0, character: 0 });
            for mark in analysis.marks(&file, from, to) {
                let (own, style) = (lines.position(mark.from), TOKENS.iter().position(|own| own.0 == mark.style));
                let along = own.character - if own.line == last.line { last.character } else { 0 };
                data.extend([own.line - last.line, along, mark.to - mark.from, style.unwrap_or_default() as u32, 0]);
                last = own;
            }
            json!({"data": data})
        }
    })
}

/// By file, with its text.
type Ranges<T> = BTreeMap<String, (String, Vec<(Range, T)>)>;

fn ranges<T>(analysis: &Analysis, places: impl Iterator<Item = (String, u32, u32, T)>) -> Ranges<T> {
    let (mut all, mut lines) = (Ranges::new(), BTreeMap::new());
    for (file, from, to, own) in places {
        let text = analysis.text(&file).unwrap_or_default();
        let range = lines.entry(file.clone()).or_insert_with(|| Lines::new(text)).range(from, to);
        all.entry(file).or_insert_with(|| (text.to_owned(), Vec::new())).1.push((range, own));
    }
    all
}

fn located<T>(documents: &mut Documents, ranges: Ranges<T>) -> impl Iterator<Item = (String, Vec<(Range, T)>)> {
    ranges.into_iter().filter_map(|(file, (text, all))| Some((documents.uri(&file, &text)?, all)))
}

fn completion(own: &Suggestion, rank: usize, typed: &str, range: Range, has_snippets: bool) -> Value {
    const TEXT: u32 = 1;
    const SNIPPET: u32 = 2;
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    let (mut label, mut snippet) = (String::new(), String::new());
    for (stop, piece) in (1..).zip(&own.phrase.pieces) {
        let (shown, inserted) = match piece {
            Piece::Words { text } => (text.clone(), escaped(text)),
            Piece::Slot { name, wanted: Wanted::Text } => (format!("<{name}>"), format!("\"${{{stop}:{name}}}\"")),
            Piece::Slot { name, .. } => (format!("<{name}>"), format!("${{{stop}:{}}}", escaped(name))),
        };
        label += &shown;
        snippet += &inserted;
    }
    json!({
        "textEdit": {"range": range, "newText": if has_snippets { &snippet } else { &label }},
        "insertTextFormat": if has_snippets { SNIPPET } else { TEXT },
        "label": label,
        "detail": own.phrase.group,
        "documentation": own.phrase.comment.as_deref().unwrap_or_default(),
        // They have been matched and ranked already.
        "filterText": typed,
        "sortText": format!("{rank:04}"),
    })
}

/// As plain text, since names and comments are the user's.
fn hover(Hint { sort, name, comment, place, .. }: Hint) -> Value {
    let head = format!("{} {name}", format!("{sort:?}").to_lowercase());
    let parts: Vec<String> =
        [Some(head), comment, place.map(|own| format!("{}:{}", own.file, own.line))].into_iter().flatten().collect();
    json!({"kind": "plaintext", "value": parts.join("\n\n")})
}

/// Those up to the line `last`, each with the ones that are indented under it.
fn outline<'a>(
    all: &mut std::iter::Peekable<impl Iterator<Item = (Place, Sort, &'a str)>>,
    (text, lines): (&[&str], &Lines),
    last: u32,
) -> Vec<Value> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut symbols = Vec::new();
    while let Some((place, sort, name)) = all.next_if(|own| own.0.line <= last) {
        let first = place.line as usize - 1;
        let code =
            (first + 1..text.len()).filter(|&own| !text[own].trim().is_empty() && !text[own].trim().starts_with('#'));
        let end = code.take_while(|&own| indent(text[own]) > indent(text[first])).last().unwrap_or(first) as u32;
        let whole =
            [(first as u32, 0), (end, u32::MAX)].map(|(line, character)| lines.offset(Position { line, character }));
        // The protocol's numbers for a class, a property, an interface, a function, a boolean, a module and a namespace.
        // Not every editor knows those above 18.
        let kind = match sort {
            Sort::Kind => 5,
            Sort::Quality => 7,
            Sort::Role | Sort::Model => 11,
            Sort::Goal | Sort::Action => 12,
            Sort::Concept | Sort::Situation | Sort::Fact | Sort::Activity | Sort::Objective => 17,
            Sort::Script => 2,
            _ => 3,
        };
        symbols.push(json!({
            "name": if name.trim().is_empty() { "\"\"" } else { name },
            "detail": text[first].split_whitespace().next(),
            "kind": kind,
            "range": lines.range(whole[0], whole[1]),
            "selectionRange": lines.range(place.from, place.to),
            "children": outline(all, (text, lines), end + 1),
        }));
    }
    symbols
}

fn flattened(symbols: Vec<Value>, uri: &str) -> Vec<Value> {
    let with_children = |mut own: Value| {
        let children = if let Value::Array(all) = own["children"].take() { flattened(all, uri) } else { Vec::new() };
        let own = json!({"name": own["name"], "kind": own["kind"], "location": {"uri": uri, "range": own["range"]}});
        [own].into_iter().chain(children)
    };
    symbols.into_iter().flat_map(with_children).collect()
}

/// One edit, of the lines from the first that differs to the last.
fn reformatting(old: &str, new: &str, lines: &Lines) -> Value {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
    let head = old.iter().zip(&new).take_while(|own| own.0 == own.1).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|own| own.0 == own.1).count();
    let [from, to] = [head, old.len() - tail].map(|own| lines.offset(Position { line: own as u32, character: 0 }));
    let edit = json!({"range": lines.range(from, to), "newText": new[head..new.len() - tail].concat()});
    (old != new).then_some(edit).into_iter().collect()
}
