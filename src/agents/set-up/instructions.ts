import { copyPath } from './copy';
import { appended, lineEnding, spliced, without } from './text';

const begin = '<!-- mosaic-goals:begin -->';
const end = '<!-- mosaic-goals:end -->';

const block = `${begin}

## Goals

Long assignments are tracked with Mosaic Goals, by default in \`work/goals/<id>/\`. This is apart from any goal feature of
your own client. Use the \`goal_*\` tools of the \`mosaic-goals\` MCP server, or the \`mosaic-goal\` command (if it is not
on PATH, \`~/${copyPath}/mosaic-goal\`), instead of editing the files. If you have neither, do without.

- Read \`goal_brief\` before you start or continue a goal. The \`mosaic-goals\` skill says how to keep one.
- When a goal is paused or canceled, record a checkpoint and end your turn.
- Only the user resumes, cancels, amends or approves a goal, or raises its budget. Quote them as \`authorization\`.
- A refusal says what would lift it. Never edit the files to get around one.

${end}`.split('\n');

function blockIn(text: string): [number, number] | undefined {
  const [from, to] = [text.indexOf(begin), text.indexOf(end)];
  if (from < 0 && to < 0) return undefined;
  if (from < 0 || to < from || text.lastIndexOf(begin) !== from) {
    throw new Error('its mosaic-goals:begin and mosaic-goals:end comments are not one pair');
  }
  return [from, to + end.length];
}

/** An instruction file with our block, in place of an earlier one if there is one. */
export function withInstructions(text: string): string {
  const earlier = blockIn(text);
  return earlier ? spliced(text, ...earlier, block.join(lineEnding(text))) : appended(text, block);
}

export function withoutInstructions(text: string): string {
  const ours = blockIn(text);
  return ours ? without(text, ...ours) : text;
}
