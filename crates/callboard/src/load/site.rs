//! Reads what a scenario is set in: a plan, a 3D model, or a model with a plan drawn over it.

use base::Diagnostic;
use formats::manifest::{self, Manifest, Spanned};
use formats::plan::{Feature, Geometry, Place, Plan};
use lang::Settings;
use nav::{Build, Model};
use xxhash_rust::xxh3::Xxh3;

use super::{Files, report};

const USUAL_PLAN: &str = "plan.geojson";

pub(super) struct Site {
    /// The file that is blamed for what is wrong with the whole.
    pub file: String,
    /// Over a model, its first feature is a floor that takes in all of it.
    pub plan: Plan,
    pub model: Option<Model>,
}

fn walker(manifest: &Manifest, geometry: &manifest::Geometry) -> Result<Build, Diagnostic> {
    let within = |given: &Option<Spanned<f32>>, usual, [least, most]: [f32; 2], unit| match given {
        Some(own) if (least..=most).contains(own.get_ref()) => Ok(*own.get_ref()),
        Some(own) => Err(manifest.error(own.span(), format!("this must be from {least} to {most} {unit}"))),
        None => Ok(usual),
    };
    let step_m = within(&geometry.step, Build::WALKER.step_m, [0.15, 1.0], "metres")?;
    let slope_deg = within(&geometry.slope, Build::WALKER.slope_deg, [1.0, 60.0], "degrees")?;
    Ok(Build { step_m, slope_deg, ..Build::WALKER })
}

pub(super) fn read(
    files: &Files,
    manifest: &Manifest,
    settings: &Settings,
    hasher: &mut Xxh3,
    problems: &mut Vec<Diagnostic>,
) -> Option<Site> {
    let read_plan = |origin, hasher: &mut Xxh3, problems: &mut Vec<Diagnostic>| {
        let source = report(files.named_in(manifest, manifest.plan.as_ref(), USUAL_PLAN), problems)?;
        hasher.update(source.text.as_bytes());
        let mut setting = |name: &str| {
            let text = super::settings::text_of(settings, name)?;
            hasher.update(format!("\0{text}").as_bytes());
            Ok(text)
        };
        Some((formats::plan::read(&source.name, &source.text, origin, &mut setting, problems)?, source.name))
    };
    let Some(geometry) = &manifest.geometry else {
        return read_plan(None, hasher, problems).map(|(plan, file)| Site { file, plan, model: None });
    };
    let (file, scale) = (geometry.file.get_ref(), geometry.scale.as_ref());
    if let Some(scale) = scale.filter(|scale| !scale.get_ref().is_normal() || *scale.get_ref() < 0.0) {
        problems.push(
            manifest
                .error(scale.span(), "a scale must be above zero")
                .help("give the metres in one of the file's units"),
        );
        return None;
    }
    let walker = report(walker(manifest, geometry), problems)?;
    let bytes = report(Files::check_inside(manifest, &geometry.file).and_then(|()| files.bytes(file)), problems)?;
    let beside = |name: &str| files.beside(file, name);
    let units = (geometry.up, scale.map_or(1.0, |scale| *scale.get_ref()));
    let solid = formats::solid::read(file, &bytes, &beside, units, problems);
    let solid = report(solid, problems)?;
    problems.extend(solid.coarseness(file).filter(|_| !geometry.navmesh));
    let corners = solid.faces.iter().flatten().flat_map(|&index| solid.points[index as usize].to_array());
    corners
        .chain([f32::from(geometry.navmesh), walker.step_m, walker.slope_deg])
        .for_each(|number| hasher.update(&number.to_le_bytes()));

    let mut plan = if manifest.plan.is_some() || files.bytes(USUAL_PLAN).is_ok() {
        read_plan(Some(solid.origin), hasher, problems)?.0
    } else {
        Plan { features: Vec::new(), origin: solid.origin, levels: Default::default() }
    };
    let model = Model { points: solid.points, faces: solid.faces, is_navigation_mesh: geometry.navmesh, walker };
    let whole = Feature {
        place: Place::whole(file),
        class: Some("Floor".to_owned()),
        name: Some("the level".to_owned()),
        properties: Vec::new(),
        storey: Default::default(),
        geometry: Geometry::Polygon(model.outline()),
    };
    plan.features.insert(0, whole);
    Some(Site { file: file.clone(), plan, model: Some(model) })
}
