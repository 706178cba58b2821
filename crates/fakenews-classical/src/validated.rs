/// Declares a struct that serde reads only if its `is_sound` method accepts it, so that a damaged
/// file is an error on loading and never a panic in prediction.
macro_rules! validated {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type,)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Unchecked {
                    $($field: $type,)*
                }

                let Unchecked { $($field,)* } = serde::Deserialize::deserialize(source)?;
                Some(Self { $($field,)* }).filter(Self::is_sound).ok_or_else(|| {
                    serde::de::Error::custom(concat!(
                        "the model is damaged: the sizes or values in its ",
                        stringify!($name),
                        " are impossible",
                    ))
                })
            }
        }
    };
}

pub(crate) use validated;

/// The most classes that a model may have.
pub(crate) const MAX_CLASSES: usize = 4096;

pub(crate) fn is_class_count(classes: usize) -> bool {
    (2..=MAX_CLASSES).contains(&classes)
}

/// Whether scores can be multiplied by this without overflowing or changing their order.
pub(crate) fn is_scale(scale: f32) -> bool {
    scale > 0.0 && scale.is_finite()
}

pub(crate) fn all_finite(values: &[f32]) -> bool {
    values.iter().fold(true, |finite, value| finite & value.is_finite())
}
