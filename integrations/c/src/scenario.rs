//! Loading a scenario, and reading what it declares.

use std::ffi::c_char;
use std::ptr::null;

use callboard::Scenario;

use crate::answers::{Arena, Out};
use crate::arguments::{CbPair, definition, each, optional_text, pairs, slice, text};
use crate::handles::Table;
use crate::level::CbLevel;
use crate::result::{CbResult, Result, guard};

static SCENARIOS: Table<(Scenario, Arena)> = Table::new("scenario");

/// A plan, a cast and behaviour, compiled once for any number of runs. Fixed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CbScenario {
    pub index: u32,
    pub generation: u32,
}

/// A scenario's file that is in memory already, as from a game's archive. Fixed.
#[repr(C)]
pub struct CbFile {
    /// Within the scenario, such as "scenario.toml".
    pub name: *const c_char,
    pub bytes: *const u8,
    pub byte_count: u32,
}

/// Start from cb_default_scenario_def, and give either a folder or files.
#[repr(C)]
pub struct CbScenarioDef {
    pub size: u32,
    /// Zero for the scenario's own plan.
    pub level: CbLevel,
    pub file_count: u32,
    pub setting_count: u32,
    pub folder: *const c_char,
    pub files: *const CbFile,
    /// As the command line's --set takes them.
    pub settings: *const CbPair,
}

/// What a scenario declares.
#[repr(C)]
pub struct CbScenarioInfo {
    /// Of its files, its settings and the library.
    pub hash: u64,
    pub warning_count: u32,
    pub kind_count: u32,
    pub action_count: u32,
    pub name: *const c_char,
    /// What was doubtful, but did not stop it from loading.
    pub warnings: *const *const c_char,
    pub kinds: *const *const c_char,
    /// Each is a phrase with _ for each slot, such as "close _".
    pub actions: *const *const c_char,
}

impl CbScenario {
    pub(crate) fn get(self) -> Result<Scenario> {
        SCENARIOS.with((self.index, self.generation), |(scenario, _)| Ok(scenario.clone()))
    }
}

impl CbScenarioDef {
    fn new(size: u32) -> Self {
        let level = CbLevel::default();
        Self { size, level, file_count: 0, setting_count: 0, folder: null(), files: null(), settings: null() }
    }

    unsafe fn load(&self) -> Result<Scenario> {
        let read =
            |file: &CbFile| unsafe { Ok((text(file.name, "name")?, slice(file.bytes, file.byte_count, "bytes")?)) };
        let files = unsafe { each(self.files, self.file_count, "files", read) }?;
        let settings = unsafe { pairs(self.settings, self.setting_count, "settings") }?;
        let folder = unsafe { optional_text(self.folder, "folder") }?;
        if folder.is_some() != files.is_empty() {
            return Err(CbResult::BadArgument.because("a scenario needs a folder or files, and not both"));
        }
        match (folder, self.level.generation) {
            (Some(folder), 0) => Ok(Scenario::load(folder, &settings)?),
            (None, 0) => Ok(Scenario::from_files(&files, &settings)?),
            (Some(folder), _) => self.level.with(|level| Ok(Scenario::load_on(level, folder, &settings)?)),
            (None, _) => self.level.with(|level| Ok(Scenario::from_files_on(level, &files, &settings)?)),
        }
    }
}

/// What cb_default_scenario_def calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_scenario_def_init(size: u32, def: *mut CbScenarioDef) -> CbResult {
    guard(|| unsafe { Out::sized(size, def, "def") }.map(|out| out.set(CbScenarioDef::new(size))))
}

/// Reads and compiles it, and bakes its level. If it is refused, cb_last_error has every problem, each with its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_scenario_create(def: *const CbScenarioDef, scenario: *mut CbScenario) -> CbResult {
    guard(|| {
        let out = unsafe { Out::new(scenario, "scenario") }?;
        let loaded = unsafe { definition(def, CbScenarioDef::new(0))?.load() }?;
        let (index, generation) = SCENARIOS.insert((loaded, Arena::default()));
        out.set(CbScenario { index, generation });
        Ok(())
    })
}

/// Its runs go on without it.
#[unsafe(no_mangle)]
pub extern "C" fn cb_scenario_destroy(scenario: CbScenario) -> CbResult {
    guard(|| SCENARIOS.remove((scenario.index, scenario.generation)))
}

/// Each call makes a copy that lasts as long as the scenario, so ask once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_scenario_info(scenario: CbScenario, size: u32, info: *mut CbScenarioInfo) -> CbResult {
    guard(|| {
        let out = unsafe { Out::sized(size, info, "info") }?;
        SCENARIOS.with((scenario.index, scenario.generation), |(scenario, arena)| {
            let (hash, name) = (scenario.hash(), arena.text(scenario.name()));
            let (warnings, warning_count) = arena.texts(scenario.warnings().iter().map(ToString::to_string));
            let (kinds, kind_count) = arena.texts(scenario.kinds());
            let (actions, action_count) = arena.texts(scenario.actions());
            out.set(CbScenarioInfo { hash, warning_count, kind_count, action_count, name, warnings, kinds, actions });
            Ok(())
        })
    })
}

/// The code of a kind's name or an action's phrase, which is the same in every scenario and release.
/// `callboard constants` writes a scenario's as a header, to switch on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_code(name: *const c_char, code: *mut u32) -> CbResult {
    guard(|| {
        unsafe { Out::new(code, "code")?.set(callboard::code(text(name, "name")?)) };
        Ok(())
    })
}
