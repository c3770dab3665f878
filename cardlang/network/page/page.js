// Starts textual-serve's terminal at a size that suits the table, and comes back when the connection drops.
"use strict";

const terminal = document.getElementById("terminal");
const notice = document.getElementById("notice");
const here = location.origin + location.pathname.replace(/\/$/, "");
const partings = { 1000: "left", 4000: "closed", 4001: "replaced", 4003: "full" };

// A cell is about 0.6 of the font's size wide, and 1.35 high.
const sizeToFit = (columns, rows) => Math.floor(Math.min(innerWidth / (columns * 0.62), innerHeight / (rows * 1.35)));
terminal.dataset.fontSize = Math.max(6, Math.min(sizeToFit(82, 24), Math.max(14, Math.min(20, sizeToFit(122, 40)))));
terminal.dataset.sessionWebsocketUrl = here.replace(/^http/, "ws") + "/screen";
notice.querySelector("button").onclick = () => location.reload();

async function comeBack() {
  const answer = await fetch(here, { cache: "no-store" }).catch(() => null);
  if (answer && answer.ok) location.reload();
  else setTimeout(comeBack, 2000);
}

// textual-serve keeps its socket to itself, and does not tell why it closed.
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("open", () => terminal.querySelector("textarea").focus());
    this.addEventListener("close", ({ code }) => {
      notice.querySelector("span").textContent = notice.dataset[partings[code] || "lost"];
      notice.querySelector("button").hidden = !partings[code];
      if (!partings[code]) setTimeout(comeBack, 1000);
    });
  }
};

// The terminal measures its font once, so that must have come first.
const start = window.onload;
window.onload = () => document.fonts.load('16px "Roboto Mono"').finally(start);
