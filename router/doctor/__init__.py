"""Checks of a host against its settings, each failure with its remedy. They change and download nothing."""
