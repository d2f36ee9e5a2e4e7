//! Says why a walk has found no way.

use base::Thing;
use nav::{Build, Chart, Target};
use program::{Manner, Reason, Setback, Value, View};

use super::{Front, Walk, unknown_whereabouts};
use crate::beliefs::Beliefs;
use crate::restraints::against;

impl Walk {
    pub(super) fn why_no_way(&self, beliefs: &Beliefs, front: Front, targets: &[Target], chart: &Chart) -> Reason {
        let (ground, ontology) = (beliefs.context.ground, &beliefs.context.program.ontology);
        let any = |kind| format!("any {}", ontology.kinds[kind].name);
        let sought = match (self.order.kind, &self.order.destinations[..]) {
            (_, &[other, ..]) if self.order.manner == Manner::Hide => {
                return Reason::about("there is nowhere to hide from {}", other).being(Setback::Unreachable);
            }
            (_, &[only])
                if beliefs.quality(only, ontology.core.status) == Value::Word(ontology.core.safe)
                    && beliefs.position(only).is_none_or(|at| ground.room_at(at).is_none()) =>
            {
                return Reason::about("{} has left", only).being(Setback::Gone);
            }
            (_, &[only]) | (None, &[only, ..]) if targets.is_empty() && !self.is_searching() => {
                return unknown_whereabouts(only);
            }
            (_, &[only]) | (None, &[only, ..]) => Reason::about("{}", only),
            (kind, _) => Reason::text(kind.map(any).unwrap_or_default()),
        };
        let mut reason = match ground.room_at(front.at) {
            _ if targets.is_empty() => Reason::text("a search of all that can be reached has not turned up "),
            Some(room) => Reason::about("there is no way from {} to ", room),
            None => Reason::text("there is no way to "),
        };
        reason.extend(sought).extend(self.hindrance(beliefs, front, targets, chart).unwrap_or_default());
        let is_lost = targets.is_empty() || (chart.known.is_some() && self.is_searching());
        let setback = reason.setback().unwrap_or(if is_lost { Setback::Unknown } else { Setback::Unreachable });
        reason.being(setback)
    }

    /// What rules out the way that there would otherwise be.
    fn hindrance(&self, beliefs: &Beliefs, front: Front, targets: &[Target], chart: &Chart) -> Option<Reason> {
        let (ground, core) = (beliefs.context.ground, &beliefs.context.program.ontology.core);
        let known = Chart { known: chart.known.clone(), ..Chart::default() };
        let route =
            |build: &Build, chart: &Chart| ground.route(build, front.at, targets, chart).map(|found| found.route);
        let Some(free) = route(&front.build, &known) else {
            let on_foot = route(ground.walker(), &known)?;
            let has_stairs = !front.build.takes_stairs()
                && on_foot.points().any(|at| (at.z - front.at.z).abs() > front.build.step_m);
            let mobility = beliefs.quality(self.order.load.unwrap_or(beliefs.me), core.mobility);
            let is_on_foot = ![core.wheelchair, core.bed, core.vehicle].map(Value::Word).contains(&mobility);
            return Some(match () {
                () if is_on_foot => Reason::text(" for a body of that build"),
                () if has_stairs => Reason::new(" that a {} can take", &[mobility]),
                () => Reason::new(" that is wide enough for a {}", &[mobility]),
            });
        };
        let mut fenced = known.clone();
        for restraint in beliefs.restraints() {
            beliefs.fence_off(restraint, &mut fenced);
            fenced.barred.retain(|area| !ground.contains(*area, front.at));
            if route(&front.build, &fenced).is_none() {
                return Some(Reason::text(": ").extend(against(restraint)).clone());
            }
        }
        let is_crossed = |area: Thing| {
            let only = Chart { barred: [area].into_iter().collect(), ..known.clone() };
            route(&front.build, &only).is_none_or(|other| other.length_m(front.at) > free.length_m(front.at) + 0.01)
        };
        let areas = chart.barred.iter().copied().filter(|&thing| ground.area(thing).is_some());
        let Some(thing) = areas
            .into_iter()
            .find(|&area| is_crossed(area))
            .or_else(|| free.gates().find(|gate| chart.barred.contains(gate)))
        else {
            return (!chart.one_ways.is_empty())
                .then(|| Reason::text(" that does not go against a one-way area").being(Setback::Forbidden));
        };
        let quality = |quality| beliefs.quality(thing, quality);
        let setback = match ground.gate(thing) {
            _ if quality(core.in_service) == Value::Flag(false) => Setback::Blocked,
            _ if quality(core.locked).is_yes() => Setback::Locked,
            Some(_) => Setback::Blocked,
            None => Setback::Forbidden,
        };
        let reason = match self.refused.iter().find(|(refused, _)| *refused == thing) {
            _ if quality(core.in_service) == Value::Flag(false) => Reason::about(": {} is out of service", thing),
            _ if quality(core.locked).is_yes() => Reason::about(": {} is locked", thing),
            Some((_, refusal)) => Reason::about(": {} will not open, as ", thing).extend(refusal.clone()).clone(),
            None if ground.gate(thing).is_some() => Reason::about(": {} will not open", thing),
            None if quality(core.reserved_for).is_nothing() => Reason::about(" that keeps out of {}", thing),
            None => Reason::new(": {} is reserved for {}", &[Value::Thing(thing), quality(core.reserved_for)]),
        };
        Some(reason.being(setback))
    }
}
