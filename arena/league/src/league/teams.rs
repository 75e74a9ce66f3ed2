//! The students of the rosters, and their teams. A team is one author, and each of its students has a token.

use std::collections::HashMap;

use holdem_runner::error::{Error, Result};
use serde::{Deserialize, Serialize};

use super::{LeagueState, Status, names};

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Members(Vec<Member>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Member {
    pub name: String,
    pub email: Option<String>,
    pub team: Option<String>,
    /// Each author that they were a part of before, with the first night on which they no longer were.
    earlier: Vec<(String, u32)>,
}

impl Member {
    pub fn new(name: String, email: Option<String>, team: Option<String>) -> Self {
        Self { name, email, team, earlier: Vec::new() }
    }

    /// Whose bots they work on.
    pub fn author(&self) -> &str {
        self.team.as_deref().unwrap_or(&self.name)
    }

    /// Whose bots they worked on for this night.
    pub fn author_on(&self, night: u32) -> &str {
        self.earlier.iter().find(|&&(_, until)| night < until).map_or(self.author(), |(author, _)| author)
    }

    pub fn authors(&self) -> impl Iterator<Item = &str> {
        self.earlier.iter().map(|(author, _)| &**author).chain([self.author()])
    }

    /// Returns a note for the organiser, unless they are in that team already.
    fn move_to(&mut self, team: Option<String>, league_state: &LeagueState) -> Option<String> {
        let before = self.author().to_owned();
        self.team = team;
        if names::key(&before) == names::key(self.author()) {
            return None;
        }
        let bots = Vec::from_iter(league_state.bots_of(&before).map(|(_, bot)| bot));
        // Without a bot there is nothing to remember, as when a first roster lacked its teams.
        self.earlier.extend((!bots.is_empty()).then(|| (before.clone(), league_state.open_night().number)));
        let is_own = names::key(&before) == names::key(&self.name);
        let left_behind = bots.iter().filter(|bot| is_own && bot.status == Status::Entered);
        let advice =
            left_behind.map(|bot| format!(" Their own bot {} is still entered; withdraw it.", bot.name));
        let [from, to] =
            [Some(&*before).filter(|_| !is_own), self.team.as_deref()].map(|team| team.unwrap_or("no team"));
        Some(format!("{} moves from {from} to {to}.{}", self.name, String::from_iter(advice)))
    }
}

impl Members {
    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.0.iter()
    }

    pub fn named(&self, name: &str) -> Option<&Member> {
        let key = names::key(name);
        self.iter().find(|member| names::key(&member.name) == key)
    }

    /// Adds or updates the students of a roster, and returns each as they now are. Without `has_teams`, nobody's
    /// team changes. `changes` gets a note for each token that will open other bots than a new team's.
    pub fn update(
        &mut self,
        listed: Vec<Member>,
        has_teams: bool,
        league_state: &LeagueState,
        changes: &mut Vec<String>,
    ) -> Result<Vec<Member>> {
        let mut places: HashMap<String, usize> =
            self.iter().map(|member| names::key(&member.name)).zip(0..).collect();
        let with_bots = league_state.bots.iter().filter_map(|bot| bot.author.clone());
        let known = self.iter().filter_map(|member| member.team.clone()).chain(with_bots);
        let known: HashMap<String, String> = known.map(|team| (names::key(&team), team)).collect();
        let (mut spellings, mut updated) = (known.clone(), Vec::new());
        for Member { name, email, team, .. } in listed {
            let team = team.map(|team| spellings.entry(names::key(&team)).or_insert(team).clone());
            let place = *places.entry(names::key(&name)).or_insert(self.0.len());
            let Some(member) = self.0.get_mut(place) else {
                let joined = team.iter().filter(|team| known.contains_key(&names::key(team)));
                changes.extend(
                    joined.map(|team| format!("{name} joins {team}, which was in the league already.")),
                );
                // They may have played under their own name before any roster had them.
                let mut member = Member::new(name, email, None);
                let moved = member.move_to(team, league_state);
                changes.extend(moved.filter(|_| !member.earlier.is_empty()));
                updated.push(member.clone());
                self.0.push(member);
                continue;
            };
            let moved = has_teams.then(|| member.move_to(team, league_state)).flatten();
            let addresses =
                member.email.as_ref().zip(email.as_ref()).filter(|(old, new)| !old.eq_ignore_ascii_case(new));
            match (addresses, &moved) {
                (Some((old, new)), Some(_)) => {
                    return Err(Error::input(format_args!(
                        "\"{name}\" is in the league as {old}, and is here {new} of another team; if they are two \
                         people, call this one \"{name} 2\", and otherwise change one thing at a time"
                    )));
                }
                (Some((old, new)), None) => {
                    changes.push(format!("The address of {name} changes from {old} to {new}."))
                }
                (None, _) => changes.extend(moved),
            }
            member.email = email.or(member.email.take());
            updated.push(member.clone());
        }
        for team in self.iter().filter_map(|member| member.team.as_deref()) {
            let key = names::key(team);
            let namesake = places.get(&key).map(|&place| &self.0[place]);
            if namesake.is_some_and(|student| student.team.as_deref().map(names::key) != Some(key)) {
                return Err(Error::input(format_args!(
                    "the team \"{team}\" has the name of a student who is not in it; rename the team, or put the student in it"
                )));
            }
        }
        Ok(updated)
    }
}
