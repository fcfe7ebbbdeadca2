// The browser's storage. What is stored, under which key and in which order is decided in Rust (`storage/`).

import type { Request, Send, StorageFault, Write } from "./engine/messages";

const PREFIX = "hp67.";

const ownKeys = (storage: Storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX));

function entries(area: () => Storage): [string, string][] {
  try {
    return ownKeys(area()).map((key) => [key, area().getItem(key) ?? ""]);
  } catch {
    // The first write will fail too, and say why.
    return [];
  }
}

export function startRequest(): Request {
  return { kind: "start", session: entries(() => sessionStorage), local: entries(() => localStorage) };
}

/** Tells of changes by other tabs. Storage that the browser clears raises no event, so it is also looked at. */
export function watchStorage(send: Send): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) send({ kind: "stored", key, value: newValue ?? undefined });
    else tellIfEmpty(send);
  });
  addEventListener("focus", () => tellIfEmpty(send));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) tellIfEmpty(send);
  });
}

function tellIfEmpty(send: Send): void {
  try {
    if (ownKeys(localStorage).length === 0) send({ kind: "storageEmpty" });
  } catch {
    // Blocked storage is told of when it is written.
  }
}

/** Makes the writes of each chain in turn, up to its first that fails. */
export function write(chains: Write[][], send: Send): void {
  tellIfEmpty(send);
  send({ kind: "written", faults: chains.map(attempt) });
}

function attempt(chain: Write[]): StorageFault | undefined {
  try {
    for (const { area, key, value } of chain) {
      const storage = area === "local" ? localStorage : sessionStorage;
      if (value === undefined) storage.removeItem(key);
      else storage.setItem(key, value);
    }
    return undefined;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

/** Asks the browser not to clear the storage by itself. A page from plain HTTP cannot even ask. */
export async function askToPersist(send: Send): Promise<void> {
  const granted = await Promise.resolve()
    .then(() => navigator.storage.persist())
    .catch(() => false);
  send({ kind: "persistence", granted });
}
