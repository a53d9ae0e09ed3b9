//! The cards layer.
