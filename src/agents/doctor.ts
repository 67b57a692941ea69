import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formatAge, gitText } from '../record';
import { type ClientId, clientIds, clients } from './clients';
import { workspaceKey } from './sessions/membership';
import { readSessions } from './sessions/storage';
import type { Finding, Visit } from './set-up/examine';

export type { Finding };

export interface Diagnosis {
  client: ClientId;
  setUp: boolean;
  /** When one of its hooks last fired in this workspace, in UTC. */
  lastHook: string | null;
  findings: Finding[];
}

function lastHookFinding(id: ClientId, time: Date | undefined): Finding {
  const subject = 'last hook';
  if (time) return { subject, status: 'ok', message: `fired ${formatAge(time, new Date())}` };
  return { subject, status: 'warning', message: 'none has fired in this workspace', remedy: clients[id].leftToYou };
}

async function worktreeFindings(root: string, findings: Finding[]): Promise<Finding[]> {
  if ((await gitText(root, ['rev-parse', '--git-dir'])) === undefined) return [];
  const files = [...new Set(findings.flatMap(({ file }) => file ?? []))].filter((file) => existsSync(join(root, file)));
  const committed = (await gitText(root, ['ls-tree', '-r', '-z', '--name-only', 'HEAD', '--', ...files])) ?? '';
  const missing = files.filter((file) => !committed.split('\0').includes(file));
  if (missing.length === 0) return [];
  const message = `a new worktree would lack ${missing.join(', ')}`;
  return [{ subject: 'worktrees', status: 'warning', message, remedy: 'Commit those files.' }];
}

/** Looks at each client's set-up. This starts the command that each entry names, so it needs a trusted workspace. */
export async function diagnose(visit: Visit): Promise<Diagnosis[]> {
  const { examineFiles, findHookVersion } = await import('./set-up/examine');
  const hookVersion = await findHookVersion(visit.env);
  const key = workspaceKey(visit.root);
  const here = readSessions().filter(({ hookedIn }) => hookedIn && workspaceKey(hookedIn) === key);
  const diagnoses: Diagnosis[] = [];
  for (const client of clientIds) {
    const times = here.filter((session) => session.client === client).map(({ lastSeen }) => lastSeen.getTime());
    const last = times.length > 0 ? new Date(Math.max(...times)) : undefined;
    const findings = await examineFiles(visit, client, hookVersion);
    const setUp = findings.length > 0;
    if (setUp) findings.push(lastHookFinding(client, last), ...(await worktreeFindings(visit.root, findings)));
    diagnoses.push({ client, setUp, lastHook: last?.toISOString() ?? null, findings });
  }
  return diagnoses;
}

export const describeFinding = ({ file, message }: Finding): string => (file ? `${file} ${message}` : message);
