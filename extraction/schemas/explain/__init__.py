"""Shows how a document is read for a schema, up to the point at which a model has to answer."""
