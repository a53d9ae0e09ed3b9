//! The arena layer.
