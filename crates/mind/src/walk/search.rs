//! What a walk does when it knows no way but has not seen everything: it follows signs, then other
//! people, and failing those tries the nearest opening that it has not been through.

use base::{Id, Thing, Vec3};
use nav::{Build, Chart, Target};
use program::{Command, Happening, Op, Query, Selection, Sense, Sought, Term, View};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::routing::Choices;
use super::{Choice, Front, Walk};
use crate::Context;
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};
use crate::memory::Sighting;

/// A sign shows the way through this many gates.
const SIGN_GATES: usize = 2;
/// A searcher walks this much further for an opening than for a closed door.
const CLOSED_DOOR_M: f32 = 8.0;

type Gates = SmallVec<[Thing; 16]>;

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
        Clues { learnt: beliefs.memory.map.learnt_count(), signs: self.signs(beliefs).count(), located, is_led: false }
    }

    /// Of the destinations, if it may yet come upon more of them.
    fn description<'p>(&self, context: &Context<'p>) -> Option<&'p Selection> {
        match &context.program.steps[self.order.step.filter(|_| self.order.locals.is_some())?].op {
            Op::Walk(program::Walk { to: Term::Nearest(wanted), .. }) => Some(wanted),
            _ => None,
        }
    }

    /// Whether it can have no new destination but by learning a room or a gate.
    fn is_told_by_map(&self, context: &Context) -> bool {
        let ontology = &context.program.ontology;
        self.description(context).is_none_or(|Selection { kind, filter, .. }| {
            matches!(filter, Query::All(parts) if parts.is_empty())
                && (ontology.is_a(*kind, ontology.core.gate) || ontology.is_a(*kind, ontology.core.room))
        })
    }

    /// Whether a look round that adds nothing to its map would leave nothing to [`reconsider`](Self::reconsider).
    pub(super) fn knows_the_way(&self, machine: &Machine) -> bool {
        !self.is_searching() && self.is_told_by_map(machine.context) && self.lonely_gate(&beliefs!(machine)).is_none()
    }

    /// Takes in what a look round has shown one who does not know the whole plan.
    pub(super) fn reconsider(&mut self, machine: &mut Machine, front: Front) {
        if !machine.stance.has_looked || machine.memory.map.is_whole() {
            return;
        }
        self.weigh_example(machine, front);
        let (beliefs, revision) = (beliefs!(machine), machine.memory.map.revision);
        if (std::mem::replace(&mut self.revision, revision) != revision || !self.is_told_by_map(machine.context))
            && let Some(wanted) = self.description(machine.context)
            && let Some(locals) = self.order.locals.as_deref_mut()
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
    fn lead(&self, beliefs: &Beliefs, frontier: impl FnOnce() -> Gates) -> Option<Thing> {
        let queue = beliefs.context.program.ontology.core.queue;
        let counts = beliefs.memory.beliefs().iter().filter(|own| {
            own.quality == queue && own.value.number() > Some(0.0) && beliefs.senses(Sense::Sight, own.thing)
        });
        let mut counts = counts.filter_map(|own| Some((own.thing, own.value.number()?))).peekable();
        counts.peek().filter(|_| self.is_leaving(beliefs))?;
        let frontier = frontier();
        counts.filter(|(gate, _)| frontier.contains(gate)).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(gate, _)| gate)
    }

    /// The signs that it has seen to where it is going, each with where it points.
    fn signs<'a>(&'a self, beliefs: &'a Beliefs) -> impl Iterator<Item = (&'a Sighting, Option<Thing>)> {
        let (ontology, is_leaving) = (&beliefs.context.program.ontology, self.is_leaving(beliefs));
        let seen = beliefs.memory.sightings().iter().filter(|own| ontology.is_a(own.kind, ontology.core.sign));
        let signs = seen.map(|own| (own, beliefs.quality(own.thing, ontology.core.destination).thing()));
        let is_wanted = |to: Thing| {
            self.order.destinations.contains(&to)
                || self.order.kind.zip(beliefs.kind(to)).is_some_and(|(wanted, kind)| ontology.is_a(kind, wanted))
        };
        signs.filter(move |&(_, to)| to.map_or(is_leaving, is_wanted))
    }

    /// The gates of known rooms that lead it knows not where.
    fn frontier(beliefs: &Beliefs, chart: &Chart) -> Gates {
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

    /// The last sign that it has seen counts first.
    fn signposted(&self, beliefs: &Beliefs, front: Front, frontier: &[Thing], chart: &Chart) -> Option<Thing> {
        let Context { program, ground, background, .. } = beliefs.context;
        let mut signs: SmallVec<[_; 8]> = self.signs(beliefs).collect();
        signs.sort_unstable_by_key(|(own, _)| (std::cmp::Reverse(own.last), own.thing));
        signs.into_iter().find_map(|(sign, to)| {
            let (at, index) = (sign.at()?, sign.thing.index());
            let is_as_put_up = background.positions.get(index) == Some(&at)
                && background.facts.quality(&program.ontology, sign.thing, program.ontology.core.destination).thing()
                    == to
                && front.build == *ground.walker();
            let read = || way_shown(beliefs.context, &front.build, at, to);
            let gates = background
                .signposts
                .get(index)
                .filter(|_| is_as_put_up)
                .map_or_else(read, |own| own.get_or_init(read).clone());
            gates.into_iter().take_while(|gate| !chart.barred.contains(gate)).find(|gate| frontier.contains(gate))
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
                let choices: Choices =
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

/// What a sign says is the way from where it hangs, as whoever put it up knew the building.
fn way_shown(context: &Context, build: &Build, from: Vec3, to: Option<Thing>) -> SmallVec<[Thing; SIGN_GATES]> {
    let ground = context.ground;
    let targets: Vec<Target> = match to {
        Some(to) if ground.area(to).is_some() => vec![Target::Into(to)],
        Some(to) if ground.gate(to).is_some() => vec![Target::Through(to)],
        Some(to) => context.background.positions.get(to.index()).copied().map(Target::Spot).into_iter().collect(),
        None => ground.gates().filter(|(_, gate)| gate.is_exit).map(|(exit, _)| Target::Through(exit)).collect(),
    };
    let way = ground.route(build, from, &targets, &Chart::default());
    way.iter().flat_map(|own| own.route.gates().take(SIGN_GATES)).collect()
}
