// Joins the table.

import { join } from "./connection.js";
import { region } from "./dom.js";
import { on } from "./store.js";

on("game", () => (region("table").hidden = false));
join("");
