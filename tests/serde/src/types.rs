//! The four types, each with a plain derive of `Serialize` and `Deserialize`.
#![allow(non_camel_case_types)]

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MLCPoolingType(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(i32)]
pub enum ScaleMode {
    kUNIFORM = 0,
    kCHANNEL = 1,
    kELEMENTWISE = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MPSGraphPaddingStyle(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum InterpolateModeDescription {
    Nearest,
    Bilinear,
    Bicubic,
}
