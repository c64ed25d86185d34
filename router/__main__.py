"""`python -m router` is the `slotwise` command."""

from router.cli import main

main()
