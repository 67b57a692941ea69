import { lineEnding } from './text';

const mark = '<!-- Written by `mosaic-goal init`, which replaces it. Remove this line to keep your own changes. -->';

const skill = `---
name: mosaic-goals
description: Keep the record of a long assignment with the Mosaic Goals tools. Use when asked to start, continue, pause or finish a goal, or when the work belongs to a goal under work/goals.
---

${mark}

# Keeping a goal

The person follows your work through the goal's record, and may pause it at any moment. Each step below is a
\`mosaic-goal\` command, and an action of the \`mosaic-goals\` MCP tools. \`mosaic-goal <command> --help\` lists its options.

## Begin

- \`list\` shows the goals. Do not guess among several: ask.
- \`create\` one only for an assignment that the user gave you. Write criteria that can be checked, each with a command
  where one exists, and tell the user the goal's id.
- \`brief\` comes before any work, and again after a break. If it names unknown outcomes, settle those first.

## Work

- Move each \`task\` to in-flight and then done. \`checkpoint\` what is known to work, with the next action.
- \`intent\` goes before anything that cannot be taken back, such as a message or a deploy, and \`result\` after it.
- \`spend\` what you use, if the goal has a budget.
- When you need a decision, \`ask\`, and go on with another task. For anything else that you await, \`wait\`, and end your
  turn. Nothing will wake you, so do not poll.

## When you are stopped

A denied tool, or a brief that says not to work, is the user's decision. Do not look for another way. \`checkpoint\` where
you stopped, say what may still be running, and end your turn. If the user then wants unrelated work, \`leave\` the goal.

## Finish

- \`verify <goal> <criterion> --run "<command>"\` in your shell lets the record see the check pass. Prefer it to describing one.
- \`satisfy\` closes the goal, or lists what is missing. Finished tasks prove nothing by themselves.
- Sign-off is the owner's. Pass on an approval only if they gave it, in their words.
`;

const isOurs = (text: string): boolean => text.includes(mark);

/** A skill of the same name that the person wrote, or took over, stays as it is. */
export const withSkill = (text: string): string =>
  text && !isOurs(text) ? text : skill.replaceAll('\n', lineEnding(text));

export const withoutSkill = (text: string): string => (isOurs(text) ? '' : text);
