"""The lesson's content, and a swim played step by step. Every number comes from the rule set."""
