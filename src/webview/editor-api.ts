declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

/** A page may ask for this only once. */
export const editor = acquireVsCodeApi();
