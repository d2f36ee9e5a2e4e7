//! A list of a host's objects, each with a name and tags: from CSV, or the nodes of a glTF or OBJ file.

use base::Diagnostic;
use base::spelling::squash;
use serde_json::Value;

const NAME_COLUMNS: [&str; 6] = ["name", "objectname", "object", "gameobject", "actorlabel", "node"];
const TAG_COLUMNS: [&str; 6] = ["tags", "tag", "layers", "layer", "groups", "group"];

pub struct Object {
    pub name: String,
    pub tags: Vec<String>,
}

pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<Object>, Diagnostic> {
    if let Some(rest) = bytes.strip_prefix(b"glTF") {
        let length = rest.get(8..).and_then(<[u8]>::first_chunk).map(|&own| u32::from_le_bytes(own) as usize);
        return gltf(file, length.and_then(|length| rest.get(16..)?.get(..length)).unwrap_or_default());
    }
    let text = crate::text::decode(file, bytes)?;
    if text.trim_start().starts_with('{') {
        gltf(file, text.as_bytes())
    } else if file.to_lowercase().ends_with(".obj") {
        Ok(obj(&text))
    } else {
        table(file, &text)
    }
}

/// Whether a column or a property of this name holds tags. Several may be numbered: `Tag 1`, `Tag 2`.
pub fn holds_tags(key: &str) -> bool {
    TAG_COLUMNS.contains(&squash(key).trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// Those in one cell, with `,`, `;` or `|` between them, perhaps as a list in brackets and quotes.
pub fn tags(cell: &str) -> impl Iterator<Item = String> {
    let tags = cell.split([',', ';', '|', '\n']);
    let tags = tags.map(|tag| tag.trim_matches(|c: char| c.is_whitespace() || "[]()\"'".contains(c)));
    tags.filter(|tag| !tag.is_empty()).map(str::to_owned)
}

fn table(file: &str, text: &str) -> Result<Vec<Object>, Diagnostic> {
    let nameless = |line| {
        let error = Diagnostic::error("the list has no column called \"name\"").on_line(file, line);
        error.help("start it with a row like: name,tags")
    };
    let table = crate::cast::read(file, text, |cell| NAME_COLUMNS.contains(&squash(cell).as_str()) || holds_tags(cell));
    let table = table.map_err(|error| if error.message().starts_with("the cast") { nameless(1) } else { error })?;
    let header = &table.header.cells;
    let name = NAME_COLUMNS.iter().find_map(|column| header.iter().position(|cell| squash(cell) == *column));
    let name = name.ok_or_else(|| nameless(table.header.line))?;
    let object = |row: &crate::cast::Row| {
        let cells = header.iter().zip(&row.cells).filter(|(column, _)| holds_tags(column));
        Object { name: row.cells[name].clone(), tags: cells.flat_map(|(_, cell)| tags(cell)).collect() }
    };
    Ok(table.rows.iter().map(object).collect())
}

/// Exporters put custom properties in a node's `extras`.
fn gltf(file: &str, json: &[u8]) -> Result<Vec<Object>, Diagnostic> {
    let error = |cause: &dyn std::fmt::Display| Diagnostic::error(format!("it is not glTF that can be read: {cause}"));
    let root: Value = serde_json::from_slice(json).map_err(|cause| error(&cause).on_line(file, cause.line().max(1)))?;
    let nodes = root["nodes"].as_array().ok_or_else(|| error(&"it has no nodes").in_file(file))?;
    let object = |(index, node): (usize, &Value)| {
        let extras = node["extras"].as_object().into_iter().flatten().filter(|(key, _)| holds_tags(key));
        let cells = extras.map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        Object {
            name: node["name"].as_str().map_or_else(|| format!("node {index}"), str::to_owned),
            tags: cells.flat_map(|cell| tags(&cell).collect::<Vec<_>>()).collect(),
        }
    };
    Ok(nodes.iter().enumerate().map(object).collect())
}

/// Its objects or, if it has none, its groups.
fn obj(text: &str) -> Vec<Object> {
    let named = |keyword: &str| -> Vec<Object> {
        let lines = text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
        let mut seen = std::collections::BTreeSet::new();
        let names = lines.filter(|&(first, name)| first == keyword && seen.insert(name));
        names.map(|(_, name)| Object { name: name.trim().to_owned(), tags: Vec::new() }).collect()
    };
    Some(named("o")).filter(|objects| !objects.is_empty()).unwrap_or_else(|| named("g"))
}
