//! What the pages say, against the run's own files.

use super::{between, numbers};
use crate::support::{LIVELY_TOURNAMENT, Scratch, items};

#[test]
fn a_bot_that_folds_to_one_that_shoves_has_the_figures_that_follow_by_arithmetic() {
    let scratch = Scratch::new();
    scratch.run("run", "format = 'cash'\ngames = 40\nentrants = [{ bot = 'fold' }, { bot = 'all-in' }]", &[]);
    scratch.site(&[]).succeeded();
    let [index, folder, shover] =
        ["index", "bots/1", "bots/2"].map(|page| scratch.read(&format!("site/{page}.html")));
    assert!(index.contains("fold against all-in: −75.0 bb/100 (−75.0 to −75.0) in 4,000 hands"), "{index}");
    for (position, rate) in [("BTN", "−50.0"), ("BB", "−100.0")] {
        assert!(
            folder.contains(&format!(
                "{position}</bdi> <small>2,000 hands</small></td><td class=\"number\">{rate} "
            )),
            "{folder}"
        );
    }
    assert_eq!(folder.matches("raise 0%, call 0%, fold 100%").count(), 169);

    // It decides only on the button, where it is player 2.
    let rows = scratch.rows("run/hands.csv");
    let holes = rows
        .iter()
        .filter(|row| items(row, "players")[1] == "all-in")
        .map(|row| items(row, "hole_cards")[1].as_bytes());
    let ace_kings: Vec<&[u8]> =
        holes.filter(|hole| matches!([hole[0], hole[2]], [b'A', b'K'] | [b'K', b'A'])).collect();
    let suited = ace_kings.iter().filter(|hole| hole[1] == hole[3]).count();
    for (square, count) in [("AKs", suited), ("AKo", ace_kings.len() - suited)] {
        assert!(
            shover.contains(&format!("{square}: raise 100%, call 0%, fold 0% of {count} hand")),
            "{square}"
        );
    }
}

#[test]
fn a_tournaments_pages_have_its_order_its_knock_outs_its_largest_wins_and_its_faults() {
    let scratch = Scratch::new();
    scratch.run("run", LIVELY_TOURNAMENT, &[]);
    scratch.site(&[]).succeeded();
    let (index, rows) = (scratch.read("site/index.html"), scratch.rows("run/hands.csv"));
    let links = between(between(&index, "<tbody>", "</tbody>")[0], "<a href=\"", "</a>");
    let standings = scratch.rows("run/standings.csv");
    assert_eq!(links.len(), standings.len());
    for (link, standing) in links.into_iter().zip(&standings) {
        let ((path, shown), name) = (link.split_once("\">").unwrap(), &standing["player"]);
        assert_eq!(&shown.replace("&#39;", "'").replace("&#34;", "\""), name);
        let page = scratch.read(&format!("site/{path}"));
        let nets = rows.iter().rev().filter_map(|row| {
            let player = items(row, "players").iter().position(|player| player == name)?;
            Some((
                numbers(row, "stacks_after")[player] - numbers(row, "stacks_before")[player],
                &row["hand_id"],
            ))
        });
        let (_, best) = nets.max_by_key(|&(net, _)| net).unwrap();
        assert_eq!(
            between(between(&page, "Biggest wins", "</section>")[0], "hands/", ".html")[0],
            best,
            "{name}"
        );
        assert_eq!(page.contains("panicked: lost my nerve"), name.starts_with("unruly"), "{name}");
    }

    let game = scratch.read("site/games/1.html");
    let first_game = rows.iter().filter(|row| row["game"] == "1");
    let mut busts: Vec<&str> = first_game
        .flat_map(|row| {
            numbers(row, "stacks_after").into_iter().filter(|&stack| stack == 0).map(|_| &*row["hand_id"])
        })
        .collect();
    let mut linked = between(&game, "hands/", ".html");
    busts.sort_unstable();
    linked.sort_unstable();
    assert_eq!((game.matches("<path d=").count(), linked), (standings.len() - 1, busts));
}

#[test]
fn a_comparison_shows_its_verdict_and_its_band() {
    let scratch = Scratch::new();
    scratch.arena(&["compare", "call", "textbook", "--seed", "1", "--out", "run"]).succeeded();
    scratch.site(&[]).succeeded();
    let index = scratch.read("site/index.html");
    assert!(index.contains("<b>textbook is better</b>"), "{index}");
    let heights: Vec<i32> = between(&index, "<polygon points=\"", " \"")[0]
        .split(' ')
        .map(|point| point.split_once(',').unwrap().1.parse().unwrap())
        .collect();
    let middle = heights.len() / 2;
    assert!(heights[0] - heights[heights.len() - 1] > heights[middle - 1] - heights[middle], "{heights:?}");
}
