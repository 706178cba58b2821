//! The ways in which a refinement may move a last layer, all on one scale.

use fakenews_neural::LastLayer;

/// The most weights that move. A swarm makes little headway in more dimensions.
const MOST_WEIGHTS: usize = 48;
/// An input that varies less than this is constant but for rounding.
const LEAST_SPREAD: f64 = 1e-4;

struct Input {
    index: usize,
    mean: f64,
    spread: f64,
}

/// A move has a step for each unit's bias, then for each chosen input and unit. A step is the
/// change in the unit for one standard deviation of the input, about its mean.
pub(super) struct Moves<'a> {
    layer: &'a LastLayer,
    chosen: Vec<Input>,
    /// For each row, the outputs before any move, and 1 followed by the standardised inputs.
    rows: Vec<(Vec<f64>, Vec<f64>)>,
}

impl<'a> Moves<'a> {
    /// Chooses the inputs that sway the outputs most in the `searched` rows.
    pub(super) fn new(layer: &'a LastLayer, inputs: &[Vec<f32>], searched: &[usize]) -> Self {
        let (units, count) = (layer.biases.len(), searched.len() as f64);
        let describe = |index: usize| {
            let values = || searched.iter().map(|&row| f64::from(inputs[row][index]));
            let mean = values().sum::<f64>() / count;
            let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
            Input { index, mean, spread: variance.sqrt() }
        };
        let sway = |input: &Input| {
            let weights = &layer.weights[input.index * units..][..units];
            input.spread * weights.iter().map(|&weight| f64::from(weight).abs()).sum::<f64>()
        };
        let all = (0..layer.weights.len() / units).map(describe);
        let mut chosen: Vec<_> = all.filter(|input| input.spread > LEAST_SPREAD).collect();
        chosen.sort_by(|left, right| sway(right).total_cmp(&sway(left)));
        chosen.truncate(MOST_WEIGHTS / units);
        let row = |values: &Vec<f32>| {
            let standard =
                |input: &Input| (f64::from(values[input.index]) - input.mean) / input.spread;
            (layer.outputs(values), [1.0].into_iter().chain(chosen.iter().map(standard)).collect())
        };
        Self { layer, rows: inputs.iter().map(row).collect(), chosen }
    }

    /// The number of steps in a move.
    pub(super) fn count(&self) -> usize {
        (1 + self.chosen.len()) * self.layer.biases.len()
    }

    /// One row's outputs after a move.
    pub(super) fn outputs(&self, row: usize, steps: &[f64]) -> Vec<f64> {
        let (unmoved, inputs) = &self.rows[row];
        let output = |(unit, unmoved): (usize, &f64)| {
            let steps = steps[unit..].iter().step_by(self.layer.biases.len());
            unmoved + steps.zip(inputs).map(|(step, input)| step * input).sum::<f64>()
        };
        unmoved.iter().enumerate().map(output).collect()
    }

    /// The layer after a move.
    pub(super) fn layer(&self, steps: &[f64]) -> LastLayer {
        let (mut layer, units) = (self.layer.clone(), self.layer.biases.len());
        for (unit, bias) in layer.biases.iter_mut().enumerate() {
            let mut shift = steps[unit];
            for (input, steps) in self.chosen.iter().zip(steps.chunks_exact(units).skip(1)) {
                layer.weights[input.index * units + unit] += (steps[unit] / input.spread) as f32;
                shift -= steps[unit] * input.mean / input.spread;
            }
            *bias += shift as f32;
        }
        layer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moved_layer_gives_the_outputs_that_were_judged() {
        let wave = |place: usize| (place as f32 * 0.7).sin();
        let layer = LastLayer { weights: (0..90).map(wave).collect(), biases: vec![0.1, 0.2, 0.3] };
        let row = |row: usize| (0..30).map(|input| 2.0 + wave(row * input)).collect();
        let inputs: Vec<Vec<f32>> = (0..12).map(row).collect();
        let moves = Moves::new(&layer, &inputs, &[0, 2, 4, 6, 8]);
        assert_eq!(moves.count(), MOST_WEIGHTS + 3);
        let steps: Vec<_> = (0..moves.count()).map(|step| f64::from(wave(step)) / 2.0).collect();
        let moved = moves.layer(&steps);
        assert_eq!(moved.weights[..3], layer.weights[..3], "the first input is constant");
        for (row, inputs) in inputs.iter().enumerate() {
            for (judged, given) in moves.outputs(row, &steps).iter().zip(moved.outputs(inputs)) {
                assert!((judged - given).abs() < 1e-4, "{judged} {given}");
            }
        }
    }
}
