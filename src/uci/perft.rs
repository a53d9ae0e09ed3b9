//! Perft in the form that engines share, so that tools can compare them move by move.

use crate::chess::{Position, perft, san};

/// Far beyond what can be counted in any position with a choice of moves.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// The count behind each move, a blank line, and `Nodes searched: N`.
pub fn perft_table(position: &Position, depth: u32, chess960: bool) -> Vec<String> {
    let counts = perft::divide(position, depth);
    let total = if depth == 0 { 1 } else { counts.iter().map(|(_, nodes)| nodes).sum() };
    let mut lines: Vec<String> =
        counts.iter().map(|&(mv, nodes)| format!("{}: {nodes}", san::uci(position, mv, chess960))).collect();
    lines.sort_unstable();
    lines.extend([String::new(), format!("Nodes searched: {total}")]);
    lines
}
