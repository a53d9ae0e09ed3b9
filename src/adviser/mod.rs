//! The adviser layer.
