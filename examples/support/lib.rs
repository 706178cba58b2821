//! What the example programs share: flags, output and a progress bar.

mod flags;
mod output;
mod studies;

pub use flags::{ReadFlags, TrainFlags, device};
pub use output::{ProgressBar, check_output, main, note, print, print_result, short_names};
pub use studies::{ReportFlags, StudyFlags};
