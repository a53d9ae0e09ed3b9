//! The numbers that steer the search. Values are in the evaluation's units, exchanges in centipawns, depths in plies,
//! and reductions in 1024ths of a ply.

use super::score::Value;

pub const ASPIRATION_MIN_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: Value = 18;
pub const ASPIRATION_MOST_REDUCTION: i32 = 2;

/// The evaluation fades to nothing as the fifty-move count nears this.
pub const FADE_PLIES: i32 = 220;
/// Beyond this fifty-move count, a stored value may hide a draw.
pub const TABLE_MOST_HALFMOVES: u32 = 90;

pub const HINDSIGHT_EXTENSION_REDUCTION: i32 = 3;
pub const HINDSIGHT_REDUCTION_GAIN: Value = 80;

pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 9;
pub const REVERSE_FUTILITY_PER_PLY: Value = 65;
pub const REVERSE_FUTILITY_LEAST: Value = 20;

pub const RAZOR_MAX_DEPTH: i32 = 3;
pub const RAZOR_MARGIN: Value = 200;
pub const RAZOR_PER_PLY_SQUARED: Value = 180;

pub const NULL_MIN_DEPTH: i32 = 3;
pub const NULL_MARGIN: Value = 140;
pub const NULL_MARGIN_PER_PLY: Value = 14;
pub const NULL_REDUCTION: i32 = 4;
pub const NULL_PLIES_PER_REDUCTION: i32 = 3;
pub const NULL_LEAD_PER_REDUCTION: Value = 200;
pub const NULL_MOST_LEAD_REDUCTION: i32 = 3;
pub const NULL_VERIFY_DEPTH: i32 = 14;

pub const PROBCUT_MIN_DEPTH: i32 = 5;
pub const PROBCUT_MARGIN: Value = 230;
pub const PROBCUT_IMPROVING: Value = 55;
pub const PROBCUT_REDUCTION: i32 = 4;

/// Internal iterative reduction: a node without a TT move is searched one ply less from this depth on.
pub const IIR_MIN_DEPTH: i32 = 4;

pub const LATE_MOVE_BASE: i32 = 3;
pub const FUTILITY_MAX_DEPTH: i32 = 8;
pub const FUTILITY_MARGIN: Value = 150;
pub const FUTILITY_PER_PLY: Value = 100;
pub const FUTILITY_HISTORY_DIVISOR: i32 = 128;
pub const HISTORY_PRUNING_MAX_DEPTH: i32 = 5;
pub const HISTORY_PRUNING_PER_PLY: i32 = -3000;
pub const QUIET_LOSS_PER_PLY_SQUARED: i32 = 15;
pub const NOISY_LOSS_PER_PLY: i32 = 85;
pub const NOISY_LOSS_HISTORY_DIVISOR: i32 = 96;

pub const SINGULAR_MIN_DEPTH: i32 = 6;
pub const SINGULAR_ENTRY_SLACK: i32 = 3;
pub const SINGULAR_MARGIN_PER_PLY: Value = 1;
pub const DOUBLE_EXTENSION_MARGIN: Value = 14;
pub const TRIPLE_EXTENSION_MARGIN: Value = 100;

pub const PLY: i32 = 1024;
pub const REDUCTION_BASE: f64 = 0.85;
pub const REDUCTION_DIVISOR: f64 = 2.4;
pub const REDUCTION_NOISY: i32 = -1000;
pub const REDUCTION_TT_PV: i32 = -900;
pub const REDUCTION_NON_PV: i32 = 500;
pub const REDUCTION_CUT_NODE: i32 = 1500;
pub const REDUCTION_NOT_IMPROVING: i32 = 600;
pub const REDUCTION_CHECK: i32 = -900;
pub const REDUCTION_NOISY_TT_MOVE: i32 = 800;
pub const REDUCTION_MANY_CUTOFFS: i32 = 800;
pub const MANY_CUTOFFS: u32 = 3;
pub const HISTORY_PER_REDUCTION: i32 = 9;
pub const DEEPER_MARGIN: Value = 45;
pub const DEEPER_PER_PLY: Value = 3;
pub const SHALLOWER_MARGIN: Value = 9;

pub const BONUS_PER_PLY: i32 = 260;
pub const BONUS_OFFSET: i32 = -130;
pub const MOST_BONUS: i32 = 2200;
/// A quiet move is rewarded by so much for each unit of evaluation that it gained.
pub const BONUS_PER_GAIN: i32 = 5;
pub const MOST_GAIN_BONUS: i32 = 700;

pub const QUIESCENCE_FUTILITY: Value = 170;
pub const QUIESCENCE_MOST_LOSS: i32 = 30;
pub const QUIESCENCE_MOST_MOVES: i32 = 3;
