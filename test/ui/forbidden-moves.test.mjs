import { afterAll, beforeAll, expect, test } from 'vitest';
import { actionPlaces } from '../../src/extension/declarations';
import { actions, parametersOf } from '../../src/record';
import { commandJson, filesUnder, succeed } from '../unit/cli/support.mjs';
import { connect } from '../unit/mcp/support.mjs';
import { addTroubledGoals, forbiddenMoves } from './forbidden-moves.mjs';
import { sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });
const cleanUps = [];
let agent, goalInPanel;

beforeAll(async () => {
  addTroubledGoals(editor.folder);
  agent = await connect(editor.folder, {}, (cleanUp) => cleanUps.push(cleanUp));
  await editor.openView();
  await editor.row('stale').waitFor();
});
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

function throughCli({ goal, action, input = {} }) {
  const args = parametersOf(action)
    .filter(({ name }) => name in input)
    .flatMap(({ name, flag, positional }) => (positional ? input[name] : [`--${flag}`, input[name]].flat()));
  return commandJson(editor.folder, [action, goal, ...args]);
}

/** Returns the refusal, or nothing when the palette does not even offer the move. */
async function throughPalette({ goal, action, palette }) {
  const title = `Goals: ${actions[action].title}`;
  if (actionPlaces[action] === 'itemsOnly')
    return void expect(await editor.commands('Goals: Record')).not.toContain(title);
  await editor.runCommand(title);
  const steps = palette ? [{ at: 'Which goal?', pick: goal }, ...palette] : [{ at: 'Which goal?', absent: goal }];
  for (const { at, type, pick, tick, absent } of steps) {
    if (at) await editor.question(at);
    if (pick) await editor.pick(pick);
    else if (tick) await editor.pickMany([tick]);
    else if (absent) {
      await expect.poll(editor.pickItems).not.toEqual([]);
      expect((await editor.pickItems()).join('\n')).not.toContain(absent);
      return editor.dismiss();
    } else await editor.answer(type, { prompt: at });
  }
  return editor.dismissDialog();
}

/** Posts what a button would, since the panel has no button for a forbidden move. */
async function throughPanel({ goal, action, input }, revision) {
  if (goal !== goalInPanel) await openPanel(editor, goal);
  goalInPanel = goal;
  const leftEmpty = Object.fromEntries(parametersOf(action).map(({ name }) => [name, null]));
  const message = { type: 'run', revision, step: { action, input: { ...leftEmpty, ...input } } };
  // The page may take its messaging API only once; this is the function that the API calls.
  const frame = editor.page.locator('iframe.webview.ready:visible').contentFrame().locator('body');
  await frame.evaluate((_body, posted) => window.__vscode_post_message__('onmessage', { message: posted }), message);
  return editor.dismissDialog();
}

function expectRefusal(said, move, unmet) {
  for (const { message, remedy, step } of unmet) {
    // Where more input lifts the refusal, the editor has a button in place of the remedy's words.
    const wayOut = step?.action === move.action ? step.label : remedy;
    for (const part of [message, wayOut]) expect(said.replace(/\s+/g, ' ')).toContain(part);
  }
}

test.each(forbiddenMoves)('the command line, MCP and the palette refuse to $name', async (move) => {
  const before = filesUnder(editor.folder);
  const { writer } = await succeed(editor.folder, 'show', move.goal);
  const conditions = ({ unmet }) => unmet.map(({ code, message, remedy }) => ({ code, message, remedy }));

  const { status, json } = await throughCli(move);
  expect(status).toBe(1);
  expect(json.unmet.map(({ code }) => code)).toContain(move.code);

  const { isError, data } = await agent.call(`goal_${move.action}`, { goal: move.goal, actor: writer, ...move.input });
  expect(isError).toBe(true);
  expect(conditions(data)).toEqual(conditions(json));

  const said = await throughPalette(move);
  if (said) expectRefusal(said, move, json.unmet);
  expect(filesUnder(editor.folder)).toEqual(before);
});

// After the palette, which would take the goal of an open panel; and by goal, so that each panel opens once.
const byGoal = forbiddenMoves.toSorted((a, b) => a.goal.localeCompare(b.goal));

test.each(byGoal)('the panel refuses to $name', async (move) => {
  const before = filesUnder(editor.folder);
  const { revision } = await succeed(editor.folder, 'show', move.goal);
  const { json } = await throughCli(move);
  expect(json.unmet.map(({ code }) => code)).toContain(move.code);
  expectRefusal(await throughPanel(move, revision), move, json.unmet);
  expect(filesUnder(editor.folder)).toEqual(before);
});
