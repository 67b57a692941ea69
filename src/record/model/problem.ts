import * as z from 'zod';
import { type Infer, lazy } from './lazy';
import { type Location, locationSchema } from './location';

/** Every diagnostic code with its severity. Codes are public: never rename or reuse one. */
export const problemSeverities = {
  'file-missing': 'error',
  'file-unreadable': 'error',
  'file-not-utf8': 'error',
  'limit-exceeded': 'error',
  'outside-workspace': 'error',
  'not-a-goal': 'error',
  'conflict-markers': 'error',
  'id-unreadable': 'error',
  'state-unknown': 'error',
  'revision-unreadable': 'error',
  'history-ahead': 'error',
  'snapshot-ahead': 'error',
  unreconciled: 'error',
  'hold-overridden': 'error',
  'satisfied-unverified': 'error',
  'amendment-lost': 'error',
  'yaml-syntax': 'warning',
  'yaml-unfenced': 'warning',
  'value-cut-short': 'warning',
  'field-missing': 'warning',
  'field-invalid': 'warning',
  'field-repeated': 'warning',
  'id-mismatch': 'warning',
  'id-missing': 'warning',
  'list-unread': 'warning',
  'status-unknown': 'warning',
  'satisfied-unmet': 'warning',
  'evidence-stale': 'warning',
  'wait-incomplete': 'warning',
  'reason-missing': 'warning',
  'budget-used-up': 'warning',
  'no-ready-work': 'warning',
  'state-unexplained': 'warning',
  'intent-open': 'warning',
  'duplicate-id': 'warning',
  'unknown-criterion': 'warning',
  'unknown-dependency': 'warning',
  'dependency-cycle': 'warning',
  'next-action-stale': 'warning',
  'dead-pointer': 'warning',
  'late-entry': 'warning',
  'spending-uncounted': 'warning',
  'history-torn': 'warning',
  'history-rewritten': 'warning',
  'copies-diverged': 'warning',
  'copy-unread': 'warning',
  'held-elsewhere': 'warning',
  'field-absent': 'info',
  'intent-unmatched': 'info',
  'approval-unseen': 'info',
  'other-workspace': 'info',
} as const;
export type ProblemCode = keyof typeof problemSeverities;

/** A repair that is certain: an edit of the text, or an action of the table. */
const fixSchema = lazy(() =>
  z.union([
    z.object({ title: z.string(), location: locationSchema(), text: z.string() }),
    z.object({ title: z.string(), action: z.string() }),
  ]),
);
export type Fix = Infer<typeof fixSchema>;

export const problemSchema = lazy(() =>
  locationSchema().extend({
    code: z.enum(Object.keys(problemSeverities) as [ProblemCode]),
    severity: z.enum(['error', 'warning', 'info']),
    message: z.string(),
    related: z.array(z.object({ location: locationSchema(), message: z.string() })).optional(),
    fixes: z.array(fixSchema()).optional(),
  }),
);
export type Problem = Infer<typeof problemSchema>;

export function problem(
  code: ProblemCode,
  location: Location,
  message: string,
  more: Pick<Problem, 'related' | 'fixes'> = {},
): Problem {
  const { file, line, column, endLine, endColumn } = location;
  return { code, severity: problemSeverities[code], file, line, column, endLine, endColumn, message, ...more };
}
