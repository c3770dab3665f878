// Starts the page. Each of these modules listens to the store, and draws its own part.

import "./board/board.js";
import "./prompt/prompt.js";
import "./shell/shell.js";
