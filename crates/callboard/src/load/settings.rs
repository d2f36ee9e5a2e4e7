//! A scenario's settings: their defaults, and the values that one run gives them.

use base::Diagnostic;
use base::spelling::advice;
use formats::manifest::{self, Manifest};
use formats::text;
use lang::{Setting, Settings};
use nav::Flow;

/// Every scenario has this setting, whether it declares it or not.
const FLOW: &str = "flow";
const FLOWS: [(&str, Flow); 2] = [("measured", Flow::MEASURED), ("design", Flow::DESIGN)];

pub(crate) fn read(manifest: &Manifest, overrides: &[(&str, &str)]) -> Result<(Settings, Flow), Diagnostic> {
    let mut settings = Settings::from([(FLOW.to_owned(), Setting::Text(FLOWS[0].0.to_owned()))]);
    for (name, default) in &manifest.settings {
        let setting = match default.get_ref() {
            manifest::Default::Flag(flag) => Setting::Flag(*flag),
            manifest::Default::Number(number) if (*number as f32).is_finite() => Setting::Number(*number),
            manifest::Default::Number(_) => return Err(manifest.error(default.span(), "this number is out of range")),
            manifest::Default::Text(text) => Setting::Text(text.clone()),
        };
        if name.eq_ignore_ascii_case(FLOW) {
            flow(&setting).map_err(|help| manifest.error(default.span(), "there is no such flow").help(help))?;
        }
        settings.insert(name.to_lowercase(), setting);
    }

    for &(name, value) in overrides {
        let (name, value) = (name.trim(), value.trim());
        let help = advice(name, settings.keys().map(String::as_str));
        let setting = settings.get_mut(&name.to_lowercase());
        let setting = setting.ok_or_else(|| {
            Diagnostic::error(format!("there is no setting called \"{name}\"")).in_file(manifest::FILE).help(help)
        })?;
        let refuse = |help: &str| {
            Diagnostic::error(format!("the setting \"{name}\" cannot be \"{value}\""))
                .in_file(manifest::FILE)
                .help(help)
        };
        *setting = match setting {
            Setting::Flag(_) => Setting::Flag(text::flag(value).ok_or_else(|| refuse("write yes or no"))?),
            Setting::Number(_) => Setting::Number(text::number(value, false).map_err(refuse)?),
            Setting::Text(_) => Setting::Text(value.to_owned()),
        };
    }
    let flow = flow(&settings[FLOW]).map_err(|help| {
        Diagnostic::error(format!("the setting \"flow\" cannot be \"{}\"", as_text(&settings[FLOW]))).help(help)
    })?;
    Ok((settings, flow))
}

/// Fails with advice.
fn flow(setting: &Setting) -> Result<Flow, String> {
    let text = as_text(setting);
    let found = FLOWS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
    found.map(|(_, flow)| flow).ok_or_else(|| advice(&text, FLOWS.map(|(name, _)| name)))
}

/// Fails with advice.
pub(crate) fn text_of(settings: &Settings, name: &str) -> Result<String, String> {
    settings.get(&name.to_lowercase()).map(as_text).ok_or_else(|| advice(name, settings.keys().map(String::as_str)))
}

/// As it would be typed in a cell.
pub(crate) fn as_text(setting: &Setting) -> String {
    match setting {
        Setting::Flag(flag) => flag.to_string(),
        Setting::Number(number) => number.to_string(),
        Setting::Text(text) => text.clone(),
    }
}
