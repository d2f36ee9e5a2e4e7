//! Finds what one build of body can stand on in a heap of 3D triangles, by Recast's voxels.

use base::Vec3;
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, TriMesh};

use super::holes;
use crate::build::Build;
use crate::mesh::{Triangle, Vertex};

/// Fine enough to keep a door of 0.7 m open, and coarser only where there would be more cells than this.
const FINEST_CELL_M: f32 = 0.05;
const MOST_CELLS: f32 = 2e6;
/// Under all triangles together. Each is visited, however many lie over it.
const MOST_COVERED_CELLS: f32 = 4e8;
const CELL_HEIGHT_M: f32 = 0.05;
/// A patch that is smaller, such as a table top, is no floor.
pub(super) const SMALLEST_M2: f32 = 2.0;

#[derive(Default)]
pub(super) struct Baked {
    pub mesh: Vec<Triangle>,
    /// Smaller triangles, which follow the height of the floor closely.
    pub relief: Vec<Triangle>,
}

/// `faces` are anticlockwise from above. The mesh keeps `margin_m` from walls and edges.
pub(super) fn bake(
    points: &[Vec3],
    faces: &[[u32; 3]],
    build: &Build,
    margin_m: f32,
    smallest_m2: f32,
) -> Result<Baked, String> {
    // Recast has `y` up.
    let mut model = TriMesh {
        vertices: points.iter().map(|at| [at.x, at.z, -at.y].into()).collect(),
        indices: faces.iter().map(|&face| face.into()).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; faces.len()],
    };
    let Aabb3d { min, mut max } = model.compute_aabb().ok_or("it has no triangles")?;
    // The library takes for granted that there is at least one cell each way.
    max = max.max(min + 1.0);
    max.y += build.height_m + 1.0;
    let size = max - min;
    let cell_size = FINEST_CELL_M.max((size.x * size.z / MOST_CELLS).sqrt()).max(size.x.max(size.z) / 30_000.0);
    let covered_m2 = |face: &[u32; 3]| {
        let [a, b, c] = face.map(|own| points[own as usize].truncate());
        f64::from((b - a).perp_dot(c - a).abs() / 2.0)
    };
    if faces.iter().map(covered_m2).sum::<f64>() > f64::from(MOST_COVERED_CELLS * cell_size * cell_size) {
        return Err("its triangles lie over each other some hundreds deep".to_owned());
    }
    let cell_height = CELL_HEIGHT_M.max(size.y / 8_000.0);
    let (height, climb) = ((build.height_m / cell_height).ceil() as u16, (build.step_m / cell_height + 0.01) as u16);
    // Where cells are wide, a slope that a body can climb is a stair of them.
    let climb = climb.max((cell_size * libm::tanf(build.slope_deg.min(60.0).to_radians()) / cell_height).ceil() as u16);
    let cells = |size_m2: f32| (size_m2 / (cell_size * cell_size)) as u16;
    let failed = |cause: &dyn std::fmt::Display| cause.to_string();

    model.mark_walkable_triangles(build.slope_deg.to_radians());
    let builder = HeightfieldBuilder { aabb: Aabb3d { min, max }, cell_size, cell_height };
    let mut field = builder.build().map_err(|cause| failed(&cause))?;
    field.populate_from_trimesh(model, height, climb).map_err(|cause| failed(&cause))?;
    let mut field = field.into_compact(height, climb).map_err(|cause| failed(&cause))?;
    field.erode_walkable_area(((margin_m / cell_size - 0.01).ceil() as u16).min(120));
    field.build_distance_field();
    field.build_regions(0, cells(smallest_m2), cells(20.0)).map_err(|cause| failed(&cause))?;
    // An outline that has been simplified may cross itself, and then one that is closer to the cells is tried.
    let outlined = |slack_cells| {
        let mut set = field.build_contours(slack_cells, (6.0 / cell_size) as u16, BuildContoursFlags::default());
        holes::join(&mut set.contours);
        set.into_polygon_mesh(6)
    };
    let polygons = [1.0, 0.6, 0.1].into_iter().fold(outlined(1.3), |last, slack| last.or_else(|_| outlined(slack)));
    let polygons = polygons.map_err(|cause| failed(&cause))?;
    let detail = DetailNavmesh::new(&polygons, &field, 0.6_f32.max(cell_size), 0.1).map_err(|cause| failed(&cause))?;

    let upright = |[x, y, z]: [f32; 3]| Vec3::new(x, -z, y);
    let scale = [cell_size, cell_height, cell_size];
    let points: Vec<Vec3> = (polygons.vertices.iter())
        .map(|cell| upright([0, 1, 2].map(|axis| min[axis] + f32::from(cell[axis]) * scale[axis])))
        .collect();
    let rings: Vec<Vec<Vertex>> =
        polygons.polygons().map(|ring| ring.map(|index| (index.into(), true)).collect()).collect();
    let mut relief = Vec::new();
    for part in &detail.meshes {
        // Recast sets its detail one cell above the floor.
        let point = |index: u8| upright(detail.vertices[(part.base_vertex_index + u32::from(index)) as usize].into());
        let faces = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        relief.extend(faces.iter().map(|face| Triangle::new(face.map(|index| point(index) - Vec3::Z * cell_height))));
    }
    Ok(Baked { mesh: Triangle::of_polygons(&points, rings.iter().map(|ring| (&ring[..], None))), relief })
}
