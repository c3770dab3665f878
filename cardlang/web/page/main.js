// Starts the page. Each of these modules listens to the store, and draws its own part.

import "./board.js";
import "./prompt.js";
import "./shell.js";
