//! Snapshots: a header with the name of everything compiled, then the state, both as MessagePack with named fields.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;

use base::renaming::{self, GONE, Renaming};
use base::{Diagnostic, Vec3};
use director::Director;
use indexmap::IndexMap;
use mind::{Background, Mind};
use program::{
    ActionId, ConceptId, Facts, GoalId, KindId, Lexicon, MethodId, ModelId, ObjectiveId, Program, QualityId,
    ReactionId, RelationId, RoleId, SceneId, ScriptId, StepId, StoredFacts, Word,
};
use serde::{Deserialize, Serialize};
use stage::Stage;
use world::{StoredTruth, Truth};
use xxhash_rust::xxh3::Xxh3;

use crate::scenario::Loaded;
use crate::simulation::{Hosting, State};
use crate::tick::{Turn, Workspace};
use crate::{Error, Options, RELEASE, Scenario, Simulation};

const MAGIC: &[u8] = b"callboard snapshot\n";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    release: String,
    /// Of the state's bytes.
    checksum: u64,
    /// For each sort of id in the state, the names that its numbers stand for.
    names: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    seed: u64,
    hosting: Hosting,
    truth: StoredTruth<'a>,
    background: StoredFacts,
    starting_positions: Cow<'a, [Vec3]>,
    minds: Cow<'a, [Mind]>,
    director: Cow<'a, Director>,
    stage: Cow<'a, Stage>,
    pending: Cow<'a, [world::Input]>,
}

/// Each table's names by id, and whether the state can be mended when one of them is gone.
fn tables(program: &Program) -> [(&'static str, Vec<String>, bool); 14] {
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
        (GoalId::TABLE, names(program.goals.rows(), |goal| goal.phrase.key()), false),
        (RoleId::TABLE, names(program.roles.rows(), |role| role.name.clone()), false),
        (ModelId::TABLE, names(program.models.rows(), |model| model.name.clone()), false),
        (ScriptId::TABLE, names(program.scripts.rows(), |script| script.name.clone()), false),
        (
            SceneId::TABLE,
            names(program.scenes.rows(), |scene| format!("{}: {}", program.scripts[scene.script].name, scene.name)),
            false,
        ),
        (ObjectiveId::TABLE, names(program.objectives.rows(), |objective| objective.name.clone()), false),
        (MethodId::TABLE, names(program.methods.rows(), |method| method.name.clone()), true),
        (ReactionId::TABLE, names(program.reactions.rows(), |reaction| reaction.name.clone()), true),
        (StepId::TABLE, names(program.steps.rows(), |step| step.name.clone()), true),
    ]
}

/// Also returns the scenario's words, with those of the snapshot that it lacks.
fn translation(scenario: &Loaded, header: &Header) -> (Renaming, Lexicon) {
    let stored = |table: &str| header.names.get(table).map_or(&[][..], Vec::as_slice);
    let mut renaming = Renaming::new();
    for (table, names, can_be_gone) in tables(&scenario.program) {
        // Things of one name, such as two reactions to one trigger, are matched in their order.
        let mut ids: IndexMap<&str, Vec<u32>> = IndexMap::new();
        names.iter().enumerate().rev().for_each(|(id, name)| ids.entry(name).or_default().push(id as u32));
        let translate = |name: &String| {
            let id = ids.get_mut(name.as_str()).and_then(Vec::pop).or(can_be_gone.then_some(GONE));
            id.ok_or_else(|| format!("it needs the {table} \"{name}\", which the scenario no longer has"))
        };
        renaming.insert(table, stored(table).iter().map(translate).collect());
    }
    let mut words = scenario.words.clone();
    renaming.insert(Word::TABLE, stored(Word::TABLE).iter().map(|text| Ok(words.intern(text).0)).collect());
    (renaming, words)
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
    fn stored(&self) -> Stored<'_> {
        let State { seed, hosting, truth, background, minds, director, stage, pending } = &self.state;
        Stored {
            seed: *seed,
            hosting: *hosting,
            truth: truth.store(self.scenario.0.setting()),
            background: background.facts.store(&self.scenario.0.program.ontology),
            starting_positions: Cow::Borrowed(&background.positions),
            minds: Cow::Borrowed(minds),
            director: Cow::Borrowed(director),
            stage: Cow::Borrowed(stage),
            pending: Cow::Borrowed(pending),
        }
    }

    /// A hash of the whole state. Two runs of one scenario that have the same hash go on alike.
    pub fn state_hash(&self) -> u64 {
        let mut out = std::io::BufWriter::new(Hasher(Xxh3::new()));
        rmp_serde::encode::write(&mut out, &self.stored()).expect("the state is plain data");
        out.flush().expect("a hasher takes any bytes");
        out.get_ref().0.digest()
    }

    /// The whole state, for [`restore`](Self::restore). It refers to kinds, goals and scenes by name.
    pub fn snapshot(&self) -> Vec<u8> {
        let state = rmp_serde::to_vec_named(&self.stored()).expect("the state is plain data");
        let compiled = tables(&self.scenario.0.program).map(|(table, names, _)| (table.to_owned(), names));
        let words = (Word::TABLE.to_owned(), self.state.truth.words.texts().map(str::to_owned).collect());
        let (names, checksum) = (compiled.into_iter().chain([words]).collect(), xxhash_rust::xxh3::xxh3_64(&state));
        let header = Header { format: FORMAT, release: RELEASE.to_owned(), checksum, names };
        [MAGIC, &rmp_serde::to_vec_named(&header).expect("the header is plain data"), &state].concat()
    }

    /// Goes on from a [`snapshot`](Self::snapshot), exactly as the run that it was taken from did.
    /// Of `options`, only the threads count.
    ///
    /// The scenario's `.play` files may have been edited since: an actor who was following an edited
    /// method starts its goal again. The plan must have the same places, gates and things.
    pub fn restore(scenario: &Scenario, snapshot: &[u8], options: Options) -> Result<Self, Error> {
        let loaded = &*scenario.0;
        let refuse = |cause: String| Error::one(Diagnostic::error(format!("the snapshot cannot be opened: {cause}")));
        let mut state = read(loaded, snapshot).map_err(refuse)?;
        let mut work = Workspace::new(loaded, &state, options.threads)?;
        let mut turn = Turn { scenario: loaded, state: &mut state, work: &mut work };
        for body in 0..turn.state.minds.len() {
            turn.with_mind(body, |mind, context, _, commands| mind.resume(context, commands));
        }
        Ok(Self { scenario: scenario.clone(), state, work })
    }
}

fn read(scenario: &Loaded, snapshot: &[u8]) -> Result<State, String> {
    let damaged = || "it is damaged".to_owned();
    let mut rest = snapshot.strip_prefix(MAGIC).ok_or("it is not a snapshot")?;
    let header: Header = rmp_serde::from_read(&mut rest).map_err(|_| damaged())?;
    if header.format > FORMAT {
        return Err(format!(
            "release {} wrote it in format {}, and this release reads up to {FORMAT}",
            header.release, header.format
        ));
    }
    if xxhash_rust::xxh3::xxh3_64(rest) != header.checksum {
        return Err(damaged());
    }
    let (renaming, words) = translation(scenario, &header);
    let stored: Stored = renaming::with(renaming, || rmp_serde::from_slice(rest)).map_err(|cause| cause.to_string())?;

    let truth = Truth::restore(scenario.setting(), stored.truth, words).ok_or_else(damaged)?;
    let plan_count = scenario.fixtures.len();
    let in_plan = truth
        .facts
        .things()
        .take_while(|&thing| truth.body_of(thing).is_none())
        .take(plan_count + usize::from(!truth.actors().is_empty()));
    if !in_plan.map(|thing| truth.name(thing)).eq(scenario.fixtures.iter().map(|fixture| fixture.name.as_str())) {
        return Err("it was taken on another plan".to_owned());
    }
    let facts = Facts::restore(&scenario.program.ontology, stored.background)
        .ok_or_else(damaged)?
        .at_a_glance(&scenario.program.ontology);
    Ok(State {
        seed: stored.seed,
        hosting: stored.hosting,
        truth,
        background: Background::new(
            &scenario.program.ontology,
            &scenario.ground,
            facts,
            stored.starting_positions.into_owned(),
            plan_count,
        ),
        minds: stored.minds.into_owned(),
        director: stored.director.into_owned(),
        stage: stored.stage.into_owned(),
        pending: stored.pending.into_owned(),
    })
}
