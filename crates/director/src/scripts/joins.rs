//! Branches, and how they come together again.

use program::{Edge, Join, SceneId, Sequel, Shape};
use serde::{Deserialize, Serialize};

use super::Scripts;
use super::walk::{Place, Walk};
use crate::Desk;
use crate::watch::Watcher;

/// One edge of a fork, known by where it leads so that an edit of the others leaves it be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Branch {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    to: Sequel,
    /// How many edges before it lead there too.
    rank: u32,
}

/// Says that a walk is a branch of one round of a fork.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Token {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    pub fork: SceneId,
    pub round: u32,
    pub branch: Branch,
}

impl Branch {
    pub fn of(edges: &[Edge], index: usize) -> Self {
        Self {
            to: edges[index].to,
            rank: edges[..index].iter().filter(|edge| edge.to == edges[index].to).count() as u32,
        }
    }

    pub fn index(self, edges: &[Edge]) -> Option<usize> {
        (0..edges.len()).filter(|&index| edges[index].to == self.to).nth(self.rank as usize)
    }
}

impl Scripts {
    /// Returns whether the walk may enter its scene. At a join that it completes, the other branches are cut off.
    pub(super) fn join(&mut self, desk: &mut Desk, serial: u32) -> bool {
        let Some(walk) = self.walks.get_mut(&serial) else { return false };
        let Shape::Join(join) = &desk.setting.program.scenes[walk.scene].shape else { return true };
        let Some(depth) = walk.tokens.iter().position(|token| token.fork == join.fork) else { return true };
        walk.place = Place::AtJoin;
        let (scene, round, walks) = (walk.scene, walk.tokens[depth].round, &self.instances[&walk.instance].walks);
        let member = |own: &u32| {
            let walk = &self.walks[own];
            walk.tokens.get(depth).filter(|token| token.round == round).map(|token| (*own, walk, token.branch))
        };
        let members: Vec<(u32, &Walk, Branch)> = walks.iter().filter_map(member).collect();
        if join.is_all && !have_all_arrived(scene, join, &members) {
            return false;
        }
        let others: Vec<u32> = members.iter().map(|own| own.0).filter(|&own| own != serial).collect();
        others.into_iter().for_each(|other| _ = self.withdraw(desk, other));
        self.walks.get_mut(&serial).into_iter().for_each(|walk| walk.tokens.truncate(depth));
        self.rouse_joins(desk, self.walks[&serial].instance);
        true
    }

    /// Has the walks that wait at joins look again.
    pub(super) fn rouse_joins(&self, desk: &mut Desk, instance: u32) {
        let walks = self.instances[&instance].walks.iter().filter(|&serial| self.walks[serial].place == Place::AtJoin);
        walks.for_each(|&serial| desk.watchlist.rouse(Watcher::Walk(serial)));
    }
}

/// `members` are the walks of one round of the join's fork.
fn have_all_arrived(scene: SceneId, join: &Join, members: &[(u32, &Walk, Branch)]) -> bool {
    let leads_here = |to: Sequel| matches!(to, Sequel::Scene(own) if own == scene || join.feeders.contains(&own));
    let is_here = |walk: &Walk| walk.scene == scene && walk.place == Place::AtJoin;
    members.iter().all(|&(_, walk, branch)| {
        let next = if let Place::OnBranch(inner) = walk.place { inner.to } else { Sequel::Scene(walk.scene) };
        // One that has strayed holds the join up, unless it is an offshoot of a branch that has arrived.
        let is_excused = || !leads_here(branch.to) || members.iter().any(|own| own.2 == branch && is_here(own.1));
        is_here(walk) || (!leads_here(next) && is_excused())
    })
}
