//! Opens a snapshot, under its own scenario or an edited one, and refuses what does not fit.

use std::sync::Arc;

use base::Diagnostic;
use base::renaming::{self, Renaming, Translation};
use indexmap::IndexMap;
use mind::{Background, Mind};
use nav::Ground;
use program::{ConceptId, Facts, KindId, Lexicon, QualityId, RelationId, SceneId, Word};
use world::Truth;
use xxhash_rust::xxh3::xxh3_64;

use super::{FORMAT, Header, Key, MAGIC, Stored, tables};
use crate::scenario::Loaded;
use crate::simulation::State;
use crate::tick::Workspace;
use crate::{Error, Options, Scenario, Simulation};

impl Simulation {
    /// Goes on from a [`snapshot`](Self::snapshot), exactly as the run that it was taken from did.
    /// Of `options`, only the threads count. A host then takes up the [`requests_under_way`](Self::requests_under_way).
    ///
    /// The scenario's `.play` files may have been edited since, with the effects of a [`reload`](Self::reload).
    /// The plan must have the same places, gates and things.
    pub fn restore(scenario: &Scenario, snapshot: &[u8], options: Options) -> Result<Self, Error> {
        Self::revive(scenario, snapshot, options, None, "the snapshot cannot be opened")
    }

    /// For tests, since a run that is not sound could not be restored.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        let scenario = &*self.scenario.0;
        self.state.truth.is_sound(scenario.setting()) && is_sound(&self.state, scenario, false)
    }

    /// `ground` is given if it is known what the snapshot's level has become.
    pub(crate) fn revive(
        scenario: &Scenario,
        snapshot: &[u8],
        options: Options,
        ground: Option<&Arc<Ground>>,
        refusal: &str,
    ) -> Result<Self, Error> {
        let (original, mut scenario) = (scenario.clone(), scenario.clone());
        let refuse = |cause: String| Error::one(Diagnostic::error(format!("{refusal}: {cause}")));
        let (mut state, layouts) = read(&mut scenario, snapshot, ground).map_err(refuse)?;
        let loaded = &*scenario.0;
        state.post_announcements(loaded.setting());
        state.post_all_shared(loaded.setting());
        let mut run = Self {
            work: Workspace::new(loaded, &state, options.threads)?,
            scenario: scenario.clone(),
            original,
            state,
        };
        match layouts {
            Some(layouts) => run.turn().mend(&layouts).map_err(Error::one)?,
            None => {
                let context = loaded.context(&run.state.background, run.state.truth.now());
                run.state.minds.iter_mut().for_each(|mind| mind.watch(&context));
            }
        }
        run.take_utterances();
        Ok(run)
    }
}

/// Gives the scenario the snapshot's orders. Also returns its words, with those of the snapshot that it lacks.
fn translation(scenario: &mut Scenario, key: &Key) -> (Renaming, Lexicon) {
    let stored = |table: &str| key.names.get(table).map_or(&[][..], Vec::as_slice);
    let mut words = scenario.0.words.clone();
    let ids = stored(Word::TABLE).iter().map(|text| Some(words.intern(text).0)).collect();
    let mut renaming =
        vec![Translation { table: Word::TABLE, ids, can_be_gone: false, may_stay_gone: false, slots: Vec::new() }];
    key.orders.iter().for_each(|own| Arc::make_mut(&mut scenario.0).overlay(own.clone(), &mut words));
    let program = &scenario.0.program;
    for (table, names, can_be_gone) in tables(program) {
        // Things of one name, such as two reactions to one trigger, are matched in their order.
        let mut ids: IndexMap<&str, Vec<u32>> = IndexMap::new();
        names.iter().enumerate().rev().for_each(|(id, name)| ids.entry(name).or_default().push(id as u32));
        let translate = |name: &String| ids.get_mut(name.as_str()).and_then(Vec::pop);
        let (ids, may_stay_gone) =
            (stored(table).iter().map(translate).collect(), can_be_gone || table == SceneId::TABLE);
        let slots = match table {
            RelationId::TABLE => program.relations.rows().iter().map(|own| own.phrase.slots.len()).collect(),
            ConceptId::TABLE => program.concepts.rows().iter().map(|own| own.phrase.slots.len()).collect(),
            _ => Vec::new(),
        };
        renaming.push(Translation { table, ids, can_be_gone, may_stay_gone, slots });
    }
    (renaming, words)
}

type Layouts = Vec<(KindId, Vec<QualityId>)>;

/// If it is of another version of the scenario, also returns the qualities that each kind had there.
fn read(
    scenario: &mut Scenario,
    snapshot: &[u8],
    ground: Option<&Arc<Ground>>,
) -> Result<(State, Option<Layouts>), String> {
    let damaged = || "it is damaged".to_owned();
    let mut rest = snapshot.strip_prefix(MAGIC).ok_or("it is not a snapshot")?;
    let header: Header = rmp_serde::from_read(&mut rest).map_err(|_| damaged())?;
    if header.format > FORMAT {
        return Err(format!(
            "release {} wrote it in format {}, and this release reads up to {FORMAT}",
            header.release, header.format
        ));
    }
    // A fuzzer would never get past it, and a stranger can.
    if xxh3_64(rest) != header.checksum && !cfg!(fuzzing) {
        return Err(damaged());
    }
    let key: Key = rmp_serde::from_read(&mut rest).map_err(|_| damaged())?;
    let (renaming, words) = translation(scenario, &key);
    // A later release may make other steps of the same text.
    let is_edited = header.scenario != scenario.0.hash || renaming.iter().any(|own| own.ids.contains(&None));
    let missing = |(table, id): (&str, u32)| match key.names.get(table).and_then(|own| own.get(id as usize)) {
        Some(name) => format!("it needs the {table} \"{name}\", which the scenario no longer has"),
        None => damaged(),
    };
    let (stored, last_thing) = renaming::with(renaming, || rmp_serde::from_slice::<Stored>(rest)).map_err(missing)?;
    let stored = stored.map_err(|cause| cause.to_string())?;
    if last_thing.0 as usize >= stored.truth.facts().count() {
        return Err(damaged());
    }

    if !stored.patches.is_empty() {
        let own = &scenario.0.ground;
        let ground = ground.cloned().map_or_else(|| own.rebaked(own, &stored.patches).map(Arc::new), Ok)?;
        Arc::make_mut(&mut scenario.0).ground = ground;
    }
    let scenario = &*scenario.0;
    if is_edited && let Some(misfit) = stored.truth.misfit(&scenario.program.ontology, scenario.fixtures.len()) {
        return Err(misfit);
    }
    let layouts = is_edited.then(|| stored.truth.facts().layouts().to_vec());
    let truth = Truth::restore(scenario.setting(), stored.truth, words).ok_or_else(damaged)?;
    let in_plan = truth.facts.things().take(stored.plan_count).map(|thing| truth.name(thing));
    if !in_plan.eq(scenario.fixtures.iter().map(|fixture| fixture.name.as_str())) {
        return Err("it was taken on another plan".to_owned());
    }
    let facts = Facts::restore(&scenario.program.ontology, stored.background)
        .ok_or_else(damaged)?
        .at_a_glance(&scenario.program.ontology);
    let (positions, known) = (&stored.starting_positions, stored.plan_count..=truth.facts.count());
    if stored.plan_count != scenario.fixtures.len()
        || !known.contains(&positions.len())
        || !facts.things().map(|own| facts.kind(own)).eq(truth
            .facts
            .things()
            .take(positions.len())
            .map(|own| truth.facts.kind(own)))
        || !positions.iter().all(|own| base::is_moderate(own.to_array()))
    {
        return Err(damaged());
    }
    let state = State {
        seed: stored.seed,
        hosting: stored.hosting.into_owned(),
        patches: stored.patches.into_owned(),
        truth,
        background: Background::new(
            &scenario.program.ontology,
            &scenario.ground,
            facts,
            stored.starting_positions.into_owned(),
            stored.plan_count,
        ),
        minds: stored.minds.into_owned(),
        director: stored.director.into_owned(),
        stage: stored.stage.into_owned(),
        orders: stored.orders.into_owned(),
        pending: stored.pending,
    };
    is_sound(&state, scenario, is_edited).then_some((state, layouts)).ok_or_else(damaged)
}

/// A checksum stops an accident, and not a stranger. So each part says whether it is as its own code takes for granted.
fn is_sound(state: &State, scenario: &Loaded, is_edited: bool) -> bool {
    let State { truth, minds, director, stage, orders, pending, .. } = state;
    let (context, world) = (scenario.context(&state.background, truth.now()), truth.view(scenario.setting()));
    let is_its_mind = |(mind, &actor): (&Mind, _)| mind.is_sound(&context, actor, truth.actors(), is_edited);
    minds.len() == truth.actors().len()
        && minds.iter().zip(truth.actors()).all(is_its_mind)
        && director.is_sound(&scenario.program, is_edited)
        && stage.is_sound(world)
        && orders.is_sound(scenario)
        && pending.iter().all(|own| own.is_sound(world))
}
