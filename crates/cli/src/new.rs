//! `callboard new`

use std::fs::{self, File};
use std::io::{ErrorKind, Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use base::Diagnostic;
use base::spelling::advice;
use callboard::{Options, Scenario, Simulation};
use formats::manifest::{self, quoted};
use formats::solid::{self, Up};
use include_dir::{Dir, include_dir};

use crate::failure::Failure;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../examples");

const SCRIPT: (&str, &str) = ("evacuation.play", include_str!("../../callboard/library/drill.play"));

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("site").multiple(true)))]
pub struct Arguments {
    /// The folder to make; it must not have files in it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy a built-in example: hospital-fire, clinic, playground, search-and-rescue, car-accident or harbour
    #[arg(long, value_name = "NAME", conflicts_with_all = ["plan", "geometry", "cast", "plays"], required_unless_present_any = ["plan", "geometry", "cast"])]
    example: Option<String>,
    /// Your floor plan, as GeoJSON in metres
    #[arg(long, value_name = "FILE", requires = "cast", group = "site")]
    plan: Option<PathBuf>,
    /// A 3D level (.obj, .gltf, .glb), over which the plan draws exits, doors and zones
    #[arg(long, value_name = "FILE", requires = "cast", group = "site")]
    geometry: Option<PathBuf>,
    /// The axis of the 3D level that points up
    #[arg(long, value_name = "AXIS", default_value = "y")]
    up: Up,
    /// Your list of people, as CSV
    #[arg(long, value_name = "FILE", requires = "site")]
    cast: Option<PathBuf>,
    /// A .play file to include, such as one that declares your own kinds; may be given several times
    #[arg(long = "play", value_name = "FILE")]
    plays: Vec<PathBuf>,
}

type Files = Vec<(String, Vec<u8>)>;

pub fn new(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let folder = &arguments.folder;
    refuse_if_in_use(folder)?;
    let files = match &arguments.cast {
        Some(cast) => plain_evacuation(arguments, cast)?,
        None => example(arguments.example.as_deref().unwrap_or_default())?,
    };
    fs::create_dir_all(folder).map_err(Failure::file("make", folder))?;
    for (name, bytes) in files {
        let path = folder.join(name);
        File::create_new(&path).and_then(|mut file| file.write_all(&bytes)).map_err(Failure::file("write", &path))?;
    }
    let shown = folder.display().to_string();
    let quote = if shown.contains(' ') { "\"" } else { "" };
    writeln!(stdout(), "Made {shown}. Run it with: callboard run {quote}{shown}{quote}")?;
    Ok(ExitCode::SUCCESS)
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
    let example = EXAMPLES.get_dir(wanted.to_lowercase()).ok_or_else(|| {
        let names = EXAMPLES.dirs().filter_map(|example| example.path().to_str());
        Diagnostic::error(format!("there is no example called \"{wanted}\"")).help(advice(wanted, names))
    })?;
    Ok(example.files().map(|file| (name_of(file.path()), file.contents().to_vec())).collect())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The user's files are checked under their own names, and nothing is written unless they make a scenario that runs.
fn plain_evacuation(arguments: &Arguments, cast: &Path) -> Result<Files, Failure> {
    let read = |path: &Path| fs::read(path).map(|bytes| (name_of(path), bytes)).map_err(Failure::file("read", path));
    let (plan, geometry) = match (arguments.plan.as_deref(), arguments.geometry.as_deref()) {
        (Some(plan), None) if solid::is_solid(&name_of(plan)) => (None, Some(plan)),
        both => both,
    };
    let mut files: Files = plan.into_iter().chain(geometry).chain([cast]).map(read).collect::<Result<_, _>>()?;
    files.rotate_right(1);
    for path in &arguments.plays {
        let name = name_of(path);
        if !name.ends_with(".play") || name == SCRIPT.0 || files.iter().any(|(other, _)| *other == name) {
            let help = format!("give it a name of its own that ends in .play, other than {}", SCRIPT.0);
            return Err(Diagnostic::error(format!("{} cannot be included", path.display())).help(help).into());
        }
        files.push(read(path)?);
    }
    if let Some(geometry) = geometry {
        for name in solid::companions(&files[1 + usize::from(plan.is_some())].1) {
            files.push((name.clone(), read(&geometry.with_file_name(name))?.1));
        }
    }
    let title = name_of(&std::path::absolute(&arguments.folder).map_err(Failure::file("make", &arguments.folder))?);
    let manifest = |files: &Files| {
        let (name, cast, up) = (quoted(&title), quoted(&files[0].0), format!("{:?}", arguments.up).to_lowercase());
        let plan = plan.map(|_| format!("plan = {}\n", quoted(&files[1].0))).unwrap_or_default();
        let geometry = geometry
            .map(|path| format!("[geometry]\nfile = {}\nup = \"{up}\"\n\n", quoted(&name_of(path))))
            .unwrap_or_default();
        let settings = "[settings]\n# \"measured\" gives the door flows of experiments, \"design\" the lower ones of the codes.\nflow = \"measured\"\n";
        (
            manifest::FILE.to_owned(),
            format!("name = {name}\n{plan}cast = {cast}\nscript = \"evacuation\"\n\n{geometry}{settings}").into_bytes(),
        )
    };
    files.push((SCRIPT.0.to_owned(), SCRIPT.1.into()));

    let trial = manifest(&files);
    let borrowed: Vec<(&str, &[u8])> =
        [&trial].into_iter().chain(&files).map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
    let scenario = Scenario::from_files(&borrowed, &[])?;
    scenario.warnings().iter().for_each(|warning| crate::remark(warning));
    Simulation::new(&scenario, Options::default())?;

    files
        .iter_mut()
        .zip(["cast.csv"].into_iter().chain(plan.map(|_| "plan.geojson")))
        .for_each(|(file, name)| name.clone_into(&mut file.0));
    files.push(manifest(&files));
    Ok(files)
}
