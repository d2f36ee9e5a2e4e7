//! The maps and queries of the pathfinding benchmarks: `.mesh` (versions 2 and 3), Moving AI's `.map`, and `.scen`.

use std::ops::Range;
use std::str::FromStr;

use base::{DVec2, DVec3, Diagnostic, Polygon, Segment, Vec2};

/// Single precision holds a path's length to a part in a million over this span.
const LONGEST_SPAN: f64 = 100_000.0;
const MOST_SIDES: usize = 4_000;

pub struct Map {
    pub floor: Floor,
    /// What was taken from every coordinate.
    pub origin: DVec2,
}

pub enum Floor {
    /// Convex and anticlockwise. Each vertex is an index, and whether the edge from it to the next can be crossed.
    Polygons { points: Vec<Vec2>, polygons: Vec<Vec<(u32, bool)>> },
    /// With the floor to the left of each.
    Outline(Vec<Segment>),
}

/// The words of a file, for reading one at a time.
struct Words<'a> {
    file: &'a str,
    text: &'a str,
    last: Range<usize>,
}

impl<'a> Words<'a> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.file, self.text, self.last.clone())
    }

    fn word(&mut self, wanted: &str) -> Result<&'a str, Diagnostic> {
        let rest = self.text[self.last.end..].trim_start();
        let word = rest.split_whitespace().next();
        let word = word.ok_or_else(|| {
            self.error(format!("the file ends where {wanted} should follow")).help("it may have been cut short")
        })?;
        self.last = self.text.len() - rest.len()..self.text.len() - rest.len() + word.len();
        Ok(word)
    }

    fn next<T: FromStr>(&mut self, wanted: &str, is_valid: impl Fn(&T) -> bool) -> Result<T, Diagnostic> {
        let word = self.word(wanted)?;
        word.parse().ok().filter(is_valid).ok_or_else(|| self.error(format!("\"{word}\" is not {wanted}")))
    }

    fn point(&mut self) -> Result<DVec2, Diagnostic> {
        let mut coordinate = || self.next("a coordinate", |number: &f64| number.is_finite());
        Ok(DVec2::new(coordinate()?, coordinate()?))
    }
}

pub fn read_map(file: &str, text: &str) -> Result<Map, Diagnostic> {
    let mut words = Words { file, text, last: 0..0 };
    let map = match words.word("\"mesh\" or \"type\"")? {
        "mesh" => read_mesh(&mut words)?,
        "type" => read_grid(&mut words)?,
        _ => {
            return Err(words
                .error("this is not a map")
                .help("a .mesh starts with \"mesh\", and a .map with \"type\""));
        }
    };
    if words.word("more").is_ok() {
        let error = words.error("the map goes on past its end");
        return Err(error.help("it has more rows or polygons than its first lines say"));
    }
    let is_empty = match &map.floor {
        Floor::Polygons { polygons, .. } => polygons.is_empty(),
        Floor::Outline(edges) => edges.is_empty(),
    };
    if is_empty { Err(Diagnostic::error("nothing on this map can be walked on").in_file(file)) } else { Ok(map) }
}

fn read_mesh(words: &mut Words) -> Result<Map, Diagnostic> {
    let version = words.next("a version that can be read, 2 or 3", |version: &u32| (2..=3).contains(version))?;
    let point_count = words.next("a number of vertices", |_: &u32| true)?;
    let polygon_count = words.next("a number of polygons", |_: &u32| true)?;
    let mut points = Vec::new();
    for _ in 0..point_count {
        points.push(words.point()?);
        for _ in 0..if version == 2 { words.next("a number of neighbours", |_: &u32| true)? } else { 0 } {
            words.next("the index of a polygon", |_: &i64| true)?;
        }
    }
    let (min, max) =
        points.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &point| (min.min(point), max.max(point)));
    if (max - min).max_element() > LONGEST_SPAN {
        return Err(Diagnostic::error(format!("the mesh spans more than {LONGEST_SPAN}"))
            .in_file(words.file)
            .help("scale it down"));
    }
    let origin = ((min + max) / 2.0).round();
    let points: Vec<Vec2> = points.into_iter().map(|point| (point - origin).as_vec2()).collect();

    // Version 3 counts from 1, and so uses 0 and below for an edge that cannot be crossed.
    let first = version - 2;
    let mut polygons = Vec::new();
    for _ in 0..polygon_count {
        let is_walkable = version == 2 || words.next("0 or 1", |flag: &u8| *flag <= 1)? == 1;
        let sides = words.next("a number of sides, from 3", |sides: &usize| (3..=MOST_SIDES).contains(sides))?;
        let start = words.last.start;
        let mut polygon = Vec::new();
        for _ in 0..sides {
            let is_vertex = |index: &u32| index.checked_sub(first).is_some_and(|index| index < point_count);
            polygon.push((words.next("the index of a vertex", is_vertex)? - first, false));
        }
        for side in 0..sides {
            polygon[(side + sides - 1) % sides].1 =
                words.next("the index of a polygon", |_: &i64| true)? >= i64::from(first);
        }
        if is_walkable {
            let ring: Vec<Vec2> = polygon.iter().map(|&(index, _)| points[index as usize]).collect();
            let error = |cause: &str| {
                Diagnostic::error(format!("this polygon {cause}")).at(words.file, words.text, start..words.last.end)
            };
            check(&ring)
                .map_err(|cause| error(cause).help("each must be convex, with its vertices in anticlockwise order"))?;
            polygons.push(polygon);
        }
    }
    Ok(Map { floor: Floor::Polygons { points, polygons }, origin })
}

fn check(ring: &[Vec2]) -> Result<(), &'static str> {
    const ROUNDING: f32 = 1e-3;
    let mut turns = Polygon::ring_edges(ring).zip(ring.iter().cycle().skip(2));
    if Polygon::ring_edges(ring).any(|edge| edge.from == edge.to) {
        Err("has two vertices on one spot")
    } else if turns.any(|(edge, &next)| edge.side(next) < -ROUNDING * edge.length()) {
        Err(if Polygon::signed_area_m2(ring) < 0.0 { "runs clockwise" } else { "is not convex" })
    } else {
        Ok(())
    }
}

/// Coordinates are the corners of cells: `x` counts columns and `y` rows, as in the file.
fn read_grid(words: &mut Words) -> Result<Map, Diagnostic> {
    words.word("the type of map")?;
    let (mut rows, mut columns) = (0, 0);
    loop {
        let is_size = |size: &i32| (1..=LONGEST_SPAN as i32).contains(size);
        match words.word("\"height\", \"width\" or \"map\"")? {
            "height" => rows = words.next("a number of rows", is_size)?,
            "width" => columns = words.next("a number of columns", is_size)?,
            "map" if rows > 0 && columns > 0 => break,
            _ => return Err(words.error("a map needs \"height\", \"width\" and then \"map\"")),
        }
    }
    let mut cells: Vec<&[u8]> = Vec::new();
    for _ in 0..rows {
        let row = words.word("another row")?;
        if let Some(odd) = row.chars().find(|cell| !".GS@OTW".contains(*cell)) {
            return Err(words
                .error(format!("\"{odd}\" is not a kind of cell"))
                .help("use . G or S for ground, and @ O T or W for the rest"));
        } else if row.len() != columns as usize {
            return Err(words.error(format!("this row has {} cells, and the width is {columns}", row.len())));
        }
        cells.push(row.as_bytes());
    }
    let is_free = |x: i32, y: i32| {
        cells.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|cell| b".GS".contains(cell))
    };

    let mut edges = Vec::new();
    // Along each line of the grid, 1 where only the cell to its left is free, and -1 where only that to its right.
    let mut trace = |length: i32, point: &dyn Fn(i32) -> Vec2, side: &dyn Fn(i32) -> i32| {
        let sides: Vec<i32> = (0..length).map(side).collect();
        let mut start = 0;
        for run in sides.chunk_by(|a, b| a == b) {
            let (from, to) = (point(start), point(start + run.len() as i32));
            edges.extend(
                (run[0] != 0).then(|| if run[0] > 0 { Segment::new(from, to) } else { Segment::new(to, from) }),
            );
            start += run.len() as i32;
        }
    };
    for y in 0..=rows {
        trace(columns, &|x| Vec2::new(x as f32, y as f32), &|x| {
            i32::from(is_free(x, y)) - i32::from(is_free(x, y - 1))
        });
    }
    for x in 0..=columns {
        trace(rows, &|y| Vec2::new(x as f32, y as f32), &|y| i32::from(is_free(x - 1, y)) - i32::from(is_free(x, y)));
    }
    Ok(Map { floor: Floor::Outline(edges), origin: DVec2::ZERO })
}

/// The start and the end of each query. A line ends in their coordinates and a length, which is not read.
pub fn read_queries(file: &str, text: &str) -> Result<Vec<[DVec2; 2]>, Diagnostic> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.to_lowercase().starts_with("version"));
    let query = |(number, line): (usize, &str)| {
        // From the end, since a map's name may have spaces in it.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let numbers = fields
            .iter()
            .rev()
            .skip(1)
            .take(4)
            .map(|field| field.parse().ok().filter(|number: &f64| number.is_finite()));
        match numbers.collect::<Option<Vec<f64>>>().as_deref() {
            Some(&[to_y, to_x, from_y, from_x]) if fields.len() >= 9 => {
                Ok([DVec2::new(from_x, from_y), DVec2::new(to_x, to_y)])
            }
            _ => Err(Diagnostic::error("this is not a query")
                .on_line(file, number)
                .help("write: bucket, map, width, height, start x, start y, end x, end y, length")),
        }
    };
    lines.map(query).collect()
}

/// The same for a 3D level: a line has `x y z` twice. Recast's test cases put `pf` before that, and flags after.
pub fn read_solid_queries(file: &str, text: &str) -> Result<Vec<[DVec3; 2]>, Diagnostic> {
    let is_query = |(_, line): &(usize, &str)| {
        line.split_whitespace().next().is_some_and(|first| !["s", "f"].contains(&first) && !first.starts_with('#'))
    };
    let query = |(number, line): (usize, &str)| {
        let fields = line.split_whitespace().skip_while(|&field| field == "pf").take(6);
        match fields
            .map(|field| field.parse().ok().filter(|own: &f64| own.is_finite()))
            .collect::<Option<Vec<f64>>>()
            .as_deref()
        {
            Some(numbers @ [_, _, _, _, _, _]) => Ok([DVec3::from_slice(numbers), DVec3::from_slice(&numbers[3..])]),
            _ => Err(Diagnostic::error("this is not a query")
                .on_line(file, number)
                .help("write the start's x, y and z, then the end's")),
        }
    };
    (1..).zip(text.lines()).filter(is_query).map(query).collect()
}
