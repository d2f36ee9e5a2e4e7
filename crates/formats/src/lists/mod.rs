//! Tables that become scripts: a master scenario events list, and a fire engineer's conditions.

pub mod conditions;
pub mod events;

use base::Diagnostic;
use base::spelling::bare;

use crate::cast::{Row, Table};

/// The text of a `.play` file that was made from a table.
pub struct Script {
    /// That of the script to start.
    pub name: &'static str,
    pub text: String,
    /// The table's line for each of the text's.
    lines: Vec<usize>,
    pub warnings: Vec<Diagnostic>,
}

impl Script {
    fn new(name: &'static str) -> Self {
        Self { name, text: String::new(), lines: Vec::new(), warnings: Vec::new() }
    }

    fn add(&mut self, row: &Row, line: &str) {
        self.text += &(line.replace(char::is_control, " ") + "\n");
        self.lines.push(row.line);
    }

    /// The table's line that this one of the text came from, and what this one says.
    pub fn source_of(&self, line: usize) -> Option<(usize, &str)> {
        let index = line.checked_sub(1)?;
        Some((*self.lines.get(index)?, self.text.lines().nth(index)?.trim()))
    }
}

/// Each column's headings, as [`bare`] gives them.
struct Columns<const N: usize>([&'static [&'static str]; N]);

impl<const N: usize> Columns<N> {
    /// A unit in brackets is no part of a heading.
    fn which(&self, heading: &str) -> Option<usize> {
        let name = if heading.trim() == "#" { "number".to_owned() } else { bare(heading.split(['(', '[']).next()?) };
        self.0.iter().position(|names| names.contains(&name.as_str()))
    }

    /// Where each is in the table. `needed` are those that it must have.
    fn find(
        &self,
        file: &str,
        table: &Table,
        needed: &[usize],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<[Option<usize>; N], Diagnostic> {
        let (mut places, line) = ([None; N], table.header.line);
        let all = self.0.map(|names| names[0]).join(", ");
        for (place, heading) in table.header.cells.iter().enumerate().filter(|own| !own.1.is_empty()) {
            match self.which(heading) {
                Some(column) if places[column].replace(place).is_some() => {
                    let error = Diagnostic::error(format!("the column \"{heading}\" says what another does"));
                    return Err(error.on_line(file, line).help("delete or rename one"));
                }
                Some(_) => {}
                None => {
                    let warning = Diagnostic::warning(format!("the column \"{heading}\" is passed over"));
                    warnings.push(warning.on_line(file, line).help(format!("those that are read are: {all}")));
                }
            }
        }
        match needed.iter().find(|&&column| places[column].is_none()) {
            Some(&column) => Err(Diagnostic::error(format!("there is no column called \"{}\"", self.0[column][0]))
                .on_line(file, line)
                .help("add it")),
            None => Ok(places),
        }
    }
}

fn cell(row: &Row, place: Option<usize>) -> &str {
    place.map_or("", |place| row.cells[place].as_str())
}

/// The seconds in a bare number under this heading.
fn unit_s(heading: &str) -> f64 {
    if heading.to_lowercase().contains("min") { 60.0 } else { 1.0 }
}

/// `90`, `1:30`, `0:01:30` or `T+90`. `None` for anything else.
fn seconds(text: &str, unit_s: f64, commas_are_decimal: bool) -> Option<f64> {
    let text = text.trim_start_matches(['T', 't', '+', ' ']);
    let part = |own: &str| {
        crate::text::number(own, commas_are_decimal).ok().filter(|&number| number >= 0.0 && !own.contains('%'))
    };
    let whole = text.splitn(3, ':').try_fold(0.0, |sum, own| Some(60.0 * sum + part(own)?))?;
    Some(if text.contains(':') { whole } else { whole * unit_s })
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace(['"', '“', '”', '„'], "'"))
}
