//! The uci layer.
