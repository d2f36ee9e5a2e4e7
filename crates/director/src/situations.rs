//! Keeps track of which situations hold, and reports each that begins or ends.

use std::collections::BTreeSet;

use program::{Args, ConceptId, Happening, Locals, Reads, Value};
use serde::{Deserialize, Serialize};
use world::{Setting, Truth, World};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Situations(BTreeSet<(ConceptId, Args)>);

impl Situations {
    pub fn update(&mut self, setting: Setting, truth: &mut Truth, changed: Reads) {
        for (id, concept) in setting.program.concepts.iter().filter(|(_, concept)| concept.is_situation) {
            let reads =
                concept.phrase.kinds().fold(concept.condition.reads, |reads, (_, kind)| reads | Reads::kind(kind));
            if !reads.overlaps(changed) {
                continue;
            }
            let mut holding = Vec::new();
            find(truth.view(setting), id, &mut Args::new(), &mut holding);
            // Things come in order of id, so `holding` is sorted.
            for (concept, args) in self.0.extract_if(.., |held| held.0 == id && holding.binary_search(held).is_err()) {
                truth.report(None, Happening::Situation { concept, args, holds: false });
            }
            for (concept, args) in holding.into_iter().filter(|new| self.0.insert(new.clone())) {
                truth.report(None, Happening::Situation { concept, args, holds: true });
            }
        }
    }
}

/// Adds every way of filling the slots after `args` with which the situation holds.
fn find(world: World, id: ConceptId, args: &mut Args, holding: &mut Vec<(ConceptId, Args)>) {
    let concept = &world.setting.program.concepts[id];
    let Some((_, kind)) = concept.phrase.kinds().nth(args.len()) else {
        let holds = world.eval(None).holds(&concept.condition.query, &mut Locals::of(args));
        return holding.extend(holds.then(|| (id, args.clone())));
    };
    for &thing in world.truth.facts.members(kind).iter().filter(|&&thing| !world.truth.is_removed(thing)) {
        args.push(Value::Thing(thing));
        find(world, id, args, holding);
        args.pop();
    }
}
