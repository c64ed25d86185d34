"""Numbers and dates as they are printed."""
