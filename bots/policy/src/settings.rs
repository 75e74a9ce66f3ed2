//! `policy.toml`: what a network was trained on, and how it chooses.

use holdem_engine::training::{ActionMenu, BetSize, OBSERVATION_VERSION};
use serde::Deserialize;

use crate::{Result, host};

const FILE: &str = "policy.toml";

pub struct Settings {
    pub menu: ActionMenu,
    pub choose: Choose,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Choose {
    #[default]
    Best,
    Sample,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile {
    observation: Option<u32>,
    bet_sizes: Option<Vec<WrittenSize>>,
    #[serde(default)]
    choose: Choose,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"a bet size is a share of the pot, such as 0.5, or "min" or "all-in""#)]
enum WrittenSize {
    Share(f64),
    Word(String),
}

impl Settings {
    /// A bot without the file has the defaults.
    pub fn load() -> Result<Self> {
        let text = String::from_utf8(host::read_file(FILE).unwrap_or_default());
        let text = text.map_err(|_| format!("{FILE} must be saved as UTF-8"))?;
        Self::parse(&text).map_err(|problem| format!("{FILE}: {problem}"))
    }

    fn parse(text: &str) -> Result<Self> {
        let file: SettingsFile = toml::from_str(text).map_err(|error| match error.span() {
            Some(span) => format!("line {}: {}", text[..span.start].split('\n').count(), error.message()),
            None => error.message().to_owned(),
        })?;
        if let Some(version) = file.observation.filter(|&version| version != OBSERVATION_VERSION) {
            return Err(format!(
                "the network was trained on version {version} of the observation, but this arena has version \
                 {OBSERVATION_VERSION}"
            ));
        }
        let menu = file.bet_sizes.map_or_else(|| Ok(ActionMenu::default()), menu_of)?;
        Ok(Self { menu, choose: file.choose })
    }
}

fn menu_of(written: Vec<WrittenSize>) -> Result<ActionMenu> {
    let sizes = written.into_iter().map(|size| match size {
        WrittenSize::Share(share) => Ok(BetSize::Pot(share)),
        WrittenSize::Word(word) => word.parse(),
    });
    let sizes: std::result::Result<Vec<_>, _> = sizes.collect();
    sizes.and_then(|sizes| ActionMenu::new(&sizes)).map_err(|error| error.to_string())
}
