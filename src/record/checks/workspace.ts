import { posix } from 'node:path';
import type { Entry } from '../model/entry';
import { replay } from './replay';

/** One spelling for a path from any system. Windows paths ignore case. */
function comparable(path: string): string {
  const plain = posix.normalize(`${path.normalize('NFC').trim().replaceAll('\\', '/')}/`);
  return /^(?:[a-z]:|\\\\)/i.test(path) ? plain.toLowerCase() : plain;
}

function names(written: string, workspace: string): boolean {
  const [recorded, actual] = [comparable(written), comparable(workspace)];
  return recorded.startsWith('~/') ? actual.endsWith(recorded.slice(1)) : recorded === actual || recorded === './';
}

/** The record names another workspace, and no entry adopts it in this one. */
export function isForeign(recorded: string, workspace: string, history: readonly Entry[]): boolean {
  if (recorded === '' || names(recorded, workspace)) return false;
  return !replay(history).adopted.some((adopted) => names(adopted, workspace));
}
