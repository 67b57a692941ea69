import type { Approval, Authority, Criterion, Grade, Problem, State, TaskStatus } from '../record';

/** How one word of the record is drawn. Each has its own icon and label, so colour is never the only signal. */
export interface Look {
  label: string;
  icon: string;
  tone: 'good' | 'info' | 'warn' | 'bad' | 'idle' | 'held' | 'plain';
  hint?: string;
}

const look = (label: string, icon: string, tone: Look['tone'], hint?: string): Look => ({ label, icon, tone, hint });

export const unreadLook = look('Not read', 'question', 'warn', 'What the file says here could not be read.');

export const stateLooks: Record<State, Look> = {
  active: look('Active', 'play-circle', 'info'),
  waiting: look('Waiting', 'watch', 'idle'),
  paused: look('Paused', 'debug-pause', 'held'),
  blocked: look('Blocked', 'error', 'bad'),
  satisfied: look('Satisfied', 'pass-filled', 'good'),
  canceled: look('Canceled', 'circle-slash', 'plain'),
  unknown: { ...unreadLook, label: 'State not read' },
};

export const taskLooks: Record<TaskStatus, Look> = {
  ready: look('Ready', 'circle-large-outline', 'info'),
  'in-flight': look('In flight', 'play-circle', 'info'),
  waiting: stateLooks.waiting,
  blocked: stateLooks.blocked,
  done: look('Done', 'pass', 'good'),
  canceled: stateLooks.canceled,
  unknown: unreadLook,
};

export const verdictLooks: Partial<Record<Criterion['status'], Look>> = {
  failed: look('Failed', 'error', 'bad'),
  unknown: unreadLook,
};

export const freshnessLooks: Record<Criterion['freshness'], Look> = {
  fresh: look('Fresh', 'pinned', 'good', 'The pinned files are as they were when this was verified.'),
  stale: look('Stale', 'warning', 'warn', 'A pinned file has changed since this was verified.'),
  missing: look('Missing', 'error', 'bad', 'A file that this relies on is gone.'),
  unchecked: look('Not checked', 'question', 'plain', 'It takes git to tell whether the files have changed.'),
  unpinned: look('Unpinned', 'pin', 'plain', 'No file is pinned, so a later change would go unnoticed.'),
  absent: look('No evidence', 'warning', 'warn', 'Recorded as verified, with nothing to show for it.'),
};

export const gradeLooks: Record<Grade, Look> = {
  ran: look('Ran', 'beaker', 'good', 'Its command was run, and passed on these files.'),
  pinned: look('Pinned', 'pinned', 'info', 'No command was run, but a change to its files would show.'),
  stated: look('Stated', 'quote', 'plain', 'Someone’s word. No file is pinned, so a later change would go unnoticed.'),
};

export const approvalLooks: Record<Approval['status'], Look> = {
  approved: look('Approved', 'check', 'good'),
  rejected: look('Rejected', 'request-changes', 'bad'),
  stale: look(
    'Approval is stale',
    'warning',
    'warn',
    'The work, the criteria or their evidence changed after the verdict.',
  ),
  absent: look('Sign-off awaited', 'watch', 'plain'),
};

export const authorityLooks: Record<Authority, Look> = {
  direct: look('Direct', 'verified-filled', 'good', 'The user gave this themselves.'),
  relayed: look('Relayed', 'comment-discussion', 'warn', 'Reported on the user’s behalf, not given here.'),
};

export const severityLooks: Record<Problem['severity'], Look> = {
  error: look('Error', 'error', 'bad'),
  warning: look('Warning', 'warning', 'warn'),
  info: look('Info', 'info', 'info'),
};
