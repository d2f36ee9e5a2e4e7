//! What gives things their kinds besides the `.play` files, the plan and the cast: ontologies, and rules that classify.

#[cfg_attr(not(feature = "owl"), path = "without_owl.rs")]
pub(crate) mod owl;
mod rules;
pub(crate) mod words;

use base::Diagnostic;
use base::spelling::squash;
use formats::manifest::{self, Manifest};
use formats::objects;
use formats::plan::Plan;
use lang::{Declarations, Source};
use program::{KindId, Ontology};
use xxhash_rust::xxh3::Xxh3;

use self::owl::Imported;
pub(super) use self::owl::relocate;
use self::rules::Rule;
use super::{Files, report, shapes};

pub(crate) struct Meaning {
    pub imported: Imported,
    pub rules: Vec<Rule>,
}

impl Meaning {
    /// Declares what the ontologies and `sources` do, together.
    pub(crate) fn read(
        files: &Files,
        manifest: &Manifest,
        mut sources: Vec<Source>,
        hasher: &mut Xxh3,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<(Self, Declarations)> {
        let imported = report(Imported::read(files, manifest, &mut sources, hasher, problems), problems)?;
        let declarations = Declarations::read(sources, &files.libraries(), problems)?;
        let read = |rule| Rule::read(manifest, rule, declarations.ontology(), &imported);
        let rules: Vec<_> = manifest.classify.iter().map(|rule| report(read(rule), problems)).collect();
        let rules: Vec<Rule> = rules.into_iter().collect::<Option<_>>()?;
        rules.iter().for_each(|rule| rule.hash(hasher));
        Some((Self { imported, rules }, declarations))
    }

    /// The kind of the individual with this name, or else that of the first rule to fit; and which said so.
    pub fn classify(&self, name: &str, tags: &[impl AsRef<str>]) -> Option<(&str, String)> {
        self.imported.kind_of(name).or_else(|| {
            let rule = self.rules.iter().find(|rule| rule.fits(name, tags))?;
            Some((&rule.kind, format!("{}:{}", manifest::FILE, rule.line)))
        })
    }

    /// Gives a class to each feature that has none, or one that is not declared, which then counts as a tag.
    pub(super) fn classify_plan(&self, ontology: &Ontology, plan: &mut Plan) {
        for feature in &mut plan.features {
            if let Some(class) = feature.class.as_ref().filter(|class| declared_class(ontology, class).is_some()) {
                feature.class = Some(self.imported.preferred(class).to_owned());
                continue;
            }
            let cells = feature.properties.iter().filter(|(key, _)| objects::holds_tags(key));
            let tags: Vec<_> = cells.flat_map(|(_, cell)| objects::tags(cell)).chain(feature.class.clone()).collect();
            if let Some((kind, place)) = self.classify(feature.name.as_deref().unwrap_or_default(), &tags) {
                feature.place.label += &format!(", which {place} makes {},", base::spelling::with_article(kind));
                feature.class = Some(kind.to_owned());
            }
        }
    }

    /// That of the individual with this name, if an actor can be of it.
    pub(super) fn kind_of_actor(&self, ontology: &Ontology, name: &str) -> Option<KindId> {
        ontology.kind_named(self.imported.kind_of(name)?.0).filter(|&kind| ontology.is_a(kind, ontology.core.actor))
    }
}

/// A kind, or one of the classes that only a plan has, as it is spelt.
fn declared_class<'a>(ontology: &'a Ontology, class: &str) -> Option<&'a str> {
    let of_plans = [shapes::WALL, shapes::LINK].into_iter().find(|own| squash(own) == squash(class));
    of_plans.or_else(|| Some(&ontology.kinds[ontology.kind_named(class)?].name))
}
