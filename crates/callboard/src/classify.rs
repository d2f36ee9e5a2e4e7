//! Finds the kinds of a host's objects.

use std::collections::BTreeMap;

use base::Diagnostic;
use base::spelling::squash;
use formats::manifest;
use formats::objects::Object;

use crate::load::meaning::words::words;
use crate::{Problem, Scenario};

/// The name of a kind is looked for in runs of up to this many words.
const MOST_WORDS: usize = 6;

impl Scenario {
    /// The kind of a host's object: that of the ontologies' individual with its name, or else that of the first
    /// `[[classify]]` rule of `scenario.toml` that it fits.
    pub fn classify(&self, name: &str, tags: &[&str]) -> Option<&str> {
        self.0.meaning.classify(name, tags).map(|(kind, _)| kind)
    }

    /// For `callboard classify`: for each object, the longest name of a kind that is in its name or its tags.
    #[doc(hidden)]
    pub fn suggest_kinds(&self, objects: &[&Object]) -> Vec<Option<&str>> {
        let ontology = &self.0.program.ontology;
        let kinds = ontology.kinds.iter().filter(|&(id, _)| id != ontology.core.thing);
        let kinds: BTreeMap<String, &str> = kinds.map(|(_, kind)| (squash(&kind.name), kind.name.as_str())).collect();
        let named = |run: &[&str]| {
            let run = squash(run.concat().trim_end_matches(|c: char| c.is_ascii_digit()));
            kinds.get(&run).or_else(|| kinds.get(run.strip_suffix('s')?)).copied()
        };
        let within = |text: &String| {
            let words = words(text);
            (1..=MOST_WORDS).flat_map(|length| words.windows(length)).filter_map(named).max_by_key(|kind| kind.len())
        };
        let suggest =
            |own: &&Object| own.tags.iter().chain([&own.name]).filter_map(within).max_by_key(|kind| kind.len());
        objects.iter().map(suggest).collect()
    }

    /// For `callboard classify`: a warning for each rule that gives none of `objects` its kind.
    #[doc(hidden)]
    pub fn idle_rules(&self, objects: &[Object]) -> Vec<Problem> {
        let meaning = &self.0.meaning;
        let mut is_used = vec![false; meaning.rules.len()];
        for Object { name, tags } in objects.iter().filter(|own| meaning.imported.kind_of(&own.name).is_none()) {
            meaning.rules.iter().position(|rule| rule.fits(name, tags)).inspect(|&index| is_used[index] = true);
        }
        let idle = meaning.rules.iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(rule, _)| {
            let (cause, help) = match objects.iter().any(|own| rule.fits(&own.name, &own.tags)) {
                true => ("fits only objects that already have a kind", "the first rule that fits wins: move it up"),
                false => ("fits none of the objects", "a pattern must fit a whole name or tag: put * round a part"),
            };
            let warning = Diagnostic::warning(format!("the rule for {} {cause}", rule.kind));
            Problem(warning.on_line(manifest::FILE, rule.line).help(help))
        });
        idle.collect()
    }
}
