import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { type ClientId, clients } from '../clients';
import { launcherOf } from './copy';
import { readText, withoutMark } from './files';
import { findOnPath, hookVersionOf } from './installed';
import { plainJson, readJson } from './json-text';
import { isPresent, type Part, partsOf } from './parts';
import { entryIn } from './server-entry';
import { countTools } from './try-server';

export interface Finding {
  subject: Part['kind'] | 'last hook' | 'worktrees';
  status: 'ok' | 'warning' | 'error';
  message: string;
  file?: string;
  remedy?: string;
  /** Setting the client up again is the remedy. */
  setUpMends?: boolean;
}

export interface Visit {
  root: string;
  env: NodeJS.ProcessEnv;
  /** What to do to set a client up, in the host's words. */
  setUpRemedy(id: ClientId): string;
}

type Verdict = Omit<Finding, 'subject' | 'file'>;

const ok = (message: string): Verdict => ({ status: 'ok', message });
const mendable = (status: Finding['status'], message: string): Verdict => ({ status, message, setUpMends: true });

async function serverVerdict({ root, env }: Visit, id: ClientId, text: string): Promise<Verdict> {
  const entry = entryIn(text, clients[id].server);
  if (entry.enabled === false || entry.disabled === true) {
    return { status: 'warning', message: 'is turned off', remedy: 'Turn it on in that file.' };
  }
  return countTools(entry, root, env).then(
    (count) => ok(`starts, with ${count} tools`),
    (error: Error) => mendable('error', `does not start: ${error.message}`),
  );
}

function hooksVerdict(text: string, hookVersion: string | undefined): Verdict {
  if (readJson(text).disableAllHooks === true) {
    return { status: 'error', message: 'turns all hooks off', remedy: 'Remove disableAllHooks from that file.' };
  }
  if (hookVersion === undefined)
    return mendable('error', 'finds no mosaic-goal that runs hooks, so no pause is enforced');
  return hookVersion === version
    ? ok('is set up')
    : mendable('warning', `runs mosaic-goal ${hookVersion}, and this is ${version}`);
}

async function examine(visit: Visit, id: ClientId, part: Part, hookVersion: string | undefined): Promise<Verdict> {
  const { kind, file, strict, add } = part;
  const essential = kind === 'server' || kind === 'hooks' ? 'error' : 'warning';
  try {
    const text = withoutMark(readText(join(visit.root, file)));
    const isCurrent = add(text, { installed: true, windows: process.platform === 'win32', goalFolders: [] }) === text;
    if (!isCurrent && !isPresent(visit.root, part))
      return mendable(essential, text ? 'has none of ours' : 'is missing');
    if (strict && plainJson(text) !== text)
      return mendable('error', 'is not loaded: it has a comment or a final comma');
    if (kind === 'server') return await serverVerdict(visit, id, text);
    if (!isCurrent) return mendable(essential, 'is incomplete or out of date');
    return kind === 'hooks' ? hooksVerdict(text, hookVersion) : ok('is set up');
  } catch (error) {
    return { status: 'error', message: `cannot be read: ${(error as Error).message}`, remedy: 'Repair that file.' };
  }
}

/** By its bare text, since a file that cannot be parsed may well hold our entry. */
const mentionsUs = (root: string, { kind, file }: Part): boolean =>
  (kind === 'server' || kind === 'hooks') &&
  existsSync(join(root, file)) &&
  readFileSync(join(root, file), 'latin1').includes('mosaic-goal');

/** The version of the command that a hook would find, if that can answer it. */
export async function findHookVersion(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const program = existsSync(launcherOf(env)) ? launcherOf(env) : findOnPath(env);
  return program && hookVersionOf(program, env);
}

/** A finding for each of a client's files, or none if it is not set up. */
export async function examineFiles(visit: Visit, id: ClientId, hookVersion: string | undefined): Promise<Finding[]> {
  const parts = partsOf(visit.root, id);
  if (!parts.some((part) => mentionsUs(visit.root, part))) return [];
  return Promise.all(
    parts.map(async (part) => {
      const verdict = await examine(visit, id, part, hookVersion);
      const remedy = verdict.setUpMends ? visit.setUpRemedy(id) : verdict.remedy;
      return { subject: part.kind, file: part.file, ...verdict, remedy };
    }),
  );
}
