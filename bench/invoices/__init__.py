"""Made-up invoices in many layouts and languages, with their lines."""
