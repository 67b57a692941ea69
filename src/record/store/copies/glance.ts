import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { readFlags } from '../read/content';

/** The size and the end of a file: enough to order histories without reading twenty long ones. */
export interface Glance {
  path: string;
  size: number;
  end: Buffer;
}

const endLength = 32 * 1024;
let scratch: Buffer | undefined;

/** Gives equal files the same glance, so that `===` compares them. */
export class Glances {
  readonly #seen: Glance[] = [];

  /** Throws if the file cannot be read. */
  at(path: string): Glance {
    const buffer = (scratch ??= Buffer.allocUnsafeSlow(endLength));
    const descriptor = openSync(path, readFlags);
    try {
      let length = readSync(descriptor, buffer, 0, endLength, 0);
      const size = length < endLength ? length : fstatSync(descriptor).size;
      if (size > endLength) length = readSync(descriptor, buffer, 0, endLength, size - endLength);
      const known = this.#seen.find((each) => each.size === size && each.end.compare(buffer, 0, length) === 0);
      if (known) return known;
      const glance = { path, size, end: Buffer.from(buffer.subarray(0, length)) };
      this.#seen.push(glance);
      return glance;
    } finally {
      closeSync(descriptor);
    }
  }
}

export const isWhole = ({ size, end }: Glance): boolean => size === end.length;

function bytesAt({ path, size, end }: Glance, from: number, length: number): Buffer {
  const skipped = size - end.length;
  if (from >= skipped) return end.subarray(from - skipped, from - skipped + length);
  const bytes = Buffer.alloc(length);
  const descriptor = openSync(path, readFlags);
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, from));
  } finally {
    closeSync(descriptor);
  }
}

/** Whether one file has the end of another at the same place, as a history does that has only grown. */
export const continues = (longer: Glance, { size, end }: Glance): boolean =>
  longer.size >= size && bytesAt(longer, size - end.length, end.length).equals(end);

/** Whether a file goes on from the end of another with more than blank lines. */
export function addsTo(longer: Glance, shorter: Glance): boolean {
  const added = longer.end.subarray(Math.max(0, longer.end.length - (longer.size - shorter.size)));
  return continues(longer, shorter) && /\w/.test(added.toString('latin1'));
}
