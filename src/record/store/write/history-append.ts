import { constants, fstatSync, ftruncateSync, readSync } from 'node:fs';
import { readFlags } from '../read/content';
import { flush, withFile, writeAll } from './disk';

const { O_APPEND, O_NOFOLLOW, O_RDWR, O_WRONLY } = constants;

/** What a file holds after its first `size` bytes. */
function bytesAfter(descriptor: number, size: number): Buffer {
  const added = Buffer.alloc(Math.max(fstatSync(descriptor).size - size, 0));
  return added.subarray(0, readSync(descriptor, added, 0, added.length, size));
}

/** One append to a history, which remembers how far it got so that it can be taken back. */
export class HistoryAppend {
  #written = 0;

  /** `size` is that of the file as it was read. */
  constructor(
    private readonly real: string,
    private readonly size: number,
    private readonly bytes: Buffer,
  ) {}

  get hasBegun(): boolean {
    return this.#written > 0;
  }

  write(sync = flush): Promise<void> {
    return withFile(this.real, O_WRONLY | O_APPEND | O_NOFOLLOW, (descriptor) => {
      writeAll(descriptor, this.bytes, (written) => (this.#written = written));
      return sync(descriptor);
    });
  }

  /** How many bytes of other writers stand between the history as it was read and ours. -1 when ours are not there. */
  distance(): Promise<number> {
    const find = async (descriptor: number): Promise<number> => bytesAfter(descriptor, this.size).indexOf(this.bytes);
    return withFile(this.real, readFlags, find).catch(() => -1);
  }

  /** Removes our bytes if they are still the end of the file. False when they have to stay. */
  async undo(): Promise<boolean> {
    const ours = this.bytes.subarray(0, this.#written);
    return withFile(this.real, O_RDWR | O_NOFOLLOW, async (descriptor) => {
      const from = Math.min(this.size, fstatSync(descriptor).size);
      const added = bytesAfter(descriptor, from);
      const keep = added.length - ours.length;
      if (keep < 0 || !added.subarray(keep).equals(ours)) return !added.includes(ours);
      // An entry that arrived since the read above must not go with ours.
      if (fstatSync(descriptor).size !== from + added.length) return false;
      ftruncateSync(descriptor, from + keep);
      await flush(descriptor).catch(() => undefined);
      return true;
    });
  }
}
