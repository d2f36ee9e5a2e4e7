//! Gives rooms their names, and their kinds, from the text that stands in them.

use std::collections::{BTreeMap, BTreeSet};

use base::spelling::fold;

use super::layers::suggests;
use super::sketch::Sheet;
use super::{Building, counted};

/// The first that fits counts.
const KINDS: [(&str, &str); 15] = [
    ("Corridor", "corridor* hallway* passage* flur* couloir* pasillo* corridoio"),
    ("NursesStation", "*nursesstation* *nursestation* *nursingstation* *nursebase* *nursesbase* *staffbase*"),
    ("DayRoom", "*dayroom*"),
    ("TreatmentRoom", "treatment*"),
    ("Bathroom", "bath* shower* ensuite"),
    ("Toilet", "toilet* wc restroom*"),
    ("Store", "store* storage linen"),
    ("Office", "office* buro"),
    ("Kitchen", "kitchen* pantry"),
    ("Lounge", "lounge*"),
    ("Classroom", "class classroom*"),
    ("Lobby", "lobby foyer"),
    ("Hall", "hall"),
    ("Bedroom", "bedroom* bed beds bay patient* chambre*"),
    ("Ward", "ward"),
];

/// Not an area, a size or a sign.
fn is_name(line: &str) -> bool {
    let folded = fold(line);
    let unit = folded.trim_start_matches(|c: char| c.is_ascii_digit() || " .,x×=".contains(c)).replace(['.', ' '], "");
    let is_size = unit.len() < folded.len()
        && ["m", "m2", "m²", "sqm", "sqft", "ft2", "ft²", "sf", "mm"].contains(&unit.as_str());
    !folded.is_empty() && !is_size && !["exit", "fire exit", "up", "dn", "down"].contains(&folded.as_str())
}

pub(super) fn name_rooms(building: &mut Building, sheet: &Sheet, guesses: &mut Vec<String>) {
    /// Texts that are this near each other, one above the other, are lines of one label.
    const LABEL_M: f32 = 1.0;
    let mut labels = vec![Vec::new(); building.rooms.len()];
    let mut outside = Vec::new();
    for (at, text) in &sheet.labels {
        let text =
            text.lines().filter(|line| is_name(line)).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        match building.room_at(*at) {
            _ if text.is_empty() => {}
            Some(room) => labels[room].push((*at, text)),
            None => outside.push(format!("\"{text}\"")),
        }
    }
    let mut names = Names::default();
    for (room, mut own) in building.rooms.iter_mut().zip(labels) {
        let middle = room.polygon.bounds().min.midpoint(room.polygon.bounds().max);
        own.sort_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)));
        let Some(&(first, _)) = own.first() else { continue };
        let (mut lines, others): (Vec<_>, Vec<_>) = own.into_iter().partition(|own| own.0.distance(first) < LABEL_M);
        lines.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
        lines.dedup_by(|a, b| a.1 == b.1);
        let label = lines.into_iter().map(|own| own.1).collect::<Vec<_>>().join(" ");
        let name = names.fresh(&label);
        if let Some((_, other)) = others.iter().find(|own| own.1 != label) {
            guesses.push(format!(
                "\"{name}\" also has the text \"{other}\" in it. If that is another room, a wall or a door is missing."
            ));
        }
        if suggests(&name, "stair* lift lifts elevator*") {
            guesses.push(format!("\"{name}\" is taken for a plain room, since a drawing shows one level."));
        }
        if sheet.rings(super::Role::Refuge).next().is_none() && suggests(&name, "refuge* *safearea* *nextcompartment*")
        {
            guesses.push(format!("\"{name}\" is taken for a refuge."));
            building.refuges.push(room.rings[0].clone());
        }
        room.class = KINDS.iter().find(|own| suggests(&name, own.1)).map_or("Room", |own| own.0);
        room.name = Some(name);
    }
    let unnamed = building.rooms.iter().filter(|room| room.name.is_none()).count();
    for room in building.rooms.iter_mut().filter(|room| room.name.is_none()) {
        room.name = Some(names.numbered("Space", 1));
    }
    guesses.extend(
        (unnamed > 0).then(|| format!("{} with no label: called Space 1 and so on.", counted(unnamed, "room"))),
    );
    if !outside.is_empty() {
        outside.truncate(12);
        guesses.push(format!(
            "Text that is in no room: {}. If that names a room, its walls do not close.",
            outside.join(", ")
        ));
    }
}

#[derive(Default)]
pub(super) struct Names {
    taken: BTreeSet<String>,
    /// For each stem and first number, the next to try.
    next: BTreeMap<(String, usize), usize>,
}

impl Names {
    /// `name` itself, or else with a number after it.
    pub fn fresh(&mut self, name: &str) -> String {
        if self.taken.insert(fold(name)) { name.to_owned() } else { self.numbered(name, 2) }
    }

    pub fn numbered(&mut self, stem: &str, first: usize) -> String {
        let next = self.next.entry((fold(stem), first)).or_insert(first);
        while !self.taken.insert(fold(&format!("{stem} {next}"))) {
            *next += 1;
        }
        format!("{stem} {next}")
    }
}
