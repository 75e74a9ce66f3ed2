//! The students of the rosters, and their teams. A team is one author, and each of its students has a token.

use std::collections::HashMap;

use holdem_runner::error::{Error, Result};
use serde::{Deserialize, Serialize};

use super::names;

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Members(Vec<Member>);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Member {
    pub name: String,
    pub email: Option<String>,
    pub team: Option<String>,
}

impl Member {
    /// Whose bots they work on.
    pub fn author(&self) -> &str {
        self.team.as_deref().unwrap_or(&self.name)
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
    /// team changes. A team keeps its first spelling.
    pub fn update(&mut self, listed: Vec<Member>, has_teams: bool) -> Result<Vec<Member>> {
        let mut places: HashMap<String, usize> =
            self.iter().map(|member| names::key(&member.name)).zip(0..).collect();
        let mut teams: HashMap<String, String> = self
            .iter()
            .filter_map(|member| member.team.clone())
            .map(|team| (names::key(&team), team))
            .collect();
        let mut updated = Vec::new();
        for Member { name, email, team } in listed {
            let place = *places.entry(names::key(&name)).or_insert(self.0.len());
            if place == self.0.len() {
                self.0.push(Member { name, email: None, team: None });
            }
            let member = &mut self.0[place];
            member.email = email.or(member.email.take());
            if has_teams {
                member.team = team.map(|team| teams.entry(names::key(&team)).or_insert(team).clone());
            }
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
