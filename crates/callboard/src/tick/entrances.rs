//! Brings actors onto the stage when their time has come and there is room.

use base::{Stream, Vec3};
use nav::Patch;

use super::Turn;
use crate::load::{Part, Spot};
use crate::placement::{draw_spot, patches};

const TRIES: usize = 8;
/// Between the edge of one who enters and the centre of anyone else.
const ROOM_M: f32 = 0.22;

impl Turn<'_> {
    pub(super) fn let_in(&mut self) {
        let due: Vec<usize> = self.state.truth.entrances_due().collect();
        let (mut entered, mut full) = (Vec::new(), Vec::new());
        for body in due {
            let part = self.scenario.cast.partition_point(|part| part.first_body + part.names.len() <= body);
            let Some(own) = self.scenario.cast.get(part).filter(|_| !full.contains(&part)) else { continue };
            let Some(at) = self.free_spot(own, body, &entered) else {
                full.push(part);
                continue;
            };
            entered.push((body, at));
            self.state.truth.enter(self.scenario.setting(), body, at);
        }
        if !entered.is_empty() {
            self.settle();
        }
        entered.iter().for_each(|&(body, _)| self.work.schedules[body].must_look = true);
    }

    fn free_spot(&self, part: &Part, body: usize, entered: &[(usize, Vec3)]) -> Option<Vec3> {
        let (truth, crowd) = (&self.state.truth, &self.work.crowd);
        let (world, own) = (truth.view(self.scenario.setting()), &truth.bodies()[body]);
        let floor: Vec<Patch> = match &part.spot {
            Spot::At(_) => Vec::new(),
            Spot::In(_, areas) => patches(world, Some(areas), None, &own.build),
            Spot::OnLevel(_, z) => patches(world, None, Some(*z), &own.build),
            Spot::Anywhere => patches(world, None, None, &own.build),
        };
        let reach_m = own.build.length_m / 2.0;
        let is_free = |&at: &Vec3| {
            let mut is_free = entered.iter().all(|(_, other)| other.distance(at) > 2.0 * reach_m + ROOM_M);
            crowd.neighbours().each_within(at, reach_m + ROOM_M, |_| is_free = false);
            crowd.bulky().each_near(at, reach_m, |_, other| is_free &= other.approach(at.truncate()).1 > reach_m);
            let obstacles = self.work.scenery.obstacles();
            obstacles.each_near(at, reach_m, |_, other| is_free &= other.approach(at.truncate()).1 > reach_m);
            is_free
        };
        if floor.is_empty() {
            return Some(own.at).filter(is_free);
        }
        let purpose = format!("entrance {}", truth.now().0);
        let mut random = Stream::new(self.state.seed, truth.name(truth.actors()[body]), &purpose);
        let is_off_gates = |&at: &Vec3| self.scenario.ground.walls().clearance_m(at, |_| true) > 0.18;
        (0..TRIES).filter_map(|_| draw_spot(&floor, &mut random)).filter(is_off_gates).find(is_free)
    }
}
