"""Everything that a learner can study, and the checks that `verify` makes on it."""
