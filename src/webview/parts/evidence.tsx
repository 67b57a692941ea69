import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatAge } from '../../record/model/spans';
import { freshnessLooks } from '../looks';
import type { CriterionView } from '../protocol/view';
import { StepButton } from './buttons';
import { Mark } from './marks';
import { Text } from './text';

function Age({ time }: { time: string }): VNode {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={time} title={time}>
      {formatAge(time, now)}
    </time>
  );
}

/** The command, and what became of its last run. */
export function CommandLine({ criterion: { id, proof, runButton } }: { criterion: CriterionView }): VNode | null {
  const { command, run } = proof;
  if (command === undefined) return null;
  return (
    <div class="command">
      {runButton && <StepButton button={runButton} subject={id} />}
      <code>{command}</code>
      {run && (
        <ul class="run" aria-label={`Last run of ${id}`}>
          <li>{run.outcome}</li>
          <li>
            <Age time={run.time} />
          </li>
          {run.commit && <li>at {run.commit}</li>}
          {run.log && (
            <li>
              <Text text={[{ text: 'Log', target: run.log }]} />
            </li>
          )}
        </ul>
      )}
    </div>
  );
}

const remarks = { fresh: '', stale: 'changed', missing: 'gone', unchecked: 'not checked' };

export function Pins({ criterion: { id, status, pins, proof } }: { criterion: CriterionView }): VNode | null {
  // What a failed run covered says nothing until it passes.
  if (pins.length === 0 || status === 'failed') return null;
  return (
    <ul class={`pins${proof.frozen ? ' muted' : ''}`} aria-label={`Files pinned for ${id}`}>
      {pins.map(({ path, freshness }) => (
        <li>
          <Mark
            look={
              proof.frozen ? { ...freshnessLooks.fresh, label: 'Pinned', tone: 'plain' } : freshnessLooks[freshness]
            }
          />
          <Text text={path} />
          {freshness !== 'fresh' && (
            <span>
              {remarks[freshness]}
              {proof.frozen && freshness !== 'unchecked' && ' since the goal was satisfied'}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
