//! `scenario.toml`: which files a scenario is made of, and its settings.

use std::collections::BTreeMap;
use std::ops::Range;

use base::{Diagnostic, Severity};
use serde::{Deserialize, Deserializer};
pub use toml::Spanned;

pub const FILE: &str = "scenario.toml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: Option<String>,
    pub plan: Option<Spanned<String>>,
    pub geometry: Option<Geometry>,
    pub cast: Option<Spanned<String>>,
    /// The one that decides the outcome, where there are several.
    pub script: Option<Spanned<String>>,
    /// OWL files, whose classes and properties join those of the `.play` files.
    #[serde(default, alias = "ontology", deserialize_with = "one_or_more")]
    pub ontologies: Vec<Spanned<String>>,
    /// Folders of `.play` files, from the scenario's own.
    #[serde(default, alias = "library", deserialize_with = "one_or_more")]
    pub libraries: Vec<Spanned<String>>,
    #[serde(default)]
    pub classify: Vec<Rule>,
    #[serde(default)]
    pub settings: BTreeMap<String, Spanned<Default>>,
    #[serde(skip)]
    text: String,
}

/// A 3D level. The plan, if there is one, is then drawn over it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Geometry {
    pub file: Spanned<String>,
    #[serde(default)]
    pub up: crate::solid::Up,
    /// The metres in one of its units.
    pub scale: Option<Spanned<f64>>,
    /// It holds a host's navigation polygons, and not the level itself.
    #[serde(default)]
    pub navmesh: bool,
    /// What someone on foot can get over, in metres and in degrees.
    pub step: Option<Spanned<f32>>,
    pub slope: Option<Spanned<f32>>,
}

/// Gives a kind to the objects that fit one of its names, if it has any, and one of its tags, if it has any.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(default, alias = "names", deserialize_with = "one_or_more")]
    pub name: Vec<Spanned<String>>,
    #[serde(default, alias = "tags", deserialize_with = "one_or_more")]
    pub tag: Vec<Spanned<String>>,
    pub kind: Spanned<String>,
}

/// Each has the place of them all.
fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Spanned<String>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "write text in quotes, or a list of such in square brackets")]
    enum Texts {
        One(String),
        More(Vec<String>),
    }
    let texts = Spanned::<Texts>::deserialize(from)?;
    let span = texts.span();
    let texts = match texts.into_inner() {
        Texts::One(text) => vec![text],
        Texts::More(texts) => texts,
    };
    Ok(texts.into_iter().map(|text| Spanned::new(span.clone(), text)).collect())
}

/// The default of a setting, which also gives its type.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a setting is a number, true or false, or text in quotes")]
pub enum Default {
    Flag(bool),
    Number(f64),
    Text(String),
}

impl Manifest {
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let parse = |text: String| match toml::from_str::<Self>(&text) {
            Ok(manifest) => Ok(Self { text, ..manifest }),
            Err(error) => Err(Diagnostic::error(error.message()).at(FILE, &text, error.span().unwrap_or(0..0))),
        };
        // Curly quotes are text inside straight ones, so they are only straightened when the file makes no sense with them.
        parse(text.to_owned()).or_else(|error| parse(text.replace(['“', '”'], "\"")).map_err(|_| error))
    }

    pub fn error(&self, bytes: Range<usize>, message: impl Into<String>) -> Diagnostic {
        self.note(Severity::Error, bytes, message)
    }

    pub fn note(&self, severity: Severity, bytes: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(severity, message).at(FILE, &self.text, bytes)
    }
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
