//! A plan with everyone's trails, as SVG.

use std::fmt::{Result, Write};
use std::mem::discriminant;

use base::{Bounds, Polygon, Segment, Vec2, Vec3};

/// Okabe and Ito's colours, which colour-blind people can tell apart.
const PALETTE: [&str; 6] = ["#0072b2", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#555555"];
const INK: &str = "#26303a";
const DANGER: &str = "#d5401a";
const SAFETY: &str = "#0b8a57";
const CROWD: &str = "#f2b01e";
const WIDTH: f32 = 1200.0;
const TALLEST_PLAN: f32 = 1100.0;
const MARGIN: f32 = 28.0;
const HEADING: f32 = 72.0;
const LEGEND_ROW: f32 = 24.0;

/// Positions are in the plan's own metres.
#[derive(Default)]
pub struct Picture {
    pub title: String,
    pub subtitle: String,
    /// Rising. They are drawn the highest first.
    pub panels: Vec<Panel>,
    pub trails: Vec<Trail>,
}

/// One level.
#[derive(Default)]
pub struct Panel {
    pub name: String,
    pub z: f32,
    pub floors: Vec<(Polygon, Fill)>,
    pub walls: Vec<(Segment, f32)>,
    pub gates: Vec<(Segment, GateLook)>,
    pub labels: Vec<(Vec2, String)>,
    pub props: Vec<Prop>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Room,
    /// With the extinction coefficient, per metre.
    Smoke(f32),
    /// Where a crowd has stood, from 0 to 1 for how long.
    Crowd(f32),
    Zone,
    Stairs,
    Lift,
    /// Part of a 3D level, with its height from 0 to 1.
    Relief(f32),
    Solid,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GateLook {
    Open,
    Closed,
    Locked,
    Exit,
}

pub struct Prop {
    pub at: Vec2,
    pub name: String,
    pub is_hazard: bool,
}

pub struct Trail {
    pub name: String,
    /// Trails of one group share a colour.
    pub group: String,
    pub points: Vec<Vec3>,
    pub is_safe: bool,
}

struct Page {
    svg: String,
    /// The plan's top left corner.
    corner: Vec2,
    per_m: f32,
    left: f32,
    top: f32,
}

impl Picture {
    pub fn to_svg(&self) -> String {
        let corners = self
            .panels
            .iter()
            .flat_map(|panel| &panel.floors)
            .flat_map(|(floor, _)| [floor.bounds().min, floor.bounds().max]);
        let ends = self.trails.iter().filter_map(|trail| Some(trail.points.last()?.truncate()));
        let bounds = Bounds::of(corners.chain(ends)).grown(0.5);
        let tallest = TALLEST_PLAN / self.panels.len().clamp(1, 2) as f32;
        let per_m = ((WIDTH - 2.0 * MARGIN) / bounds.size().x).min(tallest / bounds.size().y);
        let (corner, left) = (Vec2::new(bounds.min.x, bounds.max.y), (WIDTH - bounds.size().x * per_m) / 2.0);
        let mut page = Page { svg: String::new(), corner, per_m, left, top: HEADING };
        let mut groups: Vec<&str> = Vec::new();
        for trail in &self.trails {
            groups.extend(Some(trail.group.as_str()).filter(|group| !groups.contains(group)));
        }
        let drawn = self.panels.iter().enumerate().rev().try_for_each(|(index, panel)| {
            if self.panels.len() > 1 {
                page.top += LEGEND_ROW;
                let (y, name) = (page.top - 4.0, escape(&panel.name));
                writeln!(
                    page.svg,
                    "<text x=\"{MARGIN}\" y=\"{y:.0}\" font-size=\"14\" font-weight=\"bold\">{name}</text>"
                )?;
            }
            panel
                .draw_plan(&mut page)
                .and(self.draw_people(&mut page, index, &groups))
                .and(panel.draw_labels(&mut page))?;
            page.top += bounds.size().y * per_m;
            Ok(())
        });
        let legend_top = page.top + 30.0;
        // Writing to a string cannot fail.
        let height = drawn.and(self.draw_legend(&mut page, &groups, legend_top)).unwrap_or(legend_top) + MARGIN;
        let (title, subtitle) = (escape(&self.title), escape(&self.subtitle));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height:.0}\" width=\"{WIDTH}\" height=\"{height:.0}\" \
             font-family=\"Helvetica, Arial, sans-serif\" fill=\"{INK}\">\n<title>{title}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
             <text x=\"{MARGIN}\" y=\"36\" font-size=\"20\" font-weight=\"bold\">{title}</text>\n\
             <text x=\"{MARGIN}\" y=\"57\" font-size=\"13\" fill=\"#5b6670\">{subtitle}</text>\n{}</svg>\n",
            page.svg
        )
    }

    /// The index of the panel that shows this height.
    pub fn panel_at(&self, z: f32) -> usize {
        self.panels.windows(2).take_while(|pair| pair[0].z.midpoint(pair[1].z) <= z).count()
    }

    fn draw_people(&self, page: &mut Page, panel: usize, groups: &[&str]) -> Result {
        let colour = |trail: &Trail| colour(groups.iter().position(|&group| group == trail.group).unwrap_or_default());
        let opacity = (3.5 / (self.trails.len() as f32).sqrt()).clamp(0.08, 0.65);
        writeln!(
            page.svg,
            "<g fill=\"none\" stroke-width=\"1.3\" stroke-linejoin=\"round\" stroke-opacity=\"{opacity:.2}\">"
        )?;
        for trail in &self.trails {
            let runs = trail.points.chunk_by(|a, b| self.panel_at(a.z) == self.panel_at(b.z));
            for run in runs.filter(|run| self.panel_at(run[0].z) == panel) {
                let points: Vec<Vec2> = run.iter().map(|at| at.truncate()).collect();
                writeln!(page.svg, "<path d=\"{}\" stroke=\"{}\"/>", page.path(&points), colour(trail))?;
            }
        }
        writeln!(page.svg, "</g>")?;
        let radius = (0.2 * page.per_m).clamp(1.0, 5.0);
        for trail in &self.trails {
            let (Some(&first), Some(&last)) = (trail.points.first(), trail.points.last()) else { continue };
            let (colour, name) = (colour(trail), escape(&trail.name));
            let ring = if trail.is_safe {
                "stroke=\"#fff\" stroke-width=\"0.5\"".to_owned()
            } else {
                format!("stroke=\"{DANGER}\" stroke-width=\"2.5\"")
            };
            for (at, radius, style) in [
                (first, 0.7 * radius, format!("fill=\"#fff\" stroke=\"{colour}\"")),
                (last, radius, format!("fill=\"{colour}\" {ring}")),
            ]
            .into_iter()
            .filter(|(at, ..)| self.panel_at(at.z) == panel)
            {
                let Vec2 { x, y } = page.place(at.truncate());
                writeln!(
                    page.svg,
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {style}><title>{name}</title></circle>"
                )?;
            }
        }
        Ok(())
    }

    /// Returns how far down the page it reaches.
    fn draw_legend(&self, page: &mut Page, groups: &[&str], top: f32) -> std::result::Result<f32, std::fmt::Error> {
        let line = |style: &str| format!("<path d=\"M0 0h18\" {style}/>");
        let dot = |style: &str| format!("<circle cx=\"12\" r=\"4\" {style}/>");
        let mut entries: Vec<(String, &str)> = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            entries.push((line(&format!("stroke=\"{}\" stroke-width=\"3\"", colour(index))), group));
        }
        if !self.trails.is_empty() {
            entries.push((dot(&format!("fill=\"#fff\" stroke=\"{INK}\"")), "start"));
            entries.push((dot(""), "end"));
        }
        if self.trails.iter().any(|trail| !trail.is_safe) {
            entries.push((dot(&format!("stroke=\"{DANGER}\" stroke-width=\"2.5\"")), "not safe"));
        }
        for (look, name) in [
            (GateLook::Exit, "exit"),
            (GateLook::Open, "open"),
            (GateLook::Closed, "closed"),
            (GateLook::Locked, "locked"),
        ] {
            entries.extend(
                self.panels
                    .iter()
                    .flat_map(|panel| &panel.gates)
                    .any(|gate| gate.1 == look)
                    .then(|| (line(&look.style()), name)),
            );
        }
        for (is_hazard, name) in [(true, "hazard"), (false, "equipment")] {
            let mark = || (prop_mark(Vec2::new(12.0, 0.0), is_hazard), name);
            entries.extend(
                self.panels.iter().flat_map(|panel| &panel.props).any(|prop| prop.is_hazard == is_hazard).then(mark),
            );
        }
        for (fill, colour, name) in [
            (Fill::Stairs, "#e9dcc3", "stairs"),
            (Fill::Lift, "#cfdff0", "lift"),
            (Fill::Smoke(0.0), "#aaa", "smoke"),
            (Fill::Crowd(0.0), CROWD, "congestion"),
        ] {
            if self.panels.iter().flat_map(|panel| &panel.floors).any(|own| discriminant(&own.1) == discriminant(&fill))
            {
                entries.push((line(&format!("stroke=\"{colour}\" stroke-width=\"12\"")), name));
            }
        }
        let scale_m = [1, 2, 5, 10, 20, 50, 100, 200, 500]
            .into_iter()
            .find(|&metres| metres as f32 * page.per_m > 50.0)
            .unwrap_or(1000);
        let (right, length) = (WIDTH - MARGIN, scale_m as f32 * page.per_m);
        writeln!(page.svg, "<path d=\"M{right} 50v6h-{length:.1}v-6\" fill=\"none\" stroke=\"{INK}\"/>")?;
        writeln!(
            page.svg,
            "<text x=\"{:.1}\" y=\"50\" font-size=\"12\" text-anchor=\"middle\">{scale_m} m</text>",
            right - length / 2.0
        )?;

        let mut at = Vec2::new(MARGIN, top);
        for (mark, name) in entries {
            let width = 42.0 + 7.0 * name.chars().count() as f32;
            if at.x + width > WIDTH {
                at = Vec2::new(MARGIN, at.y + LEGEND_ROW);
            }
            let label = format!("<text x=\"24\" y=\"4\" font-size=\"12\">{}</text>", escape(name));
            writeln!(page.svg, "<g transform=\"translate({:.0} {:.0})\">{mark}{label}</g>", at.x, at.y)?;
            at.x += width;
        }
        Ok(at.y)
    }
}

impl Panel {
    fn draw_plan(&self, page: &mut Page) -> Result {
        for (floor, fill) in &self.floors {
            let style = match *fill {
                Fill::Room => "fill=\"#f6f4ef\"".to_owned(),
                Fill::Smoke(smoke) => format!("fill=\"#3a3a3a\" fill-opacity=\"{:.2}\"", 0.45 * smoke / (smoke + 1.0)),
                Fill::Crowd(share) => format!("fill=\"{CROWD}\" fill-opacity=\"{:.2}\"", 0.2 + 0.5 * share),
                Fill::Zone => format!("fill=\"{SAFETY}\" fill-opacity=\"0.12\""),
                Fill::Stairs => "fill=\"#e9dcc3\"".to_owned(),
                Fill::Lift => "fill=\"#cfdff0\"".to_owned(),
                Fill::Relief(height) => {
                    let [red, green, blue] =
                        Vec3::new(196.0, 208.0, 222.0).lerp(Vec3::new(246.0, 232.0, 196.0), height).round().to_array();
                    format!("fill=\"rgb({red},{green},{blue})\" stroke=\"#fff\" stroke-width=\"0.3\"")
                }
                Fill::Solid => "fill=\"#7d8791\"".to_owned(),
            };
            let rings: String = floor.rings().iter().map(|ring| page.path(ring) + "Z").collect();
            writeln!(page.svg, "<path d=\"{rings}\" fill-rule=\"evenodd\" {style}/>")?;
        }
        let least = (0.12 * page.per_m).clamp(0.8, 2.5);
        for walls in self.walls.chunk_by(|a, b| a.1 == b.1) {
            let lines: String = walls.iter().map(|(wall, _)| page.path(&[wall.from, wall.to])).collect();
            writeln!(
                page.svg,
                "<path d=\"{lines}\" stroke=\"{INK}\" stroke-width=\"{:.1}\"/>",
                (walls[0].1 * page.per_m).max(least)
            )?;
        }
        for &(line, look) in &self.gates {
            writeln!(page.svg, "<path d=\"{}\" {}/>", page.path(&[line.from, line.to]), look.style())?;
        }
        Ok(())
    }

    fn draw_labels(&self, page: &mut Page) -> Result {
        for prop in &self.props {
            let (mark, name) = (prop_mark(page.place(prop.at), prop.is_hazard), escape(&prop.name));
            writeln!(page.svg, "<g>{mark}<title>{name}</title></g>")?;
        }
        let size = (0.55 * page.per_m).clamp(7.0, 13.0);
        for (at, label) in &self.labels {
            let Vec2 { x, y } = page.place(*at);
            for halo in [" stroke=\"#fff\" stroke-width=\"3\" stroke-opacity=\"0.8\" stroke-linejoin=\"round\"", ""] {
                let y = y + size / 3.0;
                writeln!(
                    page.svg,
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.0}\" text-anchor=\"middle\"{halo}>{}</text>",
                    escape(label)
                )?;
            }
        }
        Ok(())
    }
}

impl GateLook {
    fn style(self) -> String {
        match self {
            Self::Open => "stroke=\"#9a6a3a\" stroke-width=\"1\" stroke-dasharray=\"2 3\"".to_owned(),
            Self::Closed => "stroke=\"#9a6a3a\" stroke-width=\"4\"".to_owned(),
            Self::Locked => format!("stroke=\"{DANGER}\" stroke-width=\"5\" stroke-dasharray=\"5 1\""),
            Self::Exit => format!("stroke=\"{SAFETY}\" stroke-width=\"6\""),
        }
    }
}

impl Page {
    fn place(&self, at: Vec2) -> Vec2 {
        Vec2::new(self.left + (at.x - self.corner.x) * self.per_m, self.top + (self.corner.y - at.y) * self.per_m)
    }

    fn path(&self, points: &[Vec2]) -> String {
        let step = |(index, &point): (usize, &Vec2)| {
            let Vec2 { x, y } = self.place(point);
            format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { ' ' })
        };
        points.iter().enumerate().map(step).collect()
    }
}

pub(crate) fn colour(group: usize) -> &'static str {
    PALETTE[group % PALETTE.len()]
}

fn prop_mark(Vec2 { x, y }: Vec2, is_hazard: bool) -> String {
    if is_hazard {
        format!(
            "<path d=\"M{x:.1} {y:.1}m0-10c2 5 7 7 7 12a7 7 0 0 1-14 0c0-3 2-4 3-7c1 2 1 3 2 3c1-2 2-5 2-8z\" fill=\"{DANGER}\" stroke=\"#fff\"/>"
        )
    } else {
        format!("<path d=\"M{x:.1} {y:.1}m-3-3h6v6h-6z\" fill=\"{INK}\" stroke=\"#fff\"/>")
    }
}

/// XML has no way to write most control characters, so they become spaces.
pub fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
