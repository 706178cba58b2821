//! Articles, labels, file and benchmark readers, duplicates and splits.
