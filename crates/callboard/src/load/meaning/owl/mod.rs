//! A scenario's ontologies. They are put into `.play` text, which is compiled with the scenario's own.

mod classes;
mod individuals;
pub(crate) mod names;
mod properties;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use base::Diagnostic;
use base::spelling::squash;
use formats::manifest::Manifest;
use formats::owl::{Iri, Owl, Place};
use lang::{Declarations, Names, Settings, Source};
use program::{Fact, Program};
use xxhash_rust::xxh3::Xxh3;

use self::classes::Kinds;
use self::individuals::Individuals;
use self::properties::Binding;
pub(crate) use self::properties::Target;
use crate::library::LIBRARIES;
use crate::load::Files;

#[derive(Default)]
pub(crate) struct Imported {
    pub owl: Owl,
    /// The name of each class's kind.
    pub kinds: BTreeMap<Iri, String>,
    /// Of kinds that are equivalent, things are given just one. This is that one, by the squashed names of the others.
    pub preferred: BTreeMap<String, String>,
    pub bindings: BTreeMap<Iri, Binding>,
    individuals: Individuals,
    /// What the ontologies say holds between the things of the plan and the cast.
    pub facts: Vec<Fact>,
}

/// Some `.play` text, and the place in an ontology that it stands for.
pub(crate) struct Translation {
    pub text: String,
    place: Place,
}

/// Moves a problem with a translation, which nobody can see, to the place that it stands for.
pub(crate) fn relocate(problem: &mut Diagnostic) {
    let place = problem.file().and_then(|file| file.rsplit_once(':'));
    if let Some((file, Ok(line))) = place.map(|(file, line)| (file, line.parse())) {
        let message = format!("this cannot be used in a scenario: {}", problem.message());
        let moved = if problem.is_error() { Diagnostic::error(message) } else { Diagnostic::warning(message) };
        *problem = moved.on_line(file, line).help("rename it, or remove it");
    }
}

impl Imported {
    /// Adds the translations to `sources`.
    pub(in crate::load) fn read(
        files: &Files,
        manifest: &Manifest,
        sources: &mut Vec<Source>,
        hasher: &mut Xxh3,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut contents: Vec<(&str, Vec<u8>)> = Vec::new();
        for name in &manifest.ontologies {
            Files::check_inside(manifest, name)?;
            if contents.iter().all(|(own, _)| own != name.get_ref()) {
                let bytes =
                    files.bytes(name.get_ref()).map_err(|cause| manifest.error(name.span(), cause.message()))?;
                // As text where it is that, so that a checkout with other line ends has the same hash.
                let text = formats::text::decode(name.get_ref(), &bytes);
                hasher.update(text.as_ref().map_or(&bytes[..], String::as_bytes));
                hasher.update(&[0]);
                contents.push((name.get_ref(), bytes));
            }
        }
        if contents.is_empty() {
            return Ok(Self::default());
        }
        let contents: Vec<_> = contents.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
        let (imported, translations) = Self::translate(Owl::read(&contents, problems)?, sources, problems)?;
        imported.check_creations(sources, problems);
        let source = |Translation { text, place }| Source::new(format!("{}:{}", place.file, place.line), text);
        // The compiler reads the kinds of the first files last, and keeps what it has read first.
        sources.splice(..0, translations.into_iter().rev().map(source));
        Ok(imported)
    }

    /// The text that adds `owl` to what `sources` and their libraries declare.
    pub fn translate(
        owl: Owl,
        sources: &[Source],
        problems: &mut Vec<Diagnostic>,
    ) -> Result<(Self, Vec<Translation>), Diagnostic> {
        let own = declare(sources.to_vec())?;
        let names = names::of_classes(&owl, own.ontology(), problems);
        let declared = with_mentions(sources, &own, &names)?;
        let mut translations = Vec::new();
        let kinds = Kinds::gather(&owl, &names, (own.ontology(), &declared.ontology), problems)?;
        kinds.declare(&mut translations);
        let individuals = Individuals::gather(&owl, &kinds, &mut translations);
        let bindings = properties::declare(&owl, &kinds, &declared, &mut translations, problems);
        let preferred = kinds.equivalences();
        Ok((Self { owl, kinds: names, preferred, bindings, individuals, facts: Vec::new() }, translations))
    }

    pub fn preferred<'a>(&'a self, kind: &'a str) -> &'a str {
        self.preferred.get(&squash(kind)).map_or(kind, String::as_str)
    }

    /// What a script creates gets the very kind that it names, and so would lack the qualities of the preferred one.
    fn check_creations(&self, sources: &[Source], problems: &mut Vec<Diagnostic>) {
        for Source { name, text, .. } in sources {
            for (number, line) in (1..).zip(text.lines()) {
                if let [verb, _, kind, ..] = line.split_whitespace().collect::<Vec<_>>()[..]
                    && let Some(preferred) = self.preferred.get(&squash(kind))
                    && verb.eq_ignore_ascii_case("create")
                {
                    let error =
                        Diagnostic::error(format!("{kind} is another name for {preferred}, and cannot be created"));
                    problems.push(error.on_line(name, number).help(format!("write \"{preferred}\"")));
                }
            }
        }
    }
}

/// Its errors are left for when everything is compiled, since the ontologies may yet declare what is missing.
fn declare(sources: Vec<Source>) -> Result<Declarations, Diagnostic> {
    let mut problems = Vec::new();
    let declarations = Declarations::read(sources, &LIBRARIES, &mut problems);
    declarations.ok_or_else(|| problems.pop().unwrap_or_else(|| Diagnostic::error("the kinds cannot be read")))
}

/// All that `sources` declare, given a bare kind for each class that they mention.
fn with_mentions(sources: &[Source], own: &Declarations, names: &BTreeMap<Iri, String>) -> Result<Program, Diagnostic> {
    let words =
        sources.iter().flat_map(|source| source.text.split(|c: char| c.is_whitespace() || ":,.<>#".contains(c)));
    let words: BTreeSet<String> = words.map(squash).collect();
    let mentioned =
        names.values().filter(|name| words.contains(&squash(name)) && own.ontology().kind_named(name).is_none());
    let text: String = mentioned.map(|name| format!("kind {name} is a Thing\n")).collect();
    let all = [Source::new("", text)].into_iter().chain(sources.iter().cloned());
    Ok(declare(all.collect())?.compile(&Names::default(), &Settings::new(), None, &mut Vec::new(), None))
}
