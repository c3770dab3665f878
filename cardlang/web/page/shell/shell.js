// All that is around the table. Each of these modules listens to the store, and draws its own part.

import "./attention.js";
import "./bar.js";
import "./lobby.js";
import "./reference.js";
import "./replay.js";
import "./result.js";
import "./status.js";
