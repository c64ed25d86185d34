"""The ways to find a target: single values, and lists in tables, repeated forms, prose and single lines."""
