use super::columns::{Columns, key};
use super::{Item, Request, header};
use crate::report::counted;
use crate::{Place, ReadError, ReadErrorKind};

/// Turns the rows below a header into items.
pub(super) struct Table {
    columns: Columns,
    /// The header's length without the unnamed columns at its end.
    named_width: usize,
    first_key: String,
    /// The number of cells in the first row that holds anything.
    first_width: Option<usize>,
}

impl Table {
    /// Takes the rows down to the header, which is the last, and gives the notes to pass on.
    pub(super) fn new(
        mut top: Vec<Vec<String>>,
        place: &Place,
        request: &Request,
    ) -> Result<(Self, Vec<Result<Item, ReadError>>), ReadError> {
        let names = top.pop().unwrap_or_default();
        let named_width = header::width(&names);
        let first_key = names.first().map(|name| key(name)).unwrap_or_default();
        let columns = Columns::new(names, request).map_err(|kind| place.error(kind))?;
        let note = columns.check(request).map_err(|kind| place.error(kind))?;
        let above = top.iter().filter(|row| header::filled(row) > 0).count();
        let skipped = || format!("skipped {} above the header ({place})", counted(above, "line"));
        let notes = (above > 0).then(skipped).into_iter().chain(note);
        Ok((
            Self { columns, named_width, first_key, first_width: None },
            notes.map(Item::Note).map(Ok).collect(),
        ))
    }

    /// The number of columns.
    pub(super) fn width(&self) -> usize {
        self.columns.names.len()
    }

    pub(super) fn item(&mut self, cells: Vec<String>, place: Place) -> Result<Item, ReadError> {
        if header::filled(&cells) == 0 {
            return Ok(Item::Padding);
        }
        let usual = self.width().max(*self.first_width.get_or_insert(cells.len()));
        let spare = cells.get(self.named_width..);
        let only_spare_separators = spare.is_some_and(|spare| spare.iter().all(String::is_empty));
        // Before an empty last column, a separator in the text looks like a spare one at the end.
        let may_be_shifted =
            cells.len() > usual && !self.columns.has_role(self.named_width.saturating_sub(1));
        if cells.len() != self.width() && (!only_spare_separators || may_be_shifted) {
            let expected = self.columns.names.len();
            return Err(place.error(ReadErrorKind::RowWidth { expected, found: cells.len() }));
        }
        Ok(self.aligned_item(cells, place))
    }

    /// As [`item`](Self::item), where each cell is known to be under its own column.
    pub(super) fn aligned_item(&self, cells: Vec<String>, place: Place) -> Item {
        if header::filled(&cells) == 0 || self.repeats_header(&cells) {
            return Item::Padding;
        }
        self.row(cells, place)
    }

    /// A row, whatever its cells hold.
    pub(super) fn row(&self, cells: Vec<String>, place: Place) -> Item {
        Item::Row(self.columns.row(cells, place))
    }

    /// Files that were joined end to end have the header again, perhaps with its byte-order mark.
    fn repeats_header(&self, cells: &[String]) -> bool {
        let names = &self.columns.names[..self.named_width];
        names.len() > 1
            && cells.len() >= names.len()
            && names.iter().zip(cells).skip(1).all(|(name, cell)| name.eq_ignore_ascii_case(cell))
            && key(&cells[0].replace('"', "")) == self.first_key
    }
}
