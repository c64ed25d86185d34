"""Lists that are printed as tables: code finds the rows and reads them, and the model is asked about columns."""
