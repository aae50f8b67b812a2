"""What every dashboard shares: state, controls, links, memory and the frame around the page."""
