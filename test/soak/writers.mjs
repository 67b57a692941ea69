import { fork } from 'node:child_process';
import { join } from 'node:path';

/** A writer's process, which is started again whenever it has been killed. */
export class Writer {
  #child;

  constructor(bundle, codeCache) {
    this.args = [bundle, codeCache];
  }

  /** Gives the writer's answer, or nothing if it was killed first. */
  run(job) {
    const child = (this.#child ??= fork(join(import.meta.dirname, 'writer.cjs'), this.args));
    return new Promise((resolve, reject) => {
      const onClose = (status, signal) => {
        this.#child = undefined;
        if (signal === 'SIGKILL') resolve(undefined);
        else reject(new Error(`A writer ended with ${signal ?? status} during ${job.action}.`));
      };
      child.once('close', onClose).once('message', (answer) => {
        child.off('close', onClose);
        resolve(answer);
      });
      child.send(job);
    });
  }

  stop() {
    this.#child?.disconnect();
    this.#child = undefined;
  }
}
