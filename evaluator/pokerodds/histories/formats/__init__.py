"""What each site or standard writes. A format records events in a ledger, and knows no rules."""
