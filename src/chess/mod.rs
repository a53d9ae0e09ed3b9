//! The chess layer.
