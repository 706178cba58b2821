use anyhow::Result;
use fakenews::study::audit::Audit;
use fakenews::study::robustness::Suite;
use fakenews::{Monitor, Recipe};

use crate::{Group, input};

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let (data, unseen) = (input::training(), input::unseen());
    group.time("audit-1000-articles", || Audit::of(&data));
    let detector = Recipe::named("fast")?.fit(&data)?;
    group.time("robustness-200-articles", || {
        Suite::default().run(&detector, &unseen, &Monitor::default())
    });
    Ok(())
}
