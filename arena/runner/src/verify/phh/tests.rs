use proptest::prelude::*;

use super::*;
use crate::testing::{mutations_of, seeded};

/// Each scenario's name, its text as a `.phh` file, and what is expected of it.
fn scenarios() -> Vec<(String, String, String)> {
    let all: toml::Table = toml::from_str(include_str!("scenarios.toml")).unwrap();
    let scenario = |(name, own): (&String, &toml::Value)| {
        let mut hand = all["base"].as_table().unwrap().clone();
        hand.extend(own.as_table().unwrap().clone());
        let [deal, expect] =
            ["deal", "expect"].map(|key| hand.remove(key).unwrap().as_str().unwrap().to_owned());
        let dealing =
            deal.split_whitespace().zip(1..).map(|(cards, number)| format!("d dh p{number} {cards}").into());
        hand["actions"].as_array_mut().unwrap().splice(..0, dealing);
        (name.clone(), hand.to_string(), expect)
    };
    all.iter().map(scenario).collect()
}

fn verdict(text: &[u8]) -> String {
    let mut verdicts = Vec::new();
    let read = phh::read(text, |parsed| {
        let ParsedHand::Holdem(hand) = parsed else { return Ok(()) };
        verdicts.push(check(&hand).map_or_else(
            |difference| difference.to_string(),
            |outcome| {
                let remarks = [
                    (outcome.is_raked, "raked"),
                    (outcome.is_unfinished, "unfinished"),
                    (outcome.has_unknown_cards, "unknown cards"),
                ];
                let remarks = remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark));
                let remarks: Vec<_> =
                    remarks.chain(outcome.other_rules.iter().map(|rule| rule.name())).collect();
                if remarks.is_empty() { "passes".to_owned() } else { remarks.join(", ") }
            },
        ));
        Ok(())
    });
    read.map_or_else(|error| error.to_string(), |()| verdicts.concat())
}

#[test]
fn every_scenario_gets_its_verdict() {
    for (name, text, expected) in scenarios() {
        let found = verdict(text.as_bytes());
        assert!(
            found == expected || (found.starts_with('`') && found.contains(&expected)),
            "{name}: {found}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_damage_to_a_hand_panics_or_depends_on_line_ends(text in mutations_of(scenarios().into_iter().map(|(_, text, _)| text).collect())) {
        let found = verdict(text.as_bytes());
        if !found.contains("is not PHH") {
            prop_assert_eq!(verdict(text.replace('\n', "\r\n").as_bytes()), found);
        }
    }
}
