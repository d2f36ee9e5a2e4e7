//! What one loading leaves for an editor, and for the next loading after a keystroke.

use std::collections::BTreeMap;

use base::{DVec2, Diagnostic};
use formats::plan::Plan;
use lang::{Names, Notes};
use nav::Model;
use program::Ontology;

use super::plan::{self, Layout};

#[derive(Default)]
pub(crate) struct Memo {
    /// They are taken only if there are some to replace.
    pub notes: Option<Notes>,
    pub names: Names,
    pub baked: Option<Baked>,
    /// Whether the last loading got as far as `baked`.
    pub is_baked: bool,
}

#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only an editor reads it all"))]
pub(crate) struct Baked {
    /// Of all that it was made from.
    hash: u64,
    problems: Vec<Diagnostic>,
    pub layout: Layout,
    pub origin: DVec2,
    pub levels: BTreeMap<i32, f32>,
}

impl Memo {
    pub(super) fn lay_out(
        &mut self,
        site_hash: u64,
        ontology: &Ontology,
        (file, drawn, model): (&str, &Plan, Option<Model>),
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Layout> {
        if self.notes.is_none() {
            return plan::lay_out(ontology, file, drawn, model, problems);
        }
        // No actor is in a plan, so a kind of actor can be typed without baking it again.
        let kinds = ontology.kinds.iter().filter(|own| !ontology.is_a(own.0, ontology.core.actor));
        let kinds: Vec<_> = kinds.map(|(id, own)| (id, &own.name, &own.lineage)).collect();
        let classes: Vec<_> = drawn.features.iter().map(|own| &own.class).collect();
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(format!("{file}{kinds:?}{classes:?}").as_bytes(), site_hash);
        if self.baked.as_ref().is_none_or(|own| own.hash != hash) {
            let mut own = Vec::new();
            let Some(layout) = plan::lay_out(ontology, file, drawn, model, &mut own) else {
                problems.append(&mut own);
                return None;
            };
            self.baked =
                Some(Baked { hash, problems: own, layout, origin: drawn.origin, levels: drawn.levels.clone() });
        }
        self.is_baked = true;
        self.baked.as_ref().inspect(|own| problems.extend_from_slice(&own.problems)).map(|own| own.layout.clone())
    }
}
