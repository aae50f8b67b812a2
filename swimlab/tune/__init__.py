"""The author's tools: goals, fitting, sweeps, the audit and publishing. `page/` shows them."""
