import type { Request } from "./engine/messages";
import { startEngine } from "./engine/start";
import { Page } from "./page";
import { askToPersist, startRequest, watchStorage, write } from "./storage";
import "./styles/page.css";
import "./styles/calculator.css";
import "./styles/aids.css";
import "./styles/library.css";
import "./styles/workbench.css";
import "./styles/table.css";
import "./styles/explain.css";

let sent = 0;
let hasUnstoredWork = false;

function send(request: Request): void {
  sent++;
  page.setBehind(true);
  engine.post({ request });
}

const page = new Page(send);

const engine = startEngine((message) => {
  if ("failure" in message) page.fail(`The calculator has failed (${message.failure}). Reload the page.`);
  if (!("update" in message)) return;
  const { view, news } = message.update;
  for (const each of news) {
    if (each.kind === "write") write(each.chains, send);
    else if (each.kind === "persist") void askToPersist(send);
    else page.take(each);
  }
  hasUnstoredWork = view.storage.hasUnstoredWork;
  page.show(view);
  requestAnimationFrame(() => page.setBehind(message.handled < sent));
});

/** The fragment is then dropped, so that a reload brings back the user's work and not the link's program. */
function followLink(): void {
  if (!location.hash) return;
  send({ kind: "openLink", fragment: location.hash.slice(1) });
  history.replaceState(null, "", location.href.split("#")[0]);
}

send(startRequest());
followLink();
addEventListener("hashchange", followLink);
watchStorage(send);
addEventListener("beforeunload", (event) => {
  if (hasUnstoredWork) event.preventDefault();
});
