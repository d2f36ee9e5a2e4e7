//! A user's table, from CSV or from a sheet of a workbook.

use std::path::{Path, PathBuf};

use formats::{reading, workbook};
use report::{Failure, name_of};

/// Its name, and its contents as CSV. `FILE#SHEET` names a sheet.
pub fn read(path: &Path, is_column: impl Fn(&str) -> bool) -> Result<(String, Vec<u8>), Failure> {
    let (path, sheet) = match path.to_str().and_then(|own| own.rsplit_once('#')).filter(|_| !path.exists()) {
        Some((file, sheet)) => (PathBuf::from(file), Some(sheet)),
        None => (path.to_owned(), None),
    };
    let (name, bytes) = (name_of(&path), reading::file(&path).map_err(Failure::file("read", &path))?);
    as_csv(&name, bytes, sheet, is_column).map(|csv| (name, csv))
}

pub fn as_csv(
    name: &str,
    bytes: Vec<u8>,
    sheet: Option<&str>,
    is_column: impl Fn(&str) -> bool,
) -> Result<Vec<u8>, Failure> {
    Ok(if workbook::is_workbook(&bytes) {
        workbook::to_csv(name, &bytes, sheet, is_column)?.into_bytes()
    } else {
        bytes
    })
}

/// Whether a cell is the head of a column that tells a cast from any other table.
pub fn is_of_cast(cell: &str) -> bool {
    ["name", "kind", "count", "location"].contains(&base::spelling::squash(cell).as_str())
}
