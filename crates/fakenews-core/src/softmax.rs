/// Turns `scale` times the scores into probabilities, and returns the log of their normaliser.
///
/// The scores must be finite, and the scale must not be negative.
///
/// ```
/// let mut scores = [1000.0, 1000.0];
/// let normaliser = fakenews_core::softmax(&mut scores, 1.0);
/// assert_eq!((scores, normaliser), ([0.5, 0.5], 1000.0 + 2_f64.ln()));
/// ```
#[inline]
pub fn softmax(scores: &mut [f64], scale: f64) -> f64 {
    let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores.iter_mut().for_each(|score| *score = (scale * (*score - highest)).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scale * highest + total.ln()
}
