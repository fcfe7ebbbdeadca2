import type { FromWorker, ToWorker } from "./messages";
import InlineWorker from "./worker?worker&inline";

export interface Engine {
  post(message: ToWorker): void;
  end(): void;
}

export function startEngine(receive: (message: FromWorker) => void): Engine {
  const worker = new InlineWorker();
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = (error) => receive({ failure: error.message || "the worker did not start" });
  return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
}
