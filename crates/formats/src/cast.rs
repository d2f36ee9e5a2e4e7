//! A cast as a table of text, from CSV with commas, semicolons or tabs.

use base::Diagnostic;

pub struct Table {
    pub header: Row,
    pub rows: Vec<Row>,
    /// It is separated by semicolons, as it is where a comma is the decimal mark.
    pub commas_are_decimal: bool,
}

pub struct Row {
    pub line: usize,
    /// Trimmed, and as many as the header has.
    pub cells: Vec<String>,
}

/// A title may stand above the header, within this many rows.
const MOST_TITLE_ROWS: usize = 10;

/// The header is the first of the rows with the most cells for which `is_column` holds.
pub fn read(file: &str, text: &str, is_column: impl Fn(&str) -> bool) -> Result<Table, Diagnostic> {
    read_as(file, text, is_column, "the cast", "name,kind,count,location")
}

/// The same for any other table, with what it is called and an example of its header.
pub fn read_as(
    file: &str,
    text: &str,
    is_column: impl Fn(&str) -> bool,
    called: &str,
    example: &str,
) -> Result<Table, Diagnostic> {
    let mut best: Option<(usize, u8, usize)> = None;
    for separator in [b',', b';', b'\t', b'|'] {
        for (index, row) in rows(text, separator).take(MOST_TITLE_ROWS).enumerate() {
            let columns = row.cells.iter().filter(|cell| is_column(cell)).count();
            if columns > best.map_or(0, |(most, ..)| most) {
                best = Some((columns, separator, index));
            }
        }
    }
    let Some((_, separator, titles)) = best else {
        let error = Diagnostic::error(format!("{called} has no row that names its columns")).on_line(file, 1);
        return Err(error.help(format!("start it with a row like: {example}")));
    };
    let mut rows: Vec<Row> = rows(text, separator).skip(titles).collect();
    let header = rows.remove(0);
    // A long table may repeat its header.
    rows.retain(|row| row.cells != header.cells);
    // One that was pasted from a chat or a wiki may end in a fence.
    rows.retain(|row| row.cells != ["```"]);
    for row in &mut rows {
        if row.cells.iter().any(|cell| cell.lines().skip(1).any(|line| line.contains(char::from(separator)))) {
            let error = Diagnostic::error("a quotation mark opens a cell here that runs on over the next rows");
            return Err(error.on_line(file, row.line).help("close it, or remove it"));
        }
        let unnamed = |&(index, cell): &(usize, &String)| {
            !cell.is_empty() && header.cells.get(index).is_none_or(String::is_empty)
        };
        // Spreadsheet programs number the rows in a first column with no name.
        if let Some((_, cell)) = row.cells.iter().enumerate().skip(1).find(unnamed) {
            let error =
                Diagnostic::error(format!("\"{cell}\" is in a column that has no name")).on_line(file, row.line);
            return Err(error.help("name the column, or put quotes round a cell that has a comma in it"));
        }
        row.cells.resize(header.cells.len(), String::new());
    }
    if separator == b';' {
        refuse_thousands(file, &rows)?;
    }
    Ok(Table { header, rows, commas_are_decimal: separator == b';' })
}

/// Beside decimal commas, `1.200` is as likely to be over a thousand as not.
fn refuse_thousands(file: &str, rows: &[Row]) -> Result<(), Diagnostic> {
    let cells = || rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row.line, cell.as_str())));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|own| own.is_ascii_digit());
    let lengths = |cell: &str, mark| {
        let (whole, rest) = cell.trim_start_matches('-').split_once(mark)?;
        (is_digits(whole) && is_digits(rest)).then_some((whole.trim_start_matches('0').len(), rest.len()))
    };
    let doubtful = cells().find(|own| matches!(lengths(own.1, '.'), Some((1..=3, 3))));
    let Some((line, cell)) = doubtful.filter(|_| cells().any(|own| lengths(own.1, ',').is_some())) else {
        return Ok(());
    };
    let error =
        Diagnostic::error(format!("\"{cell}\" can be read in two ways, since other numbers have a decimal comma"));
    Err(error.on_line(file, line).help(format!("write {} or {}", cell.replace('.', ""), cell.replace('.', ","))))
}

/// Those that are not blank.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Reading text from memory, with rows of any length, cannot fail.
    let rows = reader.into_records().flatten().map(|record| {
        // The reader places a row at the first of the empty lines above it.
        let (line, byte) =
            record.position().map_or((1, 0), |position| (position.line() as usize, position.byte() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line, cells: record.iter().map(tidy).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// A space after a separator hides a cell's quotes from the reader.
fn tidy(cell: &str) -> String {
    let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| cell.starts_with(' '));
    let own = unquoted.unwrap_or(trimmed);
    // An apostrophe keeps a spreadsheet from taking it for a formula.
    let guarded = own.strip_prefix('\'').map(str::trim_start).filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    guarded.unwrap_or(own).replace('\u{a0}', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str) -> Result<Vec<(usize, String)>, String> {
        let table = read("cast.csv", text, |cell| ["name", "speed"].contains(&cell.to_lowercase().as_str()));
        let rows = table.map_err(|error| format!("{}: {}", error.line().unwrap(), error.message()))?.rows;
        Ok(rows.into_iter().map(|row| (row.line, row.cells.join("/"))).collect())
    }

    #[test]
    fn titles_blank_rows_and_semicolons_are_read_past_and_lines_keep_their_numbers() {
        let rows = check("Night shift, ward 3\n\n Name ;Speed;\n\n\nKim;1,2;\n;;\nAda\n");
        assert_eq!(rows, Ok(vec![(6, "Kim/1,2/".to_owned()), (8, "Ada//".to_owned())]));
    }

    #[test]
    fn cells_that_would_be_lost_are_refused() {
        assert_eq!(check("name,speed\nKim,1,2\n"), Err("2: \"2\" is in a column that has no name".to_owned()));
        assert!(check("name,speed\n\"Kim,1\nAda,2\n").unwrap_err().starts_with("2: a quotation mark"));
        assert!(check("Kim,1.2\n").unwrap_err().contains("no row that names its columns"));
    }

    #[test]
    fn a_point_before_three_digits_is_refused_beside_decimal_commas_alone() {
        let read = |text| read("t.csv", text, |cell| cell == "co" || cell == "speed").map(drop);
        assert!(
            read("speed;co\n1,5;20\n0,9;1.200").unwrap_err().message().contains("\"1.200\" can be read in two ways")
        );
        assert!(read("speed;co\n1.5;1.200").is_ok() && read("speed;co\n1,5;0.125").is_ok());
    }
}
