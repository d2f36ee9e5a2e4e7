//! Chooses a walk's destination and route by what the actor believes.

use std::borrow::Cow;

use base::{Thing, Tick, Vec2};
use nav::{Chart, Found, Target};
use program::{Manner, Reason, View};
use smallvec::SmallVec;

use super::{Choice, Front, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// One who goes to a gate stands this far from it, out of the doorway.
const BESIDE_GATE_M: f32 = 0.7;
/// A watcher must move this far to be worth planning again for.
const WATCHER_M: f32 = 1.5;
/// The same for something that it has been told to keep away from.
const FENCE_M: f32 = 0.3;
/// What it walks to avoid an exit other than its familiar one, and a queue that it has left.
const UNFAMILIAR_M: f32 = 20.0;
const FORSAKEN_M: f32 = 500.0;
/// The most that an actor with some slack chooses among.
const MOST_ROUTES: usize = 3;

pub(super) type Choices = SmallVec<[Choice; 16]>;

impl Walk {
    /// Has the walk chosen again if what it believes of the ground has changed, in a way that might matter.
    pub fn review(&mut self, beliefs: &Beliefs) {
        let (now, plain) = (self.own_chart(beliefs), Chart::default());
        let before = self.chart.as_deref().unwrap_or(&plain);
        if self.chosen.is_none() || now == *before {
            return;
        }
        let is_on_route = |thing: &Thing| self.route.gates().any(|gate| gate == *thing);
        let is_area = |thing: &&Thing| beliefs.context.ground.area(**thing).is_some();
        let has_moved = now.watchers.len() != before.watchers.len()
            || now.watchers.iter().zip(&before.watchers).any(|(a, b)| a.distance(*b) > WATCHER_M);
        let has_longer_queue = self.queue_hops > 0
            && self.at_gate.is_empty()
            && now
                .tolls
                .iter()
                .any(|toll| is_on_route(&toll.0) && before.tolls.iter().all(|old| old.0 != toll.0 || old.1 < toll.1));
        let has_other_fences = now.obstacles.len() != before.obstacles.len()
            || now.obstacles.iter().zip(&before.obstacles).any(|(a, b)| a.centre.distance(b.centre) > FENCE_M);
        if has_moved
            || has_other_fences
            || has_longer_queue
            || (self.at_gate.is_empty() && now.barred.iter().any(is_on_route))
            || (&now.weights, &now.one_ways) != (&before.weights, &before.one_ways)
            || !now.barred.iter().filter(is_area).eq(before.barred.iter().filter(is_area))
        {
            (self.chosen, self.due) = (None, beliefs.context.now);
        }
    }

    pub fn choose_again(&mut self, now: Tick) {
        (self.chosen, self.due, self.cruising_until) = (None, now, Tick(0));
    }

    /// Whether the places of those whom it hides from are part of its chart.
    pub fn is_hiding(&self) -> bool {
        self.chart.as_ref().is_some_and(|chart| !chart.watchers.is_empty())
    }

    /// Its actor's chart, with what this walk has found out.
    pub(super) fn own_chart(&self, beliefs: &Beliefs) -> Chart {
        let mut chart = beliefs.chart(self.order.manner == Manner::Flee);
        let open = beliefs.context.program.ontology.core.open;
        let still_holds = |(gate, why): &&(Thing, Reason)| why.0.is_empty() || !beliefs.quality(*gate, open).is_yes();
        chart.barred.extend(self.refused.iter().filter(still_holds).map(|&(gate, _)| gate));
        chart.tolls.extend(self.forsaken.iter().map(|&gate| (gate, FORSAKEN_M)));
        if let [_, _, ..] = self.order.destinations[..]
            && let Some(familiar) =
                beliefs.quality(beliefs.me, beliefs.context.program.ontology.core.familiar_exit).thing()
            && self.order.destinations.contains(&familiar)
        {
            chart.tolls.extend(
                self.order.destinations.iter().filter(|&&exit| exit != familiar).map(|&exit| (exit, UNFAMILIAR_M)),
            );
        }
        if self.queue_hops == 0 {
            // The queues that it went by last stand, or it would give up its turn on the next plan.
            chart.tolls = self.chart.as_ref().map(|chart| chart.tolls.clone()).unwrap_or_default();
        }
        let watcher = self.order.destinations.first().filter(|_| self.order.manner == Manner::Hide);
        chart.watchers.extend(watcher.and_then(|&watcher| beliefs.position(watcher)));
        chart
    }

    pub(super) fn whole_chart(&self, beliefs: &Beliefs) -> Chart {
        beliefs.with_known_rooms(self.own_chart(beliefs))
    }

    pub(super) fn choose(&mut self, machine: &mut Machine, front: Front) -> Result<Choice, Reason> {
        let (own, first_gates) = (self.own_chart(&beliefs!(machine)), self.lift_doors(machine));
        if self.chart.as_deref() != Some(&own) {
            self.chart = (own != Chart::default()).then(|| Box::new(own.clone()));
        }
        let chart = beliefs!(machine).with_known_rooms(own);
        let mut choices = self.choices(machine, front, &chart);
        self.choose_together(machine, front, &mut choices, &chart);
        let choice = match self.plan(machine, front, &choices, &chart) {
            Some(choice) => {
                self.search = None;
                Some(choice)
            }
            None if chart.known.is_some() && self.order.manner != Manner::Hide => {
                self.explore(machine, front, chart.clone())
            }
            None => None,
        };
        if !first_gates.is_empty() && first_gates != self.lift_doors(machine) {
            self.queue_hops = self.queue_hops.saturating_sub(1);
        }
        let is_in_doubt = machine.memory.map.note_try(&self.order.destinations, choice.is_some(), machine.context.now);
        let targets: SmallVec<[Target; 16]> = choices.iter().map(|choice| choice.target).collect();
        let choice = choice.ok_or_else(|| self.why_no_way(&beliefs!(machine), front, &targets, &chart));
        if is_in_doubt {
            // One who keeps at it goes back to see whether a door has been unlocked, or a lift mended.
            let core = &machine.context.program.ontology.core;
            machine.memory.doubt(&[core.locked, core.in_service]);
        }
        choice
    }

    fn lift_doors(&self, machine: &Machine) -> SmallVec<[Thing; 4]> {
        self.route
            .gates()
            .filter(|&gate| machine.context.ground.gate(gate).is_some_and(|gate| gate.lift.is_some()))
            .collect()
    }

    pub(super) fn choices(&self, machine: &mut Machine, front: Front, chart: &Chart) -> Choices {
        let (ground, beliefs, mut choices) = (machine.context.ground, beliefs!(machine), Choices::new());
        for (&thing, at) in self.order.destinations.iter().filter_map(|thing| Some((thing, beliefs.position(*thing)?)))
        {
            let mut offer = |target| choices.push(Choice { thing, target });
            match (self.order.manner, ground.gate(thing)) {
                (Manner::Hide, _) => ground
                    .hiding_spots(&front.build, front.at, chart, machine.random)
                    .into_iter()
                    .map(Target::Spot)
                    .for_each(offer),
                (Manner::Through | Manner::Flee, Some(_)) => offer(Target::Through(thing)),
                (_, Some(gate)) => {
                    let aside: Vec2 = gate.line.normal() * BESIDE_GATE_M;
                    [aside, -aside]
                        .into_iter()
                        .for_each(|aside| offer(Target::Spot(ground.walls().stride(at, aside, at.z))));
                }
                (_, None) => offer(if ground.area(thing).is_some() { Target::Into(thing) } else { Target::Spot(at) }),
            }
        }
        choices
    }

    /// Takes the route to the best of `choices`. If obstacles that it knows of leave no way, it goes to see.
    pub(super) fn plan(
        &mut self,
        machine: &mut Machine,
        front: Front,
        choices: &[Choice],
        chart: &Chart,
    ) -> Option<Choice> {
        let (ground, core) = (machine.context.ground, &machine.context.program.ontology.core);
        let targets: SmallVec<[Target; 16]> = choices.iter().map(|choice| choice.target).collect();
        let slack = beliefs!(machine).quality(machine.me, core.route_slack).number().unwrap_or_default();
        let mut found = if slack > 0.0 && self.route.points().next().is_none() {
            let mut routes = ground.routes(&front.build, front.at, &targets, chart, MOST_ROUTES);
            let most_m = routes.first()?.cost_m * (1.0 + slack);
            routes.retain(|found| found.cost_m <= most_m);
            routes.swap_remove(machine.random.index(routes.len()))
        } else {
            ground.route(&front.build, front.at, &targets, chart)?
        };
        let mut chart = Cow::Borrowed(chart);
        if !machine.memory.map.obstacles().is_empty() {
            chart = Cow::Owned(self.with_obstacles(machine, chart.into_owned()));
            if self.blocker(&beliefs!(machine), &found.route, front).is_some() {
                found = ground.route(&front.build, front.at, &targets, &chart).unwrap_or(found);
            }
        }
        let (Found { target, mut route, .. }, now) = (found, machine.context.now);
        let mut choice = choices[target];
        if let Target::Into(area) = choice.target {
            choice.target = Target::Spot(ground.settle_in(area, &front.build, &mut route, &chart, machine.random));
        }
        (self.chosen, self.route, self.planned) = (Some(choice), route, now);
        Some(choice)
    }

    /// Keeps to the destination chosen while there is a way to it, so that being jostled never changes a mind.
    pub(super) fn plan_again(&mut self, machine: &mut Machine, front: Front) -> Result<(), Reason> {
        let chart = self.whole_chart(&beliefs!(machine));
        // It must have waited before it goes another way.
        let kept = self.blocked.map(|_| self.route.clone());
        match self.chosen.and_then(|choice| self.plan(machine, front, &[choice], &chart)) {
            Some(_) => kept.into_iter().for_each(|route| self.route = route),
            None => drop(self.choose(machine, front)?),
        }
        Ok(())
    }
}
