import type { Attention } from './attention';

const urgencies: Partial<Record<Attention['kind'], number>> = {
  'hold-overridden': 0,
  question: 1,
  'sign-off': 2,
  quiet: 4,
};

/** Orders the reasons of several goals, lowest first: a hold that is ignored, then what an agent waits for. */
export const urgencyOf = ({ kind }: Pick<Attention, 'kind'>): number => urgencies[kind] ?? 3;
