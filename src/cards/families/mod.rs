//! The families of cards, in deck order, each with its table and its detectors.

use super::Entry;

mod checkmates;
mod development;
mod king_play;
mod line_tactics;
mod openings;
mod pawn_play;
mod piece_play;
mod sacrifices;
mod signals;
mod tactics;

pub(super) struct Family {
    pub name: &'static str,
    pub table: &'static str,
    pub detectors: &'static [Entry],
}

macro_rules! family {
    ($name:literal $(, $module:ident)?) => {
        Family {
            name: $name,
            table: include_str!(concat!("../../../tables/cards/", $name, ".toml")),
            detectors: [$($module::DETECTORS,)? &[]][0],
        }
    };
}

pub(super) const FAMILIES: &[Family] = &[
    family!("pawns"),
    family!("passed-pawns"),
    family!("pawn-play", pawn_play),
    family!("endgames"),
    family!("openings", openings),
    family!("squares"),
    family!("centre"),
    family!("minor-pieces"),
    family!("heavy-pieces"),
    family!("material"),
    family!("king-safety"),
    family!("development", development),
    family!("piece-play", piece_play),
    family!("king-play", king_play),
    family!("signals", signals),
    family!("line-tactics", line_tactics),
    family!("tactics", tactics),
    family!("sacrifices", sacrifices),
    family!("checkmates", checkmates),
];
