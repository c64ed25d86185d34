"""Optical character recognition. `page` is the way in; the rest loads OpenCV, and so is imported on first use."""
