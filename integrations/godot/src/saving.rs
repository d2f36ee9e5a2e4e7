//! Saved games, recordings and reloading.

use godot::prelude::*;

use crate::runner::CallboardRunner;

#[godot_api(secondary)]
impl CallboardRunner {
    /// The whole run, to keep in a saved game.
    #[func]
    fn snapshot(&self) -> PackedByteArray {
        self.ask(|runner| Ok(runner.snapshot().into())).unwrap_or_default()
    }

    /// A hash of the whole run, as the command line prints it.
    #[func]
    fn get_state_hash(&self) -> String {
        self.ask(|runner| Ok(format!("{:016x}", runner.run().state_hash()))).unwrap_or_default()
    }

    /// Completes the file that `record` began.
    #[func]
    fn finish_recording(&mut self) -> bool {
        self.change(|runner| Ok(runner.finish_recording()?)).is_some()
    }

    #[func(rename = _restore)]
    fn restore(&mut self, saved: PackedByteArray) -> bool {
        self.change(|runner| Ok(runner.restore(saved.as_slice())?)).is_some()
    }

    #[func(rename = _record)]
    fn record(&mut self, path: String) -> bool {
        self.change(|runner| Ok(runner.record(path)?)).is_some()
    }

    #[func(rename = _reload)]
    fn reload(&mut self, files: AnyDictionary, settings: AnyDictionary) -> bool {
        let Some(scenario) = self.report(self.scenario(&files, &settings)) else { return false };
        self.change(|runner| Ok(runner.reload(&scenario)?)).is_some()
    }
}
