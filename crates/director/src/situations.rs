//! Keeps track of which situations hold, and reports each that begins or ends.

use std::collections::{BTreeMap, BTreeSet};

use base::{Diagnostic, Thing, Tick};
use program::{Args, Case, ConceptId, Given, Happening, Locals, Reads, Ruling, Value};
use serde::{Deserialize, Serialize};
use world::World;

use crate::Desk;
use crate::watch::Watcher;

/// For one situation. Each takes some hundreds of bytes.
const MOST_CASES: usize = 1_000_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Situations {
    #[serde(deserialize_with = "base::renaming::surviving")]
    holding: BTreeSet<Case>,
    /// Those that are monitored on request, each with what its symbols stand for.
    #[serde(deserialize_with = "base::renaming::surviving_entries")]
    requested: BTreeMap<Case, Vec<Vec<Thing>>>,
    /// All that are watched, each by its number in the watchlist, and the other way about.
    #[serde(skip)]
    cases: BTreeMap<u32, Case>,
    #[serde(skip)]
    numbers: BTreeMap<Case, u32>,
    #[serde(skip)]
    pub announced: Reads,
}

pub(crate) fn check_count(World { setting, truth }: World) -> Result<(), Diagnostic> {
    for (_, concept, situation) in setting.program.situations().filter(|own| own.2.is_monitored) {
        let count =
            concept.phrase.kinds().fold(1, |all: usize, (_, kind)| all.saturating_mul(truth.facts.members(kind).len()));
        if count > MOST_CASES {
            return Err(Diagnostic::error(format!(
                "this situation's slots can be filled in {count} ways, and only {MOST_CASES} are monitored"
            ))
            .on_line(&situation.origin.file, situation.origin.line)
            .help("give the slots narrower kinds, or end the line with \", on request\""));
        }
    }
    Ok(())
}

impl Situations {
    pub fn holding(&self) -> &BTreeSet<Case> {
        &self.holding
    }

    fn rouse(&mut self, desk: &mut Desk, case: Case) {
        let next = self.cases.last_key_value().map_or(0, |last| last.0 + 1);
        let number = *self.numbers.entry(case.clone()).or_insert(next);
        self.cases.entry(number).or_insert(case);
        desk.watchlist.rouse(Watcher::Situation(number));
    }

    /// Has them all looked at.
    pub fn review(&mut self, desk: &mut Desk) {
        let concepts = &desk.setting.program.concepts;
        // An edit may have made one a plain concept.
        self.holding.retain(|case| concepts[case.concept].situation.is_some());
        self.requested.retain(|case, _| concepts[case.concept].situation.is_some());
        let mut all: Vec<Case> =
            self.holding.iter().chain(self.requested.keys()).chain(desk.truth.verdicts().keys()).cloned().collect();
        for (concept, ..) in desk.setting.program.situations().filter(|own| own.2.is_monitored) {
            list(desk.world(), concept, None, &mut Args::new(), &mut all);
        }
        all.into_iter().for_each(|case| self.rouse(desk, case));
    }

    /// Has those looked at that are about a thing which has come or gone.
    pub fn follow(&mut self, desk: &mut Desk, thing: Thing) {
        let (program, value) = (desk.setting.program, Value::Thing(thing));
        let mut all: Vec<Case> = self.requested.keys().filter(|case| case.args.contains(&value)).cloned().collect();
        for (id, concept, _) in program.situations().filter(|own| own.2.is_monitored) {
            for (slot, _) in
                concept.phrase.kinds().filter(|own| program.ontology.is_a(desk.truth.facts.row(thing).0, own.1))
            {
                list(desk.world(), id, Some((slot, thing)), &mut Args::new(), &mut all);
            }
        }
        all.into_iter().for_each(|case| self.rouse(desk, case));
    }

    pub fn rule(&mut self, desk: &mut Desk, case: Case, ruling: Ruling) {
        let situation = desk.setting.program.concepts[case.concept].situation.as_ref();
        let Some(situation) = situation.filter(|_| case.args.iter().all(|arg| !arg.is_nothing())) else { return };
        match ruling {
            Ruling::Monitor => _ = self.requested.entry(case.clone()).or_default(),
            Ruling::Ignore => _ = self.requested.remove(&case),
            Ruling::Fix(_) | Ruling::Release => {
                let verdict = if let Ruling::Fix(holds) = ruling { Some(holds) } else { None };
                let verdict = verdict.filter(|&holds| holds || situation.has_condition);
                if situation.has_condition && desk.truth.verdicts().get(&case).copied() != verdict {
                    desk.truth.report(None, Happening::Ruled(case.clone(), verdict));
                }
                desk.truth.set_verdict(case.clone(), verdict);
            }
        }
        self.rouse(desk, case);
    }

    pub fn update(&mut self, desk: &mut Desk) {
        let mut news = Vec::new();
        while let Some(number) = desk.watchlist.next(Watcher::Situation) {
            self.evaluate(desk, number, &mut news);
        }
        // The order in which they were looked at is that of a cache.
        news.sort_by(|a, b| (a.0.concept, a.1, &a.0).cmp(&(b.0.concept, b.1, &b.0)));
        for (case, change) in news {
            let happening = match change {
                Change::Truth(holds) => {
                    self.announced |= Reads::concept(case.concept, &desk.setting.program.concepts);
                    Happening::Situation(case, holds)
                }
                Change::Symbol(index) => {
                    let things = self.requested[&case][index][..].into();
                    Happening::Bound(case, index, things)
                }
            };
            desk.truth.report(None, happening);
        }
    }

    fn evaluate(&mut self, desk: &mut Desk, number: u32, news: &mut Vec<(Case, Change)>) {
        let (world, case) = (desk.truth.view(desk.setting), &self.cases[&number]);
        let Some(situation) = &world.setting.program.concepts[case.concept].situation else { return };
        let is_whole = case.args.iter().filter_map(|arg| arg.thing()).all(|thing| !world.truth.is_removed(thing));
        let (is_fixed, bound) = (world.truth.verdicts().contains_key(case), self.requested.get_mut(case));
        let is_watched = is_fixed || bound.is_some() || (situation.is_monitored && is_whole);
        let holds = is_watched
            && desk.watchlist.watch(Watcher::Situation(number), world, &Given::new(), |lens| {
                if let Some(bound) = bound {
                    bound.resize(situation.symbols.len(), Vec::new());
                    for (index, (own, (_, wanted))) in bound.iter_mut().zip(&situation.symbols).enumerate() {
                        let things = lens.eval(None).select(wanted, &mut Locals::of(&case.args)).into_vec();
                        news.extend((things != *own).then(|| (case.clone(), Change::Symbol(index))));
                        *own = things;
                    }
                }
                (is_whole || is_fixed) && lens.eval(None).concept_holds(case.concept, &case.args)
            });
        if holds != self.holding.contains(case) {
            _ = if holds { self.holding.insert(case.clone()) } else { self.holding.remove(case) };
            news.push((case.clone(), Change::Truth(holds)));
        }
        if !is_watched {
            desk.watchlist.forget(Watcher::Situation(number), Tick::NEVER);
            self.cases.remove(&number).into_iter().for_each(|case| _ = self.numbers.remove(&case));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Symbol(usize),
    Truth(bool),
}

/// Adds every way of filling the slots after `args`, with one of them perhaps `fixed`.
fn list(world: World, concept: ConceptId, fixed: Option<(usize, Thing)>, args: &mut Args, cases: &mut Vec<Case>) {
    let Some((slot, kind)) = world.setting.program.concepts[concept].phrase.kinds().nth(args.len()) else {
        return cases.push(Case { concept, args: args.clone() });
    };
    let own = fixed.filter(|own| own.0 == slot).map(|own| own.1);
    for &thing in if own.is_some() { own.as_slice() } else { world.truth.facts.members(kind) } {
        args.push(Value::Thing(thing));
        list(world, concept, fixed, args, cases);
        args.pop();
    }
}
