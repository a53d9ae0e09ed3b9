//! What the king does in the endgame.

mod manoeuvres;
mod outflanking;

use self::manoeuvres::{shouldering, triangulation};
use self::outflanking::outflanking;
use crate::cards::{Context, Entry};
use crate::facts::material;

pub const DETECTORS: &[Entry] = detectors![shouldering, outflanking, triangulation];

fn requires_pawn_endgame(cx: &mut Context) -> bool {
    let is_pawn_endgame = material::is_pawn_endgame(cx.position);
    if !is_pawn_endgame {
        cx.absent(why!("This is not a pawn endgame, which has only kings and at least one pawn."));
    }
    is_pawn_endgame
}
