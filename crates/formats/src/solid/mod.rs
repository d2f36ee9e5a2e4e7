//! A 3D level from OBJ or glTF, as triangles with `z` up.

mod gltf;
mod obj;

use std::collections::BTreeMap;
use std::str::FromStr;

use base::{Bounds, DVec2, DVec3, Diagnostic, Vec3};
use serde::Deserialize;

pub use self::gltf::companions;

/// Single precision holds a millimetre over this span.
const LONGEST_SPAN_M: f64 = 10_000.0;

/// Which axis of a file points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Up {
    X,
    #[default]
    Y,
    Z,
}

impl FromStr for Up {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().trim_start_matches('+') {
            "x" | "X" => Ok(Self::X),
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => Err("the axis that points up is x, y or z"),
        }
    }
}

impl TryFrom<String> for Up {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl Up {
    /// Turns a point of the file so that `z` is up. Nothing is mirrored.
    pub fn stand(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        match self {
            Self::X => DVec3::new(y, z, x),
            Self::Y => DVec3::new(x, -z, y),
            Self::Z => DVec3::new(x, y, z),
        }
    }
}

pub struct Solid {
    /// No two are on one spot.
    pub points: Vec<Vec3>,
    pub faces: Vec<[u32; 3]>,
    /// What was taken from every `x` and `y`.
    pub origin: DVec2,
}

impl Solid {
    /// For a level that is to be baked, which takes a bounded number of cells.
    pub fn coarseness(&self, file: &str) -> Option<Diagnostic> {
        const LARGEST_M2: f32 = 50_000.0;
        let size = Bounds::of(self.points.iter().map(|at| at.truncate())).size();
        let message =
            format!("it spans {:.0} by {:.0} m, so it is baked coarsely, and doorways may close", size.x, size.y);
        let help = "look for a stray triangle far from the rest, or export your engine's navigation polygons";
        (size.element_product() > LARGEST_M2).then(|| Diagnostic::warning(message).in_file(file).help(help))
    }
}

/// A triangle as a file has it, and the line or the mesh that it is in.
struct Face {
    corners: [DVec3; 3],
    source: usize,
}

/// Asked as they are read, since a small file can place one mesh many times.
fn is_few_enough(file: &str, faces: &[Face]) -> Result<(), Diagnostic> {
    const MOST: usize = 5_000_000;
    let error = || Diagnostic::error(format!("it has over {MOST} triangles")).in_file(file);
    if faces.len() > MOST { Err(error().help("export its colliders, or its navigation mesh")) } else { Ok(()) }
}

pub(crate) fn is_flat([a, b, c]: [DVec3; 3]) -> bool {
    (b - a).cross(c - a).length() < 1e-10
}

/// Reads a file that a glTF file names.
pub type Beside<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, Diagnostic>;

pub fn is_solid(file: &str) -> bool {
    [".obj", ".gltf", ".glb"].iter().any(|ending| file.to_lowercase().ends_with(ending))
}

/// `scale` is the metres in one of the file's units.
pub fn read(
    file: &str,
    bytes: &[u8],
    beside: Beside,
    (up, scale): (Up, f64),
    problems: &mut Vec<Diagnostic>,
) -> Result<Solid, Diagnostic> {
    let is_obj = file.to_lowercase().ends_with(".obj");
    let (mut faces, meshes) = match () {
        () if is_obj => (obj::read(file, &crate::text::decode(file, bytes)?)?, Vec::new()),
        () if is_solid(file) => gltf::read(file, bytes, beside)?,
        () => {
            return Err(Diagnostic::error("this is no kind of 3D file that can be read")
                .in_file(file)
                .help("export it as .obj, .gltf or .glb"));
        }
    };
    faces.iter_mut().for_each(|face| face.corners = face.corners.map(|corner| up.stand(corner) * scale));
    let is_flat = |face: &Face| is_flat(face.corners);
    if let Some(first) = faces.iter().find(|face| is_flat(face)) {
        let count = faces.iter().filter(|face| is_flat(face)).count();
        let others = if count > 1 { format!(", as are {} more", count - 1) } else { String::new() };
        let warning = |subject: &str| {
            Diagnostic::warning(format!("{subject} has no area, and is left out{others}"))
                .help("merge its vertices, or delete it")
        };
        problems.push(match meshes.get(first.source) {
            Some(mesh) => warning(&format!("a triangle of {mesh}")).in_file(file),
            None => warning("this triangle").on_line(file, first.source),
        });
    }
    faces.retain(|face| !is_flat(face));
    let (min, max) = faces
        .iter()
        .flat_map(|face| face.corners)
        .fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
    if faces.is_empty() {
        return Err(Diagnostic::error("it has no triangles")
            .in_file(file)
            .help("export the level's floors and walls as meshes"));
    } else if (max - min).max_element().max(max.z).max(-min.z) > LONGEST_SPAN_M {
        let error = Diagnostic::error(format!("it spans over {LONGEST_SPAN_M} m")).in_file(file);
        return Err(error.help("give its scale if it is not in metres, or look for a vertex far from the rest"));
    }
    let origin = (min / 2.0 + max / 2.0).truncate().round();
    let (mut points, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut number = |corner: DVec3| {
        let at = corner - origin.extend(0.0);
        *numbers.entry(at.to_array().map(|metres| (metres * 1e3).round() as i64)).or_insert_with(|| {
            points.push(at.as_vec3());
            points.len() as u32 - 1
        })
    };
    let faces =
        faces.iter().map(|face| face.corners.map(&mut number)).filter(|[a, b, c]| a != b && b != c && a != c).collect();
    Ok(Solid { points, faces, origin })
}
