import { archive, unarchive } from './archive';
import { brief } from './brief';
import { check } from './check';
import type { Command } from './command';
import { doctor } from './doctor';
import { init } from './init';
import { leave } from './leave';
import { digest } from './digest';
import { inbox } from './inbox';
import { list } from './list';
import { mayWorkCommand } from './may-work';
import { recheckCommand } from './recheck';
import { review } from './review';
import { merge } from './merge';
import { pauseAllCommand } from './pause-all';
import { show } from './show';
import { snoozeCommand } from './snooze';

/** Every command that is not an action, by its name on the command line. */
export const commands: Record<string, Command> = {
  list,
  inbox,
  digest,
  show,
  brief,
  'may-work': mayWorkCommand,
  check,
  merge,
  'pause-all': pauseAllCommand,
  archive,
  unarchive,
  snooze: snoozeCommand,
  init,
  doctor,
  leave,
  review,
  recheck: recheckCommand,
};
