import type { Finding, Order, Request, TableAnswer, TableOrder, Update } from "../../wasm/hp67_web";

export type * from "../../wasm/hp67_web";

export type Send = (request: Request) => void;

export type ToWorker = { request: Request } | { order: Order } | { tableOrder: TableOrder };

/** `handled` counts the requests that an update takes account of. */
export type FromWorker =
  | { update: Update; handled: number }
  | { finding: Finding }
  | { share: number }
  | { table: TableAnswer }
  | { failure: string };
