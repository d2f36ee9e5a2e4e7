//! Keeps the console's types the same as these. `UPDATE=1 cargo test -p callboard-protocol` writes them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::frame::{FACES, HEADER_BYTES, POSE_BYTES, POSTURES, state};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let config = Config::default();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            self.0.insert(T::ident(&config), format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_consoles_types_are_up_to_date() {
    let mut all = Declarations::default();
    all.visit::<crate::Message>();
    all.visit::<crate::Request>();
    let (seated, pushing, pushed) = (state::SEATED, state::PUSHING, state::PUSHED);
    let (remembered, busy, version) = (state::REMEMBERED, state::BUSY, crate::VERSION);
    let text = format!(
        "export const VERSION = {version};\n\
         export const HEADER_BYTES = {HEADER_BYTES};\n\
         export const POSE_BYTES = {POSE_BYTES};\n\
         export const STATE = {{ seated: {seated}, pushing: {pushing}, pushed: {pushed}, remembered: {remembered}, busy: {busy} }} as const;\n\
         export const FACES = {FACES:?} as const;\n\
         export const POSTURES = {POSTURES:?} as const;\n\n{}",
        all.0.into_values().collect::<Vec<_>>().join("\n")
    );
    compare("protocol.ts", &text);
}

#[test]
fn the_editors_types_are_up_to_date() {
    use crate::editing::*;
    let mut all = Declarations::default();
    <(State, Beginning, Saving, Saved, Importing, Imported, Text, Asking)>::visit_generics(&mut all);
    <(Problem, Survey, Catalogue, Mark, Suggestion, Hint, Deed)>::visit_generics(&mut all);
    compare("editing.ts", &all.0.into_values().collect::<Vec<_>>().join("\n"));
}

fn compare(file: &str, text: &str) {
    let text = format!("// Generated from crates/protocol by `UPDATE=1 cargo test -p callboard-protocol`.\n\n{text}");
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = format!("{}/../../console/src/generated/{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &text).expect("the console's folder can be written");
    }
    let stored = std::fs::read_to_string(path).unwrap_or_default().replace('\r', "");
    assert!(stored == text, "they have changed: run this test with UPDATE=1");
}
