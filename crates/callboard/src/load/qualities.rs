//! Turns the text of a cast's cell or a feature's property into the value of a quality.

use base::spelling::{advice, fold, squash, with_article};
use base::{Distribution, Thing};
use formats::text;
use indexmap::IndexMap;
use nav::{Build, TOP_SPEED_MPS};
use program::{KindId, Lexicon, Ontology, QualityId, Role, Type, Value};

/// Every thing of the plan and the cast, by name. Several may share one.
#[derive(Default)]
pub(super) struct Directory(IndexMap<String, (String, Vec<(Thing, KindId)>)>);

impl Directory {
    pub fn add(&mut self, name: &str, thing: Thing, kind: KindId) {
        self.0.entry(fold(name)).or_insert_with(|| (name.to_owned(), Vec::new())).1.push((thing, kind));
    }
}

/// A quality that each actor of a row draws for itself.
pub(crate) struct Draw {
    pub quality: QualityId,
    pub distribution: Distribution,
    pub numbers: [f32; 2],
}

/// A cause, and what to do.
pub(super) type Refusal = (String, String);

pub(super) struct Reader<'a> {
    pub ontology: &'a Ontology,
    pub roles: &'a [Role],
    pub directory: &'a Directory,
    pub words: &'a mut Lexicon,
}

impl Reader<'_> {
    /// The things of `kind` that have this name, of which there is at least one.
    pub fn things(&self, name: &str, kind: KindId) -> Result<Vec<Thing>, Refusal> {
        let fits = |&&(_, own): &&(Thing, KindId)| self.ontology.is_a(own, kind);
        let named = self.directory.0.get(&fold(name)).into_iter().flat_map(|(_, things)| things);
        let things: Vec<Thing> = named.filter(fits).map(|&(thing, _)| thing).collect();
        if things.is_empty() {
            let known = self.directory.0.values().filter(|(_, things)| things.iter().any(|thing| fits(&thing)));
            let cause = format!("there is no {} called \"{name}\"", self.ontology.kinds[kind].words());
            return Err((cause, advice(name, known.map(|(name, _)| name.as_str()))));
        }
        Ok(things)
    }

    /// `None` unless `cell` is a distribution for a number. All that it can give must be allowed.
    pub fn draw(
        &mut self,
        kind: KindId,
        id: QualityId,
        cell: &str,
        commas_are_decimal: bool,
    ) -> Option<Result<Draw, Refusal>> {
        let quality = Some(&self.ontology.qualities[id]).filter(|quality| quality.value_type == Type::Number)?;
        let refuse = |help| (format!("the {} cannot be \"{cell}\"", quality.name), help);
        Some(text::distribution(cell, commas_are_decimal)?.map_err(refuse).and_then(|(distribution, numbers)| {
            for end in distribution.range(numbers) {
                self.value(kind, id, &end.to_string(), false)
                    .map_err(|(_, help)| refuse(format!("it can give {end:.2}: {help}")))?;
            }
            Ok(Draw { quality: id, distribution, numbers })
        }))
    }

    pub fn value(
        &mut self,
        kind: KindId,
        id: QualityId,
        cell: &str,
        commas_are_decimal: bool,
    ) -> Result<Value, Refusal> {
        let ontology = self.ontology;
        let quality = &ontology.qualities[id];
        let refuse = |help: &str| (format!("the {} cannot be \"{cell}\"", quality.name), help.to_owned());
        if ontology.kinds[kind].slot(id).is_none() {
            let cause = format!("{} has no {}", with_article(&ontology.kinds[kind].name), quality.name);
            return Err((cause, "leave it empty, or give the kind that quality in a .play file".to_owned()));
        }
        let core = &ontology.core;
        let is_bearing = [core.one_way, core.facing].contains(&id) || ontology.qualities[id].name.ends_with("bearing");
        let compass = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
        if let Some(point) = compass.iter().position(|&point| point == squash(cell)).filter(|_| is_bearing) {
            return Ok(Value::Number(45.0 * point as f32));
        }
        match &quality.value_type {
            Type::Text if id == core.reserved_for => {
                let names = || self.roles.iter().map(|role| role.name.as_str());
                let role =
                    names().find(|name| squash(name) == squash(cell)).ok_or_else(|| refuse(&advice(cell, names())))?;
                Ok(Value::Word(self.words.intern(role)))
            }
            Type::Flag => text::flag(cell).map(Value::Flag).ok_or_else(|| refuse("write yes or no")),
            Type::Text => Ok(Value::Word(self.words.intern(cell))),
            Type::Number if is_bearing && text::number(cell, commas_are_decimal).is_err() => {
                Err(refuse("give a point of the compass, or degrees: 0 is along y and 90 along x"))
            }
            Type::Number => {
                let number = text::number(cell, commas_are_decimal).map_err(refuse)? as f32;
                misfit(ontology, id, number).map_or(Ok(Value::Number(number)), |help| Err(refuse(&help)))
            }
            Type::Choice(choices) => {
                let word = self.words.find(&fold(cell)).filter(|word| choices.contains(word));
                word.map(Value::Word)
                    .ok_or_else(|| refuse(&advice(cell, choices.iter().map(|&word| self.words.text(word)))))
            }
            Type::Thing(kind) => match self.things(cell, *kind)?[..] {
                [thing] => Ok(Value::Thing(thing)),
                _ => Err((format!("several things are called \"{cell}\""), "give each its own name".to_owned())),
            },
        }
    }
}

/// Advice, if a quality cannot have this number.
pub(crate) fn misfit(ontology: &Ontology, id: QualityId, number: f32) -> Option<String> {
    let (core, quality) = (&ontology.core, &ontology.qualities[id]);
    let sizes = [
        core.width,
        core.length,
        core.body_width,
        core.body_length,
        core.body_height,
        core.highest_step,
        core.turning_radius,
    ];
    let never_negative = [
        core.entrance_time,
        core.smoke,
        core.closes_after,
        core.map_memory,
        core.patience,
        core.route_slack,
        core.handlers,
    ];
    let above_zero = [
        core.capacity,
        core.terrain_cost,
        core.lift_speed,
        core.upstairs_speed,
        core.downstairs_speed,
        core.steepest_slope,
    ];
    match number {
        speed if id == core.speed && !(0.0..=TOP_SPEED_MPS).contains(&speed) => {
            Some(format!("give it in metres a second, from 0 to {TOP_SPEED_MPS}"))
        }
        _ if number < 0.0 && quality.name == "delay" => Some("give it in seconds, from 0".to_owned()),
        size_m if sizes.contains(&id) && !(0.0..=Build::LARGEST_M).contains(&size_m) => {
            Some(format!("give it in metres, from 0 to {}", Build::LARGEST_M))
        }
        _ if number < 0.0 && never_negative.contains(&id) => Some("it cannot be below zero".to_owned()),
        _ if number <= 0.0 && above_zero.contains(&id) => Some("it must be above zero".to_owned()),
        _ => quality.misfit(number),
    }
}
