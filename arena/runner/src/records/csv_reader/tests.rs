use super::splitter::MAX_ROW_BYTES;
use super::*;

/// Each row's line, player and net.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<(u64, String, i64)>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let rows = || {
        let (mut sheet, mut rows) = (CsvReader::open(file.path(), ["player", "net"])?, Vec::new());
        while let Some([player, net]) = sheet.row()?.map(|row| row.cells()) {
            rows.push((player.line, player.text().into_owned(), net.number()?));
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
        (b"player,net\n\xc5se,-1200\nbo,5\n".into(), [2, 3]),
        (utf16, [2, 3]),
    ];
    for (bytes, [first, second]) in files {
        let expected = vec![(first, "Åse".into(), -1200), (second, "bo".into(), 5)];
        assert_eq!(read(&bytes), Ok(expected), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_destroyed_value_is_named_with_its_likely_cause() {
    for (value, cause) in [
        ("1.23E+11", "scientific notation"),
        ("1900-01-05", "a date"),
        ("#####", "an error"),
        ("1.000", "decimals or thousands"),
        ("12.5", "decimals or thousands"),
        ("", "should be a whole number"),
    ] {
        let message = read(format!("player,net\nal,1\nbo,{value}\n")).unwrap_err();
        assert!(message.contains("line 3: `net`") && message.contains(cause), "{message}");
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
    let row = |len: usize| read(format!("player,net\n{},1\n", "a".repeat(len)));
    assert!(row(MAX_ROW_BYTES - 10).is_ok());
    for len in [MAX_ROW_BYTES, 5 * MAX_ROW_BYTES] {
        assert!(row(len).unwrap_err().contains("line 2: a row is longer than 1 MiB"));
    }
}

#[test]
fn a_comma_before_three_digits_is_read_as_the_rest_of_its_file_shows() {
    for (text, expected) in [
        ("score,low\n\"1,200\",3\n", 1_200.0),
        ("score,low\n\"1,200\",\"0,5\"\n", 1.2),
        ("score;low\n1,200;3\n", 1.2),
        ("score;low\n1,200;3\n7;0.5\n", 1_200.0),
        ("score;low\n1.200;3\n", 1.2),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut sheet = CsvReader::open(file.path(), ["score", "low"]).unwrap();
        let cell = sheet.row().unwrap().unwrap().cell(0);
        assert_eq!(cell.decimal().unwrap(), expected, "{text}");
        for value in [1.2, 1_200.0] {
            assert_eq!(cell.holds(crate::records::Value::Decimal(value)).unwrap(), value == expected);
        }
    }
}
