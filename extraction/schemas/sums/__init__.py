"""Numbers that should add up: the sums choose among rivals, bear values out, and are reported when they fail."""
