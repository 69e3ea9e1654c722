//! A whole config, as a runtime would declare it. `net.py` has the same in Python, with dialects.

use crate::types::*;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::{collections::BTreeMap, io::stdin};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
enum Layer {
    Conv { padding: MPSGraphPaddingStyle, stride: u32, bias: Option<f64> },
    Pool { pooling: MLCPoolingType },
    Resize { mode: InterpolateModeDescription },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Net {
    layers: Vec<Layer>,
    window_sizes: BTreeMap<MLCPoolingType, u32>,
    scales: BTreeMap<ScaleMode, f64>,
}

/// Prints what serde_json writes for a net, and then its answer to each line of the input.
pub fn survey() {
    let net = Net {
        layers: vec![
            Layer::Conv { padding: MPSGraphPaddingStyle(2), stride: 2, bias: None },
            Layer::Pool { pooling: MLCPoolingType(2) },
            Layer::Resize { mode: InterpolateModeDescription::Bicubic },
        ],
        window_sizes: BTreeMap::from([(MLCPoolingType(1), 3), (MLCPoolingType(3), 5)]),
        scales: BTreeMap::from([(ScaleMode::kCHANNEL, 0.5)]),
    };
    println!("{}", json!({"output": serde_json::to_string(&net).unwrap()}));
    for input in stdin().lines().map(Result::unwrap) {
        let mut row = json!({"input": input});
        if let Ok(net) = serde_json::from_str::<Net>(&input) {
            row["output"] = json!(serde_json::to_string(&net).unwrap());
        }
        println!("{row}");
    }
}
