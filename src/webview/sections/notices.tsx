import type { VNode } from 'preact';
import { formatMoment } from '../format';
import { post, sendDraft } from '../host';
import { AnswerBox } from '../parts/answer-box';
import { IconButton, StepButtons } from '../parts/buttons';
import { Icon } from '../parts/marks';
import { LineLink, Text } from '../parts/text';
import type { GoalView } from '../protocol/view';
import { Presence } from './presence';

function NeedsYou({ view }: { view: GoalView }): VNode | null {
  if (view.attention.length === 0) return null;
  return (
    <section class={view.damaged ? 'notice bad' : 'notice warn'} aria-label="Needs you">
      <h2>
        <Icon name="bell-dot" />
        Needs you
      </h2>
      <ul>
        {view.attention.map(({ key, title, why, location, buttons, question }, index) => (
          <li key={key} class="call">
            <div>
              <LineLink class="line strong" location={location}>
                {title}
              </LineLink>
              <p class="text">{why}</p>
            </div>
            <StepButtons buttons={buttons} leading={index === 0 && !view.header.likely && !question} />
            {buttons.length === 0 && !question && (
              <LineLink class="pointer" location={location}>
                Show in file
              </LineLink>
            )}
            {question && (
              <AnswerBox
                draftKey={key}
                subject={String(question.input?.id)}
                send={(text) => sendDraft(key, text, { ...question, input: { ...question.input, text } })}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Changes({ changes }: Pick<GoalView, 'changes'>): VNode | null {
  if (!changes) return null;
  return (
    <section class="notice info" aria-label="Changed since you last looked">
      <div class="notice-head">
        <h2>
          <Icon name="history" />
          Changed since you last looked
        </h2>
        <span class="summary">{formatMoment(changes.since)}</span>
        <IconButton icon="close" label="Mark as seen" onClick={() => post({ type: 'markSeen' })} />
      </div>
      <ul class="changes">
        {changes.lines.map(({ text, location }) => (
          <li key={text}>
            <LineLink location={location}>{text}</LineLink>
          </li>
        ))}
      </ul>
    </section>
  );
}

export const goneAdvice =
  'Its folder was removed, renamed or taken out of this workspace. If that was a mistake, restore it from git or the ' +
  'editor’s local history, and it will show here again.';

export function Gone({ id }: { id: string }): VNode {
  return (
    <section class="notice bad" role="alert">
      <h2>
        <Icon name="circle-slash" />
        {id} is no longer here
      </h2>
      <p>{goneAdvice} Below is how it last stood.</p>
    </section>
  );
}

/** Why the goal is in its state, and whatever the person should know before reading on. */
export function Notices({ view }: { view: GoalView }): VNode {
  const { name, reason, recorded } = view.state;
  return (
    <>
      {reason.length > 0 && (
        <p class="reason">
          <Text text={reason} />
          {recorded !== name && <span class="muted"> (GOAL.md says {recorded})</span>}
        </p>
      )}
      <Presence presence={view.presence} />
      {view.readOnly && (
        <p class="notice plain">
          <Icon name="shield" /> Read-only in Restricted Mode. Trust this workspace to act on its goals.
        </p>
      )}
      <NeedsYou view={view} />
      <Changes changes={view.changes} />
    </>
  );
}
