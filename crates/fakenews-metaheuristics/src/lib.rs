//! Moth-flame, whale, grey-wolf and particle-swarm search over typed spaces.
