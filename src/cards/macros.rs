//! The two macros that detectors are written with.

/// Lists a family's detectors in deck order. A function is named as its card's id, with `_` for `-`.
macro_rules! detectors {
    ($($detector:ident),* $(,)?) => {
        &[$($crate::cards::Entry { name: stringify!($detector), detect: $detector }),*]
    };
}

/// A sentence that is formatted only when it is shown. The form `why!(|p| ...)` also sees the judged position.
macro_rules! why {
    (|$position:ident| $($format:tt)+) => {
        move |$position: &$crate::chess::Position| format!($($format)+)
    };
    ($($format:tt)+) => {
        move |_: &$crate::chess::Position| format!($($format)+)
    };
}
