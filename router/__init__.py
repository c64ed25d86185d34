"""The service: commands, settings, HTTP routes, dispatch and supervision. Internal, like every module here."""
