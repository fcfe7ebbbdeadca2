import type { Finding, Order, Report, Request } from "../../wasm/hp67_web";

export type * from "../../wasm/hp67_web";

export type Send = (request: Request) => void;

export type ToWorker = { request: Request } | { order: Order };

export type FromWorker = { report: Report; record?: string } | { finding: Finding } | { failure: string };
