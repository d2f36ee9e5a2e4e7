//! What the console's start page can begin from.

use std::path::Path;

use base::Diagnostic;
use formats::manifest::{self, quoted};
use protocol::editing::{Beginning, Offer};
use report::Failure;

use super::{Files, example, templates};

const EXAMPLES: [(&str, &str, &str); 7] = [
    ("hospital-fire", "A fire on a ward", "Nurses clear a ward, under a script with choices and objectives."),
    ("clinic", "A clinic", "Patients queue for receptionists, nurses and doctors, with nobody in charge."),
    ("search-and-rescue", "Search and rescue", "A commander directs a search of a dark building by radio."),
    (
        "car-accident",
        "A car accident",
        "A firefighter plans a rescue from what he has seen, and again as he sees more.",
    ),
    ("playground", "A playground", "Children who take orders in English, and two traders who haggle."),
    ("harbour", "A harbour", "Twelve ships work out what to gather and build, and share the stock."),
    ("stadium", "A stadium", "Ten thousand strangers leave a concourse, and a fire closes half of its exits."),
];

const TEMPLATES: [(&str, &str, &str); 4] = [
    ("ward-fire", "Ward fire", "Staff raise the alarm, shut the fire in, and move those who cannot walk."),
    ("office-fire", "Office fire", "Everyone leaves, and wardens look into the rooms as they go."),
    ("school-fire", "School fire", "Classes leave, and their teachers look into the rooms as they go."),
    ("gas-leak", "Gas leak", "Someone smells gas, and the building is emptied by word of mouth."),
];

/// The examples, and the templates.
pub fn offers() -> (Vec<Offer>, Vec<Offer>) {
    let offer = |(name, title, summary): (&str, &str, &str)| Offer {
        name: name.into(),
        title: title.into(),
        summary: summary.into(),
    };
    (EXAMPLES.map(offer).into(), TEMPLATES.map(offer).into())
}

/// Its plan, its cast, and the rooms where the trouble and the extra staff start.
fn building(template: &str) -> [&'static str; 4] {
    macro_rules! files {
        ($name:literal, $origin:literal, $station:literal) => {
            [
                include_str!(concat!("../../templates/buildings/", $name, ".geojson")),
                include_str!(concat!("../../templates/buildings/", $name, ".csv")),
                $origin,
                $station,
            ]
        };
    }
    match template {
        "ward-fire" => files!("ward", "Room 1", "Station"),
        "school-fire" => files!("school", "Art store", "*"),
        _ => files!("office", "Tea room", "*"),
    }
}

fn from_template(
    title: &str,
    name: Option<&str>,
    [plan, cast, origin, station]: [&str; 4],
) -> Result<Files, Diagnostic> {
    let template = name.map_or(Ok(&templates::PLAIN), templates::named)?;
    let settings = template.settings.iter().map(|&(name, usual, meaning)| {
        let value = [("origin", origin), ("station", station)].into_iter().find(|own| own.0 == name);
        templates::setting(name, value.map_or(usual, |own| own.1), meaning)
    });
    let (title, script, settings) = (quoted(title), quoted(template.script), settings.collect::<String>());
    let written = format!(
        "name = {title}\nplan = \"plan.geojson\"\ncast = \"cast.csv\"\nscript = {script}\n\n[settings]\n{settings}"
    );
    let files = [
        (manifest::FILE, written.as_str()),
        (template.file, template.text),
        ("plan.geojson", plan),
        ("cast.csv", cast),
    ];
    Ok(files.map(|(name, text)| (name.to_owned(), text.into())).into())
}

/// Makes the scenario, unless it is one that is there.
pub fn begin(folder: &Path, beginning: &Beginning) -> Result<(), Failure> {
    const EMPTY: [&str; 4] =
        ["{\"type\": \"FeatureCollection\", \"features\": [\n]}\n", "name,kind,count,location\n", "*", "*"];
    let files = match beginning {
        Beginning::Example { example: name, .. } => example(name)?,
        Beginning::Template { name, template } => from_template(name, Some(template), building(template))?,
        Beginning::OwnPlan { name, template } => from_template(name, template.as_deref(), EMPTY)?,
        Beginning::Existing { .. } if folder.join(manifest::FILE).is_file() => return Ok(()),
        Beginning::Existing { name } => {
            return Err(Failure::because(format!("there is no scenario called \"{name}\" here")));
        }
    };
    super::refuse_if_in_use(folder).and_then(|()| super::write(folder, files))
}
