"""Benchmarks and fault runs. They share the stand-ins and the harness of the tests."""
