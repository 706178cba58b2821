//! Linear models, Bayes, trees, forests, boosting and kernel SVMs on sparse rows.
