//! Trajectories in the text format that PedPy reads.

use std::io::{Result, Write};

pub struct Trajectories<W> {
    out: W,
}

impl<W: Write> Trajectories<W> {
    /// `note` must be one line, and not users' text: readers search the comments for a frame rate and a unit.
    pub fn new(mut out: W, frames_per_s: u32, note: &str) -> Result<Self> {
        writeln!(out, "# framerate: {frames_per_s}\n# {note}\n# id frame x/m y/m z/m")?;
        Ok(Self { out })
    }

    /// Ids count from 1.
    pub fn write(&mut self, id: usize, frame: u64, [x, y, z]: [f64; 3]) -> Result<()> {
        writeln!(self.out, "{id} {frame} {x:.3} {y:.3} {z:.3}")
    }

    pub fn finish(mut self) -> Result<()> {
        self.out.flush()
    }
}
