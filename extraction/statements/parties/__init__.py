"""Who paid whom and for what: the counterparty, reference and remark within a narration."""
