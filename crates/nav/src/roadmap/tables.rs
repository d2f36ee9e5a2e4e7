//! For each region, the shortest way within it from every node to every post. No chart changes those ways,
//! since a region has one rate throughout, so a search can hop from post to post and leave the corners out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use wide::f32x4;

use super::{Node, Roadmap};
use crate::corners::NONE;

/// Of all the tables of one mesh, at eight bytes each.
const MOST_ENTRIES: usize = 8 << 20;

#[derive(Debug)]
pub(super) struct Tables {
    pub regions: Vec<Members>,
    /// By node, its place among its region's members.
    pub places: Vec<u32>,
    /// Of all the regions.
    pub four_count: usize,
}

#[derive(Debug, Default)]
pub(super) struct Members {
    /// The posts, then the corners.
    pub nodes: Vec<u32>,
    pub post_count: usize,
    /// Posts are worked on four at a time. The regions before it have this many fours.
    pub first_four: usize,
    table: OnceLock<Table>,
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
    pub fn new(nodes: &[Node], corner_count: usize, region_count: usize) -> Option<Self> {
        let mut regions: Vec<Members> = std::iter::repeat_with(Members::default).take(region_count).collect();
        let (mut places, mut four_count) = (vec![0; nodes.len()], 0);
        for node in (corner_count..nodes.len()).chain(0..corner_count) {
            let members = &mut regions[nodes[node].region as usize];
            places[node] = members.nodes.len() as u32;
            members.nodes.push(node as u32);
            members.post_count += usize::from(node >= corner_count);
        }
        for members in &mut regions {
            members.first_four = four_count;
            four_count += members.four_count();
        }
        let entries: usize = regions.iter().map(|members| members.post_count * members.nodes.len()).sum();
        (entries <= MOST_ENTRIES).then_some(Self { regions, places, four_count })
    }

    /// It is worked out when first needed.
    #[inline]
    pub fn table(&self, roadmap: &Roadmap, region: u32) -> &Table {
        let members = &self.regions[region as usize];
        members.table.get_or_init(|| self.fill(roadmap, members))
    }

    fn fill(&self, roadmap: &Roadmap, members: &Members) -> Table {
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
                    let (far, new_m) = (self.places[node as usize] as usize, column_m[near] + length_m);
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
        let (table, post) = (self.table(roadmap, region), self.places[post as usize] as usize);
        let next = move |&place: &u32| {
            Some(table.next[place as usize * 4 * table.four_count + post]).filter(|&next| next != NONE)
        };
        let places = std::iter::successors(Some(self.places[node as usize]), next);
        places.map(move |place| self.regions[region as usize].nodes[place as usize])
    }

    pub fn size_bytes(&self) -> usize {
        let tables = self.regions.iter().filter_map(|members| members.table.get());
        8 * self.places.len() + tables.map(|table| 8 * table.next.len()).sum::<usize>()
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
