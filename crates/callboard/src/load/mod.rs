//! From a scenario's files to a [`Scenario`]: the kinds first, then the plan and the cast, then the behaviour.

mod abilities;
mod arrivals;
mod cast;
mod files;
mod flaws;
mod furniture;
pub(crate) mod meaning;
mod memo;
mod part;
pub(crate) mod plan;
mod qualities;
pub(crate) mod settings;
mod shapes;
mod site;
mod spot;

use std::sync::Arc;

use base::spelling::advice;
use base::{Diagnostic, Id, Segment, Thing, Vec3};
use formats::manifest::{self, Manifest};
use lang::Names;
use program::{KindId, Program, QualityId, Value};
use xxhash_rust::xxh3::Xxh3;

#[cfg(any(feature = "recording", feature = "authoring"))]
pub(crate) use self::files::library_file;
pub(crate) use self::files::{Contents, Files};
pub(crate) use self::memo::Memo;
pub(crate) use self::part::Part;
use self::qualities::Directory;
pub(crate) use self::qualities::misfit;
pub(crate) use self::spot::Spot;
use crate::scenario::Loaded;
use crate::{Error, Problem, Scenario};

/// A thing of the plan, as it is at the start of every run.
#[derive(Clone)]
pub(crate) struct Blueprint {
    /// Its index among what is drawn.
    #[cfg_attr(not(feature = "watching"), expect(dead_code, reason = "only the console reads it"))]
    pub shape: usize,
    pub name: String,
    pub kind: KindId,
    pub at: Vec3,
    pub qualities: Vec<(QualityId, Value)>,
    /// Of a measuring line.
    pub line: Option<Segment>,
    /// The plan gave it its name.
    pub is_named: bool,
}

pub(crate) fn scenario(files: &Files, overrides: &[(&str, &str)]) -> Result<Scenario, Error> {
    let mut problems = Vec::new();
    let loaded = load(files, overrides, &mut problems, &mut Memo::default());
    put_in_order(&mut problems);
    match loaded.filter(|_| !has_errors(&problems)) {
        Some(loaded) => {
            Ok(Scenario(Arc::new(Loaded { warnings: problems.into_iter().map(Problem).collect(), ..loaded })))
        }
        None => Err(Error::all(problems)),
    }
}

pub(crate) fn put_in_order(problems: &mut Vec<Diagnostic>) {
    problems.iter_mut().for_each(meaning::relocate);
    problems.sort_by(|a, b| (a.file(), a.line()).cmp(&(b.file(), b.line())));
    problems.dedup();
}

pub(crate) fn has_errors(problems: &[Diagnostic]) -> bool {
    problems.iter().any(Diagnostic::is_error)
}

/// Keeps an error, so that loading goes on to find the others.
fn report<T>(result: Result<T, Diagnostic>, problems: &mut Vec<Diagnostic>) -> Option<T> {
    result.map_err(|problem| problems.push(problem)).ok()
}

/// What it gives cannot be run if there are errors.
pub(crate) fn load(
    files: &Files,
    overrides: &[(&str, &str)],
    problems: &mut Vec<Diagnostic>,
    memo: &mut Memo,
) -> Option<Loaded> {
    let manifest = report(files.text(manifest::FILE).and_then(|text| Manifest::read(&text)), problems)?;
    let (settings, flow) = report(settings::read(&manifest, overrides), problems)?;
    let (mut hasher, mut of_plan) = (Xxh3::new(), Vec::new());
    let of_host = report(files.host_manifest(), problems)?;
    let site = site::read(files, of_host.as_ref().unwrap_or(&manifest), &settings, &mut hasher, &mut of_plan);
    let site_hash = hasher.digest();
    let is_whole = !has_errors(&of_plan);
    problems.append(&mut of_plan);
    let cast = report(files.cast(&manifest, of_host.as_ref()), problems);
    let sources = files.plays(&manifest, problems);
    let sources = report(sources, problems)?;
    let cast = cast?;

    let folded = cast.text.to_lowercase();
    let of_cast: Vec<_> = settings.iter().filter(|(name, _)| folded.contains(&format!("${name}"))).collect();
    let staging = xxhash_rust::xxh3::xxh3_64_with_seed(format!("{}{of_cast:?}", cast.text).as_bytes(), hasher.digest());
    let texts = [&cast].into_iter().chain(&sources).map(|source| source.text.as_str());
    for text in texts.chain(files.libraries().map(|(_, text)| text)).chain([format!("{settings:?}").as_str()]) {
        hasher.update(text.as_bytes());
        hasher.update(&[0]);
    }

    let (mut meaning, declarations) = meaning::Meaning::read(files, &manifest, sources, &mut hasher, problems)?;
    let ontology = declarations.ontology();
    let before_plan = problems.len();
    let site::Site { file, plan: mut drawn, model } = site?;
    meaning.classify_plan(ontology, &mut drawn);
    let layout = memo.lay_out(site_hash, ontology, (&file, &drawn, model), problems)?;
    // With a room missing, much that is right in the other files would be called wrong.
    if !is_whole || has_errors(&problems[before_plan..]) {
        return None;
    }
    let rows = report(cast::read(ontology, &cast, &settings, &meaning, problems), problems)?;

    let mut names = Names::default();
    names.origin = drawn.origin;
    let mut directory = Directory::default();
    let fixtures = layout.fixtures.iter().map(|fixture| (&fixture.name, fixture.kind));
    for (index, (name, kind)) in fixtures.chain(rows.actors()).enumerate() {
        names.add(name, Thing::new(index), kind);
        directory.add(name, Thing::new(index), kind);
    }
    let main = manifest.script.as_ref().map(|name| name.get_ref().as_str());
    let program = declarations.compile(&names, &settings, main, problems, memo.notes.as_mut());
    memo.names = names;
    let mut words = program.ontology.words.clone();
    let mut reader = qualities::Reader {
        ontology: &program.ontology,
        roles: program.roles.rows(),
        directory: &directory,
        words: &mut words,
    };
    let solid_names = Arc::new(layout.solid_names.clone());
    let (ground, mut fixtures) = layout.furnish(&drawn, &mut reader, problems);
    let mut cast = rows.parts(&program, &ground, &drawn, &mut reader, problems);
    meaning.imported.furnish(&program, (&mut fixtures, &mut cast), &mut reader, problems);
    if !drawn.levels.is_empty() {
        problems.extend(flaws::lack_of_exit(&program, &fixtures).map(|problem| problem.in_file(&file)));
    }
    let groups = arrivals::groups(&cast, fixtures.len(), problems);

    // A script that did not compile would be reported a second time, as missing.
    if !has_errors(problems) {
        problems.extend(lack_of_main(&program, &manifest).into_iter().chain(abilities::check(
            &program,
            &cast,
            fixtures.len(),
        )));
    }
    Some(Loaded {
        name: manifest.name.filter(|own| !own.trim().is_empty()).unwrap_or_else(|| files.name.clone()),
        hash: hasher.digest(),
        warnings: Vec::new(),
        staples: mind::Staples::find(&program)?,
        program,
        words,
        staging,
        contents: files.contents(),
        overrides: overrides.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
        settings,
        flow,
        meaning: meaning.into(),
        names: Arc::default(),
        phrasebook: Arc::default(),
        orders: Vec::new(),
        ground,
        origin: drawn.origin,
        levels: drawn.levels,
        fixtures: fixtures.into(),
        solid_names,
        cast: cast.into(),
        groups: groups.into(),
    })
}

fn lack_of_main(program: &Program, manifest: &Manifest) -> Option<Diagnostic> {
    let own = program.scripts.rows().iter().filter(|script| script.is_main || !script.origin.is_library);
    let names = || own.clone().map(|script| script.name.as_str());
    Some(match (&manifest.script, names().next()) {
        _ if program.main.is_some() => return None,
        (Some(name), _) => manifest
            .error(name.span(), format!("there is no script called \"{}\"", name.get_ref()))
            .help(advice(name.get_ref(), names())),
        (None, None) => Diagnostic::warning("there is no script, so nothing will end a run")
            .in_file(manifest::FILE)
            .help("write one in a .play file, or run with --until"),
        (None, Some(first)) => Diagnostic::error("there are several scripts, and none is named as the main one")
            .in_file(manifest::FILE)
            .help(format!("add a line like script = \"{first}\", or end one's first line with \", main\"")),
    })
}
