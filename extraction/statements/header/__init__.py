"""What a statement says about itself: bank, holder, account number and currency."""
