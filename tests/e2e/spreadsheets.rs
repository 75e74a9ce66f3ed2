//! Run folders whose CSV files a spreadsheet has saved again.

use crate::support::{LIVELY_CASH, LIVELY_TOURNAMENT, Scratch};

/// All that a spreadsheet and its user may do at once.
fn save_again(scratch: &Scratch, name: &str, delimiter: u8) {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(scratch.path(name)).unwrap();
    let mut builder = csv::WriterBuilder::new();
    builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .flexible(true);
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(["Our game night", ""]).unwrap();
    for (index, row) in reader.deserialize::<Vec<String>>().map(Result::unwrap).enumerate() {
        let respelt = row.into_iter().rev().map(|cell| match cell.parse::<f64>() {
            _ if cell == "true" || cell == "false" => cell.to_uppercase(),
            Ok(_) if cell.len() < 20 && delimiter == b';' => cell.replace('.', ","),
            _ => cell,
        });
        writer
            .write_record(
                [if index == 0 { "my notes" } else { "nice; really" }.to_owned()].into_iter().chain(respelt),
            )
            .unwrap();
        if index % 7 == 0 {
            writer.write_record(["", "", ""]).unwrap();
        }
    }
    scratch.write(name, writer.into_inner().unwrap());
}

#[test]
fn a_run_saved_again_reads_the_same() {
    for (event, delimiter) in [(LIVELY_TOURNAMENT, b';'), (LIVELY_CASH, b','), (LIVELY_CASH, b'\t')] {
        let scratch = Scratch::new();
        scratch.run("run", event, &[]);
        let script = "set -e; $ARENA verify run --rerun; $ARENA standings run; $ARENA replay run g9t2h3; $ARENA export run --format phh";
        let before = scratch.shell(script).succeeded().stdout;
        for name in scratch.files("run").keys().filter(|name| name.ends_with(".csv")) {
            save_again(&scratch, &format!("run/{name}"), delimiter);
        }
        assert!(scratch.shell(script).succeeded().stdout == before);
    }
}

#[test]
fn a_destroyed_value_is_bad_input_with_its_row_column_and_cause() {
    let scratch = Scratch::new();
    scratch.run(
        "clean",
        "format = 'cash'\ngames = 1\nentrants = [{ bot = 'call', name = '名人' }, { bot = 'call' }]",
        &[],
    );
    for (column, value, cause) in [
        ("deal_seed", "1.23457E+31", "if a spreadsheet changed it"),
        ("pot", "4E+01", "if a spreadsheet changed it"),
        ("pot", "09/02/1900", "if a spreadsheet changed it"),
        ("stacks_after", "########", "if a spreadsheet changed it"),
        ("actions", "#NAME?", "if a spreadsheet changed it"),
        ("players", "", "another encoding"),
    ] {
        scratch.copy("clean", "run");
        scratch.edit_rows("run/hands.csv", |rows| {
            let place = rows[0].iter().position(|title| title == column).unwrap();
            rows[4][place] =
                if value.is_empty() { rows[4][place].replace("名人", "??") } else { value.to_owned() };
        });
        let finished = scratch.arena(&["verify", "run"]);
        assert!(
            finished.stderr.contains(cause) && finished.stderr.lines().count() == 1,
            "{}",
            finished.stderr
        );
        finished.refused(&format!("hands.csv, line 5: `{column}`"));
    }
}

#[test]
fn no_reader_takes_seven_and_a_half_for_seventy_five() {
    let scratch = Scratch::new();
    let event =
        "games = 2\nstack = 75\npayouts = [75, 75]\nentrants = [{ bot = 'all-in' }, { bot = 'call' }]";
    scratch.run("clean", event, &[]);
    let hand_readers =
        &["verify run", "report run --out site", "export run --format seats --out seats.csv"][..];
    for (file, column, readers) in [
        ("hands.csv", "stacks_before", hand_readers),
        ("finishes.csv", "prize", &["verify run"]),
        ("standings.csv", "score", &["verify run"]),
    ] {
        for misspelt in ["7,5", "7 5", "0,075"] {
            scratch.copy("clean", "run");
            scratch.edit_rows(&format!("run/{file}"), |rows| {
                let place = rows[0].iter().position(|title| title == column).unwrap();
                rows[1][place] = rows[1][place].replacen("75", misspelt, 1);
            });
            for command in readers {
                let finished = scratch.arena(&command.split(' ').collect::<Vec<_>>());
                let message = finished.stdout + &finished.stderr;
                assert!(finished.status != Some(0), "{command} accepts {misspelt} in {file}");
                assert!(
                    message.contains(&format!("{file}, line 2")) && message.contains(column),
                    "{message}"
                );
            }
        }
    }
}
