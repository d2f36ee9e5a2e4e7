//! Snapshots: a header, a key with the name of everything compiled, and the state, all as MessagePack with named fields.

mod opening;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;

use base::{Vec3, renaming};
use director::Director;
use mind::Mind;
use program::{
    ActionId, ConceptId, GoalId, KindId, Lexicon, MethodId, ModelId, ObjectiveId, Program, QualityId, ReactionId,
    RelationId, RestraintId, RoleId, SceneId, ScriptId, StepId, StoredFacts, Word,
};
use serde::{Deserialize, Serialize};
use stage::Stage;
use world::StoredTruth;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::hosting::Hosting;
use crate::orders::Orders;
use crate::scenario::Loaded;
use crate::simulation::State;
use crate::{RELEASE, Simulation};

const MAGIC: &[u8] = b"callboard snapshot\n";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    release: String,
    /// The hash of the scenario.
    scenario: u64,
    /// Of all the bytes that follow.
    checksum: u64,
}

#[derive(Serialize, Deserialize)]
struct Key {
    /// For each sort of id in the state, the names that its numbers stand for.
    names: BTreeMap<String, Vec<String>>,
    /// The source of all that orders have added to the program.
    orders: Vec<Vec<lang::Statement>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<'a> {
    seed: u64,
    hosting: Cow<'a, Hosting>,
    truth: StoredTruth<'a>,
    background: StoredFacts,
    starting_positions: Cow<'a, [Vec3]>,
    plan_count: usize,
    minds: Cow<'a, [Mind]>,
    director: Cow<'a, Director>,
    stage: Cow<'a, Stage>,
    #[serde(default, skip_serializing_if = "Orders::is_unused")]
    orders: Cow<'a, Orders>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    patches: Cow<'a, [nav::Rebake]>,
    #[serde(deserialize_with = "renaming::surviving")]
    pending: Vec<world::Input>,
}

impl Stored<'_> {
    /// A copy, which can be written out while the run goes on.
    #[cfg(feature = "recording")]
    pub fn into_owned(self) -> Stored<'static> {
        Stored {
            truth: self.truth.into_owned(),
            starting_positions: Cow::Owned(self.starting_positions.into_owned()),
            minds: Cow::Owned(self.minds.into_owned()),
            director: Cow::Owned(self.director.into_owned()),
            stage: Cow::Owned(self.stage.into_owned()),
            orders: Cow::Owned(self.orders.into_owned()),
            seed: self.seed,
            hosting: Cow::Owned(self.hosting.into_owned()),
            patches: Cow::Owned(self.patches.into_owned()),
            background: self.background,
            plan_count: self.plan_count,
            pending: self.pending,
        }
    }

    pub fn write(&self, scenario: &Loaded, words: &Lexicon) -> Vec<u8> {
        let compiled = tables(&scenario.program).map(|(table, names, _)| (table.to_owned(), names));
        let words = (Word::TABLE.to_owned(), words.texts().map(str::to_owned).collect());
        let orders = scenario.orders.iter().map(|own| own.source.clone()).collect();
        let key = Key { names: compiled.into_iter().chain([words]).collect(), orders };
        let mut rest = rmp_serde::to_vec_named(&key).expect("the key is plain data");
        rmp_serde::encode::write_named(&mut rest, self).expect("the state is plain data");
        let (release, checksum) = (RELEASE.to_owned(), xxh3_64(&rest));
        let header = Header { format: FORMAT, release, scenario: scenario.hash, checksum };
        [MAGIC, &rmp_serde::to_vec_named(&header).expect("the header is plain data"), &rest].concat()
    }
}

/// Each table's names by id, and whether every holder of one can do without it. See [`renaming`] for the others.
fn tables(program: &Program) -> [(&'static str, Vec<String>, bool); 15] {
    fn names<T>(rows: &[T], name: impl Fn(&T) -> String) -> Vec<String> {
        rows.iter().map(name).collect()
    }
    let ontology = &program.ontology;
    [
        (KindId::TABLE, names(ontology.kinds.rows(), |kind| kind.name.clone()), false),
        (QualityId::TABLE, names(ontology.qualities.rows(), |quality| quality.name.clone()), false),
        (RelationId::TABLE, names(program.relations.rows(), |relation| relation.phrase.key()), false),
        (ConceptId::TABLE, names(program.concepts.rows(), |concept| concept.phrase.key()), false),
        (ActionId::TABLE, names(program.actions.rows(), |action| action.phrase.key()), false),
        (
            GoalId::TABLE,
            names(program.goals.rows(), |goal| goal.told_at.clone().unwrap_or_else(|| goal.phrase.key())),
            false,
        ),
        (RoleId::TABLE, names(program.roles.rows(), |role| role.name.clone()), false),
        (ModelId::TABLE, names(program.models.rows(), |model| model.name.clone()), false),
        (ScriptId::TABLE, names(program.scripts.rows(), |script| script.name.clone()), false),
        (
            SceneId::TABLE,
            names(program.scenes.rows(), |scene| format!("{}: {}", program.scripts[scene.script].name, scene.name)),
            false,
        ),
        (ObjectiveId::TABLE, names(program.objectives.rows(), |objective| objective.name.clone()), false),
        (RestraintId::TABLE, names(program.restraints.rows(), |restraint| restraint.name.clone()), false),
        (MethodId::TABLE, names(program.methods.rows(), |method| method.name.clone()), true),
        (ReactionId::TABLE, names(program.reactions.rows(), |reaction| reaction.name.clone()), true),
        (StepId::TABLE, names(program.steps.rows(), |step| step.name.clone()), true),
    ]
}

struct Hasher(Xxh3);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Simulation {
    pub(crate) fn stored(&self) -> Stored<'_> {
        let State { seed, hosting, truth, background, minds, director, stage, orders, patches, pending } = &self.state;
        Stored {
            seed: *seed,
            hosting: Cow::Borrowed(hosting),
            patches: Cow::Borrowed(patches),
            truth: truth.store(self.scenario.0.setting()),
            background: background.facts.store(&self.scenario.0.program.ontology),
            starting_positions: Cow::Borrowed(&background.positions),
            minds: Cow::Borrowed(minds),
            director: Cow::Borrowed(director),
            stage: Cow::Borrowed(stage),
            orders: Cow::Borrowed(orders),
            plan_count: background.plan_count,
            pending: pending.clone(),
        }
    }

    /// A hash of the whole state. Two runs of one scenario that have the same hash go on alike.
    pub fn state_hash(&self) -> u64 {
        let mut out = std::io::BufWriter::new(Hasher(Xxh3::new()));
        rmp_serde::encode::write_named(&mut out, &self.stored()).expect("the state is plain data");
        out.flush().expect("a hasher takes any bytes");
        out.get_ref().0.digest()
    }

    /// The whole state, for [`restore`](Self::restore). It refers to kinds, goals and scenes by name.
    pub fn snapshot(&self) -> Vec<u8> {
        self.stored().write(&self.scenario.0, &self.state.truth.words)
    }
}
