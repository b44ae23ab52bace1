"""Speed and strength, each beside a stated baseline. `make benchmark` runs them."""
