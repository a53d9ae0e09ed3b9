//! The catalogue, and every detector against its cases.

mod cases;
mod catalogue;
mod names;
mod properties;
mod support;
