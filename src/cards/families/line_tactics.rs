//! The line-tactics family: what bishops, rooks and queens do along and through their lines.

mod discoveries;
mod lines;
mod pins;
mod windmill;

use self::discoveries::{cross_check, discovered_attack, discovered_check, double_check};
use self::lines::{clearance, interference, x_ray};
use self::pins::{pile_on_the_pin, pin, skewer, winning_pin};
use self::windmill::windmill;
use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![
    skewer,
    pin,
    winning_pin,
    pile_on_the_pin,
    discovered_attack,
    discovered_check,
    double_check,
    x_ray,
    interference,
    clearance,
    cross_check,
    windmill,
];
