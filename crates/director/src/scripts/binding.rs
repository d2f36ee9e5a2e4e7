//! Finds what a script's names stand for, or checks what it is given for them.

use base::{Diagnostic, Stream, Thing};
use program::{Given, Prerequisite, ScriptId, Value, View};
use world::World;

use crate::lens::{self, Lens};

/// Binds those that `names` lacks. If the script `is_starting`, the others are checked, as are needs with no name.
pub(super) fn bind(
    world: World,
    id: ScriptId,
    names: &mut Given,
    random: &mut Stream,
    is_starting: bool,
) -> Result<(), Diagnostic> {
    let (program, script) = (world.setting.program, &world.setting.program.scripts[id]);
    for parameter in &script.parameters {
        if names.get(&parameter.name).is_none_or(Vec::is_empty) {
            let error = || {
                Diagnostic::error(format!("the script must be given its \"{}\"", parameter.name))
                    .on_line(&script.origin.file, script.origin.line)
            };
            let (default, mut locals) =
                (parameter.default.as_ref().ok_or_else(error)?, lens::locals(program, Some(id), names));
            let value = Lens::new(world, names).eval(None).drawing_from(random).value(default, &mut locals);
            names.insert(parameter.name.clone(), vec![value]);
        }
    }
    for need in script.needs.iter().filter(|need| is_starting || !need.name.is_empty()) {
        let (lens, mut locals) = (Lens::new(world, names), lens::locals(program, Some(id), names));
        let mut found = lens.eval(None).select(&need.things, &mut locals).into_vec();
        if let Some(given) = names.get(&need.name) {
            is_starting.then(|| check(world, need, given, &found)).transpose()?;
            continue;
        } else if !need.count.contains(&found.len()) {
            return Err(need.unmet.clone().help(format!("the plan and the cast have {}", found.len())));
        }
        if let Some(taken) = need.taken {
            // "one Nurse" twice over is two nurses, unless a description leaves no choice.
            let is_taken = |thing| {
                let drawn = script
                    .needs
                    .iter()
                    .filter(|other| other.taken.is_some())
                    .filter_map(|other| names.get(&other.name));
                drawn.flatten().any(|own| *own == Value::Thing(thing))
            };
            let free: Vec<Thing> = found.iter().copied().filter(|&thing| !is_taken(thing)).collect();
            if free.len() >= taken {
                found = free;
            } else if need.things.filter == program::Query::TRUE {
                return Err(need.unmet.clone().help(format!("its other needs leave {}", free.len())));
            }
            match need
                .nearest_to
                .as_ref()
                .map(|term| lens.eval(None).drawing_from(random).value(term, &mut locals).thing())
            {
                Some(centre) => {
                    let distance_m =
                        |thing| centre.and_then(|centre| world.distance_m(centre, thing)).unwrap_or(f32::INFINITY);
                    found.sort_by_cached_key(|&thing| distance_m(thing).to_bits());
                }
                None => (0..taken).for_each(|index| {
                    let drawn = index + random.index(found.len() - index);
                    found.swap(index, drawn);
                }),
            }
            found.truncate(taken);
            found.sort_unstable();
        }
        names.extend(
            (!need.name.is_empty()).then(|| (need.name.clone(), found.into_iter().map(Value::Thing).collect())),
        );
    }
    Ok(())
}

/// Takes a need's name out of `names` if what it stands for no longer meets it.
pub(super) fn release_misfits(world: World, id: ScriptId, need: &Prerequisite, names: &mut Given) {
    let mut locals = lens::locals(world.setting.program, Some(id), names);
    let fitting = Lens::new(world, names).eval(None).select(&need.things, &mut locals);
    if names.get(&need.name).is_some_and(|own| need.taken.is_none() || check(world, need, own, &fitting).is_err()) {
        names.remove(&need.name);
    }
}

/// `fitting` are all that would do.
fn check(world: World, need: &Prerequisite, given: &[Value], fitting: &[Thing]) -> Result<(), Diagnostic> {
    let help = match given.iter().filter_map(|own| own.thing()).find(|own| fitting.binary_search(own).is_err()) {
        Some(misfit) => format!("it is given {}, which does not fit", world.truth.name(misfit)),
        None if need.taken.map_or(need.count.contains(&given.len()), |taken| taken == given.len()) => return Ok(()),
        None => format!("it is given {}", given.len()),
    };
    Err(need.unmet.clone().help(help))
}
