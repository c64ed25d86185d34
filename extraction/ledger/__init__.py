"""Many statements as one ledger: each account's months in order, with every row counted once."""
