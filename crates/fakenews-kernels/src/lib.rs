//! Fused tensor operations for text models, as an extension of Burn's backends.
