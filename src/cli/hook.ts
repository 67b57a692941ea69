import type { Command } from 'commander';
import { clientIds, isClientId } from '../agents/clients';
import { runHook } from '../agents/hook';
import { hookInput } from '../agents/hook/remembered';
import { failureOf } from '../report/failure';
import { globalOptionsOf } from './invocation';
import { printError, type Terminal } from './terminal';

/** Clients take status 2 for a denial, so no fault of the hook ends with it. */
export function declareHook(line: Command, terminal: Terminal): void {
  line.argument('<client>', `The client that calls: ${clientIds.join(', ')}.`).action(async (client: string) => {
    if (!isClientId(client)) {
      terminal.exitCode = 1;
      return printError(terminal, [`No client is called "${client}". Choose from: ${clientIds.join(', ')}.`]);
    }
    const { C: workspace, goalFolder: goalFolders } = globalOptionsOf(line);
    const onFault = (error: unknown): void => printError(terminal, [`The hook failed: ${failureOf(error).message}`]);
    const answer = await runHook(client, hookInput(), { workspace, goalFolders, onFault });
    if (answer) terminal.stdout.write(answer);
  });
}
