import type { Request } from "./engine/messages";
import { startEngine } from "./engine/start";
import { Page } from "./page";
import { Store } from "./storage";
import "./styles/page.css";
import "./styles/calculator.css";
import "./styles/workbench.css";

let sent = 0;

function send(request: Request): void {
  sent++;
  page.setBehind(true);
  engine.post({ request });
}

const page = new Page(send);
const store = new Store((text) => page.warn(text));

const engine = startEngine((message) => {
  if ("failure" in message) page.warn(`The calculator has failed (${message.failure}). Reload the page.`);
  if (!("report" in message)) return;
  for (const news of message.report.news) {
    if (news.kind === "store") store.put(news.key, news.value, news.replaces);
    else if (news.kind === "remove") store.remove(news.key);
    else page.take(news);
  }
  store.flush(message.record);
  page.show(message.report.view);
  requestAnimationFrame(() => page.setBehind(message.handled < sent));
});

/** The fragment is then dropped, so that a reload brings back the user's work and not the link's program. */
function followLink(): void {
  if (!location.hash) return;
  send({ kind: "openLink", fragment: location.hash.slice(1) });
  history.replaceState(null, "", location.href.split("#")[0]);
}

send({ kind: "start", ...store.read() });
followLink();
addEventListener("hashchange", followLink);
store.onOtherTab((key, value) => send({ kind: "stored", key, value }));
addEventListener("beforeunload", (event) => {
  if (store.hasUnstoredItems) event.preventDefault();
});
