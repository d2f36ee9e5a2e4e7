//! How the actors of a cast's row arrive: in groups, or one after another at a rate.

use base::spelling::fold;
use base::{Diagnostic, Id, Thing};
use indexmap::IndexMap;
use mind::Groups;

use super::Part;
use super::cast::Cells;
use super::qualities::Refusal;

pub(crate) enum Grouping {
    None,
    Named(String),
    Family(String),
    /// Each so many in a row.
    Of(usize),
}

pub(super) fn grouping(cells: Cells) -> Result<Grouping, Refusal> {
    let is_size = |size: f64| size.fract() == 0.0 && (1.0..=Groups::LARGEST as f64).contains(&size);
    if let Some(name) = cells.get("family") {
        return match cells.get("group").or(cells.get("group size")) {
            Some(_) => Err((
                "it has both a family and a group".to_owned(),
                "leave the group empty: a family is one".to_owned(),
            )),
            None => Ok(Grouping::Family(fold(name))),
        };
    }
    match (cells.get("group"), cells.number("group size")?) {
        (None, None) => Ok(Grouping::None),
        (Some(name), None) => Ok(Grouping::Named(fold(name))),
        (None, Some(size)) if is_size(size) => Ok(Grouping::Of(size as usize)),
        (None, Some(size)) => Err((
            format!("the group size cannot be {size}"),
            format!("give a whole number from 1 to {}", Groups::LARGEST),
        )),
        (Some(_), Some(_)) => Err(("it has both a group and a group size".to_owned(), "leave one empty".to_owned())),
    }
}

pub(super) fn rate_per_s(cells: Cells) -> Result<Option<f64>, Refusal> {
    match cells.number("rate")? {
        Some(rate) if rate <= 0.0 => {
            Err((format!("the rate cannot be {rate}"), "give the people a second, above zero".to_owned()))
        }
        rate => Ok(rate),
    }
}

/// The cast's things are numbered on from `first_thing`.
pub(super) fn groups(cast: &[Part], first_thing: usize, problems: &mut Vec<Diagnostic>) -> Groups {
    let ([mut named, mut families], mut others) = ([(); 2].map(|()| IndexMap::<&str, Vec<Thing>>::new()), Vec::new());
    for part in cast {
        let things = (0..part.names.len()).map(|index| Thing::new(first_thing + part.first_body + index));
        match &part.grouping {
            Grouping::None => {}
            Grouping::Of(size) => others.extend(things.collect::<Vec<_>>().chunks(*size).map(<[Thing]>::to_vec)),
            Grouping::Named(name) | Grouping::Family(name) => {
                let all = if matches!(part.grouping, Grouping::Family(_)) { &mut families } else { &mut named };
                let group = all.entry(name).or_default();
                group.extend(things);
                if group.len() > Groups::LARGEST {
                    let error = Diagnostic::error(format!("the group \"{name}\" has over {} members", Groups::LARGEST));
                    problems.push(
                        error.on_line(&part.file, part.line).help("divide it, as the column \"group size\" does"),
                    );
                }
            }
        }
    }
    Groups::new(families.into_values(), named.into_values().chain(others))
}
