//! Guessing which clip plays a role, and which bone is a hand, from their names.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The role of a combo step's clip.
pub fn attack_role(step: u32) -> String {
    format!("atk{step}")
}

/// A bone that can be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bone {
    /// Where a weapon goes.
    RightHand,
    /// Where a bow or shield goes.
    LeftHand,
    /// What carries the body along in a clip that travels.
    Hips,
}

/// See `data/rig_names.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RigNames {
    roles: BTreeMap<String, Vec<String>>,
    attack: Vec<String>,
    avoided: Vec<String>,
    preferred: Vec<String>,
    ignored: Vec<String>,
    right_hand: Vec<String>,
    left_hand: Vec<String>,
    hips: Vec<String>,
    carried: Vec<String>,
}

/// How well a name suits a role; less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    drawbacks: usize,
    keyword: usize,
    not_preferred: bool,
}

impl RigNames {
    /// The roles that have words of their own, apart from the attacks.
    pub fn roles(&self) -> impl Iterator<Item = &str> {
        self.roles.keys().map(String::as_str)
    }

    /// Whether a clip is one that exporters add, which shows nothing.
    pub fn is_filler(&self, clip: &str) -> bool {
        self.ignored.contains(&squashed(clip))
    }

    /// Whether a name says anything about a role.
    pub fn is_telling(&self, name: &str) -> bool {
        words(name).iter().any(|word| self.keyword_lists().any(|list| list.contains(word)))
    }

    /// Whether a name has one of the words for an attack.
    pub fn is_attack(&self, name: &str) -> bool {
        self.fit(&self.attack, name).is_some()
    }

    /// Whether a mesh that is fixed to a bone is something carried, and no part of the hand.
    pub fn is_carried(&self, mesh: &str, bone: &str) -> bool {
        [mesh, bone].into_iter().flat_map(words).any(|word| self.carried.contains(&word))
    }

    /// The index of the name that best suits `role`. An unlisted role is its own keyword.
    pub fn guess_clip(&self, role: &str, names: &[&str]) -> Option<usize> {
        if let Some(exact) = names.iter().position(|name| name.eq_ignore_ascii_case(role)) {
            return Some(exact);
        }
        if let Some(step) = role.strip_prefix("atk").and_then(|number| number.parse().ok()) {
            return self.guess_attack(step, names);
        }
        let own_word = [role.to_lowercase()];
        let keywords = self.roles.get(role).map_or(&own_word[..], Vec::as_slice);
        let ranked = names.iter().enumerate().filter_map(|(index, name)| {
            Some((self.fit(keywords, name)?, words(name).len(), name, index))
        });
        ranked.min().map(|(.., index)| index)
    }

    /// The index of the name that is most likely that bone.
    pub fn guess_bone(&self, bone: Bone, names: &[&str]) -> Option<usize> {
        let endings = match bone {
            Bone::RightHand => &self.right_hand,
            Bone::LeftHand => &self.left_hand,
            Bone::Hips => &self.hips,
        };
        let ranked = names.iter().enumerate().filter_map(|(index, name)| {
            let name = squashed(name);
            Some((endings.iter().position(|ending| name.ends_with(ending))?, name.len(), index))
        });
        ranked.min().map(|(.., index)| index)
    }

    /// By number where the best attacks are numbered, else in the order of their names.
    fn guess_attack(&self, step: usize, names: &[&str]) -> Option<usize> {
        let mut attacks: Vec<(Fit, &str, usize)> = (names.iter().enumerate())
            .filter_map(|(index, &name)| Some((self.fit(&self.attack, name)?, name, index)))
            .collect();
        attacks.sort();
        let fewest = attacks.first()?.0.drawbacks;
        attacks.retain(|(fit, ..)| fit.drawbacks == fewest);
        let number = |name: &str| words(name).last()?.parse::<usize>().ok();
        let numbered = |wanted| attacks.iter().find(|(_, name, _)| number(name) == wanted);
        let chosen = if numbered(Some(0)).is_some() {
            numbered(Some(step.checked_sub(1)?))
        } else if numbered(Some(1)).is_some() {
            numbered(Some(step))
        } else {
            attacks.get(step.checked_sub(1)?)
        };
        chosen.map(|&(.., index)| index)
    }

    fn fit(&self, keywords: &[String], name: &str) -> Option<Fit> {
        let words = words(name);
        let has_any = |list: &[String]| list.iter().any(|word| words.contains(word));
        let other_roles = self.keyword_lists().filter(|&list| list != keywords && has_any(list));
        Some(Fit {
            keyword: keywords.iter().position(|keyword| words.contains(keyword))?,
            drawbacks: other_roles.count()
                + words
                    .iter()
                    .filter(|word| self.avoided.contains(word) && !keywords.contains(word))
                    .count(),
            not_preferred: !has_any(&self.preferred),
        })
    }

    fn keyword_lists(&self) -> impl Iterator<Item = &[String]> {
        self.roles.values().chain([&self.attack]).map(Vec::as_slice)
    }
}

/// Whether two skeletons mean the same bone: exporters number the `mixamorig` prefix differently.
pub fn same_bone(first: &str, second: &str) -> bool {
    let plain = |name: &str| {
        let name = squashed(name);
        let unprefixed =
            name.strip_prefix("mixamorig").map(|rest| rest.trim_start_matches(char::is_numeric));
        unprefixed.unwrap_or(&name).to_owned()
    };
    plain(first) == plain(second)
}

fn squashed(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `1H_SwordSlash02` is `1h`, `sword`, `slash`, `02`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if (previous.is_lowercase() && letter.is_uppercase())
            || (previous.is_alphabetic() && letter.is_numeric())
        {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
