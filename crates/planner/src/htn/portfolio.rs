//! For a problem in which depth-first search is lost: several searches, which take turns by work.

use super::chart::Chart;
use super::descent::Descent;
use super::direct::Direct;
use super::machine::Context;
use super::meter::{Meter, Paused};
use super::restless::Restless;
use super::search::{End, Request};
use super::tailoring::Tailoring;
use crate::Oracle;

/// In ticks. It is long enough for a search to have the caches to itself.
const TURN: u64 = 1 << 18;

#[expect(clippy::large_enum_variant, reason = "a search has four at most")]
enum Member {
    /// With the library's code. It interleaves subtasks if the order is partial.
    Direct(Direct),
    Steady(Descent),
    Restless(Restless),
    Chart(Chart),
}

pub struct Portfolio {
    tailoring: Tailoring,
    members: Vec<Member>,
    current: usize,
    turn_end: u64,
}

impl Portfolio {
    pub fn new(direct: Option<Direct>, request: &Request, work: u64) -> Self {
        let steady = (!request.options.keeps_preference).then(|| Member::Steady(Descent::default()));
        let restless = Member::Restless(Restless::new(request));
        let rest = [Member::Chart(Chart::default()), restless];
        let members = direct.map(Member::Direct).into_iter().chain(steady).chain(rest).collect();
        Self { tailoring: Tailoring::default(), members, current: 0, turn_end: work + TURN }
    }

    pub fn run(&mut self, request: &Request, oracle: &mut dyn Oracle, meter: &mut Meter) -> Result<End, Paused> {
        loop {
            // Restarts alone would go on for ever.
            if self.members.iter().all(|own| matches!(own, Member::Restless(_))) {
                return Ok(End::OutOfMemory);
            }
            self.tailoring.prepare(request, meter)?;
            self.current %= self.members.len();
            let is_direct = matches!(self.members[self.current], Member::Direct(_));
            match self.advance(request, oracle, meter)? {
                End::Exhausted if !is_direct && request.is_partly_ordered() => {
                    self.members.retain(|own| matches!(own, Member::Direct(_)));
                }
                End::Cut => match &mut self.members[self.current] {
                    Member::Direct(direct) if request.is_partly_ordered() => direct.deepen(),
                    Member::Restless(restless) => restless.restart(request),
                    _ => _ = self.members.remove(self.current),
                },
                End::OutOfMemory => _ = self.members.remove(self.current),
                end => return Ok(end),
            }
        }
    }

    fn advance(&mut self, request: &Request, oracle: &mut dyn Oracle, meter: &mut Meter) -> Result<End, Paused> {
        let (program, milestones) = (self.tailoring.program().ok_or(Paused)?, Some(&self.tailoring.milestones));
        match &mut self.members[self.current] {
            Member::Direct(direct) => direct.run(request, oracle, meter),
            Member::Steady(descent) | Member::Restless(Restless { descent, .. }) => {
                descent.run(&mut Context { milestones, ..request.context(program, oracle, meter) })
            }
            Member::Chart(chart) => chart.run(&mut Context { milestones, ..request.context(program, oracle, meter) }),
        }
    }

    /// To be called at points that do not depend on the budget.
    pub fn rotate(&mut self, request: &Request, work: u64) {
        if work < self.turn_end {
            return;
        }
        if let Some(Member::Restless(restless)) = self.members.get_mut(self.current) {
            restless.review(request, TURN);
        }
        (self.current, self.turn_end) = ((self.current + 1) % self.members.len().max(1), work + TURN);
    }

    /// Gives up the search that takes the most memory, or else the one that has just asked for too much.
    pub fn shed(&mut self, is_refused: bool) {
        let largest = (0..self.members.len()).max_by_key(|&own| self.members[own].bytes());
        if let Some(largest) = largest {
            self.members.remove(if is_refused { self.current % self.members.len() } else { largest });
        }
    }

    pub fn bytes(&self) -> usize {
        self.tailoring.bytes() + self.members.iter().map(Member::bytes).sum::<usize>()
    }
}

impl Member {
    fn bytes(&self) -> usize {
        match self {
            Self::Direct(direct) => direct.descent.bytes(),
            Self::Steady(descent) | Self::Restless(Restless { descent, .. }) => descent.bytes(),
            Self::Chart(chart) => chart.bytes(),
        }
    }
}
