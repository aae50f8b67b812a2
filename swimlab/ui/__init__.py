"""The page kit, and the fields that pages share."""
