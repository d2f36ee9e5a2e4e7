//! For each region, the shortest way within it from every node to every post. No chart changes those ways,
//! since a region has one rate throughout, so a search can hop from post to post and leave the corners out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use wide::f32x4;

use super::{Members, Roadmap};
use crate::corners::NONE;

/// Of all the tables of one mesh, at eight bytes each.
const MOST_ENTRIES: usize = 8 << 20;

#[derive(Debug)]
pub(super) struct Tables {
    /// By region, as are the next.
    tables: Vec<OnceLock<Table>>,
    /// Posts are worked on four at a time. The regions before it have this many fours.
    pub first_fours: Vec<usize>,
    /// Of all the regions.
    pub four_count: usize,
}

/// A row for each member, and a column for each post.
#[derive(Debug)]
pub(super) struct Table {
    four_count: usize,
    lengths_m: Vec<f32x4>,
    /// The place of the next member on the way.
    next: Vec<u32>,
}

impl Tables {
    /// `None` if they would be too large.
    pub fn new(regions: &[Members]) -> Option<Self> {
        let mut four_count = 0;
        let first = |members: &Members| {
            four_count += members.four_count();
            four_count - members.four_count()
        };
        let (first_fours, tables) =
            (regions.iter().map(first).collect(), regions.iter().map(|_| OnceLock::new()).collect());
        let entries: usize = regions.iter().map(|members| members.post_count * members.nodes.len()).sum();
        (entries <= MOST_ENTRIES).then_some(Self { tables, first_fours, four_count })
    }

    /// It is worked out when first needed.
    #[inline]
    pub fn table(&self, roadmap: &Roadmap, region: u32) -> &Table {
        self.tables[region as usize].get_or_init(|| Self::fill(roadmap, &roadmap.members[region as usize]))
    }

    fn fill(roadmap: &Roadmap, members: &Members) -> Table {
        let (width, mut open) = (4 * members.four_count(), BinaryHeap::new());
        let mut lengths_m = vec![f32::INFINITY; width * members.nodes.len()];
        let (mut next, mut column_m) = (vec![NONE; lengths_m.len()], Vec::new());
        for post in 0..members.post_count {
            column_m.clear();
            column_m.resize(members.nodes.len(), f32::INFINITY);
            column_m[post] = 0.0;
            open.push(Reverse((0, post)));
            while let Some(Reverse((bits, near))) = open.pop() {
                let is_stale = f32::from_bits(bits) > column_m[near];
                for &(node, length_m) in roadmap.sights(members.nodes[near]).iter().take_while(|_| !is_stale) {
                    let (far, new_m) = (roadmap.places[node as usize] as usize, column_m[near] + length_m);
                    if new_m < column_m[far] {
                        (column_m[far], next[far * width + post]) = (new_m, near as u32);
                        open.extend((far >= members.post_count).then_some(Reverse((new_m.to_bits(), far))));
                    }
                }
            }
            lengths_m.iter_mut().skip(post).step_by(width).zip(&column_m).for_each(|(entry, own)| *entry = *own);
        }
        let lengths_m = lengths_m.as_chunks::<4>().0.iter().map(|&four| f32x4::from(four)).collect();
        Table { four_count: members.four_count(), lengths_m, next }
    }

    /// The nodes from `node` to `post`, which are in one region.
    pub fn way(&self, roadmap: &Roadmap, node: u32, post: u32) -> impl Iterator<Item = u32> {
        let region = roadmap.nodes[post as usize].region;
        let (table, post) = (self.table(roadmap, region), roadmap.places[post as usize] as usize);
        let next = move |&place: &u32| {
            Some(table.next[place as usize * 4 * table.four_count + post]).filter(|&next| next != NONE)
        };
        let places = std::iter::successors(Some(roadmap.places[node as usize]), next);
        places.map(move |place| roadmap.members[region as usize].nodes[place as usize])
    }

    pub fn size_bytes(&self) -> usize {
        self.tables.iter().filter_map(OnceLock::get).map(|table| 8 * table.next.len()).sum()
    }
}

impl Members {
    pub fn four_count(&self) -> usize {
        self.post_count.div_ceil(4)
    }
}

impl Table {
    #[inline]
    pub fn row(&self, place: u32) -> &[f32x4] {
        &self.lengths_m[place as usize * self.four_count..][..self.four_count]
    }

    #[inline]
    pub fn length_m(&self, place: u32, post_place: u32) -> f32 {
        self.row(place)[post_place as usize / 4].as_array()[post_place as usize % 4]
    }
}
