import { randomUUID } from 'node:crypto';
import { clients } from '../../../src/agents/clients';
import { runHook } from '../../../src/agents/hook';
import { rememberedAnswer } from '../../../src/agents/hook/remembered';
import { command, succeed } from '../cli/support.mjs';

export const newGoal = (id, owner = 'user') => [
  ...['create', id, '--objective', `Ship the ${id}`, '--authorization', 'Please', '--scope', 'docs'],
  ...['--owner', owner, '--criterion', 'It renders'],
];

export const create = (cwd, id, owner) => succeed(cwd, ...newGoal(id, owner));

/**
 * An agent's session as its hooks see it. Like the real command, it tries the remembered answer first. Its own commands
 * name no session, as in a sandbox, so only the hooks can put it on a goal.
 */
export function agentSession(cwd, client = 'claude-code') {
  const session = { id: randomUUID(), cwd, faults: [] };
  async function raw(event) {
    const input = JSON.stringify({ session_id: session.id, cwd: session.cwd, ...event });
    const remembered = rememberedAnswer(client, input);
    session.fromMemory = remembered !== undefined;
    const text =
      remembered ?? (await runHook(client, input, { goalFolders: [], onFault: (error) => session.faults.push(error) }));
    return text ? JSON.parse(text) : undefined;
  }
  async function fire(moment, event) {
    const answer = await raw({ hook_event_name: clients[client].hooks.events[moment], ...event });
    if (session.faults.length > 0) throw session.faults[0];
    const { permissionDecisionReason, additionalContext } = answer?.hookSpecificOutput ?? {};
    return permissionDecisionReason ?? additionalContext;
  }
  const before = (tool_name, tool_input = {}, more) => fire('before-tool', { tool_name, tool_input, ...more });
  const after = (tool_name = 'Bash', tool_input = {}, more) => fire('after-tool', { tool_name, tool_input, ...more });
  /** Gives `denied` with the reason, or else `told` with what followed the tool. */
  async function use(tool, input, effect) {
    const denied = await before(tool, input);
    if (denied) return { denied };
    await effect?.();
    return { told: await after(tool, input) };
  }
  return Object.assign(session, {
    raw,
    before,
    after,
    use,
    start: (source = 'startup') => fire('start', { source }),
    prompt: (prompt = 'Hello', more) => fire('prompt', { prompt, ...more }),
    shell: (line) => before('Bash', { command: line }),
    goal: (...words) =>
      use('Bash', { command: `mosaic-goal ${words.map((word) => `'${word}'`).join(' ')}` }, () =>
        command(session.cwd, words, { env: { AI_AGENT: client } }),
      ),
  });
}
