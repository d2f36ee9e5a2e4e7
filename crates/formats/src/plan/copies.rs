//! A feature that stands for a row of like ones, whose number may be a setting.

use base::spelling::squash;
use base::{DVec2, Diagnostic, Severity};

use super::{Draft, MOST_FEATURES, MOST_POINTS_OF_ONE, Settings};

/// Adds the feature to `drafts`, as many times as it says.
pub(super) fn add(mut draft: Draft, settings: Settings, drafts: &mut Vec<Draft>) -> Result<(), Diagnostic> {
    let Some(given) = draft.take("copies") else {
        let stray = draft.take("spacing").map(|_| draft.place.note(Severity::Warning, "has a spacing, and no copies"));
        drafts.push(draft);
        return stray.map_or(Ok(()), |warning| Err(warning.help("say how many there are: \"copies\": 4")));
    };
    let text = match given.strip_prefix('$') {
        Some(name) => settings(name)
            .map_err(|help| draft.place.error(&format!("uses \"{given}\", and there is no such setting")).help(help))?,
        None => given.clone(),
    };
    let count = crate::text::number(&text, false).ok().filter(|count| *count >= 0.0 && count.fract() == 0.0);
    let count = count.ok_or_else(|| {
        let help = given.strip_prefix('$').map_or_else(
            || "give a whole number, or a setting like $bays".to_owned(),
            |name| format!("the setting \"{name}\" must be a whole number"),
        );
        draft.place.error(&format!("has \"{text}\" as its copies")).help(help)
    })? as usize;
    if count > MOST_FEATURES.saturating_sub(drafts.len()) || count * draft.geometry.point_count() > MOST_POINTS_OF_ONE {
        let help =
            format!("copies may make {MOST_FEATURES} features in all, and {MOST_POINTS_OF_ONE} points of any one");
        return Err(draft.place.error(&format!("has too many copies: {text}")).help(help));
    }
    let spacing = spacing(&mut draft)?;
    for index in 0..count {
        let mut copy = draft.clone();
        copy.geometry.shift(spacing * index as f64);
        copy.place.label = format!("copy {} of {}", index + 1, copy.place.label);
        for (_, name) in copy.properties.iter_mut().filter(|(key, _)| squash(key) == "name") {
            *name = format!("{name} {}", index + 1);
        }
        drafts.push(copy);
    }
    Ok(())
}

/// A GIS keeps a list as text, with its brackets or without.
fn spacing(draft: &mut Draft) -> Result<DVec2, Diagnostic> {
    let text = draft.take("spacing");
    let parts = text.iter().flat_map(|text| text.split(['[', ']', '(', ')', ',', ';', ' ']));
    let numbers: Result<Vec<f64>, _> =
        parts.filter(|part| !part.is_empty()).map(|part| crate::text::number(part, false)).collect();
    match (numbers.as_deref(), text) {
        (Ok(&[x, y]), _) if (x, y) != (0.0, 0.0) => Ok(DVec2::new(x, y)),
        (_, Some(text)) => Err(draft.place.error(&format!("has \"{text}\" as its spacing"))),
        (_, None) => Err(draft.place.error("has copies, and no spacing")),
    }
    .map_err(|error| error.help("say how far each copy is from the last, along x and y: \"spacing\": [8, 0]"))
}
