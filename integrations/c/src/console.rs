//! Attaching the trainer's console to a run.

use std::ffi::c_char;
use std::ptr::null;

use callboard::Runner;

use crate::answers::Out;
use crate::arguments::definition;
use crate::result::{CbResult, Result, guard};
use crate::run::CbRun;

/// Start from cb_default_console_def.
#[repr(C)]
pub struct CbConsoleDef {
    pub size: u32,
    /// 0 for any that is free.
    pub port: u16,
    /// The IP address to listen on. Null for this machine alone.
    pub listen: *const c_char,
    /// The folder for recordings. Null for one in the temporary folder.
    pub recordings: *const c_char,
}

impl CbConsoleDef {
    fn new(size: u32) -> Self {
        Self { size, port: 0, listen: null(), recordings: null() }
    }

    #[cfg(feature = "console")]
    unsafe fn attach(&self, runner: &mut Runner) -> Result<String> {
        use crate::arguments::optional_text;

        let mut settings = callboard_console::Settings::default().port(self.port);
        if let Some(address) = unsafe { optional_text(self.listen, "listen") }? {
            let wrong = |_| CbResult::BadArgument.because(format!("listen is not an IP address: \"{address}\""));
            settings = settings.listen(address.parse().map_err(wrong)?);
        }
        if let Some(folder) = unsafe { optional_text(self.recordings, "recordings") }? {
            settings = settings.recordings(folder);
        }
        Ok(callboard_console::attach(runner, &settings)?)
    }

    #[cfg(not(feature = "console"))]
    unsafe fn attach(&self, _: &mut Runner) -> Result<String> {
        Err(CbResult::Unsupported.because("this library was built without the feature \"console\""))
    }
}

/// What cb_default_console_def calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_console_def_init(size: u32, def: *mut CbConsoleDef) -> CbResult {
    guard(|| unsafe { Out::sized(size, def, "def") }.map(|out| out.set(CbConsoleDef::new(size))))
}

/// Serves the console until the run is destroyed, and gives the link for the trainer to open. What she asks is
/// answered as you advance the run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_attach_console(
    run: CbRun,
    def: *const CbConsoleDef,
    link: *mut *const c_char,
) -> CbResult {
    run.answer(unsafe { Out::new(link, "link") }, |run, out| {
        let link = unsafe { definition(def, CbConsoleDef::new(0))?.attach(&mut run.runner) }?;
        out.set(run.arena.text(&link));
        Ok(())
    })
}
