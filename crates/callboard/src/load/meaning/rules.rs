//! The `[[classify]]` tables of `scenario.toml`.

use base::Diagnostic;
use base::spelling::{advice, closest, fits_pattern};
use formats::manifest::{self, Manifest, Spanned};
use program::Ontology;
use xxhash_rust::xxh3::Xxh3;

use super::owl::Imported;

pub(crate) struct Rule {
    names: Vec<String>,
    tags: Vec<String>,
    pub kind: String,
    pub line: usize,
}

impl Rule {
    pub(super) fn read(
        manifest: &Manifest,
        rule: &manifest::Rule,
        ontology: &Ontology,
        imported: &Imported,
    ) -> Result<Self, Diagnostic> {
        let (typed, error) = (rule.kind.get_ref(), |message: String| manifest.error(rule.kind.span(), message));
        let kind = super::declared_class(ontology, typed).ok_or_else(|| {
            let help = closest(typed, ontology.names_of_kinds_of(ontology.core.thing)).map_or_else(
                || "declare it in a .play file or an ontology, or \"use\" the library that has it".to_owned(),
                |meant| advice(typed, [meant]),
            );
            error(format!("there is no kind called \"{typed}\"")).help(help)
        })?;
        let Some(first) = rule.name.iter().chain(&rule.tag).next() else {
            return Err(error("this rule does not say which objects it is for".to_owned())
                .help("give it a name or a tag, like: name = \"*door*\""));
        };
        let patterns = |all: &[Spanned<String>]| all.iter().map(|own| own.get_ref().trim().to_owned()).collect();
        Ok(Self {
            names: patterns(&rule.name),
            tags: patterns(&rule.tag),
            kind: imported.preferred(kind).to_owned(),
            line: manifest.error(first.span(), "").line().unwrap_or(1),
        })
    }

    pub fn fits(&self, name: &str, tags: &[impl AsRef<str>]) -> bool {
        let fits_any = |patterns: &[String], text: &str| patterns.iter().any(|own| fits_pattern(own, text.trim()));
        (self.names.is_empty() || fits_any(&self.names, name))
            && (self.tags.is_empty() || tags.iter().any(|tag| fits_any(&self.tags, tag.as_ref())))
    }

    pub(super) fn hash(&self, hasher: &mut Xxh3) {
        hasher.update(format!("{:?}", (&self.names, &self.tags, &self.kind)).as_bytes());
    }
}
