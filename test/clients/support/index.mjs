import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { initRepository } from '../../harness/git.mjs';
import { makeScratch, makeWorkspace, removeScratch } from '../../harness/scratch.mjs';
import { clientModules } from '../../harness/setup.mjs';
import { findProgram, root } from '../../harness/system.mjs';
import { claudeCode } from './claude-code.mjs';
import { codex } from './codex.mjs';
import { gemini } from './gemini.mjs';
import { Conversation, startModel, textIn } from './model.mjs';

export const realClients = [claudeCode, codex, gemini];

const cli = join(root, 'dist/cli.js');
const subagentMark = 'You are the helper.';

/** A person with an empty home folder and one repository. Nothing of this machine's own user reaches their programs. */
export function newPerson({ files, installed = false } = {}) {
  const scratch = makeScratch();
  onTestFinished(() => removeScratch(scratch));
  const [home, temporary, programs] = ['home', 'tmp', 'bin'].map((name) => join(scratch, name));
  for (const folder of [home, temporary, programs]) mkdirSync(folder);
  // Node's own folder may hold a global mosaic-goal.
  symlinkSync(process.execPath, join(programs, 'node'));
  if (installed) symlinkSync(cli, join(programs, 'mosaic-goal'));
  const path = [programs, dirname(findProgram('git')), '/usr/bin', '/bin'].join(delimiter);
  const env = { HOME: home, TMPDIR: temporary, SHELL: '/bin/bash', PATH: path, LANG: 'C.UTF-8' };
  const project = initRepository(makeWorkspace(join(scratch, 'project'), { files }));
  async function goal(...args) {
    const running = promisify(execFile)(process.execPath, [cli, ...args, '--json'], { cwd: project, env });
    const { stdout } = await running.catch((error) => Promise.reject(new Error(error.message + error.stdout)));
    return JSON.parse(stdout);
  }
  return { home, env, project, goal };
}

function agentOf({ tools }, conversation) {
  const use =
    (name) =>
    (...args) =>
      conversation.call(tools[name](...args));
  return {
    conversation,
    shell: use('shell'),
    write: use('write'),
    tool: use('goal'),
    /** What the model was last told, and all that it has been told. */
    news: () => conversation.turn.news,
    context: () => conversation.turn.all,
  };
}

function endGroup(child) {
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** Starts a real client without a terminal, and gives its agent once that has asked the model for the first time. */
export async function startAgent(client, person, { prompt, cwd = person.project, again = false }) {
  const [main, helper] = [new Conversation(), new Conversation()];
  const model = await startModel(client.protocol, (body) => {
    const messages = client.protocol.messages(body);
    if (client.isAside(body) || client.isCompaction?.(textIn(messages.slice(-2)))) return 'Some work was done.';
    const firstAnswer = messages.findIndex(client.protocol.isModels);
    return textIn(messages.slice(0, firstAnswer < 0 ? undefined : firstAnswer)).includes(subagentMark) ? helper : main;
  });
  onTestFinished(model.stop);

  const folders = [...new Set([person.project, cwd])];
  const { program, args, env } = client.start({
    modules: clientModules,
    home: person.home,
    url: model.url,
    folders,
    prompt,
    again,
  });
  // In a process group of its own, it can be ended together with its servers.
  const child = spawn(program, args, {
    cwd,
    env: { ...person.env, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => endGroup(child));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'exit').then(([status]) => {
    const error = new Error(`${client.id} ended with status ${status}:\n${output.slice(-4000)}`);
    for (const each of [main, helper]) each.fail(error);
    return status === 0 ? undefined : error;
  });
  await main.next();

  return {
    ...agentOf(client, main),
    async serverReady() {
      if (!client.isConnecting) return;
      const ask = () => main.call(client.tools.goal('goal_help', { name: 'note' }));
      for (let tries = 0; tries < 100 && client.isConnecting(await ask()); tries++) await setTimeout(300);
    },
    /** Runs a command in a turn that claims to have filled the context. */
    overflow: (command) => main.call(client.tools.shell(command), { tokens: 990_000 }),
    async withSubagent(play) {
      main.turn.answer({ tool: client.tools.subagent(subagentMark) });
      await helper.next();
      await play(agentOf(client, helper));
      helper.turn.answer({ tool: client.tools.subagentDone?.(), text: 'Stopped.' });
      await main.next();
    },
    /** Ends the turn. Fails if anything makes the agent go on. */
    async stop() {
      main.turn.answer({ text: 'Done.' });
      const continued = main.next().then(
        (news) => new Error(`The agent was made to go on:\n${news}`),
        () => exited,
      );
      const error = await continued;
      if (error) throw error;
    },
  };
}
