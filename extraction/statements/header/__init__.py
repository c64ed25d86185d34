"""What a statement says about itself: bank, holder, account number, currency and period."""
