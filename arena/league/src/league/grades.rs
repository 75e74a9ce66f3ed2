//! A season's results for each student, as a teacher's gradebook takes them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroUsize;

use holdem_runner::error::Result;
use holdem_runner::records::{Value, inert, write_row};
use serde::Serialize;

use super::teams::Member;
use super::{Invites, League, LeagueState, SeasonRow, Status, names};

#[derive(Serialize)]
pub struct Grades {
    /// The nights that count, by their numbers.
    pub nights: Vec<u32>,
    pub grades: Vec<GradeRow>,
}

#[derive(Serialize)]
pub struct GradeRow {
    pub student: String,
    pub email: Option<String>,
    pub team: Option<String>,
    /// A disqualified bot is marked, and earns nothing.
    pub bots: Vec<String>,
    /// Of all nights, or of the best ones.
    pub points: usize,
    /// `None` for a night that they missed. Of several bots, the best counts.
    pub points_by_night: Vec<Option<usize>>,
    /// The baselines with a lower rating than theirs.
    pub beat: Vec<String>,
    /// Those for which luck cannot explain that.
    pub beat_clearly: Vec<String>,
}

impl League {
    /// A row for each student of the rosters, and then one for each other author.
    pub fn grades(&self, best_nights: Option<NonZeroUsize>) -> Result<Grades> {
        let (league_state, invites) = (self.league_state()?, Invites::of(&self.folder)?);
        let table = self.table_of(&league_state)?;
        let by_night = points_by_night(&league_state);
        let bots = grouped_by_author(league_state.bots.iter().map(|bot| (bot.author.as_deref(), bot)));
        let rated = table.rows.iter().filter(|row| row.status != Status::Disqualified);
        let baselines = Vec::from_iter(rated.clone().filter(|row| row.author.is_none()));
        let rated = grouped_by_author(rated.map(|row| (row.author.as_deref(), row)));

        let row = |member: Member| {
            let key = names::key(member.author());
            let own = rated.get(&key).map_or(&[][..], Vec::as_slice);
            let beaten = |beats: fn(&SeasonRow, &SeasonRow) -> bool| {
                let beaten = baselines.iter().filter(|baseline| own.iter().any(|row| beats(row, baseline)));
                beaten.map(|baseline| baseline.player.clone()).collect()
            };
            let points_by_night = Vec::from_iter(
                by_night
                    .iter()
                    .map(|(night, points)| points.get(&names::key(member.author_on(*night))).copied()),
            );
            let mut best = Vec::from_iter(points_by_night.iter().flatten().copied());
            best.sort_unstable_by_key(|&points| Reverse(points));
            best.truncate(best_nights.map_or(usize::MAX, NonZeroUsize::get));
            GradeRow {
                student: member.name,
                email: member.email,
                team: member.team,
                bots: bots
                    .get(&key)
                    .into_iter()
                    .flatten()
                    .map(|bot| bot.name.clone() + bot.status.suffix())
                    .collect(),
                points: best.iter().sum(),
                points_by_night,
                beat: beaten(|row, baseline| row.rating > baseline.rating),
                beat_clearly: beaten(SeasonRow::is_clearly_above),
            }
        };
        let grades = people(&league_state, &invites).into_iter().map(row).collect();
        Ok(Grades { nights: league_state.counted_nights().map(|night| night.number).collect(), grades })
    }
}

impl Grades {
    pub fn to_csv(&self) -> Vec<u8> {
        let nights = Vec::from_iter(self.nights.iter().map(|number| format!("night_{number}")));
        let titles = ["student", "email", "team", "bots", "points", "beat", "beat_clearly"];
        let titles = titles.into_iter().chain(nights.iter().map(String::as_str));
        let mut csv = Vec::new();
        write_row(&Vec::from_iter(titles.map(Value::Text)), &mut csv);
        for row in &self.grades {
            let [bots, beat, beat_clearly] =
                [&row.bots, &row.beat, &row.beat_clearly].map(|names| names.join("|"));
            let email = inert(row.email.as_deref().unwrap_or_default());
            let person =
                [&*row.student, &email, row.team.as_deref().unwrap_or_default(), &bots].map(Value::Text);
            let results = [Value::count(row.points), Value::Text(&beat), Value::Text(&beat_clearly)];
            let by_night = row.points_by_night.iter().map(|points| points.map_or(Value::Empty, Value::count));
            write_row(&Vec::from_iter(person.into_iter().chain(results).chain(by_night)), &mut csv);
        }
        csv
    }
}

/// The students, and then each author that none of them is or was a part of.
fn people(league_state: &LeagueState, invites: &Invites) -> Vec<Member> {
    let mut people = Vec::from_iter(invites.members.iter().cloned());
    let mut seen: HashSet<String> = people.iter().flat_map(Member::authors).map(names::key).collect();
    let students: HashSet<String> = people.iter().map(|member| names::key(&member.name)).collect();
    let invited =
        invites.authors().map(|(name, _)| name).filter(|name| !students.contains(&names::key(name)));
    let others = league_state.bots.iter().filter_map(|bot| bot.author.as_deref()).chain(invited);
    let others = others.filter(|name| seen.insert(names::key(name)));
    people.extend(others.map(|name| Member::new(name.to_owned(), None, None)));
    people
}

/// For each night that counts, its number and the points by the key of each author who played.
fn points_by_night(league_state: &LeagueState) -> Vec<(u32, BTreeMap<String, usize>)> {
    let nights = league_state.counted_nights().map(|night| {
        let mut best = BTreeMap::new();
        for (entry, points) in night.entries.iter().zip(night.points(league_state)) {
            let bot = league_state.bot_of(entry.version);
            let Some(author) = &bot.author else { continue };
            let best = best.entry(names::key(author)).or_insert(0);
            if bot.status != Status::Disqualified {
                *best = points.max(*best);
            }
        }
        (night.number, best)
    });
    nights.collect()
}

fn grouped_by_author<'a, T>(items: impl Iterator<Item = (Option<&'a str>, T)>) -> HashMap<String, Vec<T>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (author, item) in items.filter_map(|(author, item)| Some((author?, item))) {
        groups.entry(names::key(author)).or_default().push(item);
    }
    groups
}
