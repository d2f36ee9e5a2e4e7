//! `callboard new`

mod drill;
mod offers;
mod templates;

use std::fs::{self, File};
use std::io::{ErrorKind, Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use base::Diagnostic;
use formats::solid::Up;
use report::Failure;

pub use self::offers::{begin, offers};
use crate::import::Reading;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("site").multiple(true)))]
pub struct Arguments {
    /// The folder to make; it must not have files in it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy a built-in example: hospital-fire, clinic, playground, search-and-rescue, car-accident, harbour or stadium
    #[arg(long, value_name = "NAME", conflicts_with_all = ["plan", "geometry", "cast", "plays", "template", "events", "conditions", "settings", "layers", "units", "exits"], required_unless_present_any = ["plan", "geometry", "cast"])]
    example: Option<String>,
    /// Your floor plan, as DXF, SVG, WKT, GeoJSON or a .map grid
    #[arg(long, value_name = "FILE", requires = "cast", group = "site")]
    plan: Option<PathBuf>,
    /// A 3D level (.obj, .gltf, .glb), over which the plan draws exits, doors and zones
    #[arg(long, value_name = "FILE", requires = "cast", group = "site")]
    geometry: Option<PathBuf>,
    /// The axis of the 3D level that points up
    #[arg(long, value_name = "AXIS", default_value = "y")]
    up: Up,
    /// Your list of people, as CSV or a workbook; FILE#SHEET names a sheet
    #[arg(long, value_name = "FILE", requires = "site")]
    cast: Option<PathBuf>,
    /// A .play file to include, such as one that declares your own kinds; may be given several times
    #[arg(long = "play", value_name = "FILE")]
    plays: Vec<PathBuf>,
    /// Start from ward-fire, office-fire, school-fire or gas-leak [default: a plain evacuation]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Your master scenario events list, as CSV or a workbook
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// A table of the air in each room over time, as CSV or a workbook
    #[arg(long, value_name = "FILE")]
    conditions: Option<PathBuf>,
    /// Give a setting its default, such as one that the cast uses as $NAME; may be given several times
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = crate::source::setting)]
    settings: Vec<(String, String)>,
    #[command(flatten)]
    reading: Reading,
}

type Files = Vec<(String, Vec<u8>)>;

pub fn new(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let folder = &arguments.folder;
    refuse_if_in_use(folder)?;
    let (files, report) = match &arguments.cast {
        Some(cast) => drill::make(arguments, cast)?,
        None => (example(arguments.example.as_deref().unwrap_or_default())?, String::new()),
    };
    write(folder, files)?;
    let shown = folder.display().to_string();
    let quote = if shown.contains(' ') { "\"" } else { "" };
    writeln!(stdout(), "{report}Made {shown}. Run it with: callboard run {quote}{shown}{quote}")?;
    Ok(ExitCode::SUCCESS)
}

/// All or none, since half a scenario would be in the way of another try.
fn write(folder: &Path, files: Files) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(Failure::file("make", folder))?;
    let mut made = Vec::new();
    let written = files.into_iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let file = File::create_new(&path).inspect(|_| made.push(path.clone()));
        file.and_then(|mut file| file.write_all(&bytes)).map_err(Failure::file("write", &path))
    });
    written.inspect_err(|_| made.iter().for_each(|own| drop(fs::remove_file(own))))
}

fn refuse_if_in_use(folder: &Path) -> Result<(), Failure> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_some()) {
        Ok(true) => Err(Diagnostic::error(format!("{} already has files in it", folder.display()))
            .help("choose a new or an empty folder")
            .into()),
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Failure::file("make a scenario in", folder)(cause)),
        _ => Ok(()),
    }
}

fn example(wanted: &str) -> Result<Files, Diagnostic> {
    Ok(examples::named(wanted)?.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect())
}
