use crate::check;
use crate::error::Result;

/// Adjusts p-values for being many, by multiplying each by their number. The order is kept.
pub fn bonferroni(p_values: &[f64]) -> Result<Vec<f64>> {
    check_p_values(p_values)?;
    Ok(p_values.iter().map(|p| (p * p_values.len() as f64).min(1.0)).collect())
}

/// Holm's adjustment, which guards as well as [`bonferroni`] and finds more. The order is kept.
///
/// ```
/// assert_eq!(fakenews_metrics::holm(&[0.04, 0.01])?, [0.04, 0.02]);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
pub fn holm(p_values: &[f64]) -> Result<Vec<f64>> {
    check_p_values(p_values)?;
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut floor = 0.0_f64;
    for (passed, index) in order.into_iter().enumerate() {
        floor = floor.max(p_values[index] * (p_values.len() - passed) as f64).min(1.0);
        adjusted[index] = floor;
    }
    Ok(adjusted)
}

fn check_p_values(p_values: &[f64]) -> Result<()> {
    let check = |&p: &f64| check::range((0.0..=1.0).contains(&p), "a p-value", "from 0 to 1", p);
    p_values.iter().try_for_each(check)
}
