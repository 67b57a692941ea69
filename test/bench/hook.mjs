import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { addWorktree, initRepository } from '../harness/git.mjs';
import { root } from '../harness/system.mjs';
import { median, ms } from './figures.mjs';
import { timeNode } from './time-node.mjs';

const cli = join(root, 'dist/cli.js');
const limit = 1.5;

/** Runs the hook and an empty Node in turn, so that both meet the same load. The first rounds only fill the caches. */
function compare(work, workspace, hook, { runs, target }) {
  const rounds = Array.from({ length: runs + 2 }, (_, round) => [hook(round), timeNode(['-e', '0'], workspace).time]);
  const [ours, bare] = [0, 1].map((side) => median(rounds.slice(2).map((round) => round[side])));
  return {
    work,
    target: target ? `${target} times \`node -e 0\`` : 'none',
    measured: `${(ours / bare).toFixed(2)}: ${ms(ours)} against ${ms(bare)}`,
    runs,
    met: target && ours / bare <= target,
  };
}

export async function* hook({ scratch, workspaceOf }, { size = 1000, runs = 31 } = {}) {
  const workspace = join(scratch, 'hook/main');
  cpSync(workspaceOf(size).workspace, workspace, { recursive: true });
  const mosaic = (...args) => timeNode([cli, ...args], workspace);
  const needed = ['--authorization', 'Please', '--scope', 'docs', '--criterion', 'It renders', '--owner', 'user'];
  mosaic('create', 'report', '--objective', 'Publish the report', ...needed);
  initRepository(workspace);
  for (const branch of ['one', 'two']) addWorktree(workspace, branch);

  function fire(session_id, expected, event = { hook_event_name: 'PreToolUse', tool_input: { command: 'npm test' } }) {
    const input = JSON.stringify({ session_id, cwd: workspace, tool_name: 'Bash', ...event });
    const { time, stdout } = timeNode([cli, 'hook', 'claude-code'], workspace, input);
    assert.match(stdout, expected);
    return time;
  }
  const unchanged = { runs, target: limit };
  const afterTool = (command) => ({ hook_event_name: 'PostToolUse', tool_input: { command } });

  yield compare('Hook, on no goal', workspace, () => fire('idle', /^$/), unchanged);
  fire('busy', /^$/, afterTool('mosaic-goal brief report'));
  yield compare('Hook, on an active goal', workspace, () => fire('busy', /^$/), unchanged);
  const afterNote = (round) => {
    mosaic('note', 'report', '--text', `Note ${round}`);
    return fire('busy', new RegExp(`Note ${round}`), afterTool('npm test'));
  };
  yield compare('Hook, after its goal has changed', workspace, afterNote, { runs: Math.min(runs, 9) });
  mosaic('pause', 'report');
  yield compare('Hook, on a paused goal', workspace, () => fire('busy', /"deny"/), unchanged);
}
