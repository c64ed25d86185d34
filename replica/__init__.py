"""One process, one model, many slots. Internal: the stable interfaces are HTTP, the CLI and the settings."""
