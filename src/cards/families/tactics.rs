//! The tactics family.

mod defenders;
mod forks;
mod last_resorts;
mod timing;
mod traps;
mod zugzwang;

use self::defenders::{attraction, capture_the_defender, deflection};
use self::forks::{double_attack, fork, knight_fork, pawn_fork, royal_fork};
use self::last_resorts::{perpetual_check, stalemate_trick};
use self::timing::{counterattack, desperado, intermezzo, quiet_move};
use self::traps::trapped_piece;
use self::zugzwang::{mutual_zugzwang, zugzwang};
use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![
    fork,
    double_attack,
    knight_fork,
    pawn_fork,
    royal_fork,
    trapped_piece,
    capture_the_defender,
    deflection,
    attraction,
    intermezzo,
    desperado,
    counterattack,
    quiet_move,
    zugzwang,
    mutual_zugzwang,
    perpetual_check,
    stalemate_trick,
];
