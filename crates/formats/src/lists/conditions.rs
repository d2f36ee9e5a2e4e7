//! The air of each room over time, as a fire engineer has worked it out.

use std::collections::BTreeSet;

use base::Diagnostic;
use base::spelling::fold;

use super::{Columns, Script, cell, in_quotes, seconds, unit_s};

const COLUMNS: Columns<8> = Columns([
    &["time", "t"],
    &["room", "location", "compartment"],
    &["smoke", "extinction", "extinctioncoefficient"],
    &["visibility"],
    &["temperature", "airtemperature", "temp"],
    &["co", "carbonmonoxide"],
    &["co2", "carbondioxide"],
    &["o2", "oxygen", "oxygenlevel"],
]);
/// For each column after the room: its quality, its unit as a heading may give it, and what it may be.
const QUANTITIES: [(&str, &[&str], [f64; 2]); 6] = [
    ("smoke", &["1/m", "/m", "m-1", "m^-1", "per m"], [0.0, 1e4]),
    ("smoke", &["m"], [1e-3, 1e9]),
    ("air temperature", &["c", "°c", "degc"], [-60.0, 2000.0]),
    ("carbon monoxide", &["ppm"], [0.0, 1e6]),
    ("carbon dioxide", &["%"], [0.0, 100.0]),
    ("oxygen level", &["%"], [1.0, 100.0]),
];
/// One sees this over the extinction coefficient.
const VISIBILITY: f64 = 3.0;

pub fn is_column(heading: &str) -> bool {
    COLUMNS.which(heading).is_some()
}

pub fn read(file: &str, text: &str) -> Result<Script, Diagnostic> {
    let table = crate::cast::read_as(
        file,
        text,
        is_column,
        "the table of conditions",
        "time,room,smoke,temperature,CO,CO2,O2",
    )?;
    let mut script = Script::new("the conditions");
    let [time, room, quantities @ ..] = COLUMNS.find(file, &table, &[0, 1], &mut script.warnings)?;
    for (&place, (_, units, _)) in quantities.iter().zip(QUANTITIES) {
        let heading = cell(&table.header, place);
        if heading.split(['(', '[', ')', ']']).nth(1).is_some_and(|unit| !units.contains(&fold(unit).as_str())) {
            let error = Diagnostic::error(format!("the column \"{heading}\" is in another unit than is read"));
            return Err(error.on_line(file, table.header.line).help(format!("give it in {}", units[0])));
        }
    }
    let mut rows = Vec::new();
    for row in &table.rows {
        let own_s = seconds(cell(row, time), unit_s(cell(&table.header, time)), table.commas_are_decimal);
        let error = || {
            Diagnostic::error("this row lacks a time or a room")
                .on_line(file, row.line)
                .help("give the time in seconds")
        };
        rows.push((own_s.filter(|_| !cell(row, room).is_empty()).ok_or_else(error)?, row));
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));

    for line in ["use fire", "", &format!("script {}:", script.name), "    scene air 0:"] {
        script.add(&table.header, line);
    }
    let mut rooms = BTreeSet::new();
    for (_, row) in rows.iter().filter(|own| rooms.insert(fold(cell(own.1, room)))) {
        script.add(row, &format!("        make {} prescribed", in_quotes(cell(row, room))));
    }
    let (mut last_s, mut scene) = (0.0, 0);
    for (time_s, row) in rows {
        if time_s > last_s {
            scene += 1;
            script.add(row, &format!("        after {:.2} s -> air {scene}", time_s - last_s));
            script.add(row, &format!("    scene air {scene}:"));
            last_s = time_s;
        }
        for (column, (&place, (quality, units, [least, most]))) in quantities.iter().zip(QUANTITIES).enumerate() {
            let text = cell(row, place).trim_end_matches('%');
            if text.is_empty() {
                continue;
            }
            let number =
                crate::text::number(text, table.commas_are_decimal).ok().filter(|own| (least..=most).contains(own));
            let number = number.ok_or_else(|| {
                let error = Diagnostic::error(format!("the {} cannot be \"{text}\"", cell(&table.header, place)));
                error.on_line(file, row.line).help(format!("give a number from {least} to {most}, in {}", units[0]))
            })?;
            let number = if column == 1 { VISIBILITY / number } else { number };
            script
                .add(row, &format!("        set the {quality} of {} to {}", in_quotes(cell(row, room)), number as f32));
        }
    }
    script.add(&table.header, "        then -> success");
    Ok(script)
}
