//! What a walk does when it knows no way but has not seen everything: it follows signs, then other
//! people, and failing those tries the nearest opening that it has not been through.

use base::Thing;
use nav::{Chart, Target};
use program::{Command, Happening, Op, Sense, Sought, Term, View};
use serde::{Deserialize, Serialize};

use super::{Choice, Front, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// A sign shows the way through this many gates.
const SIGN_GATES: usize = 2;
/// A searcher walks this much further for an opening than for a closed door.
const CLOSED_DOOR_M: f32 = 8.0;

/// How much a searcher has to go on. It chooses again only when one of these changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Clues {
    learnt: usize,
    signs: usize,
    located: usize,
    /// It is making for a gate that it has seen others make for.
    is_led: bool,
}

impl Walk {
    fn clues(&self, beliefs: &Beliefs) -> Clues {
        let located = self.order.destinations.iter().filter(|&&thing| beliefs.position(thing).is_some()).count();
        Clues { learnt: beliefs.memory.map.learnt_count(), signs: self.signs(beliefs).len(), located, is_led: false }
    }

    /// Takes in what a look round has shown one who does not know the whole plan.
    pub(super) fn reconsider(&mut self, machine: &mut Machine, front: Front) {
        if !machine.stance.has_looked || machine.memory.map.is_whole() {
            return;
        }
        self.weigh_example(machine, front);
        let beliefs = beliefs!(machine);
        if let Some((step, locals)) = self.order.description.as_deref_mut()
            && let Op::Walk(program::Walk { to: Term::Nearest(wanted), .. }) = &machine.context.program.steps[*step].op
        {
            let known = beliefs.eval().select(wanted, locals);
            if known.iter().any(|thing| !self.order.destinations.contains(thing)) {
                (self.order.destinations, self.chosen) = (known.into_iter().collect(), None);
            }
        }
        let is_in_a_car = || machine.context.ground.lifts().iter().any(|lift| lift.holds(front.at.truncate()));
        let has_news = |before: Clues| match self.clues(&beliefs) {
            // One who is led goes on through the gate, though it has seen what is beyond.
            now if before.is_led => (now.signs, now.located) != (before.signs, before.located),
            now => {
                now != before || self.lead(&beliefs, || Self::frontier(&beliefs, &self.whole_chart(&beliefs))).is_some()
            }
        };
        if self.search.is_some_and(has_news) && !is_in_a_car() {
            self.chosen = None;
        }
    }

    fn is_leaving(&self, beliefs: &Beliefs) -> bool {
        let (ontology, ground) = (&beliefs.context.program.ontology, beliefs.context.ground);
        self.order.kind.is_some_and(|kind| ontology.is_a(kind, ontology.core.exit))
            || self.order.destinations.iter().any(|&thing| ground.gate(thing).is_some_and(|gate| gate.is_exit))
    }

    /// For one who seeks a way out, the gate of its `frontier` that it sees most others make for.
    fn lead(&self, beliefs: &Beliefs, frontier: impl FnOnce() -> Vec<Thing>) -> Option<Thing> {
        let queue = beliefs.context.program.ontology.core.queue;
        let counts = beliefs.memory.beliefs().iter().filter(|own| {
            own.quality == queue && own.value.number() > Some(0.0) && beliefs.senses(Sense::Sight, own.thing)
        });
        let mut counts = counts.filter_map(|own| Some((own.thing, own.value.number()?))).peekable();
        counts.peek().filter(|_| self.is_leaving(beliefs))?;
        let frontier = frontier();
        counts.filter(|(gate, _)| frontier.contains(gate)).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(gate, _)| gate)
    }

    /// The signs that it has seen to where it is going, the last seen first, each with where it points.
    fn signs(&self, beliefs: &Beliefs) -> Vec<(Thing, Option<Thing>)> {
        let (ontology, is_leaving) = (&beliefs.context.program.ontology, self.is_leaving(beliefs));
        let mut seen: Vec<_> =
            beliefs.memory.sightings().iter().filter(|own| ontology.is_a(own.kind, ontology.core.sign)).collect();
        seen.sort_by_key(|own| std::cmp::Reverse(own.last));
        let signs =
            seen.into_iter().map(|own| (own.thing, beliefs.quality(own.thing, ontology.core.destination).thing()));
        let is_wanted = |to: Thing| {
            self.order.destinations.contains(&to)
                || self.order.kind.zip(beliefs.kind(to)).is_some_and(|(wanted, kind)| ontology.is_a(kind, wanted))
        };
        signs.filter(|&(_, to)| to.map_or(is_leaving, is_wanted)).collect()
    }

    /// The gates of known rooms that lead it knows not where.
    fn frontier(beliefs: &Beliefs, chart: &Chart) -> Vec<Thing> {
        let (ground, known) = (beliefs.context.ground, chart.known.as_deref().unwrap_or_default());
        let is_unexplored = |&thing: &Thing| {
            ground.gate(thing).is_some_and(|gate| {
                // One that leads outside looks like any other until it has been seen.
                let is_outer = gate.is_exit || gate.rooms.len() == 1;
                if is_outer {
                    beliefs.position(thing).is_none()
                } else {
                    gate.rooms.iter().any(|room| known.binary_search(room).is_err())
                }
            })
        };
        let is_forbidden = |gate: &Thing| {
            ground.gate(*gate).is_some_and(|gate| gate.rooms.iter().any(|room| chart.barred.contains(room)))
        };
        let gates = known.iter().filter_map(|&room| ground.area(room)).flat_map(|room| &room.gates).copied();
        gates.filter(is_unexplored).filter(|gate| !is_forbidden(gate)).collect()
    }

    /// What a sign says is the way from where it hangs, as whoever put it up knew the building.
    fn signposted(&self, beliefs: &Beliefs, front: Front, frontier: &[Thing], chart: &Chart) -> Option<Thing> {
        let ground = beliefs.context.ground;
        self.signs(beliefs).into_iter().find_map(|(sign, to)| {
            let targets: Vec<Target> = match to {
                Some(to) if ground.area(to).is_some() => vec![Target::Into(to)],
                Some(to) if ground.gate(to).is_some() => vec![Target::Through(to)],
                Some(to) => vec![Target::Spot(*beliefs.context.background.positions.get(to.0 as usize)?)],
                None => {
                    ground.gates().filter(|(_, gate)| gate.is_exit).map(|(exit, _)| Target::Through(exit)).collect()
                }
            };
            let way = ground.route(&front.build, beliefs.position(sign)?, &targets, &Chart::default())?;
            let mut gates = way.route.gates().take(SIGN_GATES).take_while(|gate| !chart.barred.contains(gate));
            gates.find(|gate| frontier.contains(gate))
        })
    }

    /// `None` once there is nowhere left to look.
    pub(super) fn explore(&mut self, machine: &mut Machine, front: Front, mut chart: Chart) -> Option<Choice> {
        let beliefs = beliefs!(machine);
        let (frontier, clues) = (Self::frontier(&beliefs, &chart), self.clues(&beliefs));
        let signposted = self.signposted(&beliefs, front, &frontier, &chart);
        let lead = self.lead(&beliefs, || frontier.clone());
        // It keeps to the gate that it was making for, so that each new sight does not turn it round.
        let kept = self.route.gates().last().filter(|gate| self.is_searching() && frontier.contains(gate));
        let open = machine.context.program.ontology.core.open;
        let closed = frontier.iter().filter(|&&gate| !beliefs.quality(gate, open).is_yes());
        chart.tolls.extend(closed.map(|&gate| (gate, CLOSED_DOOR_M)));

        let choice =
            [signposted.as_slice(), lead.as_slice(), kept.as_slice(), &frontier].into_iter().find_map(|gates| {
                let choices: Vec<Choice> =
                    gates.iter().map(|&thing| Choice { thing, target: Target::Through(thing) }).collect();
                self.plan(machine, front, &choices, &chart)
            })?;
        if self.search.replace(Clues { is_led: lead.is_some(), ..clues }).is_none() {
            let sought =
                self.order.kind.map(Sought::Any).or(self.order.destinations.first().copied().map(Sought::Thing));
            machine.commands.extend(sought.map(|sought| Command::Report(Happening::Searching(sought))));
        }
        Some(choice)
    }
}
