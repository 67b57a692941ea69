import { inputs, loadGoal, needsPause, pauseAll, type Place } from '../../record';
import { styled } from '../lines';
import { doneOf } from '../results';
import { counted } from '../safe-text';
import { namesOf, placesIn } from '../workspace';
import { defineCommand, type Report } from './command';

async function dryRun(places: Place[]): Promise<Report> {
  const names = namesOf(places);
  const active: string[] = [];
  for (const [index, place] of places.entries()) if (needsPause(await loadGoal(place))) active.push(names[index] ?? '');
  return {
    json: () => ({ ok: true, dryRun: true, goals: active }),
    lines: () => [
      active.length > 0 ? `Would pause ${counted(active.length, 'goal')}: ${active.join(', ')}.` : 'No goal is active.',
    ],
    remarks: ['Dry run: nothing was written.'],
  };
}

export const pauseAllCommand = defineCommand({
  title: 'Pause All Active Goals',
  description: 'Pause every active goal, and name each that was not paused. The same as pause --all.',
  group: 'work',
  goal: 'none',
  tool: true,
  input: () => ({
    reason: inputs.text('Reason', 'Why the goals are paused. Has a default.').optional(),
    dryRun: inputs.toggle('Dry run', 'Name the goals that would be paused, and write nothing.'),
  }),
  async run(_goal, { reason, dryRun: isDryRun }, { workspace, actor }) {
    const places = placesIn(workspace);
    if (isDryRun) return dryRun(places);
    const { paused, notPaused, outcomes } = await pauseAll(places, { actor, input: reason ? { reason } : {} });
    const names = new Map(namesOf(places).map((name, index) => [places[index]?.folder, name]));
    const ok = !notPaused.some(({ failed }) => failed);
    const done = paused.map(({ place }) => names.get(place.folder)).join(', ');
    return {
      status: ok ? 0 : 1,
      json: () => ({
        ok,
        paused: outcomes.flatMap((outcome) => (outcome.ok ? doneOf(outcome) : [])),
        notPaused: notPaused.map(({ place, id, why, failed }) => ({ id, path: place.path, why, failed })),
      }),
      lines: () => [
        ...(paused.length > 0
          ? [`Paused ${counted(paused.length, 'goal')}: ${done}. Work that had started may still be running.`]
          : [ok ? 'No goal is active.' : 'No goal was paused.']),
        ...outcomes.flatMap((outcome) =>
          outcome.ok ? outcome.notices.map((notice) => `${names.get(outcome.goal.place.folder)}: ${notice}`) : [],
        ),
        ...notPaused.map(({ place, why, failed }) =>
          styled(failed ? 'red' : undefined, `Not paused: ${names.get(place.folder)}. ${why}`),
        ),
      ],
    };
  },
});
