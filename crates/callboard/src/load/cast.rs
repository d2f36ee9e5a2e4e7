//! Gives a cast's rows their meaning. Names and kinds are read first, since behaviour can refer to them.

use std::collections::BTreeMap;

use base::spelling::{advice, closest, fold, slips, squash};
use base::{Diagnostic, Severity};
use formats::cast::{Row, Table};
use formats::plan::Plan;
use formats::text;
use indexmap::{IndexMap, IndexSet};
use lang::{Settings, Source};
use mind::{Map, Profile};
use nav::Ground;
use program::{KindId, Ontology, Program, QualityId};

use super::meaning::Meaning;
use super::qualities::{Reader, Refusal};
use super::{Part, arrivals, report, settings, spot};

const COLUMNS: [&str; 15] = [
    "name",
    "kind",
    "role",
    "model",
    "count",
    "location",
    "x",
    "y",
    "level",
    "elevation",
    "knows",
    "group",
    "group size",
    "family",
    "rate",
];
const MOST_ACTORS: usize = 1_000_000;

pub(super) struct Rows {
    file: String,
    table: Table,
    /// The names and the kind of each row that has them.
    actors: Vec<Option<(Vec<String>, KindId)>>,
}

/// One row, read by the names of its columns.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    table: &'a Table,
    row: &'a Row,
}

impl<'a> Cells<'a> {
    pub fn get(self, column: &str) -> Option<&'a str> {
        let index = self.table.header.cells.iter().position(|cell| squash(cell) == squash(column))?;
        Some(self.row.cells[index].as_str()).filter(|cell| !cell.is_empty())
    }

    pub fn number(self, column: &str) -> Result<Option<f64>, Refusal> {
        let read = |cell| {
            text::number(cell, self.table.commas_are_decimal)
                .map_err(|help| (format!("the {column} cannot be \"{cell}\""), help.to_owned()))
        };
        self.get(column).map(read).transpose()
    }
}

pub(super) fn read(
    ontology: &Ontology,
    source: &Source,
    settings: &Settings,
    meaning: &Meaning,
    problems: &mut Vec<Diagnostic>,
) -> Result<Rows, Diagnostic> {
    let core = &ontology.core;
    let of_actors =
        ontology.kinds.iter().filter(|&(id, _)| ontology.is_a(id, core.actor)).flat_map(|(_, kind)| &kind.qualities);
    let of_actors = of_actors.collect::<IndexSet<_>>().into_iter().map(|&own| ontology.qualities[own].name.as_str());
    let columns: Vec<&str> = COLUMNS.into_iter().chain(of_actors).collect();
    let squashed: IndexSet<String> = columns.iter().map(|own| squash(own)).collect();
    let is_column = |cell: &str| squashed.contains(&squash(cell));
    let mut table = formats::cast::read(&source.name, &source.text, is_column)?;
    check_header(&source.name, &table.header, &columns, problems)?;

    let unread = std::mem::take(&mut table.rows);
    let mut rows = Rows { file: source.name.clone(), actors: Vec::new(), table };
    let mut naming = Naming::default();
    let footnotes = first_footnote(&unread);
    for mut row in unread {
        if footnotes.is_some_and(|line| row.line >= line) {
            let warning =
                Diagnostic::warning("this row is taken for a note, and is passed over").on_line(&source.name, row.line);
            problems.push(warning.help("delete it or, if it is an actor, fill in another of its cells"));
            continue;
        }
        if row
            .cells
            .iter()
            .find(|cell| !cell.is_empty())
            .is_some_and(|first| ["total", "sum"].contains(&fold(first).trim_end_matches(':')))
        {
            let warning = Diagnostic::warning("this row is taken for a total, and is passed over")
                .on_line(&source.name, row.line);
            problems.push(warning.help("delete it, or give the actor another name"));
            continue;
        }
        let is_variable = rows.cell(&row, "count").is_some_and(|count| count.starts_with('$'));
        let actors = fill_in(&mut row, settings)
            .and_then(|()| rows.actors_of(ontology, meaning, &row, is_variable, &mut naming));
        rows.actors.push(report(actors.map_err(|refusal| rows.error(&row, refusal)), problems));
        rows.table.rows.push(row);
    }
    if rows.actors.iter().all(|row| row.as_ref().is_some_and(|(names, _)| names.is_empty())) {
        problems.push(
            Diagnostic::warning("the cast has nobody in it").in_file(&source.name).help("add a row for each actor"),
        );
    }
    Ok(rows)
}

/// The line from which the rows are remarks: they stand apart under the table, have one cell each, and read as no name does.
fn first_footnote(rows: &[Row]) -> Option<usize> {
    let filled = |row: &Row| row.cells.iter().filter(|own| !own.is_empty()).count();
    let last = rows.iter().rposition(|row| filled(row) > 1)?;
    let is_remark = |text: String| text.split_whitespace().count() > 3 || text.contains([':', '*']);
    let mut pairs = rows[last..].windows(2);
    pairs.find(|own| own[1].line > own[0].line + 1 && is_remark(own[1].cells.concat())).map(|own| own[1].line)
}

fn check_header(file: &str, header: &Row, columns: &[&str], problems: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let named = || header.cells.iter().filter(|cell| !cell.is_empty());
    let has = |column: &str| named().filter(|cell| squash(cell) == squash(column)).count();
    for cell in named() {
        let note = |severity, cause: &str| {
            Diagnostic::new(severity, format!("the column \"{cell}\" {cause}")).on_line(file, header.line)
        };
        if columns.iter().any(|column| squash(column) == squash(cell)) {
            if has(cell) > 1 {
                return Err(note(Severity::Error, "is there twice").help("delete or rename one"));
            }
            continue;
        }
        // Passing over a misspelt column would change the run without a word.
        let without_unit = cell.split(['(', '[', '/']).next().unwrap_or_default().trim();
        let meant = closest(without_unit, columns.iter().copied())
            .filter(|meant| slips(without_unit, meant) <= meant.len() / 4);
        match meant.filter(|meant| has(meant) == 0) {
            Some(meant) => {
                let units =
                    if cell.len() > without_unit.len() { " Its cells must be in seconds and metres." } else { "" };
                let help = format!("did you mean \"{meant}\"?{units}");
                return Err(note(Severity::Error, "is not one that a cast has").help(help));
            }
            None => problems.push(
                note(Severity::Warning, "is passed over")
                    .help("to use it, give a kind of actor that quality in a .play file"),
            ),
        }
    }
    Ok(())
}

/// Replaces each cell that is `$name` with that setting.
fn fill_in(row: &mut Row, settings: &Settings) -> Result<(), Refusal> {
    for cell in &mut row.cells {
        let Some(name) = cell.strip_prefix('$').filter(|name| name.starts_with(char::is_alphabetic)) else { continue };
        let unknown = |help| (format!("there is no setting called \"{name}\""), help);
        *cell = settings::text_of(settings, name).map_err(unknown)?;
    }
    Ok(())
}

#[derive(Default)]
struct Naming {
    /// The line that each name is on.
    lines: IndexMap<String, usize>,
    /// The last number given after each stem.
    numbers: BTreeMap<String, usize>,
}

impl Naming {
    fn numbered(&mut self, stem: &str, line: usize) -> String {
        let number = self.numbers.entry(fold(stem)).or_default();
        loop {
            *number += 1;
            let name = format!("{stem} {number}");
            if let indexmap::map::Entry::Vacant(free) = self.lines.entry(fold(&name)) {
                free.insert(line);
                return name;
            }
        }
    }
}

impl Rows {
    /// The name and kind of every actor, in order.
    pub fn actors(&self) -> impl Iterator<Item = (&String, KindId)> {
        self.actors.iter().flatten().flat_map(|(names, kind)| names.iter().map(|name| (name, *kind)))
    }

    fn cell<'a>(&'a self, row: &'a Row, column: &str) -> Option<&'a str> {
        Cells { table: &self.table, row }.get(column)
    }

    fn error(&self, row: &Row, (cause, help): Refusal) -> Diagnostic {
        Diagnostic::error(cause).on_line(&self.file, row.line).help(help)
    }

    /// A staff list says under "role" that someone is a nurse.
    fn kind_by_role(&self, ontology: &Ontology, row: &Row) -> Option<KindId> {
        let name = self.cell(row, "role").filter(|_| self.cell(row, "kind").is_none())?;
        ontology.kind_named(name).filter(|&kind| ontology.is_a(kind, ontology.core.actor))
    }

    fn actors_of(
        &self,
        ontology: &Ontology,
        meaning: &Meaning,
        row: &Row,
        is_variable: bool,
        naming: &mut Naming,
    ) -> Result<(Vec<String>, KindId), Refusal> {
        let own_name = self.cell(row, "name").filter(|_| self.cell(row, "count").is_none_or(|count| count == "1"));
        let usual = own_name.and_then(|name| meaning.kind_of_actor(ontology, name));
        let usual = usual.or(self.kind_by_role(ontology, row)).unwrap_or(ontology.core.person);
        let kind = self.cell(row, "kind").map_or(Ok(usual), |name| {
            let name = meaning.imported.preferred(name);
            ontology.kind_named(name).filter(|&kind| ontology.is_a(kind, ontology.core.actor)).ok_or_else(|| {
                let help = match closest(name, ontology.names_of_kinds_of(ontology.core.actor)) {
                    Some(meant) => format!("did you mean \"{meant}\"?"),
                    None => format!(
                        "{}; or declare it in a .play file: kind {} is a Person",
                        advice(name, ontology.names_of_kinds_of(ontology.core.person)),
                        name.split_whitespace().map(base::spelling::capitalised).collect::<String>()
                    ),
                };
                (format!("there is no kind of actor called \"{name}\""), help)
            })
        })?;
        let count = self.cell(row, "count").map_or(Ok(1), |cell| {
            // A spreadsheet may add a decimal or two, but "1.000" may as well be a thousand.
            let whole =
                [".0", ",0", ".00", ",00"].iter().find_map(|decimals| cell.strip_suffix(decimals)).unwrap_or(cell);
            let count =
                whole.parse::<usize>().ok().filter(|count| count.saturating_add(naming.lines.len()) <= MOST_ACTORS);
            count.ok_or((
                format!("the count cannot be \"{cell}\""),
                format!("write a whole number in plain digits; a cast can have {MOST_ACTORS} in all"),
            ))
        })?;
        let names = match self.cell(row, "name") {
            Some(name) if count == 1 && !is_variable => match naming.lines.insert(fold(name), row.line) {
                Some(line) => {
                    return Err((
                        format!("line {line} already has someone called \"{name}\""),
                        "give each their own name".to_owned(),
                    ));
                }
                None => vec![name.to_owned()],
            },
            stem => (0..count).map(|_| naming.numbered(stem.unwrap_or(&ontology.kinds[kind].name), row.line)).collect(),
        };
        Ok((names, kind))
    }

    pub fn parts(
        mut self,
        program: &Program,
        ground: &Ground,
        plan: &Plan,
        reader: &mut Reader,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Part> {
        let mut parts = Vec::new();
        for (row, actors) in self.table.rows.iter().zip(std::mem::take(&mut self.actors)) {
            let Some((names, kind)) = actors else { continue };
            let (mut qualities, mut draws) = (Vec::new(), Vec::new());
            for (column, cell) in self.table.header.cells.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
                let ontology = &program.ontology;
                let is_of_actors = |&quality: &QualityId| {
                    ontology
                        .kinds
                        .iter()
                        .any(|(id, kind)| ontology.is_a(id, ontology.core.actor) && kind.slot(quality).is_some())
                };
                let Some(quality) = ontology
                    .quality_named(column)
                    .filter(is_of_actors)
                    .filter(|_| COLUMNS.iter().all(|own| squash(own) != squash(column)))
                else {
                    continue;
                };
                if let Some(draw) = reader.draw(kind, quality, cell, self.table.commas_are_decimal) {
                    draws.extend(report(draw.map_err(|refusal| self.error(row, refusal)), problems));
                    continue;
                }
                let value = reader.value(kind, quality, cell, self.table.commas_are_decimal);
                qualities.extend(
                    report(value.map_err(|refusal| self.error(row, refusal)), problems).map(|value| (quality, value)),
                );
            }
            let map = report(self.map(row, reader).map_err(|refusal| self.error(row, refusal)), problems);
            let profile =
                report(self.profile(program, row, kind).map_err(|refusal| self.error(row, refusal)), problems);
            let cells = Cells { table: &self.table, row };
            let spot =
                report(spot::read(cells, ground, plan, reader).map_err(|refusal| self.error(row, refusal)), problems);
            let arrival = arrivals::grouping(cells).and_then(|grouping| Ok((grouping, arrivals::rate_per_s(cells)?)));
            let arrival = report(arrival.map_err(|refusal| self.error(row, refusal)), problems);
            let first_body = parts.last().map_or(0, |last: &Part| last.first_body + last.names.len());
            let part = |(((profile, map), spot), (grouping, rate_per_s))| Part {
                draws,
                grouping,
                rate_per_s,
                first_body,
                names,
                kind,
                profile,
                map,
                qualities,
                spot,
                file: self.file.clone(),
                line: row.line,
            };
            parts.extend(profile.zip(map).zip(spot).zip(arrival).map(part));
        }
        parts
    }

    fn profile(&self, program: &Program, row: &Row, kind: KindId) -> Result<Profile, Refusal> {
        let find = |column: &str, known: Vec<&str>| {
            let index = |name: &str| known.iter().position(|known| squash(known) == squash(name));
            let unknown =
                |name: &str| (format!("there is no {column} called \"{name}\""), advice(name, known.iter().copied()));
            self.cell(row, column)
                .map(|name| index(name).map(|index| index as u32).ok_or_else(|| unknown(name)))
                .transpose()
        };
        let role = find("role", program.roles.rows().iter().map(|role| role.name.as_str()).collect())
            .or_else(|refusal| self.kind_by_role(&program.ontology, row).map(|_| None).ok_or(refusal))?;
        let choosable = || program.roles.rows().iter().flat_map(|role| &role.models);
        let model = find("model", choosable().map(|&model| program.models[model].name.as_str()).collect())?;
        Ok(Profile::new(
            program,
            kind,
            role.map(program::RoleId),
            model.and_then(|index| choosable().nth(index as usize).copied()),
        ))
    }

    fn map(&self, row: &Row, reader: &Reader) -> Result<Map, Refusal> {
        let cell = self.cell(row, "knows").unwrap_or("everything");
        let core = &reader.ontology.core;
        let find = |name: &str| {
            reader.things(name, core.place).or_else(|refusal| reader.things(name, core.gate).map_err(|_| refusal))
        };
        match fold(cell).as_str() {
            "everything" | "all" => Ok(Map::default()),
            "nothing" | "none" => Ok(Map::of(&[])),
            _ => {
                let names = cell.split('|').map(str::trim).filter(|name| !name.is_empty());
                let things = names.map(find).collect::<Result<Vec<_>, _>>().map_err(|(cause, help)| {
                    (cause, format!("{help}\n\"knows\" is everything, nothing, or places with | between them"))
                })?;
                Ok(Map::of(&things.concat()))
            }
        }
    }
}
