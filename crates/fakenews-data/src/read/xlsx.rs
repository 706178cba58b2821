//! Excel workbooks. One sheet is held in memory while it is read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::binary::{contained, seekable};
use super::table::Table;
use super::{Bytes, Items, Request, header};
use crate::error::{list, quote};
use crate::{Place, ReadError, ReadErrorKind};

const FORMAT: &str = "as an xlsx workbook (unpack any other zip archive first)";
/// Excel's own limit.
const MAX_COLUMNS: usize = 1 << 14;

/// The filled cells of each row, by row number. A stray cell far away costs nothing.
type Sheet = BTreeMap<u64, Vec<(usize, String)>>;
type Workbook = Xlsx<BufReader<File>>;

pub(super) fn read(
    bytes: Bytes<'_>,
    place: Place,
    request: &Request,
) -> Result<Items<'static>, ReadError> {
    let file = BufReader::new(seekable(bytes, &place)?);
    let mut workbook: Workbook = contained(FORMAT, &place, || Xlsx::new(file))?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let visible = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut names: Vec<_> = visible.map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = &request.options.sheet {
        let all = workbook.sheet_names();
        let found = all.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        let message = || format!("found no sheet {}; the sheets are {}", quote(wanted), list(&all));
        names = vec![found.ok_or_else(|| place.error(ReadErrorKind::Layout(message())))?.clone()];
    }
    let mut first_error = None;
    for name in &names {
        let sheet = contained(FORMAT, &place, || cells(&mut workbook, name))?;
        if sheet.is_empty() {
            continue;
        }
        match rows(sheet, place.clone(), request) {
            Ok(items) => {
                let others: Vec<_> = names.iter().filter(|&other| other != name).collect();
                let note = format!("read the sheet {}, and not {}", quote(name), list(&others));
                let note = (!others.is_empty()).then_some(Ok(super::Item::Note(note)));
                return Ok(Box::new(note.into_iter().chain(items)));
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| place.error(ReadErrorKind::Empty)))
}

fn cells(workbook: &mut Workbook, name: &str) -> Result<Sheet, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut sheet = Sheet::new();
    while let Some(cell) = reader.next_cell()? {
        let ((row, column), text) = (cell.get_position(), text(cell.get_value()));
        if column as usize >= MAX_COLUMNS {
            return Err(XlsxError::Unexpected("a cell lies beyond the last column"));
        }
        if !text.is_empty() {
            sheet.entry(u64::from(row) + 1).or_default().push((column as usize, text));
        }
    }
    Ok(sheet)
}

fn text(value: &DataRef<'_>) -> String {
    let tidy = |text: &str| text.trim().replace("\r\n", "\n");
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
        DataRef::SharedString(text) => tidy(text),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}

fn rows(mut sheet: Sheet, place: Place, request: &Request) -> Result<Items<'static>, ReadError> {
    let mut top: Vec<_> = sheet.values().take(header::SEARCHED_ROWS).cloned().map(dense).collect();
    let index = header::find(&top, &request.options).map_or(0, |(_, index)| index);
    top.truncate(index + 1);
    let mut previous = sheet.keys().nth(index).copied().unwrap_or_default();
    // Cells are never misaligned here, so a column without a name is just one more column.
    let width = sheet.values().flatten().map(|(column, _)| column + 1).max().unwrap_or_default();
    top[index].resize(width, String::new());
    let (table, notes) = Table::new(top, &place.at(previous), request)?;
    let rows = sheet.split_off(&(previous + 1)).into_iter().flat_map(move |(line, cells)| {
        let blank =
            (std::mem::replace(&mut previous, line) + 1..line).map(|_| super::Item::Padding);
        blank.chain([table.aligned_item(dense(cells), place.at(line))]).map(Ok)
    });
    Ok(Box::new(notes.into_iter().chain(rows)))
}

fn dense(cells: Vec<(usize, String)>) -> Vec<String> {
    let width = cells.iter().map(|(column, _)| column + 1).max().unwrap_or_default();
    let mut row = vec![String::new(); width];
    cells.into_iter().for_each(|(column, text)| row[column] = text);
    row
}
