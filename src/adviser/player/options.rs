//! A player's settings by their UCI names, as a match gives them.

use std::sync::Arc;
use std::time::Duration;

use super::{MAX_ELO, MAX_SEED, MIN_ELO, NetworkChoice, Player, Strength};
use crate::search::cards::{CardNetwork, Insight, TERM_NAMES};
use crate::search::{HashError, MAX_HASH, MAX_THREADS, Parameter};

const MOST_OVERHEAD_MS: u32 = 5000;
const LARGEST_WEIGHT: i32 = 2000;
const SWITCHES: [(&str, Insight); 5] = [
    ("CardSearch", Insight::SEARCH),
    ("CardOpponent", Insight::OPPONENT),
    ("CardTiming", Insight::TIMING),
    ("CardReturns", Insight::RETURNS),
    ("CardEvaluation", Insight::EVALUATION),
];

/// An option that cannot be set.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error(
        "there is no option {0:?}; there are Hash, Threads, Move Overhead, SyzygyPath, UCI_LimitStrength, UCI_Elo, Seed, CardWeights, CardNetwork, {names}, and those that `train parameters` lists",
        names = SWITCHES.map(|(name, _)| name).join(", ")
    )]
    Unknown(String),
    #[error("{name} must be {expected}, not {value:?}")]
    Value { name: String, value: String, expected: String },
    #[error(transparent)]
    Hash(#[from] HashError),
    #[error("{0}")]
    Tablebases(String),
    #[error("CardNetwork: {path}: {fault}")]
    Network { path: String, fault: String },
}

impl Player {
    /// Names ignore case. `UCI_Elo` alone limits the strength, since nobody names a rating for nothing.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let refusal = |expected| OptionError::Value { name: name.to_owned(), value: value.to_owned(), expected };
        let number = |least: u32, most: u32| {
            let parsed = value.trim().parse().ok().filter(|number| (least..=most).contains(number));
            parsed.ok_or_else(|| refusal(format!("a whole number from {least} to {most}")))
        };
        let switch =
            || value.trim().to_ascii_lowercase().parse::<bool>().map_err(|_| refusal("true or false".to_owned()));
        if let Some(parameter) = Parameter::named(name) {
            let (range, parsed) = (&parameter.range, value.trim().parse().ok());
            let expected = || refusal(format!("a whole number from {} to {}", range.start(), range.end()));
            self.engine.set_parameter(parameter, parsed.filter(|number| range.contains(number)).ok_or_else(expected)?);
            return Ok(());
        }
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.engine.set_hash(number(1, MAX_HASH as u32)? as usize)?,
            "threads" => self.engine.set_threads(number(1, MAX_THREADS as u32)? as usize),
            "move overhead" => {
                self.engine.set_move_overhead(Duration::from_millis(number(0, MOST_OVERHEAD_MS)?.into()));
            }
            "uci_limitstrength" => self.set_strength(Strength { is_limited: switch()?, ..self.strength }),
            "uci_elo" => self.set_strength(Strength::new(Some(number(MIN_ELO, MAX_ELO)?), self.strength.seed)),
            "seed" => self.fix_seed(number(0, MAX_SEED)?),
            "cardweights" => {
                let in_range =
                    |text: &str| text.trim().parse().ok().filter(|weight: &i32| weight.abs() <= LARGEST_WEIGHT);
                let weights =
                    value.split(',').map(in_range).collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
                self.weights =
                    Some(weights.ok_or_else(|| refusal(format!("centipawns for {}", TERM_NAMES.join(","))))?);
            }
            "cardnetwork" if value.is_empty() => self.network = NetworkChoice::Instead(None),
            "cardnetwork" => {
                let fault = |fault: String| OptionError::Network { path: value.to_owned(), fault };
                let bytes = std::fs::read(value).map_err(|cause| fault(cause.to_string()))?;
                let network = CardNetwork::from_bytes(&bytes).map_err(|cause| fault(cause.to_string()))?;
                self.network = NetworkChoice::Instead(Some(Arc::new(network)));
            }
            "syzygypath" => {
                let messages = self.engine.set_syzygy_path(value);
                if !value.is_empty() && !self.engine.has_tablebases() {
                    return Err(OptionError::Tablebases(messages.join("; ")));
                }
            }
            _ => {
                let part = SWITCHES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                self.insight.set(part.ok_or_else(|| OptionError::Unknown(name.to_owned()))?.1, switch()?);
            }
        }
        Ok(())
    }
}
