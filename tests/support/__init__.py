"""What the suites and the benchmark share."""
