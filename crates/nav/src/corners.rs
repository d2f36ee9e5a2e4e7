//! The corners that jut into a mesh, and the mesh as one who looks across it meets it.

use base::{DVec2, Vec2};
use smallvec::SmallVec;

use crate::mesh::Mesh;

pub(crate) const NONE: u32 = u32::MAX;

/// Where the floor spans more than half a turn. Two parts of a mesh that only touch have no corner there,
/// so no path squeezes between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub at: Vec2,
    /// Along its two walls.
    walls: [DVec2; 2],
}

impl Corner {
    /// Whether a string from `other` could be pulled taut round it: both walls are to one side of the string.
    #[inline]
    pub fn can_bend_towards(&self, other: Vec2) -> bool {
        let string = other.as_dvec2() - self.at.as_dvec2();
        string.perp_dot(self.walls[0]) * string.perp_dot(self.walls[1]) >= 0.0
    }

    /// The unit vector that points away from both its walls.
    pub fn outward(&self) -> Vec2 {
        let [first, last] = self.walls.map(DVec2::normalize_or_zero);
        (first.perp() - last.perp() - first - last).normalize_or_zero().as_vec2()
    }
}

/// What one who enters a triangle by one side finds in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The vertex opposite, and the corner that it is.
    pub apex: Vec2,
    pub corner: u32,
    /// The entries beyond the sides to the right and to the left of the apex.
    pub right: u32,
    pub left: u32,
}

#[derive(Debug)]
pub(crate) struct Corners {
    pub list: Vec<Corner>,
    /// By side.
    pub entries: Vec<Entry>,
}

impl Corners {
    pub fn new(mesh: &Mesh, open: impl Fn(u32) -> bool) -> Self {
        let across = |triangle: usize, side: usize| {
            mesh.triangles[triangle].across[side % 3].filter(|_| open((3 * triangle + side % 3) as u32)).unwrap_or(NONE)
        };
        let entry = |index: usize| {
            let (triangle, side) = (index / 3, index % 3);
            let apex = mesh.triangles[triangle].corners[(side + 2) % 3];
            Entry { apex, corner: NONE, right: across(triangle, side + 1), left: across(triangle, side + 2) }
        };
        let mut entries: Vec<Entry> = (0..3 * mesh.triangles.len()).map(entry).collect();

        let mut list = Vec::new();
        for wall in (0..entries.len()).filter(|&side| across(side / 3, side) == NONE) {
            // The sides that leave the wall's first vertex, anticlockwise from the wall.
            let next =
                |&side: &usize| Some(across(side / 3, side + 2)).filter(|&next| next != NONE).map(|next| next as usize);
            let fan: SmallVec<[usize; 8]> = std::iter::successors(Some(wall), next).collect();
            let (first, last) = (mesh.triangles[wall / 3].side(wall % 3), entries[fan[fan.len() - 1]].apex);
            let walls = [first.to, last].map(|end| end.as_dvec2() - first.from.as_dvec2());
            let turn = walls[0].perp_dot(walls[1]);
            if fan.len() > 1 && (turn < 0.0 || (turn == 0.0 && walls[0].dot(walls[1]) > 0.0)) {
                fan.iter().for_each(|&side| entries[side / 3 * 3 + (side + 1) % 3].corner = list.len() as u32);
                list.push(Corner { at: first.from, walls });
            }
        }
        Self { list, entries }
    }

    /// The triangles round each corner.
    pub fn fans(&self) -> Vec<SmallVec<[u32; 8]>> {
        let mut fans = vec![SmallVec::new(); self.list.len()];
        for (side, entry) in (0..).zip(&self.entries).filter(|(_, entry)| entry.corner != NONE) {
            fans[entry.corner as usize].push(side / 3);
        }
        fans
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(&self.list[..]) + size_of_val(&self.entries[..])
    }
}
