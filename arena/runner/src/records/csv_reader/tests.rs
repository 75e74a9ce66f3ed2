use super::*;

/// Each row's line, player and net.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<(u64, String, i64)>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let rows = || {
        let (mut sheet, mut rows) = (CsvReader::open(file.path(), ["player", "net"])?, Vec::new());
        while let Some([player, net]) = sheet.row()?.map(|row| row.cells()) {
            rows.push((player.line, player.text().to_owned(), net.number()?));
            sheet.skip();
        }
        Ok(rows)
    };
    rows().map_err(|error: Error| error.to_string())
}

#[test]
fn a_file_saved_again_reads_the_same() {
    let utf16 =
        "\u{feff}player\tnet\r\nÅse\t-1200\r\nbo\t5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(Vec<u8>, [u64; 2]); 8] = [
        ("player,net\nÅse,-1200\nbo,5\n".into(), [2, 3]),
        ("player,net\nÅse,-1200\nbo,5".into(), [2, 3]),
        ("\u{feff}player,net\r\nÅse,-1200\r\n\r\nbo,5\r\n".into(), [2, 4]),
        ("sep=;\nNet;Notes;Player\n-1200,00;a,b;Åse\n;;\n\n5;;bo\n".into(), [3, 6]),
        ("Our net results,\n\n\"player\",\"net\"\n\"Åse\",\"-1,200\"\n bo , 5.0 \n".into(), [4, 5]),
        ("player,net\nÅse,−1\u{202f}200\nbo,+5\n".into(), [2, 3]),
        ("player,net\rÅse,-1200\rbo,5\r".into(), [2, 3]),
        (utf16, [2, 3]),
    ];
    for (bytes, [first, second]) in files {
        let expected = vec![(first, "Åse".into(), -1200), (second, "bo".into(), 5)];
        assert_eq!(read(&bytes), Ok(expected), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn another_encoding_is_refused_with_how_to_save_the_file() {
    let unmarked_utf16 = "player,net\nbo,5\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [b"player,net\n\xc5se,-1200\n".to_vec(), unmarked_utf16] {
        let message = read(bytes).unwrap_err();
        assert!(message.contains("line 2: this line is not UTF-8") && message.contains("save"), "{message}");
    }
}

#[test]
fn a_torn_file_may_end_in_the_middle_of_a_letter() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"player,net\nbo,5\n\xc3").unwrap();
    let mut sheet = CsvReader::open(file.path(), ["player", "net"]).unwrap().with_torn_end(true);
    assert!(sheet.peek(1).unwrap().is_none() && sheet.row().unwrap().is_some());
}

#[test]
fn a_destroyed_value_is_named_with_its_line_and_column() {
    for value in ["1.23E+11", "1900-01-05", "#####", "1.000", "12.5", ""] {
        let message = read(format!("player,net\nal,1\nbo,{value}\n")).unwrap_err();
        let expected = format!("line 3: `net` should be a whole number, not \"{value}\"; if a spreadsheet");
        assert!(message.contains(&expected), "{message}");
    }
}

#[test]
fn a_header_must_have_each_column_once() {
    for (text, cause) in
        [("", "no header row"), ("player,nett\n", "no column `net`"), ("player,net,Net\n", "two columns")]
    {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_row_over_the_limit_is_refused() {
    let row = |len: u64| read(format!("player,net\n{},1\n", "a".repeat(len as usize)));
    assert!(row(MAX_ROW_BYTES - 10).is_ok());
    for len in [MAX_ROW_BYTES, 5 * MAX_ROW_BYTES] {
        assert!(row(len).unwrap_err().contains("line 2: a row is longer than 1 MiB"));
    }
}

#[test]
fn a_comma_before_three_digits_marks_decimals_only_if_semicolons_separate_the_cells() {
    for (text, expected) in [
        ("score,low\n\"1,200\",3\n", 1_200.0),
        ("score\tlow\n1,200\t3\n", 1_200.0),
        ("score;low\n1,200;3\n", 1.2),
        ("score;low\n1,200.0;3\n", 1_200.0),
        ("score;low\n1.200;3\n", 1.2),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut sheet = CsvReader::open(file.path(), ["score", "low"]).unwrap();
        let cell = sheet.row().unwrap().unwrap().cell(0);
        assert_eq!(cell.decimal().unwrap(), expected, "{text}");
        let holds = |value| cell.holds(crate::records::Value::Decimal(value)).ok();
        assert_eq!([holds(expected), holds(12.0)], [Some(true), Some(false)]);
        // The other reading of the same spelling is refused. It never passes.
        let other = if expected == 1.2 { 1_200.0 } else { 1.2 };
        assert_eq!(holds(other), (cell.text() != "1,200").then_some(false), "{text}");
    }
}
