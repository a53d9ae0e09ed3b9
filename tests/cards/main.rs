//! The catalogue, and every detector against its cases.

mod cases;
mod catalogue;
mod exercises;
mod manual;
mod names;
mod patterns;
mod properties;
mod quick;
mod snapshots;
mod speech;
mod support;
mod worth;
