//! The JSON texts to ask serde about. None of them says what the answer should be.

/// A text, and the kind of detail in it that pydantic's parser drops, if any.
pub type Input = (String, Option<&'static str>);

fn plain<T: ToString>(texts: impl IntoIterator<Item = T>) -> impl Iterator<Item = Input> {
    texts.into_iter().map(|text| (text.to_string(), None))
}

fn integers() -> Vec<String> {
    let edges = [31, 32, 63, 64].map(|bits| 1i128 << bits);
    let near_edges = edges.iter().flat_map(|&edge| [edge - 1, edge, -edge, -edge - 1]);
    (-1..=5).chain([99]).chain(near_edges).map(|n| n.to_string()).collect()
}

fn near_misses(name: &str) -> [String; 5] {
    let (lower, upper) = (name.to_lowercase(), name.to_uppercase());
    [lower, upper, format!(" {name}"), format!("{name}\\u0000"), name[1..].to_string()]
}

/// `sample` is a valid value, and `names` are the type's constants.
pub fn values(sample: &str, names: &[&str]) -> Vec<Input> {
    let name = names[0];
    let not_numbers = "null true false [] {} \"\" \"2\" \"\\ud800\" NaN Infinity tru";
    let odd_numbers = "2.0 2e0 20E-1 2.5 -0.0 2. .2 02 +2 0x2 2_0 2e999 \u{662}";
    let mut inputs: Vec<Input> = plain(integers()).collect();
    inputs.extend(plain(not_numbers.split(' ').chain(odd_numbers.split(' '))));
    inputs.extend(plain(["".to_string(), "7".repeat(60)]));
    inputs.extend(plain(names.iter().map(|name| format!("\"{name}\""))));
    inputs.extend(plain(names.iter().map(|name| format!("{{\"{name}\":null}}"))));
    inputs.extend(plain(near_misses(name).map(|miss| format!("\"{miss}\""))));
    inputs.extend(plain(
        ["0", "false", "[]", "{}", "\"null\"", "null,\"x\":null"]
            .map(|content| format!("{{\"{name}\":{content}}}")),
    ));
    inputs.extend(plain(
        [" \t@\r\n", "\u{feff}@", "\u{a0}@", "@\u{c}", "@,", "@ @", "@/**/", "[@]", "{\"0\":@}"]
            .map(|frame| frame.replace('@', sample)),
    ));
    inputs.extend(plain([
        name.to_string(),
        format!("'{name}'"),
        format!("\"\\u{:04x}{}\"", name.as_bytes()[0], &name[1..]),
    ]));
    inputs.push(("-0".into(), Some("negative zero")));
    inputs.push((format!("{{\"{name}\":0,\"{name}\":null}}"), Some("repeated variant key")));
    inputs
}

pub fn options(sample: &str) -> Vec<Input> {
    let frames = ["null", "@", "[@]", "{\"Some\":@}", "\"None\"", "false", ""];
    plain(frames.map(|frame| frame.replace('@', sample))).collect()
}

pub fn lists(sample: &str) -> Vec<Input> {
    let frames = ["[]", "[@]", "[ @ ,\n@ ]", "[@,]", "[@,null]", "[@,true]", "[[@]]", "@", "{}"];
    plain(frames.map(|frame| frame.replace('@', sample))).collect()
}

pub fn maps(sample: &str, names: &[&str]) -> Vec<Input> {
    let entry = |key: &str| format!("{{\"{key}\":7}}");
    let key = sample.trim_matches('"');
    let frames = ["{}", "[]", "{@:7}", "[[\"@\",7]]", "{\"@\":7,\"@\":8}", "{\"@\":7.0}"];
    let mut inputs: Vec<Input> = plain(frames.map(|frame| frame.replace('@', key))).collect();
    inputs.extend(plain(integers().iter().map(|key| entry(key))));
    inputs.extend(plain(names.iter().chain(&["", "true", "2.5", "0x2"]).map(|key| entry(key))));
    inputs.extend(plain(near_misses(names[0]).map(|key| entry(&key))));
    let odd_keys = ["02", "+2", "-0", " 2", "2 ", "2.0", "2_0", "\\u0032"];
    inputs.extend(odd_keys.map(|key| (entry(key), Some("odd integer key"))));
    inputs
}
