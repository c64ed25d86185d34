"""Made-up bank exports, saved in many ways, and how they are read."""
