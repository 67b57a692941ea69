import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { version } from '../../../package.json';
import { isTable, type Table } from './text';

const patienceMs = 30_000;

const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'mosaic-goal-doctor', version } };

function messageIn(line: string): Table {
  try {
    const value: unknown = JSON.parse(line);
    return isTable(value) ? value : {};
  } catch {
    return {};
  }
}

/** Starts an entry as its client would, and gives the number of its tools. Rejects with the cause. */
export function countTools(entry: Table, root: string, env: NodeJS.ProcessEnv): Promise<number> {
  const filled = (word: unknown): string => String(word).replaceAll('${workspaceFolder}', () => root);
  const command = filled(entry.command);
  return new Promise((resolve, reject) => {
    const server = spawn(command, Array.isArray(entry.args) ? entry.args.map(filled) : [], {
      cwd: root,
      env: { ...env, ...(isTable(entry.env) && (entry.env as NodeJS.ProcessEnv)) },
      timeout: patienceMs,
      killSignal: 'SIGKILL',
      windowsHide: true,
    });
    let complaint = '';
    const send = (message: Table): unknown => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    server.stdin.on('error', () => undefined);
    server.stderr.on('data', (chunk) => (complaint = (complaint + chunk).slice(0, 2000)));
    server.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      reject(new Error(code === 'ENOENT' ? `${command} is not found` : message)),
    );
    server.on('close', (status) => {
      const lines = complaint.trim().split('\n');
      const cause = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0];
      reject(new Error(server.killed ? 'it did not answer' : cause || `it ended with status ${status}`));
    });
    createInterface({ input: server.stdout }).on('line', (line) => {
      const { id, result } = messageIn(line);
      if (id === 1) {
        send({ method: 'notifications/initialized' });
        send({ id: 2, method: 'tools/list' });
      } else if (id === 2) {
        if (isTable(result) && Array.isArray(result.tools)) resolve(result.tools.length);
        server.stdin.end();
      }
    });
    send({ id: 1, method: 'initialize', params: hello });
  });
}
