//! Orders, scripts and the trainer's console.

use callboard::{Input, Objective, Outcome, Runner, Standing};
use godot::prelude::*;

use crate::runner::{CallboardRunner, Refusal};
use crate::variants::{strings, variant};

fn objective(objective: Objective) -> VarDictionary {
    let standing = match objective.standing {
        Standing::NotBegun => "not begun",
        Standing::Met => "met",
        Standing::Missed => "missed",
        _ => "open",
    };
    vdict! { "name" => objective.name, "standing" => standing, "points" => objective.points }
}

#[godot_api(secondary)]
impl CallboardRunner {
    /// Gives an order in English to a name, several names, a kind, a role or `everyone`.
    #[func]
    fn order(&mut self, whom: String, text: String) -> bool {
        self.send(|| Ok(Input::Order(whom, text)))
    }

    /// The labels of the choices that scripts are waiting on.
    #[func]
    fn get_choices(&self) -> PackedStringArray {
        self.ask(|runner| Ok(strings(runner.run().choices()))).unwrap_or_default()
    }

    /// Takes one of the choices that scripts are waiting on.
    #[func]
    fn choose(&mut self, label: String) -> bool {
        self.send(|| Ok(Input::Choose(label)))
    }

    /// Carries out a line such as a scene has: `start the night round`, or `make the side door locked`.
    #[func]
    fn direct(&mut self, line: String) -> bool {
        self.send(|| Ok(Input::Direct(line)))
    }

    /// The names of the scenes in which scripts are waiting.
    #[func]
    fn get_script_scenes(&self) -> PackedStringArray {
        self.ask(|runner| Ok(strings(runner.run().scenes().map(|own| own.name)))).unwrap_or_default()
    }

    /// Each has a `name`, `points`, and a `standing`: `not begun`, `open`, `met` or `missed`.
    #[func]
    fn get_objectives(&self) -> Array<VarDictionary> {
        self.ask(|runner| Ok(runner.run().objectives().map(objective).collect())).unwrap_or_default()
    }

    /// Empty until the main script ends, and then `success` or `fail`.
    #[func]
    fn get_outcome(&self) -> StringName {
        match self.running().and_then(|runner| runner.run().outcome()) {
            None => "",
            Some(Outcome::Success) => "success",
            Some(_) => "fail",
        }
        .into()
    }

    #[func(rename = _query)]
    fn query(&self, expression: String) -> Variant {
        self.ask(|runner| Ok(variant(&runner.run().query(&expression)?))).unwrap_or_default()
    }

    #[func(rename = _attach_console)]
    fn attach_console(&mut self, port: i64, address: String, recordings: String) -> String {
        self.change(|runner| attach(runner, port, &address, &recordings)).unwrap_or_default()
    }
}

#[cfg(feature = "console")]
fn attach(runner: &mut Runner, port: i64, address: &str, recordings: &str) -> Result<String, Refusal> {
    let port = port.try_into().map_err(|_| format!("{port} is not a port: give one from 0 to 65535"))?;
    let address = address.parse().map_err(|_| format!("\"{address}\" is not an IP address"))?;
    let settings = callboard_console::Settings::default().port(port).listen(address).recordings(recordings);
    Ok(callboard_console::attach(runner, &settings)?)
}

#[cfg(not(feature = "console"))]
fn attach(_: &mut Runner, _: i64, _: &str, _: &str) -> Result<String, Refusal> {
    Err("the extension was built without its \"console\" feature".into())
}
