//! A roster of authors: one name a line, or a spreadsheet's CSV with a column of names.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::invites::MAX_INVITES;
use super::names;
use crate::error::{Error, Result};
use crate::text::{decoded, excerpt, grouped, squashed};

const MAX_BYTES: u64 = 4 << 20;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// How many lines of titles and notes may stand above the header.
const MAX_TITLE_ROWS: usize = 5;

// Column titles as `squashed` gives them, without a plural's s.
const WHOLE_NAME: [&str; 3] = ["author", "fullname", "studentname"];
const FIRST_NAME: [&str; 4] = ["firstname", "givenname", "forename", "first"];
const LAST_NAME: [&str; 4] = ["lastname", "familyname", "surname", "last"];
const PERSON: [&str; 7] = ["name", "student", "pupil", "participant", "member", "player", "entrant"];

/// A row that has something in it, with its line.
type Row = (u64, Vec<String>);

struct Header<'a> {
    /// Those that make up a name.
    columns: Vec<usize>,
    width: usize,
    below: &'a [Row],
}

/// The names are tidied and distinct.
pub(crate) fn read_class_list(path: &Path) -> Result<Vec<String>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| Error::reading(path, cause))? as u64 {
        ..=MAX_BYTES => parse(&bytes),
        _ => Err(Error::input("is larger than 4 MiB, which no roster is")),
    }
    .map_err(|error| error.in_file(path))
}

fn parse(bytes: &[u8]) -> Result<Vec<String>> {
    let text = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0,
        None => decoded(bytes),
    };
    if text.contains('\0') {
        return Err(Error::input("is not text; save it as CSV, or with one name a line"));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let readings = DELIMITERS.map(|delimiter| rows(&text, delimiter));
    if let Some((line, _)) =
        readings.iter().flatten().find(|(_, cells)| cells.iter().any(|cell| cell.contains('\n')))
        && text.matches('"').count() % 2 == 1
    {
        return Err(Error::input("a double quote is never closed").on_line(*line));
    }
    let widest =
        readings.iter().filter_map(|rows| header_of(rows)).min_by_key(|header| Reverse(header.width));
    let typed = match widest {
        Some(Header { columns, width, below }) if width > 1 => {
            below.iter().map(|row| name_in(row, &columns, width)).collect::<Result<_>>()?
        }
        header => {
            // With one column, no reading may find a second.
            let first_line =
                header.map_or(0, |header| header.below.first().map_or(u64::MAX, |&(line, _)| line));
            let is_name = |row: &&Row| row.0 >= first_line;
            readings.iter().flatten().filter(is_name).try_for_each(|row| name_in(row, &[0], 1).map(drop))?;
            let name = |(line, cells): &Row| (*line, cells[0].trim_end_matches([';', '\t']).to_owned());
            readings[0].iter().filter(is_name).map(name).collect()
        }
    };
    distinct(typed)
}

fn header_of(rows: &[Row]) -> Option<Header<'_>> {
    rows.iter().enumerate().take(MAX_TITLE_ROWS + 1).find_map(|(index, (_, cells))| {
        Some(Header { columns: name_columns(cells)?, width: cells.len(), below: &rows[index + 1..] })
    })
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let start = record.position().expect("a record that was read has a position");
        let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let has_words = cells.iter().any(|cell| !cell.trim_matches([',', ';', '\t', ' ']).is_empty());
        (has_words && !cells[0].starts_with("sep=")).then(|| (start.line() + blank_lines as u64, cells))
    };
    reader.into_records().flatten().filter_map(row).collect()
}

fn name_columns(header: &[String]) -> Option<Vec<usize>> {
    let titles: Vec<String> =
        header.iter().map(|cell| squashed(cell).trim_end_matches('s').to_owned()).collect();
    let find =
        |wanted: &[&str]| wanted.iter().find_map(|wanted| titles.iter().position(|title| title == wanted));
    // Beside one part of a name, `name` is the other.
    let columns = match (find(&WHOLE_NAME), find(&FIRST_NAME), find(&LAST_NAME), find(&["name"])) {
        (Some(whole), ..) => vec![whole],
        (_, Some(first), Some(last), _)
        | (_, Some(first), _, Some(last))
        | (_, _, Some(last), Some(first)) => vec![first, last],
        (_, first, last, _) => vec![find(&PERSON).or(first).or(last)?],
    };
    Some(columns)
}

fn name_in((line, cells): &Row, columns: &[usize], width: usize) -> Result<(u64, String)> {
    if cells.len() > width {
        let problem = format!(
            "\"{}\" could be one name or several columns; put such a name in double quotes, or give every column a title, with `name` over the names",
            excerpt(&cells.join(", "))
        );
        return Err(Error::input(problem).on_line(*line));
    }
    let parts: Vec<&str> =
        columns.iter().filter_map(|&column| cells.get(column).map(String::as_str)).collect();
    Ok((*line, parts.join(" ")))
}

fn distinct(typed: Vec<(u64, String)>) -> Result<Vec<String>> {
    if !(1..=MAX_INVITES).contains(&typed.len()) {
        let (found, most) = (grouped(typed.len() as u64), grouped(MAX_INVITES as u64));
        return Err(Error::input(format_args!("has {found} names, and a roster has 1 to {most}")));
    }
    let mut lines = HashMap::new();
    let checked = |(line, typed): (u64, String)| {
        let name = names::tidied("author", &typed).map_err(|error| error.on_line(line))?;
        let Some(first) = lines.insert(names::key(&name), line) else { return Ok(name) };
        let problem =
            format_args!("\"{name}\" is also on line {first}; remove one, or make the two names differ");
        Err(Error::input(problem).on_line(line))
    };
    typed.into_iter().map(checked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roster_reads_the_same_however_it_was_saved() {
        let utf_16 =
            "\u{feff}Name\tMail\r\nÅse Berg\ta@b\r\nBo Li\t\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        let files: [&[u8]; 16] = [
            "Name,Surname\nÅse,Berg\nBo,Li".as_bytes(),
            "Name,First name\nBerg,Åse\nLi,Bo".as_bytes(),
            "Student,First name,Last name\n1001,Åse,Berg\n1002,Bo,Li".as_bytes(),
            "Participants\nÅse Berg\nBo Li".as_bytes(),
            "Class 7, autumn\nname\nÅse Berg\nBo Li".as_bytes(),
            "Class 7\n\nname;mail\nÅse Berg;\nBo Li;b@c".as_bytes(),
            "Åse Berg\nBo Li".as_bytes(),
            "\u{feff}author\r\n Åse  Berg \r\n\r\n\"Bo Li\"\r\n".as_bytes(),
            b"\xc5se Berg\rBo Li\r",
            "Åse Berg,,\nBo Li,,\n,,\n".as_bytes(),
            "Name;;\nÅse Berg;;\nBo Li;;\n;;\n".as_bytes(),
            "ID,Full name,Email\n1,Åse Berg,a@b\n2,Bo Li,\n".as_bytes(),
            "sep=;\nLast name;First name;Mark\nBerg;Åse;1,5\nLi;Bo;2\n".as_bytes(),
            "name,author\nshark,Åse Berg\nrock,Bo Li\n".as_bytes(),
            "Name;Mail, if any\nÅse Berg;a@b\nBo Li;\n".as_bytes(),
            &Vec::from_iter(utf_16),
        ];
        for file in files {
            assert_eq!(parse(file).unwrap(), ["Åse Berg", "Bo Li"], "{}", String::from_utf8_lossy(file));
        }
        assert_eq!(parse(b"\"Li, Bo\"\n\"Berg; Ann\"").unwrap(), ["Li, Bo", "Berg; Ann"]);
    }

    #[test]
    fn what_is_ambiguous_or_wrong_is_refused_by_its_line() {
        for (file, cause) in [
            ("Ann\n\n\nLi, Bo\n", "line 4: \"Li, Bo\" could be one name or several columns"),
            ("Ann;a@b\n", "line 1: \"Ann, a@b\" could be"),
            ("name,mail\nLi,Bo,a@b\n", "line 2: \"Li, Bo, a@b\" could be"),
            ("Ann\nBo\nANN\n", "line 3: \"ANN\" is also on line 1"),
            ("name,mail\n,a@b\n", "line 2: the author \"\""),
            ("=1+1\n", "line 1: the author \"=1+1\""),
            ("name,mail\n\"Ann,a@b\nBo,b@c\n", "line 2: a double quote is never closed"),
            ("name\n", "has 0 names"),
            ("PK\x03\x04\0\0", "is not text"),
        ] {
            let error = parse(file.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
