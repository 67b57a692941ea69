import { type Attention, Contents, loadGoal, needsOf, type Step, urgencyOf } from '../../record';
import type { Caller } from '../caller';
import { type Line, styled } from '../lines';
import { quietAfterInput, type Standing, standingsIn } from '../standings';
import { callFor } from '../steps';
import { table } from '../table';
import { noGoalsMessage } from '../workspace';
import { defineCommand } from './command';

interface InboxItem extends Pick<Attention, 'key' | 'kind' | 'title' | 'why' | 'steps' | 'location'> {
  goal: string;
  path: string;
  /** Any one of them settles it, or shows what to correct. */
  commands: string[];
}

/** What stands, outside the editor, for a step that is no action. */
const counterparts: Record<string, string> = { copyResumePrompt: 'brief --prompt', snooze: 'snooze', merge: 'merge' };

function commandsFor(steps: Step[], goal: string, caller: Caller): string[] {
  const commands = steps.flatMap((step) => {
    const [command, call] = [counterparts[step.action], callFor(step)];
    if (command) return caller.spellCommand(command, goal);
    return call ? caller.spell(call, goal) : [];
  });
  return commands.length > 0 ? commands : [caller.spellCommand('check', goal)];
}

async function itemsOf(
  { name, place, vigil }: Standing,
  now: Date,
  caller: Caller,
  contents: Contents,
): Promise<InboxItem[]> {
  return needsOf(await loadGoal(place, { contents }), now, vigil).map(({ key, kind, title, why, steps, location }) => {
    const commands = commandsFor(steps, name, caller);
    return { goal: name, path: place.path, key, kind, title, why, commands, steps, location };
  });
}

const itemLines = ({ goal, title, why, commands }: InboxItem, columns?: number): Line[] => [
  [styled('bold', goal), '  ', styled('yellow', title)],
  ...table([[why]], { indent: 2, columns }),
  ...commands.map((command) => styled('dim', `    ${command}`)),
];

export const inbox = defineCommand({
  title: 'Inbox',
  description: 'List what needs the user, the most pressing first, with the commands that settle each.',
  group: 'read',
  goal: 'none',
  tool: true,
  input: () => ({ quietAfter: quietAfterInput() }),
  async run(_goal, { quietAfter }, caller) {
    const now = new Date();
    const goals = await standingsIn(caller.workspace, now, quietAfter);
    const contents = new Contents();
    const items: InboxItem[] = [];
    for (const goal of goals.filter(({ row }) => row.needsYou.length > 0))
      items.push(...(await itemsOf(goal, now, caller, contents)));
    items.sort((a, b) => urgencyOf(a) - urgencyOf(b));
    const none = (): string => (goals.length === 0 ? noGoalsMessage(caller.workspace) : 'Nothing needs you.');
    return {
      json: () => items,
      lines: () =>
        items.length === 0 ? [none()] : items.flatMap((item) => ['', ...itemLines(item, caller.columns)]).slice(1),
    };
  },
});
