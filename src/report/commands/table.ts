import { brief } from './brief';
import { check } from './check';
import type { Command } from './command';
import { doctor } from './doctor';
import { init } from './init';
import { leave } from './leave';
import { list } from './list';
import { mayWorkCommand } from './may-work';
import { recheckCommand } from './recheck';
import { review } from './review';
import { show } from './show';

/** Every command that is not an action, by its name on the command line. */
export const commands: Record<string, Command> = {
  list,
  show,
  brief,
  'may-work': mayWorkCommand,
  check,
  init,
  doctor,
  leave,
  review,
  recheck: recheckCommand,
};
