import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Runs the hook that the set-up wrote for Claude Code, as that client does. By default it comes before an edit. */
export function fireHook(folder, env, event) {
  const [{ hooks }] = JSON.parse(readFileSync(join(folder, '.claude/settings.json'))).hooks.PreToolUse;
  const input = JSON.stringify({
    // Tests share a state folder, and a session that one has stopped would stay stopped in the next.
    session_id: createHash('sha256').update(folder).digest('hex'),
    cwd: folder,
    hook_event_name: 'PreToolUse',
    tool_name: 'Edit',
    ...event,
  });
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', hooks[0].command], {
    cwd: folder,
    env,
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** The event that follows an agent's use of our command in its shell. */
export const afterCommand = (words) => ({
  hook_event_name: 'PostToolUse',
  tool_name: 'Bash',
  tool_input: { command: `mosaic-goal ${words}` },
});
