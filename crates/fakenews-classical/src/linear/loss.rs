//! The losses of dual coordinate descent, for a row whose cost is 1.

use fakenews_core::softmax;

use super::SvmLoss;
use crate::numeric::x_ln_x;

const NEWTON_STEPS: usize = 50;
/// Newton's method stops once its step is this share of the whole move, as the row will be back.
const NEWTON_PRECISION: f64 = 0.01;

/// How well one row is fitted.
pub(super) struct Fit {
    pub loss: f64,
    /// The row's share of the duality gap, zero when its dual variables suit its scores.
    pub gap: f64,
}

/// Dual variables start at zero, and a row has one for each output.
pub(super) trait Loss {
    /// The second derivative of the loss for a row on the boundary between classes.
    const CURVATURE: f64;

    fn outputs(&self) -> usize {
        1
    }

    fn measure(&mut self, label: usize, scores: &[f32], duals: &[f64]) -> Fit;

    /// Makes the duals optimal, given that the scores move by `reach` times the `changes` that
    /// this writes.
    fn step(
        &mut self,
        label: usize,
        scores: &[f32],
        reach: f64,
        duals: &mut [f64],
        changes: &mut [f32],
    );
}

/// A loss of the margin, the score signed so that more is better.
pub(super) trait MarginLoss {
    const CURVATURE: f64;

    fn measure(&self, margin: f64, dual: f64) -> Fit;

    fn best_dual(&self, margin: f64, dual: f64, reach: f64) -> f64;
}

/// One class against all others.
pub(super) struct Binary<L> {
    pub class: usize,
    pub loss: L,
}

/// 1 for a row of `class`, and -1 for any other.
pub(super) fn sign(label: usize, class: usize) -> f64 {
    if label == class { 1.0 } else { -1.0 }
}

impl<L: MarginLoss> Loss for Binary<L> {
    const CURVATURE: f64 = L::CURVATURE;

    fn measure(&mut self, label: usize, scores: &[f32], duals: &[f64]) -> Fit {
        self.loss.measure(sign(label, self.class) * f64::from(scores[0]), duals[0])
    }

    fn step(
        &mut self,
        label: usize,
        scores: &[f32],
        reach: f64,
        duals: &mut [f64],
        changes: &mut [f32],
    ) {
        let sign = sign(label, self.class);
        let best = self.loss.best_dual(sign * f64::from(scores[0]), duals[0], reach);
        changes[0] = (sign * (best - duals[0])) as f32;
        duals[0] = best;
    }
}

impl MarginLoss for SvmLoss {
    const CURVATURE: f64 = 2.0;

    fn measure(&self, margin: f64, dual: f64) -> Fit {
        let shortfall = 1.0 - margin;
        let (loss, conjugate) = match self {
            Self::Hinge => (shortfall.max(0.0), 0.0),
            Self::SquaredHinge => (shortfall.max(0.0).powi(2), dual * dual / 4.0),
        };
        Fit { loss, gap: loss + conjugate - dual * shortfall }
    }

    fn best_dual(&self, margin: f64, dual: f64, reach: f64) -> f64 {
        match self {
            Self::Hinge => (dual + (1.0 - margin) / reach.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
            Self::SquaredHinge => (dual + (1.0 - margin - dual / 2.0) / (reach + 0.5)).max(0.0),
        }
    }
}

/// The log loss of two classes. The dual variable is the probability of the wrong one.
pub(super) struct LogLoss;

impl MarginLoss for LogLoss {
    const CURVATURE: f64 = 0.25;

    fn measure(&self, margin: f64, dual: f64) -> Fit {
        let loss = (-margin).max(0.0) + (-margin.abs()).exp().ln_1p();
        Fit { loss, gap: loss + x_ln_x(dual) + x_ln_x(1.0 - dual) + dual * margin }
    }

    fn best_dual(&self, margin: f64, dual: f64, reach: f64) -> f64 {
        // The new margin m solves m = without + reach / (1 + exp(m)). That equation bends only at
        // zero, so Newton's method cannot cycle if it stays on the root's side of zero.
        let without = margin - reach * dual;
        let side = if without + reach / 2.0 > 0.0 { 1.0 } else { -1.0 };
        let mut guess = margin;
        for _ in 0..NEWTON_STEPS {
            guess = side * (side * guess).max(0.0);
            let wrong = 1.0 / (1.0 + guess.exp());
            let step = (without + reach * wrong - guess) / (1.0 + reach * wrong * (1.0 - wrong));
            guess += step;
            if step.abs() <= NEWTON_PRECISION * (guess - margin).abs() {
                break;
            }
        }
        1.0 / (1.0 + guess.exp())
    }
}

/// The log loss of a softmax. The dual variables are the label's indicator less the probabilities.
pub(super) struct Multinomial {
    shares: Vec<f64>,
    moves: Vec<f64>,
    direction: Vec<f64>,
}

impl Multinomial {
    pub(super) fn new(classes: usize) -> Self {
        let zeros = vec![0.0; classes];
        Self { shares: zeros.clone(), moves: zeros.clone(), direction: zeros }
    }

    /// The convex function of the scores' moves that a step minimises. Updates the shares.
    fn objective(&mut self, label: usize, scores: &[f32], reach: f64, duals: &[f64]) -> f64 {
        let mut value = 0.0;
        for (class, &shift) in self.moves.iter().enumerate() {
            self.shares[class] = f64::from(scores[class]) + shift;
            value += shift * (shift / 2.0 - reach * (indicator(class, label) - duals[class]));
        }
        value + reach * softmax(&mut self.shares, 1.0)
    }

    /// Finds Newton's direction. The Hessian is a diagonal less a product of two vectors, so the
    /// Sherman-Morrison formula inverts it.
    fn aim(&mut self, label: usize, reach: f64, duals: &[f64]) {
        let (mut along, mut rest) = (0.0, 0.0);
        for (class, &share) in self.shares.iter().enumerate() {
            let slope =
                self.moves[class] + reach * (share - indicator(class, label) + duals[class]);
            self.direction[class] = -slope / (1.0 + reach * share);
            along += share * self.direction[class];
            rest += share / (1.0 + reach * share);
        }
        for (direction, share) in self.direction.iter_mut().zip(&self.shares) {
            *direction += reach * share / (1.0 + reach * share) * along / rest;
        }
    }

    fn advance(&mut self, length: f64) {
        self.moves.iter_mut().zip(&self.direction).for_each(|(at, step)| *at += length * step);
    }
}

fn indicator(class: usize, label: usize) -> f64 {
    f64::from(class == label)
}

impl Loss for Multinomial {
    const CURVATURE: f64 = 0.25;

    fn outputs(&self) -> usize {
        self.shares.len()
    }

    fn measure(&mut self, label: usize, scores: &[f32], duals: &[f64]) -> Fit {
        self.shares.iter_mut().zip(scores).for_each(|(share, &score)| *share = score.into());
        let loss = softmax(&mut self.shares, 1.0) - f64::from(scores[label]);
        let term = |(class, (&dual, &score)): (usize, (&f64, &f32))| {
            x_ln_x(indicator(class, label) - dual) + dual * f64::from(score)
        };
        Fit { loss, gap: loss + duals.iter().zip(scores).enumerate().map(term).sum::<f64>() }
    }

    fn step(
        &mut self,
        label: usize,
        scores: &[f32],
        reach: f64,
        duals: &mut [f64],
        changes: &mut [f32],
    ) {
        let size = |vector: &[f64]| vector.iter().map(|value| value.abs()).sum::<f64>();
        self.moves.fill(0.0);
        let mut value = self.objective(label, scores, reach, duals);
        for _ in 0..NEWTON_STEPS {
            self.aim(label, reach, duals);
            self.advance(1.0);
            let (before, mut length) = (value, 1.0);
            value = self.objective(label, scores, reach, duals);
            while value > before && length * size(&self.direction) > NEWTON_PRECISION {
                length /= 2.0;
                self.advance(-length);
                value = self.objective(label, scores, reach, duals);
            }
            if size(&self.direction) <= NEWTON_PRECISION * size(&self.moves) {
                break;
            }
        }
        for (class, (dual, change)) in duals.iter_mut().zip(changes).enumerate() {
            let best = indicator(class, label) - self.shares[class];
            *change = (best - *dual) as f32;
            *dual = best;
        }
    }
}
