use askama::Template;

use super::{Cards, Link};
use crate::report::number_format::{decimal, interval, places_for};

/// A longer table is folded, and gets a search box.
const UNFOLDED_ROWS: usize = 30;

#[derive(Template)]
#[template(path = "table.html")]
pub(in crate::report) struct HtmlTable {
    columns: Vec<Column>,
    rows: Vec<Vec<Cell>>,
}

pub(in crate::report) struct Column {
    title: String,
    class: String,
}

#[derive(Clone, Default)]
pub(in crate::report) struct Cell {
    link: Link,
    /// A smaller second line.
    aside: String,
    span: Option<IntervalBar>,
    /// The length of a bar, in percent.
    bar: Option<String>,
    cards: Option<Cards>,
}

/// Places across a cell, in percent.
#[derive(Clone)]
struct IntervalBar {
    par: String,
    value: String,
    ends: Option<(String, String)>,
}

/// One scale, and one number of decimals, for a column of figures with intervals.
pub(in crate::report) struct IntervalScale {
    least: f64,
    most: f64,
    par: f64,
    places: usize,
}

impl HtmlTable {
    /// Columns with nothing in them are left out.
    pub fn new<const N: usize>(columns: [Column; N], rows: impl IntoIterator<Item = [Cell; N]>) -> Self {
        fn used<T>(items: impl IntoIterator<Item = T>, is_used: &[bool]) -> Vec<T> {
            items.into_iter().zip(is_used).filter_map(|(item, is_used)| is_used.then_some(item)).collect()
        }
        let rows: Vec<[Cell; N]> = rows.into_iter().collect();
        let is_used: [bool; N] = std::array::from_fn(|index| rows.iter().any(|row| !row[index].is_empty()));
        Self {
            columns: used(columns, &is_used),
            rows: rows.into_iter().map(|row| used(row, &is_used)).collect(),
        }
    }

    fn is_long(&self) -> bool {
        self.rows.len() > UNFOLDED_ROWS
    }
}

impl Column {
    pub fn text(title: &str) -> Self {
        Self { title: title.to_owned(), class: "text".to_owned() }
    }

    /// A first column that stays in view while a wide table scrolls.
    pub fn label(title: &str) -> Self {
        Self { title: title.to_owned(), class: "text label".to_owned() }
    }

    pub fn number(title: &str) -> Self {
        Self { title: title.to_owned(), class: "number".to_owned() }
    }

    pub fn spans() -> Self {
        Self { title: "95% interval".to_owned(), class: "spans wide".to_owned() }
    }

    pub fn bars() -> Self {
        Self { title: String::new(), class: "spans".to_owned() }
    }

    /// Hides the column on narrow screens. That is only for what a reader can do without.
    pub fn wide(self) -> Self {
        Self { class: self.class + " wide", ..self }
    }
}

impl Cell {
    pub fn bar(value: usize, largest: usize) -> Self {
        let length = (value > 0).then(|| format!("{:.1}", 100.0 * value as f64 / largest as f64));
        Self { bar: length, ..Self::default() }
    }

    pub fn over(self, aside: impl Into<String>) -> Self {
        Self { aside: aside.into(), ..self }
    }

    fn is_empty(&self) -> bool {
        self.link.text.is_empty() && self.span.is_none() && self.bar.is_none() && self.cards.is_none()
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Link { text, href: None }.into()
    }
}

impl From<Link> for Cell {
    fn from(link: Link) -> Self {
        Self { link, ..Self::default() }
    }
}

impl From<Cards> for Cell {
    fn from(cards: Cards) -> Self {
        Self { cards: Some(cards), ..Self::default() }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(content: Option<T>) -> Self {
        content.map(Into::into).unwrap_or_default()
    }
}

impl IntervalScale {
    /// `par` is what an average player would get. It is drawn as a line.
    pub fn new(par: f64, all: impl Iterator<Item = (Option<f64>, Option<(f64, f64)>)>) -> Self {
        let figures = all.flat_map(|(value, ends)| [value, ends.unzip().0, ends.unzip().1]).flatten();
        let (least, most) =
            figures.fold((par, par), |(least, most), figure| (least.min(figure), most.max(figure)));
        Self { least, most, par, places: places_for(most.max(-least)) }
    }

    /// The figure over its interval, and the two drawn.
    pub fn cells(&self, value: Option<f64>, ends: Option<(f64, f64)>) -> [Cell; 2] {
        let Some(value) = value else { return Default::default() };
        let range = self.most - self.least;
        let place = |figure: f64| {
            format!("{:.1}", if range > 0.0 { 100.0 * (figure - self.least) / range } else { 50.0 })
        };
        let span = IntervalBar {
            par: place(self.par),
            value: place(value),
            ends: ends.map(|(low, high)| (place(low), place(high))),
        };
        let aside = ends.map(|ends| interval(ends, self.places)).unwrap_or_default();
        [Cell::from(decimal(value, self.places)).over(aside), Cell { span: Some(span), ..Cell::default() }]
    }
}
