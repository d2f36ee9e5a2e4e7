//! What in a building would hinder its evacuation: rooms with no way out, doors too narrow, and too little refuge.

use std::collections::{BTreeMap, BTreeSet};

use base::{DVec3, Diagnostic, Thing};
use callboard::{Actor, Simulation, Value};
use nav::{Gate, Ground};
use report::list;

/// The floor that each takes in a refuge: 30, 15 and 6 square feet, as in the Life Safety Code.
const NEEDED_M2: [(&str, f32); 3] = [("bed", 2.8), ("wheelchair", 1.4), ("walking", 0.56)];

struct Site<'a> {
    ground: &'a Ground,
    things: Vec<callboard::Thing<'a>>,
    refuges: Vec<Thing>,
}

impl Site<'_> {
    fn name(&self, thing: Thing) -> &str {
        self.things.get(thing.0 as usize).map_or("", |own| own.name())
    }

    /// The rooms from which an exit or a refuge can be reached through gates that are so wide.
    fn with_way_out(&self, width_m: f32) -> BTreeSet<Thing> {
        let fits = |gate: &&Gate| gate.line.length() >= width_m - 0.01;
        let exits =
            self.ground.gates().map(|own| own.1).filter(|gate| gate.is_exit).filter(fits).flat_map(|gate| &gate.rooms);
        let refuges = self.refuges.iter().filter_map(|&own| self.ground.area(own)).flat_map(|area| &area.rooms);
        let (mut open, mut reached): (Vec<Thing>, _) = (exits.chain(refuges).copied().collect(), BTreeSet::new());
        while let Some(room) = open.pop() {
            if let Some(area) = self.ground.area(room).filter(|_| reached.insert(room)) {
                let gates = area.gates.iter().filter_map(|&own| self.ground.gate(own)).filter(fits);
                open.extend(gates.flat_map(|gate| &gate.rooms).chain(&area.beside));
            }
        }
        reached
    }

    /// The widest of the gates that open on all that can be reached from `room`, and are too narrow.
    fn narrows(&self, room: Thing, width_m: f32) -> Option<(Thing, f32)> {
        let (mut open, mut reached, mut narrow) = (vec![room], BTreeSet::new(), Vec::new());
        while let Some(room) = open.pop() {
            let Some(area) = self.ground.area(room).filter(|_| reached.insert(room)) else { continue };
            open.extend(&area.beside);
            for (thing, gate) in area.gates.iter().filter_map(|&own| Some((own, self.ground.gate(own)?))) {
                if gate.line.length() >= width_m - 0.01 {
                    open.extend(&gate.rooms)
                } else {
                    narrow.push((thing, gate.line.length()))
                }
            }
        }
        narrow.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn mobility(actor: &Actor) -> String {
    match actor.quality("mobility") {
        Some(Value::Text(own)) => own,
        _ => String::new(),
    }
}

/// That may be just what a plain evacuation is meant to show, so only the editors say it.
pub fn unmoved_beds(run: &Simulation) -> Option<Diagnostic> {
    let pushes = |own: &program::Step| matches!(&own.op, program::Op::Walk(walk) if walk.load.is_some());
    let names: Vec<&str> = run.actors().filter(|own| mobility(own) == "bed").map(|own| own.name()).collect();
    (!names.is_empty() && !run.scenario().program().steps.rows().iter().any(pushes)).then(|| {
        let warning = Diagnostic::warning(format!(
            "nobody in this drill moves a bed, so {} will be left",
            list(&names, names.len())
        ));
        warning.help("add the line \"use assisted\" to a .play file, and Staff will move Patients")
    })
}

pub fn hindrances(run: &Simulation) -> Vec<Diagnostic> {
    let (ground, ontology) = (run.scenario().ground(), &run.scenario().program().ontology);
    let is_a = |thing: &callboard::Thing, kind| {
        ontology
            .kind_named(thing.kind())
            .zip(ontology.kind_named(kind))
            .is_some_and(|(own, kind)| ontology.is_a(own, kind))
    };
    let things: Vec<_> = run.things().collect();
    let refuges = ground
        .areas()
        .map(|own| own.0)
        .filter(|own| things.get(own.0 as usize).is_some_and(|own| is_a(own, "Refuge")))
        .collect();
    let site = Site { ground, things, refuges };
    let walkers = site.with_way_out(0.0);
    // Links and 3D levels have ways that are not gates.
    if walkers.is_empty() || site.things.iter().any(|own| own.kind() == "Link") || ground.relief().next().is_some() {
        return Vec::new();
    }
    let mut warnings = Vec::new();
    let shut = ground.areas().filter(|(room, area)| area.is_room() && !walkers.contains(room));
    let shut: Vec<&str> = shut
        .filter(|(_, area)| area.found.is_some() || !matches!(ground.drawn()[area.shape].shape, nav::Shape::Floor(_)))
        .map(|own| site.name(own.0))
        .collect();
    if !shut.is_empty() {
        let warning = Diagnostic::warning(format!("there is no way out of {}", list(&shut, shut.len())));
        warnings.push(warning.help("draw a door, unless nobody goes there"));
    }

    let origin = DVec3::from(run.drawing().1);
    let (mut ways, mut stuck) = (BTreeMap::new(), BTreeMap::<String, Vec<&str>>::new());
    for actor in run.actors().filter(|actor| ["bed", "wheelchair"].contains(&mobility(actor).as_str())) {
        let (room, width_m) = (ground.room_at((DVec3::from(actor.position()) - origin).as_vec3()), actor.size_m()[0]);
        let way = ways.entry(width_m.to_bits()).or_insert_with(|| site.with_way_out(width_m));
        let room = room.filter(|room| walkers.contains(room) && !way.contains(room));
        if let Some((gate, gap_m)) = room.and_then(|room| site.narrows(room, width_m)) {
            let cause = format!(
                "a {} is {width_m:.2} m wide, and cannot pass {}, which is {gap_m:.2} m",
                mobility(&actor),
                site.name(gate)
            );
            stuck.entry(cause).or_default().push(actor.name());
        }
    }
    for (cause, names) in stuck {
        let warning = Diagnostic::warning(format!("{} cannot be got out: {cause}", list(&names, names.len())));
        warnings.push(warning.help("check the door's width in the plan, or give another mobility"));
    }

    let has_m2: f32 = site.refuges.iter().filter_map(|&own| ground.area(own)).map(|area| area.size_m2).sum();
    let needs_m2 = |actor: Actor| NEEDED_M2.iter().find(|own| own.0 == mobility(&actor)).map_or(0.0, |own| own.1);
    let sheltering = run.actors().filter(|actor| is_a(actor, "Patient") || mobility(actor) != "walking");
    let needed_m2: f32 = sheltering.map(needs_m2).sum();
    if !site.refuges.is_empty() && has_m2 < needed_m2 {
        let names: Vec<&str> = site.refuges.iter().map(|&own| site.name(own)).collect();
        let warning = Diagnostic::warning(format!(
            "there is too little refuge: {has_m2:.1} m² in {}, and the patients and those who cannot walk need {needed_m2:.1} m²",
            list(&names, names.len())
        ));
        warnings.push(warning.help("allow 2.8 m² for a bed, 1.4 for a wheelchair and 0.56 for someone on foot"));
    }
    warnings
}
