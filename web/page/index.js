// All four pages.

import { connect } from "./python.js";

connect({ isEmbedded: false })();
