//! `callboard import`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use base::{DVec2, Diagnostic};
use callboard::{Options, Scenario, Simulation};
use formats::drawing::{self, Hints, Imported, Role};
use formats::manifest;
use formats::picture::Picture;
use report::{Failure, name_of, printable};

use crate::run::check_outputs;

#[derive(clap::Args)]
pub struct Arguments {
    /// A floor plan as DXF, SVG, WKT, GeoJSON or a .map grid
    #[arg(value_name = "DRAWING")]
    drawing: PathBuf,
    /// The plan to write. Its picture is written beside it, as FILE.geojson.svg
    #[arg(short, long, value_name = "FILE.geojson")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

/// How a drawing is to be read.
#[derive(clap::Args)]
pub struct Reading {
    /// What a layer of the drawing shows: walls, doors, exits, names, nothing and so on; may be given several times
    #[arg(long = "layer", value_name = "NAME=ROLE", value_parser = layer)]
    layers: Vec<(String, Role)>,
    /// The drawing's units: m, cm, mm, in, ft, or the metres in one
    #[arg(long, value_name = "UNIT", value_parser = drawing::metres_per_unit)]
    units: Option<f64>,
    /// An exit in the outer wall nearest to this point, or along this line; may be given several times
    #[arg(long = "exit", value_name = "X,Y[,X,Y]", value_parser = exit, allow_hyphen_values = true)]
    exits: Vec<(DVec2, Option<DVec2>)>,
}

fn layer(text: &str) -> Result<(String, Role), String> {
    let (name, role) = text.rsplit_once('=').ok_or("write it like A-WALL=walls")?;
    Ok((name.trim().to_owned(), role.parse()?))
}

fn exit(text: &str) -> Result<(DVec2, Option<DVec2>), &'static str> {
    let parts = text.split([',', ' ', ';', ':']).filter(|own| !own.is_empty());
    let numbers: Option<Vec<f64>> = parts.map(|own| own.parse().ok().filter(|own: &f64| own.abs() < 1e12)).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => Ok((DVec2::new(x, y), None)),
        Some(&[x, y, to_x, to_y]) => Ok((DVec2::new(x, y), Some(DVec2::new(to_x, to_y)))),
        _ => Err("write a point like 12.5,0 or a line like 12,0,13.2,0"),
    }
}

impl Reading {
    pub fn is_given(&self) -> bool {
        !self.layers.is_empty() || self.units.is_some() || !self.exits.is_empty()
    }

    /// Also gives the list of what was guessed, to print.
    pub fn import(&self, file: &str, bytes: &[u8]) -> Result<(Imported, String), Failure> {
        let hints = Hints { layers: self.layers.clone(), metres_per_unit: self.units, exits: self.exits.clone() };
        let imported = drawing::import(file, bytes, &hints)?;
        if !imported.has_exit {
            let help = "give one with --exit X,Y, or name the layer of exits with --layer NAME=exits";
            crate::remark(&Diagnostic::warning("the drawing shows no exit").in_file(file).help(help));
        }
        let list: String = imported.guesses.iter().map(|guess| format!("  {}\n", printable(guess))).collect();
        Ok((imported, format!("How {} was read:\n{list}", printable(file))))
    }
}

pub fn picture(run: &Simulation, file: &str) -> String {
    let subtitle = format!("As callboard {} read it", callboard::RELEASE);
    Picture { title: file.to_owned(), subtitle, ..run.drawing().0 }.to_svg()
}

pub fn import(Arguments { drawing, output, reading }: &Arguments) -> Result<ExitCode, Failure> {
    let (file, bytes) = (name_of(drawing), formats::reading::file(drawing).map_err(Failure::file("read", drawing))?);
    let beside = output.with_added_extension("svg");
    check_outputs(drawing, &[&Some(output.clone()), &Some(beside.clone())])?;
    let (imported, guesses) = reading.import(&file, &bytes)?;
    let files: [(&str, &[u8]); 4] = [
        (manifest::FILE, b""),
        ("plan.geojson", imported.geojson.as_bytes()),
        ("cast.csv", b"name,count\nSomeone,0\n"),
        ("kinds.play", b"use hospital, fire\n"),
    ];
    formats::saving::replace(output, &imported.geojson).map_err(Failure::file("write", output))?;
    stdout().write_all(guesses.as_bytes())?;
    let scenario = Scenario::from_files(&files, &[])?;
    scenario
        .warnings()
        .iter()
        .filter(|own| own.file() == Some(files[1].0) && own.line().is_some())
        .for_each(|own| crate::remark(own));
    formats::saving::replace(&beside, picture(&Simulation::new(&scenario, Options::default())?, &file))
        .map_err(Failure::file("write", &beside))?;
    writeln!(stdout(), "Wrote {}. Look at {} to check it.", output.display(), beside.display())?;
    Ok(ExitCode::SUCCESS)
}
