use serde::de::Error as _;
use toml::de::Error;
use toml::{Table, Value};

use crate::{Member, Recipe};

/// Reads a recipe, and refuses any key that had no effect.
///
/// Serde refuses most, but passes over those beside a `kind` that has no settings.
pub(super) fn parse(text: &str) -> Result<Recipe, Error> {
    let (mut recipe, mut given): (Recipe, Table) = (toml::from_str(text)?, text.parse()?);
    if complete_encoder_training(&recipe, &mut given)? {
        recipe = toml::from_str(&given.to_string())?;
    }
    let kept = Value::try_from(&recipe).map_err(Error::custom)?;
    match unused_key(&Value::Table(given), &kept) {
        Some(path) => Err(Error::custom(format!("unknown field `{path}`"))),
        None => Ok(recipe),
    }
}

/// Fills the gaps in each encoder's `training` from its mode, since a plain network's learning rate
/// would wreck pretrained weights. Says whether there was such a table.
fn complete_encoder_training(recipe: &Recipe, given: &mut Table) -> Result<bool, Error> {
    let tables = given.get_mut("members").and_then(Value::as_array_mut).into_iter().flatten();
    let mut found = false;
    for (member, table) in recipe.members.iter().zip(tables) {
        if let (Member::Encoder(encoder), Some(Value::Table(training))) =
            (member, table.get_mut("training"))
        {
            for (key, value) in Table::try_from(encoder.mode.training()).map_err(Error::custom)? {
                training.entry(key).or_insert(value);
            }
            found = true;
        }
    }
    Ok(found)
}

fn unused_key(given: &Value, kept: &Value) -> Option<String> {
    match (given, kept) {
        (Value::Table(given), Value::Table(kept)) => {
            given.iter().find_map(|(key, value)| match kept.get(key) {
                Some(kept) => unused_key(value, kept).map(|path| format!("{key}.{path}")),
                None => Some(key.clone()),
            })
        }
        (Value::Array(given), Value::Array(kept)) => {
            let unused =
                |(index, (given, kept))| Some(format!("{index}.{}", unused_key(given, kept)?));
            given.iter().zip(kept).enumerate().find_map(unused)
        }
        _ => None,
    }
}
