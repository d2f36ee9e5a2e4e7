//! A sheet of a workbook (xlsx, xls or ods) as CSV, with each row on the line of its own number.

use std::io::{self, Cursor, Read};

use base::Diagnostic;
use base::spelling::{advice, fold};
use calamine::{Data, Dimensions, Range, Reader, SheetVisible, Sheets};

const MOST_UNPACKED_MB: u64 = 256;
/// In the rectangle from a sheet's first cell to its last, all of which is held in memory.
const MOST_CELLS: u64 = 20_000_000;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The sheet that is `wanted`, or else the only one that has a cell for which `is_column` holds.
pub fn to_csv(
    file: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    is_column: impl Fn(&str) -> bool,
) -> Result<String, Diagnostic> {
    let unreadable = |cause: calamine::Error| {
        let error = Diagnostic::error(format!("the workbook cannot be read: {cause}")).in_file(file);
        error.help("save it again as .xlsx with no password, or as CSV")
    };
    if is_too_large(bytes) {
        let error = Diagnostic::error(format!("the workbook has over {MOST_UNPACKED_MB} MB when it is unpacked"));
        return Err(error.in_file(file).help("save the one sheet by itself"));
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> =
        shown.filter(|own| own.typ == calamine::SheetType::WorkSheet).map(|own| own.name.clone()).collect();
    let mut sheets = Vec::new();
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| fold(wanted) == fold(name))) {
        check_extent(file, &mut book, name)?;
        sheets.push((name.as_str(), book.worksheet_range(name).map_err(unreadable)?));
    }
    let has_header = |cells: &Range<Data>| {
        cells.used_cells().any(|(.., cell)| matches!(cell, Data::String(text) if is_column(text)))
    };
    if sheets.iter().any(|own| has_header(&own.1)) {
        sheets.retain(|own| has_header(&own.1));
    } else {
        sheets.truncate(1);
    }
    let all = || names.iter().map(String::as_str);
    let (name, cells) = match (&mut sheets[..], wanted) {
        ([only], _) => only,
        ([], Some(wanted)) => {
            return Err(Diagnostic::error(format!("there is no sheet called \"{wanted}\""))
                .in_file(file)
                .help(advice(wanted, all())));
        }
        ([], None) => return Err(Diagnostic::error("the workbook has no sheet").in_file(file)),
        (several, _) => {
            let names: Vec<&str> = several.iter().map(|own| own.0).collect();
            let error = Diagnostic::error(format!("several sheets could be meant: {}", names.join(", "))).in_file(file);
            return Err(error.help(format!("name one after the file, like \"{file}#{}\"", names[0])));
        }
    };
    if let Sheets::Xlsx(book) = &mut book {
        let merged = book.merge_cells_by_sheet_name(name).map_err(|cause| unreadable(cause.into()))?;
        fill_down(cells, &merged);
    }
    let formulas = book.worksheet_formula(name).unwrap_or_default();
    csv(file, cells, &formulas)
}

/// By unpacking it, since the sizes that it states may be false.
fn is_too_large(bytes: &[u8]) -> bool {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return false };
    let mut left = (MOST_UNPACKED_MB << 20) + 1;
    (0..archive.len()).any(|index| {
        if let Ok(part) = archive.by_index(index) {
            let mut part = part.take(left);
            drop(io::copy(&mut part, &mut io::sink()));
            left = part.limit();
        }
        left == 0
    })
}

fn check_extent(file: &str, book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<(), Diagnostic> {
    let Sheets::Xlsx(book) = book else { return Ok(()) };
    let Ok(mut cells) = book.worksheet_cells_reader(name) else { return Ok(()) };
    let (mut rows, mut columns) = (0, 0);
    while let Ok(Some(cell)) = cells.next_cell() {
        let (row, column) = cell.get_position();
        if *cell.get_value() != calamine::DataRef::Empty {
            (rows, columns) = (rows.max(u64::from(row) + 1), columns.max(u64::from(column) + 1));
        }
        if rows * columns > MOST_CELLS {
            let error = format!(
                "with the cell {}{}, the sheet \"{name}\" spans over {MOST_CELLS} cells",
                letters(column),
                u64::from(row) + 1
            );
            return Err(Diagnostic::error(error).in_file(file).help("delete what is far outside the table"));
        }
    }
    Ok(())
}

/// A cell that is merged over several rows holds for each of them.
fn fill_down(cells: &mut Range<Data>, merged: &[Dimensions]) {
    let last_row = cells.end().map_or(0, |end| end.0);
    for Dimensions { start, end } in merged.iter().filter(|own| own.start.1 == own.end.1) {
        if let Some(value) = cells.get_value(*start).cloned() {
            (start.0..=end.0.min(last_row)).for_each(|row| cells.set_value((row, start.1), value.clone()));
        }
    }
}

fn csv(file: &str, cells: &Range<Data>, formulas: &Range<String>) -> Result<String, Diagnostic> {
    let (first_row, first_column) = cells.start().unwrap_or_default();
    let mut text = "\n".repeat(first_row as usize);
    for (row, own) in (first_row..).zip(cells.rows()) {
        let cell = |(column, cell): (u32, &Data)| {
            let is_formula = formulas.get_value((row, column)).is_some_and(|own| !own.is_empty());
            written(cell, is_formula).map_err(|(cause, help)| {
                let error = Diagnostic::error(format!("the cell {}{} {cause}", letters(column), row + 1));
                error.on_line(file, row as usize + 1).help(help)
            })
        };
        text += &(first_column..).zip(own).map(cell).collect::<Result<Vec<_>, _>>()?.join(",");
        text.push('\n');
    }
    Ok(text)
}

fn written(cell: &Data, is_formula: bool) -> Result<String, (String, &'static str)> {
    Ok(match cell {
        Data::Empty if is_formula => {
            return Err((
                "has a formula that has not been worked out".to_owned(),
                "open the workbook, and save it again",
            ));
        }
        Data::Empty => String::new(),
        Data::Error(error) => return Err((format!("has the error {error}"), "mend its formula, or type its value")),
        Data::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        // Spreadsheets show fifteen digits, and hide the noise beyond.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 86_400.0).round() as u64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        // As a date it cannot pass for a number, which is what it may have been typed as.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => {
            let text = other.to_string().replace(['\r', '\n'], " ");
            let text =
                if matches!(other, Data::String(_)) { crate::measurements::as_text(&text).into_owned() } else { text };
            if text.contains([',', '"', ';', '\t', '|']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
        }
    })
}

fn letters(column: u32) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
