//! A level that a host brings with it.

use std::path::Path;

use formats::level::{Draft, Mark};

use crate::load::{self, Files};
use crate::{Axes, Error, Scenario};

/// A host's own level, in its own axes. It takes the place of a scenario's plan and, if it has any actors, of its cast.
/// Whatever is wrong with it is reported when it is [loaded](Scenario::load_on).
///
/// ```
/// use callboard::{Axes, Level, Options, Outcome, Scenario, Simulation};
///
/// let mut level = Level::new(Axes::BEVY);
/// let [a, b, c, d] = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [20.0, 0.0, 4.0], [20.0, 0.0, 0.0]];
/// level.add_triangles([[a, b, c], [a, c, d]]);
/// level.add_feature("Exit", "the gate", &[[15.0, 0.0, 0.0], [15.0, 0.0, 4.0]], &[]);
/// level.add_actor("Person", "Kim", [2.0, 0.0, 2.0], &[("delay", "0")]);
///
/// let files = [("scenario.toml", &b""[..]), ("drill.play", b"use drill")];
/// let mut run = Simulation::new(&Scenario::from_files_on(&level, &files, &[])?, Options::default())?;
/// while run.outcome().is_none() {
///     run.step();
/// }
/// assert_eq!(run.outcome(), Some(Outcome::Success));
/// # Ok::<(), callboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    axes: Axes,
    draft: Draft,
}

impl Level {
    /// One that is given as its floors, walls and all else that is solid. It is baked by Recast's method.
    pub fn new(axes: Axes) -> Self {
        Self { axes, draft: Draft::default() }
    }

    /// One that is given as the engine's own navigation mesh: where the middle of someone on foot can be.
    pub fn of_navigation_mesh(axes: Axes) -> Self {
        Self { axes, draft: Draft { is_navigation_mesh: true, ..Draft::default() } }
    }

    /// What someone on foot can get over: a step of 0.15 to 1 m, and a slope of up to 60°. They are 0.4 m and 45° at first.
    pub fn set_walker(&mut self, step_m: f32, slope_deg: f32) {
        self.draft.walker = Some([step_m, slope_deg]);
    }

    /// Adds these to it.
    pub fn add_triangles(&mut self, triangles: impl IntoIterator<Item = [[f64; 3]; 3]>) {
        self.draft.triangles.extend(triangles.into_iter().map(|own| self.axes.triangle(own)));
    }

    /// Adds what a plan would draw, by `points` on the floor. One is a prop; two are the ends of a `Door`, an `Exit` or a
    /// `Link`; and more are the outline of a `Room`, a `Zone` or a `Refuge`. An exit needs some floor beyond it.
    /// `name` may be empty.
    pub fn add_feature(&mut self, kind: &str, name: &str, points: &[[f64; 3]], qualities: &[(&str, &str)]) {
        self.draft.features.push(self.mark(kind, name, points, qualities));
    }

    /// Adds what a row of the cast would, with any other `columns`, such as its `role` or a quality.
    pub fn add_actor(&mut self, kind: &str, name: &str, at: [f64; 3], columns: &[(&str, &str)]) {
        self.draft.actors.push(self.mark(kind, name, &[at], columns));
    }

    fn mark(&self, kind: &str, name: &str, points: &[[f64; 3]], properties: &[(&str, &str)]) -> Mark {
        Mark {
            kind: kind.to_owned(),
            name: name.to_owned(),
            points: points.iter().map(|&own| self.axes.to_plan(own)).collect(),
            properties: properties.iter().map(|&(key, text)| (key.to_owned(), text.to_owned())).collect(),
        }
    }
}

impl Scenario {
    /// As [`load`](Self::load), but on a host's own level.
    pub fn load_on(level: &Level, folder: impl AsRef<Path>, settings: &[(&str, &str)]) -> Result<Self, Error> {
        load::scenario(&Files::folder(folder.as_ref()).under(&level.draft.files()?), settings)
    }

    /// As [`from_files`](Self::from_files), but on a host's own level.
    pub fn from_files_on(level: &Level, files: &[(&str, &[u8])], settings: &[(&str, &str)]) -> Result<Self, Error> {
        load::scenario(&Files::memory(files, "scenario").under(&level.draft.files()?), settings)
    }
}
