//! How many, by when: step curves over time, as SVG.

use base::clock;

use crate::picture::{colour, escape};

const WIDTH: f64 = 900.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = 870.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = 270.0;
const LEGEND_ROW: f64 = 20.0;

pub struct Curve {
    pub name: String,
    /// It rises by one at each.
    pub times_s: Vec<f64>,
    pub end_s: f64,
}

/// The first of `steps`, or of ten times the last and so on, that parts `whole` into eight at most.
fn step(whole: f64, steps: &[f64]) -> f64 {
    let more = std::iter::successors(steps.last().copied(), |own| Some(own * 10.0));
    steps.iter().copied().chain(more).find(|own| whole <= 8.0 * own).unwrap_or(whole)
}

/// `most` is the count that the curves could rise to.
pub fn curves(counted: &str, most: usize, curves: &[Curve]) -> String {
    let (end_s, most) = (curves.iter().map(|curve| curve.end_s).fold(1.0, f64::max), most.max(1) as f64);
    let x = |time_s: f64| LEFT + (RIGHT - LEFT) * time_s / end_s;
    let y = |count: f64| BOTTOM - (BOTTOM - TOP) * count / most;
    let text = |x: f64, y: f64, anchor: &str, text: &str| {
        format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{}</text>\n", escape(text))
    };
    let marks = |whole: f64, steps: &[f64]| {
        let step = step(whole, steps);
        (0..=(whole / step) as u8).map(move |index| f64::from(index) * step)
    };
    let mut svg = text(LEFT, 16.0, "start", counted) + &text(RIGHT, BOTTOM + 38.0, "end", "minutes and seconds");
    for time_s in marks(end_s, &[1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0]) {
        svg += &format!("<path d=\"M{:.1} {TOP}V{BOTTOM}\" stroke=\"#e4e7ea\"/>\n", x(time_s));
        svg += &text(x(time_s), BOTTOM + 18.0, "middle", &clock(time_s));
    }
    for count in marks(most, &[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0]) {
        svg += &format!("<path d=\"M{LEFT} {:.1}H{RIGHT}\" stroke=\"#e4e7ea\"/>\n", y(count));
        svg += &text(LEFT - 8.0, y(count) + 4.0, "end", &count.to_string());
    }
    let mut height = BOTTOM + 38.0;
    for (index, curve) in curves.iter().enumerate() {
        let mut times_s = curve.times_s.clone();
        times_s.sort_by(f64::total_cmp);
        let (mut path, mut count) = (String::new(), 0);
        for together in times_s.chunk_by(|a, b| x(*a).round() == x(*b).round()) {
            count += together.len();
            path += &format!("H{:.1}V{:.1}", x(together[0]), y(count as f64));
        }
        let style = format!("fill=\"none\" stroke=\"{}\" stroke-width=\"2.5\"", colour(index));
        svg += &format!("<path d=\"M{LEFT} {BOTTOM}{path}H{:.1}\" {style}/>\n", x(curve.end_s));
        if curves.len() > 1 {
            svg += &format!("<path d=\"M{LEFT} {}h18\" {style}/>\n", height - 4.0);
            svg += &text(LEFT + 24.0, height, "start", &curve.name);
            height += LEGEND_ROW;
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {}\" role=\"img\" font-size=\"13\" fill=\"#26303a\">\n\
         <title>{}</title>\n{svg}</svg>\n",
        height + 6.0,
        escape(counted)
    )
}
