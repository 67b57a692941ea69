import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatAge, gitText } from '../../record';
import { type ClientId, clientIds, clients } from '../clients';
import { workspaceKey } from '../sessions/membership';
import { readSessions } from '../sessions/storage';
import { launcherOf } from './copy';
import { readText, withoutMark } from './files';
import { findOnPath, runsHooks } from './installed';
import { plainJson, readJson } from './json-text';
import { isPresent, isSetUp, type Part, partsOf } from './parts';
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

export interface Diagnosis {
  client: ClientId;
  setUp: boolean;
  /** When one of its hooks last fired in this workspace, in UTC. */
  lastHook: string | null;
  findings: Finding[];
}

interface Visit {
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

function hooksVerdict(text: string, hookRuns: boolean): Verdict {
  if (readJson(text).disableAllHooks === true) {
    return { status: 'error', message: 'turns all hooks off', remedy: 'Remove disableAllHooks from that file.' };
  }
  return hookRuns ? ok('is set up') : mendable('error', 'finds no mosaic-goal that runs hooks, so no pause is enforced');
}

async function examine(visit: Visit, id: ClientId, part: Part, hookRuns: Promise<boolean>): Promise<Verdict> {
  const { kind, file, strict, add } = part;
  const essential = kind === 'server' || kind === 'hooks' ? 'error' : 'warning';
  try {
    const text = withoutMark(readText(join(visit.root, file)));
    const isCurrent = add(text, { installed: true, windows: process.platform === 'win32', goalFolders: [] }) === text;
    if (!isCurrent && !isPresent(visit.root, part)) return mendable(essential, text ? 'has none of ours' : 'is missing');
    if (strict && plainJson(text) !== text) return mendable('error', 'is not loaded: it has a comment or a final comma');
    if (kind === 'server') return await serverVerdict(visit, id, text);
    if (!isCurrent) return mendable(essential, 'is incomplete or out of date');
    return kind === 'hooks' ? hooksVerdict(text, await hookRuns) : ok('is set up');
  } catch (error) {
    return { status: 'error', message: `cannot be read: ${(error as Error).message}`, remedy: 'Repair that file.' };
  }
}

function lastHookFinding(id: ClientId, time: Date | undefined): Finding {
  const subject = 'last hook';
  if (time) return { subject, status: 'ok', message: `fired ${formatAge(time, new Date())}` };
  return { subject, status: 'warning', message: 'none has fired in this workspace', remedy: clients[id].leftToYou };
}

async function worktreeFindings(root: string, parts: Part[]): Promise<Finding[]> {
  if ((await gitText(root, ['rev-parse', '--git-dir'])) === undefined) return [];
  const files = [...new Set(parts.map(({ file }) => file))].filter((file) => existsSync(join(root, file)));
  const committed = (await gitText(root, ['ls-tree', '-r', '-z', '--name-only', 'HEAD', '--', ...files])) ?? '';
  const missing = files.filter((file) => !committed.split('\0').includes(file));
  if (missing.length === 0) return [];
  const message = `a new worktree would lack ${missing.join(', ')}`;
  return [{ subject: 'worktrees', status: 'warning', message, remedy: 'Commit those files.' }];
}

/** A file of a client that cannot be read may well hold our entry. */
const mentionsUs = (root: string, { kind, file }: Part): boolean =>
  (kind === 'server' || kind === 'hooks') && existsSync(join(root, file)) && readFileSync(join(root, file), 'latin1').includes('mosaic-goal');

/** Looks at each client's set-up. This starts the command that each entry names, so it needs a trusted workspace. */
export async function diagnose(visit: Visit): Promise<Diagnosis[]> {
  const { root, env } = visit;
  const program = existsSync(launcherOf(env)) ? launcherOf(env) : findOnPath(env);
  const hookRuns = program === undefined ? Promise.resolve(false) : runsHooks(program, env);
  const here = readSessions().filter(({ hookedIn }) => hookedIn && workspaceKey(hookedIn) === workspaceKey(root));
  const diagnoses: Diagnosis[] = [];
  for (const client of clientIds) {
    const times = here.filter((session) => session.client === client).map(({ lastSeen }) => lastSeen.getTime());
    const last = times.length > 0 ? new Date(Math.max(...times)) : undefined;
    const parts = partsOf(root, client);
    const setUp = isSetUp(root, client) || parts.some((part) => mentionsUs(root, part));
    const findings: Finding[] = [];
    for (const part of setUp ? parts : []) {
      const verdict = await examine(visit, client, part, hookRuns);
      const remedy = verdict.setUpMends ? visit.setUpRemedy(client) : verdict.remedy;
      findings.push({ subject: part.kind, file: part.file, ...verdict, remedy });
    }
    if (setUp) findings.push(lastHookFinding(client, last), ...(await worktreeFindings(root, parts)));
    diagnoses.push({ client, setUp, lastHook: last?.toISOString() ?? null, findings });
  }
  return diagnoses;
}

export const describeFinding = ({ file, message }: Finding): string => (file ? `${file} ${message}` : message);
