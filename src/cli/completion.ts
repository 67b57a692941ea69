import tab from '@bomb.sh/tab/commander';
import { type Command } from 'commander';
import { namesOf, openWorkspace, placesIn } from '../report/workspace';
import type { Terminal } from './terminal';

/** Adds `completion <shell>`, which prints a script, and the hidden `complete` that the script calls. */
export function addCompletion(program: Command, terminal: Terminal): void {
  const completion = tab(program, { completionCommandName: 'completion' });
  for (const command of completion.commands.values()) {
    const goal = command.arguments.get('goal');
    if (!goal || command.value === 'create') continue;
    goal.handler = (offer) => {
      for (const name of namesOf(placesIn(openWorkspace(undefined, [], terminal.cwd())))) offer(name, '');
    };
  }
}
