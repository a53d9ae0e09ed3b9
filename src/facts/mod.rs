//! The facts layer.
