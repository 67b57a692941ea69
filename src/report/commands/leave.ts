import { leave as leaveGoal } from '../../agents';
import { defineCommand } from './command';

export const leave = defineCommand({
  title: 'Leave Goal',
  description: "Take this agent's session off a goal, so that its pause no longer stops it. The goal does not change.",
  group: 'agents',
  goal: 'required',
  tool: true,
  async run(name, _input, { actor }) {
    if (!(await leaveGoal(actor, name))) {
      const message = 'This session was stopped by its goal, and the user has not spoken to it since.';
      return {
        ok: false,
        kind: 'refused',
        message,
        unmet: [{ code: 'needs-user', message, remedy: 'End your turn.' }],
      };
    }
    return {
      json: () => ({ ok: true, goal: name }),
      lines: () => [`This session is not on ${name} now. The goal is unchanged, and any hold on it stays.`],
    };
  },
});
