//! A scenario, read and compiled.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use base::{DVec2, Vec3};
use nav::{Flow, Ground};
use program::{Lexicon, Program};

use crate::load::{self, Blueprint, Contents, Files, Part};
use crate::orders::Overlaid;
use crate::{Error, Problem};

/// A plan, a cast and behaviour, ready to be run any number of times. Cloning it is cheap.
#[derive(Clone)]
pub struct Scenario(pub(crate) Arc<Loaded>);

/// A run that is given an order goes on with a copy, so all that is large is shared.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub name: String,
    pub hash: u64,
    pub warnings: Vec<Problem>,
    pub program: Program,
    /// The program's words, and those of the plan and the cast.
    pub words: Lexicon,
    /// A hash of the plan and the cast, which a run cannot change.
    pub staging: u64,
    /// What it was loaded from.
    pub contents: Contents,
    pub overrides: Vec<(String, String)>,
    pub settings: lang::Settings,
    pub staples: mind::Staples,
    pub flow: Flow,
    pub meaning: Arc<load::meaning::Meaning>,
    /// Those of the plan and the cast. These two are made when they are first needed.
    pub names: Arc<OnceLock<Arc<lang::Names>>>,
    pub phrasebook: Arc<OnceLock<lang::Phrasebook>>,
    /// Those that have been compiled into the program, each once.
    pub orders: Vec<Arc<Overlaid>>,

    pub ground: Arc<Ground>,
    pub origin: DVec2,
    /// The elevation of each. A 3D model has none.
    pub levels: BTreeMap<i32, f32>,
    /// Areas, gates and props, in order of thing. The cast follows them.
    pub fixtures: Arc<[Blueprint]>,
    /// By shape. Most solids are no things, so they have no other name.
    #[cfg_attr(not(feature = "watching"), expect(dead_code, reason = "only a picture shows them"))]
    pub solid_names: Arc<BTreeMap<usize, String>>,
    pub cast: Arc<[Part]>,
    pub groups: Arc<mind::Groups>,
}

impl Scenario {
    /// Reads the scenario in `folder`. Each of `settings` is a name and a value, as `--set` takes them.
    pub fn load(folder: impl AsRef<Path>, settings: &[(&str, &str)]) -> Result<Self, Error> {
        load::scenario(&Files::folder(folder.as_ref()), settings)
    }

    /// The same, from files that are already in memory: each a name, such as `scenario.toml`, and its contents.
    pub fn from_files(files: &[(&str, &[u8])], settings: &[(&str, &str)]) -> Result<Self, Error> {
        load::scenario(&Files::memory(files, "scenario"), settings)
    }

    /// The same files as they were when it was loaded, with these settings over those that it was given.
    pub fn with_settings(&self, settings: &[(&str, &str)]) -> Result<Self, Error> {
        let files: Vec<(&str, &[u8])> = self.files().collect();
        let settings: Vec<_> = self.settings().chain(settings.iter().copied()).collect();
        load::scenario(&Files::memory(&files, self.name()), &settings)
    }

    /// All that it was loaded from. With its [`settings`](Self::settings), they give it [again](Self::from_files).
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.contents.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]))
    }

    /// Those that it was given, in place of their defaults.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.overrides.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// For the command line: a line of a `.play` file, with each `$name` replaced by that setting's value.
    #[doc(hidden)]
    pub fn with_values(&self, line: &str) -> String {
        let filled = |part: &str| {
            let (name, rest) =
                part.split_at(part.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(part.len()));
            let value = self.0.settings.get(&name.to_lowercase());
            value.map_or(format!("${part}"), |value| load::settings::as_text(value) + rest)
        };
        let mut parts = line.split('$');
        parts.next().unwrap_or_default().to_owned() + &parts.map(filled).collect::<String>()
    }

    /// As `scenario.toml` gives it, or else the folder's.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Of its files, its settings and the library.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    /// What was doubtful, but did not stop it from loading.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// For the command line.
    #[doc(hidden)]
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// For the tests: where the zero of the [`ground`](Self::ground) is on the plan.
    #[doc(hidden)]
    pub fn origin(&self) -> [f64; 3] {
        self.0.outward(Vec3::ZERO)
    }

    /// For the benchmarks.
    #[doc(hidden)]
    pub fn ground(&self) -> &Ground {
        &self.0.ground
    }
}

impl std::fmt::Debug for Scenario {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Scenario").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Loaded {
    pub fn setting(&self) -> world::Setting<'_> {
        world::Setting { program: &self.program, ground: &self.ground }
    }

    /// In the coordinates of the user's plan.
    pub fn outward(&self, at: Vec3) -> [f64; 3] {
        (at.as_dvec3() + self.origin.extend(0.0)).to_array()
    }

    /// The one that is nearest to this height.
    pub fn level_at(&self, z: f32) -> i32 {
        self.levels.iter().min_by(|a, b| (a.1 - z).abs().total_cmp(&(b.1 - z).abs())).map_or(0, |(&level, _)| level)
    }
}
