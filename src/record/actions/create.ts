import type { Goal } from '../model/goal';
import { uniqueNames } from '../model/ids';
import { lazy } from '../model/lazy';
import { withLimit } from '../model/meter';
import { defineAction, invalid, unmet, when } from './action';
import { newCriterion } from './criteria';
import { aboveZero, list, oneLine, oneName, quantity, text, toggle } from './inputs';
import { idsOf } from './items';
import { commandLine, commandOf, spellCommand } from './running';

const input = lazy(() => ({
  objective: text('Objective', 'The outcome that the user asked for.'),
  authorization: text('Authorization', "The user's request in their own words, or a reference to it."),
  scope: text('Scope', 'What may be changed to reach the objective.'),
  criterion: list('Criterion', 'An observable check that must pass. They get the ids AC1, AC2 and so on.').min(
    1,
    'needs at least one item',
  ),
  run: list(
    'Command',
    'The command that checks each criterion, in the same order. Give none for one without.',
    commandLine(),
  ).optional(),
  owner: text('Completion owner', 'Who accepts the result. Anyone but the writer must approve it.', oneName()),
  exclude: list('Exclusion', 'Something that must be left alone.').optional(),
  approver: list('Approver', 'Someone else who must approve the result.', oneName()).optional(),
  directSignOff: toggle('Direct sign-off', 'An approval that an agent relays counts only once the person confirms it.'),
  writer: text(
    'Writer',
    'The one agent that may write the record. Defaults to the agent that acts.',
    oneName(),
  ).optional(),
  limit: quantity('Budget limit', 'The most that the goal may consume.', aboveZero()).optional(),
  unit: text('Budget unit', 'What the limit counts, such as runs or hours.', oneLine()).optional(),
  nextAction: text('Next action', 'The first step, which becomes task T1.').optional(),
}));

export const create = defineAction<ReturnType<typeof input>, Goal | undefined>({
  title: 'New Goal',
  label: 'New goal',
  description: 'Start an active goal in the standard layout, with a first task that is ready.',
  icon: 'add',
  transition: true,
  from: [],
  input,
  wants: () => ({ startCommit: true }),
  guard: (goal, { limit, unit, criterion, run }) => [
    ...when(
      run?.length && run.length !== criterion.length,
      invalid('run', 'needs one command, or none, for each criterion'),
    ),
    ...when(unit !== undefined && limit === undefined, invalid('limit', 'is required with unit')),
    ...when(
      goal,
      unmet(
        'goal-exists',
        `${goal?.place.path} exists already.`,
        "Choose another id. If that goal is damaged, restore it from git or the editor's local history.",
      ),
    ),
  ],
  change(_goal, input, { actor, place, startCommit }) {
    const writer = input.writer ?? actor.agent ?? '';
    const signOff = input.directSignOff ? 'direct' : undefined;
    const firstStep = input.nextAction ?? 'Plan the work and add its tasks';
    const criteria = input.criterion.map((check, index) => ({
      ...newCriterion(`AC${index + 1}`, check),
      command: commandOf(input.run?.[index]),
    }));
    const commands = criteria.flatMap(({ id, command }) => (command ? spellCommand(id, command) : []));
    return {
      entry: { reason: 'The goal was created.', details: { commands, signOff } },
      snapshot: {
        state: 'active',
        stateReason: 'The goal is authorized and its first task is ready.',
        startCommit,
        signOff,
      },
      layout: {
        create: {
          objective: input.objective,
          authorization: input.authorization,
          scope: input.scope,
          exclusions: input.exclude ?? [],
          owners: uniqueNames([input.owner, ...(input.approver ?? [])].map((name) => name.trim())),
          criteria,
          writer: writer.trim(),
          meters: input.limit === undefined ? [] : [withLimit({ unit: input.unit?.trim() ?? '' }, input.limit)],
          nextAction: `T1: ${firstStep}`,
        },
      },
      tasks: [
        {
          id: 'T1',
          title: firstStep,
          status: 'ready',
          criteria: idsOf(criteria),
          owner: writer.trim(),
          dependencies: [],
          nextAction: firstStep,
          evidence: '',
          notes: '',
        },
      ],
      notices: [`The goal is in ${place.path}. No agent was started: give one that path.`],
    };
  },
  questions: (_goal, { objective }) => ({
    objective: { prompt: 'What outcome do you want?' },
    authorization: { prompt: 'The request that allows this work', value: objective && `User request: ${objective}` },
    scope: { prompt: 'What may be changed?' },
    criterion: { prompt: 'A check that shows the goal is met' },
    owner: { prompt: 'Who signs off the result?', value: 'user' },
  }),
});
