//! Prints what serde_json answers to each input, as JSON Lines.

mod inputs;
mod net;
mod types;

use serde::{de::DeserializeOwned, Serialize};
use serde_json::json;
use std::{any::type_name, collections::HashMap, fmt::Debug, hash::Hash};
use types::*;

fn ask<T: Serialize + DeserializeOwned + Debug>(name: &str, shape: &str, all: Vec<inputs::Input>) {
    for (input, erased) in all {
        let mut row = json!({"type": name, "shape": shape, "input": input});
        if let Ok(value) = serde_json::from_str::<T>(&input) {
            row["output"] = json!(serde_json::to_string(&value).unwrap());
            if shape == "value" {
                row["debug"] = json!(format!("{value:?}"));
            }
        }
        if let Some(kind) = erased {
            row["erased"] = json!(kind);
        }
        println!("{row}");
    }
}

fn survey<T: Serialize + DeserializeOwned + Debug + Eq + Hash>(sample: T, constants: &str) {
    let name = type_name::<T>().rsplit("::").next().unwrap();
    let sample = serde_json::to_string(&sample).unwrap();
    let constants: Vec<&str> = constants.split(' ').collect();
    ask::<T>(name, "value", inputs::values(&sample, &constants));
    ask::<Option<T>>(name, "option", inputs::options(&sample));
    ask::<Vec<T>>(name, "list", inputs::lists(&sample));
    ask::<HashMap<T, i32>>(name, "map", inputs::maps(&sample, &constants));
}

fn main() {
    if std::env::args().any(|argument| argument == "net") {
        return net::survey();
    }
    survey(MLCPoolingType(2), "Max Average L2Norm Count");
    survey(ScaleMode::kCHANNEL, "kUNIFORM kCHANNEL kELEMENTWISE");
    survey(MPSGraphPaddingStyle(2), "Explicit TF_VALID TF_SAME ExplicitOffset ONNX_SAME_LOWER");
    survey(InterpolateModeDescription::Bicubic, "Nearest Bilinear Bicubic");
}
