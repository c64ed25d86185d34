"""Bank statements: words to tables, rows, accounts and checks."""
