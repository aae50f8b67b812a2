// All four pages.

import { root } from "./first-screen.js";
import { connect } from "./python.js";

// After a reload, what Python hadn't answered is done again, on the page where it was done.
const page = root.querySelector(".sl-page").dataset;
page.key = history.state?.swimlab ?? page.key;
const start = connect({ isEmbedded: false });
// So that this holds too for a reload before Python has come, as after a failure.
if (!document.documentElement.matches(".sl-unknown")) history.replaceState({ swimlab: page.key }, "");
start();
