//! Which level each feature is on, and how high each level is.

use std::collections::BTreeMap;

use base::spelling::squash;
use base::{Diagnostic, Severity};

use super::Draft;

const LEVEL_HEIGHT_M: f32 = 3.5;
const HIGHEST_LEVEL: f64 = 1000.0;
const HIGHEST_M: f64 = 10_000.0;
/// Two levels that are nearer in height than this could not be told apart.
const LEAST_RISE_M: f32 = 0.1;

/// Where a feature is, in height.
#[derive(Default)]
pub struct Storey {
    pub level: i32,
    /// As the feature itself gives them.
    pub elevation_m: Option<f32>,
    pub to_elevation_m: Option<f32>,
    /// Of stairs or a link.
    pub to_level: Option<i32>,
    /// Of a lift, rising.
    pub levels: Vec<i32>,
}

impl Storey {
    pub(super) fn take(draft: &mut Draft) -> Result<Self, Diagnostic> {
        let place = draft.place.clone();
        let level = |key: &str, text: &str| {
            let number = crate::text::number(text.trim_matches(['"', '\'', ' ']), false).ok();
            let whole = number.filter(|number| number.fract() == 0.0 && number.abs() <= HIGHEST_LEVEL);
            whole.map(|number| number as i32).ok_or_else(|| {
                let error = place.error(&format!("has \"{text}\" as its {key}, which is not a whole number"));
                error.help("number the levels 0, 1, 2 and so on, and give an odd one its own elevation")
            })
        };
        let mut levels = Vec::new();
        // A GIS that has no lists saves one as text, and QGIS as "(2:0,1)".
        let list = draft.take("levels").unwrap_or_default();
        for item in
            list.rsplit(':').next().unwrap_or_default().split([',', ';', '|', ' ', '[', ']', '(', ')', '{', '}'])
        {
            levels.extend(Some(item).filter(|item| !item.is_empty()).map(|item| level("levels", item)).transpose()?);
        }
        levels.sort_unstable();
        levels.dedup();
        let mut height = |key: &str| match draft.take_number(key)? {
            Some(height_m) if height_m.abs() > HIGHEST_M => {
                Err(place.error(&format!("has {height_m} as its {key}")).help("give it in metres"))
            }
            height_m => Ok(height_m.map(|height_m| height_m as f32)),
        };
        let (elevation_m, to_elevation_m) = (height("elevation")?, height("to_elevation")?);
        let mut number = |key: &str| draft.take(key).map(|text| level(key, &text)).transpose();
        let (own, to_level) = (number("level")?, number("to_level")?);
        Ok(Self {
            level: own.or(levels.first().copied()).unwrap_or_default(),
            elevation_m,
            to_elevation_m,
            to_level,
            levels,
        })
    }
}

/// The elevation of each level that a feature is on or leads to.
pub(super) fn elevations(features: &[super::Feature], problems: &mut Vec<Diagnostic>) -> BTreeMap<i32, f32> {
    let (mut given, mut all) = (BTreeMap::new(), BTreeMap::new());
    for feature in features {
        let Storey { level, elevation_m, to_level, levels, .. } = &feature.storey;
        let is_shaft =
            feature.class.as_deref().is_some_and(|class| ["stairs", "lift"].contains(&squash(class).as_str()));
        let others = to_level.iter().chain(levels).filter(|_| !matches!(feature.geometry, super::Geometry::Points(_)));
        for &level in others.chain([level]) {
            all.entry(level).or_insert((level as f32 * LEVEL_HEIGHT_M, feature));
        }
        let Some(elevation_m) = elevation_m.filter(|_| !is_shaft) else { continue };
        if let Some((earlier_m, _)) =
            given.insert(*level, (elevation_m, feature)).filter(|earlier| earlier.0 != elevation_m)
        {
            let cause =
                format!("puts level {level} at {elevation_m} m, and an earlier feature put it at {earlier_m} m");
            problems.push(
                feature
                    .place
                    .note(Severity::Warning, &cause)
                    .help("the last counts; give a floor at another height a level of its own"),
            );
        }
    }
    all.extend(given);
    let mut rising: Vec<_> = all.iter().collect();
    rising.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
    for pair in rising.windows(2).filter(|pair| pair[1].1.0 - pair[0].1.0 < LEAST_RISE_M) {
        let ((lower, _), (upper, (height_m, feature))) = (pair[0], pair[1]);
        let error = feature.place.error(&format!("is on level {upper}, which is at {height_m} m, as level {lower} is"));
        problems.push(error.help("give each level its own elevation; one with none is at 3.5 m times its number"));
    }
    all.into_iter().map(|(level, (elevation_m, _))| (level, elevation_m)).collect()
}
