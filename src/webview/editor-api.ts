declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

/** A page may ask for this only once. */
export const editor = acquireVsCodeApi();

/** What the extension put into the page for it to start from. */
export const firstData = <T>(): T => JSON.parse(document.getElementById('first')?.textContent ?? '');
