//! What each layer of a drawing shows, guessed from its name.

use std::collections::BTreeMap;
use std::str::FromStr;

use base::Diagnostic;
use base::spelling::{advice, bare, fits_pattern, squash};

use super::sketch::Sketch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Wall,
    /// Outlines of what can be walked on.
    Floor,
    Obstacle,
    Door,
    FireDoor,
    Exit,
    Refuge,
    /// Symbols for things of this kind.
    Prop(&'static str),
    /// Only its text counts.
    Names,
    Nothing,
}

/// Each role's name, and the words of a layer's name that suggest it. The first that fits counts. One that ends in `*`
/// begins a word, and one that starts with it may be anywhere. They are English, with German, French, Spanish and Italian.
pub(super) const ROLES: [(Role, &str, &str); 13] = [
    (
        Role::Nothing,
        "nothing",
        "dim dims dimension* hatch* patt grid* title* defpoints legend* axis axes demo* *jpsjourney* *jpsdistribution* *jpsparameter* *jpswaypoint*",
    ),
    (Role::Names, "names", "text* label* name* iden anno* tag tags"),
    (Role::Prop("Extinguisher"), "extinguishers", "*extinguish* *loscher* extincteur* extintor*"),
    (Role::Prop("CallPoint"), "call-points", "*callpoint* mcp mcps *pullstation* *breakglass*"),
    (Role::Prop("Detector"), "detectors", "*detector* *rauchmelder*"),
    (Role::Prop("ExitSign"), "exit-signs", "*exitsign*"),
    (Role::Exit, "exits", "exit* *fireexit* *jpsexit* egress *ausgang* sortie* salida* uscit*"),
    (Role::FireDoor, "fire-doors", "*firedoor* *doorfire* *doorsfire* *brandschutztur*"),
    (Role::Door, "doors", "*door* tur turen tuer* porte portes puerta* porta"),
    (Role::Refuge, "refuges", "refuge* *safearea*"),
    (Role::Floor, "floor", "*walkable* *walkarea*"),
    (Role::Obstacle, "obstacles", "*obstacle* column* cols pillar*"),
    (Role::Wall, "walls", "*wall* partition* window* glaz* wand* waende fenster mur murs muro* muri pared* cloison*"),
];

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let single = |word: &str| squash(word).trim_end_matches('s').to_owned();
        let found = ROLES.iter().find(|own| single(own.1) == single(text));
        found.map(|own| own.0).ok_or_else(|| format!("a layer shows one of: {}", ROLES.map(|own| own.1).join(", ")))
    }
}

/// Whether one of `patterns`, as the table has them, fits.
pub(super) fn suggests(name: &str, patterns: &str) -> bool {
    let words: Vec<String> = name.split(|c: char| !c.is_alphabetic()).map(bare).collect();
    patterns.split(' ').any(|pattern| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(rest), _) => words.concat().contains(rest.trim_end_matches('*')),
        (_, Some(start)) => words.iter().any(|word| word.starts_with(start)),
        _ => words.iter().any(|word| word == pattern),
    })
}

pub(super) fn guess(name: &str) -> Option<Role> {
    let name = ["outdoor", "indoor"].iter().fold(name.to_lowercase(), |name, word| name.replace(word, ""));
    ROLES.iter().find(|own| suggests(&name, own.2)).map(|own| own.0)
}

pub(super) fn assign(
    sketch: &Sketch,
    given: &[(String, Role)],
    guesses: &mut Vec<String>,
) -> Result<BTreeMap<String, Role>, Diagnostic> {
    let names = || sketch.layers.keys().map(String::as_str);
    if let Some((pattern, _)) = given.iter().find(|(pattern, _)| !names().any(|name| fits_pattern(pattern, name))) {
        return Err(Diagnostic::error(format!("there is nothing on a layer called \"{pattern}\""))
            .help(advice(pattern, names())));
    }
    let told = |name: &str| given.iter().rfind(|(pattern, _)| fits_pattern(pattern, name)).map(|own| own.1);
    let known = |name: &str| told(name).or_else(|| guess(name));
    let drawn = || names().filter(|name| !sketch.layers[*name].paths.is_empty());
    let has_walls = drawn().any(|name| matches!(known(name), Some(Role::Wall | Role::Floor)));
    let otherwise = |name: &str| {
        let is_furniture = suggests(name, "furn* equip* eqpm bed beds mobel*");
        if has_walls || is_furniture || sketch.layers[name].paths.is_empty() { Role::Names } else { Role::Wall }
    };
    let roles: BTreeMap<String, Role> =
        names().map(|name| (name.to_owned(), known(name).unwrap_or_else(|| otherwise(name)))).collect();
    if !drawn().any(|name| matches!(roles[name], Role::Wall | Role::Floor)) {
        let help = match names().collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => {
                "it is empty, or is only a scanned picture, whose walls must be traced".to_owned()
            }
            all => format!("say which layer has them with --layer NAME=walls; it has: {all}"),
        };
        return Err(Diagnostic::error("the drawing has no walls").help(help));
    }

    let shown = |name: &str| match roles[name] {
        Role::Names if sketch.layers[name].labels.is_empty() => Role::Nothing,
        role => role,
    };
    for (role, called, _) in ROLES.iter().rev() {
        let own = names().filter(|name| told(name).is_none() && shown(name) == *role);
        let own: Vec<String> = own.map(|name| format!("\"{name}\"")).collect();
        let meaning = if *role == Role::Nothing { "left out".to_owned() } else { format!("taken for {called}") };
        guesses.extend((!own.is_empty()).then(|| format!("Layers {meaning}: {}.", own.join(", "))));
    }
    Ok(roles)
}
