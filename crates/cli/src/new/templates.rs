//! The scripts that a drill can start from.

use base::spelling::{advice, fold};
use base::{DVec3, Diagnostic};
use callboard::{Actor, Simulation, Value};
use formats::manifest::quoted;

pub struct Template {
    pub file: &'static str,
    pub script: &'static str,
    pub text: &'static str,
    /// Each a name, a default and what it means. The rooms are chosen when the plan is known.
    pub settings: &'static [(&'static str, &'static str, &'static str)],
}

const FLOW: (&str, &str, &str) =
    ("flow", "measured", "\"measured\" gives the door flows of experiments, \"design\" the lower ones of the codes");
const ORIGIN: (&str, &str, &str) =
    ("origin", "*", "the room where it starts; \"*\" is any, drawn afresh for each seed");
const IGNITION: (&str, &str, &str) = ("ignition", "10", "when it starts, in seconds");
const GROWTH: (&str, &str, &str) = ("growth", "300", "seconds for the fire to reach 1,055 kW: 600 is slow, 150 fast");

pub const PLAIN: Template = Template {
    file: "evacuation.play",
    script: "evacuation",
    text: include_str!("../../../callboard/library/drill.play"),
    settings: &[FLOW],
};

const WARD_FIRE: Template = Template {
    file: "drill.play",
    script: "ward fire",
    text: include_str!("../../templates/ward-fire.play"),
    settings: &[
        ORIGIN,
        IGNITION,
        GROWTH,
        ("target", "600", "seconds from the alarm in which the ward should be cleared"),
        ("extra_nurses", "0", "how many there are besides those of the cast"),
        ("station", "*", "the room that those start in"),
        FLOW,
    ],
};

const FIRE_DRILL: Template = Template {
    file: "drill.play",
    script: "fire drill",
    text: include_str!("../../templates/fire-drill.play"),
    settings: &[ORIGIN, IGNITION, GROWTH, ("target", "180", "seconds from the alarm in which all should be out"), FLOW],
};

const GAS_LEAK: Template = Template {
    file: "drill.play",
    script: "gas leak",
    text: include_str!("../../templates/gas-leak.play"),
    settings: &[ORIGIN, IGNITION, ("target", "300", "seconds from the leak in which all should be out"), FLOW],
};

const ALL: [(&str, &Template); 5] = [
    ("ward-fire", &WARD_FIRE),
    ("office-fire", &FIRE_DRILL),
    ("school-fire", &FIRE_DRILL),
    ("fire-drill", &FIRE_DRILL),
    ("gas-leak", &GAS_LEAK),
];

pub fn named(wanted: &str) -> Result<&'static Template, Diagnostic> {
    ALL.iter().find(|own| own.0 == fold(wanted).replace([' ', '_'], "-")).map(|own| own.1).ok_or_else(|| {
        Diagnostic::error(format!("there is no template called \"{wanted}\""))
            .help(advice(wanted, ALL.map(|own| own.0)))
    })
}

impl Template {
    /// With these started in its first scene.
    pub fn starting(&self, scripts: &[&str]) -> String {
        let scene = self.text.find("\n    scene ").map_or(0, |own| own + 1);
        let (before, after) = self.text.split_at(scene + self.text[scene..].find('\n').map_or(0, |own| own + 1));
        let starts: String = scripts.iter().map(|name| format!("        start {name}\n")).collect();
        format!("{before}{starts}{after}")
    }
}

/// Its line in a manifest.
pub fn setting(name: &str, value: &str, meaning: &str) -> String {
    let value = match value.parse::<f64>() {
        Ok(number) if number.is_finite() && name != "origin" && name != "station" => number.to_string(),
        _ if value == "true" || value == "false" => value.to_owned(),
        _ => quoted(value),
    };
    let name = if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') { name.to_owned() } else { quoted(name) };
    format!("{name} = {value}{}{meaning}\n", if meaning.is_empty() { "" } else { "  # " })
}

/// The room for one of the settings that name one. Trouble starts beside someone who cannot walk, or else in a kitchen or a store.
pub fn room_for(setting: &str, run: &Simulation) -> Option<String> {
    let (ground, origin) = (run.scenario().ground(), DVec3::from(run.drawing().1));
    let room =
        |actor: Actor| run.things().nth(ground.room_at((DVec3::from(actor.position()) - origin).as_vec3())?.0 as usize);
    let of_kind = |kinds: &[&str]| run.things().find(|own| kinds.contains(&own.kind()));
    let room = match setting {
        "origin" => run
            .actors()
            .filter(|actor| {
                actor.kind() == "Patient" && actor.quality("mobility") != Some(Value::Text("walking".into()))
            })
            .find_map(room)
            .or_else(|| of_kind(&["Kitchen", "Store"]))
            .or_else(|| of_kind(&["Bedroom", "Office", "Classroom", "Room"])),
        "station" => run.actors().filter(|actor| actor.kind() == "Nurse").find_map(room),
        _ => None,
    };
    room.map(|room| room.name().to_owned())
}
