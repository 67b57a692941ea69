import { shareRecentLooks } from '../record';
import { run } from './run';
import { printError } from './terminal';

/** A reader that has seen enough, such as `head`, is no fault. Any other lost output is. */
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  printError(process, [`Could not write the output: ${error.message}`]);
  process.exitCode = 1;
});

shareRecentLooks();
void run(process.argv.slice(2), process);
