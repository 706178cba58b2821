//! Compares results with stored answers.

use std::fmt::{Debug, Display};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) const TOLERANCE: f64 = 1e-9;

pub(crate) fn cases(name: &str) -> Vec<Value> {
    let path = format!("{}/tests/metrics/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).expect("the cases are committed");
    let cases: Vec<Value> = serde_json::from_str(&text).expect("the cases are JSON");
    assert!(!cases.is_empty());
    cases
}

pub(crate) fn field<T: DeserializeOwned>(case: &Value, name: &str) -> T {
    T::deserialize(&case[name]).expect(name)
}

/// Checks that a result comes back from JSON unchanged, which none with a NaN or an infinity does.
pub(crate) fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(result: &T) -> Value {
    let text = serde_json::to_string(result).expect("results serialise");
    assert_eq!(&serde_json::from_str::<T>(&text).expect(&text), result);
    serde_json::from_str(&text).expect(&text)
}

/// Checks every number in `expected` to nine digits, so that tiny p-values are checked too.
pub(crate) fn agrees<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    found: &T,
    expected: &Value,
) {
    compare("", &round_trip(found), expected, 0.0);
}

/// As [`agrees`], for answers that SciPy only has to a fixed number of decimals.
pub(crate) fn agrees_in_decimals(found: &Value, expected: &Value) {
    compare("", found, expected, TOLERANCE);
}

fn compare(path: &str, found: &Value, expected: &Value, slack: f64) {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            for (key, expected) in expected {
                compare(&format!("{path}.{key}"), &found[key], expected, slack);
            }
        }
        (Value::Array(found), Value::Array(expected)) => {
            assert_eq!(found.len(), expected.len(), "{path}");
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                compare(&format!("{path}[{index}]"), found, expected, slack);
            }
        }
        _ => match (found.as_f64(), expected.as_f64()) {
            (Some(found), Some(expected)) => {
                // Where the answer is 0, rounding leaves either side a little off.
                let rounding = if path.ends_with('p') { 0.0 } else { 1e-14 };
                let allowed = TOLERANCE * expected.abs() + rounding + slack;
                assert!((found - expected).abs() <= allowed, "{path}: {found} ≠ {expected}");
            }
            _ => assert_eq!(found, expected, "{path}"),
        },
    }
}

#[track_caller]
pub(crate) fn fails_with<T: Debug>(result: Result<T, impl Display>, words: &str) {
    let message = result.expect_err(words).to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
