// All four pages.

import { root } from "./first-screen.js";
import { connect } from "./python.js";

// After a reload, what Python hadn't answered is done again, on the page where it was done.
if (history.state?.swimlab) root.querySelector(".sl-page").dataset.key = history.state.swimlab;
connect({ isEmbedded: false })();
