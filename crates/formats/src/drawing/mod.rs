//! Turns an architect's drawing (DXF, SVG, WKT or GeoJSON), or a grid, into a plan, and says what it has had to guess.

mod dxf;
mod exits;
mod geojson;
mod grid;
mod labels;
mod layers;
mod map;
mod rooms;
mod sketch;
mod svg;
mod symbols;
mod units;
mod wkt;

use base::{Boxes, DVec2, Diagnostic, Polygon, Segment, Vec2};

pub use self::layers::Role;
use self::map::Map;
use self::sketch::{Sheet, Sketch};
pub use self::units::metres_per_unit;

/// What the user says, in place of a guess.
#[derive(Clone, Default)]
pub struct Hints {
    /// A layer's name may have `*` in it.
    pub layers: Vec<(String, Role)>,
    pub metres_per_unit: Option<f64>,
    /// In the drawing's own coordinates: a point near an outer wall, or the two ends of a line along it.
    pub exits: Vec<(DVec2, Option<DVec2>)>,
}

pub struct Imported {
    pub geojson: String,
    /// Each is a sentence.
    pub guesses: Vec<String>,
    pub has_exit: bool,
}

#[derive(Default)]
struct Building {
    rooms: Vec<Room>,
    /// Round the rooms.
    boxes: Boxes,
    gates: Vec<Gate>,
    refuges: Vec<Vec<Vec2>>,
    props: Vec<(&'static str, Vec2)>,
}

struct Room {
    /// Its outline, anticlockwise, and then its holes.
    rings: Vec<Vec<Vec2>>,
    polygon: Polygon,
    class: &'static str,
    name: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Opening,
    Door,
    FireDoor,
    Exit,
}

#[derive(Clone, Copy)]
struct Gate {
    line: Segment,
    passage: Passage,
    /// Those on its two sides.
    rooms: [Option<usize>; 2],
}

impl Room {
    fn new(rings: Vec<Vec<Vec2>>) -> Self {
        Self { polygon: Polygon::new([rings.clone()]), rings, class: "Room", name: None }
    }
}

impl Building {
    fn room_at(&self, point: Vec2) -> Option<usize> {
        self.boxes.near(point, 0.0).into_iter().find(|&room| self.rooms[room].polygon.contains(point))
    }
}

enum Format {
    Dxf,
    Dwg,
    GeoJson,
    Grid,
    Svg,
    Wkt,
}

/// By what is in it, since files get renamed; or else by its name.
fn format(file: &str, bytes: &[u8]) -> Option<Format> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(400)]).to_uppercase();
    let start = start.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let ending = file.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default();
    match ending.as_str() {
        _ if start.starts_with('{') => Some(Format::GeoJson),
        _ if start.starts_with("AC10") => Some(Format::Dwg),
        _ if start.contains("<SVG") => Some(Format::Svg),
        _ if ["POLYGON", "MULTIPOLYGON", "GEOMETRYCOLLECTION"].iter().any(|own| start.starts_with(own)) => {
            Some(Format::Wkt)
        }
        _ if start.split_whitespace().take(2).eq(["0", "SECTION"]) => Some(Format::Dxf),
        _ if start.split_whitespace().take(2).eq(["TYPE", "OCTILE"]) => Some(Format::Grid),
        "map" => Some(Format::Grid),
        "dxf" => Some(Format::Dxf),
        "dwg" => Some(Format::Dwg),
        "svg" => Some(Format::Svg),
        "wkt" => Some(Format::Wkt),
        _ => None,
    }
}

/// A plan is none, and nor is what may be one that is damaged.
pub fn is_drawing(file: &str, bytes: &[u8]) -> bool {
    let map = || Map::read(file, &crate::text::decode(file, bytes)?);
    format(file, bytes).is_some_and(|own| !matches!(own, Format::GeoJson) || map().is_ok_and(|map| !map.is_ready()))
}

pub fn import(file: &str, bytes: &[u8], hints: &Hints) -> Result<Imported, Diagnostic> {
    let text = || crate::text::decode(file, bytes);
    let mut hints = hints.clone();
    let sketch: Sketch = match format(file, bytes) {
        Some(Format::Dxf) => dxf::read(file, bytes)?,
        Some(Format::Grid) => grid::read(file, &text()?)?,
        Some(Format::Svg) => svg::read(file, &text()?)?,
        Some(Format::Wkt) => wkt::read(file, &text()?)?,
        Some(Format::GeoJson) => {
            let map = Map::read(file, &text()?)?;
            if map.is_plan() && (!hints.layers.is_empty() || !hints.exits.is_empty() || hints.metres_per_unit.is_some())
            {
                let error = Diagnostic::error("this is already a plan, whose features have classes").in_file(file);
                return Err(error.help("leave out --layer, --units and --exit, and edit the file instead"));
            } else if map.is_plan() {
                return Ok(map.as_plan());
            }
            let place = |at: DVec2| map.frame.map_or(at, |(corner, metres)| (at - corner) * metres);
            hints.exits.iter_mut().for_each(|own| *own = (place(own.0), own.1.map(place)));
            map.sketch().map_err(|problem| problem.in_file(file))?
        }
        Some(Format::Dwg) => {
            return Err(Diagnostic::error("a DWG cannot be read").in_file(file).help(
                "open it in a CAD program and save it as DXF (in AutoCAD: Save As, then the type DXF), or ask for a DXF from whoever drew it",
            ));
        }
        None => {
            return Err(Diagnostic::error("this is not a drawing")
                .in_file(file)
                .help("give a DXF, an SVG, a WKT, a GeoJSON file or a .map grid"));
        }
    };
    interpret(sketch, &hints).map_err(|problem| problem.in_file(file))
}

fn interpret(mut sketch: Sketch, hints: &Hints) -> Result<Imported, Diagnostic> {
    let mut guesses = std::mem::take(&mut sketch.remarks);
    let roles = layers::assign(&sketch, &hints.layers, &mut guesses)?;
    let scale = units::scale(&sketch, &roles, hints.metres_per_unit, &mut guesses)?;
    let sheet = Sheet::new(sketch, &roles, scale);
    let mut building = rooms::find(&sheet, hints, &mut guesses)?;
    exits::add(&mut building, &sheet, hints, &mut guesses)?;
    building.refuges = sheet.rings(Role::Refuge).cloned().collect();
    building.props = symbols::props(&sheet, &building);
    labels::name_rooms(&mut building, &sheet, &mut guesses);
    let has_exit = building.gates.iter().any(|gate| gate.passage == Passage::Exit);
    Ok(Imported { geojson: geojson::write(&building, sheet.origin), guesses, has_exit })
}

/// "1 door", "3 doors"
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
