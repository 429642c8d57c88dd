/** The page: it shows the seat, and passes the thumbs and the name to the computer. */

import { Link } from "./link.js";
import { followThumbs } from "./thumbs.js";

/** @import { Heard } from "./link.js" */

const MAY_JOIN_AGAIN = ["left", "full", "moved", "nonsense"];

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const typed = /** @type {HTMLInputElement} */ (part("typed"));

/** @type {Record<string, string>} */
const words = await (await fetch("words.json")).json();
const link = new Link(hear, show);
const letGo = followThumbs((held) => link.hold(held));

/** @param {Heard} message */
function hear(message) {
  if (message.type === "rumble") {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(message.ms);
    return;
  }
  document.body.dataset.state = message.steering ? "playing" : "waiting";
  document.documentElement.style.setProperty("--seat", message.colour);
  part("seat").style.setProperty("--letters", `url("p${message.seat + 1}.png")`);
  part("name").textContent = message.name;
  part("hint").textContent = message.steering ? words.rename : words.waiting;
}

/** @param {string} state Why there is no pad to show. */
function show(state) {
  letGo();
  document.body.dataset.state = state;
  part("why").textContent = words[state];
  part("again").hidden = !MAY_JOIN_AGAIN.includes(state);
  part("naming").hidden = true;
}

function join() {
  show("connecting");
  link.connect();
}

part("again").textContent = words.join;
part("again").addEventListener("click", join);
part("ask").textContent = words.name;
part("ok").textContent = words.ok;
part("player").addEventListener("click", () => {
  letGo();
  part("naming").hidden = false;
  typed.value = link.name;
  typed.focus();
  typed.select();
});
part("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  link.rename(typed.value.replace(/\p{Surrogate}/gu, ""));
  typed.blur();
  part("naming").hidden = true;
});

// A swipe from the edge that the system takes for Back only leaves this extra entry.
addEventListener("pointerup", () => history.state || history.pushState("pad", ""));
join();
