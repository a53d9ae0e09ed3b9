//! The numbers that steer the search, each declared once for the search, the options and SPSA. Values are in the
//! evaluation's units, exchanges in centipawns, depths in plies, and reductions and weights in 1024ths.

use std::fmt;
use std::ops::RangeInclusive;

pub(super) const PLY: i32 = 1024;
/// SPSA's last perturbation is this part of a parameter's range.
const PERTURBATIONS_IN_RANGE: f64 = 20.0;
const LEARNING_RATE: f64 = 0.002;

/// A number that can be tuned.
#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub range: RangeInclusive<i32>,
    field: fn(&mut Params) -> &mut i32,
}

/// `name = value [plain TUNED] [cards TUNED], range;` The referee keeps the first value, so that tuning moves no verdict.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal $(plain $plain:literal)? $(cards $cards:literal)?, $range:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(super) struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Params {
            pub const REFEREE: Self = Self { $($name: $value,)* };
            pub const PLAIN: Self = Self { $($name: [$($plain,)? $value][0],)* };
            pub const CARDS: Self = Self { $($name: [$($cards,)? $value][0],)* };
        }

        pub const PARAMETERS: &[Parameter] =
            &[$(Parameter { name: stringify!($name), range: $range, field: |params| &mut params.$name },)*];
    };
}

parameters! {
    /// In 64ths. The margins below fit an evaluation that is stretched by so much, and scores are shrunk again.
    eval_stretch = 64 plain 55 cards 100, 32..=384;
    /// The evaluation fades to nothing as the fifty-move count nears this.
    fade_plies = 220, 120..=400;

    aspiration_window = 18 plain 21, 6..=50;

    hindsight_extension_reduction = 3, 1..=6;
    hindsight_reduction_gain = 80, 0..=240;

    reverse_futility_max_depth = 9, 4..=14;
    reverse_futility_per_ply = 65 plain 81 cards 38, 20..=160;
    reverse_futility_least = 20, 0..=80;

    razor_max_depth = 3, 1..=6;
    razor_margin = 200 plain 129 cards 260, 50..=500;
    razor_per_ply_squared = 180, 50..=400;

    null_margin = 140 plain 159, 0..=400;
    null_margin_per_ply = 14 plain 16, 0..=40;
    null_reduction = 4096 plain 3975, 2048..=6144;
    null_reduction_per_ply = 342 plain 334, 150..=550;
    null_lead_weight = 1024 plain 966, 200..=2400;

    probcut_min_depth = 5, 5..=9;
    probcut_margin = 230 plain 190, 100..=450;
    probcut_improving = 55, 0..=100;

    /// Internal iterative reduction: a node without a TT move is searched one ply less from this depth on.
    iir_min_depth = 4, 2..=8;

    late_move_base = 3 cards 6, 1..=8;
    late_move_per_ply_squared = 1024 plain 1132, 500..=2000;
    futility_max_depth = 8, 4..=14;
    futility_margin = 150 plain 101 cards 136, 30..=350;
    futility_per_ply = 100 plain 90, 40..=220;
    futility_per_history = 8, 0..=24;
    history_pruning_max_depth = 5, 2..=8;
    history_pruning_per_ply = 3000 plain 3016, 1000..=6000;
    quiet_loss_per_ply_squared = 15 plain 14 cards 21, 4..=40;
    noisy_loss_per_ply = 85 plain 75 cards 100, 30..=180;
    noisy_loss_history_weight = 1024, 0..=3000;

    singular_min_depth = 6, 4..=10;
    /// In 16ths.
    singular_margin_per_ply = 16 plain 17, 6..=40;
    double_extension_margin = 14 plain 9, 0..=50;
    triple_extension_margin = 100, 30..=220;

    reduction_base = 870 plain 831, 200..=1600;
    reduction_lateness_weight = 1024 plain 907, 600..=1500;
    reduction_noisy = -1000 plain -1219, -2200..=200;
    reduction_tt_pv = -900 plain -958, -2000..=200;
    reduction_non_pv = 500 plain 570, -200..=1400;
    reduction_cut_node = 1500 plain 1359, 400..=2600;
    reduction_not_improving = 600 plain 778, -200..=1400;
    reduction_check = -900 plain -924 cards -1290, -2000..=200;
    reduction_noisy_tt_move = 800 plain 858, -200..=1800;
    reduction_many_cutoffs = 800 plain 742, -200..=1800;
    reduction_history_weight = 1024 plain 880, 350..=2000;
    deeper_margin = 45, 10..=110;
    deeper_per_ply = 3, 0..=8;
    shallower_margin = 9, 0..=30;

    bonus_per_ply = 260 plain 351, 100..=500;
    bonus_offset = -130, -300..=100;
    most_bonus = 2200 plain 2226, 1000..=3600;
    /// A quiet move is rewarded by so much for each unit of evaluation that it gained.
    bonus_per_gain = 5 plain 4, 0..=14;
    most_gain_bonus = 700, 200..=1600;

    quiescence_futility = 170 plain 196 cards 146, 60..=360;
    quiescence_most_loss = 30 plain 31 cards 5, 0..=120;
    quiescence_most_moves = 3 cards 2, 1..=6;

    /// What a card costs where only material is counted, in centipawns.
    card_price = 182, 40..=320;
    /// The opponent is expected to attack once it is this likely to have a valid card, in 64ths.
    card_likely_enough = 38, 10..=64;
    /// How far a player relies on cards that the search cannot see to be valid, and fears the opponent's, in 64ths.
    card_own_luck = 32, 0..=96;
    card_other_luck = 51, 0..=96;
    /// Holding a valid card looks free to a search, which sees the same return a move later, but the pattern or the
    /// chance may be gone by then. So it must be better than playing it by this many centipawns.
    card_reason_to_wait = 16, -40..=80;
}

impl Parameter {
    /// Names ignore case.
    pub fn named(name: &str) -> Option<&'static Self> {
        PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))
    }

    pub fn default(&self, with_cards: bool) -> i32 {
        *(self.field)(&mut if with_cards { Params::CARDS } else { Params::PLAIN })
    }

    pub(super) fn set(&self, params: &mut Params, value: i32) {
        *(self.field)(params) = value.clamp(*self.range.start(), *self.range.end());
    }

    /// Its line in the input of SPSA, as `OpenBench` reads it.
    pub fn for_spsa(&self, with_cards: bool) -> impl fmt::Display {
        let (least, most) = (self.range.start(), self.range.end());
        let perturbation = (f64::from(most - least) / PERTURBATIONS_IN_RANGE).max(0.5);
        format!("{}, int, {}, {least}, {most}, {perturbation}, {LEARNING_RATE}", self.name, self.default(with_cards))
    }
}
