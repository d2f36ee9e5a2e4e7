//! A constrained Delaunay triangulation of where a body can stand, with an edge along every gate.

use base::{Segment, Vec2, Vec3};
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::cells::CellLists;
use crate::mesh::{Mark, Triangle};

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The floor is to the left of each of `edges`. The triangles are at a height of zero.
pub(crate) fn triangulate(edges: impl Iterator<Item = [[f64; 2]; 2]>, gates: &[Segment]) -> Vec<Triangle> {
    let mut cdt = Cdt::new();
    let mut insert = |ends: [[f64; 2]; 2]| {
        let [from, to] = ends.map(|[x, y]| cdt.insert(spade::mitigate_underflow(Point2::new(x, y))).ok());
        from.zip(to)
    };
    let edges: Vec<(FixedVertexHandle, FixedVertexHandle)> = edges.filter_map(&mut insert).collect();
    let gate_ends: Vec<_> =
        gates.iter().filter_map(|gate| insert([gate.from, gate.to].map(|end| end.as_dvec2().into()))).collect();

    // Gates go in first: an outline's pieces are then never split again, and can mark the inside.
    for (from, to) in gate_ends {
        cdt.add_constraint_and_split(from, to, |point| point);
    }
    let mut outline = Vec::new();
    for (from, to) in edges {
        let pieces = cdt.add_constraint_and_split(from, to, |point| point);
        outline.extend(pieces.into_iter().map(|piece| cdt.directed_edge(piece).vertices().map(|end| end.fix())));
    }
    let outline: Vec<_> = outline.iter().filter_map(|&[from, to]| cdt.get_edge_from_neighbors(from, to)).collect();
    let mut is_outline = vec![false; cdt.num_undirected_edges()];
    for edge in &outline {
        is_outline[edge.as_undirected().index()] = true;
    }
    let (faces, numbers) = flood(&cdt, outline.iter().filter_map(|edge| Some(edge.face().as_inner()?.fix())));

    let ends: Vec<[Vec2; 2]> = gates.iter().map(|gate| [gate.from, gate.to]).collect();
    let gate_cells = CellLists::new(&ends, 4.0, 0.1);
    let gate_along = |side: Segment| {
        let offset_m =
            |&gate: &u32| gates[gate as usize].distance(side.from).max(gates[gate as usize].distance(side.to));
        gate_cells.near(side.middle()).iter().copied().min_by(|a, b| offset_m(a).total_cmp(&offset_m(b)))
    };

    let triangle = |&face: &FixedFaceHandle<InnerTag>| {
        let edges = cdt.face(face).adjacent_edges();
        let corners =
            edges.map(|edge| Vec3::new(edge.from().position().x as f32, edge.from().position().y as f32, 0.0));
        let mut triangle = Triangle::new(corners);
        for (side, edge) in edges.iter().enumerate().filter(|(_, edge)| !is_outline[edge.as_undirected().index()]) {
            triangle.across[side] = edge.rev().face().as_inner().and_then(|beyond| {
                let facing = beyond.adjacent_edges().iter().position(|&other| other == edge.rev())?;
                Some(3 * numbers[beyond.index()]? + facing as u32)
            });
            let gate = edge.is_constraint_edge().then(|| gate_along(triangle.side(side))).flatten();
            triangle.marks[side] = gate.map_or(Mark::Plain, Mark::Gate);
        }
        triangle
    };
    faces.iter().map(triangle).collect()
}

type Flooded = (Vec<FixedFaceHandle<InnerTag>>, Vec<Option<u32>>);

/// The faces that `seeds` reach without crossing a constraint, and every face's place among them.
fn flood(cdt: &Cdt, seeds: impl Iterator<Item = FixedFaceHandle<InnerTag>>) -> Flooded {
    let mut faces = Vec::new();
    let mut numbers = vec![None; cdt.num_all_faces()];
    for seed in seeds {
        let mut open = vec![seed];
        while let Some(face) = open.pop() {
            if numbers[face.index()].is_none() {
                numbers[face.index()] = Some(faces.len() as u32);
                faces.push(face);
                let free_edges = cdt.face(face).adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                open.extend(free_edges.filter_map(|edge| Some(edge.rev().face().as_inner()?.fix())));
            }
        }
    }
    (faces, numbers)
}
