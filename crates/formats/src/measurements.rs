//! Flows and densities over time, as CSV.

use std::borrow::Cow;
use std::io::{Result, Write};

/// Of one line, in the interval under way.
#[derive(Default)]
pub struct Crossings {
    pub name: String,
    pub width_m: f32,
    pub forward: u32,
    pub backward: u32,
    /// Since the run began.
    pub total: u32,
}

/// Of one area, in the interval under way.
#[derive(Default)]
pub struct Occupancy {
    pub name: String,
    pub size_m2: f32,
    pub person_s: f64,
    pub walked_m: f64,
}

pub trait Measurement {
    const HEADER: &[&str];

    fn name(&self) -> &str;

    /// The cells after the time and the name. It then starts the next interval.
    fn take(&mut self, interval_s: f64) -> Vec<String>;
}

impl Crossings {
    pub fn count(&mut self, is_forward: bool) {
        *if is_forward { &mut self.forward } else { &mut self.backward } += 1;
        self.total += 1;
    }
}

impl Measurement for Crossings {
    const HEADER: &[&str] = &["width_m", "forward", "backward", "total", "flow_per_s", "flow_per_m_s"];

    fn name(&self) -> &str {
        &self.name
    }

    fn take(&mut self, interval_s: f64) -> Vec<String> {
        let (forward, backward) = (std::mem::take(&mut self.forward), std::mem::take(&mut self.backward));
        let (per_s, width_m) = (f64::from(forward + backward) / interval_s, f64::from(self.width_m));
        vec![
            decimal(width_m),
            forward.to_string(),
            backward.to_string(),
            self.total.to_string(),
            decimal(per_s),
            decimal(per_s / width_m),
        ]
    }
}

impl Measurement for Occupancy {
    const HEADER: &[&str] = &["area_m2", "people", "density_per_m2", "speed_m_s"];

    fn name(&self) -> &str {
        &self.name
    }

    fn take(&mut self, interval_s: f64) -> Vec<String> {
        let (person_s, walked_m) = (std::mem::take(&mut self.person_s), std::mem::take(&mut self.walked_m));
        let (people, size_m2) = (person_s / interval_s, f64::from(self.size_m2));
        [size_m2, people, people / size_m2, walked_m / person_s].map(decimal).into()
    }
}

fn decimal(number: f64) -> String {
    if number.is_finite() { format!("{number:.3}") } else { String::new() }
}

/// A spreadsheet would run a cell that starts like a formula.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

pub struct Sheet<W: Write> {
    out: csv::Writer<W>,
    /// The last cell of every row, since a comment would stop the file from opening as a table.
    provenance: String,
}

impl<W: Write> Sheet<W> {
    pub fn new<M: Measurement>(out: W, provenance: String) -> Result<Self> {
        let mut out = csv::Writer::from_writer(out);
        out.write_record(["time_s", "name"].iter().chain(M::HEADER).chain(&["run"]))?;
        Ok(Self { out, provenance })
    }

    /// A row for each, of the interval that has lasted `interval_s` until `time_s`.
    pub fn write(&mut self, all: &mut [impl Measurement], time_s: f64, interval_s: f64) -> Result<()> {
        for own in all {
            let first = [format!("{time_s:.2}"), as_text(own.name()).into_owned()];
            self.out.write_record(first.iter().chain(&own.take(interval_s)).chain([&self.provenance]))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.out.flush()
    }
}
