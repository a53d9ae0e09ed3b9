//! The families of cards, in deck order, each with its table and its detectors.

use super::Entry;

mod centre;
mod checkmates;
mod development;
mod endgames;
mod heavy_pieces;
mod king_play;
mod line_tactics;
mod material;
mod minor_pieces;
mod openings;
mod passed_pawns;
mod pawn_play;
mod pawns;
mod piece_play;
mod sacrifices;
mod signals;
mod squares;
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
    family!("pawns", pawns),
    family!("passed-pawns", passed_pawns),
    family!("pawn-play", pawn_play),
    family!("endgames", endgames),
    family!("openings", openings),
    family!("squares", squares),
    family!("centre", centre),
    family!("minor-pieces", minor_pieces),
    family!("heavy-pieces", heavy_pieces),
    family!("material", material),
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
