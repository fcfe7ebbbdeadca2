import type { Finding, Order, Report, Request } from "../../wasm/hp67_web";

export type * from "../../wasm/hp67_web";

export type Send = (request: Request) => void;

export type ToWorker = { request: Request } | { order: Order };

/** `handled` counts the requests that a report takes account of. */
export type FromWorker =
  { report: Report; handled: number; record?: string } | { finding: Finding } | { failure: string };
